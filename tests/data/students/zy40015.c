#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Counters: how many marks each player has in every row, column and diagonal */
struct counters {
	int in_row[6], in_col[6], main_diag, other_diag;
} tally[2];

char marks[6][6];
int length;

void BoardDawing(void)
{
	int x, y;

	system("cls");
	printf("\n    ");
	for (x = 0; x < length; x++)
		printf(" %d  ", x);
	for (y = 0; y < length; y++) {
		printf("\n %d  ", y);
		for (x = 0; x < length; x++)
			printf(" %c %s", marks[y][x], x + 1 < length ? "|" : "\n    ");
		for (x = 1; x < 4 * length && y + 1 < length; x++)
			printf("-");
	}
	printf("\n");
}

/* Adds the new mark to the counters. */
/* A counter that reaches the length of the board is a win. */
int ResultChecking(struct counters *t, int y, int x)
{
	t->in_row[y]++;
	t->in_col[x]++;
	if (x == y)
		t->main_diag++;
	if (x + y == length - 1)
		t->other_diag++;
	return t->in_row[y] == length || t->in_col[x] == length ||
		t->main_diag == length || t->other_diag == length;
}

/* Reads a row and a column until they are allowed */
void get_place(int player, int *y, int *x)
{
	for (;;) {
		printf("Player %d, enter row and column (e.g. 0 2): ", player);
		*y = *x = -1;
		scanf("%d %d", y, x);
		fflush(stdin);
		if ((unsigned)*y < length && (unsigned)*x < length && marks[*y][*x] == ' ')
			return;
		printf("Invalid move! ");
	}
}

int main(void)
{
	int victories[2] = {0}, played, who, x, y, done;
	char reply[16];

	printf("Welcome to play the game!\n");
	do {
		printf("Please choose the board size from 3 to 6: ");
		scanf("%15s", reply);
		length = atoi(reply);
	} while (length < 3 || length > 6);

	do {
		/* wipe everything */
		memset(marks, ' ', sizeof(marks));
		memset(tally, 0, sizeof(tally));
		played = done = 0;
		BoardDawing();
		while (!done) {
			who = played++ % 2;
			get_place(who + 1, &y, &x);
			marks[y][x] = who ? 'X' : 'O';
			BoardDawing();
			if (done = ResultChecking(tally + who, y, x)) {
				printf("\nPlayer %d wins!", who + 1);
				victories[who] += 1;
			} else if (played == length * length) {
				printf("\nA tied game!");
				done = 1;
			}
		}
		printf("\nPlay again? ");
		scanf("%15s", reply);
	} while (strchr("Yy", reply[0]));

	printf("\nThe final score is %d - %d", victories[0], victories[1]);
	printf("\nThanks for playing this game!");
	return 0;
}
