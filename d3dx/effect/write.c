/* Writes an effect's parameters, annotations and techniques, and compiles the shaders that they hold. */
#include "d3dx/common/buffer.h"
#include "d3dx/effect/writer.h"
#include "d3dx/shader/assembler.h"

enum { MAX_INITIALIZER_DEPTH = 1200 };

#define FAIL(writer, ...) translation_fail((writer)->translation, __VA_ARGS__)

const double *writer_evaluate(Writer *writer, const HlslExpression *expression, HlslUniforms uniforms)
{
    double *values = TRANSLATION_NEW(writer->translation, double, expression->type->components + 1);
    return writer_check(writer, hlsl_evaluate(writer->request.program, expression, uniforms, values)) == S_OK ? values
                                                                                                              : nullptr;
}

/* ---- Objects ---- */

static uint32_t count_objects(const HlslType *type)
{
    uint32_t count = type->kind == HLSL_OBJECT;
    for (uint32_t i = 0; type->kind == HLSL_STRUCT && i < type->fields.count; i++)
        count += count_objects(type->fields.items[i]->type);
    return type->kind == HLSL_ARRAY ? type->length * count_objects(type->element) : count;
}

static void add_objects(Writer *writer, HlslExpressions *list, const HlslExpression *expression)
{
    const uint32_t count = count_objects(expression->type);
    const HlslExpressionKind kind = expression->kind;
    if (++writer->depth > MAX_INITIALIZER_DEPTH)
        FAIL(writer, expression->where, 3079, "initialisers nest more than %d deep", MAX_INITIALIZER_DEPTH);
    if (kind >= HLSL_STRING) {
        LIST_PUSH(writer->translation, *list, kind == HLSL_NULL ? nullptr : (HlslExpression *)expression);
    } else if (count && (kind == HLSL_COMPOSE || kind == HLSL_CAST)) {
        for (uint32_t i = 0; i < expression->operands.count; i++)
            add_objects(writer, list, expression->operands.items[i]);
    } else if (count && kind == HLSL_VARIABLE && expression->variable->initializer) {
        add_objects(writer, list, expression->variable->initializer);
    } else if (count && kind == HLSL_INDEX) {
        const HlslExpressions all = writer_find_objects(writer, expression->operands.items[0]);
        const double *index = writer_evaluate(writer, expression->operands.items[1], HLSL_UNIFORMS_UNKNOWN);
        if (!index || !(*index >= 0 && *index < all.count / count))
            FAIL(writer, expression->where, ERROR_NOT_CONSTANT,
                 "the index must be a constant within the array, or the array a parameter");
        for (uint32_t i = 0; i < count; i++)
            LIST_PUSH(writer->translation, *list, all.items[(uint32_t)*index * count + i]);
    } else if (count && kind != HLSL_VARIABLE) {
        FAIL(writer, expression->where, ERROR_NOT_CONSTANT, "an object cannot be computed");
    } else {
        for (uint32_t i = 0; i < count; i++)
            LIST_PUSH(writer->translation, *list, nullptr);
    }
    writer->depth--;
}

HlslExpressions writer_find_objects(Writer *writer, const HlslExpression *expression)
{
    HlslExpressions list = {};
    add_objects(writer, &list, expression);
    return list;
}

static HlslCode assemble(Writer *writer, const char *text)
{
    Preprocessed tokens;
    writer_check(writer,
                 preprocess(writer->translation, &(Source){IN_MEMORY(text, strlen(text)), .assembly = true}, &tokens));
    const Assembled code = shader_assemble(writer->translation, tokens.tokens, tokens.count, writer->request.flags);
    return (HlslCode){(const DWORD *)code.tokens, (uint32_t)code.count};
}

static HlslCode compile(Writer *writer, const HlslExpression *expression)
{
    for (uint32_t i = 0; !expression->operands.count && i < writer->compiled.count; i++) {
        const Compiled *earlier = &writer->compiled.items[i];
        if (earlier->expression->function == expression->function &&
            strcmp(earlier->expression->text, expression->text) == 0)
            return earlier->code;
    }
    const HlslRequest request = {expression->function, expression->text, writer->request.flags, expression->where,
                                 &expression->operands};
    HlslCode code;
    writer_check(writer, hlsl_compile(writer->request.program, &request, &code));
    if (!expression->operands.count)
        LIST_PUSH(writer->translation, writer->compiled, (Compiled){expression, code});
    return code;
}

