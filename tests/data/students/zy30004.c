#include <stdio.h>

#define CIRCLE 100
#define CROSS 200

int same(int x, int y, int z)
{
  return x == y && y == z;
}

/* 1 = somebody won, 0 = draw, -1 = keep going */
int ResultChecking(int sq[6][6], int len)
{
  int row, col, left = 0;
  for (row = 0; row < len; row++) {
    for (col = 0; col < len; col++) {
      if (col + 2 < len && same(sq[row][col], sq[row][col + 1], sq[row][col + 2]))
        return 1;
      if (row + 2 < len && same(sq[row][col], sq[row + 1][col], sq[row + 2][col]))
        return 1;
      if (row + 2 < len && col + 2 < len) {
        if (same(sq[row][col], sq[row + 1][col + 1], sq[row + 2][col + 2]))
          return 1;
        if (same(sq[row][col + 2], sq[row + 1][col + 1], sq[row + 2][col]))
          return 1;
      }
      if (sq[row][col] < CIRCLE)
        left++;
    }
  }
  return left > 0 ? -1 : 0;
}

/* prints a piece of the grid several times */
void repeat(char *piece, int times)
{
  printf("%s", piece);
  while (--times > 0)
    printf("|%s", piece);
  printf("\n");
}

void BoardDawing(int sq[6][6], int len)
{
  int row, col;
  printf("\n\n     %dx%d Tic Tac Toe\n\n", len, len);
  printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
  for (row = 0; row < len; row++) {
    repeat("     ", len);
    for (col = 0; col < len; col++) {
      if (col > 0)
        printf("|");
      switch (sq[row][col]) {
        case CIRCLE: printf("  O  "); break;
        case CROSS: printf("  X  "); break;
        default: printf("  %-2d ", sq[row][col]);
      }
    }
    printf("\n");
    repeat(row == len - 1 ? "     " : "_____", len);
  }
  printf("\n");
}

int main()
{
  int sq[6][6], len = 0, score[3] = {0}, now, input, state, q;
  char yn[10];

  printf("Welcome to play the game!\n");
  for (; len > 6 || len < 3; scanf("%d", &len))
    printf("Please choose the board size from 3 to 6: ");

  for (;;) {
    /* a free square keeps its own number */
    for (q = 0; q < len * len; q++)
      sq[q / len][q % len] = q;
    BoardDawing(sq, len);
    now = 2;
    do {
      now = now % 2 + 1;
      printf("Player %d, enter a number: ", now);
      /* ask until the square can be used */
      for (;;) {
        scanf("%d", &input);
        if (input >= 0 && input < len * len && sq[input / len][input % len] == input)
          break;
        printf("Invalid move! Player %d, enter a number: ", now);
      }
      sq[input / len][input % len] = now * 100;
      BoardDawing(sq, len);
      state = ResultChecking(sq, len);
    } while (state == -1);

    /* end of one game */
    if (state == 0)
      printf("\nA tie game!");
    else
      printf("\nPlayer %d wins!", now);
    score[now] += state;
    printf("\nPlay again? ");
    scanf("%s", yn);
    if (yn[0] != 'y' && yn[0] != 'Y')
      break;
  }
  printf("\nThe final score is %d - %d", score[1], score[2]);
  printf("\nThanks for playing this game!");
  return 0;
}
