// Tic Tac Toe, Hausarbeit
// Das Feld hat einen breiten Rand, damit die Suche nie hinauslaeuft.
#include <stdio.h>
#include <stdlib.h>

#define RAND 3

char feld[12][12];
int groesse;

// Zeichnet das Feld mit Spalten- und Zeilennummern
void BoardDawing() {
	system("cls");
	printf("=== Drei gewinnt (%d mal %d) ===\n\n   ", groesse, groesse);
	for (int s = 1; s <= groesse; s++) printf(" S%d ", s);
	printf("\n");
	for (int z = 0; z < groesse; z++) {
		printf("Z%d ", z + 1);
		for (int s = 0; s < groesse; s++) printf("[%c] ", feld[z + RAND][s + RAND]);
		printf("\n");
	}
	printf("\n");
}

// 1 = gewonnen, 2 = voll, 0 = weiter
int ResultChecking(char stein) {
	int frei = 0;
	for (int z = RAND; z < RAND + groesse; z++) {
		for (int s = RAND; s < RAND + groesse; s++) {
			if (feld[z][s] == ' ') frei++;
			if (feld[z][s] != stein) continue;
			int klein = groesse == 3;
			if (feld[z][s+1] == stein && feld[z][s+2] == stein && (klein || feld[z][s+3] == stein)) return 1;
			if (feld[z+1][s] == stein && feld[z+2][s] == stein && (klein || feld[z+3][s] == stein)) return 1;
			if (feld[z+1][s+1] == stein && feld[z+2][s+2] == stein && (klein || feld[z+3][s+3] == stein)) return 1;
			if (feld[z+1][s-1] == stein && feld[z+2][s-2] == stein && (klein || feld[z+3][s-3] == stein)) return 1;
		}
	}
	return frei ? 0 : 2;
}

int main() {
	int punkteO = 0, punkteX = 0, runden = 0;
	char antwort;

	printf("Willkommen bei Tic Tac Toe!\n");
	do {
		printf("Wie gross soll das Feld sein (3 bis 6)? ");
		scanf("%d", &groesse);
	} while (!(groesse >= 3 && groesse <= 6));

	do {
		// Feld leeren
		for (int z = 0; z < groesse; z++)
			for (int s = 0; s < groesse; s++)
				feld[z + RAND][s + RAND] = ' ';
		int spieler = 2, stand = 0, spalte, zeile;
		BoardDawing();
		while (stand == 0) {
			spieler = spieler == 1 ? 2 : 1;
			// erst x, dann y, wie in Mathe
			for (;;) {
				printf("Spieler %d, Spalte: ", spieler);
				scanf("%d", &spalte);
				printf("Spieler %d, Zeile: ", spieler);
				scanf("%d", &zeile);
				if (spalte >= 1 && spalte <= groesse && zeile >= 1 && zeile <= groesse
				    && feld[zeile + RAND - 1][spalte + RAND - 1] == ' ') break;
				printf("Das geht leider nicht.\n");
			}
			feld[zeile + RAND - 1][spalte + RAND - 1] = spieler == 1 ? 'O' : 'X';
			BoardDawing();
			stand = ResultChecking(spieler == 1 ? 'O' : 'X');
		}
		if (stand == 2) {
			printf("Unentschieden.\n");
		} else {
			printf("Spieler %d hat gewonnen.\n", spieler);
			if (spieler == 1) punkteO++;
			else punkteX++;
		}
		printf("Noch eine Runde? (j/n) ");
		scanf(" %c", &antwort);
	} while (antwort == 'j' || antwort == 'J');

	printf("Endstand: %d zu %d\nBis bald!\n", punkteO, punkteX);
	return 0;
}
