#include <stdio.h>
#include <stdlib.h>
#include <conio.h>

char a[3][3]={{'0','1','2'},{'3','4','5'},{'6','7','8'}};

void BoardDawing()
{
    system("cls");
    printf("\n\n     3x3 Tic Tac Toe\n\n");
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    printf("     |     |     \n");
    printf("  %c  |  %c  |  %c \n",a[0][0],a[0][1],a[0][2]);
    printf("_____|_____|_____\n");
    printf("     |     |     \n");
    printf("  %c  |  %c  |  %c \n",a[1][0],a[1][1],a[1][2]);
    printf("_____|_____|_____\n");
    printf("     |     |     \n");
    printf("  %c  |  %c  |  %c \n",a[2][0],a[2][1],a[2][2]);
    printf("     |     |     \n\n");
}

int main()
{
    int size,number,player=1,times=0,i;
    int player1=0,player2=0;
    char mark,win=0;
    float average;
    printf("Welcome to play the game!\n");
    printf("Please choose the board size from 3 to 6: ");
    scanf("%d",&size);
    if(size!=3)
    {
        return 0;
    }
    BoardDawing();
    while(win==0&&times<9)
    {
        if(player==1)
            mark='O';
        else
            mark='X';
        printf("Player %d, enter a number: ",player);
        scanf("%d",&number);
        if(number>8||number<0||a[number/3][number%3]!=number+48)
        {
            printf("Invalid move! ");
        }
        else
        {
            a[number/3][number%3]=mark;
            times=times+1;
            BoardDawing();
            for(i=0;i<=2;i++)
            {
                if(a[i][0]==mark&&a[i][1]==mark&&a[i][2]==mark)
                    win=player;
                if(a[0][i]==mark&&a[1][i]==mark&&a[2][i]==mark)
                    win=player;
            }
            if(a[1][1]==mark&&a[0][0]==mark&&a[2][2]==mark)
                win=player;
            if(a[1][1]==mark&&a[2][0]==mark&&a[0][2]==mark)
                win=player;
            if(player==1)
                player=2;
            else
                player=1;
        }
    }
    if(win==1)
    {
        printf("\nPlayer 1 wins!");
        player1=player1+1;
    }
    if(win==2)
    {
        printf("\nPlayer 2 wins!");
        player2=player2+1;
    }
    if(win==0)
    {
        printf("\nA tied game!");
    }
    printf("\nPlay again? ");
    scanf(" %c",&mark);
    if(mark=='Y'||mark=='y')
    {
        BoardDawing();
    }
    printf("\nThe final score is %d - %d",player1,player2);
    printf("\nThanks for playing this game!");
    getch();
    return 0;
}
