/* Spherical harmonics: the basis, sums, lights and the projection of a cube map. */
#include "d3dx/math/harmonics.h"

#include <stdlib.h>

#include "d3dx/common/fp_scope.h"
#include "d3dx/math/float4.h"
#include "raster/base/log.h"
#include "raster/base/maths.h"
#include "raster/format/format.h"

static const double factorials[2 * D3DXSH_MAXORDER - 1] = {1, 1, 2, 6, 24, 120, 720, 5040, 40320, 362880, 3628800};

/* Each function is an associated Legendre polynomial in z, times the real or imaginary part of (x + iy)^m. The loops
 * are unrolled so that the normalising factors become constants. */
void sh_basis(double *out, UINT order, double x, double y, double z)
{
    double real = 1.0, imaginary = 0.0, first = 1.0;
#pragma GCC unroll 6
    for (int m = 0; m < D3DXSH_MAXORDER; m++) {
        double legendre = first, previous = 0.0;
#pragma GCC unroll 6
        for (int band = 0; band < D3DXSH_MAXORDER; band++) {
            if (band < m || band >= (int)order)
                continue;
            double scaled = legendre * sqrt((m ? 2 : 1) * (2 * band + 1) / (4 * MATHS_PI) * factorials[band - m] /
                                            factorials[band + m]);
            out[sh_index(band, -m)] = scaled * imaginary;
            out[sh_index(band, m)] = scaled * real;
            double next = ((2 * band + 1) * z * legendre - (band + m) * previous) * (1.0 / (band - m + 1));
            previous = legendre;
            legendre = next;
        }
        first *= -(2 * m + 1);
        double turned = real * x - imaginary * y;
        imaginary = real * y + imaginary * x;
        real = turned;
    }
}

static BOOL order_is_valid(UINT order)
{
    return order >= D3DXSH_MINORDER && order <= D3DXSH_MAXORDER;
}

FLOAT *WINAPI D3DXSHEvalDirection(FLOAT *out, UINT order, const D3DXVECTOR3 *direction)
{
    D3DX_FP_SCOPE;
    double basis[SH_MAX_COEFFICIENTS];
    if (!order_is_valid(order))
        return out;
    sh_basis(basis, order, direction->x, direction->y, direction->z);
    for (UINT i = 0; i < order * order; i++)
        out[i] = (float)basis[i];
    return out;
}

FLOAT *WINAPI D3DXSHAdd(FLOAT *out, UINT order, const FLOAT *a, const FLOAT *b)
{
    D3DX_FP_SCOPE;
    for (UINT i = 0; i < order * order; i++)
        out[i] = a[i] + b[i];
    return out;
}

FLOAT *WINAPI D3DXSHScale(FLOAT *out, UINT order, const FLOAT *in, FLOAT scale)
{
    D3DX_FP_SCOPE;
    for (UINT i = 0; i < order * order; i++)
        out[i] = in[i] * scale;
    return out;
}

FLOAT WINAPI D3DXSHDot(UINT order, const FLOAT *a, const FLOAT *b)
{
    D3DX_FP_SCOPE;
    float sum = a[0] * b[0];
    for (UINT i = 1; i < order * order; i++)
        sum += a[i] * b[i];
    return sum;
}

/* ---- Lights. Each is symmetric about a direction, so it is the basis at that direction with one weight a band. ----
 */

typedef struct Light {
    Float4 direction;
    double weights[D3DXSH_MAXORDER];
    float intensities[3];
} Light;

/* As on Windows, an order out of range succeeds and writes nothing. */
static HRESULT light_write(const char *call, const Light *light, UINT order, float *red, float *green, float *blue)
{
    REJECT_IF_IN(call, !red, D3DERR_INVALIDCALL, "the red output is NULL");
    if (!order_is_valid(order))
        return D3D_OK;
    double basis[SH_MAX_COEFFICIENTS];
    sh_basis(basis, order, light->direction[0], light->direction[1], light->direction[2]);
    float *channels[3] = {red, green, blue};
    for (int channel = 0; channel < 3; channel++)
        for (UINT band = 0; channels[channel] && band < order; band++)
            for (UINT i = band * band; i < (band + 1) * (band + 1); i++)
                channels[channel][i] = (float)(basis[i] * light->weights[band] * light->intensities[channel]);
    return D3D_OK;
}

