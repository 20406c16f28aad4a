/* The rules about one instruction's operands: that the profile has them, and that they suit their place. */
#include "raster/bytecode/rules.h"

#define FILE_BIT(name) (1U << BC_FILE_##name)

static bool is_ps_1(const BcProfile *profile)
{
    return profile->pixel && profile->major == 1;
}

/* The files that hold numbers which arithmetic can read. */
static unsigned readable_files(const BcProfile *profile)
{
    unsigned files = FILE_BIT(TEMP) | FILE_BIT(INPUT) | FILE_BIT(FLOAT);
    return profile->pixel ? files | FILE_BIT(TEXTURE) | FILE_BIT(MISC) : files;
}

static unsigned writable_files(const BcProfile *profile, const BcOpcodeInfo *info)
{
    if (!profile->pixel) {
        bool sets_address = profile->major == 1 && info->opcode == BC_MOV;
        return FILE_BIT(TEMP) | FILE_BIT(RASTER_OUT) | FILE_BIT(COLOR_VARYING) | FILE_BIT(OUTPUT) |
               (sets_address ? FILE_BIT(ADDRESS) : 0);
    }
    if (profile->major == 1 && profile->bit != BC_PS_1_4)
        return FILE_BIT(TEXTURE) | (info->kind == BC_CLASS_TEXTURE ? 0 : FILE_BIT(TEMP));
    return FILE_BIT(TEMP) | FILE_BIT(COLOR_OUT) | FILE_BIT(DEPTH_OUT);
}

/* The files whose registers are declared before use. */
static unsigned declared_files(const BcProfile *profile)
{
    unsigned files = FILE_BIT(INPUT) | FILE_BIT(SAMPLER);
    if (profile->pixel)
        return profile->major == 1 ? 0 : files | FILE_BIT(TEXTURE) | FILE_BIT(MISC);
    return profile->major == 3 ? files | FILE_BIT(OUTPUT) : files;
}

/* The files that suit a letter of BcOpcodeInfo. */
static unsigned files_for(const BcProfile *profile, const BcOpcodeInfo *info, char letter)
{
    switch (letter) {
    case 'd':
        return writable_files(profile, info);
    case 'D':
        return declared_files(profile);
    case 'k':
        return FILE_BIT(TEMP) | (info->opcode == BC_TEXKILL ? FILE_BIT(TEXTURE) | FILE_BIT(INPUT) : 0);
    case 'a':
    case 't':
        return FILE_BIT(ADDRESS);
    case 'f':
        return FILE_BIT(FLOAT);
    case 'i':
        return FILE_BIT(INT);
    case 'b':
        return FILE_BIT(BOOL) | (info->opcode == BC_DEFB ? 0 : FILE_BIT(PREDICATE));
    case 'p':
        return FILE_BIT(PREDICATE);
    case 's':
        return FILE_BIT(SAMPLER);
    case 'l':
        return FILE_BIT(LABEL);
    case 'L':
        return FILE_BIT(LOOP);
    default:
        return readable_files(profile);
    }
}

static void check_addressing(BcValidator *validator, const BcRegister *reg)
{
    const BcProfile *profile = validator->profile;
    unsigned files = profile->pixel ? 0 : FILE_BIT(FLOAT);
    if (profile->major == 3)
        files |= FILE_BIT(INPUT) | FILE_BIT(OUTPUT);

    if (!(files >> reg->file & 1))
        bc_report(validator, BC_MALFORMED, "%s has no relative addressing of %s", profile->name,
                  bc_name_of(validator, reg).text);
    else if (!validator->registers[reg->address_file])
        bc_report(validator, BC_MALFORMED, "%s lacks this address register", profile->name);
    else if (profile->major == 1 && reg->address_swizzle != BC_REPLICATE(0))
        bc_report(validator, BC_MALFORMED, "the address register of %s is a0.x", profile->name);
    else if (reg->index >= (reg->file == BC_FILE_FLOAT ? BC_MAX_FLOAT_CONSTANTS : BC_MAX_LABELS))
        bc_report(validator, BC_MALFORMED, "the offset in %s is too large", bc_name_of(validator, reg).text);
}

