#include <stdio.h>
#include <stdlib.h>
#include <stdbool.h>

//=========================== drawing ===========================
void BoardDawing ( int dim , char map[dim][dim] )
{
   system ( "cls" ) ;
   printf ( "\n\n     Tic Tac Toe %d by %d\n\n" , dim , dim ) ;
   printf ( "Player 1 (O)  -  Player 2 (X)\n\n\n" ) ;
   for ( int u = 0 ; u < dim ; u++ )
   {
      printf ( "     " ) ;
      for ( int w = 1 ; w < dim ; w++ ) printf ( "|     " ) ;
      for ( int w = 0 ; w < dim ; w++ )
      {
         printf ( w == 0 ? "\n" : "|" ) ;
         if ( map[u][w] == '.' ) printf ( "  %-2d " , w + dim * u ) ;
         else printf ( "  %c  " , map[u][w] ) ;
      }
      const char *floor_text = u + 1 < dim ? "_____" : "     " ;
      printf ( "\n%s" , floor_text ) ;
      for ( int w = 1 ; w < dim ; w++ ) printf ( "|%s" , floor_text ) ;
      printf ( "\n" ) ;
   }
   printf ( "\n" ) ;
}

//=========================== checking ==========================
bool ResultChecking ( int dim , char map[dim][dim] , char token )
{
   int enough = 3 + ( dim > 3 ) ;
   int streak ;

   // horizontal
   for ( int u = 0 ; u < dim ; u++ )
   {
      streak = 0 ;
      for ( int w = 0 ; w < dim ; w++ )
      {
         if ( map[u][w] != token ) streak = 0 ;
         else if ( ++streak == enough ) return true ;
      }
   }
   // vertical
   streak = 0 ;
   for ( int w = 0 ; w < dim ; w++ )
   {
      for ( int u = 0 ; u < dim ; u++ )
      {
         if ( map[u][w] != token ) streak = 0 ;
         else if ( ++streak == enough ) return true ;
      }
   }
   // all the slopes, left and right together
   for ( int shift = -2 ; shift <= 2 ; shift++ )
   {
      int mirror = streak = 0 ;
      for ( int u = 0 ; u < dim ; u++ )
      {
         if ( u + shift < 0 || u + shift >= dim ) continue ;
         streak = map[u][u + shift] == token ? streak + 1 : 0 ;
         mirror = map[u][dim - 1 - u - shift] == token ? mirror + 1 : 0 ;
         if ( streak == enough || mirror == enough ) return true ;
      }
   }
   return false ;
}

//============================= main ============================
int main ( )
{
   int dim , circles = 0 , crosses = 0 ;
   bool quit = false ;

   printf ( "Welcome to play the game!\n" ) ;
   while ( printf ( "Please choose the board size from 3 to 6: " ) && scanf ( "%d" , &dim ) == 1 )
   {
      if ( dim >= 3 && dim <= 6 ) break ;
   }
   char map[dim][dim] ;
   while ( !quit )
   {
      bool second = true , won = false ;
      int used = 0 , spot ;
      char key ;
      for ( spot = 0 ; spot < dim * dim ; spot++ ) map[spot / dim][spot % dim] = '.' ;
      BoardDawing ( dim , map ) ;
      while ( !won && used++ < dim * dim )
      {
         second = !second ;
         printf ( "Player %d, enter a number: " , second + 1 ) ;
         scanf ( "%d" , &spot ) ;
         while ( !( spot >= 0 && spot < dim * dim && map[spot / dim][spot % dim] == '.' ) )
         {
            printf ( "Invalid move! Player %d, enter a number: " , second + 1 ) ;
            scanf ( "%d" , &spot ) ;
         }
         map[spot / dim][spot % dim] = second ? 'X' : 'O' ;
         BoardDawing ( dim , map ) ;
         won = ResultChecking ( dim , map , second ? 'X' : 'O' ) ;
      }
      if ( won ) printf ( "\nPlayer %d wins!" , second + 1 ) ;
      else printf ( "\nA tied game!" ) ;
      if ( won && second ) crosses++ ;
      if ( won && !second ) circles++ ;
      printf ( "\nDo you want to play again? " ) ;
      scanf ( " %c" , &key ) ;
      quit = key != 'Y' && key != 'y' ;
   }
   printf ( "\nThe final score is %d - %d" , circles , crosses ) ;
   printf ( "\nThanks for playing this game!" ) ;
   return 0 ;
}
