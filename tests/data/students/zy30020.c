#include <stdio.h>
#include <stdlib.h>

// marks needed for a win, by board size
const int NEED[7] = {0, 0, 0, 3, 4, 5, 4};

int circle[6][6];
int cross[6][6];

// the layer holds 1 where the player has a mark
int ResultChecking(int layer[6][6], int s)
{
    int L = NEED[s];
    int sum;

    // horizontal and vertical
    for ( int m = 0; m < s; m++ )
    {
        for ( int o = 0; o <= s - L; o++ )
        {
            sum = 0;
            for ( int e = o; e < o + L; e++ )
                sum = sum + layer[m][e] + 10 * layer[e][m];
            if ( sum % 10 == L || sum / 10 == L )
                return 1;
        }
    }
    // both diagonals
    for ( int m = 0; m <= s - L; m++ )
    {
        for ( int o = 0; o <= s - L; o++ )
        {
            sum = 0;
            for ( int e = 0; e < L; e++ )
                sum = sum + layer[m + e][o + e] + 10 * layer[m + e][s - 1 - o - e];
            if ( sum % 10 == L || sum / 10 == L )
                return 1;
        }
    }
    return 0;
}

// draw both layers together
void BoardDawing(int s)
{
    system("cls");
    printf("\n\n");
    printf("     %dx%d Tic Tac Toe\n", s, s);
    printf("\n");
    printf("Player 1 (O)  -  Player 2 (X)\n");
    printf("\n\n");
    for ( int m = 0; m < s; m++ )
    {
        for ( int o = 0; o < s - 1; o++ )
            printf("%6c", '|');
        for ( int o = 0; o < s; o++ )
        {
            printf("%c", o ? '|' : '\n');
            if ( circle[m][o] + cross[m][o] == 0 )
                printf("%3d  ", s * m + o);
            else
                printf("%3c  ", circle[m][o] ? 'O' : 'X');
        }
        printf("\n");
        for ( int o = 0; o < s - 1; o++ )
            printf("%6s", m < s - 1 ? "_____|" : "|");
        printf("%s\n", m < s - 1 ? "_____" : "");
    }
    printf("\n");
}

// returns 1 if this move wins
int put(int layer[6][6], int s, int no)
{
    int v;
    printf("Player %d, enter a number: ", no);
    scanf("%d", &v);
    if ( v < 0 || v >= s * s || circle[v / s][v % s] || cross[v / s][v % s] )
    {
        printf("Invalid move! ");
        return put(layer, s, no);
    }
    layer[v / s][v % s] = 1;
    BoardDawing(s);
    if ( !ResultChecking(layer, s) )
        return 0;
    printf("\nPlayer %d wins!", no);
    return 1;
}

int main()
{
    int s = 0, sc1 = 0, sc2 = 0;
    float seconds;
    char go = 'Y';

    printf("Welcome to play the game!\n");
    while ( s < 3 || s > 6 )
    {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &s);
    }
    while ( go == 'Y' || go == 'y' )
    {
        int space = s * s;
        for ( int e = 0; e < 36; e++ )
            circle[e / 6][e % 6] = cross[e / 6][e % 6] = 0;
        BoardDawing(s);
        while ( 1 )
        {
            if ( put(circle, s, 1) ) { sc1++; break; }
            if ( --space == 0 ) break;
            if ( put(cross, s, 2) ) { sc2++; break; }
            if ( --space == 0 ) break;
        }
        if ( space == 0 )
            printf("\nA tied game!");
        printf("\nPlay again? ");
        scanf(" %c", &go);
    }
    printf("\nThe final score is %d - %d\n", sc1, sc2);
    printf("Thanks for playing the game!\n");
    return 0;
}
