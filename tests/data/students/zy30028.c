#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Papan disimpan sebagai satu rentetan; ruang kosong = petak kosong */
char papan[40];
int saiz;

void BoardDawing(void)
{
    char *p;
    int k;
    system("cls");
    printf("=== TIC TAC TOE ===\n\n");
    for (p = papan; *p; p += saiz) {
        for (k = 0; k < saiz; k++)
            printf("[%c]", p[k]);
        printf("\n");
    }
    printf("\n");
}

/* Semak satu arah dari satu petak */
int semak(int baris, int lajur, int db, int dl, char tanda)
{
    int baki = (saiz == 3) ? 3 : 4;
    int hujungB = baris + db * (baki - 1);
    int hujungL = lajur + dl * (baki - 1);
    if (hujungB >= saiz || hujungL >= saiz || hujungL < 0)
        return 0;
    while (baki && papan[hujungB * saiz + hujungL] == tanda) {
        hujungB -= db;
        hujungL -= dl;
        baki--;
    }
    return !baki;
}

/* Pulangkan 1 jika menang */
int ResultChecking(char tanda)
{
    int baris, lajur, menang = 0;
    for (baris = 0; baris < saiz; baris++)
        for (lajur = 0; lajur < saiz; lajur++)
            menang = menang
                     || semak(baris, lajur, 0, 1, tanda)
                     || semak(baris, lajur, 1, 0, tanda)
                     || semak(baris, lajur, 1, 1, tanda)
                     || semak(baris, lajur, 1, -1, tanda);
    return menang;
}

int baca(void)
{
    char teks[50];
    fgets(teks, 50, stdin);
    return atoi(teks);
}

int main(void)
{
    int markah[2] = {0, 0}, pemain, petak;
    char lagi[50];

    printf("Welcome to Tic Tac Toe!\n");
    do {
        printf("Enter board size (3-6): ");
        saiz = baca();
    } while (saiz < 3 || saiz > 6);

    do {
        /* Permainan baru */
        sprintf(papan, "%*s", saiz * saiz, "");
        pemain = 0;
        BoardDawing();
        for (;;) {
            printf("Player %d's turn. Pick a box (0-%d): ", pemain + 1, saiz * saiz - 1);
            petak = baca();
            if (petak < 0 || petak >= (int)strlen(papan)) {
                printf("That box does not exist, try again.\n");
            } else if (papan[petak] != ' ') {
                printf("That box is already taken, try again.\n");
            } else {
                papan[petak] = pemain == 0 ? 'O' : 'X';
                BoardDawing();
                if (ResultChecking(papan[petak])) {
                    printf("Congratulations, player %d is the winner!\n", pemain + 1);
                    markah[pemain] += 1;
                    break;
                } else if (!strchr(papan, ' ')) {
                    printf("The game is a draw.\n");
                    break;
                }
                pemain = (pemain + 1) % 2;
            }
        }
        printf("Score so far: %d - %d\n", markah[0], markah[1]);
        printf("Do you want another game? (y/n): ");
        fgets(lagi, 50, stdin);
    } while (lagi[0] == 'y' || lagi[0] == 'Y');

    printf("Final score: Player 1 = %d, Player 2 = %d\n", markah[0], markah[1]);
    printf("Goodbye!\n");
    system("pause");
    return 0;
}
