/* The shader profiles with their limits, and the names of registers. The 2_x and 3_0 limits are the highest that a
 * device may offer. Where two profiles share a version token, the first is the one that bytecode is read as. */
#include "raster/bytecode/bytecode.h"

#include <stdio.h>

#define VS(major, minor, bit) 0xfffe0000U | (major) << 8 | (minor), (bit), false, (major)
#define PS(major, minor, bit) 0xffff0000U | (major) << 8 | (minor), (bit), true, (major)

#define FILES(temps, inputs, floats) [BC_FILE_TEMP] = (temps), [BC_FILE_INPUT] = (inputs), [BC_FILE_FLOAT] = (floats)
#define FLOW(constants) [BC_FILE_INT] = (constants), [BC_FILE_BOOL] = (constants), [BC_FILE_LABEL] = BC_MAX_LABELS
#define PREDICATE [BC_FILE_PREDICATE] = 1
#define VS_1_FILES [BC_FILE_ADDRESS] = 1, [BC_FILE_RASTER_OUT] = 3, [BC_FILE_COLOR_VARYING] = 2, [BC_FILE_OUTPUT] = 8
#define VS_2_FILES VS_1_FILES, [BC_FILE_LOOP] = 1
#define VS_3_FILES [BC_FILE_ADDRESS] = 1, [BC_FILE_OUTPUT] = 12, [BC_FILE_SAMPLER] = 4, [BC_FILE_LOOP] = 1, PREDICATE
#define PS_TARGETS [BC_FILE_COLOR_OUT] = 4, [BC_FILE_DEPTH_OUT] = 1, [BC_FILE_SAMPLER] = 16
#define PS_2_FILES PS_TARGETS, [BC_FILE_TEXTURE] = 8
#define PS_3_FILES PS_TARGETS, [BC_FILE_MISC] = 2, [BC_FILE_LOOP] = 1, PREDICATE
#define UNLIMITED UINT32_MAX

static const BcProfile profiles[] = {
    {"vs_1_1", VS(1, 1, BC_VS_1_1), 128, 0, {FILES(12, 16, 256), VS_1_FILES}},
    {"vs_1_0", VS(1, 0, BC_VS_1_1), 128, 0, {FILES(12, 16, 256), VS_1_FILES}},
    {"vs_2_0", VS(2, 0, BC_VS_2_0), 256, 0, {FILES(12, 16, 256), VS_2_FILES, FLOW(16)}},
    {"vs_2_x", VS(2, 1, BC_VS_2_X), 256, 0, {FILES(32, 16, 256), VS_2_FILES, FLOW(16), PREDICATE}},
    {"vs_2_a", VS(2, 1, BC_VS_2_X), 256, 0, {FILES(13, 16, 256), VS_2_FILES, FLOW(16), PREDICATE}},
    {"vs_2_sw", VS(2, 255, BC_VS_2_X), UNLIMITED, 0, {FILES(32, 16, 8192), VS_2_FILES, FLOW(2048), PREDICATE}},
    {"vs_3_0", VS(3, 0, BC_VS_3_0), 32768, 0, {FILES(32, 16, 256), VS_3_FILES, FLOW(16)}},
    {"vs_3_sw", VS(3, 255, BC_VS_3_0), UNLIMITED, 0, {FILES(32, 16, 8192), VS_3_FILES, FLOW(2048)}},
    {"ps_1_1", PS(1, 1, BC_PS_1_1), 8, 4, {FILES(2, 2, 8), [BC_FILE_TEXTURE] = 4}},
    {"ps_1_0", PS(1, 0, BC_PS_1_1), 8, 4, {FILES(2, 2, 8), [BC_FILE_TEXTURE] = 4}},
    {"ps_1_2", PS(1, 2, BC_PS_1_2), 8, 4, {FILES(2, 2, 8), [BC_FILE_TEXTURE] = 4}},
    {"ps_1_3", PS(1, 3, BC_PS_1_3), 8, 4, {FILES(2, 2, 8), [BC_FILE_TEXTURE] = 4}},
    {"ps_1_4", PS(1, 4, BC_PS_1_4), 8, 6, {FILES(6, 2, 8), [BC_FILE_TEXTURE] = 6}},
    {"ps_2_0", PS(2, 0, BC_PS_2_0), 64, 32, {FILES(12, 2, 32), PS_2_FILES}},
    {"ps_2_x", PS(2, 1, BC_PS_2_X), 512, 0, {FILES(32, 2, 32), PS_2_FILES, FLOW(16), PREDICATE}},
    {"ps_2_a", PS(2, 1, BC_PS_2_X), 512, 0, {FILES(22, 2, 32), PS_2_FILES, PREDICATE}},
    {"ps_2_b", PS(2, 1, BC_PS_2_X), 512, 0, {FILES(32, 2, 32), PS_2_FILES}},
    {"ps_2_sw", PS(2, 255, BC_PS_2_X), UNLIMITED, 0, {FILES(32, 2, 8192), PS_2_FILES, FLOW(2048), PREDICATE}},
    {"ps_3_0", PS(3, 0, BC_PS_3_0), 32768, 0, {FILES(32, 10, 224), PS_3_FILES, FLOW(16)}},
    {"ps_3_sw", PS(3, 255, BC_PS_3_0), UNLIMITED, 0, {FILES(32, 10, 8192), PS_3_FILES, FLOW(2048)}},
};

