/* Instructions to tokens. The writer encodes what it is given; run the validator to learn whether that is legal. */
#include "raster/bytecode/bytecode.h"
#include "raster/bytecode/tokens.h"

#include <stdlib.h>

static void put(BcWriter *writer, uint32_t token)
{
    if (writer->failed)
        return;
    if (writer->count == writer->capacity) {
        size_t capacity = 2 * writer->count + 64;
        uint32_t *tokens = realloc(writer->tokens, capacity * sizeof *tokens);
        writer->failed = !tokens;
        if (!tokens)
            return;
        writer->tokens = tokens;
        writer->capacity = capacity;
    }
    writer->tokens[writer->count++] = token;
    writer->failed = writer->count > BC_MAX_TOKENS;
}

static uint32_t register_bits(unsigned file, uint32_t index)
{
    if (file == BC_FILE_FLOAT && index >= TOKEN_BANK_SIZE)
        file = TOKEN_FILE_BANK_1 + index / TOKEN_BANK_SIZE - 1;
    return TOKEN_OPERAND | (file & 0x7) << TOKEN_FILE_LOW_SHIFT | (file & 0x18) << TOKEN_FILE_HIGH_SHIFT |
           (index & TOKEN_INDEX_MASK);
}

static void put_operand(BcWriter *writer, const BcRegister *reg, uint32_t fields)
{
    put(writer, register_bits(reg->file, reg->index) | fields | (reg->relative ? TOKEN_RELATIVE : 0));
    if (reg->relative && writer->profile->major >= 2)
        put(writer, register_bits(reg->address_file, 0) | (uint32_t)reg->address_swizzle << TOKEN_SELECT_SHIFT);
}

static void put_destination(BcWriter *writer, const BcDestination *destination)
{
    put_operand(writer, &destination->reg,
                (uint32_t)destination->mask << TOKEN_SELECT_SHIFT |
                    (uint32_t)destination->modifiers << TOKEN_RESULT_MODIFIER_SHIFT |
                    ((uint32_t)destination->shift & 0xf) << TOKEN_SCALE_SHIFT);
}

static void put_source(BcWriter *writer, const BcSource *source)
{
    put_operand(writer, &source->reg,
                (uint32_t)source->swizzle << TOKEN_SELECT_SHIFT | (uint32_t)source->modifier
                                                                      << TOKEN_SOURCE_MODIFIER_SHIFT);
}

void bc_writer_begin(BcWriter *writer, const BcProfile *profile)
{
    *writer = (BcWriter){.profile = profile};
    put(writer, profile->version);
}

void bc_write(BcWriter *writer, const BcInstruction *instruction)
{
    const BcOpcodeInfo *info = bc_opcode_info(writer->profile, instruction->opcode, instruction->control);
    if (!info) {
        writer->failed = true;
        return;
    }

    size_t start = writer->count;
    put(writer, (uint32_t)instruction->opcode | (uint32_t)instruction->control << TOKEN_CONTROL_SHIFT |
                    (instruction->coissue ? TOKEN_COISSUE : 0) | (instruction->predicated ? TOKEN_PREDICATED : 0));
    if (info->opcode == BC_DCL)
        put(writer, TOKEN_OPERAND | (uint32_t)instruction->declaration.usage |
                        instruction->declaration.usage_index << TOKEN_USAGE_INDEX_SHIFT |
                        (uint32_t)instruction->declaration.texture_type << TOKEN_TEXTURE_TYPE_SHIFT);
    if (info->destination)
        put_destination(writer, &instruction->destination);
    if (instruction->predicated)
        put_source(writer, &instruction->predicate);
    for (size_t i = 0; info->sources[i]; i++)
        put_source(writer, &instruction->sources[i]);
    for (unsigned i = 0; i < token_value_count(info->opcode); i++)
        put(writer, instruction->bits[i]);

    if (!writer->failed && writer->profile->major >= 2)
        writer->tokens[start] |= (uint32_t)(writer->count - start - 1) << TOKEN_LENGTH_SHIFT;
}

bool bc_writer_end(BcWriter *writer)
{
    put(writer, BC_END);
    return !writer->failed;
}
