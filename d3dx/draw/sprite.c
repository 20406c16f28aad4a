/* ID3DXSprite. Draw turns a sprite into a finished quad at once. Flush sorts the quads if it was asked to, and draws
 * each run that shares a texture with one call. */
#include "d3dx/common/fp_scope.h"
#include "d3dx/draw/painter.h"
#include "d3dx/mesh/geometry.h"
#include "raster/base/array.h"
#include "raster/base/hash.h"

constexpr DWORD SORT_BY_DEPTH = D3DXSPRITE_SORT_DEPTH_FRONTTOBACK | D3DXSPRITE_SORT_DEPTH_BACKTOFRONT;

typedef struct {
    IDirect3DTexture9 *texture;
    float depth;
} Entry;

typedef struct {
    Helper helper;
    Painter painter;
    bool has_begun;
    DWORD flags;
    D3DXMATRIX transform;
    bool transform_stretches, batch_stretches; /* One way more than another. */
    Vector depth_axis;
    float depth_offset;
    D3DXMATRIX to_viewer; /* Undoes the rotation of the world and view matrices. */
    ARRAY(Quad) quads;
    ARRAY(Entry) entries;      /* One for each quad. */
    D3DSURFACE_DESC last_desc; /* Of the last entry's texture. */
} Sprite;

static Sprite *sprite_of(ID3DXSprite *self)
{
    return (Sprite *)self;
}

static void empty_batch(Sprite *sprite)
{
    if (!(sprite->flags & D3DXSPRITE_DO_NOT_ADDREF_TEXTURE))
        for (size_t i = 0; i < sprite->entries.count; i++)
            IDirect3DTexture9_Release(sprite->entries.items[i].texture);
    sprite->entries.count = sprite->quads.count = 0;
    sprite->batch_stretches = false;
}

static HRESULT WINAPI sprite_GetTransform(ID3DXSprite *self, D3DXMATRIX *transform)
{
    REJECT_IF(!transform, D3DERR_INVALIDCALL, "the output is NULL");
    *transform = sprite_of(self)->transform;
    return D3D_OK;
}

/* False for a matrix that only moves, turns, mirrors and evenly scales the screen's plane. */
static bool stretches(const D3DXMATRIX *matrix)
{
    bool turns = matrix->_11 == matrix->_22 && matrix->_12 == -matrix->_21;
    bool mirrors = matrix->_11 == -matrix->_22 && matrix->_12 == matrix->_21;
    return !(turns || mirrors) || matrix->_14 != 0 || matrix->_24 != 0;
}

static HRESULT WINAPI sprite_SetTransform(ID3DXSprite *self, const D3DXMATRIX *transform)
{
    REJECT_IF(!transform, D3DERR_INVALIDCALL, "the matrix is NULL");
    sprite_of(self)->transform = *transform;
    sprite_of(self)->transform_stretches = stretches(transform);
    return D3D_OK;
}

/* `forward` is the sign of z in front of the viewer. */
static HRESULT set_world_view(Sprite *sprite, const D3DXMATRIX *world, const D3DXMATRIX *view, float forward)
{
    D3DX_FP_SCOPE;
    D3DXMATRIX identity, both, inverse;
    D3DXMatrixIdentity(&identity);
    D3DXMatrixMultiply(&both, world ? world : &identity, view ? view : &identity);
    sprite->depth_axis = vector_scale((Vector){both._13, both._23, both._33}, forward);
    sprite->depth_offset = both._43 * forward;
    sprite->to_viewer = identity;
    if (D3DXMatrixInverse(&inverse, nullptr, &both))
        for (int row = 0; row < 3; row++)
            D3DXVec3Normalize((Vector *)sprite->to_viewer.m[row], (const Vector *)inverse.m[row]);
    return D3D_OK;
}

static HRESULT WINAPI sprite_SetWorldViewLH(ID3DXSprite *self, const D3DXMATRIX *world, const D3DXMATRIX *view)
{
    return set_world_view(sprite_of(self), world, view, 1);
}

