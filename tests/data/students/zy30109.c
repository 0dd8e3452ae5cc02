#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct session
{
  int cols, cells;
  int credit[2];
  char face[36][12];
};

static int
matching (struct session *s, int at, int hop)
{
  int last = at + hop * (s->cols > 3 ? 3 : 2);
  if (last >= s->cells)
    return 0;
  for (; at != last; at += hop)
    {
      if (abs (at % s->cols - (at + hop) % s->cols) > 1)
        return 0;
      if (strcmp (s->face[at], s->face[last]))
        return 0;
    }
  return 1;
}

int
ResultChecking (struct session *s)
{
  int at, found = 0;
  char spare;
  for (at = 0; at < s->cells; at++)
    found |= matching (s, at, 1) | matching (s, at, s->cols - 1)
      | matching (s, at, s->cols) | matching (s, at, s->cols + 1);
  return found;
}

void
BoardDawing (struct session *s)
{
  int at, k;
  system ("cls");
  printf ("\n\n     %dx%d Tic Tac Toe\n\n", s->cols, s->cols);
  printf ("Player 1 (O)  -  Player 2 (X)\n\n\n");
  for (at = 0; at < s->cells; at += s->cols)
    {
      for (k = 1; k < s->cols; k++)
        printf ("%-5s|", "");
      printf ("%-5s\n  %-3s", "", s->face[at]);
      for (k = 1; k < s->cols; k++)
        printf ("|  %-3s", s->face[at + k]);
      printf ("\n");
      for (k = 1; k < s->cols; k++)
        printf ("%-5s|", at + s->cols < s->cells ? "_____" : "");
      printf (at + s->cols < s->cells ? "_____\n" : " \n\n");
    }
}

static void
contest (struct session *s)
{
  int at, ticks;
  for (at = 0; at < s->cells; at++)
    snprintf (s->face[at], 12, "%d", at);
  BoardDawing (s);
  for (ticks = 0; ticks < s->cells;)
    {
      printf ("Player %d, enter a number: ", (ticks & 1) + 1);
      if (scanf ("%d", &at) < 1)
        exit (1);
      if (at < 0 || at >= s->cells || s->face[at][0] >= 'A')
        {
          printf ("Invalid move! ");
          continue;
        }
      strcpy (s->face[at], ticks & 1 ? "X" : "O");
      BoardDawing (s);
      if (ResultChecking (s))
        {
          s->credit[ticks & 1]++;
          printf ("\nPlayer %d wins!", (ticks & 1) + 1);
          return;
        }
      ticks++;
    }
  printf ("\nA tied game!");
}

int
main (void)
{
  static struct session s;
  char response[32];
  printf ("Welcome to play the game!\n");
  do
    printf ("Please choose the board size from 3 to 6: ");
  while (scanf ("%d", &s.cols) == 1 && (s.cols < 3 || s.cols > 6));
  s.cells = s.cols * s.cols;
  do
    {
      contest (&s);
      printf ("\nPlay again? ");
    }
  while (scanf ("%31s", response) == 1 && strpbrk (response, "Yy") == response);
  printf ("\nThe final score is %d - %d", s.credit[0], s.credit[1]);
  printf ("\nThanks for playing this game!");
  return 0;
}