/* The integrals of the Legendre polynomials over a cap of the sphere, times `scale`. */
static void light_set_cap(Light *light, double cosine, double scale)
{
    double legendre[D3DXSH_MAXORDER + 1] = {1.0, cosine};
    light->weights[0] = 2 * MATHS_PI * scale * (1.0 - cosine);
    for (int band = 1; band < D3DXSH_MAXORDER; band++) {
        legendre[band + 1] = ((2 * band + 1) * cosine * legendre[band] - band * legendre[band - 1]) / (band + 1);
        light->weights[band] = 2 * MATHS_PI * scale * (legendre[band - 1] - legendre[band + 1]) / (2 * band + 1);
    }
}

HRESULT WINAPI D3DXSHEvalDirectionalLight(UINT order, const D3DXVECTOR3 *direction, FLOAT red_intensity,
                                          FLOAT green_intensity, FLOAT blue_intensity, FLOAT *red, FLOAT *green,
                                          FLOAT *blue)
{
    REJECT_IF(!direction, D3DERR_INVALIDCALL, "direction is NULL");
    D3DX_FP_SCOPE;
    /* What each band adds to the brightness of a white surface that faces the light. The total is scaled to 1. */
    static const double band_response[D3DXSH_MAXORDER] = {1.0 / 4, 1.0 / 2, 5.0 / 16, 0.0, -3.0 / 32, 0.0};
    double response = band_response[0];
    for (UINT band = 1; band < order && band < D3DXSH_MAXORDER; band++)
        response += band_response[band];

    Light light = {.direction = float4_load(direction, 3),
                   .intensities = {red_intensity, green_intensity, blue_intensity}};
    for (int band = 0; band < D3DXSH_MAXORDER; band++)
        light.weights[band] = MATHS_PI / response;
    return light_write(__func__, &light, order, red, green, blue);
}

HRESULT WINAPI D3DXSHEvalConeLight(UINT order, const D3DXVECTOR3 *direction, FLOAT radius, FLOAT red_intensity,
                                   FLOAT green_intensity, FLOAT blue_intensity, FLOAT *red, FLOAT *green, FLOAT *blue)
{
    REJECT_IF(!direction, D3DERR_INVALIDCALL, "direction is NULL");
    if (radius < 1e-4f)
        return D3DXSHEvalDirectionalLight(order, direction, red_intensity, green_intensity, blue_intensity, red, green,
                                          blue);
    D3DX_FP_SCOPE;
    Light light = {.direction = float4_load(direction, 3),
                   .intensities = {red_intensity, green_intensity, blue_intensity}};
    double sine = radius < MATHS_PI / 2 ? maths_sin(radius) : 1.0;
    light_set_cap(&light, maths_cos(radius), 1.0 / (sine * sine));
    return light_write(__func__, &light, order, red, green, blue);
}

HRESULT WINAPI D3DXSHEvalSphericalLight(UINT order, const D3DXVECTOR3 *position, FLOAT radius, FLOAT red_intensity,
                                        FLOAT green_intensity, FLOAT blue_intensity, FLOAT *red, FLOAT *green,
                                        FLOAT *blue)
{
    REJECT_IF(!position, D3DERR_INVALIDCALL, "position is NULL");
    D3DX_FP_SCOPE;
    Float4 center = float4_load(position, 3);
    Light light = {.direction = float4_normalize(center),
                   .intensities = {red_intensity, green_intensity, blue_intensity}};
    double sine_squared = (double)radius * radius / float4_dot(center, center);
    light_set_cap(&light, sine_squared < 1.0 ? sqrt(1.0 - sine_squared) : 0.0, 1.0);
    return light_write(__func__, &light, order, red, green, blue);
}

HRESULT WINAPI D3DXSHEvalHemisphereLight(UINT order, const D3DXVECTOR3 *direction, D3DXCOLOR top, D3DXCOLOR bottom,
                                         FLOAT *red, FLOAT *green, FLOAT *blue)
{
    REJECT_IF(!direction || !red, D3DERR_INVALIDCALL, "direction or the red output is NULL");
    D3DX_FP_SCOPE;
    double basis[4];
    sh_basis(basis, 2, direction->x, direction->y, direction->z);
    Float4 sum = float4_load(&top, 3) + float4_load(&bottom, 3);
    Float4 difference = float4_load(&top, 3) - float4_load(&bottom, 3);

    /* A linear blend has nothing above band 1. */
    float *channels[3] = {red, green, blue};
    for (int channel = 0; channel < 3; channel++)
        for (UINT i = 0; channels[channel] && i < order * order; i++)
            channels[channel][i] =
                i >= 4 ? 0.0f : (float)(basis[i] * MATHS_PI * (i ? difference[channel] : 3.0 * sum[channel]));
    return D3D_OK;
}

