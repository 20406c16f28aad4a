/* Vertex and pixel shader objects. One keeps its validated bytecode, and is lowered only when a draw needs it. */
#pragma once

#include "d3d9/com/object.h"
#include "raster/base/array.h"
#include "raster/bytecode/bytecode.h"

typedef struct ShaderDefinition {
    uint32_t index;
    float value[4];
} ShaderDefinition;

typedef struct Shader {
    Child child;
    uint64_t serial; /* never 0, and never used twice */
    const BcProfile *profile;
    uint32_t *tokens;
    size_t token_count;

    uint32_t samplers;              /* one bit for each that it reads */
    uint32_t integers, booleans;    /* one more than the highest of each that it reads */
    bool indexes_floats;            /* it reads c[a0.x] or c[aL] */
    bool needs_software;            /* it names constants that only software vertex processing has */
    ARRAY(ShaderDefinition) floats; /* its def instructions, in order */
} Shader;

HRESULT WINAPI device_create_vertex_shader(IDirect3DDevice9Ex *iface, const DWORD *function,
                                           IDirect3DVertexShader9 **shader);
HRESULT WINAPI device_create_pixel_shader(IDirect3DDevice9Ex *iface, const DWORD *function,
                                          IDirect3DPixelShader9 **shader);
