/* Where each kind of slot lies in the state, and what follows from changing it. */
#include "d3d9/state/slot.h"

#include "d3d9/resource/texture.h"
#include "d3d9/state/declaration.h"
#include "d3d9/state/lights.h"
#include "d3d9/state/table.h"
#include "raster/base/macros.h"

typedef struct SlotInfo {
    uint32_t size;
    uint32_t offset, count; /* within DeviceState; constants and lights lie outside it */
    uint32_t dirty;         /* raised by any change; some kinds add more by index */
    bool holds_object;
} SlotInfo;

#define SLOTS(member, Type) \
    sizeof(Type), offsetof(DeviceState, member), sizeof(((DeviceState *)0)->member) / (sizeof(Type))
#define OBJECT_SLOTS(member, count) sizeof(void *), offsetof(DeviceState, member), count

static const SlotInfo slots[SLOT_KINDS] = {
    [SLOT_RENDER] = {SLOTS(render, DWORD), 0, false},
    [SLOT_STAGE] = {SLOTS(stages, DWORD), 0, false},
    [SLOT_SAMPLER] = {SLOTS(samplers, DWORD), 0, false},
    [SLOT_TRANSFORM] = {SLOTS(transforms, D3DMATRIX), 0, false},
    [SLOT_TEXTURE] = {OBJECT_SLOTS(textures, STATE_SAMPLERS), 0, true},
    [SLOT_STREAM] = {SLOTS(streams, Stream), DIRTY_STREAMS, true},
    [SLOT_STREAM_FREQUENCY] = {SLOTS(stream_frequencies, UINT), DIRTY_STREAMS, false},
    [SLOT_INDICES] = {OBJECT_SLOTS(indices, 1), 0, true},
    [SLOT_DECLARATION] = {OBJECT_SLOTS(declaration, 1), DIRTY_LAYOUT, true},
    [SLOT_VERTEX_SHADER] = {OBJECT_SLOTS(vertex_shader, 1), DIRTY_VERTEX_SHADER, true},
    [SLOT_PIXEL_SHADER] = {OBJECT_SLOTS(pixel_shader, 1), DIRTY_PIXEL_SHADER, true},
    [SLOT_VIEWPORT] = {SLOTS(viewport, D3DVIEWPORT9), DIRTY_VIEWPORT, false},
    [SLOT_SCISSOR] = {SLOTS(scissor, RECT), DIRTY_VIEWPORT, false},
    [SLOT_MATERIAL] = {SLOTS(material, D3DMATERIAL9), DIRTY_LIGHTING, false},
    [SLOT_CLIP_PLANE] = {SLOTS(clip_planes, float[4]), DIRTY_CLIP_PLANES, false},
    [SLOT_PALETTE] = {SLOTS(palette, UINT), 0, false},
    [SLOT_VERTEX_FLOAT] = {.size = sizeof(float[4]), .dirty = DIRTY_VERTEX_CONSTANTS},
    [SLOT_VERTEX_INTEGER] = {.size = sizeof(int[4]), .dirty = DIRTY_VERTEX_CONSTANTS},
    [SLOT_VERTEX_BOOLEAN] = {.size = sizeof(BOOL), .dirty = DIRTY_VERTEX_CONSTANTS},
    [SLOT_PIXEL_FLOAT] = {.size = sizeof(float[4]), .dirty = DIRTY_PIXEL_CONSTANTS},
    [SLOT_PIXEL_INTEGER] = {.size = sizeof(int[4]), .dirty = DIRTY_PIXEL_CONSTANTS},
    [SLOT_PIXEL_BOOLEAN] = {.size = sizeof(BOOL), .dirty = DIRTY_PIXEL_CONSTANTS},
    [SLOT_LIGHT] = {.size = sizeof(D3DLIGHT9)},
    [SLOT_LIGHT_ENABLE] = {.size = sizeof(BOOL)},
};

size_t slot_size(SlotKind kind)
{
    return slots[kind].size;
}

bool slot_holds_object(SlotKind kind)
{
    return slots[kind].holds_object;
}