/* `span` is how many consecutive registers the operand covers. */
static void check_register(BcValidator *validator, const BcRegister *reg, char letter, unsigned span)
{
    const BcProfile *profile = validator->profile;
    const BcOpcodeInfo *info = validator->instruction->info;
    unsigned count = validator->registers[reg->file];

    if (!count || (!reg->relative && reg->index + span > count)) {
        bool first = !validator->found;
        bc_report(validator, BC_MALFORMED, "%s has no register %s", profile->name,
                  bc_register_name(profile, reg->file, reg->index + span - 1).text);
        if (first)
            validator->problem.id = letter == 'D' ? BC_ID_DECLARED_INDEX : BC_ID_SOURCE_INDEX;
        return;
    }
    if (reg->relative)
        check_addressing(validator, reg);

    if (!(files_for(profile, info, letter) >> reg->file & 1) || (reg->relative && info->kind == BC_CLASS_SETUP))
        bc_report(validator, BC_INVALID, "%s cannot be this operand", bc_name_of(validator, reg).text);
    else if (letter != 'D' && !reg->relative && (declared_files(profile) >> reg->file & 1) &&
             !validator->declared[reg->file][reg->index])
        /* Direct3D 8 gave each input of vs_1_1 a fixed meaning. */
        bc_report(validator, profile->major == 1 ? BC_UNPORTABLE : BC_INVALID, "%s is not declared",
                  bc_name_of(validator, reg).text);
}

static bool has_modifier(const BcProfile *profile, const BcSource *source)
{
    bool boolean = source->reg.file == BC_FILE_BOOL || source->reg.file == BC_FILE_PREDICATE;
    switch (source->modifier) {
    case BC_MOD_NONE:
        return true;
    case BC_MOD_NOT:
        return boolean;
    case BC_MOD_NEGATE:
        return !boolean;
    case BC_MOD_ABS:
    case BC_MOD_ABS_NEGATE:
        return !boolean && profile->major == 3;
    default:
        return is_ps_1(profile);
    }
}

static void check_source(BcValidator *validator, const BcSource *source, char letter, unsigned span)
{
    check_register(validator, &source->reg, letter, span);
    if (!has_modifier(validator->profile, source))
        bc_report(validator, BC_MALFORMED, "%s does not have this modifier on %s", validator->profile->name,
                  bc_name_of(validator, &source->reg).text);
}

static void check_destination(BcValidator *validator, const BcInstruction *instruction)
{
    enum { MAX_SHIFT = 3 };
    const BcProfile *profile = validator->profile;
    const BcDestination *destination = &instruction->destination;
    check_register(validator, &destination->reg, instruction->info->destination, 1);

    unsigned modifiers = instruction->info->kind == BC_CLASS_SETUP ? 0 : BC_SATURATE;
    if (profile->pixel && profile->major >= 2)
        modifiers |= BC_PARTIAL_PRECISION | BC_CENTROID;
    int max_shift = is_ps_1(profile) && instruction->info->kind != BC_CLASS_SETUP ? MAX_SHIFT : 0;
    if ((destination->modifiers & ~modifiers) || destination->shift > max_shift || destination->shift < -max_shift)
        bc_report(validator, BC_MALFORMED, "%s does not have this result modifier here", profile->name);
    if (!destination->mask)
        bc_report(validator, BC_MALFORMED, "the write mask is empty");
}

static void check_declaration(BcValidator *validator, const BcInstruction *instruction)
{
    const BcRegister *reg = &instruction->destination.reg;
    if (reg->index >= BC_MAX_DECLARED)
        return;

    uint8_t *declared = &validator->declared[reg->file][reg->index];
    if (*declared & instruction->destination.mask)
        bc_report(validator, BC_INVALID, "%s is declared twice", bc_name_of(validator, reg).text);
    *declared |= instruction->destination.mask;

    if (validator->profile->bit == BC_PS_3_0 && reg->file == BC_FILE_INPUT &&
        instruction->declaration.usage == BC_USAGE_POSITION && instruction->declaration.usage_index == 0)
        bc_report(validator, BC_INVALID, "an input needs a usage other than position0; vPos holds the position");
}

void bc_check_operands(BcValidator *validator, const BcInstruction *instruction)
{
    const BcOpcodeInfo *info = instruction->info;
    if (info->destination)
        check_destination(validator, instruction);
    for (size_t i = 0; info->sources[i]; i++)
        check_source(validator, &instruction->sources[i], info->sources[i], i == 1 && info->rows ? info->rows : 1);
    if (info->opcode == BC_DCL)
        check_declaration(validator, instruction);

    if (instruction->predicated) {
        check_source(validator, &instruction->predicate, 'p', 1);
        if (info->kind == BC_CLASS_FLOW || info->kind == BC_CLASS_SETUP)
            bc_report(validator, BC_INVALID, "it cannot be predicated");
    }
    if (instruction->coissue && !is_ps_1(validator->profile))
        bc_report(validator, BC_MALFORMED, "only ps_1_x pairs instructions with +");
    if (info->compares && (instruction->control < BC_GT || instruction->control > BC_LE))
        bc_report(validator, BC_MALFORMED, "the comparison is unknown");
}
