#include "raster/tile/merge.h"

#include "raster/base/env.h"
#include "raster/base/macros.h"
#include "raster/base/platform.h"
#include "raster/format/fields.h"
#include "raster/simd/functions.h"

static bool is_streamed(RasterLevel level, int target)
{
    size_t cached = target == DEPTH_TARGET ? 2 << 20 : 6 << 20;
    return level.slice_pitch * level.depth > cached && ((uintptr_t)level.data | level.pitch) % MEMORY_ALIGNMENT == 0;
}

Framebuffer framebuffer_make(const RasterTargets *targets)
{
    Framebuffer framebuffer = {};
    for (int i = 0; i < TARGET_COUNT; i++) {
        RasterSurface surface = i == DEPTH_TARGET ? targets->depth : targets->color[i];
        if (!surface.texture)
            continue;
        const FormatInfo *format = surface.texture->format;
        RasterLevel level = texture_level(surface);
        bool first = !framebuffer.samples;
        if (!first && surface.texture->desc.samples != framebuffer.samples)
            continue;
        framebuffer.samples = surface.texture->desc.samples;
        framebuffer.width = first ? (int)level.width : MIN(framebuffer.width, (int)level.width);
        framebuffer.height = first ? (int)level.height : MIN(framebuffer.height, (int)level.height);
        if (format->kind != FORMAT_KIND_NULL)
            framebuffer.targets[i] = (Target){level, format, DIVIDE_UP(format->block_bytes, 4), is_streamed(level, i)};
    }
    return framebuffer;
}

/* ---- Draws ---- */

/* It holds for the differences from `first` to `last`, which may wrap round. */
static Comparison comparison_of(uint8_t compare)
{
    static const int32_t ranges[][2] = {
        [RASTER_NEVER] = {INT32_MIN, INT32_MIN},
        [RASTER_LESS] = {INT32_MIN, -1},
        [RASTER_EQUAL] = {0, 0},
        [RASTER_LESS_EQUAL] = {INT32_MIN, 0},
        [RASTER_GREATER] = {1, INT32_MAX},
        [RASTER_NOT_EQUAL] = {1, -1},
        [RASTER_GREATER_EQUAL] = {0, INT32_MAX},
        [RASTER_ALWAYS] = {-INT32_MAX, INT32_MAX},
    };
    const int32_t *range = ranges[compare >= RASTER_NEVER && compare <= RASTER_ALWAYS ? compare : RASTER_ALWAYS];
    uint32_t offset = (uint32_t)INT32_MIN - (uint32_t)range[0];
    return (Comparison){offset, (int32_t)((uint32_t)range[1] + offset + 1)};
}

static void add_factor(ByteFactor *factor, uint8_t choice, uint32_t constant, uint32_t bytes)
{
    uint32_t *const sources[] = {&factor->source, &factor->source_alpha, &factor->target_alpha, &factor->target};
    if (choice >= RASTER_SOURCE_COLOR && choice <= RASTER_INVERSE_TARGET_COLOR)
        *sources[(choice - RASTER_SOURCE_COLOR) / 2] |= bytes;
    if (choice == RASTER_CONSTANT || choice == RASTER_INVERSE_CONSTANT)
        factor->flip |= (choice == RASTER_CONSTANT ? constant : ~constant) & bytes;
    else if (choice % 2 == 0 && choice >= RASTER_ONE && choice <= RASTER_INVERSE_TARGET_COLOR)
        factor->flip |= bytes;
}

static BlendMethod choose_blend(Merge *merge)
{
    const RasterMerge *state = &merge->state;
    const RasterBlend parts[2] = {state->color_blend, state->alpha_blend};
    bool by_alpha = env_get()->fast_paths, additive = by_alpha;
    for (int i = 0; i < 2; i++) {
        if (parts[i].op != RASTER_ADD || parts[i].source == RASTER_SOURCE_ALPHA_SATURATE ||
            parts[i].target == RASTER_SOURCE_ALPHA_SATURATE)
            return BLEND_FLOATS;
        add_factor(&merge->source_factor, parts[i].source, state->blend_constant, i ? 0xff000000 : 0xffffff);
        add_factor(&merge->target_factor, parts[i].target, state->blend_constant, i ? 0xff000000 : 0xffffff);
        by_alpha &= parts[i].source == RASTER_SOURCE_ALPHA && parts[i].target == RASTER_INVERSE_SOURCE_ALPHA;
        additive &= parts[i].source == RASTER_ONE && parts[i].target == RASTER_ONE;
    }
    merge->equation = by_alpha ? EQUATION_BY_ALPHA : additive ? EQUATION_ADDITIVE : EQUATION_OTHER;
    return by_alpha ? BLEND_BYTES_ALPHA : BLEND_BYTES_SUM;
}

