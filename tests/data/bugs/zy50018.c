#include <stdio.h>
#include <stdlib.h>

char marks[40];
int gridSize;
int currentPlayer = 1;
int playerOneScore = 0;
int playerTwoScore = 0;

char getMark(int row, int column){
    if(row < 0 || column < 0 || row >= gridSize || column >= gridSize){
        return '#';
    }
    return marks[row * gridSize + column];
}

void BoardDawing(){
    int row, column;
    system("cls");
    printf("\n");
    printf("\n");
    printf("     %dx%d Tic Tac Toe\n\n", gridSize, gridSize);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for(row = 0; row < gridSize; row++){
        if(gridSize == 3) printf("     |     |     \n");
        if(gridSize == 4) printf("     |     |     |     \n");
        if(gridSize == 5) printf("     |     |     |     |     \n");
        if(gridSize == 6) printf("     |     |     |     |     |     \n");
        for(column = 0; column < gridSize; column++){
            if(getMark(row, column) == 'E'){
                printf("  %-2d ", row * gridSize + column);
            }else{
                printf("  %c  ", getMark(row, column));
            }
            if(getMark(row, column + 1) != '#') printf("|");
        }
        printf("\n");
        for(column = 1; column < gridSize; column++){
            if(row + 1 == gridSize) printf("     |");
            else printf("_____|");
        }
        if(row + 1 == gridSize) printf(" \n\n");
        else printf("_____\n");
    }
}

int inLine(char a, char b, char c, char d){
    if(a == 'E') return 0;
    if(gridSize == 3) return a == b && b == c;
    return a == b && b == c && c == d;
}

int ResultChecking(){
    int r, c;
    int boardFull = 1;
    for(r = 0; r < gridSize; r++){
        for(c = 0; c < gridSize; c++){
            char m = getMark(r, c);
            if(inLine(m, getMark(r, c+1), getMark(r, c+2), getMark(r, c+3))) return 1;
            if(inLine(m, getMark(r+1, c), getMark(r+2, c), getMark(r+3, c))) return 1;
            if(inLine(m, getMark(r+1, c+1), getMark(r+2, c+2), getMark(r+3, c+3))) return 1;
            if(inLine(m, getMark(r-1, c+1), getMark(r-2, c+2), getMark(r-3, c+3))) return 1;
            if(m == 'E') boardFull = 0;
        }
    }
    if(boardFull == 1) return 2;
    return 0;
}

void chooseSize(){
    printf("Please choose the board size from 3 to 6: ");
    scanf("%d", &gridSize);
    if(gridSize < 3 || gridSize > 6){
        chooseSize();
    }
}

void makeMove(){
    int selection;
    printf("Player %d, enter a number: ", currentPlayer);
    if(scanf("%d", &selection) != 1) exit(1);
    if(getMark(selection / gridSize, selection % gridSize) != 'E'){
        printf("Invalid move! ");
        makeMove();
    }else if(currentPlayer == 1){
        marks[selection] = 'O';
    }else{
        marks[selection] = 'X';
    }
}

void newGame(){
    int index;
    char playAgain;
    for(index = 0; index < 40; index++){
        marks[index] = 'E';
    }
    BoardDawing();
    while(1){
        makeMove();
        BoardDawing();
        if(ResultChecking() != 0) break;
        currentPlayer++;
        if(currentPlayer == 3) currentPlayer = 1;
    }
    if(ResultChecking() == 2){
        printf("\nA tied game!");
    }else{
        printf("\nPlayer %d wins!", currentPlayer);
        if(currentPlayer == 1) playerOneScore++;
        else playerTwoScore++;
    }
    printf("\nPlay again? ");
    if(scanf(" %c", &playAgain) == 1 && (playAgain == 'Y' || playAgain == 'y')){
        newGame();
    }
}

int main(){
    printf("Welcome to play the game!\n");
    chooseSize();
    newGame();
    printf("\nThe final score is %d - %d", playerOneScore, playerTwoScore);
    printf("\nThanks for playing this game!");
    return 0;
}
