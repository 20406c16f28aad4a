/* What soft9 offers beyond Direct3D 9 and D3DX. docs/testing.md shows these calls at work. */
#pragma once

#include "d3d9.h"

#include <stddef.h>

SOFT9_BEGIN_API

/* ---- In libsoft9_d3d9: the log ---- */

typedef enum Soft9LogLevel {
    SOFT9_LOG_ERROR = 1,
    SOFT9_LOG_WARN, /* also every rejected call, with its reason */
    SOFT9_LOG_TRACE /* also every call */
} Soft9LogLevel;

/* Called on the thread that logs, one call at a time. It must not call into soft9. */
typedef void Soft9LogCallback(void *context, Soft9LogLevel level, const char *line);

/* The callback receives the messages up to `level`, whatever SOFT9_LOG lets through to stderr; NULL removes it.
 * D3DX's messages come too, from the first time that D3DX is given a soft9 device. */
void soft9_set_log_callback(Soft9LogCallback *callback, void *context, Soft9LogLevel level);

/* ---- In libsoft9_d3d9: faults on demand, so that a program can test its own fallbacks ---- */

typedef enum Soft9Card {
    SOFT9_CARD_FULL,           /* everything that soft9 can do */
    SOFT9_CARD_SHADER_2,       /* vs_2_0 and ps_2_0; textures are powers of two up to 2048 */
    SOFT9_CARD_FIXED_FUNCTION, /* also no shaders, no float formats, one target, two textures and 16-bit indices */
} Soft9Card;

/* Gives the adapter the caps of an older card. Devices that it makes from now on refuse what that card would. */
HRESULT soft9_set_card(IDirect3D9 *direct3d, Soft9Card card);

/* Loses the device. The next `calls` calls of Present, TestCooperativeLevel and Reset find it lost, and then it can be
 * reset. An Ex device is occluded for that long instead, and recovers by itself. */
HRESULT soft9_lose_device(IDirect3DDevice9 *device, unsigned calls);

/* Sets the size of D3DPOOL_DEFAULT. What is already there stays, even if it no longer fits. */
HRESULT soft9_set_video_memory(IDirect3DDevice9 *device, size_t megabytes);

/* Logs an error for each Direct3D object of the process that still has a reference, and returns how many there are.
 * Call it while no other thread uses soft9. */
unsigned soft9_report_live_objects(void);

/* ---- In libsoft9_d3dx9: resources, fonts and image tests ---- */

/* Makes `data` the resource that the FromResource calls find under `name`, for any module.
 * The name is text, whose case does not matter, or a MAKEINTRESOURCEA number. The bytes are not copied, and must last
 * until the name is registered again; NULL data removes it. Any thread may call this. */
HRESULT soft9_register_resource(const char *name, const void *data, size_t size);

/* Makes the TrueType or OpenType file at `path` the font that D3DXCreateFont finds under
 * `face_name`, whatever is installed. A NULL name stands for every name that has no file of its own, and a NULL path
 * removes the entry. The file is read at once; fonts that exist already do not change. Any thread may call this. */
HRESULT soft9_register_font(const char *face_name, const char *path);

/* A hash of the size and the colours of a surface in any pool, the back buffer included. Formats of at most 8 bits a
 * channel are hashed as A8R8G8B8 and the others as floats, so padding and unused bits do not count. */
HRESULT soft9_hash_surface(IDirect3DSurface9 *surface, UINT64 *hash);

/* All zero, or a NULL pointer, asks for an exact comparison. */
typedef struct Soft9CompareOptions {
    float tolerance; /* how far a channel may be off before its pixel differs, in steps of 1/255 */
    UINT max_pixels; /* how many pixels may differ */
    BOOL ignore_alpha;
    /* If not NULL, a surface of the same size that receives the expected image in pale grey, with the pixels that
     * differ in red, and those that are off within the tolerance in yellow. */
    IDirect3DSurface9 *picture;
} Soft9CompareOptions;

typedef struct Soft9Difference {
    BOOL sizes_differ; /* then the rest is zero */
    UINT pixels;       /* how many differ */
    RECT bounds;       /* around them */
    float largest;     /* the most that any channel is off, in steps of 1/255 */
} Soft9Difference;

/* A failure, so that a test which only checks SUCCEEDED cannot pass by mistake. */
#define SOFT9_ERR_DIFFERENT MAKE_HRESULT(1, 4, 0x509)

/* These give D3D_OK or SOFT9_ERR_DIFFERENT, and then fill `difference` unless that is NULL. Colours are compared in
 * 8 bits, unless both sides have more. A golden file may be of any type that D3DX reads. It is never written, and
 * a missing one gives D3DXERR_INVALIDDATA. */
HRESULT soft9_compare_surfaces(IDirect3DSurface9 *actual, IDirect3DSurface9 *expected,
                               const Soft9CompareOptions *options, Soft9Difference *difference);
HRESULT soft9_compare_with_file(IDirect3DSurface9 *actual, const char *golden_path, const Soft9CompareOptions *options,
                                Soft9Difference *difference);

/* Loads an image file, or its first level, face and slice, into a new scratch surface with no loss. */
HRESULT soft9_load_surface(IDirect3DDevice9 *device, const char *path, IDirect3DSurface9 **surface);

SOFT9_END_API
