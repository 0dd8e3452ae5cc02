#include <stdio.h>
#include <stdlib.h>

void bars(int n, int kind)
{
    int q = n;
    while (q > 1) {
        if (kind == 1) printf("_____|");
        else printf("     |");
        q--;
    }
    if (kind == 0) puts("     ");
    if (kind == 1) puts("_____");
    if (kind == 2) puts(" ");
}

void output(int t[], int n)
{
    int i = 0;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", n, n);
    puts("Player 1 (O)  -  Player 2 (X)\n\n");
    while (i < n * n) {
        if (i % n == 0) bars(n, 0);
        if (t[i] == 1) printf("  O  ");
        else if (t[i] == -1) printf("  X  ");
        else printf("  %-2d ", i);
        i++;
        if (i % n != 0) putchar('|');
        else {
            putchar('\n');
            bars(n, i == n * n ? 2 : 1);
        }
    }
    putchar('\n');
}

/* O is 1 and X is -1 so just add them up */
int test(int t[], int n)
{
    int L = 4, i, j, k, h, v, d, e;
    if (n < 4) L = 3;
    for (i = 0; i < n; i++)
        for (j = 0; j <= n - L; j++) {
            h = v = d = e = 0;
            for (k = 0; k < L; k++) {
                h += t[i * n + j + k];
                v += t[(j + k) * n + i];
                if (i <= n - L) {
                    d += t[(i + k) * n + j + k];
                    e += t[(i + k) * n + j + L - 1 - k];
                }
            }
            if (h == L || v == L || d == L || e == L) return 1;
            if (h == -L || v == -L || d == -L || e == -L) return 2;
        }
    return 0;
}

void result(int w, int a, int b)
{
    if (w == 1) {
        printf("\nPlayer 1 wins!");
        a = a + 1;
    } else if (w == 2) {
        printf("\nPlayer 2 wins!");
        b = b + 1;
    } else
        printf("\nA tied game!");
}

int main()
{
    int n = 0, a = 0, b = 0;
    char go = 'y';
    puts("Welcome to play the game!");
    while (n < 3 || n > 6) {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &n);
    }
    while (go == 'y' || go == 'Y') {
        int t[36] = {0};
        int left = n * n, p = 1, x;
        output(t, n);
        while (left > 0 && test(t, n) == 0) {
            printf("Player %d, enter a number: ", p);
            scanf("%d", &x);
            if (x < 0 || x >= n * n || t[x] != 0) {
                printf("Invalid move! ");
                continue;
            }
            if (p == 1) { t[x] = 1; p = 2; }
            else { t[x] = -1; p = 1; }
            left--;
            output(t, n);
        }
        result(test(t, n), a, b);
        printf("\nPlay again? ");
        scanf(" %c", &go);
    }
    printf("\nThe final score is %d - %d", a, b);
    printf("\nThanks for playing this game!");
    return 0;
}
