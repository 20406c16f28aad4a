/* The demo's textures. Each is a function of its coordinates that gives a colour, and a height in place of alpha.
 * They are saved in many kinds of file, to put D3DX's loaders to work. */
#include "demo.h"
#include "noise.h"

typedef D3DXVECTOR4 Painter(float u, float v);

static D3DXVECTOR4 blend(D3DXVECTOR4 from, D3DXVECTOR4 to, float share)
{
    return *D3DXVec4Lerp(&from, &from, &to, share);
}

static D3DXVECTOR4 shaded(D3DXVECTOR4 colour, float shade, float height)
{
    return (D3DXVECTOR4){colour.x * shade, colour.y * shade, colour.z * shade, height};
}

/* A panorama in linear light, from the zenith down to the horizon. */
static D3DXVECTOR4 sky(float u, float v)
{
    const float up = (1 - v) * (1 - v), level = sqrtf(1 - up * up), angle = (u - 0.5f) * 2 * D3DX_PI;
    const D3DXVECTOR3 ray = {level * sinf(angle), up, level * cosf(angle)};
    const float sunward = 0.5f + 0.5f * D3DXVec3Dot(&ray, &SUN_DIRECTION), glow = powf(sunward, 2.2f);

    D3DXVECTOR4 horizon = blend((D3DXVECTOR4){0.62f, 0.36f, 0.4f}, (D3DXVECTOR4){2.6f, 1.0f, 0.22f}, glow);
    D3DXVECTOR4 middle = blend((D3DXVECTOR4){0.13f, 0.19f, 0.4f}, (D3DXVECTOR4){0.6f, 0.5f, 0.55f}, glow);
    D3DXVECTOR4 colour = blend(middle, (D3DXVECTOR4){0.02f, 0.06f, 0.2f}, smooth_step(0.1f, 0.6f, up));
    colour = blend(colour, horizon, expf(-up * 8));

    /* A cloud is brightest where it thins out towards the sun. */
    const float x = ray.x / (up + 0.13f) * 0.075f + 0.37f, y = ray.z / (up + 0.13f) * 0.15f + 0.2f;
    const float cloud = fractal(x, y, 8, 6), nearer_sun = fractal(x - 0.008f, y + 0.012f, 8, 4);
    const D3DXVECTOR4 lit = blend((D3DXVECTOR4){1.1f, 0.45f, 0.36f}, (D3DXVECTOR4){3, 1.3f, 0.45f}, glow);
    const D3DXVECTOR4 vapour =
        blend((D3DXVECTOR4){0.16f, 0.13f, 0.23f}, lit, smooth_step(-0.3f, 0.45f, cloud - nearer_sun));
    return blend(colour, vapour, 0.9f * smooth_step(0, 0.5f, cloud) * smooth_step(0.02f, 0.14f, up));
}

static D3DXVECTOR4 marble(float u, float v)
{
    const float grain = fractal(u, v, 4, 6), vein = fabsf(sinf(2 * D3DX_PI * (u + 2 * v) + 5 * grain));
    const D3DXVECTOR4 colour =
        blend((D3DXVECTOR4){0.66f, 0.6f, 0.56f}, (D3DXVECTOR4){0.93f, 0.9f, 0.84f}, powf(vein, 0.4f));
    return shaded(colour, 0.96f + 0.07f * grain, 0.5f + 0.1f * fractal(u, v, 32, 3));
}

/* 0 in the joints of a running bond and 1 on its faces, with a random number for each piece. */
static float bond(float u, float v, int columns, int rows, float joint, float *piece)
{
    const float y = v * (float)rows, x = u * (float)columns + floorf(y) / 2;
    *piece = random_at((int)x % columns, (int)y);
    return smooth_step(
        0, joint,
        fminf((0.5f - fabsf(x - floorf(x) - 0.5f)) * (float)rows / (float)columns, 0.5f - fabsf(y - floorf(y) - 0.5f)));
}

static D3DXVECTOR4 blocks(float u, float v)
{
    float piece;
    const float face = bond(u, v, 2, 4, 0.07f, &piece), grain = fractal(u, v, 8, 6);
    const D3DXVECTOR4 colour = blend((D3DXVECTOR4){0.78f, 0.66f, 0.52f}, (D3DXVECTOR4){0.62f, 0.58f, 0.54f}, piece);
    return shaded(colour, (0.45f + 0.55f * face) * (1 + 0.18f * grain), 0.6f * face + 0.15f * grain + 0.2f);
}

static D3DXVECTOR4 copper(float u, float v)
{
    float piece;
    const float face = bond(u, v, 4, 4, 0.09f, &piece),
                age = smooth_step(-0.7f, 0.3f, fractal(u, v, 4, 5) + 0.4f * piece);
    const D3DXVECTOR4 colour = blend((D3DXVECTOR4){0.45f, 0.38f, 0.26f}, (D3DXVECTOR4){0.3f, 0.62f, 0.55f}, age);
    return shaded(colour, (0.6f + 0.4f * face) * (0.85f + 0.25f * piece), face * (1 - 0.6f * fmodf(v * 4, 1)));
}

