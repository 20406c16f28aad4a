/* The fixed-function vertex stage: blending and transforms, texture coordinates, fog, point size and clip planes. */
#include "d3d9/shader/link.h"

enum { CAMERA_ROWS = sizeof(CameraMatrix) / sizeof(float[4]) };

/* A vertex in camera space. */
typedef struct Placed {
    Vector position, normal;
} Placed;

static IrValue vertex_value(Link *link, size_t offset)
{
    return link_uniform(link, BLOCK_VERTEX_VALUES, offset);
}

/* A row vector times the D3DMATRIX at `offset`. */
static Vector transform(Link *link, Vector vector, UniformBlock block, size_t offset)
{
    Vector result;
    for (int i = 0; i < 4; i++) {
        Vector column;
        for (int row = 0; row < 4; row++)
            column.v[row] = link_uniform(link, block, offset + (4 * row + i) * sizeof(float));
        result.v[i] = vector_dot(link->ir, vector, column, 4);
    }
    return result;
}

/* ---- Position and normal ---- */

static Vector tweened_attribute(Link *link, D3DDECLUSAGE usage)
{
    Vector first = link_attribute(link, usage, 0);
    if (!link->key->vertex.tweened)
        return first;
    Vector second = link_attribute(link, usage, 1);
    return vector_lerp(link->ir, first, second, vector_splat(vertex_value(link, offsetof(VertexValues, tween))));
}

/* The first row of the CameraMatrix that a vertex blends in `place`. */
static IrValue camera_row(Link *link, unsigned place)
{
    IrBuilder *ir = link->ir;
    unsigned palette = link->key->vertex.palette;
    if (!palette)
        return ir_constant(ir, (float)(place * CAMERA_ROWS));
    IrValue index = ir_unary(ir, IR_FLOOR, link_attribute(link, D3DDECLUSAGE_BLENDINDICES, 0).v[place]);
    index = ir_binary(ir, IR_MIN, index, ir_constant(ir, (float)(palette - 1)));
    return ir_mul(ir, index, ir_constant(ir, CAMERA_ROWS));
}

static Vector to_camera(Link *link, Vector vector, int components, size_t offset, IrValue row)
{
    const FixedVertexKey *key = &link->key->vertex;
    unsigned last_matrix = key->palette ? key->palette - 1U : key->weights;
    Vector result = {};
    for (int i = 0; i < 3; i++) {
        Vector factors =
            link_uniform_row(link, BLOCK_CAMERA, offset + i * sizeof(float[4]), row, last_matrix * CAMERA_ROWS + 1);
        result.v[i] = vector_dot(link->ir, vector, factors, components);
    }
    return result;
}

static Placed place_in_camera(Link *link, Vector position)
{
    IrBuilder *ir = link->ir;
    const FixedVertexKey *key = &link->key->vertex;
    Vector normal = key->has_normal ? tweened_attribute(link, D3DDECLUSAGE_NORMAL) : (Vector){};
    Vector weights = key->weights ? link_attribute(link, D3DDECLUSAGE_BLENDWEIGHT, 0) : (Vector){};
    IrValue rest = IR_ONE;
    Placed placed = {};
    for (unsigned i = 0; i <= key->weights; i++) {
        Vector weight = vector_splat(i < key->weights ? weights.v[i] : rest);
        IrValue row = camera_row(link, i);
        Vector moved = to_camera(link, position, 4, offsetof(CameraMatrix, position), row);
        placed.position = vector_mad(ir, moved, weight, placed.position);
        if (key->has_normal) {
            Vector turned = to_camera(link, normal, 3, offsetof(CameraMatrix, normal), row);
            placed.normal = vector_mad(ir, turned, weight, placed.normal);
        }
        rest = ir_sub(ir, rest, weight.v[0]);
    }
    placed.position.v[3] = IR_ONE;
    if (key->normalizes)
        placed.normal = vector_normalize(ir, placed.normal);
    return placed;
}

/* Camera space costs the recording thread a matrix or two for each draw, so it is left out where it can be. */
static bool needs_camera_space(const ProgramKey *key)
{
    const FixedVertexKey *vertex = &key->vertex;
    bool needed = vertex->weights || vertex->palette || vertex->fog_mode || vertex->scales_points || key->clip_planes;
    for (int i = 0; i < STATE_STAGES; i++)
        needed |= vertex->coordinates[i].generator != 0;
    for (int i = 0; i < STATE_ACTIVE_LIGHTS; i++)
        needed |= vertex->lights[i] != 0;
    return needed;
}

static Placed write_position(Link *link)
{
    const FixedVertexKey *key = &link->key->vertex;
    if (link->key->transformed) {
        link_result(link, D3DDECLUSAGE_POSITION, 0, link_attribute(link, D3DDECLUSAGE_POSITIONT, 0), BC_MASK_ALL);
        return (Placed){};
    }

    Vector position = tweened_attribute(link, D3DDECLUSAGE_POSITION);
    position.v[3] = IR_ONE; /* even where the vertex has its own */
    Placed placed = needs_camera_space(link->key) ? place_in_camera(link, position) : (Placed){};
    if (key->weights || key->palette)
        position = transform(link, placed.position, BLOCK_PROJECTION, offsetof(ProjectionBlock, from_camera));
    else
        position = transform(link, position, BLOCK_PROJECTION, offsetof(ProjectionBlock, from_model));
    link_result(link, D3DDECLUSAGE_POSITION, 0, position, BC_MASK_ALL);
    return placed;
}

/* ---- Texture coordinates ---- */

