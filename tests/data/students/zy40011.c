/* Tic Tac Toe with bits.
   Bit 8*row+column of a mask is set when the player has that box.
   The two spare columns stop a line from running into the next row. */
#include <stdio.h>
#include <stdlib.h>

typedef unsigned long long mask_t;

#define BIT(box) (1ULL << (8 * ((box) / order) + (box) % order))
#define EACH(i) for (int i = 0; i < order; ++i)

static int order;
static mask_t side[2];

/* Shifting a mask and ANDing it with itself leaves the starts of lines. */
int
ResultChecking (mask_t m)
{
  static const int shifts[] = { 1, 7, 8, 9 };

  for (int s = 0; s < 4; ++s)
    {
      mask_t three = m & (m >> shifts[s]) & (m >> 2 * shifts[s]);
      if (order == 3 ? three != 0 : (three & (m >> 3 * shifts[s])) != 0)
        return 1;
    }
  return 0;
}

/* Show both masks. */
void
BoardDawing (void)
{
  system ("cls");
  printf ("\n\n     %dx%d Tic Tac Toe\n\n"
          "Player 1 (O)  -  Player 2 (X)\n\n\n", order, order);
  EACH (y)
    {
      EACH (x)
        printf ("%s%5s", x ? "|" : "", "");
      EACH (x)
        {
          int box = y * order + x;
          printf ("%c  ", x ? '|' : '\n');
          if ((side[0] | side[1]) & BIT (box))
            printf ("%-3c", (side[0] & BIT (box)) ? 'O' : 'X');
          else
            printf ("%-3d", box);
        }
      EACH (x)
        printf ("%c%s", x ? '|' : '\n', y + 1 == order ? "     " : "_____");
      puts ("");
    }
  puts ("");
}

/* Give up on bad input. */
static void
fail (const char *why)
{
  printf ("%s\n", why);
  exit (1);
}

void
main (void)
{
  int wins[2] = { 0, 0 }, ch;

  printf ("Welcome to play the game!\n");
  do
    printf ("Please choose the board size from 3 to 6: ");
  while (scanf ("%d", &order) == 1 && (order < 3 || order > 6));

  do
    {
      int ply = 0, box;

      side[0] = side[1] = 0;
      for (BoardDawing (); ply < order * order; ++ply)
        {
          printf ("Player %d, enter a number: ", (ply & 1) + 1);
          if (scanf ("%d", &box) != 1 || box < 0 || box >= order * order)
            fail ("Invalid move!");
          while ((side[0] | side[1]) & BIT (box))
            {
              printf ("Invalid move! Player %d, enter a number: ", (ply & 1) + 1);
              if (scanf ("%d", &box) != 1 || box < 0 || box >= order * order)
                fail ("Invalid move!");
            }
          side[ply & 1] |= BIT (box);
          BoardDawing ();
          if (ResultChecking (side[ply & 1]))
            break;
        }
      if (ply < order * order)
        {
          ++wins[ply & 1];
          printf ("\nPlayer %d wins!", (ply & 1) + 1);
        }
      else
        printf ("\nA tied game!");
      printf ("\nPlay again? ");
      /* skip white space */
      while ((ch = getchar ()) == '\n' || ch == ' ')
        continue;
    }
  while ((ch | 32) == 'y');

  printf ("\nThe final score is %d - %d\nThanks for playing this game!", wins[0], wins[1]);
}
