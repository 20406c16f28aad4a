/* D3DXFillTexture and its kin. The caller's function runs in the caller's floating-point mode, so the coordinates that
 * it is given are worked out beforehand, in ours. */
#include "d3dx/texture/bands.h"
#include "d3dx/texture/shape.h"
#include "raster/base/fp_mode.h"

typedef struct Fill {
    LPD3DXFILL2D flat; /* one of these two */
    LPD3DXFILL3D solid;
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

static void place_centres(Fill *fill, const int size[AXIS_COUNT], float *memory)
{
    FP_MODE_SCOPE();
    bool cube = fill->axes != straight_axes;
    for (int axis = 0; axis < AXIS_COUNT; memory += size[axis++]) {
        fill->centres[axis] = memory;
        for (int i = 0; i < size[axis]; i++) {
            float centre = ((float)i + 0.5F) / (float)size[axis];
            memory[i] = !cube ? centre : axis == AXIS_Z ? 1 : 2 * centre - 1;
        }
        int own = abs(fill->axes[axis]) - 1;
        fill->texel[axis] = (!cube ? 1.0F : own == AXIS_Z ? 0.0F : 2.0F) / (float)size[own];
    }
}

static void fill_row(void *context, D3DXVECTOR4 *colours, int y, int z)
{
    const Fill *fill = context;
    const float *texel = fill->texel;
    for (int x = 0; x < fill->width; x++) {
        float own[AXIS_COUNT] = {fill->centres[AXIS_X][x], fill->centres[AXIS_Y][y], fill->centres[AXIS_Z][z]};
        colours[x] = (D3DXVECTOR4){};
        if (fill->flat) {
            fill->flat(&colours[x], &(D3DXVECTOR2){own[0], own[1]}, &(D3DXVECTOR2){texel[0], texel[1]}, fill->user);
            continue;
        }
        float at[AXIS_COUNT];
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            at[axis] = fill->axes[axis] < 0 ? -own[-fill->axes[axis] - 1] : own[fill->axes[axis] - 1];
        fill->solid(&colours[x], &(D3DXVECTOR3){at[0], at[1], at[2]}, &(D3DXVECTOR3){texel[0], texel[1], texel[2]},
                    fill->user);
    }
}

static HRESULT fill_texture(void *texture, Fill fill, const char *call)
{
    TextureShape shape;
    TRY(shape_of(&shape, texture, call));
    REJECT_IF_IN(call, !fill.flat && !fill.solid, D3DERR_INVALIDCALL, "the function is NULL");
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
        place_centres(&fill, level.size, centres);
        TRY(level_visit_rows(&level, fill_row, &fill));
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
