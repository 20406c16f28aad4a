/* ProcessVertices: runs the vertex stage at once, and writes its results into a vertex buffer. */
#include "d3d9/device/recorder.h"
#include "d3d9/device/state_methods.h"
#include "d3d9/resource/buffer.h"
#include "d3d9/resource/share.h"
#include "d3d9/state/declaration.h"
#include "raster/base/fp_mode.h"
#include "raster/base/macros.h"

enum { BATCH = 512 };

typedef struct Output {
    const VertexLayout *layout;
    uint8_t slots[MAXD3DDECLLENGTH];
    unsigned stride;
} Output;

static uint32_t to_integer(float value, float scale, float low, float high)
{
    float scaled = value * scale;
    scaled = scaled > low ? MIN(scaled, high) : low;
    return (uint32_t)(int32_t)(scaled < 0 ? scaled - 0.5f : scaled + 0.5f);
}

static void write_element(uint8_t *target, D3DDECLTYPE type, const float value[4])
{
    static const struct {
        unsigned bits;
        float scale, low, high;
    } integers[D3DDECLTYPE_UNUSED] = {
        [D3DDECLTYPE_D3DCOLOR] = {8, 255, 0, 255},          [D3DDECLTYPE_UBYTE4] = {8, 1, 0, 255},
        [D3DDECLTYPE_UBYTE4N] = {8, 255, 0, 255},           [D3DDECLTYPE_SHORT2] = {16, 1, -32768, 32767},
        [D3DDECLTYPE_SHORT4] = {16, 1, -32768, 32767},      [D3DDECLTYPE_SHORT2N] = {16, 32767, -32767, 32767},
        [D3DDECLTYPE_SHORT4N] = {16, 32767, -32767, 32767}, [D3DDECLTYPE_USHORT2N] = {16, 65535, 0, 65535},
        [D3DDECLTYPE_USHORT4N] = {16, 65535, 0, 65535},     [D3DDECLTYPE_UDEC3] = {10, 1, 0, 1023},
        [D3DDECLTYPE_DEC3N] = {10, 511, -511, 511},
    };
    if (type <= D3DDECLTYPE_FLOAT4) {
        memcpy(target, value, layout_type_size(type));
        return;
    }

    uint64_t packed = 0;
    unsigned bits = integers[type].bits;
    for (unsigned i = 0; i < layout_type_components(type); i++) {
        float component = value[type == D3DDECLTYPE_D3DCOLOR && i < 3 ? 2 - i : i];
        if (bits) {
            uint64_t field = to_integer(component, integers[type].scale, integers[type].low, integers[type].high);
            packed |= (field & ((1u << bits) - 1)) << (bits * i);
        } else {
            packed |= (uint64_t)format_float_to_half(component) << (16 * i);
        }
    }
    memcpy(target, &packed, layout_type_size(type));
}

/* The D3DCS_ bits of the sides of the view volume that a clip-space position lies outside. */
static DWORD clip_code(const float position[4])
{
    float x = position[0], y = position[1], z = position[2], w = position[3];
    return (x < -w ? D3DCS_LEFT : 0) | (x > w ? D3DCS_RIGHT : 0) | (y > w ? D3DCS_TOP : 0) |
           (y < -w ? D3DCS_BOTTOM : 0) | (z < 0 ? D3DCS_FRONT : 0) | (z > w ? D3DCS_BACK : 0);
}

static void project(const RasterGeometry *viewport, const float clip[4], float screen[4])
{
    float rhw = 1 / clip[3];
    screen[0] = clip[0] * rhw * (viewport->width / 2) + (viewport->x + viewport->width / 2);
    screen[1] = clip[1] * rhw * (viewport->height / -2) + (viewport->y + viewport->height / 2);
    screen[2] = clip[2] * rhw * (viewport->max_z - viewport->min_z) + viewport->min_z;
    screen[3] = rhw;
}

