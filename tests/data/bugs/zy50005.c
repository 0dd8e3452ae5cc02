#include <stdio.h>
#include <stdlib.h>

char square[36];
int N, goal;

int scanLine(int r, int c, int rstep, int cstep, char mark)
{
    int count = 0;
    for ( ; r < N && c < N && c >= 0; r += rstep, c += cstep)
    {
        if (square[r*N + c] == mark)
        {
            count++;
        }
        if (count >= goal)
        {
            return 1;
        }
    }
    return 0;
}

int ResultChecking(char mark)
{
    int i, hits = 0;
    for (i = 0; i < N; i++)
    {
        hits += scanLine(i, 0, 0, 1, mark);     // row
        hits += scanLine(0, i, 1, 0, mark);     // column
        hits += scanLine(0, i, 1, 1, mark);     // diagonals
        hits += scanLine(i, 0, 1, 1, mark);
        hits += scanLine(0, i, 1, -1, mark);
        hits += scanLine(i, N-1, 1, -1, mark);
    }
    if (hits > 0) return 1;
    for (i = 0; i < N*N; i++)
    {
        if (square[i] == '-') return -1;
    }
    return 0;
}

void BoardDawing(void)
{
    char *blank = "     |     |     |     |     |     ";
    char *under = "_____|_____|_____|_____|_____|_____";
    int i;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", N, N);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (i = 0; i < N*N; i++)
    {
        if (i % N == 0) printf("%.*s\n", 6*N - 1, blank);
        if (square[i] == '-') printf("  %-2d ", i);
        else printf("  %-2c ", square[i]);
        if (i % N != N-1) printf("|");
        else if (i != N*N - 1) printf("\n%.*s\n", 6*N - 1, under);
    }
    printf("\n%.*s\n\n", 6*N - 5, blank);
}

int main()
{
    int player, choice, i, state, p1 = 0, p2 = 0;
    char go = 'Y';
    printf("Welcome to play the game!\n");
    for (;;)
    {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &N);
        if (N > 2 && N < 7) break;
    }
    goal = N < 4 ? 3 : 4;
    while (go == 'Y' || go == 'y')
    {
        for (i = 0; i < 36; i++) square[i] = '-';
        player = 1;
        state = -1;
        BoardDawing();
        while (state == -1)
        {
            printf("Player %d, enter a number: ", player);
            scanf("%d", &choice);
            if (choice >= 0 && choice < N*N && square[choice] == '-')
            {
                square[choice] = player == 1 ? 'O' : 'X';
                state = ResultChecking(square[choice]);
                BoardDawing();
                if (state == -1) player = player == 1 ? 2 : 1;
            }
            else printf("Invalid move! ");
        }
        if (state == 0) printf("\nA tied game!");
        else printf("\nPlayer %d wins!", player);
        if (state == 1 && player == 1) p1++;
        if (state == 1 && player == 2) p2++;
        printf("\nPlay again? ");
        scanf(" %c", &go);
    }
    printf("\nThe final score is %d - %d", p1, p2);
    printf("\nThanks for playing this game!");
    return 0;
}
