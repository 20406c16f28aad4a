/* The polygon, box, sphere, cylinder and torus, with their vertices and faces in the order that Windows gives. */
#include "d3dx/mesh/shape.h"

#include "d3dx/mesh/adjacency.h"
#include "d3dx/mesh/mesh.h"
#include "raster/base/fp_mode.h"
#include "raster/base/log.h"
#include "raster/base/maths.h"

DWORD shape_vertex(Shape *shape, Vector position, Vector normal)
{
    shape->failed |= !array_push(&shape->vertices, (ShapeVertex){position, normal});
    return (DWORD)shape->vertices.count - 1;
}

void shape_face(Shape *shape, DWORD a, DWORD b, DWORD c)
{
    const DWORD corners[] = {a, b, c};
    shape->failed |= !array_append(&shape->indices, corners, 3);
}

void shape_free(Shape *shape)
{
    array_free(&shape->vertices);
    array_free(&shape->indices);
}

HRESULT shape_check(const char *method, IDirect3DDevice9 *device, ID3DXMesh **mesh, uint64_t vertex_count)
{
    REJECT_IF_IN(method, !device || !mesh, D3DERR_INVALIDCALL, "the device or the output is NULL");
    REJECT_IF_IN(method, vertex_count > MESH_MAX_16BIT_VERTICES, D3DERR_INVALIDCALL,
                 "the shape would have over %d vertices", MESH_MAX_16BIT_VERTICES);
    return D3D_OK;
}

static HRESULT make_mesh(const MeshHome *home, const Shape *shape, ID3DXMesh **mesh, ID3DXBuffer **adjacency)
{
    SCOPED_ARENA(arena);
    Geometry geometry = {
        .arena = &arena,
        .format = vertex_format_empty(),
        .vertex_count = (DWORD)shape->vertices.count,
        .face_count = (DWORD)(shape->indices.count / 3),
        .vertices = (uint8_t *)shape->vertices.items,
        .indices = shape->indices.items,
        .attributes = ARENA_NEW_ARRAY(&arena, DWORD, shape->indices.count / 3),
    };
    vertex_format_add(&geometry.format, D3DDECLTYPE_FLOAT3, D3DDECLUSAGE_POSITION, 0);
    vertex_format_add(&geometry.format, D3DDECLTYPE_FLOAT3, D3DDECLUSAGE_NORMAL, 0);
    if (shape->failed || !geometry.attributes)
        return E_OUTOFMEMORY;
    const DWORD *links = adjacency ? adjacency_generate(&geometry, 0) : nullptr;
    if (adjacency && !links)
        return E_OUTOFMEMORY;
    SCOPED ID3DXMesh *made = nullptr;
    TRY(mesh_from_geometry(home, &geometry, true, &made));
    TRY(indices_give_buffer(adjacency, links, shape->indices.count));
    *mesh = d3dx_retain(made);
    return D3D_OK;
}

HRESULT shape_finish(const char *method, Shape *shape, IDirect3DDevice9 *device, ID3DXMesh **mesh,
                     ID3DXBuffer **adjacency)
{
    HRESULT result = make_mesh(&(MeshHome){method, device, D3DXMESH_MANAGED}, shape, mesh, adjacency);
    shape_free(shape);
    return result;
}

static Vector direction_at(double angle)
{
    return (Vector){(float)maths_cos(angle), (float)maths_sin(angle), 0};
}

/* Slices start on +y and turn towards +x. */
static Vector slice_direction(UINT slice, UINT slices)
{
    return direction_at(MATHS_PI / 2 - 2 * MATHS_PI * slice / slices);
}

/* A ring of vertices about z. The normal has `outward` of the slice's direction, and `along` of z. */
static DWORD add_ring(Shape *shape, UINT slices, float radius, float z, float outward, float along)
{
    DWORD first = (DWORD)shape->vertices.count;
    for (UINT slice = 0; slice < slices; slice++) {
        Vector out = slice_direction(slice, slices);
        shape_vertex(shape, (Vector){out.x * radius, out.y * radius, z},
                     vector_unit((Vector){out.x * outward, out.y * outward, along}));
    }
    return first;
}

