/* Merges a batch into a colour target. The result is rounded to the target's format every time.
 *
 * A8R8G8B8 and X8R8G8B8 blend in 16-bit lanes when the two terms are added. Everything else goes through floats. */
#include "raster/program/operations.h"
#include "raster/tile/workspace.h"

/* The constants that one blend loop is built for. */
typedef struct {
    BlendMethod method;
    FormatKind kind;
    int words;
    bool masked; /* some channels may be left as they are */
} Variant;

typedef struct {
    const Merge *merge;
    const VecF *colors[CHANNEL_COUNT];
    uint32_t unused_bits, write_bits[MAX_PIXEL_WORDS];
    bool blends, srgb;
    BlendEquation equation;
    Field fields[CHANNEL_COUNT];
    ByteFactor source_factor, target_factor;
} Blender;

/* The pixel stage's colour, as far as it can be prepared without the target's. */
typedef struct {
    VecF color[CHANNEL_COUNT];
    VecU words[MAX_PIXEL_WORDS];
} Source;

/* ---- Bytes ---- */

SIMD_INLINE VecU pack_bytes(const Blender *blender, size_t v)
{
    /* NaN and what is too negative to convert come out as 0 or less on every CPU. */
    VecI levels[CHANNEL_COUNT];
    UNROLLED (c, 0, CHANNEL_COUNT)
        levels[c] = vec_round(vec_min(vec_splat(255), blender->colors[c][v] * 255));
    return vec_pack_bytes(levels[CHANNEL_BLUE], levels[CHANNEL_GREEN], levels[CHANNEL_RED], levels[CHANNEL_ALPHA]);
}

SIMD_INLINE VecU16 alpha_twice(VecU word)
{
    return vec_byte_twice((VecI)word, 3, false);
}

/* Rounded to nearest. For values up to 255 * 255. */
SIMD_INLINE VecU16 divide_by_255(VecU16 value)
{
    return vec_multiply_high(value + 128, (VecU16){} + 257);
}

SIMD_INLINE VecU blend_by_alpha(VecU source, VecU target)
{
    VecU16 s = (VecU16)source, t = (VecU16)target, alpha = alpha_twice(source), rest = alpha ^ 0xff;
    return (VecU)(divide_by_255((s & 0xff) * alpha + (t & 0xff) * rest) |
                  divide_by_255((s >> 8) * alpha + (t >> 8) * rest) << 8);
}

SIMD_INLINE VecU16 byte_factor(ByteFactor factor, VecU source, VecU target)
{
    VecU16 source_alpha = alpha_twice(source), target_alpha = alpha_twice(target);
    return (VecU16)(((source & factor.source) | ((VecU)(source_alpha | source_alpha << 8) & factor.source_alpha) |
                     (target & factor.target) | ((VecU)(target_alpha | target_alpha << 8) & factor.target_alpha)) ^
                    factor.flip);
}

SIMD_INLINE VecU16 clamped_sum(VecU16 a, VecU16 b)
{
    VecU16 headroom = (VecU16){} + (UINT16_MAX - 255 * 255);
    return divide_by_255(vec_add_clamped_16(a + headroom, b) - headroom);
}

SIMD_INLINE VecU blend_sum(const Blender *blender, VecU source, VecU target)
{
    VecU16 s = (VecU16)source, t = (VecU16)target;
    VecU16 of_s = byte_factor(blender->source_factor, source, target),
           of_t = byte_factor(blender->target_factor, source, target);
    return (VecU)(clamped_sum((s & 0xff) * (of_s & 0xff), (t & 0xff) * (of_t & 0xff)) |
                  clamped_sum((s >> 8) * (of_s >> 8), (t >> 8) * (of_t >> 8)) << 8);
}

/* ---- Floats ---- */

SIMD_INLINE int word_of(int channel, Variant variant)
{
    return variant.kind == FORMAT_KIND_FLOAT ? channel % variant.words : variant.words == 2 ? channel / 2 : 0;
}

