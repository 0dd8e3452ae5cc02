/* What both builds replace: the console, the clock and rand(), and the calls that only Windows has. */

/* conio.h and system() */
static int pushed_key;

int SHIM(getch)(void)
{
    ENTER;
    int key = pushed_key ? pushed_key : console_key(caller);
    return pushed_key = 0, bytes_taken++, key;
}

int SHIM(ungetch)(int key) { return pushed_key = key; }
int SHIM(kbhit)(void) { return pushed_key || console_key_waits(); }

int SHIM(system)(const char *command)
{
    ENTER;
    if (request.traces && clears(command)) signal_here('p');
    return console_system(command);
}

ALIAS(_getch, getch);
ALIAS(getche, getch);
ALIAS(_getche, getch);
ALIAS(_ungetch, ungetch);
ALIAS(_kbhit, kbhit);

/* The clock. The time zone is UTC. */
typedef struct { long long seconds; long part; } SplitTime;

#ifdef AS_LINUX
enum { CLOCKS_PER_MILLISECOND = 1000 };
#else
enum { CLOCKS_PER_MILLISECOND = 1 };
#endif

void SHIM(Sleep)(unsigned milliseconds) { ENTER; console_sleep(milliseconds); }
unsigned SHIM(sleep)(unsigned seconds) { ENTER; return console_sleep_seconds(seconds), 0; }
int SHIM(usleep)(unsigned microseconds) { ENTER; return console_sleep(microseconds / 1000), 0; }
int SHIM(nanosleep)(const SplitTime *time) { ENTER; return console_sleep_seconds(time->seconds), console_sleep(time->part / 1000000), 0; }
long SHIM(clock)(void) { ENTER; return console_clock() * (long)CLOCKS_PER_MILLISECOND; }
unsigned SHIM(GetTickCount)(void) { ENTER; return console_clock(); }
unsigned long long SHIM(GetTickCount64)(void) { ENTER; return console_clock(); }
int SHIM(QueryPerformanceCounter)(long long *count) { ENTER; return *count = console_clock(), 1; }
int SHIM(QueryPerformanceFrequency)(long long *count) { return *count = 1000, 1; }
int SHIM(gettimeofday)(long *time) { ENTER; return time[0] = console_time(), time[1] = console_now() % 1000 * 1000, 0; }
int SHIM(clock_gettime)(int clock, SplitTime *time) { ENTER; return *time = (SplitTime){console_time(), console_now() % 1000 * 1000000}, 0; }
struct tm *SHIM(localtime)(const long long *time) { ENTER; return os_calendar(*time); }
char *SHIM(ctime)(const long long *time) { ENTER; return asctime(os_calendar(*time)); }

long long SHIM(time)(long long *copy)
{
    ENTER;
    long long seconds = console_time();
    return copy ? *copy = seconds : seconds;
}

ALIAS(gmtime, localtime);
ALIAS(_sleep, Sleep);
ALIAS(timeGetTime, GetTickCount);

/* Exits */
void SHIM(_exit)(int status) { reply->status = status, stop(); }
void SHIM(abort)(void) { ENTER; end_with('a'); }

void SHIM(_assert)(const char *condition, const char *file, unsigned line)
{
    char text[512];
    SHIM(snprintf)(text, sizeof text, "Assertion failed: %s, file %s, line %u\n", condition, file, line);
    log_error(text, strlen(text));
    ENTER;
    end_with('a');
}

ALIAS(__assert_fail, _assert);
ALIAS(_Exit, _exit);
ALIAS(ExitProcess, _exit);

#ifndef AS_LINUX
/* Microsoft's generator, so that a seed gives the numbers that it gives on Windows. */
static unsigned seed = 1;

void SHIM(srand)(unsigned value) { seed = value; }
int SHIM(rand)(void) { return (seed = seed * 214013 + 2531011) >> 16 & 0x7fff; }

/* stdlib.h and string.h */
char *SHIM(itoa)(int value, char *text, int base)
{
    ENTER;
    char buffer[34] = "", *start = buffer + 33;
    int is_negative = base == 10 && value < 0;
    start = value ? digits(start, is_negative ? -(unsigned)value : (unsigned)value, base, 'a') : (*--start = '0', start);
    if (is_negative) *--start = '-';
    return strcpy(text, start);
}

ALIAS(_itoa, itoa);
ALIAS(ltoa, itoa);
ALIAS(_ltoa, itoa);

int SHIM(strnicmp)(const char *a, const char *b, size_t most)
{
    for (; most && *a && lower(*a) == lower(*b); most--) a++, b++;
    return most ? (unsigned char)lower(*a) - (unsigned char)lower(*b) : 0;
}

char *SHIM(strrev)(char *text)
{
    ENTER;
    for (char *a = text, *b = text + strlen(text), byte; a < --b; a++) byte = *a, *a = *b, *b = byte;
    return text;
}

int SHIM(stricmp)(const char *a, const char *b) { ENTER; return SHIM(strnicmp)(a, b, -1); }
char *SHIM(strlwr)(char *text) { ENTER; for (char *c = text; *c; c++) *c = lower(*c); return text; }
char *SHIM(strupr)(char *text) { ENTER; for (char *c = text; *c; c++) *c -= is_letter(*c) * ('a' - 'A'); return text; }
char *SHIM(strset)(char *text, int byte) { ENTER; return memset(text, byte, strlen(text)); }
int SHIM(strcpy_s)(char *to, size_t size, const char *from) { return SHIM(snprintf)(to, size, "%s", from) >= size; }
int SHIM(strcat_s)(char *to, size_t size, const char *from) { return SHIM(strcpy_s)(to + strlen(to), size - strlen(to), from); }
int SHIM(strncpy_s)(char *to, size_t size, const char *from, size_t most) { return SHIM(snprintf)(to, size, "%.*s", (int)most, from) >= size; }

ALIAS(_stricmp, stricmp);
ALIAS(strcmpi, stricmp);
ALIAS(_strcmpi, stricmp);
ALIAS(strcasecmp, stricmp);
ALIAS(_strnicmp, strnicmp);
ALIAS(strncasecmp, strnicmp);
ALIAS(_strlwr, strlwr);
ALIAS(_strupr, strupr);
ALIAS(_strrev, strrev);
ALIAS(_strset, strset);
#endif

/* What would differ from machine to machine */
char *SHIM(setlocale)(void) { return "C"; }
int SHIM(getpid)(void) { return setup & IS_LATER ? 5353 : 4242; }
int SHIM(isatty)(int file) { return file >= 0 && file < 3 && !(setup & IS_REDIRECTED); }
ALIAS(_getpid, getpid);
ALIAS(GetCurrentProcessId, getpid);
ALIAS(_isatty, isatty);

#include "console_calls.c"
