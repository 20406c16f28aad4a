/* The parts of the assembly language that are smaller than an instruction. Each function reads one from the tokens, or
 * ends the translation's run with a message. Line ends mean nothing, and neither does letter case. */
#pragma once

#include "d3dx/shader/preprocess.h"
#include "raster/bytecode/bytecode.h"

enum { ASSEMBLY_SYNTAX_ERROR = 2000, ASSEMBLY_INVALID = 5000, ASSEMBLY_UNPORTABLE = 5001 };

typedef struct AssemblyParser {
    Translation *translation;
    const Token *next; /* never passes the TOKEN_END */
    const BcProfile *profile;
} AssemblyParser;

/* How a source modifier is written: -r0_bx2, 1-r0. By BcModifier. */
typedef struct ModifierSpelling {
    const char *prefix, *suffix;
} ModifierSpelling;
extern const ModifierSpelling assembly_modifiers[BC_MOD_COUNT];

/* The words that may follow an instruction's name, without their underscore. */
typedef struct ResultSpelling {
    const char *word;
    int8_t shift;
    uint8_t modifier;
} ResultSpelling;
enum { ASSEMBLY_RESULT_SPELLINGS = 9 };
extern const ResultSpelling assembly_results[ASSEMBLY_RESULT_SPELLINGS];

/* "expected `what`, but found ...", at the next token. */
[[noreturn]] void assembly_fail_expecting(const AssemblyParser *parser, const char *what);

bool assembly_accept(AssemblyParser *parser, const char *punctuator);
void assembly_expect(AssemblyParser *parser, const char *punctuator);
const char *assembly_name(AssemblyParser *parser, const char *what);

BcDestination assembly_destination(AssemblyParser *parser);
BcSource assembly_source(AssemblyParser *parser);

/* These give the bits of the value. */
uint32_t assembly_float(AssemblyParser *parser);
uint32_t assembly_integer(AssemblyParser *parser);
uint32_t assembly_boolean(AssemblyParser *parser);
