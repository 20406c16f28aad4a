/* Takes a piece from its indices to the triangles that face the right way and may cover a pixel. */
#include "raster/base/macros.h"
#include "raster/geometry/stages.h"

/* ---- Which vertices ---- */

static uint32_t index_at(const Draw *draw, uint64_t place)
{
    uint32_t index = 0;
    if (!draw->index_size)
        return (uint32_t)place;
    if (place < draw->index_count)
        memcpy(&index, draw->indices + place * draw->index_size, draw->index_size);
    return index;
}

static void read_indices(const Draw *draw, uint64_t first, uint32_t count, uint32_t *indices)
{
    uint32_t done = 0;
    for (; !draw->index_size && done < count; done += LANES)
        vec_store_i(indices + done, (VecI)((VecU)vec_lanes() + (uint32_t)(first + done)));
    const uint8_t *from = draw->indices;
    uint64_t end = MIN(first + count + (LANES - 1), draw->index_count);
    for (; draw->index_size == 2 && first + done + LANES <= end; done += LANES)
        vec_store_i(indices + done, (VecI)vec_load_u16(from + 2 * (first + done)));
    for (; draw->index_size == 4 && first + done + LANES <= end; done += LANES)
        vec_store_i(indices + done, vec_load_i(from + 4 * (first + done)));
    for (; done < count; done++)
        indices[done] = index_at(draw, first + done);

    /* Every piece of a fan starts with the hub. */
    if (draw->topology == RASTER_TRIANGLE_FAN)
        indices[0] = index_at(draw, 0);
    vec_store_i(indices + count, vec_splat_i((int32_t)indices[count - 1]));
}

/* Lists the vertices, rewrites the indices as places in that list, and returns its length. A mesh mostly uses all of a
 * range of vertices; when it does not, a cache finds the repeats. */
static uint32_t list_vertices(const Draw *draw, uint32_t count, GeometryScratch *scratch)
{
    uint32_t *indices = scratch->indices.items, *numbers = scratch->vertex_numbers.items, listed = 0;
    VecI low = vec_splat_i(INT32_MAX), high = vec_splat_i(INT32_MIN);
    for (uint32_t i = 0; i < count; i += LANES) {
        low = vec_min_i(low, vec_load_i(indices + i));
        high = vec_max_i(high, vec_load_i(indices + i));
    }
    uint32_t least = ~(uint32_t)vec_greatest(~low), range = (uint32_t)vec_greatest(high) - least;
    if (range < (draw->index_size ? count / 2 + 32 : count)) {
        for (uint32_t i = 0; i < count; i += LANES)
            vec_store_i(indices + i, (VecI)((VecU)vec_load_i(indices + i) - least));
        for (uint32_t i = 0; i <= range; i += LANES)
            vec_store_i(numbers + i, (VecI)((VecU)vec_lanes() + (least + draw->first_vertex + i)));
        return range + 1;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t number = indices[i] + draw->first_vertex;
        uint16_t *cached = &scratch->cache[number % VERTEX_CACHE];
        numbers[listed] = number;
        uint32_t place = MIN(*cached, listed);
        place = numbers[place] == number ? place : listed;
        listed += place == listed;
        indices[i] = *cached = (uint16_t)place;
    }
    return listed;
}

/* The first corner is the one whose colour a flat primitive takes. */
static void list_corners(const Piece *piece, GeometryScratch *scratch)
{
    const uint32_t *indices = scratch->indices.items;
    uint32_t *first = scratch->corners[0].items, *second = scratch->corners[1].items,
             *third = scratch->corners[2].items;
    uint32_t step = topology_step(piece->draw->topology);
    VecI lanes = vec_lanes() * (int32_t)step;
    const uint32_t *starts = vec_in_memory(&lanes);
    for (size_t i = 0, count = piece->primitives; i < count; i += LANES, indices += (size_t)step * LANES) {
        VecF corners[4];
        vec_gather4(indices, starts, sizeof *indices, corners);
        vec_store(first + i, corners[0]);
        vec_store(second + i, corners[1]);
        vec_store(third + i, corners[2]);
    }
    for (uint32_t i = ~piece->first & 1; piece->draw->topology == RASTER_TRIANGLE_STRIP && i < piece->primitives;
         i += 2) {
        second[i] = third[i];
        third[i] = scratch->indices.items[i + 1];
    }
    for (uint32_t i = 0; piece->draw->topology == RASTER_TRIANGLE_FAN && i < piece->primitives; i++) {
        first[i] = second[i];
        second[i] = third[i];
        third[i] = scratch->indices.items[0];
    }
}

