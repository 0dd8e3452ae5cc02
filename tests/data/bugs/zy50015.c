// Noughts and crosses for two people
#include <stdio.h>
#include <stdlib.h>

struct box {
    int taken;
    char symbol;
};

struct box field[6][6];

int holds(int r, int c, char symbol) {
    return field[r][c].taken && field[r][c].symbol == symbol;
}

int check_rows(int size, int run, char symbol) {
    for (int r = 0; r < size; r++) {
        int streak = 0;
        for (int c = 0; c < size; c++) {
            streak = holds(r, c, symbol) ? streak + 1 : 0;
            if (streak == run) return 1;
        }
    }
    return 0;
}

int check_columns(int size, int run, char symbol) {
    int streak = 0;
    for (int c = 0; c < size; c++) {
        for (int r = 0; r < size; r++) {
            if (holds(r, c, symbol)) streak++;
            else streak = 0;
            if (streak == run) return 1;
        }
    }
    return 0;
}

int check_diagonals(int size, int run, char symbol) {
    for (int r = 0; r <= size - run; r++) {
        for (int c = 0; c <= size - run; c++) {
            int falling = 1, rising = 1;
            for (int s = 0; s < run; s++) {
                if (!holds(r + s, c + s, symbol)) falling = 0;
                if (!holds(r + run - 1 - s, c + s, symbol)) rising = 0;
            }
            if (falling || rising) return 1;
        }
    }
    return 0;
}

int ResultChecking(int size, char symbol) {
    int run = (size >= 4) ? 4 : 3;
    return check_rows(size, run, symbol) || check_columns(size, run, symbol)
        || check_diagonals(size, run, symbol);
}

void print_gap(int size, char fill, int last_width) {
    for (int c = 0; c < size - 1; c++) printf("%c%c%c%c%c|", fill, fill, fill, fill, fill);
    for (int s = 0; s < last_width; s++) putchar(fill);
    putchar('\n');
}

void BoardDawing(int size) {
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", size, size);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (int r = 0; r < size; r++) {
        print_gap(size, ' ', 5);
        for (int c = 0; c < size; c++) {
            if (c) putchar('|');
            if (field[r][c].taken) printf("  %c  ", field[r][c].symbol);
            else printf("  %-2d ", size * r + c);
        }
        putchar('\n');
        if (r == size - 1) print_gap(size, ' ', 1);
        else print_gap(size, '_', 5);
    }
    putchar('\n');
}

struct box *ask_box(int size, int player_no) {
    int entry;
    while (1) {
        printf("Player %d, enter a number: ", player_no);
        if (scanf("%d", &entry) < 1) exit(0);
        if (entry > -1 && entry < size * size) {
            struct box *chosen = &field[entry / size][entry % size];
            if (!chosen->taken) return chosen;
        }
        printf("Invalid move! ");
    }
}

int main(void) {
    int size = -1, points_1 = 0, points_2 = 0, quit = 0;
    printf("Welcome to play the game!\n");
    while (size < 3 || size > 6) {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &size);
    }
    while (!quit) {
        int used = 0, champion = 0;
        char key = 'n';
        for (int r = 0; r < 6; r++)
            for (int c = 0; c < 6; c++) field[r][c].taken = 0;
        BoardDawing(size);
        while (!champion && used != size * size) {
            struct box *chosen = ask_box(size, 1 + used % 2);
            chosen->taken = 1;
            chosen->symbol = used % 2 ? 'X' : 'O';
            BoardDawing(size);
            if (ResultChecking(size, chosen->symbol)) champion = 1 + used % 2;
            used++;
        }
        if (champion == 1) points_1++;
        if (champion == 2) points_2++;
        if (champion) printf("\nPlayer %d wins!\nPlay again? ", champion);
        else printf("\nA tied game!\nPlay again? ");
        scanf(" %c%*[^\n]", &key);
        quit = !(key == 'Y' || key == 'y');
    }
    printf("\nThe final score is %d - %d\nThanks for playing this game!", points_1, points_2);
    return 0;
}
