/* The demo's meshes. Each is made of patches: grids of points given by a function of two coordinates from 0 to 1.
 * Seen from outside, u runs to the right and v runs up. */
#include "demo.h"
#include "noise.h"

#define TURN (2 * D3DX_PI)

enum { COLUMNS = 12 };

typedef struct Vertex {
    D3DXVECTOR3 position, normal;
    D3DXVECTOR2 texture;
    D3DXVECTOR3 tangent;
} Vertex;
#define VERTEX_FORMAT (D3DFVF_XYZ | D3DFVF_NORMAL | D3DFVF_TEX2 | D3DFVF_TEXCOORDSIZE3(1))

/* With no buffers, it only counts. */
typedef struct Builder {
    Vertex *vertices;
    DWORD *indices;
    DWORD vertex_count, index_count;
} Builder;

typedef struct Patch Patch;
struct Patch {
    D3DXVECTOR3 (*point)(const Patch *patch, float u, float v);
    int across, up;
    D3DXVECTOR2 repeats; /* of the texture; none lays it flat on the ground */
    D3DXVECTOR3 origin;
    D3DXVECTOR2 from, to; /* a radius and a height each */
};

static Vertex patch_vertex(const Patch *patch, float u, float v)
{
    const float du = 0.5f / (float)patch->across, dv = 0.5f / (float)patch->up, inner = mix(0.001f, 0.999f, v);
    const D3DXVECTOR3 left = patch->point(patch, u - du, inner), right = patch->point(patch, u + du, inner);
    const D3DXVECTOR3 below = patch->point(patch, u, fmaxf(v - dv, 0)),
                      above = patch->point(patch, u, fminf(v + dv, 1));
    Vertex vertex = {patch->point(patch, u, v), .texture = {u * patch->repeats.x, -v * patch->repeats.y}};
    D3DXVECTOR3 upward;
    D3DXVec3Normalize(&vertex.tangent, D3DXVec3Subtract(&vertex.tangent, &right, &left));
    D3DXVec3Cross(&vertex.normal, D3DXVec3Subtract(&upward, &above, &below), &vertex.tangent);
    D3DXVec3Normalize(&vertex.normal, &vertex.normal);
    D3DXVec3Add(&vertex.position, &vertex.position, &patch->origin);
    if (patch->repeats.x == 0) {
        vertex.texture = (D3DXVECTOR2){vertex.position.x * patch->repeats.y, -vertex.position.z * patch->repeats.y};
        vertex.tangent = (D3DXVECTOR3){1, 0, 0};
    }
    return vertex;
}

static void add_patch(Builder *builder, Patch patch)
{
    const DWORD row = (DWORD)patch.across + 1;
    for (int j = 0; j <= patch.up; j++) {
        for (int i = 0; i <= patch.across; i++) {
            const DWORD at = builder->vertex_count++;
            const DWORD quad[6] = {at, at + row, at + 1, at + 1, at + row, at + row + 1};
            if (builder->vertices)
                builder->vertices[at] =
                    patch_vertex(&patch, (float)i / (float)patch.across, (float)j / (float)patch.up);
            if (i == patch.across || j == patch.up)
                continue;
            if (builder->indices)
                memcpy(builder->indices + builder->index_count, quad, sizeof quad);
            builder->index_count += 6;
        }
    }
}

/* ---- Things turned on a lathe ---- */

static D3DXVECTOR3 around(float u, float radius, float height)
{
    return (D3DXVECTOR3){-radius * sinf(u * TURN), height, radius * cosf(u * TURN)};
}

static D3DXVECTOR3 band(const Patch *patch, float u, float v)
{
    return around(u, mix(patch->from.x, patch->to.x, v), mix(patch->from.y, patch->to.y, v));
}

static void add_outline(Builder *builder, D3DXVECTOR3 origin, const D3DXVECTOR2 *outline, size_t count)
{
    for (size_t i = 0; i + 1 < count; i++) {
        const D3DXVECTOR2 from = outline[i], to = outline[i + 1];
        const D3DXVECTOR2 repeats = {ceilf(2.5f * fmaxf(from.x, to.x)), hypotf(to.x - from.x, to.y - from.y)};
        add_patch(builder, (Patch){band, from.x > 1 ? 96 : 24, 1, repeats, origin, from, to});
    }
}
#define ADD_OUTLINE(builder, origin, ...) \
    add_outline(builder, origin, (D3DXVECTOR2[]){__VA_ARGS__}, ARRAYSIZE(((D3DXVECTOR2[]){__VA_ARGS__})))

static const D3DXVECTOR3 centre = {0, 0, 0};

