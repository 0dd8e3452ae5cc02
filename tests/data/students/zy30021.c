#include <stdio.h>
#include <stdlib.h>
// tres en raya
char tablero[80];
int lado,puntos[2];
// revisa si la ficha tiene una linea
int ResultChecking(char ficha)
{
int i,c,f,largo;
largo=lado==3?2:3;
for(i=0;i<lado*lado;i++)
{
c=i%lado;
f=i/lado;
if(tablero[i]==ficha)
{
// horizontal
if(tablero[i+1]==ficha&&tablero[i+2]==ficha&&tablero[i+largo]==ficha)
return 1;
if(f+largo<lado)
{
// vertical y diagonales
if(tablero[i+lado]==ficha&&tablero[i+lado*2]==ficha&&tablero[i+lado*largo]==ficha)
return 1;
if(c+largo<lado&&tablero[i+lado+1]==ficha&&tablero[i+lado*2+2]==ficha&&tablero[i+lado*largo+largo]==ficha)
return 1;
if(c>=largo&&tablero[i+lado-1]==ficha&&tablero[i+lado*2-2]==ficha&&tablero[i+lado*largo-largo]==ficha)
return 1;
}
}
}
return 0;
}
void casilla(int i)
{
if(tablero[i]=='\0')
printf("  %-2d ",i);
else
printf("  %c  ",tablero[i]);
}
// dibuja el tablero
void BoardDawing()
{
int f=0,c;
system("cls");
printf("\n\n     %dx%d Tic Tac Toe\n\nPlayer 1 (O)  -  Player 2 (X)\n\n\n",lado,lado);
while(1)
{
c=0;
while(++c<lado) printf("     |");
printf("\n");
casilla(f*lado);
c=0;
while(++c<lado)
{
printf("|");
casilla(f*lado+c);
}
printf("\n");
c=0;
if(++f==lado) break;
while(++c<lado) printf("_____|");
printf("_____\n");
}
while(++c<lado) printf("     |");
printf("\n\n");
}
int main()
{
int turno,jugada,fin;
char otra;
printf("Welcome to play the game!\n");
do{
printf("Please choose the board size (3-6): ");
scanf("%d",&lado);
}while(lado<3||lado>6);
do{
for(jugada=79;jugada>=0;jugada--) tablero[jugada]='\0';
turno=fin=0;
BoardDawing();
while(!fin){
printf("Player %d, enter a number: ",turno%2+1);
scanf("%d",&jugada);
if(jugada<0||jugada>=lado*lado||tablero[jugada]) printf("Invalid move! ");
else{
tablero[jugada]=turno%2==0?'O':'X';
BoardDawing();
fin=1;
if(ResultChecking(tablero[jugada])){
puntos[turno%2]++;
printf("\nPlayer %d wins!",turno%2+1);
}
else if(++turno==lado*lado) printf("\nA tied game!");
else fin=0;
}
}
printf("\nPlay again? ");
while(getchar()!='\n');
otra=getchar();
}while(otra=='y'||otra=='Y');
printf("\nThe final score is %d - %d\nThanks for playing this game!",puntos[0],puntos[1]);
return 0;
}
