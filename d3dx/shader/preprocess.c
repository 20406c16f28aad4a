/* The preprocessor's directives and its main loop, and tokens spelled as text again. */
#include "d3dx/shader/preprocess_private.h"

#include <string.h>

void preprocess_count_tokens(Preprocessor *preprocessor, SourceLocation where, uint32_t count)
{
    preprocessor->token_count += count;
    if (preprocessor->token_count > PREPROCESS_MAX_TOKENS)
        PREPROCESS_FAIL(preprocessor, where, 1508, "the source and its macros make more than %u tokens",
                        PREPROCESS_MAX_TOKENS);
}

static Tokens read_line(Preprocessor *preprocessor, Lexer *lexer)
{
    Tokens line = {};
    while (!lexer_line_ends(lexer)) {
        const bool follows_space = line.count > 0 && lexer->line_start + line.items[line.count - 1].where.column - 1 +
                                                             strlen(line.items[line.count - 1].text) !=
                                                         lexer->position;
        Token token = lexer_next(lexer);
        token.follows_space = follows_space;
        preprocess_count_tokens(preprocessor, token.where, 1);
        LIST_PUSH(preprocessor->translation, line, token);
    }
    return line;
}

/* With `tight`, blanks stay only between words. */
static const char *join(Translation *translation, Tokens tokens, bool tight)
{
    Characters text = {};
    characters_append(translation, &text, "", 0);
    for (uint32_t i = 0; i < tokens.count; i++) {
        const Token *token = &tokens.items[i];
        if (i > 0 && token->follows_space &&
            !(tight && (token->kind == TOKEN_PUNCTUATOR || token[-1].kind == TOKEN_PUNCTUATOR)))
            characters_append(translation, &text, " ", 1);
        characters_append(translation, &text, token->text, strlen(token->text));
    }
    return text.items;
}

static bool is_skipping(const Preprocessor *preprocessor)
{
    const uint32_t count = preprocessor->conditions.count;
    return count > 0 && !preprocessor->conditions.items[count - 1].active;
}

static Name *named_macro(Preprocessor *preprocessor, const Token *directive, Tokens line)
{
    if (line.count == 0 || !line.items[0].name)
        PREPROCESS_FAIL(preprocessor, directive->where, 1500, "#%s needs a name", directive->text);
    return line.items[0].name;
}

static void open_condition(Preprocessor *preprocessor, const Token *directive, Tokens line)
{
    if (preprocessor->conditions.count == PREPROCESS_MAX_NESTING)
        PREPROCESS_FAIL(preprocessor, directive->where, 1508, "#if nests more than %d deep", PREPROCESS_MAX_NESTING);
    PreprocessCondition condition = {.where = directive->where, .was_taken = true};
    if (!is_skipping(preprocessor)) {
        if (token_is(directive, "if"))
            condition.active = preprocess_evaluate(preprocessor, directive->where, line);
        else
            condition.active =
                (named_macro(preprocessor, directive, line)->macro != nullptr) == token_is(directive, "ifdef");
        condition.was_taken = condition.active;
    }
    LIST_PUSH(preprocessor->translation, preprocessor->conditions, condition);
}

static void continue_condition(Preprocessor *preprocessor, const Token *directive, Tokens line)
{
    if (preprocessor->conditions.count == preprocessor->files[preprocessor->file_count - 1].outer_conditions)
        PREPROCESS_FAIL(preprocessor, directive->where, 1511, "#%s without #if", directive->text);
    if (token_is(directive, "endif")) {
        preprocessor->conditions.count--;
        return;
    }
    PreprocessCondition *condition = &preprocessor->conditions.items[preprocessor->conditions.count - 1];
    if (condition->saw_else)
        PREPROCESS_FAIL(preprocessor, directive->where, 1514, "#%s after #else", directive->text);
    condition->saw_else = token_is(directive, "else");
    condition->active =
        !condition->was_taken && (condition->saw_else || preprocess_evaluate(preprocessor, directive->where, line));
    condition->was_taken |= condition->active;
}

static void run_define(Preprocessor *preprocessor, const Token *directive, Tokens line)
{
    macro_define(preprocessor, directive->where, line);
}

static void run_undef(Preprocessor *preprocessor, const Token *directive, Tokens line)
{
    named_macro(preprocessor, directive, line)->macro = nullptr;
}

