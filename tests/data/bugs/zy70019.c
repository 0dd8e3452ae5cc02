#include <stdio.h>
#include <stdlib.h>

enum { NOBODY, CIRCLE, CROSS };
int data[6][6];
int len, inarow;

int rows(int s) {
    for (int i = 0; i < len; i++)
    for (int j = 0; j < len - inarow + 1; j++) {
        int k = 0;
        while (k < inarow && data[i][j + k] == s) k++;
        if (k == inarow) return 1;
    }
    return 0;
}
int cols(int s) {
    for (int i = 0; i < len - inarow + 1; i++)
    for (int j = 0; j < len; j++) {
        int k = 0;
        while (k < inarow && data[i + k][j] == s) k++;
        if (k == inarow) return 1;
    }
    return 0;
}
int slopes(int s) {
    for (int i = 0; i < len - inarow + 1; i++)
    for (int j = 0; j < len - inarow + 1; j++) {
        int k = 0;
        while (k < inarow && data[i + k][j + k] == s) k++;
        if (k == inarow) return 1;
        k = 0;
        while (k < inarow && data[i + k][len - 1 - j - k] == s) k++;
        if (k == inarow) return 1;
    }
    return 0;
}
void title() {
    system("cls");
    printf("\n\n");
    printf("     %dx%d Tic Tac Toe", len, len);
    printf("\n\n");
    printf("Player 1 (O)  -  Player 2 (X)");
    printf("\n\n\n");
}
void onebox(int i, int j) {
    if (data[i][j] == CIRCLE) printf("  O  ");
    else if (data[i][j] == CROSS) printf("  X  ");
    else printf("  %-2d ", j + i * len);
}
void grid() {
    title();
    for (int i = 0; i < len; i++) {
        if (i > 0) {
            for (int j = 1; j < len; j++) printf("_____|");
            printf("_____\n");
        }
        for (int j = 1; j < len; j++) printf("     |");
        printf("     \n");
        onebox(i, 0);
        for (int j = 1; j < len; j++) { printf("|"); onebox(i, j); }
        printf("\n");
    }
    for (int j = 1; j < len; j++) printf("     |");
    printf(" \n\n");
}
int main() {
    int o = 0, x = 0, playing = 1;
    printf("Welcome to play the game!\n");
    while (len < 3 || len > 6) {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &len);
    }
    inarow = len == 3 ? 3 : 4;
    while (playing) {
        int s = CROSS, done = 0, filled = 0, v;
        char r;
        for (v = 0; v < 36; v++) data[v / 6][v % 6] = NOBODY;
        grid();
        while (done == 0 && filled < len * len) {
            s = s == CROSS ? CIRCLE : CROSS;
            printf("Player %d, enter a number: ", s);
            scanf("%d", &v);
            while (v < 0 || v / len >= len || data[v / len][v % len] != NOBODY) {
                printf("Invalid move! Player %d, enter a number: ", s);
                scanf("%d", &v);
            }
            data[v / len][v % len] = s;
            filled++;
            grid();
            done = rows(s);
            done = cols(s);
            if (slopes(s)) done = 1;
        }
        if (done) {
            printf("\nPlayer %d wins!", s);
            if (s == CIRCLE) o++; else x++;
        }
        else printf("\nA tied game!");
        printf("\nPlay again? ");
        scanf(" %c", &r);
        if (r != 'Y' && r != 'y') playing = 0;
    }
    printf("\nThe final score is %d - %d", o, x);
    printf("\nThanks for playing this game!");
    return 0;
}