/* A format of several words is known by its kind and size. */
SIMD_INLINE Field field_of(const Blender *blender, int channel, Variant variant)
{
    int bits = variant.kind == FORMAT_KIND_FLOAT ? 32 : 16;
    if (variant.words == 1)
        return blender->fields[channel];
    return field_make((FormatField){channel * bits < 32 * variant.words ? bits : 0, channel * bits}, true);
}

SIMD_INLINE void encode(const Blender *blender, const VecF color[CHANNEL_COUNT], VecU words[], Variant variant)
{
    UNROLLED (word, 0, variant.words)
        words[word] = vec_splat_u(blender->unused_bits);
    UNROLLED (c, 0, CHANNEL_COUNT) {
        const Field known = field_of(blender, c, variant), *field = &known;
        VecF value = color[c];
        if (variant.kind == FORMAT_KIND_FLOAT)
            value = vec_select(mask_is_nan(value), vec_splat(NAN), value);
        if (variant.kind == FORMAT_KIND_UNORM && blender->srgb && c != CHANNEL_ALPHA)
            value = vec_linear_to_srgb(vec_saturate(value));
        if (field->bits)
            words[word_of(c, variant)] |= encode_field(variant.kind, field, value) << field->shift;
    }
}

SIMD_INLINE void decode(const Blender *blender, const VecU words[], VecF color[CHANNEL_COUNT], Variant variant)
{
    UNROLLED (c, 0, CHANNEL_COUNT) {
        const Field known = field_of(blender, c, variant), *field = &known;
        color[c] = field->bits ? decode_field(variant.kind, field, words[word_of(c, variant)]) : vec_splat(1);
        if (variant.kind == FORMAT_KIND_UNORM && blender->srgb && c != CHANNEL_ALPHA)
            color[c] = vec_srgb_to_linear(color[c]);
    }
}

SIMD_INLINE VecF weighted(const RasterMerge *state, VecF value, uint8_t factor, int c, const VecF source[],
                          const VecF target[])
{
    VecF weight;
    switch (factor) {
    case RASTER_ONE:
        return value;
    case RASTER_SOURCE_COLOR ... RASTER_INVERSE_SOURCE_ALPHA:
        weight = factor < RASTER_SOURCE_ALPHA ? source[c] : source[CHANNEL_ALPHA];
        break;
    case RASTER_TARGET_ALPHA ... RASTER_INVERSE_TARGET_COLOR:
        weight = factor < RASTER_TARGET_COLOR ? target[CHANNEL_ALPHA] : target[c];
        break;
    case RASTER_SOURCE_ALPHA_SATURATE:
        weight = c == CHANNEL_ALPHA ? vec_splat(1) : vec_min(source[CHANNEL_ALPHA], 1 - target[CHANNEL_ALPHA]);
        break;
    case RASTER_CONSTANT:
    case RASTER_INVERSE_CONSTANT:
        weight = vec_splat((float)(state->blend_constant >> argb8_shift(c) & 0xff) / 255);
        factor++;
        break;
    default:
        return (VecF){};
    }
    return operation_multiply(value, factor % 2 ? weight : 1 - weight, true);
}

/* Not inlined, since every format would get a copy. */
[[gnu::noinline]] static void blend_floats(const RasterMerge *state, const VecF source[CHANNEL_COUNT],
                                           const VecF target[CHANNEL_COUNT], VecF result[CHANNEL_COUNT])
{
    UNROLLED (c, 0, CHANNEL_COUNT) {
        RasterBlend blend = c == CHANNEL_ALPHA ? state->alpha_blend : state->color_blend;
        if (blend.op == RASTER_MIN || blend.op == RASTER_MAX) {
            result[c] = blend.op == RASTER_MIN ? vec_min(source[c], target[c]) : vec_max(source[c], target[c]);
            continue;
        }
        VecF s = weighted(state, source[c], blend.source, c, source, target);
        VecF t = weighted(state, target[c], blend.target, c, source, target);
        result[c] = blend.op == RASTER_SUBTRACT ? s - t : blend.op == RASTER_REVERSE_SUBTRACT ? t - s : s + t;
    }
}

