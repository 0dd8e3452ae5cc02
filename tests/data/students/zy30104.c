#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char state[37];
int base;

/* The patterns are 4 by 4 pictures that get laid over the board. */
const char *shapes[] = {"####............", "#...#...#...#...", "#....#....#....#", "...#..#..#..#..."};
const char *small[] = {"012", "345", "678", "036", "147", "258", "048", "246"};

int fits(const char *shape, int top, int left, char who)
{
    int z;
    for (z = 0; z < 16; z++)
        if (shape[z] == '#')
        {
            if (top + z / 4 >= base || left + z % 4 >= base)
                return 0;
            if (state[(top + z / 4) * base + left + z % 4] != who)
                return 0;
        }
    return 1;
}

/* Has this player completed any pattern? */
int ResultChecking(char who)
{
    int z, corner;
    if (base == 3)
    {
        for (z = 0; z < 8; z++)
            if (state[small[z][0] - '0'] == who && state[small[z][1] - '0'] == who && state[small[z][2] - '0'] == who)
                return 1;
        return 0;
    }
    for (corner = 0; corner < strlen(state); corner++)
        for (z = 0; z < 4; z++)
            if (fits(shapes[z], corner / base, corner % base, who))
                return 1;
    return 0;
}

/* Show the position. */
void BoardDawing()
{
    char pad[40] = "     ", bar[40] = "_____";
    int z;
    for (z = 1; z < base; z++)
    {
        strcat(pad, "|     ");
        strcat(bar, "|_____");
    }
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\nPlayer 1 (O)  -  Player 2 (X)\n\n\n", base, base);
    for (z = 1; state[z - 1]; z++)
    {
        if (z % base == 1)
            puts(pad);
        if (state[z - 1] == '.')
            printf("  %-2d ", z - 1);
        else
            printf("  %c  ", state[z - 1]);
        if (z % base != 0)
            printf("|");
        else
            printf("\n%s\n", state[z] ? bar : pad);
    }
    printf("\n");
}

int main()
{
    int gamesO = 0, gamesX = 0, pos, done;
    char up = 'O', text[20];
    printf("Welcome to play the game!\n");
    do
    {
        printf("Please choose the board size from 3 to 6: ");
        base = atoi(gets(text));
    } while (base < 3 || base > 6);
    do
    {
        /* Dots are the empty boxes. */
        memset(state, '.', base * base);
        BoardDawing();
        for (done = 0; !done; up = 'O' + 'X' - up)
        {
            int id = up == 'O' ? 1 : 2;
            printf("Player %d, enter a number: ", id);
            pos = atoi(gets(text));
            while (pos < 0 || pos >= base * base || state[pos] != '.')
            {
                printf("Wrong move! Player %d, enter a number: ", id);
                pos = atoi(gets(text));
            }
            state[pos] = up;
            BoardDawing();
            if (done = ResultChecking(up))
            {
                printf("\nPlayer %d wins!", id);
                *(id == 1 ? &gamesO : &gamesX) += 1;
            }
            else if (done = !strchr(state, '.'))
                printf("\nA tied game!");
        }
        printf("\nPlay again? ");
        gets(text);
    } while (strcmp(text, "y") == 0 || strcmp(text, "Y") == 0);
    printf("\nThe final score is %d - %d", gamesO, gamesX);
    printf("\nThanks for playing this game!");
    return 0;
}
