/* Code for the CPU: texture shaders, the expressions of states, and the preshader that takes over what a shader works
 * out from uniforms alone. The machine runs scalar steps, so each node is simply one instruction. */
#include "d3dx/hlsl/emit/emitter.h"
#include "d3dx/shader/preshader_code.h"

#include <float.h>

/* ---- Hoisting ---- */

static void hoist(Ir *ir, Value value)
{
    IrNode *node = ir_node(ir, value);
    node->hoisted = !node->varies && node->op > IR_UNIFORM;
}

static bool reads_table(const Ir *ir)
{
    for (uint32_t i = 0; i < ir->nodes.count; i++) {
        const IrNode *node = ir->nodes.items[i];
        if (node->uses > 0 && !node->varies && node->op == IR_FETCH && node->uniform->literals)
            return true;
    }
    return false;
}

/* The results of one vector operation share a register, and scalars fill the gaps. */
static uint32_t lay_out_hoisted(Ir *ir)
{
    LIST(unsigned) taken = {};
    for (uint32_t first = 0, end; first < ir->nodes.count; first = end) {
        unsigned mask = 0;
        for (end = first; end < ir->nodes.count && ir->nodes.items[end]->group == ir->nodes.items[first]->group;
             end++) {
            const IrNode *node = ir->nodes.items[end];
            if (node->hoisted && (mask >> node->lane & 1))
                break;
            mask |= (unsigned)node->hoisted << node->lane;
        }
        if (!mask)
            continue;
        const bool is_scalar = __builtin_popcount(mask) == 1;
        uint32_t index = 0;
        while (index < taken.count && (is_scalar ? taken.items[index] == BC_MASK_ALL : taken.items[index] & mask))
            index++;
        if (index == ir->target->profile->registers[BC_FILE_FLOAT])
            IR_MISFIT(ir, 4507, "%s has too few constant registers for the preshader's results", ir->target->name);
        if (index == taken.count)
            LIST_PUSH(ir->translation, taken, 0);
        for (uint32_t i = first; i < end; i++) {
            IrNode *node = ir->nodes.items[i];
            if (!node->hoisted)
                continue;
            node->lane = is_scalar ? (uint8_t)(31 - __builtin_clz(~taken.items[index] & BC_MASK_ALL)) : node->lane;
            node->word = 4 * index + node->lane;
            taken.items[index] |= 1U << node->lane;
        }
    }
    return taken.count;
}

Uniform *emit_hoist(Ir *ir)
{
    plan_count_uses(ir);
    /* The CPU cannot index the registers that a shader defines. */
    if (reads_table(ir))
        return nullptr;
    for (uint32_t i = 0; i < ir->nodes.count; i++) {
        const IrNode *node = ir->nodes.items[i];
        for (unsigned k = 0; k < node->operand_count && node->uses > 0 && node->varies; k++)
            hoist(ir, node->operands[k]);
    }
    for (uint32_t i = 0; i < ir->outputs.count; i++)
        for (unsigned lane = 0; lane < ir->outputs.items[i]->value.count; lane++)
            hoist(ir, ir->outputs.items[i]->value.lanes[lane]);

    const uint32_t size = lay_out_hoisted(ir);
    if (size == 0)
        return nullptr;
    const HlslType *type = hlsl_array_type(ir->translation, ir->where, hlsl_vector_type(HLSL_FLOAT, 4), size);
    Uniform *results = uniform_new(ir->translation, &ir->uniforms, nullptr, nullptr, type);
    uniform_use(results, D3DXRS_FLOAT4, size);
    return results;
}

/* ---- Code ---- */

typedef struct Cell {
    PreshaderTable table; /* 0 for none */
    uint32_t offset;
} Cell;

typedef struct CpuWriter {
    Ir *ir;
    Words code;
    uint32_t instruction_count;
    LIST(double) literals;
    Cell *cells;    /* by value */
    uint32_t *uses; /* that each node has left */
    Words free_temps;
    uint32_t temp_count;
} CpuWriter;

static Cell new_temp(CpuWriter *writer)
{
    Words *spare = &writer->free_temps;
    return (Cell){PRESHADER_TEMPORARIES, spare->count ? spare->items[--spare->count] : writer->temp_count++};
}

static Cell literal(CpuWriter *writer, double number)
{
    LIST_PUSH(writer->ir->translation, writer->literals, number);
    return (Cell){PRESHADER_LITERALS, writer->literals.count - 1};
}

static void put(CpuWriter *writer, const uint32_t *words, size_t count)
{
    words_append(writer->ir->translation, &writer->code, words, count);
}

static void begin(CpuWriter *writer, PreshaderOpcode opcode, uint32_t components, uint32_t input_count)
{
    put(writer, (uint32_t[]){preshader_token(opcode, components), input_count}, 2);
    writer->instruction_count++;
}

static Cell put_cell(CpuWriter *writer, Cell cell)
{
    put(writer, (uint32_t[]){0, cell.table, cell.offset}, 3);
    return cell;
}