Child *slot_object(SlotKind kind, const void *value)
{
    void *object = nullptr;
    if (slots[kind].holds_object)
        memcpy((void *)&object, value, sizeof object);
    return object;
}

static const ShaderConstants *constants_of(const DeviceState *state, SlotKind kind)
{
    return kind < SLOT_PIXEL_FLOAT ? &state->vertex_constants : &state->pixel_constants;
}

uint32_t slot_count(const DeviceState *state, SlotKind kind)
{
    if (kind < SLOT_VERTEX_FLOAT)
        return slots[kind].count;
    const ShaderConstants *constants = constants_of(state, kind);
    return kind == SLOT_VERTEX_FLOAT || kind == SLOT_PIXEL_FLOAT ? constants->float_count : constants->integer_count;
}

static inline void *address_of(const DeviceState *state, SlotKind kind, uint32_t index)
{
    switch (kind) {
    case SLOT_VERTEX_FLOAT:
    case SLOT_PIXEL_FLOAT:
        return constants_of(state, kind)->floats + index;
    case SLOT_VERTEX_INTEGER:
    case SLOT_PIXEL_INTEGER:
        return constants_of(state, kind)->integers + index;
    case SLOT_VERTEX_BOOLEAN:
    case SLOT_PIXEL_BOOLEAN:
        return constants_of(state, kind)->booleans + index;
    default:
        return (char *)state + slots[kind].offset + (size_t)index * slots[kind].size;
    }
}

void slot_read(const DeviceState *state, SlotKind kind, uint32_t first, uint32_t count, void *values)
{
    if (kind < SLOT_LIGHT) {
        memcpy(values, address_of(state, kind, first), count * slot_size(kind));
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        const Light *light = lights_find(state, first + i);
        if (kind == SLOT_LIGHT)
            ((D3DLIGHT9 *)values)[i] = light ? light->light : lights_default;
        else
            ((BOOL *)values)[i] = light && light->enabled;
    }
}

static void point_size_changed(DeviceState *state)
{
    DWORD value = state->render[D3DRS_POINTSIZE];
    if (value == VENDOR_AMD_ALPHA_TO_COVERAGE || value == VENDOR_AMD_NO_ALPHA_TO_COVERAGE) {
        state->amd_alpha_to_coverage = value == VENDOR_AMD_ALPHA_TO_COVERAGE;
        state->dirty |= DIRTY_BLEND;
    } else if (value != VENDOR_RESOLVE_DEPTH && value != VENDOR_INSTANCING) {
        state->point_size = state_float(value);
    }
}

static void sampler_changed(DeviceState *state, uint32_t sampler, uint32_t type)
{
    uint32_t bit = 1u << sampler;
    state->dirty_samplers |= bit;
    if (type == D3DSAMP_MIPMAPLODBIAS && state->samplers[sampler][type] == VENDOR_FETCH4)
        state->fetch4_samplers |= bit;
    if (type == D3DSAMP_MIPMAPLODBIAS && state->samplers[sampler][type] == VENDOR_NO_FETCH4)
        state->fetch4_samplers &= ~bit;
}

static void texture_changed(DeviceState *state, uint32_t sampler)
{
    static const uint8_t kinds[] = {
        [D3DRTYPE_TEXTURE] = BOUND_2D,
        [D3DRTYPE_CUBETEXTURE] = BOUND_CUBE,
        [D3DRTYPE_VOLUMETEXTURE] = BOUND_VOLUME,
    };
    const Texture *texture = texture_if_readable(state->textures[sampler]);
    uint32_t bit = 1u << sampler;
    uint8_t kind = texture ? kinds[texture->resource.type] : BOUND_NOTHING;
    bool compares =
        texture && texture->format->kind == FORMAT_KIND_DEPTH && !(texture->format->flags & FORMAT_RAW_DEPTH);
    uint32_t shadow_samplers = compares ? state->shadow_samplers | bit : state->shadow_samplers & ~bit;

    if (kind != state->texture_kinds[sampler] || shadow_samplers != state->shadow_samplers)
        state->dirty |= DIRTY_TEXTURE_KINDS;
    state->texture_kinds[sampler] = kind;
    state->shadow_samplers = shadow_samplers;
    state->dirty_samplers |= bit;
}

