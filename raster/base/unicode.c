/* UTF-8 and wide strings, with no help from the locale. */
#include "raster/base/unicode.h"

#include "raster/base/macros.h"

#include <stdint.h>
#include <stdlib.h>

static char *put_character(char *out, uint32_t code)
{
    static const uint8_t lead_bits[] = {0x00, 0xc0, 0xe0, 0xf0};
    int trail = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(lead_bits[trail] | code >> (6 * trail));
    while (trail--)
        *out++ = (char)(0x80 | (code >> (6 * trail) & 0x3f));
    return out;
}

char *unicode_from_wide(const wchar_t *wide)
{
    char *text = malloc(4 * wcslen(wide) + 1), *out = text;
    if (!text)
        return nullptr;
    while (*wide) {
        uint32_t code = (uint32_t)*wide++;
        if (code >> 10 == 0xd800 >> 10 && (uint32_t)*wide >> 10 == 0xdc00 >> 10)
            code = 0x10000 + ((code & 0x3ff) << 10 | ((uint32_t)*wide++ & 0x3ff));
        out = put_character(out, code <= 0x10ffff ? code : 0xfffd);
    }
    *out = '\0';
    return text;
}

uint32_t unicode_take_character(const char **text)
{
    const uint8_t *bytes = (const uint8_t *)(*text)++;
    int trail = (bytes[0] >= 0xc2) + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code = trail ? bytes[0] & 0x3fu >> trail : bytes[0];
    for (int i = 1; i <= trail; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return bytes[0];
        code = code << 6 | (bytes[i] & 0x3f);
    }
    *text += trail;
    return code;
}

static uint32_t lower_case(uint32_t code)
{
    /* Capitals lie at every `step` from `first` to `last`, and each small letter `distance` after its capital. */
    static const struct {
        uint16_t first, last;
        int16_t step, distance;
    } capitals[] = {
        {'A', 'Z', 1, 32},      {0xc0, 0xd6, 1, 32},    {0xd8, 0xde, 1, 32},     {0x100, 0x12e, 2, 1},
        {0x132, 0x136, 2, 1},   {0x139, 0x147, 2, 1},   {0x14a, 0x176, 2, 1},    {0x178, 0x178, 1, -121},
        {0x179, 0x17d, 2, 1},   {0x218, 0x21e, 2, 1},   {0x386, 0x386, 1, 38},   {0x388, 0x38a, 1, 37},
        {0x38c, 0x38c, 1, 64},  {0x38e, 0x38f, 1, 63},  {0x391, 0x3ab, 1, 32},   {0x3c2, 0x3c2, 1, 1},
        {0x400, 0x40f, 1, 80},  {0x410, 0x42f, 1, 32},  {0x460, 0x480, 2, 1},    {0x48a, 0x4be, 2, 1},
        {0x1e00, 0x1e94, 2, 1}, {0x1ea0, 0x1efe, 2, 1}, {0xff21, 0xff3a, 1, 32},
    };
    for (size_t i = 0; i < COUNT_OF(capitals) && code >= capitals[i].first; i++) {
        if (code <= capitals[i].last && (code - capitals[i].first) % capitals[i].step == 0)
            return code + capitals[i].distance;
    }
    return code;
}

bool unicode_equal_ignoring_case(const char *a, const char *b)
{
    while (*a && *b) {
        if (lower_case(unicode_take_character(&a)) != lower_case(unicode_take_character(&b)))
            return false;
    }
    return !*a && !*b;
}
