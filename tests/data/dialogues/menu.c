#include <stdio.h>
#include <stdlib.h>
int a[9];
void draw(){for(int i=0;i<9;i++)printf("%d%s",a[i],i%3==2?"\n":"  ");}
int res(){for(int i=0;i<3;i++){if(a[3*i]&&a[3*i]==a[3*i+1]&&a[3*i]==a[3*i+2])return a[3*i];if(a[i]&&a[i]==a[i+3]&&a[i]==a[i+6])return a[i];}
 if(a[4]&&((a[0]==a[4]&&a[8]==a[4])||(a[2]==a[4]&&a[6]==a[4])))return a[4];return 0;}
int main(){int c;
 for(;;){printf("1. Play\n2. Rules\n3. Exit\nYour choice: ");scanf("%d",&c);
  if(c==3)break; if(c==2){puts("Three in a row wins.");continue;} if(c!=1)continue;
  for(int i=0;i<9;i++)a[i]=0;
  int t=0;while(t<9&&!res()){draw();printf("Player %d position (1-9): ",t%2+1);scanf("%d",&c);
   if(c<1||c>9||a[c-1])puts("Try again");else a[c-1]=t++%2+1;}
  draw();if(res())printf("Winner: player %d\n",res());else puts("No winner");}
 return 0;}
