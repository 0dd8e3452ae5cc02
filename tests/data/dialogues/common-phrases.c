/* It happens to share every everyday phrase with the coursework. */
#include <stdio.h>

int cell[9];

int line(int a, int step) { return cell[a] && cell[a] == cell[a + step] && cell[a] == cell[a + 2 * step]; }

int over(void)
{
    return line(0, 1) || line(3, 1) || line(6, 1) || line(0, 3) || line(1, 3) || line(2, 3) || line(0, 4) || line(2, 2);
}

void show(void)
{
    for (int i = 0; i < 9; i++)
        printf(" %c %s", cell[i] ? " XO"[cell[i]] : '1' + i, i == 8 ? "\n" : i % 3 == 2 ? "\n---+---+---\n" : "|");
}

int main(void)
{
    char more = 'y';
    puts("Welcome to Tic Tac Toe!");
    while (more == 'y') {
        int turn = 0, at = 0;
        for (int i = 0; i < 9; i++)
            cell[i] = 0;
        while (turn < 9 && !over()) {
            show();
            printf("Player %d, enter a number (1-9): ", turn % 2 + 1);
            while (scanf("%d", &at) == 1 && (at < 1 || at > 9 || cell[at - 1]))
                printf("Invalid move! Player %d, enter a number: ", turn % 2 + 1);
            cell[at - 1] = turn++ % 2 + 1;
        }
        show();
        if (over())
            printf("Player %d wins!\n", 2 - turn % 2);
        else
            puts("It's a draw!");
        printf("Play again? (y/n): ");
        scanf(" %c", &more);
    }
    puts("Thanks for playing the game!");
    return 0;
}
