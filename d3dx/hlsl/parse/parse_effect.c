/* The syntax that effects add: annotations, states, techniques, and values that are strings, samplers or shaders.
 * For a lone shader the first three are skipped by their brackets. */
#include "d3dx/hlsl/parse/parser.h"

#include <string.h>

enum { MAX_STATE_INDEX = 65535 };

HlslVariables parse_annotations(Parser *parser)
{
    HlslVariables annotations = {};
    if (!parser_at(parser, "<"))
        return annotations;
    if (!parser->state_word) {
        parser_skip_brackets(parser, "<", ">");
        return annotations;
    }
    parser_take(parser);
    parser_descend(parser);
    while (!parser_accept(parser, ">")) {
        if (parser_accept(parser, ";"))
            continue;
        const TypeSpecifier specifier = parse_type(parser);
        do {
            HlslVariable *annotation = parse_declarator(parser, specifier);
            LIST_PUSH(parser->translation, annotations, annotation);
        } while (parser_accept(parser, ","));
        parser_expect(parser, ";");
    }
    parser_ascend(parser);
    return annotations;
}

/* Braces in a state have no declared type: they are as many floats as they hold. */
static HlslExpression *parse_state_braces(Parser *parser)
{
    const SourceLocation where = parser->token->where;
    HlslExpressions parts = {};
    parse_braces(parser, &parts);
    if (parts.count == 1)
        return parts.items[0];
    uint32_t count = 0;
    for (uint32_t i = 0; i < parts.count; i++)
        count = MIN(count + parts.items[i]->type->components, HLSL_MAX_COMPONENTS + 1);
    const HlslType *type = count >= 1 && count <= 4 ? hlsl_vector_type(HLSL_FLOAT, count)
                                                    : hlsl_array_type(parser->translation, where,
                                                                      hlsl_scalar_type(HLSL_FLOAT), MAX(count, 1));
    return check_compose(parser->program, where, type, parts);
}

static HlslExpression *parse_state_value(Parser *parser)
{
    parser->prefers_state_words = !parser_at(parser, "<") && !parser_at(parser, "(");
    if (parser_at(parser, "{"))
        return parse_state_braces(parser);
    if (!parser_accept(parser, "<"))
        return parse_expression(parser);
    HlslExpression *value = parse_inside_angles(parser);
    parser_expect(parser, ">");
    return value;
}

/* A sampler that serves both versions of Direct3D has states that only the later one knows. */
static bool skip_later_state(Parser *parser)
{
    static const char *const names[] = {"Filter", "ComparisonFunc", "MinLOD", "MaxLOD", "MipLODBias"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!parser_at_word(parser, names[i]))
            continue;
        translation_warn(parser->translation, parser->token->where, 4717,
                         "the state %s belongs to Direct3D 10, and is ignored", names[i]);
        while (!parser_at(parser, ";") && !parser_at(parser, "}"))
            parser_take(parser);
        return true;
    }
    return false;
}

static HlslStates parse_states(Parser *parser)
{
    HlslStates states = {};
    const char *outer = parser->state;
    parser_expect(parser, "{");
    while (!parser_accept(parser, "}")) {
        if (parser_accept(parser, ";") || skip_later_state(parser))
            continue;
        const Token *name = parser_expect_name(parser);
        HlslState state = {.name = name->text, .where = name->where, .has_index = parser_accept(parser, "[")};
        if (state.has_index) {
            state.index = parse_count(parser, parse_expression(parser), MAX_STATE_INDEX);
            parser_expect(parser, "]");
        }
        parser_expect(parser, "=");
        parser->state = state.name;
        state.value = parse_state_value(parser);
        parser->state = outer;
        LIST_PUSH(parser->translation, states, state);
        if (!parser_at(parser, "}"))
            parser_expect(parser, ";");
    }
    return states;
}

HlslExpression *parse_sampler_state(Parser *parser)
{
    HlslExpression *value = check_new(parser->program, HLSL_SAMPLER_STATE, parser->token->where,
                                      hlsl_object_type(parser->translation, D3DXPT_SAMPLER));
    if (parser->state_word)
        value->states = parse_states(parser);
    else
        parser_skip_brackets(parser, "{", "}");
    return value;
}

