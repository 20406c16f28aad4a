/* Tokens to instructions. The reader checks only that tokens have the right shape; the validator judges the rest.
 * It touches one token at a time and stops at the first wrong one, because the API gives shaders no length. */
#include "raster/bytecode/bytecode.h"
#include "raster/bytecode/tokens.h"

#include <string.h>

static void fail(BcReader *reader, const char *reason)
{
    if (!reader->error)
        reader->error = reason;
}

static uint32_t next_token(BcReader *reader)
{
    if (reader->position >= reader->count)
        fail(reader, "the shader stops before its end token");
    if (reader->error)
        return 0;
    /* Shaders inside effect files and archives are not always aligned. */
    uint32_t token;
    memcpy(&token, (const char *)reader->tokens + sizeof token * reader->position++, sizeof token);
    return token;
}

static uint32_t next_operand_token(BcReader *reader)
{
    uint32_t token = next_token(reader);
    if (!(token & TOKEN_OPERAND))
        fail(reader, "an instruction has too few operands");
    return token;
}

static unsigned file_of(uint32_t token)
{
    return (token >> TOKEN_FILE_LOW_SHIFT & 0x7) | (token >> TOKEN_FILE_HIGH_SHIFT & 0x18);
}

static BcRegister read_register(BcReader *reader, uint32_t token)
{
    unsigned file = file_of(token);
    BcRegister reg = {.index = token & TOKEN_INDEX_MASK, .relative = (token & TOKEN_RELATIVE) != 0};
    if (file >= TOKEN_FILE_BANK_1 && file <= TOKEN_FILE_BANK_3) {
        reg.index += (file - TOKEN_FILE_BANK_1 + 1) * TOKEN_BANK_SIZE;
        file = BC_FILE_FLOAT;
    }
    if (file < BC_FILE_COUNT)
        reg.file = (BcFile)file;
    else
        fail(reader, "an operand names an unknown register file");
    if (!reg.relative)
        return reg;

    /* Model 1 has no token for the address: it is always a0.x. */
    reg.address_file = BC_FILE_ADDRESS;
    if (reader->profile->major >= 2) {
        uint32_t address = next_operand_token(reader);
        if (file_of(address) == BC_FILE_LOOP)
            reg.address_file = BC_FILE_LOOP;
        else if (file_of(address) != BC_FILE_ADDRESS)
            fail(reader, "only a0 and aL can address a register");
        reg.address_swizzle = (uint8_t)(address >> TOKEN_SELECT_SHIFT);
    }
    return reg;
}

static BcDestination read_destination(BcReader *reader)
{
    uint32_t token = next_operand_token(reader);
    int scale = (int)(token >> TOKEN_SCALE_SHIFT & 0xf);
    return (BcDestination){
        .reg = read_register(reader, token),
        .mask = token >> TOKEN_SELECT_SHIFT & 0xf,
        .modifiers = token >> TOKEN_RESULT_MODIFIER_SHIFT & 0x7,
        .shift = (int8_t)(scale < 8 ? scale : scale - 16),
    };
}

static BcSource read_source(BcReader *reader)
{
    uint32_t token = next_operand_token(reader);
    BcSource source = {.reg = read_register(reader, token), .swizzle = (uint8_t)(token >> TOKEN_SELECT_SHIFT)};
    unsigned modifier = token >> TOKEN_SOURCE_MODIFIER_SHIFT & 0xf;
    if (modifier < BC_MOD_COUNT)
        source.modifier = (BcModifier)modifier;
    else
        fail(reader, "a source has an unknown modifier");
    return source;
}

static void read_declaration(BcReader *reader, BcInstruction *instruction)
{
    uint32_t token = next_operand_token(reader);
    unsigned usage = token & TOKEN_USAGE_MASK;
    unsigned type = token >> TOKEN_TEXTURE_TYPE_SHIFT & 0xf;
    if (usage >= BC_USAGE_COUNT || type >= BC_TEXTURE_TYPE_COUNT) {
        fail(reader, "a declaration has an unknown usage or texture type");
        return;
    }
    instruction->declaration.usage = (BcUsage)usage;
    instruction->declaration.usage_index = token >> TOKEN_USAGE_INDEX_SHIFT & 0xf;
    instruction->declaration.texture_type = (BcTextureType)type;
}

static void read_operands(BcReader *reader, BcInstruction *instruction)
{
    const BcOpcodeInfo *info = instruction->info;
    if (info->opcode == BC_DCL)
        read_declaration(reader, instruction);
    if (info->destination)
        instruction->destination = read_destination(reader);
    if (instruction->predicated)
        instruction->predicate = read_source(reader);
    for (size_t i = 0; info->sources[i]; i++)
        instruction->sources[i] = read_source(reader);
    for (unsigned i = 0; i < token_value_count(info->opcode); i++)
        instruction->bits[i] = next_token(reader);
}

static bool read_comment(BcReader *reader, uint32_t token, BcInstruction *instruction)
{
    size_t count = token >> TOKEN_COMMENT_SHIFT & BC_MAX_COMMENT_TOKENS;
    if (count > reader->count - reader->position) {
        fail(reader, "a comment runs past the end of the shader");
        return false;
    }
    instruction->comment.tokens = reader->tokens + reader->position;
    instruction->comment.count = count;
    reader->position += count;
    return true;
}

bool bc_reader_begin(BcReader *reader, const uint32_t *tokens, size_t count)
{
    *reader = (BcReader){.tokens = tokens, .count = count < BC_MAX_TOKENS ? count : BC_MAX_TOKENS};
    reader->profile = bc_profile_from_version(next_token(reader));
    if (!reader->profile)
        fail(reader, "the first token is not the version of a Direct3D 9 shader");
    return !reader->error;
}

bool bc_read(BcReader *reader, BcInstruction *instruction)
{
    uint32_t token = next_token(reader);
    *instruction = (BcInstruction){.opcode = (BcOpcode)(token & TOKEN_OPCODE_MASK)};
    if (token & TOKEN_OPERAND)
        fail(reader, "an operand stands where an instruction should");
    if (reader->error || instruction->opcode == BC_END)
        return false;
    if (instruction->opcode == BC_COMMENT)
        return read_comment(reader, token, instruction);

    instruction->control = (uint8_t)(token >> TOKEN_CONTROL_SHIFT);
    instruction->coissue = (token & TOKEN_COISSUE) != 0;
    instruction->predicated = (token & TOKEN_PREDICATED) != 0;
    instruction->info = bc_opcode_info(reader->profile, instruction->opcode, instruction->control);
    if (!instruction->info) {
        fail(reader, "an opcode is unknown in this shader version");
        return false;
    }

    size_t start = reader->position;
    read_operands(reader, instruction);
    if (reader->profile->major >= 2 && reader->position - start != (token >> TOKEN_LENGTH_SHIFT & 0xf))
        fail(reader, "an instruction's length does not match its operands");
    return !reader->error;
}

size_t bc_measure(const uint32_t *tokens, size_t count)
{
    BcReader reader;
    BcInstruction instruction;
    bool more = bc_reader_begin(&reader, tokens, count);
    while (more)
        more = bc_read(&reader, &instruction);
    return reader.error ? 0 : reader.position;
}
