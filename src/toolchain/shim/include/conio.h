/* What MinGW's conio.h offers. */
#pragma once
int getch(void), _getch(void), getche(void), _getche(void), kbhit(void), _kbhit(void), putch(int), _putch(int);
