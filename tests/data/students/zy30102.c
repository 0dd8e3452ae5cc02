#include <stdio.h>
#include <stdlib.h>
#include <stdarg.h>

#define CELL(r, c) slot[(r) * across + (c)]

short slot[36];
int across;

// Print a question and read the number typed after it
int question(const char *text, ...)
{
    va_list extra;
    int typed = -1;
    va_start(extra, text);
    vprintf(text, extra);
    va_end(extra);
    if (scanf("%d", &typed) == 0)
        scanf("%*s");
    return typed;
}

// Each line is read as a binary number, then I look for 111 or 1111 in it
int ResultChecking(int who)
{
    unsigned code[34] = {0}, want = across == 3 ? 7 : 15;
    for (int r = 0; r < across; r++)
        for (int c = 0; c < across; c++)
            if (CELL(r, c) == who)
            {
                code[r] |= 1u << c;
                code[c + 6] |= 1u << r;
                code[r + c + 12] |= 1u << r;
                code[r - c + 28] |= 1u << r;
            }
    for (int k = 0; k < 34; k++)
        for (; code[k] != 0; code[k] /= 2)
            if ((code[k] & want) == want)
                return who;
    return 0;
}

// The screen is made one character at a time
void BoardDawing(void)
{
    int height = across * 3, width = across * 6 - 1;
    system("cls");
    printf("\n\n     %dx%d Tic Tac Toe\n\n"
           "Player 1 (O)  -  Player 2 (X)\n\n\n", across, across);
    for (int y = 0; y < height; y++)
    {
        if (y == height - 1)
            width -= 4;
        for (int x = 0; x < width; x++)
        {
            int number = y / 3 * across + x / 6, ink = ' ';
            if (x % 6 == 5)
                ink = '|';
            else if (y % 3 == 2 && y + 1 < height)
                ink = '_';
            else if (y % 3 == 1 && x % 6 == 2)
                ink = slot[number] ? "?OX"[slot[number]] : '0' + (number > 9 ? number / 10 : number);
            else if (y % 3 == 1 && x % 6 == 3 && number > 9 && !slot[number])
                ink = '0' + number % 10;
            putc(ink, stdout);
        }
        putc('\n', stdout);
    }
    putc('\n', stdout);
}

int main(void)
{
    enum { SETUP, MOVE, AFTER, QUIT } stage = SETUP;
    int won[3] = {0}, who = 1, vacant = 0, want;
    char decision[16];

    printf("Welcome to play the game!\n");
    while (across < 3 || across > 6)
        across = question("Please choose the board size from 3 to 6: ");

    // The game is a little state machine
    while (stage != QUIT)
    {
        switch (stage)
        {
        case SETUP:
            while (vacant < across * across)
                slot[vacant++] = 0;
            BoardDawing();
            who = 1;
            stage = MOVE;
            break;
        case MOVE:
            want = question("Player %d, enter a number: ", who);
            while (want < 0 || want >= across * across || slot[want])
                want = question("Invalid move! Player %d, enter a number: ", who);
            slot[want] = who;
            BoardDawing();
            stage = AFTER;
            if (ResultChecking(who))
            {
                won[who]++;
                printf("\nPlayer %d wins!", who);
            }
            else if (--vacant == 0)
                printf("\nA tied game!");
            else
                stage = MOVE;
            who = 3 - who;
            break;
        default:
            // Ask about another game
            printf("\nPlay again? ");
            vacant = 0;
            stage = QUIT;
            if (scanf("%15s", decision) == 1 && (decision[0] == 'Y' || decision[0] == 'y'))
                stage = SETUP;
        }
    }
    printf("\nThe final score is %d - %d", won[1], won[2]);
    printf("\nThanks for playing this game!");
    return 0;
}
