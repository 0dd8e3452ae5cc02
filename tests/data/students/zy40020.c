/*****************************************
 * Tic Tac Toe
 * Extra feature: the players say how many
 * rounds their match will have.
 *****************************************/
#include <stdio.h>
#include <stdlib.h>

#define EMPTY  0
#define NOUGHT 1
#define CROSS  2

/* each row is one decimal number: digit c tells who has column c */
int rows[6];
const int tens[6] = {1, 10, 100, 1000, 10000, 100000};

int digit(int r, int c)
    {
    return rows[r] / tens[c] % 10;
    }

void BoardDawing(int edge, int game, int games)
    {
    int r, c;
    system("cls");
    printf("\n\n     Round %d of %d\n\n", game, games);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (r = 0; r != edge; ++r)
        {
        for (c = 1; c != edge; ++c) printf("%6c", '|');
        printf("\n");
        for (c = 0; c != edge; ++c)
            {
            if (digit(r, c) == EMPTY) printf("  %-2d ", c + r * edge);
            if (digit(r, c) == NOUGHT) printf("  O  ");
            if (digit(r, c) == CROSS) printf("  X  ");
            printf("%s", c == edge - 1 ? "\n" : "|");
            }
        if (r == edge - 1) break;
        for (c = 1; c != edge; ++c) printf("_____|");
        printf("_____\n");
        }
    for (c = 1; c != edge; ++c) printf("%6c", '|');
    printf("\n\n");
    }

/* reads a line as a number: 1111 means four noughts, 2222 four crosses */
int ResultChecking(int edge)
    {
    int ones = edge == 3 ? 111 : 1111;
    int far_end = edge == 3 ? 2 : 3;
    int r, c, t, code[4];
    for (r = 0; r != edge; ++r)
        for (c = 0; c != edge; ++c)
            {
            code[0] = code[1] = code[2] = code[3] = 0;
            for (t = 0; t <= far_end; ++t)
                {
                if (c + t < edge) code[0] += tens[t] * digit(r, c + t);
                if (r + t < edge) code[1] += tens[t] * digit(r + t, c);
                if (r + t < edge && c + t < edge) code[2] += tens[t] * digit(r + t, c + t);
                if (r + t < edge && c >= t) code[3] += tens[t] * digit(r + t, c - t);
                }
            for (t = 0; t != 4; ++t)
                if (code[t] == ones || code[t] == 2 * ones) return code[t] / ones;
            }
    return EMPTY;
    }

int main()
    {
    int edge, games, game, victor, turns, target;
    int league[3] = {0};
    char go_on;

    printf("Welcome to play the game!\n");
    do  {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &edge);
        } while (edge < 3 || edge > 6);
    printf("How many rounds do you plan to play? ");
    scanf("%d", &games);

    /* the plan is only shown: the players can stop or go on as they like */
    for (game = 1; ; ++game)
        {
        for (turns = 0; turns != 6; ++turns) rows[turns] = 0;
        if (game > games) games = game;
        BoardDawing(edge, game, games);
        victor = EMPTY;
        for (turns = 0; turns != edge * edge && victor == EMPTY; ++turns)
            {
            int mover = turns % 2 == 0 ? NOUGHT : CROSS;
            printf("Player %d, enter a number: ", mover);
            for (scanf("%d", &target); target < 0 || target / edge >= edge || digit(target / edge, target % edge); scanf("%d", &target))
                printf("Invalid move! Player %d, enter a number: ", mover);
            rows[target / edge] += mover * tens[target % edge];
            BoardDawing(edge, game, games);
            victor = ResultChecking(edge);
            }
        ++league[victor];
        if (victor != EMPTY) printf("\nPlayer %d wins!", victor);
        else printf("\nA tied game!");
        printf("\nPlay again? ");
        scanf(" %c", &go_on);
        if (go_on == 'N' || go_on == 'n') break;
        }
    printf("\nThe final score is %d - %d", league[NOUGHT], league[CROSS]);
    printf("\nThanks for playing this game!");
    return 0;
    }
