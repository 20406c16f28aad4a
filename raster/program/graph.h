/* A stage between the builder and the executor: a list of values, each made once from earlier ones.
 *
 * There are no branches in it. Both arms of an `if` are computed and a select picks each lane's result; the arm is only
 * marked as a region, which the executor may skip when no lane takes it. A loop that was not unrolled is a region too,
 * and its carried nodes are the only ones that change. Nodes 0 and 1 are the constants 0 and 1. */
#pragma once

#include "raster/program/program.h"
#include "raster/program/statement.h"

typedef uint32_t NodeId;

typedef enum {
    NODE_CONSTANT,    /* detail: the float's bits */
    NODE_UNIFORM,     /* code: block; detail: index */
    NODE_UNIFORM_ROW, /* one float of a uniformly chosen row. code: block; detail: first; a: row */
    NODE_INPUT,       /* detail: 4 * slot + component */
    NODE_OPERATION,   /* code: IrOperation; a, b */
    NODE_SELECT,      /* a ? b : c */
    NODE_COPY,        /* a */
    NODE_SAMPLE,      /* detail: which of the graph's samples */
    NODE_ROW,         /* a row that each lane chooses. code: block; detail: first; a: row */
    NODE_PART,        /* code: component of the sample or row a */
    NODE_CARRIED,     /* a before loop c starts, and b after each of its rounds */
    NODE_BRANCH,      /* opens a region that the lanes of a take */
    NODE_LOOP,        /* opens a region that runs a times, or until no lane of b is true */
    NODE_END,         /* closes region a */
} NodeKind;

typedef struct {
    uint8_t kind, code;
    uint16_t rows;
    uint32_t detail;
    NodeId a, b, c;
} NodeKey;

typedef struct {
    NodeKey key;
    NodeId region; /* the node that opened it; 0 outside any */
    NodeId next_in_bucket;
    uint32_t uses;  /* by live nodes and outputs */
    uint32_t tests; /* those of them that only ask whether it is true */
    NodeId user;    /* the last one counted; 0 for an output */
    bool uniform;   /* the same for every lane */
    bool unit;      /* known to lie in 0..1 */
    bool positive;  /* known not to be negative, nor -0 */
    bool closed;    /* a region that has ended, so that its nodes cannot be shared */
} Node;

typedef struct {
    ARRAY(Node) nodes;
    ARRAY(IrSample) samples; /* their values are NodeIds */
    ARRAY(NodeId) buckets;   /* a power of two of them */
    NodeId region;
    NodeId outputs[OUTPUT_VARIABLES];
    bool wanted[OUTPUT_VARIABLES]; /* which outputs graph_count_uses keeps */
    bool failed;                   /* out of memory; every new node is then 0 */
} Graph;

static inline Node *graph_node(const Graph *graph, NodeId id)
{
    return &graph->nodes.items[id];
}

/* The values that a sample reads, in the order of a Call's arguments. */
void sample_arguments(IrSample *sample, IrValue *arguments[CALL_ARGUMENTS]);

/* graph.c. All but graph_append simplify, and give an existing node where one will do. */
bool graph_init(Graph *graph);
void graph_free(Graph *graph);
NodeId graph_append(Graph *graph, NodeKey key);
NodeId graph_share(Graph *graph, NodeKey key);
NodeId graph_constant(Graph *graph, float value);
bool graph_is_constant(const Graph *graph, NodeId id, float *value);
NodeId graph_operation(Graph *graph, IrOperation operation, NodeId a, NodeId b);
NodeId graph_select(Graph *graph, NodeId condition, NodeId if_true, NodeId if_false);
NodeId graph_uniform_row(Graph *graph, unsigned block, unsigned first, NodeId row, unsigned rows);
/* A node that nothing wanted depends on is left with no uses. */
bool graph_count_uses(Graph *graph);

/* flow.c: fills an initialised graph with the builder's program, and wants the outputs that it writes. */
bool graph_build(Graph *graph, const IrBuilder *ir);

static inline Operand *stage_output(Stage *stage, unsigned variable)
{
    return variable == VARIABLE_KILLED ? &stage->killed : &stage->outputs[variable / 4][variable % 4];
}

/* emit.c and registers.c: from a graph with its uses counted to runnable code. */
bool stage_emit(Stage *stage, const Graph *graph);
bool stage_allocate_registers(Stage *stage, unsigned inputs, unsigned values);
