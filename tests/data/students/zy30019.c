/* Tic Tac Toe.
 * The picture of the board is kept as text, and a move just changes
 * two characters of the picture. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char canvas[18][40];
static int span;

/* Where the label of a box starts in the picture. */
static char *label_of(int box)
{
	return &canvas[box / span * 3 + 1][box % span * 6 + 2];
}

/* Paints a fresh picture with every number in place. */
static void blank_canvas(void)
{
	char digits[16];
	int y, x;

	memset(canvas, '\0', sizeof(canvas));
	for (y = 0; y < span * 3; y++) {
		memset(canvas[y], y % 3 == 2 && y != span * 3 - 1 ? '_' : ' ', span * 6 - 1);
		for (x = 5; x < span * 6 - 1; x += 6)
			canvas[y][x] = '|';
	}
	canvas[span * 3 - 1][span * 6 - 5] = '\0';
	for (x = 0; x < span * span; x++)
		memcpy(label_of(x), digits, sprintf(digits, "%d", x));
}

void BoardDawing(void)
{
	int y = 0;

	system("cls");
	printf("\n\n     %ix%i Tic Tac Toe\n\n", span, span);
	fputs("Player 1 (O)  -  Player 2 (X)\n\n\n", stdout);
	while (y < span * 3)
		puts(canvas[y++]);
	puts("");
}

/* Looks along the four lines that cross the box just taken. */
int ResultChecking(int box)
{
	int runs[4] = { 0 }, off, k;

	for (off = -3; off <= 3; off++) {
		int ys[4] = { box / span, box / span + off, box / span + off, box / span - off };
		int xs[4] = { box % span + off, box % span, box % span + off, box % span + off };

		for (k = 0; k < 4; k++) {
			if (ys[k] < 0 || xs[k] < 0 || ys[k] >= span || xs[k] >= span)
				continue;
			if (*label_of(ys[k] * span + xs[k]) != *label_of(box))
				runs[k] = 0;
			else if (++runs[k] == (span == 3 ? 3 : 4))
				return 1;
		}
	}
	return 0;
}

/* Reads a line; anything that is not a number comes back as -1. */
static int ask(void)
{
	char buffer[128];

	if (!fgets(buffer, sizeof(buffer), stdin))
		exit(EXIT_FAILURE);
	return strspn(buffer, "0123456789") ? atoi(buffer) : -1;
}

int main(void)
{
	char buffer[128];
	int tally[2] = { 0, 0 };

	fputs("Welcome to play the game!\n", stdout);
	do
		fputs("Please choose the board size from 3 to 6: ", stdout);
	while ((span = ask()) < 3 || span > 6);

	do {
		int ply, box;

		blank_canvas();
		BoardDawing();
		for (ply = 0; ply < span * span; ply++) {
			printf("Player %i, enter a number: ", ply % 2 + 1);
			while ((box = ask()) < 0 || box >= span * span || *label_of(box) > '9')
				printf("Invalid move! Player %i, enter a number: ", ply % 2 + 1);
			memcpy(label_of(box), ply % 2 ? "X " : "O ", 2);
			BoardDawing();
			if (ResultChecking(box))
				break;
		}
		/* The loop only stops early for a winner. */
		if (ply < span * span) {
			tally[ply % 2]++;
			printf("\nPlayer %i wins!", ply % 2 + 1);
		} else {
			fputs("\nA tied game!", stdout);
		}
		fputs("\nPlay again? ", stdout);
	} while (fgets(buffer, sizeof(buffer), stdin) && strspn(buffer, "yY"));

	printf("\nThe final score is %i - %i", tally[0], tally[1]);
	fputs("\nThanks for playing this game!", stdout);
	return EXIT_SUCCESS;
}