static void run_include(Preprocessor *preprocessor, const Token *directive, Tokens line)
{
    if (line.count > 0 && line.items[0].name)
        line = macro_expand_all(preprocessor, line);
    const char *text = join(preprocessor->translation, line, false);
    const char *end = text[0] == '"' || text[0] == '<' ? strchr(text + 1, text[0] == '<' ? '>' : '"') : nullptr;
    if (!end)
        PREPROCESS_FAIL(preprocessor, directive->where, 1500, "#include needs \"name\" or <name>");
    include_open(preprocessor, directive->where, text[0] == '<' ? D3DXINC_SYSTEM : D3DXINC_LOCAL,
                 translation_copy(preprocessor->translation, text + 1, (size_t)(end - text) - 1));
}

static void run_line(Preprocessor *preprocessor, const Token *directive, Tokens line)
{
    Lexer *lexer = preprocess_lexer(preprocessor);
    Number number;
    line = macro_expand_all(preprocessor, line);
    if (line.count == 0 || line.items[0].kind != TOKEN_NUMBER || !number_parse(line.items[0].text, &number))
        PREPROCESS_FAIL(preprocessor, directive->where, 1500, "#line needs a number");
    lexer->line = (uint32_t)number.whole - 1;
    if (line.count > 1 && line.items[1].kind == TOKEN_STRING)
        lexer->file =
            translation_copy(preprocessor->translation, line.items[1].text + 1, strlen(line.items[1].text) - 2);
}

static void run_error(Preprocessor *preprocessor, const Token *directive, Tokens line)
{
    PREPROCESS_FAIL(preprocessor, directive->where, 1503, "#error %s", join(preprocessor->translation, line, false));
}

static void run_warning(Preprocessor *preprocessor, const Token *directive, Tokens line)
{
    translation_warn(preprocessor->translation, directive->where, 1503, "%s",
                     join(preprocessor->translation, line, false));
}

static const struct {
    const char *name;
    void (*run)(Preprocessor *preprocessor, const Token *directive, Tokens line);
    bool while_skipping;
} directives[] = {
    {"if", open_condition, true},       {"ifdef", open_condition, true},    {"ifndef", open_condition, true},
    {"elif", continue_condition, true}, {"else", continue_condition, true}, {"endif", continue_condition, true},
    {"define", run_define, false},      {"undef", run_undef, false},        {"include", run_include, false},
    {"line", run_line, false},          {"error", run_error, false},        {"warning", run_warning, false},
};

/* Runs the directive that `token`, a #, starts. A pragma for the parser takes the token's place, and gives true. */
static bool run_directive(Preprocessor *preprocessor, Token *token)
{
    const Tokens whole = read_line(preprocessor, preprocess_lexer(preprocessor));
    if (whole.count == 0)
        return false;
    const Token *directive = &whole.items[0];
    const Tokens line = {whole.items + 1, whole.count - 1, whole.count - 1};
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        if (token_is(directive, directives[i].name)) {
            if (directives[i].while_skipping || !is_skipping(preprocessor))
                directives[i].run(preprocessor, directive, line);
            return false;
        }
    }
    if (is_skipping(preprocessor))
        return false;
    if (directive->kind == TOKEN_NUMBER) {
        run_line(preprocessor, directive, whole); /* as other preprocessors write it */
        return false;
    }
    if (!token_is(directive, "pragma"))
        PREPROCESS_FAIL(preprocessor, directive->where, 1504, "invalid preprocessor command '%s'", directive->text);
    if (line.count == 1 && token_is(&line.items[0], "once")) {
        LIST_PUSH(preprocessor->translation, preprocessor->included_once,
                  preprocessor->files[preprocessor->file_count - 1].path);
        return false;
    }
    token->kind = TOKEN_PRAGMA;
    token->text = join(preprocessor->translation, line, true);
    return line.count > 0 && line.items[0].name && !preprocessor->source->assembly;
}

