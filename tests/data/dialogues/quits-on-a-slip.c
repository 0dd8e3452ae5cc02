/* It ends at the first answer that it does not understand. */
#include <stdio.h>

int main(void)
{
    char square[] = "---------", word[20];
    for (int turn = 0; turn < 9; turn++) {
        printf("  a b c\n");
        for (int row = 0; row < 3; row++)
            printf("%d %c %c %c\n", row + 1, square[3 * row], square[3 * row + 1], square[3 * row + 2]);
        printf("Square for %c: ", "XO"[turn % 2]);
        if (scanf("%19s", word) != 1 || word[0] < 'a' || word[0] > 'c' || word[1] < '1' || word[1] > '3') {
            puts("That is no square.");
            return 1;
        }
        square[3 * (word[1] - '1') + word[0] - 'a'] = "XO"[turn % 2];
    }
    return 0;
}
