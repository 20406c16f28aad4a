/* Turns the builder's statements into a graph, by walking them and keeping the node that each variable holds.
 *
 * A branch on a constant leaves only the arm taken, and a short loop of constant count is walked once for each round.
 * Other branches end in selects. In other loops every lane runs every round; a lane that breaks has its variables
 * frozen at that moment, and gets the frozen values back when the loop ends. */
#include "raster/program/graph.h"

#include <string.h>

enum { MAX_UNROLLED_LOOP = 1 << 14, MAX_UNROLLED_TOTAL = 1 << 17 }; /* statements */

typedef struct {
    ARRAY(IrVariable) written; /* the variables that the body stores to */
    IrVariable running;        /* with a break: true until the lane breaks. The frozen values follow it. */
} Loop;

typedef struct {
    const IrBuilder *ir;
    Graph *graph;
    NodeId *values; /* by statement */
    ARRAY(NodeId) variables;
    NodeId taken;     /* the lanes that take all the enclosing branches */
    const Loop *loop; /* the innermost that has a break */
    size_t walked;
} Walk;

static void walk(Walk *w, uint32_t first, uint32_t end);

static NodeId both(Graph *graph, NodeId a, NodeId b)
{
    return graph_select(graph, a, b, IR_ZERO);
}

static NodeId active_lanes(Walk *w)
{
    return w->loop ? both(w->graph, w->taken, w->variables.items[w->loop->running]) : w->taken;
}

static NodeId open_region(Graph *graph, NodeKey key)
{
    return graph->region = graph_append(graph, key);
}

static void close_region(Graph *graph, NodeId region)
{
    if (graph->failed)
        return;
    graph_node(graph, region)->closed = true;
    graph->region = graph_node(graph, region)->region;
    graph_append(graph, (NodeKey){NODE_END, .a = region});
}

/* ---- Branches ---- */

static void walk_arm(Walk *w, NodeId lanes, uint32_t first, uint32_t end)
{
    Graph *graph = w->graph;
    ARRAY(NodeId) before = {};
    if (!array_append(&before, w->variables.items, w->variables.count)) {
        graph->failed = true;
        return;
    }
    NodeId outer = w->taken, region = open_region(graph, (NodeKey){NODE_BRANCH, .a = lanes});
    w->taken = lanes;
    walk(w, first, end);
    w->taken = outer;
    close_region(graph, region);
    for (size_t i = 0; i < before.count; i++)
        w->variables.items[i] = graph_select(graph, lanes, w->variables.items[i], before.items[i]);
    array_free(&before);
}

static void walk_if(Walk *w, uint32_t at, const Statement *branch)
{
    NodeId condition = w->values[branch->a];
    float known;
    if (graph_is_constant(w->graph, condition, &known)) {
        walk(w, (known != 0 ? at : branch->b) + 1, known != 0 ? branch->b : branch->c);
        return;
    }
    NodeId active = active_lanes(w);
    walk_arm(w, both(w->graph, active, condition), at + 1, branch->b);
    if (branch->b != branch->c)
        walk_arm(w, graph_select(w->graph, condition, IR_ZERO, active), branch->b + 1, branch->c);
}

/* ---- Loops ---- */

static bool find_written(const Walk *w, Loop *loop, uint32_t first, uint32_t end)
{
    bool *seen = calloc(w->ir->variables, sizeof *seen);
    bool ok = seen;
    for (uint32_t at = first; ok && at < end; at++) {
        const Statement *statement = &w->ir->statements.items[at];
        if (statement->kind == STATEMENT_STORE && !seen[statement->detail]) {
            seen[statement->detail] = true;
            ok = array_push(&loop->written, statement->detail);
        }
    }
    free(seen);
    return ok;
}

static bool add_break_variables(Walk *w, Loop *loop)
{
    if (!array_reserve(&w->variables, 1 + loop->written.count))
        return false;
    loop->running = (IrVariable)w->variables.count;
    w->variables.items[w->variables.count++] = active_lanes(w);
    for (size_t i = 0; i < loop->written.count; i++)
        w->variables.items[w->variables.count++] = w->variables.items[loop->written.items[i]];
    w->loop = loop;
    return true;
}

static void walk_break(Walk *w, NodeId condition)
{
    const Loop *loop = w->loop;
    NodeId *running = &w->variables.items[loop->running], *frozen = running + 1;
    NodeId leaving = both(w->graph, *running, condition);
    for (size_t i = 0; i < loop->written.count; i++)
        frozen[i] = graph_select(w->graph, leaving, w->variables.items[loop->written.items[i]], frozen[i]);
    *running = graph_select(w->graph, condition, IR_ZERO, *running);
}

/* A loop carries the variables that it writes, and then those of its break. */
static NodeId *carried_variable(const Walk *w, const Loop *loop, size_t i)
{
    size_t written = loop->written.count;
    return &w->variables.items[i < written ? loop->written.items[i] : loop->running + i - written];
}

