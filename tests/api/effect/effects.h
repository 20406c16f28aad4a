/* Short forms for the tests of effects. What these create is kept until the test ends. */
#pragma once

#include <d3dx9.h>
#include <string.h>

#include "raster/base/macros.h"
#include "tests/support/objects.h"

static inline const void *kept_contents(ID3DXBuffer *buffer)
{
    canvas_keep(buffer);
    return ID3DXBuffer_GetBufferPointer(buffer);
}

static inline void assert_compiled(HRESULT result, ID3DXBuffer *const *messages)
{
    const char *text = *messages ? kept_contents(*messages) : "";
    if (FAILED(result))
        fail_msg("%#x: %s", (unsigned)result, text);
}

static inline ID3DXEffect *effect_in_pool(const char *source, ID3DXEffectPool *pool)
{
    ID3DXEffect *effect;
    ID3DXBuffer *messages;
    assert_compiled(D3DXCreateEffect(canvas, source, strlen(source), nullptr, nullptr, 0, pool, &effect, &messages),
                    &messages);
    return canvas_keep(effect);
}

static inline ID3DXEffect *effect_from(const char *source)
{
    return effect_in_pool(source, nullptr);
}

static inline void begin_first_pass(ID3DXEffect *effect, DWORD flags)
{
    CALL(effect, Begin, nullptr, flags);
    CALL(effect, BeginPass, 0);
}

static inline void end_passes(ID3DXEffect *effect)
{
    CALL(effect, EndPass);
    CALL(effect, End);
}

/* The colour that the first pass fills the canvas with. */
static inline D3DCOLOR colour_of(ID3DXEffect *effect)
{
    begin_first_pass(effect, 0);
    canvas_fill(0.5f, WHITE);
    end_passes(effect);
    return canvas_pixel(8, 8);
}

static inline float float_of(ID3DXEffect *effect, D3DXHANDLE parameter)
{
    float value;
    CALL(effect, GetFloat, parameter, &value);
    return value;
}

#define assert_floats(actual, ...) \
    assert_memory_equal(actual, ((const float[]){__VA_ARGS__}), sizeof((const float[]){__VA_ARGS__}))
