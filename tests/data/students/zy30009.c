#include <stdio.h>
#include <stdlib.h>

int main()
{
    char t[100];
    int n,i,j,k,p,m,used,over,A,B,need;
    char r;

    printf("Welcome to play the game!\n");
SIZE:
    printf("Please choose the board size from 3 to 6: ");
    scanf("%d",&n);
    if(n<3) goto SIZE;
    if(n>6) goto SIZE;
    need=4;
    if(n==3) need=3;

START:
    // set everything up, a row of t is 10 long
    A=0;
    B=0;
    used=0;
    over=0;
    p=1;
    for(i=0;i<100;i++) t[i]=0;

DRAW:
    // BoardDawing part
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n",n,n);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for(i=0;i<n;i++)
    {
        printf("%.*s\n",6*n-1,"     |     |     |     |     |     ");
        for(j=0;j<n;j++)
        {
            if(j) printf("|");
            if(t[10*i+j]) printf("  %c  ",t[10*i+j]);
            else printf("  %-2d ",n*i+j);
        }
        if(i+1<n) printf("\n%.*s\n",6*n-1,"_____|_____|_____|_____|_____|_____");
        else printf("\n%.*s\n\n",6*n-1,"     |     |     |     |     |     ");
    }
    if(over) goto WIN;
    if(used==n*n) goto TIE;

INPUT:
    printf("Player %d, enter a number: ",p);
    scanf("%d",&m);
    if(m<0||m>=n*n||t[m/n*10+m%n]!=0)
    {
        printf("Invalid move! ");
        goto INPUT;
    }
    r='X';
    if(p==1) r='O';
    t[m/n*10+m%n]=r;
    used++;

    // ResultChecking part
    for(i=0;i<60;i++)
    {
        for(j=1;j<=11;j++)
        {
            if(j>1&&j<9) continue;
            k=0;
            while(k<need&&t[i+j*k]==r) k++;
            if(k==need) over=1;
        }
    }
    // next player
    if(!over) p=p%2+1;
    goto DRAW;

WIN:
    printf("\nPlayer %d wins!",p);
    if(p==1) A++;
    else B++;
    goto END;
TIE:
    printf("\nA tied game!");
END:
    printf("\nPlay again? ");
    scanf(" %c",&r);
    if(r=='Y') goto START;
    if(r=='y') goto START;
    printf("\nThe final score is %d - %d",A,B);
    printf("\nThanks for playing this game!");
    return 0;
}
