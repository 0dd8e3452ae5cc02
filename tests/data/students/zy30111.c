#include <stdio.h>
#include <stdlib.h>
#include <time.h>

// ---- shared data ----
int value[6][6];
int range;

// pause for a moment
void rest(double seconds)
{
    clock_t began = clock();
    while ((double)(clock() - began) / CLOCKS_PER_SEC < seconds);
}

// is there a long enough run in this list
int scan(int list[], int items)
{
    int head, tail = 0;
    for (head = 0; head < items; head++)
    {
        if (list[head] != list[tail])
            tail = head;
        if (list[head] != 0 && head - tail + 1 == (range == 3 ? 3 : 4))
            return 1;
    }
    return 0;
}

// copy every line out to a list and scan it
int ResultChecking()
{
    int list[6], other[6], shift, t, items;
    for (shift = 0; shift < range; shift++)
    {
        for (t = 0; t < range; t++)
            list[t] = value[t][shift];
        if (scan(value[shift], range) || scan(list, range))
            return 1;
    }
    for (shift = -2; shift <= 2; shift++)
    {
        items = 0;
        for (t = 0; t < range; t++)
        {
            if (t + shift < 0 || t + shift >= range)
                continue;
            list[items] = value[t][t + shift];
            other[items++] = value[range - 1 - t][t + shift];
        }
        if (scan(list, items) || scan(other, items))
            return 1;
    }
    return 0;
}

// show the grid
void BoardDawing()
{
    int t, u;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", range, range);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (t = 0; t < range; t++)
    {
        for (u = 0; u < 2 * range - 1; u++)
            printf(u % 2 ? "|" : "     ");
        printf("\n");
        for (u = 0; u < 2 * range - 1; u++)
        {
            if (u % 2)
                printf("|");
            else if (value[t][u / 2])
                printf("  %c  ", value[t][u / 2] < 2 ? 'O' : 'X');
            else
                printf("  %-2d ", t * range + u / 2);
        }
        printf("\n");
        for (u = 0; u < 2 * range - 1; u++)
            printf(u % 2 ? "|" : t < range - 1 ? "_____" : "     ");
        printf("\n");
    }
    printf("\n");
}

int main()
{
    int earned[3] = {0}, gamer, spot, spare;
    char wish;
    printf("Welcome to play the game!\n");
    do
    {
        printf("Please choose the board size from 3 to 6:\n");
        scanf("%d", &range);
    } while (range < 3 && range > 6);
    do
    {
        for (spot = 0; spot < 36; spot++)
            value[spot / 6][spot % 6] = 0;
        BoardDawing();
        for (spare = range * range, gamer = 1; spare > 0; spare--, gamer = gamer % 2 + 1)
        {
            printf("Player %d, enter a number: ", gamer);
            scanf("%d", &spot);
            while (spot <= -1 || spot >= range * range || value[spot / range][spot % range])
            {
                printf("Invalid move! Player %d, enter a number: ", gamer);
                scanf("%d", &spot);
            }
            value[spot / range][spot % range] = gamer;
            if (ResultChecking())
                break;
            rest(0.02);
            BoardDawing();
        }
        if (spare == 0)
            printf("\nA tied game!");
        else
        {
            BoardDawing();
            printf("\nPlayer %d wins!", gamer);
            earned[gamer]++;
        }
        printf("\nScore: %d - %d\nPlay again? ", earned[1], earned[2]);
        scanf(" %c", &wish);
    } while (wish == 'Y' || wish == 'y');
    printf("\nThe final score is %d - %d", earned[1], earned[2]);
    printf("\nThanks for playing this game!");
    return 0;
}
