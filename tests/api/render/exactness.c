/* Random triangles and samples, held against the rules worked out one pixel at a time. */
#include <math.h>

#include "raster/base/hash.h"
#include "tests/support/objects.h"

static uint64_t throws;

static int roll(int count)
{
    return (int)(hash_u64(++throws) % (uint64_t)count);
}

/* ---- Coverage ---- */

enum { SUBPIXELS = 256, TRIANGLES = 120, SIDE = 150 /* several tiles, and parts of others */ };

typedef struct Point {
    int64_t x, y;
} Point;

static int64_t turn(Point a, Point b, Point c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* The corners run clockwise. */
static bool covers(const Point corners[3], Point point)
{
    for (int i = 0; i < 3; i++) {
        const Point from = corners[i], to = corners[(i + 1) % 3];
        const bool top_or_left = to.y < from.y || (to.y == from.y && to.x > from.x);
        if (turn(from, to, point) < !top_or_left)
            return false;
    }
    return true;
}

/* Of any size, and often on a coarse grid, where edges pass exactly through samples. */
static void draw_any_triangle(Point corners[3])
{
    static const int reaches[] = {2, 4, 9, 70, 70, 4000}, grids[] = {1, SUBPIXELS / 8, SUBPIXELS};
    const int reach = reaches[roll(COUNT_OF(reaches))] * SUBPIXELS;
    const int grid = grids[roll(COUNT_OF(grids))];
    const int x = roll(SIDE * SUBPIXELS);
    const int y = roll(SIDE * SUBPIXELS);
    ScreenVertex vertices[3];
    for (int i = 0; i < 3; i++) {
        corners[i].x = (x - reach + roll(2 * reach)) & -grid;
        corners[i].y = (y - reach + roll(2 * reach)) & -grid;
        vertices[i] = (ScreenVertex){(float)corners[i].x / SUBPIXELS, (float)corners[i].y / SUBPIXELS, 0, 1, 1};
    }
    DEVICE(DrawPrimitiveUP, D3DPT_TRIANGLELIST, 1, vertices, sizeof *vertices);
    if (turn(corners[0], corners[1], corners[2]) < 0) {
        const Point first = corners[0];
        corners[0] = corners[1];
        corners[1] = first;
    }
}

/* Blue counts the triangles over one sample, which lies so many sixteenths of a pixel from the centre. */
static void check_sample(D3DMULTISAMPLE_TYPE samples, int sample, int right, int down)
{
    Point triangles[TRIANGLES][3];
    IDirect3DSurface9 *target = canvas_target(SIDE, D3DFMT_A32B32G32R32F, samples), *mean = nullptr;
    DEVICE(SetRenderTarget, 0, target);
    SET_RENDER(MULTISAMPLEMASK, 1u << sample);
    for (int i = 0; i < TRIANGLES; i++)
        draw_any_triangle(triangles[i]);

    D3DLOCKED_RECT locked;
    DEVICE(CreateRenderTarget, SIDE, SIDE, D3DFMT_A32B32G32R32F, D3DMULTISAMPLE_NONE, 0, TRUE, &mean, nullptr);
    DEVICE(StretchRect, target, nullptr, canvas_keep(mean), nullptr, D3DTEXF_NONE);
    CALL(mean, LockRect, &locked, nullptr, D3DLOCK_READONLY);
    const float (*pixels)[SIDE][4] = locked.pBits;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const Point point = {(16 * x + right) * SUBPIXELS / 16, (16 * y + down) * SUBPIXELS / 16};
            int count = 0;
            for (int i = 0; i < TRIANGLES; i++)
                count += covers(triangles[i], point);
            assert_int_equal(lroundf(pixels[y][x][2] * 255 * (float)MAX(samples, 1)), count);
        }
    }
    CALL(mean, UnlockRect);
}

static void triangles_cover_exactly_their_samples(void **state)
{
    DEVICE(SetDepthStencilSurface, nullptr);
    DEVICE(SetFVF, SCREEN_FVF);
    SET_RENDER(CULLMODE, D3DCULL_NONE);
    SET_RENDER(ALPHABLENDENABLE, TRUE);
    SET_RENDER(DESTBLEND, D3DBLEND_ONE);
    for (int round = 0; round < 4; round++)
        check_sample(D3DMULTISAMPLE_NONE, 0, 0, 0);
    check_sample(D3DMULTISAMPLE_2_SAMPLES, 1, -4, -4);
    check_sample(D3DMULTISAMPLE_4_SAMPLES, 0, -2, -6);
    check_sample(D3DMULTISAMPLE_4_SAMPLES, 3, 2, 6);
    check_sample(D3DMULTISAMPLE_8_SAMPLES, 5, -7, -1);
    check_sample(D3DMULTISAMPLE_8_SAMPLES, 7, 7, -7);
}

/* ---- Filtering ---- */

enum { MAX_TEXELS = 8, BORDER_SHADE = 200, POINTS = CANVAS_SIDE };

typedef struct Volume {
    int size[3];
    D3DTEXTUREADDRESS modes[3];
    uint8_t shades[MAX_TEXELS][MAX_TEXELS][MAX_TEXELS];
} Volume;

