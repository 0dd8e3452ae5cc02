#pragma once
#include <ttt-types.h>

#define DOMAIN 1
#define OVERFLOW 3
#define UNDERFLOW 4
int abs(int);
double atof(const char *);

#ifndef __ttt_fast
#include_next <math.h>
long labs(long);
#else
#define M_E 2.7182818284590452354
#define M_LOG2E 1.4426950408889634074
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440
#define HUGE_VAL __builtin_huge_val()
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define isnan(x) __builtin_isnan(x)
#define isinf(x) __builtin_isinf(x)
#define isfinite(x) __builtin_isfinite(x)
#define labs(number) ((__ttt_long)llabs((__ttt_long)(number)))
long long llabs(long long);

double sqrt(double), cbrt(double), pow(double, double), exp(double), exp2(double), log(double), log2(double), log10(double);
double floor(double), ceil(double), round(double), rint(double), trunc(double), fabs(double);
double fmod(double, double), remainder(double, double), modf(double, double *), frexp(double, int *), ldexp(double, int);
double fmax(double, double), fmin(double, double), hypot(double, double), atan2(double, double), copysign(double, double);
double sin(double), cos(double), tan(double), asin(double), acos(double), atan(double), sinh(double), cosh(double), tanh(double);
double y0(double), y1(double), yn(int, double), j0(double), j1(double), jn(int, double), erf(double), nan(const char *);
float sqrtf(float), powf(float, float), floorf(float), ceilf(float), roundf(float), fabsf(float), fmodf(float, float);
#endif
