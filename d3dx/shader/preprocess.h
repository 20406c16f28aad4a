/* The C preprocessor of HLSL, effects and shader assembly: a source goes in, tokens that know their place come out.
 *
 * The lexer refuses nothing: a character that starts no token is a TOKEN_OTHER, for the parser to complain about. */
#pragma once

#include "d3dx/common/file.h"
#include "d3dx/shader/translation.h"

#define PREPROCESS_MAX_INCLUDE_DEPTH 64
#define PREPROCESS_MAX_NESTING 256       /* of #if blocks, macro calls, and parentheses in a condition */
#define PREPROCESS_MAX_TOKENS (1u << 21) /* read from files or made by macros */

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_NUMBER, /* with any letters and digits that follow it */
    TOKEN_STRING, /* with its quotes */
    TOKEN_CHARACTER,
    TOKEN_PUNCTUATOR,
    TOKEN_OTHER,
    TOKEN_PRAGMA, /* the text is what follows #pragma, without blanks around punctuation */
} TokenKind;

typedef struct Token {
    const char *text;     /* NUL-terminated */
    struct Name *name;    /* of a TOKEN_NAME: equal names share one */
    SourceLocation where; /* for a macro's expansion, where the macro was used */
    uint8_t kind;
    bool starts_line;
    bool follows_space;
    bool never_expand;
} Token;

/* An identifier, stored once. */
typedef struct Name {
    const char *text;
    struct Name *next;
    struct Macro *macro;
    void *meaning; /* for the parser to use */
} Name;

typedef struct NameTable {
    Name **buckets;
    uint32_t bucket_count, count;
} NameTable;

typedef struct Source {
    FileSource file;  /* IN_MEMORY, PATH_A and their kin */
    const char *name; /* what messages call a source in memory; "memory" if NULL */
    const D3DXMACRO *defines;
    ID3DXInclude *include; /* also opens the source itself, if that is a path */
    bool assembly;         /* a semicolon starts a comment */
    bool nul_ends_all;     /* a NUL in an included file ends the whole source, as it always does in assembly */
} Source;

typedef struct Preprocessed {
    const Token *tokens; /* ends with a TOKEN_END, which is not counted */
    uint32_t count;
    NameTable names;
} Preprocessed;

/* Call outside or inside a run. Returns D3DXERR_INVALIDDATA when the source itself cannot be had, E_FAIL after an
 * error in it, or E_OUTOFMEMORY. The result lives in the translation's memory. */
HRESULT preprocess(Translation *translation, const Source *source, Preprocessed *result);

/* Tokens as text again, on their original lines, with #line directives where those jump. Only inside a run. */
Characters preprocess_spell(Translation *translation, const Token *tokens, uint32_t count);

Name *name_intern(Translation *translation, NameTable *names, const char *text, size_t length);

static inline bool token_is(const Token *token, const char *text)
{
    return token->text[0] == text[0] && __builtin_strcmp(token->text, text) == 0;
}

/* The value of a TOKEN_NUMBER or TOKEN_CHARACTER, whatever the locale. */
typedef struct Number {
    double value;
    uint64_t whole; /* unless `is_float` */
    bool is_float;
    char suffix; /* 'f', 'h', 'u', 'l' or 0 */
} Number;

bool number_parse(const char *text, Number *number);

/* Reads one character or escape sequence of a string. */
char character_unescape(const char **position);
