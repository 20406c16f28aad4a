/* Declarations of variables, typedefs and functions. */
#include "d3dx/hlsl/parse/parser.h"

#include <string.h>

enum { MAX_REGISTER_INDEX = 8191, MAX_OVERLOADS = 1024 };

/* `(c4)`, `(ps_2_0, s1)` or `(c4[2])` */
static void parse_register(Parser *parser, HlslVariable *variable)
{
    HlslBinding binding = {};
    parser_expect(parser, "(");
    const Token *name = parser_expect_name(parser);
    if (parser_accept(parser, ",")) {
        binding.profile = name->text;
        name = parser_expect_name(parser);
    }
    Number number = {};
    binding.set = text_lower(name->text[0]);
    const char *digits = name->text + 1 + strspn(name->text + 1, "0");
    if (digits[strspn(digits, "0123456789")] || !number_parse(digits, &number) || number.value > MAX_REGISTER_INDEX)
        PARSER_FAIL(parser, name->where, 3530, "invalid register '%s'", name->text);
    binding.index = (uint32_t)number.whole;
    if (parser_accept(parser, "[")) {
        binding.index += parse_count(parser, parse_expression(parser), MAX_REGISTER_INDEX);
        parser_expect(parser, "]");
    }
    parser_expect(parser, ")");
    LIST_PUSH(parser->translation, variable->bindings, binding);
}

/* All that starts with a colon. */
static void parse_semantics(Parser *parser, HlslVariable *variable)
{
    while (parser_accept(parser, ":")) {
        const Token *name = parser_expect_name(parser);
        if (!parser_at(parser, "("))
            variable->semantic = name->text;
        else if (text_equal_ignoring_case(name->text, "register"))
            parse_register(parser, variable);
        else if (token_is(name, "packoffset"))
            parser_skip_brackets(parser, "(", ")");
        else
            parser_unexpected(parser, "';'");
    }
}

void parse_braces(Parser *parser, HlslExpressions *parts)
{
    parser_descend(parser);
    parser_expect(parser, "{");
    while (!parser_at(parser, "}")) {
        if (parser_at(parser, "{")) {
            parse_braces(parser, parts);
        } else {
            HlslExpression *part = parse_assignment(parser);
            LIST_PUSH(parser->translation, *parts, part);
        }
        if (!parser_accept(parser, ","))
            break;
    }
    parser_expect(parser, "}");
    parser_ascend(parser);
}

static bool lacks_length(const HlslType *type)
{
    return type->kind == HLSL_ARRAY && type->length == 0;
}

static void take_length_from(Parser *parser, HlslVariable *variable, HlslExpressions parts)
{
    const HlslType *element = variable->type->element;
    uint64_t components = 0;
    for (uint32_t i = 0; i < parts.count; i++)
        components += parts.items[i]->type->components;
    const uint64_t length = DIVIDE_UP(components, element->components);
    if (length == 0 || length > HLSL_MAX_ARRAY_LENGTH)
        PARSER_FAIL(parser, variable->where, 3059, "the dimension must be between 1 and %d", HLSL_MAX_ARRAY_LENGTH);
    variable->type = hlsl_array_type(parser->translation, variable->where, element, (uint32_t)length);
}

/* Whether the brace here opens `{ Name = value; }` or `{}`, with no sampler_state before it. */
static bool at_bare_states(Parser *parser, const HlslType *type)
{
    if (!hlsl_is_sampler(type) || !parser_at(parser, "{"))
        return false;
    const Token *first = parser_peek(parser);
    return token_is(first, "}") || (first->name && token_is(first + 1, "="));
}

static void parse_initializer(Parser *parser, HlslVariable *variable)
{
    const SourceLocation where = parser->token->where;
    if (at_bare_states(parser, variable->type)) {
        variable->initializer = parse_sampler_state(parser);
        return;
    }
    HlslExpressions parts = {};
    const bool has_braces = parser_at(parser, "{");
    if (has_braces) {
        parse_braces(parser, &parts);
    } else {
        HlslExpression *value = parse_assignment(parser);
        LIST_PUSH(parser->translation, parts, value);
    }
    if (lacks_length(variable->type))
        take_length_from(parser, variable, parts);

    const HlslType *type = variable->type;
    const bool spreads = parts.count == 1 && parts.items[0]->type->kind == HLSL_SCALAR && hlsl_is_numeric(type);
    if ((has_braces && !spreads) || (type->kind == HLSL_ARRAY && hlsl_type_holds_objects(type)))
        variable->initializer = check_compose(parser->program, where, type, parts);
    else
        variable->initializer = check_convert(parser->program, parts.items[0], type);
}

