/* Hashes and compares surfaces, for image tests.
 *
 * A surface is first copied into a scratch one of a plain format: A8R8G8B8, or floats where that would lose
 * precision. D3DX does the copy, so any pool, any format and any device will do. */
#include "d3d9/com/services.h"
#include "d3dx/common/scope.h"
#include "raster/base/fp_mode.h"
#include "raster/base/hash.h"
#include "raster/format/format.h"

#include <math.h>
#include <soft9.h>

#define NARROW D3DFMT_A8R8G8B8
#define WIDE D3DFMT_A32B32G32R32F

typedef struct Copy {
    IDirect3DSurface9 *surface;
    D3DLOCKED_RECT lock;
    UINT width, height;
    size_t pixel_bytes;
} Copy;

static void copy_free(Copy *copy)
{
    if (copy->lock.pBits)
        IDirect3DSurface9_UnlockRect(copy->surface);
    d3dx_release(copy->surface);
}

#define SCOPED_COPY(name) Copy name __attribute__((cleanup(copy_free))) = {0}

static bool needs_floats(D3DFORMAT format)
{
    const FormatInfo *info = format_info((PixelFormat)format);
    return info && !(info->flags & FORMAT_FITS_ARGB8);
}

static D3DSURFACE_DESC describe(IDirect3DSurface9 *surface)
{
    D3DSURFACE_DESC description = {0};
    IDirect3DSurface9_GetDesc(surface, &description);
    return description;
}

static HRESULT create_like(Copy *copy, IDirect3DSurface9 *model, D3DFORMAT format)
{
    SCOPED IDirect3DDevice9 *device = NULL;
    TRY(IDirect3DSurface9_GetDevice(model, &device));
    services_adopt(device);
    D3DSURFACE_DESC size = describe(model);
    *copy = (Copy){.width = size.Width, .height = size.Height, .pixel_bytes = format == WIDE ? 16 : 4};
    return IDirect3DDevice9_CreateOffscreenPlainSurface(device, size.Width, size.Height, format, D3DPOOL_SCRATCH,
                                                        &copy->surface, NULL);
}

static HRESULT load(IDirect3DSurface9 *to, IDirect3DSurface9 *from)
{
    return D3DXLoadSurfaceFromSurface(to, NULL, NULL, from, NULL, NULL, D3DX_FILTER_NONE, 0);
}

static HRESULT copy_surface(Copy *copy, IDirect3DSurface9 *source, D3DFORMAT format)
{
    TRY(create_like(copy, source, format));
    TRY(load(copy->surface, source));
    return IDirect3DSurface9_LockRect(copy->surface, &copy->lock, NULL, D3DLOCK_READONLY);
}

static void *pixel_at(const Copy *copy, UINT x, UINT y)
{
    return (char *)copy->lock.pBits + (size_t)y * (size_t)copy->lock.Pitch + x * copy->pixel_bytes;
}

HRESULT soft9_hash_surface(IDirect3DSurface9 *surface, UINT64 *hash)
{
    REJECT_IF(!surface || !hash, D3DERR_INVALIDCALL, "%s is NULL", surface ? "hash" : "surface");
    SCOPED_COPY(copy);
    TRY(copy_surface(&copy, surface, needs_floats(describe(surface).Format) ? WIDE : NARROW));
    *hash = hash_u64((uint64_t)copy.width << 32 | copy.height);
    for (UINT y = 0; y < copy.height; y++)
        *hash = hash_bytes(pixel_at(&copy, 0, y), copy.width * copy.pixel_bytes, *hash);
    return D3D_OK;
}

/* ---- Comparing ---- */

/* In steps of 1/255. Alpha is the last channel of both formats. A NaN equals only a NaN. */
static float pixel_error(const Copy *a, const Copy *b, UINT x, UINT y, int channels)
{
    const void *first = pixel_at(a, x, y), *second = pixel_at(b, x, y);
    float largest = 0;
    for (int i = 0; i < channels; i++) {
        float error;
        if (a->pixel_bytes == 4) {
            error = fabsf((float)(((const uint8_t *)first)[i] - ((const uint8_t *)second)[i]));
        } else {
            float p = ((const float *)first)[i], q = ((const float *)second)[i];
            error = p == q || (isnan(p) && isnan(q)) ? 0 : isnan(p - q) ? INFINITY : fabsf(p - q) * 255;
        }
        largest = MAX(largest, error);
    }
    return largest;
}

static void note_difference(Soft9Difference *found, LONG x, LONG y)
{
    RECT *box = &found->bounds;
    if (!found->pixels++)
        *box = (RECT){x, y, x + 1, y + 1};
    *box = (RECT){MIN(box->left, x), box->top, MAX(box->right, x + 1), y + 1};
}

static Soft9Difference measure(const Copy *actual, const Copy *expected, const Soft9CompareOptions *options)
{
    Soft9Difference found = {0};
    for (UINT y = 0; y < actual->height; y++) {
        if (!memcmp(pixel_at(actual, 0, y), pixel_at(expected, 0, y), actual->width * actual->pixel_bytes))
            continue;
        for (UINT x = 0; x < actual->width; x++) {
            float error = pixel_error(actual, expected, x, y, options->ignore_alpha ? 3 : 4);
            found.largest = MAX(found.largest, error);
            if (error > options->tolerance)
                note_difference(&found, (LONG)x, (LONG)y);
        }
    }
    return found;
}

