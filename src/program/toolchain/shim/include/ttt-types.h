/* The types that nearly every header of MinGW's brings along. */
#pragma once
#include <stdarg.h>
#include <stddef.h>

typedef int errno_t;
typedef __SIZE_TYPE__ rsize_t;
typedef __PTRDIFF_TYPE__ ssize_t;
typedef __INTPTR_TYPE__ intptr_t;
typedef __UINTPTR_TYPE__ uintptr_t;
#ifndef __ttt_fast
#include <sys/types.h>
#endif
