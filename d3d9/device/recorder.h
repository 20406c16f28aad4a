/* The bridge from a device's state to the renderer's.
 *
 * The recorder keeps one RasterState. Before a draw it translates the groups whose dirty flags are up, and only the
 * samplers and streams that the program reads. The renderer in turn copies only what was translated. */
#pragma once

#include "d3d9/device/device.h"
#include "d3d9/shader/programs.h"
#include "raster/include/raster.h"

typedef struct Recorder {
    RasterState raster;
    Programs *programs;
    ProgramUse use;
    const FormatInfo *depth_format; /* of the depth buffer, if draws can use it */
    bool depth_is_small;            /* it does not cover the render targets */
    bool multisampled;
    bool is_inspected;  /* draws go through inspect_draw */
    uint32_t instances; /* of an indexed draw */
} Recorder;

/* Sets up the device's state and its recorder. Returns false when memory runs out. */
bool recorder_create(Device *device);

/* Returns the state to its defaults, ends the scene and abandons a state block that is being recorded. */
void recorder_reset(Device *device, bool has_depth_buffer);

/* Also takes a device whose recorder_create failed or was never called. */
void recorder_destroy(Device *device);

/* Brings `raster` up to date for a draw. The state must have a layout. Call this in the renderer's floating-point mode.
 */
HRESULT recorder_prepare(Device *device);

/* The same for ProcessVertices. `slots` is filled as by programs_prepare_processing. */
HRESULT recorder_prepare_processing(Device *device, const VertexLayout *output, uint8_t slots[MAXD3DDECLLENGTH]);
