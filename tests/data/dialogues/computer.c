#include <stdio.h>
int cell[9];
int line(int a, int step) { return cell[a] == cell[a + step] && cell[a] == cell[a + 2 * step] ? cell[a] : 0; }
int winner(void) {
    int found = 0, starts[] = {0, 3, 6, 0, 1, 2, 0, 2}, steps[] = {1, 1, 1, 3, 3, 3, 4, 2};
    for (int i = 0; i < 8 && !found; i++) found = line(starts[i], steps[i]);
    return found;
}
/* The value for the side to move, and its best box. */
int think(int side, int *choice) {
    int best = -2, unused;
    if (winner()) return -1;
    for (int i = 0; i < 9; i++) {
        if (cell[i]) continue;
        cell[i] = side;
        int value = -think(3 - side, &unused);
        cell[i] = 0;
        if (value > best) best = value, *choice = i;
    }
    return best == -2 ? 0 : best;
}
void show(void) {
    for (int i = 0; i < 9; i++) printf(" %c %s", " XO"[cell[i]], i % 3 < 2 ? "|" : i < 8 ? "\n---+---+---\n" : "\n");
}
int main(void) {
    int order = 1, box = 0;
    printf("You against the machine\nDo you go (1)st or (2)nd? ");
    scanf("%d", &order);
    for (int turn = 0; turn < 9 && !winner(); turn++) {
        if ((turn + order) % 2 == 0) {
            think(2, &box);
            cell[box] = 2;
            continue;
        }
        show();
        do {
            printf("\nYour box, 0 to 8: ");
            scanf("%d", &box);
        } while (box < 0 || box > 8 || cell[box]);
        cell[box] = 1;
    }
    show();
    puts(winner() == 1 ? "You have won." : winner() ? "You have lost." : "Nobody has won.");
    return 0;
}
