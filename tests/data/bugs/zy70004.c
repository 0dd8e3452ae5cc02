#include <stdio.h>
#include <stdlib.h>
int map[8][8],N,goal;
int point[3];

void display(void)
{
	int hang,lie,num=0;
	system("cls");
	printf("\n\n     %dx%d Tic Tac Toe\n\n",N,N);
	printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
	for(hang=1;hang<=N;hang++)
	{
		printf("     ");
		for(lie=2;lie<=N;lie++) printf("|     ");
		printf("\n");
		for(lie=1;lie<=N;lie++)
		{
			switch(map[hang][lie])
			{
				case 1: printf("  O  "); break;
				case 2: printf("  X  "); break;
				default: printf("  %-2d ",num);
			}
			num++;
			if(lie<N) printf("|"); else printf("\n");
		}
		for(lie=1;lie<N;lie++) printf(hang==N?"     |":"_____|");
		printf(hang==N?" \n":"_____\n");
	}
	printf("\n");
}
int heng(int who)
{
	int i,j,count;
	for(i=1;i<=N;i++)
	{
		count=0;
		for(j=1;j<=N;j++)
		{
			if(map[i][j]==who) count++;
			else count=0;
			if(count==goal) return 1;
		}
	}
	return 0;
}
int shu(int who)
{
	int i,j,count;
	for(j=1;j<=N;j++)
	{
		count=0;
		for(i=1;i<=N;i++)
		{
			if(map[i][j]==who) count++;
			if(count==goal) return 1;
		}
	}
	return 0;
}
int xie(int who)
{
	int i,j,k;
	for(i=1;i<=N;i++)
		for(j=1;j<=N;j++)
		{
			k=0;
			while(map[i+k][j+k]==who) k++;
			if(k>=goal) return 1;
			k=0;
			while(map[i+k][j-k]==who) k++;
			if(k>=goal) return 1;
		}
	return 0;
}
int main()
{
	int i,j,who,step,in,flag;
	char yn;
	printf("Welcome to play the game!\n");
	for(;;)
	{
		printf("Please choose the board size from 3 to 6: ");
		scanf("%d",&N);
		if(N>2&&N<7) break;
	}
	if(N==3) goal=3; else goal=4;
	do
	{
		for(i=0;i<8;i++) for(j=0;j<8;j++) map[i][j]=0;
		step=0; flag=0;
		display();
		while(flag==0&&step<N*N)
		{
			who=step%2+1;
			printf("Player %d, enter a number: ",who);
			for(;;)
			{
				scanf("%d",&in);
				if(in>=0&&in<N*N&&map[in/N+1][in%N+1]==0) break;
				printf("Invalid move! Player %d, enter a number: ",who);
			}
			map[in/N+1][in%N+1]=who;
			step++;
			display();
			flag=heng(who)+shu(who)+xie(who);
		}
		if(flag) { printf("\nPlayer %d wins!",who); point[who]++; }
		else printf("\nA tied game!");
		printf("\nPlay again? ");
		scanf(" %c",&yn);
	}while(yn=='y'||yn=='Y');
	printf("\nThe final score is %d - %d",point[1],point[2]);
	printf("\nThanks for playing this game!");
	return 0;
}
