/* Each function reduces its argument to a small range and sums a Taylor series there. */
#include "raster/base/maths.h"

#include "raster/base/macros.h"

#include <math.h>

#define LN_2 0.69314718055994530942
#define LOG2_E 1.44269504088896340736

/* clang-format off */
static const double inverse_factorials[] = {
    1.0, 1.0, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320, 1.0 / 362880, 1.0 / 3628800,
    1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800, 1.0 / 87178291200, 1.0 / 1307674368000, 1.0 / 20922789888000,
};
static const double inverse_odd_numbers[] = {
    1.0, 1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11, 1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21,
};
/* clang-format on */

/* The polynomial in x whose coefficients are every `step`th of `terms`. */
static inline double polynomial(double x, const double *terms, int count, int step)
{
    double sum = 0;
    for (int i = (count - 1) * step; i >= 0; i -= step)
        sum = sum * x + terms[i];
    return sum;
}

/* Takes whole turns off a large angle. Each product of half the angle's bits and 24 bits of 1 / (2 pi) is exact. */
static double without_whole_turns(double angle)
{
    static const int digits[] = {0x28be60, 0xdb9391, 0x054a7f, 0x09d5f4, 0x7d4d37, 0x7036d8, 0xa5664f, 0x10e410,
                                 0x7f9458, 0xeaf7ae, 0xf1586d, 0xc91b8e, 0x909374, 0xb80192, 0x4bba82, 0x746487,
                                 0x3f877a, 0xc72c4a, 0x69cfba, 0x208d7d, 0x4baed1, 0x213a67, 0x1c09ad, 0x17df90,
                                 0x4e6475, 0x8e60d4, 0xce7d27, 0x2117e2, 0xef7e4a, 0x0ec7fe, 0x25fff7, 0x816603,
                                 0xfbcbc4, 0x62d682, 0x9b47db, 0x4d9fb3, 0xc9f2c2, 0x6dd3d1, 0x8fd9a7, 0x97fa8b,
                                 0x5d49ee, 0xb1faf9, 0x7c5ecf, 0x41ce7d, 0xe294a4, 0xba9afe};
    int exponent;
    frexp(angle, &exponent);
    double low = fmod(angle, ldexp(1, exponent - 26)), high = angle - low, turns = 0;
    for (int i = 0; 24 * i < exponent + 64; i++) {
        turns += fmod(ldexp(high, -24 * (i + 1)) * digits[i], 1) + fmod(ldexp(low, -24 * (i + 1)) * digits[i], 1);
        turns = fmod(turns, 1);
    }
    return turns * (2 * MATHS_PI);
}

/* sin(angle + quarter_turns * pi / 2) */
static double turned_sine(double angle, int quarter_turns)
{
    /* The first part has 33 bits, so its product with a count below 2^20 is exact. */
    static const double half_pi_high = 0x1.921fb544p0, half_pi_low = 0x1.0b4611a626331p-34;
    if (!isfinite(angle))
        return NAN;
    if (fabs(angle) > 1.6e6)
        angle = without_whole_turns(angle);

    int count = (int)(angle * (2 / MATHS_PI) + (angle < 0 ? -0.5 : 0.5));
    double x = angle - count * half_pi_high - count * half_pi_low;
    unsigned quadrant = (unsigned)(count + quarter_turns);
    double value = quadrant & 1 ? polynomial(-x * x, inverse_factorials, 9, 2)
                                : x * polynomial(-x * x, inverse_factorials + 1, 8, 2);
    return quadrant & 2 ? -value : value;
}

double maths_sin(double angle)
{
    return turned_sine(angle, 0);
}

double maths_cos(double angle)
{
    return turned_sine(angle, 1);
}

/* For a tangent from 0 to 1. Halving the angle twice brings it below 0.2. */
static double arctangent(double tangent)
{
    double half = tangent / (1 + sqrt(1 + tangent * tangent));
    double quarter = half / (1 + sqrt(1 + half * half));
    return 4 * quarter * polynomial(-quarter * quarter, inverse_odd_numbers, COUNT_OF(inverse_odd_numbers), 1);
}

double maths_atan2(double y, double x)
{
    if (isnan(x) || isnan(y))
        return NAN;
    double across = fabs(x), up = fabs(y), angle;
    if (up == 0)
        angle = 0;
    else if (up == across)
        angle = MATHS_PI / 4;
    else
        angle = up < across ? arctangent(up / across) : MATHS_PI / 2 - arctangent(across / up);
    return copysign(signbit(x) ? MATHS_PI - angle : angle, y);
}

double maths_asin(double sine)
{
    return maths_atan2(sine, sqrt((1 - sine) * (1 + sine)));
}

double maths_acos(double cosine)
{
    return maths_atan2(sqrt((1 - cosine) * (1 + cosine)), cosine);
}

double maths_exp2(double power)
{
    if (isnan(power))
        return NAN;
    power = CLAMP(power, -1100, 1100);
    int whole = (int)(power + (power < 0 ? -0.5 : 0.5));
    return ldexp(polynomial((power - whole) * LN_2, inverse_factorials, 14, 1), whole);
}

double maths_log2(double value)
{
    if (value == 0)
        return -INFINITY;
    if (!(value > 0))
        return NAN;
    if (isinf(value))
        return INFINITY;

    int exponent;
    double mantissa = frexp(value, &exponent);
    if (mantissa * mantissa < 0.5) {
        mantissa *= 2;
        exponent--;
    }
    /* ln(m) = 2 artanh((m - 1) / (m + 1)) */
    double x = (mantissa - 1) / (mantissa + 1);
    return exponent + 2 * LOG2_E * x * polynomial(x * x, inverse_odd_numbers, COUNT_OF(inverse_odd_numbers), 1);
}

double maths_pow(double base, double power)
{
    if (power == 0 || base == 1 || (base == -1 && isinf(power)))
        return 1;
    bool whole = power == floor(power);
    if (base < 0 && isfinite(base) && !whole)
        return NAN;
    double magnitude = maths_exp2(power * maths_log2(fabs(base)));
    bool odd = whole && power / 2 != floor(power / 2);
    return odd ? copysign(magnitude, base) : magnitude;
}
