#include<stdio.h>
#include<stdlib.h>
#include<string.h>
//O is stored as 1 and X as -1, so a line is won when its sum is k or -k
int v[6][6];
int n,k;
//draw
void BoardDawing(void)
{
    int i,j;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\nPlayer 1 (O)  -  Player 2 (X)\n\n\n",n,n);
    for(i=0;i<n;i++)
    {
        for(j=1;j<n;j++) printf("     |");
        printf("     \n");
        for(j=0;j<n;j++)
        {
            if(j) printf("|");
            if(v[i][j]>0) printf("  O  ");
            else if(v[i][j]<0) printf("  X  ");
            else printf("  %-3d",i*n+j);
        }
        printf("\n");
        for(j=1;j<n;j++) printf(i==n-1?"     |":"_____|");
        printf(i==n-1?" \n":"_____\n");
    }
    printf("\n");
}
//add k boxes
int sum(int i,int j,int di,int dj)
{
    int t,s=0;
    for(t=0;t<k;t++) s+=v[i+t*di][j+t*dj];
    return abs(s);
}
//1 means somebody has a line
int ResultChecking(void)
{
    int i,j;
    for(i=0;i<n;i++)
    {
        for(j=0;j+k<=n;j++)
        {
            if(sum(i,j,0,1)==k) return 1;//row
            if(sum(j,i,1,0)==k) return 1;//column
        }
    }
    for(i=0;i+k<=n;i++)
    {
        for(j=0;j+k<=n;j++)
        {
            if(sum(i,j,1,1)==k) return 1;
        }
        for(j=n-1;j>3;j--)
        {
            if(sum(i,j,1,-1)==k) return 1;
        }
    }
    if(n==3&&sum(0,2,1,-1)==3) return 1;//3x3 is special
    return 0;
}
int main()
{
    int s1=0,s2=0,step,x;
    char c;
    printf("Welcome to play the game!\n");
    while(n<3||n>6)
    {
        printf("Please choose the broad size from 3 to 6: ");
        scanf("%d",&n);
    }
    k=n>3?4:3;
    while(1)
    {
        memset(v,0,sizeof(v));
        BoardDawing();
        for(step=0;step<n*n;step++)
        {
            printf("Player %d, enter a number: ",step%2+1);
            while(scanf("%d",&x)==1&&(x<0||x>n*n-1||v[x/n][x%n]!=0))
                printf("Invalid move! Player %d, enter a number: ",step%2+1);
            v[x/n][x%n]=step%2?-1:1;
            BoardDawing();
            if(ResultChecking()) break;
        }
        if(step==n*n) printf("\nA tied game!");
        else
        {
            printf("\nPlayer %d wins!",step%2+1);
            step%2?s2++:s1++;
        }
        printf("\nPlay again? ");
        getchar();
        c=getchar();
        if(c!='y'&&c!='Y') break;
    }
    printf("\nThe final score is %d - %d",s1,s2);
    printf("\nThanks for playing this game!");
    return 0;
}
