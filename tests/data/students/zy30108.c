#include <stdio.h>
#include <stdlib.h>
#include <math.h>

/* Each player has a list of the coordinates they own */
int xs[2][18], ys[2][18], owned[2];
int grid_n;

int has(int pl, int x, int y) {
    int e = owned[pl];
    while (e > 0 && (xs[pl][e - 1] != x || ys[pl][e - 1] != y))
        e--;
    return e > 0;
}

/* Two touching marks give a direction, then continue along it */
int ResultChecking(int pl) {
    int e, f, dx, dy;
    for (e = 0; e < owned[pl]; e++) {
        for (f = 0; f < owned[pl]; f++) {
            dx = xs[pl][f] - xs[pl][e];
            dy = ys[pl][f] - ys[pl][e];
            if (e == f || dx * dx + dy * dy > 2)
                continue;
            if (!has(pl, xs[pl][f] + dx, ys[pl][f] + dy))
                continue;
            if (grid_n == 3 || has(pl, xs[pl][f] + 2 * dx, ys[pl][f] + 2 * dy))
                return 1;
        }
    }
    return 0;
}

/* Redraw everything */
void BoardDawing() {
    int x, y;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", grid_n, grid_n);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    y = 0;
    do {
        for (x = grid_n; --x;)
            printf("     |");
        printf("\n");
        for (x = 0; x < grid_n; x++) {
            if (has(0, x, y))
                printf("  O");
            else if (has(1, x, y))
                printf("  X");
            else
                printf("%3d", grid_n * y + x);
            printf(grid_n - x > 1 ? "  |" : "\n");
        }
        y++;
        for (x = grid_n; x--;)
            printf("%s%c", y < grid_n ? "_____" : "     ", x ? '|' : '\n');
    } while (y < grid_n);
    printf("\n");
}

int main() {
    int leader[2] = {0, 0};
    int pl, sq, stop, rounds;
    char retry;
    printf("Welcome to play the game!\n");
    do {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &grid_n);
    } while (grid_n < 3 || grid_n > 6);
    rounds = 0;
    do {
        /* Forget the old marks */
        owned[0] = owned[1] = stop = 0;
        BoardDawing();
        while (!stop) {
            pl = owned[0] - owned[1];
            printf("Player %d, enter a number: ", pl + 1);
            scanf("%d", &sq);
            while (sq < 0 || sq >= grid_n * grid_n || has(0, sq % grid_n, sq / grid_n) || has(1, sq % grid_n, sq / grid_n)) {
                printf("Invalid move! Player %d, enter a number: ", pl + 1);
                scanf("%d", &sq);
            }
            xs[pl][owned[pl]] = sq % grid_n;
            ys[pl][owned[pl]] = sq / grid_n;
            owned[pl]++;
            BoardDawing();
            if (ResultChecking(pl)) {
                printf("\nPlayer %d wins!", pl + 1);
                leader[pl]++;
                stop = 1;
            } else if (owned[0] + owned[1] == 9) {
                printf("\nA tied game!");
                stop = 1;
            }
        }
        rounds = 1;
        printf("\nPlay again? ");
        getchar();
        scanf("%c", &retry);
    } while (retry == 'Y' || retry == 'y');
    printf("\nThe final score is %d - %d", leader[0], leader[1]);
    printf("\nThanks for playing this game!");
    return 0;
}
