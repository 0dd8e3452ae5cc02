#include <stdio.h>
#include <stdlib.h>

#define MAX 6
#define TRUE 1
#define FALSE 0

void repeat(const char *text, int times)
{
  while (times-- > 0)
    printf("%s", text);
}

void show_table(int n, char table[MAX][MAX])
{
  int a, b;

  system("cls");
  printf("\n\n     %dx%d Tic Tac Toe\n\n", n, n);
  printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
  for (a = 0; a < n; a++)
    {
      repeat("     |", n - 1);
      printf("     \n");
      for (b = 0; b < n; b++)
        {
          if (table[a][b])
            printf("  %-2c ", table[a][b]);
          else
            printf("  %-2d ", a * n + b);
          printf(b + 1 == n ? "\n" : "|");
        }
      if (a + 1 < n)
        {
          repeat("_____|", n - 1);
          printf("_____\n");
        }
    }
  repeat("     |", n - 1);
  printf(" \n\n");
}

int no_space(int n, char table[MAX][MAX])
{
  int a, b;

  for (a = 0; a < n; a++)
    {
      for (b = 0; b < n; b++)
        {
          if (table[a][b] == 0)
            return FALSE;
        }
      return TRUE;
    }
}

int scan_line(int n, char table[MAX][MAX], int a, int b, int da, int db, char mark)
{
  int streak = 0;

  for (; a < n && b < n && b >= 0; a += da, b += db)
    {
      streak = table[a][b] == mark ? streak + 1 : 0;
      if (streak == 4 || streak == n)
        return TRUE;
    }
  return FALSE;
}

int victory(int n, char table[MAX][MAX], char mark)
{
  int a, found = 0;

  for (a = 0; a < n; a++)
    {
      found += scan_line(n, table, a, 0, 0, 1, mark);
      found += scan_line(n, table, 0, a, 1, 0, mark);
      found += scan_line(n, table, a, 0, 1, 1, mark);
      found += scan_line(n, table, 0, a, 1, 1, mark);
      found += scan_line(n, table, 0, a, 1, -1, mark);
      found += scan_line(n, table, a, n - 1, 1, -1, mark);
    }
  return found > 0;
}

int main(void)
{
  int n, who, where, points[2] = { 0, 0 };
  char marks[] = "OX", more;

  printf("Welcome to play the game!\n");
  do
    {
      printf("Please choose the board size from 3 to 6: ");
      scanf("%d", &n);
    }
  while (n < 3 || n > MAX);
  do
    {
      char table[MAX][MAX] = { { 0 } };
      show_table(n, table);
      for (who = 0;; who = !who)
        {
          printf("Player %d, enter a number: ", who + 1);
          scanf("%d", &where);
          while (where < 0 || where >= n * n || table[where / n][where % n])
            {
              printf("Invalid move! Player %d, enter a number: ", who + 1);
              scanf("%d", &where);
            }
          table[where / n][where % n] = marks[who];
          show_table(n, table);
          if (victory(n, table, marks[who]))
            {
              printf("\nPlayer %d wins!", who + 1);
              points[who]++;
              break;
            }
          if (no_space(n, table))
            {
              printf("\nA tied game!");
              break;
            }
        }
      printf("\nPlay again? ");
      scanf(" %c", &more);
    }
  while (more == 'y' || more == 'Y');
  printf("\nThe final score is %d - %d", points[0], points[1]);
  printf("\nThanks for playing this game!");
  return 0;
}
