#include <stdio.h>
#include <stdlib.h>

// the game is a history: when[box] is the number of the move that took it
// odd moves are player 1, even moves are player 2, and 0 is free
int when[36];

int playerAt(int n, int row, int col) {
    if (row < 0 || row >= n || col < 0 || col >= n) {
        return 0;
    }
    int move = when[row * n + col];
    return move == 0 ? 0 : 2 - move % 2;
}

// recursive: are there still `todo` boxes of this player in this direction?
int follows(int n, int player, int row, int col, int dRow, int dCol, int todo) {
    if (todo == 0) {
        return 1;
    }
    return playerAt(n, row, col) == player && follows(n, player, row + dRow, col + dCol, dRow, dCol, todo - 1);
}

int ResultChecking(int n, int player) {
    int todo = n - (n > 4) - (n > 5);
    int found = 0;
    for (int i = 0; i < n * n; i++) {
        found |= follows(n, player, i / n, i % n, 0, 1, todo);
        found |= follows(n, player, i / n, i % n, 1, 0, todo);
        found |= follows(n, player, i / n, i % n, 1, 1, todo);
        found |= follows(n, player, i / n, i % n, -1, 1, todo);
    }
    return found;
}

// the real board is on the left, and a guide to the numbers is on the right
void BoardDawing(int n) {
    system("cls");
    printf("\n  Board%*sGuide\n\n", 4 * n + 2, "");
    for (int row = 0; row < n; row++) {
        for (int col = 0; col < n; col++) {
            printf(" |_%c", "_OX"[playerAt(n, row, col)]);
        }
        printf(" |     ");
        for (int col = 0; col < n; col++) {
            printf("%3d", row * n + col);
        }
        printf("\n");
    }
    printf("\n");
}

// one round; the answer is who gets the point
int oneRound(int n) {
    for (int i = 0; i < 36; i++) {
        when[i] = 0;
    }
    BoardDawing(n);
    int move = 1;
    while (move <= n * n) {
        int player = 2 - move % 2, box = -1;
        printf("Player %d, enter a number: ", player);
        scanf("%d%*[^\n]", &box);
        if (box < 0 || box >= n * n) {
            printf("There is no box %d. ", box);
        } else if (when[box] > 0) {
            printf("Box %d is already used. ", box);
        } else {
            when[box] = move++;
            BoardDawing(n);
            if (ResultChecking(n, player)) {
                printf("\nPlayer %d wins!", player);
                return player;
            }
        }
    }
    printf("\nA tied game!");
    return 0;
}

int main(int argc, char *argv[]) {
    int n = 0, first = 0, second = 0;
    char word[32];
    printf("Welcome to play the game!\n");
    while (n / 3 != 1 && n != 6) {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d%*[^\n]", &n);
    }
    for (;;) {
        if (oneRound(n) == 1) {
            first++;
        } else {
            second++;
        }
        printf("\nPlay again? ");
        if (scanf("%31s", word) != 1 || (word[0] != 'y' && word[0] != 'Y')) {
            break;
        }
    }
    printf("\nThe final score is %d - %d", first, second);
    printf("\nThanks for playing this game!");
    return EXIT_SUCCESS;
}
