#include <stdio.h>
#include <stdlib.h>

#define GOING 0
#define P1_WON 1
#define P2_WON 2
#define DRAW 3

/* the array is bigger than the board so the checks never go outside it */
int Map[10][11];
int Size, Score_1, Score_2;

void BoardDawing(void)
   {
   int Row, Col;
   system("cls");
   printf("\n\n%6dx%d Tic Tac Toe\n\n", Size, Size);
   printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
   for (Row = 1; Row <= Size; Row++)
      {
      for (Col = 2; Col <= Size; Col++)
         printf("%6s", "|");
      printf("%5s\n", "");
      for (Col = 1; Col <= Size; Col++)
         {
         if (Map[Row][Col])
            printf("%3c  ", Map[Row][Col] == 1 ? 'O' : 'X');
         else
            printf("  %-2d ", (Row - 1) * Size + Col - 1);
         printf("%s", Col < Size ? "|" : "\n");
         }
      for (Col = 2; Col <= Size; Col++)
         printf("%6s", Row < Size ? "_____|" : "|");
      printf("%s\n", Row < Size ? "_____" : " ");
      }
   printf("\n");
   }

int ResultChecking(void)
   {
   int Row, Col, V, Spaces = 0;
   int Small = (Size == 3);
   for (Row = 1; Row <= Size; Row++)
      for (Col = 1; Col <= Size; Col++)
         {
         V = Map[Row][Col];
         if (V == 0)
            Spaces++;
         else if (Map[Row][Col+1] == V && Map[Row][Col+2] == V && (Small || Map[Row][Col+3] == V))
            return V;
         else if (Map[Row+1][Col] == V && Map[Row+2][Col] == V && (Small || Map[Row+3][Col] == V))
            return V;
         else if (Map[Row+1][Col+1] == V && Map[Row+2][Col+2] == V && (Small || Map[Row+3][Col+3] == V))
            return V;
         else if (Map[Row+1][Col-1] == V && Map[Row+2][Col-2] == V && (Small || Map[Row+3][Col-3] == V))
            return V;
         }
   return Spaces ? GOING : DRAW;
   }

void Announce(int Result)
   {
   if (Result == DRAW)
      printf("\nA tied game!");
   else
      printf("\nPlayer %d wins!", Result);
   switch (Result)
      {
      case P1_WON:
         Score_1++;
      case P2_WON:
         Score_2++;
         break;
      default:
         break;
      }
   }

int main(void)
   {
   int Who, Box, Key, I, J;
   printf("Welcome to play the game!\n");
   do
      {
      printf("Please choose the board size from 3 to 6: ");
      scanf("%d", &Size);
      }
   while (!(3 <= Size && Size <= 6));
   do
      {
      for (I = 1; I <= 6; I++)
         for (J = 1; J <= 6; J++)
            Map[I][J] = 0;
      BoardDawing();
      for (Who = 1; ResultChecking() == GOING; Who = 3 - Who)
         {
         while (1)
            {
            printf("Player %d, enter a number: ", Who);
            scanf("%d", &Box);
            I = Box / Size + 1;
            J = Box % Size + 1;
            if (Box >= 0 && I <= Size && Map[I][J] == 0)
               break;
            printf("Invalid move! ");
            }
         Map[I][J] = Who;
         BoardDawing();
         }
      Announce(ResultChecking());
      printf("\nPlay again? ");
      do
         Key = getchar();
      while (Key == '\n' || Key == ' ');
      }
   while (Key == 'Y' || Key == 'y');
   printf("\nThe final score is %d - %d", Score_1, Score_2);
   printf("\nThanks for playing this game!");
   return 0;
   }
