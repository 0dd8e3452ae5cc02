// Tic tac toe for two people, boards from 3x3 up to 6x6
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ctype.h>

#define MAX 6
enum outcome { PLAYING, WON, TIED };

// How many equal marks follow (r,c) in one direction
static int walk(char g[MAX][MAX], int n, int r, int c, int dr, int dc) {
    int y = r + dr, x = c + dc;
    if (y < 0 || x < 0 || y >= n || x >= n || g[y][x] != g[r][c]) {
        return 0;
    }
    return 1 + walk(g, n, y, x, dr, dc);
}

// Only lines through the newest mark can be new
enum outcome ResultChecking(char g[MAX][MAX], int n, int r, int c) {
    const int dr[4] = {0, 1, 1, 1};
    const int dc[4] = {1, 0, 1, -1};
    for (int d = 0; d < 4; d++) {
        int length = 1 + walk(g, n, r, c, dr[d], dc[d]) + walk(g, n, r, c, -dr[d], -dc[d]);
        if (length >= 4 || length == n) {
            return WON;
        }
    }
    for (int y = 0; y < n; y++) {
        if (memchr(g[y], 0, n) != NULL) {
            return PLAYING;
        }
    }
    return TIED;
}

// Each row of the board takes three lines of text
void BoardDawing(char g[MAX][MAX], int n) {
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\nPlayer 1 (O)  -  Player 2 (X)\n\n\n", n, n);
    for (int line = 0; line < 3 * n; line++) {
        int r = line / 3;
        for (int c = 0; c < n; c++) {
            if (line % 3 == 1 && g[r][c]) {
                printf("  %c  ", g[r][c]);
            } else if (line % 3 == 1) {
                printf("  %-2d ", r * n + c);
            } else if (line % 3 == 2 && r < n - 1) {
                printf("_____");
            } else if (line == 3 * n - 1 && c == n - 1) {
                printf(" ");
            } else {
                printf("     ");
            }
            putchar(c == n - 1 ? '\n' : '|');
        }
    }
    putchar('\n');
}

// Gives -1 when the answer is not a number
static int readNumber(void) {
    int value;
    if (scanf("%d", &value) == 1) {
        return value;
    }
    if (scanf("%*s") == EOF) {
        exit(1);
    }
    return -1;
}

int main(void) {
    char grid[MAX][MAX], reply[64];
    int n, points[2] = {0, 0};

    puts("Welcome to play the game!");
    do {
        printf("Please choose the board size from 3 to 6: ");
        n = readNumber();
    } while (n < 3 || n > MAX);

    do {
        enum outcome state = PLAYING;
        int turn = 1;
        memset(grid, 0, sizeof grid);
        BoardDawing(grid, n);
        while (state == PLAYING) {
            turn = !turn;
            printf("Player %d, enter a number: ", turn + 1);
            int pick = readNumber();
            while (pick < 0 || pick >= n * n || grid[pick / n][pick % n]) {
                printf("Invalid move! Player %d, enter a number: ", turn + 1);
                pick = readNumber();
            }
            grid[pick / n][pick % n] = "OX"[turn];
            BoardDawing(grid, n);
            state = ResultChecking(grid, n, pick / n, pick % n);
        }
        if (state == WON) {
            printf("\nPlayer %d wins!", turn + 1);
            points[turn]++;
        } else {
            printf("\nA tied game!");
        }
        printf("\nPlay again? ");
    } while (scanf("%63s", reply) == 1 && toupper(reply[0]) == 'Y');

    printf("\nThe final score is %d - %d\nThanks for playing this game!", points[0], points[1]);
    return 0;
}
