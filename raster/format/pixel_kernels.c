/* Decodes and encodes the formats in which each pixel stands alone, a pixel a lane.
 *
 * One routine serves every layout, since shifting a vector by a variable costs no more than by a constant. Only the
 * size of a pixel and the kind of arithmetic are compiled in.
 */
#include "raster/format/fields.h"
#include "raster/format/kernels.h"

#include <math.h>

typedef struct Layout {
    Field field[CHANNEL_COUNT];
    float missing[CHANNEL_COUNT];
    uint32_t missing_argb8, unused_bits;
    FormatKind kind;
    int bytes;
    bool grey, whole_bytes, derives_blue;
    const uint32_t *palette;
} Layout;

static Layout layout_make(const PixelMap *map)
{
    const FormatInfo *info = format_info(map->format);
    Layout layout = {
        .unused_bits =
            map->clears_unused || info->block_bytes > 4 ? 0 : (uint32_t)((1ULL << 8 * info->block_bytes) - 1),
        .kind = info->flags & FORMAT_FLOAT_DEPTH ? FORMAT_KIND_FLOAT : info->kind,
        .grey = info->flags & FORMAT_REPLICATES_RED,
        .whole_bytes = true,
        .derives_blue = info->format == FORMAT_CxV8U8,
        .palette = map->palette,
        .bytes = info->block_bytes,
    };
    for (int c = 0; c < CHANNEL_COUNT; c++) {
        FormatField from = info->channel[c];
        if (info->kind == FORMAT_KIND_DEPTH && (c == CHANNEL_RED || layout.grey))
            from = info->depth;
        else if (layout.grey && c != CHANNEL_ALPHA)
            from = info->channel[CHANNEL_RED];
        Field *field = &layout.field[c];
        *field = field_make(from, layout.kind == FORMAT_KIND_FLOAT);
        layout.missing[c] = info->missing[c];
        layout.missing_argb8 |= !field->bits && info->missing[c] ? 0xffU << argb8_shift(c) : 0;
        layout.unused_bits &= ~(field->mask << field->shift);
        layout.whole_bytes &= field->bits % 8 == 0;
    }
    return layout;
}

/* In every format wider than a word, the channels lie in order and are all 16 or all 32 bits. */
SIMD_INLINE int word_of(const Field *field, int channel, int bytes)
{
    return bytes <= 4 ? 0 : bytes == 16 ? channel : field->word;
}

/* ---- One vector of pixels. `bytes` is the size of the side that is in the format. ---- */

typedef void Step(const Layout *layout, int bytes, const VecU in[4], VecU out[4]);

SIMD_INLINE void decode_bytes(const Layout *layout, int bytes, const VecU in[4], VecU out[4])
{
    out[0] = vec_splat_u(layout->missing_argb8);
    UNROLLED (c, 0, CHANNEL_COUNT)
        out[0] |= (in[0] >> layout->field[c].shift & layout->field[c].mask) << argb8_shift(c);
}

SIMD_INLINE void encode_bytes(const Layout *layout, int bytes, const VecU in[4], VecU out[4])
{
    out[0] = vec_splat_u(layout->unused_bits);
    UNROLLED (c, 0, CHANNEL_COUNT)
        out[0] |= (in[0] >> argb8_shift(c) & layout->field[c].mask) << layout->field[c].shift;
}

SIMD_INLINE void decode_narrow(const Layout *layout, int bytes, const VecU in[4], VecU out[4])
{
    out[0] = vec_splat_u(layout->missing_argb8);
    UNROLLED (c, 0, CHANNEL_COUNT) {
        const Field *field = &layout->field[c];
        VecF value = vec_to_float((VecI)(in[0] >> field->shift & field->mask));
        out[0] |= (VecU)vec_round(value * (255 * field->step)) << argb8_shift(c);
    }
}

SIMD_INLINE void encode_narrow(const Layout *layout, int bytes, const VecU in[4], VecU out[4])
{
    VecF level[CHANNEL_COUNT];
    UNROLLED (c, 0, CHANNEL_COUNT)
        level[c] = argb8_level(in[0], c);
    if (layout->grey)
        level[0] = level[1] = level[2] = vec_luminance(level[0], level[1], level[2]);
    out[0] = vec_splat_u(layout->unused_bits);
    UNROLLED (c, 0, CHANNEL_COUNT)
        out[0] |= vec_round_up(level[c] * (layout->field[c].largest / 255)) << layout->field[c].shift;
}

SIMD_INLINE void decode_palette(const Layout *layout, int bytes, const VecU in[4], VecU out[4])
{
    out[0] = vec_splat_u(UINT32_MAX);
    if (layout->palette) {
        UNROLLED (lane, 0, LANES)
            out[0][lane] = layout->palette[in[0][lane] & 0xff];
    }
    if (bytes == 2)
        out[0] = (out[0] & 0xffffff) | in[0] >> 8 << 24;
}

