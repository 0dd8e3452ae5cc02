#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// everything we know about one person
struct person {
    char name[40];
    char sign;
    int points;
};

struct person people[2] = {{"", 'O', 0}, {"", 'X', 0}};
char table[37];
int side;

// copies a line of the table into a string and searches it
int found(int r, int c, int down, int right, char sign) {
    char text[7] = "", pattern[5] = "";
    int used = 0;
    memset(pattern, sign, side == 3 ? 3 : 4);
    while (r < side && c < side && c > -1) {
        text[used++] = table[r * side + c];
        r += down;
        c += right;
    }
    return strstr(text, pattern) != NULL;
}

// 2 for a win, 1 for a full table, otherwise 0
int ResultChecking(char sign) {
    int hits = 0;
    for (int b = 0; table[b] != '\0'; b++) {
        hits += found(b / side, b % side, 0, 1, sign);
        hits += found(b / side, b % side, 1, 0, sign);
        hits += found(b / side, b % side, 1, 1, sign);
        hits += found(b / side, b % side, 1, -1, sign);
    }
    if (hits) return 2;
    return strchr(table, '_') == NULL;
}

void fence() {
    for (int b = 0; b < side; b++) printf("+----");
    printf("+\n");
}

// draws the table with a frame
void BoardDawing() {
    system("cls");
    printf("%s (O) vs %s (X)\n\n", people[0].name, people[1].name);
    fence();
    for (int b = 0; table[b] != '\0'; b++) {
        if (table[b] == '_') printf("| %2d ", b);
        else printf("|  %c ", table[b]);
        if (b % side == side - 1) {
            printf("|\n");
            fence();
        }
    }
    printf("\n");
}

int main() {
    char option;
    printf("Welcome to play the game!\n");
    for (int b = 0; b < 2; b++) {
        printf("Player %d, what is your name? ", b + 1);
        scanf("%39s", people[b].name);
    }
    do {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &side);
    } while (!(side > 2 && side < 7));

    do {
        struct person *current = people;
        int ending = 0, spot;
        memset(table, '_', side * side);
        BoardDawing();
        while (ending == 0) {
            printf("%s, enter a number: ", current->name);
            scanf("%d", &spot);
            if (spot >= 0 && spot < side * side && table[spot] == '_') {
                table[spot] = current->sign;
                BoardDawing();
                ending = ResultChecking(current->sign);
                // hand over to the other person
                if (ending == 0) current = current == people ? people + 1 : people;
            } else {
                printf("Invalid move! ");
            }
        }
        if (ending == 2) {
            current->points++;
            printf("\n%s wins!", current->name);
        } else {
            printf("\nA tied game!");
        }
        printf("\nPlay again? ");
        scanf(" %c", &option);
    } while (strchr("Yy", option));

    printf("\nThe final score is %d - %d", people[0].points, people[1].points);
    printf("\nThanks for playing this game!");
}
