#include <stdio.h>
#include <stdlib.h>
/* list of all the winning lines, made once at the start */
int lines[60][4], nlines;
  int D, per;
char place[36];

void addline(int from, int jump)
{
int q;
      for (q = 0; q < per; q++) {
  lines[nlines][q] = from + q * jump;
      }
   nlines++;
}

/* work out the lines for this size */
void makelines(void)
{
      int at;
  per = D - (D > 4) - (D > 5);
for (at = 0; at < D * D; at++) {
int low = at / D <= D - per;
        if (at % D <= D - per) { addline(at, 1); }
  if (low) { addline(at, D); }
            if (low && at % D <= D - per) { addline(at, D + 1); }
if (low && at % D >= per - 1) { addline(at, D - 1); }
}
}

/* gives the letter of the winner, or 0 */
char ResultChecking(void)
{
int w, q;
     for (w = 0; w < nlines; w++) {
  char all = place[lines[w][0]];
          for (q = 1; q < per; q++) {
     if (place[lines[w][q]] != all) { all = 0; }
          }
if (all) { return all; }
     }
        return 0;
}

/* the three text lines of a row are built side by side */
void BoardDawing(void)
{
char top[80], mid[80], bot[80];
       int at, o;
  system("cls");
printf("\n\n     %dx%d Tic Tac Toe\n\n", D, D);
       printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
  for (at = 0; at < D * D; at++) {
  o = at % D * 6;
sprintf(top + o, "     |");
         sprintf(bot + o, at < D * D - D ? "_____|" : "     |");
   if (place[at]) { sprintf(mid + o, "  %c  |", place[at]); }
   else { sprintf(mid + o, "  %-2d |", at); }
if (at == D * D - 1) { bot[o + 1] = 0; }
      if (at % D == D - 1) {
   top[o + 5] = mid[o + 5] = bot[o + 5] = 0;
printf("%s\n%s\n%s\n", top, mid, bot);
      }
  }
            printf("\n");
}

int main(void)
{
   int ow = 0, xw = 0, gone, at;
char yes[30];
printf("Welcome to play the game!\n");
        do {
   printf("Please choose the board size from 3 to 6: ");
scanf("%d", &D);
        } while (D < 3 || D > 6);
  makelines();
next_game:
at = 36;
     while (at--) { place[at] = 0; }
  BoardDawing();
/* keep moving until a line or no space */
for (gone = 0; gone != D * D && !ResultChecking(); ++gone) {
int tries = 0;
      do {
if (tries++) { printf("Invalid move! "); }
    printf("Player %c, enter a number: ", '1' + gone % 2);
          scanf("%d", &at);
      } while ((unsigned)at >= (unsigned)(D * D) || place[at]);
  place[at] = gone % 2 ? 'X' : 'O';
BoardDawing();
}
      if (ResultChecking() == 'O') { ++ow; printf("\nPlayer 1 wins!"); }
  if (ResultChecking() == 'X') { ++xw; printf("\nPlayer 2 wins!"); }
if (ResultChecking() == 0) { printf("\nA tied game!"); }
     printf("\nPlay again? ");
scanf("%29s", yes);
   if (yes[0] == 'y' || yes[0] == 'Y') { goto next_game; }
         printf("\nThe final score is %d - %d", ow, xw);
printf("\nThanks for playing this game!");
  return 0;
}
