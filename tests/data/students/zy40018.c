#include "stdio.h"
#include "stdlib.h"
#include "string.h"

/*井字棋*/
struct box { int num; char ch; } bx[6][6];
int m;

/*画出棋盘*/
int BoardDrawing()
{   int p,q;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n",m,m);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for(p=0;p<m;p++)
    {   for(q=0;q<m-1;q++)
            printf("     |");
        printf("\n");
        for(q=0;q<m;q++)
        {   if(bx[p][q].ch=='n')
                printf("  %-2d ",bx[p][q].num);
            if(bx[p][q].ch!='n')
                printf("  %c  ",bx[p][q].ch);
            if(q!=m-1)
                printf("|");
        }
        printf("\n");
        for(q=0;q<m-1;q++)
            printf("%s",p==m-1?"     |":"_____|");
        printf("%s\n",p==m-1?"":"_____");
    }
    printf("\n");
    return 0;
}

/*判断胜负：先查横和斜，把棋盘转九十度再查一次*/
int ResultChecking(char who)
{   char old[6][6],now[6][6];
    int p,q,e,turn,flat,slant,len=m==3?3:4;
    for(p=0;p<m;p++)
        for(q=0;q<m;q++)
            now[p][q]=bx[p][q].ch;
    for(turn=0;turn<2;turn++)
    {   for(p=0;p<m;p++)
            for(q=0;q<=m-len;q++)
            {   flat=slant=1;
                for(e=0;e<len;e++)
                {   if(now[p][q+e]!=who) flat=0;
                    if(p+e>=m||now[p+e][q+e]!=who) slant=0;
                }
                if(flat+slant>0) return 1;
            }
        memcpy(old,now,36);
        for(p=0;p<m;p++)
            for(q=0;q<m;q++)
                now[q][m-1-p]=old[p][q];
    }
    return 0;
}

int main()
{   int p,q,sel,ok,hand,o=0,x=0;
    char str[20];
    printf("Welcome to play the game!\n");
    do
    {   printf("Please choose the board size from 3 to 6: ");
        scanf("%d",&m);
    }while(m>6||m<3);
    do
    {   /*初始化*/
        for(p=0;p<m;p++)
            for(q=0;q<m;q++)
            {   bx[p][q].num=p*m+q;
                bx[p][q].ch='n';
            }
        BoardDrawing();
        hand=0;
        while(1)
        {   printf("Player %d, enter a number: ",hand%2+1);
            scanf("%d",&sel);
            ok=0;
            /*找到编号相同的空格*/
            for(p=0;p<m;p++)
                for(q=0;q<m;q++)
                    if(bx[p][q].num==sel&&bx[p][q].ch=='n')
                    {   bx[p][q].ch=hand%2==0?'O':'X';
                        ok=1;
                    }
            if(ok==0)
            {   printf("Invalid move! ");
                continue;
            }
            BoardDrawing();
            hand++;
            if(ResultChecking('O')) { printf("\n玩家1获胜！"); o++; break; }
            if(ResultChecking('X')) { printf("\n玩家2获胜！"); x++; break; }
            if(hand==m*m) { printf("\n平局！"); break; }
        }
        /*是否继续*/
        printf("\nPlay again? Type yes or no: ");
        scanf("%19s",str);
    }while(strcmp(str,"yes")==0);
    printf("\nThe final score is %d - %d",o,x);
    printf("\nThanks for playing this game!");
    return 0;
}
