#include <stdio.h>
#include <stdlib.h>

int sq[36];
int sz;

int four(int a, int b, int c, int d)
{
    return sq[a] == sq[b] && sq[b] == sq[c] && sq[c] == sq[d];
}

int win3()
{
    if (sq[0] == sq[1] && sq[1] == sq[2]) return 1;
    else if (sq[3] == sq[4] && sq[4] == sq[5]) return 1;
    else if (sq[6] == sq[7] && sq[7] == sq[8]) return 1;
    else if (sq[0] == sq[3] && sq[3] == sq[6]) return 1;
    else if (sq[1] == sq[4] && sq[4] == sq[7]) return 1;
    else if (sq[2] == sq[5] && sq[5] == sq[8]) return 1;
    else if (sq[0] == sq[4] && sq[4] == sq[8]) return 1;
    else if (sq[2] == sq[4] && sq[4] == sq[6]) return 1;
    else return 0;
}

int straight()
{
    int i, j;
    for (i = 0; i < sz; i++)
        for (j = 0; j < sz - 3; j++) {
            if (four(i*sz+j, i*sz+j+1, i*sz+j+2, i*sz+j+3)) return 1;
            if (four(j*sz+i, (j+1)*sz+i, (j+2)*sz+i, (j+3)*sz+i)) return 1;
        }
    return 0;
}

int win4()
{
    return straight() || four(0, 5, 10, 15) || four(3, 6, 9, 12);
}

int win5()
{
    if (four(0, 6, 12, 18) || four(1, 7, 13, 19)) return 1;
    if (four(5, 11, 17, 23) || four(6, 12, 18, 24)) return 1;
    if (four(3, 7, 11, 15) || four(4, 8, 12, 16)) return 1;
    if (four(8, 12, 16, 20) || four(9, 13, 17, 21)) return 1;
    return straight();
}

int win6()
{
    if (four(0, 7, 14, 21)) return 1;
    if (four(1, 8, 15, 22)) return 1;
    if (four(2, 9, 16, 23)) return 1;
    if (four(6, 13, 20, 27)) return 1;
    if (four(7, 14, 21, 28)) return 1;
    if (four(8, 15, 22, 29)) return 1;
    if (four(12, 19, 26, 33)) return 1;
    if (four(14, 21, 28, 35)) return 1;
    if (four(3, 8, 13, 18)) return 1;
    if (four(4, 9, 14, 19)) return 1;
    if (four(5, 10, 15, 20)) return 1;
    if (four(9, 14, 19, 24)) return 1;
    if (four(10, 15, 20, 25)) return 1;
    if (four(11, 16, 21, 26)) return 1;
    if (four(15, 20, 25, 30)) return 1;
    if (four(16, 21, 26, 31)) return 1;
    if (four(17, 22, 27, 32)) return 1;
    return straight();
}

void board()
{
    int i, j;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", sz, sz);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (i = 0; i < sz * sz; i++) {
        if (i % sz == 0) {
            for (j = 1; j < sz; j++) printf("     |");
            printf("     \n");
        }
        if (sq[i] > 40) printf("  %c  ", sq[i]);
        else printf("  %-2d ", sq[i]);
        if (i % sz != sz - 1) printf("|");
        else if (i == sz * sz - 1) {
            printf("\n");
            for (j = 1; j < sz; j++) printf("     |");
            printf(" \n\n");
        } else {
            printf("\n");
            for (j = 1; j < sz; j++) printf("_____|");
            printf("_____\n");
        }
    }
}

int main()
{
    int i, pl, no, w, p1 = 0, p2 = 0;
    char c;
    printf("Welcome to play the game!\n");
    while (sz != 3 && sz != 4 && sz != 5 && sz != 6) {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &sz);
    }
    do {
        for (i = 0; i < 36; i++) sq[i] = i;
        board();
        w = 0;
        for (i = 1; i <= sz * sz && w == 0; i++) {
            pl = (i % 2) ? 1 : 2;
            printf("Player %d, enter a number: ", pl);
            scanf("%d", &no);
            while (no < 0 || no >= sz * sz || sq[no] != no) {
                printf("Invalid move! Player %d, enter a number: ", pl);
                scanf("%d", &no);
            }
            sq[no] = (pl == 1) ? 'O' : 'X';
            board();
            if (sz == 3) w = win3();
            if (sz == 4) w = win4();
            if (sz == 5) w = win5();
            if (sz == 6) w = win6();
        }
        if (w == 0) printf("\nA tied game!");
        else if (pl == 1) { printf("\nPlayer 1 wins!"); p1++; }
        else { printf("\nPlayer 2 wins!"); p2++; }
        printf("\nPlay again? ");
        scanf(" %c", &c);
    } while (c == 'Y' || c == 'y');
    printf("\nThe final score is %d - %d", p1, p2);
    printf("\nThanks for playing this game!");
    return 0;
}
