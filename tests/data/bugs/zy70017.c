#include <stdio.h>
#include <stdlib.h>

int Board[10][10], Size, Count, Score_A, Score_B;

void Initial()
{   int i,j;
    for(i=0;i<10;i++)
        for(j=0;j<10;j++)
            Board[i][j]=0;
    Count=0;
    Score_A=0;
    Score_B=0;
}

void Blank()
{   if(Size==3) printf("     |     |");
    if(Size==4) printf("     |     |     |");
    if(Size==5) printf("     |     |     |     |");
    if(Size==6) printf("     |     |     |     |     |");
}

void Paint()
{   int i,j;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n",Size,Size);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for(i=0;i<Size;i++)
    {   Blank();
        printf("     \n");
        for(j=0;j<Size;j++)
        {   if(Board[i][j]==0) printf("  %-2d ",Size*i+j);
            if(Board[i][j]==1) printf("  O  ");
            if(Board[i][j]==2) printf("  X  ");
            if(j!=Size-1) printf("|");
        }
        printf("\n");
        if(i==Size-1)
        {   Blank();
            printf(" \n\n");
        }
        else
        {   printf("_____");
            for(j=1;j<Size;j++) printf("|_____");
            printf("\n");
        }
    }
}

int Check(int P)
{   int i,j,S=(Size==3);
    for(i=0;i<Size;i++)
        for(j=0;j<Size;j++)
        {   if(Board[i][j]!=P) continue;
            if(Board[i][j+1]==P&&Board[i][j+2]==P&&(S||Board[i][j+3]==P)) return P;
            if(Board[i+1][j]==P&&Board[i+2][j]==P&&(S||Board[i+3][j]==P)) return P;
            if(Board[i+1][j+1]==P&&Board[i+2][j+2]==P&&(S||Board[i+3][j+3]==P)) return P;
            if(j>=3-S&&Board[i+1][j-1]==P&&Board[i+2][j-2]==P&&(S||Board[i+3][j-3]==P)) return P;
        }
    if(Count==9) return -1;
    return 0;
}

void Move(int P)
{   int Num;
    printf("Player %d, enter a number: ",P);
    scanf("%d",&Num);
    while(Num<0||Num>Size*Size-1||Board[Num/Size][Num%Size]>0)
    {   printf("Invalid move! Player %d, enter a number: ",P);
        scanf("%d",&Num);
    }
    Board[Num/Size][Num%Size]=P;
    Count++;
}

void Play()
{   int P,R=0;
    char Again;
    Initial();
    Paint();
    while(R==0)
    {   P=Count%2+1;
        Move(P);
        Paint();
        R=Check(P);
    }
    if(R==-1) printf("\nA tied game!");
    else printf("\nPlayer %d wins!",R);
    if(R==1) Score_A++;
    if(R==2) Score_B++;
    printf("\nPlay again? ");
    scanf(" %c",&Again);
    if(Again=='Y'||Again=='y') Play();
}

int main()
{   printf("Welcome to play the game!\n");
    do
    {   printf("Please choose the board size from 3 to 6: ");
        scanf("%d",&Size);
    }while(Size<3||Size>6);
    Play();
    printf("\nThe final score is %d - %d",Score_A,Score_B);
    printf("\nThanks for playing this game!");
    return 0;
}
