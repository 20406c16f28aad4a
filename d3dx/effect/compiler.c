/* ID3DXEffectCompiler: a parsed source, and an effect without a device that was loaded from its outline. The methods
 * that it shares with ID3DXEffect work on that effect, whose values then become the compiled file's. */
#include "d3dx/effect/methods.h"
#include "d3dx/effect/write.h"

typedef struct Compiler {
    Effect effect;
    Translation translation;
    HlslProgram *program;
    double **literals; /* room for each literal parameter's components, or NULL */
} Compiler;

static HlslVariable *variable_of(const Compiler *compiler, const Parameter *parameter)
{
    HlslVariable **global = compiler->program->globals.items;
    for (uint32_t left = parameter->ordinal; !((*global)->modifiers & HLSL_UNIFORM) || --left > 0;)
        global++;
    return *global;
}

static HRESULT WINAPI compiler_SetLiteral(ID3DXEffectCompiler *self, D3DXHANDLE handle, BOOL literal)
{
    Compiler *compiler = (Compiler *)self;
    const Parameters all = compiler->effect.parameters;
    FIND_PARAMETER(parameter, self, handle);
    REJECT_IF(parameter < all.items || parameter >= all.items + all.count || parameter->holds ||
                  parameter->desc.Flags & D3DX_PARAMETER_SHARED,
              D3DERR_INVALIDCALL, "'%s' is not a whole, unshared parameter of numbers", parameter->desc.Name);
    double **room = &compiler->literals[parameter - all.items];
    if (literal && !*room)
        TRY(EFFECT_NEW(&compiler->effect, *room, parameter->desc.Bytes / sizeof(Word)));
    variable_of(compiler, parameter)->literal_value = literal ? *room : nullptr;
    parameter->desc.Flags = literal ? D3DX_PARAMETER_LITERAL : 0;
    return D3D_OK;
}

static HRESULT WINAPI compiler_GetLiteral(ID3DXEffectCompiler *self, D3DXHANDLE handle, BOOL *literal)
{
    FIND_PARAMETER(parameter, self, handle);
    REJECT_IF(!literal, D3DERR_INVALIDCALL, "the output is NULL");
    *literal = (parameter->root->desc.Flags & D3DX_PARAMETER_LITERAL) != 0;
    return D3D_OK;
}

static void refresh_literals(Compiler *compiler)
{
    for (uint32_t i = 0; i < compiler->effect.parameters.count; i++) {
        if (!compiler->literals[i])
            continue;
        FOR_EACH_LEAF (leaf, &compiler->effect.parameters.items[i]) {
            const Word *words = parameter_data(leaf);
            for (uint32_t word = 0; word < leaf->desc.Bytes / sizeof(Word); word++)
                compiler->literals[i][leaf->offset / sizeof(Word) + word] = word_number(words[word], leaf->desc.Type);
        }
    }
}

/* Hands over the messages since the last call, and keeps the parsed source. */
static HRESULT finish(Compiler *compiler, const char *method, HRESULT result, ID3DXBuffer **messages)
{
    Translation report = {.messages = compiler->translation.messages};
    compiler->translation.messages = (Text){};
    compiler->translation.warning_count = 0;
    return translation_finish(&report, method, result, messages);
}

static HRESULT WINAPI compiler_CompileEffect(ID3DXEffectCompiler *self, DWORD flags, ID3DXBuffer **effect,
                                             ID3DXBuffer **messages)
{
    Compiler *compiler = (Compiler *)self;
    if (messages)
        *messages = nullptr;
    REJECT_IF(!effect, D3DERR_INVALIDCALL, "the output is NULL");
    *effect = nullptr;
    refresh_literals(compiler);
    const WriteRequest request = {compiler->program, flags | compiler->effect.options.flags,
                                  .values = &compiler->effect};
    return finish(compiler, __func__, effect_write(&request, effect), messages);
}

static const HlslFunction *nth_function(const HlslProgram *program, size_t index)
{
    HlslFunction **function = program->functions.items;
    while (!(*function)->body || index-- > 0)
        function++;
    return *function;
}

static HRESULT WINAPI compiler_CompileShader(ID3DXEffectCompiler *self, D3DXHANDLE handle, const char *profile,
                                             DWORD flags, ID3DXBuffer **shader, ID3DXBuffer **messages,
                                             ID3DXConstantTable **constants)
{
    Compiler *compiler = (Compiler *)self;
    HAND_OUT(shader, nullptr);
    HAND_OUT(messages, nullptr);
    HAND_OUT(constants, nullptr);
    const Technique *entry = effect_find_function(&compiler->effect, handle);
    REJECT_IF(!entry, D3DERR_INVALIDCALL, "there is no function '%s'", handle_label(handle));
    REJECT_IF(!profile, D3DERR_INVALIDCALL, "the profile is NULL");
    const HlslFunction *function = nth_function(compiler->program, (size_t)(entry - compiler->effect.functions.items));
    refresh_literals(compiler);
    HlslCode code;
    const HlslRequest request = {function, profile, flags | compiler->effect.options.flags, function->where};
    TRY(finish(compiler, __func__, hlsl_compile(compiler->program, &request, &code), messages));
    return hlsl_hand_out(code, shader, constants);
}

static void compiler_destroy(void *object)
{
    effect_destroy(object);
    translation_destroy(&((Compiler *)object)->translation);
}

D3DX_DEFINE_IUNKNOWN(ID3DXBaseEffect)

#define INTERFACE ID3DXEffectCompiler
static const struct {
    ID3DXBaseEffectVtbl base;
    SOFT9_ID3DXEFFECTCOMPILER_METHODS
} compiler_vtable = {BASE_VTABLE, compiler_SetLiteral, compiler_GetLiteral, compiler_CompileEffect,
                     compiler_CompileShader};
#undef INTERFACE
static_assert(sizeof compiler_vtable == sizeof(ID3DXEffectCompilerVtbl), "a compiler's methods follow the shared ones");

static const D3dxClass compiler_class = {
    &compiler_vtable, sizeof(Compiler), {&IID_ID3DXEffectCompiler}, compiler_destroy};

HRESULT effect_compiler_create(const char *call, Source source, DWORD flags, ID3DXEffectCompiler **out,
                               ID3DXBuffer **messages)
{
    HAND_OUT(out, nullptr);
    HAND_OUT(messages, nullptr);
    REJECT_IF_IN(call, !source.file.pointer || !out, D3DERR_INVALIDCALL, "the source or the output is NULL");
    SCOPED Compiler *compiler = d3dx_object_create(&compiler_class);
    if (!compiler)
        return E_OUTOFMEMORY;
    Effect *effect = &compiler->effect;
    effect->options.flags = flags;

    SCOPED ID3DXBuffer *outline = nullptr;
    HRESULT result = effect_parse(&compiler->translation, source, flags, &compiler->program);
    if (SUCCEEDED(result))
        result = effect_write(&(WriteRequest){compiler->program, flags, .outline = true}, &outline);
    TRY(finish(compiler, call, result, messages));
    TRY(effect_load(effect, call, ID3DXBuffer_GetBufferPointer(outline), ID3DXBuffer_GetBufferSize(outline)));
    TRY(EFFECT_NEW(effect, compiler->literals, effect->parameters.count));

    const uint32_t technique_count = compiler->program->techniques.count;
    effect->functions =
        (Techniques){effect->techniques.items + technique_count, effect->techniques.count - technique_count};
    effect->techniques.count = technique_count;
    HAND_OUT(out, compiler);
    return D3D_OK;
}
