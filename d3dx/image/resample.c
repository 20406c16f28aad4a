/* Resamples a band of the target in strips of columns, narrow enough to stay in the nearest cache.
 *
 * Each source row under a strip is read as floats and filtered across. The last few such rows are kept, and a target
 * row is a weighted sum of them.
 *
 * Windows does not filter one axis after the other: it adds up every product of a colour and its weights in turn. Where
 * that order shows, a kept row holds the products of each tap apart, and they are added in the same order.
 */
#include "d3dx/image/resample.h"

#include "d3dx/image/resample_kernels.h"
#include "raster/base/macros.h"
#include "raster/base/platform.h"
#include "raster/format/blocks.h"
#include "raster/simd/simd.h"

#include <string.h>

/* The last levels of a chain are so small that an allocation would be much of their cost. */
enum { STACK_BYTES = 16 << 10 };
enum { MOST_COLUMNS = 256, MOST_TERMS = 768, ROWS_AHEAD = 4, NO_ROW = -1 };

static_assert(LANES == CHANNEL_COUNT, "outside the kernels, a vector is one colour");

typedef enum Packing {
    PACKING_FOUR_BYTES, /* the kernels reach the pixels where they lie */
    PACKING_BYTES,      /* they pass through A8R8G8B8 */
    PACKING_OTHER,
} Packing;

typedef struct Strip {
    const Resampler *resampler;
    const ResampleKernels *kernels;
    const FormatInfo *from, *to;
    Packing from_packing, to_packing;
    ByteOrder from_order, to_order;
    float bias[BLOCK_ROWS][GROUP_FLOATS];
    int x, columns;    /* of the target */
    int low, span;     /* the source columns under them, which may run one past each edge */
    int stride;        /* the most columns, in whole groups */
    int span_stride;   /* the same for the source */
    uint32_t *offsets; /* of each term's colour in `row` */
    float *weights;    /* each term's, once for every channel */
    float *row;        /* a group of zeros for spare taps, and then the span */
    float *weighed[ROWS_AT_ONCE];
    int64_t weighed_key[ROWS_AT_ONCE], decoded_key;
    uint32_t *decoded;  /* BLOCK_ROWS source rows as A8R8G8B8 */
    float *sums;        /* BLOCK_ROWS target rows */
    uint32_t *narrowed; /* the same as A8R8G8B8 */
    float *errors;      /* diffusion's, for the next row */
} Strip;

static Packing packing_of(const FormatInfo *info)
{
    return format_is_four_bytes(info) ? PACKING_FOUR_BYTES : format_is_bytes(info) ? PACKING_BYTES : PACKING_OTHER;
}

static ByteOrder byte_order(const FormatInfo *info)
{
    if (!format_is_four_bytes(info))
        return (ByteOrder){.has_alpha = true};
    return (ByteOrder){info->channel[CHANNEL_RED].shift == 0, format_has_alpha(info)};
}

static int wrap(int index, int size)
{
    return index < 0 ? size - 1 : index < size ? index : 0;
}

/* ---- Reading ---- */

/* Cuts the span where it wraps. Returns the piece that starts `done` columns in. */
static PixelRect span_piece(const Strip *strip, int done, int y, int height)
{
    const Region *source = strip->resampler->source;
    int x = wrap(strip->low + done, source->size[AXIS_X]);
    return (PixelRect){source->at[AXIS_X] + x, y, MIN(strip->span - done, source->size[AXIS_X] - x), height};
}

/* Decodes the rows that share blocks with row `y` of the map, unless that was the last thing done. */
static const uint32_t *decoded_row(Strip *strip, const PixelMap *slice, int z, int y)
{
    const Region *source = strip->resampler->source;
    int block_top = y - y % BLOCK_ROWS, top = MAX(block_top, source->at[AXIS_Y]);
    int height = MIN(block_top + BLOCK_ROWS, source->at[AXIS_Y] + source->size[AXIS_Y]) - top;
    int64_t key = (int64_t)z << 32 | top;
    for (int done = 0; done < strip->span && key != strip->decoded_key;) {
        PixelRect piece = span_piece(strip, done, top, height);
        format_decode_argb8(slice, piece, strip->decoded + done, strip->span_stride * (ptrdiff_t)sizeof(uint32_t));
        done += piece.width;
    }
    strip->decoded_key = key;
    return strip->decoded + (y - top) * strip->span_stride;
}

