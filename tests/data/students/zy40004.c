#include <stdio.h>
#include <stdlib.h>

/* every box holds the text that is shown in it */
char label[36][12];
int boardSize;
int movesMade;

void BoardDawing(int whoseTurn);
int ResultChecking(void);

int main(void)
  {
  int points[2] = {0, 0};
  char line[40];
  int turn, pick, outcome, b;

  printf("Welcome to play the game!\n");
  for (boardSize = 0; boardSize < 3 || boardSize > 6; sscanf(line, "%d", &boardSize))
    {
    printf("Please choose the board size from 3 to 6: ");
    fgets(line, sizeof line, stdin);
    }
  do
    {
    /* put the numbers back */
    for (b = 0; b < 36; b++)
      sprintf(label[b], "%d", b);
    movesMade = 0;
    turn = 0;
    outcome = 0;
    BoardDawing(turn);
    while (outcome == 0)
      {
      printf("Player %d, enter a number: ", turn + 1);
      fgets(line, sizeof line, stdin);
      if (sscanf(line, "%d", &pick) < 1 || pick < 0 || pick >= boardSize * boardSize || label[pick][0] > '9')
        {
        printf("Invalid move! ");
        continue;
        }
      /* the mark replaces the number */
      strcpy(label[pick], turn ? "X" : "O");
      movesMade++;
      turn = !turn;
      BoardDawing(turn);
      outcome = ResultChecking();
      }
    if (outcome == 3)
      printf("\nA tied game!");
    else
      {
      printf("\nPlayer %d wins!", outcome);
      points[outcome - 1]++;
      }
    printf("\nPlay again? ");
    fgets(line, sizeof line, stdin);
    }
  while (line[0] == 'Y' || line[0] == 'y');
  printf("\nThe final score is %d - %d\nThanks for playing this game!", points[0], points[1]);
  return 0;
  }

/* the board, with a status line so that nobody forgets whose turn it is */
void BoardDawing(int whoseTurn)
  {
  int b;
  system("cls");
  printf("TIC TAC TOE     Move %d of %d     Next: %s\n\n", movesMade, boardSize * boardSize, whoseTurn ? "X" : "O");
  for (b = 0; b < boardSize * boardSize; b++)
    {
    printf("( %2s )", label[b]);
    if ((b + 1) % boardSize == 0)
      printf("\n\n");
    }
  printf("Key: O = Player 1, X = Player 2, 0-%d = free\n\n", boardSize * boardSize - 1);
  }

/* free boxes all have different text, so equal text means equal marks */
int ResultChecking(void)
  {
  int need = boardSize < 4 ? 3 : 4;
  int gap[4];
  int b, g, m;
  gap[0] = 1;
  gap[1] = boardSize;
  gap[2] = boardSize + 1;
  gap[3] = boardSize - 1;
  for (b = 0; b < boardSize * boardSize; b++)
    for (g = 0; g < 4; g++)
      {
      if (g != 0 && b / boardSize + need > boardSize)
        continue;
      if ((g == 0 || g == 2) && b % boardSize + need > boardSize)
        continue;
      if (g == 3 && b % boardSize < need - 1)
        continue;
      m = 1;
      while (m < need && strcmp(label[b], label[b + m * gap[g]]) == 0)
        m++;
      if (m == need)
        return label[b][0] == 'O' ? 1 : 2;
      }
  /* the last box is number size*size-1 */
  if (movesMade == boardSize * boardSize - 1)
    return 3;
  return 0;
  }
