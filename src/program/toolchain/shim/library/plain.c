/* For the plain build: glibc's own streams, formats and heap, with its three standard streams on our console.
 * `__real_name` is glibc's function, where the shim has one of that name too. */
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>

typedef FILE Stream;

enum { END_OF_FILE = EOF, MOST_TARGETS = 16 };

int __real_vfprintf(FILE *, const char *, va_list), __real_fgetc(FILE *), __real_fputc(int, FILE *);
int __real_fflush(FILE *), __real_fclose(FILE *), __real_fileno(FILE *), __real_fseek(FILE *, long, int);
int __real_setvbuf(FILE *, char *, int, size_t);
void __real_exit(int);
int __real___isoc99_fscanf(FILE *, const char *, ...), __real___isoc99_sscanf(const char *, const char *, ...);
size_t __real_fwrite(const void *, size_t, size_t, FILE *);
FILE *__real_fopen(const char *, const char *), *__real_freopen(const char *, const char *, FILE *);
void *__real_malloc(size_t), *__real_calloc(size_t, size_t), *__real_realloc(void *, size_t);

/* The console */
static Stream *keyboard, *console_screen, *console_errors;

static Stream *standard(int number) { return number == 0 ? stdin : number == 1 ? stdout : stderr; }
static int is_console(Stream *stream) { return stream == keyboard || stream == console_screen || stream == console_errors; }

/* Each stream's cookie is its own one of these flags. */
static char is_closed[3];

static ssize_t on_read(void *cookie, char *bytes, size_t size) { return *(char *)cookie ? 0 : console_read(bytes, size); }

static ssize_t on_write(void *cookie, const char *bytes, size_t length)
{
    if (*(char *)cookie) return length;
    if (cookie == is_closed + 2) log_error(bytes, length);
    if (cookie == is_closed + 2 && (setup & IS_REDIRECTED)) return length;
    if (request.traces) signal_here('p');
    emit(bytes, length);
    return length;
}

static void open_console(void)
{
    stdin = keyboard = fopencookie(is_closed, "r", (cookie_io_functions_t){.read = on_read});
    stdout = console_screen = fopencookie(is_closed + 1, "w", (cookie_io_functions_t){.write = on_write});
    stderr = console_errors = fopencookie(is_closed + 2, "w", (cookie_io_functions_t){.write = on_write});
    __real_setvbuf(stdout, 0, _IONBF, 0);
    __real_setvbuf(stderr, 0, _IONBF, 0);
}

static void end_program(int status) { reply->status = status, __real_exit(status); }
void SHIM(exit)(int status) { end_program(status); }

/* On Windows a seek of the keyboard, or a new buffer for it, drops the rest of the line. */
static int drop_line(Stream *stream)
{
    if (stream != keyboard) return 0;
    if (inside_line) skip_line();
    __fpurge(stream);
    return inside_line = 0;
}

int SHIM(fflush)(Stream *stream) { return stream != keyboard ? __real_fflush(stream) : request.keeps_input ? 0 : drop_line(stream); }
int SHIM(fseek)(Stream *stream, long offset, int whence) { return is_console(stream) ? drop_line(stream) : __real_fseek(stream, offset, whence); }
void SHIM(rewind)(Stream *stream) { SHIM(fseek)(stream, 0, SEEK_SET), clearerr(stream); }
int SHIM(setvbuf)(Stream *stream) { return drop_line(stream); }
ALIAS(setbuf, setvbuf);

int SHIM(fileno)(Stream *stream)
{
    return stream == keyboard ? 0 : stream == console_screen ? 1 : stream == console_errors ? 2 : __real_fileno(stream);
}

int SHIM(fclose)(Stream *stream)
{
    ENTER;
    if (!is_console(stream)) return __real_fclose(stream);
    return is_closed[SHIM(fileno)(stream)] = 1, 0;
}

Stream *SHIM(fopen)(const char *path, const char *mode)
{
    ENTER;
    if (!names_console(path)) return __real_fopen(path, mode);
    is_closed[*mode != 'r'] = 0;
    return *mode == 'r' ? keyboard : console_screen;
}

