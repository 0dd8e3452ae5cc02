#pragma once
#include_next <stdint.h>

/* As in MinGW, the types of 64 bits are `long long`. `bits/` says so for the types themselves. */
#undef INT64_C
#undef UINT64_C
#undef INTMAX_C
#undef UINTMAX_C
#define INT64_C(number) number##LL
#define UINT64_C(number) number##ULL
#define INTMAX_C INT64_C
#define UINTMAX_C UINT64_C
