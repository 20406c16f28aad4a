/* ID3DXRenderToEnvMap. The application always draws the six faces of a cube. For a sphere, hemisphere or parabolic
 * map the cube is our own, and End draws each map as a grid whose texture coordinates are directions into it. */
#include "d3dx/common/fp_scope.h"
#include "d3dx/draw/detour.h"
#include "d3dx/draw/painter.h"
#include "d3dx/mesh/vector.h"

constexpr int GRID_CELLS = 64;

/* The direction that a flat map shows at a point of the unit disc; `rest` is 1 - x² - y². */
typedef Vector Projection(float x, float y, float rest);

typedef struct {
    Helper helper;
    D3DXRTE_DESC desc;
    Detour detour;
    Painter painter;
    IDirect3DCubeTexture9 *cube; /* Null unless it is being drawn. */
    IDirect3DCubeTexture9 *own_cube;
    IDirect3DTexture9 *maps[2]; /* The second has z negated. Either may be null. */
    Projection *projection;
} EnvMap;

static EnvMap *envmap_of(ID3DXRenderToEnvMap *self)
{
    return (EnvMap *)self;
}

/* A mirror ball, seen along +z. */
static Vector sphere_direction(float x, float y, float rest)
{
    float facing = sqrtf(rest);
    return (Vector){2 * facing * x, 2 * facing * y, 1 - 2 * rest};
}

static Vector hemisphere_direction(float x, float y, float rest)
{
    return (Vector){x, y, sqrtf(rest)};
}

static Vector parabolic_direction(float x, float y, float rest)
{
    return (Vector){2 * x, 2 * y, rest};
}

static HRESULT WINAPI envmap_GetDesc(ID3DXRenderToEnvMap *self, D3DXRTE_DESC *desc)
{
    REJECT_IF(!desc, D3DERR_INVALIDCALL, "the output is NULL");
    *desc = envmap_of(self)->desc;
    return D3D_OK;
}

static HRESULT WINAPI envmap_BeginCube(ID3DXRenderToEnvMap *self, IDirect3DCubeTexture9 *cube)
{
    EnvMap *map = envmap_of(self);
    D3DSURFACE_DESC desc;
    REJECT_IF(!cube, D3DERR_INVALIDCALL, "the texture is NULL");
    REJECT_IF(map->cube, D3DERR_INVALIDCALL, "the last Begin has had no End");
    TRY(IDirect3DCubeTexture9_GetLevelDesc(cube, 0, &desc));
    REJECT_IF(desc.Width != map->desc.Size, D3DERR_INVALIDCALL, "the texture's size is %u, but this was created for %u",
              desc.Width, map->desc.Size);
    map->cube = d3dx_retain(cube);
    return D3D_OK;
}

static HRESULT begin_flat(const char *method, EnvMap *map, Projection *projection, IDirect3DTexture9 *first,
                          IDirect3DTexture9 *second)
{
    REJECT_IF_IN(method, !first && !second, D3DERR_INVALIDCALL, "there is no texture to draw into");
    REJECT_IF_IN(method, map->cube, D3DERR_INVALIDCALL, "the last Begin has had no End");
    if (!map->own_cube)
        TRY(D3DXCreateCubeTexture(map->helper.device, map->desc.Size, 1, D3DUSAGE_RENDERTARGET, map->desc.Format,
                                  D3DPOOL_DEFAULT, &map->own_cube));
    map->cube = d3dx_retain(map->own_cube);
    map->maps[0] = d3dx_retain(first);
    map->maps[1] = d3dx_retain(second);
    map->projection = projection;
    return D3D_OK;
}

static HRESULT WINAPI envmap_BeginSphere(ID3DXRenderToEnvMap *self, IDirect3DTexture9 *texture)
{
    return begin_flat(__func__, envmap_of(self), sphere_direction, texture, nullptr);
}

static HRESULT WINAPI envmap_BeginHemisphere(ID3DXRenderToEnvMap *self, IDirect3DTexture9 *positive_z,
                                             IDirect3DTexture9 *negative_z)
{
    return begin_flat(__func__, envmap_of(self), hemisphere_direction, positive_z, negative_z);
}

static HRESULT WINAPI envmap_BeginParabolic(ID3DXRenderToEnvMap *self, IDirect3DTexture9 *positive_z,
                                            IDirect3DTexture9 *negative_z)
{
    return begin_flat(__func__, envmap_of(self), parabolic_direction, positive_z, negative_z);
}

static HRESULT end_face(EnvMap *map)
{
    return map->detour.surface ? detour_end(&map->detour, map->helper.device) : D3D_OK;
}

/* End makes the levels of all faces together, so the filter given here is not needed. */
static HRESULT WINAPI envmap_Face(ID3DXRenderToEnvMap *self, D3DCUBEMAP_FACES face, DWORD mip_filter)
{
    EnvMap *map = envmap_of(self);
    SCOPED IDirect3DSurface9 *surface = nullptr;
    REJECT_IF(!map->cube, D3DERR_INVALIDCALL, "no Begin method has been called");
    TRY(IDirect3DCubeTexture9_GetCubeMapSurface(map->cube, face, 0, &surface));
    TRY(end_face(map));
    return detour_begin(&map->detour, map->helper.device, surface,
                        map->desc.DepthStencil ? &map->desc.DepthStencilFormat : nullptr);
}

typedef struct {
    Vector position, direction;
} GridVertex;

