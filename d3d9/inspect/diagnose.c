/* Says why a draw produced nothing, or nothing but black. Each reason rests on what the renderer did with the draw;
 * the state only words it. */
#include "d3d9/inspect/inspector.h"

#include "d3d9/trace/names.h"

static const struct {
    const char *fate;
    D3DRENDERSTATETYPE states[3]; /* those to look at */
} tests[VERDICT_PASSED] = {
    [VERDICT_DEPTH_CLIP] = {"clipped by the near or the far plane"},
    [VERDICT_CLIP_PLANE] = {"clipped by a user clip plane", {D3DRS_CLIPPLANEENABLE}},
    [VERDICT_CULL] = {"culled, because the triangles face away", {D3DRS_CULLMODE}},
    [VERDICT_SCISSOR] = {"outside the scissor rectangle", {D3DRS_SCISSORTESTENABLE}},
    [VERDICT_KILL] = {"discarded by the pixel shader"},
    [VERDICT_ALPHA] = {"rejected by the alpha test", {D3DRS_ALPHAFUNC, D3DRS_ALPHAREF}},
    [VERDICT_COVERAGE] = {"left with no sample by the mask or by alpha to coverage", {D3DRS_MULTISAMPLEMASK}},
    [VERDICT_DEPTH_BOUNDS] = {"rejected by the depth bounds test"},
    [VERDICT_STENCIL] = {"rejected by the stencil test", {D3DRS_STENCILFUNC, D3DRS_STENCILREF, D3DRS_STENCILMASK}},
    [VERDICT_DEPTH] = {"rejected by the depth test", {D3DRS_ZFUNC}},
};

/* " (D3DRS_ZFUNC is D3DCMP_LESS)", for up to three states. */
static void append_states(Text *text, const DeviceState *state, const D3DRENDERSTATETYPE states[3])
{
    for (int i = 0; i < 3 && states[i]; i++) {
        const char *name = names_find("D3DRENDERSTATETYPE", states[i]);
        text_printf(text, "%s%s is ", i ? ", " : " (", name);
        names_append(text, names_state_meaning(name), state->render[states[i]]);
    }
    text_printf(text, "%s", states[0] ? ")" : "");
}

static const char *why_no_coverage(const Inspection *inspection)
{
    static const struct {
        unsigned side;
        const char *reason;
    } sides[] = {
        {SIDE_BEHIND, "Every vertex is clipped: it lies behind the camera, with w not above 0."},
        {SIDE_LEFT, "Every vertex is clipped: it lies left of the viewport."},
        {SIDE_RIGHT, "Every vertex is clipped: it lies right of the viewport."},
        {SIDE_TOP, "Every vertex is clipped: it lies above the viewport."},
        {SIDE_BOTTOM, "Every vertex is clipped: it lies below the viewport."},
    };
    const DeviceState *state = &inspection->device->state;
    if (rect_is_empty(verdicts_viewport(inspection)))
        return "The viewport is empty, or lies outside the target.";
    for (uint32_t rest = state->layout->streams & (inspection->draw->user_vertices ? ~1u : ~0u); rest; rest &= rest - 1)
        if (!state->streams[__builtin_ctz(rest)].buffer && inspection->vertices_coincide)
            return "A stream that the declaration reads has no vertex buffer.";
    if (inspection->has_invalid_vertex)
        return "A vertex has a position that is infinite or not a number.";
    if (inspection->vertices_coincide && inspection->draw->topology != RASTER_POINTS)
        return "All vertices end up at one point. Look at the matrices, the stride and the contents of the buffer.";
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        if (inspection->outside_all & sides[i].side)
            return sides[i].reason;
    return inspection->outside_any & ~(unsigned)(SIDE_NEAR | SIDE_FAR)
               ? "No primitive covers a pixel's centre: each is clipped, too small or flat."
               : "No primitive covers a pixel's centre: each is too small or flat.";
}