static Cell operate(CpuWriter *writer, PreshaderOpcode opcode, Cell output, const Cell *inputs, uint32_t count)
{
    begin(writer, opcode, 1, count);
    for (uint32_t i = 0; i < count; i++)
        put_cell(writer, inputs[i]);
    return put_cell(writer, output);
}

static Cell uniform_cell(const IrNode *node)
{
    return (Cell){PRESHADER_CONSTANTS, 4 * node->uniform->first[D3DXRS_FLOAT4] + node->uniform->words[node->component]};
}

static Cell find_cell(CpuWriter *writer, Value value)
{
    const IrNode *node = ir_node(writer->ir, value);
    Cell *cell = &writer->cells[value];
    if (cell->table)
        return *cell;
    if (node->op == IR_NUMBER)
        return *cell = literal(writer, ir_number_of(writer->ir, value));
    if (ir_is_negated(value)) {
        const Cell positive = find_cell(writer, ir_value(node));
        return *cell = operate(writer, PRESHADER_NEG, new_temp(writer), &positive, 1);
    }
    return node->op == IR_INPUT ? (Cell){PRESHADER_INPUTS, 4 * node->input->reg.index + node->component}
                                : uniform_cell(node);
}

/* The machine's logarithm of 0 is 0, which would make pow(0, y) 1. */
static void write_logarithm(CpuWriter *writer, Cell out, Cell x)
{
    const Cell logarithm = new_temp(writer);
    operate(writer, PRESHADER_LOG, logarithm, &x, 1);
    operate(writer, PRESHADER_MOVC, out, (Cell[]){x, logarithm, literal(writer, -FLT_MAX)}, 3);
    LIST_PUSH(writer->ir->translation, writer->free_temps, logarithm.offset);
}

static void write_noise(CpuWriter *writer, Cell out, const Cell *x, uint32_t count)
{
    const Cell position = {PRESHADER_TEMPORARIES, 0};
    for (uint32_t i = 0; i < count; i++)
        operate(writer, PRESHADER_MOV, (Cell){position.table, i}, &x[i], 1);
    begin(writer, PRESHADER_NOISE, count, 1);
    put_cell(writer, position);
    put_cell(writer, out);
}

/* `out` is none of the inputs, so it may hold what is worked out on the way. */
static void write_operation(CpuWriter *writer, const IrNode *node, Cell out, const Cell *x)
{
    static const PreshaderOpcode opcodes[] = {
        [IR_ADD] = PRESHADER_ADD,         [IR_MUL] = PRESHADER_MUL,   [IR_MIN] = PRESHADER_MIN,
        [IR_MAX] = PRESHADER_MAX,         [IR_CMP] = PRESHADER_CMP,   [IR_FRACTION] = PRESHADER_FRC,
        [IR_RCP] = PRESHADER_RCP,         [IR_RSQ] = PRESHADER_RSQ,   [IR_EXP2] = PRESHADER_EXP,
        [IR_DOT] = PRESHADER_DOT_SCALARS, [IR_ASIN] = PRESHADER_ASIN, [IR_ATAN2] = PRESHADER_ATAN2,
    };
    switch (node->op) {
    case IR_FETCH:
        begin(writer, PRESHADER_MOV, 1, 1);
        put(writer, (uint32_t[]){1, x[0].table, x[0].offset, PRESHADER_CONSTANTS, uniform_cell(node).offset}, 5);
        put_cell(writer, out);
        break;
    case IR_LERP:
        operate(writer, PRESHADER_NEG, out, &x[2], 1);
        operate(writer, PRESHADER_ADD, out, (Cell[]){x[1], out}, 2);
        operate(writer, PRESHADER_MUL, out, (Cell[]){x[0], out}, 2);
        operate(writer, PRESHADER_ADD, out, (Cell[]){x[2], out}, 2);
        break;
    case IR_ABS:
        operate(writer, PRESHADER_NEG, out, x, 1);
        operate(writer, PRESHADER_MAX, out, (Cell[]){x[0], out}, 2);
        break;
    case IR_SATURATE:
        operate(writer, PRESHADER_MAX, out, (Cell[]){x[0], find_cell(writer, VALUE_ZERO)}, 2);
        operate(writer, PRESHADER_MIN, out, (Cell[]){out, find_cell(writer, VALUE_ONE)}, 2);
        break;
    case IR_LOG2:
        write_logarithm(writer, out, x[0]);
        break;
    case IR_POW:
        write_logarithm(writer, out, x[0]);
        operate(writer, PRESHADER_MUL, out, (Cell[]){out, x[1]}, 2);
        operate(writer, PRESHADER_EXP, out, &out, 1);
        break;
    case IR_SINCOS:
        operate(writer, node->component ? PRESHADER_SIN : PRESHADER_COS, out, x, 1);
        break;
    case IR_NOISE:
        write_noise(writer, out, x, node->operand_count);
        break;
    default:
        operate(writer, opcodes[node->op], out, x, node->operand_count);
    }
}

