/* Prints a stage's graph as assignments. A value that is used once stands inside its user, as long as lines stay short.
 * Branches need no mention, since selects already say what they decide. */
#include "raster/include/explain.h"
#include "raster/program/graph.h"

#include "raster/base/decimal.h"

#include <math.h>
#include <string.h>

enum { MAX_TERMS = 8 };

typedef enum { BINDS_LEAST, BINDS_COMPARISON, BINDS_SUM, BINDS_PRODUCT, BINDS_MOST } Binding;

static const struct {
    const char *text;
    Binding binding; /* BINDS_MOST for a function */
} spellings[IR_OPERATIONS] = {
    [IR_NEG] = {"-", BINDS_MOST},
    [IR_ABS] = {"abs", BINDS_MOST},
    [IR_SATURATE] = {"saturate", BINDS_MOST},
    [IR_FLOOR] = {"floor", BINDS_MOST},
    [IR_RCP] = {"rcp", BINDS_MOST},
    [IR_SQRT] = {"sqrt", BINDS_MOST},
    [IR_RSQ] = {"rsqrt", BINDS_MOST},
    [IR_LOG2] = {"log2", BINDS_MOST},
    [IR_EXP2] = {"exp2", BINDS_MOST},
    [IR_SIN] = {"sin", BINDS_MOST},
    [IR_COS] = {"cos", BINDS_MOST},
    [IR_DDX] = {"ddx", BINDS_MOST},
    [IR_DDY] = {"ddy", BINDS_MOST},
    [IR_ADD] = {"+", BINDS_SUM},
    [IR_SUB] = {"-", BINDS_SUM},
    [IR_MUL] = {"*", BINDS_PRODUCT},
    [IR_DIV] = {"/", BINDS_PRODUCT},
    [IR_MIN] = {"min", BINDS_MOST},
    [IR_MAX] = {"max", BINDS_MOST},
    [IR_LESS] = {"<", BINDS_COMPARISON},
    [IR_GREATER_EQUAL] = {">=", BINDS_COMPARISON},
    [IR_EQUAL] = {"==", BINDS_COMPARISON},
    [IR_NOT_EQUAL] = {"!=", BINDS_COMPARISON},
};

/* A node has a name, or else stands for so many terms. */
typedef struct {
    unsigned name, terms;
} Mention;

typedef struct {
    const Graph *graph;
    RasterNameKind inputs;
    RasterNamer *namer;
    void *context;
    Text *text;
    Mention *mentions;
    unsigned names;
} Listing;

static void print_value(const Listing *listing, NodeId id, Binding least);

static void print_call(const Listing *listing, const NodeId *arguments, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        text_printf(listing->text, i ? ", " : "(");
        print_value(listing, arguments[i], BINDS_LEAST);
    }
    text_printf(listing->text, ")");
}

static void print_operation(const Listing *listing, NodeKey key, Binding least)
{
    const Binding binding = key.kind == NODE_SELECT ? BINDS_LEAST : spellings[key.code].binding;
    if (binding == BINDS_MOST) {
        text_printf(listing->text, "%s", spellings[key.code].text);
        print_call(listing, (NodeId[]){key.a, key.b}, key.code < IR_ADD ? 1 : 2);
        return;
    }
    /* The longer operand of a sum or a product goes first, where it needs no brackets. */
    const bool commutes = key.kind == NODE_OPERATION && (key.code == IR_ADD || key.code == IR_MUL);
    if (commutes && listing->mentions[key.b].terms > listing->mentions[key.a].terms)
        key = (NodeKey){key.kind, key.code, .a = key.b, .b = key.a};
    text_printf(listing->text, "%s", binding < least ? "(" : "");
    print_value(listing, key.a, MAX(binding, BINDS_COMPARISON));
    text_printf(listing->text, " %s ", key.kind == NODE_SELECT ? "?" : spellings[key.code].text);
    print_value(listing, key.b, binding + 1);
    if (key.kind == NODE_SELECT) {
        text_printf(listing->text, " : ");
        print_value(listing, key.c, BINDS_LEAST);
    }
    text_printf(listing->text, "%s", binding < least ? ")" : "");
}

