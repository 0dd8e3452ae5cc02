/* All that is linked into a program which is built as this machine would: the habits of Windows that Linux lacks.
 * Each function is weak, so that a program may have its own of that name. */
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include "../commands.h"

char *getenv(const char *);

#define SHIM(name) __attribute__((weak)) name
#define ALIAS(name, of) __typeof__(of) name __attribute__((weak, alias(#of)))

/* What `console_calls.c` takes from the shim. */
#define PLAIN
#define ENTER
#define DROPS_CLEARS 1
#define setup (getenv("TTT_DROPS_CLEARS") ? DROPS_CLEARS : 0)
#define standard(number) stdout
#define put_byte(stream, byte) fputc(byte, stream)
#define put_text(stream, text, length, ends_line) fwrite(text, 1, length, stream)

/* No command is run. */
int SHIM(system)(const char *command)
{
    if (clears(command) && !(setup & DROPS_CLEARS)) putchar('\f');
    return !command;
}

/* The end of the input is an Enter, which ends a last pause. */
int SHIM(getch)(void)
{
    int key = getchar();
    return key == EOF || key == '\n' ? '\r' : key;
}

/* A key comes only to a program that keeps asking, so that a loop which waits for one ends, and so does one that drops all. */
int SHIM(kbhit)(void)
{
    static unsigned polls;
    return ++polls % 16 == 0;
}

int SHIM(ungetch)(int key) { return ungetc(key, stdin); }
int SHIM(putch)(int byte) { return putchar(byte); }
int SHIM(cputs)(const char *text) { return fputs(text, stdout) < 0; }

#define WITH_LIST(call) { va_list list; va_start(list, format); int result = call; va_end(list); return result; }
int SHIM(cprintf)(const char *format, ...) WITH_LIST(vprintf(format, list))
int SHIM(cscanf)(const char *format, ...) WITH_LIST(vscanf(format, list))

/* A short wait costs nothing. A long one is a hang. */
unsigned SHIM(sleep)(unsigned seconds) { return seconds > 10 ? nanosleep(&(struct timespec){seconds}, 0) : 0; }
int SHIM(usleep)(unsigned microseconds) { return 0; }
void SHIM(Sleep)(unsigned milliseconds) { if (milliseconds > 600000) nanosleep(&(struct timespec){600}, 0); }
unsigned SHIM(GetTickCount)(void) { return clock() / (CLOCKS_PER_SEC / 1000); }

ALIAS(_getch, getch);
ALIAS(getche, getch);
ALIAS(_getche, getch);
ALIAS(_kbhit, kbhit);
ALIAS(_ungetch, ungetch);
ALIAS(_putch, putch);
ALIAS(_cputs, cputs);
ALIAS(_cprintf, cprintf);
ALIAS(_cscanf, cscanf);

#include "console_calls.c"
