/* Chooses instructions for a graph. Uniform nodes become the prologue. Of the others, a node that has one user nearby
 * is computed in the accumulator at the moment that it is needed; the rest are stored, each to a value of its own,
 * which registers.c then packs into few registers. */
#include "raster/program/graph.h"

#include "raster/base/env.h"
#include "raster/base/macros.h"

#include <string.h>

enum {
    MAX_CHAIN_DEPTH = 48,
    MIN_SKIPPED_INSTRUCTIONS = 6, /* fewer cost less than the test does */
};

typedef struct {
    Operand operand;  /* where it is, once computed. For a call: which call. For a region: its first instruction. */
    uint32_t stretch; /* nodes of one stretch have no region boundary or sample between them */
    uint8_t depth;    /* of the chain that ends here */
    bool chained;     /* computed by its user */
    bool early;       /* computed before the branch that it opens */
} Placement;

typedef struct {
    const Graph *graph;
    Stage *stage;
    Placement *places;
    NodeId accumulated; /* 0 when the accumulator holds nothing known */
    unsigned values, loop_depth;
    bool failed;
} Emitter;

static NodeKey key_of(const Emitter *e, NodeId id)
{
    return graph_node(e->graph, id)->key;
}

static bool is_function(NodeKey key)
{
    return key.kind == NODE_OPERATION && key.code >= IR_LOG2 && key.code <= IR_COS;
}

static bool uses_accumulator(NodeKey key)
{
    return key.kind == NODE_SELECT || key.kind == NODE_COPY || (key.kind == NODE_OPERATION && !is_function(key));
}

/* ---- The prologue ---- */

static uint32_t scalar_of(const Emitter *e, NodeId id)
{
    return e->places[id].operand & ~OPERAND_SCALAR;
}

static bool add_scalar(Emitter *e, NodeKey key)
{
    Stage *stage = e->stage;
    float constant;
    memcpy(&constant, &key.detail, sizeof constant);
    Step step = {key.code, 0, scalar_of(e, key.a), scalar_of(e, key.b), scalar_of(e, key.c)};
    if (key.kind == NODE_SELECT)
        step.operation = STEP_SELECT;
    if (key.kind == NODE_UNIFORM_ROW)
        step = (Step){STEP_ROW, key.code, step.a, key.detail, key.rows};

    if (key.kind == NODE_CONSTANT)
        return array_push(&stage->constants, constant);
    if (key.kind == NODE_UNIFORM)
        return array_push(&stage->uniforms, (UniformSource){key.code, key.detail});
    return array_push(&stage->steps, step);
}

static void emit_prologue(Emitter *e)
{
    /* The node kinds are in the scalars' order, and all from NODE_UNIFORM_ROW on are steps. */
    for (int part = NODE_CONSTANT; part <= NODE_UNIFORM_ROW; part++) {
        for (NodeId id = 0; id < e->graph->nodes.count; id++) {
            const Node *node = graph_node(e->graph, id);
            if (node->uses && node->uniform && MIN(node->key.kind, NODE_UNIFORM_ROW) == part) {
                e->places[id].operand = OPERAND_SCALAR | (Operand)stage_scalar_count(e->stage);
                e->failed |= !add_scalar(e, node->key);
            }
        }
    }
}

/* ---- Chains ---- */

/* A square root that opens a branch would keep the rest waiting. Before the branch, the divider has time to spare. */
static NodeId root_that_opens(const Graph *graph, NodeId branch)
{
    NodeId first = branch + 1;
    while (graph_node(graph, first)->key.kind < NODE_CARRIED &&
           (!graph_node(graph, first)->uses || graph_node(graph, first)->uniform))
        first++;
    NodeKey key = graph_node(graph, first)->key;
    bool root = key.kind == NODE_OPERATION && (key.code == IR_RSQ || key.code == IR_SQRT);
    return root && !graph_node(graph, graph_node(graph, branch)->key.a)->uniform ? first : 0;
}