static uint32_t transform_flag(uint32_t index)
{
    if (index >= TRANSFORM_WORLD)
        return DIRTY_WORLD;
    if (index >= TRANSFORM_TEXTURE)
        return DIRTY_VERTEX_VALUES;
    return index == TRANSFORM_VIEW ? DIRTY_VIEW : DIRTY_PROJECTION;
}

static inline void slot_changed(DeviceState *state, SlotKind kind, uint32_t index)
{
    state->dirty |= slots[kind].dirty;
    switch (kind) {
    case SLOT_RENDER:
        state->dirty |= render_state_table[index].dirty;
        if (index == D3DRS_POINTSIZE)
            point_size_changed(state);
        break;
    case SLOT_STAGE:
        state->dirty |= stage_state_table[index % STATE_STAGE_STATES].dirty;
        break;
    case SLOT_SAMPLER:
        sampler_changed(state, index / STATE_SAMPLER_STATES, index % STATE_SAMPLER_STATES);
        break;
    case SLOT_TRANSFORM:
        state->dirty |= transform_flag(index);
        if (index >= TRANSFORM_WORLD + state->worlds_set)
            state->worlds_set = index - TRANSFORM_WORLD + 1;
        break;
    case SLOT_TEXTURE:
        texture_changed(state, index);
        break;
    case SLOT_PALETTE:
        state->dirty_samplers = STATE_ALL_SAMPLERS;
        break;
    case SLOT_DECLARATION:
        state->layout = state->declaration ? &state->declaration->layout : nullptr;
        break;
    default:
        break;
    }
}

/* Copies `size` bytes and tells whether they differed. Bits are compared, so that a NaN equals itself. */
static inline bool replace_bytes(void *stored, const void *value, size_t size)
{
    if (memcmp(stored, value, size) == 0)
        return false;
    memcpy(stored, value, size);
    return true;
}

static inline void write_one(DeviceState *state, SlotKind kind, uint32_t index, const void *value)
{
    void *stored = address_of(state, kind, index);
    Child *unbound = slot_object(kind, stored);
    if (!replace_bytes(stored, value, slots[kind].size))
        return;
    child_hold(slot_object(kind, stored));
    slot_changed(state, kind, index);
    child_drop(unbound);
}

static void write_constants(DeviceState *state, SlotKind kind, uint32_t first, uint32_t count, const void *values)
{
    static const uint32_t zero[4];
    if (!replace_bytes(address_of(state, kind, first), values, count * slot_size(kind)))
        return;
    state->dirty |= slots[kind].dirty;
    if (kind != SLOT_VERTEX_FLOAT && kind != SLOT_PIXEL_FLOAT)
        return;

    ShaderConstants *constants = kind == SLOT_VERTEX_FLOAT ? &state->vertex_constants : &state->pixel_constants;
    uint32_t end = first + count;
    while (end > constants->floats_set && memcmp(address_of(state, kind, end - 1), zero, sizeof zero) == 0)
        end--;
    constants->floats_set = MAX(constants->floats_set, end);
}

static bool write_light(DeviceState *state, SlotKind kind, uint32_t index, const void *value)
{
    return kind == SLOT_LIGHT ? lights_set(state, index, value) : lights_enable(state, index, *(const BOOL *)value);
}

bool slot_write(DeviceState *state, SlotKind kind, uint32_t first, uint32_t count, const void *values)
{
    size_t size = slots[kind].size;
    if (kind >= SLOT_VERTEX_FLOAT && kind < SLOT_LIGHT) {
        write_constants(state, kind, first, count, values);
        return true;
    }

    /* Most of a state block's values are usually in place already. */
    if (count > 1 && kind < SLOT_LIGHT && memcmp(address_of(state, kind, first), values, count * size) == 0)
        return true;

    for (uint32_t i = 0; i < count; i++) {
        const void *value = (const char *)values + i * size;
        if (kind < SLOT_LIGHT)
            write_one(state, kind, first + i, value);
        else if (!write_light(state, kind, first + i, value))
            return false;
    }
    return true;
}
