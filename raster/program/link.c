/* Joins two stages into a program. The pixel stage is compiled first, since what it reads decides what the vertex
 * stage has to compute. */
#include "raster/program/graph.h"

#include "raster/base/fp_mode.h"
#include "raster/base/macros.h"
#include "raster/base/platform.h"

static void want_slot(Graph *graph, unsigned slot, unsigned components)
{
    for (unsigned i = 0; i < 4; i++)
        graph->wanted[4 * slot + i] = components >> i & 1;
}

static bool writes_slot(const Graph *graph, unsigned slot)
{
    const bool *wanted = &graph->wanted[4 * slot];
    return wanted[0] || wanted[1] || wanted[2] || wanted[3];
}

static void choose_pixel_outputs(RasterProgram *program, Graph *graph)
{
    for (unsigned target = 0; target < IR_COLOR_TARGETS; target++) {
        if (writes_slot(graph, IR_COLOR + target)) {
            want_slot(graph, IR_COLOR + target, 0xf);
            program->color_targets |= 1 << target;
        }
    }
    want_slot(graph, IR_COLOR, 0xf); /* the alpha test reads it in any case */
    graph->wanted[VARIABLE_KILLED] = graph->outputs[VARIABLE_KILLED] != IR_ZERO;
}

static void choose_vertex_outputs(RasterProgram *program, Graph *graph, bool has_pixel_stage)
{
    want_slot(graph, IR_POSITION, 0xf);
    for (unsigned i = 0; i < 4 * IR_VARYINGS && has_pixel_stage; i++) {
        graph->wanted[i] = program->pixel.inputs[i / 4][i % 4] != OPERAND_NONE;
        if (graph->wanted[i])
            program->varyings[program->varying_count++] = i;
    }
    for (unsigned plane = 0; plane < IR_CLIP_PLANES; plane++)
        program->clip_planes |= graph->wanted[4 * IR_CLIP_DISTANCES + plane] << plane;
}

static void read_uniforms(RasterProgram *program, unsigned block, uint32_t first, uint32_t count)
{
    UniformSpan *span = &program->uniform_spans[block];
    span->first = span->end ? MIN(span->first, first) : first;
    span->end = MAX(span->end, first + count);
    program->uniform_blocks |= 1U << block;
}

static unsigned place_sampler(RasterProgram *program, unsigned sampler)
{
    unsigned place = 0;
    while (place < program->sampler_count && program->samplers[place] != sampler)
        place++;
    program->samplers[place] = sampler;
    program->sampler_count = MAX(program->sampler_count, place + 1);
    program->sampler_mask |= 1U << sampler;
    return place;
}

/* Lists what a draw has to copy for this stage. */
static void note_sources(RasterProgram *program, Stage *stage)
{
    for (size_t i = 0; i < stage->uniforms.count; i++)
        read_uniforms(program, stage->uniforms.items[i].block, stage->uniforms.items[i].index, 1);
    for (size_t i = 0; i < stage->steps.count; i++) {
        const Step *step = &stage->steps.items[i];
        if (step->operation == STEP_ROW)
            read_uniforms(program, step->detail, step->b, 4 * step->c - 3);
    }
    for (size_t i = 0; i < stage->calls.count; i++) {
        Call *call = &stage->calls.items[i];
        if (call->rows) {
            read_uniforms(program, call->source, call->first, 4 * call->rows);
            continue;
        }
        if (stage == &program->vertex)
            program->vertex_sampler_mask |= 1U << call->source;
        call->source = place_sampler(program, call->source);
    }
}

static bool compile(RasterProgram *program, Stage *stage, const IrBuilder *ir)
{
    Graph graph;
    bool ok = graph_init(&graph) && graph_build(&graph, ir);
    if (ok && stage == &program->pixel)
        choose_pixel_outputs(program, &graph);
    else if (ok)
        choose_vertex_outputs(program, &graph, program->pixel.code.count);
    ok = ok && graph_count_uses(&graph) && stage_emit(stage, &graph);
    if (ok) {
        note_sources(program, stage);
        stage_make_native(stage);
    }
    graph_free(&graph);
    return ok;
}

RasterProgram *raster_program_link(const IrBuilder *vertex, const IrBuilder *pixel)
{
    FP_MODE_SCOPE();
    RasterProgram *program = calloc(1, sizeof *program);
    if (!program)
        return nullptr;
    atomic_init(&program->references, 1);
    if ((pixel && !compile(program, &program->pixel, pixel)) || !compile(program, &program->vertex, vertex)) {
        raster_program_release(program);
        return nullptr;
    }
    for (unsigned i = 0; i < 4 * IR_ATTRIBUTES; i++)
        program->attributes |= (uint32_t)(program->vertex.inputs[i / 4][i % 4] != OPERAND_NONE) << i / 4;
    return program;
}

static void free_stage(Stage *stage)
{
    array_free(&stage->constants);
    array_free(&stage->uniforms);
    array_free(&stage->steps);
    array_free(&stage->code);
    array_free(&stage->calls);
    machine_code_free(stage->native, stage->native_bytes);
    free(stage->native_entries);
}

void raster_program_release(RasterProgram *program)
{
    if (!program || atomic_fetch_sub(&program->references, 1) != 1)
        return;
    free_stage(&program->vertex);
    free_stage(&program->pixel);
    free(program);
}