static void explain_rejections(Text *text, const Inspection *inspection, size_t covered)
{
    for (Verdict test = VERDICT_PASSED; --test > VERDICT_UNTOUCHED;) {
        const size_t count = inspection->pixels[test];
        if (!count)
            continue;
        text_printf(text, "%s%s%zu pixel%s ", text_length(text) ? " " : "", count == covered && count > 1 ? "All " : "",
                    count, count == 1 ? " was" : "s were");
        text_printf(text, "%s", tests[test].fate);
        append_states(text, &inspection->device->state, tests[test].states);
        text_printf(text, ".");
    }
}

static void explain_sameness(Text *text, const Inspection *inspection)
{
    const RasterMerge *merge = &inspection->state->merge;
    D3DRENDERSTATETYPE states[3] = {};
    text_printf(text, "Pixels passed every test, but ");
    if (!(merge->write_masks[0] | merge->write_masks[1] | merge->write_masks[2] | merge->write_masks[3])) {
        text_printf(text, "colour writes are off");
        states[0] = D3DRS_COLORWRITEENABLE;
    } else if (merge->blend) {
        text_printf(text, "blending left them as they were");
        states[0] = D3DRS_SRCBLEND;
        states[1] = D3DRS_DESTBLEND;
    } else {
        text_printf(text, "they already had the colour that was written");
    }
    append_states(text, &inspection->device->state, states);
    text_printf(text, ".");
}

static bool is_black(const D3DCOLORVALUE *colour)
{
    return colour->r <= 0 && colour->g <= 0 && colour->b <= 0;
}

/* NULL unless lighting made every vertex black. */
static const char *why_unlit(const Inspection *inspection)
{
    const DeviceState *state = &inspection->device->state;
    const FixedVertexKey *key = &inspection->key->vertex;
    if (!key->lit || !inspection->vertices_are_black)
        return nullptr;
    if (!state->active_light_count)
        return "The vertices are lit with no light, and so are black. Enable a light, or set D3DRS_LIGHTING to FALSE.";
    if (!key->has_normal)
        return "The vertices are lit but have no normals, and so are black.";
    if (key->sources[MATERIAL_DIFFUSE] == D3DMCS_MATERIAL && is_black(&state->material.Diffuse))
        return "The vertices are lit with a black material. Call SetMaterial.";
    return "The vertices are black: no light reaches them.";
}

static void add_note(Text *notes, const char *note)
{
    if (note)
        text_printf(notes, "%s%s", text_length(notes) ? " " : "", note);
}

static void note_missing_textures(Text *notes, const Inspection *inspection)
{
    const Shader *shader = inspection->source->pixel_shader;
    const uint32_t missing = shader ? shader->samplers & ~inspection->key->bound_samplers : 0;
    for (uint32_t rest = missing; rest; rest &= rest - 1)
        text_printf(notes, "%sSampler %d has no texture, and reads as black.", text_length(notes) ? " " : "",
                    __builtin_ctz(rest));
}

void describe_outcome(Inspection *inspection)
{
    Text *json = &inspection->facts, why = {};
    size_t covered = 0;
    text_printf(json, ",\"changedColours\":%zu,\"changedDepths\":%zu,\"pixels\":[0", inspection->changed_colours,
                inspection->changed_depths);
    for (Verdict verdict = VERDICT_DEPTH_CLIP; verdict < VERDICT_COUNT; verdict++) {
        text_printf(json, ",%zu", inspection->pixels[verdict]);
        covered += inspection->pixels[verdict];
    }
    text_printf(json, "]");

    if (!covered) {
        add_note(&why, why_no_coverage(inspection));
    } else if (!inspection->pixels[VERDICT_PASSED]) {
        explain_rejections(&why, inspection, covered);
    } else {
        if (!inspection->changed_colours)
            explain_sameness(&why, inspection);
        add_note(&why, why_unlit(inspection));
        note_missing_textures(&why, inspection);
    }
    report_string(json, "why", text_string(&why));
    json->failed |= why.failed;
    text_free(&why);
}
