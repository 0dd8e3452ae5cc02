#pragma once
#include <string.h>

#define F_OK 0
#define X_OK 1
#define W_OK 2
#define R_OK 4
#define _O_TEXT 0x4000
#define _O_BINARY 0x8000

int read(int, void *, unsigned), write(int, const void *, unsigned), close(int), isatty(int), setmode(int, int);
int _read(int, void *, unsigned), _write(int, const void *, unsigned), _close(int), _isatty(int), _setmode(int, int);
int access(const char *, int), unlink(const char *), remove(const char *), rename(const char *, const char *);
#define _access access
#define _unlink unlink
