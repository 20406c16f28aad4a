/* A draw's vertices, before and after the vertex stage: where they put the draw, and the first of them for the page.
 *
 * The page gets each vertex as one wide pixel of 32-bit words: its number, then four floats for each attribute, for the
 * position and for each varying. Of an instanced draw only the first instance is examined. */
#include "d3d9/inspect/inspector.h"

#include "d3d9/resource/buffer.h"
#include "d3d9/state/translate.h"

#include <math.h>

enum {
    MAX_EXAMINED = 1 << 21, /* indices, and the span of vertices that they name */
    MANY_KEPT = 30000,      /* indices */
    FEW_KEPT = 48,
    CHUNK = 256,
    UNUSED = 0,
    NOT_KEPT = UINT16_MAX,
};

typedef struct Examination {
    Inspection *inspection;
    const LinkFacts *facts;
    RasterState stage, fetch; /* the two probes' */
    unsigned attribute_count;

    uint32_t *numbers; /* of the vertex at each corner */
    size_t count, kept_count;
    uint32_t lowest, span;
    bool is_partial;
    uint16_t *places; /* for each vertex of the span: UNUSED, NOT_KEPT, or 1 + its place among those kept */
    size_t kept_vertices, vertex_size;
    uint8_t *kept;

    bool has_first;
    float first[4], left, top, right, bottom;
    RasterVertex outputs[CHUNK], inputs[CHUNK];
} Examination;

/* ---- Which vertices ---- */

static uint32_t read_index(const uint8_t *indices, size_t available, unsigned size, uint64_t place)
{
    uint32_t index = 0;
    if (place < available)
        memcpy(&index, indices + place * size, size);
    return index;
}

static bool read_numbers(Examination *exam)
{
    const RasterDraw *draw = exam->inspection->draw;
    Device *device = exam->inspection->device;
    const size_t total = (size_t)topology_indices(draw->topology, draw->primitives);
    exam->count = MIN(total, MAX_EXAMINED);
    if (!(exam->numbers = malloc(exam->count * sizeof *exam->numbers)))
        return false;

    const bool in_buffer = draw->index_size && !draw->user_indices;
    const uint8_t *indices =
        in_buffer ? raster_buffer_map(device->raster, draw->index_buffer, RASTER_MAP_NO_WAIT) : draw->user_indices;
    const size_t available = in_buffer ? device->state.indices->size / draw->index_size : total;
    uint32_t highest = 0;
    exam->lowest = UINT32_MAX;
    for (size_t i = 0; i < exam->count; i++) {
        const uint64_t place = (uint64_t)draw->first + i;
        exam->numbers[i] = indices
                               ? read_index(indices, available, draw->index_size, place) + (uint32_t)draw->base_vertex
                               : (uint32_t)place;
        exam->lowest = MIN(exam->lowest, exam->numbers[i]);
        highest = MAX(highest, exam->numbers[i]);
    }
    exam->span = MIN(highest - exam->lowest, MAX_EXAMINED - 1) + 1;
    exam->is_partial = total > MAX_EXAMINED || highest - exam->lowest >= MAX_EXAMINED || draw->instances > 1;
    return true;
}

static bool choose_kept(Examination *exam)
{
    if (!(exam->places = calloc(exam->span, sizeof *exam->places)))
        return false;
    const bool many = exam->count <= FEW_KEPT || report_affords(exam->inspection->report, BUDGET_VERTICES, 0);
    exam->kept_count = MIN(exam->count, many ? MANY_KEPT : FEW_KEPT);
    for (size_t i = 0; i < exam->count; i++) {
        const uint32_t offset = exam->numbers[i] - exam->lowest;
        if (offset >= exam->span)
            exam->kept_count = MIN(exam->kept_count, i);
        else if (exam->places[offset] == UNUSED)
            exam->places[offset] = i < exam->kept_count ? (uint16_t)++exam->kept_vertices : NOT_KEPT;
    }
    size_t vectors = exam->attribute_count + 1;
    for (int slot = 0; slot < IR_VARYINGS; slot++)
        vectors += exam->facts->varying_masks[slot] != 0;
    exam->vertex_size = sizeof(uint32_t) + vectors * sizeof(float[4]);
    return (exam->kept = calloc(exam->kept_vertices + 1, exam->vertex_size));
}

/* ---- Where they lie ---- */

static unsigned outside(const RasterGeometry *geometry, RasterRect viewport, const float position[4])
{
    const float x = position[0], y = position[1], z = position[2], w = position[3];
    if (geometry->pretransformed)
        return (x < (float)viewport.left) * SIDE_LEFT | (x > (float)(viewport.right - 1)) * SIDE_RIGHT |
               (y < (float)viewport.top) * SIDE_TOP | (y > (float)(viewport.bottom - 1)) * SIDE_BOTTOM |
               (z < 0) * SIDE_NEAR | (z > 1) * SIDE_FAR;
    return (x < -w) * SIDE_LEFT | (x > w) * SIDE_RIGHT | (y > w) * SIDE_TOP | (y < -w) * SIDE_BOTTOM |
           (w <= 0) * SIDE_BEHIND | (z < 0) * SIDE_NEAR | (z > w) * SIDE_FAR;
}

