#pragma once
#include <limits.h>
#include <stddef.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 0x7fff
#define _MAX_PATH 260
#define __max(a,b) (((a) > (b)) ? (a) : (b))
#define __min(a,b) (((a) < (b)) ? (a) : (b))
#define _countof(array) (sizeof(array) / sizeof(array[0]))
#define alloca(size) __builtin_alloca(size)
#define _alloca alloca
#define labs(number) ((__ttt_long)abs(number))

#ifdef __ELF__
int *__errno_location(void);
#define errno (*__errno_location())
#else
#include <errno.h>
#endif

typedef struct { int quot, rem; } div_t;

__attribute__((__noreturn__)) void exit(int), _exit(int), _Exit(int), abort(void);
void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t), free(void *);
int system(const char *), atexit(void (*)(void)), rand(void), abs(int), atoi(const char *);
void srand(unsigned), _sleep(unsigned __ttt_long), _beep(unsigned, unsigned), perror(const char *);
void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
void *bsearch(const void *, const void *, size_t, size_t, int (*)(const void *, const void *));
char *getenv(const char *), *itoa(int, char *, int), *_itoa(int, char *, int);
char *ltoa(__ttt_long, char *, int), *_ltoa(__ttt_long, char *, int);
__ttt_long atol(const char *), strtol(const char *, char **, int);
unsigned __ttt_long strtoul(const char *, char **, int);
long long atoll(const char *), llabs(long long), strtoll(const char *, char **, int);
unsigned long long strtoull(const char *, char **, int);
double atof(const char *), strtod(const char *, char **);
float strtof(const char *, char **);
div_t div(int, int);
