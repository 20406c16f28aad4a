/* Type names, their modifiers, structs and array dimensions. */
#include "d3dx/hlsl/parse/parser.h"

#include <string.h>

/* Flags beyond those of HlslModifier, which go no further than the type. */
enum { ROW_MAJOR = 1 << 16, COLUMN_MAJOR = 1 << 17, UNSIGNED = 1 << 18, NO_EFFECT = 1 << 19 };

static const struct {
    const char *word;
    unsigned flags;
    bool reserved;
} modifier_words[] = {
    {"const", HLSL_CONST, true},
    {"static", HLSL_STATIC, true},
    {"uniform", HLSL_UNIFORM, true},
    {"extern", HLSL_UNIFORM, true},
    {"in", HLSL_IN, true},
    {"out", HLSL_OUT, true},
    {"inout", HLSL_IN | HLSL_OUT, true},
    {"row_major", ROW_MAJOR, true},
    {"column_major", COLUMN_MAJOR, true},
    {"volatile", NO_EFFECT, true},
    {"inline", NO_EFFECT, true},
    {"unsigned", UNSIGNED, true},
    {"shared", HLSL_SHARED},
    {"centroid", HLSL_CENTROID},
    {"precise", NO_EFFECT},
    {"linear", NO_EFFECT},
    {"nointerpolation", NO_EFFECT},
    {"noperspective", NO_EFFECT},
};

static const struct {
    const char *word;
    HlslBase base;
} base_words[] = {
    {"float", HLSL_FLOAT}, {"half", HLSL_HALF},     {"int", HLSL_INT},    {"bool", HLSL_BOOL},
    {"uint", HLSL_UINT},   {"double", HLSL_DOUBLE}, {"dword", HLSL_UINT}, {"DWORD", HLSL_UINT},
    {"FLOAT", HLSL_FLOAT}, {"BOOL", HLSL_BOOL},     {"INT", HLSL_INT},
};

/* In any case. */
static const struct {
    const char *word;
    D3DXPARAMETER_TYPE object;
} object_words[] = {
    {"string", D3DXPT_STRING},           {"texture", D3DXPT_TEXTURE},           {"texture1D", D3DXPT_TEXTURE1D},
    {"texture2D", D3DXPT_TEXTURE2D},     {"texture3D", D3DXPT_TEXTURE3D},       {"textureCUBE", D3DXPT_TEXTURECUBE},
    {"sampler", D3DXPT_SAMPLER},         {"SamplerState", D3DXPT_SAMPLER},      {"sampler1D", D3DXPT_SAMPLER1D},
    {"sampler2D", D3DXPT_SAMPLER2D},     {"sampler3D", D3DXPT_SAMPLER3D},       {"samplerCUBE", D3DXPT_SAMPLERCUBE},
    {"pixelshader", D3DXPT_PIXELSHADER}, {"vertexshader", D3DXPT_VERTEXSHADER},
};

static unsigned size_digit(char c)
{
    return c >= '1' && c <= '4' ? (unsigned)(c - '0') : 0;
}

static const HlslType *built_in_type(Translation *translation, const char *word)
{
    for (size_t i = 0; i < COUNT_OF(base_words); i++) {
        const size_t length = strlen(base_words[i].word);
        if (word[0] != base_words[i].word[0] || strncmp(word, base_words[i].word, length) != 0)
            continue;
        const char *size = word + length;
        if (!size[0])
            return hlsl_scalar_type(base_words[i].base);
        if (size_digit(size[0]) && !size[1])
            return hlsl_numeric_type(translation, HLSL_VECTOR, base_words[i].base, 1, size_digit(size[0]));
        if (size_digit(size[0]) && size[1] == 'x' && size_digit(size[2]) && !size[3])
            return hlsl_numeric_type(translation, HLSL_MATRIX, base_words[i].base, size_digit(size[0]),
                                     size_digit(size[2]));
    }
    for (size_t i = 0; i < COUNT_OF(object_words); i++)
        if (text_lower(word[0]) == text_lower(object_words[i].word[0]) &&
            text_equal_ignoring_case(word, object_words[i].word))
            return hlsl_object_type(translation, object_words[i].object);
    if (text_equal_ignoring_case(word, "vector"))
        return hlsl_vector_type(HLSL_FLOAT, 4);
    if (text_equal_ignoring_case(word, "matrix"))
        return hlsl_numeric_type(translation, HLSL_MATRIX, HLSL_FLOAT, 4, 4);
    return strcmp(word, "void") == 0 ? &hlsl_void_type : nullptr;
}