/* Dividing by alpha would magnify the rounding of a block's colours to bytes, so they are worked out again. */
static void refine_block_colours(const Strip *strip, const PixelMap *slice, int y)
{
    const Region *source = strip->resampler->source;
    bool divides = strip->resampler->recipe.reading.steps & STEP_PREMULTIPLIED;
    for (int i = 0; divides && i < strip->span; i++) {
        int x = source->at[AXIS_X] + wrap(strip->low + i, source->size[AXIS_X]);
        blocks_exact_colour(slice, x, y, strip->row + GROUP_FLOATS + (ptrdiff_t)i * CHANNEL_COUNT);
    }
}

/* A strip takes too little of each row for the CPU to see the next one coming. */
static void prefetch_span(const Strip *strip, const PixelMap *slice, int y)
{
    if (y >= slice->height || strip->columns == strip->resampler->target->size[AXIS_X] || strip->from->block_width > 1)
        return;
    int size = strip->from->block_bytes, x = strip->resampler->source->at[AXIS_X] + MAX(strip->low, 0);
    const uint8_t *start = (const uint8_t *)slice->pixels + y * slice->pitch + (ptrdiff_t)x * size;
    for (int at = 0; at < (strip->span - 1) * size; at += MEMORY_ALIGNMENT)
        __builtin_prefetch(start + at);
}

static void read_row(Strip *strip, int z, int y)
{
    const Region *source = strip->resampler->source;
    PixelMap slice = format_slice(&source->map, source->at[AXIS_Z] + z);
    float *colours = strip->row + GROUP_FLOATS;
    y += source->at[AXIS_Y];
    prefetch_span(strip, &slice, y + ROWS_AHEAD);
    bool direct = strip->from_packing == PACKING_FOUR_BYTES;
    if (strip->from_packing == PACKING_BYTES) {
        const uint32_t *pixels = decoded_row(strip, &slice, z, y);
        strip->kernels->widen(colours, (const uint8_t *)pixels, strip->span, strip->from_order);
    } else {
        const uint8_t *pixels = (const uint8_t *)slice.pixels + y * slice.pitch;
        for (int done = 0; done < strip->span;) {
            PixelRect piece = span_piece(strip, done, y, 1);
            float *out = colours + done * CHANNEL_COUNT;
            if (direct)
                strip->kernels->widen(out, pixels + piece.x * sizeof(uint32_t), piece.width, strip->from_order);
            else
                format_decode_float(&slice, piece, out, 0);
            done += piece.width;
        }
    }
    if (strip->from->flags & FORMAT_PREMULTIPLIED)
        refine_block_colours(strip, &slice, y);
    if (strip->resampler->recipe.reading.steps) {
        strip->kernels->apply_reading(colours, strip->span, &strip->resampler->recipe.reading);
        /* The last vector reaches past the span, where row after row of steps could end in infinity. */
        memset(colours + (ptrdiff_t)strip->span * CHANNEL_COUNT, 0,
               (size_t)(-strip->span & (GROUP_PIXELS - 1)) * COLOUR_BYTES);
    }
}

/* ---- Summing ---- */

static int strip_groups(const Strip *strip)
{
    return DIVIDE_UP(strip->columns, GROUP_PIXELS);
}

/* How many colours a weighed row holds for each of the target's. */
static int terms_kept(const Strip *strip)
{
    return strip->resampler->tap_by_tap ? strip->resampler->taps[AXIS_X].count : 1;
}

/* The first pixel's taps reach lowest, and the last one's highest. */
static void find_span(Strip *strip, const Taps *taps)
{
    const Tap *first = taps->list + (size_t)strip->x * taps->stride,
              *last = first + (size_t)(strip->columns - 1) * taps->stride;
    int low = first->index, high = last->index;
    for (int i = 1; i < taps->count; i++) {
        low = first[i].weight ? MIN(low, first[i].index) : low;
        high = last[i].weight ? MAX(high, last[i].index) : high;
    }
    strip->low = low;
    strip->span = high - low + 1;
}