static HRESULT WINAPI sprite_SetWorldViewRH(ID3DXSprite *self, const D3DXMATRIX *world, const D3DXMATRIX *view)
{
    return set_world_view(sprite_of(self), world, view, -1);
}

static HRESULT WINAPI sprite_Begin(ID3DXSprite *self, DWORD flags)
{
    Sprite *sprite = sprite_of(self);
    IDirect3DDevice9 *device = sprite->helper.device;
    REJECT_IF(sprite->has_begun, D3DERR_INVALIDCALL, "the last Begin has had no End");
    REJECT_IF(flags >= 2 * D3DXSPRITE_DO_NOT_ADDREF_TEXTURE, D3DERR_INVALIDCALL,
              "flags %#x hold bits that are no D3DXSPRITE flag", (unsigned)flags);
    if (!(flags & D3DXSPRITE_DONOTSAVESTATE))
        TRY(painter_save(&sprite->painter, device));
    if (!(flags & D3DXSPRITE_DONOTMODIFY_RENDERSTATE))
        painter_set_states(device, flags & D3DXSPRITE_ALPHABLEND);
    if (!(flags & D3DXSPRITE_OBJECTSPACE))
        painter_set_screen_space(device, 0.5f, true);
    sprite->flags = flags;
    sprite->has_begun = true;
    return D3D_OK;
}

typedef float Float4 [[gnu::vector_size(16), gnu::aligned(4)]];

static inline Float4 transform_point(const D3DXMATRIX *matrix, float x, float y, float z)
{
    const Float4 *rows = (const Float4 *)matrix;
    return rows[0] * x + rows[1] * y + rows[2] * z + rows[3];
}

static inline Vector project(Float4 point)
{
    if (UNLIKELY(point[3] != 1))
        point /= point[3];
    return (Vector){point[0], point[1], point[2]};
}

static inline void shape_quad(const Sprite *sprite, RECT source, Vector corner, D3DCOLOR colour, Quad *quad)
{
    float width = (float)sprite->last_desc.Width, height = (float)sprite->last_desc.Height;
    Float4 edges = {(float)source.left, (float)source.top, (float)source.right, (float)source.bottom};
    Float4 uv = edges / (Float4){width, height, width, height};
    float right = corner.x + (edges[2] - edges[0]), bottom = corner.y + (edges[3] - edges[1]);
    const D3DXMATRIX *matrix = &sprite->transform;
    quad->corners[0] =
        (QuadVertex){project(transform_point(matrix, corner.x, corner.y, corner.z)), colour, uv[0], uv[1]};
    quad->corners[1] = (QuadVertex){project(transform_point(matrix, right, corner.y, corner.z)), colour, uv[2], uv[1]};
    quad->corners[2] = (QuadVertex){project(transform_point(matrix, right, bottom, corner.z)), colour, uv[2], uv[3]};
    quad->corners[3] = (QuadVertex){project(transform_point(matrix, corner.x, bottom, corner.z)), colour, uv[0], uv[3]};
}

static void turn_to_viewer(const Sprite *sprite, Vector pivot, Quad *quad)
{
    for (QuadVertex *corner = quad->corners; corner < quad->corners + 4; corner++) {
        Vector arm = vector_subtract(corner->position, pivot);
        corner->position = vector_add(pivot, project(transform_point(&sprite->to_viewer, arm.x, arm.y, arm.z)));
    }
}