static void take_in(Examination *exam, const RasterVertex *vertex)
{
    Inspection *inspection = exam->inspection;
    const RasterGeometry *geometry = &inspection->state->geometry;
    const float *position = vertex->slots[IR_POSITION], *diffuse = vertex->slots[VARYING_COLORS];
    const unsigned sides = outside(geometry, verdicts_viewport(inspection), position);
    inspection->outside_all &= sides;
    inspection->outside_any |= sides;
    inspection->has_invalid_vertex |= !isfinite(position[0] + position[1] + position[2] + position[3]);
    inspection->vertices_are_black &= diffuse[0] == 0 && diffuse[1] == 0 && diffuse[2] == 0;
    if (!exam->has_first)
        memcpy(exam->first, position, sizeof exam->first);
    exam->has_first = true;
    for (int i = 0; i < 4; i++)
        inspection->vertices_coincide &= position[i] == exam->first[i];

    float x = position[0], y = position[1], margin = 2;
    if (!geometry->pretransformed) {
        x = geometry->x + (1 + x / position[3]) * geometry->width / 2;
        y = geometry->y + (1 - y / position[3]) * geometry->height / 2;
    }
    if (inspection->draw->topology == RASTER_POINTS || geometry->fill == RASTER_FILL_POINT)
        margin += fmaxf(fmaxf(geometry->point_size, geometry->point_size_min), vertex->slots[IR_POINT_SIZE][0]) / 2;
    exam->left = fminf(exam->left, x - margin);
    exam->top = fminf(exam->top, y - margin);
    exam->right = fmaxf(exam->right, x + margin);
    exam->bottom = fmaxf(exam->bottom, y + margin);
}

static void keep(Examination *exam, size_t place, uint32_t number, const RasterVertex *in, const RasterVertex *out)
{
    uint8_t *to = exam->kept + place * exam->vertex_size;
    memcpy(to, &number, sizeof number);
    float (*vectors)[4] = (float (*)[4])(to + sizeof number);
    memcpy(vectors, in->slots, exam->attribute_count * sizeof *vectors);
    vectors += exam->attribute_count;
    memcpy(vectors++, out->slots[IR_POSITION], sizeof *vectors);
    for (int slot = 0; slot < IR_VARYINGS; slot++)
        if (exam->facts->varying_masks[slot])
            memcpy(vectors++, out->slots[slot], sizeof *vectors);
}

static bool process(Examination *exam, RasterState *state, uint32_t offset, unsigned count, RasterVertex *out)
{
    probe_forget_state(exam->inspection->device, state);
    return raster_process_vertices(exam->inspection->device->raster, state, exam->lowest + offset, count, out);
}

static bool examine_chunk(Examination *exam, uint32_t offset, unsigned count)
{
    const uint16_t *places = exam->places + offset;
    bool is_used = false, is_kept = false;
    for (unsigned i = 0; i < count; i++) {
        is_used |= places[i] != UNUSED;
        is_kept |= places[i] != UNUSED && places[i] != NOT_KEPT;
    }
    if ((is_used && !process(exam, &exam->stage, offset, count, exam->outputs)) ||
        (is_kept && !process(exam, &exam->fetch, offset, count, exam->inputs)))
        return false;
    for (unsigned i = 0; i < count; i++) {
        if (places[i] != UNUSED)
            take_in(exam, &exam->outputs[i]);
        if (places[i] != UNUSED && places[i] != NOT_KEPT)
            keep(exam, places[i] - 1u, exam->lowest + offset + i, &exam->inputs[i], &exam->outputs[i]);
    }
    return true;
}

static int to_pixel(float coordinate)
{
    return (int)CLAMP(coordinate, 0, RASTER_MAX_SIDE);
}

static void conclude(Examination *exam)
{
    Inspection *inspection = exam->inspection;
    if (exam->is_partial) {
        inspection->outside_all = 0;
        inspection->outside_any = UINT32_MAX;
        inspection->vertices_coincide = inspection->vertices_are_black = false;
    }
    inspection->bounds = verdicts_viewport(inspection);
    if (inspection->outside_all & SIDE_BEHIND)
        inspection->bounds = (RasterRect){};
    else if (!(inspection->outside_any & SIDE_BEHIND) && !inspection->has_invalid_vertex)
        inspection->bounds =
            translate_intersect(inspection->bounds, (RasterRect){to_pixel(exam->left), to_pixel(exam->top),
                                                                 to_pixel(exam->right), to_pixel(exam->bottom)});
}

/* ---- For the page ---- */

static void append_column(Text *json, Semantic semantic, unsigned components)
{
    json_separate(json);
    text_printf(json, "[\"");
    append_semantic(json, semantic);
    text_printf(json, "\",%u]", components);
}

