/* A band is small enough to stay in the cache, and a whole number of blocks high. */
#include "d3dx/texture/bands.h"

#include "raster/base/fp_mode.h"
#include "raster/base/services.h"

enum { BAND_PIXELS = 1 << 15, BAND_GRAIN = 4 };

typedef struct Band {
    Region floats;
    int top, z;
    RowVisitor *visit;
    void *context;
    atomic_bool failed;
} Band;

static void visit_row(void *context, unsigned row, unsigned thread)
{
    Band *band = context;
    if (!band->visit(band->context, (D3DXVECTOR4 *)format_address(&band->floats.map, 0, (int)row), band->top + (int)row,
                     band->z))
        band->failed = true;
}

static bool visit_band(Band *band, const Level *level, RowOrder order)
{
    Region part = level->region;
    part.at[AXIS_Y] += band->top;
    part.at[AXIS_Z] += band->z;
    memcpy(part.size, band->floats.size, sizeof part.size);
    if (level->access == LEVEL_READ && !transfer(&band->floats, &part, D3DX_FILTER_NONE, 0))
        return false;
    if (order == ROWS_IN_TURN) {
        for (int row = 0; row < part.size[AXIS_Y]; row++)
            visit_row(band, row, 0);
    } else {
        FP_MODE_SCOPE();
        services_parallel_for(part.size[AXIS_Y], visit_row, band);
    }
    return !band->failed && (level->access == LEVEL_READ || transfer(&part, &band->floats, D3DX_FILTER_NONE, 0));
}

HRESULT level_visit_rows(const Level *level, RowOrder order, RowVisitor *visit, void *context)
{
    const int *size = level->region.size;
    int rows = ALIGN_UP(MIN(DIVIDE_UP(BAND_PIXELS, size[AXIS_X]), size[AXIS_Y]), BAND_GRAIN);
    Band band = {region_allocate(FORMAT_A32B32G32R32F, (int[]){size[AXIS_X], rows, 1}, nullptr), .visit = visit,
                 .context = context};
    bool done = band.floats.map.pixels;
    for (band.z = 0; band.z < size[AXIS_Z]; band.z++) {
        for (band.top = 0; band.top < size[AXIS_Y] && done; band.top += rows) {
            band.floats.size[AXIS_Y] = MIN(rows, size[AXIS_Y] - band.top);
            done = visit_band(&band, level, order);
        }
    }
    free(band.floats.map.pixels);
    REJECT_IF_IN(level->call, !done, E_OUTOFMEMORY, "no memory for a band of rows");
    return D3D_OK;
}
