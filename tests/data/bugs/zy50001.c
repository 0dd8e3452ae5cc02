#include <stdio.h>
#include <stdlib.h>

char board[6][6];
int size;
int steps = 0;

void BoardDawing()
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
            if (board[i][j] == ' ')
                printf("  %-2d ", i * size + j);
            else
                printf("  %c  ", board[i][j]);
            if (j < size - 1)
                printf("|");
        }
        printf("\n");
        if (i < size - 1)
        {
            for (j = 0; j < size - 1; j++)
                printf("_____|");
            printf("_____\n");
        }
    }
    for (j = 0; j < size - 1; j++)
        printf("     |");
    printf(" \n\n");
}

/* 1 = win, 2 = tie, 0 = keep playing */
int ResultChecking(char m)
{
    int i, j, k, a, b, c, d;
    int len = 4;
    if (size == 3)
        len = 3;
    for (i = 0; i < size; i++)
    {
        for (j = 0; j < size; j++)
        {
            a = b = c = d = 0;
            for (k = 0; k < len; k++)
            {
                if (j + k < size && board[i][j + k] == m)
                    a++;
                if (i + k < size && board[i + k][j] == m)
                    b++;
                if (i + k < size && j + k < size && board[i + k][j + k] == m)
                    c++;
                if (i + k < size && j - k >= 0 && board[i + k][j - k] == m)
                    d++;
            }
            if (a == len || b == len || c == len || d == len)
                return 1;
        }
    }
    if (steps == size * size)
        return 2;
    return 0;
}

int main()
{
    int i, j, num, player, result;
    int score1 = 0, score2 = 0;
    char again, mark;

    printf("Welcome to play the game!\n");
    do
    {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &size);
    } while (size < 3 || size > 6);

    do
    {
        for (i = 0; i < size; i++)
            for (j = 0; j < size; j++)
                board[i][j] = ' ';
        player = 2;
        result = 0;
        BoardDawing();
        while (result == 0)
        {
            player = 3 - player;
            mark = (player == 1) ? 'O' : 'X';
            printf("Player %d, enter a number: ", player);
            scanf("%d", &num);
            while (num < 0 || num >= size * size || board[num / size][num % size] != ' ')
            {
                printf("Invalid move! Player %d, enter a number: ", player);
                scanf("%d", &num);
            }
            board[num / size][num % size] = mark;
            steps++;
            BoardDawing();
            result = ResultChecking(mark);
        }
        if (result == 1)
        {
            printf("\nPlayer %d wins!", player);
            if (player == 1)
                score1++;
            else
                score2++;
        }
        else
            printf("\nA tied game!");
        printf("\nPlay again? ");
        scanf(" %c", &again);
    } while (again == 'Y' || again == 'y');

    printf("\nThe final score is %d - %d", score1, score2);
    printf("\nThanks for playing this game!");
    return 0;
}
