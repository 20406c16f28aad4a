/* Making nodes: constant folding, algebra, and the sharing of equal expressions. */
#include "raster/program/graph.h"

#include "raster/base/hash.h"

#include <string.h>

enum { LARGEST_MULTIPLIED_POWER = 128, FEWEST_BUCKETS = 512 };

void sample_arguments(IrSample *sample, IrValue *arguments[CALL_ARGUMENTS])
{
    arguments[CALL_LOD] = &sample->lod;
    for (int i = 0; i < 3; i++) {
        arguments[CALL_COORDINATES + i] = &sample->coordinates[i];
        arguments[CALL_DDX + i] = &sample->ddx[i];
        arguments[CALL_DDY + i] = &sample->ddy[i];
    }
}

bool graph_init(Graph *graph)
{
    *graph = (Graph){};
    graph_append(graph, (NodeKey){NODE_CONSTANT});
    graph_constant(graph, 1);
    return !graph->failed;
}

void graph_free(Graph *graph)
{
    array_free(&graph->nodes);
    array_free(&graph->samples);
    array_free(&graph->buckets);
}

static float constant_value(NodeKey key)
{
    float value;
    memcpy(&value, &key.detail, sizeof value);
    return value;
}

static bool gives_positive(NodeKey key, bool from_positives)
{
    if (key.code == IR_ADD || key.code == IR_MUL || key.code == IR_RCP)
        return from_positives || (key.code == IR_MUL && key.a == key.b);
    return key.code == IR_ABS || key.code == IR_SQRT || key.code == IR_RSQ;
}

static void classify(const Graph *graph, Node *node)
{
    NodeKey key = node->key;
    if (key.kind == NODE_CONSTANT) {
        node->uniform = true;
        node->positive = constant_value(key) >= 0;
        node->unit = node->positive && constant_value(key) <= 1;
        return;
    }
    const Node *a = graph_node(graph, key.a), *b = graph_node(graph, key.b), *c = graph_node(graph, key.c);
    bool pure = key.kind == NODE_UNIFORM || key.kind == NODE_UNIFORM_ROW || key.kind == NODE_OPERATION ||
                key.kind == NODE_SELECT;
    node->uniform = pure && a->uniform && b->uniform && c->uniform;
    if (key.kind == NODE_SELECT)
        node->unit = b->unit && c->unit;
    else if (key.kind == NODE_OPERATION && (key.code == IR_MUL || key.code == IR_MIN || key.code == IR_MAX))
        node->unit = a->unit && b->unit;
    else if (key.kind == NODE_OPERATION)
        node->unit = key.code == IR_SATURATE || key.code >= IR_LESS;
    node->positive = node->unit || (key.kind == NODE_OPERATION && gives_positive(key, a->positive && b->positive));
}

NodeId graph_append(Graph *graph, NodeKey key)
{
    if (graph->failed)
        return 0;
    Node node = {key};
    classify(graph, &node);
    node.region = node.uniform || key.kind == NODE_INPUT ? 0 : graph->region;
    graph->failed = !array_push(&graph->nodes, node);
    return graph->failed ? 0 : (NodeId)graph->nodes.count - 1;
}

static NodeId *bucket_of(const Graph *graph, const NodeKey *key)
{
    return &graph->buckets.items[hash_bytes(key, sizeof *key, 0) & (graph->buckets.count - 1)];
}

static void add_to_bucket(Graph *graph, NodeId *bucket, NodeId id)
{
    graph_node(graph, id)->next_in_bucket = *bucket;
    *bucket = id;
}

/* Each node stays in its bucket or moves to a new one. */
static bool double_buckets(Graph *graph)
{
    size_t before = graph->buckets.count;
    if (!array_append(&graph->buckets, nullptr, before ? before : FEWEST_BUCKETS))
        return false;
    for (size_t i = 0; i < before; i++) {
        NodeId next = graph->buckets.items[i];
        graph->buckets.items[i] = 0;
        for (NodeId id = next; id; id = next) {
            next = graph_node(graph, id)->next_in_bucket;
            add_to_bucket(graph, bucket_of(graph, &graph_node(graph, id)->key), id);
        }
    }
    return true;
}

