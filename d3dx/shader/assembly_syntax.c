/* Operands and literals of the assembly language. Whether the profile has them is for the validator to say. */
#include "d3dx/shader/assembly_syntax.h"

#include <string.h>

const ModifierSpelling assembly_modifiers[BC_MOD_COUNT] = {
    [BC_MOD_NONE] = {"", ""},
    [BC_MOD_NEGATE] = {"-", ""},
    [BC_MOD_BIAS] = {"", "_bias"},
    [BC_MOD_BIAS_NEGATE] = {"-", "_bias"},
    [BC_MOD_SIGN] = {"", "_bx2"},
    [BC_MOD_SIGN_NEGATE] = {"-", "_bx2"},
    [BC_MOD_COMPLEMENT] = {"1-", ""},
    [BC_MOD_X2] = {"", "_x2"},
    [BC_MOD_X2_NEGATE] = {"-", "_x2"},
    [BC_MOD_DIVIDE_Z] = {"", "_dz"},
    [BC_MOD_DIVIDE_W] = {"", "_dw"},
    [BC_MOD_ABS] = {"", "_abs"},
    [BC_MOD_ABS_NEGATE] = {"-", "_abs"},
    [BC_MOD_NOT] = {"!", ""},
};

const ResultSpelling assembly_results[ASSEMBLY_RESULT_SPELLINGS] = {
    {"x2", 1},
    {"x4", 2},
    {"x8", 3},
    {"d2", -1},
    {"d4", -2},
    {"d8", -3},
    {"sat", 0, BC_SATURATE},
    {"pp", 0, BC_PARTIAL_PRECISION},
    {"centroid", 0, BC_CENTROID},
};

static bool is_word(const char *text, const char *word)
{
    return bc_name_equals(text, strlen(text), word);
}

void assembly_fail_expecting(const AssemblyParser *parser, const char *what)
{
    const Token *token = parser->next;
    if (token->kind == TOKEN_END)
        translation_fail(parser->translation, token->where, ASSEMBLY_SYNTAX_ERROR, "expected %s, but the shader ends",
                         what);
    translation_fail(parser->translation, token->where, ASSEMBLY_SYNTAX_ERROR, "expected %s, but found '%.40s'", what,
                     token->text);
}

/* Complains about the token that was just read. */
[[noreturn]] static void fail_on_last(AssemblyParser *parser, const char *what)
{
    parser->next--;
    assembly_fail_expecting(parser, what);
}

bool assembly_accept(AssemblyParser *parser, const char *punctuator)
{
    if (parser->next->kind == TOKEN_END || !token_is(parser->next, punctuator))
        return false;
    parser->next++;
    return true;
}

void assembly_expect(AssemblyParser *parser, const char *punctuator)
{
    if (!assembly_accept(parser, punctuator))
        assembly_fail_expecting(parser, translation_format(parser->translation, "'%s'", punctuator));
}

const char *assembly_name(AssemblyParser *parser, const char *what)
{
    if (parser->next->kind != TOKEN_NAME)
        assembly_fail_expecting(parser, what);
    return parser->next++->text;
}

static Number read_number(AssemblyParser *parser, const char *what)
{
    Number number;
    if (parser->next->kind != TOKEN_NUMBER || !number_parse(parser->next->text, &number))
        assembly_fail_expecting(parser, what);
    parser->next++;
    return number;
}

static uint32_t read_whole(AssemblyParser *parser, uint32_t limit, const char *what)
{
    Number number = read_number(parser, what);
    if (number.is_float || number.whole > limit)
        fail_on_last(parser, what);
    return (uint32_t)number.whole;
}

static bool read_minus(AssemblyParser *parser)
{
    return !assembly_accept(parser, "+") && assembly_accept(parser, "-");
}

uint32_t assembly_float(AssemblyParser *parser)
{
    uint32_t sign = read_minus(parser) ? 0x80000000U : 0;
    float value = (float)read_number(parser, "a number").value;

    /* 1.#INF, 1.#QNAN and 1.#IND are how Windows prints what is not finite. */
    if (assembly_accept(parser, "#")) {
        const char *name = assembly_name(parser, "INF or QNAN");
        if (!is_word(name, "INF") && !is_word(name, "QNAN") && !is_word(name, "IND"))
            fail_on_last(parser, "INF or QNAN");
        return sign | (is_word(name, "INF") ? 0x7f800000U : 0x7fc00000U);
    }
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return sign | bits;
}

uint32_t assembly_integer(AssemblyParser *parser)
{
    bool minus = read_minus(parser);
    uint32_t whole = read_whole(parser, UINT32_MAX, "an integer");
    return minus ? 0 - whole : whole;
}

uint32_t assembly_boolean(AssemblyParser *parser)
{
    if (parser->next->kind == TOKEN_NUMBER)
        return read_whole(parser, 1, "true or false");
    const char *name = assembly_name(parser, "true or false");
    if (!is_word(name, "true") && !is_word(name, "false"))
        fail_on_last(parser, "true or false");
    return is_word(name, "true");
}

