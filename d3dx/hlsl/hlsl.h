/* The HLSL compiler, as the rest of D3DX sees it. docs/hlsl.md describes its stages.
 *
 * Each call returns S_OK, E_FAIL with the reason among the translation's messages, or E_OUTOFMEMORY, and may be made
 * outside or inside a translation_run. What it hands out lives in the translation's memory. */
#pragma once

#include "d3dx/hlsl/syntax.h"
#include "d3dx/shader/preprocess.h"

/* Tells whether `name` is one of the words that `state` takes, such as Linear for MinFilter. Both ignore case. */
typedef bool HlslStateWord(const char *state, const char *name, uint32_t *value);

/* Preprocesses, parses and checks a source; D3DXERR_INVALIDDATA means that it could not be opened. `flags` are
 * D3DXSHADER flags. Words of states become HLSL_NUMBERs of type uint. Without `state_word`, techniques, annotations
 * and state blocks are skipped unread, as a lone shader needs. */
HRESULT hlsl_parse(Translation *translation, const Source *source, DWORD flags, HlslStateWord *state_word,
                   HlslProgram **program);

/* The last function of that name that has a body, or NULL. */
HlslFunction *hlsl_find_function(const HlslProgram *program, const char *name);

typedef enum HlslUniforms {
    HLSL_UNIFORMS_UNKNOWN,  /* for states, which follow their parameters */
    HLSL_UNIFORMS_DEFAULTS, /* for initialisers: a uniform stands for its own initialiser, or for zero */
} HlslUniforms;

/* Fills in one value for each of the expression's components (0 for objects). Returns S_FALSE, with no message,
 * when it is not constant. */
HRESULT hlsl_evaluate(HlslProgram *program, const HlslExpression *expression, HlslUniforms uniforms, double *values);

typedef struct HlslCode {
    const DWORD *tokens;
    uint32_t count; /* the end token included */
} HlslCode;

typedef struct HlslRequest {
    const HlslFunction *function;
    const char *profile; /* a vertex or pixel shader's, or tx_1_0 */
    DWORD flags;
    SourceLocation where;
    /* From an HLSL_COMPILE: the values of the uniform parameters. Such a shader may carry a preshader. With NULL,
     * uniform parameters go into the constant table as $name. */
    const HlslExpressions *arguments;
} HlslRequest;

HRESULT hlsl_compile(HlslProgram *program, const HlslRequest *request, HlslCode *code);
/* Gives the application a copy of the code, and its constant table. Either output may be NULL. */
HRESULT hlsl_hand_out(HlslCode code, ID3DXBuffer **shader, ID3DXConstantTable **constants);

/* Preshader code for a numeric expression over the uniforms: an 'FX' version token, then CTAB, CLIT and FXLC
 * comments. Component n of the expression goes to float n of the output registers. */
HRESULT hlsl_compile_expression(HlslProgram *program, const HlslExpression *expression, HlslCode *code);
