/* The parser's entry, its reading of tokens, and its scopes. */
#include "d3dx/hlsl/parse/parser.h"

#include <string.h>

static void obey_pragmas(Parser *parser)
{
    for (; parser->token->kind == TOKEN_PRAGMA; parser->token++) {
        const char *text = parser->token->text;
        if (text_equal_ignoring_case(text, "pack_matrix(row_major)"))
            parser->packing = HLSL_ROW_MAJOR;
        else if (text_equal_ignoring_case(text, "pack_matrix(column_major)"))
            parser->packing = HLSL_COLUMN_MAJOR;
        else if (text_equal_ignoring_case(text, "pack_matrix()"))
            parser->packing = parser->default_packing;
    }
}

const Token *parser_take(Parser *parser)
{
    const Token *token = parser->token;
    if (token->kind == TOKEN_END)
        parser_unexpected(parser, "more");
    parser->token++;
    obey_pragmas(parser);
    return token;
}

const Token *parser_peek(const Parser *parser)
{
    const Token *next = parser->token + (parser->token->kind != TOKEN_END);
    while (next->kind == TOKEN_PRAGMA)
        next++;
    return next;
}

bool parser_accept(Parser *parser, const char *text)
{
    if (token_is(parser->token, text)) {
        parser_take(parser);
        return true;
    }
    /* In `<int a = 1;>= 2` and `vector<float, 4>>`, a token holds a closing bracket and more. No one else reads it. */
    Token *token = (Token *)parser->token;
    if (text[0] != '>' || text[1] || token->text[0] != '>')
        return false;
    token->text++;
    token->where.column++;
    return true;
}

void parser_unexpected(Parser *parser, const char *expected)
{
    const Token *token = parser->token;
    if (token->kind == TOKEN_END)
        PARSER_FAIL(parser, token->where, 3000, "syntax error: unexpected end of file, expected %s", expected);
    if (token->kind == TOKEN_OTHER && (unsigned char)token->text[0] > '~')
        PARSER_FAIL(parser, token->where, 3000, "syntax error: the byte 0x%02x is allowed only in comments and strings",
                    (unsigned char)token->text[0]);
    PARSER_FAIL(parser, token->where, 3000, "syntax error: unexpected token '%s', expected %s", token->text, expected);
}

void parser_expect(Parser *parser, const char *text)
{
    if (!parser_accept(parser, text))
        parser_unexpected(parser, translation_format(parser->translation, "'%s'", text));
}

const Token *parser_expect_name(Parser *parser)
{
    if (!parser->token->name)
        parser_unexpected(parser, "a name");
    return parser_take(parser);
}

void parser_skip_brackets(Parser *parser, const char *open, const char *close)
{
    parser_expect(parser, open);
    for (uint32_t depth = 1; depth > 0;) {
        if (parser->token->kind == TOKEN_END)
            parser_expect(parser, close);
        if (parser_accept(parser, close))
            depth--;
        else
            depth += token_is(parser_take(parser), open);
    }
}

void parser_descend(Parser *parser)
{
    if (++parser->nesting > HLSL_MAX_NESTING)
        PARSER_FAIL(parser, parser->token->where, 3079, "the source nests more than %d deep", HLSL_MAX_NESTING);
}

void parser_ascend(Parser *parser)
{
    parser->nesting--;
}

Meaning *parser_meaning(Parser *parser, Name *name)
{
    if (!name->meaning)
        name->meaning = TRANSLATION_NEW(parser->translation, Meaning, 1);
    return name->meaning;
}

uint32_t parser_open_scope(Parser *parser)
{
    parser->scope++;
    return parser->declared.count;
}

void parser_close_scope(Parser *parser, uint32_t opened)
{
    while (parser->declared.count > opened) {
        Meaning *meaning = parser->declared.items[--parser->declared.count];
        meaning->symbol = meaning->symbol->hidden;
    }
    parser->scope--;
}

void parser_declare(Parser *parser, const Token *name, Symbol symbol)
{
    Meaning *meaning = parser_meaning(parser, name->name);
    const Symbol *old = meaning->symbol;
    if (old && old->scope == parser->scope && !old->from_loop && !symbol.from_loop) {
        const bool repeats_typedef = old->type && symbol.type && hlsl_types_equal(old->type, symbol.type);
        if (!repeats_typedef && !old->type == !symbol.type)
            PARSER_FAIL(parser, name->where, 3003, "redefinition of '%s'", name->text);
    }
    symbol.hidden = meaning->symbol;
    symbol.scope = parser->scope;
    meaning->symbol = TRANSLATION_NEW(parser->translation, Symbol, 1);
    *meaning->symbol = symbol;
    LIST_PUSH(parser->translation, parser->declared, meaning);
}

static void parse_program(void *context)
{
    Parser *parser = context;
    parser->program = TRANSLATION_NEW(parser->translation, HlslProgram, 1);
    parser->program->translation = parser->translation;
    parser->program->start = parser->token->where;
    obey_pragmas(parser);
    while (parser->token->kind != TOKEN_END)
        if (!parser_accept(parser, ";") && !parse_technique(parser))
            parse_global_declaration(parser);
}

HRESULT hlsl_parse(Translation *translation, const Source *source, DWORD flags, HlslStateWord *state_word,
                   HlslProgram **program)
{
    Preprocessed text;
    *program = nullptr;
    HRESULT result = preprocess(translation, source, &text);
    if (FAILED(result))
        return result;

    const HlslPacking packing = flags & D3DXSHADER_PACKMATRIX_ROWMAJOR ? HLSL_ROW_MAJOR : HLSL_COLUMN_MAJOR;
    Parser parser = {.translation = translation,
                     .token = text.tokens,
                     .state_word = state_word,
                     .packing = packing,
                     .default_packing = packing};
    result = translation_run(translation, parse_program, &parser);
    if (SUCCEEDED(result))
        *program = parser.program;
    return result;
}

HlslFunction *hlsl_find_function(const HlslProgram *program, const char *name)
{
    for (uint32_t i = program->functions.count; i-- > 0;) {
        HlslFunction *function = program->functions.items[i];
        if (function->body && strcmp(function->name, name) == 0)
            return function;
    }
    return nullptr;
}
