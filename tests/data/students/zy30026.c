#include <stdio.h>
#include <stdlib.h>

int ScoreO = 0;
int ScoreX = 0;

/* Step 1: get a size from the user */
int GetSize()
{
    int Answer;
    printf("Please choose the board size from 3 to 6: ");
    scanf("%d", &Answer);
    return (Answer >= 3 && Answer <= 6) ? Answer : GetSize();
}

/* Step 2: display */
void BoardDawing(char Grid[][7], int Size)
{
    int Line, Column;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", Size, Size);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (Line = 1; Line <= Size * 3; Line++)
    {
        for (Column = 0; Column < Size; Column++)
        {
            if (Column != 0)
                printf("|");
            switch (Line == Size * 3 ? 1 : Line % 3)
            {
            case 0:
                printf("_____");
                break;
            case 1:
                printf("     ");
                break;
            case 2:
                if (Grid[Line / 3][Column] > 0)
                    printf("  %c  ", Grid[Line / 3][Column]);
                else
                    printf("  %-2d ", Line / 3 * Size + Column);
            }
        }
        printf("\n");
    }
    printf("\n");
}

/* Step 3: one running counter for each row, column and diagonal */
int ResultChecking(char Grid[][7], int Size, char Letter)
{
    int Counter[40] = {0};
    int Box, Kind;
    for (Box = 0; Box < Size * Size; Box++)
    {
        int R = Box / Size, C = Box % Size;
        int Which[4] = {R, 6 + C, 12 + R + C, 30 + R - C};
        for (Kind = 0; Kind < 4; Kind++)
        {
            Counter[Which[Kind]] = (Counter[Which[Kind]] + 1) * (Grid[R][C] == Letter);
            if (Counter[Which[Kind]] == (Size < 4 ? 3 : 4))
                return 1;
        }
    }
    return 0;
}

/* Step 4: a complete game */
void Play(int Size)
{
    char Grid[7][7] = {{0}};
    int Turn = 1, Box, Error = 0;
    BoardDawing(Grid, Size);
    while (Turn <= Size * Size)
    {
        char Letter = Turn % 2 == 1 ? 'O' : 'X';
        if (Error)
            printf("Invalid move! Player %d, enter a number: ", 2 - Turn % 2);
        else
            printf("Player %d, enter a number: ", 2 - Turn % 2);
        scanf("%d", &Box);
        Error = Box < 0 || Box >= Size * Size || Grid[Box / Size][Box % Size] > 0;
        if (Error)
            continue;
        Grid[Box / Size][Box % Size] = Letter;
        BoardDawing(Grid, Size);
        if (ResultChecking(Grid, Size, Letter))
        {
            printf("\nPlayer %d wins!", 2 - Turn % 2);
            ScoreO += Letter == 'O';
            ScoreX += Letter == 'X';
            return;
        }
        Turn++;
    }
    printf("\nA tied game!");
    ScoreO++;
    ScoreX++;
}

int main()
{
    char Reply;
    printf("Welcome to play the game!\n");
    /* Step 5: repeat */
    do
    {
        Play(GetSize());
        printf("\nPlay again? ");
        fflush(stdin);
        Reply = getchar();
    }
    while (Reply == 'Y' || Reply == 'y');
    printf("\nThe final score is %d - %d", ScoreO, ScoreX);
    printf("\nThanks for playing this game!");
    return 0;
}
