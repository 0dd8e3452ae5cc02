#include <stdio.h>
#include <stdlib.h>

int main_size;
char data[6][6];
int last_r, last_c;

int BoardDawing();
int ResultChecking();

int main()
{
    int point1 = 0, point2 = 0;
    char con;
    printf("Welcome to play the game!\n");
    for (main_size = 0; main_size < 3 || main_size > 6; ) {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &main_size);
    }
    for (con = 'y'; con == 'y'; scanf(" %c", &con)) {
        int name = 1, judge = 0, key;
        // clean
        for (key = 0; key <= 35; key++)
            data[key % 6][key / 6] = '*';
        BoardDawing();
        printf("Player 1, enter a number: ");
        while (judge == 0) {
            scanf("%d", &key);
            last_r = key / main_size;
            last_c = key - last_r * main_size;
            if (key < 0 || last_r >= main_size || data[last_r][last_c] != '*') {
                printf("Invalid move! Player %d, enter a number: ", name);
                continue;
            }
            data[last_r][last_c] = 'O' + 9 * (name - 1);
            BoardDawing();
            judge = ResultChecking();
            // change player
            if (judge == 0) {
                name = name == 1 ? 2 : 1;
                printf("Player %d, enter a number: ", name);
            }
        }
        if (judge == 9) {
            printf("\nA tied game!");
        } else {
            printf("\nPlayer %d wins!", name);
            if (name == 1) point1++;
            else point2++;
        }
        printf("\nPlay again? ");
    }
    printf("\nThe final score is %d - %d", point1, point2);
    printf("\nThanks for playing this game!");
    return 0;
}

// look at the lines of the last move, 9 means full
int ResultChecking()
{
    int heng = 0, shu = 0, pie = 0, na = 0, star = 0;
    int aim = main_size == 3 ? 3 : 4;
    for (int r = 0; r < main_size; r++) {
        for (int c = 0; c < main_size; c++) {
            if (data[r][c] == '*') star++;
            if (data[r][c] != data[last_r][last_c]) continue;
            if (r == last_r) heng++;
            if (c == last_c) shu++;
            if (r + c == last_r + last_c) pie++;
            if (r - c == last_r - last_c) na++;
        }
    }
    if (heng >= aim || shu >= aim || pie >= aim || na >= aim) return 1;
    if (star == 0) return 9;
    return 0;
}

// board output
int BoardDawing()
{
    int end = main_size - 1;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", main_size, main_size);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (int r = 0; r <= end; r++) {
        for (int c = 0; c < end; c++) printf("     |");
        printf("     \n");
        for (int c = 0; c <= end; c++) {
            data[r][c] == '*' ? printf("  %-2d ", r * main_size + c) : printf("  %c  ", data[r][c]);
            c < end ? printf("|") : printf("\n");
        }
        if (r < end) {
            for (int c = 0; c < end; c++) printf("_____|");
            printf("_____\n");
        }
    }
    for (int c = 0; c < end; c++) printf("     |");
    printf(" \n\n");
}
