#include <stdio.h>
#include <stdlib.h>
#include <time.h>

struct tile { int number; char piece; };
struct tile tiles[6][6];
int edge;

/* wait a little so the screen does not flash */
void delay(int ms)
{
    clock_t stop = clock() + ms * (CLOCKS_PER_SEC / 1000);
    while (clock() < stop)
    {
    }
}

/* turn the board by a quarter, four turns bring it back */
void rotate(void)
{
    struct tile copy[6][6];
    int a;
    for (a = 0; a < edge * edge; a++)
        copy[a % edge][edge - 1 - a / edge] = tiles[a / edge][a % edge];
    for (a = 0; a < edge * edge; a++)
        tiles[a / edge][a % edge] = copy[a / edge][a % edge];
}

/* thanks to the turning I only need one straight and one slanted test */
int ResultChecking(void)
{
    int quarter, y, x, slant, k, line = 0;
    int extra = (edge == 3) ? 2 : 3;
    for (quarter = 0; quarter < 4; quarter++, rotate())
        for (slant = 0; slant < 2; slant++)
            for (y = 0; y < edge - slant * extra; y++)
                for (x = 0; x < edge - extra; x++)
                {
                    for (k = extra; k > 0; k--)
                        if (tiles[y + slant * k][x + k].piece != tiles[y][x].piece)
                            break;
                    if (k == 0 && tiles[y][x].piece != '?')
                        line = 1;
                }
    return line;
}

void BoardDawing(void)
{
    int y, x;
    delay(30);
    system("cls");
    printf("\n\n     %d*%d Tic Tac Toe\n\n", edge, edge);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (y = 0; y < edge; y++)
    {
        const char *floor = (y == edge - 1) ? "     " : "_____";
        for (x = 0; x < edge; x++)
            printf("%s     ", x ? "|" : "");
        printf("\n");
        for (x = 0; x < edge; x++)
        {
            struct tile t = tiles[y][x];
            if (t.piece == '?')
                printf("%s  %-2d ", x ? "|" : "", t.number);
            else
                printf("%s  %c  ", x ? "|" : "", t.piece);
        }
        printf("\n");
        for (x = 0; x < edge; x++)
            printf("%s%s", x ? "|" : "", floor);
        printf("\n");
    }
    printf("\n");
}

/* find the free tile with this number, NULL if there is none */
struct tile *search(int wanted)
{
    int y, x;
    for (y = 0; y < edge; y++)
        for (x = 0; x < edge; x++)
            if (tiles[y][x].number == wanted && tiles[y][x].piece == '?')
                return &tiles[y][x];
    return NULL;
}

int main()
{
    int record[3] = {0, 0, 0}, active, wanted, rest;
    char letter;
    printf("Welcome to play the game!\n");
    do
    {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &edge);
    } while (edge < 3 || edge > 6);
    do
    {
        for (rest = 0; rest < edge * edge; rest++)
            tiles[rest / edge][rest % edge] = (struct tile){rest, '?'};
        BoardDawing();
        /* players take turns */
        for (active = 1; rest > 0 && !ResultChecking(); active = 3 - active, rest--)
        {
            printf("Player %d, enter a number: ", active);
            for (scanf("%d", &wanted); search(wanted) == NULL; scanf("%d", &wanted))
                printf("Invalid move! Player %d, enter a number: ", active);
            search(wanted)->piece = (active == 1) ? 'O' : 'X';
            BoardDawing();
        }
        if (ResultChecking())
        {
            printf("\nPlayer %d wins!", active);
            record[active]++;
        }
        else
            printf("\nA tied game!");
        printf("\nPlay again? ");
        scanf(" %c", &letter);
    } while (letter == 'Y' || letter == 'y');
    printf("\nThe final score is %d - %d", record[1], record[2]);
    printf("\nThanks for playing this game!");
    return 0;
}
