/* Moves pixels between a target's rows and a tile's planes. Their bits do not change on the way. */
#include "raster/base/platform.h"
#include "raster/tile/workspace.h"

enum { ROWS_AHEAD = 6 };

typedef uint64_t Pairs __attribute__((vector_size(VECTOR_BYTES)));

/* Two rows become quads by taking two pixels from each in turn. */
#if LANES == 16
#define ZIP_LOW 0, 8, 1, 9, 2, 10, 3, 11
#define ZIP_HIGH 4, 12, 5, 13, 6, 14, 7, 15
#define UNZIP(first) LANE_RUN8(first, 2)
#elif LANES == 8
#define ZIP_LOW 0, 4, 1, 5
#define ZIP_HIGH 2, 6, 3, 7
#define UNZIP(first) LANE_RUN4(first, 2)
#else
#define ZIP_LOW 0, 2
#define ZIP_HIGH 1, 3
#define UNZIP(first) (first), (first) + 2
#endif

SIMD_INLINE void load_quad_row(uint32_t *plane, uint8_t *const rows[2], int bytes)
{
    for (size_t x = 0; x < TILE_SIZE; x += LANES) {
        VecU upper[MAX_PIXEL_WORDS], lower[MAX_PIXEL_WORDS];
        load_pixels(rows[0] + x * bytes, bytes, upper);
        load_pixels(rows[1] + x * bytes, bytes, lower);
        UNROLLED (word, 0, DIVIDE_UP(bytes, 4)) {
            VecU *quads = (VecU *)(plane + (size_t)word * PLANE_WORDS + 2 * x);
            quads[0] = (VecU)__builtin_shufflevector((Pairs)upper[word], (Pairs)lower[word], ZIP_LOW);
            quads[1] = (VecU)__builtin_shufflevector((Pairs)upper[word], (Pairs)lower[word], ZIP_HIGH);
        }
    }
}

SIMD_INLINE void store_quad_row(const uint32_t *plane, uint8_t *const rows[2], int bytes)
{
    for (size_t x = 0; x < TILE_SIZE; x += LANES) {
        VecU upper[MAX_PIXEL_WORDS], lower[MAX_PIXEL_WORDS];
        UNROLLED (word, 0, DIVIDE_UP(bytes, 4)) {
            const VecU *quads = (const VecU *)(plane + (size_t)word * PLANE_WORDS + 2 * x);
            upper[word] = (VecU)__builtin_shufflevector((Pairs)quads[0], (Pairs)quads[1], UNZIP(0));
            lower[word] = (VecU)__builtin_shufflevector((Pairs)quads[0], (Pairs)quads[1], UNZIP(1));
        }
        store_pixels(rows[0] + x * bytes, bytes, upper);
        store_pixels(rows[1] + x * bytes, bytes, lower);
    }
}

/* Whole cache lines, one after another, need not be read before they are written. */
SIMD_INLINE void stream_quad_row(const uint32_t *plane, uint8_t *const rows[2], int bytes)
{
    VecU buffers[2][TILE_SIZE * MAX_PIXEL_WORDS / LANES];
    store_quad_row(plane, (uint8_t *const[]){(uint8_t *)buffers[0], (uint8_t *)buffers[1]}, bytes);
    UNROLLED (row, 0, 2) {
        for (int v = 0; v < TILE_SIZE * bytes / VECTOR_BYTES; v++)
            vec_stream((VecU *)rows[row] + v, buffers[row][v]);
    }
}

