/* The three kinds of texture behind one description, so that each D3DX call is written once for all of them. */
#pragma once

#include "d3dx/image/transfer.h"

#include <d3dx9.h>

typedef struct TextureShape {
    D3DRESOURCETYPE type;
    UINT size[AXIS_COUNT]; /* a cube's width and height are equal; only a volume has a depth above 1 */
    UINT levels;
    DWORD usage;
    D3DFORMAT format;
    D3DPOOL pool;
} TextureShape;

static inline unsigned shape_faces(const TextureShape *shape)
{
    return shape->type == D3DRTYPE_CUBETEXTURE ? 6 : 1;
}

/* Rounds up; the result is at most 2^31. */
static inline UINT next_power_of_two(UINT value)
{
    return value <= 1 ? 1 : value > 1U << 31 ? 1U << 31 : 2U << (31 - __builtin_clz(value - 1));
}

/* Changes the shape into the nearest that the device can make. Sizes and levels may be 0 or D3DX_DEFAULT. With
 * `needs_alpha` a format that has no alpha gives way to one that has. Logs a refusal under `call`. */
HRESULT shape_correct(TextureShape *shape, IDirect3DDevice9 *device, bool needs_alpha, const char *call);

HRESULT shape_create(const TextureShape *shape, IDirect3DDevice9 *device, IDirect3DBaseTexture9 **texture);
HRESULT shape_of(TextureShape *shape, IDirect3DBaseTexture9 *texture, const char *call);

/* A device records changes to the top level alone. This makes it take up the others too. */
void texture_add_dirty(IDirect3DBaseTexture9 *texture);
