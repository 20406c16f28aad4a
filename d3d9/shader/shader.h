/* Vertex and pixel shader objects. One keeps its validated bytecode, and is lowered only when a draw needs it. */
#pragma once

#include "d3d9/com/object.h"
#include "raster/base/array.h"
#include "raster/bytecode/bytecode.h"

/* Limits on a shader once every call has been replaced by its subroutine. */
enum { SHADER_MAX_INLINED = 1 << 17, SHADER_MAX_DEPTH = 96 };

/* A def, defi or defb. */
typedef struct ShaderDefinition {
    BcFile file;
    uint32_t index;
    uint32_t bits[4];
} ShaderDefinition;

/* An integer or boolean constant. */
typedef struct FlowConstant {
    BcFile file;
    uint32_t index;
} FlowConstant;

typedef struct Shader {
    Child child;
    uint64_t serial; /* never 0, and never used twice */
    const BcProfile *profile;
    uint32_t *tokens;
    size_t token_count;

    /* In a call, the label's index has become the place of the label in `code`. */
    ARRAY(BcInstruction) code, declarations;
    ARRAY(ShaderDefinition) definitions;
    ARRAY(FlowConstant) flow_constants; /* those that it reads and does not define */

    uint32_t samplers;       /* one bit for each that it reads */
    uint32_t coordinates;    /* one bit for each set of texture coordinates that a pixel shader reads */
    uint32_t defined_floats; /* one more than the highest that it defines */
    bool indexes_floats;     /* it reads c[a0.x] or c[aL] */
    bool needs_software;     /* it names constants that only software vertex processing has */
} Shader;

/* The last definition of a constant, or NULL. */
const ShaderDefinition *shader_definition(const Shader *shader, BcFile file, uint32_t index);

/* A constant's place among `flow_constants`, or their count. */
size_t shader_flow_place(const Shader *shader, BcFile file, uint32_t index);

HRESULT WINAPI device_create_vertex_shader(IDirect3DDevice9Ex *iface, const DWORD *function,
                                           IDirect3DVertexShader9 **shader);
HRESULT WINAPI device_create_pixel_shader(IDirect3DDevice9Ex *iface, const DWORD *function,
                                          IDirect3DPixelShader9 **shader);
