/* The system's stdlib.h, and what MinGW adds to it. */
#pragma once
#include_next <stdlib.h>
#include <limits.h>
#define __max(a,b) (((a) > (b)) ? (a) : (b))
#define __min(a,b) (((a) < (b)) ? (a) : (b))
char *itoa(int, char *, int), *_itoa(int, char *, int);
void _sleep(unsigned long), _exit(int) __attribute__((noreturn));
