/* Sorts a chunk's triangles by tile. The sort is stable, so a tile sees them in the order that they were drawn. */
#include "raster/base/macros.h"
#include "raster/geometry/chunk.h"

static TileBox tiles_under(const Triangle *triangle)
{
    return (TileBox){triangle->left / TILE_SIZE, triangle->top / TILE_SIZE, DIVIDE_UP(triangle->right, TILE_SIZE),
                     DIVIDE_UP(triangle->bottom, TILE_SIZE)};
}

/* Whether the tile's best corner is inside. The tile is taken half a pixel wider all round, for its samples. */
static bool reaches(Edge edge, int x, int y)
{
    int64_t corner_x = (x + (edge.a > 0)) * TILE_SIZE * SUBPIXELS - SUBPIXELS / 2;
    int64_t corner_y = (y + (edge.b > 0)) * TILE_SIZE * SUBPIXELS - SUBPIXELS / 2;
    return edge.a * corner_x + edge.b * corner_y + edge.c >= 0;
}

static TileVisit *visit_tiles(TileVisit *next, const Triangle *triangle, uint32_t number, TileBox box)
{
    Edge edges[3] = {0};
    if (!(triangle->tag & TRIANGLE_SMALL))
        triangle_edges(triangle, edges);
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            *next = (TileVisit){number, (uint16_t)x, (uint16_t)y};
            next += (int)reaches(edges[0], x, y) & (int)reaches(edges[1], x, y) & (int)reaches(edges[2], x, y);
        }
    }
    return next;
}

static bool list_visits(const Chunk *chunk, GeometryScratch *scratch, TileBox *all)
{
    size_t triangles = chunk->triangles.count;
    scratch->visits.count = 0;
    if (!array_reserve(&scratch->visits, triangles))
        return false;
    TileVisit *next = scratch->visits.items;
    TileBox whole = {UINT16_MAX, UINT16_MAX, 0, 0};
    for (uint32_t i = 0; i < triangles; i++) {
        TileBox box = tiles_under(&chunk->triangles.items[i]);
        whole = tile_box_union(whole, box);
        size_t tiles = (size_t)(box.right - box.left) * (size_t)(box.bottom - box.top);
        if (tiles == 1) {
            *next++ = (TileVisit){i, box.left, box.top};
            continue;
        }
        scratch->visits.count = (size_t)(next - scratch->visits.items);
        if (!array_reserve(&scratch->visits, tiles + triangles - i))
            return false;
        next = visit_tiles(scratch->visits.items + scratch->visits.count, &chunk->triangles.items[i], i, box);
    }
    scratch->visits.count = (size_t)(next - scratch->visits.items);
    *all = whole;
    return true;
}

bool chunk_bin(Chunk *chunk, GeometryScratch *scratch)
{
    TileBox box;
    if (!chunk->triangles.count)
        return true;
    if (!list_visits(chunk, scratch, &box))
        return false;

    const TileVisit *visits = scratch->visits.items;
    size_t width = box.right - box.left, tiles = width * (size_t)(box.bottom - box.top), count = scratch->visits.count;
    size_t origin = box.top * width + box.left;
    chunk->bins.count = chunk->entries.count = 0;
    if (!array_append(&chunk->bins, NULL, tiles + 2) || !array_reserve(&chunk->entries, count))
        return false;

    /* Each bin is counted two places on and filled from one place on, which leaves its start in its own place. */
    uint32_t *bins = chunk->bins.items, *entries = chunk->entries.items;
    for (size_t i = 0; i < count; i++)
        bins[visits[i].y * width + visits[i].x - origin + 2]++;
    for (size_t i = 2; i < tiles + 2; i++)
        bins[i] += bins[i - 1];
    for (size_t i = 0; i < count; i++)
        entries[bins[visits[i].y * width + visits[i].x - origin + 1]++] = visits[i].triangle;
    chunk->tiles = box;
    return true;
}
