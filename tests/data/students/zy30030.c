// Tic-tac-toe with bit sets.
// Each player owns one 64-bit number: bit 8*row+column is set for a mark.
// The spare bits at the end of each row stop lines from wrapping round.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef uint64_t Bits;

static const char HEADER[] = "\n\n     %dx%d Tic Tac Toe\n\nPlayer 1 (O)  -  Player 2 (X)\n\n\n";
static const char PROMPT[] = "Player %d, enter a number: ";

// The bit of a box, or no bit at all if the box is not on the board.
static Bits bitFor(long box, int n)
{
    return box >= 0 && box < n * n ? (Bits)1 << (box / n * 8 + box % n) : 0;
}

// Shifting and masking leaves a bit only where a whole line starts.
int ResultChecking(Bits own, int n)
{
    for (const char *shift = "\1\7\10\11"; *shift; ++shift)
    {
        Bits three = own & (own >> *shift) & (own >> 2 * *shift);
        if (n == 3 ? three : three & (three >> *shift))
            return 1;
    }
    return 0;
}

void BoardDawing(Bits noughts, Bits crosses, int n)
{
    static const char gaps[] = "     |     |     |     |     |     ";
    static const char rule[] = "_____|_____|_____|_____|_____|_____";
    const int skip = 6 * (6 - n);

    system("cls");
    printf(HEADER, n, n);
    for (int box = 0; box < n * n;)
    {
        puts(gaps + skip);
        do
        {
            if ((noughts | crosses) & bitFor(box, n))
                printf(noughts & bitFor(box, n) ? "  O  " : "  X  ");
            else
                printf("  %-2d ", box);
        } while (++box % n && putchar('|'));
        if (box < n * n)
            printf("\n%s\n", rule + skip);
    }
    printf("\n%.*s\n\n", 6 * n - 5, gaps);
}

// Reads one word and turns it into a number (-1 for rubbish).
static long nextValue(void)
{
    char token[100], *rest;
    if (scanf("%99s", token) != 1)
        exit(1);
    long value = strtol(token, &rest, 10);
    return *rest ? -1 : value;
}

// Plays on from a position; the two sets swap places after each move.
static int playFrom(Bits mover, Bits waiter, int done, int n)
{
    const int player = done % 2 + 1;
    BoardDawing(player == 1 ? mover : waiter, player == 1 ? waiter : mover, n);
    if (ResultChecking(waiter, n))
        return 3 - player;
    if (done == n * n)
        return 0;

    Bits chosen;
    while (printf(PROMPT, player), !(chosen = bitFor(nextValue(), n) & ~(mover | waiter)))
        printf("Invalid move! ");
    return playFrom(waiter, mover | chosen, done + 1, n);
}

int main(void)
{
    static const char *const endings[] = {"A tied game!", "Player 1 wins!", "Player 2 wins!"};
    unsigned seen[3] = {0};
    char token[100];
    long n = 0;

    printf("Welcome to play the game!\n");
    while (n < 3 || n > 6)
    {
        printf("Please choose the board size from 3 to 6: ");
        n = nextValue();
    }
    for (;;)
    {
        const int ending = playFrom(0, 0, 0, (int)n);
        ++seen[ending];
        printf("\n%s\nPlay again? ", endings[ending]);
        if (scanf("%99s", token) != 1 || (*token != 'y' && *token != 'Y'))
            break;
    }
    printf("\nThe final score is %u - %u\nThanks for playing this game!", seen[1], seen[2]);
    return 0;
}
