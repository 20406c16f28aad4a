/* A band is small enough to stay in the cache, and a whole number of blocks high. */
#include "d3dx/texture/bands.h"

enum { BAND_PIXELS = 1 << 15, BAND_GRAIN = 4 };

HRESULT level_visit_rows(const Level *level, RowVisitor *visit, void *context)
{
    const int *size = level->region.size;
    int rows = ALIGN_UP(MIN(DIVIDE_UP(BAND_PIXELS, size[AXIS_X]), size[AXIS_Y]), BAND_GRAIN);
    Region band = region_allocate(FORMAT_A32B32G32R32F, (int[]){size[AXIS_X], rows, 1}, nullptr), part = level->region;
    bool done = band.map.pixels;
    part.size[AXIS_Z] = 1;
    for (int z = 0; z < size[AXIS_Z]; z++) {
        for (int top = 0; top < size[AXIS_Y] && done; top += rows) {
            part.at[AXIS_Y] = level->region.at[AXIS_Y] + top;
            part.at[AXIS_Z] = level->region.at[AXIS_Z] + z;
            part.size[AXIS_Y] = band.size[AXIS_Y] = MIN(rows, size[AXIS_Y] - top);
            done = level->access == LEVEL_WRITE || transfer(&band, &part, D3DX_FILTER_NONE, 0);
            for (int y = 0; y < band.size[AXIS_Y] && done; y++)
                visit(context, (D3DXVECTOR4 *)format_address(&band.map, 0, y), top + y, z);
            done = done && (level->access == LEVEL_READ || transfer(&part, &band, D3DX_FILTER_NONE, 0));
        }
    }
    free(band.map.pixels);
    REJECT_IF_IN(level->call, !done, E_OUTOFMEMORY, "no memory for a band of rows");
    return D3D_OK;
}
