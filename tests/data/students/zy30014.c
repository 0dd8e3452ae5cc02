#include <stdio.h>

void BoardDawing(int *chess, int order);
int ResultChecking(int *chess, int order);

int main()
{
    int chess[36], order, location, round, outcome, mark1 = 0, mark2 = 0;
    char respond;

    printf("Welcome to play the game!\n");
    printf("Please choose the board size from 3 to 6: ");
    scanf("%d", &order);
    while (order != 3 && order != 4 && order != 5 && order != 6)
    {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &order);
    }
    do
    {
        for (location = 0; location < order * order; location++)
        {
            *(chess + location) = location;
        }
        round = 0;
        outcome = 0;
        BoardDawing(chess, order);
        while (outcome == 0 && round < order * order)
        {
            printf("Player %d, please enter a number: ", round % 2 + 1);
            scanf("%d", &location);
            while (location < 0 || location >= order * order || *(chess + location) < 0)
            {
                printf("Invalid move! Player %d, please enter a number: ", round % 2 + 1);
                scanf("%d", &location);
            }
            *(chess + location) = -(round % 2 + 1);
            round = round + 1;
            BoardDawing(chess, order);
            outcome = ResultChecking(chess, order);
        }
        if (outcome == -1)
        {
            printf("\nPlayer 1 wins!");
            mark1 = mark1 + 1;
        }
        if (outcome == -2)
        {
            printf("\nPlayer 2 wins!");
            mark2 = mark2 + 1;
        }
        if (outcome == 0)
        {
            printf("\nA tied game!");
        }
        printf("\nPlay again? ");
        scanf("%c", &respond);
    } while (respond == 'Y' || respond == 'y');
    printf("\nThe final score is %d - %d", mark1, mark2);
    printf("\nThanks for playing this game!");
    return 0;
}

int ResultChecking(int *chess, int order)
{
    int far = order == 3 ? 2 : 3, a, b, *p;
    for (a = 0; a < order; a++)
    {
        for (b = 0; b + far < order; b++)
        {
            p = chess + a * order + b;
            if (*p == p[1] && *p == p[2] && *p == p[far])
                return *p;
            p = chess + b * order + a;
            if (*p == p[order] && *p == p[2 * order] && *p == p[far * order])
                return *p;
            if (a + far >= order)
                continue;
            if (*p == p[order + 1] && *p == p[2 * order + 2] && *p == p[far * (order + 1)])
                return *p;
            p = p + far;
            if (*p == p[order - 1] && *p == p[2 * order - 2] && *p == p[far * (order - 1)])
                return *p;
        }
    }
    return 0;
}

void BoardDawing(int *chess, int order)
{
    int a, b;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\nPlayer 1 (O)  -  Player 2 (X)\n\n\n", order, order);
    for (a = order; a >= 1; a--)
    {
        for (b = 2; b <= order; b++)
            printf("     |");
        printf("\n");
        for (b = 1; b <= order; b++)
        {
            if (*chess >= 0)
                printf(" %2d  ", *chess);
            else
                printf("  %c  ", *chess == -1 ? 79 : 88);
            printf(b == order ? "\n" : "|");
            chess++;
        }
        for (b = 2; b <= order; b++)
            printf(a == 1 ? "     |" : "_____|");
        printf(a == 1 ? "\n\n" : "_____\n");
    }
}
