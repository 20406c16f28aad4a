/* A bounds-checked reader of untrusted bytes. Numbers are little-endian unless the name says otherwise.
 *
 * A read past the end gives zeros or NULL, and sets `failed`; from then on every read fails. So a parser can read
 * a whole header and check once.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const uint8_t *bytes;
    size_t size, position;
    bool failed;
} Reader;

static inline Reader reader_make(const void *bytes, size_t size)
{
    return (Reader){.bytes = bytes, .size = size};
}

static inline size_t reader_left(const Reader *reader)
{
    return reader->failed ? 0 : reader->size - reader->position;
}

static inline bool reader_seek(Reader *reader, uint64_t position)
{
    reader->failed = reader->failed || position > reader->size;
    if (!reader->failed)
        reader->position = (size_t)position;
    return !reader->failed;
}

static inline bool reader_skip(Reader *reader, uint64_t size)
{
    reader->failed = reader->failed || size > reader_left(reader);
    return reader_seek(reader, reader->position + size);
}

/* The next `size` bytes, in place and not aligned; or NULL. */
static inline const uint8_t *reader_take(Reader *reader, uint64_t size)
{
    size_t start = reader->position;
    return reader_skip(reader, size) && reader->bytes ? reader->bytes + start : nullptr;
}

static inline bool reader_copy(Reader *reader, void *to, size_t size)
{
    const uint8_t *from = reader_take(reader, size);
    if (from && size)
        memcpy(to, from, size);
    else if (size)
        memset(to, 0, size);
    return !reader->failed;
}

#define READER_DEFINE_NUMBER(name, Type)             \
    static inline Type reader_##name(Reader *reader) \
    {                                                \
        Type value;                                  \
        reader_copy(reader, &value, sizeof value);   \
        return value;                                \
    }

READER_DEFINE_NUMBER(u8, uint8_t)
READER_DEFINE_NUMBER(u16, uint16_t)
READER_DEFINE_NUMBER(u32, uint32_t)
READER_DEFINE_NUMBER(i32, int32_t)
READER_DEFINE_NUMBER(f32, float)
READER_DEFINE_NUMBER(f64, double)

static inline uint16_t reader_u16_big(Reader *reader)
{
    return __builtin_bswap16(reader_u16(reader));
}

static inline uint32_t reader_u32_big(Reader *reader)
{
    return __builtin_bswap32(reader_u32(reader));
}
