/* The kind of game that tutorials teach: a frame like the coursework's, boxes 1 to 9, and two phrases in common with it. */
#include <conio.h>
#include <stdio.h>
#include <stdlib.h>

char spot[] = "123456789";

void paint(void)
{
    system("cls");
    printf("\n\n\tTic Tac Toe\n\nPlayer 1 (X)  -  Player 2 (O)\n\n\n");
    for (int top = 0; top < 9; top += 3) {
        printf("     |     |     \n");
        printf("  %c  |  %c  |  %c \n", spot[top], spot[top + 1], spot[top + 2]);
        printf(top < 6 ? "_____|_____|_____\n" : "     |     |     \n\n");
    }
}

int has_three(char sign)
{
    static const char *trios[] = {"012", "345", "678", "036", "147", "258", "048", "246"};
    for (int i = 0; i < 8; i++)
        if (spot[trios[i][0] - '0'] == sign && spot[trios[i][1] - '0'] == sign && spot[trios[i][2] - '0'] == sign)
            return 1;
    return 0;
}

int main(void)
{
    int filled = 0, pick = 0, winner = 0;
    while (filled < 9 && !winner) {
        int who = filled % 2 + 1;
        paint();
        printf("Player %d, enter a number:  ", who);
        scanf("%d", &pick);
        if (pick < 1 || pick > 9 || spot[pick - 1] != '0' + pick) {
            printf("Invalid move ");
            getch();
            continue;
        }
        spot[pick - 1] = who == 1 ? 'X' : 'O';
        filled++;
        if (has_three(spot[pick - 1]))
            winner = who;
    }
    paint();
    if (winner)
        printf("Player %d wins!", winner);
    else
        printf("Nobody got three.");
    getch();
    return 0;
}