static const Symbol *type_symbol(const Meaning *meaning)
{
    const Symbol *symbol = meaning->symbol;
    while (symbol && !symbol->type)
        symbol = symbol->hidden;
    return symbol;
}

const HlslType *parser_named_type(Parser *parser, const Token *token)
{
    if (!token->name)
        return nullptr;
    Meaning *meaning = parser_meaning(parser, token->name);
    const Symbol *symbol = type_symbol(meaning);
    if (symbol)
        return symbol->type;
    if (!meaning->looked_up)
        meaning->built_in_type = built_in_type(parser->translation, token->text);
    meaning->looked_up = true;
    return meaning->built_in_type;
}

static unsigned modifier_at(const Parser *parser)
{
    for (size_t i = 0; parser->token->name && i < COUNT_OF(modifier_words); i++)
        if (parser_at(parser, modifier_words[i].word) && (modifier_words[i].reserved || parser_peek(parser)->name))
            return modifier_words[i].flags;
    return 0;
}

bool parser_at_type(Parser *parser)
{
    if (!parser_named_type(parser, parser->token))
        return modifier_at(parser) || parser_at(parser, "struct");
    const Symbol *symbol = parser_meaning(parser, parser->token->name)->symbol;
    return !symbol || symbol->type || parser_peek(parser)->name;
}

uint32_t parse_count(Parser *parser, HlslExpression *expression, uint32_t limit)
{
    double value = 0;
    HRESULT result = S_FALSE;
    if (hlsl_is_numeric(expression->type) && expression->type->components == 1)
        result = hlsl_evaluate(parser->program, expression, HLSL_UNIFORMS_DEFAULTS, &value);
    if (FAILED(result))
        translation_abandon(parser->translation, result);
    if (result != S_OK)
        PARSER_FAIL(parser, expression->where, 3058, "a literal scalar expression is needed");
    if (!(value >= 0 && value < limit + 1.0))
        PARSER_FAIL(parser, expression->where, 3059, "the number must be between 0 and %u", (unsigned)limit);
    return (uint32_t)value;
}

static uint32_t parse_size(Parser *parser, HlslExpression *expression, uint32_t limit)
{
    const uint32_t size = parse_count(parser, expression, UINT32_MAX);
    if (size == 0 || size > limit)
        PARSER_FAIL(parser, expression->where, 3059, "the dimension must be between 1 and %u", (unsigned)limit);
    return size;
}

const HlslType *parse_dimensions(Parser *parser, const HlslType *element)
{
    const SourceLocation where = parser->token->where;
    if (!parser_accept(parser, "["))
        return element;
    const uint32_t length =
        parser_at(parser, "]") ? 0 : parse_size(parser, parse_expression(parser), HLSL_MAX_ARRAY_LENGTH);
    parser_expect(parser, "]");
    parser_descend(parser);
    element = parse_dimensions(parser, element);
    parser_ascend(parser);
    if (element->components == 0)
        PARSER_FAIL(parser, where, 3073, "the elements of an array must have a size");
    return hlsl_array_type(parser->translation, where, element, length);
}

/* What follows `vector` or `matrix`: <float, 3> */
static const HlslType *parse_shape(Parser *parser, HlslClass kind)
{
    const HlslType *scalar = parse_type(parser).type;
    if (scalar->kind != HLSL_SCALAR)
        PARSER_FAIL(parser, parser->token->where, 3122, "vectors and matrices hold scalars");
    unsigned sizes[2] = {1, 1};
    for (unsigned i = kind == HLSL_VECTOR; i < 2; i++) {
        parser_expect(parser, ",");
        sizes[i] = parse_size(parser, parse_inside_angles(parser), 4);
    }
    parser_expect(parser, ">");
    return hlsl_numeric_type(parser->translation, kind, scalar->base, sizes[0], sizes[1]);
}

