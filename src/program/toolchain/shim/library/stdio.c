/* The calls that print and read, under their standard and their Windows names. Each notes where it was called from, so
 * that a byte can be traced to its line, and leaves the work to `fast/` or to `plain.c`. */

#define WITH_LIST(call) { ENTER; va_list list; va_start(list, format); int result = call; va_end(list); return result; }

int SHIM(printf)(const char *format, ...) WITH_LIST(print_to_stream(standard(1), format, list))
int SHIM(fprintf)(Stream *stream, const char *format, ...) WITH_LIST(print_to_stream(stream, format, list))
int SHIM(sprintf)(char *text, const char *format, ...) WITH_LIST(print_to_text(text, -1, format, list))
int SHIM(snprintf)(char *text, size_t size, const char *format, ...) WITH_LIST(print_to_text(text, size, format, list))
int SHIM(vprintf)(const char *format, va_list list) { ENTER; return print_to_stream(standard(1), format, list); }
int SHIM(vfprintf)(Stream *stream, const char *format, va_list list) { ENTER; return print_to_stream(stream, format, list); }
int SHIM(vsprintf)(char *text, const char *format, va_list list) { ENTER; return print_to_text(text, -1, format, list); }
int SHIM(vsnprintf)(char *text, size_t size, const char *format, va_list list) { ENTER; return print_to_text(text, size, format, list); }
int SHIM(puts)(const char *text) { ENTER; return put_text(standard(1), text, strlen(text), 1); }
int SHIM(cputs)(const char *text) { ENTER; return put_text(standard(1), text, strlen(text), 0); }
int SHIM(fputs)(const char *text, Stream *stream) { ENTER; return put_text(stream, text, strlen(text), 0); }
int SHIM(putchar)(int byte) { ENTER; return put_byte(standard(1), byte); }
int SHIM(fputc)(int byte, Stream *stream) { ENTER; return put_byte(stream, byte); }
void SHIM(perror)(const char *text) { SHIM(fprintf)(standard(2), "%s: %s\n", text, strerror(errno)); }

size_t SHIM(fwrite)(const void *bytes, size_t size, size_t count, Stream *stream)
{
    ENTER;
    return put_text(stream, bytes, size * count, 0), count;
}

long SHIM(write)(int file, void *bytes, unsigned length)
{
    ENTER;
    return file == 1 || file == 2 ? put_text(standard(file), bytes, length, 0), (int)length : os_write(file, bytes, length);
}

ALIAS(cprintf, printf);
ALIAS(_cprintf, printf);
ALIAS(wsprintfA, sprintf);
ALIAS(_cputs, cputs);
ALIAS(putch, putchar);
ALIAS(_putch, putchar);
ALIAS(putc, fputc);
ALIAS(_write, write);

static int get_byte(Stream *stream)
{
    if (uses_result(caller)) note_leftover_newline(stream);
    getchar_caller = caller;
    int byte = take(stream);
    getchar_caller = 0;
    return check_progress(stream), byte;
}

static char *get_line(Stream *stream, char *line, int size, int keeps_newline)
{
    int length = 0, byte = 0;
    note_leftover_newline(stream);
    while (length < size - 1 && byte != '\n' && (byte = take(stream)) != END_OF_FILE) line[length++] = byte;
    check_progress(stream);
    if (size < 1 || (!length && byte == END_OF_FILE)) return 0;
    line[length - (byte == '\n' && !keeps_newline)] = 0;
    return line;
}

int SHIM(scanf)(const char *format, ...) WITH_LIST(scan(standard(0), 0, format, 0, list))
int SHIM(fscanf)(Stream *stream, const char *format, ...) WITH_LIST(scan(stream, 0, format, 0, list))
int SHIM(sscanf)(const char *text, const char *format, ...) WITH_LIST(scan(0, text, format, 0, list))
int SHIM(vscanf)(const char *format, va_list list) { ENTER; return scan(standard(0), 0, format, 0, list); }
int SHIM(vfscanf)(Stream *stream, const char *format, va_list list) { ENTER; return scan(stream, 0, format, 0, list); }
int SHIM(vsscanf)(const char *text, const char *format, va_list list) { ENTER; return scan(0, text, format, 0, list); }
int SHIM(getchar)(void) { ENTER; return get_byte(standard(0)); }
int SHIM(fgetc)(Stream *stream) { ENTER; return get_byte(stream); }
char *SHIM(fgets)(char *line, int size, Stream *stream) { ENTER; return get_line(stream, line, size, 1); }
char *SHIM(gets)(char *line) { ENTER; return get_line(standard(0), line, 1 << 30, 0); }

long SHIM(read)(int file, char *bytes, unsigned size)
{
    ENTER;
    unsigned length = 0;
    if (file) return os_read(file, bytes, size);
    for (int byte = 0; length < size && byte != '\n' && (byte = take(standard(0))) != END_OF_FILE;) bytes[length++] = byte;
    return length;
}

ALIAS(getc, fgetc);
ALIAS(cscanf, scanf);
ALIAS(_cscanf, scanf);
ALIAS(_read, read);

int SHIM(close)(int file) { return file >= 0 && file < 3 ? SHIM(fclose)(standard(file)) : os_close(file); }

ALIAS(_close, close);
ALIAS(_fileno, fileno);

#ifndef AS_LINUX
/* What only Windows' stdio.h has. */
int SHIM(scanf_s)(const char *format, ...) WITH_LIST(scan(standard(0), 0, format, 1, list))
int SHIM(fscanf_s)(Stream *stream, const char *format, ...) WITH_LIST(scan(stream, 0, format, 1, list))
int SHIM(sscanf_s)(const char *text, const char *format, ...) WITH_LIST(scan(0, text, format, 1, list))
char *SHIM(gets_s)(char *line, size_t size) { ENTER; return get_line(standard(0), line, size, 0); }
int SHIM(fopen_s)(Stream **stream, const char *path, const char *mode) { return !(*stream = SHIM(fopen)(path, mode)); }
int SHIM(_flushall)(void) { return SHIM(fflush)(standard(0)); }

ALIAS(flushall, _flushall);
ALIAS(printf_s, printf);
ALIAS(fprintf_s, fprintf);
ALIAS(sprintf_s, snprintf);
ALIAS(_snprintf, snprintf);
ALIAS(_vsnprintf, vsnprintf);
#endif

#ifdef PLAIN
/* glibc's header gives these calls other names, by the standard that they follow. */
ALIAS(__isoc99_scanf, scanf);
ALIAS(__isoc99_fscanf, fscanf);
ALIAS(__isoc99_sscanf, sscanf);
ALIAS(__isoc23_scanf, scanf);
ALIAS(__isoc23_fscanf, fscanf);
ALIAS(__isoc23_sscanf, sscanf);
#endif
