#include <stdio.h>
#include <stdlib.h>

int square[6][6];   /* the numbers, or 'O' / 'X' */
int level;
int player;

int checkSmall(void)
{
    int i;
    for (i = 0; i <= 2; i++)
    {
        if (square[i][0] == square[i][1] && square[i][1] == square[i][2])
            return 1;
        if (square[0][i] == square[1][i] && square[1][i] == square[2][i])
            return 1;
    }
    if (square[0][0] == square[1][1] == square[2][2])
        return 1;
    if (square[2][0] == square[1][1] && square[1][1] == square[0][2])
        return 1;
    return 0;
}

int checkBig(void)
{
    int i, j, m;
    for (i = 0; i <= level - 1; i++)
    {
        for (j = 0; j <= level - 1; j++)
        {
            m = square[i][j];
            if (j >= 3 && m == square[i][j-1] && m == square[i][j-2] && m == square[i][j-3])
                return 1;
            if (i < 3)
                continue;
            if (m == square[i-1][j] && m == square[i-2][j] && m == square[i-3][j])
                return 1;
            if (j >= 3 && m == square[i-1][j-1] && m == square[i-2][j-2] && m == square[i-3][j-3])
                return 1;
            if (j + 3 < level && m == square[i-1][j+1] && m == square[i-2][j+2] && m == square[i-3][j+3])
                return 1;
        }
    }
    return 0;
}

void edge(char c)
{
    int j;
    for (j = 1; j <= level - 1; j++)
        printf("%c%c%c%c%c|", c, c, c, c, c);
}

void board(void)
{
    int i, j;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", level, level);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (i = 0; i <= level - 1; i++)
    {
        edge(' ');
        printf("     \n");
        for (j = 0; j <= level - 1; j++)
        {
            printf(square[i][j] >= 'A' ? "  %c  " : "  %-2d ", square[i][j]);
            if (j <= level - 2)
                printf("|");
        }
        printf("\n");
        if (i <= level - 2) { edge('_'); printf("_____\n"); }
        else { edge(' '); printf(" \n"); }
    }
    printf("\n");
}

int place(int choice)
{
    int i, j;
    for (i = 0; i <= level - 1; i++)
        for (j = 0; j <= level - 1; j++)
            if (square[i][j] == choice && choice < 36)
            {
                square[i][j] = player == 1 ? 'O' : 'X';
                return 1;
            }
    return 0;
}

int main(void)
{
    int i, j, k, choice, end, total1 = 0, total2 = 0;
    char restart;
    printf("Welcome to play the game!\n");
    while (1)
    {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &level);
        if (3 <= level && level <= 6)
            break;
    }
    do
    {
        k = 0;
        for (i = 0; i <= level - 1; i++)
            for (j = 0; j <= level - 1; j++)
                square[i][j] = k++;
        player = 0;
        board();
        do
        {
            player = player % 2 + 1;
            printf("Player %d, enter a number: ", player);
            scanf("%d", &choice);
            while (place(choice) == 0)
            {
                printf("Invalid move! Player %d, enter a number: ", player);
                scanf("%d", &choice);
            }
            k--;
            board();
            end = level == 3 ? checkSmall() : checkBig();
        } while (end == 0 && k > 0);
        if (end == 1 && player == 1) total1++;
        if (end == 1 && player == 2) total2++;
        if (end == 1) printf("\nPlayer %d wins!", player);
        if (end == 0) printf("\nA tied game!");
        printf("\nPlay again? ");
        scanf(" %c", &restart);
    } while (restart == 'Y' || restart == 'y');
    printf("\nThe final score is %d - %d", total1, total2);
    printf("\nThanks for playing this game!");
    return 0;
}
