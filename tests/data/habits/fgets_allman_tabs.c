// Noughts and crosses with a two-dimensional board, read a line at a time.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct
{
	int n, moves;
	int cell[6][6];	// 0 when free, or else the player
} Game;

// Reads one line, and gives its first character and its number.
static int line(char *first)
{
	char text[80] = "";
	fgets(text, sizeof text, stdin);
	if (first)
		*first = text[0];
	return atoi(text);
}

// Draws the whole screen.
void BoardDawing(const Game *g)
{
	int r, c, part;
	system("clear");
	printf("\n\n     %dx%d Tic Tac Toe\n\nPlayer 1 (O)  -  Player 2 (X)\n\n\n", g->n, g->n);
	for (r = 0; r < g->n; r++)
	{
		// Each row takes three lines.
		for (part = 0; part < 3; part++)
		{
			for (c = 0; c < g->n; c++)
			{
				int edge = c == g->n - 1;
				switch (part)
				{
				case 1:
					if (g->cell[r][c])
						printf("  %c  ", " OX"[g->cell[r][c]]);
					else
						printf("  %-3d", r * g->n + c);
					break;
				case 2:
					fputs(r < g->n - 1 ? "_____" : edge ? " " : "     ", stdout);
					break;
				default:
					fputs("     ", stdout);
				}
				putchar(edge ? '\n' : '|');
			}
		}
	}
	puts("");
}

// Whether the mark just put at (r, c) is part of a line.
int ResultChecking(const Game *g, int r, int c)
{
	static const int step[4][2] = {{0, 1}, {1, 0}, {1, 1}, {-1, 1}};
	for (int d = 0; d < 4; d++)
	{
		int count = 1;
		// Count outwards on both sides.
		for (int sign = -1; sign <= 1; sign += 2)
		{
			int y = r + sign * step[d][0], x = c + sign * step[d][1];
			while (y >= 0 && x >= 0 && y < g->n && x < g->n
			       && g->cell[y][x] == g->cell[r][c])
			{
				count++;
				y += sign * step[d][0];
				x += sign * step[d][1];
			}
		}
		if (count >= 4 || count == g->n)
			return 1;
	}
	return 0;
}

int main()
{
	Game g = {0};
	int wins[2] = {0};
	char again = 'y';
	puts("Welcome to play the game!");
	while (g.n < 3 || g.n > 6)
	{
		printf("Please choose the board size from 3 to 6: ");
		g.n = line(NULL);
	}
	while (again == 'y' || again == 'Y')
	{
		// A new game.
		int won = 0, who = 0;
		memset(g.cell, 0, sizeof g.cell);
		BoardDawing(&g);
		for (g.moves = 0; !won && g.moves < g.n * g.n; g.moves++)
		{
			int box;
			who = g.moves % 2 + 1;
			printf("Player %d, enter a number: ", who);
			while ((box = line(NULL)) >= g.n * g.n || g.cell[box / g.n][box % g.n])
				printf("Invalid move! Player %d, enter a number: ", who);
			g.cell[box / g.n][box % g.n] = who;
			BoardDawing(&g);
			won = ResultChecking(&g, box / g.n, box % g.n);
		}
		// The result, and the score.
		if (won)
			printf("\nPlayer %d wins!", who), wins[who - 1]++;
		else
			printf("\nA tied game!");
		printf("\nPlay again? ");
		line(&again);
	}
	printf("\nThe final score is %d - %d\nThanks for playing this game!", wins[0], wins[1]);
	return 0;
}
