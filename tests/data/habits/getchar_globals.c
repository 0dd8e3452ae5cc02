/* Globals, goto, getchar and no stdlib.h, as in a first term. */
#include <stdio.h>
int n, a, b, turn;
char sq[36];

/* reads digits up to the end of the line */
int number(){
  int c, v = 0;
  while((c = getchar()) != '\n') v = v * 10 + c - '0';
  return v;
}

/* draws the board */
void BoardDawing(){
  int i, j;
  system("cls");
  printf("\n\n     %dx%d Tic Tac Toe\n\n", n, n);
  printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
  for(i = 0; i < n; i++){
    for(j = 1; j < n; j++) printf("     |");
    printf("     \n");
    for(j = i * n; j < i * n + n; j++){
      if(sq[j]) printf("  %c  ", sq[j]);
      else if(j < 10) printf("  %d  ", j);
      else printf("  %d ", j);
      printf(j % n == n - 1 ? "\n" : "|");
    }
    for(j = 1; j < n; j++) printf(i < n - 1 ? "_____|" : "     |");
    printf(i < n - 1 ? "_____\n" : " \n\n");
  }
}

/* 1 for a win, 0 for a tie, -1 to go on */
int ResultChecking(){
  int k = n > 3 ? 4 : 3, i, j, m, full = 1;
  for(i = 0; i < n; i++)
    for(j = 0; j < n; j++){
      char c = sq[i * n + j];
      int h = j + k <= n, v = i + k <= n, d = h && v, e = v && j >= k - 1;
      if(!c){ full = 0; continue; }
      for(m = 1; m < k; m++){
        h = h && sq[i * n + j + m] == c;
        v = v && sq[(i + m) * n + j] == c;
        d = d && sq[(i + m) * n + j + m] == c;
        e = e && sq[(i + m) * n + j - m] == c;
      }
      if(h || v || d || e) return 1;
    }
  return full - 1;
}

main(){
  int i, r;
  printf("Welcome to play the game!\n");
size:
  printf("Please choose the board size from 3 to 6: ");
  n = number();
  if(n < 3 || n > 6) goto size;
game:
  /* wipe the board */
  for(i = 0; i < 36; i++) sq[i] = 0;
  turn = 2;
  BoardDawing();
  do{
    turn = turn % 2 + 1;
ask:
    printf("Player %d, enter a number: ", turn);
    i = number();
    if(i >= n * n || sq[i]){
      printf("Invalid move! ");
      goto ask;
    }
    sq[i] = turn == 1 ? 'O' : 'X';
    BoardDawing();
  }while((r = ResultChecking()) == -1);
  /* say who won */
  if(r) printf("\nPlayer %d wins!", turn), turn == 1 ? a++ : b++;
  else printf("\nA tied game!");
  printf("\nPlay again? ");
  i = getchar();
  while(getchar() != '\n');
  if(i == 'y' || i == 'Y') goto game;
  printf("\nThe final score is %d - %d", a, b);
  printf("\nThanks for playing this game!");
}
