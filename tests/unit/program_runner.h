/* Links a vertex stage and runs it over arrays of inputs, for the tests of the program compiler and its executor. */
#pragma once

#include "raster/include/raster.h"
#include "tests/support/test.h"

enum { RUN_UNIFORMS = 64 };

typedef struct {
    float v[4];
} Lane;

/* Uniform block 0. */
extern float run_uniforms[RUN_UNIFORMS];

/* These are attribute 0 and varying 0. */
IrValue run_input(IrBuilder *ir, unsigned component);
void run_output(IrBuilder *ir, unsigned component, IrValue value);

/* Destroys the builder. */
RasterProgram *run_link(IrBuilder *ir);

/* Releases the program. `outputs` may be `inputs`. */
void run_program(RasterProgram *program, const Lane *inputs, Lane *outputs, unsigned count);

/* Runs the tests in one process for each CPU level, and returns how many of those failed. */
int run_at_every_level(const struct CMUnitTest *tests, size_t count);
