#include <stdio.h>
#include <stdlib.h>
#include <conio.h>
#include <windows.h>

int Map[6][6], Level, RedScore, BlueScore;

// change the colour of the text
void Paint(int colour)
{
    SetConsoleTextAttribute(GetStdHandle(STD_OUTPUT_HANDLE), colour);
}

// safe way to look at the map
int At(int Y, int X)
{
    if (Y < 0 || Y >= Level || X < 0 || X >= Level) return 0;
    return Map[Y][X];
}

void BoardDawing()
{
    int Y, X, Part;
    system("cls");
    Paint(14);
    printf("\n\n     %dx%d Tic Tac Toe\n\n", Level, Level);
    Paint(7);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (Y = 0; Y < Level; Y++)
        for (Part = 1; Part <= 3; Part++)
            for (X = 0; X < Level; X++)
            {
                if (Part != 2) printf(Part == 3 && Y != Level - 1 ? "_____" : "     ");
                else if (At(Y, X) == 0) printf("  %-2d ", X + Y * Level);
                else
                {
                    // red for O and blue for X
                    Paint(At(Y, X) == 1 ? 12 : 9);
                    printf(At(Y, X) == 1 ? "  O  " : "  X  ");
                    Paint(7);
                }
                printf(X + 1 < Level ? "|" : "\n");
            }
    printf("\n");
}

// a mark with its two neighbours, and one more on a big map
int ResultChecking(int P)
{
    int Y, X, Small = Level == 3;
    for (Y = 0; Y < Level; Y++)
        for (X = 0; X < Level; X++)
        {
            if (At(Y, X) != P) continue;
            if (At(Y, X-1) == P && At(Y, X+1) == P && (Small || At(Y, X+2) == P)) return TRUE;
            if (At(Y-1, X) == P && At(Y+1, X) == P && (Small || At(Y+2, X) == P)) return TRUE;
            if (At(Y-1, X-1) == P && At(Y+1, X+1) == P && (Small || At(Y+2, X+2) == P)) return TRUE;
            if (At(Y-1, X+1) == P && At(Y+1, X-1) == P && (Small || At(Y+2, X-2) == P)) return TRUE;
        }
    return FALSE;
}

void Battle()
{
    int Left = Level * Level, P = 1, Key;
    ZeroMemory(Map, sizeof(Map));
    BoardDawing();
    while (Left--)
    {
        printf("Player %d, enter a number: ", P);
        while (scanf("%d", &Key), Key < 0 || Key / Level >= Level || At(Key / Level, Key % Level))
            printf("Invalid move! Player %d, enter a number: ", P);
        Map[Key / Level][Key % Level] = P;
        Sleep(200);
        BoardDawing();
        if (ResultChecking(P))
        {
            printf("\nPlayer %d wins!", P);
            if (P == 1) RedScore++;
            if (P == 2) BlueScore++;
            return;
        }
        P = P == 1 ? 2 : 1;
    }
    printf("\nA tied game!");
}

int main()
{
    int Menu = 0, Hit;
    system("title Tic Tac Toe");
    printf("Welcome to play the game!\n");
    // main menu
    while (Menu != 1)
    {
        printf("1. Start game\n2. Rules\n3. Exit\nYour choice: ");
        scanf("%d", &Menu);
        if (Menu == 2) printf("Take turns to pick a box and try to make a line.\n");
        if (Menu == 3) return 0;
    }
    while (Level < 3 || Level > 6)
    {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &Level);
    }
    do
    {
        Battle();
        printf("\nPlay again? ");
        Hit = getch();
    } while (Hit == 'y' || Hit == 'Y');
    printf("\nThe final score is %d - %d", RedScore, BlueScore);
    printf("\nThank you for playing this game!");
    Sleep(1000);
    return 0;
}
