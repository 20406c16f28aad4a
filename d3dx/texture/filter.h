/* What every load shares: D3DX's Filter argument, and the chain of mip levels. */
#pragma once

#include "d3dx/texture/level.h"

static constexpr DWORD DEFAULT_FILTER = D3DX_FILTER_TRIANGLE | D3DX_FILTER_DITHER;

static inline bool filter_is_valid(DWORD filter)
{
    DWORD kind = filter & FILTER_KIND_MASK;
    return kind >= D3DX_FILTER_NONE && kind <= D3DX_FILTER_BOX && !(filter & ~(DWORD)FILTER_VALID_BITS);
}

/* Refuses a filter that is not valid, and replaces D3DX_DEFAULT. */
HRESULT filter_check(DWORD *filter, const char *call);

/* Moves the source into an open level, with a checked filter. */
HRESULT filter_into(const Level *target, const Region *source, DWORD filter, D3DCOLOR colour_key);

/* Makes each level below the one that is open in `level` from the one above it, and closes them all. */
HRESULT filter_levels_below(Level *level, IDirect3DBaseTexture9 *texture, unsigned face, unsigned index,
                            const PALETTEENTRY *palette, DWORD filter);