enum {
    NUMBERED = -1,
    EARLY_VS = BC_VS_1_1 | BC_VS_2_0 | BC_VS_2_X,
    ANY_VS = EARLY_VS | BC_VS_3_0,
    ANY = 0xffff,
};

static const struct {
    const char *name;
    BcFile file;
    int index;
    unsigned profiles;
} register_names[] = {
    {"r", BC_FILE_TEMP, NUMBERED, ANY},
    {"v", BC_FILE_INPUT, NUMBERED, ANY},
    {"c", BC_FILE_FLOAT, NUMBERED, ANY},
    {"i", BC_FILE_INT, NUMBERED, ANY},
    {"b", BC_FILE_BOOL, NUMBERED, ANY},
    {"s", BC_FILE_SAMPLER, NUMBERED, ANY},
    {"l", BC_FILE_LABEL, NUMBERED, ANY},
    {"p", BC_FILE_PREDICATE, NUMBERED, ANY},
    {"a", BC_FILE_ADDRESS, NUMBERED, ANY_VS},
    {"t", BC_FILE_TEXTURE, NUMBERED, ANY & ~ANY_VS},
    {"o", BC_FILE_OUTPUT, NUMBERED, BC_VS_3_0},
    {"oT", BC_FILE_OUTPUT, NUMBERED, ANY & ~BC_VS_3_0},
    {"oD", BC_FILE_COLOR_VARYING, NUMBERED, ANY},
    {"oC", BC_FILE_COLOR_OUT, NUMBERED, ANY},
    {"oPos", BC_FILE_RASTER_OUT, BC_OUT_POSITION, ANY},
    {"oFog", BC_FILE_RASTER_OUT, BC_OUT_FOG, ANY},
    {"oPts", BC_FILE_RASTER_OUT, BC_OUT_POINT_SIZE, ANY},
    {"oDepth", BC_FILE_DEPTH_OUT, 0, ANY},
    {"aL", BC_FILE_LOOP, 0, ANY},
    {"vPos", BC_FILE_MISC, BC_MISC_POSITION, ANY},
    {"vFace", BC_FILE_MISC, BC_MISC_FACE, ANY},
};

const char *const bc_usage_names[BC_USAGE_COUNT] = {
    "position", "blendweight", "blendindices", "normal", "psize", "texcoord", "tangent",
    "binormal", "tessfactor",  "positiont",    "color",  "fog",   "depth",    "sample",
};
const char *const bc_texture_type_names[BC_TEXTURE_TYPE_COUNT] = {nullptr, nullptr, "2d", "cube", "volume"};
const char *const bc_comparison_names[BC_LE + 1] = {nullptr, "gt", "eq", "ge", "lt", "ne", "le"};

static int lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool bc_name_equals(const char *text, size_t length, const char *word)
{
    for (size_t i = 0; i < length; i++)
        if (!word[i] || lower(text[i]) != lower(word[i]))
            return false;
    return !word[length];
}

const BcProfile *bc_profile_from_version(uint32_t version)
{
    for (size_t i = 0; i < sizeof profiles / sizeof *profiles; i++)
        if (profiles[i].version == version)
            return &profiles[i];
    return nullptr;
}

const BcProfile *bc_profile_from_name(const char *name, size_t length)
{
    char plain[8];
    if (length > sizeof plain)
        return nullptr;
    for (size_t i = 0; i < length; i++)
        plain[i] = (char)(name[i] == '.' ? '_' : name[i]);

    for (size_t i = 0; i < sizeof profiles / sizeof *profiles; i++)
        if (bc_name_equals(plain, length, profiles[i].name))
            return &profiles[i];
    return nullptr;
}

BcName bc_register_name(const BcProfile *profile, BcFile file, uint32_t index)
{
    BcName name;
    (void)snprintf(name.text, sizeof name.text, "file%u_%u", (unsigned)file % 32, (unsigned)index);
    for (size_t i = 0; i < sizeof register_names / sizeof *register_names; i++) {
        if (register_names[i].file != file || !(register_names[i].profiles & profile->bit))
            continue;
        if (register_names[i].index == NUMBERED)
            (void)snprintf(name.text, sizeof name.text, "%s%u", register_names[i].name, (unsigned)index);
        else if ((uint32_t)register_names[i].index == index)
            (void)snprintf(name.text, sizeof name.text, "%s", register_names[i].name);
    }
    return name;
}

bool bc_register_from_name(const BcProfile *profile, const char *name, size_t length, BcRegister *reg)
{
    enum { MAX_DIGITS = 6 };
    size_t letters = length;
    while (letters > 0 && name[letters - 1] >= '0' && name[letters - 1] <= '9')
        letters--;
    if (length - letters > MAX_DIGITS)
        return false;
    uint32_t number = 0;
    for (size_t i = letters; i < length; i++)
        number = number * 10 + (uint32_t)(name[i] - '0');

    for (size_t i = 0; i < sizeof register_names / sizeof *register_names; i++) {
        bool numbered = register_names[i].index == NUMBERED;
        if (!(register_names[i].profiles & profile->bit) ||
            !bc_name_equals(name, numbered ? letters : length, register_names[i].name))
            continue;
        *reg = (BcRegister){.file = register_names[i].file,
                            .index = numbered ? number : (uint32_t)register_names[i].index};
        return true;
    }
    return false;
}
