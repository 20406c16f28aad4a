/* The entry function: its parameters and result become uniforms, inputs and outputs, by their semantics. */
#include "d3dx/hlsl/lower/lower.h"

#include <string.h>

enum { MAX_USAGE_INDEX = 15, MAX_PORTS = 256 };

/* Where the next vector of a parameter goes. */
typedef struct Cursor {
    const HlslVariable *variable;
    const char *semantic;
    uint32_t advance; /* from the semantic's own index */
    bool centroid;
} Cursor;

static const struct {
    const char *name;
    BcUsage usage;
    uint32_t index;
} aliases[] = {
    {"sv_position", BC_USAGE_POSITION}, {"sv_target", BC_USAGE_COLOR},         {"sv_depth", BC_USAGE_DEPTH},
    {"diffuse", BC_USAGE_COLOR},        {"specular", BC_USAGE_COLOR, 1},       {"vpos", BC_USAGE_POSITION},
    {"vface", BC_USAGE_POSITION},       {"sv_isfrontface", BC_USAGE_POSITION},
};

static bool strip_suffix(const char *text, size_t *length, const char *suffix)
{
    const size_t size = strlen(suffix);
    const bool found = *length > size && bc_name_equals(text + *length - size, size, suffix);
    *length -= found ? size : 0;
    return found;
}

/* Fills in the usage, and for what only a ps_3_0 register can give, that register. */
static void read_semantic(IrPort *port, uint32_t advance)
{
    const char *text = port->semantic;
    size_t length = strlen(text);
    strip_suffix(text, &length, "_pp");
    port->centroid |= strip_suffix(text, &length, "_centroid");
    uint32_t index = 0;
    for (uint32_t scale = 1; length > 0 && text[length - 1] >= '0' && text[length - 1] <= '9' && scale <= 1000;
         scale *= 10)
        index += scale * (uint32_t)(text[--length] - '0');

    port->usage = BC_USAGE_COUNT;
    for (unsigned usage = 0; usage < BC_USAGE_COUNT; usage++)
        if (bc_name_equals(text, length, bc_usage_names[usage]))
            port->usage = (BcUsage)usage;
    for (size_t i = 0; i < COUNT_OF(aliases); i++) {
        if (!bc_name_equals(text, length, aliases[i].name))
            continue;
        port->usage = aliases[i].usage;
        index += aliases[i].index;
        if (port->usage == BC_USAGE_POSITION)
            port->reg = (BcRegister){BC_FILE_MISC, strstr(aliases[i].name, "face") ? BC_MISC_FACE : BC_MISC_POSITION};
    }
    port->usage_index = index + advance;
    port->is_valid = port->usage != BC_USAGE_COUNT && port->usage_index <= MAX_USAGE_INDEX;
}

static bool same_port(const IrPort *a, const IrPort *b)
{
    return a->is_valid && b->is_valid && a->usage == b->usage && a->usage_index == b->usage_index &&
           a->reg.file == b->reg.file && a->reg.index == b->reg.index;
}

static IrPort *next_port(Ir *ir, Cursor *cursor, bool is_output)
{
    IrPorts *ports = is_output ? &ir->outputs : &ir->inputs;
    IrPort *port = TRANSLATION_NEW(ir->translation, IrPort, 1);
    *port = (IrPort){cursor->semantic, cursor->variable, .centroid = cursor->centroid};
    if (port->semantic)
        read_semantic(port, cursor->advance++);
    if (is_output || !ir->target->pixel)
        port->reg = (BcRegister){};
    for (uint32_t i = 0; i < ports->count; i++) {
        if (!same_port(ports->items[i], port))
            continue;
        if (is_output)
            translation_fail(ir->translation, cursor->variable->where, 4504, "two outputs have the semantic '%s'",
                             port->semantic);
        return ports->items[i];
    }
    if (ports->count == MAX_PORTS)
        translation_fail(ir->translation, cursor->variable->where, 4506, "there are more than %d inputs or outputs",
                         MAX_PORTS);
    LIST_PUSH(ir->translation, *ports, port);
    return port;
}

static Value read_input(Ir *ir, IrPort *port, uint32_t lane, HlslBase base)
{
    if (port->reg.file != BC_FILE_MISC)
        return ir_read_input(ir, port, lane, base);
    if (port->reg.index == BC_MISC_POSITION)
        return lane < 2 ? ir_read_input(ir, port, lane, base) : lane == 3 ? VALUE_ONE : VALUE_ZERO;
    const Vec face = vec_of(ir_read_input(ir, port, 0, HLSL_FLOAT));
    return vec_choose(ir, face, vec_of(VALUE_ONE), vec_number(ir, base == HLSL_BOOL ? 0 : -1)).lanes[0];
}