/* ---- The planes ---- */

SIMD_INLINE void prepare_source(const Blender *blender, size_t v, Source *source, Variant variant)
{
    UNROLLED (c, 0, CHANNEL_COUNT) {
        bool clamped = variant.kind == FORMAT_KIND_UNORM;
        source->color[c] = clamped ? vec_saturate(blender->colors[c][v]) : blender->colors[c][v];
    }
    UNROLLED (word, 0, variant.words)
        source->words[word] = (VecU){};
    if (!blender->blends)
        encode(blender, source->color, source->words, variant);
}

SIMD_INLINE void mix(const Blender *blender, const Source *source, const VecU old[], VecU words[], Variant variant)
{
    if (variant.method == BLEND_BYTES_ALPHA) {
        words[0] = blend_by_alpha(words[0], old[0]);
    } else if (variant.method == BLEND_BYTES_SUM) {
        words[0] = blend_sum(blender, words[0], old[0] | blender->unused_bits);
    } else if (variant.method == BLEND_FLOATS && blender->blends) {
        VecF target[CHANNEL_COUNT], result[CHANNEL_COUNT];
        decode(blender, old, target, variant);
        UNROLLED (c, 0, CHANNEL_COUNT) {
            VecF alpha = source->color[CHANNEL_ALPHA];
            bool careful = variant.kind != FORMAT_KIND_UNORM;
            if (blender->equation == EQUATION_BY_ALPHA)
                result[c] = operation_multiply(source->color[c], alpha, careful) +
                            operation_multiply(target[c], 1 - alpha, careful);
            else
                result[c] = source->color[c] + target[c];
        }
        if (blender->equation == EQUATION_OTHER) {
            /* Copies, so that only this way leads through memory. */
            VecF copies[3][CHANNEL_COUNT];
            UNROLLED (c, 0, CHANNEL_COUNT) {
                copies[0][c] = source->color[c];
                copies[1][c] = target[c];
            }
            blend_floats(&blender->merge->state, copies[0], copies[1], copies[2]);
            UNROLLED (c, 0, CHANNEL_COUNT)
                result[c] = copies[2][c];
        }
        encode(blender, result, words, variant);
    }
}

/* The quads must be different ones. */
SIMD_INLINE void merge_lanes(const Blender *blender, const Source *source, uint32_t *const quads[VECTOR_QUADS],
                             size_t plane, Mask lanes, Variant variant)
{
    VecU words[MAX_PIXEL_WORDS], old[MAX_PIXEL_WORDS];
    UNROLLED (word, 0, variant.words) {
        const void *from[VECTOR_QUADS];
        UNROLLED (quad, 0, VECTOR_QUADS)
            from[quad] = quads[quad] + (plane + word) * PLANE_WORDS;
        old[word] = (VecU)vec_load_quads(from);
        words[word] = source->words[word];
    }
    mix(blender, source, old, words, variant);
    UNROLLED (word, 0, variant.words) {
        if (variant.method != BLEND_FLOATS)
            words[word] |= blender->unused_bits;
        if (variant.masked)
            words[word] = old[word] ^ ((words[word] ^ old[word]) & blender->write_bits[word]);
        words[word] = vec_select_u(lanes, words[word], old[word]);
        UNROLLED (quad, 0, VECTOR_QUADS)
            vec_store_quad(quads[quad] + (plane + word) * PLANE_WORDS, (VecF)words[word], quad);
    }
}

SIMD_INLINE void merge_samples(const Blender *blender, const Source *source, uint32_t *const quads[VECTOR_QUADS],
                               VecI coverage, int samples, Variant variant)
{
    for (int sample = 0; sample < samples; sample++) {
        VecI bit = 1 << (vec_lanes() & 3);
        merge_lanes(blender, source, quads, (size_t)sample * variant.words,
                    mask_equal_i(coverage >> 4 * sample & bit, bit), variant);
    }
}

