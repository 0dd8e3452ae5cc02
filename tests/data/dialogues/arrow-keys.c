/* A cursor is moved with single keys. */
#include <conio.h>
#include <stdio.h>
#include <stdlib.h>

char tile[] = "         ";

int main(void)
{
    int cursor = 4, placed = 0;
    while (placed < 9) {
        system("cls");
        puts("Welcome to play the game!\nw, a, s and d move, and e places.");
        for (int i = 0; i < 9; i++)
            printf(i == cursor ? "[%c]%c" : "|%c|%c", tile[i], i % 3 == 2 ? '\n' : ' ');
        int key = getch();
        if (key == 'w' || key == 's')
            cursor = (cursor + (key == 'w' ? 6 : 3)) % 9;
        if (key == 'a' || key == 'd')
            cursor = cursor / 3 * 3 + (cursor + (key == 'a' ? 2 : 1)) % 3;
        if (key == 'e' && tile[cursor] == ' ')
            tile[cursor] = "XO"[placed++ % 2];
    }
    puts("The board is full.");
    return 0;
}
