/* Lowering runs a function at compile time over values that stand for results, and what it builds is the IR.
 *
 * Each component of a variable is a slot that holds its present value. Calls are inlined. Both arms of an `if` run,
 * each in a scope that notes what it changes, and the changes are merged by choices. A jump only sets flags, and
 * what follows it runs in a scope of its own, under the condition that they are clear. */
#pragma once

#include "d3dx/hlsl/ir/vec.h"

enum {
    LOWER_MAX_DEPTH = 1200,   /* of expressions, statements and calls within each other */
    LOWER_MAX_WORK = 1 << 23, /* components worked out, in all */
    LOWER_MAX_UNROLL = 4096,  /* iterations of one loop */
    LOWER_MAX_GUARDED = 1024, /* the same, when it may end at any of them */
};

typedef struct Slot {
    Value value;
    uint32_t scope; /* the serial of the one that declared it, or has its old value */
    uint8_t lane;   /* within its vector */
} Slot;

typedef struct Change {
    uint32_t slot;
    Value value;
    uint32_t scope;
} Change;

typedef LIST(Change) Changes;

typedef struct Scope {
    uint32_t serial, first_change;
    Value condition; /* of a guard */
} Scope;

/* What lowering knows of a variable. */
typedef struct Storage {
    bool has_slots;
    uint32_t first_slot;
    Uniform *uniform; /* or the table that a constant array has become */
} Storage;

/* Flags of a call. `return` sets all three, `break` the first two and `continue` the first. */
enum { FLAG_SKIP, FLAG_LEAVE, FLAG_RETURNED, FLAG_COUNT };

typedef struct Frame {
    struct Frame *caller;
    const HlslFunction *function;
    uint32_t flags, result; /* first slots */
} Frame;

typedef struct Lowering {
    Ir ir;
    HlslProgram *program;
    uint32_t run;
    bool uses_defaults; /* a uniform stands for its initialiser */
    uint32_t depth, work;

    LIST(Slot) slots;
    LIST(Scope) scopes;
    Changes undo;
    uint32_t scope_count;

    Frame *frame;
    IrLoop *loop;           /* the innermost that is not unrolled */
    uint32_t killed;        /* a slot */
    uint32_t unroll_wishes; /* counts what would be better off outside a real loop */
    uint32_t strays;        /* counts constant indices that were out of range */
    const Value *old_value; /* of the target of the assignment under way */
} Lowering;

#define LOWER_FAIL(lowering, ...) translation_fail((lowering)->ir.translation, __VA_ARGS__)

/* ---- Slots and scopes: slots.c ---- */

void lower_begin(Lowering *lowering, HlslProgram *program, const Target *target, SourceLocation where);
/* Around anything that recurses. */
void lower_descend(Lowering *lowering, SourceLocation where);
void lower_ascend(Lowering *lowering);
Value *lower_values(Lowering *lowering, uint32_t count, Value fill);

uint32_t slots_new(Lowering *lowering, const HlslType *type, Value fill);
void slot_assign(Lowering *lowering, uint32_t slot, Value value);

static inline Value slot_read(const Lowering *lowering, uint32_t slot)
{
    return lowering->slots.items[slot].value;
}

/* Starts a new life of the variable. Without values it is unset. */
void lower_declare(Lowering *lowering, HlslVariable *variable, const Value *values);
/* A global comes to life at its first use. */
Storage *lower_storage(Lowering *lowering, HlslVariable *variable);
/* Makes the variable a uniform of that name. */
Storage *lower_uniform(Lowering *lowering, HlslVariable *variable, const char *name);

void scope_open(Lowering *lowering, Value condition);
/* Takes back the scope's writes, and gives the values that it left, by slot. */
Changes scope_close(Lowering *lowering);
void scope_merge(Lowering *lowering, Value condition, Changes yes, Changes no, HlslHint hint);
/* What follows runs only if the condition holds. False if it never does. */
bool guard_open(Lowering *lowering, Value condition);
/* If the target asks for it, makes one guard of all those above so many scopes. */
void guards_join(Lowering *lowering, uint32_t scope_count);
/* Merges guards until so many scopes are left. */
void guards_close(Lowering *lowering, uint32_t scope_count);
IrBranch *lower_branch(Lowering *lowering, HlslHint hint);

/* ---- Places: place.c ---- */

typedef struct Subscript {
    const struct Subscript *next;
    Value index;
    uint32_t length, stride; /* in components */
    uint32_t registers;      /* between the elements of an array; 0 within a vector or matrix */
} Subscript;

/* Part of a variable, or of a value that has none. */
typedef struct Place {
    const HlslType *type;
    HlslVariable *variable;
    const Value *values;
    uint32_t offset;
    bool is_mapped, is_outside;
    uint8_t map[16];             /* where each component is, from `offset` */
    const Subscript *subscripts; /* those that are not constant */
} Place;

Place lower_place(Lowering *lowering, const HlslExpression *expression);
const Value *place_read(Lowering *lowering, const Place *place);
void place_write(Lowering *lowering, const Place *place, const Value *values);

/* ---- Expressions: expression.c ---- */

/* One of the three. */
typedef struct Kernel {
    VecUnary *unary;
    VecBinary *binary;
    VecTernary *ternary;
} Kernel;

Vec kernel_run(Ir *ir, Kernel kernel, const Vec *operands);
/* Runs a kernel over operands that all have the type's shape, a vector at a time. */
Value *lower_map(Lowering *lowering, const HlslType *type, Kernel kernel, const Value *const *operands);
const Value *lower_select(Lowering *lowering, const HlslType *type, Value condition, const Value *yes, const Value *no);

/* The component of `from` that a cast puts at `component` of `to`. */
uint32_t cast_source(const HlslType *from, const HlslType *to, uint32_t component);
const Value *lower_convert(Lowering *lowering, const Value *values, const HlslType *from, const HlslType *to);
const Value *lower_expression(Lowering *lowering, const HlslExpression *expression);
/* Writes an output argument. */
void lower_store_into(Lowering *lowering, const HlslExpression *target, const Value *values, const HlslType *type);

/* ---- Statements: statement.c and loop.c ---- */

/* The parameters must have been declared. Gives the result. */
const Value *lower_function(Lowering *lowering, const HlslFunction *function, SourceLocation where);
void lower_statements(Lowering *lowering, const HlslStatement *first);
void lower_loop(Lowering *lowering, const HlslStatement *loop);
/* What follows runs only if the flag is clear, and then all are. False if it never is. */
bool guard_flag(Lowering *lowering, unsigned flag);
/* Discards the pixel if a lane is negative. */
void lower_kill(Lowering *lowering, Vec values);

/* ---- The whole: entry.c ---- */

/* Fills in the IR's inputs, outputs and kills. `arguments` are for the uniform parameters, or NULL. */
void lower_entry(Lowering *lowering, const HlslFunction *function, const HlslExpressions *arguments);
