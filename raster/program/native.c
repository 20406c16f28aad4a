/* Translates a stage's arithmetic and its skips to machine code, on x86-64 with AVX2 or AVX-512.
 *
 * Code goes on from an entry until it meets an instruction that only execute.c can run. So what follows a branch is
 * there twice: once behind the branch's arm, sharing its loop, and once for the batches that skip the arm. */
#include "raster/program/native.h"

#include "raster/base/cpu.h"
#include "raster/base/env.h"
#include "raster/base/platform.h"

enum {
    WIDTH = 4,
    SHORTEST_PART = 8,    /* instructions */
    MOST_BYTES = 1 << 20, /* longer code would not run from any cache */
};

#define SIXTEEN(x) {x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x}
alignas(64) const uint32_t native_constants[4][16] = {SIXTEEN(0), SIXTEEN(0x3f800000), SIXTEEN(0x80000000),
                                                      SIXTEEN(0x7fffffff)};

typedef struct {
    size_t place;
    uint32_t instruction;
} Jump;

typedef struct {
    X86 x86;
    ARRAY(Jump) jumps;
} Joiner;

/* A skip that is never taken does not end a run. */
static bool continues_run(const Instruction *instruction)
{
    return instruction->opcode < OP_FIRST_OUTSIDE_ACCUMULATOR ||
           (instruction->opcode == OP_SKIP && instruction->a == OPERAND_NONE);
}

/* Whatever needs a quotient waits long for it. If the loop ends there, the CPU goes on with the next round instead. */
static const Instruction *end_of_part(const Instruction *first, const Instruction *end)
{
    bool divided = false;
    for (const Instruction *i = first; end - i > SHORTEST_PART; i++) {
        unsigned operation = i->opcode < OP_LOAD ? i->opcode % IR_OPERATIONS : IR_OPERATIONS;
        divided |= operation == IR_RSQ || operation == IR_SQRT || operation == IR_DIV;
        if (divided && i->opcode == OP_STORE)
            return i + 1;
    }
    return end;
}

/* The code goes on at that instruction's entry. */
static void jump_to(Joiner *j, uint32_t instruction)
{
    j->x86.failed |= !array_push(&j->jumps, ((Jump){x86_jump(&j->x86, X86_ALWAYS), instruction}));
}

/* Looks for a lane that takes the branch. */
static void translate_skip(Joiner *j, const Instruction *skip, uint32_t next)
{
    x86_push(&j->x86, REGISTERS);
    x86_push(&j->x86, VECTORS);
    size_t start = x86_loop_start(&j->x86, VECTORS, 1);
    x86_unary(&j->x86, skip->a & OPERAND_SCALAR ? X86_BROADCAST : X86_LOAD, MASK, home_of(skip->a));
    x86_compare(&j->x86, X86_NOT_EQUAL, MASK, MASK, constant(ZERO));
    x86_test(&j->x86, MASK);
    size_t found = x86_jump(&j->x86, X86_IF_ANY);
    x86_add(&j->x86, REGISTERS, x86_vector_bytes(&j->x86));
    x86_loop_end(&j->x86, start, VECTORS, 1);
    for (int taken = 0; taken < 2; taken++) {
        if (taken)
            x86_aim(&j->x86, found, j->x86.bytes.count);
        x86_pop(&j->x86, VECTORS);
        x86_pop(&j->x86, REGISTERS);
        jump_to(j, taken ? next : skip->b);
    }
}

static void translate_run(Joiner *j, const Stage *stage, uint32_t *entries, size_t first)
{
    j->x86.failed |= j->x86.bytes.count > MOST_BYTES;
    if (entries[first] || j->x86.failed)
        return;
    entries[first] = (uint32_t)j->x86.bytes.count;
    const Instruction *code = stage->code.items, *start = code + first;
    while (start->opcode == OP_SKIP && continues_run(start))
        start++;
    const Instruction *end = start;
    while (continues_run(end))
        end++;
    x86_unary(&j->x86, X86_LOAD, UNITY, constant(ONE));

    /* Long arithmetic gains more from slots than from width, where registers are few. */
    int width = !j->x86.avx512 && end_of_part(start, end) != end ? WIDTH / 2 : WIDTH;
    for (const Instruction *part = start, *next; part != end; part = next) {
        next = end_of_part(part, end);
        x86_push(&j->x86, REGISTERS);
        x86_push(&j->x86, VECTORS);
        native_loop(&j->x86, part, next, part != start, width);
        native_loop(&j->x86, part, next, part != start, 1);
        x86_pop(&j->x86, VECTORS);
        x86_pop(&j->x86, REGISTERS);
    }
    if (end->opcode == OP_SKIP)
        translate_skip(j, end, (uint32_t)(end + 1 - code));
    else
        x86_return(&j->x86, (uint32_t)(end - code));
}

/* A run may start at the beginning, after any instruction that ends one, and wherever a jump lands. */
void stage_make_native(Stage *stage)
{
    if (!HAS_NATIVE_CODE || cpu_level() < CPU_AVX2 || !env_get()->fast_paths || stage->code.count > MOST_BYTES / 64)
        return;
    Joiner j = {{.avx512 = cpu_level() == CPU_AVX512}};
    uint32_t *entries = calloc(stage->code.count, sizeof *entries);
    if (!entries)
        return;
    translate_run(&j, stage, entries, 0);
    for (size_t i = 0; i + 1 < stage->code.count; i++) {
        const Instruction *instruction = &stage->code.items[i];
        if (continues_run(instruction))
            continue;
        translate_run(&j, stage, entries, i + 1);
        if (instruction->opcode >= OP_SKIP)
            translate_run(&j, stage, entries, instruction->b);
    }
    for (size_t i = 0; i < j.jumps.count; i++)
        x86_aim(&j.x86, j.jumps.items[i].place, entries[j.jumps.items[i].instruction]);
    if (!j.x86.failed && stage->code.count > 1 &&
        (stage->native = machine_code_create(j.x86.bytes.items, j.x86.bytes.count))) {
        stage->native_bytes = j.x86.bytes.count;
        stage->native_entries = entries;
    } else {
        free(entries);
    }
    array_free(&j.x86.bytes);
    array_free(&j.jumps);
}
