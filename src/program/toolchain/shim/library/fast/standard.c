/* The standard calls that keep state of their own, or whose results differ on Windows. */

/* Exits */
static void (*exit_calls[32])(void);
static unsigned exit_call_count;

int SHIM(atexit)(void (*call)(void)) { return exit_call_count == 32 ? -1 : (exit_calls[exit_call_count++] = call, 0); }

static void end_program(int status)
{
    while (exit_call_count) exit_calls[--exit_call_count]();
    reply->status = status, stop();
}

void SHIM(exit)(int status) { end_program(status); }

/* The system's time_t may have another size. */
double SHIM(difftime)(long long later, long long earlier) { return later - earlier; }

#ifndef AS_LINUX
/* Numbers of 32 bits */
long long strtoll(const char *, char **, int);

int SHIM(strtol)(const char *text, char **end, int base)
{
    ENTER;
    long long value = strtoll(text, end, base);
    return value == (int)value ? value : (errno = ERANGE, value < 0 ? INT32_MIN : INT32_MAX);
}

unsigned SHIM(strtoul)(const char *text, char **end, int base)
{
    ENTER;
    long long value = strtoll(text, end, base);
    return value >= -(long long)UINT32_MAX && value <= UINT32_MAX ? value : (errno = ERANGE, UINT32_MAX);
}

int SHIM(atoi)(const char *text) { ENTER; return strtoll(text, 0, 10); }

ALIAS(atol, atoi);
#else
/* glibc's generator keeps its state where it is told to, so here that is put back with the rest. */
#include <stdlib.h>
static struct random_data generator;
static char generator_state[128];

void SHIM(srand)(unsigned seed) { initstate_r(seed, generator_state, sizeof generator_state, &generator); }

int SHIM(rand)(void)
{
    int32_t number;
    if (!generator.state) SHIM(srand)(1);
    return random_r(&generator, &number), number;
}
#endif

#ifndef AS_LINUX
/* ctype.h. The results fit a char, which glibc's do not, and any number may be asked about. */
#define WITHIN(first, last) (c >= first && c <= last)
int SHIM(isupper)(int c) { return WITHIN('A', 'Z'); }
int SHIM(islower)(int c) { return 2 * WITHIN('a', 'z'); }
int SHIM(isdigit)(int c) { return 4 * WITHIN('0', '9'); }
int SHIM(isspace)(int c) { return 8 * is_space(c); }
int SHIM(isalpha)(int c) { return SHIM(isupper)(c) | SHIM(islower)(c); }
int SHIM(isalnum)(int c) { return SHIM(isalpha)(c) | SHIM(isdigit)(c); }
int SHIM(isxdigit)(int c) { return WITHIN('0', 'f') && digit_value(c) < 16; }
int SHIM(isblank)(int c) { return c == ' ' || c == '\t'; }
int SHIM(iscntrl)(int c) { return WITHIN(0, 31) || c == 127; }
int SHIM(isprint)(int c) { return WITHIN(' ', '~'); }
int SHIM(isgraph)(int c) { return WITHIN('!', '~'); }
int SHIM(ispunct)(int c) { return WITHIN('!', '~') && !SHIM(isalnum)(c); }
int SHIM(tolower)(int c) { return WITHIN('A', 'Z') ? c + 32 : c; }
int SHIM(toupper)(int c) { return WITHIN('a', 'z') ? c - 32 : c; }

/* string.h. Windows' comparisons give only -1, 0 and 1. The shim calls them too, so they leave `caller` alone. */
static inline int compare(const unsigned char *a, const unsigned char *b, size_t most, int is_text)
{
    for (; most && *a == *b && (*a || !is_text); most--) a++, b++;
    return most ? (*a > *b) - (*a < *b) : 0;
}

int SHIM(strcmp)(const void *a, const void *b) { return compare(a, b, -1, 1); }
int SHIM(strncmp)(const void *a, const void *b, size_t most) { return compare(a, b, most, 1); }
int SHIM(memcmp)(const void *a, const void *b, size_t size) { return compare(a, b, size, 0); }
ALIAS(strcoll, strcmp);
#endif

char *SHIM(strtok_r)(char *text, const char *separators, char **rest)
{
    if (!text && !(text = *rest)) return 0;
    text += strspn(text, separators);
    char *end = text + strcspn(text, separators);
    *rest = *end ? (*end = 0, end + 1) : end;
    return *text ? text : 0;
}

char *SHIM(strtok)(char *text, const char *separators)
{
    ENTER;
    static char *rest;
    return SHIM(strtok_r)(text, separators, &rest);
}

#ifndef AS_LINUX
ALIAS(strtok_s, strtok_r);
#endif