/* Repeats the first instance's lists for the others, and pads them all to whole vectors. */
static bool add_instances(const Piece *piece, uint32_t vertices, GeometryScratch *scratch)
{
    uint32_t all_vertices = vertices * piece->instances, primitives = piece->primitives * piece->instances;
    if (!array_reserve(&scratch->vertex_numbers, all_vertices + LANES) ||
        !array_reserve(&scratch->instance_numbers, all_vertices + LANES))
        return false;
    uint32_t *numbers = scratch->vertex_numbers.items, *instances = scratch->instance_numbers.items;
    for (uint32_t i = vertices; i < all_vertices; i++)
        numbers[i] = numbers[i - vertices];
    vec_store_i(numbers + all_vertices, vec_splat_i((int32_t)numbers[0]));
    for (uint32_t instance = 0; instance < piece->instances; instance++, instances += vertices) {
        for (uint32_t i = 0; i < vertices + LANES; i += LANES)
            vec_store_i(instances + MIN(i, vertices), vec_splat_i((int32_t)(piece->first_instance + instance)));
    }
    for (int corner = 0; corner < 3; corner++) {
        uint32_t *corners = scratch->corners[corner].items;
        for (uint32_t i = piece->primitives; i < primitives; i++)
            corners[i] = corners[i - piece->primitives] + vertices;
        vec_store_i(corners + primitives, (VecI){});
    }
    return true;
}

/* Returns how many vertices the piece has, or 0 without memory. */
static uint32_t assemble(const Piece *piece, GeometryScratch *scratch)
{
    uint32_t count = (uint32_t)topology_indices(piece->draw->topology, piece->primitives);
    if (!array_reserve(&scratch->indices, count + 4 * LANES) ||
        !array_reserve(&scratch->vertex_numbers, count + 32 + LANES))
        return 0;
    for (int corner = 0; corner < 3; corner++) {
        if (!array_reserve(&scratch->corners[corner], (size_t)piece->primitives * piece->instances + LANES))
            return 0;
    }
    read_indices(piece->draw, (uint64_t)piece->first * topology_step(piece->draw->topology), count,
                 scratch->indices.items);
    uint32_t vertices = list_vertices(piece->draw, count, scratch);
    list_corners(piece, scratch);
    return add_instances(piece, vertices, scratch) ? vertices * piece->instances : 0;
}

/* ---- Which triangles ---- */

static void clip_nth(Assembly *assembly, uint32_t n, int count)
{
    const GeometryScratch *scratch = assembly->scratch;
    const uint32_t corners[3] = {scratch->corners[0].items[n], scratch->corners[1].items[n],
                                 scratch->corners[2].items[n]};
    clip_primitive(assembly, corners, count);
}

SIMD_INLINE void keep(Assembly *assembly, uint32_t first, unsigned lanes)
{
    GeometryScratch *scratch = assembly->scratch;
    UNROLLED (i, 0, 3) {
        assembly->failed |= !array_reserve(&scratch->survivors[i], LANES);
        if (assembly->failed)
            return;
        vec_compress(scratch->survivors[i].items + scratch->survivors[i].count,
                     vec_load_i(scratch->corners[i].items + first), mask_from_bits(lanes));
        scratch->survivors[i].count += (size_t)__builtin_popcount(lanes);
    }
}

SIMD_INLINE Mask may_be_seen(const Assembly *assembly, const VecI x[3], const VecI y[3])
{
    const RasterGeometry *geometry = assembly->geometry;
    VecI left, right, top, bottom;
    pixel_bounds(x, assembly->sample_reach, &left, &right);
    pixel_bounds(y, assembly->sample_reach, &top, &bottom);
    Mask seen = mask_less_i(vec_max_i(left, vec_splat_i(geometry->scissor.left)),
                            vec_min_i(right, vec_splat_i(geometry->scissor.right))) &
                mask_less_i(vec_max_i(top, vec_splat_i(geometry->scissor.top)),
                            vec_min_i(bottom, vec_splat_i(geometry->scissor.bottom)));
    VecF area = signed_area(x, y);
    return seen & mask_less((VecF){}, geometry->cull == RASTER_CULL_CW    ? -area
                                      : geometry->cull == RASTER_CULL_CCW ? area
                                                                          : vec_abs(area));
}

