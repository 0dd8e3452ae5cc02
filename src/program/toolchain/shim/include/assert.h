#ifndef __ttt_fast
#include_next <assert.h>
#else
__attribute__((__noreturn__)) void _assert(const char *, const char *, unsigned);

#undef assert
#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition) ((condition) ? (void)0 : _assert(#condition, __FILE__, __LINE__))
#endif
#define static_assert _Static_assert
#endif
