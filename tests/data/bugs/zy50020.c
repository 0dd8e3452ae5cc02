#include <stdio.h>
#include <stdlib.h>

enum stage { SIZE, SETUP, MOVE, ASK, DONE };

void BoardDawing(char *s, int d) {
  int k, w;
  system("cls");
  printf("\n\n     %dx%d Tic Tac Toe\n\n", d, d);
  printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
  for (k = 0; k < 3 * d; k++) {
    switch (k % 3) {
    case 0:
      for (w = 1; w < d; w++) fputs("     |", stdout);
      fputs("     ", stdout);
      break;
    case 1:
      for (w = k / 3 * d; w < k / 3 * d + d; w++) {
        if (w % d) fputs("|", stdout);
        if (s[w]) printf("  %c  ", s[w]);
        else printf("  %d%s", w, w > 9 ? " " : "  ");
      }
      break;
    case 2:
      for (w = 1; w < d; w++) fputs(k / 3 + 1 < d ? "_____|" : "     |", stdout);
      fputs(k / 3 + 1 < d ? "_____" : " \n", stdout);
      break;
    }
    fputs("\n", stdout);
  }
}

// slide a window along each line that goes through box "at"
int ResultChecking(char *s, int d, int at) {
  int vr[] = {1, 0, 1, 1}, vc[] = {0, 1, -1, 1};
  int span = d == 3 ? d : 4;
  int v, back, k, got;
  for (v = 0; v < 4; v++) {
    for (back = 0; back < span; back++) {
      got = 0;
      for (k = -back; k < span - back; k++) {
        int rr = at / d + k * vr[v];
        int cc = at % d + k * vc[v];
        if (rr >= 0 && rr < d && cc >= 0 && cc < d && s[rr * d + cc] == s[at]) got++;
      }
      if (got == span) return 1;
    }
  }
  return 0;
}

int main() {
  enum stage stage = SIZE;
  char s[50] = {0}, typed[100];
  int d = 0, at = 0, played = 0, k;
  int wins[] = {0, 0};

  printf("Welcome to play the game!\n");
  while (stage != DONE) {
    if (stage == SIZE) {
      printf("Please choose the board size from 3 to 6: ");
      if (scanf("%99s", typed) != 1) return 1;
      d = atoi(typed);
      if (d >= 3 && d <= 6) stage = SETUP;
    }
    else if (stage == SETUP) {
      for (k = 0; k < 50; k++) s[k] = 0;
      played = 0;
      BoardDawing(s, d);
      stage = MOVE;
    }
    else if (stage == MOVE) {
      k = played % 2;
      printf("Player %d, enter a number: ", k + 1);
      if (scanf("%99s", typed) != 1) return 1;
      if (sscanf(typed, "%d", &at) != 1 || at < 0 || at > d * d || s[at] != 0) {
        printf("Invalid move! ");
        continue;
      }
      s[at] = k ? 'X' : 'O';
      played++;
      BoardDawing(s, d);
      if (ResultChecking(s, d, at)) {
        printf("\nPlayer %d wins!", k + 1);
        wins[k]++;
        stage = ASK;
      }
      else if (played == d * d) {
        printf("\nA tied game!");
        stage = ASK;
      }
    }
    else {
      printf("\nPlay again? ");
      stage = DONE;
      if (scanf("%99s", typed) == 1 && (typed[0] == 'y' || typed[0] == 'Y')) stage = SETUP;
    }
  }
  printf("\nThe final score is %d - %d", wins[0], wins[1]);
  printf("\nThanks for playing this game!");
  return 0;
}
