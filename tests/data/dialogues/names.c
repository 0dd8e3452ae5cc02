#include <stdio.h>
#include <stdlib.h>
char t[3][3], n[2][30];
int ganhou(char c){int i;for(i=0;i<3;i++){if(t[i][0]==c&&t[i][1]==c&&t[i][2]==c)return 1;if(t[0][i]==c&&t[1][i]==c&&t[2][i]==c)return 1;}
return t[1][1]==c&&((t[0][0]==c&&t[2][2]==c)||(t[0][2]==c&&t[2][0]==c));}
void mostra(){int i;system("cls");printf("\n    0   1   2\n");for(i=0;i<3;i++){printf("%d   %c | %c | %c\n",i,t[i][0],t[i][1],t[i][2]);if(i<2)printf("   -----------\n");}}
int main(){int op,i,l,c,j,k;
 printf("Nome do jogador 1: ");scanf("%29s",n[0]);printf("Nome do jogador 2: ");scanf("%29s",n[1]);
 do{for(i=0;i<9;i++)t[i/3][i%3]=' ';j=0;
  for(k=0;k<9;k++){mostra();
   do{printf("%s, digite linha e coluna: ",n[j]);scanf("%d%d",&l,&c);}while(l<0||l>2||c<0||c>2||t[l][c]!=' ');
   t[l][c]=j?'O':'X';if(ganhou(t[l][c]))break;j=!j;}
  mostra();if(k<9)printf("Parabens %s, voce venceu!\n",n[j]);else printf("Deu velha!\n");
  printf("Digite 1 para jogar novamente ou 0 para sair: ");scanf("%d",&op);
 }while(op==1);return 0;}