static void find_chains(Emitter *e)
{
    const Graph *graph = e->graph;
    uint32_t stretch = 1;
    for (NodeId id = 1; id < graph->nodes.count; id++) {
        NodeKind kind = key_of(e, id).kind;
        stretch += kind >= NODE_CARRIED || (kind == NODE_SAMPLE && graph_node(graph, id)->uses);
        e->places[id].stretch = stretch;
        if (kind == NODE_BRANCH)
            e->places[root_that_opens(graph, id)].early = true;
    }
    for (NodeId id = 1; id < graph->nodes.count; id++) {
        const Node *node = graph_node(graph, id);
        Placement *place = &e->places[id];
        if (node->uses != 1 || node->uniform || place->early || !uses_accumulator(node->key) ||
            !uses_accumulator(key_of(e, node->user)))
            continue;
        int depth =
            1 + MAX(e->places[node->key.a].depth, MAX(e->places[node->key.b].depth, e->places[node->key.c].depth));
        place->chained = place->stretch == e->places[node->user].stretch && depth < MAX_CHAIN_DEPTH;
        place->depth = place->chained ? depth : 0;
    }
}

static void emit(Emitter *e, unsigned opcode, Operand a, Operand b)
{
    e->failed |= !array_push(&e->stage->code, (Instruction){opcode, 0, a, b});
    if (opcode != OP_STORE)
        e->accumulated = 0;
}

static void emit_with_detail(Emitter *e, unsigned opcode, unsigned detail, Operand a, Operand b)
{
    emit(e, opcode, a, b);
    if (!e->failed)
        e->stage->code.items[e->stage->code.count - 1].detail = detail;
}

static bool is_scalar(const Emitter *e, NodeId id)
{
    return graph_node(e->graph, id)->uniform;
}

static unsigned only_tested(const Emitter *e, NodeId id)
{
    const Node *node = graph_node(e->graph, id);
    bool comparison = node->key.kind == NODE_OPERATION && node->key.code >= IR_LESS && !node->uniform;
    return comparison && node->tests == node->uses ? ONLY_TESTED : 0;
}

static void compute(Emitter *e, NodeId id);

static void accumulate(Emitter *e, NodeId id)
{
    if (e->places[id].chained)
        compute(e, id);
    else if (!id || e->accumulated != id)
        emit(e, is_scalar(e, id) ? OP_LOAD_SCALAR : OP_LOAD, e->places[id].operand, OPERAND_NONE);
    e->accumulated = id;
}

static Operand store_new(Emitter *e)
{
    emit(e, OP_STORE, e->values, OPERAND_NONE);
    return e->values++;
}

/* Gives the node as a register or scalar, which breaks its chain if it had one. */
static Operand operand_of(Emitter *e, NodeId id)
{
    Placement *place = &e->places[id];
    if (place->chained) {
        accumulate(e, id);
        place->chained = false;
        place->operand = store_new(e);
    }
    return place->operand;
}

static Operand register_of(Emitter *e, NodeId id)
{
    if (!is_scalar(e, id))
        return operand_of(e, id);
    accumulate(e, id);
    return store_new(e);
}

/* How much the node wants to be the operand that is in the accumulator. */
static int claim(const Emitter *e, NodeId id)
{
    if (e->places[id].chained)
        return 2 + e->places[id].depth;
    return is_scalar(e, id) ? 0 : e->accumulated == id ? 2 : 1;
}

static bool is_plain_product(const Emitter *e, NodeKey key)
{
    return key.kind == NODE_OPERATION && key.code == IR_MUL && !e->places[key.a].chained && !e->places[key.b].chained;
}

static void emit_product(Emitter *e, Opcode first_form, NodeKey product)
{
    bool square = product.a == product.b;
    e->stage->multiplies = true;
    emit(e, first_form + (square ? 2 : is_scalar(e, product.b)), operand_of(e, product.a),
         square ? OPERAND_NONE : operand_of(e, product.b));
}

static bool compute_fused(Emitter *e, NodeKey key)
{
    if (is_plain_product(e, key) && claim(e, key.a) < 2 && claim(e, key.b) < 2) {
        emit_product(e, OP_PRODUCT, key);
        return true;
    }
    if (key.code == IR_MUL && key.a == key.b) {
        accumulate(e, key.a);
        emit(e, OP_SQUARE, OPERAND_NONE, OPERAND_NONE);
        return true;
    }
    for (int side = 0; side < 2 && key.code == IR_ADD; side++) {
        NodeId product = side ? key.b : key.a, other = side ? key.a : key.b;
        if (e->places[product].chained && is_plain_product(e, key_of(e, product)) && !is_scalar(e, other)) {
            accumulate(e, other);
            emit_product(e, OP_ADD_PRODUCT, key_of(e, product));
            return true;
        }
    }
    return false;
}

