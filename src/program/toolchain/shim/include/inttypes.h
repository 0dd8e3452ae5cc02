#pragma once
#include_next <inttypes.h>

/* glibc builds the formats for 64 bits from these. To Windows' printf, its "l" would mean 32. */
#undef __PRI64_PREFIX
#undef __PRIPTR_PREFIX
#define __PRI64_PREFIX "ll"
#define __PRIPTR_PREFIX "ll"
