#include <stdio.h>
#include <conio.h>
#include <Windows.h>

int qipan[36];   // 棋盘：0 空，1 玩家一，2 玩家二
int daxiao;      // 棋盘大小
int defen[3];    // 得分

void yanse(int c){
    SetConsoleTextAttribute(GetStdHandle(STD_OUTPUT_HANDLE),c);
}

// 画棋盘
void BoardDawing(){
    int a,b,ceng;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n",daxiao,daxiao);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for(a=0;a<daxiao*daxiao;a+=daxiao){
        for(ceng=1;ceng<=3;ceng++){
            for(b=a;b<a+daxiao;b++){
                if(b>a) printf("|");
                if(ceng==2&&qipan[b]==0) printf("  %-2d ",b);
                else if(ceng==2){
                    yanse(qipan[b]==1?12:10);
                    printf("  %c  ",qipan[b]==1?'O':'X');
                    yanse(7);
                }
                else if(ceng==3&&a+daxiao<daxiao*daxiao) printf("_____");
                else printf("     ");
            }
            printf("\n");
        }
    }
    printf("\n");
}

// 从刚下的棋子开始，向四个方向数
int ResultChecking(int wei){
    int fx[4][2]={0,1,1,0,1,1,1,-1};
    int d,t,h,l,lian;
    for(d=0;d<4;d++){
        lian=0;
        for(t=-3;t<=3;t++){
            h=wei/daxiao+t*fx[d][0];
            l=wei%daxiao+t*fx[d][1];
            if(h<0||l<0||h>=daxiao||l>=daxiao) continue;
            lian=qipan[h*daxiao+l]==qipan[wei]?lian+1:0;
            if(lian==4||(lian==3&&daxiao==3)) return qipan[wei];
        }
    }
    return 0;
}

// 一局游戏
void yiju(){
    int bu,wei,ying=0;
    for(wei=0;wei<36;wei++) qipan[wei]=0;
    BoardDawing();
    for(bu=1;bu<=daxiao*daxiao&&!ying;bu++){
        printf("Player %d, enter a number: ",2-bu%2);
        scanf("%d",&wei);
        while(wei<0||wei>=daxiao*daxiao||qipan[wei]){
            Beep(400,200);
            fflush(stdin);
            printf("Invalid move! Player %d, enter a number: ",2-bu%2);
            scanf("%d",&wei);
        }
        qipan[wei]=2-bu%2;
        BoardDawing();
        ying=ResultChecking(wei);
    }
    defen[ying]++;
    if(ying) printf("\nPlayer %d wins!",ying);
    else printf("\nA tied game!");
}

int main(){
    char jian;
    printf("Welcome to play the game!\n");
    // 菜单
    do{
        printf("[S] Start\n[H] Help\n[Q] Quit\nYour choice: ");
        jian=getch();
        printf("%c\n",jian);
        if(jian=='h'||jian=='H') printf("Take turns to choose a box. Make a line to win.\n");
        if(jian=='q'||jian=='Q') return 0;
    }while(jian!='s'&&jian!='S');
    do{
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d",&daxiao);
        fflush(stdin);
    }while(daxiao<3||daxiao>6);
    do{
        yiju();
        printf("\nPlay again? ");
        fflush(stdin);
        scanf("%c",&jian);
    }while(jian=='Y'||jian=='y');
    printf("\nThe final score is %d - %d",defen[1],defen[2]);
    printf("\nThanks for playing this game!");
    getch();
    return 0;
}
