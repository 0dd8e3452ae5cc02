#include <stdio.h>
#include <stdlib.h>

void BoardDawing(char **table, int num);
char ResultChecking(char **table, int num);
void game(char **table, int num, int *left_score, int *right_score);

int main(int argc, char *argv[])
{
        int num = 0, i;
        int left_score = 0, right_score = 0;
        char decision;
        char **table;

        printf("Welcome to play the game!\n");
        for (i = 0; i == 0; i = (num >= 3 && num <= 6)) {
                printf("Please choose the board size from 3 to 6: ");
                scanf("%d", &num);
        }
        table = (char **)malloc(num * sizeof(char *));
        for (i = 0; i < num; i++)
                table[i] = (char *)malloc(num);

        for (;;) {
                game(table, num, &left_score, &right_score);
                printf("\nPlay again? ");
                scanf(" %c", &decision);
                if (decision != 'y' || decision != 'Y')
                        break;
        }
        printf("\nThe final score is %d - %d", left_score, right_score);
        printf("\nThanks for playing this game!");
        for (i = 0; i < num; i++)
                free(table[i]);
        free(table);
        return 0;
}

void game(char **table, int num, int *left_score, int *right_score)
{
        char now = 'O', result = '?';
        int i;
        div_t at;

        for (i = 0; i < num * num; i++)
                table[i / num][i % num] = '_';
        BoardDawing(table, num);
        while (result == '?') {
                printf("Player %c, enter a number: ", now == 'O' ? '1' : '2');
                scanf("%d", &i);
                at = div(i, num);
                if (i < 0 || at.quot >= num || table[at.quot][at.rem] != '_') {
                        printf("Invalid move! ");
                } else {
                        table[at.quot][at.rem] = now;
                        now = 'O' + 'X' - now;
                        BoardDawing(table, num);
                        result = ResultChecking(table, num);
                }
        }
        if (result == 'O') {
                (*left_score)++;
                printf("\nPlayer 1 wins!");
        } else if (result == 'X') {
                (*right_score)++;
                printf("\nPlayer 2 wins!");
        } else
                printf("\nA tied game!");
}

char ResultChecking(char **table, int num)
{
        char result = '=';
        int i, di, dj, a, b, chain;

        for (i = 0; i < num * num; i++) {
                char here = table[i / num][i % num];
                if (here == '_') {
                        result = '?';
                        continue;
                }
                /* look at all eight neighbours */
                for (di = -1; di < 2; di++)
                        for (dj = -1; dj < 2; dj++) {
                                a = i / num;
                                b = i % num;
                                chain = 0;
                                while ((di || dj) && a >= 0 && b >= 0 && a < num && b < num && table[a][b] == here) {
                                        chain++;
                                        a += di;
                                        b += dj;
                                }
                                if (chain > 3 || (chain == 3 && num == 3))
                                        return here;
                        }
        }
        return result;
}

void BoardDawing(char **table, int num)
{
        int a, b;

        system("cls");
        printf("\n\n     %dx%d Tic Tac Toe\n\n"
               "Player 1 (O)  -  Player 2 (X)\n\n\n", num, num);
        for (a = 0; a < num; a++) {
                for (b = 0; b < num; b++)
                        printf("     %c", b < num - 1 ? '|' : '\n');
                for (b = 0; b < num; b++)
                        if (table[a][b] == '_')
                                printf("  %-2d %c", a * num + b, b < num - 1 ? '|' : '\n');
                        else
                                printf("  %c  %c", table[a][b], b < num - 1 ? '|' : '\n');
                for (b = 0; b < num && a < num - 1; b++)
                        printf("_____%c", b < num - 1 ? '|' : '\n');
        }
        for (b = 0; b < num; b++)
                printf("%s", b < num - 1 ? "     |" : " \n\n");
}
