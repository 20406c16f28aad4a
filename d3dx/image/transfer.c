/* Chooses the cheapest route that gives D3DX's result, and shares its rows among the threads.
 *
 * A plain conversion, a halving of 8-bit colours and a point sampling within one format each have a short route.
 * Everything else is resampled in floats (resample.c).
 */
#include "d3dx/image/transfer.h"

#include "d3dx/image/resample.h"
#include "raster/base/env.h"
#include "raster/base/fp_mode.h"
#include "raster/base/services.h"

#include <stdlib.h>
#include <string.h>

/* A band must be worth waking a thread for. Work is counted in pixels copied. */
enum { LEAST_BAND_WORK = 1 << 18, BANDS_PER_THREAD = 4, COST_OF_RESAMPLING = 8, COST_OF_COMPRESSING = 16 };

typedef struct Job Job;
typedef bool Route(const Job *job, int z, RowRange rows);

struct Job {
    Region target, source;
    Resampler resampler;
    Route *route;
    int bands, band_rows;
    atomic_bool failed;
};

const FormatInfo *transfer_format(D3DFORMAT format)
{
    if (format == D3DFMT_D16_LOCKABLE || format == D3DFMT_D32F_LOCKABLE)
        return format_info(format == D3DFMT_D16_LOCKABLE ? FORMAT_L16 : FORMAT_R32F);
    const FormatInfo *info = format_public_info(format);
    bool usable = info && info->kind != FORMAT_KIND_DEPTH && info->kind != FORMAT_KIND_NULL &&
                  info->kind != FORMAT_KIND_ATI && !(info->flags & FORMAT_PLANAR);
    return usable ? info : nullptr;
}

Region region_allocate(PixelFormat format, const int size[AXIS_COUNT], const uint32_t *palette)
{
    Region region = region_whole(map_packed(format, nullptr, size[AXIS_X], size[AXIS_Y], size[AXIS_Z]));
    size_t rows = (size_t)format_row_count(format_info(format), size[AXIS_Y]) * size[AXIS_Z];
    region.map.pixels = calloc(MAX(rows, 1), MAX(region.map.pitch, 1));
    region.map.palette = palette;
    return region;
}

static PixelMap region_slice(const Region *region, int z)
{
    return format_slice(&region->map, region->at[AXIS_Z] + z);
}

/* ---- Routes ---- */

static bool route_convert(const Job *job, int z, RowRange rows)
{
    PixelMap target = region_slice(&job->target, z), source = region_slice(&job->source, z);
    PixelRect from = region_rect(&job->source);
    from.y += rows.first;
    from.height = rows.count;
    format_convert(&target, job->target.at[AXIS_X], job->target.at[AXIS_Y] + rows.first, &source, from);
    return true;
}

static bool route_halve(const Job *job, int z, RowRange rows)
{
    PixelMap target = region_slice(&job->target, z), source = region_slice(&job->source, z);
    format_stretch(&target, region_rect(&job->target), &source, region_rect(&job->source), FORMAT_FILTER_LINEAR, rows);
    return true;
}

/* Other formats of bytes are halved as A8R8G8B8, in tiles that lie on the target's blocks. */
static bool route_halve_decoded(const Job *job, int z, RowRange rows)
{
    enum { TILE_WIDTH = 128 };
    uint32_t large[2 * BLOCK_ROWS][2 * TILE_WIDTH], small[BLOCK_ROWS][TILE_WIDTH];
    PixelMap large_map = map_packed(FORMAT_A8R8G8B8, large, 2 * TILE_WIDTH, 2 * BLOCK_ROWS, 1);
    PixelMap small_map = map_packed(FORMAT_A8R8G8B8, small, TILE_WIDTH, BLOCK_ROWS, 1);
    PixelMap target = region_slice(&job->target, z), source = region_slice(&job->source, z);
    PixelRect to = region_rect(&job->target), from = region_rect(&job->source), tile = {};
    for (int y = rows.first; y < rows.first + rows.count; y += tile.height) {
        tile.height = MIN(rows.first + rows.count - y, BLOCK_ROWS - (to.y + y) % BLOCK_ROWS);
        for (int x = 0; x < to.width; x += tile.width) {
            tile.width = MIN(to.width - x, TILE_WIDTH - (to.x + x) % BLOCK_ROWS);
            PixelRect doubled = {0, 0, 2 * tile.width, 2 * tile.height};
            format_convert(&large_map, 0, 0, &source,
                           (PixelRect){from.x + 2 * x, from.y + 2 * y, doubled.width, doubled.height});
            format_stretch(&small_map, tile, &large_map, doubled, FORMAT_FILTER_LINEAR, (RowRange){0, tile.height});
            format_convert(&target, to.x + x, to.y + y, &small_map, tile);
        }
    }
    return true;
}