HRESULT WINAPI D3DXCreatePolygon(IDirect3DDevice9 *device, FLOAT side_length, UINT sides, ID3DXMesh **mesh,
                                 ID3DXBuffer **adjacency)
{
    FP_MODE_SCOPE();
    TRY(shape_check(__func__, device, mesh, (uint64_t)sides + 1));
    REJECT_IF(!(side_length >= 0) || sides < 3, D3DERR_INVALIDCALL,
              "it needs a length of 0 or more and 3 sides or more");
    const Vector normal = {0, 0, 1};
    float half_step = D3DX_PI / (float)sides, radius = 0.5f * side_length / (float)maths_sin(half_step);
    Shape shape = {};
    DWORD centre = shape_vertex(&shape, (Vector){0, 0, 0}, normal);
    for (UINT side = 0; side < sides; side++) {
        shape_vertex(&shape, vector_scale(direction_at(2 * half_step * (float)side), radius), normal);
        shape_face(&shape, centre, 1 + side, 1 + (side + 1) % sides);
    }
    return shape_finish(__func__, &shape, device, mesh, adjacency);
}

HRESULT WINAPI D3DXCreateBox(IDirect3DDevice9 *device, FLOAT width, FLOAT height, FLOAT depth, ID3DXMesh **mesh,
                             ID3DXBuffer **adjacency)
{
    /* The bits of a corner are the signs of its x, y and z, from high to low. */
    static const struct {
        Vector normal;
        uint8_t corners[4];
    } sides[] = {
        {{-1, 0, 0}, {0, 1, 3, 2}}, {{0, 1, 0}, {2, 3, 7, 6}}, {{1, 0, 0}, {6, 7, 5, 4}},
        {{0, -1, 0}, {1, 0, 4, 5}}, {{0, 0, 1}, {1, 5, 7, 3}}, {{0, 0, -1}, {0, 2, 6, 4}},
    };
    FP_MODE_SCOPE();
    TRY(shape_check(__func__, device, mesh, 4 * COUNT_OF(sides)));
    REJECT_IF(!(width >= 0 && height >= 0 && depth >= 0), D3DERR_INVALIDCALL, "no size may be negative");
    Shape shape = {};
    for (DWORD side = 0; side < COUNT_OF(sides); side++) {
        for (int i = 0; i < 4; i++) {
            unsigned signs = sides[side].corners[i];
            Vector corner = {signs & 4 ? width : -width, signs & 2 ? height : -height, signs & 1 ? depth : -depth};
            shape_vertex(&shape, vector_scale(corner, 0.5f), sides[side].normal);
        }
        shape_face(&shape, 4 * side, 4 * side + 1, 4 * side + 2);
        shape_face(&shape, 4 * side + 2, 4 * side + 3, 4 * side);
    }
    return shape_finish(__func__, &shape, device, mesh, adjacency);
}

HRESULT WINAPI D3DXCreateSphere(IDirect3DDevice9 *device, FLOAT radius, UINT slices, UINT stacks, ID3DXMesh **mesh,
                                ID3DXBuffer **adjacency)
{
    FP_MODE_SCOPE();
    REJECT_IF(!(radius >= 0) || slices < 2 || stacks < 2, D3DERR_INVALIDCALL,
              "it needs a radius of 0 or more, and 2 or more slices and stacks");
    TRY(shape_check(__func__, device, mesh, (uint64_t)slices * (stacks - 1) + 2));
    Shape shape = {};
    DWORD top = shape_vertex(&shape, (Vector){0, 0, radius}, (Vector){0, 0, 1}), ring = 0;
    for (UINT stack = 1; stack < stacks; stack++) {
        Vector tilt = direction_at(MATHS_PI * stack / stacks);
        DWORD above = ring;
        ring = add_ring(&shape, slices, radius * tilt.y, radius * tilt.x, tilt.y, tilt.x);
        for (UINT slice = 0; slice < slices; slice++) {
            UINT next = (slice + 1) % slices;
            if (stack > 1)
                shape_face(&shape, above + slice, above + next, ring + slice);
            shape_face(&shape, stack > 1 ? above + next : top, ring + next, ring + slice);
        }
    }
    DWORD bottom = shape_vertex(&shape, (Vector){0, 0, -radius}, (Vector){0, 0, -1});
    for (UINT slice = 0; slice < slices; slice++)
        shape_face(&shape, ring + slice, ring + (slice + 1) % slices, bottom);
    return shape_finish(__func__, &shape, device, mesh, adjacency);
}

