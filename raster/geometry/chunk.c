#include "raster/geometry/chunk.h"

#include "raster/base/platform.h"

bool registers_reserve(Registers *registers, unsigned count)
{
    if (count <= registers->count)
        return true;
    memory_free_aligned(registers->memory);
    registers->memory = memory_alloc_aligned((size_t)count * REGISTER_BYTES);
    registers->count = registers->memory ? count : 0;
    return registers->memory;
}

/* A clear is a triangle with no edges. */
static bool add_clear(Chunk *chunk, size_t piece)
{
    RasterRect rect = chunk->pieces.items[piece].draw->geometry->scissor;
    chunk->tiles = tile_box_union(chunk->tiles, tile_box_over(rect));
    return array_push(&chunk->triangles, (Triangle){.tag = (uint32_t)piece << TRIANGLE_PIECE_SHIFT | TRIANGLE_SMALL,
                                                    .left = (uint16_t)rect.left,
                                                    .top = (uint16_t)rect.top,
                                                    .right = (uint16_t)rect.right,
                                                    .bottom = (uint16_t)rect.bottom});
}

static bool add_pixel_scalars(Chunk *chunk, Piece *piece)
{
    const Stage *stage = &piece->draw->program->pixel;
    if (!array_reserve(&chunk->scalars, stage_scalar_count(stage)))
        return false;
    piece->scalars = (uint32_t)chunk->scalars.count;
    piece->careful |= stage_run_prologue(stage, piece->draw->uniforms, chunk->scalars.items + piece->scalars);
    chunk->scalars.count += stage_scalar_count(stage);
    return true;
}

static bool add_piece(Chunk *chunk, Piece *piece, GeometryScratch *scratch)
{
    size_t triangles = chunk->triangles.count, varyings = chunk->varyings.count;
    bool ok = CPU_PICK(geometry_kernels)->run_piece(chunk, piece, scratch);
    if (ok && chunk->triangles.count > triangles && (ok = add_pixel_scalars(chunk, piece)))
        return true;
    chunk->triangles.count = triangles;
    chunk->varyings.count = varyings;
    return ok;
}

bool chunk_run(Chunk *chunk, GeometryScratch *scratch)
{
    bool ok = true;
    for (size_t i = 0; i < chunk->pieces.count; i++) {
        Piece *piece = &chunk->pieces.items[i];
        ok &= piece->draw->clear ? add_clear(chunk, i) : add_piece(chunk, piece, scratch);
    }
    return chunk_bin(chunk, scratch) && ok;
}

void chunk_reset(Chunk *chunk)
{
    chunk->pieces.count = chunk->scalars.count = chunk->varyings.count = chunk->triangles.count = 0;
    chunk->tiles = (TileBox){};
}

void chunk_free(Chunk *chunk)
{
    array_free(&chunk->pieces);
    array_free(&chunk->scalars);
    array_free(&chunk->varyings);
    array_free(&chunk->triangles);
    array_free(&chunk->bins);
    array_free(&chunk->entries);
}

void geometry_scratch_free(GeometryScratch *scratch)
{
    memory_free_aligned(scratch->registers.memory);
    array_free(&scratch->scalars);
    array_free(&scratch->indices);
    array_free(&scratch->vertex_numbers);
    array_free(&scratch->instance_numbers);
    for (int i = 0; i < 3; i++) {
        array_free(&scratch->corners[i]);
        array_free(&scratch->survivors[i]);
    }
    array_free(&scratch->points);
    array_free(&scratch->positions);
    array_free(&scratch->extras);
    array_free(&scratch->visits);
}
