/* A 32-bit value of a parameter or a register, and its conversions between bool, int and float. */
#pragma once

#include <d3dx9.h>
#include <stdint.h>

typedef union Word {
    uint32_t bits;
    int32_t integer;
    float real;
} Word;

static inline bool type_is_numeric(D3DXPARAMETER_TYPE type)
{
    return type == D3DXPT_BOOL || type == D3DXPT_INT || type == D3DXPT_FLOAT;
}

static inline bool type_is_texture(D3DXPARAMETER_TYPE type)
{
    return type >= D3DXPT_TEXTURE && type <= D3DXPT_TEXTURECUBE;
}

static inline bool type_is_sampler(D3DXPARAMETER_TYPE type)
{
    return type >= D3DXPT_SAMPLER && type <= D3DXPT_SAMPLERCUBE;
}

static inline bool type_is_shader(D3DXPARAMETER_TYPE type)
{
    return type == D3DXPT_PIXELSHADER || type == D3DXPT_VERTEXSHADER;
}

/* Towards zero. Masks and colours above 2^31 keep their bits; anything else that does not fit is 0x80000000. */
static inline uint32_t number_truncate(double number)
{
    return number > -0x1p31 && number < 0x1p32 ? (uint32_t)(int64_t)number : 0x80000000u;
}

static inline double word_number(Word word, D3DXPARAMETER_TYPE type)
{
    return type == D3DXPT_FLOAT ? (double)word.real : type == D3DXPT_INT ? (double)word.integer : word.bits != 0;
}

static inline Word word_from_number(double number, D3DXPARAMETER_TYPE type)
{
    if (type == D3DXPT_FLOAT)
        return (Word){.real = (float)number};
    return (Word){.bits = type == D3DXPT_INT ? number_truncate(number) : number != 0};
}

static inline Word word_convert(Word word, D3DXPARAMETER_TYPE from, D3DXPARAMETER_TYPE to)
{
    return from == to ? word : word_from_number(word_number(word, from), to);
}

/* Where channel 0 to 3 of red, green, blue and alpha lies in a D3DCOLOR. */
static inline uint32_t colour_shift(uint32_t channel)
{
    return channel == 3 ? 24 : 16 - 8 * channel;
}

static inline float colour_channel(D3DCOLOR colour, uint32_t channel)
{
    return (float)(colour >> colour_shift(channel) & 0xff) * (1.0f / 255);
}
