#include <stdio.h>
#include <stdlib.h>
#include <conio.h>

char Nick1[30], Nick2[30];
int Zone[12][12];
int Big, Pts1, Pts2;

//---------- print the zone ----------
void DrawBoard()
{
    system("cls");
    printf("%s is O, %s is X\n\n", Nick1, Nick2);
    for (int Code = 0; Code < Big * Big; Code++)
    {
        int Here = Zone[3 + Code / Big][3 + Code % Big];
        if (Here == 0) printf("(%02d)", Code);
        if (Here == 1) printf("( O)");
        if (Here == 5) printf("( X)");
        if (Code % Big == Big - 1) printf("\n");
    }
}

//---------- O is worth 1 and X is worth 5 ----------
int ResultChecking(int Worth)
{
    int Long = Big != 3;
    int Goal = Worth * (3 + Long);
    for (int A = 3; A < 3 + Big; A++)
    {
        for (int B = 3; B < 3 + Big; B++)
        {
            int East = Zone[A][B+1] + Zone[A][B+2] + Long * Zone[A][B+3];
            int South = Zone[A+1][B] + Zone[A+2][B] + Long * Zone[A+3][B];
            int SouthEast = Zone[A+1][B+1] + Zone[A+2][B+2] + Long * Zone[A+3][B+3];
            int SouthWest = Zone[A+1][B-1] + Zone[A+2][B-2] + Long * Zone[A+3][B-3];
            int Missing = Goal - Zone[A][B];
            if (East == Missing || South == Missing || SouthEast == Missing || SouthWest == Missing)
                return 1;
        }
    }
    return 0;
}

//---------- one go ----------
int Go(char Nick[], int Worth)
{
    int Code;
    printf("\n%s, enter a number: ", Nick);
    scanf("%d", &Code);
    while (Code < 0 || Code >= Big * Big || Zone[3 + Code / Big][3 + Code % Big] != 0)
    {
        printf("Invalid move! %s, enter a number: ", Nick);
        scanf("%d", &Code);
    }
    Zone[3 + Code / Big][3 + Code % Big] = Worth;
    DrawBoard();
    if (ResultChecking(Worth) == 0) return 0;
    printf("\n%s wins!", Nick);
    return 1;
}

//---------- main program ----------
int main()
{
    char Pick;
    int Option;
    printf("Welcome to play the game!\n");
    printf("[1] New game\n[0] Quit\nSelect: ");
    scanf("%d", &Option);
    if (Option == 0) return 0;
    printf("Name of player 1: ");
    scanf("%s", Nick1);
    printf("Name of player 2: ");
    scanf("%s", Nick2);
    do
    {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &Big);
    } while (Big < 3 || Big > 6);
    do
    {
        int Before = Pts1 + Pts2;
        for (int A = 0; A < 144; A++) Zone[A / 12][A % 12] = 0;
        DrawBoard();
        for (int A = 0; A < Big * Big && Pts1 + Pts2 == Before; A++)
        {
            if (A % 2 == 0) Pts1 += Go(Nick1, 1);
            else Pts2 += Go(Nick2, 5);
        }
        if (Pts1 + Pts2 == Before) printf("\nA tied game!");
        printf("\nPlay again? ");
        Pick = getche();
    } while (Pick == 'Y' || Pick == 'y');
    printf("\nThe final score is %d - %d", Pts1, Pts2);
    printf("\nThanks for playing this game!");
    return 0;
}
