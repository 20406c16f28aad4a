/* The rules of D3DPRESENT_PARAMETERS, for CreateDevice, Reset and CreateAdditionalSwapChain. */
#pragma once

#include "d3d9/com/object.h"

/* Checks the parameters and fills in the size, format and count that were left for the device to choose. */
HRESULT parameters_complete(Device *device, D3DPRESENT_PARAMETERS *parameters);

/* The Ex methods take a mode exactly when they go full screen, and it must agree with the parameters. */
HRESULT parameters_check_mode(const Gate *gate, const D3DPRESENT_PARAMETERS *parameters, const D3DDISPLAYMODEEX *mode);

/* The format that the display has when a back buffer fills it. */
static inline D3DFORMAT parameters_display_format(const D3DPRESENT_PARAMETERS *parameters)
{
    return parameters->BackBufferFormat == D3DFMT_A8R8G8B8 ? D3DFMT_X8R8G8B8 : parameters->BackBufferFormat;
}

/* How many refreshes a Present lasts; 0 for no wait. */
unsigned parameters_interval(const D3DPRESENT_PARAMETERS *parameters);
