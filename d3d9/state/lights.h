/* The device's lights. Any number may be defined, at any indices; the first eight to be enabled take effect. */
#pragma once

#include "d3d9/state/state.h"

/* What LightEnable defines when it meets a new index: white, and shining along z. */
extern const D3DLIGHT9 lights_default;

/* Returns NULL for an index that was never named. */
Light *lights_find(const DeviceState *state, DWORD index);

/* These define the light if it is new, and return false when memory runs out. */
bool lights_set(DeviceState *state, DWORD index, const D3DLIGHT9 *parameters);
bool lights_enable(DeviceState *state, DWORD index, bool enabled);
