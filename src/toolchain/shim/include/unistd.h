/* The system's unistd.h, and what MinGW adds to it. */
#pragma once
#include_next <unistd.h>
int usleep(unsigned);
