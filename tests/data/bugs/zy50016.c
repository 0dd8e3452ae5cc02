#include <stdio.h>
#include <stdlib.h>

int bs;              /* board size */
int mine[2][36];     /* mine[p][i] is 1 when player p has box i */

/* first box and the step to the next one */
int win3[8][2] = {
    {0,1}, {3,1}, {6,1},
    {0,3}, {1,3}, {2,3},
    {0,4}, {2,2}
};
int win4[10][2] = {
    {0,1}, {4,1}, {8,1}, {12,1},
    {0,4}, {1,4}, {2,4}, {3,4},
    {0,5}, {3,3}
};
int win5[28][2] = {
    {0,1}, {1,1}, {5,1}, {6,1}, {10,1}, {11,1}, {15,1}, {16,1}, {20,1}, {21,1},
    {0,5}, {1,5}, {2,5}, {3,5}, {4,5}, {5,5}, {6,5}, {7,5}, {8,5}, {9,5},
    {0,6}, {1,6}, {5,6}, {6,6},
    {3,4}, {4,4}, {8,4}, {9,4}
};
int win6[54][2] = {
    {0,1}, {1,1}, {2,1}, {6,1}, {7,1}, {8,1}, {12,1}, {13,1}, {14,1},
    {18,1}, {19,1}, {20,1}, {24,1}, {25,1}, {26,1}, {30,1}, {31,1}, {32,1},
    {0,6}, {1,6}, {2,6}, {3,6}, {4,6}, {5,6}, {6,6}, {7,6}, {8,6},
    {9,6}, {10,6}, {11,6}, {12,6}, {13,6}, {14,6}, {15,6}, {16,6}, {17,6},
    {0,7}, {1,7}, {2,7}, {6,7}, {7,7}, {8,7}, {12,7}, {13,7}, {14,7},
    {3,5}, {4,5}, {5,5}, {8,5}, {9,5}, {10,5}, {15,5}, {16,5}, {17,5}
};

int lookup(int table[][2], int entries, int have[])
{
    int e, f, s;
    for (e = 0; e < entries; e++) {
        f = table[e][0];
        s = table[e][1];
        if (have[f] && have[f+s] && have[f+2*s] && (bs == 3 || have[f+3*s]))
            return 1;
    }
    return 0;
}

int ResultChecking(int p)
{
    switch (bs) {
    case 3: return lookup(win3, 8, mine[p]);
    case 4: return lookup(win4, 10, mine[p]);
    case 5: return lookup(win5, 28, mine[p]);
    }
    return lookup(win6, 54, mine[p]);
}

void BoardDawing()
{
    int r, c, id;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", bs, bs);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (r = 0, id = 0; r < bs; r++) {
        printf("     |     |     ");
        for (c = 3; c < bs; c++)
            printf("|     ");
        for (c = 0; c < bs; c++, id++) {
            printf(c == 0 ? "\n" : "|");
            if (mine[0][id] + mine[1][id] == 0)
                printf("  %-2d ", id);
            else
                printf(mine[0][id] ? "  O  " : "  X  ");
        }
        printf(r + 1 < bs ? "\n_____|_____|" : "\n     |     |");
        for (c = 3; c < bs; c++)
            printf(r + 1 < bs ? "_____|" : "     |");
        printf(r + 1 < bs ? "_____\n" : " \n\n");
    }
}

int main()
{
    int sc[2] = {0, 0};
    int p, id, remaining;
    char rep;

    printf("Welcome to play the game!\n");
    do {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &bs);
    } while (bs / 3 != 1 && bs != 6);
    do {
        for (id = 0; id < 36; id++)
            mine[0][id] = mine[1][id] = 0;
        remaining = bs * bs;
        BoardDawing();
        for (p = 0; ; p = 1 - p) {
            printf("Player %d, enter a number: ", p + 1);
            while (scanf("%d", &id) == 1 && (id < 0 || id >= bs * bs || mine[0][id] || mine[1][id]))
                printf("Invalid move! Player %d, enter a number: ", p + 1);
            mine[p][id] = 1;
            BoardDawing();
            if (ResultChecking(p)) {
                sc[p]++;
                printf("\nPlayer %d wins!", p + 1);
                break;
            }
            if (--remaining == 0) {
                printf("\nA tied game!");
                break;
            }
        }
        printf("\nPlay again? ");
        scanf(" %c", &rep);
    } while (rep == 'Y' || rep == 'y');
    printf("\nThe final score is %d - %d", sc[0], sc[1]);
    printf("\nThanks for playing this game!");
    return 0;
}