static void print_definition(const Listing *listing, NodeId id, Binding least)
{
    const NodeKey key = graph_node(listing->graph, id)->key;
    float constant;
    if (graph_is_constant(listing->graph, id, &constant) && isfinite(constant)) {
        decimal_append_float(listing->text, constant);
    } else if (key.kind == NODE_CONSTANT) {
        text_printf(listing->text, "%s", isnan(constant) ? "NaN" : constant < 0 ? "-infinity" : "infinity");
    } else if (key.kind == NODE_INPUT) {
        listing->namer(listing->context, listing->text, listing->inputs, key.detail / 4, key.detail % 4);
    } else if (key.kind == NODE_UNIFORM) {
        listing->namer(listing->context, listing->text, RASTER_NAME_UNIFORM, key.code, key.detail);
    } else if (key.kind == NODE_ROW || key.kind == NODE_UNIFORM_ROW) {
        text_printf(listing->text, "rows_after(");
        listing->namer(listing->context, listing->text, RASTER_NAME_UNIFORM, key.code, key.detail);
        text_printf(listing->text, ", ");
        print_value(listing, key.a, BINDS_LEAST);
        text_printf(listing->text, ")");
    } else if (key.kind == NODE_SAMPLE) {
        const IrSample *sample = &listing->graph->samples.items[key.detail];
        text_printf(listing->text, "sample%u", sample->sampler);
        print_call(listing, sample->coordinates, sample->coordinates[2] == IR_ZERO ? 2 : 3);
    } else if (key.kind == NODE_PART) {
        print_value(listing, key.a, BINDS_MOST);
        text_printf(listing->text, ".%c", "xyzw"[key.code]);
    } else {
        print_operation(listing, key, least);
    }
}

static void print_value(const Listing *listing, NodeId id, Binding least)
{
    if (listing->mentions[id].name)
        text_printf(listing->text, "t%u", listing->mentions[id].name);
    else
        print_definition(listing, id, least);
}

static void list_node(Listing *listing, NodeId id)
{
    const Node *node = graph_node(listing->graph, id);
    const NodeKey key = node->key;
    Mention *mentions = listing->mentions;
    const bool computes = key.kind == NODE_OPERATION || key.kind == NODE_SELECT;
    mentions[id].terms = 1;
    if (!node->uses || !(computes || key.kind == NODE_SAMPLE || key.kind == NODE_ROW))
        return;
    if (computes && node->uses == 1) {
        const unsigned terms = mentions[key.a].terms + mentions[key.b].terms + (key.c ? mentions[key.c].terms : 0);
        if (terms < MAX_TERMS || (!node->user && terms == MAX_TERMS)) {
            mentions[id].terms = terms;
            return;
        }
    }
    text_printf(listing->text, "t%u = ", ++listing->names);
    print_definition(listing, id, BINDS_LEAST);
    text_printf(listing->text, "\n");
    mentions[id].name = listing->names;
}

static bool list_stage(Listing listing)
{
    const Graph *graph = listing.graph;
    if (!listing.text || !(listing.mentions = calloc(graph->nodes.count, sizeof *listing.mentions)))
        return !listing.text;
    for (NodeId id = 0; id < graph->nodes.count; id++)
        list_node(&listing, id);
    for (unsigned i = 0; i < VARIABLE_KILLED; i++) {
        const unsigned output = (i + 4 * IR_POSITION) % VARIABLE_KILLED; /* the position comes first */
        if (!graph->wanted[output])
            continue;
        listing.namer(listing.context, listing.text, RASTER_NAME_OUTPUT, output / 4, output % 4);
        text_printf(listing.text, " = ");
        print_value(&listing, graph->outputs[output], BINDS_LEAST);
        text_printf(listing.text, "\n");
    }
    free(listing.mentions);
    return true;
}

bool raster_program_list(const IrBuilder *vertex, const IrBuilder *pixel, RasterNamer *namer, void *context,
                         Text *vertex_text, Text *pixel_text)
{
    Graph first = {}, second = {};
    bool ok = graph_init(&first) && graph_build(&first, vertex) && graph_init(&second) && graph_build(&second, pixel) &&
              graph_count_uses(&second);
    memset(first.wanted, false, 4 * IR_VARYINGS);
    for (NodeId id = 0; ok && id < second.nodes.count; id++) {
        const Node *node = graph_node(&second, id);
        if (node->key.kind == NODE_INPUT && node->uses && node->key.detail < 4 * IR_VARYINGS)
            first.wanted[node->key.detail] = true;
    }
    ok = ok && graph_count_uses(&first) &&
         list_stage((Listing){&first, RASTER_NAME_ATTRIBUTE, namer, context, vertex_text}) &&
         list_stage((Listing){&second, RASTER_NAME_INPUT, namer, context, pixel_text});
    graph_free(&first);
    graph_free(&second);
    return ok;
}
