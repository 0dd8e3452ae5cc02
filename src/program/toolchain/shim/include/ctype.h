#pragma once
#include <ttt-types.h>

#ifndef __ttt_fast
/* MinGW has functions here, whose arguments the compiler checks, and glibc would have macros. */
#define __NO_CTYPE 1
#include_next <ctype.h>
#else
int isalnum(int), isalpha(int), isblank(int), iscntrl(int), isdigit(int), isgraph(int), islower(int), isprint(int);
int ispunct(int), isspace(int), isupper(int), isxdigit(int), tolower(int), toupper(int);
#define isascii(c) ((unsigned)(c) < 0x80)
#define toascii(c) ((c) & 0x7f)
#define _tolower(c) ((c) - 'A' + 'a')
#define _toupper(c) ((c) - 'a' + 'A')
#endif

#define __isascii isascii
