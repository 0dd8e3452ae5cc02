#include <stdio.h>
#include <stdlib.h>

typedef struct
{
    int width;
    int filled;
    int owner[36];
    int wins[3];
} Game;

void Spacer(const Game *g, const char *cell, const char *last)
{
    int remaining = g->width;
    while (remaining-- > 1)
        printf("%s|", cell);
    printf("%s\n", last);
}

void BoardDawing(const Game *g)
{
    int id, area = g->width * g->width;
    char label[12];

    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", g->width, g->width);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (id = 0; id < area; id++)
    {
        if (id % g->width == 0)
            Spacer(g, "     ", "     ");
        if (g->owner[id])
            sprintf(label, "%c", g->owner[id] == 1 ? 'O' : 'X');
        else
            sprintf(label, "%d", id);
        printf("  %-2s ", label);
        if ((id + 1) % g->width)
        {
            printf("|");
            continue;
        }
        printf("\n");
        if (id + 1 < area)
            Spacer(g, "_____", "_____");
    }
    Spacer(g, "     ", " \n");
}

int Longest(const Game *g, int p, int x, int y, int sx, int sy)
{
    int best = 0, run = 0;
    for (; x >= 0 && x < g->width && y < g->width; x += sx, y += sy)
    {
        run = g->owner[y * g->width + x] == p ? run + 1 : 0;
        if (run > best)
            best = run;
    }
    return best;
}

int ResultChecking(const Game *g, int p)
{
    int e, goal = g->width > 3 ? 4 : 3;
    for (e = 0; e < g->width; e++)
    {
        if (Longest(g, p, 0, e, 1, 0) >= goal || Longest(g, p, e, 0, 0, 1) >= goal)
            return p;
        if (Longest(g, p, 0, e, 1, 1) >= goal || Longest(g, p, e, 0, 1, 1) >= goal)
            return p;
        if (Longest(g, p, e, 0, -1, 1) >= goal || Longest(g, p, g->width - 1, e, -1, 1) >= goal)
            return p;
    }
    return g->filled == g->width * g->width ? 0 : -1;
}

void TakeTurn(Game *g, int p)
{
    const char *warning = "";
    int id = -1;
    do
    {
        printf("%sPlayer %d, enter a number: ", warning, p);
        scanf("%d", &id);
        warning = "Invalid move! ";
    } while (id < 0 || id >= g->width * g->width || g->owner[id]);
    g->owner[id] = p;
    g->filled++;
}

int OneRound(Game *g)
{
    int p, verdict = -1;
    char answer;
    for (g->filled = 36; g->filled > 0; g->filled--)
        g->owner[g->filled - 1] = 0;
    BoardDawing(g);
    for (p = 1; verdict < 0; p ^= 3)
    {
        TakeTurn(g, p);
        BoardDawing(g);
        verdict = ResultChecking(g, p);
    }
    g->wins[verdict]++;
    if (verdict > 0)
        printf("\nPlayer %d wins!\nPlay again? ", verdict);
    else
        printf("\nA tied game!\nPlay again? ");
    return scanf(" %c%*[^\n]", &answer) == 1 && (answer == 'Y' || answer == 'y');
}

int main(void)
{
    Game game = {0};
    printf("Welcome to play the game!\n");
    while (game.width < 3 || 6 < game.width)
    {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &game.width);
    }
    while (OneRound(&game))
        continue;
    printf("\nThe final score is %d - %d", game.wins[1], game.wins[2]);
    printf("\nThanks for playing this game!");
    return 0;
}
