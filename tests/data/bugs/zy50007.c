#include <stdio.h>
#include <stdlib.h>

int b[6][6];   // holds the box number, or 100 for O and 200 for X
int n;

int ResultChecking()
{
    int x,y;
    if(n==3)
    {
        for(x=0;x<3;x++)
        {
            if(b[x][0]==b[x][1]&&b[x][1]==b[x][2]) return 1;
            if(b[0][x]==b[1][x]&&b[1][x]==b[2][x]) return 1;
        }
        if(b[0][0]==b[1][1]&&b[1][1]==b[2][2]) return 1;
        if(b[0][2]==b[1][1]&&b[1][1]==b[2][0]) return 1;
        return 0;
    }
    for(x=0;x<n;x++)
        for(y=0;y<n-3;y++)
            if(b[x][y]==b[x][y+1]&&b[x][y]==b[x][y+2]&&b[x][y]==b[x][y+3]) return 1;
    for(x=0;x<n-3;x++)
        for(y=0;y<n;y++)
            if(b[x][y]==b[x+1][y]&&b[x][y]==b[x+2][y]&&b[x][y]==b[x+3][y]) return 1;
    for(x=0;x<n-3;x++)
        for(y=0;y<n-3;y++)
            if(b[x][y]==b[x+1][y+1]&&b[x][y]==b[x+2][y+2]&&b[x][y]==b[x+3][y+3]) return 1;
    for(x=0;x<n-3;x++)
        for(y=n-1;y>3;y--)
            if(b[x][y]==b[x+1][y-1]&&b[x][y]==b[x+2][y-2]&&b[x][y]==b[x+3][y-3]) return 1;
    return 0;
}

void BoardDawing()
{
    int x,y;
    system("cls");
    printf("\n\n");
    printf("     %dx%d Tic Tac Toe",n,n);
    printf("\n\n");
    printf("Player 1 (O)  -  Player 2 (X)");
    printf("\n\n\n");
    for(x=0;x<n;x++)
    {
        for(y=0;y<n;y++)
        {
            if(y==n-1) printf("     \n");
            else printf("     |");
        }
        for(y=0;y<n;y++)
        {
            if(b[x][y]==100) printf("  O  ");
            if(b[x][y]==200) printf("  X  ");
            if(b[x][y]<10) printf("  %d  ",b[x][y]);
            if(b[x][y]>=10&&b[x][y]<100) printf("  %d ",b[x][y]);
            if(y==n-1) printf("\n");
            else printf("|");
        }
        for(y=0;y<n;y++)
        {
            if(x!=n-1&&y!=n-1) printf("_____|");
            if(x!=n-1&&y==n-1) printf("_____\n");
            if(x==n-1&&y!=n-1) printf("     |");
            if(x==n-1&&y==n-1) printf(" \n");
        }
    }
    printf("\n");
}

int main()
{
    int x,y,t,p,m,ok,win,A=0,B=0;
    char c;
    printf("Welcome to play the game!\n");
    while(n!=3&&n!=4&&n!=5&&n!=6)
    {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d",&n);
    }
    while(1)
    {
        t=0;
        for(x=0;x<n;x++)
            for(y=0;y<n;y++)
                b[x][y]=t++;
        BoardDawing();
        win=0;
        for(t=1;t<=n*n&&win==0;t++)
        {
            if(t%2==1) p=1;
            else p=2;
            ok=0;
            while(ok==0)
            {
                printf("Player %d, enter a number: ",p);
                scanf("%d",&m);
                for(x=0;x<n;x++)
                    for(y=0;y<n;y++)
                        if(m<100&&b[x][y]==m)
                        {
                            b[x][y]=p*100;
                            ok=1;
                        }
                if(ok==0) printf("Invalid move! ");
            }
            BoardDawing();
            if(ResultChecking()==1) win=p;
        }
        if(win==0) printf("\nA tied game!");
        if(win==1) {printf("\nPlayer 1 wins!");A++;}
        if(win==2) {printf("\nPlayer 2 wins!");B++;}
        printf("\nPlay again? ");
        scanf(" %c",&c);
        if(c=='y'||c=='Y') continue;
        printf("\nThe final score is %d - %d",A,B);
        printf("\nThanks for playing this game!");
        return 0;
    }
}
