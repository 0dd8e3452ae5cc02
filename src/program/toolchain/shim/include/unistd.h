#pragma once
#ifndef __ttt_fast
#include_next <unistd.h>
#else
#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2

unsigned sleep(unsigned);
int usleep(unsigned);
#endif

#include <io.h>
#include <process.h>
#include <sys/types.h>
