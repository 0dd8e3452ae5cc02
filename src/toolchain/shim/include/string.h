/* The system's string.h, and what MinGW adds to it. */
#pragma once
#include_next <string.h>
char *strdup(const char *), *strlwr(char *), *strupr(char *), *strtok_r(char *, const char *, char **);
int stricmp(const char *, const char *), _stricmp(const char *, const char *), strcmpi(const char *, const char *);
int strcasecmp(const char *, const char *), strncasecmp(const char *, const char *, size_t);
int strcpy_s(char *, size_t, const char *);
size_t strnlen(const char *, size_t);
