/* Finding comments in a shader or a preshader, without decoding its instructions. */
#pragma once

#include <d3dx9.h>
#include <stdint.h>

#define FOURCC_CTAB MAKEFOURCC('C', 'T', 'A', 'B')

typedef struct Tokens {
    const uint32_t *items;
    size_t count;
} Tokens;

/* Code that the application passed without a length. Nothing past its end token is read. */
Tokens tokens_unbounded(const DWORD *code);

/* The tokens up to and including the end token, or 0 if there is none. */
size_t tokens_measure(Tokens code);

/* What follows the four-character code in the first such comment; `items` is NULL if there is none. */
Tokens tokens_find_comment(Tokens code, DWORD fourcc);

static inline bool version_is_vertex(DWORD version)
{
    return version >> 16 == 0xfffe;
}

static inline bool version_is_pixel(DWORD version)
{
    return version >> 16 == 0xffff;
}
