/* A person plays the computer, and gives the row and the column apart. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

char field[3][3];

int won(char who)
{
    int falling = 0, rising = 0;
    for (int i = 0; i < 3; i++) {
        int across = 0, down = 0;
        for (int j = 0; j < 3; j++) {
            across += field[i][j] == who;
            down += field[j][i] == who;
        }
        if (across == 3 || down == 3)
            return 1;
        falling += field[i][i] == who;
        rising += field[i][2 - i] == who;
    }
    return falling == 3 || rising == 3;
}

void print(void)
{
    for (int i = 0; i < 3; i++)
        printf(" %c | %c | %c\n%s", field[i][0], field[i][1], field[i][2], i < 2 ? "---|---|---\n" : "");
}

int main(void)
{
    int row, column, left = 9;
    srand(time(NULL));
    memset(field, ' ', sizeof field);
    while (left > 0 && !won('X') && !won('O')) {
        print();
        printf("Which row, 1 to 3? ");
        scanf("%d", &row);
        printf("Which column, 1 to 3? ");
        scanf("%d", &column);
        if (row < 1 || row > 3 || column < 1 || column > 3 || field[row - 1][column - 1] != ' ') {
            puts("Not there.");
            continue;
        }
        field[row - 1][column - 1] = 'X';
        if (--left == 0 || won('X'))
            break;
        do
            row = rand() % 3, column = rand() % 3;
        while (field[row][column] != ' ');
        field[row][column] = 'O';
        left--;
    }
    print();
    puts(won('X') ? "You beat me." : won('O') ? "I beat you." : "A tied game!");
    return 0;
}
