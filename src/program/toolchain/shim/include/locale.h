#pragma once
#include <ttt-types.h>

#ifndef __ttt_fast
#include_next <locale.h>
#else
#define LC_ALL 0
#define LC_COLLATE 1
#define LC_CTYPE 2
#define LC_MONETARY 3
#define LC_NUMERIC 4
#define LC_TIME 5

char *setlocale(int, const char *);
#endif
