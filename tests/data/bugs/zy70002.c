#include<stdio.h>
#include<stdlib.h>
char a[100];
void show(int n){
int x,y;
system("cls");
printf("\n\n     %dx%d Tic Tac Toe\n\nPlayer 1 (O)  -  Player 2 (X)\n\n\n",n,n);
for(x=0;x<n;x++){
for(y=1;y<=n;y++){printf("     ");if(y<n)printf("|");}
printf("\n");
for(y=1;y<=n;y++){
if(a[x*n+y-1]==0)printf("  %-2d ",x*n+y-1);
else printf("  %c  ",a[x*n+y-1]);
if(y<n)printf("|");}
printf("\n");
for(y=1;y<n;y++){if(x<n-1)printf("_____|");else printf("     |");}
if(x<n-1)printf("_____\n");else printf(" \n");
}
printf("\n");
}
int judge(int n,char c){
int i;
if(n==3){
for(i=0;i<3;i++){
if(a[3*i]==c&&a[3*i+1]==c&&a[3*i+2]==c)return 1;
if(a[i]==c&&a[i+3]==c&&a[i+6]==c)return 1;}
if(a[0]==c&&a[4]==c&&a[8]==c)return 1;
if(a[2]==c&&a[4]==c&&a[6]==c)return 1;
return 0;}
for(i=0;i<n*n;i++){
if(a[i]==c&&a[i+1]==c&&a[i+2]==c&&a[i+3]==c)return 1;
if(a[i]==c&&a[i+n]==c&&a[i+2*n]==c&&a[i+3*n]==c)return 1;
if(i%n<=n-4&&a[i]==c&&a[i+n+1]==c&&a[i+2*n+2]==c&&a[i+3*n+3]==c)return 1;
if(i%n>=3&&a[i]==c&&a[i+n-1]==c&&a[i+2*n-2]==c&&a[i+3*n-3]==c)return 1;
}
return 0;
}
int main(){
int n=0,i,t,m,p,A=0,B=0;char s[20];
printf("Welcome to play the game!\n");
while(n<3||n>6){printf("Please choose the board size from 3 to 6: ");scanf("%d",&n);}
while(1){
for(i=0;i<100;i++)a[i]=0;
show(n);
for(t=0;t<n*n;t++){
p=t%2+1;
printf("Player %d, enter a number: ",p);scanf("%d",&m);
while(m<0||m>n*n-1||a[m]!=0){printf("Invalid move! Player %d, enter a number: ",p);scanf("%d",&m);}
if(p==1)a[m]='O';else a[m]='X';
show(n);
if(judge(n,a[m])){printf("\nPlayer %d wins!",p);if(p==1)A++;else B++;break;}
}
if(t==n*n)printf("\nA tied game!");
printf("\nPlay again? ");scanf("%s",s);
if(s[0]!='y'&&s[0]!='Y')break;
}
printf("\nThe final score is %d - %d\nThanks for playing this game!",A,B);
return 0;
}
