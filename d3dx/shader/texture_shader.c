/* ID3DXTextureShader: a tx_1_0 program for the preshader machine, and a constant table that writes to a buffer. */
#include "d3dx/shader/texture_shader.h"

#include "d3dx/common/buffer.h"
#include "d3dx/common/fp_scope.h"
#include "d3dx/common/scope.h"
#include "d3dx/shader/constant_table.h"
#include "d3dx/shader/preshader.h"
#include "raster/base/log.h"

#include <stdlib.h>

struct TextureShader {
    D3dxObject object;
    Arena arena;
    ID3DXBuffer *function;
    Preshader program;
    ID3DXConstantTable *constants;
    ID3DXBuffer *registers;
};

/* ---- Running ---- */

typedef double Lanes[PRESHADER_WIDE];

static void fill_table(const Preshader *program, Lanes *slots, PreshaderTable table, const float *values, size_t count)
{
    for (size_t slot = 0; slot < MIN(count, program->size[table]); slot++)
        for (size_t lane = 0; lane < PRESHADER_WIDE; lane++)
            slots[program->start[table] + slot][lane] = values[slot];
}

static void run_lanes(const Preshader *program, Lanes *slots, const D3DXVECTOR3 *positions, size_t count,
                      D3DXVECTOR4 *colours)
{
    Lanes *inputs = slots + program->start[PRESHADER_INPUTS], *outputs = slots + program->start[PRESHADER_OUT_FLOAT];
    for (size_t axis = 0; axis < 3; axis++)
        for (size_t lane = 0; lane < count; lane++)
            inputs[axis][lane] = ((const float *)&positions[lane])[axis];
    preshader_run_wide(program, *slots);
    for (size_t channel = 0; channel < 4; channel++)
        for (size_t lane = 0; lane < count; lane++)
            ((float *)&colours[lane])[channel] = (float)outputs[channel][lane];
}

bool texture_shader_run(const TextureShader *shader, const D3DXVECTOR3 *positions, size_t count, D3DXVECTOR3 texel_size,
                        D3DXVECTOR4 *colours)
{
    D3DX_FP_SCOPE;
    const Preshader *program = &shader->program;
    Lanes *slots = calloc(program->slot_count, sizeof *slots);
    if (!slots)
        return false;
    for (size_t slot = 0; slot < program->slot_count; slot++)
        for (size_t lane = 0; lane < PRESHADER_WIDE; lane++)
            slots[slot][lane] = program->slots[slot];
    fill_table(program, slots, PRESHADER_CONSTANTS, ID3DXBuffer_GetBufferPointer(shader->registers),
               ID3DXBuffer_GetBufferSize(shader->registers) / sizeof(float));
    const float inputs[8] = {[4] = texel_size.x, texel_size.y, texel_size.z};
    fill_table(program, slots, PRESHADER_INPUTS, inputs, COUNT_OF(inputs));
    for (size_t done = 0; done < count; done += PRESHADER_WIDE)
        run_lanes(program, slots, positions + done, MIN(count - done, PRESHADER_WIDE), colours + done);
    free(slots);
    return true;
}

/* ---- Methods ---- */

static HRESULT WINAPI shader_GetFunction(ID3DXTextureShader *self, ID3DXBuffer **function)
{
    REJECT_IF(!function, D3DERR_INVALIDCALL, "the output is NULL");
    *function = d3dx_retain(((TextureShader *)self)->function);
    return D3D_OK;
}

static HRESULT WINAPI shader_GetConstantBuffer(ID3DXTextureShader *self, ID3DXBuffer **constants)
{
    REJECT_IF(!constants, D3DERR_INVALIDCALL, "the output is NULL");
    *constants = d3dx_retain(((TextureShader *)self)->registers);
    return D3D_OK;
}

