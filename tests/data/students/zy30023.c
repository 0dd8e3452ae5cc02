#include<stdio.h>
#include<stdlib.h>

int arr[20][20],num,cnt;

void BoardDawing()
{
    int i,j;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n",num,num);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for(i=0;i<num;i++)
    {
        for(j=0;j<num;j++)
            printf("     |");
        printf("\n");
        for(j=0;j<num;j++)
        {
            if(arr[i][j]==1)
                printf("  O  |");
            else if(arr[i][j]==2)
                printf("  X  |");
            else
                printf("  %d  |",i*num+j);
        }
        printf("\n");
        for(j=0;j<num;j++)
            printf("_____|");
        printf("\n");
    }
    printf("\n");
}

int ResultChecking(int x)
{
    int i,j;
    if(num==3)
    {
        for(i=0;i<3;i++)
            if((arr[i][0]&arr[i][1]&arr[i][2])==x||(arr[0][i]&arr[1][i]&arr[2][i])==x)
                return 1;
        return (arr[1][1]&((arr[0][0]&arr[2][2])|(arr[0][2]&arr[2][0])))==x;
    }
    for(i=0;i<num;i++)
        for(j=0;j<num;j++)
        {
            if((arr[i][j]&arr[i][j+1]&arr[i][j+2]&arr[i][j+3])==x)
                return 1;
            if((arr[i][j]&arr[i+1][j]&arr[i+2][j]&arr[i+3][j])==x)
                return 1;
            if((arr[i][j]&arr[i+1][j+1]&arr[i+2][j+2]&arr[i+3][j+3])==x)
                return 1;
            if((arr[i+3][j]&arr[i+2][j+1]&arr[i+1][j+2]&arr[i][j+3])==x)
                return 1;
        }
    return 0;
}

int main()
{
    int x,in,sum1=0,sum2=0;
    char ch;
    printf("Welcome to play the game!\n");
    printf("Please choose the board size from 3 to 6: ");
    scanf("%d",&num);
    do
    {
        x=1;
        cnt=0;
        BoardDawing();
        while(cnt<num*num)
        {
            printf("Player %d, enter a number: ",x);
            scanf("%d",&in);
            while(in<0||in>=num*num||arr[in/num][in%num]>0)
            {
                printf("Invalid move! Player %d, enter a number: ",x);
                scanf("%d",&in);
            }
            arr[in/num][in%num]=x;
            BoardDawing();
            if(ResultChecking(x))
            {
                printf("\nPlayer %d wins!",x);
                if(x==1)
                    sum1++;
                else
                    sum2++;
                break;
            }
            x=2/x;
            cnt++;
        }
        if(cnt==num*num)
            printf("\nA tied game!");
        printf("\nPlay again? ");
        scanf("%*c%c",&ch); //skip enter
    }while(ch=='y'||ch=='Y');
    printf("\nThe final score is %d - %d",sum1,sum2);
    printf("\nThanks for playing this game!");
    return 0;
}
