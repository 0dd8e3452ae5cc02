/* It asks for a size, as the coursework does, but takes any up to 10 and needs a whole line. */
#include <stdio.h>

int n;
char at[10][10];

int full_line(char who, int row, int column)
{
    int counts[4] = {0};
    for (int i = 0; i < n; i++) {
        counts[0] += at[row][i] == who;
        counts[1] += at[i][column] == who;
        counts[2] += at[i][i] == who;
        counts[3] += at[i][n - 1 - i] == who;
    }
    return counts[0] == n || counts[1] == n || counts[2] == n || counts[3] == n;
}

int main(void)
{
    char more;
    do {
        int moves = 0, row, column, is_won = 0;
        printf("Please choose the board size (3 to 10): ");
        if (scanf("%d", &n) != 1 || n < 3 || n > 10)
            return 1;
        for (int i = 0; i < 100; i++)
            at[i / 10][i % 10] = '.';
        while (!is_won && moves < n * n) {
            for (int i = 0; i < n * n; i++)
                printf("%c%c", at[i / n][i % n], i % n == n - 1 ? '\n' : ' ');
            printf("Player %d, your row and column: ", moves % 2 + 1);
            if (scanf("%d%d", &row, &column) != 2)
                return 1;
            if (row < 0 || row >= n || column < 0 || column >= n || at[row][column] != '.') {
                puts("Invalid move!");
                continue;
            }
            at[row][column] = "XO"[moves++ % 2];
            is_won = full_line(at[row][column], row, column);
        }
        printf(is_won ? "Player %d wins!\n" : "Drawn.\n", 2 - moves % 2);
        printf("Do you want to play again? ");
    } while (scanf(" %c", &more) == 1 && more == 'y');
    return 0;
}