SIMD_INLINE bool has_repeats(uint32_t *const quads[VECTOR_QUADS])
{
    bool repeats = false;
    UNROLLED (a, 1, VECTOR_QUADS) {
        UNROLLED (b, 0, a)
            repeats |= quads[a] == quads[b];
    }
    return repeats;
}

/* When triangles meet in one quad, each has to see what the other leaves. The quads then go one by one, while the
 * others are aimed at the slack after the plane. */
SIMD_INLINE void merge_vectors(const Tile *tile, const Blender blender, int target, size_t vectors, int samples,
                               Variant variant)
{
    uint32_t *plane = tile->planes[target];
    /* Two short loops overlap their rounds better than one long one. */
    VecU packed[BATCH_VECTORS];
    for (size_t v = 0; variant.method > BLEND_BYTES_NONE && v < vectors; v++)
        packed[v] = pack_bytes(&blender, v);
    for (size_t v = 0; v < vectors; v++) {
        Source source;
        if (variant.method == BLEND_FLOATS)
            prepare_source(&blender, v, &source, variant);
        else
            source.words[0] = variant.method == BLEND_BYTES_NONE ? pack_bytes(&blender, v) : packed[v];
        VecI coverage = vec_spread_quads(quad_coverages(tile, samples) + v * VECTOR_QUADS);
        uint32_t *quads[VECTOR_QUADS];
        UNROLLED (quad, 0, VECTOR_QUADS)
            quads[quad] = (uint32_t *)((char *)plane + (tile->quads.places[v * VECTOR_QUADS + quad] & PLACE_BYTES));
        if (LIKELY(!has_repeats(quads))) {
            merge_samples(&blender, &source, quads, coverage, samples, variant);
            continue;
        }
        for (int turn = 0; turn < VECTOR_QUADS; turn++) {
            uint32_t *alone[VECTOR_QUADS];
            UNROLLED (quad, 0, VECTOR_QUADS)
                alone[quad] = quad == turn ? quads[quad] : plane + TILE_PIXELS;
            merge_samples(&blender, &source, alone, coverage, samples, variant);
        }
    }
}

/* The format is one of two, so there is little to work out for each batch. */
SIMD_INLINE void describe_bytes(Blender *blender, const FormatInfo *format, unsigned channels)
{
    blender->unused_bits = format_has_alpha(format) ? 0 : 0xff000000;
    blender->write_bits[0] = blender->unused_bits;
    UNROLLED (c, 0, CHANNEL_COUNT)
        blender->write_bits[0] |= channels >> c & 1 ? 0xffU << argb8_shift(c) : 0;
}

SIMD_INLINE void describe_fields(Blender *blender, const FormatInfo *format, unsigned channels, Variant variant)
{
    blender->unused_bits = variant.words > 1 ? 0 : (uint32_t)((1ULL << 8 * format->block_bytes) - 1);

    /* The word of a narrow pixel must be zero above it, and a plane that was never loaded holds anything there. */
    blender->write_bits[0] = variant.words > 1 ? 0 : ~blender->unused_bits;
    UNROLLED (c, 0, CHANNEL_COUNT) {
        blender->fields[c] = field_make(format->channel[c], variant.kind == FORMAT_KIND_FLOAT);
        Field field = field_of(blender, c, variant);
        blender->unused_bits &= ~(field.mask << field.shift);
        blender->write_bits[word_of(c, variant)] |= channels >> c & 1 ? field.mask << field.shift : 0;
    }
    blender->write_bits[0] |= blender->unused_bits;
}

