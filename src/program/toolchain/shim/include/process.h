#pragma once
#include <ttt-types.h>

__attribute__((__noreturn__)) void exit(int), _exit(int), abort(void);
int system(const char *), getpid(void), _getpid(void);
