/* Turns a parsed effect source into the compiled format. */
#pragma once

#include "d3dx/effect/effect.h"
#include "d3dx/hlsl/hlsl.h"

typedef struct WriteRequest {
    HlslProgram *program;
    DWORD flags;
    /* Leaves out states and shaders, and adds a technique for each function that has a body. */
    bool outline;
    const Effect *values; /* made from the outline: its numbers and strings replace the initialisers. May be NULL. */
} WriteRequest;

/* Gives E_FAIL with the reason among the translation's messages, or E_OUTOFMEMORY. */
HRESULT effect_write(const WriteRequest *request, ID3DXBuffer **file);

/* create.c: parses an effect's source, which in memory may be empty. */
HRESULT effect_parse(Translation *translation, Source source, DWORD flags, HlslProgram **program);

/* compiler.c */
HRESULT effect_compiler_create(const char *call, Source source, DWORD flags, ID3DXEffectCompiler **out,
                               ID3DXBuffer **messages);
