#include<stdio.h>
#include<stdlib.h>
char qp[6][6];
int n,k;
void dayin()
{
int i,j;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n",n,n);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
  for(i=0;i<n;i++)
  {
      for(j=0;j<n-1;j++)
      printf("     |");
      printf("     \n");
      for(j=0;j<n;j++)
      {
      if(qp[i][j]=='O'||qp[i][j]=='X')
      printf("  %c  ",qp[i][j]);
      else
      printf("  %-2d ",qp[i][j]);
      if(j<n-1)
      printf("|");
      }
      printf("\n");
      for(j=0;j<n-1;j++)
      if(i==n-1) printf("     |"); else printf("_____|");
      if(i==n-1) printf(" \n\n"); else printf("_____\n");
  }
}
int panduan()
{
int i,j;
  if(n==3)
  {
    for(i=0;i<3;i++)
    if((qp[i][0]==qp[i][1]&&qp[i][0]==qp[i][2])||(qp[0][i]==qp[1][i]&&qp[0][i]==qp[2][i]))
    return 1;
    if((qp[0][0]==qp[1][1]&&qp[0][0]==qp[2][2])||(qp[0][2]==qp[1][1]&&qp[0][2]==qp[2][0]))
    return 1;
  }
  for(i=0;i<n;i++)
   for(j=0;j<n-3;j++)
    if(qp[i][j]==qp[i][j+1]&&qp[i][j]==qp[i][j+2]&&qp[i][j]==qp[i][j+3])
    return 1;
  for(i=0;i<n-3;i++)
   for(j=0;j<n;j++)
    if(qp[i][j]==qp[i+1][j]&&qp[i][j]==qp[i+2][j]&&qp[i][j]==qp[i+3][j])
    return 1;
  for(i=0;i<n-3;i++)
   for(j=0;j<n-3;j++)
    if(qp[i][j]==qp[i+1][j+1]&&qp[i][j]==qp[i+2][j+2]&&qp[i][j]==qp[i+3][j+3])
    return 1;
  for(i=0;i<n-3;i++)
   for(j=4;j<n;j++)
    if(qp[i][j]==qp[i+1][j-1]&&qp[i][j]==qp[i+2][j-2]&&qp[i][j]==qp[i+3][j-3])
    return 1;
  return 0;
}
int main()
{
int i,p,x,win,f1=0,f2=0;
char c;
printf("Welcome to play the game!\n");
do{
printf("Please choose the board size from 3 to 6: ");
scanf("%d",&n);
}while(n<3||n>6);
do{
    for(i=0;i<n*n;i++)
    qp[i/n][i%n]=i;
    dayin();
    win=0;
    for(k=0;k<n*n;k++)
    {
        if(k%2==0) p=1; else p=2;
        printf("Player %d, enter a number: ",p);
        scanf("%d",&x);
        while(x<0||x>=n*n||qp[x/n][x%n]!=x)
        {printf("Invalid move! Player %d, enter a number: ",p);
        scanf("%d",&x);}
        if(p==1) qp[x/n][x%n]='O'; else qp[x/n][x%n]='X';
        dayin();
        if(panduan()==1)
        {win=p;break;}
    }
    if(win==0)
    printf("\nA tied game!");
    else
    printf("\nPlayer %d wins!",win);
    if(win==1)
    f1++;
    else
    f2++;
    printf("\nPlay again? ");
    scanf(" %c",&c);
}while(c=='Y'||c=='y');
printf("\nThe final score is %d - %d",f1,f2);
printf("\nThanks for playing this game!");
return 0;
}
