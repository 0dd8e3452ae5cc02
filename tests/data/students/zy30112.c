#include <stdio.h>
#include <stdlib.h>

// A mark is stored as its ASCII code, a free box as its number.
int content[40];
int dimension;
int firstScore, secondScore;

int ResultChecking(int justPlayed) {
    int offsets[4][2] = { {0, 1}, {1, 0}, {1, 1}, {1, -1} };
    int best = 0;
    // spread out on both sides of the new mark
    for (int axis = 0; axis < 4; axis++) {
        int together = 1;
        for (int sign = -1; sign <= 1; sign += 2) {
            for (int distance = 1; distance < dimension; distance++) {
                int rr = justPlayed / dimension + sign * distance * offsets[axis][0];
                int cc = justPlayed % dimension + sign * distance * offsets[axis][1];
                if (rr < 0 || rr >= dimension || cc < 0 || cc >= dimension) break;
                if (content[rr * dimension + cc] != content[justPlayed]) break;
                together++;
            }
        }
        best = together > best ? together : best;
    }
    if (dimension == 3) return best == 3;
    return best == 4;
}

// Prints the board.
int BoardDawing() {
    int printed = 0;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", dimension, dimension);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (int rowsLeft = dimension - 1; rowsLeft >= 0; rowsLeft--) {
        for (int bars = 1; bars < dimension; bars++) printf("     |");
        printf("\n  ");
        for (int bars = 1; bars <= dimension; bars++) {
            printf(content[printed] > 40 ? "%-3c" : "%-3d", content[printed]);
            printf(bars < dimension ? "|  " : "\n");
            printed++;
        }
        for (int bars = 1; bars < dimension; bars++) printf(rowsLeft ? "_____|" : "     |");
        printf(rowsLeft ? "_____\n" : "\n\n");
    }
    return printed;
}

// Runs one game from the empty board.
void runGame() {
    int wanted, mover = 1;
    for (int box = 0; box < 40; box++) content[box] = box;
    int remaining = BoardDawing();
    while (remaining > 0) {
        printf("Player %d, enter a number: ", mover);
        scanf("%d", &wanted);
        while (wanted < 0 || wanted >= dimension * dimension || content[wanted] != wanted) {
            printf("Invalid move! Player %d, enter a number: ", mover);
            scanf("%d", &wanted);
        }
        content[wanted] = mover == 1 ? 'O' : 'X';
        remaining -= 1;
        BoardDawing();
        if (ResultChecking(wanted)) {
            printf("\nPlayer %d Wins!", mover);
            if (mover == 1) firstScore += 1;
            else secondScore += 1;
            return;
        }
        mover = mover == 1 ? 2 : 1;
    }
    printf("\nA tied game!");
}

int main() {
    char carryOn[2];
    printf("Welcome to play the game!\n");
    // The size stays the same for all games.
    while (dimension < 3 || dimension > 6) {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &dimension);
    }
    while (1) {
        runGame();
        printf("\nPlay again? ");
        scanf("%1s", &carryOn);
        if (carryOn[0] != 'Y' && carryOn[0] != 'y') break;
    }
    printf("\nThe final score is %d - %d", firstScore, secondScore);
    printf("\nThanks for playing this game!\n");
    system("pause");
    return 0;
}