static void lay_out_terms(Strip *strip)
{
    const Taps *taps = &strip->resampler->taps[AXIS_X];
    const Tap *first = taps->list + (size_t)strip->x * taps->stride;
    find_span(strip, taps);
    bool apart = strip->resampler->tap_by_tap;
    for (int x = 0; x < strip_groups(strip) * GROUP_PIXELS; x++) {
        const Tap *own = first + (size_t)MIN(x, strip->columns - 1) * taps->stride;
        int term = x / GROUP_PIXELS * taps->count * GROUP_PIXELS + x % GROUP_PIXELS;
        for (int i = 0; i < taps->count; i++, term += GROUP_PIXELS) {
            if (apart || !i)
                strip->offsets[apart ? term : x] =
                    own[i].weight ? (GROUP_PIXELS + own[i].index - strip->low) * COLOUR_BYTES : 0;
            vec_store(strip->weights + (ptrdiff_t)term * CHANNEL_COUNT, vec_splat(own[i].weight));
        }
    }
    for (int slot = 0; slot < ROWS_AT_ONCE; slot++)
        strip->weighed_key[slot] = NO_ROW;
    strip->decoded_key = NO_ROW;
}

static void weigh_row(Strip *strip, float *out, int z, int y)
{
    int groups = strip_groups(strip), taps = strip->resampler->taps[AXIS_X].count;
    read_row(strip, z, y);
    if (strip->resampler->tap_by_tap)
        strip->kernels->weigh(out, strip->row, strip->offsets, strip->weights, groups * GROUP_PIXELS * taps);
    else
        strip->kernels->blend(out, strip->row, strip->offsets, strip->weights, groups, taps);
}

static void add_pending(const Strip *strip, float *sum, WeighedRows *pending)
{
    strip->kernels->accumulate(sum, pending, strip_groups(strip), terms_kept(strip));
    pending->continues = true;
    pending->count = 0;
}

/* A weighed row's slot follows from its unwrapped index, so that neighbours never share one. Returns the rows that have
 * yet to be added to the sum. */
static WeighedRows gather_rows(Strip *strip, float *sum, int z, int y)
{
    const Taps *taps = strip->resampler->taps;
    const int *size = strip->resampler->source->size;
    const Tap *deep = taps[AXIS_Z].list + (size_t)z * taps[AXIS_Z].stride;
    const Tap *down = taps[AXIS_Y].list + (size_t)y * taps[AXIS_Y].stride;
    WeighedRows pending = {};
    for (int k = 0; k < taps[AXIS_Z].count && deep[k].weight; k++) {
        if (k)
            add_pending(strip, sum, &pending);
        unsigned slots_pending = 0;
        pending.slice_weight = deep[k].weight;
        for (int j = 0; j < taps[AXIS_Y].count && down[j].weight; j++) {
            int slot = (down[j].index + 1) % ROWS_AT_ONCE;
            if (slots_pending >> slot & 1) {
                add_pending(strip, sum, &pending);
                slots_pending = 0;
            }
            int slice = wrap(deep[k].index, size[AXIS_Z]), row = wrap(down[j].index, size[AXIS_Y]);
            int64_t key = (int64_t)slice << 32 | row;
            if (strip->weighed_key[slot] != key)
                weigh_row(strip, strip->weighed[slot], slice, row);
            strip->weighed_key[slot] = key;
            slots_pending |= 1U << slot;
            pending.row[pending.count] = strip->weighed[slot];
            pending.weight[pending.count++] = down[j].weight;
        }
    }
    return pending;
}

/* ---- Writing ---- */

