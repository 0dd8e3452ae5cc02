#include "stdio.h"
#include "stdlib.h"

int panel[6][6];
int scale, champion, steps;
int marks[3];

void ResultChecking()
{
    int outer, inner, inRow, inColumn;
    for (outer = 0; outer < scale; outer++) {
        inRow = 1;
        inColumn = 1;
        for (inner = 1; inner < scale; inner++) {
            if (panel[outer][inner] == panel[outer][inner-1])
                inRow++;
            else
                inRow = 1;
            if (panel[inner][outer] == panel[inner-1][outer])
                inColumn++;
            else
                inColumn = 1;
            if (inRow == 4 || inRow == scale)
                champion = panel[outer][inner] - 50;
            if (inColumn == 4 || inColumn == scale)
                champion = panel[inner][outer] - 50;
        }
    }
}

void Boarddawing()
{
    int outer, inner;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", scale, scale);
    printf("Player 1 (O)  -  Player 2 (X)\n\n");
    for (outer = 0; outer < scale; outer++) {
        printf("\n     ");
        for (inner = scale; inner > 1; inner--)
            printf("|     ");
        printf("\n");
        for (inner = 0; inner < scale; inner++) {
            if (panel[outer][inner] < 50)
                printf("  %-2d ", panel[outer][inner]);
            if (panel[outer][inner] > 50)
                printf("  %s  ", panel[outer][inner] == 51 ? "O" : "X");
            if (inner + 1 != scale)
                printf("|");
        }
        printf(outer + 1 != scale ? "\n_____" : "\n     ");
        for (inner = scale; inner > 1; inner--)
            printf(outer + 1 != scale ? "|_____" : "|     ");
    }
    printf("\n\n");
}

void Move()
{
    int typed, outer, inner;
    printf("Player %d, enter a number: ", steps % 2 + 1);
    while (1) {
        scanf("%d", &typed);
        for (outer = 0; outer < scale; outer++)
            for (inner = 0; inner < scale; inner++)
                if (typed < 36 && panel[outer][inner] == typed) {
                    panel[outer][inner] = 51 + steps++ % 2;
                    return;
                }
        printf("Invalid move! Player %d, enter a number: ", steps % 2 + 1);
    }
}

void Game()
{
    char wish;
    for (steps = scale * scale; steps > 0; steps--)
        panel[(steps-1) / scale][(steps-1) % scale] = steps - 1;
    champion = 0;
    Boarddawing();
    while (!champion && steps < scale * scale) {
        Move();
        Boarddawing();
        ResultChecking();
    }
    marks[champion]++;
    if (champion)
        printf("\nPlayer %d wins!", champion);
    else
        printf("\nA tied game!");
    printf("\nPlay again? ");
    scanf(" %c", &wish);
    if (wish == 'Y' || wish == 'y')
        Game();
}

int main()
{
    printf("Welcome to play the game!\n");
    while (scale <= 2 || scale > 6) {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &scale);
    }
    Game();
    printf("\nThe final score is %d - %d", marks[1], marks[2]);
    printf("\nThanks for playing this game!");
    return 0;
}