NodeId graph_share(Graph *graph, NodeKey key)
{
    graph->failed = graph->failed || (graph->nodes.count > graph->buckets.count && !double_buckets(graph));
    if (graph->failed)
        return 0;
    NodeId *bucket = bucket_of(graph, &key);
    for (NodeId id = *bucket; id; id = graph_node(graph, id)->next_in_bucket) {
        const Node *node = graph_node(graph, id);
        if (!memcmp(&node->key, &key, sizeof key) && !graph_node(graph, node->region)->closed)
            return id;
    }
    NodeId id = graph_append(graph, key);
    if (id)
        add_to_bucket(graph, bucket, id);
    return id;
}

NodeId graph_constant(Graph *graph, float value)
{
    NodeKey key = {NODE_CONSTANT};
    memcpy(&key.detail, &value, sizeof value);
    return value == 0 ? IR_ZERO : graph_share(graph, key);
}

bool graph_is_constant(const Graph *graph, NodeId id, float *value)
{
    NodeKey key = graph_node(graph, id)->key;
    *value = constant_value(key);
    return key.kind == NODE_CONSTANT;
}

static bool is_operation(const Graph *graph, NodeId id, IrOperation operation)
{
    NodeKey key = graph_node(graph, id)->key;
    return key.kind == NODE_OPERATION && key.code == operation;
}

static NodeId first_operand(const Graph *graph, NodeId id)
{
    return graph_node(graph, id)->key.a;
}

/* Recognises exp2(n * log2 x) for a small whole n, which multiplying gives sooner and more exactly. */
static bool as_whole_power(Graph *graph, NodeId exponent, NodeId *result)
{
    NodeKey product = graph_node(graph, exponent)->key;
    float power;
    if (!is_operation(graph, exponent, IR_MUL) || !is_operation(graph, product.a, IR_LOG2) ||
        !graph_is_constant(graph, product.b, &power) || !(power >= 1 && power <= LARGEST_MULTIPLIED_POWER) ||
        power != (float)(int)power)
        return false;
    NodeId base = graph_operation(graph, IR_ABS, first_operand(graph, product.a), 0);
    *result = IR_ONE;
    for (int bit = LARGEST_MULTIPLIED_POWER; bit; bit >>= 1) {
        *result = graph_operation(graph, IR_MUL, *result, *result);
        if ((int)power & bit)
            *result = graph_operation(graph, IR_MUL, *result, base);
    }
    return true;
}

static bool simplify(Graph *graph, IrOperation operation, NodeId a, NodeId b, NodeId *result)
{
    *result = a;
    switch (operation) {
    case IR_NEG:
        *result = first_operand(graph, a);
        return is_operation(graph, a, IR_NEG);
    case IR_ABS:
        return graph_node(graph, a)->positive;
    case IR_SATURATE:
        return graph_node(graph, a)->unit;
    case IR_EXP2:
        return as_whole_power(graph, a, result);
    case IR_ADD:
    case IR_SUB:
        if (is_operation(graph, b, IR_NEG))
            *result = graph_operation(graph, operation == IR_ADD ? IR_SUB : IR_ADD, a, first_operand(graph, b));
        else if (operation == IR_ADD && is_operation(graph, a, IR_NEG))
            *result = graph_operation(graph, IR_SUB, b, first_operand(graph, a));
        else
            return b == IR_ZERO;
        return true;
    case IR_MUL:
        *result = b == IR_ZERO ? b : a;
        return b == IR_ZERO || b == IR_ONE;
    default:
        return false;
    }
}

/* Commuting operands are ordered varying, uniform, constant, and newest first. */
static uint64_t rank(const Graph *graph, NodeId id)
{
    const Node *node = graph_node(graph, id);
    return (uint64_t)(node->key.kind == NODE_CONSTANT ? 0 : node->uniform ? 1 : 2) << 32 | id;
}

