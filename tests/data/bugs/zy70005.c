#include <stdio.h>
#include <stdlib.h>

int main()
{
  char b[36];
  int n, i, j, k, r, c, x, turn, moves, len, over;
  int w1 = 0, w2 = 0;
  char ch;

  printf("Welcome to play the game!\n");
ask:
  printf("Please choose the board size from 3 to 6: ");
  scanf("%d", &n);
  if (n < 3) goto ask;
  if (n > 6) goto ask;
  len = 4;
  if (n == 3) len = 3;
  moves = 0;
start:
  for (i = 0; i < 36; i++) b[i] = '.';
  turn = 1;
  over = 0;
paint:
  system("cls");
  printf("\n\n     %dx%d Tic Tac Toe\n\n", n, n);
  printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
  for (i = 0; i < n; i++) {
    for (j = 1; j < n; j++) printf("     |");
    printf("     \n");
    for (j = 0; j < n; j++) {
      k = i * n + j;
      if (b[k] == '.') printf("  %-2d ", k);
      if (b[k] != '.') printf("  %c  ", b[k]);
      if (j + 1 < n) printf("|");
    }
    printf("\n");
    if (i + 1 == n) break;
    for (j = 1; j < n; j++) printf("_____|");
    printf("_____\n");
  }
  for (j = 1; j < n; j++) printf("     |");
  printf(" \n\n");
  if (over == 1) goto won;
  if (moves == n * n) goto tie;
  printf("Player %d, enter a number: ", turn);
input:
  scanf("%d", &x);
  if (x < 0 || x >= n * n || b[x] != '.') {
    printf("Invalid move! Player %d, enter a number: ", turn);
    goto input;
  }
  if (turn == 1) ch = 'O'; else ch = 'X';
  b[x] = ch;
  moves++;
  for (r = 0; r < n; r++)
    for (c = 0; c < n; c++) {
      for (k = 0; c + k < n && b[r * n + c + k] == ch; k++);
      if (k >= len) over = 1;
      for (k = 0; r + k < n && b[(r + k) * n + c] == ch; k++);
      if (k >= len) over = 1;
      for (k = 0; r + k < n && c + k < n && b[(r + k) * n + c + k] == ch; k++);
      if (k >= len) over = 1;
      for (k = 0; r + k < n && c - k >= 0 && b[(r + k) * n + c - k] == ch; k++);
      if (k >= len) over = 1;
    }
  if (over == 0) turn = turn % 2 + 1;
  goto paint;
won:
  printf("\nPlayer %d wins!", turn);
  if (turn == 1) w1 = w1 + 1; else w2 = w2 + 1;
  goto end;
tie:
  printf("\nA tied game!");
end:
  printf("\nPlay again? ");
  scanf(" %c", &ch);
  if (ch == 'Y' || ch == 'y') goto start;
  printf("\nThe final score is %d - %d", w1, w2);
  printf("\nThanks for playing this game!");
  return 0;
}