/* A matrix takes a register for each column, or for each row if it is packed so. */
static void connect_leaf(Ir *ir, const HlslType *type, Cursor *cursor, Value *values, bool is_output)
{
    const bool by_columns = type->kind == HLSL_MATRIX && type->packing != HLSL_ROW_MAJOR;
    const uint32_t width = by_columns ? type->rows : type->columns, stride = by_columns ? type->columns : 1;
    for (size_t line = 0; line < type->components / width; line++) {
        Value *first = values + line * (by_columns ? 1 : width);
        IrPort *port = next_port(ir, cursor, is_output);
        if (is_output)
            port->value = vec_from(first, width, stride);
        for (size_t lane = 0; lane < width && !is_output; lane++)
            first[lane * stride] = read_input(ir, port, (uint32_t)lane, type->base);
    }
}

/* Fills in `values` from inputs, or sends them to outputs. A struct's own semantic overrides those of its fields. */
static void connect(Ir *ir, const HlslType *type, Cursor *cursor, Value *values, bool is_output)
{
    if (hlsl_is_numeric(type))
        connect_leaf(ir, type, cursor, values, is_output);
    for (size_t i = 0; type->kind == HLSL_ARRAY && i < type->length; i++)
        connect(ir, type->element, cursor, values + i * type->element->components, is_output);
    for (uint32_t i = 0; i < type->fields.count && type->components > 0; i++) {
        const HlslVariable *field = type->fields.items[i];
        Cursor own = {field, field->semantic, .centroid = cursor->centroid || (field->modifiers & HLSL_CENTROID)};
        connect(ir, field->type, cursor->semantic ? cursor : &own, values + field->offset, is_output);
    }
}

static void connect_variable(Ir *ir, const HlslVariable *variable, Value *values, bool is_output)
{
    Cursor cursor = {variable, variable->semantic, .centroid = variable->modifiers & HLSL_CENTROID};
    connect(ir, variable->type, &cursor, values, is_output);
}

static void send(Lowering *lowering, const HlslVariable *variable, const Value *values)
{
    const uint32_t count = variable->type->components;
    Value *copy = memcpy(lower_values(lowering, count, VALUE_UNSET), values, count * sizeof(Value));
    connect_variable(&lowering->ir, variable, copy, true);
}

static void declare_parameters(Lowering *lowering, const HlslFunction *function, const HlslExpressions *arguments)
{
    Ir *ir = &lowering->ir;
    for (uint32_t i = 0, given = 0; i < function->parameters.count; i++) {
        HlslVariable *parameter = function->parameters.items[i];
        const bool is_marked = parameter->modifiers & HLSL_UNIFORM;
        if (!is_marked && hlsl_type_element(parameter->type)->kind != HLSL_OBJECT) {
            Value *values = lower_values(lowering, parameter->type->components, VALUE_UNSET);
            if (parameter->modifiers & HLSL_IN)
                connect_variable(ir, parameter, values, false);
            lower_declare(lowering, parameter, values);
        } else if (arguments) {
            lower_declare(lowering, parameter, lower_expression(lowering, arguments->items[given++]));
        } else {
            parameter->order = lowering->program->globals.count + i;
            lower_uniform(lowering, parameter,
                          translation_format(ir->translation, "%s%s", is_marked ? "$" : "", parameter->name));
        }
    }
}

void lower_entry(Lowering *lowering, const HlslFunction *function, const HlslExpressions *arguments)
{
    Ir *ir = &lowering->ir;
    const HlslProgram *program = lowering->program;
    /* An initialiser must not see what the shader later writes. */
    for (uint32_t i = 0; i < program->globals.count && program->writes_globals; i++)
        if (!(program->globals.items[i]->modifiers & HLSL_UNIFORM))
            lower_storage(lowering, program->globals.items[i]);

    declare_parameters(lowering, function, arguments);
    const Value *result = lower_function(lowering, function, function->where);
    HlslVariable *returned = TRANSLATION_NEW(ir->translation, HlslVariable, 1);
    *returned = (HlslVariable){function->name, function->semantic, function->where, function->result};
    send(lowering, returned, result);
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        HlslVariable *parameter = function->parameters.items[i];
        if (parameter->modifiers & HLSL_OUT)
            send(lowering, parameter, place_read(lowering, &(Place){parameter->type, parameter}));
    }
    const Value killed = slot_read(lowering, lowering->killed);
    if (killed != VALUE_ZERO)
        lower_kill(lowering, vec_of(ir_negate(killed)));
    ir->where = function->where;
}
