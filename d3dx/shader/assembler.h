/* The shader assembler: preprocessed tokens in, bytecode out. */
#pragma once

#include "d3dx/shader/preprocess.h"

typedef struct Assembled {
    uint32_t *tokens; /* in the translation's memory */
    size_t count;
} Assembled;

/* Only inside a run, which an error ends. The tokens run from the version to the last instruction, and need no
 * TOKEN_END; a ";" among them starts a comment. `flags` may hold D3DXSHADER_SKIPVALIDATION. */
Assembled shader_assemble(Translation *translation, const Token *tokens, uint32_t count, DWORD flags);