HlslVariable *parse_declarator(Parser *parser, TypeSpecifier specifier)
{
    const HlslType *type = hlsl_type_with_packing(parser->translation, specifier.type, parser->packing);
    const Token *name = parser_expect_name(parser);
    HlslVariable *variable = TRANSLATION_NEW(parser->translation, HlslVariable, 1);
    *variable = (HlslVariable){.name = name->text, .where = name->where, .modifiers = specifier.modifiers};
    if (type->kind == HLSL_VOID)
        PARSER_FAIL(parser, name->where, 3038, "'%s' cannot be void", name->text);
    variable->type = parse_dimensions(parser, type);
    parse_semantics(parser, variable);
    variable->annotations = parse_annotations(parser);
    parse_semantics(parser, variable);
    if (parser_accept(parser, "=") || at_bare_states(parser, variable->type))
        parse_initializer(parser, variable);
    if (lacks_length(variable->type))
        PARSER_FAIL(parser, name->where, 3072, "the array '%s' needs a length or an initialiser", name->text);
    return variable;
}

static void parse_typedef(Parser *parser)
{
    const TypeSpecifier specifier = parse_type(parser);
    if (specifier.defines_struct && parser_accept(parser, ";"))
        return;
    do {
        const Token *name = parser_expect_name(parser);
        const HlslType *type = parse_dimensions(parser, specifier.type);
        parser_declare(parser, name, (Symbol){.type = type, .modifiers = specifier.modifiers & HLSL_CONST});
    } while (parser_accept(parser, ","));
    parser_expect(parser, ";");
}

/* Reads the start of a declaration. False if that was all of it. */
static bool parse_declaration_type(Parser *parser, TypeSpecifier *specifier)
{
    if (parser_accept(parser, "typedef")) {
        parse_typedef(parser);
        return false;
    }
    *specifier = parse_type(parser);
    return !(specifier->defines_struct && specifier->type->name && parser_accept(parser, ";"));
}

static bool reads_locals(const HlslExpression *expression)
{
    for (uint32_t i = 0; i < expression->operands.count; i++)
        if (reads_locals(expression->operands.items[i]))
            return true;
    return expression->kind == HLSL_VARIABLE && !(expression->variable->modifiers & HLSL_GLOBAL);
}

static void add_global(Parser *parser, HlslVariable *variable)
{
    variable->modifiers |= HLSL_GLOBAL;
    variable->order = parser->program->globals.count;
    if (variable->modifiers & HLSL_STATIC)
        variable->modifiers &= ~(unsigned)HLSL_UNIFORM;
    else
        variable->modifiers |= HLSL_UNIFORM;
    LIST_PUSH(parser->translation, parser->program->globals, variable);
    if (variable->bindings.count > 0)
        LIST_PUSH(parser->translation, parser->program->bound_globals, variable);
}

void parse_local_declaration(Parser *parser, StatementList *list, bool from_loop)
{
    TypeSpecifier specifier;
    if (!parse_declaration_type(parser, &specifier))
        return;
    do {
        const Token *name = parser->token;
        HlslVariable *variable = parse_declarator(parser, specifier);
        parser_declare(parser, name, (Symbol){.variable = variable, .from_loop = from_loop});
        variable->modifiers &= HLSL_STATIC | HLSL_CONST;
        /* A static local keeps its value from call to call, as a global that only this scope can name. */
        if (variable->modifiers == HLSL_STATIC && !(variable->initializer && reads_locals(variable->initializer)))
            add_global(parser, variable);
        else
            parser_append(parser, list, HLSL_DECLARE, name->where)->variable = variable;
    } while (parser_accept(parser, ","));
    parser_expect(parser, ";");
}

static HlslVariable *parse_parameter(Parser *parser)
{
    const TypeSpecifier specifier = parse_type(parser);
    const Token *name = parser->token;
    HlslVariable *parameter;
    if (name->name) {
        parameter = parse_declarator(parser, specifier);
        parser_declare(parser, name, (Symbol){.variable = parameter});
    } else {
        parameter = TRANSLATION_NEW(parser->translation, HlslVariable, 1);
        *parameter = (HlslVariable){"", .where = name->where, .type = specifier.type, .modifiers = specifier.modifiers};
        parse_semantics(parser, parameter);
    }
    parameter->modifiers &= ~(unsigned)HLSL_STATIC;
    if (!(parameter->modifiers & HLSL_OUT))
        parameter->modifiers |= HLSL_IN;
    return parameter;
}

static HlslVariables parse_parameters(Parser *parser)
{
    HlslVariables parameters = {};
    parser_expect(parser, "(");
    if (parser_at(parser, "void") && token_is(parser_peek(parser), ")"))
        parser_take(parser);
    if (!parser_at(parser, ")")) {
        do {
            HlslVariable *parameter = parse_parameter(parser);
            LIST_PUSH(parser->translation, parameters, parameter);
        } while (parser_accept(parser, ","));
    }
    parser_expect(parser, ")");
    return parameters;
}

