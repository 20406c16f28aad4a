/* A draw's state, as tables in the trace's notation. A table is written once however many draws share it. */
#include "d3d9/inspect/inspector.h"

#include "d3d9/resource/buffer.h"
#include "d3d9/state/table.h"
#include "d3d9/trace/names.h"
#include "d3d9/trace/trace.h"
#include "raster/base/hash.h"

#include <stdio.h>

enum { TITLE_SIZE = 48 };

/* Rows are "name=value", with commas between them. States that have their default value are set apart. */
typedef struct Table {
    char title[TITLE_SIZE];
    unsigned id;
    Text rows, defaults;
} Table;

/* Lists the table among the draw's. If it is new, which `source` tells, the caller fills it in and closes it. */
PRINTF_LIKE(5, 6)
static bool open_table(Inspection *inspection, Table *table, const void *source, size_t size, const char *title, ...)
{
    va_list arguments;
    va_start(arguments, title);
    *table = (Table){};
    (void)vsnprintf(table->title, sizeof table->title, title, arguments);
    va_end(arguments);
    const uint64_t hash = hash_bytes(source, size, hash_bytes(table->title, sizeof table->title, 0));
    const bool is_new = report_is_new(inspection->report, hash, &table->id);
    json_separate(&inspection->facts);
    text_printf(&inspection->facts, "%u", table->id);
    return is_new;
}

static void close_table(Inspection *inspection, Table *table)
{
    Text members = {.failed = table->rows.failed || table->defaults.failed};
    text_printf(&members, ",\"id\":%u", table->id);
    report_string(&members, "title", table->title);
    report_string(&members, "rows", text_string(&table->rows));
    report_string(&members, "defaults", text_string(&table->defaults));
    report_line(inspection->report, "table", &members);
    text_free(&table->rows);
    text_free(&table->defaults);
}

/* For rows that are cheap to write, and so are their own source. */
static void add_rows(Inspection *inspection, const char *title, Text *rows)
{
    Table table;
    if (text_length(rows) && open_table(inspection, &table, text_string(rows), text_length(rows), "%s", title)) {
        table.rows = *rows;
        close_table(inspection, &table);
    } else {
        text_free(rows);
    }
}

PRINTF_LIKE(2, 3) static void begin_row(Text *rows, const char *name, ...)
{
    va_list arguments;
    va_start(arguments, name);
    text_printf(rows, "%s", text_length(rows) ? ", " : "");
    text_vprintf(rows, name, arguments);
    text_printf(rows, "=");
    va_end(arguments);
}

/* ---- Numbered states ---- */

static void add_states(Inspection *inspection, const char *title, int index, const char *group, const DWORD *values,
                       const StateInfo *infos, unsigned count)
{
    Table table;
    if (!open_table(inspection, &table, values, count * sizeof *values, index < 0 ? "%s" : "%s %d", title, index))
        return;
    for (unsigned state = 0; state < count; state++) {
        const char *name = names_find(group, state);
        if (!name)
            continue;
        Text *rows = values[state] == infos[state].initial ? &table.defaults : &table.rows;
        begin_row(rows, "%s", name);
        names_append(rows, names_state_meaning(name), values[state]);
    }
    close_table(inspection, &table);
}

static void add_structure(Inspection *inspection, const char *title, int index, const char *type, const void *value,
                          size_t size)
{
    Table table;
    if (!open_table(inspection, &table, value, size, index < 0 ? "%s" : "%s %d", title, index))
        return;
    trace_append_structure(&table.rows, type, value);
    close_table(inspection, &table);
}

/* ---- Fixed function ---- */

static void add_matrix(Inspection *inspection, const char *title, int index, unsigned place)
{
    add_structure(inspection, title, index, "D3DMATRIX", &inspection->device->state.transforms[place],
                  sizeof(D3DMATRIX));
}

