/*
   Noughts and crosses
   Each player keeps a list of the boxes that he owns.
*/
#include <stdio.h>
#include <stdlib.h>

struct person
{
	char name[30];
	char piece;
	int owned[36];
	int howMany;
	int gamesWon;
};

struct person people[2] = { { "", 'O' }, { "", 'X' } };
int width = 0;

/* does this person own that box */
int has(struct person *p, int box)
{
	for (int i = 0; i < p->howMany; i++)
		if (p->owned[i] == box)
			return 1;
	return 0;
}

void BoardDawing(void)
{
	system("cls");
	printf("%s (O) versus %s (X)\n\n", people[0].name, people[1].name);
	for (int row = 0; row <= width; row++)
	{
		for (int i = 0; i < width; i++)
			printf("+----");
		printf("+\n");
		if (row == width)
			break;
		for (int box = row * width; box < (row + 1) * width; box++)
		{
			if (has(&people[0], box) || has(&people[1], box))
				printf("|  %c ", people[has(&people[1], box)].piece);
			else
				printf("| %02d ", box);
		}
		printf("|\n");
	}
}

/* a line is a run of boxes that are the same distance apart */
int ResultChecking(struct person *p)
{
	int length = (width == 3) ? 3 : 4;
	for (int i = 0; i < p->howMany; i++)
	{
		int first = p->owned[i];
		int along = 0, below = 0, right = 0, left = 0;
		for (int n = 0; n < length; n++)
		{
			along += has(p, first + n) && first % width + n < width;
			below += has(p, first + n * width);
			right += has(p, first + n * (width + 1));
			left += has(p, first + n * (width - 1));
		}
		if (along == length || below == length || right == length || left == length)
			return 1;
	}
	return 0;
}

int main(void)
{
	char more[10];

	printf("Welcome to play the game!\n");
	for (int i = 0; i < 2; i++)
	{
		printf("What is the name of player %d? ", i + 1);
		scanf(" %29[^\n]", people[i].name);
	}
	while (width < 3 || 6 < width)
	{
		printf("Please choose the board size from 3 to 6: ");
		scanf("%d", &width);
	}
	do
	{
		struct person *now = people;
		people[0].howMany = people[1].howMany = 0;
		BoardDawing();
		/* take turns until the board is full */
		while (now != NULL)
		{
			int wanted;
			printf("%s, enter a number: ", now->name);
			scanf("%d", &wanted);
			if (wanted < 0 || wanted >= width * width || has(people, wanted) || has(people + 1, wanted))
			{
				printf("Invalid move! ");
				continue;
			}
			now->owned[now->howMany++] = wanted;
			BoardDawing();
			if (ResultChecking(now))
			{
				printf("\n%s wins!", now->name);
				now->gamesWon++;
				now = NULL;
			}
			else if (people[0].howMany + people[1].howMany == width * width)
			{
				printf("\nA tied game!");
				now = NULL;
			}
			else
				now = (now == people) ? people + 1 : people;
		}
		printf("\nPlay again? ");
		scanf("%9s", more);
	} while (*more == 'y' || *more == 'Y');
	printf("\nThe final score is %d - %d", people[0].gamesWon, people[1].gamesWon);
	printf("\nThanks for playing this game!");
	return 0;
}