static void write_node(CpuWriter *writer, const IrNode *node)
{
    Cell inputs[IR_MAX_OPERANDS] = {};
    for (unsigned i = 0; i < node->operand_count; i++)
        inputs[i] = find_cell(writer, node->operands[i]);
    write_operation(writer, node, writer->cells[ir_value(node)] = new_temp(writer), inputs);
    for (unsigned i = 0; i < node->operand_count; i++) {
        const Value value = node->operands[i] & ~1U;
        if (--writer->uses[value / 2] > 0)
            continue;
        for (unsigned sign = 0; sign < 2; sign++)
            if (writer->cells[value + sign].table == PRESHADER_TEMPORARIES)
                LIST_PUSH(writer->ir->translation, writer->free_temps, writer->cells[value + sign].offset);
    }
}

/* Counts the uses among what the results need, and notes the uniforms that they read. */
static void count_uses(CpuWriter *writer)
{
    const Ir *ir = writer->ir;
    for (uint32_t i = 0; i < ir->uniforms.count; i++)
        for (D3DXREGISTER_SET set = D3DXRS_BOOL; set <= D3DXRS_SAMPLER; set++)
            ir->uniforms.items[i]->used[set] = 0;
    for (uint32_t i = ir->nodes.count; i-- > 0;) {
        const IrNode *node = ir->nodes.items[i];
        if (writer->uses[i] == 0)
            continue;
        if (node->op == IR_UNIFORM || node->op == IR_FETCH)
            uniform_use(node->uniform, D3DXRS_FLOAT4,
                        node->op == IR_FETCH ? node->uniform->size : node->uniform->words[node->component] / 4 + 1);
        for (unsigned k = 0; k < node->operand_count; k++)
            writer->uses[node->operands[k] / 2]++;
    }
}

typedef struct Result {
    Value value;
    uint32_t word;
} Result;

typedef LIST(Result) Results;

static Results list_results(const Ir *ir, const Uniform *hoisted)
{
    Results results = {};
    for (uint32_t i = 0; i < ir->nodes.count && hoisted; i++)
        if (ir->nodes.items[i]->hoisted)
            LIST_PUSH(ir->translation, results,
                      (Result){2 * i, 4 * hoisted->first[D3DXRS_FLOAT4] + ir->nodes.items[i]->word});
    for (uint32_t i = 0; i < ir->outputs.count && !hoisted; i++)
        for (uint32_t lane = 0; lane < ir->outputs.items[i]->value.count; lane++)
            LIST_PUSH(ir->translation, results, (Result){ir->outputs.items[i]->value.lanes[lane], 4 * i + lane});
    return results;
}

static void write_all(CpuWriter *writer, Results results)
{
    const Ir *ir = writer->ir;
    for (uint32_t i = 0; i < ir->nodes.count; i++)
        if (writer->uses[i] > 0 && ir->nodes.items[i]->op > IR_UNIFORM)
            write_node(writer, ir->nodes.items[i]);
    for (uint32_t i = 0; i < results.count; i++) {
        const Cell cell = find_cell(writer, results.items[i].value);
        operate(writer, PRESHADER_MOV, (Cell){PRESHADER_OUT_FLOAT, results.items[i].word}, &cell, 1);
    }
    put(writer, (uint32_t[]){PRESHADER_TRAILER}, 2);
    writer->code.items[0] = writer->instruction_count;
}

Words emit_preshader(Ir *ir, HlslProgram *program, uint32_t version, const Uniform *hoisted)
{
    /* The first four temporaries are for the argument of noise. */
    CpuWriter writer = {ir, .cells = TRANSLATION_NEW(ir->translation, Cell, 2 * (size_t)ir->nodes.count),
                        .temp_count = 4};
    writer.uses = TRANSLATION_NEW(ir->translation, uint32_t, ir->nodes.count);
    const Results results = list_results(ir, hoisted);
    for (uint32_t i = 0; i < results.count; i++)
        writer.uses[results.items[i].value / 2]++;
    count_uses(&writer);

    const Target *shader = ir->target;
    ir->target = &(Target){shader->name};
    emit_assign_constants(ir, program);
    put(&writer, (uint32_t[]){0}, 1);
    write_all(&writer, results);

    Words words = {}, literals = {};
    LIST_PUSH(ir->translation, words, version);
    emit_constant_table(ir, program, version, 0, &words);
    LIST_PUSH(ir->translation, literals, writer.literals.count);
    words_append(ir->translation, &literals, writer.literals.items, 2 * (size_t)writer.literals.count);
    words_append_comment(ir, &words, MAKEFOURCC('C', 'L', 'I', 'T'), literals.items, literals.count);
    words_append_comment(ir, &words, MAKEFOURCC('F', 'X', 'L', 'C'), writer.code.items, writer.code.count);
    LIST_PUSH(ir->translation, words, BC_END);
    ir->target = shader;
    return words;
}