static void add_fixed_vertex_state(Inspection *inspection)
{
    const DeviceState *state = &inspection->device->state;
    const FixedVertexKey *key = &inspection->key->vertex;
    for (int i = 0; i < MAX(key->palette ? (int)MIN(key->palette, state->worlds_set) : key->weights + 1, 1); i++)
        add_matrix(inspection, "World matrix", i ? i : -1, TRANSFORM_WORLD + (unsigned)i);
    add_matrix(inspection, "View matrix", -1, TRANSFORM_VIEW);
    add_matrix(inspection, "Projection matrix", -1, TRANSFORM_PROJECTION);
    for (int stage = 0; stage < STATE_STAGES; stage++)
        if (key->coordinates[stage].count)
            add_matrix(inspection, "Texture matrix", stage, TRANSFORM_TEXTURE + (unsigned)stage);
    if (!key->lit)
        return;
    add_structure(inspection, "Material", -1, "D3DMATERIAL9", &state->material, sizeof state->material);
    for (unsigned i = 0; i < state->active_light_count; i++)
        add_structure(inspection, "Light", (int)(state->active_light_indices[i] & INT32_MAX), "D3DLIGHT9",
                      &state->active_lights[i], sizeof(D3DLIGHT9));
}

/* ---- Shader constants ---- */

static void add_constants(Inspection *inspection, const char *title, const Shader *shader,
                          const ShaderConstants *constants)
{
    bool read[BC_MAX_FLOAT_CONSTANTS + 4] = {};
    for (size_t i = 0; i < shader->code.count; i++) {
        const BcInstruction *instruction = &shader->code.items[i];
        for (size_t source = 0; instruction->info->sources[source]; source++) {
            const BcRegister *reg = &instruction->sources[source].reg;
            if (reg->file == BC_FILE_FLOAT)
                memset(&read[reg->index], true, source == 1 ? MAX(instruction->info->rows, 1) : 1);
        }
    }
    Text rows = {};
    for (unsigned i = 0; i < constants->float_count; i++) {
        const bool reachable = read[i] || (shader->indexes_floats && i < constants->floats_set);
        if (!reachable || shader_definition(shader, BC_FILE_FLOAT, i))
            continue;
        begin_row(&rows, "c%u", i);
        trace_append_words(&rows, "float", constants->floats[i], 4);
    }
    for (size_t i = 0; i < shader->flow_constants.count; i++) {
        const FlowConstant constant = shader->flow_constants.items[i];
        if (constant.index >= constants->integer_count)
            continue;
        begin_row(&rows, "%c%u", constant.file == BC_FILE_INT ? 'i' : 'b', (unsigned)constant.index);
        if (constant.file == BC_FILE_INT)
            trace_append_words(&rows, "INT", constants->integers[constant.index], 4);
        else
            trace_append_words(&rows, "BOOL", &constants->booleans[constant.index], 1);
    }
    add_rows(inspection, title, &rows);
}

/* ---- Bindings ---- */

static void add_input(Inspection *inspection)
{
    const DeviceState *state = &inspection->device->state;
    const RasterDraw *draw = inspection->draw;
    Text rows = {};
    for (const D3DVERTEXELEMENT9 *element = state->layout->elements; element->Stream != 0xff; element++) {
        text_printf(&rows, "%s", text_length(&rows) ? ", " : "");
        append_semantic(&rows, (Semantic){element->Usage, element->UsageIndex});
        text_printf(&rows, "=%s at byte %u of stream %u", names_find("D3DDECLTYPE", element->Type), element->Offset,
                    element->Stream);
    }
    for (uint32_t rest = state->layout->streams; rest; rest &= rest - 1) {
        const int index = __builtin_ctz(rest);
        const Stream *stream = &state->streams[index];
        begin_row(&rows, "stream %d", index);
        if (index == 0 && draw->user_vertices)
            text_printf(&rows, "user memory");
        else
            trace_append_object(&rows, (const Object *)stream->buffer);
        text_printf(&rows, " from byte %u with stride %u", stream->offset, stream->stride);
        if (state->stream_frequencies[index] != 1)
            text_printf(&rows, " and frequency %#x", state->stream_frequencies[index]);
    }
    if (draw->index_buffer) {
        begin_row(&rows, "indices");
        trace_append_object(&rows, (const Object *)state->indices);
        text_printf(&rows, " of %u bits", 8 * draw->index_size);
    }
    add_rows(inspection, "Vertex input", &rows);
}

