/* Coursework: Connect Four, for two players on 7 columns of 6 rows.
 *
 * A move is a column from 1 to 7, on a line of its own. Four discs in a row, a column or a diagonal win. A line that is
 * no column, or names a full one, is refused, and the same player tries again. After each game the program asks for
 * another, which the loser starts. It ends with the score, also if the input ends in the middle of a game. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ROWS 6
#define COLUMNS 7
#define TO_WIN 4
#define EMPTY '.'

enum Result { FIRST_WINS, SECOND_WINS, TIE, ABANDONED };

static const char DISCS[2] = {'R', 'Y'};

/* Row 0 is the bottom one. */
typedef char Board[ROWS][COLUMNS];

void draw_board(Board board)
{
    system("cls");
    printf(" 1 2 3 4 5 6 7\n");
    for (int row = ROWS - 1; row >= 0; row--) {
        for (int column = 0; column < COLUMNS; column++)
            printf("|%c", board[row][column]);
        printf("|\n");
    }
    printf("+-------------+\n");
}

/* Gives the row that the disc comes to rest in, or -1 if the column is full. */
int drop_disc(Board board, int column, char disc)
{
    for (int row = 0; row < ROWS; row++) {
        if (board[row][column] == EMPTY) {
            board[row][column] = disc;
            return row;
        }
    }
    return -1;
}

/* Counts the discs like the one at this place that follow it in one direction. */
int count_from(Board board, int row, int column, int up, int right)
{
    char disc = board[row][column];
    int count = 0;
    row += up;
    column += right;
    while (row >= 0 && row < ROWS && column >= 0 && column < COLUMNS && board[row][column] == disc) {
        count++;
        row += up;
        column += right;
    }
    return count;
}

int has_won(Board board, int row, int column)
{
    static const int directions[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    for (int i = 0; i < 4; i++) {
        int up = directions[i][0], right = directions[i][1];
        int length = 1 + count_from(board, row, column, up, right) + count_from(board, row, column, -up, -right);
        if (length >= TO_WIN)
            return 1;
    }
    return 0;
}

/* Asks until a disc is dropped, and gives its place. Returns 0 if the input ends first. */
int take_move(Board board, int player, int *row, int *column)
{
    char line[100], extra;
    while (1) {
        printf("Player %d (%c), choose a column: ", player + 1, DISCS[player]);
        if (fgets(line, sizeof line, stdin) == NULL)
            return 0;
        if (sscanf(line, "%d %c", column, &extra) != 1 || *column < 1 || *column > COLUMNS) {
            printf("Type a number from 1 to 7.\n");
            continue;
        }
        *column -= 1;
        *row = drop_disc(board, *column, DISCS[player]);
        if (*row >= 0)
            return 1;
        printf("That column is full.\n");
    }
}

enum Result play_game(int player)
{
    Board board;
    memset(board, EMPTY, sizeof board);
    draw_board(board);
    for (int moves = 0; moves < ROWS * COLUMNS; moves++) {
        int row, column;
        if (!take_move(board, player, &row, &column))
            return ABANDONED;
        draw_board(board);
        if (has_won(board, row, column)) {
            printf("Player %d wins!\n", player + 1);
            return player == 0 ? FIRST_WINS : SECOND_WINS;
        }
        player = 1 - player;
    }
    printf("The board is full. Nobody wins.\n");
    return TIE;
}

int wants_another_game(void)
{
    char line[100];
    printf("Play again (y/n)? ");
    return fgets(line, sizeof line, stdin) != NULL && (line[0] == 'y' || line[0] == 'Y');
}

int main(void)
{
    int score[2] = {0, 0};
    int starter = 0;
    enum Result result;
    do {
        result = play_game(starter);
        if (result == FIRST_WINS || result == SECOND_WINS) {
            score[result]++;
            starter = 1 - result;
        }
    } while (result != ABANDONED && wants_another_game());
    printf("\nThe score is %d - %d.\n", score[0], score[1]);
    return 0;
}
