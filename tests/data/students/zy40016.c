/* Gioco del tris, da 3x3 a 6x6 */
#include <stdio.h>
#include <stdlib.h>

enum fase { CHIEDI_LATO, NUOVA, MOSSA, FINE_PARTITA, USCITA };

/* disegna la griglia */
void BoardDawing(char **griglia, int lato)
{
    int r = 0, c;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n", lato, lato);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    do {
        for (c = lato; c > 0; c--)
            printf("     %c", c > 1 ? '|' : '\n');
        for (c = 0; c < lato; c++) {
            char fine = c < lato - 1 ? '|' : '\n';
            griglia[r][c] == '?' ? printf("  %-2d %c", lato * r + c, fine) : printf("  %c  %c", griglia[r][c], fine);
        }
        r++;
        for (c = lato; c > 0; c--)
            printf("%s%c", r < lato ? "_____" : "     ", c > 1 ? '|' : '\n');
    } while (r < lato);
    printf("\n");
}

/* prova tutte le coppie di estremi */
/* e controlla le caselle che stanno in mezzo */
int ResultChecking(char **griglia, int lato, char segno)
{
    int passi = lato == 3 ? 2 : 3;
    int da, a, k;
    for (da = 0; da < lato * lato; da++) {
        for (a = da + 1; a < lato * lato; a++) {
            int dy = a / lato - da / lato, dx = a % lato - da % lato;
            if ((dy != 0 && dy != passi) || (dx != 0 && abs(dx) != passi))
                continue;
            for (k = 0; k <= passi; k++)
                if (griglia[da / lato + k * dy / passi][da % lato + k * dx / passi] != segno)
                    break;
            if (k > passi)
                return 1;
        }
    }
    return 0;
}

int main()
{
    enum fase fase = CHIEDI_LATO;
    char spazio[6][6], *griglia[6], risposta[8];
    int lato = 0, mosse = 0, chi = 1, casella, punti[3] = {0, 0, 0};

    printf("Benvenuti al gioco del tris!\n");
    /* macchina a stati */
    while (fase != USCITA) {
        switch (fase) {
            case CHIEDI_LATO:
                printf("Scegli il lato della griglia, da 3 a 6: ");
                scanf("%d", &lato);
                if (lato >= 3 && lato <= 6)
                    fase = NUOVA;
                break;
            case NUOVA:
                for (casella = 0; casella < 36; casella++) {
                    griglia[casella / 6] = spazio[casella / 6];
                    griglia[casella / 6][casella % 6] = '?';
                }
                mosse = 0;
                chi = 1;
                BoardDawing(griglia, lato);
                fase = MOSSA;
                break;
            case MOSSA:
                printf("Player %d, enter a number: ", chi);
                scanf("%d", &casella);
                if (casella < 0 || casella >= lato * lato || griglia[casella / lato][casella % lato] == 'O') {
                    printf("Invalid move! ");
                    break;
                }
                griglia[casella / lato][casella % lato] = chi == 1 ? 'O' : 'X';
                BoardDawing(griglia, lato);
                fase = FINE_PARTITA;
                if (ResultChecking(griglia, lato, chi == 1 ? 'O' : 'X')) {
                    printf("\nPlayer %d wins!", chi);
                    punti[chi]++;
                } else if (++mosse == lato * lato) {
                    printf("\nA tied game!");
                } else {
                    /* tocca all'altro */
                    chi = 1 + (chi == 1);
                    fase = MOSSA;
                }
                break;
            case FINE_PARTITA:
                printf("\nPlay again? ");
                scanf("%7s", risposta);
                fase = risposta[0] == 'y' || risposta[0] == 'Y' ? NUOVA : USCITA;
                break;
        }
    }
    printf("\nThe final score is %d - %d", punti[1], punti[2]);
    printf("\nThanks for playing this game!");
    return 0;
}