/* The texel that a whole position stands for, or -1 for the border. */
static int address(int position, int size, D3DTEXTUREADDRESS mode)
{
    const int mirrored = position < 0 ? -1 - position : position;
    switch (mode) {
    case D3DTADDRESS_WRAP:
        return (position % size + size) % size;
    case D3DTADDRESS_MIRROR:
        return mirrored / size % 2 ? size - 1 - mirrored % size : mirrored % size;
    case D3DTADDRESS_CLAMP:
        return CLAMP(position, 0, size - 1);
    case D3DTADDRESS_MIRRORONCE:
        return MIN(mirrored, size - 1);
    default:
        return position >= 0 && position < size ? position : -1;
    }
}

static double filtered(const Volume *volume, int axes, const float at[3])
{
    double sum = 0;
    for (int corner = 0; corner < 1 << axes; corner++) {
        int texel[3] = {};
        double weight = 1;
        for (int axis = 0; axis < axes; axis++) {
            const double position = (double)at[axis] * volume->size[axis] - 0.5, first = floor(position);
            const bool next = corner >> axis & 1;
            weight *= next ? position - first : 1 - (position - first);
            texel[axis] = address((int)first + next, volume->size[axis], volume->modes[axis]);
        }
        const bool outside = texel[0] < 0 || texel[1] < 0 || texel[2] < 0;
        sum += weight * (outside ? BORDER_SHADE : volume->shades[texel[2]][texel[1]][texel[0]]);
    }
    return sum;
}

/* Every byte of a texel is its shade. */
static void fill(Volume *volume, D3DLOCKED_BOX box, int bytes)
{
    for (int z = 0; z < volume->size[2]; z++) {
        for (int y = 0; y < volume->size[1]; y++) {
            uint8_t *row = (uint8_t *)box.pBits + (ptrdiff_t)z * box.SlicePitch + (ptrdiff_t)y * box.RowPitch;
            for (int x = 0; x < volume->size[0]; x++, row += bytes)
                memset(row, volume->shades[z][y][x] = (uint8_t)roll(256), (size_t)bytes);
        }
    }
}

static void bind_any_texture(Volume *volume, int axes)
{
    static const struct {
        D3DFORMAT format;
        int bytes;
    } kinds[] = {{D3DFMT_A8R8G8B8, 4}, {D3DFMT_L8, 1}, {D3DFMT_L16, 2}, {D3DFMT_A16B16G16R16, 8}};
    auto const kind = kinds[roll(COUNT_OF(kinds))];
    for (int axis = 0; axis < 3; axis++) {
        volume->size[axis] = axis < axes ? 1 + roll(MAX_TEXELS) : 1;
        volume->modes[axis] = D3DTADDRESS_WRAP + roll(5);
        DEVICE(SetSamplerState, 0, D3DSAMP_ADDRESSU + axis, volume->modes[axis]);
    }
    if (axes == 2) {
        IDirect3DTexture9 *flat = make_texture(volume->size[0], volume->size[1], 1, 0, kind.format, D3DPOOL_MANAGED);
        D3DLOCKED_RECT locked;
        CALL(flat, LockRect, 0, &locked, nullptr, 0);
        fill(volume, (D3DLOCKED_BOX){locked.Pitch, 0, locked.pBits}, kind.bytes);
        CALL(flat, UnlockRect, 0);
        DEVICE(SetTexture, 0, (IDirect3DBaseTexture9 *)flat);
        return;
    }
    IDirect3DVolumeTexture9 *solid = nullptr;
    D3DLOCKED_BOX locked;
    DEVICE(CreateVolumeTexture, volume->size[0], volume->size[1], volume->size[2], 1, 0, kind.format, D3DPOOL_MANAGED,
           &solid, nullptr);
    CALL(solid, LockBox, 0, &locked, nullptr, 0);
    fill(volume, locked, kind.bytes);
    CALL(solid, UnlockBox, 0);
    DEVICE(SetTexture, 0, canvas_keep(solid));
}

static void check_filter(int axes)
{
    Volume volume;
    struct {
        float position[4], at[3];
    } points[POINTS];
    bind_any_texture(&volume, axes);
    for (int i = 0; i < POINTS; i++) {
        points[i] = (typeof(*points)){{(float)i, 0, 0, 1}};
        for (int axis = 0; axis < axes; axis++)
            points[i].at[axis] = (float)roll(4096) / 1024 - 1.5f;
    }
    DEVICE(DrawPrimitiveUP, D3DPT_POINTLIST, POINTS, points, sizeof *points);

    /* Weights have 8 bits, which may cost half a shade on each axis. */
    for (int i = 0; i < POINTS; i++)
        assert_true(fabs((canvas_pixel(i, 0) >> 16 & 0xff) - filtered(&volume, axes, points[i].at)) <= 2);
}

static void linear_filters_weigh_the_texels_that_the_address_modes_name(void **state)
{
    DEVICE(SetFVF, D3DFVF_XYZRHW | D3DFVF_TEX1 | D3DFVF_TEXCOORDSIZE3(0));
    SET_SAMPLER(0, MINFILTER, D3DTEXF_LINEAR);
    SET_SAMPLER(0, MAGFILTER, D3DTEXF_LINEAR);
    SET_SAMPLER(0, BORDERCOLOR, BORDER_SHADE * 0x01010101u);
    for (int round = 0; round < 50; round++)
        check_filter(2 + round % 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(triangles_cover_exactly_their_samples),
        CANVAS_TEST(linear_filters_weigh_the_texels_that_the_address_modes_name),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
