#include <stdio.h>
#include <stdlib.h>
#include <stdbool.h>

typedef enum { EMPTY, NOUGHT, CROSS } Piece;

static int runLength(Piece *cells, int order, int row, int col, int down, int right, Piece who)
{
	if (row >= order || col < 0 || col >= order)
		return 0;
	if (*(cells + row * order + col) != who)
		return 0;
	return 1 + runLength(cells, order, row + down, col + right, down, right, who);
}

bool ResultChecking(Piece *cells, int order, Piece who)
{
	int enough = (order > 3) ? 4 : 3;
	for (int row = 0; row < order; ++row)
		for (int col = 0; col < order; ++col) {
			if (runLength(cells, order, row, col, 0, 1, who) >= enough)
				return true;
			for (int right = -1; right <= 1; ++right)
				if (runLength(cells, order, row, col, 1, right, who) >= enough)
					return true;
		}
	return false;
}

static void stripe(int order, const char *fill, const char *ending)
{
	for (int k = 1; k < order; ++k)
		printf("%s|", fill);
	puts(ending);
}

void BoardDawing(Piece *cells, int order)
{
	Piece *p = cells;
	system("cls");
	printf("\n\n     %dx%d Tic Tac Toe\n\n", order, order);
	fputs("Player 1 (O)  -  Player 2 (X)\n\n\n", stdout);
	for (int rowsLeft = order; rowsLeft > 0; --rowsLeft) {
		stripe(order, "     ", "     ");
		for (int colsLeft = order; colsLeft > 0; --colsLeft, ++p) {
			if (*p == EMPTY)
				printf("  %-2d ", (int)(p - cells));
			else
				printf("  %s  ", *p == NOUGHT ? "O" : "X");
			putchar(colsLeft > 1 ? '|' : '\n');
		}
		if (rowsLeft > 1)
			stripe(order, "_____", "_____");
		else
			stripe(order, "     ", " \n");
	}
}

static void takeTurn(Piece *cells, int order, Piece who)
{
	int index;
	printf("Player %d, enter a number: ", who);
	scanf("%d", &index);
	if (index < 0 || index >= order * order || cells[index] != EMPTY) {
		printf("Invalid move! Player %d, enter a number: ", who);
		scanf("%d", &index);
	}
	cells[index] = who;
}

int main(void)
{
	int order = 0, tally[3] = { 0, 0, 0 };
	bool playing = true;

	puts("Welcome to play the game!");
	while (order < 3 || 6 < order) {
		fputs("Please choose the board size from 3 to 6: ", stdout);
		scanf("%d", &order);
	}
	while (playing) {
		Piece *cells = calloc(order * order, sizeof(Piece));
		Piece who = NOUGHT, winner = EMPTY;
		char word[16] = "";

		BoardDawing(cells, order);
		for (int left = order * order; left > 0 && winner == EMPTY; --left) {
			takeTurn(cells, order, who);
			BoardDawing(cells, order);
			if (ResultChecking(cells, order, who))
				winner = who;
			who = (who == NOUGHT) ? CROSS : NOUGHT;
		}
		free(cells);
		++tally[winner];
		if (winner != EMPTY)
			printf("\nPlayer %d wins!", winner);
		else
			printf("\nA tied game!");
		printf("\nPlay again? ");
		scanf("%15s", word);
		playing = *word == 'Y' || *word == 'y';
	}
	printf("\nThe final score is %d - %d", tally[NOUGHT], tally[CROSS]);
	printf("\nThanks for playing this game!");
	return EXIT_SUCCESS;
}
