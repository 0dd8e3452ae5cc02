#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

/* Global variables */
int Cell[7][7];         /* rows and columns 1 to 6 are used */
int Size;
int Count = 0;          /* marks on the board */
int Score1 = 0, Score2 = 0;

void Strip(char Fill)
{
    int K;
    for (K = 1; K < 6 * Size; K++)
    {
        putchar(K % 6 == 0 ? '|' : Fill);
    }
    putchar('\n');
}

/* Draws the current board */
void BoardDawing()
{
    int R, C;
    system("CLS");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", Size, Size);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (R = 1; R <= Size; R++)
    {
        Strip(' ');
        for (C = 1; C <= Size; C++)
        {
            switch (Cell[R][C])
            {
            case 2:
                printf("  O  ");
                break;
            case 3:
                printf("  X  ");
                break;
            default:
                printf("  %-2d ", (R - 1) * Size + C - 1);
            }
            putchar(C < Size ? '|' : '\n');
        }
        Strip(R < Size ? '_' : ' ');
    }
    putchar('\n');
}

/* O is 2 and X is 3, so a full line has the product 8, 16, 27 or 81 */
int ResultChecking()
{
    int W = Size == 3 ? 3 : 4;
    int Top, Left, A, B, P[10];
    for (Top = 1; Top + W - 1 <= Size; Top++)
    {
        for (Left = 1; Left + W - 1 <= Size; Left++)
        {
            for (A = 0; A < 10; A++)
                P[A] = 1;
            for (A = 0; A < W; A++)
            {
                for (B = 0; B < W; B++)
                {
                    P[A] *= Cell[Top + A][Left + B];
                    P[4 + A] *= Cell[Top + B][Left + A];
                }
                P[8] *= Cell[Top + A][Left + A];
                P[9] *= Cell[Top + A][Left + W - 1 - A];
            }
            for (A = 0; A < 10; A++)
            {
                if (P[A] == (W == 3 ? 8 : 16))
                    return 1;
                if (P[A] == (W == 3 ? 27 : 81))
                    return 2;
            }
        }
    }
    return Count >= Size * Size ? 0 : -1;
}

int main()
{
    int Player, Number, Result;
    char Answer;
    system("title Tic Tac Toe");
    printf("Welcome to play the game!\n");
    do
    {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &Size);
    }
    while (Size <= 2 || Size >= 7);
    printf("Get ready...\n");
    system("pause");
    do
    {
        /* Start a new game */
        for (Number = 0; Number < 49; Number++)
            Cell[Number / 7][Number % 7] = 0;
        Player = 1;
        BoardDawing();
        do
        {
            printf("Player %d, enter a number: ", Player);
            scanf("%d", &Number);
            while (Number < 0 || Number >= Size * Size || Cell[Number / Size + 1][Number % Size + 1] != 0)
            {
                printf("Invalid move! Player %d, enter a number: ", Player);
                scanf("%d", &Number);
            }
            Cell[Number / Size + 1][Number % Size + 1] = Player + 1;
            Count++;
            Player = 2 / Player;
            BoardDawing();
            Result = ResultChecking();
        }
        while (Result == -1);
        Sleep(300);
        if (Result == 0)
            printf("\nA tied game!");
        else
            printf("\nPlayer %d wins!", Result);
        if (Result == 1)
            Score1++;
        if (Result == 2)
            Score2++;
        printf("\nPlay again? ");
        rewind(stdin);
        Answer = getchar();
    }
    while (Answer == 'Y' || Answer == 'y');
    printf("\nThe final score is %d - %d", Score1, Score2);
    printf("\nThanks for playing this game!");
    return 0;
}
