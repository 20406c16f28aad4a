/* Text and bytes on their way into HTML or XML. */
#include "tools/markup.h"

#include "raster/base/unicode.h"

#include <string.h>

static bool fits_xml(uint32_t code)
{
    return code == '\t' || code == '\n' || (code >= ' ' && code < 0xd800) || (code >= 0xe000 && code < 0xfffe) ||
           (code >= 0x10000 && code <= 0x10ffff);
}

void markup_append_escaped(Text *page, const char *text)
{
    while (*text) {
        uint32_t code = unicode_take_character(&text);
        if (code >= ' ' && code <= '~' && !strchr("<>&\"'", (int)code))
            text_append(page, &(char){(char)code}, 1);
        else
            text_printf(page, "&#%u;", fits_xml(code) ? code : 0xfffd);
    }
}

void markup_append_base64(Text *page, const void *data, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t done = 0; done < size; done += 3) {
        uint8_t bytes[3] = {};
        size_t count = MIN(size - done, 3);
        memcpy(bytes, (const uint8_t *)data + done, count);
        unsigned bits = (unsigned)(bytes[0] << 16 | bytes[1] << 8 | bytes[2]);
        char group[4] = {digits[bits >> 18], digits[bits >> 12 & 63], digits[bits >> 6 & 63], digits[bits & 63]};
        memset(group + count + 1, '=', 3 - count);
        text_append(page, group, sizeof group);
    }
}

void markup_append_png(Text *page, const void *file, size_t size)
{
    text_printf(page, "data:image/png;base64,");
    markup_append_base64(page, file, size);
}
