/* A pixel is predicted from those to its left and above, so a row cannot be undone many pixels at a time. But rows can
 * be undone together, a row to a lane, if each runs one pixel behind the row above it: then what lies above a pixel is
 * what the lane before made one step ago. Pixels of 3 and 4 bytes go this way, and the rest a byte at a time. */
#include "d3dx/image/png_unfilter.h"

#include "raster/base/macros.h"
#include "raster/format/colour.h"

#include <stdlib.h>

/* Pixels to a lane between a load and a store. */
enum { BATCH = 4 };

static inline int predict(int filter, int left, int above, int corner)
{
    if (filter != PNG_PAETH)
        return filter == PNG_SUB ? left : filter == PNG_UP ? above : (left + above) / 2;
    int to_left = abs(above - corner), to_above = abs(left - corner), to_corner = abs(left + above - 2 * corner);
    int other = to_above <= to_corner ? above : corner;
    return to_left <= MIN(to_above, to_corner) ? left : other;
}

SIMD_INLINE void unfilter_bytes(uint8_t *row, const uint8_t *above, size_t size, size_t step, int filter)
{
    for (size_t first = 0; first < step; first++) {
        int left = 0, corner = 0;
        for (size_t i = first; i < size; i += step) {
            left = row[i] = (uint8_t)(row[i] + predict(filter, left, above[i], corner));
            corner = above[i];
        }
    }
}

static void unfilter_row(uint8_t *row, const uint8_t *above, size_t size, size_t step)
{
    int filter = row[-1];
    if (filter == PNG_UP) {
        size_t i = 0;
        for (; i + VECTOR_BYTES <= size; i += VECTOR_BYTES)
            vec_store_i(row + i, (VecI)((VecU8)vec_load_i(row + i) + (VecU8)vec_load_i(above + i)));
        unfilter_bytes(row + i, above + i, size - i, 1, PNG_UP);
    } else if (filter == PNG_SUB) {
        unfilter_bytes(row, above, size, step, PNG_SUB);
    } else if (filter == PNG_AVERAGE) {
        unfilter_bytes(row, above, size, step, PNG_AVERAGE);
    } else if (filter == PNG_PAETH) {
        unfilter_bytes(row, above, size, step, PNG_PAETH);
    }
}

/* ---- A row to a lane ---- */

SIMD_INLINE VecU8 bytes_apart(VecU8 a, VecU8 b)
{
    return vec_sub_clamped(a, b) | vec_sub_clamped(b, a);
}

SIMD_INLINE VecU8 bytes_select(VecU8 mask, VecU8 a, VecU8 b)
{
    return (mask & a) | (~mask & b);
}

/* Paeth's third distance is the sum of the other two if both neighbours lie on one side of the corner, and otherwise
 * their difference. A sum never wins, so 255 can stand for it. */
SIMD_INLINE VecU8 predict_lanes(const VecU8 uses[PNG_FILTER_COUNT], VecU8 left, VecU8 above, VecU8 corner)
{
    VecU8 to_left = bytes_apart(above, corner), to_above = bytes_apart(left, corner);
    VecU8 to_corner = bytes_apart(to_left, to_above) | (VecU8)((corner <= left) == (corner <= above));
    VecU8 other = bytes_select((VecU8)(to_above <= to_corner), above, corner);
    VecU8 paeth = bytes_select((VecU8)((to_left <= to_above) & (to_left <= to_corner)), left, other);
    VecU8 average = (left & above) + ((VecU8)((VecU16)(left ^ above) >> 1) & 0x7f);
    return (uses[PNG_SUB] & left) | (uses[PNG_UP] & above) | (uses[PNG_AVERAGE] & average) | (uses[PNG_PAETH] & paeth);
}

SIMD_INLINE void load_batch(const uint8_t *from, size_t stride, size_t step, VecU pixels[BATCH], VecU *beyond)
{
    static const uint32_t lanes[] = {LANE_RUN(0, 1)};
    vec_gather4(from, lanes, stride, (VecF *)pixels);
    *beyond = pixels[3];
    if (step == 3) {
        pixels[3] = pixels[2] >> 8;
        pixels[2] = pixels[1] >> 16 | pixels[2] << 16;
        pixels[1] = pixels[0] >> 24 | pixels[1] << 8;
    }
}

