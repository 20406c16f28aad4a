/* Writes state assignments. A value is a literal if it is constant, a path if it names a parameter, a selector if it
 * indexes an array of objects, and otherwise an expression that the compiler turns into preshader code. */
#include "d3dx/effect/writer.h"

/* What Microsoft's compiler writes as the index of a sampler's state. */
enum { NO_INDEX = 256 };

typedef struct StateWriter {
    Writer *writer;
    const StateInfo *info;
    StateAddress address;
    Characters type, value;
} StateWriter;

static void write_source(StateWriter *state, FxSource kind, const void *bytes, size_t size)
{
    const StateAddress at = state->address;
    PUT(state->writer, &state->writer->sources, at.technique, at.owner, at.element, at.state, kind);
    put_block(state->writer, &state->writer->sources, bytes, size);
    state->writer->source_count++;
}

static const HlslExpression *without_object_casts(const HlslExpression *expression)
{
    while (expression->kind == HLSL_CAST && expression->type->kind == HLSL_OBJECT)
        expression = expression->operands.items[0];
    return expression;
}

/* "lights[2].colour", or NULL if the expression is no part of a parameter. */
static const char *find_path(Writer *writer, const HlslExpression *expression)
{
    if (expression->kind == HLSL_VARIABLE)
        return expression->variable->modifiers & HLSL_UNIFORM ? expression->variable->name : nullptr;
    if (expression->kind != HLSL_FIELD && expression->kind != HLSL_INDEX)
        return nullptr;
    const HlslExpression *whole = expression->operands.items[0];
    const char *path = find_path(writer, whole);
    if (path && expression->kind == HLSL_FIELD)
        return translation_format(writer->translation, "%s.%s", path, expression->variable->name);
    /* A parameter's nested arrays are one array, which a path cannot index in steps. */
    if (!path || whole->type->kind != HLSL_ARRAY || expression->type->kind == HLSL_ARRAY)
        return nullptr;
    const double *index = writer_evaluate(writer, expression->operands.items[1], HLSL_UNIFORMS_UNKNOWN);
    if (index && !(*index >= 0 && *index < whole->type->length))
        translation_fail(writer->translation, expression->where, ERROR_BAD_VALUE, "the index into '%s' is out of range",
                         path);
    return index ? translation_format(writer->translation, "%s[%u]", path, (unsigned)*index) : nullptr;
}

static HlslCode compile_expression(Writer *writer, const HlslExpression *expression)
{
    HlslCode code;
    writer_check(writer, hlsl_compile_expression(writer->request.program, expression, &code));
    return code;
}

/* ---- Objects ---- */

static bool write_object_parameter(StateWriter *state, const HlslExpression *expression)
{
    Writer *writer = state->writer;
    const char *path = find_path(writer, expression);
    if (path) {
        write_source(state, FX_PARAMETER, path, strlen(path) + 1);
        return true;
    }
    if (expression->kind != HLSL_INDEX || !(path = find_path(writer, expression->operands.items[0])))
        return false;
    const HlslCode index = compile_expression(writer, expression->operands.items[1]);
    Characters selector = {};
    put_block(writer, &selector, path, strlen(path) + 1);
    characters_append(writer->translation, &selector, index.tokens, index.count * sizeof(DWORD));
    write_source(state, FX_SELECTOR, selector.items, selector.count);
    return true;
}

static void write_object_state(StateWriter *state, const HlslExpression *expression)
{
    static const D3DXPARAMETER_TYPE types[] = {[VALUE_TEXTURE] = D3DXPT_TEXTURE,
                                               [VALUE_SAMPLER] = D3DXPT_SAMPLER,
                                               [VALUE_VERTEX_SHADER] = D3DXPT_VERTEXSHADER,
                                               [VALUE_PIXEL_SHADER] = D3DXPT_PIXELSHADER};
    Writer *writer = state->writer;
    const D3DXPARAMETER_TYPE type = types[state->info->value];
    const bool is_null = expression->kind == HLSL_NULL || (expression->kind == HLSL_NUMBER && expression->number == 0);
    if (!is_null && expression->kind != HLSL_ASSEMBLY &&
        (expression->type->kind != HLSL_OBJECT || !state_accepts(state->info, expression->type->object)))
        translation_fail(writer->translation, expression->where, ERROR_BAD_VALUE, "%s cannot take a value of this type",
                         state->info->name);

    const HlslExpression *own = nullptr;
    if (!is_null && !write_object_parameter(state, expression)) {
        const HlslExpressions objects = writer_find_objects(writer, expression);
        own = objects.count ? objects.items[0] : nullptr;
    }
    PUT(writer, &state->type, type, D3DXPC_OBJECT, 0, 0, 0);
    if (type == D3DXPT_SAMPLER) {
        write_sampler(writer, &state->value, own, state->address);
        return;
    }
    PUT(writer, &state->value, writer->object_count);
    writer->object_count++;
    writer->state_object_count += type_is_shader(type);
    if (own && type_is_shader(type)) {
        const HlslCode code = writer_shader(writer, own, type);
        write_source(state, FX_CODE, code.tokens, code.count * sizeof(DWORD));
    }
}

