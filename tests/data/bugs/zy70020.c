#include <stdio.h>
#include <stdlib.h>
int lines[60][4], howmany, per;
char xo[36];
int big;

void add(int from, int jump)
{
 int q;
 for (q=0; q<per; q++) lines[howmany][q] = from + q*jump;
 howmany++;
}
void makelines()
{
 int r, c;
 per = 4;
 if (big == 3) per = 3;
 for (r=0; r<big; r++)
 for (c=0; c<big; c++)
 {
  if (c+per <= big) add(r*big+c, 1);
  if (r+per <= big) add(r*big+c, big);
  if (r+per <= big && c+per <= big) add(r*big+c, big+1);
  if (r+per <= big && c+1 >= per) add(r*big+c, big-1);
 }
}
int anyline(char thing)
{
 int l, q, got;
 for (l=0; l<howmany; l++)
 {
  got = 0;
  for (q=0; q<per; q++) if (xo[lines[l][q]] == thing) got++;
  if (got == per) return 1;
 }
 return 0;
}
void printit()
{
 int r, c, q=0;
 system("cls");
 printf("\n\n     %dx%d Tic Tac Toe\n\n", big, big);
 printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
 for (r=1; r<=big; r++)
 {
  for (c=1; c<=big; c++) printf(c<big ? "     |" : "     \n");
  for (c=1; c<=big; c++, q++)
  {
   if (xo[q] == ' ') printf("  %-2d ", q); else printf("  %c  ", xo[q]);
   printf(c<big ? "|" : "\n");
  }
  if (r<big) for (c=1; c<=big; c++) printf(c<big ? "_____|" : "_____\n");
  else for (c=1; c<=big; c++) printf(c<big ? "     |" : " \n");
 }
 printf("\n");
}
int main()
{
 int q, guy, typed, status, one=0, two=0;
 char yes;
 printf("Welcome to play the game!\n");
 do { printf("Please choose the board size from 3 to 6: "); scanf("%d", &big); } while (big<3 || big>6);
 makelines();
 do
 {
  for (q=0; q<36; q++) xo[q] = ' ';
  status = 0;
  q = 0;
  while (status == 0)
  {
   printit();
   guy = 1 + q%2;
   printf("Player %d, enter a number: ", guy);
   scanf("%d", &typed);
   while (typed<0 || typed>=big*big || xo[typed]!=' ')
   {
    printf("Invalid move! Player %d, enter a number: ", guy);
    scanf("%d", &typed);
   }
   if (guy == 1) xo[typed] = 'O'; else xo[typed] = 'X';
   q++;
   if (anyline(xo[typed])) status = guy;
   else if (q == big*big) status = 3;
  }
  if (status == 3) printf("\nA tied game!");
  else printf("\nPlayer %d wins!", status);
  if (status == 1) one++;
  if (status == 2) two++;
  printf("\nPlay again? ");
  scanf(" %c", &yes);
 } while (yes == 'Y');
 printf("\nThe final score is %d - %d", one, two);
 printf("\nThanks for playing this game!");
 return 0;
}
