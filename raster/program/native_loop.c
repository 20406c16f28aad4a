/* Translates a straight run of accumulator instructions to a loop of machine code. It does the same operations in the
 * same order as accumulate.c, without dispatch and with fewer trips to memory.
 *
 * The loop takes a few vectors at a time, which hides the latency of each step. The CPU's registers are cut into slots
 * of that many. One slot is the accumulator; the others keep recently stored values, which are written to memory only
 * if they are pushed out or outlive the loop. */
#include "raster/program/native.h"

#include "raster/base/macros.h"

#include <string.h>

enum { MOST_SLOTS = 32 - FIRST_SLOT, SOON = 12, LOOK_AHEAD = 64 };

typedef struct {
    X86 *x86;
    const Instruction *next, *end;
    int width, slot_count, accumulator;
    bool keeps_mask;          /* the instruction's truth is all ones, as AVX2 compares and selects */
    Operand unread;           /* the register that the accumulator stands for, until it is needed */
    Operand held[MOST_SLOTS]; /* the register whose latest value is in the slot */
    bool saved[MOST_SLOTS];   /* and in memory too */
} Translator;

/* An operand for all vectors of a round. */
typedef struct {
    X86Operand first;
    int step; /* from one vector to the next, in registers or bytes */
} Source;

static X86Operand in_register(int number)
{
    return (X86Operand){false, (uint8_t)number};
}

static X86Operand nth(Source source, int i)
{
    X86Operand operand = source.first;
    if (operand.in_memory)
        operand.distance += i * source.step;
    else
        operand.number += i * source.step;
    return operand;
}

static Source slot_source(const Translator *t, int slot)
{
    return (Source){in_register(FIRST_SLOT + slot * t->width), 1};
}

static Source memory_source(const Translator *t, Operand operand)
{
    return (Source){home_of(operand), x86_vector_bytes(t->x86)};
}

/* ---- Slots ---- */

static int slot_holding(const Translator *t, Operand operand)
{
    for (int slot = 0; slot < t->slot_count; slot++) {
        if (t->held[slot] == operand)
            return slot;
    }
    return -1;
}

static void forget(Translator *t, Operand operand)
{
    int slot = slot_holding(t, operand);
    if (slot >= 0)
        t->held[slot] = OPERAND_NONE;
}

static void write_to_memory(Translator *t, int slot, Operand operand)
{
    for (int i = 0; i < t->width && operand != OPERAND_NONE; i++)
        x86_unary(t->x86, X86_STORE, nth(slot_source(t, slot), i).number, nth(memory_source(t, operand), i));
}

static int distance_to_use(const Translator *t, Operand operand)
{
    int distance = 0;
    for (const Instruction *i = t->next; i != t->end && distance < LOOK_AHEAD; i++, distance++) {
        if (i->opcode != OP_SKIP && (i->a == operand || i->b == operand))
            return i->opcode == OP_STORE ? LOOK_AHEAD : distance;
    }
    return LOOK_AHEAD;
}

static void vacate(Translator *t, int slot)
{
    if (!t->saved[slot])
        write_to_memory(t, slot, t->held[slot]);
    t->held[slot] = OPERAND_NONE;
}

/* Picks the slot for the accumulator's new value. Any will do, even one that is about to be read: each vector of a
 * result depends only on the same vector of the operands. */
static int take_slot(Translator *t)
{
    int best = t->held[t->accumulator] == OPERAND_NONE ? t->accumulator : slot_holding(t, OPERAND_NONE);
    if (best < 0) {
        best = 0;
        int farthest = 0;
        for (int slot = 0; slot < t->slot_count; slot++) {
            int distance = distance_to_use(t, t->held[slot]) + (t->saved[slot] ? LOOK_AHEAD / 4 : 0);
            best = distance > farthest ? slot : best;
            farthest = MAX(farthest, distance);
        }
        vacate(t, best);
    }
    t->unread = OPERAND_NONE;
    return t->accumulator = best;
}

static bool is_in_memory(const Translator *t, Operand operand)
{
    return !(operand & OPERAND_SCALAR) && slot_holding(t, operand) < 0;
}

/* An instruction reads only one operand from memory. Of two, the one that is needed sooner stays in a spare slot. */
static void keep_one(Translator *t, Operand a, Operand b)
{
    if (!is_in_memory(t, a) || !is_in_memory(t, b))
        return;
    Operand sooner = distance_to_use(t, a) < distance_to_use(t, b) ? a : b;
    for (int slot = 0; distance_to_use(t, sooner) <= SOON && slot < t->slot_count; slot++) {
        bool spare = t->held[slot] == OPERAND_NONE || (t->saved[slot] && distance_to_use(t, t->held[slot]) > SOON);
        if (slot == t->accumulator || !spare)
            continue;
        for (int i = 0; i < t->width; i++)
            x86_unary(t->x86, X86_LOAD, nth(slot_source(t, slot), i).number, nth(memory_source(t, sooner), i));
        t->held[slot] = sooner;
        t->saved[slot] = true;
        return;
    }
}

