/* Rows go to the pool in bands. */
#include "d3d9/inspect/rows.h"

#include "raster/base/pool.h"

enum { BAND_PIXELS = 32768 };

typedef struct Bands {
    RasterRect rect;
    int rows;
    RowTask *task;
    void *context;
} Bands;

static void run_band(void *context, unsigned band, unsigned thread)
{
    const Bands *bands = context;
    const int top = bands->rect.top + (int)band * bands->rows;
    for (int y = top; y < MIN(top + bands->rows, bands->rect.bottom); y++)
        bands->task(bands->context, y);
}

void rows_in_parallel(RasterRect rect, RowTask *task, void *context)
{
    if (rect_is_empty(rect))
        return;
    Bands bands = {rect, DIVIDE_UP(BAND_PIXELS, rect.right - rect.left), task, context};
    Pool *pool = pool_acquire();
    pool_for(pool, (unsigned)DIVIDE_UP(rect.bottom - rect.top, bands.rows), run_band, &bands);
    pool_release(pool);
}
