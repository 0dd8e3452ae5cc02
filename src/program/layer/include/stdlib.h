/* The system's stdlib.h, and what MinGW adds to it. */
#pragma once
#include_next <stdlib.h>
#include <limits.h>
char *itoa(int, char *, int), *_itoa(int, char *, int);
void _sleep(unsigned long), _exit(int) __attribute__((noreturn));
