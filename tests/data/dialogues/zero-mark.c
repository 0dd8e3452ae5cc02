#include <stdio.h>
#include <stdlib.h>
char board[3][3]; char n1[20],n2[20];
void rules(){ printf("RULES:\n1. Each player enters a number 1-9\n2. Three in a row wins\n\n 1 | 2 | 3\n 4 | 5 | 6\n 7 | 8 | 9\n\n"); }
void show(){ printf("\n"); for(int i=0;i<3;i++) printf(" %c | %c | %c\n",board[i][0],board[i][1],board[i][2]); printf("\n"); }
int check(){ for(int i=0;i<3;i++){ if(board[i][0]!=' '&&board[i][0]==board[i][1]&&board[i][1]==board[i][2]) return 1; if(board[0][i]!=' '&&board[0][i]==board[1][i]&&board[1][i]==board[2][i]) return 1;}
 if(board[1][1]!=' '&&board[0][0]==board[1][1]&&board[1][1]==board[2][2]) return 1;
 if(board[1][1]!=' '&&board[0][2]==board[1][1]&&board[1][1]==board[2][0]) return 1;
 return 0; }
int main(){ int c,k,i; FILE *f=fopen("score.txt","a+");
 rules(); printf("Type 1 to start the game\nType 2 to view the leader board\n"); scanf("%d",&c);
 if(c==2){ while((k=getc(f))!=EOF) putchar(k); return 0; }
 if(c!=1){ puts("Bye"); return 0; }
 printf("Enter name of player1: "); scanf("%s",n1); printf("Enter name of player2: "); scanf("%s",n2);
 for(i=0;i<9;i++) board[i/3][i%3]=' ';
 show();
 for(i=0;i<9;i++){ printf("%s Type any digit from 1-9:- ",i%2?n2:n1); scanf("%d",&k);
  if(k<1||k>9||board[(k-1)/3][(k-1)%3]!=' '){ printf("Wrong Selection\n"); i--; continue; }
  board[(k-1)/3][(k-1)%3]=i%2?'0':'x'; system("cls"); show(); if(check()) break; }
 if(i<9){ printf("\n%s Wins!\n",i%2?n2:n1); fprintf(f,"%s\n",i%2?n2:n1);} else printf("\nGame Draws!\n");
 fclose(f); return 0; }