NodeId graph_operation(Graph *graph, IrOperation operation, NodeId a, NodeId b)
{
    float x, y;
    if (graph_is_constant(graph, a, &x) && graph_is_constant(graph, b, &y))
        return graph_constant(graph, program_evaluate(operation, x, y));
    if ((operation == IR_ADD || operation == IR_MUL) && rank(graph, a) < rank(graph, b))
        return graph_operation(graph, operation, b, a);
    NodeId simpler;
    if (simplify(graph, operation, a, b, &simpler))
        return simpler;
    return graph_share(graph, (NodeKey){NODE_OPERATION, operation, .a = a, .b = b});
}

NodeId graph_select(Graph *graph, NodeId condition, NodeId if_true, NodeId if_false)
{
    float value;
    if (graph_is_constant(graph, condition, &value))
        return value != 0 ? if_true : if_false;
    if (if_true == if_false)
        return if_true;
    NodeKey test = graph_node(graph, condition)->key;
    bool comparison = test.kind == NODE_OPERATION && test.code >= IR_LESS;
    if (comparison && if_true == IR_ONE && if_false == IR_ZERO)
        return condition;
    if (comparison && test.code == IR_NOT_EQUAL && test.b == IR_ZERO)
        return graph_select(graph, test.a, if_true, if_false);
    if (comparison && test.code == IR_EQUAL && test.b == IR_ZERO)
        return graph_select(graph, test.a, if_false, if_true);

    /* A branch that adds to a sum needs only a mask on what it adds. */
    NodeKey sum = graph_node(graph, if_true)->key;
    if (is_operation(graph, if_true, IR_ADD) && (sum.a == if_false || sum.b == if_false)) {
        NodeId term = sum.a == if_false ? sum.b : sum.a;
        return graph_operation(graph, IR_ADD, if_false, graph_select(graph, condition, term, IR_ZERO));
    }
    return graph_share(graph, (NodeKey){NODE_SELECT, .a = condition, .b = if_true, .c = if_false});
}

NodeId graph_uniform_row(Graph *graph, unsigned block, unsigned first, NodeId row, unsigned rows)
{
    float known;
    if (graph_is_constant(graph, row, &known) || !rows) {
        if (!(known >= 0 && known < (float)rows))
            return IR_ZERO;
        return graph_share(graph, (NodeKey){NODE_UNIFORM, block, .detail = first + 4 * (unsigned)known});
    }
    if (graph_node(graph, row)->uniform)
        return graph_share(graph, (NodeKey){NODE_UNIFORM_ROW, block, rows, first, row});
    NodeId whole_row = graph_share(graph, (NodeKey){NODE_ROW, block, rows, first & ~3U, row});
    return graph_share(graph, (NodeKey){NODE_PART, first & 3, .a = whole_row});
}

/* ---- Liveness ---- */

typedef ARRAY(NodeId) Worklist;

/* The list has room for every node, and a node enters it at its first use only. */
static void use(Graph *graph, Worklist *pending, NodeId id, NodeId user)
{
    Node *node = graph_node(graph, id);
    node->user = user;
    if (!node->uses++)
        pending->items[pending->count++] = id;
}

bool graph_count_uses(Graph *graph)
{
    Worklist pending = {};
    if (!array_reserve(&pending, graph->nodes.count))
        return false;
    use(graph, &pending, IR_ZERO, 0);
    for (unsigned i = 0; i < OUTPUT_VARIABLES; i++) {
        if (graph->wanted[i])
            use(graph, &pending, graph->outputs[i], 0);
    }
    while (pending.count) {
        NodeId id = pending.items[--pending.count];
        const Node *node = graph_node(graph, id);
        use(graph, &pending, node->region, id);
        use(graph, &pending, node->key.a, id);
        use(graph, &pending, node->key.c, id);
        graph_node(graph, node->key.a)->tests += node->key.kind == NODE_SELECT || node->key.kind == NODE_BRANCH;
        bool square = is_operation(graph, id, IR_MUL) && node->key.a == node->key.b;
        if (!square)
            use(graph, &pending, node->key.b, id);
        if (node->key.kind == NODE_SAMPLE) {
            IrValue *arguments[CALL_ARGUMENTS];
            sample_arguments(&graph->samples.items[node->key.detail], arguments);
            for (int i = 0; i < CALL_ARGUMENTS; i++)
                use(graph, &pending, *arguments[i], id);
        }
    }
    array_free(&pending);
    return true;
}
