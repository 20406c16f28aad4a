/* Creates shaders: validates the bytecode, decodes it once, and notes what a program key has to know about it. */
#include "d3d9/shader/shader.h"

#include "d3d9/device/device.h"
#include "raster/bytecode/validator.h"

enum { SOFTWARE_MINOR_VERSION = 0xff };

const ShaderDefinition *shader_definition(const Shader *shader, BcFile file, uint32_t index)
{
    for (size_t i = shader->definitions.count; i--;) {
        const ShaderDefinition *definition = &shader->definitions.items[i];
        if (definition->file == file && definition->index == index)
            return definition;
    }
    return nullptr;
}

size_t shader_flow_place(const Shader *shader, BcFile file, uint32_t index)
{
    const FlowConstant *constants = shader->flow_constants.items;
    size_t place = 0;
    while (place < shader->flow_constants.count && (constants[place].file != file || constants[place].index != index))
        place++;
    return place;
}

/* ---- The COM objects ---- */

static void shader_destroy(void *object)
{
    Shader *shader = object;
    array_free(&shader->code);
    array_free(&shader->declarations);
    array_free(&shader->definitions);
    array_free(&shader->flow_constants);
    free(shader->tokens);
    free(shader);
}

static HRESULT get_function(Shader *shader, const char *method, void *bytecode, UINT *size)
{
    Device *device = shader->child.device;
    UINT bytes = (UINT)(shader->token_count * sizeof *shader->tokens);
    ENTER(device, method);
    INVALID_IF(device, !size, "pSizeOfData is NULL");
    INVALID_IF(device, bytecode && *size < bytes, "pSizeOfData is %u, but the shader has %u bytes", *size, bytes);
    if (bytecode)
        memcpy(bytecode, shader->tokens, bytes);
    *size = bytes;
    return D3D_OK;
}

DEFINE_CHILD_METHODS(IDirect3DVertexShader9)
DEFINE_CHILD_METHODS(IDirect3DPixelShader9)

static HRESULT WINAPI vertex_shader_get_function(IDirect3DVertexShader9 *iface, void *bytecode, UINT *size)
{
    return get_function((Shader *)iface, "IDirect3DVertexShader9::GetFunction", bytecode, size);
}

static HRESULT WINAPI pixel_shader_get_function(IDirect3DPixelShader9 *iface, void *bytecode, UINT *size)
{
    return get_function((Shader *)iface, "IDirect3DPixelShader9::GetFunction", bytecode, size);
}

static const IDirect3DVertexShader9Vtbl vertex_shader_vtable = {
    CHILD_METHODS(IDirect3DVertexShader9),
    .GetFunction = vertex_shader_get_function,
};

static const IDirect3DPixelShader9Vtbl pixel_shader_vtable = {
    CHILD_METHODS(IDirect3DPixelShader9),
    .GetFunction = pixel_shader_get_function,
};

static const ObjectClass vertex_shader_class = {
    "IDirect3DVertexShader9", &vertex_shader_vtable, {&IID_IDirect3DVertexShader9}, shader_destroy};
static const ObjectClass pixel_shader_class = {
    "IDirect3DPixelShader9", &pixel_shader_vtable, {&IID_IDirect3DPixelShader9}, shader_destroy};

/* ---- Decoding ---- */

static void note_declaration(Shader *shader, const BcInstruction *instruction)
{
    const BcRegister *reg = &instruction->destination.reg;
    if (reg->file == BC_FILE_TEXTURE)
        shader->coordinates |= 1U << reg->index;
    if (reg->file == BC_FILE_INPUT && shader->profile->bit == BC_PS_3_0 &&
        instruction->declaration.usage == BC_USAGE_TEXCOORD)
        shader->coordinates |= 1U << instruction->declaration.usage_index;
}

