#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The picture of the board is the board: marks are written into it.
char canvas[18][40];
int cells;

#define AT(r, c) canvas[3 * (r) + 1][6 * (c) + 2]

// Paint an empty board
void paint(void)
{
    memset(canvas, 0, sizeof canvas);
    for (int y = 0; y < 3 * cells; y++)
        for (int x = 0; x < 6 * cells - 1; x++)
            canvas[y][x] = x % 6 == 5 ? '|' : y % 3 == 2 && y != 3 * cells - 1 ? '_' : ' ';
    canvas[3 * cells - 1][6 * cells - 5] = '\0';
    for (int id = 0; id < cells * cells; id++)
    {
        char *digit = &AT(id / cells, id % cells);
        if (id > 9)
            *digit++ = '0' + id / 10;
        *digit = '0' + id % 10;
    }
}

// Copy the picture to the screen
void BoardDawing(void)
{
    system("cls");
    printf("\n\n     %ix%i Tic Tac Toe\n\n", cells, cells);
    puts("Player 1 (O)  -  Player 2 (X)\n\n");
    for (int y = 0; y < 3 * cells; y++)
        puts(canvas[y]);
    puts("");
}

// Look at the boxes on both sides of every box
int ResultChecking(char mine)
{
    const char *ways = "12212220";
    for (int id = 0; id < cells * cells; id++)
    {
        for (const char *w = ways; *w; w += 2)
        {
            int missing = cells > 3 ? 4 : 3;
            int r = id / cells, c = id % cells;
            while (r < cells && c >= 0 && c < cells && AT(r, c) == mine)
            {
                missing--;
                r += w[0] - '1';
                c += w[1] - '1';
            }
            if (missing <= 0)
                return 1;
        }
    }
    return 0;
}

// Write a mark into the picture. Gives 0 when that is not possible.
put(int id, char mine)
{
    if (id < 0 || id >= cells * cells || AT(id / cells, id % cells) > '9')
        return 0;
    char *place = &AT(id / cells, id % cells);
    place[0] = mine;
    place[1] = ' ';
    return 1;
}

int main(void)
{
    char typed[80];
    int total[] = {0, 0};

    puts("Welcome to play the game!");
    while (cells < 3 || cells > 6)
    {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%79s", typed);
        cells = atoi(typed);
    }
    // One pass of this loop is one game
    for (typed[0] = 'Y'; toupper(typed[0]) == 'Y'; scanf("%79s", typed))
    {
        int active = 0, remaining = cells * cells;
        paint();
        BoardDawing();
        for (; remaining > 0; remaining--, active ^= 1)
        {
            const char *complaint = "";
            do
            {
                printf("%sPlayer %i, enter a number: ", complaint, active + 1);
                if (scanf("%79s", typed) != 1)
                    return 1;
                complaint = "Invalid move! ";
            } while (!put(atoi(typed), active ? 'X' : 'O'));
            BoardDawing();
            if (ResultChecking(active ? 'X' : 'O'))
                break;
        }
        if (remaining == 0)
            printf("\nA tied game!");
        else
        {
            total[active]++;
            printf("\nPlayer %i wins!", active + 1);
        }
        printf("\nPlay again? ");
    }
    printf("\nThe final score is %i - %i", total[0], total[1]);
    printf("\nThanks for playing this game!");
    return 0;
}