static void parse_fields(Parser *parser, HlslType *type)
{
    const TypeSpecifier specifier = parse_type(parser);
    do {
        const Token *name = parser->token;
        HlslVariable *field = parse_declarator(parser, specifier);
        parser_declare(parser, name, (Symbol){.variable = field});
        LIST_PUSH(parser->translation, type->fields, field);
    } while (parser_accept(parser, ","));
    parser_expect(parser, ";");
}

static const HlslType *parse_struct(Parser *parser, bool *defines)
{
    const SourceLocation where = parser->token->where;
    const Token *name = parser->token->name ? parser_take(parser) : nullptr;
    if (name && !parser_at(parser, "{") && !parser_at(parser, ":")) {
        const HlslType *known = parser_named_type(parser, name);
        if (!known || known->kind != HLSL_STRUCT)
            PARSER_FAIL(parser, where, 3004, "undeclared struct '%s'", name->text);
        return known;
    }

    HlslType *type = TRANSLATION_NEW(parser->translation, HlslType, 1);
    *type = (HlslType){.kind = HLSL_STRUCT, .name = name ? name->text : nullptr};
    if (parser_accept(parser, ":")) {
        const HlslType *parent = parse_type(parser).type;
        for (uint32_t i = 0; i < parent->fields.count; i++)
            LIST_PUSH(parser->translation, type->fields, parent->fields.items[i]);
    }
    parser_expect(parser, "{");
    const uint32_t scope = parser_open_scope(parser);
    while (!parser_accept(parser, "}"))
        if (!parser_accept(parser, ";"))
            parse_fields(parser, type);
    parser_close_scope(parser, scope);
    hlsl_type_measure(parser->translation, where, type);
    if (name)
        parser_declare(parser, name, (Symbol){.type = type});
    *defines = true;
    return type;
}

static unsigned parse_modifiers(Parser *parser)
{
    unsigned flags = 0;
    for (unsigned more; (more = modifier_at(parser)) != 0; parser_take(parser))
        flags |= more;
    return flags;
}

static const HlslType *parse_type_name(Parser *parser, unsigned *flags)
{
    const HlslType *type = parser_named_type(parser, parser->token);
    if (!type && (*flags & UNSIGNED))
        return hlsl_scalar_type(HLSL_UINT);
    if (!type && parser->token->name && parser_peek(parser)->name)
        PARSER_FAIL(parser, parser->token->where, 3000, "unrecognized identifier '%s'", parser->token->text);
    if (!type)
        parser_unexpected(parser, "a type");

    const Symbol *symbol = type_symbol(parser_meaning(parser, parser->token->name));
    const bool has_shape = parser_at_word(parser, "vector") || parser_at_word(parser, "matrix");
    parser_take(parser);
    if (symbol)
        *flags |= symbol->modifiers;
    else if (has_shape && parser_accept(parser, "<"))
        type = parse_shape(parser, type->kind);
    else if (hlsl_is_texture(type) && parser_at(parser, "<"))
        parser_skip_brackets(parser, "<", ">");
    if ((*flags & UNSIGNED) && hlsl_is_numeric(type))
        type = hlsl_type_with_base(parser->translation, type, HLSL_UINT);
    return type;
}

TypeSpecifier parse_type(Parser *parser)
{
    const SourceLocation where = parser->token->where;
    TypeSpecifier specifier = {};
    unsigned flags = parse_modifiers(parser);
    parser_descend(parser);
    specifier.type = parser_accept(parser, "struct") ? parse_struct(parser, &specifier.defines_struct)
                                                     : parse_type_name(parser, &flags);
    parser_ascend(parser);
    flags |= parse_modifiers(parser);

    const HlslPacking packing = hlsl_type_element(specifier.type)->packing;
    if (((flags & ROW_MAJOR) || packing == HLSL_ROW_MAJOR) && ((flags & COLUMN_MAJOR) || packing == HLSL_COLUMN_MAJOR))
        PARSER_FAIL(parser, where, 3048, "a matrix cannot be both row_major and column_major");
    if (flags & (ROW_MAJOR | COLUMN_MAJOR))
        specifier.type = hlsl_type_with_packing(parser->translation, specifier.type,
                                                flags & ROW_MAJOR ? HLSL_ROW_MAJOR : HLSL_COLUMN_MAJOR);
    specifier.modifiers = flags & (ROW_MAJOR - 1);
    return specifier;
}
