/* Expressions, by precedence climbing. */
#include "d3dx/hlsl/parse/parser.h"

#include <string.h>

enum { LOWEST_PRECEDENCE = 1, ABOVE_COMPARISONS = 9 };

typedef struct BinaryOperator {
    const char *text, *assigning;
    HlslOperation operation;
    unsigned precedence;
} BinaryOperator;

static const BinaryOperator binary_operators[] = {
    {"*", "*=", HLSL_MULTIPLY, 10},         {"/", "/=", HLSL_DIVIDE, 10},
    {"%", "%=", HLSL_REMAINDER, 10},        {"+", "+=", HLSL_ADD, 9},
    {"-", "-=", HLSL_SUBTRACT, 9},          {"<<", "<<=", HLSL_SHIFT_LEFT, 8},
    {">>", ">>=", HLSL_SHIFT_RIGHT, 8},     {"<", nullptr, HLSL_LESS, 7},
    {">", nullptr, HLSL_GREATER, 7},        {"<=", nullptr, HLSL_LESS_EQUAL, 7},
    {">=", nullptr, HLSL_GREATER_EQUAL, 7}, {"==", nullptr, HLSL_EQUAL, 6},
    {"!=", nullptr, HLSL_NOT_EQUAL, 6},     {"&", "&=", HLSL_BIT_AND, 5},
    {"^", "^=", HLSL_BIT_XOR, 4},           {"|", "|=", HLSL_BIT_OR, 3},
    {"&&", nullptr, HLSL_AND, 2},           {"||", nullptr, HLSL_OR, 1},
};

static HlslExpression *parse_unary(Parser *parser);

static const BinaryOperator *operator_at(const Parser *parser, bool assigning)
{
    if (parser->token->kind != TOKEN_PUNCTUATOR || strchr(";,)]", parser->token->text[0]))
        return nullptr;
    for (const BinaryOperator *entry = binary_operators; entry < binary_operators + COUNT_OF(binary_operators); entry++)
        if (assigning ? entry->assigning && parser_at(parser, entry->assigning) : parser_at(parser, entry->text))
            return entry;
    return nullptr;
}

HlslExpressions parse_arguments(Parser *parser)
{
    HlslExpressions arguments = {};
    parser_expect(parser, "(");
    if (!parser_at(parser, ")")) {
        do {
            HlslExpression *argument = parse_assignment(parser);
            LIST_PUSH(parser->translation, arguments, argument);
        } while (parser_accept(parser, ","));
    }
    parser_expect(parser, ")");
    return arguments;
}

static HlslExpression *parse_number(Parser *parser)
{
    const Token *token = parser_take(parser);
    Number number;
    if (!number_parse(token->text, &number))
        PARSER_FAIL(parser, token->where, 3000, "syntax error: '%s' is not a number", token->text);
    HlslBase base = HLSL_LITERAL;
    if (number.is_float && number.suffix)
        base = number.suffix == 'h' ? HLSL_HALF : number.suffix == 'l' ? HLSL_DOUBLE : HLSL_FLOAT;
    else if (!number.is_float && number.value <= UINT32_MAX)
        base = number.suffix == 'u' || number.value > INT32_MAX ? HLSL_UINT : HLSL_INT;
    return check_number(parser->program, token->where, base, number.value);
}

static HlslExpression *parse_constructor(Parser *parser)
{
    const SourceLocation where = parser->token->where;
    const HlslType *type = parse_type(parser).type;
    const HlslExpressions parts = parse_arguments(parser);
    if (!hlsl_is_numeric(type))
        PARSER_FAIL(parser, where, 3037, "only scalars, vectors and matrices have constructors");
    if (parts.count == 1 && parts.items[0]->type->components == 1)
        return check_cast(parser->program, where, parts.items[0], type);
    return check_compose(parser->program, where, type, parts);
}

/* In a state, `Texture` may be the name of a variable or a word of the state. Brackets ask for the variable. */
static HlslExpression *parse_name(Parser *parser)
{
    HlslProgram *program = parser->program;
    const Token *name = parser->token;
    const Meaning *meaning = parser_meaning(parser, name->name);
    HlslVariable *variable = meaning->symbol ? meaning->symbol->variable : nullptr;
    const Token *next = parser_peek(parser);
    uint32_t word;

    if (!meaning->overloads && (token_is(next, "(") || (token_is(next, "<") && !variable)) &&
        parser_named_type(parser, name))
        return parse_constructor(parser);
    parser_take(parser);
    if (token_is(next, "("))
        return check_call(program, name->where, name->text, meaning->overloads, parse_arguments(parser));
    if (parser->state && (parser->prefers_state_words || !variable) &&
        parser->state_word(parser->state, name->text, &word))
        return check_number(program, name->where, HLSL_UINT, word);
    if (variable)
        return check_variable(program, name->where, variable);
    if (text_equal_ignoring_case(name->text, "true") || text_equal_ignoring_case(name->text, "false"))
        return check_number(program, name->where, HLSL_BOOL, text_lower(name->text[0]) == 't');
    if (text_equal_ignoring_case(name->text, "null"))
        return check_new(program, HLSL_NULL, name->where, hlsl_object_type(parser->translation, D3DXPT_VOID));
    if (parser->state)
        PARSER_FAIL(parser, name->where, 3004, "'%s' is neither a variable nor a value of the state %s", name->text,
                    parser->state);
    PARSER_FAIL(parser, name->where, 3004, "undeclared identifier '%s'", name->text);
}

