#pragma once
#include <io.h>
#include <process.h>
#include <sys/types.h>

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2

unsigned sleep(unsigned);
int usleep(unsigned);