static bool same_parameters(HlslVariables a, HlslVariables b)
{
    for (uint32_t i = 0; i < a.count && a.count == b.count; i++)
        if (!hlsl_types_equal(a.items[i]->type, b.items[i]->type) ||
            ((a.items[i]->modifiers ^ b.items[i]->modifiers) & HLSL_OUT))
            return false;
    return a.count == b.count;
}

/* The function that an earlier prototype made, or a new one. */
static HlslFunction *declare_function(Parser *parser, const Token *name, const HlslType *result,
                                      HlslVariables parameters)
{
    Meaning *meaning = parser_meaning(parser, name->name);
    unsigned count = 0;
    for (HlslFunction *old = meaning->overloads; old; old = old->next_overload, count++) {
        if (!same_parameters(old->parameters, parameters))
            continue;
        if (!hlsl_types_equal(old->result, result) || (old->body && parser_at(parser, "{")))
            PARSER_FAIL(parser, name->where, 3003, "redefinition of '%s'", name->text);
        return old;
    }
    if (count == MAX_OVERLOADS)
        PARSER_FAIL(parser, name->where, 3079, "'%s' has more than %d overloads", name->text, MAX_OVERLOADS);
    HlslFunction *function = TRANSLATION_NEW(parser->translation, HlslFunction, 1);
    *function = (HlslFunction){name->text, .where = name->where, .result = result, .parameters = parameters,
                               .next_overload = meaning->overloads};
    meaning->overloads = function;
    LIST_PUSH(parser->translation, parser->program->functions, function);
    return function;
}

static void parse_function(Parser *parser, TypeSpecifier specifier)
{
    const Token *name = parser_expect_name(parser);
    if (specifier.modifiers & HLSL_UNIFORM)
        PARSER_FAIL(parser, name->where, 3047, "'%s': a function cannot be uniform", name->text);
    const HlslType *result = hlsl_type_with_packing(parser->translation, specifier.type, parser->packing);
    const uint32_t scope = parser_open_scope(parser);
    const HlslVariables parameters = parse_parameters(parser);
    HlslVariable trailer = {};
    parse_semantics(parser, &trailer);
    trailer.annotations = parse_annotations(parser);

    HlslFunction *function = declare_function(parser, name, result, parameters);
    function->semantic = trailer.semantic ? trailer.semantic : function->semantic;
    if (!parser_accept(parser, ";")) {
        for (uint32_t i = 0; i < parameters.count; i++)
            if (!parameters.items[i]->initializer)
                parameters.items[i]->initializer = function->parameters.items[i]->initializer;
        function->parameters = parameters;
        function->annotations = trailer.annotations;
        function->where = name->where;
        parser->function = function;
        parser->return_count = 0;
        function->body = parse_block(parser);
        if (parser->return_count == 0 && result->kind != HLSL_VOID)
            PARSER_FAIL(parser, name->where, 3080, "'%s': the function must return a value", name->text);
    }
    parser_close_scope(parser, scope);
}

/* The members of a Direct3D 10 buffer are plain globals here. */
static void parse_buffer(Parser *parser)
{
    HlslVariable ignored = {};
    if (parser->token->name)
        parser_take(parser);
    parse_semantics(parser, &ignored);
    parser_expect(parser, "{");
    parser_descend(parser);
    while (!parser_accept(parser, "}"))
        if (!parser_accept(parser, ";"))
            parse_global_declaration(parser);
    parser_ascend(parser);
}

/* An effect for both versions of Direct3D may hold state objects that only its technique10 uses. */
static bool skip_state_object(Parser *parser)
{
    const bool is_state = parser_at(parser, "BlendState") || parser_at(parser, "DepthStencilState") ||
                          parser_at(parser, "RasterizerState");
    if (!is_state || parser_named_type(parser, parser->token))
        return false;
    parser_take(parser);
    parser_expect_name(parser);
    parser_skip_brackets(parser, "{", "}");
    return true;
}

void parse_global_declaration(Parser *parser)
{
    if (skip_state_object(parser))
        return;
    while (parser_at(parser, "["))
        parser_skip_brackets(parser, "[", "]");
    if (parser_at(parser, "shared") && token_is(parser_peek(parser), "cbuffer"))
        parser_take(parser);
    if (parser_accept(parser, "cbuffer") || parser_accept(parser, "tbuffer")) {
        parse_buffer(parser);
        return;
    }
    TypeSpecifier specifier;
    if (!parse_declaration_type(parser, &specifier))
        return;
    if (token_is(parser_peek(parser), "(")) {
        parse_function(parser, specifier);
        return;
    }
    do {
        const Token *name = parser->token;
        HlslVariable *variable = parse_declarator(parser, specifier);
        parser_declare(parser, name, (Symbol){.variable = variable});
        add_global(parser, variable);
    } while (parser_accept(parser, ","));
    parser_expect(parser, ";");
}