static HlslExpression *parse_primary(Parser *parser)
{
    if (parser->token->kind == TOKEN_NUMBER || parser->token->kind == TOKEN_CHARACTER)
        return parse_number(parser);
    HlslExpression *value = parse_effect_value(parser);
    if (value)
        return value;
    if (!parser->token->name)
        parser_unexpected(parser, "an expression");
    return parse_name(parser);
}

static HlslExpression *increment(Parser *parser, const Token *sign, HlslExpression *target)
{
    return check_update(parser->program, sign->where, token_is(sign, "++") ? HLSL_ADD : HLSL_SUBTRACT, target,
                        check_number(parser->program, sign->where, HLSL_INT, 1));
}

static HlslExpression *parse_postfixes(Parser *parser, HlslExpression *value)
{
    for (;;) {
        const SourceLocation where = parser->token->where;
        if (parser_accept(parser, ".")) {
            const Token *name = parser_expect_name(parser);
            if (hlsl_is_texture(value->type) && parser_at(parser, "("))
                value = check_method(parser->program, name->where, value, name->text, parse_arguments(parser));
            else
                value = check_member(parser->program, name->where, value, name->text);
        } else if (parser_accept(parser, "[")) {
            value = check_index(parser->program, where, value, parse_expression(parser));
            parser_expect(parser, "]");
        } else if (parser_at(parser, "++") || parser_at(parser, "--")) {
            value = increment(parser, parser_take(parser), value);
            value->kind = HLSL_POSTFIX;
        } else {
            return value;
        }
    }
}

/* Just inside a parenthesis: `(float3)x` is a cast, and `(float3(...))` is not. */
static bool at_cast(Parser *parser)
{
    if (!parser_at_type(parser))
        return false;
    const Token *after = parser_peek(parser);
    if (token_is(after, "<")) {
        while (after->kind != TOKEN_END && !token_is(after, ">") && !token_is(after, ";"))
            after++;
        after += after->kind != TOKEN_END;
    }
    if (parser->state && hlsl_is_texture(parser_named_type(parser, parser->token) ?: &hlsl_void_type))
        return false;
    return !token_is(after, "(");
}

static HlslExpression *parse_parenthesis(Parser *parser)
{
    const SourceLocation where = parser_take(parser)->where;
    if (at_cast(parser)) {
        const HlslType *type = parse_dimensions(parser, parse_type(parser).type);
        parser_expect(parser, ")");
        return check_cast(parser->program, where, parse_unary(parser), type);
    }
    HlslExpression *value = parse_expression(parser);
    parser_expect(parser, ")");
    return parse_postfixes(parser, value);
}

static HlslExpression *parse_unary(Parser *parser)
{
    const Token *sign = parser->token;
    HlslExpression *value;
    parser_descend(parser);
    if (parser_at(parser, "(")) {
        value = parse_parenthesis(parser);
    } else if (sign->kind != TOKEN_PUNCTUATOR) {
        value = parse_postfixes(parser, parse_primary(parser));
    } else if (parser_accept(parser, "++") || parser_accept(parser, "--")) {
        value = increment(parser, sign, parse_unary(parser));
    } else if (parser_accept(parser, "+")) {
        value = parse_unary(parser);
    } else if (parser_accept(parser, "-") || parser_accept(parser, "!") || parser_accept(parser, "~")) {
        const HlslOperation operation = token_is(sign, "-")   ? HLSL_NEGATE
                                        : token_is(sign, "!") ? HLSL_NOT
                                                              : HLSL_COMPLEMENT;
        value = check_unary(parser->program, sign->where, operation, parse_unary(parser));
    } else {
        parser_unexpected(parser, "an expression");
    }
    parser_ascend(parser);
    return value;
}

static HlslExpression *parse_binary(Parser *parser, unsigned lowest)
{
    HlslExpression *left = parse_unary(parser);
    for (const BinaryOperator *entry; (entry = operator_at(parser, false)) != nullptr && entry->precedence >= lowest;) {
        const SourceLocation where = parser_take(parser)->where;
        left =
            check_binary(parser->program, where, entry->operation, left, parse_binary(parser, entry->precedence + 1));
    }
    return left;
}

HlslExpression *parse_inside_angles(Parser *parser)
{
    return parse_binary(parser, ABOVE_COMPARISONS);
}

HlslExpression *parse_assignment(Parser *parser)
{
    HlslExpression *left = parse_binary(parser, LOWEST_PRECEDENCE);
    const SourceLocation where = parser->token->where;
    const BinaryOperator *entry = operator_at(parser, true);
    parser_descend(parser);
    if (entry) {
        parser_take(parser);
        left = check_update(parser->program, where, entry->operation, left, parse_assignment(parser));
    } else if (parser_accept(parser, "=")) {
        left = check_assign(parser->program, where, left, parse_assignment(parser));
    } else if (parser_accept(parser, "?")) {
        HlslExpression *yes = parse_expression(parser);
        parser_expect(parser, ":");
        left = check_conditional(parser->program, where, left, yes, parse_assignment(parser));
    }
    parser_ascend(parser);
    return left;
}

HlslExpression *parse_expression(Parser *parser)
{
    HlslExpression *left = parse_assignment(parser);
    while (parser_at(parser, ",")) {
        const SourceLocation where = parser_take(parser)->where;
        HlslExpression *right = parse_assignment(parser);
        HlslExpression *both = check_new(parser->program, HLSL_COMMA, where, right->type);
        left = check_attach(parser->program, check_attach(parser->program, both, left), right);
    }
    return left;
}
