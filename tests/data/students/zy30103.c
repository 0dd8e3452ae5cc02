#include<stdio.h>
#include<stdlib.h>
#include<windows.h>
char qp[7][7];
int guige;
//显示棋盘
void BoardDawing(){
	system("cls");
	printf("\n\n     %dx%d Tic Tac Toe\n\n",guige,guige);
	printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
	for(int h=1;h<=guige;h++){
		for(int l=1;l<=guige;l++) printf("----");
		printf("-\n|");
		for(int l=1;l<=guige;l++) printf(" %c |",qp[h][l]);
		printf("\n");
	}
	for(int l=0;l<=guige*4;l++) printf("-");
	printf("\n");
}
//判断两点之间是否都是同一种棋子
int lian(int h1,int l1,int h2,int l2){
	if(h2>guige||l2>guige||l2<1||qp[h1][l1]==' ') return 0;
	char zi=qp[h1][l1];
	while(h1!=h2||l1!=l2){
		if(h1<h2) h1++;
		if(l1<l2) l1++;
		else if(l1>l2) l1--;
		if(qp[h1][l1]!=zi) return 0;
	}
	return 1;
}
//判断胜负
int ResultChecking(){
	int ju=3,ge=0;
	if(guige==3) ju=2;
	for(int h=1;h<=guige;h++){
		for(int l=1;l<=guige;l++){
			if(lian(h,l,h,l+ju)+lian(h,l,h+ju,l)+lian(h,l,h+ju,l+ju)+lian(h,l,h+ju,l-ju)>0) return 1;
			if(qp[h][l]!=' ') ge++;
		}
	}
	if(ge==guige*guige) return 2;
	return 0;
}
int main(){
	int fen[2]={0,0},xuan;
	system("color 0A");
	printf("Welcome to play the game!\n");
	printf("Please choose the board size from 3 to 6: ");
	scanf("%d",&guige);
	while(guige<3||guige>6){
		printf("Please choose the board size from 3 to 6: ");
		scanf("%d",&guige);
	}
	do{
		int h,l,shui=1,jieguo;
		//清空
		for(h=0;h<7;h++) for(l=0;l<7;l++) qp[h][l]=' ';
		BoardDawing();
		do{
			shui=1-shui;
			while(1){
				printf("Player %d, enter the row: ",shui+1);
				scanf("%d",&h);
				printf("Player %d, enter the column: ",shui+1);
				scanf("%d",&l);
				if(h>0&&l>0&&h<=guige&&l<=guige&&qp[h][l]==' ') break;
				printf("Invalid move! ");
			}
			if(shui) qp[h][l]='X';
			else qp[h][l]='O';
			BoardDawing();
		}while((jieguo=ResultChecking())==0);
		if(jieguo==1){
			printf("\nPlayer %d wins!",shui+1);
			fen[shui]=1;
		}
		else printf("\nA tied game!");
		Sleep(500);
		printf("\nPlay again? 1.Yes 2.No ");
		scanf("%d",&xuan);
	}while(xuan==1);
	printf("\nThe final score is %d - %d",fen[0],fen[1]);
	printf("\nThanks for playing this game!");
	return 0;
}