/* Splits "r0_bx2" or "xyw_dw": returns the length before the modifier, and keeps the modifier in `suffix`. */
static size_t split_suffix(AssemblyParser *parser, const char *name, const char **suffix)
{
    size_t length = strcspn(name, "_");
    if (!name[length])
        return length;
    if (!suffix || **suffix)
        fail_on_last(parser, suffix ? "at most one modifier" : "no source modifier here");
    *suffix = name + length;
    return length;
}

/* Reads the letters after a dot into `components`, and returns how many there are. */
static unsigned read_components(AssemblyParser *parser, unsigned components[4], const char **suffix)
{
    static const char letters[] = "xyzwrgbaXYZWRGBA";
    const char *what = "one to four of the components xyzw or rgba";
    const char *name = assembly_name(parser, what);
    size_t count = split_suffix(parser, name, suffix);
    if (count < 1 || count > 4 || strspn(name, letters) != count)
        fail_on_last(parser, what);
    for (size_t i = 0; i < count; i++)
        components[i] = (unsigned)(strchr(letters, name[i]) - letters) % 4;
    return (unsigned)count;
}

static uint8_t read_swizzle(AssemblyParser *parser, const char **suffix)
{
    if (!assembly_accept(parser, "."))
        return BC_SWIZZLE_NONE;
    unsigned components[4] = {};
    for (unsigned i = read_components(parser, components, suffix); i < 4; i++)
        components[i] = components[i - 1];
    return (uint8_t)BC_SWIZZLE(components[0], components[1], components[2], components[3]);
}

static BcRegister read_register_name(AssemblyParser *parser, const char **suffix)
{
    const char *name = assembly_name(parser, "a register");
    BcRegister reg;
    if (!bc_register_from_name(parser->profile, name, split_suffix(parser, name, suffix), &reg))
        fail_on_last(parser, translation_format(parser->translation, "a register of %s", parser->profile->name));
    return reg;
}

static void read_address(AssemblyParser *parser, BcRegister *reg)
{
    BcRegister address = read_register_name(parser, nullptr);
    bool is_a0 = address.file == BC_FILE_ADDRESS && address.index == 0 && !parser->profile->pixel;
    if (reg->relative || (!is_a0 && address.file != BC_FILE_LOOP))
        fail_on_last(parser, "an integer, or one of a0 and aL");
    reg->relative = true;
    reg->address_file = address.file;
    reg->address_swizzle = is_a0 ? read_swizzle(parser, nullptr) : BC_SWIZZLE_NONE;
}

/* c4, c[4], c1[a0.x + 3] */
static BcRegister read_register(AssemblyParser *parser, const char **suffix)
{
    BcRegister reg = read_register_name(parser, suffix);
    if (!assembly_accept(parser, "["))
        return reg;
    do {
        if (parser->next->kind == TOKEN_NAME)
            read_address(parser, &reg);
        else if ((reg.index += read_whole(parser, BC_MAX_FLOAT_CONSTANTS, "a register number")) > UINT16_MAX)
            fail_on_last(parser, "a smaller register number");
    } while (assembly_accept(parser, "+"));
    assembly_expect(parser, "]");

    if (parser->next->kind == TOKEN_NAME && parser->next->text[0] == '_')
        split_suffix(parser, parser->next++->text, suffix);
    return reg;
}

BcDestination assembly_destination(AssemblyParser *parser)
{
    BcDestination destination = {.reg = read_register(parser, nullptr), .mask = BC_MASK_ALL};
    if (!assembly_accept(parser, "."))
        return destination;

    unsigned components[4] = {};
    unsigned count = read_components(parser, components, nullptr);
    destination.mask = 0;
    for (unsigned i = 0; i < count; i++) {
        if (destination.mask >> components[i])
            fail_on_last(parser, "a write mask in the order xyzw");
        destination.mask |= 1U << components[i];
    }
    return destination;
}

static const char *read_prefix(AssemblyParser *parser)
{
    if (assembly_accept(parser, "1")) {
        assembly_expect(parser, "-");
        return "1-";
    }
    if (assembly_accept(parser, "!"))
        return "!";
    return assembly_accept(parser, "-") ? "-" : "";
}

BcSource assembly_source(AssemblyParser *parser)
{
    SourceLocation where = parser->next->where;
    const char *prefix = read_prefix(parser);
    const char *suffix = "";
    BcSource source = {.reg = read_register(parser, &suffix)};
    source.swizzle = read_swizzle(parser, &suffix);

    if (is_word(suffix, "_db"))
        suffix = "_dz";
    else if (is_word(suffix, "_da"))
        suffix = "_dw";
    for (unsigned i = 0; i < BC_MOD_COUNT; i++) {
        if (strcmp(prefix, assembly_modifiers[i].prefix) == 0 && is_word(suffix, assembly_modifiers[i].suffix)) {
            source.modifier = (BcModifier)i;
            return source;
        }
    }
    translation_fail(parser->translation, where, ASSEMBLY_SYNTAX_ERROR, "there is no source modifier '%sr#%.40s'",
                     prefix, suffix);
}
