#include <stdio.h>
#include <stdlib.h>

// memory for the board is taken after the size is known
char **make_board(int count) {
  char **rows = malloc(count * sizeof(char *));
  for (int r = 0; r < count; r++)
    rows[r] = calloc(count, 1);
  return rows;
}

void free_board(char **rows, int count) {
  while (count > 0)
    free(rows[--count]);
  free(rows);
}

// one line of the grid without marks
void stripe(int count, char fill) {
  for (int pos = 0; pos < count * 6 - 1; pos++)
    putchar(pos % 6 == 5 ? '|' : fill);
  putchar('\n');
}

void BoardDawing(char **rows, int count) {
  system("cls");
  printf("\n\n     %dx%d Tic Tac Toe\n\n", count, count);
  printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
  for (int r = 0; r < count; r++) {
    stripe(count, ' ');
    for (int c = 0; c < count; c++) {
      char bar = c + 1 == count ? '\n' : '|';
      if (rows[r][c] == 0)
        printf("  %-2d %c", c + count * r, bar);
      else
        printf("  %c  %c", rows[r][c], bar);
    }
    stripe(count, r + 1 == count ? ' ' : '_');
  }
  putchar('\n');
}

// go back to the start of the line, then measure it
int check_result(char **rows, int count, int r0, int c0) {
  for (int dir = 5; dir < 9; dir++) {
    int vr = dir / 3 - 1, vc = dir % 3 - 1;
    int r = r0, c = c0, measured = 0;
    while (r >= 0 && c >= 0 && c < count && rows[r][c] == rows[r0][c0]) {
      r -= vr;
      c -= vc;
    }
    for (r += vr, c += vc; r < count && c >= 0 && c < count; r += vr, c += vc) {
      if (rows[r][c] != rows[r0][c0])
        break;
      measured++;
    }
    if (measured > 3 || measured == count)
      return 1;
  }
  return 0;
}

int main() {
  int count, results[2] = {0};
  char keep;
  printf("Welcome to play the game!\n");
  do {
    printf("Please choose the board size from 3 to 6: ");
    scanf("%d", &count);
  } while (count < 3 || count > 6);

  do {
    char **rows = make_board(count);
    int taken = 0, cell;
    BoardDawing(rows, count);
    // user 0 is O and user 1 is X
    for (int user = 0;; user = 1 - user) {
      printf("Player %d, enter a number: ", user + 1);
      scanf("%d", &cell);
      if (cell < 0 || cell >= count * count || rows[cell / count][cell % count]) {
        printf("Invalid move! ");
        continue;
      }
      rows[cell / count][cell % count] = user ? 'X' : 'O';
      BoardDawing(rows, count);
      if (check_result(rows, count, cell / count, cell % count)) {
        results[user]++;
        printf("\nPlayer %d wins!", user + 1);
        break;
      }
      if (++taken == count * count) {
        printf("\nA tied game!");
        break;
      }
    }
    free_board(rows, count);
    printf("\nPlay again? ");
    scanf(" %c", &keep);
  } while (keep == 'Y' || keep == 'y');

  printf("\nThe final score is %d - %d", results[0], results[1]);
  printf("\nThanks for playing this game!");
  return 0;
}
