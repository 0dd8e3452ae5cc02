/* The system's stdio.h, and what MinGW adds to it. */
#pragma once
#include_next <stdio.h>
char *gets(char *), *gets_s(char *, size_t);
int scanf_s(const char *, ...), sscanf_s(const char *, const char *, ...);
int printf_s(const char *, ...), sprintf_s(char *, size_t, const char *, ...);
int fileno(FILE *), _flushall(void);
