#include <stdio.h>
#include <stdlib.h>

int G[36], S;

int row_win(int p, int r, int c, int left)
{
if (left == 0) return 1;
if (c >= S || G[r*S+c] != p) return 0;
return row_win(p, r, c+1, left-1);
}

int col_win(int p, int r, int c, int left)
{
if (left == 0) return 1;
if (r >= S || G[r*S+c] != p) return 0;
return col_win(p, r+1, c, left-1);
}

int dia_win(int p, int r, int c, int left, int way)
{
if (left == 0) return 1;
if (r >= S || c >= S || c < 0 || G[r*S+c] != p) return 0;
return dia_win(p, r+1, c+way, left-1, way);
}

int ResultChecking(int p)
{
int e = S*S, k = S > 3 ? 4 : 3;
while (e-- > 0)
{
if (row_win(p, e/S, e%S, k)) return 1;
if (col_win(p, e/S, e%S, k)) return 1;
if (dia_win(p, e/S, e%S, k, 1)) return 1;
if (dia_win(p, e/S, e%S, k, -1)) return 1;
}
return 0;
}

void three(int r, int c, int part)
{
if (part == 1 && G[r*S+c] == 0) printf("  %-2d ", r*S+c);
else if (part == 1) printf("  %c  ", G[r*S+c] == 1 ? 'O' : 'X');
else if (part == 2 && r != S-1) printf("_____");
else printf("     ");
if (c == S-1) printf("\n");
else
{
printf("|");
three(r, c+1, part);
}
}

void BoardDawing()
{
int r;
system("cls");
printf("\n\n     %dx%d Tic Tac Toe\n\n", S, S);
printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
for (r = 0; r < S; r++)
{
three(r, 0, 0);
three(r, 0, 1);
three(r, 0, 2);
}
printf("\n");
}

int main()
{
int w1 = 0, w2 = 0, e, p, go;
char c;
printf("Welcome to play the game!\n");
L1: printf("Please choose the board size from 3 to 6: ");
scanf("%d", &S);
if (S > 6 || S < 3) goto L1;
L2: for (e = 0; e < S*S; e++) G[e] = 0;
BoardDawing();
for (go = 1; go <= S*S; go++)
{
p = go%2 ? 1 : 2;
printf("Player %d, enter a number: ", p);
scanf("%d", &e);
if (e < 0 || e >= S*S || G[e] != 0)
{
printf("Invalid move! Player %d, enter a number: ", p);
scanf("%d", &e);
}
if (e >= 0 && e < 36) G[e] = p;
BoardDawing();
if (ResultChecking(p)) goto L3;
}
printf("\nA tied game!");
goto L4;
L3: printf("\nPlayer %d wins!", p);
w1 = w1 + (p == 1);
w2 = w2 + (p == 2);
L4: printf("\nPlay again? ");
scanf(" %c", &c);
if (c == 'y' || c == 'Y') goto L2;
printf("\nThe final score is %d - %d", w2, w1);
printf("\nThanks for playing this game!");
return 0;
}