/* The other methods are the constant table's, whose setters here need no device. */
// clang-format off
#define EACH_TABLE_METHOD(X)                                                                                          \
    X(HRESULT, GetDesc, (, D3DXCONSTANTTABLE_DESC *desc), desc)                                                       \
    X(HRESULT, GetConstantDesc, (, D3DXHANDLE handle, D3DXCONSTANT_DESC *descs, UINT *count), handle, descs, count)   \
    X(D3DXHANDLE, GetConstant, (, D3DXHANDLE handle, UINT index), handle, index)                                      \
    X(D3DXHANDLE, GetConstantByName, (, D3DXHANDLE handle, const char *name), handle, name)                           \
    X(D3DXHANDLE, GetConstantElement, (, D3DXHANDLE handle, UINT index), handle, index)                               \
    X(HRESULT, SetDefaults, (), nullptr)                                                                              \
    SET_ONE(X, SetBool, BOOL)                                                                                         \
    SET_ONE(X, SetInt, INT)                                                                                           \
    SET_ONE(X, SetFloat, FLOAT)                                                                                       \
    SET_ONE(X, SetVector, const D3DXVECTOR4 *)                                                                        \
    SET_ONE(X, SetMatrix, const D3DXMATRIX *)                                                                         \
    SET_ONE(X, SetMatrixTranspose, const D3DXMATRIX *)                                                                \
    SET_MANY(X, SetValue, const void *)                                                                               \
    SET_MANY(X, SetBoolArray, const BOOL *)                                                                           \
    SET_MANY(X, SetIntArray, const INT *)                                                                             \
    SET_MANY(X, SetFloatArray, const FLOAT *)                                                                         \
    SET_MANY(X, SetVectorArray, const D3DXVECTOR4 *)                                                                  \
    SET_MANY(X, SetMatrixArray, const D3DXMATRIX *)                                                                   \
    SET_MANY(X, SetMatrixPointerArray, const D3DXMATRIX **)                                                           \
    SET_MANY(X, SetMatrixTransposeArray, const D3DXMATRIX *)                                                          \
    SET_MANY(X, SetMatrixTransposePointerArray, const D3DXMATRIX **)
// clang-format on
#define SET_ONE(X, name, Type) X(HRESULT, name, (, D3DXHANDLE handle, Type value), nullptr, handle, value)
#define SET_MANY(X, name, Type) \
    X(HRESULT, name, (, D3DXHANDLE handle, Type values, UINT count), nullptr, handle, values, count)

#define UNWRAP(...) __VA_ARGS__
#define DEFINE_METHOD(Result, name, parameters, ...)                                       \
    static Result WINAPI shader_##name(ID3DXTextureShader *self UNWRAP parameters)         \
    {                                                                                      \
        return ID3DXConstantTable_##name(((TextureShader *)self)->constants, __VA_ARGS__); \
    }
#define LIST_METHOD(Result, name, ...) .name = shader_##name,

EACH_TABLE_METHOD(DEFINE_METHOD)
D3DX_DEFINE_IUNKNOWN(ID3DXTextureShader)

static const ID3DXTextureShaderVtbl shader_vtable = {
    D3DX_IUNKNOWN_ENTRIES(ID3DXTextureShader), .GetFunction = shader_GetFunction,
    .GetConstantBuffer = shader_GetConstantBuffer, EACH_TABLE_METHOD(LIST_METHOD)};

/* ---- Creation ---- */

static void shader_destroy(void *object)
{
    TextureShader *shader = object;
    arena_free(&shader->arena);
    d3dx_release(shader->function);
    d3dx_release(shader->constants);
    d3dx_release(shader->registers);
}

static const D3dxClass shader_class = {
    &shader_vtable, sizeof(TextureShader), {&IID_ID3DXTextureShader}, shader_destroy};

const TextureShader *texture_shader_from_interface(ID3DXTextureShader *shader)
{
    return d3dx_object_cast(shader, &shader_class);
}

HRESULT WINAPI D3DXCreateTextureShader(const DWORD *function, ID3DXTextureShader **out)
{
    REJECT_IF(!function || !out, D3DERR_INVALIDCALL, "the function or the output is NULL");
    const size_t size = function[0] == TEXTURE_SHADER_VERSION ? D3DXGetShaderSize(function) : 0;
    REJECT_IF(!size, D3DXERR_INVALIDDATA, "the function is no tx_1_0 shader");
    SCOPED TextureShader *shader = d3dx_object_create(&shader_class);
    if (!shader)
        return E_OUTOFMEMORY;
    TRY(d3dx_buffer_copy(function, size, &shader->function));
    const Tokens code = {ID3DXBuffer_GetBufferPointer(shader->function), size / sizeof(DWORD)};

    const HRESULT result = preshader_read(&shader->program, code, &shader->arena);
    REJECT_IF(result == D3DXERR_INVALIDDATA, result,
              "the shader's code is malformed, or has more than " PRESHADER_LIMITS);
    TRY(result);
    TRY(constant_table_create_buffered(tokens_find_comment(code, FOURCC_CTAB), &shader->constants, &shader->registers));
    HAND_OUT(out, shader);
    return D3D_OK;
}
