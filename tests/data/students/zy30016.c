#include <stdio.h>
#include <stdlib.h>

/* Function: ResultChecking
   Gives back 1 when the symbol has made a line on the game board */
int ResultChecking(char game_board[], int board_size, char symbol)
{
   int from, to, needed = 3;
   if (board_size >= 4)
      needed = 4;
   /* try every pair of boxes as the two ends of a line */
   for (from = 0; from < board_size * board_size; from++)
   {
      for (to = from + 1; to < board_size * board_size; to++)
      {
         int rise = to / board_size - from / board_size;
         int run = abs(to % board_size - from % board_size);
         int here = from;
         if ((rise != 0 && rise != needed - 1) || (run != 0 && run != needed - 1))
            continue;
         while (here <= to && game_board[here] == symbol)
            here = here + (to - from) / (needed - 1);
         if (here > to)
            return 1;
      }
   }
   return 0;
}

/* Function: BoardDawing
   Puts the game board on the screen */
void BoardDawing(char game_board[], int board_size)
{
   char *gaps[] = {"     |     |", "     |     |     |", "     |     |     |     |", "     |     |     |     |     |"};
   int box_number, dash;
   system("cls");
   printf("\n\n     %dx%d Tic Tac Toe\n\n", board_size, board_size);
   printf("Player 1 (O)  -  Player 2 (X)\n\n\n%s\n", gaps[board_size - 3]);
   for (box_number = 0; box_number < board_size * board_size; box_number++)
   {
      if (box_number > 0 && box_number % board_size == 0)
      {
         printf("\n_____");
         for (dash = 1; dash < board_size; dash++)
            printf("|_____");
         printf("\n%s\n", gaps[board_size - 3]);
      }
      else if (box_number > 0)
         printf("|");
      if (game_board[box_number] == 'e')
         printf("  %-2d ", box_number);
      else
         printf("  %c  ", game_board[box_number]);
   }
   printf("\n%s\n\n", gaps[board_size - 3]);
}

int main()
{
   char game_board[36], play_again, symbols[3] = {'e', 'O', 'X'};
   int board_size, user_input, current_player, free_boxes, has_won;
   int score_one, score_two;

   printf("Welcome to paly the game!\n");
   do
   {
      printf("Please choose the board size from 3 to 6: ");
      scanf("%d", &board_size);
   } while (board_size > 6 || board_size < 3);

   do
   {
      /* e stands for empty */
      for (free_boxes = 0; free_boxes < board_size * board_size; free_boxes++)
         game_board[free_boxes] = symbols[0];
      current_player = 2;
      BoardDawing(game_board, board_size);
      do
      {
         if (current_player == 2)
            current_player = 1;
         else
            current_player = 2;
         printf("Player %d, enter a number: ", current_player);
         scanf("%d", &user_input);
         while (!(user_input >= 0 && user_input < board_size * board_size && game_board[user_input] == 'e'))
         {
            printf("Invalid move! Player %d, enter a number: ", current_player);
            scanf("%d", &user_input);
         }
         game_board[user_input] = symbols[current_player];
         free_boxes--;
         has_won = ResultChecking(game_board, board_size, symbols[current_player]);
         BoardDawing(game_board, board_size);
      } while (has_won == 0 && free_boxes != 0);

      if (has_won == 0)
         printf("\nA tied game!");
      else
         printf("\nPlayer %d win!", current_player);
      if (has_won && current_player == 1)
         score_one++;
      if (has_won && current_player == 2)
         score_two++;
      printf("\nPlay again? ");
      scanf("\n%c", &play_again);
   } while (play_again == 89 || play_again == 121);

   printf("\nThe final score is %d - %d", score_one, score_two);
   printf("\nThanks for playing this game!");
   return 0;
}
