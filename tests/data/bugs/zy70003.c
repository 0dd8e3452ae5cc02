/* Coursework 1 - tic tac toe */
#include <stdio.h>
#include <stdlib.h>
#define EMPTY ' '

void printLine(int boardSize, char *normal, char *last);
void printBoard(char grid[6][6], int boardSize);
int hasWon(char grid[6][6], int boardSize, char symbol);
int isFull(char grid[6][6], int boardSize);

int main(void) {
    char grid[6][6], answer = 'Y', symbol;
    int boardSize, currentPlayer, number, gameOver;
    int scoreOne = 0, scoreTwo = 0;

    printf("Welcome to play the game!\n");
    printf("Please choose the board size from 3 to 6: ");
    scanf("%d", &boardSize);
    while (!(boardSize >= 3 && boardSize <= 6)) {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &boardSize);
    }
    while (answer == 'Y' || answer == 'y') {
        for (int r = 0; r < 6; r++)
            for (int c = 0; c < 6; c++)
                grid[r][c] = EMPTY;
        currentPlayer = 1;
        gameOver = 0;
        printBoard(grid, boardSize);
        while (!gameOver) {
            symbol = (currentPlayer == 1) ? 'O' : 'X';
            printf("Player %d, enter a number: ", currentPlayer);
            scanf("%d", &number);
            while (number < 0 || number >= boardSize * boardSize ||
                   grid[number / boardSize][number % boardSize] != EMPTY) {
                printf("Invalid move! Player %d, enter a number: ", currentPlayer);
                scanf("%d", &number);
            }
            grid[number / boardSize][number % boardSize] = symbol;
            printBoard(grid, boardSize);
            // see if the game has finished
            if (isFull(grid, boardSize)) {
                printf("\nA tied game!");
                gameOver = 1;
            } else if (hasWon(grid, boardSize, symbol)) {
                printf("\nPlayer %d wins!", currentPlayer);
                if (currentPlayer == 1) scoreOne++;
                else scoreTwo++;
                gameOver = 1;
            }
            currentPlayer = (currentPlayer == 1) ? 2 : 1;
        }
        printf("\nPlay again? ");
        scanf(" %c", &answer);
    }
    printf("\nThe final score is %d - %d", scoreOne, scoreTwo);
    printf("\nThanks for playing this game!");
    return 0;
}

void printLine(int boardSize, char *normal, char *last) {
    for (int c = 1; c < boardSize; c++)
        printf("%s|", normal);
    printf("%s\n", last);
}

void printBoard(char grid[6][6], int boardSize) {
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", boardSize, boardSize);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (int r = 0; r < boardSize; r++) {
        printLine(boardSize, "     ", "     ");
        for (int c = 0; c < boardSize; c++) {
            if (c > 0) printf("|");
            if (grid[r][c] == EMPTY) printf("  %-2d ", r * boardSize + c);
            else printf("  %c  ", grid[r][c]);
        }
        printf("\n");
        if (r < boardSize - 1) printLine(boardSize, "_____", "_____");
        else printLine(boardSize, "     ", " ");
    }
    printf("\n");
}

int hasWon(char grid[6][6], int boardSize, char symbol) {
    int length = (boardSize == 3) ? 3 : 4;
    // slide a small square over the board
    for (int top = 0; top + length <= boardSize; top++) {
        for (int left = 0; left + length <= boardSize; left++) {
            int down = 0, up = 0;
            for (int a = 0; a < length; a++) {
                int inRow = 0, inColumn = 0;
                for (int b = 0; b < length; b++) {
                    if (grid[top + a][left + b] == symbol) inRow++;
                    if (grid[top + b][left + a] == symbol) inColumn++;
                }
                if (inRow == length || inColumn == length) return 1;
                if (grid[top + a][left + a] == symbol) down++;
                if (grid[top + a][left + length - 1 - a] == symbol) up++;
            }
            if (down == length || up == length) return 1;
        }
    }
    return 0;
}

int isFull(char grid[6][6], int boardSize) {
    for (int r = 0; r < boardSize; r++)
        for (int c = 0; c < boardSize; c++)
            if (grid[r][c] == EMPTY) return 0;
    return 1;
}
