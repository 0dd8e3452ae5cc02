// Noughts and crosses
#include <stdio.h>
#include <stdlib.h>
#include <stdbool.h>

bool nought[36], cross[36];
int width;
const char *gaps  = "     |     |     |     |     |     ";
const char *rules = "_____|_____|_____|_____|_____|_____";

void drawTheBoard()
{
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", width, width);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (int y = 0; y < width; y++)
    {
        printf("%.*s\n", width * 6 - 1, gaps);
        for (int x = y * width; x < (y + 1) * width; x++)
        {
            if (x != y * width) printf("|");
            if (nought[x]) printf("  O  ");
            else if (cross[x]) printf("  X  ");
            else printf("  %-2d ", x);
        }
        if (y == width - 1) printf("\n%.*s\n", width * 6 - 5, gaps);
        else printf("\n%.*s\n", width * 6 - 1, rules);
    }
    printf("\n");
}

bool owns(bool mine[], int y, int x)
{
    if (y < 0 || x < 0 || y >= width || x >= width) return false;
    return mine[y * width + x];
}

bool gotALine(bool mine[])
{
    int dy[4] = {0, 1, 1, 1};
    int dx[4] = {1, 0, 1, -1};
    for (int y = 0; y < width; y++)
        for (int x = 0; x < width; x++)
            for (int d = 0; d < 4; d++)
                if (owns(mine, y, x) && owns(mine, y + dy[d], x + dx[d]) && owns(mine, y + 2 * dy[d], x + 2 * dx[d]))
                {
                    if (width == 3) return true;
                    if (owns(mine, y + 3 * dy[d], x + 3 * dx[d])) return true;
                }
    return false;
}

int getMove(int who)
{
    int pick;
    printf("Player %d, enter a number: ", who);
    scanf("%d", &pick);
    if (pick >= 0 && pick < width * width && !nought[pick] && !cross[pick])
        return pick;
    printf("Invalid move! ");
    return getMove(who);
}

bool wantsMore()
{
    char letter;
    printf("\nPlay again? ");
    letter = getchar();
    return letter == 'Y' || letter == 'y';
}

int main()
{
    int noughtWins = 0, crossWins = 0;
    printf("Welcome to play the game!\n");
    while (width < 3 || width > 6)
    {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &width);
    }
    do
    {
        for (int i = 0; i < 36; i++) nought[i] = cross[i] = false;
        int goes = 0;
        drawTheBoard();
        while (goes < width * width && !gotALine(nought) && !gotALine(cross))
        {
            if (goes % 2 == 0) nought[getMove(1)] = true;
            else cross[getMove(2)] = true;
            goes++;
            drawTheBoard();
        }
        if (gotALine(nought)) { printf("\nPlayer 1 wins!"); noughtWins++; }
        else if (gotALine(cross)) { printf("\nPlayer 2 wins!"); crossWins++; }
        else printf("\nA tied game!");
    } while (wantsMore());
    printf("\nThe final score is %d - %d", noughtWins, crossWins);
    printf("\nThanks for playing this game!");
    return 0;
}
