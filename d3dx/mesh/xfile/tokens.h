/* The tokens of .x files. Their numbers are those of the binary form. */
#pragma once

#include "d3dx/mesh/xfile/document.h"

typedef enum {
    X_TOKEN_PADDING = 0,
    X_TOKEN_NAME = 1,
    X_TOKEN_STRING = 2,
    X_TOKEN_INTEGER = 3,
    X_TOKEN_GUID = 5,
    X_TOKEN_INTEGER_LIST = 6,
    X_TOKEN_FLOAT_LIST = 7,
    X_TOKEN_OPEN_BRACE = 10,
    X_TOKEN_CLOSE_BRACE = 11,
    X_TOKEN_OPEN_BRACKET = 14,
    X_TOKEN_CLOSE_BRACKET = 15,
    X_TOKEN_DOT = 18,
    X_TOKEN_COMMA = 19,
    X_TOKEN_SEMICOLON = 20,
    X_TOKEN_TEMPLATE = 31,
    X_TOKEN_ARRAY = 52,
    X_TOKEN_END = 0x10000,
    X_TOKEN_INVALID,
} XTokenKind;

/* The words that the binary form has tokens for, and the other names of primitive types. */
typedef struct {
    const char *text;
    unsigned token;
    XKind kind; /* X_RECORD if it is no type. */
} XKeyword;

/* The first entries are in the order of XKind. One with no text ends the table. */
extern const XKeyword x_keywords[];

/* Keywords are names. Commas and semicolons are left out: templates alone say where a value belongs, and exporters
 * place separators in every way. A number, or what is left of a list of them, is X_TOKEN_INTEGER. */
typedef struct {
    XTokenKind kind;
    const char *text; /* Not terminated. A string in a text file still has its escapes. */
    size_t length;
    double number;
    GUID id;
} XToken;

/* A copy remembers a place. */
typedef struct {
    const char *start, *at, *end;
    bool binary;
    size_t float_size;
    DWORD list_left; /* Of the binary list under way. */
    bool list_is_float;
} XScanner;

XToken x_scan(XScanner *scanner);
/* As x_scan, but a name may hold whatever exporters put in objects' names, such as spaces and leading digits. */
XToken x_scan_label(XScanner *scanner);
/* Stores `count` numbers as `kind`. False, with the scanner at the culprit, if there are fewer. */
bool x_scan_numbers(XScanner *scanner, XKind kind, size_t count, uint8_t *out);
