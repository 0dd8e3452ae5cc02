#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ctype.h>

int read_number(void) {
    char text[80];
    if (scanf("%79s", text) != 1)
        exit(1);
    return atoi(text);
}

void BoardDawing(const char *b, int width) {
    char top[64], mid[64], low[64], piece[20];
    int row, col;

    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", width, width);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (row = 0; row < width; row++) {
        top[0] = mid[0] = low[0] = '\0';
        for (col = 0; col < width; col++) {
            if (isalpha(b[row * width + col]))
                sprintf(piece, "|  %c  ", b[row * width + col]);
            else
                sprintf(piece, "|  %-2d ", row * width + col);
            strcat(top, "|     ");
            strcat(mid, piece);
            strcat(low, row < width - 1 ? "|_____" : "|     ");
        }
        if (row == width - 1)
            low[strlen(low) - 4] = '\0';
        printf("%s\n%s\n%s\n", top + 1, mid + 1, low + 1);
    }
    printf("\n");
}

/* sorts the boxes into strings and searches them; returns O, X, T(ie) or C(ontinue) */
char ResultChecking(const char *b, int width) {
    char lines[34][8] = {""};
    const char *ooo = width == 3 ? "OOO" : "OOOO";
    const char *xxx = width == 3 ? "XXX" : "XXXX";
    int row, col, k;

    if (strchr(b, '.') == NULL)
        return 'T';
    for (row = 0; row < width; row++) {
        for (col = 0; col < width; col++) {
            char one[2] = {b[row * width + col], '\0'};
            strcat(lines[row], one);
            strcat(lines[6 + col], one);
            strcat(lines[12 + row + col], one);
            strcat(lines[28 + row - col], one);
        }
    }
    for (k = 0; k < 34; k++) {
        if (strstr(lines[k], ooo))
            return 'O';
        if (strstr(lines[k], xxx))
            return 'X';
    }
    return 'C';
}

int main(void) {
    char b[37], answer[80], status;
    int width, o_score = 0, x_score = 0;

    printf("Welcome to play the game!\n");
    do {
        printf("Please choose the board size from 3 to 6: ");
        width = read_number();
    } while (width <= 2 || width >= 7);

    do {
        int second = 0;
        memset(b, '.', width * width);
        b[width * width] = '\0';
        BoardDawing(b, width);
        while ((status = ResultChecking(b, width)) == 'C') {
            int place;
            printf("Player %d, enter a number: ", second + 1);
            while ((place = read_number()) < 0 || place >= width * width || b[place] != '.')
                printf("Invalid move! Player %d, enter a number: ", second + 1);
            b[place] = "OX"[second];
            second = !second;
            BoardDawing(b, width);
        }
        if (status == 'T')
            printf("\nA tied game!");
        else
            printf("\nPlayer %d wins!", status == 'O' ? 1 : 2);
        o_score += status == 'O';
        x_score += status == 'X';
        printf("\nPlay again? ");
    } while (scanf("%79s", answer) == 1 && toupper(answer[0]) == 'Y');

    printf("\nThe final score is %d - %d", o_score, x_score);
    printf("\nThanks for playing this game!");
    return 0;
}
