#include<stdio.h>
#include<stdlib.h>

int same(int a[],int start,int step,int len){
	int t;
	for(t=1;t<len;t++){
		if(a[start+t*step]!=a[start]) return 0;
	}
	return 1;
}

int ResultChecking(int a[],int n){
	int p,len,empty=0;
	len=n>3?4:3;
	for(p=0;p<n*n;p++){
		if(a[p]==0){
			empty++;
			continue;
		}
		//across
		if(p+len<=n*n && same(a,p,1,len)) return a[p];
		//down
		if(p/n+len<=n && same(a,p,n,len)) return a[p];
		//slanting
		if(p/n+len<=n && p%n+len<=n && same(a,p,n+1,len)) return a[p];
		if(p/n+len<=n && p%n>=len-1 && same(a,p,n-1,len)) return a[p];
	}
	if(empty==0) return 3;
	return 0;
}

void BoardDawing(int a[],int n){
	int r,c;
	system("cls");
	printf("\n\n     %dx%d Tic Tac Toe\n\nPlayer 1 (O)  -  Player 2 (X)\n\n\n",n,n);
	for(r=0;r<n;r++){
		printf("     ");
		for(c=1;c<n;c++) printf("|     ");
		printf("\n");
		for(c=0;c<n;c++){
			if(c>0) printf("|");
			if(a[r*n+c]==1) printf("  O  ");
			else if(a[r*n+c]==2) printf("  X  ");
			else printf("  %-3d",r*n+c);
		}
		printf("\n");
		for(c=1;c<n;c++) printf(r==n-1?"     |":"_____|");
		printf(r==n-1?" \n":"_____\n");
	}
	printf("\n");
}

int main(){
	int n=0,s[4]={0};
	char yn[20]="y";
	printf("Welcome to play the game!\n");
	while(n<3||n>6){
		printf("Please choose the board size from 3 to 6: ");
		scanf("%d",&n);
	}
	while(yn[0]=='y'||yn[0]=='Y'){
		int a[36]={0};
		int who=1,x,end;
		BoardDawing(a,n);
		for(;;){
			printf("Player %d, enter a number: ",who);
			scanf("%d",&x);
			if(x<0||x>n*n-1||a[x]){
				printf("Invalid move! ");
				continue;
			}
			a[x]=who;
			BoardDawing(a,n);
			end=ResultChecking(a,n);
			if(end) break;
			who=who%2+1;
		}
		s[end]++;
		if(end==3) printf("\nA tied game!");
		else printf("\nPlayer %d wins!",end);
		printf("\nPlay again? ");
		scanf("%19s",yn);
	}
	printf("\nThe final score is %d - %d\nThanks for playing this game!",s[1],s[2]);
	return 0;
}
