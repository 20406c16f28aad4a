/* What the parts of the parser share. It is a recursive descent over preprocessed tokens, in one pass: a name is
 * resolved, and an expression checked, where it is read.
 *
 * Few words are reserved. Shipped shaders call their variables `texture` and their functions `PixelShader`, so a word
 * means a built-in type only where no declaration hides it. */
#pragma once

#include "d3dx/hlsl/hlsl.h"
#include "d3dx/hlsl/parse/check.h"

enum { HLSL_MAX_NESTING = 256 };

/* A variable or a type, while its scope is open. */
typedef struct Symbol {
    struct Symbol *hidden; /* of the same name, further out */
    HlslVariable *variable;
    const HlslType *type;
    unsigned modifiers; /* that a typedef carries */
    uint32_t scope;
    bool from_loop; /* declared by a for loop, and so free to be declared again */
} Symbol;

/* All that a name stands for. Functions live apart from variables and types. */
typedef struct Meaning {
    Symbol *symbol;
    HlslFunction *overloads;
    const HlslType *built_in_type;
    bool looked_up;
} Meaning;

/* What a `break` would leave. */
typedef enum Enclosure { IN_FUNCTION, IN_LOOP, IN_SWITCH } Enclosure;

typedef struct Parser {
    HlslProgram *program;
    Translation *translation;
    const Token *token; /* the next one, and never a pragma */
    HlslStateWord *state_word;
    HlslPacking packing, default_packing;
    uint32_t nesting;

    LIST(Meaning *) declared; /* in the open scopes */
    uint32_t scope;

    HlslFunction *function;
    Enclosure enclosure;
    uint32_t return_count;

    const char *state; /* whose value is being read */
    bool prefers_state_words;
} Parser;

typedef struct StatementList {
    HlslStatement *first, *last;
} StatementList;

#define PARSER_FAIL(parser, where, ...) translation_fail((parser)->translation, where, __VA_ARGS__)

/* ---- Tokens and scopes: parser.c ---- */

static inline bool parser_at(const Parser *parser, const char *text)
{
    return token_is(parser->token, text);
}

/* The words of the effect syntax ignore case. */
static inline bool parser_at_word(const Parser *parser, const char *word)
{
    return parser->token->name && text_equal_ignoring_case(parser->token->text, word);
}

const Token *parser_take(Parser *parser);
const Token *parser_peek(const Parser *parser);
bool parser_accept(Parser *parser, const char *text);
void parser_expect(Parser *parser, const char *text);
const Token *parser_expect_name(Parser *parser);
[[noreturn]] void parser_unexpected(Parser *parser, const char *expected);
/* From an opening bracket to just past its partner. */
void parser_skip_brackets(Parser *parser, const char *open, const char *close);

/* Around anything that recurses. */
void parser_descend(Parser *parser);
void parser_ascend(Parser *parser);

Meaning *parser_meaning(Parser *parser, Name *name);
uint32_t parser_open_scope(Parser *parser);
void parser_close_scope(Parser *parser, uint32_t opened);
void parser_declare(Parser *parser, const Token *name, Symbol symbol);

/* ---- Types: parse_type.c ---- */

typedef struct TypeSpecifier {
    const HlslType *type;
    unsigned modifiers;
    bool defines_struct;
} TypeSpecifier;

/* The type that a token names, or NULL. */
const HlslType *parser_named_type(Parser *parser, const Token *token);
bool parser_at_type(Parser *parser);
TypeSpecifier parse_type(Parser *parser);
/* `[2][3]` after a name. The first length may be left out, and is then 0. */
const HlslType *parse_dimensions(Parser *parser, const HlslType *element);
/* A constant expression from 0 to `limit`. */
uint32_t parse_count(Parser *parser, HlslExpression *expression, uint32_t limit);

/* ---- Declarations: parse_declaration.c ---- */

/* What follows the type: a name with its dimensions, semantic, registers, annotations and initialiser. */
HlslVariable *parse_declarator(Parser *parser, TypeSpecifier specifier);
/* The inside of braces, flattened. */
void parse_braces(Parser *parser, HlslExpressions *parts);
void parse_local_declaration(Parser *parser, StatementList *list, bool from_loop);
void parse_global_declaration(Parser *parser);

/* ---- Expressions and statements ---- */

HlslExpression *parse_expression(Parser *parser);
HlslExpression *parse_assignment(Parser *parser);
/* An expression that a `>` ends. */
HlslExpression *parse_inside_angles(Parser *parser);
HlslExpressions parse_arguments(Parser *parser);

HlslStatement *parser_append(Parser *parser, StatementList *list, HlslStatementKind kind, SourceLocation where);
HlslStatement *parse_block(Parser *parser);

/* ---- Effects: parse_effect.c ---- */

HlslVariables parse_annotations(Parser *parser);
HlslExpression *parse_sampler_state(Parser *parser);
/* `compile`, `asm`, `sampler_state` or a string; NULL if none starts here. */
HlslExpression *parse_effect_value(Parser *parser);
/* False if none starts here. */
bool parse_technique(Parser *parser);
