/* The limits of the hardware that each profile describes: slots, read ports, swizzles and write masks. A shader that
 * breaks one still has a clear meaning, so these are BC_UNPORTABLE. */
#include "raster/bytecode/rules.h"

static bool is_replicate(unsigned swizzle)
{
    return swizzle == BC_REPLICATE(swizzle & 3);
}

static bool has_swizzle(const BcProfile *profile, const BcInstruction *instruction, unsigned swizzle)
{
    if (swizzle == BC_SWIZZLE_NONE || !profile->pixel || profile->bit >= BC_PS_2_X)
        return true;
    if (instruction->info->kind == BC_CLASS_TEXTURE)
        return profile->bit == BC_PS_1_4 && (swizzle == BC_SWIZZLE(0, 1, 2, 2) || swizzle == BC_SWIZZLE(0, 1, 3, 3));
    if (profile->bit < BC_PS_1_4)
        return swizzle == BC_REPLICATE(2) || swizzle == BC_REPLICATE(3);
    return is_replicate(swizzle) ||
           (profile->bit == BC_PS_2_0 && (swizzle == BC_SWIZZLE(1, 2, 0, 3) || swizzle == BC_SWIZZLE(2, 0, 1, 3) ||
                                          swizzle == BC_SWIZZLE(3, 2, 1, 0)));
}

/* How many different registers of a file one instruction may read. */
static unsigned read_ports(const BcProfile *profile, BcFile file)
{
    if (file != BC_FILE_FLOAT && file != BC_FILE_INPUT && file != BC_FILE_TEXTURE)
        return BC_MAX_SOURCES;
    if (profile->pixel && profile->major == 1)
        return file == BC_FILE_TEXTURE && profile->bit != BC_PS_1_1 ? 3 : 2;
    return 1;
}

static bool same_register(const BcRegister *a, const BcRegister *b)
{
    return a->file == b->file && a->index == b->index && a->relative == b->relative &&
           (!a->relative || (a->address_file == b->address_file && a->address_swizzle == b->address_swizzle));
}

static void check_read_ports(BcValidator *validator, const BcInstruction *instruction)
{
    unsigned used[BC_FILE_COUNT] = {};
    const char *letters = instruction->info->sources;
    for (size_t i = 0; letters[i]; i++) {
        const BcRegister *reg = &instruction->sources[i].reg;
        bool shared = letters[i] == 'u';
        for (size_t j = 0; j < i; j++)
            shared = shared || same_register(reg, &instruction->sources[j].reg);
        if (!shared && ++used[reg->file] > read_ports(validator->profile, reg->file))
            bc_report(validator, BC_UNPORTABLE, "%s is one register too many of its kind for one instruction",
                      bc_name_of(validator, reg).text);
    }
}

static void check_sources(BcValidator *validator, const BcInstruction *instruction)
{
    const BcProfile *profile = validator->profile;
    for (unsigned i = 0; instruction->info->sources[i]; i++) {
        const BcSource *source = &instruction->sources[i];
        if (!has_swizzle(profile, instruction, source->swizzle))
            bc_report(validator, BC_UNPORTABLE, "%s does not have this swizzle on %s", profile->name,
                      bc_name_of(validator, &source->reg).text);
        if (instruction->info->sources[i] == '1' && profile->major >= 2 && !is_replicate(source->swizzle))
            bc_report(validator, BC_UNPORTABLE, "%s must name one component", bc_name_of(validator, &source->reg).text);
        if (source->reg.file == BC_FILE_TEMP && source->reg.index < BC_MAX_TEMPS &&
            (bc_components_read(instruction, i) & ~validator->written[source->reg.index]))
            bc_report(validator, BC_UNPORTABLE, "a component of %s is read before it is written",
                      bc_name_of(validator, &source->reg).text);
    }
}

static void check_result(BcValidator *validator, const BcInstruction *instruction)
{
    const BcProfile *profile = validator->profile;
    const BcDestination *destination = &instruction->destination;
    const BcRegister *reg = &destination->reg;
    unsigned mask = destination->mask;

    if (profile->pixel && profile->bit < BC_PS_1_4 && mask != BC_MASK_ALL && mask != 0x7 && mask != 0x8)
        bc_report(validator, BC_UNPORTABLE, "%s writes .rgb, .a or both", profile->name);
    if (!profile->pixel && profile->major < 3 && (destination->modifiers & BC_SATURATE))
        bc_report(validator, BC_UNPORTABLE, "%s does not have _sat", profile->name);
    if (profile->pixel && profile->major == 2 && reg->file != BC_FILE_TEMP && instruction->opcode != BC_MOV)
        bc_report(validator, BC_UNPORTABLE, "only mov may write %s in %s", bc_name_of(validator, reg).text,
                  profile->name);

    if (reg->file == BC_FILE_TEMP && reg->index < BC_MAX_TEMPS)
        validator->written[reg->index] |= destination->mask;

    BcFile result = profile->major == 3 ? BC_FILE_OUTPUT : BC_FILE_RASTER_OUT;
    if (profile->pixel)
        result = profile->major == 1 ? BC_FILE_TEMP : BC_FILE_COLOR_OUT;
    if (reg->file == result && (reg->index == 0 || result == BC_FILE_OUTPUT))
        validator->wrote_result = true;
}

static void check_slots(BcValidator *validator, const BcInstruction *instruction)
{
    const BcProfile *profile = validator->profile;
    BcShaderSize *size = &validator->size;
    BcShaderSize before = *size;
    if (instruction->opcode == BC_PHASE)
        *size = (BcShaderSize){};
    bc_count_slots(size, instruction);

    /* Each limit is reported once, where it is crossed. */
    uint32_t counted = size->slots - (profile->texture_slots ? size->texture_slots : 0);
    uint32_t counted_before = before.slots - (profile->texture_slots ? before.texture_slots : 0);
    if (counted > profile->slots && counted_before <= profile->slots)
        bc_report(validator, BC_UNPORTABLE, "%s has only %u instruction slots", profile->name,
                  (unsigned)profile->slots);
    if (profile->texture_slots && size->texture_slots > profile->texture_slots &&
        before.texture_slots <= profile->texture_slots)
        bc_report(validator, BC_UNPORTABLE, "%s has only %u texture slots", profile->name,
                  (unsigned)profile->texture_slots);
}

void bc_count_slots(BcShaderSize *size, const BcInstruction *instruction)
{
    if (!instruction->info || instruction->coissue)
        return;
    size->slots += instruction->info->slots;
    if (instruction->info->kind == BC_CLASS_TEXTURE)
        size->texture_slots += instruction->info->slots;
}

void bc_check_portability(BcValidator *validator, const BcInstruction *instruction)
{
    check_slots(validator, instruction);
    check_sources(validator, instruction);
    if (instruction->info->kind == BC_CLASS_ARITHMETIC)
        check_read_ports(validator, instruction);
    if (instruction->info->destination == 'd')
        check_result(validator, instruction);

    /* A subroutine may write anything. */
    if (instruction->opcode == BC_CALL || instruction->opcode == BC_CALLNZ)
        for (size_t i = 0; i < BC_MAX_TEMPS; i++)
            validator->written[i] = BC_MASK_ALL;
}

void bc_check_portability_at_end(BcValidator *validator)
{
    if (!validator->wrote_result)
        bc_report(validator, BC_UNPORTABLE, "the shader never writes its %s",
                  validator->profile->pixel ? "colour" : "position");
}