/* Where the tile reaches past the target, rows pass through a buffer. */
SIMD_INLINE void move_sample(const Tile *tile, int target, int sample, int bytes, bool storing)
{
    const RasterLevel level = tile->framebuffer->targets[target].level;
    int width = MIN((int)level.width - tile->x, TILE_SIZE), height = MIN((int)level.height - tile->y, TILE_SIZE);
    if (width <= 0)
        return;
    uint8_t *row = level.data + sample * level.slice_pitch + tile->y * level.pitch + (size_t)tile->x * bytes;
    uint32_t *plane = tile_plane(tile, target, sample);
    bool streamed = storing && bytes >= 4 && width == TILE_SIZE && tile->framebuffer->targets[target].streamed;
    for (int y = 0; y < height; y += 2, row += 2 * level.pitch, plane += (size_t)2 * TILE_SIZE) {
        /* The CPU's own prefetching does not follow rows this short. */
        for (size_t at = 0; !streamed && y + ROWS_AHEAD + 1 < height && at < (size_t)TILE_SIZE * bytes;
             at += MEMORY_ALIGNMENT) {
            __builtin_prefetch(row + ROWS_AHEAD * level.pitch + at);
            __builtin_prefetch(row + (ROWS_AHEAD + 1) * level.pitch + at);
        }
        uint8_t buffers[2][TILE_SIZE * FORMAT_MAX_BLOCK_BYTES];
        int buffered = width < TILE_SIZE || y + 1 == height ? MIN(height - y, 2) : 0;
        uint8_t *const rows[2] = {buffered ? buffers[0] : row, buffered ? buffers[1] : row + level.pitch};
        if (streamed && !buffered) {
            stream_quad_row(plane, rows, bytes);
        } else if (storing) {
            store_quad_row(plane, rows, bytes);
            for (int i = 0; i < buffered; i++)
                memcpy(row + i * level.pitch, buffers[i], (size_t)width * bytes);
        } else {
            if (buffered)
                memset(buffers, 0, sizeof buffers);
            for (int i = 0; i < buffered; i++)
                memcpy(buffers[i], row + i * level.pitch, (size_t)width * bytes);
            load_quad_row(plane, rows, bytes);
        }
    }
}

SIMD_INLINE void move_targets(const Tile *tile, unsigned targets, bool storing)
{
    for (; targets; targets &= targets - 1) {
        int target = __builtin_ctz(targets), bytes = tile->framebuffer->targets[target].format->block_bytes;
        for (int sample = 0; sample < tile->samples; sample++) {
            UNROLLED (size, 0, 5) {
                if (bytes == 1 << size)
                    move_sample(tile, target, sample, 1 << size, storing);
            }
        }
    }
}

void planes_load(Tile *tile, unsigned targets)
{
    move_targets(tile, targets & ~tile->loaded, false);
    tile->loaded |= targets;
}

void planes_store(const Tile *tile)
{
    move_targets(tile, tile->changed, true);
    vec_stream_fence();
}

static void clear_plane(uint32_t *plane, RasterRect rect, uint32_t word, uint32_t bits)
{
    for (int pixel = rect.top / 2 * 2 * TILE_SIZE; pixel < ALIGN_UP(rect.bottom, 2) * TILE_SIZE; pixel += LANES) {
        VecI x = column_of(pixel + vec_lanes()), y = row_of(pixel + vec_lanes());
        VecI outside = ((x - rect.left) | (rect.right - 1 - x) | (y - rect.top) | (rect.bottom - 1 - y)) >> 31;
        VecU *vector = (VecU *)(plane + pixel);
        *vector ^= (*vector ^ word) & bits & ~(VecU)outside;
    }
}

void planes_clear(Tile *tile, const Clear *clear, RasterRect rect)
{
    RasterRect part = {MAX(rect.left - tile->x, 0), MAX(rect.top - tile->y, 0), MIN(rect.right - tile->x, TILE_SIZE),
                       MIN(rect.bottom - tile->y, TILE_SIZE)};
    for (int target = 0; target < TARGET_COUNT; target++) {
        const Target *surface = &tile->framebuffer->targets[target];
        uint32_t bits = clear->bits[target];
        if (!bits)
            continue;
        bool whole = bits == UINT32_MAX && !part.left && !part.top &&
                     part.right >= MIN((int)surface->level.width - tile->x, TILE_SIZE) &&
                     part.bottom >= MIN((int)surface->level.height - tile->y, TILE_SIZE);
        tile->loaded |= whole << target;
        tile->changed |= 1 << target;
        planes_load(tile, 1U << target);
        for (unsigned i = 0; i < (unsigned)tile->samples * surface->words; i++) {
            uint32_t *plane = tile->planes[target] + (size_t)i * PLANE_WORDS,
                     word = clear->words[target][i % surface->words];
            for (int pixel = 0; whole && pixel < TILE_PIXELS; pixel += LANES)
                *(VecU *)(plane + pixel) = vec_splat_u(word);
            if (!whole)
                clear_plane(plane, part, word, bits);
        }
    }
}