static HRESULT WINAPI sprite_Draw(ID3DXSprite *self, IDirect3DTexture9 *texture, const RECT *source,
                                  const D3DXVECTOR3 *center, const D3DXVECTOR3 *position, D3DCOLOR color)
{
    D3DX_FP_SCOPE;
    Sprite *sprite = sprite_of(self);
    size_t count = sprite->entries.count;
    REJECT_IF(!texture, D3DERR_INVALIDCALL, "the texture is NULL");
    REJECT_IF(!sprite->has_begun, D3DERR_INVALIDCALL, "Begin has not been called");
    if (!array_reserve(&sprite->quads, 1) || !array_reserve(&sprite->entries, 1))
        return E_OUTOFMEMORY;
    if (!count || sprite->entries.items[count - 1].texture != texture)
        TRY(IDirect3DTexture9_GetLevelDesc(texture, 0, &sprite->last_desc));

    Quad *quad = &sprite->quads.items[sprite->quads.count++];
    Entry *entry = &sprite->entries.items[sprite->entries.count++];
    Vector place = position ? *position : (Vector){};
    RECT whole = {0, 0, (LONG)sprite->last_desc.Width, (LONG)sprite->last_desc.Height};
    shape_quad(sprite, source ? *source : whole, center ? vector_subtract(place, *center) : place, color, quad);
    entry->texture = texture;
    sprite->batch_stretches |= sprite->transform_stretches;
    if (sprite->flags & (SORT_BY_DEPTH | D3DXSPRITE_BILLBOARD)) {
        Vector pivot = project(transform_point(&sprite->transform, place.x, place.y, place.z));
        entry->depth = vector_dot(pivot, sprite->depth_axis) + sprite->depth_offset;
        if (sprite->flags & D3DXSPRITE_BILLBOARD)
            turn_to_viewer(sprite, pivot, quad);
    }
    if (!(sprite->flags & D3DXSPRITE_DO_NOT_ADDREF_TEXTURE))
        IDirect3DTexture9_AddRef(texture);
    return D3D_OK;
}

/* A texture ranks by its first use and not by its address, so that a frame is the same in every run. */
static DWORD *sort_by_texture(const Sprite *sprite, Arena *arena, DWORD *order)
{
    const Entry *entries = sprite->entries.items;
    DWORD count = (DWORD)sprite->entries.count, *ranks = indices_new(arena, count);
    Chains firsts;
    if (!ranks || !chains_create(&firsts, arena, count))
        return nullptr;
    for (DWORD i = 0; i < count; i++) {
        uint64_t hash = hash_u64((uintptr_t)entries[i].texture);
        DWORD first = *chains_head(&firsts, hash);
        while (first != UNUSED32 && entries[first].texture != entries[i].texture)
            first = firsts.next[first];
        if (first == UNUSED32)
            chains_insert(&firsts, hash, first = i);
        ranks[i] = first;
    }
    return indices_sort(arena, order, count, ranks);
}

static DWORD *sort_by_depth(const Sprite *sprite, Arena *arena, DWORD *order)
{
    DWORD count = (DWORD)sprite->entries.count, *keys = indices_new(arena, count);
    if (!keys)
        return nullptr;
    for (DWORD i = 0; i < count; i++) {
        DWORD bits, sign = 1u << 31;
        memcpy(&bits, &sprite->entries.items[i].depth, sizeof bits);
        DWORD ascending = bits & sign ? 0 - bits : bits | sign;
        keys[i] = sprite->flags & D3DXSPRITE_SORT_DEPTH_BACKTOFRONT ? ~ascending : ascending;
    }
    return indices_sort(arena, order, count, keys);
}

static HRESULT draw_runs(IDirect3DDevice9 *device, const Entry *entries, const Quad *quads, size_t count)
{
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && entries[end].texture == entries[first].texture)
            end++;
        TRY(painter_draw(device, entries[first].texture, quads + first, end - first));
    }
    return D3D_OK;
}

static HRESULT draw_sorted(const Sprite *sprite)
{
    SCOPED_ARENA(arena);
    size_t count = sprite->entries.count;
    DWORD *order = indices_in_order(&arena, count);
    if (order && sprite->flags & D3DXSPRITE_SORT_TEXTURE)
        order = sort_by_texture(sprite, &arena, order);
    if (order && sprite->flags & SORT_BY_DEPTH)
        order = sort_by_depth(sprite, &arena, order);
    Entry *entries = arena_alloc_raw(&arena, count * sizeof(Entry), alignof(Entry));
    Quad *quads = arena_alloc_raw(&arena, count * sizeof(Quad), alignof(Quad));
    if (!order || !entries || !quads)
        return E_OUTOFMEMORY;
    for (size_t i = 0; i < count; i++) {
        entries[i] = sprite->entries.items[order[i]];
        quads[i] = sprite->quads.items[order[i]];
    }
    return draw_runs(sprite->helper.device, entries, quads, count);
}

