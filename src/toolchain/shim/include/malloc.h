#pragma once
#include <stddef.h>

#define alloca(size) __builtin_alloca(size)
#define _alloca(size) __builtin_alloca(size)

void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t), free(void *);
