#include<stdio.h>
#include<stdlib.h>
char chess[6][6];
int BoardDawing(int k);
int ResultChecking(int k,char z);
int main()
{
	int k=0,i,j,h,l,input,user,flag,count,u1=0,u2=0;
	char z,next='Y';
	printf("Welcome to play the game!\n");
	while(k<3||k>6)
	{
		printf("Please choose the board size from 3 to 6: ");
		scanf("%d",&k);
	}
	for(;next=='Y'||next=='y';)
	{
		for(i=0;i<6;i++)for(j=0;j<6;j++)chess[i][j]='*';
		BoardDawing(k);
		flag=0;count=0;user=0;
		while(flag==0&&count<k*k)
		{
			if(user==1){user=2;z='X';}
			else{user=1;z='O';}
			printf("Player %d, enter a number: ",user);
			scanf("%d",&input);
			h=input/k;
			l=input%k;
			while(input<0||input>=k*k||chess[h][l]!='*')
			{
				printf("Invalid move! Player %d, enter a number: ",user);
				if(scanf("%d",&input)!=1)return 0;
			}
			chess[h][l]=z;
			count++;
			BoardDawing(k);
			flag=ResultChecking(k,z);
		}
		if(flag==0)printf("\nA tied game!");
		else
		{
			printf("\nPlayer %d wins!",user);
			if(user==1)u1++;else u2++;
		}
		printf("\nPlay again? ");
		getchar();
		next=getchar();
	}
	printf("\nThe final score is %d - %d",u1,u2);
	printf("\nThanks for playing this game!");
	return 0;
}
int BoardDawing(int k)
{
	int i=0,j;
	system("cls");
	printf("\n\n     %dx%d Tic Tac Toe\n\n",k,k);
	printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
	while(i<k)
	{
		j=k;
		while(--j)printf("     |");
		printf("     \n  ");
		while(j<k)
		{
			if(chess[i][j]!='*')printf("%c  ",chess[i][j]);
			else printf("%-3d",k*i+j);
			j++;
			if(j<k)printf("|  ");
		}
		printf("\n");
		i++;
		if(i<k){while(--j)printf("_____|");printf("_____\n");}
		else{while(--j)printf("     |");printf(" \n\n");}
	}
	return 0;
}
int ResultChecking(int k,char z)
{
	//how long the line ending at each box is
	int hor[8][8]={{0}},ver[8][8]={{0}},dia[8][8]={{0}},ant[8][8]={{0}};
	int i,j,max=0;
	for(i=1;i<=k;i++)
	{
		for(j=1;j<=k;j++)
		{
			if(chess[i-1][j-1]!=z)continue;
			hor[i][j]=hor[i][j-1]+1;
			ver[i][j]=ver[i-1][j]+1;
			dia[i][j]=dia[i-1][j-1]+1;
			ant[i][j]=ant[i-1][j+1]+1;
			if(hor[i][j]>max)max=hor[i][j];
			if(ver[i][j]>max)max=ver[i][j];
			if(dia[i][j]>max)max=dia[i][j];
			if(ant[i][j]>max)max=ant[i][j];
		}
	}
	if(max>=4||max==k)return 1;
	else return 0;
}
