#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char B[7][7];
int N, A1, A2;

void BoardDawing()
{
    char top[60] = "", mid[60], low[60] = "";
    int r, c;
    for (c = 0; c < N; c++) {
        strcat(top, c ? "|     " : "     ");
        strcat(low, c ? "|_____" : "_____");
    }
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", N, N);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (r = 0; r < N; r++) {
        for (c = 0; c < N; c++) {
            if (B[r][c] == '-') sprintf(mid + 6 * c, "  %-2d |", N * r + c);
            else sprintf(mid + 6 * c, "  %c  |", B[r][c]);
        }
        mid[6 * N - 1] = 0;
        printf("%s\n%s\n", top, mid);
        if (r + 1 < N) puts(low);
    }
    printf("%.*s\n\n", 6 * N - 5, top);
}

int ResultChecking()
{
    char all[4][12][8];
    int r, c, i;
    memset(all, 0, sizeof all);
    for (r = 0; r < N; r++) {
        for (c = 0; c < N; c++) {
            strncat(all[0][r], &B[r][c], 1);
            strncat(all[1][c], &B[r][c], 1);
            strncat(all[2][r + c], &B[r][c], 1);
            strncat(all[3][r - c + 5], &B[r][c], 1);
        }
    }
    for (i = 0; i < 48; i++) {
        if (strstr(all[i / 12][i % 12], N == 3 ? "OOO" : "OOOO")) {
            A1++;
            return 1;
        }
        if (strstr(all[i / 12][i % 12], N == 3 ? "XXX" : "XXXX")) {
            A2++;
            return 2;
        }
    }
    for (r = 0; r < N; r++)
        if (memchr(B[r], '-', N)) return 0;
    return -1;
}

int main()
{
    int P, M;
    char K[20];
    printf("Welcome to play the game!\n");
ask:
    printf("Please choose the board size from 3 to 6: ");
    scanf("%d", &N);
    if (N < 3 || N > 6) goto ask;
start:
    memset(B, '-', sizeof B);
    P = 1;
    BoardDawing();
move:
    printf("Player %d, enter a number: ", P);
    scanf("%d", &M);
    if (M < 0 || M >= N * N || B[M / N][M % N] != '-') {
        printf("Invalid move! ");
        goto move;
    }
    B[M / N][M % N] = P == 1 ? 'O' : 'X';
    P ^= 3;
    BoardDawing();
    if (ResultChecking() == 0) goto move;
    if (ResultChecking() == -1) printf("\nA tied game!");
    else printf("\nPlayer %d wins!", ResultChecking());
    printf("\nPlay again? ");
    scanf("%s", K);
    if (K[0] == 'Y' || K[0] == 'y') goto start;
finish:
    printf("\nThe final score is %d - %d", A1, A2);
    printf("\nThanks for playing this game!");
    return 0;
}