/* glibc cannot open a file in the place of one of our streams, so the standard name gets a new stream. */
Stream *SHIM(freopen)(const char *path, const char *mode, Stream *stream)
{
    Stream **name = stream == stdin ? &stdin : stream == stdout ? &stdout : stream == stderr ? &stderr : 0;
    if (!name) return __real_freopen(path, mode, stream);
    Stream *opened = path ? SHIM(fopen)(path, mode) : stream;
    if (!opened) return 0;
    if (!is_console(opened)) __real_setvbuf(opened, 0, _IONBF, 0);
    if (opened != stream) SHIM(fclose)(stream);
    return *name = opened;
}

/* Formats */
static const char *skip_flags(const char *conversion) { return conversion + strspn(conversion, "%-+ #*.0123456789"); }

/* Copies a format with Windows' `%I64d` and `%I32d` as C spells them. The copy is never longer. */
static const char *in_standard_terms(const char *format, char *copy)
{
    char *to = copy;
    while (*format) {
        int is_conversion = format[0] == '%' && format[1] != '%';
        const char *end = is_conversion ? skip_flags(format) : format + 1 + (*format == '%');
        while (format < end) *to++ = *format++;
        if (is_conversion && !strncmp(format, "I64", 3)) format += 3, *to++ = 'l', *to++ = 'l';
        if (is_conversion && !strncmp(format, "I32", 3)) format += 3;
    }
    *to = 0;
    return copy;
}

#ifdef AS_LINUX
#define STANDARD(format) (format)
#else
#define STANDARD(format) in_standard_terms(format, __builtin_alloca(strlen(format) + 1))
#endif

static int print_to_stream(Stream *stream, const char *format, va_list list) { return __real_vfprintf(stream, STANDARD(format), list); }

static int print_to_text(char *text, size_t size, const char *format, va_list list)
{
    return os_vsnprintf(text, size > 1 << 28 ? 1 << 28 : size, STANDARD(format), list);
}

static int put_byte(Stream *stream, char byte) { return __real_fputc(byte, stream); }

static int put_text(Stream *stream, const char *bytes, size_t length, int ends_line)
{
    __real_fwrite(bytes, 1, length, stream);
    if (ends_line) put_byte(stream, '\n');
    return 0;
}

int __isoc99_vfscanf(FILE *, const char *, va_list), __isoc99_vsscanf(const char *, const char *, va_list);

/* With `has_sizes`, as in scanf_s(), each text's target is followed by its size, which glibc must not be given. */
static int scan(Stream *stream, const char *text, const char *format, int has_sizes, va_list list)
{
    format = STANDARD(format);
    if (!has_sizes) return text ? __isoc99_vsscanf(text, format, list) : __isoc99_vfscanf(stream, format, list);
    void *t[MOST_TARGETS] = {0};
    int count = 0;
    for (const char *at = format; count < MOST_TARGETS && (at = strchr(at, '%')) && at[1]; at += 2) {
        if (at[1] == '%' || at[1] == '*') continue;
        t[count++] = va_arg(list, void *);
        if (strchr("cs[", *skip_flags(at))) (void)va_arg(list, unsigned);
    }
#define TARGETS t[0], t[1], t[2], t[3], t[4], t[5], t[6], t[7], t[8], t[9], t[10], t[11], t[12], t[13], t[14], t[15]
    return text ? __real___isoc99_sscanf(text, format, TARGETS) : __real___isoc99_fscanf(stream, format, TARGETS);
}

static int take(Stream *stream) { return __real_fgetc(stream); }

/* These two need to see into the stream. Without them, a loop of futile reads runs until its time is up. */
static void check_progress(Stream *stream) {}
static void note_leftover_newline(Stream *stream) {}

/* The heap. Windows would let a program that keeps asking take all of the computer's memory, so that is a fault. */
static void *granted(void *memory, size_t size)
{
    if (!memory && size && size <= MOST_HEAP) end_with('m');
    return memory;
}

void *SHIM(malloc)(size_t size)
{
    ENTER;
    void *memory = granted(__real_malloc(size), size);
    return memory && request.garbage && request.fill != STALE ? memset(memory, request.fill, size) : memory;
}

void *SHIM(calloc)(size_t count, size_t size) { ENTER; return granted(__real_calloc(count, size), count * size); }
void *SHIM(realloc)(void *old, size_t size) { ENTER; return granted(__real_realloc(old, size), size); }

#ifndef AS_LINUX
/* Windows has other names for these. */
char *SHIM(_strdup)(const char *text) { ENTER; return strdup(text); }
char *SHIM(strtok_s)(char *text, const char *separators, char **rest) { ENTER; return strtok_r(text, separators, rest); }
#endif