static bool add_instruction(Shader *shader, const BcInstruction *instruction)
{
    if (instruction->info->kind != BC_CLASS_SETUP)
        return array_push(&shader->code, *instruction);
    if (instruction->opcode == BC_PHASE)
        return true;
    if (instruction->opcode == BC_DCL) {
        note_declaration(shader, instruction);
        return array_push(&shader->declarations, *instruction);
    }

    ShaderDefinition definition = {instruction->destination.reg.file, instruction->destination.reg.index};
    memcpy(definition.bits, instruction->bits, sizeof definition.bits);
    if (definition.file == BC_FILE_FLOAT)
        shader->defined_floats = MAX(shader->defined_floats, definition.index + 1);
    return array_push(&shader->definitions, definition);
}

static bool note_source(Shader *shader, const BcRegister *reg)
{
    shader->indexes_floats |= reg->file == BC_FILE_FLOAT && reg->relative;
    if (reg->file == BC_FILE_SAMPLER)
        shader->samplers |= 1U << reg->index;
    if (reg->file == BC_FILE_TEXTURE && shader->profile->bit == BC_PS_1_4)
        shader->coordinates |= 1U << reg->index;

    bool known = (reg->file != BC_FILE_INT && reg->file != BC_FILE_BOOL) ||
                 shader_definition(shader, reg->file, reg->index) ||
                 shader_flow_place(shader, reg->file, reg->index) < shader->flow_constants.count;
    return known || array_push(&shader->flow_constants, (FlowConstant){reg->file, reg->index});
}

static bool note_operands(Shader *shader, const BcInstruction *instruction)
{
    /* In ps_1_x the number of the destination picks the texture stage. */
    if (shader->profile->major == 1 && instruction->info->kind == BC_CLASS_TEXTURE) {
        const BcRegister *reg = &instruction->destination.reg;
        shader->samplers |= 1U << reg->index;
        shader->coordinates |= reg->file == BC_FILE_TEXTURE ? 1U << reg->index : 0;
    }
    for (size_t i = 0; instruction->info->sources[i]; i++)
        if (!note_source(shader, &instruction->sources[i].reg))
            return false;
    return true;
}

static bool decode(Shader *shader, const uint32_t *tokens)
{
    BcReader reader;
    BcInstruction instruction;
    bc_reader_begin(&reader, tokens, BC_MAX_TOKENS);
    shader->profile = reader.profile;
    while (bc_read(&reader, &instruction))
        if (instruction.info && !add_instruction(shader, &instruction))
            return false;
    for (size_t i = 0; i < shader->code.count; i++)
        if (!note_operands(shader, &shader->code.items[i]))
            return false;

    shader->token_count = reader.position;
    shader->tokens = malloc(reader.position * sizeof *tokens);
    if (shader->tokens)
        memcpy(shader->tokens, (const void *)tokens, reader.position * sizeof *tokens);
    return shader->tokens;
}

/* ---- Subroutines ---- */

/* A routine with all that it calls. */
typedef struct Routine {
    uint32_t place, size;
    uint16_t depth, loops;
} Routine;

static int block_step(BcOpcode opcode, bool loops_only)
{
    if (opcode == BC_ENDLOOP || opcode == BC_ENDREP || (opcode == BC_ENDIF && !loops_only))
        return 1;
    return opcode == BC_LOOP || opcode == BC_REP || ((opcode == BC_IF || opcode == BC_IFC) && !loops_only) ? -1 : 0;
}

/* Points each call at its label and measures the main routine. Calls only go forwards, so one pass backwards does it.
 */
static Routine resolve_calls(Shader *shader)
{
    Routine routines[BC_MAX_LABELS];
    Routine routine = {};
    int depth = 0, loops = 0;
    for (size_t place = shader->code.count; place--;) {
        BcInstruction *instruction = &shader->code.items[place];
        uint32_t *label = &instruction->sources[0].reg.index;
        Routine callee = {};
        if (instruction->opcode == BC_CALL || instruction->opcode == BC_CALLNZ) {
            callee = routines[*label];
            callee.depth++;
            *label = callee.place;
        }
        depth += block_step(instruction->opcode, false);
        loops += block_step(instruction->opcode, true);
        routine.size = MIN(routine.size + 1 + callee.size, SHADER_MAX_INLINED + 1);
        routine.depth = (uint16_t)MIN(MAX(routine.depth, depth + callee.depth), SHADER_MAX_DEPTH + 1);
        routine.loops = (uint16_t)MAX(routine.loops, loops + callee.loops);
        if (instruction->opcode == BC_LABEL) {
            routine.place = (uint32_t)place;
            routines[*label] = routine;
            routine = (Routine){};
        }
    }
    return routine;
}

