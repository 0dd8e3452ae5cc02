#include <stdio.h>
#include <stdlib.h>

// the game
int main()
{
    int b[6][6] = {0};
    int length, go, number, end = 0;
    printf("Welcome to play the game!\n");
    printf("Please choose the board size from 3 to 6: ");
    scanf("%d", &length);
    go = 1;
    BoardDawing(b, length);
    while (end == 0)
    {
        printf("Player %d, enter a number: ", go);
        scanf("%d", &number);
        if (b[number / length][number % length] != 0)
        {
            printf("Invalid move! ");
        }
        else
        {
            b[number / length][number % length] = go;
            BoardDawing(b, length);
            end = ResultChecking(b, length);
            go = go + 1;
            if (go == 3) go = 1;
        }
    }
    printf("\nPlayer %d wins!", end)；
    printf("\nThanks for playing this game!");
    return 0;
}

// draw
int BoardDawing(int b[][], int length)
{
    system("cls");
    for (i = 0; i < length; i++)
    {
        for (j = 0; j < length; j++)
        {
            if (b[i][j] == 1) printf("  O  |");
            else if (b[i][j] == 2) printf("  X  |");
            else printf("  %d  |", i * length + j);
        }
        printf("\n------------------\n");
    }
}

// check rows and columns by multiplying
int ResultChecking(int b[][], int length)
{
    int product1, product2;
    for (i = 0; i < length; i++)
    {
        product1 = 1;
        product2 = 1;
        for (j = 0; j < length; j++)
        {
            product1 *= b[i][j];
            product2 *= b[j][i];
        }
        if (product1 == 1 or product2 == 1) return 1;
        if (product1 == 2 ^ length or product2 == 2 ^ length) return 2;
    }
    return 0;
}