static inline void pick_pixels(uint8_t *to, const uint8_t *from, const Tap *taps, int count, size_t size)
{
    for (int x = 0; x < count; x++)
        memcpy(to + x * size, from + taps[x].index * size, size);
}

static bool route_pick(const Job *job, int z, RowRange rows)
{
    const Taps *taps = job->resampler.taps;
    PixelMap target = region_slice(&job->target, z), source = region_slice(&job->source, taps[AXIS_Z].list[z].index);
    size_t size = format_info(target.format)->block_bytes;
    for (int y = rows.first; y < rows.first + rows.count; y++) {
        uint8_t *to = format_address(&target, job->target.at[AXIS_X], job->target.at[AXIS_Y] + y);
        const uint8_t *from =
            format_address(&source, job->source.at[AXIS_X], job->source.at[AXIS_Y] + taps[AXIS_Y].list[y].index);
        if (size == sizeof(uint32_t))
            pick_pixels(to, from, taps[AXIS_X].list, job->target.size[AXIS_X], sizeof(uint32_t));
        else
            pick_pixels(to, from, taps[AXIS_X].list, job->target.size[AXIS_X], size);
    }
    return true;
}

static bool route_resample(const Job *job, int z, RowRange rows)
{
    return resample_rows(&job->resampler, z, rows);
}

static bool same_palette(const PixelMap *a, const PixelMap *b)
{
    return !a->palette || !b->palette || !memcmp(a->palette, b->palette, 256 * sizeof *a->palette);
}

static bool is_halved(const Job *job, int axis)
{
    return job->source.size[axis] == 2 * job->target.size[axis];
}

static bool only_halves(const Job *job)
{
    bool halves = true;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        halves &= is_halved(job, axis) || job->source.size[axis] == job->target.size[axis];
    return halves;
}

/* The box filter is the linear one where that is a plain average, and otherwise the triangle. */
static DWORD resolve_box(const Job *job, DWORD filter)
{
    if ((filter & FILTER_KIND_MASK) != D3DX_FILTER_BOX)
        return filter;
    return (filter & ~FILTER_KIND_MASK) | (only_halves(job) ? D3DX_FILTER_LINEAR : D3DX_FILTER_TRIANGLE);
}

static Route *choose_route(const Job *job, DWORD kind, bool scaled)
{
    const Recipe *recipe = &job->resampler.recipe;
    const FormatInfo *info = format_info(job->target.map.format);
    bool same_format = info->format == job->source.map.format;
    if (recipe->reading.steps || recipe->writing.steps ||
        (same_format && info->kind == FORMAT_KIND_PALETTE && !same_palette(&job->target.map, &job->source.map)))
        return route_resample;
    if (!scaled)
        return same_format || recipe->converts_plainly ? route_convert : route_resample;
    if (same_format && kind == D3DX_FILTER_POINT && info->block_width == 1)
        return route_pick;
    bool halves =
        is_halved(job, AXIS_X) && is_halved(job, AXIS_Y) && job->source.size[AXIS_Z] == job->target.size[AXIS_Z];
    if (same_format && kind == D3DX_FILTER_LINEAR && halves && format_is_bytes(info) && !recipe->dither)
        return format_is_four_bytes(info) ? route_halve : route_halve_decoded;
    return route_resample;
}

/* A triangle that halves has weights in sixteenths, so its sums often fall exactly between two codes, where the order
 * of adding decides. And a float may be infinite, which even a tap of no weight would spread. */
static bool needs_each_tap(const Job *job, DWORD kind, bool scaled)
{
    return (scaled && kind == D3DX_FILTER_TRIANGLE && only_halves(job)) ||
           format_is_float(format_info(job->source.map.format));
}

/* ---- Bands ---- */

/* Bands meet on the target's blocks. */
static void run_band(void *context, unsigned item, unsigned thread)
{
    Job *job = context;
    int top = (int)item % job->bands * job->band_rows - job->target.at[AXIS_Y] % BLOCK_ROWS;
    int first = MAX(top, 0), end = MIN(top + job->band_rows, job->target.size[AXIS_Y]);
    if (!job->route(job, (int)item / job->bands, (RowRange){first, end - first}))
        job->failed = true;
}

