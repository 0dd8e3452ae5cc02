#include <stdio.h>
#include <stdlib.h>
char T[37];
int S;
void pic();
int chk(char m);
int full();
int main()
{
    int i,num1,num2,sc1,sc2;
    char ans;
    sc1=0;
    sc2=0;
    printf("Welcome to play the game!\n");
    printf("Please choose the board size from 3 to 6: ");
    scanf("%d",&S);
    while(S>6||S<3){
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d",&S);}
    for(;;){
        for(i=0;i<S*S;i++){
            T[i]='*';}
        pic();
        for(;;){
            //player 1
            printf("Player 1, enter a number: ");
            scanf("%d",&num1);
            while(num1<0||num1>=S*S||T[num1]=='X'||T[num1]=='O'){
                printf("Invalid move! Player 1, enter a number: ");
                scanf("%d",&num1);}
            T[num1]='O';
            pic();
            if(chk('O')==1){
                printf("\nPlayer 1 wins!");
                sc1+=1;
                break;}
            if(full()==1){
                printf("\nA tied game!");
                break;}
            //player 2
            printf("Player 2, enter a number: ");
            scanf("%d",&num2);
            while(num2<0||num2>=S*S||T[num2]=='O'){
                printf("Invalid move! Player 2, enter a number: ");
                scanf("%d",&num2);}
            T[num2]='X';
            pic();
            if(chk('X')==1){
                printf("\nPlayer 2 wins!");
                sc2+=1;
                break;}
            if(full()==1){
                printf("\nA tied game!");
                break;}
        }
        printf("\nPlay again? ");
        scanf(" %c",&ans);
        if(ans=='Y') continue;
        else if(ans=='y') continue;
        else break;
    }
    printf("\nThe final score is %d - %d",sc1,sc2);
    printf("\nThanks for playing this game!");
    return 0;
}
int full(){
    int i,z=1;
    for(i=0;i<S*S;i++){
        if(T[i]=='*') z=0;}
    return z;}
int chk(char m){
    int i,j,u,W,c1,c2,c3,c4,z=0;
    if(S==3) W=3;
    else W=4;
    for(i=0;i<S;i++){
        for(j=0;j<S;j++){
            c1=0;c2=0;c3=0;c4=0;
            for(u=0;u<W;u++){
                if(j+u<S&&T[i*S+j+u]==m) c1++;
                if(i+u<S&&T[(i+u)*S+j]==m) c2++;
                if(i+u<S&&j+u<S&&T[(i+u)*S+j+u]==m) c3++;
                if(i-u>=0&&j+u<S&&T[(i-u)*S+j+u]==m) c4++;}
            if(c1==W||c2==W||c3==W||c4==W) z=1;}}
    return z;}
void pic(){
    int i,j;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n",S,S);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for(i=0;i<S*S;i=i+S){
        for(j=1;j<S;j++){
            printf("     |");}
        printf("     \n");
        for(j=i;j<i+S;j++){
            if(T[j]!='*') printf("  %c  ",T[j]);
            else if(j<10) printf("  %d  ",j);
            else printf("  %d ",j);
            if(j!=i+S-1) printf("|");}
        printf("\n");
        if(i==S*S-S){
            for(j=1;j<S;j++) printf("     |");
            printf(" \n");}
        else{
            for(j=1;j<S;j++) printf("_____|");
            printf("_____\n");}}
    printf("\n");}
