/* Skinning on the CPU. Each vertex blends its bones' matrices once, a row to a vector, and moves all of its elements
 * with the result. Directions are not normalised, and a vertex without bones goes to the origin, as on Windows. */
#include "d3dx/mesh/skin.h"

#include "raster/base/fp_mode.h"
#include "raster/base/log.h"

typedef float Row __attribute__((vector_size(16), aligned(4)));

typedef struct {
    Row x, y, z, origin;
} Blend;

static inline Blend blend_matrices(const D3DXMATRIX *matrices, const Influence *influence, const Influence *end)
{
    Blend sum = {};
    for (; influence < end; influence++) {
        const Row *rows = (const Row *)&matrices[influence->bone];
        float weight = influence->weight;
        sum = (Blend){sum.x + rows[0] * weight, sum.y + rows[1] * weight, sum.z + rows[2] * weight,
                      sum.origin + rows[3] * weight};
    }
    return sum;
}

static inline void move_element(const D3DVERTEXELEMENT9 *element, uint8_t *vertex, const Blend *blend)
{
    bool is_plain = element->Type == D3DDECLTYPE_FLOAT3;
    D3DXVECTOR4 value;
    if (is_plain)
        memcpy(&value, vertex + element->Offset, sizeof(Vector));
    else
        value = element_read(element, vertex);
    Row moved = blend->x * value.x + blend->y * value.y + blend->z * value.z;
    if (element->Usage == D3DDECLUSAGE_POSITION)
        moved += blend->origin;
    if (is_plain)
        memcpy(vertex + element->Offset, &moved, sizeof(Vector));
    else
        element_write(element, vertex, (D3DXVECTOR4){moved[0], moved[1], moved[2], value.w});
}

HRESULT WINAPI skin_UpdateSkinnedMesh(ID3DXSkinInfo *self, const D3DXMATRIX *transforms,
                                      const D3DXMATRIX *inverse_transposes, const void *source, void *destination)
{
    FP_MODE_SCOPE();
    Skin *skin = (Skin *)self;
    REJECT_IF(!transforms || !source || !destination, D3DERR_INVALIDCALL,
              "the transforms, the source or the destination is NULL");
    if (!skin_index(skin))
        return E_OUTOFMEMORY;
    D3DVERTEXELEMENT9 moved[MAXD3DDECLLENGTH];
    DWORD moved_count = 0, stride = skin->format.stride;
    for (DWORD i = 0; i < skin->format.count; i++) {
        BYTE usage = skin->format.elements[i].Usage;
        if (usage == D3DDECLUSAGE_POSITION || usage == D3DDECLUSAGE_NORMAL || usage == D3DDECLUSAGE_TANGENT ||
            usage == D3DDECLUSAGE_BINORMAL)
            moved[moved_count++] = skin->format.elements[i];
    }
    uint8_t *vertex = memmove(destination, source, (size_t)skin->vertex_count * stride);
    for (DWORD number = 0; number < skin->vertex_count; number++, vertex += stride) {
        const Influence *first = skin->influences + skin->starts[number],
                        *end = skin->influences + skin->starts[number + 1];
        Blend blend = blend_matrices(transforms, first, end);
        for (DWORD i = 0; i < moved_count; i++) {
            if (inverse_transposes && moved[i].Usage == D3DDECLUSAGE_NORMAL) {
                Blend for_normals = blend_matrices(inverse_transposes, first, end);
                move_element(&moved[i], vertex, &for_normals);
            } else {
                move_element(&moved[i], vertex, &blend);
            }
        }
    }
    return D3D_OK;
}
