/* The life of a device's state: its memory and its defaults. */
#include "d3d9/state/state.h"

#include <d3d9.h>

#include "d3d9/state/slot.h"
#include "d3d9/state/table.h"

static size_t constants_size(const ShaderConstants *constants)
{
    return constants->float_count * sizeof(float[4]) + constants->integer_count * (sizeof(int[4]) + sizeof(BOOL));
}

/* The three register files share one allocation, which starts with the floats. */
static bool allocate_constants(ShaderConstants *constants, UINT floats, UINT integers)
{
    *constants = (ShaderConstants){.float_count = floats, .integer_count = integers};
    constants->floats = malloc(constants_size(constants));
    if (!constants->floats)
        return false;
    constants->integers = (void *)(constants->floats + floats);
    constants->booleans = (void *)(constants->integers + integers);
    return true;
}

bool state_init(DeviceState *state, DWORD behavior)
{
    bool software = behavior & (D3DCREATE_SOFTWARE_VERTEXPROCESSING | D3DCREATE_MIXED_VERTEXPROCESSING);
    memset(state, 0, sizeof *state);
    state->software_vertex_processing = behavior & D3DCREATE_SOFTWARE_VERTEXPROCESSING;
    if (!allocate_constants(&state->vertex_constants, software ? STATE_SOFTWARE_FLOATS : STATE_VERTEX_FLOATS,
                            software ? STATE_SOFTWARE_INTEGERS : STATE_INTEGERS) ||
        !allocate_constants(&state->pixel_constants, STATE_PIXEL_FLOATS, STATE_INTEGERS))
        return false;
    state_reset(state, false);
    return true;
}

static void release_contents(DeviceState *state)
{
    static const Stream nothing; /* the largest value that holds an object */
    for (SlotKind kind = 0; kind < SLOT_KINDS; kind++)
        for (uint32_t i = 0; slot_holds_object(kind) && i < slot_count(state, kind); i++)
            slot_write(state, kind, i, 1, &nothing);
    array_free(&state->lights);
}

static void fill_defaults(DWORD *values, const StateInfo *table, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] = table[i].initial;
}

void state_reset(DeviceState *state, bool has_depth_buffer)
{
    ShaderConstants vertex_constants = state->vertex_constants;
    ShaderConstants pixel_constants = state->pixel_constants;
    bool software = state->software_vertex_processing;
    release_contents(state);
    memset(state, 0, sizeof *state);
    memset(vertex_constants.floats, 0, constants_size(&vertex_constants));
    memset(pixel_constants.floats, 0, constants_size(&pixel_constants));
    state->vertex_constants = vertex_constants;
    state->pixel_constants = pixel_constants;
    state->vertex_constants.floats_set = state->pixel_constants.floats_set = 0;
    state->software_vertex_processing = software;

    fill_defaults(state->render, render_state_table, STATE_RENDER_STATES);
    state->render[D3DRS_ZENABLE] = has_depth_buffer ? D3DZB_TRUE : D3DZB_FALSE;
    state->point_size = state_float(state->render[D3DRS_POINTSIZE]);

    for (DWORD stage = 0; stage < STATE_STAGES; stage++) {
        fill_defaults(state->stages[stage], stage_state_table, STATE_STAGE_STATES);
        state->stages[stage][D3DTSS_TEXCOORDINDEX] = stage;
    }
    state->stages[0][D3DTSS_COLOROP] = D3DTOP_MODULATE;
    state->stages[0][D3DTSS_ALPHAOP] = D3DTOP_SELECTARG1;

    for (int sampler = 0; sampler < STATE_SAMPLERS; sampler++)
        fill_defaults(state->samplers[sampler], sampler_state_table, STATE_SAMPLER_STATES);
    for (int stream = 0; stream < STATE_STREAMS; stream++)
        state->stream_frequencies[stream] = 1;
    for (int i = 0; i < TRANSFORM_COUNT; i++)
        state->transforms[i] = (D3DMATRIX){._11 = 1, ._22 = 1, ._33 = 1, ._44 = 1};

    state->clip_status.ClipIntersection = 0xffffffff;
    state->dirty = DIRTY_ALL;
    state->dirty_samplers = STATE_ALL_SAMPLERS;
}

void state_finish(DeviceState *state)
{
    release_contents(state);
    free(state->vertex_constants.floats);
    free(state->pixel_constants.floats);
}

void state_cover_target(DeviceState *state, UINT width, UINT height)
{
    slot_write(state, SLOT_VIEWPORT, 0, 1, &(D3DVIEWPORT9){0, 0, width, height, 0, 1});
    slot_write(state, SLOT_SCISSOR, 0, 1, &(RECT){0, 0, (LONG)width, (LONG)height});
}
