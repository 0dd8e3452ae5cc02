#include <stdio.h>
#include <stdlib.h>
int a[36],n;
void BoardDawing(){ int i,j; system("cls");
 printf("\n\n     %dx%d Tic Tac Toe\n\nPlayer 1 (O)  -  Player 2 (X)\n\n\n",n,n);
 for(i=0;i<n;i++){ for(j=0;j<n-1;j++) printf("     |"); printf("     \n");
  for(j=0;j<n;j++){ if(a[i*n+j]==1) printf("  O  "); else if(a[i*n+j]==2) printf("  X  "); else printf("  %d  ",i*n+j); if(j<n-1) printf("|"); } printf("\n");
  for(j=0;j<n-1;j++) printf("_____|"); printf("_____\n"); } }
int ResultChecking(){ int i,j,k=n==3?3:4,c;
 for(i=0;i<n;i++) for(j=0;j+k<=n;j++){ for(c=1;c<k&&a[i*n+j+c]==a[i*n+j];c++); if(c==k&&a[i*n+j]) return 1;
  for(c=1;c<k&&a[(j+c)*n+i]==a[j*n+i];c++); if(c==k&&a[j*n+i]) return 1; }
 return 0; }
int main(){ int m,t,s1=0,s2=0; char c;
 printf("Welcome to play the game!\n"); printf("Please choose the board size from 3 to 6:"); scanf("%d",&n);
 do{ for(t=0;t<n*n;t++){ BoardDawing(); printf("Player %d, enter a number: ",t%2+1); scanf("%d",&m);
   if(a[m]!=0||m>=n*n){ printf("Invalid move! Player %d, enter a number: ",t%2+1); scanf("%d",&m); }
   a[m]=t%2+1; if(ResultChecking()){ printf("Player %d wins!\n",t%2+1); if(t%2) s2++; else s1++; break; } }
  if(t==n*n) printf("A tied game!\n");
  printf("Play again? "); scanf("%c",&c);
 }while(c=='y'||c=='Y');
 printf("The final score is %d - %d\nThanks for playing this game!",s1,s2); return 0; }