/* A scalar is broadcast into the given register. */
static Source source_of(Translator *t, Operand operand, int room)
{
    if (operand == OPERAND_ZERO)
        return (Source){constant(ZERO)};
    if (operand & OPERAND_SCALAR) {
        x86_unary(t->x86, X86_BROADCAST, room, home_of(operand));
        return (Source){in_register(room)};
    }
    int slot = slot_holding(t, operand);
    return slot < 0 ? memory_source(t, operand) : slot_source(t, slot);
}

static int loaded(Translator *t, X86Operand operand, int room)
{
    if (operand.in_memory)
        x86_unary(t->x86, X86_LOAD, room, operand);
    return operand.in_memory ? room : operand.number;
}

/* ---- One vector of one instruction ---- */

static void put_unary(X86 *x86, IrOperation operation, bool positive, int result, int sum)
{
    switch (operation) {
    case IR_NEG:
        x86_binary(x86, X86_XOR, result, sum, constant(SIGN));
        return;
    case IR_SATURATE:
        x86_binary(x86, X86_MAX, result, sum, constant(ZERO));
        x86_binary(x86, X86_MIN, result, result, in_register(UNITY));
        return;
    case IR_FLOOR:
        x86_unary_with(x86, X86_ROUND, result, in_register(sum), X86_ROUND_DOWN);
        return;
    case IR_DDX:
    case IR_DDY:
        x86_unary_with(x86, X86_SHUFFLE_QUADS, LOADED, in_register(sum), operation == IR_DDX ? 0xf5 : 0xee);
        x86_unary_with(x86, X86_SHUFFLE_QUADS, result, in_register(sum), operation == IR_DDX ? 0xa0 : 0x44);
        x86_binary(x86, X86_SUB, result, LOADED, in_register(result));
        return;
    default:
        break;
    }
    if (!positive || operation == IR_ABS) {
        x86_binary(x86, operation == IR_RCP ? X86_ADD : X86_AND, result, sum,
                   constant(operation == IR_RCP ? ZERO : MAGNITUDE));
        sum = result;
    }
    if (operation == IR_SQRT || operation == IR_RSQ)
        x86_unary(x86, X86_SQRT, result, in_register(sum));
    if (operation == IR_RCP || operation == IR_RSQ)
        x86_binary(x86, X86_DIV, result, UNITY, in_register(operation == IR_RCP ? sum : result));
}

static void put_binary(Translator *t, IrOperation operation, int result, X86Operand a, X86Operand b)
{
    static const uint16_t opcodes[] = {
        [IR_ADD] = X86_ADD,
        [IR_SUB] = X86_SUB,
        [IR_MUL] = X86_MUL,
        [IR_DIV] = X86_DIV,
        [IR_MIN] = X86_MIN,
        [IR_MAX] = X86_MAX,
        [IR_LESS] = X86_LESS,
        [IR_EQUAL] = X86_EQUAL,
        [IR_GREATER_EQUAL] = X86_GREATER_EQUAL,
        [IR_NOT_EQUAL] = X86_NOT_EQUAL,
    };
    bool swap = a.in_memory && (operation == IR_ADD || operation == IR_MUL);
    int left = loaded(t, swap ? b : a, LOADED);
    if (operation < IR_LESS) {
        x86_binary(t->x86, opcodes[operation], result, left, swap ? a : b);
    } else if (t->keeps_mask) {
        x86_compare(t->x86, opcodes[operation], result, left, b);
    } else {
        x86_compare(t->x86, opcodes[operation], MASK, left, b);
        x86_keep_if(t->x86, result, MASK, in_register(UNITY));
    }
}

static void put_select(Translator *t, int result, X86Operand condition, X86Operand if_true, X86Operand if_false)
{
    bool or_zero = if_false.in_memory && if_false.number == CONSTANTS;
    if (or_zero && t->keeps_mask) {
        bool swap = condition.in_memory;
        x86_binary(t->x86, X86_AND, result, loaded(t, swap ? if_true : condition, MASK), swap ? condition : if_true);
        return;
    }
    int mask = loaded(t, condition, MASK);
    if (!t->keeps_mask)
        x86_compare(t->x86, X86_NOT_EQUAL, MASK, mask, constant(ZERO));
    if (or_zero)
        x86_keep_if(t->x86, result, MASK, if_true);
    else
        x86_select(t->x86, result, t->keeps_mask ? mask : MASK, if_true, loaded(t, if_false, LOADED));
}

