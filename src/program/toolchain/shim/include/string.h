#pragma once
#include <ttt-types.h>

#ifndef __ttt_fast
#include_next <string.h>
#else
void *memset(void *, int, size_t), *memchr(const void *, int, size_t);
void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t);
int memcmp(const void *, const void *, size_t), strcoll(const char *, const char *);
int strcmp(const char *, const char *), strncmp(const char *, const char *, size_t);
size_t strlen(const char *), strnlen(const char *, size_t), strspn(const char *, const char *), strcspn(const char *, const char *);
char *strcpy(char *, const char *), *strncpy(char *, const char *, size_t), *strdup(const char *);
char *strcat(char *, const char *), *strncat(char *, const char *, size_t), *strerror(int);
char *strchr(const char *, int), *strrchr(const char *, int), *strstr(const char *, const char *), *strpbrk(const char *, const char *);
char *strtok(char *, const char *), *strtok_r(char *, const char *, char **);
#endif

int strcasecmp(const char *, const char *), strncasecmp(const char *, const char *, size_t);

#ifndef __ttt_as_linux
int stricmp(const char *, const char *), strnicmp(const char *, const char *, size_t), strcmpi(const char *, const char *);
int _stricmp(const char *, const char *), _strnicmp(const char *, const char *, size_t), _strcmpi(const char *, const char *);
char *strlwr(char *), *strupr(char *), *strrev(char *), *strset(char *, int), *strtok_s(char *, const char *, char **);
char *_strlwr(char *), *_strupr(char *), *_strrev(char *), *_strset(char *, int), *_strdup(const char *);
int strcpy_s(char *, size_t, const char *), strcat_s(char *, size_t, const char *), strncpy_s(char *, size_t, const char *, size_t);
#endif
