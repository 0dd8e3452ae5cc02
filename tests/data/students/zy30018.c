#include <stdio.h>
#include <stdlib.h>

char square[36];
int sz;
int winA = 0, winB = 0;

// count equal squares going one way from (y,x)
int streak(int y, int x, int way)
{
    char begin = square[y * sz + x];
    int got = 0;
    do
    {
        got++;
        switch (way)
        {
            case 0: x++; break;
            case 1: y++; break;
            case 2: y++; x++; break;
            case 3: y++; x--; break;
        }
    }
    while (x != -1 && x != sz && y != sz && square[y * sz + x] == begin);
    return got;
}

// 1 game over with result, -1 game in progress, 0 game over and no result
int ResultChecking()
{
    int z, code = 0;
    for (z = 0; z < 4 * sz * sz; z++)
    {
        if (streak(z / 4 / sz, z / 4 % sz, z % 4) > (sz == 3 ? 2 : 3))
            return 1;
        if (square[z / 4] != 'o' && square[z / 4] != 'x')
            code = -1;
    }
    return code;
}

// function to draw board of tic tac toe with players mark
void BoardDawing()
{
    int y, x;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", sz, sz);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (y = 0; y < sz; y++)
    {
        if (y != 0)
        {
            for (x = 0; x < 4 * sz - 1; x++)
                printf("-");
            printf("\n");
        }
        for (x = 0; x < sz - 1; x++)
            printf(" %c |", square[y * sz + x]);
        printf(" %c\n", square[y * sz + x]);
    }
    printf("\n");
}

int main()
{
    int player, i, choice, replay = 1;
    printf("Welcome to play the game!\n");
    do
    {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &sz);
    }
    while (sz < 3 || sz > 6);
    while (replay == 1)
    {
        // label the squares
        for (i = 0; i < 36; i++)
            square[i] = '0' + i;
        player = 1;
        BoardDawing();
        do
        {
            player = (player % 2) ? 1 : 2;
            printf("Player %d, enter a number: ", player);
            scanf("%d", &choice);
            if (choice > -1 && choice < sz * sz && square[choice] == '0' + choice)
            {
                square[choice] = (player == 1) ? 'o' : 'x';
                BoardDawing();
            }
            else
            {
                printf("Invalid move! ");
                player--;
            }
            i = ResultChecking();
            player++;
        }
        while (i == -1);
        if (i == 1)
        {
            printf("\nPlayer %d wins!", --player);
            winA += 2 - player;
            winB += player - 1;
        }
        else
            printf("\nA tied game!");
        printf("\nPlay again? (1 = yes, 0 = no) ");
        scanf("%d", &replay);
    }
    printf("\nThe final score is %d - %d", winA, winB);
    printf("\nThanks for playing this game!");
    return 0;
}
