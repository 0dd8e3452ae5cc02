/* Linked into a student's C file on Linux: a console, and the Windows calls that students use.
 * Every name is static or weak, and system calls go through syscall(), so that the student
 * may define a `read`, a `Sleep` or a `getch` of their own. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/types.h>
#include <time.h>
#include "console.h"

long syscall(long, ...);
#define WEAK __attribute__((weak))

static char out[1 << 16], in[1 << 12];
static size_t out_length, in_at, in_length;

static void drain(void)
{
    for (size_t at = 0; at < out_length;) {
        long written = syscall(SYS_write, 1, out + at, out_length - at);
        if (written <= 0) break;
        at += written;
    }
    out_length = 0;
}

static void emit(const char *bytes, size_t length)
{
    while (length) {
        size_t piece = length < sizeof out - out_length ? length : sizeof out - out_length;
        memcpy(out + out_length, bytes, piece);
        out_length += piece, bytes += piece, length -= piece;
        if (out_length == sizeof out) drain();
    }
}

static FILE *screen;
static int screen_closed;

static void flush_program(void)
{
    if (!screen_closed) fflush_unlocked(screen);
}

static int script_byte(int consume)
{
    if (in_at == in_length) {
        long length = syscall(SYS_read, 0, in, sizeof in);
        if (length <= 0) return -1;
        in_at = 0, in_length = length;
    }
    return (unsigned char)in[consume ? in_at++ : in_at];
}

static void stop(void)
{
    drain();
    syscall(SYS_exit_group, 0);
}

static ssize_t on_write(void *cookie, const char *bytes, size_t length)
{
    overhear(bytes, length);
    emit(bytes, length);
    return length;
}

static int on_close(void *cookie) { return !(screen_closed = 1); }

static ssize_t on_read(void *cookie, char *buffer, size_t size)
{
    int is_closed = in_at == in_length && syscall(SYS_fcntl, 0, F_GETFD) < 0;
    return is_closed ? 0 : console_read(buffer, size);
}

/* glibc empties a stream's buffer after a seek that succeeds. So fflush(stdin), rewind(stdin) and
 * setbuf(stdin, NULL) drop the rest of the line, as on Windows. */
static int on_seek(void *cookie, off64_t *offset, int whence)
{
    while (inside_line) inside_line = script_byte(1) > '\n';
    return *offset = 0;
}

__attribute__((destructor)) static void finish(void)
{
    flush_program();
    drain();
}

/* A crash or a timeout must not lose what the program had printed. */
static void on_signal(int number)
{
    finish();
    syscall(SYS_kill, syscall(SYS_getpid), number);
}

__attribute__((constructor)) static void start(void)
{
    static char spare_stack[1 << 16];
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTERM};
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK | SA_RESETHAND | SA_NODEFER};
    stdin = fopencookie(NULL, "r", (cookie_io_functions_t){.read = on_read, .seek = on_seek});
    stdout = screen = fopencookie(NULL, "w", (cookie_io_functions_t){.write = on_write, .close = on_close});
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) sigaction(fatal[i], &action, NULL);
}

WEAK void _exit(int status) { finish(), stop(); for (;;) {} }
WEAK void _Exit(int status) { finish(), stop(); for (;;) {} }

WEAK ssize_t write(int file, const void *bytes, size_t length)
{
    if (file != 1) return syscall(SYS_write, file, bytes, length);
    flush_program();
    return on_write(NULL, bytes, length);
}

WEAK int system(const char *command)
{
    if (clears(command)) putchar('\f');
    if (command && lower(*command) == 'p') flush_program(), forget(); /* a pause answers "press any key" */
    return command == NULL;
}

WEAK int getchar(void)
{
    in_getchar = 1;
    int c = getc(stdin);
    in_getchar = 0;
    return c;
}

/* conio.h */
WEAK int getch(void) { return console_key(); }
WEAK int _getch(void) { return console_key(); }
WEAK int getche(void) { return console_key(); }
WEAK int _getche(void) { return console_key(); }
/* Alternating ends both the loop that waits for a key and the one that discards keys. */
WEAK int _kbhit(void) { static int hit; return hit = !hit; }
WEAK int kbhit(void) { return _kbhit(); }
WEAK int _putch(int c) { return putchar(c); }
WEAK int putch(int c) { return putchar(c); }

/* A wait for effect returns at once. One that no player would sit through really waits. */
static int wait_if_long(unsigned long seconds)
{
    return seconds > 10 ? syscall(SYS_nanosleep, &(struct timespec){.tv_sec = seconds}, NULL) : 0;
}
WEAK unsigned sleep(unsigned seconds) { return wait_if_long(seconds); }
WEAK int usleep(unsigned microseconds) { return wait_if_long(microseconds / 1000000); }
WEAK void Sleep(unsigned long milliseconds) { wait_if_long((unsigned)milliseconds == ~0u ? 86400 : 0); }
WEAK unsigned long GetTickCount(void) { static unsigned long ticks; return ticks += 100; }
WEAK void _sleep(unsigned long milliseconds) {}

/* Microsoft's additions to the C library. A buffer size after the last target is ignored. */
#define FORWARD(call) { va_list list; va_start(list, format); int result = call; va_end(list); return result; }
WEAK int scanf_s(const char *format, ...) FORWARD(vscanf(format, list))
WEAK int sscanf_s(const char *text, const char *format, ...) FORWARD(vsscanf(text, format, list))
WEAK int printf_s(const char *format, ...) FORWARD(vprintf(format, list))
WEAK int sprintf_s(char *text, size_t size, const char *format, ...) FORWARD(vsnprintf(text, size, format, list))
WEAK int strcpy_s(char *to, size_t size, const char *from) { return snprintf(to, size, "%s", from) < 0; }
WEAK int _flushall(void) { return fflush(stdin); }

WEAK char *gets_s(char *line, size_t size)
{
    if (!fgets(line, size, stdin)) return NULL;
    line[strcspn(line, "\n")] = 0;
    return line;
}

WEAK int _stricmp(const char *a, const char *b) { return strcasecmp(a, b); }
WEAK int stricmp(const char *a, const char *b) { return strcasecmp(a, b); }
WEAK int strcmpi(const char *a, const char *b) { return strcasecmp(a, b); }
WEAK char *strlwr(char *text) { for (char *c = text; *c; c++) *c = lower(*c); return text; }
WEAK char *strupr(char *text) { for (char *c = text; *c; c++) *c -= *c >= 'a' && *c <= 'z' ? 32 : 0; return text; }

WEAK char *_itoa(int value, char *text, int base)
{
    sprintf(text, base == 16 ? "%x" : base == 8 ? "%o" : "%d", value);
    return text;
}
WEAK char *itoa(int value, char *text, int base) { return _itoa(value, text, base); }
