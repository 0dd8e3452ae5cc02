#pragma once
#include <errno.h>
#include <limits.h>
#include <ttt-types.h>

#ifndef __ttt_fast
#include_next <stdlib.h>
#undef RAND_MAX
void perror(const char *);
#else
#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define alloca(size) __builtin_alloca(size)
#define labs(number) ((__ttt_long)llabs((__ttt_long)(number)))

typedef struct { int quot, rem; } div_t;

__attribute__((__noreturn__)) void exit(int), _Exit(int), abort(void);
void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t), free(void *);
int system(const char *), atexit(void (*)(void)), rand(void), abs(int), atoi(const char *);
void srand(unsigned), perror(const char *);
void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
void *bsearch(const void *, const void *, size_t, size_t, int (*)(const void *, const void *));
char *getenv(const char *);
__ttt_long atol(const char *), strtol(const char *, char **, int);
unsigned __ttt_long strtoul(const char *, char **, int);
long long atoll(const char *), llabs(long long), strtoll(const char *, char **, int);
unsigned long long strtoull(const char *, char **, int);
double atof(const char *), strtod(const char *, char **);
float strtof(const char *, char **);
div_t div(int, int);
#endif

#ifdef __ttt_as_linux
#define RAND_MAX 2147483647
#else
#define RAND_MAX 0x7fff
#define _MAX_PATH 260
#define __max(a,b) (((a) > (b)) ? (a) : (b))
#define __min(a,b) (((a) < (b)) ? (a) : (b))
#define _countof(array) (sizeof(array) / sizeof(array[0]))
#define _alloca __builtin_alloca

__attribute__((__noreturn__)) void _exit(int);
void _sleep(unsigned __ttt_long), _beep(unsigned, unsigned);
char *itoa(int, char *, int), *_itoa(int, char *, int), *ltoa(__ttt_long, char *, int), *_ltoa(__ttt_long, char *, int);
#endif
