/* Decodes and encodes the formats in which neighbours share data, a block a lane: which parts make up each format's
 * block, and how a row of blocks is cut into vectors. */
#include "raster/format/dxt_encode.h"
#include "raster/format/kernels.h"
#include "raster/format/pairs.h"

enum { BLOCK_SIDE = 4, GROUP_PITCH = LANES * BLOCK_SIDE * sizeof(uint32_t) };

SIMD_INLINE void decode_texels(PixelFormat format, const uint8_t *blocks, VecU texels[BLOCK_TEXELS])
{
    VecU words[4] = {};
    if (format == FORMAT_DXT1 || format == FORMAT_ATI1)
        vec_load_records(blocks, 2, words);
    else
        vec_load_records(blocks, 4, words);

    if (format == FORMAT_DXT1) {
        dxt_decode_colours(words, true, texels);
    } else if (format == FORMAT_ATI1 || format == FORMAT_ATI2) {
        UNROLLED (i, 0, BLOCK_TEXELS)
            texels[i] = vec_splat_u(format == FORMAT_ATI1 ? 0 : 0xff0000ff);
        dxt_decode_ramp(words, format == FORMAT_ATI1 ? 0x01010101 : 1U << 8, texels);
        if (format == FORMAT_ATI2)
            dxt_decode_ramp(words + 2, 1U << 16, texels);
    } else {
        dxt_decode_colours(words + 2, false, texels);
        if (format == FORMAT_DXT4 || format == FORMAT_DXT5) {
            dxt_decode_ramp(words, 1U << 24, texels);
            return;
        }
        UNROLLED (i, 0, BLOCK_TEXELS) {
            VecU alpha = words[i / 8] >> 4 * (i % 8) << 28;
            texels[i] |= alpha | alpha >> 4;
        }
    }
}

SIMD_INLINE void encode_texels(PixelFormat format, uint8_t *blocks, const VecU texels[BLOCK_TEXELS])
{
    VecU words[4] = {};
    if (format == FORMAT_DXT1) {
        dxt_encode_colours(texels, true, words);
    } else if (format == FORMAT_ATI1) {
        dxt_encode_ramp(texels, CHANNEL_RED, words);
    } else if (format == FORMAT_ATI2) {
        dxt_encode_ramp(texels, CHANNEL_GREEN, words);
        dxt_encode_ramp(texels, CHANNEL_RED, words + 2);
    } else if (format == FORMAT_DXT4 || format == FORMAT_DXT5) {
        dxt_encode_ramp(texels, CHANNEL_ALPHA, words);
        dxt_encode_colours(texels, false, words + 2);
    } else {
        UNROLLED (i, 0, BLOCK_TEXELS)
            words[i / 8] |= vec_round_up(argb8_level(texels[i], CHANNEL_ALPHA) * (1.0F / 17)) << 4 * (i % 8);
        dxt_encode_colours(texels, false, words + 2);
    }

    if (format == FORMAT_DXT1 || format == FORMAT_ATI1)
        vec_store_records(blocks, 2, words);
    else
        vec_store_records(blocks, 4, words);
}

/* A group is LANES blocks. */
static void decode_group(const FormatInfo *info, const uint8_t *blocks, uint8_t *pixels, ptrdiff_t pitch)
{
    VecU texels[BLOCK_TEXELS];
    if (!format_is_compressed(info)) {
        pair_decode(info, (VecU)vec_load_i(blocks), texels);
        vec_store_records(pixels, 2, texels);
        return;
    }
    decode_texels(info->format, blocks, texels);
    for (ptrdiff_t row = 0; row < BLOCK_SIDE; row++)
        vec_store_records(pixels + row * pitch, BLOCK_SIDE, texels + row * BLOCK_SIDE);
}

static void encode_group(const FormatInfo *info, uint8_t *blocks, const uint8_t *pixels, ptrdiff_t pitch)
{
    VecU texels[BLOCK_TEXELS];
    if (!format_is_compressed(info)) {
        vec_load_records(pixels, 2, texels);
        vec_store_i(blocks, (VecI)pair_encode(info, texels));
        return;
    }
    for (ptrdiff_t row = 0; row < BLOCK_SIDE; row++)
        vec_load_records(pixels + row * pitch, BLOCK_SIDE, texels + row * BLOCK_SIDE);
    encode_texels(info->format, blocks, texels);
}

/* Stands in for the last group of a row when that is not whole. */
typedef struct Rest {
    uint8_t blocks[LANES * FORMAT_MAX_BLOCK_BYTES];
    uint8_t pixels[BLOCK_SIDE][GROUP_PITCH];
} Rest;

static void decode(const FormatInfo *info, const uint8_t *blocks, uint8_t *pixels, ptrdiff_t pitch, int count)
{
    size_t in = info->block_bytes, out = info->block_width * sizeof(uint32_t);
    for (; count >= LANES; count -= LANES, blocks += LANES * in, pixels += LANES * out)
        decode_group(info, blocks, pixels, pitch);
    if (!count)
        return;
    Rest rest = {};
    memcpy(rest.blocks, blocks, count * in);
    decode_group(info, rest.blocks, (uint8_t *)rest.pixels, GROUP_PITCH);
    for (int row = 0; row < info->block_height; row++)
        memcpy(pixels + row * pitch, rest.pixels[row], count * out);
}

static void encode_rest(const FormatInfo *info, Rest *rest, uint8_t *const homes[LANES], int count)
{
    encode_group(info, rest->blocks, (const uint8_t *)rest->pixels, GROUP_PITCH);
    for (int i = 0; i < count; i++)
        memcpy(homes[i], rest->blocks + (ptrdiff_t)i * info->block_bytes, info->block_bytes);
}

/* The blocks that are left over at the ends of several rows make up groups together. */
static void encode(const FormatInfo *info, const PixelRows *rows)
{
    size_t in = info->block_width * sizeof(uint32_t), out = info->block_bytes;
    Rest rest = {};
    uint8_t *homes[LANES];
    int waiting = 0;
    for (ptrdiff_t y = 0; y < rows->height; y++) {
        const uint8_t *pixels = rows->in + y * info->block_height * rows->in_pitch;
        uint8_t *blocks = rows->out + y * rows->out_pitch;
        int count = rows->width;
        for (; count >= LANES; count -= LANES, blocks += LANES * out, pixels += LANES * in)
            encode_group(info, blocks, pixels, rows->in_pitch);
        for (; count; count--, blocks += out, pixels += in) {
            if (format_is_compressed(info)) {
                UNROLLED (row, 0, BLOCK_SIDE)
                    memcpy(rest.pixels[row] + waiting * in, pixels + row * rows->in_pitch, GROUP_PITCH / LANES);
            } else {
                memcpy(rest.pixels[0] + waiting * in, pixels, in);
            }
            homes[waiting] = blocks;
            waiting = (waiting + 1) % LANES;
            if (!waiting)
                encode_rest(info, &rest, homes, LANES);
        }
    }
    if (waiting)
        encode_rest(info, &rest, homes, waiting);
}

const BlockKernels CPU_TABLE(block_kernels) = {decode, encode};