static uint64_t slice_work(const Job *job)
{
    uint64_t written = (uint64_t)job->target.size[AXIS_X] * job->target.size[AXIS_Y];
    uint64_t read = (uint64_t)job->source.size[AXIS_X] * job->source.size[AXIS_Y];
    bool copies = job->route == route_convert && job->target.map.format == job->source.map.format;
    bool compresses = format_is_compressed(format_info(job->target.map.format)) && !copies;
    return MAX(written, read) * (job->route == route_resample ? COST_OF_RESAMPLING : 1) +
           (compresses ? written * COST_OF_COMPRESSING : 0);
}

static bool run_bands(Job *job)
{
    uint64_t work = slice_work(job);
    bool in_order = job->route == route_resample && job->resampler.recipe.dither == DITHER_DIFFUSION;
    int wanted = in_order ? 1 : (int)CLAMP(work / LEAST_BAND_WORK, 1, env_get()->threads * BANDS_PER_THREAD);
    int rows = job->target.at[AXIS_Y] % BLOCK_ROWS + job->target.size[AXIS_Y];
    job->band_rows = ALIGN_UP(DIVIDE_UP(rows, wanted), BLOCK_ROWS);
    job->bands = DIVIDE_UP(rows, job->band_rows);

    unsigned items = job->bands * job->target.size[AXIS_Z];
    if (work * job->target.size[AXIS_Z] >= 2 * LEAST_BAND_WORK)
        services_parallel_for(items, run_band, job);
    else
        pool_for(nullptr, items, run_band, job);
    return !job->failed;
}

/* Without a filter the two boxes share a corner, and what the source does not reach is transparent black. */
static void crop_to_overlap(Job *job)
{
    bool covered = true;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        covered &= job->source.size[axis] >= job->target.size[axis];
    for (int z = 0; !covered && z < job->target.size[AXIS_Z]; z++) {
        PixelMap slice = region_slice(&job->target, z);
        format_fill(&slice, region_rect(&job->target), 0);
    }
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        job->source.size[axis] = job->target.size[axis] = MIN(job->source.size[axis], job->target.size[axis]);
}

/* A square image has the same taps both ways. */
static bool make_taps(Job *job, DWORD filter, Taps owned[AXIS_COUNT])
{
    const int *to = job->target.size, *from = job->source.size;
    TapEdges wrapping = job->resampler.tap_by_tap ? TAPS_WRAP_SORTED : TAPS_WRAP;
    bool square = to[AXIS_X] == to[AXIS_Y] && from[AXIS_X] == from[AXIS_Y] &&
                  !(filter & D3DX_FILTER_MIRROR_U) == !(filter & D3DX_FILTER_MIRROR_V);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        int own = square && axis == AXIS_Y ? AXIS_X : axis;
        TapEdges edges = filter & (D3DX_FILTER_MIRROR_U << axis) ? TAPS_MIRROR : wrapping;
        if (own == axis && !taps_make(&owned[axis], to[axis], from[axis], filter & FILTER_KIND_MASK, edges))
            return false;
        job->resampler.taps[axis] = owned[own];
    }
    return true;
}

bool transfer(const Region *target, const Region *source, DWORD filter, D3DCOLOR colour_key)
{
    FP_MODE_SCOPE();
    Job job = {.target = *target, .source = *source};
    job.target.map.clears_unused = true;
    if ((filter & FILTER_KIND_MASK) == D3DX_FILTER_NONE && !region_is_empty(target))
        crop_to_overlap(&job);
    if (region_is_empty(&job.target))
        return true;

    filter = resolve_box(&job, filter);
    bool scaled = memcmp(job.target.size, job.source.size, sizeof job.target.size) != 0;
    job.resampler = (Resampler){&job.target, &job.source};
    recipe_make(&job.resampler.recipe, format_info(target->map.format), format_info(source->map.format), filter,
                colour_key, scaled);
    job.route = choose_route(&job, filter & FILTER_KIND_MASK, scaled);

    job.resampler.tap_by_tap = needs_each_tap(&job, filter & FILTER_KIND_MASK, scaled);

    Taps owned[AXIS_COUNT] = {};
    bool has_taps = job.route == route_resample || job.route == route_pick;
    bool done = (!has_taps || make_taps(&job, filter, owned)) && run_bands(&job);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        taps_free(&owned[axis]);
    return done;
}
