/* Creates an effect's shaders and binds their constants, and those of its expressions, to parameters by name.
 *
 * A binding is a list of moves, so that sending a parameter needs no knowledge of types or packing. A constant that no
 * parameter matches is not sent; that happens to a shared shader that came from another effect. */
#include "d3dx/effect/effect.h"
#include "raster/bytecode/bytecode.h"

typedef struct Linker {
    Effect *effect;
    const char *call;
    /* Of the constant or the shader that is being bound. */
    ARRAY(Move) moves;
    ARRAY(Binding) bindings;
    ARRAY(SamplerBinding) samplers;
    bool vertex;
} Linker;

/* Moves a list into the effect's arena. */
#define KEEP(linker, pointer, length, list)                                                   \
    do {                                                                                      \
        (pointer) = keep((linker)->effect, (list).items, (list).count, sizeof *(list).items); \
        (length) = (uint32_t)(list).count;                                                    \
        (list).count = 0;                                                                     \
        if (!(pointer))                                                                       \
            return E_OUTOFMEMORY;                                                             \
    } while (0)

static void *keep(Effect *effect, const void *items, size_t count, size_t size)
{
    void *copy = effect_allocate(effect, count, size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

static HRESULT checked(const Linker *linker, HRESULT result, const char *what, const char *limits)
{
    REJECT_IF_IN(linker->call, result == D3DXERR_INVALIDDATA, result,
                 "%s of the compiled effect is malformed, or has more than %s", what, limits);
    return result;
}

static bool bind_numbers(Linker *linker, const Constant *constant, const Parameter *leaf)
{
    const D3DXCONSTANT_DESC *desc = &constant->desc;
    const uint32_t width = register_width(desc->RegisterSet);
    for (uint32_t row = 0; row < MIN(desc->Rows, leaf->desc.Rows); row++) {
        for (uint32_t column = 0; column < MIN(desc->Columns, leaf->desc.Columns); column++) {
            const uint32_t place = constant_place(desc, row, column);
            const Move move = {leaf->offset / sizeof(Word) + row * leaf->desc.Columns + column,
                               desc->RegisterIndex * width + place, leaf->desc.Type};
            if (place < constant->registers * width && !array_push(&linker->moves, move))
                return false;
        }
    }
    return true;
}

static bool bind_tree(Linker *linker, const Constant *constant, const Parameter *parameter)
{
    if (!constant->registers)
        return true;
    /* A constant table does not tell an array of one from its element. */
    if (parameter->desc.Elements && constant->desc.Elements == 1)
        parameter = &parameter->children.items[0];
    if (constant->child_count || parameter->children.items) {
        for (uint32_t i = 0; i < MIN(constant->child_count, parameter->children.count); i++)
            if (!bind_tree(linker, &constant->children[i], &parameter->children.items[i]))
                return false;
        return true;
    }
    if (constant->desc.RegisterSet == D3DXRS_SAMPLER && parameter->holds == HOLDS_SAMPLER) {
        const uint32_t index = constant->desc.RegisterIndex + (linker->vertex ? D3DVERTEXTEXTURESAMPLER0 : 0);
        return array_push(&linker->samplers, (SamplerBinding){parameter, index});
    }
    return constant->desc.Class >= D3DXPC_OBJECT || parameter->holds || bind_numbers(linker, constant, parameter);
}

static HRESULT bind_constant(Linker *linker, const Constant *constant, const Parameter *parameter)
{
    if (!bind_tree(linker, constant, parameter))
        return E_OUTOFMEMORY;
    if (!linker->moves.count)
        return D3D_OK;
    Binding binding = {parameter->root, constant->desc.RegisterSet, constant->desc.RegisterIndex, constant->registers};
    for (size_t i = 0; i < linker->moves.count; i++)
        binding.converts |= linker->moves.items[i].type != register_type(binding.set);
    KEEP(linker, binding.moves, binding.move_count, linker->moves);
    return array_push(&linker->bindings, binding) ? D3D_OK : E_OUTOFMEMORY;
}

static HRESULT link_expression(Linker *linker, Expression *expression)
{
    TRY(checked(linker, preshader_read(&expression->program, expression->code, &linker->effect->arena), "an expression",
                PRESHADER_LIMITS));
    const Constants *constants = &expression->program.constants;
    for (const Constant *constant = constants->items; constant && constant < constants->items + constants->count;
         constant++) {
        const Parameter *parameter = effect_find_path(linker->effect, constant->desc.Name);
        if (!parameter || constant->desc.RegisterSet != D3DXRS_FLOAT4)
            continue;
        REJECT_IF_IN(linker->call, parameter->root->skipped, D3DERR_INVALIDCALL,
                     "skip_constants names '%s', which an expression reads", parameter->desc.Name);
        TRY(bind_constant(linker, constant, parameter));
    }
    KEEP(linker, expression->inputs.items, expression->inputs.count, linker->bindings);
    return D3D_OK;
}

/* A binding without a parameter for each register that the preshader writes. */
static HRESULT bind_preshader_outputs(Linker *linker, const Preshader *program, D3DXREGISTER_SET set)
{
    const PreshaderTable table = preshader_output_table(set);
    for (uint32_t index = 0; index < program->size[table] / 4; index++) {
        const bool *written = &program->written[program->start[table] + 4 * index];
        if (memchr(written, true, 4) && !array_push(&linker->bindings, (Binding){nullptr, set, index, 1}))
            return E_OUTOFMEMORY;
    }
    return D3D_OK;
}

static int compare_bindings(const void *first, const void *second)
{
    const Binding *a = first, *b = second;
    return a->set != b->set ? (int)a->set - (int)b->set : (int)a->first - (int)b->first;
}

static HRESULT bind_shader_constants(Linker *linker, Tokens table, Arena *scratch)
{
    Constants constants = {};
    if (table.items)
        TRY(checked(linker, constants_read(&constants, table, scratch), "a constant table", CONSTANTS_LIMITS));
    for (uint32_t i = 0; i < constants.count; i++) {
        const Constant *constant = &constants.items[i];
        const Parameter *parameter = effect_find_path(linker->effect, constant->desc.Name);
        if (parameter && !parameter->root->skipped)
            TRY(bind_constant(linker, constant, parameter));
        else if (parameter)
            REJECT_IF_IN(linker->call, !constant->bound, D3DERR_INVALIDCALL,
                         "skip_constants names '%s', which has no register() of its own", parameter->desc.Name);
    }
    return D3D_OK;
}

static HRESULT allocate_registers(Linker *linker, Shader *shader, D3DXREGISTER_SET set)
{
    uint32_t words = 0;
    for (uint32_t i = 0; i < shader->bindings.count; i++) {
        const Binding *binding = &shader->bindings.items[i];
        if (binding->set == set)
            words = MAX(words, (binding->first + binding->count) * register_width(set));
    }
    TRY(EFFECT_NEW(linker->effect, shader->registers[set], words));
    for (uint32_t i = 0; set == D3DXRS_INT4 && i < words; i++)
        shader->registers[set][i] = register_padding(set, i);
    return D3D_OK;
}

static HRESULT link_shader(Linker *linker, Shader *shader)
{
    SCOPED_ARENA(scratch);
    const Tokens code = {shader->code->tokens, shader->code->count};
    const Tokens preshader = tokens_find_comment(code, MAKEFOURCC('P', 'R', 'E', 'S'));
    if (preshader.items) {
        TRY(EFFECT_NEW(linker->effect, shader->preshader, 1));
        shader->preshader->code = preshader;
        TRY(link_expression(linker, shader->preshader));
        for (D3DXREGISTER_SET set = D3DXRS_BOOL; set < D3DXRS_SAMPLER; set++)
            TRY(bind_preshader_outputs(linker, &shader->preshader->program, set));
    }
    linker->vertex = shader->vertex;
    TRY(bind_shader_constants(linker, tokens_find_comment(code, FOURCC_CTAB), &scratch));
    KEEP(linker, shader->bindings.items, shader->bindings.count, linker->bindings);
    KEEP(linker, shader->samplers, shader->sampler_count, linker->samplers);
    qsort(shader->bindings.items, shader->bindings.count, sizeof(Binding), compare_bindings);
    for (D3DXREGISTER_SET set = D3DXRS_BOOL; set < D3DXRS_SAMPLER; set++)
        TRY(allocate_registers(linker, shader, set));
    return D3D_OK;
}

/* Code that the device refuses is no error here: the techniques that use it fail to validate. */
static HRESULT create_object(IDirect3DDevice9 *device, ShaderCode *code, bool vertex)
{
    if (code->object || code->users > 1 || !bc_measure(code->tokens, code->count))
        return D3D_OK;
    IDirect3DVertexShader9 *vertex_shader = nullptr;
    IDirect3DPixelShader9 *pixel_shader = nullptr;
    const DWORD *tokens = (const DWORD *)code->tokens;
    HRESULT result = vertex ? IDirect3DDevice9_CreateVertexShader(device, tokens, &vertex_shader)
                            : IDirect3DDevice9_CreatePixelShader(device, tokens, &pixel_shader);
    if (SUCCEEDED(result))
        code->object = vertex ? (void *)vertex_shader : pixel_shader;
    return result == E_OUTOFMEMORY ? result : D3D_OK;
}

static HRESULT link_root(Linker *linker, const Parameter *root)
{
    FOR_EACH_LEAF (leaf, root) {
        ShaderCode *code = leaf->holds == HOLDS_SHADER ? parameter_object(leaf) : nullptr;
        if (!code)
            continue;
        TRY(EFFECT_NEW(linker->effect, leaf->shader, 1));
        *leaf->shader = (Shader){code, .vertex = leaf->desc.Type == D3DXPT_VERTEXSHADER};
        TRY(create_object(linker->effect->options.device, code, leaf->shader->vertex));
        TRY(link_shader(linker, leaf->shader));
    }
    return D3D_OK;
}

static HRESULT link_state(Linker *linker, const State *state)
{
    REJECT_IF_IN(linker->call, state->source && state->source->root->skipped, D3DERR_INVALIDCALL,
                 "skip_constants names '%s', which a state reads", state->source->root->desc.Name);
    return state->expression ? link_expression(linker, state->expression) : D3D_OK;
}

/* Any characters that cannot be in a name separate the names. */
static void mark_skipped(Effect *effect, const char *names)
{
    while (names && *names) {
        const size_t length = strspn(names, "_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
        for (uint32_t i = 0; length && i < effect->parameters.count; i++)
            effect->parameters.items[i].skipped |= path_names(names, length, effect->parameters.items[i].desc.Name);
        names += MAX(length, 1);
    }
}

HRESULT effect_link(Effect *effect, const char *call)
{
    Linker linker = {effect, call};
    HRESULT result = D3D_OK;
    mark_skipped(effect, effect->options.skip_constants);
    for (size_t i = 0; i < effect->roots.count && SUCCEEDED(result); i++)
        if (effect->roots.items[i]->holds & HOLDS_SHADER)
            result = link_root(&linker, effect->roots.items[i]);
    for (size_t i = 0; i < effect->states.count && SUCCEEDED(result); i++)
        result = link_state(&linker, effect->states.items[i]);
    array_free(&linker.moves);
    array_free(&linker.bindings);
    array_free(&linker.samplers);
    return result;
}
