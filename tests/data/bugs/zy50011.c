#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int moves[36];
    int howmany;
    int score;
} Player;

Player one, two;
int length;

int owns(Player pl, int boxno) {
    int i = 0;
    while (i < pl.howmany) {
        if (pl.moves[i] == boxno) { return 1; }
        i++;
    }
    return 0;
}

int ResultChecking(Player pl) {
    int want = 4;
    if (length == 3) { want = 3; }
    // try every two moves as the ends of a line
    for (int i = 0; i < pl.howmany; i++) {
        for (int j = 0; j < pl.howmany; j++) {
            int from = pl.moves[i], to = pl.moves[j];
            int tall = abs(from / length - to / length);
            int wide = abs(from % length - to % length);
            if (from >= to) { continue; }
            if (tall != 0 && tall != want - 1) { continue; }
            if (wide != 0 && wide != want - 1) { continue; }
            int gap = (to - from) / (want - 1);
            if (owns(pl, from + gap) && owns(pl, to - gap)) { return 1; }
        }
    }
    return 0;
}

void BoardDawing() {
    system("cls");
    printf("\n\n     %ix%i Tic Tac Toe\n\n", length, length);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (int start = 0; start < length * length; start += length) {
        int end = start + length - 1;
        for (int q = start; q < end; q++) { printf("     |"); }
        printf("     \n");
        for (int q = start; q <= end; q++) {
            if (owns(one, q)) { printf("  O  "); }
            else if (owns(two, q)) { printf("  X  "); }
            else { printf("  %-2i ", q); }
            if (q < end) { printf("|"); }
        }
        printf("\n");
        if (end + 1 < length * length) {
            for (int q = start; q < end; q++) { printf("_____|"); }
            printf("_____\n");
        } else {
            for (int q = start; q < end; q++) { printf("     |"); }
            printf(" \n\n");
        }
    }
}

int main() {
    int boxno, over;
    char ans = 'y';
    printf("Welcome to play the game!\n");
    while (length < 3 || length > 6) {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &length);
    }
    while (ans == 'y' || ans == 'Y') {
        one.howmany = 0;
        two.howmany = 0;
        over = 0;
        BoardDawing();
        while (over == 0) {
            if (one.howmany == two.howmany) {
                printf("Player 1, enter a number: ");
                scanf("%d", &boxno);
                while (boxno < 0 || boxno >= length * length || owns(one, boxno) || owns(two, boxno)) {
                    printf("Invalid move! Player 1, enter a number: ");
                    scanf("%d", &boxno);
                }
                one.moves[one.howmany++] = boxno;
            } else {
                printf("Player 2, enter a number: ");
                scanf("%d", &boxno);
                while (boxno < 0 || boxno >= length * length || owns(one, boxno)) {
                    printf("Invalid move! Player 2, enter a number: ");
                    scanf("%d", &boxno);
                }
                two.moves[two.howmany++] = boxno;
            }
            BoardDawing();
            over = 1;
            if (ResultChecking(one)) {
                printf("\nPlayer 1 wins!");
                one.score += 1;
            } else if (ResultChecking(two)) {
                printf("\nPlayer 2 wins!");
                two.score += 1;
            } else if (one.howmany + two.howmany == length * length) {
                printf("\nA tied game!");
            } else {
                over = 0;
            }
        }
        printf("\nPlay again? ");
        scanf(" %c", &ans);
    }
    printf("\nThe final score is %i - %i", one.score, two.score);
    printf("\nThanks for playing this game!");
    return 0;
}
