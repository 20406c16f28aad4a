/* Bounding volumes, and rays against them and against triangles. A ray starts at its origin and has no end. */
#include "d3dx/common/buffer.h"
#include "d3dx/mesh/mesh.h"
#include "raster/base/array.h"
#include "raster/base/fp_mode.h"
#include "raster/base/log.h"

static Vector position_at(const D3DXVECTOR3 *positions, DWORD stride, DWORD index)
{
    Vector position;
    memcpy(&position, (const char *)positions + (size_t)index * stride, sizeof position);
    return position;
}

HRESULT WINAPI D3DXComputeBoundingBox(const D3DXVECTOR3 *positions, DWORD count, DWORD stride, D3DXVECTOR3 *low,
                                      D3DXVECTOR3 *high)
{
    FP_MODE_SCOPE();
    REJECT_IF(!positions || !low || !high, D3DERR_INVALIDCALL, "the positions or an output is NULL");
    Vector least = count ? position_at(positions, stride, 0) : (Vector){0, 0, 0}, most = least;
    for (DWORD i = 1; i < count; i++) {
        Vector at = position_at(positions, stride, i);
        least = (Vector){MIN(at.x, least.x), MIN(at.y, least.y), MIN(at.z, least.z)};
        most = (Vector){MAX(at.x, most.x), MAX(at.y, most.y), MAX(at.z, most.z)};
    }
    *low = least;
    *high = most;
    return D3D_OK;
}

/* As on Windows, the centre is the mean of the positions, so the sphere is not the smallest. */
HRESULT WINAPI D3DXComputeBoundingSphere(const D3DXVECTOR3 *positions, DWORD count, DWORD stride, D3DXVECTOR3 *center,
                                         FLOAT *radius)
{
    FP_MODE_SCOPE();
    REJECT_IF(!positions || !center || !radius, D3DERR_INVALIDCALL, "the positions or an output is NULL");
    double x = 0, y = 0, z = 0, divisor = MAX(count, 1);
    for (DWORD i = 0; i < count; i++) {
        Vector at = position_at(positions, stride, i);
        x += at.x;
        y += at.y;
        z += at.z;
    }
    Vector mean = {(float)(x / divisor), (float)(y / divisor), (float)(z / divisor)};
    float farthest = 0;
    for (DWORD i = 0; i < count; i++) {
        float distance = vector_length(vector_subtract(position_at(positions, stride, i), mean));
        farthest = MAX(distance, farthest);
    }
    *center = mean;
    *radius = farthest;
    return D3D_OK;
}

/* Narrows the stretch of the ray that lies between two planes across one axis. */
static bool clip_to_slab(float low, float high, float origin, float direction, float *enter, float *leave)
{
    if (direction == 0)
        return origin >= low && origin <= high;
    float first = (low - origin) / direction, second = (high - origin) / direction;
    *enter = MAX(*enter, MIN(first, second));
    *leave = MIN(*leave, MAX(first, second));
    return *enter <= *leave;
}

BOOL WINAPI D3DXBoxBoundProbe(const D3DXVECTOR3 *low, const D3DXVECTOR3 *high, const D3DXVECTOR3 *origin,
                              const D3DXVECTOR3 *direction)
{
    FP_MODE_SCOPE();
    float enter = 0, leave = INFINITY;
    BOOL hit = clip_to_slab(low->x, high->x, origin->x, direction->x, &enter, &leave) &&
               clip_to_slab(low->y, high->y, origin->y, direction->y, &enter, &leave) &&
               clip_to_slab(low->z, high->z, origin->z, direction->z, &enter, &leave);
    FP_MODE_PIN(hit);
    return hit;
}

BOOL WINAPI D3DXSphereBoundProbe(const D3DXVECTOR3 *center, FLOAT radius, const D3DXVECTOR3 *origin,
                                 const D3DXVECTOR3 *direction)
{
    FP_MODE_SCOPE();
    FP_MODE_PIN(radius);
    Vector offset = vector_subtract(*origin, *center);
    float along = vector_dot(offset, *direction), outside = vector_dot(offset, offset) - radius * radius;
    float discriminant = along * along - vector_dot(*direction, *direction) * outside;
    BOOL hit = outside < 0 || (along <= 0 && discriminant >= 0);
    FP_MODE_PIN(hit);
    return hit;
}

static inline bool hit_triangle(const Vector *corners, Vector origin, Vector direction, D3DXINTERSECTINFO *hit)
{
    Vector first = vector_subtract(corners[1], corners[0]), second = vector_subtract(corners[2], corners[0]);
    Vector across = vector_cross(direction, second), offset = vector_subtract(origin, corners[0]);
    float determinant = vector_dot(first, across);
    hit->U = vector_dot(offset, across) / determinant;
    if (!(hit->U >= 0 && hit->U <= 1))
        return false;
    Vector up = vector_cross(offset, first);
    hit->V = vector_dot(direction, up) / determinant;
    hit->Dist = vector_dot(second, up) / determinant;
    return hit->V >= 0 && hit->U + hit->V <= 1 && hit->Dist >= 0;
}

static void give_hit(const D3DXINTERSECTINFO *hit, FLOAT *u, FLOAT *v, FLOAT *distance)
{
    if (u)
        *u = hit->U;
    if (v)
        *v = hit->V;
    if (distance)
        *distance = hit->Dist;
}

