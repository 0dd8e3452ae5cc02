/*************************************
   Computer Aided Engineering
   Coursework - the tic tac toe game
   Two players share one keyboard
*************************************/
#include <stdio.h>
#include <stdlib.h>

int history[36];   // the boxes in the order they were played
int played = 0;
int n = 0;

// 0 if nobody has the box, else the player number
int whose(int box)
    {
    int h;
    for (h = 0; h < played; h++)
        {
        if (history[h] == box)
            return 1 + h % 2;
        }
    return 0;
    }

// do the boxes from start, gap apart, belong to the last player
int chain(int start, int gap, int links)
    {
    if (links == 0)
        return 1;
    return whose(start) == 2 - played % 2 && chain(start + gap, gap, links - 1);
    }

int ResultChecking()
    {
    int links = 3 + (n > 3), b, roomRight, roomLeft, flag;
    for (b = 0; b < n * n; b++)
        {
        roomRight = b % n + links <= n;
        roomLeft = b % n + 1 >= links;
        if (roomRight && chain(b, 1, links) || chain(b, n, links))
            return 1;
        if (roomRight && chain(b, n + 1, links) || roomLeft && chain(b, n - 1, links))
            return 1;
        }
    return 0;
    }

// output of the whole screen
void BoardDawing()
    {
    int b = 0, w;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", n, n);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    while (b < n * n)
        {
        for (w = n; w > 0; w--)
            printf("%5s%c", "", w == 1 ? '\n' : '|');
        for (w = n; w > 0; w--)
            {
            if (whose(b) > 0)
                printf("%3c  ", " OX"[whose(b)]);
            else
                printf("  %-3d", b);
            printf("%c", w == 1 ? '\n' : '|');
            b++;
            }
        for (w = n; w > 1; w--)
            printf("%s|", b == n * n ? "     " : "_____");
        printf("%s\n", b == n * n ? " " : "_____");
        }
    printf("\n");
    }

int main()
    {
    int oddWins = 0, evenWins = 0, entry;
    char word[20] = "Y";
    printf("Welcome to play the game!\n");
    while (n / 3 != 1 && n != 6)
        {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &n);
        }
    BoardDawing();
    // a single loop runs all of the games
    while (*word == 'Y' || *word == 'y')
        {
        printf("Player %d, enter a number: ", 1 + played % 2);
        scanf("%d", &entry);
        if (entry < 0 || entry > n * n - 1 || whose(entry))
            {
            printf("Invalid move! ");
            continue;
            }
        history[played++] = entry;
        BoardDawing();
        if (ResultChecking())
            {
            printf("\nPlayer %d wins!", 2 - played % 2);
            oddWins += played % 2;
            evenWins += 1 - played % 2;
            }
        else if (played == n * n)
            printf("\nA tied game!");
        else
            continue;
        printf("\nPlay again? ");
        scanf("%19s", word);
        played = 0;
        if (*word == 'Y' || *word == 'y')
            BoardDawing();
        }
    printf("\nThe final score is %d - %d", oddWins, evenWins);
    printf("\nThanks for playing this game!");
    return 0;
    }
