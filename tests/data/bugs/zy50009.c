#include <stdio.h>
#include <stdlib.h>

char box[36];
int boardsize = 0;

void BoardDawing();
int ResultChecking(int last);

int main() {
    int first = 0, second = 0;
    int number, turns, finished;
    char more;

    printf("Welcome to play the game!\n");
ask:
    printf("Please choose the board size from 3 to 6: ");
    scanf("%d", &boardsize);
    if (boardsize < 3) goto ask;
    if (boardsize > 6) goto ask;

    do {
        // set up the boxes
        for (int i = 0; i < boardsize * boardsize; i++) {
            box[i] = '0' + i;
        }
        turns = 0;
        finished = 0;
        BoardDawing();

        while (!finished) {
            printf("Player %d, enter a number: ", turns % 2 + 1);
            scanf("%d", &number);
            if (number < 0 || number >= boardsize * boardsize) {
                printf("Invalid move! ");
            }
            else if (box[number] == 'O' || box[number] == 'X') {
                printf("Invalid move! ");
            }
            else {
                if (turns % 2 == 0) box[number] = 'O';
                else box[number] = 'X';
                turns++;
                BoardDawing();
                if (ResultChecking(number)) {
                    finished = 1;
                    if (box[number] == 'O') {
                        first++;
                        printf("\nPlayer 1 wins!");
                    }
                    else {
                        second++;
                        printf("\nPlayer 2 wins!");
                    }
                }
                else if (turns == boardsize * boardsize) {
                    finished = 1;
                    printf("\nA tied game!");
                }
            }
        }
        printf("\nPlay again? ");
        scanf("\n%c", &more);
    } while (more == 'y' || more == 'Y');

    printf("\nThe final score is %d - %d", first, second);
    printf("\nThanks for playing this game!");
    return 0;
}

// only the four lines through the last move can be new
int ResultChecking(int last) {
    int r = last / boardsize, c = last % boardsize;
    int h = 0, v = 0, d = 0, e = 0;
    int need = 3 + (boardsize > 3);
    for (int i = 0; i < boardsize * boardsize; i++) {
        int ri = i / boardsize, ci = i % boardsize;
        int mine = box[i] == box[last];
        if (ri == r) h = mine ? h + 1 : 0;
        if (ci == c) v = mine ? v + 1 : 0;
        if (ri - ci == r - c) d = mine ? d + 1 : 0;
        if (ri + ci == r + c) e = mine ? e + 1 : 0;
        if (h == need || v == need || d == need || e == need) return 1;
    }
    return 0;
}

void BoardDawing() {
    int next = 0;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", boardsize, boardsize);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (int r = 1; r <= boardsize; r++) {
        for (int s = 1; s < boardsize * 6; s++) {
            printf(s % 6 == 0 ? "|" : " ");
        }
        printf("\n");
        for (int c = 1; c <= boardsize; c++) {
            if (box[next] == 'O' || box[next] == 'X') printf("  %c  ", box[next]);
            else printf("  %-2d ", next);
            if (c != boardsize) printf("|");
            next++;
        }
        printf("\n");
        if (r == boardsize) break;
        for (int s = 1; s < boardsize * 6; s++) {
            printf(s % 6 == 0 ? "|" : "_");
        }
        printf("\n");
    }
    for (int s = 1; s < boardsize * 6 - 4; s++) {
        printf(s % 6 == 0 ? "|" : " ");
    }
    printf("\n\n");
}
