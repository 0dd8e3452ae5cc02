/* Morpion a deux joueurs */
#include <stdio.h>
#include <stdlib.h>

typedef enum { VIDE, ROND, CROIX } Case;
typedef struct { int l, c; } Point;

Case plateau[6][6];
int taille = 0;

int dedans(Point p)
{
    return p.l >= 0 && p.c >= 0 && p.l < taille && p.c < taille;
}

/* nombre de pions du joueur a partir de p */
int compter(Point p, Point sens, Case joueur)
{
    int nb;
    for (nb = 0; dedans(p) && plateau[p.l][p.c] == joueur; nb++)
        p = (Point){p.l + sens.l, p.c + sens.c};
    return nb;
}

/* vrai si le joueur a gagne */
int ResultChecking(Case joueur)
{
    Point sens[] = {{1, 0}, {0, 1}, {1, 1}, {-1, -1}}, p;
    int s, record = 0;
    for (s = 0; s < 4; s++)
        for (p.l = 0; p.l < taille; p.l++)
            for (p.c = 0; p.c < taille; p.c++)
                if (compter(p, sens[s], joueur) > record)
                    record = compter(p, sens[s], joueur);
    return record >= 4 || record == taille;
}

/* affichage du plateau */
void BoardDawing(void)
{
    Point p;
    system("cls");
    printf("\n\n     Morpion %dx%d\n\n", taille, taille);
    printf("Player 1 (O)  -  Player 2 (X)\n\n\n");
    for (p.l = 0; p.l < taille; p.l++)
    {
        char bas = p.l + 1 < taille ? '_' : ' ';
        for (p.c = 1; p.c < taille; p.c++)
            fputs("     |", stdout);
        for (p.c = 0; p.c < taille; p.c++)
        {
            fputs(p.c ? " |  " : "\n  ", stdout);
            switch (plateau[p.l][p.c])
            {
                case VIDE:  printf("%-2d", taille * p.l + p.c); break;
                case ROND:  fputs("O ", stdout); break;
                case CROIX: fputs("X ", stdout); break;
            }
        }
        for (p.c = 0; p.c < taille; p.c++)
            printf("%c%c%c%c%c%c", p.c ? '|' : '\n', bas, bas, bas, bas, bas);
        fputs("\n", stdout);
    }
    fputs("\n", stdout);
}

Point saisir(void)
{
    int numero;
    scanf("%d", &numero);
    return (Point){numero / taille, numero % taille};
}

int main(void)
{
    int victoires[3] = {0}, coup;
    char encore;
    Case joueur, gagnant;
    printf("Welcome to play the game !\n");
    while (!(taille >= 3 && taille <= 6))
    {
        printf("Please choose the board size from 3 to 6: ");
        scanf("%d", &taille);
    }
    do
    {
        /* nouvelle partie */
        for (coup = 0; coup < 36; coup++)
            plateau[coup / 6][coup % 6] = VIDE;
        BoardDawing();
        for (coup = 0, gagnant = VIDE; gagnant == VIDE && coup < taille * taille; coup++)
        {
            Point p;
            joueur = coup % 2 ? CROIX : ROND;
            printf("Player %d, enter a number: ", joueur);
            for (p = saisir(); !dedans(p) || plateau[p.l][p.c] != VIDE; p = saisir())
                printf("Invalid move! Player %d, enter a number: ", joueur);
            plateau[p.l][p.c] = joueur;
            BoardDawing();
            gagnant = ResultChecking(joueur) ? joueur : VIDE;
        }
        victoires[gagnant]++;
        if (gagnant != VIDE)
            printf("\nPlayer %d wins!", gagnant);
        else
            printf("\nMatch nul !");
        printf("\nPlay again? ");
        scanf(" %c", &encore);
    } while (encore == 'Y' || encore == 'y');
    printf("\nThe final score is %d - %d", victoires[ROND], victoires[CROIX]);
    printf("\nThanks for playing this game!");
    return 0;
}