static void write_vertex(Device *device, const Output *output, const RasterVertex *vertex, uint8_t *target)
{
    for (uint32_t i = 0; i < output->layout->count; i++) {
        const D3DVERTEXELEMENT9 *element = &output->layout->elements[i];
        if (output->slots[i] == PROGRAMS_NO_SLOT)
            continue;
        const float *value = vertex->slots[output->slots[i]];
        float screen[4];
        if (output->slots[i] == IR_POSITION && element->Usage == D3DDECLUSAGE_POSITIONT) {
            project(&device->recorder->raster.geometry, value, screen);
            value = screen;
        }
        write_element(target + element->Offset, element->Type, value);
    }

    if (device->state.render[D3DRS_CLIPPING]) {
        DWORD code = clip_code(vertex->slots[IR_POSITION]);
        device->state.clip_status.ClipUnion |= code;
        device->state.clip_status.ClipIntersection &= code;
    }
}

/* With D3DPV_DONOTCOPYDATA, what fixed function would pass through unchanged is left as it is in the target. */
static void skip_copied_data(const DeviceState *state, Output *output)
{
    for (uint32_t i = 0; i < output->layout->count && !state->vertex_shader; i++) {
        const D3DVERTEXELEMENT9 *element = &output->layout->elements[i];
        bool copied = false;
        if (element->Usage == D3DDECLUSAGE_COLOR)
            copied = !state->render[D3DRS_LIGHTING] && !(element->UsageIndex == 1 && state->render[D3DRS_FOGENABLE]);
        if (element->Usage == D3DDECLUSAGE_TEXCOORD && element->UsageIndex < STATE_STAGES) {
            const DWORD *stage = state->stages[element->UsageIndex];
            copied = stage[D3DTSS_TEXCOORDINDEX] == element->UsageIndex && !stage[D3DTSS_TEXTURETRANSFORMFLAGS];
        }
        if (copied)
            output->slots[i] = PROGRAMS_NO_SLOT;
    }
}

static bool process(Device *device, const Output *output, UINT first, UINT count, uint8_t *target)
{
    RasterVertex *vertices = malloc(MIN(count, BATCH) * sizeof *vertices);
    bool processed = vertices != nullptr;
    for (UINT done = 0; processed && done < count; done += BATCH) {
        UINT batch = MIN(count - done, BATCH);
        processed = raster_process_vertices(device->raster, &device->recorder->raster, first + done, batch, vertices);
        for (UINT i = 0; processed && i < batch; i++)
            write_vertex(device, output, &vertices[i], target + (size_t)(done + i) * output->stride);
    }
    free(vertices);
    return processed;
}

HRESULT WINAPI device_process_vertices(IDirect3DDevice9Ex *iface, UINT first, UINT target_first, UINT count,
                                       IDirect3DVertexBuffer9 *buffer_iface,
                                       IDirect3DVertexDeclaration9 *declaration_iface, DWORD flags)
{
    Device *device = device_from(iface);
    Buffer *buffer = (Buffer *)buffer_iface;
    const Declaration *declaration = (Declaration *)declaration_iface;
    ENTER(device, "ProcessVertices");
    INVALID_IF(device, !buffer || ((Child *)buffer)->device != device,
               "pDestBuffer is NULL or belongs to another device");
    INVALID_IF(device, !device->state.layout, "neither a vertex declaration nor an FVF is set");
    INVALID_IF(device, device->state.layout->transformed, "the source vertices are already transformed");
    INVALID_IF(device, !declaration && !buffer->fvf, "pVertexDecl is NULL, and pDestBuffer has no FVF");

    VertexLayout fvf_layout;
    layout_from_fvf(&fvf_layout, buffer->fvf);
    Output output = {.layout = declaration ? &declaration->layout : &fvf_layout};
    output.stride = layout_vertex_size(output.layout, 0);
    INVALID_IF(device, output.layout->streams != 1, "the target's elements must lie in stream 0");
    INVALID_IF(device, ((uint64_t)target_first + count) * output.stride > buffer->size,
               "%u vertices from DestIndex %u do not fit in pDestBuffer", count, target_first);
    if (!count)
        return D3D_OK;

    FP_MODE_SCOPE();
    SHARING_SCOPE(device);
    TRY(recorder_prepare_processing(device, output.layout, output.slots));
    if (flags & D3DPV_DONOTCOPYDATA)
        skip_copied_data(&device->state, &output);

    uint8_t *memory = raster_buffer_map(device->raster, buffer->raster, RASTER_MAP_WAIT);
    FAIL_IF(device, !memory || !process(device, &output, first, count, memory + (size_t)target_first * output.stride),
            E_OUTOFMEMORY, "there is no memory for the vertices");
    return D3D_OK;
}
