/* The system's math.h, and what MinGW adds to it. */
#pragma once
#include_next <math.h>
#ifndef M_PI
#define M_PI 3.14159265358979323846
#endif
