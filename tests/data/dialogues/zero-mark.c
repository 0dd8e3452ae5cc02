/* A key to the boxes, a menu, names and a file of winners. The second player's mark is the digit 0. */
#include <stdio.h>
#include <stdlib.h>
char cell[9], who[2][20];
void draw(){ printf("\n"); for(int i=0;i<9;i+=3) printf(" %c | %c | %c\n",cell[i],cell[i+1],cell[i+2]); printf("\n"); }
int trio(int a,int step){ return cell[a]!=' '&&cell[a]==cell[a+step]&&cell[a]==cell[a+2*step]; }
int over(){ return trio(0,1)||trio(3,1)||trio(6,1)||trio(0,3)||trio(1,3)||trio(2,3)||trio(0,4)||trio(2,2); }
int main(){ int pick,turn; FILE *fame=fopen("winners.txt","a+");
 printf("The boxes go like this:\n\n 1 | 2 | 3\n 4 | 5 | 6\n 7 | 8 | 9\n\n");
 printf("1 begins a match\n2 lists earlier winners\n"); scanf("%d",&pick);
 if(pick==2){ while((pick=getc(fame))!=EOF) putchar(pick); return 0; }
 if(pick!=1){ puts("Some other time, then."); return 0; }
 printf("Who has the crosses? "); scanf("%19s",who[0]); printf("And who the rings? "); scanf("%19s",who[1]);
 for(turn=0;turn<9;turn++) cell[turn]=' ';
 draw();
 for(turn=0;turn<9;turn++){ printf("Over to you, %s. Which box? ",who[turn%2]); scanf("%d",&pick);
  if(pick<1||pick>9||cell[pick-1]!=' '){ puts("Not that one."); turn--; continue; }
  cell[pick-1]=turn%2?'0':'x'; system("cls"); draw(); if(over()) break; }
 if(turn<9){ printf("\nThe match goes to %s.\n",who[turn%2]); fprintf(fame,"%s\n",who[turn%2]); } else printf("\nAll square.\n");
 fclose(fame); return 0; }