static void compute_binary(Emitter *e, NodeKey key, unsigned detail)
{
    e->stage->multiplies |= key.code == IR_MUL;
    if (compute_fused(e, key))
        return;
    bool swap = claim(e, key.b) > claim(e, key.a);
    bool commutes = key.code == IR_ADD || key.code == IR_MUL || key.code == IR_EQUAL || key.code == IR_NOT_EQUAL;
    NodeId other = swap ? key.a : key.b;
    Operand operand = operand_of(e, other);
    accumulate(e, swap ? key.b : key.a);
    unsigned form = (is_scalar(e, other) ? FORM_SCALAR : 0) + (swap && !commutes ? FORM_REVERSED : 0);
    emit_with_detail(e, key.code + form, detail, operand, OPERAND_NONE);
}

static void compute_select(Emitter *e, NodeKey key)
{
    static const Opcode opcodes[3] = {OP_SELECT, OP_KEEP_IF, OP_KEEP_UNLESS};
    const NodeId operands[3] = {key.a, key.b, key.c};
    int held = 0;
    for (int i = 1; i < 3; i++) {
        if (claim(e, operands[i]) > claim(e, operands[held]))
            held = i;
    }
    Operand a = operand_of(e, operands[held == 0 ? 1 : 0]);
    Operand b = operand_of(e, operands[held == 2 ? 1 : 2]);
    accumulate(e, operands[held]);
    emit_with_detail(e, opcodes[held], only_tested(e, key.a), a, b);
}

static void compute(Emitter *e, NodeId id)
{
    NodeKey key = key_of(e, id);
    if (key.kind == NODE_SELECT) {
        compute_select(e, key);
    } else if (key.kind == NODE_OPERATION && key.code >= IR_ADD) {
        compute_binary(e, key, only_tested(e, id));
    } else {
        accumulate(e, key.a);
        if (key.kind == NODE_OPERATION)
            emit_with_detail(e, key.code, graph_node(e->graph, key.a)->positive ? ALREADY_POSITIVE : 0, OPERAND_NONE,
                             OPERAND_NONE);
    }
    e->accumulated = id;
}

/* ---- Calls and regions ---- */

static void emit_call(Emitter *e, NodeId id, NodeKey key)
{
    Call call = {key.code, .first = key.detail, .rows = key.rows};
    memset(call.arguments, 0xff, sizeof call.arguments);
    memset(call.results, 0xff, sizeof call.results);
    if (key.kind == NODE_ROW) {
        call.arguments[0] = register_of(e, key.a);
    } else {
        IrSample sample = e->graph->samples.items[key.detail];
        IrValue *arguments[CALL_ARGUMENTS];
        sample_arguments(&sample, arguments);
        call.source = sample.sampler;
        call.mode = sample.mode;
        for (int i = 0; i < CALL_ARGUMENTS; i++) {
            if (*arguments[i] != IR_ZERO)
                call.arguments[i] = register_of(e, *arguments[i]);
        }
    }
    e->places[id].operand = (Operand)e->stage->calls.count;
    emit(e, key.kind == NODE_ROW ? OP_ROW : OP_SAMPLE, e->places[id].operand, OPERAND_NONE);
    e->failed |= !array_push(&e->stage->calls, call);
}

static void open_region(Emitter *e, NodeId id, NodeKey key)
{
    NodeId root = key.kind == NODE_BRANCH ? root_that_opens(e->graph, id) : 0;
    if (root) {
        compute(e, root);
        e->places[root].operand = store_new(e);
    }
    e->places[id].operand = (Operand)e->stage->code.count;
    if (key.kind == NODE_BRANCH)
        emit(e, OP_SKIP, e->places[key.a].operand, OPERAND_NONE);
    else
        emit_with_detail(e, OP_LOOP, e->loop_depth++, e->places[key.a].operand, OPERAND_NONE);
}

