#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char s[16][3];
int mode;

// compare the text in boxes
#define EQ(p,q) (strcmp(s[p],s[q])==0)

void BoardDawing()
{
    system("cls");
    if(mode==3)
    {
        // the small board
        printf("\n\n     3x3 Tic Tac Toe\n\n");
        printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
        printf("     |     |     \n");
        printf("  %s  |  %s  |  %s \n",s[0],s[1],s[2]);
        printf("_____|_____|_____\n");
        printf("     |     |     \n");
        printf("  %s  |  %s  |  %s \n",s[3],s[4],s[5]);
        printf("_____|_____|_____\n");
        printf("     |     |     \n");
        printf("  %s  |  %s  |  %s \n",s[6],s[7],s[8]);
        printf("     |     |     \n\n");
    }
    if(mode==4)
    {
        // the bigger board
        printf("\n\n     4x4 Tic Tac Toe\n\n");
        printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
        printf("     |     |     |     \n");
        printf("  %-2s |  %-2s |  %-2s |  %-2s\n",s[0],s[1],s[2],s[3]);
        printf("_____|_____|_____|_____\n");
        printf("     |     |     |     \n");
        printf("  %-2s |  %-2s |  %-2s |  %-2s\n",s[4],s[5],s[6],s[7]);
        printf("_____|_____|_____|_____\n");
        printf("     |     |     |     \n");
        printf("  %-2s |  %-2s |  %-2s |  %-2s\n",s[8],s[9],s[10],s[11]);
        printf("_____|_____|_____|_____\n");
        printf("     |     |     |     \n");
        printf("  %-2s |  %-2s |  %-2s |  %-2s\n",s[12],s[13],s[14],s[15]);
        printf("     |     |     |     \n\n");
    }
}

int ResultChecking()
{
    if(mode==3)
    {
        if(EQ(0,1)&&EQ(1,2)) return 1;
        else if(EQ(3,4)&&EQ(4,5)) return 1;
        else if(EQ(6,7)&&EQ(7,8)) return 1;
        else if(EQ(0,3)&&EQ(3,6)) return 1;
        else if(EQ(1,4)&&EQ(4,7)) return 1;
        else if(EQ(2,5)&&EQ(5,8)) return 1;
        else if(EQ(0,4)&&EQ(4,8)) return 1;
        else if(EQ(2,4)&&EQ(4,6)) return 1;
    }
    if(mode==4)
    {
        if(EQ(0,1)&&EQ(1,2)&&EQ(2,3)) return 1;
        else if(EQ(4,5)&&EQ(5,6)&&EQ(6,7)) return 1;
        else if(EQ(8,9)&&EQ(9,10)&&EQ(10,11)) return 1;
        else if(EQ(12,13)&&EQ(13,14)&&EQ(14,15)) return 1;
        else if(EQ(0,4)&&EQ(4,8)&&EQ(8,12)) return 1;
        else if(EQ(1,5)&&EQ(5,9)&&EQ(9,13)) return 1;
        else if(EQ(2,6)&&EQ(6,10)&&EQ(10,14)) return 1;
        else if(EQ(3,7)&&EQ(7,11)&&EQ(11,15)) return 1;
        else if(EQ(0,5)&&EQ(5,10)&&EQ(10,15)) return 1;
        else if(EQ(3,6)&&EQ(6,9)&&EQ(9,12)) return 1;
    }
    return 0;
}

int main()
{
    int x,count,one=0,two=0;
    char c;
    printf("Welcome to play the game!\n");
ask:
    printf("Please choose the board size from 3 to 6: ");
    scanf("%d",&mode);
    if(mode<3||mode>6) goto ask;
    if(mode>4)
    {
        printf("Sorry, this size is coming soon.\n");
        return 0;
    }
    do
    {
        // write the numbers into the boxes
        for(x=0;x<16;x++) sprintf(s[x],"%d",x);
        BoardDawing();
        count=0;
        while(!ResultChecking()&&count!=mode*mode)
        {
            printf("Player %d, enter a number: ",count%2+1);
            scanf("%d",&x);
            while(x<0||x>mode*mode-1||s[x][0]=='O'||s[x][0]=='X')
            {
                printf("Invalid move! Player %d, enter a number: ",count%2+1);
                scanf("%d",&x);
            }
            strcpy(s[x],count%2?"X":"O");
            count++;
            BoardDawing();
        }
        // an odd count means player 1 moved last
        if(!ResultChecking()) printf("\nA tied game!");
        else if(count%2) { printf("\nPlayer 1 wins!"); one++; }
        else { printf("\nPlayer 2 wins!"); two++; }
        printf("\nPlay again? ");
        getchar();
        c=getchar();
    }
    while(c=='y'||c=='Y');
    printf("\nThe final score is %d-%d",one,two);
    printf("\nThanks for playing this game!");
    return 0;
}