HRESULT WINAPI D3DXCreateCylinder(IDirect3DDevice9 *device, FLOAT near_radius, FLOAT far_radius, FLOAT length,
                                  UINT slices, UINT stacks, ID3DXMesh **mesh, ID3DXBuffer **adjacency)
{
    FP_MODE_SCOPE();
    REJECT_IF(!(near_radius >= 0 && far_radius >= 0 && length >= 0) || slices < 2 || !stacks, D3DERR_INVALIDCALL,
              "it needs radii and a length of 0 or more, 2 or more slices, and a stack");
    TRY(shape_check(__func__, device, mesh, (uint64_t)slices * ((uint64_t)MIN(stacks, UNUSED16) + 3) + 2));
    Shape shape = {};
    DWORD centre = shape_vertex(&shape, (Vector){0, 0, -length / 2}, (Vector){0, 0, -1});
    DWORD ring = add_ring(&shape, slices, near_radius, -length / 2, 0, -1);
    for (UINT slice = 0; slice < slices; slice++)
        shape_face(&shape, centre, ring + slice, ring + (slice + 1) % slices);

    float taper = near_radius - far_radius, outward = taper == 0 ? 1 : length;
    for (UINT stack = 0; stack <= stacks; stack++) {
        float share = (float)stack / (float)stacks;
        float radius = stack == stacks ? far_radius : near_radius - taper * share;
        DWORD before = ring;
        ring = add_ring(&shape, slices, radius, length * (share - 0.5f), outward, taper);
        for (UINT slice = 0; stack > 0 && slice < slices; slice++) {
            UINT next = (slice + 1) % slices;
            shape_face(&shape, before + slice, ring + slice, before + next);
            shape_face(&shape, before + next, ring + slice, ring + next);
        }
    }

    ring = add_ring(&shape, slices, far_radius, length / 2, 0, 1);
    centre = shape_vertex(&shape, (Vector){0, 0, length / 2}, (Vector){0, 0, 1});
    for (UINT slice = 0; slice < slices; slice++)
        shape_face(&shape, ring + slice, centre, ring + (slice + 1) % slices);
    return shape_finish(__func__, &shape, device, mesh, adjacency);
}

HRESULT WINAPI D3DXCreateTorus(IDirect3DDevice9 *device, FLOAT tube_radius, FLOAT ring_radius, UINT sides, UINT rings,
                               ID3DXMesh **mesh, ID3DXBuffer **adjacency)
{
    FP_MODE_SCOPE();
    REJECT_IF(!(tube_radius >= 0 && ring_radius >= 0) || sides < 3 || rings < 3, D3DERR_INVALIDCALL,
              "it needs radii of 0 or more, and 3 or more sides and rings");
    TRY(shape_check(__func__, device, mesh, (uint64_t)sides * rings));
    Shape shape = {};
    for (UINT ring = 0; ring < rings; ring++) {
        Vector out = direction_at(-2 * MATHS_PI * ring / rings);
        DWORD here = ring * sides, ahead = (ring + 1) % rings * sides;
        for (UINT side = 0; side < sides; side++) {
            Vector around = direction_at(2 * MATHS_PI * side / sides);
            Vector normal = {around.x * out.x, around.x * out.y, around.y};
            UINT next = (side + 1) % sides;
            shape_vertex(&shape, vector_add(vector_scale(out, ring_radius), vector_scale(normal, tube_radius)), normal);
            shape_face(&shape, here + side, here + next, ahead + side);
            shape_face(&shape, ahead + side, here + next, ahead + next);
        }
    }
    return shape_finish(__func__, &shape, device, mesh, adjacency);
}
