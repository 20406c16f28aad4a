/* Where the fields lie in a token. The reader and the writer share it; everything else uses their structs. */
#pragma once

#include "raster/bytecode/bytecode.h"

#define TOKEN_OPCODE_MASK 0xffffU
#define TOKEN_CONTROL_SHIFT 16
#define TOKEN_LENGTH_SHIFT 24
#define TOKEN_PREDICATED (1U << 28)
#define TOKEN_COISSUE (1U << 30)
#define TOKEN_COMMENT_SHIFT 16

#define TOKEN_OPERAND (1U << 31)
#define TOKEN_INDEX_MASK 0x7ffU
#define TOKEN_FILE_LOW_SHIFT 28 /* bits 0 to 2 of the file */
#define TOKEN_FILE_HIGH_SHIFT 8 /* bits 3 and 4 */
#define TOKEN_RELATIVE (1U << 13)
#define TOKEN_SELECT_SHIFT 16 /* a write mask or a swizzle */
#define TOKEN_RESULT_MODIFIER_SHIFT 20
#define TOKEN_SCALE_SHIFT 24
#define TOKEN_SOURCE_MODIFIER_SHIFT 24

#define TOKEN_USAGE_MASK 0x1fU
#define TOKEN_USAGE_INDEX_SHIFT 16
#define TOKEN_TEXTURE_TYPE_SHIFT 27

/* An index has 11 bits, so float constants from c2048 on lie in three more files. */
#define TOKEN_BANK_SIZE 2048U
#define TOKEN_FILE_BANK_1 11U
#define TOKEN_FILE_BANK_3 13U

/* The literal values that follow the destination of a definition. */
static inline unsigned token_value_count(BcOpcode opcode)
{
    if (opcode == BC_DEF || opcode == BC_DEFI)
        return 4;
    return opcode == BC_DEFB ? 1 : 0;
}