static void steps(Builder *builder)
{
    ADD_OUTLINE(builder, centre, {5.8f, -0.2f}, {5.8f, 0.25f}, {5.3f, 0.25f}, {5.3f, 0.5f}, {4.8f, 0.5f}, {4.8f, 0.75f},
                {4.3f, 0.75f}, {4.3f, 1}, {0, 1});
    for (int i = 0; i < 6; i++) {
        const D3DXVECTOR3 stone = {-3.3f - 0.75f * (float)i + 0.45f * sinf((float)i * 1.1f), 0, -6 - 1.75f * (float)i};
        ADD_OUTLINE(builder, stone, {0.68f, -0.1f}, {0.68f, 0.1f}, {0.62f, 0.15f}, {0, 0.15f});
    }
}

static D3DXVECTOR3 fluted_shaft(const Patch *patch, float u, float v)
{
    return around(u, 0.31f * (1 - 0.18f * v * v) * (1 - 0.09f * fabsf(sinf(u * TURN * 7))), mix(1.25f, 5.1f, v));
}

static void colonnade(Builder *builder)
{
    for (int i = 0; i < COLUMNS; i++) {
        const D3DXVECTOR3 foot = around(((float)i + 0.5f) / COLUMNS, 3.6f, 0);
        ADD_OUTLINE(builder, foot, {0.46f, 1}, {0.46f, 1.1f}, {0.38f, 1.13f}, {0.4f, 1.2f}, {0.28f, 1.27f});
        add_patch(builder, (Patch){fluted_shaft, 84, 6, {1, 2}, foot});
        ADD_OUTLINE(builder, foot, {0.22f, 5.05f}, {0.3f, 5.1f}, {0.27f, 5.16f}, {0.42f, 5.33f}, {0.42f, 5.45f});
    }
    ADD_OUTLINE(builder, centre, {0, 6.1f}, {3.2f, 6.1f}, {3.2f, 5.45f}, {4, 5.45f}, {4, 5.75f}, {4.06f, 5.75f},
                {4.06f, 5.82f}, {3.98f, 5.82f}, {3.98f, 6.2f}, {4.3f, 6.32f}, {4.3f, 6.4f}, {4.42f, 6.52f},
                {3.7f, 6.62f}, {3.7f, 6.9f}, {3.3f, 6.9f});
    for (int i = 0; i < 6 * COLUMNS; i++)
        ADD_OUTLINE(builder, around((float)i / (6 * COLUMNS), 4.02f, 0), {0, 6.02f}, {0.1f, 6.02f}, {0.1f, 6.25f});
    ADD_OUTLINE(builder, centre, {0.95f, 1}, {0.95f, 1.15f}, {0.6f, 1.3f}, {0.5f, 1.75f}, {0.8f, 1.9f}, {0, 1.9f});
    ADD_OUTLINE(builder, centre, {0.6f, 9.1f}, {0.6f, 9.4f}, {0.25f, 9.55f}, {0.12f, 9.8f}, {0.22f, 9.95f}, {0, 10.6f});
}

static D3DXVECTOR3 ribbed_dome(const Patch *patch, float u, float v)
{
    const float rib = 1 + 0.025f * smooth_step(0.9f, 0.97f, cosf(u * TURN * COLUMNS));
    return around(u, 3.5f * rib * cosf(v * TURN / 4), 6.9f + 2.4f * rib * sinf(v * TURN / 4));
}

static void dome(Builder *builder)
{
    add_patch(builder, (Patch){ribbed_dome, 384, 24, {COLUMNS, 3}});
}

static D3DXVECTOR3 lantern(const Patch *patch, float u, float v)
{
    return around(u, 0.16f * powf(fabsf(sinf(v * D3DX_PI)), 0.6f), 0.14f - 0.16f * cosf(v * D3DX_PI));
}

static void lanterns(Builder *builder)
{
    for (int i = 0; i < 46; i++)
        add_patch(builder, (Patch){lantern, 12, 8, {1, 1}, around(random_at(i, 5), 7 + 11 * random_at(i, 9), 0)});
}

static D3DXVECTOR3 knot_path(float angle)
{
    const float radius = 0.8f + 0.36f * cosf(3 * angle);
    return (D3DXVECTOR3){radius * sinf(2 * angle), radius * cosf(2 * angle), 0.45f * sinf(3 * angle)};
}

static D3DXVECTOR3 knot_tube(const Patch *patch, float u, float v)
{
    D3DXVECTOR3 at = knot_path(v * TURN), ahead = knot_path(v * TURN + 0.01f), side, top;
    D3DXVec3Subtract(&ahead, &ahead, &at);
    D3DXVec3Normalize(&side, D3DXVec3Cross(&side, &ahead, &(D3DXVECTOR3){0, 0, 1}));
    D3DXVec3Normalize(&top, D3DXVec3Cross(&top, &side, &ahead));
    const D3DXVECTOR3 ring = around(u, 0.19f, 0);
    D3DXVec3Add(&at, &at, D3DXVec3Scale(&side, &side, ring.x));
    return *D3DXVec3Add(&at, &at, D3DXVec3Scale(&top, &top, ring.z));
}

