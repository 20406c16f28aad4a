/* Works out a transfer's recipe from its two formats and its flags. A step that would cancel out is left out. */
#include "d3dx/image/recipe.h"

#include <d3dx9.h>
#include <math.h>

static bool has_luma(const FormatInfo *info)
{
    return info->format == FORMAT_X8L8V8U8 || info->format == FORMAT_L6V5U5;
}

/* The field behind a channel, as D3DX sees it. */
static FormatField field_of(const FormatInfo *info, int channel)
{
    if (has_luma(info) && channel >= CHANNEL_BLUE)
        return info->channel[CHANNEL_BLUE + CHANNEL_ALPHA - channel];
    if (info->kind == FORMAT_KIND_PALETTE)
        return (FormatField){.bits = 8};
    bool like_red = (info->kind == FORMAT_KIND_LUMINANCE || info->format == FORMAT_CxV8U8) && channel != CHANNEL_ALPHA;
    return info->channel[like_red ? CHANNEL_RED : channel];
}

static float largest_code(FormatField field)
{
    return field.bits ? (float)((1 << (field.bits - field.is_signed)) - 1) : 1;
}

/* The key matches whatever it would round to in the source. Channels that the source lacks match anything. */
static void plan_key(Reading *reading, const FormatInfo *source, uint32_t colour_key)
{
    for (int c = 0; c < CHANNEL_COUNT; c++) {
        FormatField field = field_of(source, c);
        float key = (float)(colour_key >> (c == CHANNEL_ALPHA ? 24 : 16 - 8 * c) & 0xff) / 255;
        reading->key[c] = field.is_signed ? 2 * key - 1 : key;
        reading->key_reach[c] = !field.bits ? INFINITY : 0.5F / (format_is_float(source) ? 255 : largest_code(field));
    }
    reading->steps |= STEP_KEY;
}

/* Float formats have no range, so values pass into and out of them unchanged. */
static void plan_range(Reading *reading, const FormatInfo *target, const FormatInfo *source)
{
    for (int c = 0; c < CHANNEL_COUNT; c++) {
        FormatField from = field_of(source, c), to = field_of(target, c);
        reading->scale[c] = 1;
        if (!from.bits && !source->missing[c] && to.bits) {
            reading->offset[c] = 1;
        } else if (from.bits && to.bits && from.is_signed != to.is_signed && !format_is_float(source) &&
                   !format_is_float(target)) {
            reading->scale[c] = to.is_signed ? 2 : 0.5F;
            reading->offset[c] = to.is_signed ? -1 : 0.5F;
        }
        reading->steps |= reading->offset[c] ? STEP_RANGE : 0;
    }
}

static bool mixes_to_grey(const FormatInfo *target, const FormatInfo *source)
{
    return target->kind == FORMAT_KIND_LUMINANCE && source->kind != FORMAT_KIND_LUMINANCE;
}

/* Windows rounds negative codes towards zero. Within one format that would drift at every mip level, so there they are
 * lifted to round evenly. */
static void plan_codes(Writing *writing, const FormatInfo *target, const FormatInfo *source)
{
    writing->clamps = !format_is_float(target);
    writing->grey = mixes_to_grey(target, source);
    for (int c = 0; c < CHANNEL_COUNT && writing->clamps; c++) {
        FormatField field = field_of(target, c);
        writing->least[c] = field.is_signed ? -1 : 0;
        writing->largest_code[c] = format_is_bytes(target) ? 255 : largest_code(field);
        writing->lift[c] = field.is_signed && target == source ? writing->largest_code[c] : 0;
    }
}

static bool loses_precision(const FormatInfo *target, const FormatInfo *source)
{
    bool loses = mixes_to_grey(target, source);
    for (int c = 0; c < CHANNEL_COUNT; c++) {
        int from = field_of(source, c).bits, to = field_of(target, c).bits;
        loses |= to && (from && format_is_bytes(source) ? 8 : from) > to;
    }
    return loses;
}

void recipe_make(Recipe *recipe, const FormatInfo *target, const FormatInfo *source, uint32_t filter,
                 uint32_t colour_key, bool scaled)
{
    *recipe = (Recipe){};
    Reading *reading = &recipe->reading;
    Writing *writing = &recipe->writing;
    if (colour_key)
        plan_key(reading, source, colour_key);
    plan_range(reading, target, source);
    plan_codes(writing, target, source);

    bool blends = scaled && (filter & 0xffff) != D3DX_FILTER_POINT;
    if (blends || (filter & D3DX_FILTER_SRGB) != D3DX_FILTER_SRGB) {
        reading->steps |= filter & D3DX_FILTER_SRGB_IN ? STEP_GAMMA : 0;
        writing->steps |= filter & D3DX_FILTER_SRGB_OUT ? STEP_GAMMA : 0;
    }
    if (reading->steps || writing->steps || ((source->flags ^ target->flags) & FORMAT_PREMULTIPLIED)) {
        reading->steps |= source->flags & FORMAT_PREMULTIPLIED ? STEP_PREMULTIPLIED : 0;
        writing->steps |= target->flags & FORMAT_PREMULTIPLIED ? STEP_PREMULTIPLIED : 0;
    }
    if (reading->steps || writing->steps || blends || target != source) {
        reading->steps |= has_luma(source) ? STEP_LUMA_IS_ALPHA : 0;
        writing->steps |= has_luma(target) ? STEP_LUMA_IS_ALPHA : 0;
    }

    /* Noise would only spoil the fit of a block or a palette. */
    bool rounds = blends || ((reading->steps | writing->steps) & ~STEP_KEY) || loses_precision(target, source);
    if (rounds && writing->clamps && target->block_width == 1 && target->kind != FORMAT_KIND_PALETTE) {
        recipe->dither = filter & D3DX_FILTER_DITHER_DIFFUSION ? DITHER_DIFFUSION
                         : filter & D3DX_FILTER_DITHER         ? DITHER_ORDERED
                                                               : DITHER_NONE;
    }
    recipe->converts_plainly =
        !recipe->dither && !format_is_bump(target) && (!format_is_float(source) || format_is_float(target));
}