/* The filter that Begin sets costs far more than a linear one, and differs only where a sprite is stretched. */
static bool has_needless_anisotropy(const Sprite *sprite)
{
    DWORD own_states = D3DXSPRITE_OBJECTSPACE | D3DXSPRITE_BILLBOARD | D3DXSPRITE_DONOTMODIFY_RENDERSTATE, filter;
    return !sprite->batch_stretches && !(sprite->flags & own_states) &&
           SUCCEEDED(IDirect3DDevice9_GetSamplerState(sprite->helper.device, 0, D3DSAMP_MINFILTER, &filter)) &&
           filter == D3DTEXF_ANISOTROPIC;
}

static HRESULT WINAPI sprite_Flush(ID3DXSprite *self)
{
    Sprite *sprite = sprite_of(self);
    REJECT_IF(!sprite->has_begun, D3DERR_INVALIDCALL, "Begin has not been called");
    size_t count = sprite->entries.count;
    IDirect3DDevice9 *device = sprite->helper.device;
    bool simplifies = has_needless_anisotropy(sprite);
    if (simplifies)
        IDirect3DDevice9_SetSamplerState(device, 0, D3DSAMP_MINFILTER, D3DTEXF_LINEAR);
    HRESULT result = count > 1 && sprite->flags & (SORT_BY_DEPTH | D3DXSPRITE_SORT_TEXTURE)
                         ? draw_sorted(sprite)
                         : draw_runs(device, sprite->entries.items, sprite->quads.items, count);
    if (simplifies)
        IDirect3DDevice9_SetSamplerState(device, 0, D3DSAMP_MINFILTER, D3DTEXF_ANISOTROPIC);
    empty_batch(sprite);
    return result;
}

static HRESULT WINAPI sprite_End(ID3DXSprite *self)
{
    Sprite *sprite = sprite_of(self);
    REJECT_IF(!sprite->has_begun, D3DERR_INVALIDCALL, "Begin has not been called");
    HRESULT result = sprite_Flush(self);
    sprite->has_begun = false;
    if (!(sprite->flags & D3DXSPRITE_DONOTSAVESTATE))
        TRY(painter_restore(&sprite->painter));
    return result;
}

/* Serves for both OnLostDevice and OnResetDevice: as on Windows, an open batch is abandoned. */
static HRESULT WINAPI sprite_forget_device(ID3DXSprite *self)
{
    Sprite *sprite = sprite_of(self);
    empty_batch(sprite);
    painter_forget(&sprite->painter);
    sprite->has_begun = false;
    return D3D_OK;
}

static void sprite_destroy(void *object)
{
    Sprite *sprite = object;
    sprite_forget_device(object);
    array_free(&sprite->quads);
    array_free(&sprite->entries);
    d3dx_release(sprite->helper.device);
}

DEFINE_HELPER_METHODS(sprite, ID3DXSprite)

static const ID3DXSpriteVtbl sprite_vtable = {
    HELPER_ENTRIES(sprite, ID3DXSprite),
    .GetTransform = sprite_GetTransform,
    .SetTransform = sprite_SetTransform,
    .SetWorldViewRH = sprite_SetWorldViewRH,
    .SetWorldViewLH = sprite_SetWorldViewLH,
    .Begin = sprite_Begin,
    .Draw = sprite_Draw,
    .Flush = sprite_Flush,
    .End = sprite_End,
    .OnLostDevice = sprite_forget_device,
    .OnResetDevice = sprite_forget_device,
};

static const D3dxClass sprite_class = {&sprite_vtable, sizeof(Sprite), {&IID_ID3DXSprite}, sprite_destroy};

HRESULT WINAPI D3DXCreateSprite(IDirect3DDevice9 *device, ID3DXSprite **out)
{
    Sprite *sprite;
    TRY(helper_create(__func__, &sprite_class, device, out, (void **)&sprite));
    D3DXMatrixIdentity(&sprite->transform);
    *out = (ID3DXSprite *)sprite;
    return sprite_SetWorldViewLH(*out, nullptr, nullptr);
}
