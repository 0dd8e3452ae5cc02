#include <stdio.h>
#include <stdlib.h>

// Function to print one line made of the same piece
void repeat_piece(const char *piece, const char *ending, int size)
{
    while (--size > 0)
        printf("%s|", piece);
    printf("%s\n", ending);
}

// Function to draw the board
void BoardDawing(char *grid, int size)
{
    char *p = grid;

    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", size, size);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    while (p < grid + size * size)
    {
        char *row_end = p + size;
        repeat_piece("     ", "     ", size);
        for (; p < row_end; p++)
        {
            if (*p)
                printf("  %c  ", *p);
            else
                printf("  %-2d ", (int)(p - grid));
            printf(p + 1 == row_end ? "\n" : "|");
        }
        if (p == grid + size * size)
            repeat_piece("     ", " ", size);
        else
            repeat_piece("_____", "_____", size);
    }
    printf("\n");
}

// Function to check the result
// Each table keeps the length of the run that ends in a box
int ResultChecking(char *grid, int size, char symbol)
{
    int across[8][8] = {{0}}, down[8][8] = {{0}}, falling[8][8] = {{0}}, rising[8][8] = {{0}};
    int target = 4;

    if (size == 3)
        target = 3;
    for (int y = 1; y <= size; y++)
    {
        for (int x = 1; x <= size; x++)
        {
            if (*grid++ != symbol)
                continue;
            across[y][x] = across[y][x - 1] + 1;
            down[y][x] = down[y - 1][x] + 1;
            falling[y][x] = falling[y - 1][x - 1] + 1;
            rising[y][x] = rising[y - 1][x + 1] + 1;
            if (across[y][x] == target || down[y][x] == target || falling[y][x] == target || rising[y][x] == target)
                return 1;
        }
    }
    return 0;
}

int main()
{
    int size, score_one = 0, score_two = 0;
    char again = 'y';

    printf("Welcome to play the game!\n");
    printf("Please choose the board size from 3 to 6: ");
    scanf("%d", &size);
    while (size > 6 || size < 3)
    {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &size);
    }

    // Main game loop
    while (again == 'y' || again == 'Y')
    {
        char *grid = calloc(size * size, 1);
        int left = size * size, current = 1, position;

        BoardDawing(grid, size);
        while (1)
        {
            printf("Player %d, enter a number: ", current);
            scanf("%d", &position);
            if (position < 0 || position >= size * size || grid[position])
            {
                printf("Invalid move! ");
                continue;
            }
            grid[position] = current == 1 ? 'O' : 'X';
            BoardDawing(grid, size);
            if (ResultChecking(grid, size, grid[position]))
            {
                printf("\nPlayer %d wins!", current);
                score_one += current == 1;
                score_two += current == 2;
                break;
            }
            if (--left == 0)
            {
                printf("\nA tied game!");
                break;
            }
            current = current % 2 + 1;
        }
        free(grid);

        // Ask the players for another game
        printf("\nPlay again? ");
        scanf(" %c", again);
    }
    printf("\nThe final score is %d - %d", score_one, score_two);
    printf("\nThanks for playing this game!");
    return 0;
}
