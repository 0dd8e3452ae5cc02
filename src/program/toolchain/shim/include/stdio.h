#pragma once
#include <ttt-types.h>

#ifndef __ttt_fast
#include_next <stdio.h>
#else
#ifdef __ELF__
typedef struct _IO_FILE FILE;
#else
typedef struct _iobuf FILE;
#endif
extern FILE *const __ttt_streams[];
#define stdin (__ttt_streams[0])
#define stdout (__ttt_streams[1])
#define stderr (__ttt_streams[2])

#define EOF (-1)
#define BUFSIZ 512
#define FILENAME_MAX 260
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define _IOFBF 0
#define _IONBF 4
#define _IOLBF 64

int printf(const char *, ...), fprintf(FILE *, const char *, ...);
int sprintf(char *, const char *, ...), snprintf(char *, size_t, const char *, ...);
int vprintf(const char *, __builtin_va_list), vfprintf(FILE *, const char *, __builtin_va_list);
int vsprintf(char *, const char *, __builtin_va_list), vsnprintf(char *, size_t, const char *, __builtin_va_list);
int scanf(const char *, ...), fscanf(FILE *, const char *, ...), sscanf(const char *, const char *, ...);
int vscanf(const char *, __builtin_va_list), vfscanf(FILE *, const char *, __builtin_va_list);
int vsscanf(const char *, const char *, __builtin_va_list);
int getchar(void), getc(FILE *), fgetc(FILE *), ungetc(int, FILE *);
int putchar(int), putc(int, FILE *), fputc(int, FILE *), puts(const char *), fputs(const char *, FILE *);
char *fgets(char *, int, FILE *);
size_t fread(void *, size_t, size_t, FILE *), fwrite(const void *, size_t, size_t, FILE *);
FILE *fopen(const char *, const char *), *freopen(const char *, const char *, FILE *);
int fclose(FILE *), fflush(FILE *), fseek(FILE *, __ttt_long, int), feof(FILE *), ferror(FILE *), fileno(FILE *);
int setvbuf(FILE *, char *, int, size_t), remove(const char *), rename(const char *, const char *);
__ttt_long ftell(FILE *);
void rewind(FILE *), setbuf(FILE *, char *), clearerr(FILE *), perror(const char *);
#endif

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
#define _unlink unlink

char *gets(char *);

#ifndef __ttt_as_linux
char *gets_s(char *, size_t);
int printf_s(const char *, ...), fprintf_s(FILE *, const char *, ...), sprintf_s(char *, size_t, const char *, ...);
int _snprintf(char *, size_t, const char *, ...), _vsnprintf(char *, size_t, const char *, __builtin_va_list);
int scanf_s(const char *, ...), fscanf_s(FILE *, const char *, ...), sscanf_s(const char *, const char *, ...);
int fopen_s(FILE **, const char *, const char *), flushall(void), _flushall(void), _fileno(FILE *), unlink(const char *);

/* On Windows a size that is left out is whatever a register holds, which is seldom too small. */
#define scanf_s(...) scanf_s(__VA_ARGS__, ~0u, ~0u)
#endif
