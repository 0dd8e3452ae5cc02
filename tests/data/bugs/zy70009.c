#include <stdio.h>
#include <stdlib.h>
#include <ctype.h>

struct game {
    char box[6][6];
    int size;
    int turn;
    int used;
    int score1, score2;
} g;

void newgame() {
    int i;
    for (i = 0; i < 36; i++)
        g.box[i / 6][i % 6] = '-';
    g.used = 0;
}

void screen() {
    int i, j;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", g.size, g.size);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (i = 0; i < g.size; i++) {
        for (j = 0; j < g.size; j++)
            printf("     %c", j == g.size - 1 ? '\n' : '|');
        for (j = 0; j < g.size; j++) {
            if (isalpha(g.box[i][j])) printf("  %c  ", g.box[i][j]);
            else printf("  %-2d ", g.size * i + j);
            printf("%c", j == g.size - 1 ? '\n' : '|');
        }
        for (j = 0; j < g.size - 1; j++)
            printf("%s|", i == g.size - 1 ? "     " : "_____");
        printf("%s\n", i == g.size - 1 ? " " : "_____");
    }
    printf("\n");
}

int walk(int r, int c, int a, int b) {
    int total = 0;
    char me = g.box[r][c];
    r += a; c += b;
    while (r >= 0 && c >= 0 && r < g.size && c < g.size && g.box[r][c] == me) {
        total++;
        r += a; c += b;
    }
    return total;
}

int winner(int r, int c) {
    int more = g.size == 3 ? 2 : 3;
    if (walk(r, c, 0, 1) + walk(r, c, 0, -1) >= more) return 1;
    if (walk(r, c, 1, 0) + walk(r, c, -1, 0) >= more) return 1;
    if (walk(r, c, 1, 1) + walk(r, c, -1, -1) >= more) return 1;
    if (walk(r, c, 1, -1) + walk(r, c, -1, 1) >= more) return 1;
    return 0;
}

int main() {
    int pos, r, c;
    char key;
    printf("Welcome to play the game!\n");
    do {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &g.size);
    } while (g.size <= 2 || g.size >= 7);
    g.turn = 1;
    do {
        newgame();
        screen();
        while (1) {
            printf("Player %d, enter a number: ", g.turn);
            scanf("%d", &pos);
            r = pos / g.size;
            c = pos % g.size;
            if (pos < 0 || r >= g.size || g.box[r][c] != '-') {
                printf("Invalid move! ");
                continue;
            }
            g.box[r][c] = g.turn == 1 ? 'O' : 'X';
            g.used++;
            screen();
            if (winner(r, c)) {
                printf("\nPlayer %d wins!", g.turn);
                if (g.turn == 1) g.score1++;
                else g.score2++;
                break;
            }
            if (g.used == g.size * g.size) {
                printf("\nA tied game!");
                break;
            }
            if (g.turn == 1) g.turn = 2;
            else g.turn = 1;
        }
        printf("\nPlay again? ");
        scanf(" %c", &key);
    } while (toupper(key) == 'Y');
    printf("\nThe final score is %d - %d", g.score1, g.score2);
    printf("\nThanks for playing this game!");
    return 0;
}