Token preprocess_read_file(Preprocessor *preprocessor)
{
    for (;;) {
        Token token = lexer_next(preprocess_lexer(preprocessor));
        preprocess_count_tokens(preprocessor, token.where, 1);
        if (token.kind == TOKEN_END) {
            const IncludedFile *file = &preprocessor->files[preprocessor->file_count - 1];
            if (preprocessor->conditions.count > file->outer_conditions)
                PREPROCESS_FAIL(preprocessor, preprocessor->conditions.items[preprocessor->conditions.count - 1].where,
                                1512, "#if without #endif");
            if (preprocessor->file_count == 1)
                return token;
            if (file->ends_source) {
                translation_warn(preprocessor->translation, token.where, 1501, "a NUL in this file ends the source");
                return token;
            }
            include_close(preprocessor);
        } else if (token.starts_line && token_is(&token, "#")) {
            if (run_directive(preprocessor, &token))
                return token;
        } else if (!is_skipping(preprocessor)) {
            return token;
        }
    }
}

static Macro *predefine(Preprocessor *preprocessor, const char *name, const char *definition)
{
    Translation *translation = preprocessor->translation;
    char *text = translation_format(translation, "%s %s", name, definition ? definition : "");
    for (char *end = strpbrk(text, "\r\n"); end; end = strpbrk(end, "\r\n"))
        *end = ' ';
    Lexer lexer = {translation, &preprocessor->result->names, text, text, "D3DXMACRO", 1, false, false};
    const Tokens line = read_line(preprocessor, &lexer);
    macro_define(preprocessor, (SourceLocation){lexer.file, 1, 1}, line);
    return line.items[0].name->macro;
}

static void run_preprocessor(void *context)
{
    Preprocessor *preprocessor = context;
    include_open_source(preprocessor);
    predefine(preprocessor, "__LINE__", "")->kind = MACRO_LINE;
    predefine(preprocessor, "__FILE__", "")->kind = MACRO_FILE;
    for (const D3DXMACRO *macro = preprocessor->source->defines; macro && macro->Name; macro++)
        if (macro->Name[0])
            predefine(preprocessor, macro->Name, macro->Definition);

    Tokens tokens = {};
    Token token;
    do {
        token = macro_next(preprocessor);
        LIST_PUSH(preprocessor->translation, tokens, token);
    } while (token.kind != TOKEN_END);
    preprocessor->result->tokens = tokens.items;
    preprocessor->result->count = tokens.count - 1;
}

HRESULT preprocess(Translation *translation, const Source *source, Preprocessed *result)
{
    Preprocessor preprocessor = {.translation = translation, .source = source, .result = result};
    *result = (Preprocessed){};
    const HRESULT outcome = translation_run(translation, run_preprocessor, &preprocessor);
    while (preprocessor.file_count > 0)
        include_close(&preprocessor);
    file_close(&preprocessor.held);
    free(preprocessor.held_name);
    return outcome;
}

static void append_text(Translation *translation, Characters *text, const char *more)
{
    characters_append(translation, text, more, strlen(more));
}

/* Whether two tokens that a macro put side by side would be read as one. */
static bool would_join(const Token *left, const Token *right)
{
    if (left->where.column + strlen(left->text) == right->where.column)
        return false;
    if (left->kind == TOKEN_PUNCTUATOR && right->kind == TOKEN_PUNCTUATOR)
        return strchr("+-<>=&|/*!", left->text[0]) && strchr("+-<>=&|/*", right->text[0]);
    return left->kind <= TOKEN_NUMBER && right->kind <= TOKEN_NUMBER;
}

Characters preprocess_spell(Translation *translation, const Token *tokens, uint32_t count)
{
    enum { MAX_BLANK_LINES = 8 };
    Characters text = {};
    SourceLocation at = {};
    for (const Token *token = tokens; token < tokens + count; token++) {
        const SourceLocation where = token->where;
        if (token == tokens || token->starts_line || token[-1].kind == TOKEN_PRAGMA) {
            if (where.file != at.file || where.line <= at.line || where.line - at.line > MAX_BLANK_LINES) {
                append_text(translation, &text,
                            translation_format(translation, "%s#line %u \"%s\"\n", token == tokens ? "" : "\n",
                                               (unsigned)where.line, where.file));
                at = where;
            }
            for (; at.line < where.line; at.line++)
                append_text(translation, &text, "\n");
            for (uint32_t column = 1; column < where.column; column++)
                append_text(translation, &text, " ");
        } else if (token->follows_space || would_join(token - 1, token)) {
            append_text(translation, &text, " ");
        }
        if (token->kind == TOKEN_PRAGMA)
            append_text(translation, &text, "#pragma ");
        append_text(translation, &text, token->text);
    }
    append_text(translation, &text, "\n");
    return text;
}
