/* Averages the samples of a colour target, which are its slices. */
#include "raster/tile/workspace.h"

enum { FLOAT_RUN = 256 };

static void resolve_bytes(uint8_t *to, const uint8_t *from, const PixelMap *source, int width)
{
    int samples = source->depth, shift = __builtin_ctz((unsigned)samples);
    for (size_t x = 0; x < (size_t)width; x += LANES) {
        VecU16 even = (VecU16){} + (uint16_t)(samples / 2), odd = even;
        for (int sample = 0; sample < samples; sample++) {
            VecU16 pixels = (VecU16)vec_load_i(from + sample * source->slice_pitch + 4 * x);
            even += pixels & 0xff;
            odd += pixels >> 8;
        }
        VecI mean = (VecI)(even >> shift | odd >> shift << 8);
        if (x + LANES <= (size_t)width)
            vec_store_i(to + 4 * x, mean);
        else
            memcpy(to + 4 * x, &mean, 4 * ((size_t)width - x));
    }
}

static void resolve_floats(const PixelMap *target, int x, int y, const PixelMap *source, PixelRect run)
{
    VecF sum[FLOAT_RUN * CHANNEL_COUNT / LANES] = {}, values[COUNT_OF(sum)] = {};
    int vectors = DIVIDE_UP(run.width * CHANNEL_COUNT, LANES);
    for (int sample = 0; sample < source->depth; sample++) {
        PixelMap slice = format_slice(source, sample);
        format_decode_float(&slice, run, (float *)values, 0);
        for (int v = 0; v < vectors; v++) {
            sum[v] += values[v] * (1 / (float)source->depth);
            sum[v] = vec_select(mask_is_nan(sum[v]), vec_splat(__builtin_nanf("")), sum[v]);
        }
    }
    format_encode_float(target, (PixelRect){x, y, run.width, 1}, (const float *)sum, 0);
}

void resolve_samples(const PixelMap *target, int x, int y, const PixelMap *source, PixelRect area)
{
    const FormatInfo *format = format_info(source->format);
    for (int row = 0; row < area.height; row++) {
        if (format->flags & FORMAT_FITS_ARGB8 && format->block_bytes == 4) {
            resolve_bytes(format_address(target, x, y + row), format_address(source, area.x, area.y + row), source,
                          area.width);
            continue;
        }
        for (int done = 0; done < area.width; done += FLOAT_RUN)
            resolve_floats(target, x + done, y + row, source,
                           (PixelRect){area.x + done, area.y + row, MIN(area.width - done, FLOAT_RUN), 1});
    }
}
