/* Chooses the ends and codes of the parts in dxt.h, a block a lane, with no branch on any one block.
 *
 * A colour part starts from the principal axis of its texels. Then two steps alternate: each texel takes the nearest
 * point on the line between the ends, and the ends move to where they best serve those choices. Given the choices, the
 * squared error is a quadratic in each channel's two ends, so the rounding to 5 or 6 bits is searched, not guessed.
 */
#pragma once

#include "raster/format/dxt.h"

#include <math.h>

enum { DXT_REFINEMENTS = 2, DXT_AXIS_ROUNDS = 3 };

/* The texels of a block, measured from their mean. A clear texel has weight 0 and lies at the mean. */
typedef struct Cloud {
    VecF offset[BLOCK_TEXELS][3], weight[BLOCK_TEXELS];
    VecF mean[3], count;
    VecF steps; /* from one end to the other: 3, or 2 where a code is spent on clear texels */
} Cloud;

/* The ends, as fields and measured from the mean. */
typedef struct Line {
    VecU field[2][3];
    VecF end[2][3];
} Line;

/* What least squares needs of the texels' places along a line, which run from 0 to 1. */
typedef struct Places {
    VecF sum, squares, by_offset[3];
    VecU steps; /* two bits a texel */
} Places;

SIMD_INLINE VecF dot3(const VecF a[3], const VecF b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* Returns the code 3 for each clear texel. */
SIMD_INLINE VecU cloud_make(Cloud *cloud, const VecU texels[BLOCK_TEXELS], bool may_be_clear)
{
    VecF sum[3] = {}, count = {};
    VecU clear_codes = {};
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        Mask solid = mask_less_i((VecI)texels[i], vec_splat_i(0));
        VecF weight = may_be_clear ? vec_select(solid, vec_splat(1), vec_splat(0)) : vec_splat(1);
        count += cloud->weight[i] = weight;
        if (may_be_clear)
            clear_codes |= vec_select_u(solid, vec_splat_u(0), vec_splat_u(3U << 2 * i));
        UNROLLED (c, 0, 3)
            sum[c] += cloud->offset[i][c] = argb8_level(texels[i], c) * weight;
    }
    cloud->steps = vec_select(mask_less(count, vec_splat(BLOCK_TEXELS)), vec_splat(2), vec_splat(3));
    cloud->count = vec_max(count, vec_splat(1));
    UNROLLED (c, 0, 3) {
        cloud->mean[c] = sum[c] / cloud->count;
        for (int i = 0; i < BLOCK_TEXELS; i++)
            cloud->offset[i][c] -= may_be_clear ? (VecF)(cloud->mean[c] * cloud->weight[i]) : cloud->mean[c];
    }
    return clear_codes;
}

/* Of unit length, or zero in a block of one colour. */
SIMD_INLINE void principal_axis(const Cloud *cloud, VecF axis[3])
{
    VecF spread[3][3] = {};
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        UNROLLED (row, 0, 3) {
            UNROLLED (c, row, 3)
                spread[c][row] = spread[row][c] += cloud->offset[i][row] * cloud->offset[i][c];
        }
    }
    Mask green = mask_less(spread[0][0], spread[1][1]);
    Mask blue = mask_less(vec_max(spread[0][0], spread[1][1]), spread[2][2]);
    VecF scale = 1 / (spread[0][0] + spread[1][1] + spread[2][2] + 0.01F);
    UNROLLED (c, 0, 3)
        axis[c] = vec_select(blue, spread[2][c], vec_select(green, spread[1][c], spread[0][c]));
    UNROLLED (round, 0, DXT_AXIS_ROUNDS) {
        VecF next[3] = {dot3(spread[0], axis), dot3(spread[1], axis), dot3(spread[2], axis)};
        UNROLLED (c, 0, 3)
            axis[c] = next[c] * scale;
    }
    scale = 1 / vec_sqrt(dot3(axis, axis) + 1e-12F);
    UNROLLED (c, 0, 3)
        axis[c] *= scale;
}

/* The first line spans the texels, and its ends are not yet rounded. */
SIMD_INLINE void line_span(Line *line, const Cloud *cloud)
{
    VecF axis[3], low = {}, high = {};
    principal_axis(cloud, axis);
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        VecF along = dot3(cloud->offset[i], axis);
        low = vec_min(along, low);
        high = vec_max(along, high);
    }
    UNROLLED (c, 0, 3) {
        line->end[0][c] = axis[c] * low;
        line->end[1][c] = axis[c] * high;
    }
}

