#pragma once
#include <ttt-types.h>

int getch(void), getche(void), ungetch(int), kbhit(void), putch(int), cputs(const char *);
int _getch(void), _getche(void), _ungetch(int), _kbhit(void), _putch(int), _cputs(const char *);
int cprintf(const char *, ...), cscanf(const char *, ...), _cprintf(const char *, ...), _cscanf(const char *, ...);
