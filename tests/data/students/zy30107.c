#include <stdio.h>
#include <stdlib.h>

/* Spielfeld: jedes Feld kennt seine Nachbarn */
struct feld {
	char stein;
	struct feld *nachbar[4];
};

struct feld brett[36];
int breite;

/* Nachbarn: rechts, unten, rechts unten, links unten */
void aufbauen(void)
{
	for (struct feld *f = brett; f < brett + breite * breite; f++) {
		int nr = f - brett;
		int rechts = (nr + 1) % breite != 0;
		int unten = nr + breite < breite * breite;
		f->stein = 0;
		f->nachbar[0] = rechts ? f + 1 : NULL;
		f->nachbar[1] = unten ? f + breite : NULL;
		f->nachbar[2] = rechts && unten ? f + breite + 1 : NULL;
		f->nachbar[3] = nr % breite && unten ? f + breite - 1 : NULL;
	}
}

/* folgt den Nachbarn, solange der Stein gleich bleibt */
int ResultChecking(char stein)
{
	for (int nr = breite * breite - 1; nr >= 0; nr--) {
		for (int richtung = 0; richtung < 4; richtung++) {
			int fehlt = breite == 3 ? 3 : 4;
			for (struct feld *f = &brett[nr]; f && f->stein == stein; f = f->nachbar[richtung])
				if (--fehlt == 0)
					return 1;
		}
	}
	return 0;
}

/* Ausgabe */
void BoardDawing(void)
{
	struct feld *zeile, *f;
	for (int leer = 0; leer < 3; leer++)
		puts("");
	printf("     %dx%d Tic Tac Toe\n\n", breite, breite);
	printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
	for (zeile = brett; zeile; zeile = zeile->nachbar[1]) {
		for (f = zeile; f; f = f->nachbar[0]) {
			if (f->stein)
				printf("%4c", f->stein);
			else
				printf("%4d", (int)(f - brett) + 1);
		}
		puts("\n");
	}
}

int main(void)
{
	int stand[2] = {0, 0};
	char nochmal;

	printf("Welcome to play the game!\n");
	do {
		printf("Please choose the board size from 3 to 6: ");
		scanf("%d", &breite);
	} while (breite < 3 || breite > 6);

	do {
		int zug = 0, eingabe, dran;
		aufbauen();
		BoardDawing();
		/* Hauptschleife */
		while (1) {
			dran = zug % 2;
			printf("Player %d, enter a number: ", dran + 1);
			scanf("%d", &eingabe);
			while (eingabe < 1 || eingabe > breite * breite) {
				printf("Invalid move! Player %d, enter a number: ", dran + 1);
				scanf("%d", &eingabe);
			}
			brett[eingabe - 1].stein = dran ? 'X' : 'O';
			BoardDawing();
			if (ResultChecking(dran ? 'X' : 'O')) {
				stand[dran]++;
				printf("\nPlayer %d wins!", dran + 1);
				break;
			} else if (++zug >= breite * breite) {
				printf("\nA tied game!");
				break;
			}
		}
		printf("\nPlay again? ");
		scanf(" %c", &nochmal);
	} while (nochmal == 'Y' || nochmal == 'y');

	printf("\nThe final score is %d - %d", stand[0], stand[1]);
	printf("\nThanks for playing this game!\n");
	return 0;
}
