/* Small programs that together use most of the API. Each stops at its first failure, and sums up all that it has seen
 * in a digest. They assert nothing themselves, so they can run on any thread and with any call failing. */
#pragma once

#include <d3dx9.h>
#include <stdint.h>

enum { RUN_SIDE = 96, RUN_MAX_OBJECTS = 64 };

typedef struct Run {
    IDirect3DDevice9 *device;
    uint64_t digest;
    const char *failed_call;
    void *objects[RUN_MAX_OBJECTS];
    unsigned object_count;
} Run;

typedef struct Workload {
    const char *name;
    HRESULT (*function)(Run *run);
} Workload;

/* Each list ends with a NULL name. */
extern const Workload device_workloads[], d3dx_workloads[], mesh_workloads[];

/* Counts through the lists, and gives NULL past the end. */
const Workload *workload_at(size_t index);

/* A headless device of RUN_SIDE pixels each way, with a depth buffer. */
HRESULT workload_open_device(DWORD behavior, IDirect3DDevice9 **device);

/* Resets the device, runs the workload, adds the frame to the digest and releases every object. */
HRESULT workload_run(const Workload *workload, IDirect3DDevice9 *device, Run *run);

/* Runs it on a device of its own. Returns the digest, or 0 after a failure. */
uint64_t workload_digest(const Workload *workload);

/* ---- For the workloads ---- */

#define STEP(call)                                \
    do {                                          \
        const HRESULT stepped = (call);           \
        if (FAILED(stepped))                      \
            return run_fail(run, stepped, #call); \
    } while (0)
#define METHOD(object, method, ...) STEP((object)->lpVtbl->method(object, ##__VA_ARGS__))
#define ON_DEVICE(...) METHOD(run->device, __VA_ARGS__)

/* Declares a pointer to an interface pointer: an output for a call, whose object is released when the run ends. */
#define OUTPUT(Interface, name) Interface **name = run_output(run)

void *run_output(Run *run);
void run_release(Run *run);
HRESULT run_fail(Run *run, HRESULT result, const char *call);
void run_digest(Run *run, const void *bytes, size_t size);
void run_digest_buffer(Run *run, ID3DXBuffer *buffer);

static inline void *bytes_of(ID3DXBuffer *buffer)
{
    return buffer->lpVtbl->GetBufferPointer(buffer);
}

static inline DWORD size_of(ID3DXBuffer *buffer)
{
    return buffer->lpVtbl->GetBufferSize(buffer);
}

/* Fills a lockable 32-bit level with a pattern. */
HRESULT run_paint(Run *run, IDirect3DTexture9 *texture, DWORD flags, uint32_t seed);

/* Draws a slanted, coloured quad in clip space with normals and texture coordinates, moved sideways by `shift`. */
HRESULT run_draw_quad(Run *run, int shift);