static void knot(Builder *builder)
{
    add_patch(builder, (Patch){knot_tube, 24, 256, {1, 8}});
}

/* ---- The land ---- */

static D3DXVECTOR3 mound(const Patch *patch, float u, float v)
{
    D3DXVECTOR3 at = around(u, patch->from.x * (1 - v), 0);
    const float rough = fractal((at.x + patch->origin.x) / 40, (at.z + patch->origin.z) / 40, 16, 4);
    at.y = patch->from.y * smooth_step(0, 0.7f, v) * (1 + 0.6f * rough) + 0.45f * rough - 0.45f;
    return at;
}

static void island(Builder *builder)
{
    add_patch(builder, (Patch){mound, 160, 48, {0, 0.2f}, {7, 0, 4.5f}, {7.5f, 1.2f}});
    add_patch(builder, (Patch){mound, 160, 48, {0, 0.2f}, {-16, 0, 26}, {7, 1.3f}});
}

static D3DXVECTOR3 cypress(const Patch *patch, float u, float v)
{
    const float tufts = fractal(u + patch->origin.x, v * 3, 8, 3);
    return around(u, patch->from.x * powf(fabsf(sinf(powf(v, 0.62f) * D3DX_PI)), 0.8f) * (1 + 0.3f * tufts),
                  v * patch->from.y);
}

static void trees(Builder *builder)
{
    static const D3DXVECTOR3 places[] = {{6.6f, 9, 3.6f},    {8.5f, 7.2f, 2.6f}, {10.3f, 5.2f, 4.2f},
                                         {5.2f, 7.6f, 7.5f}, {-16.5f, 7.5f, 26}, {-14.6f, 5.5f, 25},
                                         {-18.6f, 4.6f, 27}};
    for (size_t i = 0; i < ARRAYSIZE(places); i++) {
        const D3DXVECTOR3 foot = {places[i].x, 0.3f, places[i].z};
        add_patch(builder, (Patch){cypress, 40, 120, {2, 3}, foot, {0.25f + places[i].y / 15, places[i].y}});
    }
}

static D3DXVECTOR3 range(const Patch *patch, float u, float v)
{
    D3DXVECTOR3 at = around(u, mix(900, 170, v), 0);
    float ridges = 0, weight = 1;
    for (int layer = 0; layer < 6; layer++) {
        const float ridge = 1 - fabsf(noise(at.x / 1900 + 0.31f, at.z / 1900 + 0.12f, 8 << layer));
        ridges += weight * ridge * ridge;
        weight *= 0.56f * ridge;
    }
    at.y = 62 * ridges * smooth_step(1, 0.3f, v) * smooth_step(0, 0.15f, v) - 2;
    return at;
}

static void mountains(Builder *builder)
{
    add_patch(builder, (Patch){range, 900, 130, {0, 0.012f}});
}

static D3DXVECTOR3 vault(const Patch *patch, float u, float v)
{
    return around(-u, 950 * cosf(v * TURN / 4), 970 * sinf(v * TURN / 4) - 20);
}

static void sky(Builder *builder)
{
    add_patch(builder, (Patch){vault, 32, 8, {1, 1}});
}

static void lake(Builder *builder)
{
    ADD_OUTLINE(builder, centre, {900, 0}, {60, 0}, {0, 0});
}

ID3DXMesh *build_shape(Shape shape)
{
    static void (*const makers[SHAPE_COUNT])(Builder *) = {steps, colonnade, dome,      knot, island,
                                                           trees, lanterns,  mountains, sky,  lake};
    Builder size = {}, builder = {};
    ID3DXMesh *mesh;
    makers[shape](&size);
    CHECK(D3DXCreateMeshFVF(size.index_count / 3, size.vertex_count, D3DXMESH_32BIT | D3DXMESH_MANAGED, VERTEX_FORMAT,
                            device, &mesh));
    release_at_end(mesh);
    CHECK(ID3DXMesh_LockVertexBuffer(mesh, 0, (void **)&builder.vertices));
    CHECK(ID3DXMesh_LockIndexBuffer(mesh, 0, (void **)&builder.indices));
    makers[shape](&builder);
    CHECK(ID3DXMesh_UnlockVertexBuffer(mesh));
    CHECK(ID3DXMesh_UnlockIndexBuffer(mesh));
    CHECK(ID3DXMesh_SetAttributeTable(mesh, (&(D3DXATTRIBUTERANGE){0, 0, size.index_count / 3, 0, size.vertex_count}),
                                      1));
    return mesh;
}