HlslCode writer_shader(Writer *writer, const HlslExpression *expression, D3DXPARAMETER_TYPE type)
{
    if (!expression || writer->request.outline)
        return (HlslCode){};
    const bool vertex = type == D3DXPT_VERTEXSHADER;
    const HlslCode code = expression->kind == HLSL_ASSEMBLY  ? assemble(writer, expression->text)
                          : expression->kind == HLSL_COMPILE ? compile(writer, expression)
                                                             : (HlslCode){};
    if (!code.count || !(vertex ? version_is_vertex(code.tokens[0]) : version_is_pixel(code.tokens[0])))
        FAIL(writer, expression->where, ERROR_BAD_VALUE, "a %s shader is needed here", vertex ? "vertex" : "pixel");
    return code;
}

/* ---- Variables ---- */

static uint32_t write_name(Writer *writer, const char *name)
{
    const uint32_t offset = name ? writer->heap.count : 0;
    if (name)
        put_block(writer, &writer->heap, name, strlen(name) + 1);
    return offset;
}

static void write_type(Writer *writer, Characters *to, const HlslVariable *variable)
{
    const HlslTypeDescription type = hlsl_type_describe(variable->type);
    const uint32_t name = write_name(writer, variable->name), semantic = write_name(writer, variable->semantic);
    /* Packing is a matter for each shader's constant table. */
    PUT(writer, to, type.type, type.kind == D3DXPC_MATRIX_COLUMNS ? D3DXPC_MATRIX_ROWS : type.kind, name, semantic,
        type.elements);
    if (type.kind == D3DXPC_STRUCT) {
        PUT(writer, to, type.element->fields.count);
        for (uint32_t i = 0; i < type.element->fields.count; i++)
            write_type(writer, to, type.element->fields.items[i]);
    } else if (type.kind == D3DXPC_VECTOR) {
        PUT(writer, to, type.columns, type.rows);
    } else if (type.kind != D3DXPC_OBJECT) {
        PUT(writer, to, type.rows, type.columns);
    }
}

/* A variable's value, which its leaves take in turn. */
typedef struct Value {
    Characters words;
    const double *numbers; /* or NULL for zeros */
    HlslExpressions objects;
    const Parameter *replacement; /* the leaf of the request's values, or NULL */
    uint32_t component, object;
    StateAddress sampler; /* the next one's */
} Value;

static void write_object(Writer *writer, Value *value, D3DXPARAMETER_TYPE type)
{
    const HlslExpression *object =
        value->object < value->objects.count ? value->objects.items[value->object++] : nullptr;
    writer->state_object_count += type_is_sampler(type) || type_is_shader(type);
    if (type_is_sampler(type)) {
        write_sampler(writer, &value->words, value->sampler.owner != FX_NONE ? object : nullptr, value->sampler);
        value->sampler.element++;
        return;
    }
    const HlslCode code = type_is_shader(type) ? writer_shader(writer, object, type) : (HlslCode){};
    const char *text = nullptr;
    if (type == D3DXPT_STRING)
        text = value->replacement                      ? parameter_object(value->replacement)
               : object && object->kind == HLSL_STRING ? object->text
                                                       : nullptr;
    PUT(writer, &value->words, writer->object_count);
    PUT(writer, &writer->contents, writer->object_count);
    put_block(writer, &writer->contents, text ? (const void *)text : code.tokens,
              text ? strlen(text) + 1 : code.count * sizeof(DWORD));
    writer->object_count++;
    writer->content_count++;
}

static void write_leaf(Writer *writer, Value *value, const HlslType *type)
{
    const D3DXPARAMETER_TYPE stored = hlsl_type_describe(type).type;
    if (type->kind == HLSL_OBJECT)
        write_object(writer, value, stored);
    else if (value->replacement)
        put_words(writer, &value->words, parameter_data(value->replacement), type->components);
    else
        for (uint32_t i = 0; i < type->components; i++)
            PUT(writer, &value->words,
                value->numbers ? word_from_number(value->numbers[value->component + i], stored).bits : 0);
    value->component += type->components;
    value->replacement = value->replacement ? value->replacement->next_leaf : nullptr;
}

static void write_value(Writer *writer, Value *value, const HlslType *type)
{
    if (type->kind == HLSL_ARRAY)
        for (uint32_t i = 0; i < type->length; i++)
            write_value(writer, value, type->element);
    else if (type->kind == HLSL_STRUCT)
        for (uint32_t i = 0; i < type->fields.count; i++)
            write_value(writer, value, type->fields.items[i]->type);
    else
        write_leaf(writer, value, type);
}

