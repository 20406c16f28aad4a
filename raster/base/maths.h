/* Transcendental functions that give the same bits on every machine, which the C library's do not.
 *
 * They use only correctly rounded operations, and are accurate to about 1e-15, so a result rounded to float is
 * nearly always the correctly rounded one. Infinities, NaNs and zeros behave as in <math.h>.
 * sqrt, floor, fabs, fmod, frexp and ldexp are exact: take those from <math.h>.
 */
#pragma once

#define MATHS_PI 3.14159265358979323846

double maths_sin(double angle);
double maths_cos(double angle);

double maths_asin(double sine);
double maths_acos(double cosine);
double maths_atan2(double y, double x);

double maths_exp2(double power);
double maths_log2(double value);
double maths_pow(double base, double power);
