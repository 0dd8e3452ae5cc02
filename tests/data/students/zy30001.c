/* H61CAE coursework: Tic Tac Toe */
#include <stdio.h>
#include <stdlib.h>

int box[36];    /* 0 free, 1 or 2 is the owner */
int size;

/* every line is {first box, step}, and -1 ends the list */
int L3[][2] = {{0,1},{3,1},{6,1},{0,3},{1,3},{2,3},{0,4},{2,2},{-1,0}};
int L4[][2] = {{0,1},{4,1},{8,1},{12,1},{0,4},{1,4},{2,4},{3,4},{0,5},{3,3},{-1,0}};
int L5[][2] = {{0,1},{1,1},{5,1},{6,1},{10,1},{11,1},{15,1},{16,1},{20,1},{21,1},
               {0,5},{1,5},{2,5},{3,5},{4,5},{5,5},{6,5},{7,5},{8,5},{9,5},
               {0,6},{6,6},{1,6},{5,6},{4,4},{8,4},{3,4},{9,4},{-1,0}};
int L6[][2] = {{0,1},{1,1},{2,1},{6,1},{7,1},{8,1},{12,1},{13,1},{14,1},
               {18,1},{19,1},{20,1},{24,1},{25,1},{26,1},{30,1},{31,1},{32,1},
               {0,6},{1,6},{2,6},{3,6},{4,6},{5,6},{6,6},{7,6},{8,6},
               {9,6},{10,6},{11,6},{12,6},{13,6},{14,6},{15,6},{16,6},{17,6},
               {0,7},{1,7},{2,7},{6,7},{7,7},{8,7},{12,7},{13,7},{14,7},
               {3,5},{4,5},{5,5},{9,5},{10,5},{11,5},{16,5},{17,5},{-1,0}};

/* look through one list for a player */
int ResultChecking(int list[][2], int who)
{
    int k, a, s;
    for (k = 0; list[k][0] != -1; k++)
    {
        a = list[k][0];
        s = list[k][1];
        if (box[a] == who && box[a+s] == who && box[a+2*s] == who && (size == 3 || box[a+3*s] == who))
            return 1;
    }
    return 0;
}

/* print the title and the grid */
void BoardDawing()
{
    int first, k;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", size, size);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (first = 0; first < size*size; first += size)
    {
        for (k = 1; k < size; k++)
            printf("     |");
        printf("     \n");
        for (k = first; k < first+size; k++)
        {
            if (box[k] == 0) printf("  %-2d ", k);
            if (box[k] == 1) printf("  O  ");
            if (box[k] == 2) printf("  X  ");
            if (k != first+size-1) printf("|");
        }
        printf("\n");
        for (k = 1; k < size; k++)
            printf(first+size == size*size ? "     |" : "_____|");
        printf(first+size == size*size ? "     \n" : "_____\n");
    }
    printf("\n");
}

int main()
{
    int p1 = 0, p2 = 0, who, step, num, win, temp;
    char again = 'y';
    printf("Welcome to play this game!\n");
    while (size < 3 || size > 6)
    {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &size);
    }
    while (again == 'y' || again == 'Y')
    {
        for (num = 0; num < 36; num++)
            box[num] = 0;
        win = 0;
        BoardDawing();
        /* one step is one move */
        for (step = 0; step < size*size && win == 0; step++)
        {
            who = step % 2 + 1;
            printf("Player %d, enter a number: ", who);
            scanf("%d", &num);
            while (num < 0 || num >= size*size || box[num] != 0)
            {
                printf("Invalid move! Player %d, enter a number: ", who);
                scanf("%d", &num);
            }
            box[num] = who;
            BoardDawing();
            if (size == 3) win = who * ResultChecking(L3, who);
            if (size == 4) win = who * ResultChecking(L4, who);
            if (size == 5) win = who * ResultChecking(L5, who);
            if (size == 6) win = who * ResultChecking(L6, who);
        }
        if (win == 1) p1++;
        if (win == 2) p2++;
        if (win) printf("\nPlayer %d wins!", win);
        else printf("\nA tied game!");
        printf("\nPlay again? ");
        scanf(" %c", &again);
    }
    printf("\nThe final score is %d - %d", p1, p2);
    printf("\nThanks for playing this game!");
    return 0;
}
