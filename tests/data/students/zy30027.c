#include <stdio.h>
#include <stdlib.h>
#include <conio.h>

char b0='0',b1='1',b2='2',b3='3',b4='4',b5='5',b6='6',b7='7',b8='8';

//draw the board like the example
void BoardDawing()
{
    system("cls");
    printf("\n\n     3x3 Tic Tac Toe\n\n");
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    printf("     |     |     \n  %c  |  %c  |  %c  \n_____|_____|_____\n",b0,b1,b2);
    printf("     |     |     \n  %c  |  %c  |  %c  \n_____|_____|_____\n",b3,b4,b5);
    printf("     |     |     \n  %c  |  %c  |  %c  \n     |     | \n\n",b6,b7,b8);
}

//three O add up to 237 and three X add up to 264
int ResultChecking(int total)
{
    if(b0+b1+b2==total || b3+b4+b5==total || b6+b7+b8==total)
        return 1;
    if(b0+b3+b6==total || b1+b4+b7==total || b2+b5+b8==total)
        return 1;
    if(b0+b4+b8==total || b2+b4+b6==total)
        return 1;
    return 0;
}

//put the letter in, 0 means it can not go there
int fill(int where,char letter)
{
    if(where==0 && b0=='0') b0=letter;
    else if(where==1 && b1=='1') b1=letter;
    else if(where==2 && b2=='2') b2=letter;
    else if(where==3 && b3=='3') b3=letter;
    else if(where==4 && b4=='4') b4=letter;
    else if(where==5 && b5=='5') b5=letter;
    else if(where==6 && b6=='6') b6=letter;
    else if(where==7 && b7=='7') b7=letter;
    else if(where==8 && b8=='8') b8=letter;
    else return 0;
    return 1;
}

void main()
{
    int boardsize,where,times,first=0,second=0;
    char yesno;
    printf("Welcome to play the game!\n");
    do
    {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d",&boardsize);
    }while(boardsize<3 || boardsize>6);
    do
    {
        b0='0'; b1='1'; b2='2';
        b3='3'; b4='4'; b5='5';
        b6='6'; b7='7'; b8='8';
        BoardDawing();
        for(times=1;;times+=2)
        {
            //player 1
            printf("Player 1, enter a number: ");
            scanf("%d",&where);
            while(fill(where,'O')==0)
            {
                printf("Invalid move! Player 1, enter a number: ");
                scanf("%d",&where);
            }
            BoardDawing();
            if(ResultChecking(237)==1)
            {
                printf("\nPlayer 1 wins!");
                first++;
                break;
            }
            if(times==9)
            {
                printf("\nA tied game!");
                break;
            }
            //player 2
            printf("Player 2, enter a number: ");
            scanf("%d",&where);
            while(fill(where,'X')==0)
            {
                printf("Invalid move! Player 2, enter a number: ");
                scanf("%d",&where);
            }
            BoardDawing();
            if(ResultChecking(264)==1)
            {
                printf("\nPlayer 2 wins!");
                second++;
                break;
            }
        }
        printf("\nPlay again? ");
        scanf(" %c",&yesno);
    }while(yesno=='Y' || yesno=='y');
    printf("\nThe final score is %d - %d",first,second);
    printf("\nThanks for playing this game!");
    getch();
}
