// 井字棋 课程作业
#include <stdio.h>
#include <stdlib.h>

int qipan[14][14];   // 四周留空，防止越界
int daxiao;
int defen1, defen2;

// 画棋盘
void BoardDawing(){
    int hang, lie, z;
    system("cls");
    printf("\n\n     %dx%d 井字棋\n\n", daxiao, daxiao);
    printf("玩家 1 (O)  -  玩家 2 (X)\n\n\n");
    for(hang=0; hang<daxiao; hang++){
        for(lie=0; lie<daxiao-1; lie++){
            printf("     |");
        }
        printf("\n");
        for(lie=0; lie<daxiao; lie++){
            z = qipan[hang+4][lie+4];
            if(z==0){
                printf("  %-2d ", hang*daxiao+lie);
            }else{
                printf("  %c  ", z>0 ? 'O' : 'X');
            }
            if(lie!=daxiao-1){
                printf("|");
            }
        }
        printf("\n");
        for(z=1; z<daxiao*6; z++){
            printf("%c", z%6==0 ? '|' : hang==daxiao-1 ? ' ' : '_');
        }
        printf("\n");
    }
    printf("\n");
}

// 判断输赢：O 是 +1，X 是 -1，求和
int ResultChecking(){
    int mubiao = 4, x, y, u, v, t, he;
    if(daxiao==3){
        mubiao = 3;
    }
    for(x=4; x<daxiao+4; x++){
        for(y=4; y<daxiao+4; y++){
            for(u=0; u<=1; u++){
                for(v=-1; v<=1; v++){
                    if(u==0 && v!=1){
                        continue;
                    }
                    he = 0;
                    for(t=0; t<mubiao; t++){
                        he += qipan[x+u*t][y+v*t];
                    }
                    if(abs(he)==mubiao){
                        return he>0 ? 1 : 2;
                    }
                }
            }
        }
    }
    return 0;
}

// 下一步棋
void luozi(int wanjia){
    int weizhi;
    printf("玩家 %d，请输入一个数字：", wanjia);
    scanf("%d", &weizhi);
    while(weizhi<0 || weizhi>=daxiao*daxiao || qipan[weizhi/daxiao+4][weizhi%daxiao+4]){
        printf("无效的位置！玩家 %d，请输入一个数字：", wanjia);
        scanf("%d", &weizhi);
    }
    qipan[weizhi/daxiao+4][weizhi%daxiao+4] = 3-2*wanjia;
}

int main(){
    char jixu;
    int bushu, yingjia, t;
    printf("欢迎来到井字棋游戏！\n");
    do{
        printf("请选择棋盘大小（3 到 6）：");
        scanf("%d", &daxiao);
    }while(daxiao<3 || daxiao>6);
    do{
        // 初始化
        for(t=0; t<196; t++){
            qipan[t/14][t%14] = 0;
        }
        bushu = yingjia = 0;
        BoardDawing();
        while(!yingjia && bushu<daxiao*daxiao){
            luozi(bushu++%2+1);
            BoardDawing();
            yingjia = ResultChecking();
        }
        if(yingjia==0){
            printf("\n平局！");
        }else{
            printf("\n玩家 %d 获胜！", yingjia);
            defen1 += yingjia==1;
            defen2 += yingjia==2;
        }
        printf("\n再玩一次吗？(Y/N) ");
        scanf(" %c", &jixu);
    }while(jixu=='Y' || jixu=='y');
    printf("\n最终比分是 %d - %d\n谢谢参与！", defen1, defen2);
    return 0;
}
