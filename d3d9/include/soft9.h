/* What soft9 offers beyond Direct3D 9 and D3DX. */
#pragma once

#include "soft9_base.h"

#include <stddef.h>

SOFT9_BEGIN_API

/* In libsoft9_d3dx9. Makes `data` the resource that the FromResource calls find under `name`, for any module.
 * The name is text, whose case does not matter, or a MAKEINTRESOURCEA number. The bytes are not copied, and must last
 * until the name is registered again; NULL data removes it. Any thread may call this. */
HRESULT soft9_register_resource(const char *name, const void *data, size_t size);

/* In libsoft9_d3dx9. Makes the TrueType or OpenType file at `path` the font that D3DXCreateFont finds under
 * `face_name`, whatever is installed. A NULL name stands for every name that has no file of its own, and a NULL path
 * removes the entry. The file is read at once; fonts that exist already do not change. Any thread may call this. */
HRESULT soft9_register_font(const char *face_name, const char *path);

/* ---- Faults on demand, so that a program can test its own fallbacks ---- */

struct IDirect3D9;
struct IDirect3DDevice9;

typedef enum Soft9Card {
    SOFT9_CARD_FULL,           /* everything that soft9 can do */
    SOFT9_CARD_SHADER_2,       /* vs_2_0 and ps_2_0; textures are powers of two up to 2048 */
    SOFT9_CARD_FIXED_FUNCTION, /* also no shaders, no float formats, one target, two textures and 16-bit indices */
} Soft9Card;

/* Gives the adapter the caps of an older card. Devices that it makes from now on refuse what that card would. */
HRESULT soft9_set_card(struct IDirect3D9 *direct3d, Soft9Card card);

/* Loses the device. The next `calls` calls of Present, TestCooperativeLevel and Reset find it lost, and then it can be
 * reset. An Ex device is occluded for that long instead, and recovers by itself. */
HRESULT soft9_lose_device(struct IDirect3DDevice9 *device, unsigned calls);

/* Sets the size of D3DPOOL_DEFAULT. What is already there stays, even if it no longer fits. */
HRESULT soft9_set_video_memory(struct IDirect3DDevice9 *device, size_t megabytes);

/* Logs an error for each Direct3D object of the process that still has a reference, and returns how many there are.
 * Call it while no other thread uses soft9. */
unsigned soft9_report_live_objects(void);

SOFT9_END_API
