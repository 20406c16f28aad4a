/* Macro definition and expansion, as in C.
 *
 * An expansion is pushed on a stack and read before the file. Its macro is disabled until it has been read to its
 * end, and a name met while its macro is disabled is marked so that it never expands. */
#include "d3dx/shader/preprocess_private.h"

#include <string.h>

enum { MAX_PARAMETERS = 256 };

typedef LIST(Tokens) Arguments;

static uint32_t parse_parameters(Preprocessor *preprocessor, Macro *macro, Tokens line)
{
    Translation *translation = preprocessor->translation;
    uint32_t at = 2;
    if (at < line.count && token_is(&line.items[at], ")"))
        return at + 1;
    for (; at + 1 < line.count && !macro->variadic; at += 2) {
        Name *name = line.items[at].name;
        macro->variadic = token_is(&line.items[at], "...");
        if (macro->variadic)
            name = name_intern(translation, &preprocessor->result->names, "__VA_ARGS__", strlen("__VA_ARGS__"));
        if (!name)
            break;
        LIST_PUSH(translation, macro->parameters, name);
        if (token_is(&line.items[at + 1], ")"))
            return at + 2;
        if (!token_is(&line.items[at + 1], ","))
            break;
        if (macro->parameters.count == MAX_PARAMETERS)
            PREPROCESS_FAIL(preprocessor, line.items[0].where, 1508, "macro '%s' has more than %d parameters",
                            line.items[0].text, MAX_PARAMETERS);
    }
    PREPROCESS_FAIL(preprocessor, line.items[0].where, 1500, "syntax error in the parameters of macro '%s'",
                    line.items[0].text);
}

static bool same_definition(const Macro *a, const Macro *b)
{
    if (a->body.count != b->body.count || a->parameters.count != b->parameters.count)
        return false;
    for (uint32_t i = 0; i < a->body.count; i++)
        if (!token_is(&a->body.items[i], b->body.items[i].text))
            return false;
    return true;
}

void macro_define(Preprocessor *preprocessor, SourceLocation where, Tokens line)
{
    if (line.count == 0 || !line.items[0].name)
        PREPROCESS_FAIL(preprocessor, where, 1500, "a macro needs a name");
    Name *name = line.items[0].name;
    Macro *macro = TRANSLATION_NEW(preprocessor->translation, Macro, 1);
    macro->takes_arguments = line.count > 1 && token_is(&line.items[1], "(") && !line.items[1].follows_space;
    const uint32_t start = macro->takes_arguments ? parse_parameters(preprocessor, macro, line) : 1;
    macro->body = (Tokens){line.items + start, line.count - start, line.count - start};

    if (name->macro && !same_definition(name->macro, macro))
        translation_warn(preprocessor->translation, where, 1519, "'%s': macro redefinition", name->text);
    name->macro = macro;
}

static Token read_unexpanded(Preprocessor *preprocessor)
{
    if (preprocessor->has_unread) {
        preprocessor->has_unread = false;
        return preprocessor->unread;
    }
    while (preprocessor->expansions.count > 0) {
        Expansion *top = &preprocessor->expansions.items[preprocessor->expansions.count - 1];
        if (top->position < top->count) {
            Token token = top->tokens[top->position++];
            token.never_expand |= token.name && token.name->macro && token.name->macro->expanding;
            return token;
        }
        if (top->is_wall)
            return (Token){.kind = TOKEN_END, .text = ""};
        top->macro->expanding = false;
        preprocessor->expansions.count--;
    }
    return preprocess_read_file(preprocessor);
}

static Arguments read_arguments(Preprocessor *preprocessor, const Macro *macro, const Token *use)
{
    Arguments arguments = {};
    Tokens argument = {};
    for (uint32_t depth = 0;;) {
        Token token = read_unexpanded(preprocessor);
        if (token.kind == TOKEN_END)
            PREPROCESS_FAIL(preprocessor, use->where, 1513, "the arguments of macro '%s' have no end", use->text);
        preprocess_count_tokens(preprocessor, use->where, 1);
        const bool in_rest = macro->variadic && arguments.count + 1 == macro->parameters.count;
        if (depth == 0 && (token_is(&token, ")") || (token_is(&token, ",") && !in_rest))) {
            LIST_PUSH(preprocessor->translation, arguments, argument);
            if (token_is(&token, ")"))
                break;
            argument = (Tokens){};
            continue;
        }
        depth = depth + token_is(&token, "(") - token_is(&token, ")");
        LIST_PUSH(preprocessor->translation, argument, token);
    }

    if (macro->parameters.count == 0 && arguments.count == 1 && argument.count == 0)
        arguments.count = 0;
    if (macro->variadic && arguments.count + 1 == macro->parameters.count)
        LIST_PUSH(preprocessor->translation, arguments, (Tokens){});
    if (arguments.count != macro->parameters.count)
        PREPROCESS_FAIL(preprocessor, use->where, 1516, "macro '%s' takes %u arguments, not %u", use->text,
                        (unsigned)macro->parameters.count, (unsigned)arguments.count);
    return arguments;
}

