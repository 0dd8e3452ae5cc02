#include <stdio.h>
#include <stdlib.h>

/* The tallies remember how many marks each player has on each line */
int rowTally[2][6], colTally[2][6], slash[2], backslash[2];
char cells[6][6];
int boardSize, movesMade;

void newGame(void)
{
	int u, v;
	for (u = 0; u < 6; u++) {
		rowTally[0][u] = rowTally[1][u] = 0;
		colTally[0][u] = colTally[1][u] = 0;
		for (v = 0; v < 6; v++)
			cells[u][v] = ' ';
	}
	slash[0] = slash[1] = backslash[0] = backslash[1] = 0;
	movesMade = 0;
}

/* Adds the move to the tallies. W = win, T = tie, C = continue */
char ResultChecking(int id, int u, int v)
{
	movesMade++;
	if (++rowTally[id][u] == boardSize)
		return 'W';
	if (++colTally[id][v] == boardSize)
		return 'W';
	if (u == v && ++backslash[id] == boardSize)
		return 'W';
	if (u + v == boardSize - 1 && ++slash[id] == boardSize)
		return 'W';
	if (movesMade == boardSize * boardSize)
		return 'T';
	return 'C';
}

/* Draws the current position */
void BoardDawing(void)
{
	int u, v;
	system("CLS");
	printf("\n\n\tTic Tac Toe\n\n");
	printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
	for (u = 0; u < boardSize; u++) {
		printf("     ");
		for (v = 1; v < boardSize; v++)
			printf("|     ");
		for (v = 0; v < boardSize; v++) {
			printf("%s", v == 0 ? "\n" : "|");
			if (cells[u][v] != ' ')
				printf("  %c  ", cells[u][v]);
			else if (u * boardSize + v > 9)
				printf("  %d ", u * boardSize + v);
			else
				printf("  %d  ", u * boardSize + v);
		}
		for (v = 0; v < boardSize; v++)
			printf("%s%s", v == 0 ? "\n" : "|", u + 1 == boardSize ? "     " : "_____");
		printf("\n");
	}
	printf("\n");
}

int main(void)
{
	int total[2] = {0, 0}, id, target, finished = 0;
	char status, key;

	printf("Welcome to play the game!\n");
	while (1) {
		printf("Please choose the board size from 3 to 6: ");
		scanf("%d", &boardSize);
		if (3 <= boardSize && boardSize <= 6)
			break;
	}
	while (!finished) {
		newGame();
		BoardDawing();
		do {
			id = movesMade % 2;
			printf("Player %d, enter a number: ", id + 1);
			scanf("%d", &target);
			/* The box must exist and be empty */
			while (target >= boardSize * boardSize || target < 0
			       || cells[target / boardSize][target % boardSize] != ' ') {
				printf("Invalid move! Player %d, enter a number: ", id + 1);
				scanf("%d", &target);
			}
			cells[target / boardSize][target % boardSize] = id ? 'X' : 'O';
			status = ResultChecking(id, target / boardSize, target % boardSize);
			BoardDawing();
		} while (status == 'C');
		if (status == 'T') {
			printf("\nA tied game!");
		} else {
			total[id] += 1;
			printf("\nPlayer %d wins!", id + 1);
		}
		/* Another round? */
		printf("\nPlay again? (Y/N) ");
		scanf(" %c", &key);
		finished = key != 'Y' && key != 'y';
	}
	printf("\nThe final score is %d - %d", total[0], total[1]);
	printf("\nThanks for playing this game!");
	return 0;
}