static void put_instruction(Translator *t, Instruction instruction, int result, X86Operand sum, X86Operand a,
                            X86Operand b)
{
    unsigned opcode = instruction.opcode;
    IrOperation operation = opcode % IR_OPERATIONS;
    t->keeps_mask = instruction.detail & ONLY_TESTED && !t->x86->avx512;
    if (opcode < IR_ADD) {
        put_unary(t->x86, operation, instruction.detail & ALREADY_POSITIVE, result, loaded(t, sum, result));
    } else if (opcode < OP_LOAD) {
        put_binary(t, operation, result, opcode < FORM_REVERSED ? sum : a, opcode < FORM_REVERSED ? a : sum);
    } else if (opcode <= OP_LOAD_SCALAR) {
        x86_unary(t->x86, X86_LOAD, result, a);
    } else if (opcode == OP_SQUARE) {
        sum = in_register(loaded(t, sum, LOADED));
        put_binary(t, IR_MUL, result, sum, sum);
    } else if (opcode <= OP_ADD_PRODUCT_SQUARE) {
        if (opcode == OP_PRODUCT_SQUARE || opcode == OP_ADD_PRODUCT_SQUARE)
            a = b = in_register(loaded(t, a, LOADED));
        put_binary(t, IR_MUL, opcode < OP_ADD_PRODUCT ? result : LOADED, a, b);
        if (opcode >= OP_ADD_PRODUCT)
            put_binary(t, IR_ADD, result, sum, in_register(LOADED));
    } else if (opcode == OP_SELECT) {
        put_select(t, result, sum, a, b);
    } else {
        put_select(t, result, a, opcode == OP_KEEP_IF ? sum : b, opcode == OP_KEEP_IF ? b : sum);
    }
}

/* ---- The loop ---- */

static void translate_store(Translator *t, Operand target)
{
    forget(t, target);
    if (t->held[t->accumulator] != OPERAND_NONE) {
        write_to_memory(t, t->accumulator, target);
        return;
    }
    t->held[t->accumulator] = target;
    t->saved[t->accumulator] = false;
}

/* Only a select can have two scalars, and then it has no room to load anything else. */
static bool has_two_scalars(const Instruction *instruction)
{
    return instruction->b != OPERAND_NONE && instruction->a & instruction->b & OPERAND_SCALAR;
}

static bool takes_from_memory(const Instruction *instruction)
{
    return instruction->opcode != OP_STORE && instruction->opcode != OP_SKIP && !has_two_scalars(instruction);
}

static void translate(Translator *t, Instruction instruction)
{
    bool loads = instruction.opcode == OP_LOAD;
    if (loads && is_in_memory(t, instruction.a) && t->next != t->end && takes_from_memory(t->next)) {
        t->unread = instruction.a;
        return;
    }
    if (t->unread != OPERAND_NONE && instruction.b == OPERAND_NONE && instruction.opcode < OP_LOAD)
        keep_one(t, t->unread, instruction.a);
    else
        keep_one(t, instruction.a, instruction.b);

    Source sum = t->unread == OPERAND_NONE ? slot_source(t, t->accumulator) : source_of(t, t->unread, 0);
    Source a = sum, b = sum;
    if (instruction.a != OPERAND_NONE)
        a = source_of(t, instruction.a, BROADCAST);
    if (instruction.b != OPERAND_NONE)
        b = source_of(t, instruction.b, has_two_scalars(&instruction) ? LOADED : BROADCAST);
    if (loads && !a.first.in_memory) {
        t->accumulator = slot_holding(t, instruction.a);
        t->unread = OPERAND_NONE;
    }
    if (instruction.detail & LAST_READ_OF_A)
        forget(t, instruction.a);
    if (instruction.detail & LAST_READ_OF_B)
        forget(t, instruction.b);
    if (loads && !a.first.in_memory)
        return;

    Source result = slot_source(t, take_slot(t));
    for (int i = 0; i < t->width; i++)
        put_instruction(t, instruction, nth(result, i).number, nth(sum, i), nth(a, i), nth(b, i));
}

static bool starts_afresh(unsigned opcode)
{
    return opcode == OP_LOAD || opcode == OP_LOAD_SCALAR || (opcode >= OP_PRODUCT && opcode <= OP_PRODUCT_SQUARE);
}

void native_loop(X86 *x86, const Instruction *first, const Instruction *end, bool resumed, int width)
{
    Translator translator =
                   {x86, first, end, width, ((x86->avx512 ? 32 : 16) - FIRST_SLOT) / width, .unread = OPERAND_NONE},
               *t = &translator;
    memset(t->held, 0xff, sizeof t->held);

    size_t start = x86_loop_start(t->x86, VECTORS, width);
    if (resumed && !starts_afresh(first->opcode))
        translate(t, (Instruction){OP_LOAD, 0, first[-1].a, OPERAND_NONE});
    while (t->next != t->end) {
        Instruction instruction = *t->next++;
        if (instruction.opcode == OP_STORE)
            translate_store(t, instruction.a);
        else if (instruction.opcode != OP_SKIP)
            translate(t, instruction);
    }
    for (int slot = 0; slot < t->slot_count; slot++)
        vacate(t, slot);
    x86_add(t->x86, REGISTERS, width * x86_vector_bytes(t->x86));
    x86_loop_end(t->x86, start, VECTORS, width);
}