static D3DCOLOR pale_grey(D3DCOLOR colour)
{
    unsigned grey = 192 + ((colour >> 16 & 255) + 2 * (colour >> 8 & 255) + (colour & 255)) / 16;
    return D3DCOLOR_XRGB(grey, grey, grey);
}

static HRESULT paint(const Copy *actual, const Copy *expected, const Soft9CompareOptions *options)
{
    SCOPED_COPY(picture);
    TRY(create_like(&picture, expected->surface, NARROW));
    const RECT all = {0, 0, (LONG)expected->width, (LONG)expected->height};
    TRY(D3DXLoadSurfaceFromMemory(picture.surface, NULL, NULL, expected->lock.pBits, describe(expected->surface).Format,
                                  (UINT)expected->lock.Pitch, NULL, &all, D3DX_FILTER_NONE, 0));
    TRY(IDirect3DSurface9_LockRect(picture.surface, &picture.lock, NULL, 0));
    for (UINT y = 0; y < picture.height; y++) {
        for (UINT x = 0; x < picture.width; x++) {
            float error = pixel_error(actual, expected, x, y, options->ignore_alpha ? 3 : 4);
            D3DCOLOR *colour = pixel_at(&picture, x, y);
            *colour = error > options->tolerance ? 0xffe00000 : error > 0 ? 0xffffc800 : pale_grey(*colour);
        }
    }
    return D3DXLoadSurfaceFromMemory(options->picture, NULL, NULL, picture.lock.pBits, NARROW, (UINT)picture.lock.Pitch,
                                     NULL, &all, D3DX_FILTER_NONE, 0);
}

static HRESULT compare(const char *call, IDirect3DSurface9 *actual, IDirect3DSurface9 *expected,
                       const Soft9CompareOptions *given, Soft9Difference *difference)
{
    FP_MODE_SCOPE();
    const Soft9CompareOptions options = given ? *given : (Soft9CompareOptions){0};
    REJECT_IF_IN(call, !(options.tolerance >= 0), D3DERR_INVALIDCALL, "the tolerance is negative or not a number");
    Soft9Difference unwanted, *found = difference ? difference : &unwanted;
    D3DSURFACE_DESC a = describe(actual), b = describe(expected);
    *found = (Soft9Difference){.sizes_differ = a.Width != b.Width || a.Height != b.Height};
    REJECT_IF_IN(call, found->sizes_differ, SOFT9_ERR_DIFFERENT, "the image is %u x %u, but %u x %u was expected",
                 a.Width, a.Height, b.Width, b.Height);

    D3DFORMAT format = needs_floats(a.Format) && needs_floats(b.Format) ? WIDE : NARROW;
    SCOPED_COPY(first);
    SCOPED_COPY(second);
    TRY(copy_surface(&first, actual, format));
    TRY(copy_surface(&second, expected, format));
    *found = measure(&first, &second, &options);
    if (options.picture)
        TRY(paint(&first, &second, &options));
    REJECT_IF_IN(call, found->pixels > options.max_pixels, SOFT9_ERR_DIFFERENT,
                 "%u pixels differ, between (%d, %d) and (%d, %d)", found->pixels, (int)found->bounds.left,
                 (int)found->bounds.top, (int)found->bounds.right - 1, (int)found->bounds.bottom - 1);
    return D3D_OK;
}

HRESULT soft9_compare_surfaces(IDirect3DSurface9 *actual, IDirect3DSurface9 *expected,
                               const Soft9CompareOptions *options, Soft9Difference *difference)
{
    REJECT_IF(!actual || !expected, D3DERR_INVALIDCALL, "%s is NULL", actual ? "expected" : "actual");
    return compare(__func__, actual, expected, options, difference);
}

HRESULT soft9_load_surface(IDirect3DDevice9 *device, const char *path, IDirect3DSurface9 **surface)
{
    REJECT_IF(!device || !path || !surface, D3DERR_INVALIDCALL, "%s is NULL",
              !device ? "device"
              : path  ? "surface"
                      : "path");
    services_adopt(device);
    D3DXIMAGE_INFO info;
    SCOPED IDirect3DSurface9 *loaded = NULL;
    TRY(D3DXGetImageInfoFromFileA(path, &info));
    TRY(IDirect3DDevice9_CreateOffscreenPlainSurface(
        device, info.Width, info.Height, needs_floats(info.Format) ? WIDE : NARROW, D3DPOOL_SCRATCH, &loaded, NULL));
    TRY(D3DXLoadSurfaceFromFileA(loaded, NULL, NULL, path, NULL, D3DX_FILTER_NONE, 0, NULL));
    *surface = d3dx_retain(loaded);
    return D3D_OK;
}

HRESULT soft9_compare_with_file(IDirect3DSurface9 *actual, const char *golden_path, const Soft9CompareOptions *options,
                                Soft9Difference *difference)
{
    REJECT_IF(!actual || !golden_path, D3DERR_INVALIDCALL, "%s is NULL", actual ? "golden_path" : "actual");
    SCOPED IDirect3DDevice9 *device = NULL;
    SCOPED IDirect3DSurface9 *golden = NULL;
    TRY(IDirect3DSurface9_GetDevice(actual, &device));
    TRY(soft9_load_surface(device, golden_path, &golden));
    return compare(__func__, actual, golden, options, difference);
}