/* Outside the disc a map repeats its rim, so that filtering finds nothing foreign there. */
static GridVertex grid_vertex(const EnvMap *map, const D3DVIEWPORT9 *view, int column, int row, float z_sign)
{
    float u = (float)column / GRID_CELLS, v = (float)row / GRID_CELLS, x = 2 * u - 1, y = 1 - 2 * v;
    float squared = x * x + y * y, shrink = squared > 1 ? 1 / sqrtf(squared) : 1;
    Vector direction = map->projection(x * shrink, y * shrink, MAX(1 - squared, 0));
    direction.z *= z_sign;
    return (GridVertex){{u * (float)view->Width, v * (float)view->Height, 0}, direction};
}

static HRESULT draw_grid(const EnvMap *map, float z_sign)
{
    D3DX_FP_SCOPE;
    IDirect3DDevice9 *device = map->helper.device;
    D3DVIEWPORT9 view;
    TRY(IDirect3DDevice9_GetViewport(device, &view));
    painter_set_states(device, false);
    painter_set_screen_space(device, 0.5f, false);
    IDirect3DDevice9_SetSamplerState(device, 0, D3DSAMP_MINFILTER, D3DTEXF_LINEAR);
    IDirect3DDevice9_SetSamplerState(device, 0, D3DSAMP_MAGFILTER, D3DTEXF_LINEAR);
    TRY(IDirect3DDevice9_SetTexture(device, 0, (IDirect3DBaseTexture9 *)map->cube));
    TRY(IDirect3DDevice9_SetFVF(device, D3DFVF_XYZ | D3DFVF_TEX1 | D3DFVF_TEXCOORDSIZE3(0)));
    for (int row = 0; row < GRID_CELLS; row++) {
        GridVertex strip[2 * (GRID_CELLS + 1)];
        for (int i = 0; i < (int)COUNT_OF(strip); i++)
            strip[i] = grid_vertex(map, &view, i / 2, row + i % 2, z_sign);
        TRY(IDirect3DDevice9_DrawPrimitiveUP(device, D3DPT_TRIANGLESTRIP, 2 * GRID_CELLS, strip, sizeof *strip));
    }
    return D3D_OK;
}

static HRESULT project_cube(EnvMap *map, IDirect3DTexture9 *texture, float z_sign, DWORD mip_filter)
{
    IDirect3DDevice9 *device = map->helper.device;
    SCOPED IDirect3DSurface9 *surface = nullptr;
    TRY(IDirect3DTexture9_GetSurfaceLevel(texture, 0, &surface));
    TRY(painter_save(&map->painter, device));
    TRY(detour_begin(&map->detour, device, surface, nullptr));
    HRESULT drawn = draw_grid(map, z_sign), restored = painter_restore(&map->painter);
    TRY(end_face(map));
    TRY(FAILED(drawn) ? drawn : restored);
    return detour_filter_levels(texture, mip_filter);
}

static HRESULT finish_maps(EnvMap *map, DWORD mip_filter)
{
    TRY(end_face(map));
    for (int i = 0; i < 2; i++)
        if (map->maps[i])
            TRY(project_cube(map, map->maps[i], i ? -1 : 1, mip_filter));
    return detour_filter_levels(map->cube, mip_filter);
}

static void forget_maps(EnvMap *map)
{
    DROP(map->cube);
    DROP(map->maps[0]);
    DROP(map->maps[1]);
}

static HRESULT WINAPI envmap_End(ID3DXRenderToEnvMap *self, DWORD mip_filter)
{
    EnvMap *map = envmap_of(self);
    REJECT_IF(!map->cube, D3DERR_INVALIDCALL, "no Begin method has been called");
    HRESULT result = finish_maps(map, mip_filter);
    forget_maps(map);
    return result;
}

/* Serves for both OnLostDevice and OnResetDevice. */
static HRESULT WINAPI envmap_forget_device(ID3DXRenderToEnvMap *self)
{
    EnvMap *map = envmap_of(self);
    forget_maps(map);
    DROP(map->own_cube);
    detour_forget(&map->detour);
    painter_forget(&map->painter);
    return D3D_OK;
}

static void envmap_destroy(void *object)
{
    envmap_forget_device(object);
    d3dx_release(envmap_of(object)->helper.device);
}

DEFINE_HELPER_METHODS(envmap, ID3DXRenderToEnvMap)

static const ID3DXRenderToEnvMapVtbl envmap_vtable = {
    HELPER_ENTRIES(envmap, ID3DXRenderToEnvMap),
    .GetDesc = envmap_GetDesc,
    .BeginCube = envmap_BeginCube,
    .BeginSphere = envmap_BeginSphere,
    .BeginHemisphere = envmap_BeginHemisphere,
    .BeginParabolic = envmap_BeginParabolic,
    .Face = envmap_Face,
    .End = envmap_End,
    .OnLostDevice = envmap_forget_device,
    .OnResetDevice = envmap_forget_device,
};

static const D3dxClass envmap_class = {&envmap_vtable, sizeof(EnvMap), {&IID_ID3DXRenderToEnvMap}, envmap_destroy};

HRESULT WINAPI D3DXCreateRenderToEnvMap(IDirect3DDevice9 *device, UINT size, UINT mip_levels, D3DFORMAT format,
                                        BOOL depth_stencil, D3DFORMAT depth_stencil_format, ID3DXRenderToEnvMap **out)
{
    SCOPED EnvMap *map = nullptr;
    TRY(helper_create(__func__, &envmap_class, device, out, (void **)&map));
    UINT height = size;
    TRY(D3DXCheckTextureRequirements(device, &size, &height, &mip_levels, 0, &format, D3DPOOL_DEFAULT));
    map->desc = (D3DXRTE_DESC){size, mip_levels, format, depth_stencil, depth_stencil_format};
    *out = d3dx_retain(map);
    return D3D_OK;
}
