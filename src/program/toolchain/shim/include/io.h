#pragma once
#include <string.h>

#ifndef __ttt_fast
#include <fcntl.h>
#include <unistd.h>
#else
#define F_OK 0
#define X_OK 1
#define W_OK 2
#define R_OK 4

int read(int, void *, unsigned), write(int, const void *, unsigned), close(int), isatty(int);
int access(const char *, int), unlink(const char *);
#endif

#define _O_TEXT 0x4000
#define _O_BINARY 0x8000
#define _access access
#define _unlink unlink

int _read(int, void *, unsigned), _write(int, const void *, unsigned), _close(int), _isatty(int);
int setmode(int, int), _setmode(int, int), remove(const char *), rename(const char *, const char *);