static void end_round(Emitter *e, NodeId loop)
{
    for (NodeId id = loop - 1; key_of(e, id).kind == NODE_CARRIED; id--) {
        if (graph_node(e->graph, id)->uses && key_of(e, id).b != id) {
            accumulate(e, key_of(e, id).b);
            emit(e, OP_STORE, e->places[id].operand, OPERAND_NONE);
        }
    }
    emit_with_detail(e, OP_REPEAT, --e->loop_depth, e->places[key_of(e, loop).b].operand, e->places[loop].operand + 1);
}

static void close_region(Emitter *e, NodeId region)
{
    if (key_of(e, region).kind == NODE_LOOP)
        end_round(e, region);
    e->accumulated = 0;
    if (e->failed)
        return;
    Instruction *first = &e->stage->code.items[e->places[region].operand],
                *end = e->stage->code.items + e->stage->code.count;
    bool cheap = first->opcode == OP_SKIP && end - first <= MIN_SKIPPED_INSTRUCTIONS;
    for (const Instruction *instruction = first + 1; cheap && instruction != end; instruction++)
        cheap = instruction->opcode < OP_FIRST_OUTSIDE_ACCUMULATOR;
    if (cheap || (first->opcode == OP_SKIP && !env_get()->fast_paths))
        first->a = OPERAND_NONE;
    first->b = (Operand)e->stage->code.count;
}

static void emit_node(Emitter *e, NodeId id, NodeKey key)
{
    Operand *operand = &e->places[id].operand;
    if (key.kind == NODE_SAMPLE || key.kind == NODE_ROW) {
        emit_call(e, id, key);
    } else if (key.kind == NODE_PART) {
        Operand *result = &e->stage->calls.items[e->places[key.a].operand].results[key.code];
        *operand = *result = *result == OPERAND_NONE ? e->values++ : *result;
    } else if (key.kind == NODE_CARRIED) {
        accumulate(e, key.a);
        *operand = store_new(e);
    } else if (key.kind == NODE_BRANCH || key.kind == NODE_LOOP) {
        open_region(e, id, key);
    } else if (is_function(key)) {
        *operand = e->values++;
        emit_with_detail(e, OP_FUNCTION, key.code, *operand, e->places[key.a].operand);
    } else if (uses_accumulator(key)) {
        compute(e, id);
        *operand = store_new(e);
    }
}

/* ---- The whole ---- */

static void place_inputs(Emitter *e)
{
    NodeId nodes[4 * MAX_INPUT_SLOTS] = {};
    for (NodeId id = 0; id < e->graph->nodes.count; id++) {
        if (graph_node(e->graph, id)->uses && key_of(e, id).kind == NODE_INPUT)
            nodes[key_of(e, id).detail] = id;
    }
    for (unsigned i = 0; i < COUNT_OF(nodes); i++)
        e->stage->inputs[i / 4][i % 4] = nodes[i] ? e->places[nodes[i]].operand = e->values++ : OPERAND_NONE;
}

static void place_outputs(Emitter *e)
{
    for (unsigned i = 0; i < OUTPUT_VARIABLES; i++)
        *stage_output(e->stage, i) = e->graph->wanted[i] ? register_of(e, e->graph->outputs[i]) : OPERAND_NONE;
}

bool stage_emit(Stage *stage, const Graph *graph)
{
    Emitter e = {graph, stage, calloc(graph->nodes.count, sizeof(Placement))};
    if (!e.places)
        return false;
    emit_prologue(&e);
    place_inputs(&e);
    unsigned inputs = e.values;
    find_chains(&e);
    for (NodeId id = 0; id < graph->nodes.count && !e.failed; id++) {
        const Node *node = graph_node(graph, id);
        if (node->key.kind == NODE_END && graph_node(graph, node->key.a)->uses)
            close_region(&e, node->key.a);
        else if (node->uses && !node->uniform && !e.places[id].chained && !e.places[id].early)
            emit_node(&e, id, node->key);
    }
    place_outputs(&e);
    emit(&e, OP_END, OPERAND_NONE, OPERAND_NONE);
    free(e.places);
    return !e.failed && stage_allocate_registers(stage, inputs, e.values);
}