/* Bayer's matrix, moved one column for each slice. */
static void choose_bias(Strip *strip, int x, int z)
{
    static const uint8_t order[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    bool ordered = strip->resampler->recipe.dither == DITHER_ORDERED;
    for (int y = 0; y < BLOCK_ROWS; y++) {
        for (int i = 0; i < GROUP_PIXELS; i++) {
            float bias = ordered ? (15.5F - order[y][(x + i + z) & 3]) / 16 : 0.5F;
            vec_store(&strip->bias[y][(ptrdiff_t)i * CHANNEL_COUNT], vec_splat(bias));
        }
    }
}

/* Floyd and Steinberg's weights. A negative colour is left where rounding towards zero will find its code. */
static void diffuse(const Strip *strip, float *colours)
{
    const Writing *writing = &strip->resampler->recipe.writing;
    float ahead[CHANNEL_COUNT] = {}, below_ahead[CHANNEL_COUNT] = {}, *errors = strip->errors + CHANNEL_COUNT;
    for (int x = 0; x < strip->columns; x++, colours += CHANNEL_COUNT, errors += CHANNEL_COUNT) {
        for (int c = 0; c < CHANNEL_COUNT; c++) {
            float largest = writing->largest_code[c], least = writing->least[c] * largest;
            float wanted = CLAMP(colours[c] * largest + errors[c] + ahead[c], least, largest);
            float code = (float)(int)(wanted - least + 0.5F) + least, error = (wanted - code) / 16;
            colours[c] = (code < 0 && !writing->lift[c] ? code - 0.75F : code) / largest;
            ahead[c] = 7 * error;
            errors[c - CHANNEL_COUNT] += 3 * error;
            errors[c] = 5 * error + below_ahead[c];
            below_ahead[c] = error;
        }
    }
}

/* `part` is at most one row of blocks, in the slice's own coordinates. */
static void write_rows(Strip *strip, const PixelMap *slice, PixelRect part, int z)
{
    const Region *target = strip->resampler->target;
    const Recipe *recipe = &strip->resampler->recipe;
    bool direct = strip->to_packing == PACKING_FOUR_BYTES, bytes = strip->to_packing != PACKING_OTHER;
    bool has_steps = !bytes || recipe->writing.steps || recipe->writing.grey || recipe->dither == DITHER_DIFFUSION;
    for (int i = 0; i < part.height; i++) {
        float *sum = strip->sums + (ptrdiff_t)(bytes ? 0 : i) * strip->stride * CHANNEL_COUNT;
        const float *bias = strip->bias[(part.y + i) % BLOCK_ROWS];
        WeighedRows rows = gather_rows(strip, sum, z, part.y + i - target->at[AXIS_Y]);
        if (has_steps || rows.continues || rows.slice_weight != 1 || terms_kept(strip) > 1) {
            add_pending(strip, sum, &rows);
            rows = (WeighedRows){{sum}, {1}, 1};
        }
        if (has_steps)
            strip->kernels->apply_writing(sum, part.width, &recipe->writing);
        if (recipe->dither == DITHER_DIFFUSION)
            diffuse(strip, sum);
        uint8_t *out = direct ? (uint8_t *)slice->pixels + (part.y + i) * slice->pitch + part.x * sizeof(uint32_t)
                              : (uint8_t *)(strip->narrowed + i * strip->stride);
        if (bytes)
            strip->kernels->narrow(out, &rows, part.width, strip->to_order, bias);
        else if (recipe->writing.clamps)
            strip->kernels->round_to_codes(sum, part.width, &recipe->writing, bias);
    }
    if (!bytes)
        format_encode_float(slice, part, strip->sums, (ptrdiff_t)strip->stride * COLOUR_BYTES);
    else if (!direct)
        format_encode_argb8(slice, part, strip->narrowed, strip->stride * (ptrdiff_t)sizeof(uint32_t));
}

/* ---- Strips ---- */

/* When no step tells red from blue, colours stay in the target's order throughout, which saves a shuffle or two. */
static void choose_orders(Strip *strip)
{
    const Recipe *recipe = &strip->resampler->recipe;
    strip->from_packing = packing_of(strip->from);
    strip->to_packing = packing_of(strip->to);
    strip->from_order = byte_order(strip->from);
    strip->to_order = byte_order(strip->to);
    bool all_bytes = strip->from_packing != PACKING_OTHER && strip->to_packing != PACKING_OTHER;
    if (all_bytes && !recipe->reading.steps && !recipe->writing.grey && !strip->to_order.red_first) {
        strip->from_order.red_first = !strip->from_order.red_first;
        strip->to_order.red_first = true;
    }
}

static void choose_strides(Strip *strip)
{
    const Resampler *resampler = strip->resampler;
    int64_t width = resampler->target->size[AXIS_X], source_width = resampler->source->size[AXIS_X];
    int64_t columns = MIN(MOST_TERMS / resampler->taps[AXIS_X].count, MOST_TERMS * width / source_width);
    columns = MIN(columns, MAX(MOST_COLUMNS / terms_kept(strip), GROUP_PIXELS));
    if (resampler->recipe.dither == DITHER_DIFFUSION || columns > width)
        columns = width + GROUP_PIXELS;
    strip->stride = (int)MAX(columns / GROUP_PIXELS, 1) * GROUP_PIXELS + GROUP_PIXELS;
    strip->span_stride = (int)ALIGN_UP(MIN(strip->stride * source_width / width, source_width) + 8, GROUP_PIXELS);
}

static void *carve(uint8_t *memory, size_t *used, size_t size)
{
    size_t start = *used;
    *used += ALIGN_UP(size, MEMORY_ALIGNMENT);
    return memory ? memory + start : nullptr;
}

/* `blend` reads a pixel's spare taps from beyond the span, so the whole row must hold finite numbers. */
static size_t row_bytes(const Strip *strip)
{
    return ((size_t)GROUP_PIXELS + strip->span_stride + strip->resampler->taps[AXIS_X].count) * COLOUR_BYTES;
}

/* Shares out one block of memory, and returns its size. With NULL it only measures. */
static size_t place_buffers(Strip *strip, uint8_t *memory)
{
    size_t used = 0, terms = (size_t)strip->stride * strip->resampler->taps[AXIS_X].count;
    strip->offsets = carve(memory, &used, terms * sizeof(uint32_t));
    strip->weights = carve(memory, &used, terms * COLOUR_BYTES);
    strip->row = carve(memory, &used, row_bytes(strip));
    for (int slot = 0; slot < ROWS_AT_ONCE; slot++)
        strip->weighed[slot] =
            carve(memory, &used, ((size_t)strip->stride * terms_kept(strip) + NARROW_SLACK) * COLOUR_BYTES);
    strip->decoded = carve(memory, &used, (size_t)strip->span_stride * BLOCK_ROWS * sizeof(uint32_t));
    strip->sums = carve(memory, &used, ((size_t)strip->stride * BLOCK_ROWS + NARROW_SLACK) * COLOUR_BYTES);
    strip->narrowed = carve(memory, &used, (size_t)strip->stride * BLOCK_ROWS * sizeof(uint32_t));
    strip->errors = carve(memory, &used, (size_t)strip->stride * COLOUR_BYTES);
    return used;
}

bool resample_rows(const Resampler *resampler, int z, RowRange rows)
{
    const Region *target = resampler->target;
    Strip strip = {resampler, CPU_PICK(resample_kernels), format_info(resampler->source->map.format),
                   format_info(target->map.format)};
    choose_orders(&strip);
    choose_strides(&strip);
    alignas(MEMORY_ALIGNMENT) uint8_t nearby[STACK_BYTES];
    size_t size = place_buffers(&strip, nullptr);
    uint8_t *memory = size <= sizeof nearby ? nearby : memory_alloc_aligned(size);
    if (!memory)
        return false;
    place_buffers(&strip, memory);
    memset(strip.row, 0, row_bytes(&strip));
    memset(strip.errors, 0, (size_t)strip.stride * COLOUR_BYTES);

    /* Strips and their rows meet on the target's blocks. */
    PixelMap slice = format_slice(&target->map, target->at[AXIS_Z] + z);
    int top = target->at[AXIS_Y] + rows.first, bottom = top + rows.count;
    for (; strip.x < target->size[AXIS_X]; strip.x += strip.columns) {
        PixelRect part = {.x = target->at[AXIS_X] + strip.x};
        int left = target->size[AXIS_X] - strip.x;
        part.width = strip.columns = left < strip.stride ? left : strip.stride - GROUP_PIXELS - part.x % GROUP_PIXELS;
        lay_out_terms(&strip);
        choose_bias(&strip, part.x, target->at[AXIS_Z] + z);
        for (part.y = top; part.y < bottom; part.y += part.height) {
            part.height = MIN(bottom - part.y, BLOCK_ROWS - part.y % BLOCK_ROWS);
            write_rows(&strip, &slice, part, z);
        }
    }
    if (memory != nearby)
        memory_free_aligned(memory);
    return true;
}