static D3DXVECTOR4 rock(float u, float v)
{
    const float grain = fractal(u, v, 4, 7), crack = smooth_step(0, 0.25f, fabsf(fractal(v, u, 4, 4)));
    const D3DXVECTOR4 colour = blend((D3DXVECTOR4){0.42f, 0.38f, 0.36f}, (D3DXVECTOR4){0.56f, 0.5f, 0.43f}, grain);
    return shaded(colour, 0.75f + 0.25f * crack, 0.4f + 0.35f * grain + 0.12f * crack);
}

static D3DXVECTOR4 leaves(float u, float v)
{
    const float tuft = 0.5f + 0.6f * fractal(u, v, 16, 3);
    return shaded(blend((D3DXVECTOR4){0.08f, 0.17f, 0.1f}, (D3DXVECTOR4){0.32f, 0.44f, 0.18f}, tuft), 1, tuft);
}

static D3DXVECTOR4 ripples(float u, float v)
{
    return (D3DXVECTOR4){.w = 0.5f + 0.4f * fractal(u, v, 8, 2)};
}

static const struct Recipe {
    Painter *paint;
    UINT width, height;
    const char *colour_file;
    D3DXIMAGE_FILEFORMAT colour_type;
    const char *normal_file;
    float relief;
} recipes[ART_COUNT] = {
    [ART_SKY] = {sky, 4096, 512, "sky.hdr", D3DXIFF_HDR},
    [ART_MARBLE] = {marble, 512, 512, "marble.png", D3DXIFF_PNG, "marble_normals.tga", 3},
    [ART_BLOCKS] = {blocks, 512, 512, "blocks.jpg", D3DXIFF_JPG, "blocks_normals.tga", 12},
    [ART_COPPER] = {copper, 256, 256, "copper.dds", D3DXIFF_DDS, "copper_normals.tga", 5},
    [ART_ROCK] = {rock, 512, 512, "rock.bmp", D3DXIFF_BMP, "rock_normals.tga", 36},
    [ART_LEAVES] = {leaves, 256, 256, "leaves.png", D3DXIFF_PNG, "leaves_normals.tga", 14},
    [ART_RIPPLES] = {ripples, 256, 256, .normal_file = "ripples.tga", .relief = 14},
};

static void WINAPI paint_texel(D3DXVECTOR4 *out, const D3DXVECTOR2 *at, const D3DXVECTOR2 *texel, void *recipe)
{
    *out = ((const struct Recipe *)recipe)->paint(at->x, at->y);
}

static IDirect3DTexture9 *create_sheet(const struct Recipe *recipe, D3DFORMAT format)
{
    IDirect3DTexture9 *sheet;
    CHECK(D3DXCreateTexture(device, recipe->width, recipe->height, 1, 0, format, D3DPOOL_SCRATCH, &sheet));
    return sheet;
}

static IDirect3DTexture9 *save_and_load(IDirect3DTexture9 *painting, const struct Recipe *recipe, const char *name,
                                        D3DXIMAGE_FILEFORMAT type)
{
    IDirect3DTexture9 *sheet = create_sheet(recipe, type == D3DXIFF_HDR ? D3DFMT_A32B32G32R32F : D3DFMT_X8R8G8B8);
    IDirect3DTexture9 *texture;
    IDirect3DSurface9 *from, *to;
    CHECK(IDirect3DTexture9_GetSurfaceLevel(painting, 0, &from));
    CHECK(IDirect3DTexture9_GetSurfaceLevel(sheet, 0, &to));
    CHECK(D3DXLoadSurfaceFromSurface(to, nullptr, nullptr, from, nullptr, nullptr, D3DX_FILTER_NONE, 0));
    CHECK(D3DXSaveSurfaceToFileA(build_path(name), type, to, nullptr, nullptr));
    IDirect3DSurface9_Release(from);
    IDirect3DSurface9_Release(to);
    IDirect3DTexture9_Release(sheet);

    CHECK(D3DXCreateTextureFromFileA(device, build_path(name), &texture));
    release_at_end(texture);
    return texture;
}

Surface load_art(Art art)
{
    const struct Recipe *recipe = &recipes[art];
    Surface surface = {};
    IDirect3DTexture9 *painting = create_sheet(recipe, D3DFMT_A32B32G32R32F);
    CHECK(D3DXFillTexture(painting, paint_texel, (void *)recipe));
    if (recipe->normal_file) {
        IDirect3DTexture9 *normals = create_sheet(recipe, D3DFMT_X8R8G8B8);
        CHECK(D3DXComputeNormalMap(normals, painting, nullptr, 0, D3DX_CHANNEL_ALPHA, recipe->relief));
        surface.normals = save_and_load(normals, recipe, recipe->normal_file, D3DXIFF_TGA);
        IDirect3DTexture9_Release(normals);
    }
    if (recipe->colour_file)
        surface.colours = save_and_load(painting, recipe, recipe->colour_file, recipe->colour_type);
    IDirect3DTexture9_Release(painting);
    return surface;
}
