/* What the lexer, the macro expander and the directives share. */
#pragma once

#include "d3dx/shader/preprocess.h"

typedef LIST(Token) Tokens;

/* Reads text that has plain line ends, no line splices, and a NUL at its end. */
typedef struct Lexer {
    Translation *translation;
    NameTable *names;
    const char *position, *line_start;
    const char *file;
    uint32_t line;
    bool at_line_start;
    bool assembly;
} Lexer;

/* Makes such text from bytes as they were saved, up to the first NUL. */
const char *lexer_prepare_text(Translation *translation, const char *file, const char *bytes, size_t size);
Token lexer_next(Lexer *lexer);
/* Skips blanks and comments, and tells whether the line ends there. */
bool lexer_line_ends(Lexer *lexer);

typedef struct Macro {
    LIST(Name *) parameters;
    Tokens body;
    bool takes_arguments;
    bool variadic;
    bool expanding;
    enum { MACRO_PLAIN, MACRO_LINE, MACRO_FILE } kind;
} Macro;

/* Tokens that are read before the file is. */
typedef struct Expansion {
    const Token *tokens;
    uint32_t count, position;
    Macro *macro;
    bool is_wall; /* nothing is read from beyond it */
} Expansion;

typedef struct IncludedFile {
    Lexer lexer;
    const char *path;
    const void *include_data; /* from the application's ID3DXInclude, to be closed */
    uint32_t outer_conditions;
    bool ends_source; /* as on Windows, where a NUL in an included file ends assembly */
} IncludedFile;

typedef struct PreprocessCondition {
    SourceLocation where;
    bool active, was_taken, saw_else;
} PreprocessCondition;

typedef struct Preprocessor {
    Translation *translation;
    const Source *source;
    Preprocessed *result;

    IncludedFile files[PREPROCESS_MAX_INCLUDE_DEPTH + 1];
    uint32_t file_count;
    LIST(const char *) included_once;
    LIST(PreprocessCondition) conditions;

    File held; /* while it is being copied */
    char *held_name;

    LIST(Expansion) expansions;
    Token unread;
    bool has_unread;
    uint32_t nesting, token_count;
} Preprocessor;

#define PREPROCESS_FAIL(preprocessor, where, ...) translation_fail((preprocessor)->translation, where, __VA_ARGS__)

static inline Lexer *preprocess_lexer(Preprocessor *preprocessor)
{
    return &preprocessor->files[preprocessor->file_count - 1].lexer;
}

/* The next token of the files that is neither skipped nor part of a directive. */
Token preprocess_read_file(Preprocessor *preprocessor);
void preprocess_count_tokens(Preprocessor *preprocessor, SourceLocation where, uint32_t count);

/* `line` is what follows #define. */
void macro_define(Preprocessor *preprocessor, SourceLocation where, Tokens line);
/* The next token after expansion. */
Token macro_next(Preprocessor *preprocessor);
Tokens macro_expand_all(Preprocessor *preprocessor, Tokens tokens);

bool preprocess_evaluate(Preprocessor *preprocessor, SourceLocation where, Tokens line);

void include_open_source(Preprocessor *preprocessor);
void include_open(Preprocessor *preprocessor, SourceLocation where, D3DXINCLUDE_TYPE type, const char *name);
void include_close(Preprocessor *preprocessor);
