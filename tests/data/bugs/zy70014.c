#include <stdio.h>
#include <stdlib.h>
int arr[200];
int z;
int Win(int v){
	int l=3,i,j,d,t;
	int xx[]={1,0,1,1},yy[]={0,1,1,-1};
	if(z>3) l++;
	for(i=0;i<z;i++) for(j=0;j<z;j++) for(d=0;d<4;d++){
		int ei=i+xx[d]*(l-1),ej=j+yy[d]*(l-1),ok=1;
		if(ei>=z||ej>=z||ej<0) continue;
		for(t=0;t<l;t++)
			if(arr[(i+xx[d]*t)*z+j+yy[d]*t]!=v) ok=0;
		if(ok) return v;
	}
	return 0;
}
void Draw(){
	int l,j;
	system("cls");
	printf("\n\n     %dx%d Tic Tac Toe\n\n",z,z);
	printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
	for(l=0;l<3*z;l++){
		for(j=0;j<z;j++){
			int id=l/3*z+j;
			if(j) printf("|");
			if(l==3*z-1&&j==z-1) printf(" ");
			else if(l%3==0||l==3*z-1) printf("     ");
			else if(l%3==2) printf("_____");
			else if(arr[id]) printf("  %c  "," OX"[arr[id]]);
			else printf("  %-2d ",id);
		}
		printf("\n");
	}
	printf("\n");
}
int main(){
	int res[3]={0,0,0};
	char op[10];
	printf("Welcome to play the game!\n");
	do{
		printf("Please choose the board size from 3 to 6: ");
		scanf("%d",&z);
	}while(z<3&&z>6);
	do{
		int cnt=0,w=0,v=1,e;
		for(e=0;e<200;e++) arr[e]=0;
		Draw();
		while(!w&&cnt!=z*z){
			printf("Player %d, enter a number: ",v);
			scanf("%d",&e);
			if(e>=0&&e<=z*z&&arr[e]==0){
				arr[e]=v;
				cnt++;
				Draw();
				w=Win(v);
				v=3-v;
			}
			else printf("Invalid move! ");
		}
		res[w]++;
		if(w) printf("\nPlayer %d wins!",w);
		else printf("\nA tied game!");
		printf("\nPlay again? ");
		scanf("%s",op);
	}while(*op=='Y'||*op=='y');
	printf("\nThe final score is %d - %d",res[1],res[2]);
	printf("\nThanks for playing this game!");
}