static unsigned channels_of(const FormatInfo *format)
{
    unsigned channels = 0;
    for (int c = 0; c < CHANNEL_COUNT; c++)
        channels |= (format->channel[c].bits != 0) << c;
    return channels;
}

/* Returns whether every target is replaced whole. */
static bool prepare_colors(Merge *merge, const RasterProgram *program, const Framebuffer *framebuffer)
{
    RasterMerge *state = &merge->state;
    BlendMethod bytes = state->blend ? choose_blend(merge) : BLEND_BYTES_NONE;
    bool whole = !state->blend;
    for (int i = 0; i < IR_COLOR_TARGETS; i++) {
        const FormatInfo *format = framebuffer->targets[i].format;
        if (!format)
            continue;
        unsigned channels = channels_of(format),
                 wanted = program->color_targets >> i & 1 ? state->write_masks[i] & channels : 0;
        bool argb = format->format == FORMAT_A8R8G8B8 || format->format == FORMAT_X8R8G8B8;
        state->write_masks[i] = wanted == channels ? 0xf : wanted;
        merge->written |= (wanted != 0) << i;
        merge->methods[i] = argb && !state->srgb ? bytes : BLEND_FLOATS;
        whole &= wanted == channels;
    }
    return whole;
}

static bool changes_stencil(RasterStencilFace face)
{
    return face.fail != RASTER_STENCIL_KEEP || face.depth_fail != RASTER_STENCIL_KEEP ||
           face.pass != RASTER_STENCIL_KEEP;
}

static bool only_counts(Merge *merge, const FormatInfo *format)
{
    const RasterMerge *state = &merge->state;
    bool counts = !merge->written && !merge->passed && !state->depth_write && format->stencil.bits == 8 &&
                  state->stencil_write_mask == 0xff;
    for (int side = 0; side < 2; side++) {
        const RasterStencilFace *face = &state->stencil_faces[side];
        counts &= face->compare == RASTER_ALWAYS;
        for (int passed = 0; passed < 2; passed++) {
            uint8_t op = passed ? face->pass : face->depth_fail;
            counts &= op == RASTER_STENCIL_KEEP || op == RASTER_STENCIL_INCREMENT || op == RASTER_STENCIL_DECREMENT;
            merge->stencil_steps[side][passed] = op == RASTER_STENCIL_INCREMENT   ? 1
                                                 : op == RASTER_STENCIL_DECREMENT ? 0xff
                                                                                  : 0;
        }
    }
    return counts;
}

static TestMethod choose_test(Merge *merge, const FormatInfo *format, bool stencil_write)
{
    const RasterMerge *state = &merge->state;
    if (!format ||
        (state->depth_compare == RASTER_ALWAYS && !state->depth_write && !state->depth_bounds && !state->stencil))
        return TEST_NONE;
    if (format->depth.bits != 24 || state->depth_bounds || !env_get()->fast_paths)
        return TEST_ANY;
    if (!stencil_write)
        return state->stencil ? TEST_DEPTH_MASKED : TEST_DEPTH;
    return only_counts(merge, format) ? TEST_DEPTH_COUNTING : TEST_ANY;
}

static HorizonSide choose_horizon(const Merge *merge)
{
    const uint32_t (*steps)[2] = merge->stencil_steps;
    bool counts = merge->test == TEST_DEPTH_COUNTING;
    uint8_t compare = merge->state.depth_compare;
    bool failing_does_nothing =
        merge->test == TEST_DEPTH || merge->test == TEST_DEPTH_MASKED || (counts && !steps[0][0] && !steps[1][0]);
    if (failing_does_nothing && lets_nothing_farther_pass(&merge->state))
        return HORIZON_FAR;
    bool nearer_passes = compare == RASTER_LESS || compare == RASTER_LESS_EQUAL;
    return counts && nearer_passes && !steps[0][1] && !steps[1][1] ? HORIZON_NEAR : HORIZON_NONE;
}

