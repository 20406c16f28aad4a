/* Most numbers are a small integer times a small power of ten, which one exact operation converts. The rest go through
 * the C library, in forms where the locale's decimal point does not matter. */
#include "raster/base/decimal.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MAX_EXACT_POWER = 22, MAX_EXPONENT = 100000 };

static const double powers_of_ten[MAX_EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                          1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                          1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static bool is_digit(const char *at, const char *end)
{
    return at < end && (unsigned)(*at - '0') < 10;
}

static double scale_by_ten(uint64_t digits, int64_t exponent)
{
    if (LIKELY(digits <= 1ull << 53 && exponent >= -MAX_EXACT_POWER && exponent <= MAX_EXACT_POWER))
        return exponent < 0 ? (double)(int64_t)digits / powers_of_ten[-exponent]
                            : (double)(int64_t)digits * powers_of_ten[exponent];
    char plain[48];
    snprintf(plain, sizeof plain, "%" PRIu64 "e%" PRId64, digits, exponent);
    return strtod(plain, nullptr);
}

static const char *add_exponent(const char *at, const char *end, int64_t *exponent)
{
    if (end - at < 2 || text_lower(*at) != 'e')
        return at;
    bool negative = at[1] == '-';
    const char *digit = at + 1 + (negative || at[1] == '+');
    int written = 0;
    for (; is_digit(digit, end); at = ++digit)
        written = MIN(written * 10 + (*digit - '0'), MAX_EXPONENT);
    *exponent += negative ? -written : written;
    return at;
}

const char *decimal_parse(const char *text, const char *end, double *value)
{
    const uint64_t full = 1000000000000000000;
    bool negative = text < end && *text == '-';
    const char *at = text + (negative || (text < end && *text == '+'));
    if (!is_digit(at, end) && !(at < end && *at == '.' && is_digit(at + 1, end)))
        return text;
    uint64_t digits = 0;
    int64_t exponent = 0;
    for (; is_digit(at, end); at++) {
        if (digits < full)
            digits = digits * 10 + (unsigned)(*at - '0');
        else
            exponent++;
    }
    if (at < end && *at == '.') {
        for (at++; is_digit(at, end); at++) {
            if (digits < full) {
                digits = digits * 10 + (unsigned)(*at - '0');
                exponent--;
            }
        }
    }
    at = add_exponent(at, end, &exponent);
    double magnitude = scale_by_ten(digits, exponent);
    *value = negative ? -magnitude : magnitude;
    return at;
}

static void append_fixed(Text *text, bool negative, uint64_t digits, int places)
{
    char written[32], *first = written + sizeof written;
    for (int place = 0; digits || place <= places; place++, digits /= 10) {
        if (place == places)
            *--first = '.';
        *--first = (char)('0' + digits % 10);
    }
    if (negative)
        *--first = '-';
    text_append(text, first, (size_t)(written + sizeof written - first));
}

static void append_scientific(Text *text, double value, int places)
{
    char written[48];
    snprintf(written, sizeof written, "%.*e", places, fabs(value));
    text_printf(text, "%s%c.%s", value < 0 ? "-" : "", written[0], strrchr(written, 'e') - places);
}

static void append_number(Text *text, double value, bool single)
{
    double magnitude = fabs(value);
    for (int places = 1; places <= 15 && magnitude * powers_of_ten[places] < 1e15; places++) {
        uint64_t digits = (uint64_t)(int64_t)(2 * magnitude * powers_of_ten[places] + 1) / 2;
        double read_back = scale_by_ten(digits, -places);
        if ((single ? (float)read_back : read_back) == magnitude) {
            append_fixed(text, signbit(value), digits, places);
            return;
        }
    }
    append_scientific(text, value, single ? 8 : 16);
}

void decimal_append_float(Text *text, float value)
{
    append_number(text, value, true);
}

void decimal_append_double(Text *text, double value)
{
    append_number(text, value, false);
}