static Vector reflection(Link *link, const Placed *placed)
{
    IrBuilder *ir = link->ir;
    Vector sight = {{IR_ZERO, IR_ZERO, IR_ONE}};
    if (link->key->vertex.local_viewer)
        sight = vector_normalize(ir, placed->position);
    IrValue along = vector_dot(ir, sight, placed->normal, 3);
    return vector_mad(ir, placed->normal, vector_splat(ir_mul(ir, along, ir_constant(ir, -2))), sight);
}

static Vector sphere_map(Link *link, const Placed *placed)
{
    IrBuilder *ir = link->ir;
    Vector halfway = reflection(link, placed);
    halfway.v[2] = ir_sub(ir, halfway.v[2], IR_ONE); /* the camera looks along +z */
    Vector half = vector_constant(ir, 0.5F);
    Vector result = vector_mad(ir, vector_normalize(ir, halfway), half, half);
    result.v[2] = IR_ZERO;
    return result;
}

static Vector source_coordinates(Link *link, const CoordinateKey *key, const Placed *placed)
{
    switch (key->generator << 16) {
    case D3DTSS_TCI_CAMERASPACENORMAL:
        return placed->normal;
    case D3DTSS_TCI_CAMERASPACEPOSITION:
        return placed->position;
    case D3DTSS_TCI_CAMERASPACEREFLECTIONVECTOR:
        return reflection(link, placed);
    case D3DTSS_TCI_SPHEREMAP:
        return sphere_map(link, placed);
    default:
        return key->components ? link_attribute(link, D3DDECLUSAGE_TEXCOORD, key->set) : (Vector){};
    }
}

static void write_coordinates(Link *link, unsigned stage, const Placed *placed)
{
    const CoordinateKey *key = &link->key->vertex.coordinates[stage];
    if (link->key->processing && !key->components)
        return;
    Vector coordinates = source_coordinates(link, key, placed);
    for (unsigned i = key->components; i < 4; i++)
        coordinates.v[i] = IR_ZERO;
    if (link->key->transformed && key->components && key->components < 4)
        coordinates.v[3] = IR_ONE;

    if (key->count) {
        if (key->components < 4)
            coordinates.v[key->components] = IR_ONE;
        coordinates = transform(link, coordinates, BLOCK_VERTEX_VALUES,
                                offsetof(VertexValues, textures) + stage * sizeof(D3DMATRIX));
        for (unsigned i = key->count; i < 4; i++)
            coordinates.v[i] = IR_ZERO;
    }
    if (key->divisor)
        coordinates.v[3] = coordinates.v[key->divisor - 1];
    link_result(link, D3DDECLUSAGE_TEXCOORD, stage, coordinates, BC_MASK_ALL);
}

/* ---- The rest ---- */

static void write_fog(Link *link, const Placed *placed, IrValue specular_alpha)
{
    const FixedVertexKey *key = &link->key->vertex;
    IrValue factor = key->has_color[1] ? specular_alpha : IR_ONE;
    if (key->fog_mode) {
        IrValue distance = key->range_fog ? vector_length(link->ir, placed->position)
                                          : ir_unary(link->ir, IR_ABS, placed->position.v[2]);
        factor = fog_factor(link, key->fog_mode, distance, BLOCK_VERTEX_VALUES, offsetof(VertexValues, fog));
    } else if (key->has_fog) {
        factor = link_attribute(link, D3DDECLUSAGE_FOG, 0).v[0];
    }
    link_result(link, D3DDECLUSAGE_FOG, 0, vector_splat(factor), 1);
}

static void write_point_size(Link *link, const Placed *placed)
{
    IrBuilder *ir = link->ir;
    const FixedVertexKey *key = &link->key->vertex;
    IrValue size = key->has_point_size ? link_attribute(link, D3DDECLUSAGE_PSIZE, 0).v[0]
                                       : vertex_value(link, offsetof(VertexValues, point_size));
    if (key->scales_points) {
        IrValue distance = vector_length(ir, placed->position);
        Vector terms = link_uniforms(link, BLOCK_VERTEX_VALUES, offsetof(VertexValues, point_scale), 3);
        IrValue shrink = ir_mad(ir, ir_mad(ir, distance, terms.v[2], terms.v[1]), distance, terms.v[0]);
        size = ir_mul(ir, size, vertex_value(link, offsetof(VertexValues, viewport_height)));
        size = ir_mul(ir, size, ir_unary(ir, IR_RSQ, shrink));
    }
    link_result(link, D3DDECLUSAGE_PSIZE, 0, vector_splat(size), 1);
}

void fixed_vertex_stage(Link *link)
{
    const FixedVertexKey *key = &link->key->vertex;
    Placed placed = write_position(link);

    Vector colors[2] = {vector_splat(IR_ONE), vector_splat(IR_ZERO)};
    for (unsigned i = 0; i < 2; i++)
        if (key->has_color[i])
            colors[i] = link_attribute(link, D3DDECLUSAGE_COLOR, i);
    if (link->key->fogged && !link->key->table_fog)
        write_fog(link, &placed, colors[1].v[3]);
    if (key->lit)
        fixed_lighting(link, placed.position, placed.normal, colors);
    for (unsigned i = 0; i < 2; i++)
        link_result(link, D3DDECLUSAGE_COLOR, i, colors[i], BC_MASK_ALL);

    for (unsigned stage = 0; stage < STATE_STAGES; stage++)
        write_coordinates(link, stage, &placed);
    if (key->has_point_size || key->scales_points)
        write_point_size(link, &placed);
    link_clip(link, placed.position, offsetof(VertexValues, camera_planes));
}
