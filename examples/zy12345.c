/* Tic-tac-toe for two players, on boards from 3x3 to 6x6. */
#include <stdio.h>
#include <stdlib.h>

#define MIN_SIZE 3
#define MAX_SIZE 6
#define EMPTY ' '

enum { GOING_ON, WON, TIED };

/* Draws one line of equal cells, with its own text for the last cell. */
void DrawCells(int size, const char *cell, const char *last)
{
    for (int column = 0; column < size - 1; column++)
        printf("%s|", cell);
    printf("%s\n", last);
}

/* Clears the screen and draws the board. An empty box shows its number. */
void BoardDawing(const char board[], int size)
{
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", size, size);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (int row = 0; row < size; row++) {
        DrawCells(size, "     ", "     ");
        for (int column = 0; column < size; column++) {
            int box = row * size + column;
            if (board[box] == EMPTY)
                printf("  %-2d ", box);
            else
                printf("  %c  ", board[box]);
            putchar(column < size - 1 ? '|' : '\n');
        }
        /* The last row has no rule under it. */
        if (row < size - 1)
            DrawCells(size, "_____", "_____");
        else
            DrawCells(size, "     ", " ");
    }
    printf("\n");
}

/* Counts the equal marks in a line that starts at a box. */
int RunLength(const char board[], int size, int row, int column, int down, int right)
{
    char mark = board[row * size + column];
    int length = 0;
    while (row < size && column >= 0 && column < size && board[row * size + column] == mark) {
        length++;
        row += down;
        column += right;
    }
    return length;
}

/* Says whether the game is won, tied or going on. */
int ResultChecking(const char board[], int size)
{
    int needed = size == 3 ? 3 : 4;
    int empty = 0;
    for (int box = 0; box < size * size; box++) {
        int row = box / size, column = box % size;
        if (board[box] == EMPTY) {
            empty++;
            continue;
        }
        /* Try a row, a column and both diagonals from this box. */
        if (RunLength(board, size, row, column, 0, 1) >= needed) return WON;
        if (RunLength(board, size, row, column, 1, 0) >= needed) return WON;
        if (RunLength(board, size, row, column, 1, 1) >= needed) return WON;
        if (RunLength(board, size, row, column, 1, -1) >= needed) return WON;
    }
    return empty == 0 ? TIED : GOING_ON;
}

/* Reads a number. Any other word counts as -1, which is no size and no box. */
int ReadNumber(void)
{
    int number;
    int found = scanf("%d", &number);
    if (found == EOF)
        exit(1);
    if (found == 0) {
        scanf("%*s");
        return -1;
    }
    return number;
}

/* Asks a player for a box until the answer is a free one. */
int ReadMove(const char board[], int size, int player)
{
    printf("Player %d, enter a number: ", player);
    int box = ReadNumber();
    while (box < 0 || box >= size * size || board[box] != EMPTY) {
        printf("Invalid move! Player %d, enter a number: ", player);
        box = ReadNumber();
    }
    return box;
}

/* Plays one game. Returns the winner, or 0 for a tie. */
int PlayGame(int size)
{
    char board[MAX_SIZE * MAX_SIZE];
    int player = 1;
    for (int box = 0; box < size * size; box++)
        board[box] = EMPTY;
    BoardDawing(board, size);
    for (;;) {
        board[ReadMove(board, size, player)] = player == 1 ? 'O' : 'X';
        BoardDawing(board, size);
        int result = ResultChecking(board, size);
        if (result != GOING_ON)
            return result == WON ? player : 0;
        player = 3 - player;
    }
}

/* Asks whether to play again. The end of input means no. */
int PlayAgain(void)
{
    char answer = 'n';
    printf("\nPlay again? ");
    scanf(" %c%*[^ \t\n]", &answer);
    return answer == 'Y' || answer == 'y';
}

int main(void)
{
    int size;
    int score[3] = {0, 0, 0}; /* indexed by player */

    printf("Welcome to play the game!\n");
    do {
        printf("Please choose the board size from 3 to 6: ");
        size = ReadNumber();
    } while (size < MIN_SIZE || size > MAX_SIZE);

    do {
        int winner = PlayGame(size);
        if (winner != 0) {
            printf("\nPlayer %d wins!", winner);
            score[winner]++;
        } else {
            printf("\nA tied game!");
        }
    } while (PlayAgain());

    printf("\nThe final score is %d - %d", score[1], score[2]);
    printf("\nThanks for playing this game!");
    return 0;
}