BOOL WINAPI D3DXIntersectTri(const D3DXVECTOR3 *v0, const D3DXVECTOR3 *v1, const D3DXVECTOR3 *v2,
                             const D3DXVECTOR3 *origin, const D3DXVECTOR3 *direction, FLOAT *u, FLOAT *v,
                             FLOAT *distance)
{
    FP_MODE_SCOPE();
    D3DXINTERSECTINFO hit;
    if (!hit_triangle((const Vector[]){*v0, *v1, *v2}, *origin, *direction, &hit))
        return FALSE;
    give_hit(&hit, u, v, distance);
    return TRUE;
}

typedef struct {
    const char *method;
    const DWORD *attribute; /* NULL for every face. */
    const Vector *origin, *direction;
    ARRAY(D3DXINTERSECTINFO) hits;
} Ray;

static bool trace_faces(Ray *ray, const Mesh *mesh, const uint8_t *vertices, const void *indices)
{
    const D3DVERTEXELEMENT9 *position = geometry_position_element(&mesh->format);
    bool wide = mesh->options & D3DXMESH_32BIT;
    size_t stride = mesh->format.stride;
    for (size_t face = 0; face < mesh->face_count; face++) {
        DWORD a = mesh_index_at(indices, wide, 3 * face), b = mesh_index_at(indices, wide, 3 * face + 1);
        DWORD c = mesh_index_at(indices, wide, 3 * face + 2);
        if (MAX(MAX(a, b), c) >= mesh->vertex_count || (ray->attribute && mesh->attributes[face] != *ray->attribute))
            continue;
        const Vector corners[] = {element_read3(position, vertices + a * stride),
                                  element_read3(position, vertices + b * stride),
                                  element_read3(position, vertices + c * stride)};
        D3DXINTERSECTINFO hit = {.FaceIndex = (DWORD)face};
        if (hit_triangle(corners, *ray->origin, *ray->direction, &hit) && !array_push(&ray->hits, hit))
            return false;
    }
    return true;
}

/* Reads the buffers in place: picking runs every frame. */
static HRESULT trace_mesh(Ray *ray, ID3DXBaseMesh *given)
{
    Mesh *mesh;
    void *vertices, *indices;
    TRY(mesh_from_interface(ray->method, given, &mesh));
    REJECT_IF_IN(ray->method, !ray->origin || !ray->direction, D3DERR_INVALIDCALL, "the ray is NULL");
    REJECT_IF_IN(ray->method, !geometry_position_element(&mesh->format), D3DERR_INVALIDCALL,
                 "the mesh has no positions");
    TRY(IDirect3DVertexBuffer9_Lock(mesh->vertices, 0, 0, &vertices, D3DLOCK_READONLY));
    HRESULT result = IDirect3DIndexBuffer9_Lock(mesh->indices, 0, 0, &indices, D3DLOCK_READONLY);
    if (SUCCEEDED(result)) {
        result = trace_faces(ray, mesh, vertices, indices) ? D3D_OK : E_OUTOFMEMORY;
        IDirect3DIndexBuffer9_Unlock(mesh->indices);
    }
    IDirect3DVertexBuffer9_Unlock(mesh->vertices);
    return result;
}

static HRESULT intersect(Ray *ray, ID3DXBaseMesh *mesh, BOOL *hit, DWORD *face, FLOAT *u, FLOAT *v, FLOAT *distance,
                         ID3DXBuffer **all_hits, DWORD *hit_count)
{
    FP_MODE_SCOPE();
    HRESULT result = trace_mesh(ray, mesh);
    DWORD count = SUCCEEDED(result) ? (DWORD)ray->hits.count : 0;
    if (hit)
        *hit = count > 0;
    indices_give(hit_count, &count, 1);
    if (all_hits)
        *all_hits = nullptr;
    if (count) {
        const D3DXINTERSECTINFO *nearest = ray->hits.items;
        for (DWORD i = 1; i < count; i++)
            nearest = ray->hits.items[i].Dist < nearest->Dist ? &ray->hits.items[i] : nearest;
        indices_give(face, &nearest->FaceIndex, 1);
        give_hit(nearest, u, v, distance);
        if (all_hits)
            result = d3dx_buffer_copy(ray->hits.items, count * sizeof *nearest, all_hits);
    }
    array_free(&ray->hits);
    return result;
}

HRESULT WINAPI D3DXIntersect(ID3DXBaseMesh *mesh, const D3DXVECTOR3 *origin, const D3DXVECTOR3 *direction, BOOL *hit,
                             DWORD *face, FLOAT *u, FLOAT *v, FLOAT *distance, ID3DXBuffer **all_hits, DWORD *hit_count)
{
    return intersect(&(Ray){__func__, nullptr, origin, direction}, mesh, hit, face, u, v, distance, all_hits,
                     hit_count);
}

HRESULT WINAPI D3DXIntersectSubset(ID3DXBaseMesh *mesh, DWORD attribute, const D3DXVECTOR3 *origin,
                                   const D3DXVECTOR3 *direction, BOOL *hit, DWORD *face, FLOAT *u, FLOAT *v,
                                   FLOAT *distance, ID3DXBuffer **all_hits, DWORD *hit_count)
{
    return intersect(&(Ray){__func__, &attribute, origin, direction}, mesh, hit, face, u, v, distance, all_hits,
                     hit_count);
}