static HlslExpression *parse_string(Parser *parser)
{
    HlslExpression *value = check_new(parser->program, HLSL_STRING, parser->token->where,
                                      hlsl_object_type(parser->translation, D3DXPT_STRING));
    Characters text = {};
    characters_append(parser->translation, &text, "", 0);
    while (parser->token->kind == TOKEN_STRING) {
        for (const char *at = parser_take(parser)->text + 1; at[0] && at[1];) {
            const char character = character_unescape(&at);
            characters_append(parser->translation, &text, &character, 1);
        }
    }
    value->text = text.items;
    return value;
}

static HlslExpression *parse_compile(Parser *parser)
{
    const SourceLocation where = parser_take(parser)->where;
    const char *state = parser->state;
    const char *profile = parser_expect_name(parser)->text;
    const Token *name = parser_expect_name(parser);
    parser->state = nullptr;
    const HlslExpressions arguments = parse_arguments(parser);
    parser->state = state;
    return check_compile(parser->program, where, profile, name->text, parser_meaning(parser, name->name)->overloads,
                         arguments);
}

static bool is_version(const Token *token, char letter)
{
    const char *text = token->text;
    return token->name && text_lower(text[0]) == letter && text_lower(text[1]) == 's' && (!text[2] || text[2] == '_');
}

static HlslExpression *parse_assembly(Parser *parser)
{
    const SourceLocation where = parser_take(parser)->where;
    const Token *first = parser->token + 1;
    parser_skip_brackets(parser, "{", "}");
    const Token *end = parser->token - 1;
    while (end->kind == TOKEN_PRAGMA)
        end--;

    const Token *version = first;
    while (version < end && !is_version(version, 'v') && !is_version(version, 'p'))
        version++;
    const D3DXPARAMETER_TYPE kind = is_version(version, 'p') ? D3DXPT_PIXELSHADER : D3DXPT_VERTEXSHADER;
    HlslExpression *value =
        check_new(parser->program, HLSL_ASSEMBLY, where, hlsl_object_type(parser->translation, kind));
    value->text = preprocess_spell(parser->translation, first, (uint32_t)(end - first)).items;
    return value;
}

HlslExpression *parse_effect_value(Parser *parser)
{
    if (parser->token->kind == TOKEN_STRING)
        return parse_string(parser);
    const Token *next = parser_peek(parser);
    if (next->name && parser_at_word(parser, "compile"))
        return parse_compile(parser);
    if (!token_is(next, "{"))
        return nullptr;
    /* The vertex declarations of Direct3D 8 mean nothing now. */
    if (parser_at_word(parser, "decl")) {
        parser_take(parser);
        parser_skip_brackets(parser, "{", "}");
    }
    if (parser_at_word(parser, "asm"))
        return parse_assembly(parser);
    if (!parser_at_word(parser, "sampler_state"))
        return nullptr;
    parser_take(parser);
    return parse_sampler_state(parser);
}

static HlslPass parse_pass(Parser *parser)
{
    if (!parser_at_word(parser, "pass"))
        parser_unexpected(parser, "a pass");
    HlslPass pass = {.where = parser_take(parser)->where};
    pass.name = parser->token->name ? parser_take(parser)->text : nullptr;
    pass.annotations = parse_annotations(parser);
    pass.states = parse_states(parser);
    return pass;
}

bool parse_technique(Parser *parser)
{
    const bool is_later_version = parser_at_word(parser, "technique10") || parser_at_word(parser, "technique11");
    if (!is_later_version && !parser_at_word(parser, "technique"))
        return false;
    HlslTechnique technique = {.where = parser_take(parser)->where};
    technique.name = parser->token->name ? parser_take(parser)->text : nullptr;
    technique.annotations = parse_annotations(parser);
    if (is_later_version || !parser->state_word) {
        parser_skip_brackets(parser, "{", "}");
        return true;
    }
    parser_expect(parser, "{");
    while (!parser_accept(parser, "}")) {
        if (parser_accept(parser, ";"))
            continue;
        const HlslPass pass = parse_pass(parser);
        LIST_PUSH(parser->translation, technique.passes, pass);
    }
    LIST_PUSH(parser->translation, parser->program->techniques, technique);
    return true;
}
