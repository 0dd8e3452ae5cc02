# include <stdio.h>
# include <stdlib.h>

void BoardDawing ( int sz, char t[sz][sz] )
{
    system ( "cls" );
    printf ( "\n\n     %dx%d Tic Tac Toe\n\n", sz, sz );
    printf ( "Player 1 (O)  -  Player 2 (X)\n\n\n" );
    for ( int y = 0; y < sz; y++ )
    {
        for ( int part = 1; part <= 3; part++ )
        {
            for ( int x = 0; x < sz; x++ )
            {
                if ( x != 0 ) printf ( "|" );
                if ( part == 2 && t[y][x] != 0 ) printf ( "  %c  ", t[y][x] );
                else if ( part == 2 ) printf ( "  %-2d ", x + y * sz );
                else if ( part == 3 && y < sz - 1 ) printf ( "_____" );
                else if ( part == 3 && x == sz - 1 ) printf ( " " );
                else printf ( "     " );
            }
            printf ( "\n" );
        }
    }
    printf ( "\n" );
}

int ResultChecking ( int sz, char t[sz][sz], char sym )
{
    int way[4][2] = { { 0, 1 }, { 1, 0 }, { 1, 1 }, { -1, 1 } };
    int reach = sz == 3 ? 2 : 3;
    for ( int w = 0; w < 4; w++ )
    {
        for ( int y = 0; y < sz; y++ )
        {
            for ( int x = 0; x < sz; x++ )
            {
                int endy = y + reach * way[w][0];
                int endx = x + reach * way[w][1];
                int k = 0;
                if ( endy < 0 || endy >= sz || endx >= sz ) continue;
                while ( k <= reach && t[y + k * way[w][0]][x + k * way[w][1]] == sym ) k++;
                if ( k > reach ) return 1;
            }
        }
    }
    return 0;
}

/* plays one game and gives back the winner, 0 for a tie */
int Round ( int sz )
{
    char t[sz][sz];
    int pos;
    for ( int y = 0; y < sz; y++ )
        for ( int x = 0; x < sz; x++ )
            t[y][x] = 0;
    BoardDawing ( sz, t );
    for ( int go = 0; go < sz * sz; go++ )
    {
        int id = go % 2 + 1;
        char sym = id == 1 ? 'O' : 'X';
        printf ( "Player %d, enter a number: ", id );
        scanf ( "%d", &pos );
        if ( pos < 0 || pos >= sz * sz || t[pos / sz][pos % sz] != 0 )
        {
            printf ( "Invalid move! " );
            continue;
        }
        t[pos / sz][pos % sz] = sym;
        BoardDawing ( sz, t );
        if ( ResultChecking ( sz, t, sym ) ) return id;
    }
    return 0;
}

int main ( )
{
    int sz, won[3] = { 0 };
    char ch;
    printf ( "Welcome to play the game!\n" );
    do
    {
        printf ( "Please choose the board size from 3 to 6: " );
        if ( scanf ( "%d", &sz ) != 1 ) return 1;
    }
    while ( sz < 3 || sz > 6 );
    do
    {
        int id = Round ( sz );
        if ( id ) printf ( "\nPlayer %d wins!", id );
        else printf ( "\nA tied game!" );
        won[id]++;
        printf ( "\nPlay again? " );
        if ( scanf ( " %c", &ch ) != 1 ) break;
    }
    while ( ch == 'Y' || ch == 'y' );
    printf ( "\nThe final score is %d - %d", won[1], won[2] );
    printf ( "\nThanks for playing this game!" );
    return 0;
}
