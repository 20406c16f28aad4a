/* Statements. All three loops become one kind, and a switch becomes ifs inside a loop that runs once. */
#include "d3dx/hlsl/parse/parser.h"

typedef struct Attributes {
    HlslHint hint;
    uint32_t unroll_limit;
} Attributes;

static void parse_statement(Parser *parser, StatementList *list);

HlslStatement *parser_append(Parser *parser, StatementList *list, HlslStatementKind kind, SourceLocation where)
{
    HlslStatement *statement = TRANSLATION_NEW(parser->translation, HlslStatement, 1);
    statement->kind = kind;
    statement->where = where;
    *(list->last ? &list->last->next : &list->first) = statement;
    list->last = statement;
    return statement;
}

HlslStatement *parse_block(Parser *parser)
{
    StatementList outer = {}, list = {};
    HlslStatement *block = parser_append(parser, &outer, HLSL_BLOCK, parser->token->where);
    parser_expect(parser, "{");
    const uint32_t scope = parser_open_scope(parser);
    while (!parser_accept(parser, "}")) {
        if (parser->token->kind == TOKEN_END)
            parser_expect(parser, "}");
        parse_statement(parser, &list);
    }
    parser_close_scope(parser, scope);
    block->body = list.first;
    return block;
}

/* The statements that an if or a loop governs. */
static HlslStatement *parse_body(Parser *parser)
{
    if (parser_at(parser, "{"))
        return parse_block(parser)->body;
    StatementList list = {};
    const uint32_t scope = parser_open_scope(parser);
    parse_statement(parser, &list);
    parser_close_scope(parser, scope);
    return list.first;
}

static Attributes parse_attributes(Parser *parser)
{
    Attributes attributes = {};
    while (parser_accept(parser, "[")) {
        const bool unrolls = parser_at_word(parser, "unroll");
        if (unrolls || parser_at_word(parser, "flatten"))
            attributes.hint = HLSL_HINT_STRAIGHT;
        else if (parser_at_word(parser, "loop") || parser_at_word(parser, "branch"))
            attributes.hint = HLSL_HINT_FLOW;
        parser_expect_name(parser);
        if (unrolls && parser_accept(parser, "(")) {
            if (!parser_at(parser, ")"))
                attributes.unroll_limit = parse_count(parser, parse_expression(parser), INT32_MAX);
            parser_expect(parser, ")");
        } else if (parser_at(parser, "(")) {
            parser_skip_brackets(parser, "(", ")");
        }
        parser_expect(parser, "]");
    }
    return attributes;
}

static HlslExpression *parse_condition(Parser *parser)
{
    parser_expect(parser, "(");
    HlslExpression *condition = check_condition(parser->program, parse_expression(parser));
    parser_expect(parser, ")");
    return condition;
}

static void parse_if(Parser *parser, HlslStatement *statement)
{
    statement->expression = parse_condition(parser);
    statement->body = parse_body(parser);
    if (parser_accept(parser, "else"))
        statement->otherwise = parse_body(parser);
}

static void parse_for_header(Parser *parser, HlslStatement *loop)
{
    if (!parser_at(parser, ";"))
        loop->expression = check_condition(parser->program, parse_expression(parser));
    parser_expect(parser, ";");
    if (!parser_at(parser, ")"))
        loop->step = parse_expression(parser);
    parser_expect(parser, ")");
}

static void parse_simple_statement(Parser *parser, StatementList *list, bool from_loop)
{
    const SourceLocation where = parser->token->where;
    if (parser_at(parser, "typedef") || (parser_at_type(parser) && !token_is(parser_peek(parser), "("))) {
        parse_local_declaration(parser, list, from_loop);
    } else if (!parser_accept(parser, ";")) {
        if (parser->token->name && parser_peek(parser)->name && !parser_at(parser, "else"))
            PARSER_FAIL(parser, where, 3000, "unrecognized identifier '%s'", parser->token->text);
        HlslExpression *expression = parse_expression(parser);
        parser_append(parser, list, HLSL_EVALUATE, where)->expression = expression;
        parser_expect(parser, ";");
    }
}

/* As in Microsoft's compilers, what a for loop declares lives on after it. */
static void parse_loop(Parser *parser, StatementList *list, Attributes attributes)
{
    const Token *word = parser_take(parser);
    if (token_is(word, "for")) {
        parser_expect(parser, "(");
        parse_simple_statement(parser, list, true);
    }
    HlslStatement *loop = parser_append(parser, list, HLSL_LOOP, word->where);
    loop->hint = attributes.hint;
    loop->unroll_limit = attributes.unroll_limit;
    loop->tests_last = token_is(word, "do");
    if (token_is(word, "for"))
        parse_for_header(parser, loop);
    else if (!loop->tests_last)
        loop->expression = parse_condition(parser);

    const Enclosure outer = parser->enclosure;
    parser->enclosure = IN_LOOP;
    loop->body = parse_body(parser);
    if (loop->tests_last) {
        parser_expect(parser, "while");
        loop->expression = parse_condition(parser);
        parser_expect(parser, ";");
    }
    parser->enclosure = outer;
}