SIMD_INLINE Places place_texels(const Cloud *cloud, const Line *line, bool weighted)
{
    VecF direction[3];
    UNROLLED (c, 0, 3)
        direction[c] = line->end[1][c] - line->end[0][c];
    VecF scale = cloud->steps / (dot3(direction, direction) + 1e-6F);
    UNROLLED (c, 0, 3)
        direction[c] *= scale;
    VecF start = dot3(line->end[0], direction);

    Places places = {};
    for (int i = BLOCK_TEXELS - 1; i >= 0; i--) {
        VecF along = dot3(cloud->offset[i], direction) - start;
        if (weighted)
            along *= cloud->weight[i];
        VecI step = vec_round(vec_min(vec_max(along, vec_splat(0)), cloud->steps));
        VecF place = vec_to_float(step);
        places.steps = places.steps << 2 | (VecU)step;
        places.sum += place;
        places.squares += place * place;
        UNROLLED (c, 0, 3)
            places.by_offset[c] += place * cloud->offset[i][c];
    }
    scale = 1 / cloud->steps;
    places.sum *= scale;
    places.squares *= scale * scale;
    UNROLLED (c, 0, 3)
        places.by_offset[c] *= scale;
    return places;
}

/* One channel's squared error, less a constant of the block. */
SIMD_INLINE VecF channel_error(const Cloud *cloud, const Places *places, int c, VecF first, VecF last)
{
    VecF length = last - first;
    return first * first * cloud->count +
           length * (2 * (first * places->sum - places->by_offset[c]) + length * places->squares);
}

/* The field nearest to an end, moved by `nudge`; and the end that this field really gives. */
SIMD_INLINE VecU round_end(const Cloud *cloud, int c, VecF *end, float nudge)
{
    float largest = (float)((1 << dxt_bits(c)) - 1);
    VecU field = (VecU)vec_round(vec_clamp((*end + cloud->mean[c]) * (largest / 255) + nudge, 0, largest));
    *end = vec_to_float((VecI)dxt_widen(field, dxt_bits(c))) - cloud->mean[c];
    return field;
}

SIMD_INLINE void line_fit(Line *line, const Cloud *cloud, Places places)
{
    /* Texels that all chose one place are best served by a place between the ends, where finer colours lie. */
    VecF determinant = cloud->count * places.squares - places.sum * places.sum;
    Mask flat = mask_less(determinant, vec_splat(0.05F));
    VecF lean = vec_select(flat, vec_splat(0), places.sum / vec_max(determinant, vec_splat(0.05F)));
    places.sum = vec_select(flat, cloud->count / cloud->steps, places.sum);
    places.squares = vec_select(flat, places.sum / cloud->steps, places.squares);
    VecF per_square = 1 / places.squares;

    UNROLLED (c, 0, 3) {
        places.by_offset[c] = vec_select(flat, vec_splat(0), places.by_offset[c]);
        VecF least = vec_splat(INFINITY);
        UNROLLED (nudge, 0, 3) {
            VecF first = -places.by_offset[c] * lean;
            VecU first_field = round_end(cloud, c, &first, nudge == 2 ? -1 : (float)nudge);
            VecF last = first + (places.by_offset[c] - first * places.sum) * per_square;
            VecU last_field = round_end(cloud, c, &last, 0);
            VecF error = channel_error(cloud, &places, c, first, last);
            Mask better = mask_less(error, least);
            least = vec_min(error, least);
            line->field[0][c] = vec_select_u(better, first_field, line->field[0][c]);
            line->field[1][c] = vec_select_u(better, last_field, line->field[1][c]);
            line->end[0][c] = vec_select(better, first, line->end[0][c]);
            line->end[1][c] = vec_select(better, last, line->end[1][c]);
        }
    }
}