static Token quote(Translation *translation, Tokens tokens)
{
    Characters text = {};
    characters_append(translation, &text, "\"", 1);
    for (uint32_t i = 0; i < tokens.count; i++) {
        const Token *token = &tokens.items[i];
        if (i > 0 && token->follows_space)
            characters_append(translation, &text, " ", 1);
        for (const char *c = token->text; *c; c++) {
            if (*c == '"' || *c == '\\')
                characters_append(translation, &text, "\\", 1);
            characters_append(translation, &text, c, 1);
        }
    }
    characters_append(translation, &text, "\"", 1);
    return (Token){.kind = TOKEN_STRING, .text = text.items};
}

/* Joins `right` to the last token. As in Microsoft's preprocessors, the result may be several tokens. */
static void paste(Preprocessor *preprocessor, Tokens *result, const Token *right, SourceLocation where)
{
    Translation *translation = preprocessor->translation;
    const Token left = result->items[--result->count];
    const char *text = translation_format(translation, "%s%s", left.text, right->text);
    Lexer lexer = {translation, &preprocessor->result->names, text, text, where.file, where.line, false, false};
    preprocess_count_tokens(preprocessor, where, (uint32_t)(strlen(text) / 16));
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        token.follows_space = token.where.column == 1 && left.follows_space;
        LIST_PUSH(translation, *result, token);
    }
}

static const Tokens *argument_for(const Macro *macro, const Arguments *arguments, uint32_t position)
{
    for (uint32_t i = 0; i < arguments->count && position < macro->body.count; i++)
        if (macro->parameters.items[i] == macro->body.items[position].name)
            return &arguments->items[i];
    return nullptr;
}

static Tokens substitute(Preprocessor *preprocessor, const Macro *macro, const Arguments *arguments, const Token *use)
{
    Tokens result = {};
    bool pasting = false, has_left = false;
    for (uint32_t at = 0; at < macro->body.count; at++) {
        Token token = macro->body.items[at];
        const bool follows_space = token.follows_space;
        if (token_is(&token, "##")) {
            pasting = true;
            continue;
        }
        Tokens piece = {&token, 1, 1};
        const Tokens *argument = argument_for(macro, arguments, at);
        const bool pasted = pasting || (at + 1 < macro->body.count && token_is(&macro->body.items[at + 1], "##"));
        if (argument)
            piece = pasted ? *argument : macro_expand_all(preprocessor, *argument);
        else if (token_is(&token, "#") && (argument = argument_for(macro, arguments, at + 1)) != nullptr) {
            token = quote(preprocessor->translation, *argument);
            at++;
        }

        preprocess_count_tokens(preprocessor, use->where, piece.count);
        for (uint32_t i = 0; i < piece.count; i++) {
            Token next = piece.items[i];
            next.follows_space = i == 0 ? follows_space : next.follows_space;
            if (i == 0 && pasting && has_left && result.count > 0)
                paste(preprocessor, &result, &next, use->where);
            else
                LIST_PUSH(preprocessor->translation, result, next);
        }
        has_left = piece.count > 0 || (pasting && has_left);
        pasting = false;
    }

    for (uint32_t i = 0; i < result.count; i++) {
        result.items[i].where = use->where;
        result.items[i].starts_line = false;
    }
    if (result.count > 0)
        result.items[0].follows_space = use->follows_space;
    return result;
}

static Token built_in_value(Translation *translation, const Macro *macro, Token use)
{
    use.name = nullptr;
    if (macro->kind == MACRO_LINE) {
        use.kind = TOKEN_NUMBER;
        use.text = translation_format(translation, "%u", (unsigned)use.where.line);
    } else {
        Token file = {.text = use.where.file};
        use.kind = TOKEN_STRING;
        use.text = quote(translation, (Tokens){&file, 1, 1}).text;
    }
    return use;
}

Token macro_next(Preprocessor *preprocessor)
{
    for (bool starts_line = false;;) {
        Token token = read_unexpanded(preprocessor);
        starts_line |= token.starts_line;
        token.starts_line = starts_line;
        Macro *macro = token.name && !token.never_expand ? token.name->macro : nullptr;
        if (!macro)
            return token;
        if (macro->kind != MACRO_PLAIN)
            return built_in_value(preprocessor->translation, macro, token);

        Arguments arguments = {};
        if (macro->takes_arguments) {
            preprocessor->unread = read_unexpanded(preprocessor);
            preprocessor->has_unread = !token_is(&preprocessor->unread, "(");
            if (preprocessor->has_unread)
                return token;
            arguments = read_arguments(preprocessor, macro, &token);
        }
        const Tokens result = substitute(preprocessor, macro, &arguments, &token);
        macro->expanding = true;
        LIST_PUSH(preprocessor->translation, preprocessor->expansions,
                  (Expansion){.tokens = result.items, .count = result.count, .macro = macro});
    }
}

Tokens macro_expand_all(Preprocessor *preprocessor, Tokens tokens)
{
    Tokens result = {};
    if (tokens.count == 0)
        return result;
    if (++preprocessor->nesting > PREPROCESS_MAX_NESTING)
        PREPROCESS_FAIL(preprocessor, tokens.items[0].where, 1508, "macro calls nest more than %d deep",
                        PREPROCESS_MAX_NESTING);
    LIST_PUSH(preprocessor->translation, preprocessor->expansions,
              (Expansion){.tokens = tokens.items, .count = tokens.count, .is_wall = true});
    for (Token token = macro_next(preprocessor); token.kind != TOKEN_END; token = macro_next(preprocessor))
        LIST_PUSH(preprocessor->translation, result, token);
    preprocessor->expansions.count--;
    preprocessor->nesting--;
    return result;
}
