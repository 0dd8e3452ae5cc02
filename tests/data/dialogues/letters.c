#include <stdio.h>
#include <string.h>
int main(void){char b[3][3],s[16],p='X';int n=0,i;memset(b,'-',9);
 while(1){printf("  a b c\n");for(i=0;i<3;i++)printf("%d %c %c %c\n",i+1,b[i][0],b[i][1],b[i][2]);
  if(n==9){puts("Draw.");break;}
  printf("%c to move (e.g. b2): ",p);if(!fgets(s,16,stdin))break;
  int c=s[0]-'a',r=s[1]-'1';if(c<0||c>2||r<0||r>2||b[r][c]!='-'){puts("Illegal square.");continue;}
  b[r][c]=p;n++;
  if((b[r][0]==p&&b[r][1]==p&&b[r][2]==p)||(b[0][c]==p&&b[1][c]==p&&b[2][c]==p)||(b[1][1]==p&&((b[0][0]==p&&b[2][2]==p)||(b[0][2]==p&&b[2][0]==p)))){printf("%c wins.\n",p);break;}
  p=p=='X'?'O':'X';}
 return 0;}
