#include <stdlib.h>
#include <stdio.h>

typedef struct
{
    short spot[8][8];
    int rank;
} BOARD;

void BoardDawing(BOARD bd)
{
    int m, n, label = 0;

    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", bd.rank, bd.rank);
    printf("Player 1 (%c)  -  Player 2 (%c)\n\n\n", 'O', 'X');
    for (m=0; m<bd.rank; ++m)
    {
        for (n=bd.rank; n>1; --n) { printf("     "); printf("|"); }
        printf("     \n");
        for (n=0; n<bd.rank; ++n)
        {
            printf("  ");
            if (bd.spot[m][n]==0) printf("%-2d", label);
            else printf(bd.spot[m][n]==1 ? "O " : "X ");
            printf(n==bd.rank-1 ? " \n" : " |");
            ++label;
        }
        const char *base = (label==bd.rank*bd.rank) ? "     " : "_____";
        for (n=bd.rank; n>1; --n) printf("%s|", base);
        printf("%s\n", base[0]=='_' ? base : " ");
    }
    printf("\n");
}

int Full(BOARD bd)
{
    int m, n, full = 1;

    for (m=0; m<bd.rank; ++m)
    {
        for (n=0; n<bd.rank; ++n)
        {
            if (bd.spot[m][n]==0)
                full = 0;
            else
                full = 1;
        }
    }
    return full;
}

BOARD Turn90(BOARD bd)
{
    BOARD out = bd;
    int m, n;

    for (m=0; m<bd.rank; ++m)
        for (n=0; n<bd.rank; ++n)
            out.spot[n][bd.rank-1-m] = bd.spot[m][n];
    return out;
}

/* check rows and one diagonal, then turn the board and do it again */
int ResultChecking(BOARD bd, int pl)
{
    int pass, m, n, f, g;
    int link = bd.rank==3 ? 3 : 4;

    for (pass=0; pass<2; ++pass)
    {
        for (m=0; m<bd.rank; ++m)
            for (n=0; n<bd.rank; ++n)
            {
                for (f=0; bd.spot[m][n+f]==pl; ++f) {}
                for (g=0; bd.spot[m+g][n+g]==pl; ++g) {}
                if (f>=link || g>=link) return pl;
            }
        bd = Turn90(bd);
    }
    if (Full(bd)) return 9;
    return 0;
}

int main()
{
    BOARD clean = { {{0}}, 0 }, bd;
    int pl, in, res, pts1 = 0, pts2 = 0;
    char opt[2];

    printf("Welcome to play the game!\n");
    while (clean.rank<3 || clean.rank>6)
    {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &clean.rank);
    }
    do
    {
        bd = clean;
        pl = 1;
        BoardDawing(bd);
        do
        {
            printf("Player %d, enter a number: ", pl);
            for (scanf("%d", &in); in<0 || in>=bd.rank*bd.rank || bd.spot[in/bd.rank][in%bd.rank]; scanf("%d", &in))
                printf("Invalid move! Player %d, enter a number: ", pl);
            bd.spot[in/bd.rank][in%bd.rank] = pl;
            BoardDawing(bd);
            res = ResultChecking(bd, pl);
            pl = 2/pl;
        } while (!res);
        switch (res)
        {
            case 1: ++pts1; printf("\nPlayer 1 wins!"); break;
            case 2: ++pts2; printf("\nPlayer 2 wins!"); break;
            case 9: printf("\nA tied game!"); break;
        }
        printf("\nPlay again? ");
        scanf("%1s", opt);
    } while (opt[0]=='Y' || opt[0]=='y');
    printf("\nThe final score is %d - %d", pts1, pts2);
    printf("\nThanks for playing this game!");
    return 0;
}