/* Orders the ends to select the mode, and turns steps along the line into codes. */
SIMD_INLINE void pack_colours(const Line *line, VecU steps, VecU clear_codes, VecU part[2])
{
    VecU ends[2] = {};
    UNROLLED (c, 0, 3) {
        ends[0] |= line->field[0][c] << dxt_shift(c);
        ends[1] |= line->field[1][c] << dxt_shift(c);
    }
    Mask four = mask_equal_i((VecI)clear_codes, vec_splat_i(0));
    Mask swap = mask_less_i((VecI)ends[1], (VecI)ends[0]) ^ four;
    part[0] = vec_select_u(swap, ends[1] | ends[0] << 16, ends[0] | ends[1] << 16);
    steps = vec_select_u(swap, vec_select_u(four, ~steps, 0xaaaaaaaa - steps), steps);
    VecU low = steps & 0x55555555, high = steps >> 1 & 0x55555555;
    VecU codes = high | vec_select_u(four, low ^ high, low) << 1;
    part[1] = vec_select_u(mask_equal_i((VecI)ends[0], (VecI)ends[1]), vec_splat_u(0), codes) | clear_codes;
}

SIMD_INLINE void fit_colours(const VecU texels[BLOCK_TEXELS], bool may_be_clear, VecU part[2])
{
    Cloud cloud;
    VecU clear_codes = cloud_make(&cloud, texels, may_be_clear);
    Line line = {};
    line_span(&line, &cloud);
    for (int round = 0; round < DXT_REFINEMENTS; round++)
        line_fit(&line, &cloud, place_texels(&cloud, &line, may_be_clear));
    pack_colours(&line, place_texels(&cloud, &line, may_be_clear).steps, clear_codes, part);
}

/* With `may_be_clear`, texels of alpha below 128 become transparent black. */
static void dxt_encode_colours(const VecU texels[BLOCK_TEXELS], bool may_be_clear, VecU part[2])
{
    VecU common = texels[0];
    UNROLLED (i, 1, BLOCK_TEXELS)
        common &= texels[i];
    if (may_be_clear && !mask_all(mask_less_i((VecI)common, vec_splat_i(0))))
        fit_colours(texels, true, part);
    else
        fit_colours(texels, false, part);
}

/* Codes a ramp of 7 steps down from `first` to `last`, or of 5 steps up with 0 and 255 besides. Returns the error. */
SIMD_INLINE VecF fit_ramp(const VecF values[BLOCK_TEXELS], VecF first, VecF last, int steps, VecU part[2])
{
    VecF stride = (last - first) / (float)steps, error = {};
    VecF per_stride = 1 / vec_select(mask_equal(first, last), vec_splat(INFINITY), stride);
    VecU codes[2] = {};
    UNROLLED (i, 0, BLOCK_TEXELS) {
        VecI step = vec_round(vec_clamp((values[i] - first) * per_stride, 0, (float)steps));
        VecF apart = vec_abs(first + vec_to_float(step) * stride - values[i]);
        VecI code = vec_select_i(mask_equal_i(step, vec_splat_i(steps)), vec_splat_i(1),
                                 step + vec_min_i(step, vec_splat_i(1)));
        if (steps == 5) {
            VecF to_limit = vec_min(values[i], 255 - values[i]);
            code = vec_select_i(mask_less(to_limit, apart), 6 + (vec_truncate(values[i]) >> 7), code);
            apart = vec_min(to_limit, apart);
        }
        error += apart * apart;
        codes[i / 8] |= (VecU)code << 3 * (i % 8);
    }
    part[0] = (VecU)vec_round(first) | (VecU)vec_round(last) << 8 | codes[0] << 16;
    part[1] = codes[0] >> 16 | codes[1] << 8;
    return error;
}

static void dxt_encode_ramp(const VecU texels[BLOCK_TEXELS], int channel, VecU part[2])
{
    VecF values[BLOCK_TEXELS], low = vec_splat(255), high = {}, inner_low = low, inner_high = high;
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        VecF value = values[i] = argb8_level(texels[i], channel);
        Mask inner = mask_less(vec_splat(0), value) & mask_less(value, vec_splat(255));
        low = vec_min(value, low);
        high = vec_max(value, high);
        inner_low = vec_select(inner, vec_min(value, inner_low), inner_low);
        inner_high = vec_select(inner, vec_max(value, inner_high), inner_high);
    }
    VecF error = fit_ramp(values, high, low, 7, part);
    if (!mask_any(mask_less(vec_splat(0), error)))
        return;
    VecU other[2];
    Mask better = mask_less(fit_ramp(values, vec_min(inner_low, inner_high), inner_high, 5, other), error);
    UNROLLED (word, 0, 2)
        part[word] = vec_select_u(better, other[word], part[word]);
}