static HlslExpression *declare_hidden(Parser *parser, StatementList *list, HlslExpression *value)
{
    HlslVariable *variable = TRANSLATION_NEW(parser->translation, HlslVariable, 1);
    *variable = (HlslVariable){"switch", .where = value->where, .type = value->type, .initializer = value};
    parser_append(parser, list, HLSL_DECLARE, value->where)->variable = variable;
    return check_variable(parser->program, value->where, variable);
}

static void append_or(Parser *parser, StatementList *list, HlslExpression *flag, HlslExpression *condition)
{
    parser_append(parser, list, HLSL_EVALUATE, condition->where)->expression =
        check_update(parser->program, condition->where, HLSL_OR, flag, condition);
}

/* Each label sets `entered` if it matches, and the statements under it run if that is set. `matched` is worked out
 * before them all, for a default that stands anywhere. */
static void parse_switch(Parser *parser, StatementList *list, SourceLocation where)
{
    HlslProgram *program = parser->program;
    parser_expect(parser, "(");
    HlslExpression *value =
        declare_hidden(parser, list, check_convert(program, parse_expression(parser), hlsl_scalar_type(HLSL_INT)));
    HlslExpression *entered = declare_hidden(parser, list, check_number(program, where, HLSL_BOOL, 0));
    HlslExpression *matched = declare_hidden(parser, list, check_number(program, where, HLSL_BOOL, 0));
    parser_expect(parser, ")");
    parser_expect(parser, "{");

    HlslStatement once = {HLSL_LOOP, where, .expression = check_number(program, where, HLSL_BOOL, 0),
                          .hint = HLSL_HINT_STRAIGHT, .tests_last = true};
    const Enclosure outer = parser->enclosure;
    parser->enclosure = IN_SWITCH;
    StatementList cases = {};
    while (!parser_accept(parser, "}")) {
        const SourceLocation label = parser->token->where;
        if (parser_accept(parser, "default")) {
            append_or(parser, &cases, entered, check_unary(program, label, HLSL_NOT, matched));
        } else {
            parser_expect(parser, "case");
            HlslExpression *equal = check_binary(program, label, HLSL_EQUAL, value, parse_assignment(parser));
            append_or(parser, list, matched, equal);
            append_or(parser, &cases, entered, equal);
        }
        parser_expect(parser, ":");
        StatementList body = {};
        const uint32_t scope = parser_open_scope(parser);
        while (!parser_at(parser, "case") && !parser_at(parser, "default") && !parser_at(parser, "}"))
            parse_statement(parser, &body);
        parser_close_scope(parser, scope);
        HlslStatement *guard = parser_append(parser, &cases, HLSL_IF, label);
        guard->expression = entered;
        guard->body = body.first;
    }
    parser->enclosure = outer;
    once.body = cases.first;
    *parser_append(parser, list, HLSL_LOOP, where) = once;
}

static void parse_return(Parser *parser, HlslStatement *statement)
{
    const HlslFunction *function = parser->function;
    const bool is_void = function->result->kind == HLSL_VOID;
    HlslExpression *value = parser_at(parser, ";") ? nullptr : parse_expression(parser);
    if (!value && !is_void)
        PARSER_FAIL(parser, statement->where, 3080, "'%s': the function must return a value", function->name);
    if (value && is_void && value->type->kind != HLSL_VOID)
        PARSER_FAIL(parser, statement->where, 3079, "'%s': a void function cannot return a value", function->name);
    statement->expression = is_void ? value : check_convert(parser->program, value, function->result);
    parser->return_count++;
    parser_expect(parser, ";");
}

static void parse_jump(Parser *parser, StatementList *list)
{
    const Token *word = parser_take(parser);
    const bool breaks = token_is(word, "break");
    if (parser->enclosure == IN_FUNCTION || (!breaks && parser->enclosure == IN_SWITCH))
        PARSER_FAIL(parser, word->where, breaks ? 3518 : 3519, "%s must be directly inside a loop", word->text);
    parser_append(parser, list, breaks ? HLSL_BREAK : HLSL_CONTINUE, word->where);
    parser_expect(parser, ";");
}

static void parse_statement(Parser *parser, StatementList *list)
{
    const Attributes attributes = parse_attributes(parser);
    const SourceLocation where = parser->token->where;
    parser_descend(parser);
    if (parser_at(parser, "{")) {
        const HlslStatement *block = parse_block(parser);
        parser_append(parser, list, HLSL_BLOCK, where)->body = block->body;
    } else if (parser_accept(parser, "if")) {
        parser_append(parser, list, HLSL_IF, where)->hint = attributes.hint;
        parse_if(parser, list->last);
    } else if (parser_at(parser, "for") || parser_at(parser, "while") || parser_at(parser, "do")) {
        parse_loop(parser, list, attributes);
    } else if (parser_accept(parser, "switch")) {
        parse_switch(parser, list, where);
    } else if (parser_accept(parser, "return")) {
        parse_return(parser, parser_append(parser, list, HLSL_RETURN, where));
    } else if (parser_at(parser, "break") || parser_at(parser, "continue")) {
        parse_jump(parser, list);
    } else if (parser_accept(parser, "discard")) {
        parser_append(parser, list, HLSL_DISCARD, where);
        parser_expect(parser, ";");
    } else {
        parse_simple_statement(parser, list, false);
    }
    parser_ascend(parser);
}
