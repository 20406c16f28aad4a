/* What the two halves of the effect writer share. Everything here runs inside a translation. */
#pragma once

#include "d3dx/effect/format.h"
#include "d3dx/effect/write.h"

enum { ERROR_NOT_CONSTANT = 3011, ERROR_BAD_STATE = 3900, ERROR_BAD_VALUE = 3901, ERROR_NO_TECHNIQUE = 3902 };

typedef struct Compiled {
    const HlslExpression *expression;
    HlslCode code;
} Compiled;

typedef struct Writer {
    WriteRequest request;
    Translation *translation;
    Characters heap, body, contents, sources;
    uint32_t content_count, source_count, object_count, state_object_count;
    uint32_t depth;          /* of the initialisers that are being searched for objects */
    LIST(Compiled) compiled; /* shaders that several passes may ask for */
    ID3DXBuffer **out;
} Writer;

/* As a source gives it: see format.h. */
typedef struct StateAddress {
    uint32_t technique, owner, element, state;
} StateAddress;

static inline void put_words(Writer *writer, Characters *to, const uint32_t *words, size_t count)
{
    characters_append(writer->translation, to, words, count * sizeof *words);
}

#define PUT(writer, to, ...) \
    put_words(writer, to, (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

static inline void put_block(Writer *writer, Characters *to, const void *bytes, size_t size)
{
    PUT(writer, to, (uint32_t)size);
    characters_append(writer->translation, to, bytes, size);
    characters_append(writer->translation, to, "\0\0\0", -size % 4);
}

/* Returns the offset. */
static inline uint32_t heap_add(Writer *writer, Characters piece)
{
    const uint32_t offset = writer->heap.count;
    characters_append(writer->translation, &writer->heap, piece.items, piece.count);
    return offset;
}

/* Ends the run if an inner one failed. */
static inline HRESULT writer_check(Writer *writer, HRESULT result)
{
    if (FAILED(result))
        translation_abandon(writer->translation, result);
    return result;
}

/* write.c. The expression's components, or NULL if they are not constant. */
const double *writer_evaluate(Writer *writer, const HlslExpression *expression, HlslUniforms uniforms);
/* What defines each object in a value, in order; NULL for one that nothing does. */
HlslExpressions writer_find_objects(Writer *writer, const HlslExpression *expression);
HlslCode writer_shader(Writer *writer, const HlslExpression *expression, D3DXPARAMETER_TYPE type);

/* write_states.c. A sampler's states come after their count; `sampler` is an HLSL_SAMPLER_STATE or NULL. */
void write_state(Writer *writer, Characters *to, const HlslState *state, StateAddress address, bool of_sampler);
void write_sampler(Writer *writer, Characters *to, const HlslExpression *sampler, StateAddress address);
