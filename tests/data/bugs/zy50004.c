/* Tic tac toe coursework */
#include <stdio.h>
#include <stdlib.h>
#define MAX 6

void BoardDawing(int grid[MAX][MAX], int dim);
int ResultChecking(int grid[MAX][MAX], int dim);
void Repeat(char text[], int times);

int main(void)
{
  int grid[MAX][MAX];
  int dim, pick, sign, outcome, filled, k;
  int winsO = 0, winsX = 0;
  char letter;

  printf("Welcome to play the game!\n");
  printf("Please choose the board size from 3 to 6: ");
  scanf("%d", &dim);
  while (dim > MAX || dim < 3) {
    printf("Please choose the board size from 3 to 6: ");
    scanf("%d", &dim);
  }

start:
  for (k = 0; k < MAX * MAX; k++)
    grid[k / MAX][k % MAX] = 0;
  sign = 1;
  filled = 0;
  BoardDawing(grid, dim);
  do {
    printf("Player %d, enter a number: ", sign > 0 ? 1 : 2);
    scanf("%d", &pick);
    while (pick >= dim * dim || pick < 0 || grid[pick / dim][pick % dim] != 0) {
      printf("Invalid move! Player %d, enter a number: ", sign > 0 ? 1 : 2);
      scanf("%d", &pick);
    }
    grid[pick / dim][pick % dim] = sign;
    filled = filled + 1;
    sign = -sign;
    BoardDawing(grid, dim);
    outcome = ResultChecking(grid, dim);
  } while (outcome == 0 && filled < dim * dim);

  if (outcome > 0) {
    printf("\nPlayer 1 wins!");
    winsO = winsO + 1;
  } else if (outcome < 0) {
    printf("\nPlayer 2 wins!");
    winsX = winsX + 1;
  } else {
    printf("\nA tied game!");
  }
  printf("\nPlay again? ");
  scanf("%c", &letter);
  if (letter == 'Y' || letter == 'y')
    goto start;

  printf("\nThe final score is %d - %d", winsO, winsX);
  printf("\nThanks for playing this game!");
  return 0;
}

/* O is +1 and X is -1, so add up each small square */
int ResultChecking(int grid[MAX][MAX], int dim)
{
  int w = (dim == 3) ? 3 : 4;
  int top, left, u, v, across, down, d1, d2;

  for (top = 0; top + w <= dim; top++)
    for (left = 0; left + w <= dim; left++) {
      d1 = 0;
      d2 = 0;
      for (u = 0; u < w; u++) {
        across = 0;
        down = 0;
        for (v = 0; v < w; v++) {
          across += grid[top + u][left + v];
          down += grid[top + v][left + u];
        }
        if (abs(across) == w) return across;
        if (abs(down) == w) return down;
        d1 += grid[top + u][left + u];
        d2 += grid[top + u][left + w - 1 - u];
      }
      if (abs(d1) == w) return d1;
      if (abs(d2) == w) return d2;
    }
  return 0;
}

void Repeat(char text[], int times)
{
  while (times-- > 0)
    printf("%s", text);
}

void BoardDawing(int grid[MAX][MAX], int dim)
{
  int u, v;

  system("cls");
  printf("\n\n     %dx%d Tic Tac Toe\n\n", dim, dim);
  printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
  for (u = 0; u < dim; u++) {
    Repeat("     |", dim - 1);
    printf("     \n");
    for (v = 0; v < dim; v++) {
      switch (grid[u][v]) {
        case 1:  printf("  O  "); break;
        case -1: printf("  X  "); break;
        default: printf("  %-2d ", u * dim + v);
      }
      printf("%c", v + 1 == dim ? '\n' : '|');
    }
    if (u + 1 == dim) {
      Repeat("     |", dim - 1);
      printf(" \n\n");
    } else {
      Repeat("_____|", dim - 1);
      printf("_____\n");
    }
  }
}