static void prepare_depth(Merge *merge, const FormatInfo *format)
{
    RasterMerge *state = &merge->state;
    if (!format || !format->depth.bits) {
        state->depth_compare = RASTER_ALWAYS;
        state->depth_write = state->depth_bounds = false;
    }
    state->stencil &= format && format->stencil.bits;
    for (int face = 0; face < 2 && state->depth_compare == RASTER_ALWAYS; face++)
        state->stencil_faces[face].depth_fail = RASTER_STENCIL_KEEP;
    bool stencil_write = state->stencil && state->stencil_write_mask &&
                         (changes_stencil(state->stencil_faces[0]) || changes_stencil(state->stencil_faces[1]));
    merge->test = choose_test(merge, format, stencil_write);
    merge->written |= (state->depth_write || stencil_write) << DEPTH_TARGET;
    merge->depth = comparison_of(state->depth_compare);
    for (int face = 0; face < 2 && state->stencil; face++)
        merge->stencil[face] = comparison_of(state->stencil_faces[face].compare);
}

void merge_prepare(Merge *merge, const RasterMerge *state, const RasterProgram *program, const Framebuffer *framebuffer,
                   atomic_ullong *passed)
{
    *merge = (Merge){*state, passed, .alpha = comparison_of(state->alpha_compare)};
    bool whole = prepare_colors(merge, program, framebuffer), colors = merge->written, fast = env_get()->fast_paths;
    prepare_depth(merge, framebuffer->targets[DEPTH_TARGET].format);
    state = &merge->state;
    if (framebuffer->samples == 1) {
        merge->state.sample_mask = 1;
        merge->state.alpha_to_coverage = false;
    }

    bool gives_depth = merge->test != TEST_NONE && program->pixel.outputs[IR_DEPTH][0] != OPERAND_NONE;
    merge->horizon = gives_depth ? HORIZON_NONE : choose_horizon(merge);
    merge->discards =
        program->pixel.killed != OPERAND_NONE || state->alpha_compare != RASTER_ALWAYS || state->alpha_to_coverage;
    merge->late = gives_depth || (merge->discards && (merge->written >> DEPTH_TARGET || passed));
    merge->rejects_early = fast && merge->test != TEST_NONE && !gives_depth && !state->stencil &&
                           !state->depth_bounds && state->depth_compare != RASTER_NOT_EQUAL;
    merge->shades = colors || merge->late;
    merge->opaque = fast && colors && whole && !merge->discards && !merge->late;
}

/* ---- Clears ---- */

static void clear_depth(Clear *clear, const RasterClear *request, const FormatInfo *format)
{
    Field depth = depth_field(format), stencil = field_make(format->stencil, false);
    uint32_t depth_bits = depth.mask << depth.shift, stencil_bits = stencil.mask << stencil.shift;
    clear->words[DEPTH_TARGET][0] = (uint32_t)depth_from_float(&depth, vec_splat(request->z))[0] << depth.shift |
                                    (request->stencil_value & stencil.mask) << stencil.shift;
    uint32_t bits = (request->depth ? depth_bits : 0) | (request->stencil ? stencil_bits : 0);
    clear->bits[DEPTH_TARGET] = bits == (depth_bits | stencil_bits) ? UINT32_MAX : bits;
}

Clear clear_prepare(const RasterClear *request, const Framebuffer *framebuffer)
{
    Clear clear = {};
    for (int i = 0; i < IR_COLOR_TARGETS && request->color; i++) {
        const FormatInfo *format = framebuffer->targets[i].format;
        if (!format)
            continue;
        float rgba[CHANNEL_COUNT];
        for (int c = 0; c < CHANNEL_COUNT; c++) {
            bool encoded = request->srgb && format_takes_srgb(format) && c != CHANNEL_ALPHA;
            float value = request->rgba[format->kind == FORMAT_KIND_LUMINANCE ? CHANNEL_RED : c];
            rgba[c] = encoded ? vec_linear_to_srgb(vec_saturate(vec_splat(value)))[0] : value;
        }
        format_pack_colour(format->format, rgba, clear.words[i]);
        clear.bits[i] = UINT32_MAX;
    }
    if (framebuffer->targets[DEPTH_TARGET].format)
        clear_depth(&clear, request, framebuffer->targets[DEPTH_TARGET].format);
    return clear;
}
