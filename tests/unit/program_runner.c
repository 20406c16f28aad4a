#include "tests/unit/program_runner.h"

#include "raster/base/macros.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

float run_uniforms[RUN_UNIFORMS];

IrValue run_input(IrBuilder *ir, unsigned component)
{
    return ir_input(ir, 0, component);
}

void run_output(IrBuilder *ir, unsigned component, IrValue value)
{
    ir_output(ir, 0, component, value);
}

RasterProgram *run_link(IrBuilder *ir)
{
    RasterProgram *program = raster_program_link(ir, nullptr);
    ir_destroy(ir);
    assert_non_null(program);
    return program;
}

void run_program(RasterProgram *program, const Lane *inputs, Lane *outputs, unsigned count)
{
    Raster *raster = raster_create();
    RasterBuffer *buffer = raster_buffer_create(count * sizeof *inputs);
    RasterVertex *vertices = test_malloc(count * sizeof *vertices);
    assert_true(raster && buffer);
    memcpy(raster_buffer_map(raster, buffer, RASTER_MAP_WAIT), inputs, count * sizeof *inputs);

    RasterState state = {.dirty = UINT32_MAX,
                         .program = program,
                         .attributes = {{.type = RASTER_FLOAT4}},
                         .streams = {{buffer, .stride = sizeof *inputs}},
                         .uniforms = {run_uniforms}};
    assert_true(raster_process_vertices(raster, &state, 0, count, vertices));
    for (unsigned i = 0; i < count; i++)
        memcpy(&outputs[i], vertices[i].slots[0], sizeof *outputs);

    test_free(vertices);
    raster_buffer_release(buffer);
    raster_destroy(raster);
    raster_program_release(program);
}

int run_at_every_level(const struct CMUnitTest *tests, size_t count)
{
    static const char *const levels[] = {"baseline", "avx2", "avx512"};
    int failed = 0;
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        pid_t child = fork();
        if (child == 0) {
            setenv("SOFT9_CPU", levels[i], true);
            exit(_cmocka_run_group_tests(levels[i], tests, count, nullptr, nullptr) != 0);
        }
        int status;
        failed += child < 0 || waitpid(child, &status, 0) != child || status != 0;
    }
    return failed;
}
