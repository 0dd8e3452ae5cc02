#include <stdio.h>
#include <stdlib.h>
int q[36];
int size;
int same3(int a,int b,int c)
{
return q[a]==q[b]&&q[b]==q[c];
}
int same4(int a,int b,int c,int d)
{
return same3(a,b,c)&&q[c]==q[d];
}
int ResultChecking()
{
if(size==3)
{
if(same3(0,1,2)||same3(3,4,5)||same3(6,7,8))
return 1;
if(same3(0,3,6)||same3(1,4,7)||same3(2,5,8))
return 1;
if(same3(0,4,8)||same3(2,4,6))
return 1;
}
if(size==4)
{
if(same4(0,1,2,3)||same4(4,5,6,7)||same4(8,9,10,11)||same4(12,13,14,15))
return 1;
if(same4(0,4,8,12)||same4(1,5,9,13)||same4(2,6,10,14)||same4(3,7,11,15))
return 1;
if(same4(0,5,10,15)||same4(3,6,9,12))
return 1;
}
//5 and 6 not finish, too many lines
return 0;
}
void BoardDawing()
{
int z;
system("cls");
printf("\n\n     %dx%d Tic Tac Toe\n\n",size,size);
printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
for(z=0;z<size*size;z++)
{
if(q[z]>50)
printf("%c\t",q[z]);
else
printf("%d\t",q[z]);
if(z%size==size-1)
printf("\n\n");
}
}
int main()
{
int one=0,two=0,t,in,end;
char yn='y';
printf("Welcome to play the game!\n");
for(;size!=3&&size!=4&&size!=5&&size!=6;)
{
printf("Please choose the board size from 3 to 6: ");
scanf("%d",&size);
}
for(;yn=='y'||yn=='Y';scanf("%c%c",&yn,&yn))
{
for(t=0;t<36;t++)
q[t]=t;
BoardDawing();
for(t=0,end=0;end==0;)
{
printf("Player %d, enter a number: ",1+t%2);
scanf("%d",&in);
if(in>=0&&in<size*size&&q[in]==in)
{
q[in]=79+9*(t%2);
t=t+1;
BoardDawing();
if(ResultChecking()==1&&t%2==1)
{
printf("\nPlayer 1 wins!");
end=++one;
}
else if(ResultChecking()==1)
{
printf("\nPlayer 2 wins!");
end=++two;
}
else if(t==size*size)
{
printf("\nA tied game!");
end=1;
}
}
else
printf("Invalid move! ");
}
printf("\nPlay again? ");
}
printf("\nThe final score is %d - %d",one,two);
printf("\nThanks for playing this game!");
return 0;
}
