/* The compiled effect format, fx_2_0. Everything is a 32-bit word; offsets count bytes from the heap's start.
 *
 *     file        FX_SIGNATURE, the heap's size, the heap; the counts of parameters, techniques, state objects and
 *                 objects; parameters; techniques; the counts of contents and of sources; contents; sources
 *     parameter   type offset, value offset, flags, annotation count, annotations
 *     annotation  type offset, value offset
 *     technique   name offset, annotation count, pass count, annotations, passes
 *     pass        name offset, annotation count, state count, annotations, states
 *     state       its number in the state table, its index, type offset, value offset
 *     content     an object's number, then a block: its string or its shader
 *     source      technique, pass, FX_NONE, state; or FX_NONE, parameter, sampler, state; then an FxSource and a block
 *     block       a size in bytes, then the bytes, padded to whole words
 *
 * In the heap, a name is a block. A type is a D3DXPARAMETER_TYPE, a class, the offsets of a name and a semantic, and an
 * element count; then two sizes for numbers, or a member count and the members' types. A value is numbers by rows, an
 * object's number, or a sampler's state count and states. */
#pragma once

#define FX_SIGNATURE 0xfeff0901u
#define FX_NONE 0xffffffffu
#define FX_MAX_LITERAL_NUMBERS (4u * 8192)

/* Where a state that is no literal gets its value. */
typedef enum FxSource {
    FX_CODE,      /* a shader, or an expression; a matrix comes out by columns, one to a register */
    FX_PARAMETER, /* a parameter's path */
    FX_SELECTOR,  /* a block with an array's path, then the expression of the index */
} FxSource;
