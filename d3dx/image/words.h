/* The text headers of PPM, PFM and HDR files, read without regard to the locale or to line ends. */
#pragma once

#include "raster/base/reader.h"

/* 0 at the end. */
static inline uint8_t words_peek(const Reader *file)
{
    return reader_left(file) ? file->bytes[file->position] : 0;
}

static inline bool words_is_space(uint8_t character)
{
    return character == ' ' || (character >= '\t' && character <= '\r');
}

/* Stops before the line's end. */
static inline void words_skip_line(Reader *file)
{
    while (reader_left(file) && words_peek(file) != '\n' && words_peek(file) != '\r')
        file->position++;
}

/* A comment runs from # to the end of the line. */
static inline void words_skip_space(Reader *file)
{
    for (uint8_t next; words_is_space(next = words_peek(file)) || next == '#';) {
        if (next == '#')
            words_skip_line(file);
        else
            file->position++;
    }
}

/* Fails the reader if there is no number. A huge one reads as UINT32_MAX. */
static inline uint32_t words_number(Reader *file)
{
    words_skip_space(file);
    size_t start = file->position;
    uint64_t value = 0;
    for (uint8_t next; (next = words_peek(file)) >= '0' && next <= '9'; file->position++)
        value = value > UINT32_MAX ? value : value * 10 + next - '0';
    file->failed |= file->position == start;
    return value > UINT32_MAX ? UINT32_MAX : (uint32_t)value;
}

/* Editors put one before text. */
static inline Reader words_without_byte_order_mark(Reader file)
{
    if (reader_left(&file) >= 3 && !memcmp(file.bytes + file.position, "\xef\xbb\xbf", 3))
        file.position += 3;
    return file;
}
