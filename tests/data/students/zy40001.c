/* H61CAE coursework: Tic Tac Toe for two players.
 * Only the lines through the newest mark can have changed,
 * so only those are examined after a move. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum { PLAYING, WON, TIED } State;

typedef struct {
    int side;
    int filled;
    int owner[6][6];    /* 0 = free, otherwise the player's number */
} Game;

void BoardDawing(const Game *g)
{
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", g->side, g->side);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (int line = 0; line < 3 * g->side; line++) {
        int r = line / 3;
        for (int c = 0; c < g->side; c++) {
            int rightmost = (c == g->side - 1);
            if (line % 3 == 0)
                fputs("     ", stdout);
            else if (line % 3 == 1 && g->owner[r][c])
                printf("  %c  ", " OX"[g->owner[r][c]]);
            else if (line % 3 == 1)
                printf("  %-2d ", r * g->side + c);
            else if (r < g->side - 1)
                fputs("_____", stdout);
            else
                fputs(rightmost ? " " : "     ", stdout);
            putchar(rightmost ? '\n' : '|');
        }
    }
    putchar('\n');
}

/* How many equal marks follow (r, c) when walking by (dr, dc). */
static int walk(const Game *g, int r, int c, int dr, int dc)
{
    int who = g->owner[r][c], steps = 0;
    for (r += dr, c += dc; r >= 0 && c >= 0 && r < g->side && c < g->side; r += dr, c += dc) {
        if (g->owner[r][c] != who)
            break;
        steps++;
    }
    return steps;
}

State ResultChecking(const Game *g, int r, int c)
{
    int goal = g->side == 3 ? 3 : 4;
    for (int dr = -1; dr <= 1; dr++)
        for (int dc = -1; dc <= 1; dc++)
            if ((dr || dc) && 1 + walk(g, r, c, dr, dc) + walk(g, r, c, -dr, -dc) >= goal)
                return WON;
    return g->filled == g->side * g->side ? TIED : PLAYING;
}

/* Reads one word. Anything that is not a small number gives -1. */
static int read_number(void)
{
    char word[64], *rest;
    if (scanf("%63s", word) != 1)
        exit(EXIT_FAILURE);
    long value = strtol(word, &rest, 10);
    return (*rest != '\0' || value < 0 || value > 99) ? -1 : (int)value;
}

/* Plays one game, and returns the winner or 0. */
static int play(int side)
{
    Game g = { .side = side };
    BoardDawing(&g);
    for (int who = 1; ; who = 3 - who) {
        printf("Player %d, enter a number: ", who);
        int box = read_number();
        while (box < 0 || box >= side * side || g.owner[box / side][box % side]) {
            printf("Invalid move! Player %d, enter a number: ", who);
            box = read_number();
        }
        g.owner[box / side][box % side] = who;
        g.filled++;
        BoardDawing(&g);
        State now = ResultChecking(&g, box / side, box % side);
        if (now != PLAYING)
            return now == WON ? who : 0;
    }
}

int main(void)
{
    int tally[3] = { 0 }, side = 0;
    char reply[64] = "y";

    puts("Welcome to play the game!");
    while (side < 3 || side > 6) {
        printf("Please choose the board size from 3 to 6: ");
        side = read_number();
    }
    while (tolower((unsigned char)reply[0]) == 'y') {
        int winner = play(side);
        tally[winner]++;
        if (winner)
            printf("\nPlayer %d wins!", winner);
        else
            printf("\nA tied game!");
        printf("\nPlay again? ");
        if (scanf("%63s", reply) != 1)
            break;
    }
    printf("\nThe final score is %d - %d", tally[1], tally[2]);
    printf("\nThanks for playing this game!");
    return 0;
}
