#include <stdio.h>
#include <stdlib.h>

void view(char *p, int n)
{
    int i, j;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", n, n);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (i = n; i > 0; i--) {
        for (j = n; j > 1; j--) printf("     |");
        printf("     \n");
        for (j = n; j > 0; j--) {
            if (*p < 36) printf("  %-2d ", *p);
            else printf("  %c  ", *p);
            if (j > 1) printf("|");
            p++;
        }
        printf("\n");
        for (j = n; j > 1; j--) printf(i > 1 ? "_____|" : "     |");
        printf(i > 1 ? "_____\n" : " \n");
    }
    printf("\n");
}

int connect(char *p, int n, int last)
{
    int way[4][2] = {{0,1},{1,0},{1,1},{-1,1}};
    int w, x, y, link, target;
    target = n;
    if (target > 4) target = 4;
    for (w = 0; w < 4; w++) {
        link = 0;
        x = last / n;
        y = last % n;
        while (x >= 0 && x < n && y < n && *(p + x * n + y) == *(p + last)) {
            link++;
            x += way[w][0];
            y += way[w][1];
        }
        x = last / n - way[w][0];
        y = last % n - way[w][1];
        while (x >= 0 && x < n && y >= 0 && *(p + x * n + y) == *(p + last)) {
            link++;
            x -= way[w][0];
            y -= way[w][1];
        }
        if (link == target)
            return 1;
    }
    return 0;
}

void round1(int n, int *mark1, int *mark2)
{
    char chess[36];
    int i, last, id = 1;
    for (i = 0; i < n * n; i++) chess[i] = i;
    view(chess, n);
    for (i = 0; i < n * n; i++) {
        printf("Player %d, enter a number: ", id);
        scanf("%d", &last);
        while (!(last >= 0 && last < n * n && chess[last] == last)) {
            printf("Invalid move! Player %d, enter a number: ", id);
            scanf("%d", &last);
        }
        chess[last] = id == 1 ? 79 : 88;
        view(chess, n);
        if (connect(chess, n, last)) {
            printf("\nPlayer %d wins!", id);
            if (id == 1) (*mark1)++;
            else (*mark2)++;
            return;
        }
        id++;
        if (id == 3) id = 1;
    }
    printf("\nA tied game!");
}

int main()
{
    int n, mark1 = 0, mark2 = 0;
    char c;
    printf("Welcome to play the game!\n");
    do {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &n);
    } while (n / 7 > 0 || n < 3);
    do {
        round1(n, &mark1, &mark2);
        printf("\nPlay again? ");
        scanf(" %c", &c);
    } while (c == 89 || c == 121);
    printf("\nThe final score is %d - %d", mark1, mark2);
    printf("\nThanks for playing this game!");
    return 0;
}
