#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char field[36];
int side = 0;

void refresh() {
  char top[50] = "", under[50] = "";
  for (int i = 1; i < side; i++) {
    strcat(top, "     |");
    strcat(under, "_____|");
  }
  system("cls");
  printf("\n\n     %dx%d Tic Tac Toe\n\n", side, side);
  printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
  for (int i = 0; i < side; i++) {
    printf("%s     \n", top);
    for (int j = 0; j < side; j++) {
      int here = i * side + j;
      if (field[here] == '#') printf("  %-2d ", here);
      else printf("  %c  ", field[here]);
      if (j < side - 1) printf("|");
    }
    if (i < side - 1) printf("\n%s_____\n", under);
    else printf("\n%s \n\n", top);
  }
}

// copy each line into a word and look for OOOO or XXXX
int look(int y, int x, int sy, int sx) {
  char word[8];
  int l = 0;
  while (y < side && x < side && x > -1) {
    word[l++] = field[y * side + x];
    y = y + sy;
    x = x + sx;
  }
  word[l] = '\0';
  if (strstr(word, side == 3 ? "OOO" : "OOOO")) return 1;
  if (strstr(word, side == 3 ? "XXX" : "XXXX")) return 2;
  return 0;
}

int state() {
  for (int i = 0; i < side * side; i++)
    for (int sx = -1; sx <= 1; sx++) {
      if (look(i / side, i % side, 1, sx)) return look(i / side, i % side, 1, sx);
      if (look(i / side, i % side, 0, 1)) return look(i / side, i % side, 0, 1);
    }
  for (int i = 0; i < side * side; i++)
    if (field[i] == '#') return 0;
  return 3;
}

int main() {
  int me = 0, you = 0, user, spot, mistake;
  char cont = 'Y';
  printf("Welcome to play the game!\n");
  while (side > 6 || side < 3) {
    printf("Please choose the board size from 3 to 6: ");
    scanf("%d", &side);
  }
  while (cont == 'Y' || cont == 'y') {
    memset(field, '#', 36);
    user = 1;
    mistake = 0;
    refresh();
    while (state() == 0) {
      if (mistake) printf("Invalid move! ");
      printf("Player %d, enter a number: ", user);
      scanf("%d", &spot);
      if (spot > -1 && spot < side * side && field[spot] == '#') {
        field[spot] = user == 1 ? 'O' : 'X';
        mistake = 0;
        refresh();
      } else {
        mistake = 1;
      }
      user = user == 1 ? 2 : 1;
    }
    switch (state()) {
      case 1: printf("\nPlayer 1 wins!"); me++; break;
      case 2: printf("\nPlayer 2 wins!"); you++; break;
      case 3: printf("\nA tied game!"); break;
    }
    printf("\nPlay again? ");
    scanf(" %c", &cont);
  }
  printf("\nThe final score is %d - %d", me, you);
  printf("\nThanks for playing this game!");
  return 0;
}
