#include <stdio.h>
#include <stdlib.h>

int board[6][6];
int size;

void setup()
{
    int i, j;
    for (i = 0; i < size; i++)
        for (j = 0; j < size; j++)
            board[i][j] = i * size + j;
}

void draw()
{
    int i, j;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", size, size);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (i = 0; i < size; i++)
    {
        for (j = 0; j < size - 1; j++)
            printf("     |");
        printf("     \n");
        for (j = 0; j < size; j++)
        {
            if (board[i][j] == -1)
                printf("  O  ");
            else if (board[i][j] == -2)
                printf("  X  ");
            else
                printf("  %-2d ", board[i][j]);
            if (j != size - 1)
                printf("|");
        }
        printf("\n");
        if (i != size - 1)
        {
            for (j = 0; j < size - 1; j++)
                printf("_____|");
            printf("_____\n");
        }
        else
        {
            for (j = 0; j < size - 1; j++)
                printf("     |");
            printf(" \n");
        }
    }
    printf("\n");
}

int same(int r, int c, int dr, int dc)
{
    int k, need = 4;
    if (size == 3)
        need = 3;
    for (k = 1; k < need; k++)
    {
        if (r + k * dr >= size || c + k * dc >= size || c + k * dc < 0)
            return 0;
        if (board[r + k * dr][c + k * dc] != board[r][c])
            return 0;
    }
    return 1;
}

int checkwin()
{
    int i, j, left = 0;
    for (i = 0; i < size; i++)
        for (j = 0; j < size; j++)
        {
            if (same(i, j, 0, 1) || same(i, j, 1, 0) || same(i, j, 1, 1) || same(i, j, 1, -1))
                return 1;
            if (board[i][j] >= 0)
                left++;
        }
    if (left == 0)
        return 0;
    return -1;
}

int main()
{
    int player, choice, result, s1 = 0, s2 = 0;
    char again;
    printf("Welcome to play the game!\n");
    do
    {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &size);
    } while (size < 3 || size > 6);
    setup();
    do
    {
        player = 2;
        draw();
        do
        {
            player = 3 - player;
            printf("Player %d, enter a number: ", player);
            scanf("%d", &choice);
            while (choice < 0 || choice >= size * size || board[choice / size][choice % size] < 0)
            {
                printf("Invalid move! Player %d, enter a number: ", player);
                scanf("%d", &choice);
            }
            board[choice / size][choice % size] = -player;
            draw();
            result = checkwin();
        } while (result == -1);
        if (result == 1)
        {
            printf("\nPlayer %d wins!", player);
            if (player == 1) s1++;
            else s2++;
        }
        else
            printf("\nA tied game!");
        printf("\nPlay again? ");
        scanf(" %c", &again);
    } while (again == 'Y' || again == 'y');
    printf("\nThe final score is %d - %d", s1, s2);
    printf("\nThanks for playing this game!");
    return 0;
}
