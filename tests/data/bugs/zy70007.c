#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char cell[64][4];
int dimension;

void Reset_Cells(){
   for(int i=0;i<64;i++) sprintf(cell[i],"%d",i);
}

void Print_Cells(){
   system("cls");
   printf("\n\n     %dx%d Tic Tac Toe\n\n",dimension,dimension);
   printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
   for(int row=0;row<dimension;row++){
      for(int part=0;part<3;part++){
         for(int col=0;col<dimension;col++){
            if(part==0) printf("     ");
            else if(part==1) printf("  %-2s ",cell[row*dimension+col]);
            else if(row<dimension-1) printf("_____");
            else if(col<dimension-1) printf("     ");
            else printf(" ");
            if(col<dimension-1) printf("|");
         }
         printf("\n");
      }
   }
   printf("\n");
}

int Is_Bad(int box){
   if(box<0 || box>=dimension*dimension) return 1;
   if(strcmp(cell[box],"O")==0 || strcmp(cell[box],"X")==0) return 1;
   return 0;
}

void Take_Turn(int player){
   int box;
   printf("Player %d, enter a number: ",player);
   scanf("%d",&box);
   if(Is_Bad(box)){
      printf("Invalid move! Player %d, enter a number: ",player);
      scanf("%d",&box);
   }
   if(player==1) strcpy(cell[box],"O");
   else strcpy(cell[box],"X");
}

int Run(int first,int gap,int many){
   for(int i=1;i<many;i++)
      if(strcmp(cell[first],cell[first+i*gap])!=0) return 0;
   return 1;
}

int Somebody_Won(){
   int many=dimension>3?4:3;
   for(int i=0;i<dimension*dimension;i++){
      int right=i%dimension+many<=dimension;
      int left=i%dimension>=many-1;
      int below=i/dimension+many<=dimension;
      if(right && Run(i,1,many)) return 1;
      if(below && Run(i,dimension,many)) return 1;
      if(below && right && Run(i,dimension+1,many)) return 1;
      if(below && left && Run(i,dimension-1,many)) return 1;
   }
   return 0;
}

int One_Game(){
   Reset_Cells();
   Print_Cells();
   for(int t=0;t<dimension*dimension;t++){
      Take_Turn(t%2+1);
      Print_Cells();
      if(Somebody_Won()) return t%2+1;
   }
   return 0;
}

int main(){
   int first=0,second=0,winner;
   char reply[30];
   printf("Welcome to play the game!\n");
   do{
      printf("Please choose the board size from 3 to 6: ");
      scanf("%d",&dimension);
   }while(dimension>6 || dimension<3);
   do{
      winner=One_Game();
      if(winner==0) printf("\nA tied game!");
      else printf("\nPlayer %d wins!",winner);
      if(winner==1) first++;
      if(winner==2) second++;
      printf("\nPlay again? ");
      scanf("%s",reply);
   }while(reply[0]=='Y' || reply[0]=='y');
   printf("\nThe final score is %d - %d",first,second);
   printf("\nThanks for playing this game!");
   return 0;
}
