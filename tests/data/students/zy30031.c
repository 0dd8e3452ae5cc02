#include <stdio.h>
#include <stdlib.h>

#define P1 'O'
#define P2 'X'

char v[64];
int w;

// are the boxes s, s+d, s+2d ... all the same mark
int test(int s, int d)
{
    int same = v[s] != 0 && v[s] == v[s + d] && v[s] == v[s + d + d];
    if (w > 3)
        same = same && v[s] == v[s + d + d + d];
    return same;
}

int ResultChecking()
{
    int yes = 0, g, h;
    int slide = w > 4 ? w - 4 : 0;
    for (h = 0; h <= slide; h++)
    {
        // rows and columns
        for (g = 0; g < w; g++)
            yes += test(g * w + h, 1) + test(h * w + g, w);
        // diagonals
        yes += test(h * (w + 1), w + 1);
        yes += test((h + 1) * (w - 1), w - 1);
    }
    return yes;
}

// draw it
void BoardDawing()
{
    int g, h;
    printf("\033[2J\033[H");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", w, w);
    printf("Player 1 (%c)  -  Player 2 (%c)\n\n\n", P1, P2);
    for (g = 0; g < w * w; g = g + w)
    {
        for (h = 0; h < w; h++)
            printf(h == 0 ? "     " : "|     ");
        printf("\n");
        for (h = 0; h < w; h++)
        {
            printf(h == 0 ? "  " : "|  ");
            if (v[g + h] == P1 || v[g + h] == P2)
                printf("\033[1;33m%c\033[0m  ", v[g + h]);
            else
                printf("%-3d", g + h);
        }
        printf("\n");
        for (h = 0; h < w; h++)
        {
            if (g == w * (w - 1))
                printf(h == 0 ? "     " : "|     ");
            else
                printf(h == 0 ? "_____" : "|_____");
        }
        printf("\n");
    }
    printf("\n");
}

int main()
{
    int a = 0, b = 0, k, t, ok;
    char y;
    system("");
    printf("Welcome to play the game!\n");
    do
    {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &w);
        ok = w >= 3 && w <= 6;
    } while (!ok);
    while (ok)
    {
        // new game
        for (k = 0; k < 64; k++)
            v[k] = 0;
        t = 0;
        BoardDawing();
        do
        {
            t++;
            printf("Player %d, enter a number: ", (t + 1) % 2 + 1);
            scanf("%d", &k);
            while (k < 0 || k > w * w || v[k] != 0)
            {
                printf("Invalid move! Player %d, enter a number: ", (t + 1) % 2 + 1);
                scanf("%d", &k);
            }
            v[k] = t % 2 ? P1 : P2;
            BoardDawing();
        } while (ResultChecking() == 0 && t < w * w);
        if (ResultChecking() == 0)
            printf("\nA tied game!");
        else if (v[k] == P1)
            printf("\nPlayer 1 wins!", a++);
        else
            printf("\nPlayer 2 wins!", b++);
        printf("\nPlay again? ");
        scanf(" %c", &y);
        ok = y == 'Y' || y == 'y';
    }
    printf("\nThe final score is %d - %d", a, b);
    printf("\nThanks for playing this game!");
    return 0;
}
