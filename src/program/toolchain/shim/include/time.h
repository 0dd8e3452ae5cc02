#pragma once
#include <ttt-types.h>

#ifndef __ttt_fast
#include_next <time.h>
#include <sys/time.h>
#include <sys/timeb.h>
#undef CLOCKS_PER_SEC
#else
#define CLOCK_REALTIME 0
#define CLOCK_MONOTONIC 1

struct tm {
    int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst;
    void *__glibc[2];
};

#if !defined _STRUCT_TIMESPEC && !defined _TIMESPEC_DEFINED
#define _STRUCT_TIMESPEC 1
#define _TIMESPEC_DEFINED
struct timespec { time_t tv_sec; long tv_nsec; };
#endif

time_t time(time_t *), mktime(struct tm *);
clock_t clock(void);
double difftime(time_t, time_t);
struct tm *localtime(const time_t *), *gmtime(const time_t *);
char *ctime(const time_t *), *asctime(const struct tm *);
size_t strftime(char *, size_t, const char *, const struct tm *);
int nanosleep(const struct timespec *, struct timespec *), clock_gettime(int, struct timespec *);
#endif

#ifdef __ttt_as_linux
#define CLOCKS_PER_SEC 1000000L
#else
#define CLOCKS_PER_SEC 1000
#endif
#define CLK_TCK CLOCKS_PER_SEC