SIMD_INLINE void store_batch(uint8_t *to, size_t stride, size_t step, VecU pixels[BATCH], VecU beyond)
{
    if (step == 3) {
        pixels[0] = (pixels[0] & 0xffffff) | pixels[1] << 24;
        pixels[1] = (pixels[1] >> 8 & 0xffff) | pixels[2] << 16;
        pixels[2] = (pixels[2] >> 16 & 0xff) | pixels[3] << 8;
        pixels[3] = beyond;
    }
    vec_scatter4(to, stride, (VecF)pixels[0], (VecF)pixels[1], (VecF)pixels[2], (VecF)pixels[3]);
}

/* A lane that is outside its row predicts and yields zeros, and stores the bytes that it loaded. The next batch is
 * loaded before this one is stored, since a load that overlaps a recent store would wait for it. */
SIMD_INLINE void unfilter_lanes(uint8_t *first, const uint8_t *top, size_t size, size_t step)
{
    size_t pitch = size + 1, stride = pitch - step;
    int width = (int)(size / step);
    VecU filters;
    UNROLLED (lane, 0, LANES)
        filters[lane] = (first + lane * pitch)[-1] * 0x01010101U;
    VecU8 uses[PNG_FILTER_COUNT];
    UNROLLED (filter, 0, PNG_FILTER_COUNT)
        uses[filter] = (VecU8)((VecU8)filters == (uint8_t)filter);

    VecU left = {}, corner = {}, next[BATCH], next_beyond;
    load_batch(first, stride, step, next, &next_beyond);
    for (int x = 0; x < width + LANES - 1; x += BATCH) {
        VecU pixels[BATCH] = {next[0], next[1], next[2], next[3]}, beyond = next_beyond;
        load_batch(first + (x + BATCH) * step, stride, step, next, &next_beyond);
        UNROLLED (i, 0, BATCH) {
            uint32_t over_first;
            memcpy(&over_first, top + (x + i) * step, sizeof over_first);
            VecU above = __builtin_shufflevector(vec_splat_u(over_first), left, LANE_RUN(LANES - 1, 1));
            VecI column = x + i - vec_lanes();
            Mask inside = mask_less_i(vec_splat_i(-1), column) & mask_less_i(column, vec_splat_i(width));
            VecU made = (VecU)((VecU8)pixels[i] + predict_lanes(uses, (VecU8)left, (VecU8)above, (VecU8)corner));
            pixels[i] = vec_select_u(inside, made, pixels[i]);
            left = vec_select_u(inside, made, vec_splat_u(0));
            corner = above;
        }
        store_batch(first + x * step, stride, step, pixels, beyond);
    }
}

static bool looks_left(const uint8_t *row, size_t pitch, size_t count)
{
    bool looks = false;
    for (size_t i = 0; i < count; i++)
        looks |= (row + i * pitch)[-1] != PNG_NONE && (row + i * pitch)[-1] != PNG_UP;
    return looks;
}

static void unfilter(const PngRows *rows)
{
    /* In narrower rows, one lane would load bytes that another has yet to store. */
    bool fits_lanes = (rows->step == 3 || rows->step == 4) && rows->size >= 4 * BATCH * rows->step;
    size_t pitch = rows->size + 1;
    for (size_t y = 0; y < rows->count;) {
        uint8_t *row = rows->first + y * pitch + 1;
        const uint8_t *above = y ? row - pitch : rows->zeros;
        bool together = fits_lanes && y + LANES <= rows->count && looks_left(row, pitch, LANES);
        if (!together)
            unfilter_row(row, above, rows->size, rows->step);
        else if (rows->step == 3)
            unfilter_lanes(row, above, rows->size, 3);
        else
            unfilter_lanes(row, above, rows->size, 4);
        y += together ? LANES : 1;
    }
}

const PngKernels CPU_TABLE(png_kernels) = {unfilter};