SIMD_INLINE void merge_batch(const Tile *tile, const Run *run, const Batch *batch, int target, Variant variant)
{
    const Merge *merge = run->merge;
    const FormatInfo *format = tile->framebuffer->targets[target].format;
    unsigned channels = merge->state.write_masks[target];
    Blender blender = {merge,
                       .blends = merge->state.blend,
                       .equation = merge->equation,
                       .srgb = merge->state.srgb && format_takes_srgb(format),
                       .source_factor = merge->source_factor,
                       .target_factor = merge->target_factor};
    UNROLLED (c, 0, CHANNEL_COUNT)
        blender.colors[c] = batch_register(batch, run->piece->draw->program->pixel.outputs[IR_COLOR + target][c]);
    if (variant.method == BLEND_FLOATS)
        describe_fields(&blender, format, channels, variant);
    else
        describe_bytes(&blender, format, channels);
    bool usual = tile->samples == 1 && channels == 0xf;
    if (usual && variant.method == BLEND_FLOATS && !blender.blends && !blender.srgb) {
        blender.blends = blender.srgb = false; /* now the compiler knows it too */
        merge_vectors(tile, blender, target, (size_t)batch->vectors, 1, variant);
    } else if (usual) {
        merge_vectors(tile, blender, target, (size_t)batch->vectors, 1, variant);
    } else {
        variant.masked = true;
        merge_vectors(tile, blender, target, (size_t)batch->vectors, tile->samples, variant);
    }
}

#define DEFINE_MERGE(name, ...)                                                                          \
    [[gnu::noinline]] static void name(const Tile *tile, const Run *run, const Batch *batch, int target) \
    {                                                                                                    \
        merge_batch(tile, run, batch, target, (Variant){__VA_ARGS__});                                   \
    }
DEFINE_MERGE(merge_bytes, BLEND_BYTES_NONE, FORMAT_KIND_UNORM, 1)
DEFINE_MERGE(merge_bytes_by_alpha, BLEND_BYTES_ALPHA, FORMAT_KIND_UNORM, 1)
DEFINE_MERGE(merge_bytes_summed, BLEND_BYTES_SUM, FORMAT_KIND_UNORM, 1)
DEFINE_MERGE(merge_32_bits, BLEND_FLOATS, FORMAT_KIND_UNORM, 1)
DEFINE_MERGE(merge_64_bits, BLEND_FLOATS, FORMAT_KIND_UNORM, 2)
DEFINE_MERGE(merge_2_halves, BLEND_FLOATS, FORMAT_KIND_HALF, 1)
DEFINE_MERGE(merge_4_halves, BLEND_FLOATS, FORMAT_KIND_HALF, 2)
DEFINE_MERGE(merge_1_float, BLEND_FLOATS, FORMAT_KIND_FLOAT, 1)
DEFINE_MERGE(merge_2_floats, BLEND_FLOATS, FORMAT_KIND_FLOAT, 2)
DEFINE_MERGE(merge_4_floats, BLEND_FLOATS, FORMAT_KIND_FLOAT, 4)

void blend_target(const Tile *tile, const Run *run, const Batch *batch, int target)
{
    const Target *surface = &tile->framebuffer->targets[target];
    BlendMethod method = run->merge->methods[target];
    FormatKind kind = surface->format->kind;
    if (method == BLEND_BYTES_NONE)
        merge_bytes(tile, run, batch, target);
    else if (method == BLEND_BYTES_ALPHA)
        merge_bytes_by_alpha(tile, run, batch, target);
    else if (method == BLEND_BYTES_SUM)
        merge_bytes_summed(tile, run, batch, target);
    else if (kind == FORMAT_KIND_HALF)
        CALL_EITHER(surface->words == 1, merge_2_halves, merge_4_halves, tile, run, batch, target);
    else if (kind == FORMAT_KIND_FLOAT && surface->words == 1)
        merge_1_float(tile, run, batch, target);
    else if (kind == FORMAT_KIND_FLOAT)
        CALL_EITHER(surface->words == 2, merge_2_floats, merge_4_floats, tile, run, batch, target);
    else
        CALL_EITHER(surface->words == 1, merge_32_bits, merge_64_bits, tile, run, batch, target);
}
