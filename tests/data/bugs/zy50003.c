#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Game {
    char cell[36][4];
    int side;
    int turn;
    int points[2];
};

void BoardDawing(struct Game *g) {
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", g->side, g->side);
    puts("Player 1 (O)  -  Player 2 (X)\n\n");
    for (int line = 0; line < g->side * 3; line++) {
        for (int col = 0; col < g->side; col++) {
            int lastCol = (col == g->side - 1);
            if (line % 3 == 1) {
                printf("  %-2s ", g->cell[line / 3 * g->side + col]);
            } else if (line % 3 == 0) {
                printf("     ");
            } else if (line != g->side * 3 - 1) {
                printf("_____");
            } else {
                printf("%s", lastCol ? " " : "     ");
            }
            putchar(lastCol ? '\n' : '|');
        }
    }
    putchar('\n');
}

// counts the equal marks next to a box in one direction
int walk(struct Game *g, int box, int dy, int dx) {
    int y = box / g->side + dy;
    int x = box % g->side + dx;
    int found = 0;
    while (y >= 0 && y < g->side && x >= 0 && x < g->side) {
        if (strcmp(g->cell[y * g->side + x], g->cell[box]) != 0) {
            break;
        }
        found++;
        y += dy;
        x += dx;
    }
    return found;
}

int ResultChecking(struct Game *g, int box) {
    int dy[4] = {0, 1, 1, 1};
    int dx[4] = {1, 0, 1, -1};
    int target = g->side == 3 ? 3 : 4;
    for (int d = 0; d < 4; d++) {
        int total = 1 + walk(g, box, dy[d], dx[d]) + walk(g, box, -dy[d], -dx[d]);
        if (total == target) {
            return 1;
        }
    }
    return 0;
}

int isFree(struct Game *g, int box) {
    if (box < 0 || box >= g->side * g->side) {
        return 0;
    }
    return g->cell[box][0] != 'O' && g->cell[box][0] != 'X';
}

void playOnce(struct Game *g) {
    int box;
    for (unsigned char i = 0; i < 36; i++) {
        sprintf(g->cell[i], "%d", i);
    }
    BoardDawing(g);
    for (g->turn = 0; g->turn < g->side * g->side; g->turn++) {
        int p = g->turn % 2;
        printf("Player %d, enter a number: ", p + 1);
        scanf("%d", &box);
        while (!isFree(g, box)) {
            printf("Invalid move! Player %d, enter a number: ", p + 1);
            scanf("%d", &box);
        }
        strcpy(g->cell[box], p == 0 ? "O" : "X");
        BoardDawing(g);
        if (ResultChecking(g, box)) {
            printf("\nPlayer %d wins!", p + 1);
            g->points[p]++;
            return;
        }
    }
    printf("\nA tied game!");
}

int main(void) {
    struct Game game;
    char reply;
    memset(&game, 0, sizeof game);
    puts("Welcome to play the game!");
    while (!(game.side >= 3 && game.side <= 6)) {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &game.side);
    }
    while (1) {
        playOnce(&game);
        printf("\nPlay again? ");
        scanf(" %c", &reply);
        if (reply != 'Y' && reply != 'y') {
            break;
        }
    }
    printf("\nThe final score is %d - %d", game.points[0], game.points[1]);
    printf("\nThanks for playing this game!");
    return 0;
}
