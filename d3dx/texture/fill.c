/* D3DXFillTexture and its kin. The caller's function runs in the caller's floating-point mode, so the coordinates that
 * it is given are worked out beforehand, in ours. */
#include "d3dx/shader/texture_shader.h"
#include "d3dx/texture/bands.h"
#include "d3dx/texture/shape.h"
#include "raster/base/fp_mode.h"

enum { SHADER_RUN = 256 };

typedef struct Fill {
    LPD3DXFILL2D flat; /* one of these three */
    LPD3DXFILL3D solid;
    const TextureShader *shader;
    void *user;

    int width;
    float *centres[AXIS_COUNT];
    float texel[AXIS_COUNT];
    const int8_t *axes;
} Fill;

/* Which of a level's own x, y and z each coordinate is, counting from 1, and negative if reversed. A cube's z is 1. */
static const int8_t straight_axes[AXIS_COUNT] = {1, 2, 3};
static const int8_t face_axes[6][AXIS_COUNT] = {{3, -2, -1}, {-3, -2, 1}, {1, 3, 2},
                                                {1, -3, -2}, {1, -2, 3},  {-1, -2, -3}};

static void place_centres(Fill *fill, D3DRESOURCETYPE type, const int size[AXIS_COUNT], float *memory)
{
    FP_MODE_SCOPE();
    bool cube = type == D3DRTYPE_CUBETEXTURE;
    for (int axis = 0; axis < AXIS_COUNT; memory += size[axis++]) {
        fill->centres[axis] = memory;
        for (int i = 0; i < size[axis]; i++) {
            float centre = ((float)i + 0.5F) / (float)size[axis];
            memory[i] = cube ? 2 * centre - 1 : centre;
        }
        int own = abs(fill->axes[axis]) - 1;
        bool spans = own != AXIS_Z || type == D3DRTYPE_VOLUMETEXTURE;
        fill->texel[axis] = spans ? (cube ? 2.0F : 1.0F) / (float)size[own] : 0;
    }
    if (type != D3DRTYPE_VOLUMETEXTURE)
        fill->centres[AXIS_Z][0] = cube ? 1 : 0;
}

static D3DXVECTOR3 position_of(const Fill *fill, int x, int y, int z)
{
    float own[AXIS_COUNT] = {fill->centres[AXIS_X][x], fill->centres[AXIS_Y][y], fill->centres[AXIS_Z][z]},
          at[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        at[axis] = fill->axes[axis] < 0 ? -own[-fill->axes[axis] - 1] : own[fill->axes[axis] - 1];
    return (D3DXVECTOR3){at[AXIS_X], at[AXIS_Y], at[AXIS_Z]};
}

static bool call_function(void *context, D3DXVECTOR4 *colours, int y, int z)
{
    const Fill *fill = context;
    for (int x = 0; x < fill->width; x++) {
        D3DXVECTOR3 at = position_of(fill, x, y, z),
                    texel = {fill->texel[AXIS_X], fill->texel[AXIS_Y], fill->texel[AXIS_Z]};
        colours[x] = (D3DXVECTOR4){};
        if (fill->flat)
            fill->flat(&colours[x], &(D3DXVECTOR2){at.x, at.y}, &(D3DXVECTOR2){texel.x, texel.y}, fill->user);
        else
            fill->solid(&colours[x], &at, &texel, fill->user);
    }
    return true;
}

static bool run_shader(void *context, D3DXVECTOR4 *colours, int y, int z)
{
    const Fill *fill = context;
    D3DXVECTOR3 positions[SHADER_RUN], texel = {fill->texel[AXIS_X], fill->texel[AXIS_Y], fill->texel[AXIS_Z]};
    bool done = true;
    for (int x = 0; x < fill->width && done; x += SHADER_RUN) {
        int count = MIN(SHADER_RUN, fill->width - x);
        for (int i = 0; i < count; i++)
            positions[i] = position_of(fill, x + i, y, z);
        done = texture_shader_run(fill->shader, positions, count, texel, colours + x);
    }
    return done;
}

static HRESULT fill_texture(void *texture, Fill fill, const char *call)
{
    TextureShape shape;
    TRY(shape_of(&shape, texture, call));
    REJECT_IF_IN(call, !fill.flat && !fill.solid && !fill.shader, D3DERR_INVALIDCALL,
                 "the function is NULL, or the shader is not from D3DXCreateTextureShader");
    REJECT_IF_IN(call, shape.format == D3DFMT_P8 || shape.format == D3DFMT_A8P8, D3DERR_INVALIDCALL,
                 "the texture needs a palette, which this call does not take");
    SCOPED_ARENA(arena);
    float *centres =
        ARENA_NEW_ARRAY(&arena, float, (size_t)shape.size[AXIS_X] + shape.size[AXIS_Y] + shape.size[AXIS_Z]);
    REJECT_IF_IN(call, !centres, E_OUTOFMEMORY, "no memory for the coordinates");

    for (unsigned i = 0; i < shape_faces(&shape) * shape.levels; i++) {
        unsigned face = i % shape_faces(&shape);
        SCOPED_LEVEL(level, call);
        TRY(level_of_texture(&level, texture, face, i / shape_faces(&shape)));
        TRY(level_open(&level, WHOLE_BOX, nullptr, LEVEL_WRITE));
        fill.width = level.size[AXIS_X];
        fill.axes = shape.type == D3DRTYPE_CUBETEXTURE ? face_axes[face] : straight_axes;
        place_centres(&fill, shape.type, level.size, centres);
        TRY(level_visit_rows(&level, fill.shader ? ROWS_IN_PARALLEL : ROWS_IN_TURN,
                             fill.shader ? run_shader : call_function, &fill));
        TRY(level_close(&level));
    }
    return D3D_OK;
}

HRESULT WINAPI D3DXFillTexture(IDirect3DTexture9 *texture, LPD3DXFILL2D function, void *user)
{
    return fill_texture(texture, (Fill){.flat = function, .user = user}, __func__);
}

HRESULT WINAPI D3DXFillCubeTexture(IDirect3DCubeTexture9 *texture, LPD3DXFILL3D function, void *user)
{
    return fill_texture(texture, (Fill){.solid = function, .user = user}, __func__);
}

HRESULT WINAPI D3DXFillVolumeTexture(IDirect3DVolumeTexture9 *texture, LPD3DXFILL3D function, void *user)
{
    return fill_texture(texture, (Fill){.solid = function, .user = user}, __func__);
}

HRESULT WINAPI D3DXFillTextureTX(IDirect3DTexture9 *texture, ID3DXTextureShader *shader)
{
    return fill_texture(texture, (Fill){.shader = texture_shader_from_interface(shader)}, __func__);
}

HRESULT WINAPI D3DXFillCubeTextureTX(IDirect3DCubeTexture9 *texture, ID3DXTextureShader *shader)
{
    return fill_texture(texture, (Fill){.shader = texture_shader_from_interface(shader)}, __func__);
}

HRESULT WINAPI D3DXFillVolumeTextureTX(IDirect3DVolumeTexture9 *texture, ID3DXTextureShader *shader)
{
    return fill_texture(texture, (Fill){.shader = texture_shader_from_interface(shader)}, __func__);
}