/* ---- Numbers ---- */

/* The matrix as one register for each column. A short column repeats its last row. */
static const HlslExpression *by_columns(Translation *translation, const HlslExpression *matrix)
{
    const HlslType *type = matrix->type;
    HlslType *column = TRANSLATION_NEW(translation, HlslType, 1), *all = TRANSLATION_NEW(translation, HlslType, 1);
    *column = (HlslType){HLSL_VECTOR, type->base, .rows = 1, .columns = 4, .components = 4};
    *all = (HlslType){HLSL_MATRIX, type->base, type->columns, 4, HLSL_ROW_MAJOR, .components = 4u * type->columns};
    HlslExpression *parts = TRANSLATION_NEW(translation, HlslExpression, type->columns + 1),
                   *whole = &parts[type->columns];
    *whole = (HlslExpression){HLSL_COMPOSE, matrix->depth + 2, matrix->where, all};
    for (uint8_t i = 0; i < type->columns; i++) {
        parts[i] = (HlslExpression){HLSL_SWIZZLE, matrix->depth + 1, matrix->where, column};
        for (int row = 0; row < 4; row++)
            parts[i].swizzle[row] = (uint8_t)(MIN(row, type->rows - 1) * type->columns + i);
        LIST_PUSH(translation, parts[i].operands, (HlslExpression *)matrix);
        LIST_PUSH(translation, whole->operands, &parts[i]);
    }
    return whole;
}

/* Ints are kept exact wherever the device takes one. */
static D3DXPARAMETER_TYPE stored_type(const StateInfo *info, D3DXPARAMETER_TYPE given, uint32_t count)
{
    if (info->value == VALUE_DWORD || (info->value == VALUE_PACKED_COLOUR && count < 3))
        return D3DXPT_INT;
    if (info->value == VALUE_REGISTERS)
        return register_type((D3DXREGISTER_SET)info->code);
    return info->value == VALUE_COLOUR && count == 1 && given == D3DXPT_INT ? D3DXPT_INT : D3DXPT_FLOAT;
}

static void write_number_state(StateWriter *state, const HlslExpression *expression)
{
    Writer *writer = state->writer;
    const HlslType *type = expression->type;
    const D3DXPARAMETER_TYPE given = hlsl_type_describe(type).type;
    const bool is_matrix = type->kind == HLSL_MATRIX && type->rows > 1 && type->columns > 1;
    if (!type_is_numeric(given) || expression->kind == HLSL_NULL || type->components > FX_MAX_LITERAL_NUMBERS)
        translation_fail(writer->translation, expression->where, ERROR_BAD_VALUE, "%s cannot take a value of this type",
                         state->info->name);

    const double *numbers = writer_evaluate(writer, expression, HLSL_UNIFORMS_UNKNOWN);
    const char *path = numbers ? nullptr : find_path(writer, expression);
    if (path) {
        write_source(state, FX_PARAMETER, path, strlen(path) + 1);
    } else if (!numbers) {
        const HlslCode code =
            compile_expression(writer, is_matrix ? by_columns(writer->translation, expression) : expression);
        write_source(state, FX_CODE, code.tokens, code.count * sizeof(DWORD));
    }
    const D3DXPARAMETER_TYPE stored = stored_type(state->info, given, type->components);
    PUT(writer, &state->type, stored, D3DXPC_MATRIX_ROWS, 0, 0, 0, is_matrix ? type->rows : type->components,
        is_matrix ? type->columns : 1);
    for (uint32_t i = 0; i < type->components; i++)
        PUT(writer, &state->value, numbers ? word_from_number(numbers[i], stored).bits : 0);
}

/* ---- States ---- */

void write_state(Writer *writer, Characters *to, const HlslState *source, StateAddress address, bool of_sampler)
{
    StateWriter state = {writer, state_find(source->name), address};
    if (!state.info || (of_sampler && !state_fits_sampler(state.info)))
        translation_fail(writer->translation, source->where, ERROR_BAD_STATE, "'%s' is no state of a %s", source->name,
                         of_sampler ? "sampler" : "pass");
    if (source->index >= state_index_limit(state.info))
        translation_fail(writer->translation, source->where, ERROR_BAD_STATE, "the index of %s must be below %u",
                         state.info->name, state_index_limit(state.info));

    if (state_takes_object(state.info))
        write_object_state(&state, without_object_casts(source->value));
    else
        write_number_state(&state, source->value);
    const uint32_t type_offset = heap_add(writer, state.type), value_offset = heap_add(writer, state.value);
    PUT(writer, to, (uint32_t)(state.info - state_table), of_sampler ? NO_INDEX : source->index, type_offset,
        value_offset);
}

void write_sampler(Writer *writer, Characters *to, const HlslExpression *sampler, StateAddress address)
{
    const uint32_t count =
        sampler && sampler->kind == HLSL_SAMPLER_STATE && !writer->request.outline ? sampler->states.count : 0;
    PUT(writer, to, count);
    for (uint32_t i = 0; i < count; i++) {
        *(address.technique == FX_NONE ? &address.state : &address.element) = i;
        write_state(writer, to, &sampler->states.items[i], address, true);
    }
}
