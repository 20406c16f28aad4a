/* Sorts a chunk's triangles by tile. The sort is stable, so a tile sees them in the order that they were drawn. */
#include "raster/base/macros.h"
#include "raster/geometry/chunk.h"

static TileBox tiles_under(const Triangle *triangle)
{
    return tile_box_over((RasterRect){triangle->left, triangle->top, triangle->right, triangle->bottom});
}

/* Whether the tile's best corner is inside. The tile is taken half a pixel wider all round, for its samples. */
static bool reaches(Edge edge, int64_t x, int64_t y)
{
    int64_t corner_x = (x + (edge.a > 0)) * TILE_SIZE * SUBPIXELS - SUBPIXELS / 2;
    int64_t corner_y = (y + (edge.b > 0)) * TILE_SIZE * SUBPIXELS - SUBPIXELS / 2;
    return edge.a * corner_x + edge.b * corner_y + edge.c >= 0;
}

static uint32_t bin_at(TileBox all, unsigned x, unsigned y)
{
    return (y - all.top) * (unsigned)(all.right - all.left) + (x - all.left);
}

[[gnu::noinline]] static TileVisit *visit_tiles(TileVisit *next, const Triangle *triangle, uint32_t number, TileBox all)
{
    TileBox box = tiles_under(triangle);
    Edge edges[3] = {};
    if (!(triangle->tag & TRIANGLE_SMALL))
        triangle_edges(triangle, edges);
    for (unsigned y = box.top; y < box.bottom; y++) {
        for (unsigned x = box.left; x < box.right; x++) {
            *next = (TileVisit){number, bin_at(all, x, y)};
            next += (int)reaches(edges[0], x, y) & (int)reaches(edges[1], x, y) & (int)reaches(edges[2], x, y);
        }
    }
    return next;
}

static bool list_visits(const Chunk *chunk, GeometryScratch *scratch, TileBox all)
{
    const Triangle *triangle = chunk->triangles.items;
    size_t triangles = chunk->triangles.count;
    scratch->visits.count = 0;
    if (!array_reserve(&scratch->visits, triangles))
        return false;
    TileVisit *next = scratch->visits.items;
    for (uint32_t i = 0; i < triangles; i++, triangle++) {
        unsigned left = triangle->left, top = triangle->top;
        if (LIKELY(((left ^ (triangle->right - 1U)) | (top ^ (triangle->bottom - 1U))) < TILE_SIZE)) {
            *next++ = (TileVisit){i, bin_at(all, left / TILE_SIZE, top / TILE_SIZE)};
            continue;
        }
        scratch->visits.count = (size_t)(next - scratch->visits.items);
        if (!array_reserve(&scratch->visits, tile_box_area(tiles_under(triangle)) + triangles - i))
            return false;
        next = visit_tiles(scratch->visits.items + scratch->visits.count, triangle, i, all);
    }
    scratch->visits.count = (size_t)(next - scratch->visits.items);
    return true;
}

bool chunk_bin(Chunk *chunk, GeometryScratch *scratch)
{
    TileBox box = chunk->tiles;
    size_t tiles = tile_box_area(box);
    chunk->tiles = (TileBox){};
    chunk->bins.count = chunk->entries.count = 0;
    if (!chunk->triangles.count)
        return true;
    if (!list_visits(chunk, scratch, box) || !array_append(&chunk->bins, nullptr, tiles + 2) ||
        !array_reserve(&chunk->entries, scratch->visits.count))
        return false;

    /* Each bin is counted two places on and filled from one place on, which leaves its start in its own place. */
    const TileVisit *visits = scratch->visits.items, *end = visits + scratch->visits.count;
    uint32_t *bins = chunk->bins.items, *entries = chunk->entries.items;
    for (const TileVisit *visit = visits; visit != end; visit++)
        (bins + 2)[visit->bin]++;
    for (size_t i = 2; i < tiles + 2; i++)
        bins[i] += bins[i - 1];
    for (const TileVisit *visit = visits; visit != end; visit++)
        entries[(bins + 1)[visit->bin]++] = visit->triangle;
    chunk->tiles = box;
    return true;
}
