#include <stdio.h>
#include <stdlib.h>
#define FOR(v,lo,hi) for(int v=(lo);v<(hi);v++)

char mp[10][10];
int f[10][10][4];   // f = length of the line that ends here
int n,ans[3];

// 3 means tie, 1 or 2 is the winner
int ResultChecking(){
	int blank=0;
	FOR(i,1,n+1) FOR(j,1,n+1) blank+=!mp[i][j];
	if(blank==0) return 3;
	int px[]={0,-1,-1,-1},py[]={-1,0,-1,1};
	FOR(i,1,n+1){
		FOR(j,1,n+1){
			if(!mp[i][j]) continue;
			FOR(k,0,4){
				// extend the line from the previous box
				int x=i+px[k],y=j+py[k];
				f[i][j][k]=mp[x][y]==mp[i][j]?f[x][y][k]+1:1;
				if(f[i][j][k]==4||f[i][j][k]==n) return mp[i][j]=='O'?1:2;
			}
		}
	}
	return 0;
}

// print
void BoardDawing(){
	system("cls");
	printf("\n\n     %dx%d Tic Tac Toe\n\n",n,n);
	puts("Player 1 (O)  -  Player 2 (X)\n\n");
	FOR(i,1,n+1){
		FOR(j,1,n) printf("     |");
		puts("");
		FOR(j,1,n+1){
			mp[i][j]?printf("  %c  ",mp[i][j]):printf("  %-2d ",i*n-n+j-1);
			putchar("|\n"[j==n]);
		}
		FOR(j,1,n+1){
			FOR(k,0,5) putchar("_ "[i==n]);
			putchar("|\n"[j==n]);
		}
	}
	puts("");
}

int bad(int x){
	return x<0||x>=n*n||mp[x/n+1][x%n+1];
}

// one game
void solve(){
	FOR(i,0,10) FOR(j,0,10) mp[i][j]=0;
	int cur=0,res,x;
	BoardDawing();
	while(!(res=ResultChecking())){
		printf("Player %d, enter a number: ",cur+1);
		scanf("%d",&x);
		while(bad(x)){
			printf("Invaild move! Player %d, enter a number: ",cur+1);
			scanf("%d",&x);
		}
		mp[x/n+1][x%n+1]=cur?'X':'O';
		cur^=1;
		BoardDawing();
	}
	if(res==3) printf("\nA tied game!");
	else printf("\nPlayer %d wins!",res),ans[res]++;
}

int main(){
	char op[8];
	puts("Welcome to play the game!");
	while(n<3||n>6) printf("Please choose the board size from 3 to 6: "),scanf("%d",&n);
	do{
		solve();
		printf("\nPlay again? ");
		scanf("%s",op);
	}while((op[0]|32)=='y');
	printf("\nThe final score is %d:%d\n",ans[1],ans[2]);
	puts("Thanks for playing this game!");
	return 0;
}
