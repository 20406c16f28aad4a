/* Keeps the list of strips short. Strips that fail their tests go at once, and those that a later opaque strip hides go
 * just before they would be shaded. */
#include "raster/tile/workspace.h"

/* Closes the gaps that empty strips leave, and returns the new end. */
SIMD_INLINE unsigned pack_strips(Tile *tile, unsigned first, unsigned end, int samples)
{
    unsigned kept = first;
    Strips *strips = &tile->strips;
    for (unsigned i = first; i < end; i += LANES) {
        VecI covers = vec_load_i(strips->covers + i), masks[RASTER_MAX_SAMPLES], any = samples > 1 ? (VecI){} : covers;
        for (int sample = 0; samples > 1 && sample < samples; sample++)
            any |= masks[sample] = vec_load_i(strips->samples[sample] + i);
        Mask wanted = mask_nonzero(any & STRIP_MASK) & mask_less_i(vec_lanes(), vec_splat_i((int32_t)(end - i)));
        for (int sample = 0; samples > 1 && sample < samples; sample++)
            vec_compress(strips->samples[sample] + kept, masks[sample], wanted);
        vec_compress(strips->triangles + kept, vec_load_i(strips->triangles + i), wanted);
        vec_compress(strips->covers + kept, covers, wanted);
        vec_compress(strips->serials + kept, vec_lanes() + (int32_t)(tile->next_serial + i - first), wanted);
        kept += (unsigned)mask_count(wanted);
    }
    return kept;
}

unsigned keep_strips(Tile *tile, unsigned first, unsigned end)
{
    unsigned kept =
        tile->samples == 1 ? pack_strips(tile, first, end, 1) : pack_strips(tile, first, end, tile->samples);
    tile->next_serial += end - first;
    return kept;
}

SIMD_INLINE unsigned hide_sample(Tile *tile, const Run *run, int sample)
{
    const uint32_t *owners = tile->owners + (size_t)sample * PLANE_WORDS;
    uint32_t *masks = strip_masks(tile, sample);
    unsigned shown = 0;
    for (size_t i = run->first, end = run->end; i < end; i++) {
        const VecI *owner = (const VecI *)(owners + (size_t)(tile->strips.covers[i] >> 16) * STRIP_PIXELS);
        unsigned hidden = 0;
        UNROLLED (v, 0, STRIP_VECTORS)
            hidden |= mask_bits(mask_less_i(vec_splat_i((int32_t)tile->strips.serials[i]), owner[v])) << v * LANES;
        masks[i] &= ~hidden;
        shown += (unsigned)__builtin_popcount(masks[i] & STRIP_MASK);
    }
    return shown;
}

unsigned drop_hidden(Tile *tile)
{
    unsigned opaque = 0;
    for (const Run *run = tile->runs; run < tile->runs + tile->run_count; run++) {
        for (int sample = 0; sample < tile->samples; sample++) {
            unsigned shown = hide_sample(tile, run, sample);
            opaque += run->merge->opaque ? shown : 0;
        }
    }
    return opaque;
}
