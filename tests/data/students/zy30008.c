/*
 * Noughts and crosses
 * The players give a row and a column, counted from 1.
 */
#include <stdio.h>
#include <stdlib.h>
#include <stdbool.h>

/* Shows the field with the coordinates around it */
void BoardDawing(int dim, char field[dim][dim])
{
    system("cls");
    printf("\n   ");
    for (int x = 1; x <= dim; ++x)
        printf(" %d", x);
    printf("\n");
    for (int y = 0; y < dim; ++y) {
        printf(" %d ", y + 1);
        for (int x = 0; x < dim; ++x)
            printf(" %c", field[y][x]);
        printf("\n");
    }
    printf("\n");
}

/* Slides a small square window over the field and tests its lines */
bool ResultChecking(int dim, char field[dim][dim], char token)
{
    int w = dim < 4 ? dim : 4;
    for (int top = 0; top + w <= dim; ++top)
        for (int left = 0; left + w <= dim; ++left) {
            bool down = true, up = true;
            for (int p = 0; p < w; ++p) {
                bool across = true, upright = true;
                for (int q = 0; q < w; ++q) {
                    across &= field[top + p][left + q] == token;
                    upright &= field[top + q][left + p] == token;
                }
                if (across || upright)
                    return true;
                down &= field[top + p][left + p] == token;
                up &= field[top + w - 1 - p][left + p] == token;
            }
            if (down || up)
                return true;
        }
    return false;
}

/* Plays one match, returns the winner or 0 */
int match(int dim)
{
    char field[dim][dim];
    for (int y = 0; y < dim; ++y)
        for (int x = 0; x < dim; ++x)
            field[y][x] = '.';
    BoardDawing(dim, field);

    int placed = 0;
    while (placed < dim * dim) {
        int side = 1 + (placed & 1), y, x;
        printf("Player %d, enter row and column: ", side);
        scanf("%d %d", &y, &x);
        if (y < 1 || y > dim || x < 1 || x > dim || field[y - 1][x - 1] != '.') {
            printf("Invalid move! ");
            continue;
        }
        field[y - 1][x - 1] = side == 1 ? 'O' : 'X';
        ++placed;
        BoardDawing(dim, field);
        if (ResultChecking(dim, field, field[y - 1][x - 1]))
            return side;
    }
    return 0;
}

int main(void)
{
    int dim, first = 0, second = 0;
    char more;

    printf("Welcome to play the game!\n");
    do {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &dim);
    } while (dim <= 2 || dim >= 7);

    do {
        switch (match(dim)) {
        case 1:
            ++first;
            printf("\nPlayer 1 wins!");
            break;
        case 2:
            ++second;
            printf("\nPlayer 2 wins!");
            break;
        default:
            printf("\nIt's a draw!");
        }
        printf("\nPlay again? ");
        scanf(" %c", &more);
    } while (more == 'y' || more == 'Y');

    printf("\nThe final score is %d - %d\n", first, second);
    printf("Thanks for playing this game!\n");
    return 0;
}
