/* From the graph to a straight list of vector steps, in which every value has a lane of a virtual register.
 *
 *     bundle.c    finds the live nodes, gathers them into steps, and fuses mad and _sat
 *     schedule.c  sinks steps into the arms that need them, hoists them out of loops, and picks real branches
 *     compact.c   for straight code, joins steps that fit one instruction, and orders them to save registers
 *     lanes.c     chooses lanes so that what is read together lies together */
#pragma once

#include "d3dx/hlsl/ir/vec.h"

typedef enum StepKind {
    STEP_COMPUTE,
    STEP_OUTPUT,
    STEP_KILL,
    STEP_COPY, /* gives the results of `target` these values */
    /* Before scheduling, an if or a loop is one step, whose `parts` are its choices or its carried variables. */
    STEP_IF,
    STEP_LOOP,
    STEP_ELSE,
    STEP_BREAK,
    STEP_END_IF,
    STEP_END_LOOP,
} StepKind;

typedef struct Step Step;
typedef LIST(Step *) Steps;

/* A virtual register. A lane holds one value for its whole life: either it is that value's home, or a copy is made
 * there when it is first needed. */
typedef struct Temp {
    uint32_t index;
    unsigned taken;
    Value held[4];
    uint32_t filled_in[4]; /* the block in which a copy was made, or 0 */
    uint32_t first_write;  /* of the steps at home here */
    bool is_clobbered;     /* by the first of them */
} Temp;

struct Step {
    StepKind kind;
    IrOp op;
    bool saturates;
    bool when_negative; /* of the test in sources[0] */
    Vec results;
    Vec sources[3];   /* those that it lacks are empty */
    Temp *meeting[3]; /* where a source is best put together, or NULL */
    IrPort *output;
    Step *target;

    uint32_t position, sequence;
    IrLoop *loop;          /* the innermost whose iterations change it */
    const IrLoop *repeats; /* of a STEP_LOOP */
    HlslHint hint;
    Steps parts;
    Step *whole; /* of a part */
    struct Region *region, *arms[2];
    Step *next; /* in the region */
};

typedef struct Plan {
    Ir *ir;
    Steps steps;
    uint32_t temp_count;
} Plan;

/* Values by register lane. */
typedef struct Lanes {
    unsigned mask;
    Value values[4];
} Lanes;

#define FOR_LANES(lane, mask) \
    for (unsigned rest_ = (mask), lane; rest_ && (lane = (unsigned)__builtin_ctz(rest_), true); rest_ &= rest_ - 1)

/* ---- bundle.c ---- */

/* Sets each node's `uses`; those of what a hoisted node needs are not counted. */
void plan_count_uses(Ir *ir);
void plan_bundle(Plan *plan);
Step *plan_new_step(Plan *plan, Step step);
/* The node whose register is read for a value: addresses and the _abs modifier are seen through. */
IrNode *plan_read_node(const Ir *ir, Value value);
/* The boolean uniform whose falsehood a test is, if `if b#` can test it. Otherwise NULL. */
const IrNode *plan_static_test(const Ir *ir, Value test);

static inline bool plan_is_modifier(const Ir *ir, const IrNode *node)
{
    return node->op == IR_ABS && !node->hoisted && target_has_model(ir->target, 3);
}

/* ---- schedule.c, compact.c ---- */

void plan_schedule(Plan *plan);
void plan_compact(Plan *plan);

/* ---- lanes.c ---- */

void plan_lanes(Plan *plan);
Temp *plan_new_temp(Plan *plan);
/* A source by the lanes at which its instruction reads it. */
Lanes step_source(const Ir *ir, const Step *step, unsigned index);
/* Whether a source must be read as it lies, without a swizzle or a modifier. */
bool step_is_strict(const Ir *ir, const Step *step);
/* The lanes that the instruction writes besides its results. */
unsigned step_clobbers(const Ir *ir, const Step *step);
/* A swizzle of the profile that reads `from[lane]` at each lane of the mask, or -1. */
int find_swizzle(const Target *target, unsigned mask, const uint8_t from[4]);

enum { LIMITED_SWIZZLE_COUNT = 4 };
/* Those of ps_2_0, apart from repeating one component. */
extern const uint8_t limited_swizzles[LIMITED_SWIZZLE_COUNT];
