/* From the state of a device to the program that a draw runs.
 *
 * The states that shape a program are packed into a key (key.h), and each key is linked once (link.h). The states that
 * are only its inputs become uniform blocks (uniforms.h). Both are redone only when the dirty flags say so. */
#pragma once

#include "d3d9/device/device.h"
#include "raster/include/state.h"

typedef struct Programs Programs;

/* What the current program touches, one bit for each. */
typedef struct ProgramUse {
    uint32_t samplers; /* numbered as in DeviceState */
    uint32_t targets;  /* the others must be left as they are */
} ProgramUse;

Programs *programs_create(void); /* NULL without memory */
void programs_destroy(Programs *programs);

/* Call before every draw, with a declaration set, and always with the same RasterState. It reads the state's dirty
 * flags but leaves them up. In `raster` it keeps `program`, `attributes`, `uniforms`, and the slot masks and
 * `wrap_components` of `geometry` current, and raises their dirty bits. A failure is logged. */
HRESULT programs_prepare(Programs *programs, Device *device, RasterState *raster, ProgramUse *use);

/* What the program of the last programs_prepare was made from. */
const struct ProgramKey *programs_key(const Programs *programs);
const struct KeySource *programs_source(const Programs *programs);

/* programs_prepare for ProcessVertices. `slots` gets, for each element of `output`, the slot of RasterVertex that holds
 * it, or PROGRAMS_NO_SLOT. With fog enabled, the specular alpha is the fog factor. */
enum { PROGRAMS_NO_SLOT = 0xff };
HRESULT programs_prepare_processing(Programs *programs, Device *device, RasterState *raster, ProgramUse *use,
                                    const VertexLayout *output, uint8_t slots[MAXD3DDECLLENGTH]);
