/* The CTAB comment of a shader as a tree of constants, and where each of their components lies in the registers. */
#pragma once

#include "d3dx/shader/comments.h"
#include "d3dx/shader/handle.h"
#include "d3dx/shader/word.h"
#include "raster/base/arena.h"

enum { CONSTANTS_MAX_NODES = 1 << 17, CONSTANTS_MAX_DEPTH = 32 };
/* For the message of a caller that is refused. */
#define CONSTANTS_LIMITS "131072 constants or 32 levels of structs"

typedef struct Constant {
    HandleTag tag;
    bool bound; /* the source gave its register */
    D3DXCONSTANT_DESC desc;
    struct Constant *children; /* an array's elements, or else a struct's members */
    uint32_t child_count;
    uint32_t registers;    /* those that the shader uses; RegisterCount overstates integer ones, as on Windows */
    struct Constant *twin; /* the same variable in a later register set */
} Constant;

typedef struct Constants {
    Tokens table;
    D3DXCONSTANTTABLE_DESC desc;
    Constant *items;
    uint32_t count;
} Constants;

/* The result lives in the arena and points into the table. Gives D3DXERR_INVALIDDATA or E_OUTOFMEMORY, unlogged. */
HRESULT constants_read(Constants *constants, Tokens table, Arena *arena);

/* One past the last register of this set that any constant uses. */
uint32_t constants_end(const Constants *constants, D3DXREGISTER_SET set);

static inline uint32_t register_width(D3DXREGISTER_SET set)
{
    return set == D3DXRS_BOOL ? 1 : 4;
}

static inline D3DXPARAMETER_TYPE register_type(D3DXREGISTER_SET set)
{
    return set == D3DXRS_BOOL ? D3DXPT_BOOL : set == D3DXRS_INT4 ? D3DXPT_INT : D3DXPT_FLOAT;
}

/* What a component holds when no constant covers it. An integer register is a loop's count, start and step. */
static inline Word register_padding(D3DXREGISTER_SET set, uint32_t word)
{
    return (Word){.integer = set == D3DXRS_INT4 && word % 4 == 2};
}

/* The words from the start of a scalar, vector or matrix to one of its components. */
static inline uint32_t constant_place(const D3DXCONSTANT_DESC *desc, uint32_t row, uint32_t column)
{
    bool packed = desc->RegisterSet == D3DXRS_BOOL;
    if (desc->Class == D3DXPC_MATRIX_COLUMNS)
        return column * (packed ? desc->Rows : 4) + row;
    return row * (packed ? desc->Columns : 4) + column;
}

/* Calls the device's SetVertexShaderConstantF or one of its five kin. `target` may also be a state manager. */
#define SET_SHADER_CONSTANTS(target, vertex, set, first, words, count)                               \
    ((set) == D3DXRS_FLOAT4 ? SET_SHADER_CONSTANTS_AS(F, float, target, vertex, first, words, count) \
     : (set) == D3DXRS_INT4 ? SET_SHADER_CONSTANTS_AS(I, int, target, vertex, first, words, count)   \
                            : SET_SHADER_CONSTANTS_AS(B, BOOL, target, vertex, first, words, count))
#define SET_SHADER_CONSTANTS_AS(letter, Type, target, vertex, first, words, count) \
    ((vertex) ? (target)->lpVtbl->SetVertexShaderConstant##letter                  \
              : (target)->lpVtbl->SetPixelShaderConstant##letter)(target, first, (const Type *)(words), count)
