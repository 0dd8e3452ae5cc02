// Coursework 1
// A game of tic tac toe for two players
#include <stdio.h>
#include <stdlib.h>

void BoardDawing(char marks[], int length);
int ResultChecking(char marks[], int length);

// Four boxes hold the same letter
int four(char m[], int a, int b, int c, int d)
{
    return m[a] != '#' && m[a] == m[b] && m[b] == m[c] && m[c] == m[d];
}

int check3(char m[])
{
    return four(m,0,1,2,2) || four(m,3,4,5,5) || four(m,6,7,8,8) || four(m,0,3,6,6)
        || four(m,1,4,7,7) || four(m,2,5,8,8) || four(m,0,4,8,8) || four(m,2,4,6,6);
}

int check4(char m[])
{
    for (int i = 0; i < 4; i++)
        if (four(m,4*i,4*i+1,4*i+2,4*i+3) || four(m,i,i+4,i+8,i+12))
            return 1;
    return four(m,0,5,10,15) || four(m,3,6,9,12);
}

int check5(char m[])
{
    for (int i = 0; i < 25; i++)
        if ((i%5 < 2 && four(m,i,i+1,i+2,i+3)) || (i < 10 && four(m,i,i+5,i+10,i+15)))
            return 1;
    return four(m,0,6,12,18) || four(m,6,12,18,24) || four(m,1,7,13,19) || four(m,5,11,17,23)
        || four(m,4,8,12,16) || four(m,8,12,16,20) || four(m,3,7,11,15) || four(m,9,13,17,21);
}

int check6(char m[])
{
    for (int i = 0; i < 36; i++)
    {
        if ((i%6 < 3 && four(m,i,i+1,i+2,i+3)) || (i < 12 && four(m,i,i+6,i+12,i+18)))
            return 1;
        if (i < 18 && (i%6 < 3 ? four(m,i,i+7,i+14,i+21) : four(m,i,i+5,i+10,i+15)))
            return 1;
    }
    return 0;
}

// This draws the board
void BoardDawing(char marks[], int length)
{
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", length, length);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (int start = 0, stop = length - 1; start < length * length; start += length, stop += length)
    {
        int bottom = stop + 1 == length * length;
        for (int i = start; i <= stop; i++)
            printf("     %s", i < stop ? "|" : "\n");
        for (int i = start; i <= stop; i++)
            printf(marks[i] == '#' ? "  %-2d %s" : "  %c  %s", marks[i] == '#' ? i : marks[i], i < stop ? "|" : "\n");
        for (int i = start; i <= stop; i++)
            printf("%s%s", bottom ? "     " : "_____", i < stop ? "|" : "\n");
    }
    printf("\n");
}

int main()
{
    char marks[36], repeat = 'y';
    int length = -1, playerOne = 0, playerTwo = 0;
    printf("Welcome to play the game!\n");
    while (length < 3 || length > 6)
    {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &length);
    }
    while (repeat == 'y' || repeat == 'Y')
    {
        int goes = 0, victory = 0, selection;
        for (int i = 0; i < 36; i++)
            marks[i] = '#';
        BoardDawing(marks, length);
        while (!victory && goes < length * length)
        {
            printf("Player %d, enter a number: ", goes % 2 + 1);
            scanf("%d", &selection);
            if (selection < 0 || selection >= length * length || marks[selection] != '#')
            {
                printf("Invalid move! ");
                continue;
            }
            marks[selection] = goes++ % 2 ? 'X' : 'O';
            BoardDawing(marks, length);
            // Pick the right check for the size
            switch (length)
            {
                case 3: victory = check3(marks); break;
                case 4: victory = check4(marks); break;
                case 5: victory = check5(marks); break;
                case 6: victory = check6(marks); break;
            }
        }
        playerOne += victory && goes % 2 == 1;
        playerTwo += victory && goes % 2 == 0;
        if (victory)
            printf("\nPlayer %d wins!", 2 - goes % 2);
        else
            printf("\nA tied game!");
        printf("\nPlay again? ");
        scanf(" %c", &repeat);
    }
    printf("\nThe final score is %d - %d", playerOne, playerTwo);
    printf("\nThanks for playing this game.");
    return 0;
}
