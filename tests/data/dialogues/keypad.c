#include <stdio.h>
char g[9];
void d(){printf("\n %c %c %c      7 8 9\n %c %c %c      4 5 6\n %c %c %c      1 2 3\n\n",g[6],g[7],g[8],g[3],g[4],g[5],g[0],g[1],g[2]);}
int l(int a,int s){return g[a]!='.'&&g[a]==g[a+s]&&g[a]==g[a+2*s];}
int main(void){int k,m;for(k=0;k<9;k++)g[k]='.';puts("Use the keypad.");
 for(k=0;k<9;){d();printf("%c> ",k%2?'o':'x');if(scanf("%d",&m)!=1)return 1;
  if(m<1||m>9||g[m-1]!='.'){puts("no");continue;}
  g[m-1]=k%2?'o':'x';
  if(l(0,1)||l(3,1)||l(6,1)||l(0,3)||l(1,3)||l(2,3)||l(0,4)||l(2,2)){d();printf("%c has won\n",g[m-1]);return 0;}k++;}
 d();puts("nobody has won");return 0;}