static void walk_rounds(Walk *w, const Loop *loop, NodeId count, uint32_t first, uint32_t end)
{
    Graph *graph = w->graph;
    size_t carried = loop->running ? 2 * loop->written.count + 1 : loop->written.count;
    NodeId first_carried = (NodeId)graph->nodes.count;
    for (size_t i = 0; i < carried; i++)
        *carried_variable(w, loop, i) =
            graph_append(graph, (NodeKey){NODE_CARRIED, .a = *carried_variable(w, loop, i)});
    NodeId running = loop->running ? w->variables.items[loop->running] : IR_ONE;
    NodeId region = open_region(graph, (NodeKey){NODE_LOOP, .a = count, .b = running});

    walk(w, first, end);

    /* The carried nodes are updated one after another, so none may be updated straight from another. */
    for (size_t i = 0; i < carried && !graph->failed; i++) {
        NodeId id = first_carried + (NodeId)i, next = *carried_variable(w, loop, i);
        if (next != id && next >= first_carried && next < region)
            next = graph_append(graph, (NodeKey){NODE_COPY, .a = next});
        graph_node(graph, id)->key.b = next;
        graph_node(graph, id)->key.c = region;
        *carried_variable(w, loop, i) = id;
    }
    close_region(graph, region);
}

static void walk_real_loop(Walk *w, uint32_t at, const Statement *statement)
{
    const Loop *outer = w->loop;
    size_t variables = w->variables.count;
    Loop loop = {};
    if (find_written(w, &loop, at + 1, statement->c) && (!statement->b || add_break_variables(w, &loop)))
        walk_rounds(w, &loop, w->values[statement->a], at + 1, statement->c);
    else
        w->graph->failed = true;

    for (size_t i = 0; loop.running && i < loop.written.count; i++) {
        NodeId *running = &w->variables.items[loop.running], *variable = carried_variable(w, &loop, i);
        *variable = graph_select(w->graph, *running, *variable, running[1 + i]);
    }
    w->variables.count = variables;
    w->loop = outer;
    array_free(&loop.written);
}

static void walk_loop(Walk *w, uint32_t at, const Statement *statement)
{
    float count;
    if (graph_is_constant(w->graph, w->values[statement->a], &count) && !statement->b) {
        size_t rounds = loop_rounds(count), length = rounds * (statement->c - at);
        if (length <= MAX_UNROLLED_LOOP && w->walked + length <= MAX_UNROLLED_TOTAL) {
            while (rounds--)
                walk(w, at + 1, statement->c);
            return;
        }
    }
    w->graph->failed |= !graph_node(w->graph, w->values[statement->a])->uniform;
    walk_real_loop(w, at, statement);
}

/* ---- Statements ---- */

static NodeId add_sample(Walk *w, IrSample sample)
{
    Graph *graph = w->graph;
    IrValue *arguments[CALL_ARGUMENTS];
    sample_arguments(&sample, arguments);
    for (int i = 0; i < CALL_ARGUMENTS; i++)
        *arguments[i] = w->values[*arguments[i]];
    graph->failed |= !array_push(&graph->samples, sample);
    return graph_append(graph, (NodeKey){NODE_SAMPLE, .detail = (uint32_t)graph->samples.count - 1});
}

static NodeId value_of(Walk *w, const Statement *s)
{
    Graph *graph = w->graph;
    const NodeId *values = w->values;
    float constant;
    switch (s->kind) {
    case STATEMENT_CONSTANT:
        memcpy(&constant, &s->detail, sizeof constant);
        return graph_constant(graph, constant);
    case STATEMENT_UNIFORM:
        return graph_share(graph, (NodeKey){NODE_UNIFORM, s->code, .detail = s->detail});
    case STATEMENT_UNIFORM_ROW:
        return graph_uniform_row(graph, s->code, s->detail, values[s->a], s->b);
    case STATEMENT_INPUT:
        return graph_share(graph, (NodeKey){NODE_INPUT, .detail = s->detail});
    case STATEMENT_OPERATION:
        return graph_operation(graph, s->code, values[s->a], values[s->b]);
    case STATEMENT_SELECT:
        return graph_select(graph, values[s->a], values[s->b], values[s->c]);
    case STATEMENT_SAMPLE:
        return add_sample(w, w->ir->samples.items[s->detail]);
    case STATEMENT_PART:
        return graph_append(graph, (NodeKey){NODE_PART, s->code, .a = values[s->a]});
    case STATEMENT_LOAD:
        return w->variables.items[s->detail];
    default:
        return IR_ZERO;
    }
}

static void walk(Walk *w, uint32_t first, uint32_t end)
{
    for (uint32_t at = first; at < end && !w->graph->failed; at++, w->walked++) {
        const Statement *statement = &w->ir->statements.items[at];
        if (statement->kind == STATEMENT_IF || statement->kind == STATEMENT_LOOP) {
            (statement->kind == STATEMENT_IF ? walk_if : walk_loop)(w, at, statement);
            at = statement->c;
        } else if (statement->kind == STATEMENT_BREAK) {
            walk_break(w, w->values[statement->a]);
        } else if (statement->kind == STATEMENT_STORE) {
            w->variables.items[statement->detail] = w->values[statement->a];
        } else {
            w->values[at] = value_of(w, statement);
        }
    }
}

bool graph_build(Graph *graph, const IrBuilder *ir)
{
    if (ir->failed || ir->depth)
        return false;
    Walk w = {ir, graph, calloc(ir->statements.count, sizeof(NodeId)), .taken = IR_ONE};
    bool ready = w.values && array_append(&w.variables, nullptr, ir->variables);
    if (ready) {
        walk(&w, 0, (uint32_t)ir->statements.count);
        memcpy(graph->outputs, w.variables.items, sizeof graph->outputs);
        memcpy(graph->wanted, ir->written, sizeof graph->wanted);
    }
    free(w.values);
    array_free(&w.variables);
    return ready && !graph->failed;
}