/* The offsets of its type and value. `index` is its place among the parameters, or FX_NONE for an annotation. */
static void write_variable(Writer *writer, const HlslVariable *variable, const Parameter *replacement, uint32_t index)
{
    Value value = {.replacement = replacement ? replacement->first_leaf : nullptr, .sampler = {FX_NONE, index}};
    if (variable->initializer) {
        value.objects = writer_find_objects(writer, variable->initializer);
        if (variable->type->components > count_objects(variable->type) &&
            !(value.numbers = writer_evaluate(writer, variable->initializer, HLSL_UNIFORMS_DEFAULTS)))
            FAIL(writer, variable->where, ERROR_NOT_CONSTANT, "'%s': the initial value must be a constant",
                 variable->name);
    }
    Characters type = {};
    write_type(writer, &type, variable);
    write_value(writer, &value, variable->type);
    const uint32_t type_offset = heap_add(writer, type), value_offset = heap_add(writer, value.words);
    PUT(writer, &writer->body, type_offset, value_offset);
}

static void write_annotations(Writer *writer, HlslVariables annotations, const Parameters *replacements)
{
    for (uint32_t i = 0; i < annotations.count; i++)
        write_variable(writer, annotations.items[i], replacements ? &replacements->items[i] : nullptr, FX_NONE);
}

static uint32_t write_parameters(Writer *writer)
{
    const HlslVariables globals = writer->request.program->globals;
    uint32_t count = 0;
    for (uint32_t i = 0; i < globals.count; i++) {
        const HlslVariable *variable = globals.items[i];
        if (!(variable->modifiers & HLSL_UNIFORM))
            continue;
        const Parameter *replacement =
            writer->request.values ? &writer->request.values->parameters.items[count] : nullptr;
        write_variable(writer, variable, replacement, count++);
        const uint32_t flags = (variable->modifiers & HLSL_SHARED ? D3DX_PARAMETER_SHARED : 0) |
                               (variable->literal_value ? D3DX_PARAMETER_LITERAL : 0);
        PUT(writer, &writer->body, flags, variable->annotations.count);
        write_annotations(writer, variable->annotations, replacement ? &replacement->annotations : nullptr);
    }
    return count;
}

/* ---- Techniques ---- */

static void write_heading(Writer *writer, const char *name, HlslVariables annotations, uint32_t part_count,
                          const Parameters *replacements)
{
    PUT(writer, &writer->body, write_name(writer, name), annotations.count, part_count);
    write_annotations(writer, annotations, replacements);
}

static void write_technique(Writer *writer, uint32_t index)
{
    const HlslTechnique *technique = &writer->request.program->techniques.items[index];
    const Technique *replacement = writer->request.values ? &writer->request.values->techniques.items[index] : nullptr;
    write_heading(writer, technique->name, technique->annotations, technique->passes.count,
                  replacement ? &replacement->annotations : nullptr);
    for (uint32_t i = 0; i < technique->passes.count; i++) {
        const HlslPass *pass = &technique->passes.items[i];
        const uint32_t state_count = writer->request.outline ? 0 : pass->states.count;
        write_heading(writer, pass->name, pass->annotations, state_count,
                      replacement ? &replacement->passes[i].annotations : nullptr);
        for (uint32_t state = 0; state < state_count; state++)
            write_state(writer, &writer->body, &pass->states.items[state], (StateAddress){index, i, FX_NONE, state},
                        false);
        writer->state_object_count++;
    }
}

static void write_effect(void *context)
{
    Writer *writer = context;
    const HlslProgram *program = writer->request.program;
    if (!program->techniques.count && !writer->request.outline)
        FAIL(writer, (SourceLocation){}, ERROR_NO_TECHNIQUE, "the effect has no technique");
    /* Offset 0 is the absent name, and no object has the number 0. */
    PUT(writer, &writer->heap, 0);
    writer->object_count = 1;

    const uint32_t parameter_count = write_parameters(writer);
    uint32_t technique_count = 0;
    while (technique_count < program->techniques.count)
        write_technique(writer, technique_count++);
    for (uint32_t i = 0; writer->request.outline && i < program->functions.count; i++) {
        const HlslFunction *function = program->functions.items[i];
        if (function->body) {
            write_heading(writer, function->name, function->annotations, 0, nullptr);
            technique_count++;
        }
    }

    Characters file = {};
    PUT(writer, &file, FX_SIGNATURE);
    put_block(writer, &file, writer->heap.items, writer->heap.count);
    PUT(writer, &file, parameter_count, technique_count, writer->state_object_count, writer->object_count);
    characters_append(writer->translation, &file, writer->body.items, writer->body.count);
    PUT(writer, &file, writer->content_count, writer->source_count);
    characters_append(writer->translation, &file, writer->contents.items, writer->contents.count);
    characters_append(writer->translation, &file, writer->sources.items, writer->sources.count);
    writer_check(writer, d3dx_buffer_copy(file.items, file.count, writer->out));
}

HRESULT effect_write(const WriteRequest *request, ID3DXBuffer **file)
{
    Writer writer = {*request, request->program->translation, .out = file};
    return translation_run(writer.translation, write_effect, &writer);
}
