/* Read before every C file on Linux, and before the fast build's on Windows: MinGW's predefined macros.
 *
 * The headers beside this one serve both builds. For the fast build, `__ttt_fast` is defined and they declare the
 * shim's own C library. For the plain build they include the compiler's header, and add what MinGW's has besides.
 *
 * `__ttt_as_linux` is defined where a file is built as this machine would build it. Only the fast build reads this then. */
#pragma GCC system_header

/* MinGW's `long` has 32 bits. The plain build keeps the machine's, so that its warnings name the right type. */
#if defined __ttt_fast && !defined _WIN32 && !defined __ttt_as_linux
#define __ttt_long int
#else
#define __ttt_long long
#endif

#if !defined _WIN32 && !defined __ttt_as_linux
#define _WIN32 1
#define _WIN64 1
#define WIN32 1
#define WIN64 1
#define WINNT 1
#define __WIN32 1
#define __WIN32__ 1
#define __WIN64__ 1
#define __WINNT__ 1
#define __MINGW32__ 1
#define __MINGW64__ 1
#define __MSVCRT__ 1
#undef __linux
#undef __linux__
#undef __gnu_linux__
#undef __unix
#undef __unix__
#undef linux
#undef unix
/* A program that asks for a standard, as with _POSIX_C_SOURCE, loses no names by that in MinGW. */
#define _DEFAULT_SOURCE 1
#endif

#ifndef __cdecl
#define __cdecl
#define _cdecl
#define __stdcall
#define _stdcall
#define __fastcall
#define __declspec(attribute) __attribute__((attribute))
#endif
#define __int8 char
#define __int16 short
#define __int32 int
#define __int64 long long
#define __forceinline static inline

#ifdef __ttt_fast
/* The guards keep the system's other headers from defining these again. */
typedef long long time_t;
typedef __ttt_long clock_t;
#define __time_t_defined 1
#define __clock_t_defined 1
#define _TIME_T_DEFINED
#define _CLOCK_T_DEFINED

/* See `unset.rs`. */
int __ttt_is_stale(unsigned);
long long __ttt_unset_value(unsigned);
void __ttt_unset(const volatile void *, __SIZE_TYPE__, unsigned);
#endif