static void cull_triangles(Assembly *assembly, uint32_t count, bool adjusted)
{
    const GeometryScratch *scratch = assembly->scratch;
    for (uint32_t first = 0; first < count; first += LANES) {
        VecI x[3], y[3], all_outside = vec_splat_i(-1);
        Mask clipped = {};
        UNROLLED (i, 0, 3) {
            VecI point[2];
            vec_gather2(scratch->points.items, scratch->corners[i].items + first, sizeof(ScreenPoint), point);
            Mask outside = mask_equal_i(point[0], vec_splat_i(UNPROJECTED));
            clipped |= outside;
            all_outside &= vec_select_i(outside, point[1], (VecI){});
            x[i] = vec_select_i(outside, (VecI){}, point[0]);
            y[i] = point[1];
        }
        unsigned wanted = mask_bits((clipped | may_be_seen(assembly, x, y)) & mask_equal_i(all_outside, (VecI){}) &
                                    mask_less_i(vec_lanes(), vec_splat_i((int32_t)(count - first))));
        for (unsigned slow = adjusted ? wanted : wanted & mask_bits(clipped); slow; slow &= slow - 1) {
            int lane = __builtin_ctz(slow);
            keep(assembly, first, wanted & ((1U << lane) - 1));
            clip_nth(assembly, first + (uint32_t)lane, 3);
            wanted &= ~((2U << lane) - 1);
        }
        keep(assembly, first, wanted);
    }
}

/* Whether the vertices of a triangle cannot be used as they are. */
static bool needs_adjusting(const RasterProgram *program, const RasterGeometry *geometry)
{
    for (unsigned i = 0; (geometry->flat_slots || geometry->wrap_components) && i < program->varying_count; i++) {
        if (geometry->flat_slots >> program->varyings[i] / 4 & 1 ||
            geometry->wrap_components >> program->varyings[i] & 1)
            return true;
    }
    return false;
}

static Assembly start(Chunk *chunk, Piece *piece, GeometryScratch *scratch)
{
    const RasterGeometry *geometry = piece->draw->geometry;
    const RasterProgram *program = piece->draw->program;
    float across = geometry->width / 2, down = geometry->height / 2;
    Assembly assembly = {
        chunk,
        piece,
        scratch,
        program,
        geometry,
        .scale = {across, -down, geometry->max_z - geometry->min_z},
        .offset = {geometry->x + across, geometry->y + down, geometry->min_z},
        .first_varying = (uint32_t)chunk->varyings.count,
        .width = ALIGN_UP(program->varying_count, 4),
        .sample_reach = geometry->multisample ? SUBPIXELS / 2 - 1 : 0,
        .has_extras =
            program->clip_planes || piece->draw->topology == RASTER_POINTS || geometry->fill == RASTER_FILL_POINT,
    };
    for (int i = 0; i < 3; i++) {
        scratch->survivors[i].count = 0;
        if (geometry->pretransformed) {
            assembly.scale[i] = 1;
            assembly.offset[i] = 0;
        }
    }
    return assembly;
}

static bool run_piece(Chunk *chunk, Piece *piece, GeometryScratch *scratch)
{
    Assembly assembly = start(chunk, piece, scratch);
    uint32_t vertices = assemble(piece, scratch), primitives = piece->primitives * piece->instances;
    if (!vertices || !shade_vertices(&assembly, vertices))
        return false;

    int corners = (int)topology_corners(piece->draw->topology);
    RasterFill fill = assembly.geometry->fill;
    if (corners == 3 && fill != RASTER_FILL_POINT && fill != RASTER_FILL_WIREFRAME) {
        cull_triangles(&assembly, primitives, needs_adjusting(assembly.program, assembly.geometry));
    } else {
        for (uint32_t i = 0; i < primitives; i++)
            clip_nth(&assembly, i, corners);
    }
    return !assembly.failed && set_up_triangles(&assembly);
}

static bool process_vertices(const Draw *draw, uint32_t count, RasterVertex *out, GeometryScratch *scratch)
{
    if (!array_reserve(&scratch->vertex_numbers, (size_t)count + LANES) ||
        !array_reserve(&scratch->instance_numbers, (size_t)count + LANES))
        return false;
    for (uint32_t i = 0; i < count + LANES; i++) {
        scratch->vertex_numbers.items[i] = draw->first_vertex + i;
        scratch->instance_numbers.items[i] = 0;
    }
    return shade_vertices_only(draw, count, out, scratch);
}

const GeometryKernels CPU_TABLE(geometry_kernels) = {run_piece, process_vertices};