/* ---- Creation ---- */

static HRESULT load(Device *device, Shader *shader, const uint32_t *tokens, bool pixel)
{
    bool software = !pixel && device->state.vertex_constants.float_count == STATE_SOFTWARE_FLOATS;
    BcProblem problem;
    INVALID_IF(device, !bc_validate(tokens, BC_MAX_TOKENS, BC_INVALID, software, &problem), "pFunction: %s",
               problem.message);
    FAIL_IF(device, !decode(shader, tokens), E_OUTOFMEMORY, "there is no memory for the shader");

    const BcProfile *profile = shader->profile;
    bool software_profile = (profile->version & 0xff) == SOFTWARE_MINOR_VERSION;
    INVALID_IF(device, profile->pixel != pixel, "pFunction is for the other stage: it is %s", profile->name);
    INVALID_IF(device, software_profile && !software, "pFunction is %s, which needs software vertex processing",
               profile->name);
    bool above_caps = profile->version > (pixel ? device->caps.PixelShaderVersion : device->caps.VertexShaderVersion);
    INVALID_IF(device, above_caps && !software, "pFunction is %s, which this card does not have", profile->name);
    shader->needs_software = software_profile || above_caps ||
                             (software && !bc_validate(tokens, BC_MAX_TOKENS, BC_INVALID, false, &problem));

    Routine whole = resolve_calls(shader);
    INVALID_IF(device, whole.size > SHADER_MAX_INLINED,
               "pFunction has more than %d instructions, counting a subroutine at each call", SHADER_MAX_INLINED);
    INVALID_IF(device, whole.depth > SHADER_MAX_DEPTH, "pFunction nests blocks and calls more than %d deep",
               SHADER_MAX_DEPTH);
    INVALID_IF(device, whole.loops > BC_MAX_LOOP_NESTING, "pFunction nests loops more than %d deep across its calls",
               BC_MAX_LOOP_NESTING);
    return D3D_OK;
}

static HRESULT create(Device *device, const ObjectClass *class, const DWORD *function, void **out)
{
    static atomic_uint_least64_t last_serial;
    INVALID_IF(device, !out, "ppShader is NULL");
    *out = nullptr;
    INVALID_IF(device, !function, "pFunction is NULL");
    Shader *shader = calloc(1, sizeof *shader);
    FAIL_IF(device, !shader, E_OUTOFMEMORY, "there is no memory for the shader");

    HRESULT result = load(device, shader, (const uint32_t *)function, class == &pixel_shader_class);
    if (FAILED(result)) {
        shader_destroy(shader);
        return result;
    }
    shader->serial = ++last_serial;
    child_init(&shader->child, class, device);
    *out = object_hand_over(shader);
    return D3D_OK;
}

HRESULT WINAPI device_create_vertex_shader(IDirect3DDevice9Ex *iface, const DWORD *function,
                                           IDirect3DVertexShader9 **shader)
{
    Device *device = device_from(iface);
    ENTER(device, "CreateVertexShader");
    return create(device, &vertex_shader_class, function, (void **)shader);
}

HRESULT WINAPI device_create_pixel_shader(IDirect3DDevice9Ex *iface, const DWORD *function,
                                          IDirect3DPixelShader9 **shader)
{
    Device *device = device_from(iface);
    ENTER(device, "CreatePixelShader");
    return create(device, &pixel_shader_class, function, (void **)shader);
}
