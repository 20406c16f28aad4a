/* The device state as numbered slots, so that Set methods and state blocks store values in one way.
 *
 * A slot is a kind and an index. Writing one holds and drops bound objects, keeps the derived members of DeviceState
 * true and raises dirty flags. Writing the value that is already there does nothing. Indices must be in range. */
#pragma once

#include <stddef.h>

#include "d3d9/state/state.h"

typedef enum SlotKind {
    SLOT_RENDER,           /* DWORD */
    SLOT_STAGE,            /* DWORD, at stage * STATE_STAGE_STATES + type */
    SLOT_SAMPLER,          /* DWORD, at sampler * STATE_SAMPLER_STATES + type */
    SLOT_TRANSFORM,        /* D3DMATRIX */
    SLOT_TEXTURE,          /* Texture * */
    SLOT_STREAM,           /* Stream */
    SLOT_STREAM_FREQUENCY, /* UINT */
    SLOT_INDICES,          /* Buffer * */
    SLOT_DECLARATION,      /* Declaration * */
    SLOT_VERTEX_SHADER,    /* Shader * */
    SLOT_PIXEL_SHADER,     /* Shader * */
    SLOT_VIEWPORT,         /* D3DVIEWPORT9 */
    SLOT_SCISSOR,          /* RECT */
    SLOT_MATERIAL,         /* D3DMATERIAL9 */
    SLOT_CLIP_PLANE,       /* float[4] */
    SLOT_PALETTE,          /* UINT */
    SLOT_VERTEX_FLOAT,     /* float[4] */
    SLOT_VERTEX_INTEGER,   /* int[4] */
    SLOT_VERTEX_BOOLEAN,   /* BOOL */
    SLOT_PIXEL_FLOAT,
    SLOT_PIXEL_INTEGER,
    SLOT_PIXEL_BOOLEAN,
    SLOT_LIGHT,        /* D3DLIGHT9, at any index */
    SLOT_LIGHT_ENABLE, /* BOOL, at any index */
    SLOT_KINDS,
} SlotKind;

/* The size of one value. */
size_t slot_size(SlotKind kind);

/* The number of slots of a kind other than the lights'. */
uint32_t slot_count(const DeviceState *state, SlotKind kind);

/* Values that hold an object begin with the pointer to it. */
bool slot_holds_object(SlotKind kind);

/* The object that a value points to, or NULL. */
struct Child *slot_object(SlotKind kind, const void *value);

/* Copies values out; objects gain no hold. A light that was never named reads as the default one, switched off. */
void slot_read(const DeviceState *state, SlotKind kind, uint32_t first, uint32_t count, void *values);

/* Returns false when memory runs out, which only a new light can cause. */
bool slot_write(DeviceState *state, SlotKind kind, uint32_t first, uint32_t count, const void *values);
