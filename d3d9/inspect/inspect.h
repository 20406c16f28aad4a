/* The frame inspector's half in the library: it records one frame for `soft9 inspect`, as SOFT9_INSPECT asks.
 *
 * Calls come from the trace. Facts about a draw come from the renderer itself, which has no code for them in its loops:
 * the draw is run again on scratch targets, with its tests switched on one by one (verdicts.c) and with programs that
 * output what is to be known (probes.c). */
#pragma once

#include "d3d9/device/device.h"
#include "d3d9/trace/trace.h"
#include "raster/base/env.h"
#include "raster/include/raster.h"

static inline bool inspect_is_on(void)
{
    return env_get()->inspect;
}

/* Whether the frame that is being drawn is the one to inspect. */
bool inspect_is_recording(void);

/* Stands in for raster_draw. Like inspect_present, it is called inside the device's gate. */
bool inspect_draw(Device *device, const RasterDraw *draw);

/* Counts a frame, and writes the recording after the inspected one. */
void inspect_present(Device *device, struct Surface *back_buffer);

/* These do nothing in other frames. A rejection comes before its call, which comes when it has returned. */
void inspect_rejection(const char *reason);
void inspect_call(const TraceCall *call, const TraceValue *arguments, bool succeeded, const char *line);

typedef enum InspectMarker { INSPECT_BEGIN_GROUP, INSPECT_END_GROUP, INSPECT_MARKER } InspectMarker;
void inspect_marker(InspectMarker kind, D3DCOLOR colour, const WCHAR *name);
