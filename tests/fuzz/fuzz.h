/* A fuzz target takes any bytes, and may refuse them but never crash, hang or leak.
 *
 * It also makes the seeds that fuzzing starts from, with soft9's own writers and compilers, so the repository holds
 * no corpus. libfuzzer.c and mutate.c are the two drivers. */
#pragma once

#include "d3dx/common/scope.h"
#include "raster/base/macros.h"

#include <stdint.h>

/* ---- Each target defines these ---- */

/* Calls fuzz_add_seed for each. */
void fuzz_make_seeds(void);
/* Gives whether the input was accepted, as every seed must be. */
bool fuzz_one(const uint8_t *data, size_t size);

/* ---- The driver defines this ---- */

void fuzz_add_seed(const void *data, size_t size);

/* ---- Helpers ---- */

enum { FUZZ_SIDE = 16 };

/* Headless, with a depth and stencil buffer. */
extern IDirect3DDevice9 *fuzz_device;
void fuzz_open_device(void);

/* For calls that cannot fail unless soft9 is broken. */
#define MUST(call) fuzz_require(SUCCEEDED(call), #call)
void fuzz_require(bool condition, const char *what);

void fuzz_add_text_seeds(const char *const *texts, size_t count);
/* Also releases the buffer. */
void fuzz_add_buffer_seed(ID3DXBuffer *buffer);

/* Draws a triangle that has every usual attribute, and waits for its pixels. */
void fuzz_draw(void);
/* Draws with this vertex or pixel shader, if the device takes it. */
bool fuzz_draw_with(const DWORD *shader);

/* Gives D3DXCompileShader and its kin no files, so that an input cannot name one. */
extern ID3DXInclude fuzz_no_includes;

extern const char *const fuzz_assembly_sources[6];