static void add_output(Inspection *inspection)
{
    const Device *device = inspection->device;
    const DeviceState *state = &device->state;
    Text rows = {};
    for (int i = 0; i <= DEVICE_MAX_TARGETS; i++) {
        const Surface *surface = i < DEVICE_MAX_TARGETS ? device->targets[i] : device->depth_stencil;
        if (!surface)
            continue;
        begin_row(&rows, i < DEVICE_MAX_TARGETS ? "target %d" : "depth buffer", i);
        trace_append_object(&rows, (const Object *)surface);
        text_printf(&rows, " (%ux%u %s)", surface->width, surface->height, surface->format->name);
    }
    begin_row(&rows, "viewport");
    trace_append_structure(&rows, "D3DVIEWPORT9", &state->viewport);
    if (state->render[D3DRS_SCISSORTESTENABLE]) {
        begin_row(&rows, "scissor");
        trace_append_structure(&rows, "RECT", &state->scissor);
    }
    for (unsigned i = 0; i < STATE_CLIP_PLANES; i++) {
        if (inspection->key->clip_planes >> i & 1) {
            begin_row(&rows, "clip plane %u", i);
            trace_append_words(&rows, "float", state->clip_planes[i], 4);
        }
    }
    add_rows(inspection, "Output", &rows);
}

static void add_samplers(Inspection *inspection)
{
    const DeviceState *state = &inspection->device->state;
    Text *json = &inspection->facts;
    text_printf(json, ",\"samplers\":[");
    for (uint32_t rest = inspection->device->recorder->use.samplers; rest; rest &= rest - 1) {
        const unsigned index = (unsigned)__builtin_ctz(rest);
        const bool of_vertices = index >= STATE_FIRST_VERTEX_SAMPLER;
        json_separate(json);
        text_printf(json, "{\"index\":%u,\"texture\":%u,\"state\":[", index,
                    inspection->state->samplers[index].texture ? images_note_texture(inspection, index) : 0);
        add_states(inspection, of_vertices ? "Vertex sampler" : "Sampler", (int)index % STATE_PIXEL_SAMPLERS,
                   "D3DSAMPLERSTATETYPE", state->samplers[index], sampler_state_table, STATE_SAMPLER_STATES);
        text_printf(json, "]}");
    }
    text_printf(json, "]");
}

void describe_state(Inspection *inspection)
{
    const DeviceState *state = &inspection->device->state;
    const KeySource *source = inspection->source;
    text_printf(&inspection->facts, ",\"state\":[");
    add_states(inspection, "Render states", -1, "D3DRENDERSTATETYPE", state->render, render_state_table,
               STATE_RENDER_STATES);
    add_output(inspection);
    add_input(inspection);
    if (source->vertex_shader)
        add_constants(inspection, "Vertex shader constants", source->vertex_shader, &state->vertex_constants);
    else if (!inspection->key->transformed)
        add_fixed_vertex_state(inspection);
    if (source->pixel_shader)
        add_constants(inspection, "Pixel shader constants", source->pixel_shader, &state->pixel_constants);
    for (int i = 0; !source->pixel_shader && i < STATE_STAGES && (!i || inspection->key->stages[i].color.operation);
         i++)
        add_states(inspection, "Texture stage", i, "D3DTEXTURESTAGESTATETYPE", state->stages[i], stage_state_table,
                   STATE_STAGE_STATES);
    text_printf(&inspection->facts, "]");
    add_samplers(inspection);
}
