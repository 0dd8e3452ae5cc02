#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int owner[36];
int lineList[60][4];
int lineCount, lineSize, edge;

void addLine(int first, int jump)
{
  for (int z = 0; z < lineSize; z++)
    lineList[lineCount][z] = first + z * jump;
  lineCount++;
}

// work out all the ways to win once, at the start
void makeLines()
{
  lineSize = edge;
  if (lineSize > 4)
    lineSize = 4;
  for (int a = 0; a < edge; a++)
    for (int b = 0; b <= edge - lineSize; b++)
    {
      addLine(a * edge + b, 1);
      addLine(b * edge + a, edge);
      if (a <= edge - lineSize)
      {
        addLine(a * edge + b, edge + 1);
        addLine(a * edge + b + lineSize - 1, edge - 1);
      }
    }
}

int ResultChecking()
{
  for (int l = 0; l < lineCount; l++)
  {
    int product = 1;
    for (int z = 0; z < lineSize; z++)
      product *= owner[lineList[l][z]];
    if (product == 1)
      return 1;
    if (product == (lineSize == 3 ? 8 : 16))
      return 2;
  }
  for (int z = 0; z < edge * edge; z++)
    if (!owner[z])
      return -1;
  return 0;
}

void BoardDawing()
{
  const char *spaces[] = {"     |     |", "     |     |     |", "     |     |     |     |",
                          "     |     |     |     |     |"};
  system("cls");
  printf("\n\n     %dx%d Tic Tac Toe\n\n", edge, edge);
  printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
  for (int a = 0; a < edge; a++)
  {
    if (a > 0)
    {
      printf("_____");
      for (int b = 1; b < edge; b++)
        printf("|_____");
      printf("\n");
    }
    printf("%s     \n", spaces[edge - 3]);
    for (int z = a * edge; z < (a + 1) * edge; z++)
    {
      char after = (z + 1) % edge ? '|' : '\n';
      if (owner[z])
        printf("  %c  %c", " OX"[owner[z]], after);
      else
        printf("  %-2d %c", z, after);
    }
  }
  printf("%s \n\n", spaces[edge - 3]);
}

int main()
{
  int totals[2] = {0, 0};
  char response[32];

  printf("Welcome to play the game!\n");
  while (edge > 6 || edge < 3)
  {
    printf("Please choose the board size from 3 to 6: ");
    scanf("%d", &edge);
  }
  makeLines();
  do
  {
    int active = 1, verdict = -1, wanted;
    memset(owner, 0, edge * edge);
    BoardDawing();
    while (verdict < 0)
    {
      int tries = 0;
      do
      {
        printf("%sPlayer %d, enter a number: ", tries++ ? "Invalid move! " : "", active);
        if (scanf("%d", &wanted) == EOF)
          return 1;
      } while (wanted < 0 || wanted >= edge * edge || owner[wanted]);
      owner[wanted] = active;
      active = active == 1 ? 2 : 1;
      BoardDawing();
      verdict = ResultChecking();
    }
    if (verdict == 0)
      printf("\nA tied game!");
    else
    {
      totals[verdict - 1]++;
      printf("\nPlayer %d wins!", verdict);
    }
    printf("\nPlay again? ");
    scanf("%31s", response);
  } while (response[0] == 'Y' || response[0] == 'y');
  printf("\nThe final score is %d - %d", totals[0], totals[1]);
  printf("\nThanks for playing this game!");
  return 0;
}
