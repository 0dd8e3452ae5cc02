#include<stdio.h>
#include<stdlib.h>
char a[8][8];
int N;
void BoardDrawing(void);
int ResultChecking(char m);
int main()
{
	int i,j,choice,player,total,s1=0,s2=0;
	char mark,ans;
	printf("Welcome to play the game!\n");
	printf("Please choose the board size from 3 to 6: ");
	scanf("%d",&N);
	while(!(N>=3&&N<=6))
	{
		fflush(stdin);
		printf("Please choose the board size from 3 to 6: ");
		scanf("%d",&N);
	}
	do
	{
		//empty the board
		for(i=1;i<=N;i++)
			for(j=1;j<=N;j++)
				a[i][j]='-';
		player=1;
		total=0;
		BoardDrawing();
		while(1)
		{
			mark=(player==1)?'O':'X';
			printf("Player %d, enter a number: ",player);
			scanf("%d",&choice);
			//change the number into row and column
			while(choice<1||choice>N*N||a[(choice-1)/N+1][(choice-1)%N+1]!='-')
			{
				fflush(stdin);
				printf("Invalid move! Player %d, enter a number: ",player);
				scanf("%d",&choice);
			}
			a[(choice-1)/N+1][(choice-1)%N+1]=mark;
			total++;
			BoardDrawing();
			if(ResultChecking(mark)==1)
			{
				printf("\nPlayer %d wins!",player);
				player==1?s1++:s2++;
				break;
			}
			if(total==N*N)
			{
				printf("\nA tied game!");
				break;
			}
			player=3-player;
		}
		printf("\nPlay again? ");
		fflush(stdin);
		scanf("%c",&ans);
	}while(ans=='Y'||ans=='y');
	printf("\nThe final score is %d - %d",s1,s2);
	printf("\nThanks for playing this game!\n");
	return 0;
}
//return 1 if mark m has a line
int ResultChecking(char m)
{
	int i,j,t,h,v,d,e,K=(N==3)?3:4;
	for(i=1;i<=N;i++)
		for(j=1;j<=N;j++)
		{
			h=v=d=e=0;
			//count in four directions
			for(t=0;t<K;t++)
			{
				if(j+t<=N&&a[i][j+t]==m) h++;
				if(i+t<=N&&a[i+t][j]==m) v++;
				if(i+t<=N&&j+t<=N&&a[i+t][j+t]==m) d++;
				if(i+t<=N&&j-t>=1&&a[i+t][j-t]==m) e++;
			}
			if(h==K||v==K||d==K||e==K) return 1;
		}
	return 0;
}
//show the board
void BoardDrawing(void)
{
	int i,j,no=1;
	system("cls");
	printf("\n\n     %dx%d Tic Tac Toe\n\n",N,N);
	printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
	for(i=1;i<=N;i++)
	{
		for(j=1;j<=N;j++) printf(j<N?"     |":"\n");
		for(j=1;j<=N;j++,no++)
		{
			if(a[i][j]=='-') printf("  %-3d",no);
			else printf("  %-3c",a[i][j]);
			printf(j<N?"|":"\n");
		}
		if(i<N)
			for(j=1;j<=N;j++) printf(j<N?"_____|":"_____\n");
		else
			for(j=1;j<=N;j++) printf(j<N?"     |":"\n\n");
	}
}