static void append_columns(Text *json, const Examination *exam)
{
    const D3DVERTEXELEMENT9 *elements = exam->inspection->device->state.layout->elements;
    text_printf(json, ",\"inputs\":[");
    for (unsigned i = 0; i < exam->attribute_count; i++)
        append_column(json, (Semantic){elements[i].Usage, elements[i].UsageIndex},
                      elements[i].Type < D3DDECLTYPE_UNUSED ? layout_type_components(elements[i].Type) : 4);
    text_printf(json, "],\"outputs\":[");
    append_column(json, (Semantic){D3DDECLUSAGE_POSITION}, 4);
    for (int slot = 0; slot < IR_VARYINGS; slot++) {
        const unsigned mask = exam->facts->varying_masks[slot];
        if (mask)
            append_column(json, exam->facts->varyings[slot][__builtin_ctz(mask)], 4);
    }
    text_printf(json, "]");
}

/* The corners become places among the kept vertices, in the memory of their numbers. */
static void append_vertices(Examination *exam)
{
    Inspection *inspection = exam->inspection;
    const RasterGeometry *geometry = &inspection->state->geometry;
    const D3DVIEWPORT9 *viewport = &inspection->device->state.viewport;
    Text *json = &inspection->facts;
    for (size_t i = 0; i < exam->kept_count; i++)
        exam->numbers[i] = exam->places[exam->numbers[i] - exam->lowest] - 1u;
    text_printf(json, ",\"mesh\":{\"pretransformed\":%s,\"viewport\":[%u,%u,%u,%u],\"size\":%zu",
                geometry->pretransformed ? "true" : "false", (unsigned)viewport->X, (unsigned)viewport->Y,
                (unsigned)viewport->Width, (unsigned)viewport->Height, exam->vertex_size);
    append_columns(json, exam);
    text_printf(json, ",\"vertices\":");
    report_patches(inspection->report, json, (Grid){exam->kept, 0, exam->vertex_size},
                   (RasterRect){0, 0, (int)exam->kept_vertices, 1});
    text_printf(json, ",\"corners\":");
    report_patches(inspection->report, json, (Grid){(const uint8_t *)exam->numbers, 0, sizeof *exam->numbers},
                   (RasterRect){0, 0, (int)exam->kept_count, 1});
    text_printf(json, "}");
}

static bool examine(Examination *exam, RasterBuffer *user_vertices)
{
    Inspection *inspection = exam->inspection;
    const Probe *stage = probe_find(inspection, (ProbeOptions){PROBE_VERTICES});
    const Probe *fetch = probe_find(inspection, (ProbeOptions){PROBE_ATTRIBUTES});
    if (!stage || !fetch)
        return false;
    exam->facts = &stage->facts;
    inspection->vertices_are_black = stage->facts.varyings[VARYING_COLORS][0].usage == D3DDECLUSAGE_COLOR &&
                                     stage->facts.varying_masks[VARYING_COLORS];
    exam->stage = *inspection->state;
    exam->stage.program = stage->program;
    if (user_vertices)
        exam->stage.streams[0].buffer = user_vertices;

    const VertexLayout *layout = inspection->device->state.layout;
    exam->fetch = exam->stage;
    exam->fetch.program = fetch->program;
    exam->attribute_count = MIN(layout->count, IR_VARYINGS);
    for (unsigned i = 0; i < IR_VARYINGS; i++) {
        const D3DVERTEXELEMENT9 *element = &layout->elements[i];
        exam->fetch.attributes[i] = i < layout->count
                                        ? (RasterAttribute){(uint8_t)element->Stream, element->Type, element->Offset}
                                        : (RasterAttribute){.type = RASTER_UNUSED};
    }
    if (!read_numbers(exam) || !choose_kept(exam))
        return false;
    for (uint32_t offset = 0; offset < exam->span; offset += CHUNK)
        if (!examine_chunk(exam, offset, MIN(exam->span - offset, CHUNK)))
            return false;
    conclude(exam);
    append_vertices(exam);
    return true;
}

static RasterBuffer *copy_user_vertices(Raster *raster, const RasterDraw *draw)
{
    RasterBuffer *buffer = raster_buffer_create(draw->user_vertex_bytes);
    if (buffer)
        memcpy(raster_buffer_map(raster, buffer, RASTER_MAP_WAIT), draw->user_vertices, draw->user_vertex_bytes);
    return buffer;
}

void describe_vertices(Inspection *inspection)
{
    const RasterDraw *draw = inspection->draw;
    inspection->outside_all = UINT32_MAX;
    inspection->vertices_coincide = true;
    RasterBuffer *copy = draw->user_vertices ? copy_user_vertices(inspection->device->raster, draw) : nullptr;
    Examination *exam = calloc(1, sizeof *exam);
    if (report_check(inspection->report, exam && (copy || !draw->user_vertices))) {
        exam->inspection = inspection;
        exam->left = exam->top = INFINITY;
        exam->right = exam->bottom = -INFINITY;
        report_check(inspection->report, examine(exam, copy));
        free(exam->numbers);
        free(exam->places);
        free(exam->kept);
    }
    free(exam);
    if (copy)
        raster_buffer_release(copy);
}