/* The nearest entry, and the first of equals. */
SIMD_INLINE void encode_palette(const Layout *layout, int bytes, const VecU in[4], VecU out[4])
{
    VecF nearest = vec_splat(INFINITY);
    for (int entry = 0; layout->palette && entry < 256; entry++) {
        VecF distance = {};
        UNROLLED (c, 0, CHANNEL_COUNT + 1 - bytes) { /* A8P8 keeps its own alpha */
            VecF apart = argb8_level(in[0], c) - (float)(layout->palette[entry] >> argb8_shift(c) & 0xff);
            distance += apart * apart;
        }
        out[0] = vec_select_u(mask_less(distance, nearest), vec_splat_u(entry), out[0]);
        nearest = vec_min(distance, nearest);
    }
    if (bytes == 2)
        out[0] |= in[0] >> 24 << 8;
}

SIMD_INLINE void decode_wide(const Layout *layout, int bytes, const VecU in[4], VecU out[4])
{
    UNROLLED (c, 0, CHANNEL_COUNT) {
        const Field *field = &layout->field[c];
        out[c] = (VecU)(field->bits ? decode_field(layout->kind, field, in[word_of(field, c, bytes)])
                                    : vec_splat(layout->missing[c]));
    }
    if (bytes == 2 && layout->derives_blue) {
        VecF u = (VecF)out[0], v = (VecF)out[1];
        out[2] = (VecU)vec_sqrt(vec_max(1 - u * u - v * v, vec_splat(0)));
    }
}

SIMD_INLINE void encode_wide(const Layout *layout, int bytes, const VecU in[4], VecU out[4])
{
    VecF value[CHANNEL_COUNT] = {(VecF)in[0], (VecF)in[1], (VecF)in[2], (VecF)in[3]};
    if (bytes <= 2 && layout->grey)
        value[0] = value[1] = value[2] = vec_luminance(value[0], value[1], value[2]);
    out[0] = vec_splat_u(layout->unused_bits);
    UNROLLED (c, 0, CHANNEL_COUNT) {
        const Field *field = &layout->field[c];
        if (field->bits)
            out[word_of(field, c, bytes)] |= encode_field(layout->kind, field, value[c]) << field->shift;
    }
}

/* ---- Runs ---- */

/* The last few pixels of a row pass through a buffer that a whole vector fits. */
SIMD_INLINE void run_steps(Layout layout, PixelRows rows, Step *step, int in_bytes, int out_bytes)
{
    uint8_t rest[LANES * FORMAT_MAX_BLOCK_BYTES] = {};
    for (int y = 0; y < rows.height; y++) {
        for (size_t done = 0; done < (size_t)rows.width; done += LANES) {
            size_t left = (size_t)rows.width - done;
            const uint8_t *in = rows.in + y * rows.in_pitch + done * in_bytes;
            uint8_t *out = rows.out + y * rows.out_pitch + done * out_bytes;
            if (left < LANES)
                in = memcpy(rest, in, left * in_bytes);
            VecU from[4], to[4] = {};
            load_pixels(in, in_bytes, from);
            step(&layout, layout.bytes, from, to);
            store_pixels(left < LANES ? rest : out, out_bytes, to);
            if (left < LANES)
                memcpy(out, rest, left * out_bytes);
        }
    }
}

/* Compiles the loop for each size of pixel up to `widest`. `plain` is the size of a pixel in the working form. */
SIMD_INLINE void run_sized(Layout layout, const PixelRows *rows, Step *step, bool decoding, int plain, int widest)
{
    static const int sizes[] = {1, 2, 3, 4, 8, 16};
    UNROLLED (i, 0, 6) {
        if (sizes[i] <= widest && layout.bytes == sizes[i])
            run_steps(layout, *rows, step, decoding ? sizes[i] : plain, decoding ? plain : sizes[i]);
    }
}

static void decode_argb8(const PixelMap *packed, const PixelRows *rows)
{
    Layout layout = layout_make(packed);
    if (layout.kind == FORMAT_KIND_PALETTE)
        run_sized(layout, rows, decode_palette, true, 4, 2);
    else if (layout.whole_bytes)
        run_sized(layout, rows, decode_bytes, true, 4, 4);
    else
        run_sized(layout, rows, decode_narrow, true, 4, 2);
}

static void encode_argb8(const PixelMap *packed, const PixelRows *rows)
{
    Layout layout = layout_make(packed);
    if (layout.kind == FORMAT_KIND_PALETTE)
        run_sized(layout, rows, encode_palette, false, 4, 2);
    else if (layout.whole_bytes && !layout.grey)
        run_sized(layout, rows, encode_bytes, false, 4, 4);
    else
        run_sized(layout, rows, encode_narrow, false, 4, 2);
}

static void decode_float(const PixelMap *packed, const PixelRows *rows)
{
    run_sized(layout_make(packed), rows, decode_wide, true, 16, 16);
}

static void encode_float(const PixelMap *packed, const PixelRows *rows)
{
    run_sized(layout_make(packed), rows, encode_wide, false, 16, 16);
}

const PixelKernels CPU_TABLE(pixel_kernels) = {decode_argb8, encode_argb8, decode_float, encode_float};
