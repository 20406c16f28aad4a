/* What a builder holds: the calls made to it, in order and as they were made. An IrValue is the number of the statement
 * that gave it. Loops stay as written, so that the optimiser can go through a body as often as it likes. */
#pragma once

#include "raster/base/array.h"
#include "raster/include/ir.h"

typedef enum {
    STATEMENT_CONSTANT,    /* detail: the float's bits */
    STATEMENT_UNIFORM,     /* code: block; detail: index */
    STATEMENT_UNIFORM_ROW, /* code: block; detail: first; a: row; b: rows */
    STATEMENT_INPUT,       /* detail: 4 * slot + component */
    STATEMENT_OPERATION,   /* code: IrOperation; a, b */
    STATEMENT_SELECT,      /* a ? b : c */
    STATEMENT_SAMPLE,      /* detail: which of the builder's samples */
    STATEMENT_PART,        /* code: component of sample a */
    STATEMENT_LOAD,        /* detail: variable */
    STATEMENT_STORE,       /* detail: variable; a */
    STATEMENT_IF,          /* a: condition; b: its ELSE, or its end; c: its end */
    STATEMENT_ELSE,
    STATEMENT_LOOP, /* a: count; b: whether it has a break; c: its end */
    STATEMENT_BREAK,
    STATEMENT_END,
} StatementKind;

typedef struct {
    uint8_t kind, code;
    uint32_t detail, a, b, c;
} Statement;

/* The first variables are the outputs, at 4 * slot + component, and whether the pixel is killed. */
enum { VARIABLE_KILLED = 4 * IR_SLOTS, OUTPUT_VARIABLES };
enum { VARIABLE_DEEP_ROUNDS = OUTPUT_VARIABLES, RESERVED_VARIABLES };

struct IrBuilder {
    ARRAY(Statement) statements;
    ARRAY(IrSample) samples;
    uint32_t variables;
    bool written[OUTPUT_VARIABLES];
    uint32_t open[IR_MAX_NESTING], depth; /* the branches and loops not yet ended */
    bool failed;
};