/* ---- Cube maps ---- */

typedef struct Projection {
    UINT order;
    D3DSURFACE_DESC level;
    float *row; /* One decoded row of a face. */
    double sums[3][SH_MAX_COEFFICIENTS];
    double total_weight;
} Projection;

static void project_row(Projection *projection, D3DCUBEMAP_FACES face, UINT y)
{
    /* The centre of each face, then the directions of its u and v. */
    static const signed char frames[6][3][3] = {
        {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}}, {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
        {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}}, {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},  {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
    };
    const UINT size = projection->level.Width;
    const double v = (2.0 * y + 1.0) / size - 1.0;
    for (size_t x = 0; x < size; x++) {
        double u = (2.0 * (double)x + 1.0) / size - 1.0;
        double nearness = 1.0 / sqrt(1.0 + u * u + v * v);
        double direction[3], basis[SH_MAX_COEFFICIENTS];
        for (int axis = 0; axis < 3; axis++)
            direction[axis] =
                (frames[face][0][axis] + u * frames[face][1][axis] + v * frames[face][2][axis]) * nearness;
        sh_basis(basis, projection->order, direction[0], direction[1], direction[2]);

        double solid_angle = nearness * nearness * nearness;
        projection->total_weight += solid_angle;
        for (int channel = 0; channel < 3; channel++) {
            double light = projection->row[4 * x + channel] * solid_angle;
            for (UINT i = 0; i < projection->order * projection->order; i++)
                projection->sums[channel][i] += basis[i] * light;
        }
    }
}

/* Halves are read as D3DX reads them, with no infinity or NaN, which would spoil every sum. */
static void decode_row(float *row, const PixelMap *map, int y)
{
    const FormatInfo *format = format_info(map->format);
    format_decode_float(map, (PixelRect){0, y, map->width, 1}, row, 0);
    for (int x = 0; format->kind == FORMAT_KIND_HALF && x < map->width; x++)
        D3DXFloat16To32Array(row + 4 * x, (const D3DXFLOAT16 *)format_address(map, x, y),
                             format->block_bytes / sizeof(D3DXFLOAT16));
}

static HRESULT project_face(Projection *projection, IDirect3DCubeTexture9 *texture, D3DCUBEMAP_FACES face)
{
    D3DLOCKED_RECT lock;
    HRESULT result = IDirect3DCubeTexture9_LockRect(texture, face, 0, &lock, nullptr, D3DLOCK_READONLY);
    REJECT_IF_IN("D3DXSHProjectCubeMap", FAILED(result), result, "the cube texture cannot be locked");
    const int size = (int)projection->level.Width;
    const PixelMap map = {.format = (PixelFormat)projection->level.Format,
                          .pixels = lock.pBits,
                          .pitch = lock.Pitch,
                          .width = size,
                          .height = size};
    for (int y = 0; y < size; y++) {
        decode_row(projection->row, &map, y);
        project_row(projection, face, (UINT)y);
    }
    return IDirect3DCubeTexture9_UnlockRect(texture, face, 0);
}

HRESULT WINAPI D3DXSHProjectCubeMap(UINT order, IDirect3DCubeTexture9 *texture, FLOAT *red, FLOAT *green, FLOAT *blue)
{
    REJECT_IF(!order_is_valid(order), D3DERR_INVALIDCALL, "order %u is not from 2 to 6", order);
    REJECT_IF(!texture || !red, D3DERR_INVALIDCALL, "the texture or the red output is NULL");
    D3DX_FP_SCOPE;
    Projection projection = {.order = order};
    HRESULT result = IDirect3DCubeTexture9_GetLevelDesc(texture, 0, &projection.level);
    REJECT_IF(FAILED(result) || !format_info((PixelFormat)projection.level.Format), D3DERR_INVALIDCALL,
              "the texture's format is unknown");
    projection.row = calloc(projection.level.Width, 4 * sizeof(float));
    if (!projection.row)
        return E_OUTOFMEMORY;
    for (int face = 0; face < 6 && SUCCEEDED(result); face++)
        result = project_face(&projection, texture, (D3DCUBEMAP_FACES)face);
    free(projection.row);

    float *channels[3] = {red, green, blue};
    for (int channel = 0; channel < 3 && SUCCEEDED(result); channel++)
        for (UINT i = 0; channels[channel] && i < order * order; i++)
            channels[channel][i] = (float)(projection.sums[channel][i] * 4 * MATHS_PI / projection.total_weight);
    return result;
}
