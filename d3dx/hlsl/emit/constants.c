/* Gives uniforms their registers, and describes them in a constant table.
 *
 * The order is that of Microsoft's compiler, which programs that never read the table rely on: first what the source
 * binds, then the rest from the largest down, in order of declaration. Registers past the last one read are not
 * taken. */
#include "d3dx/shader/constants.h"
#include "d3dx/hlsl/emit/emitter.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    char letter;
    BcFile file;
    const char *name;
} sets[] = {
    [D3DXRS_BOOL] = {'b', BC_FILE_BOOL, "boolean"},
    [D3DXRS_INT4] = {'i', BC_FILE_INT, "integer"},
    [D3DXRS_FLOAT4] = {'c', BC_FILE_FLOAT, "constant"},
    [D3DXRS_SAMPLER] = {'s', BC_FILE_SAMPLER, "sampler"},
};

void words_append(Translation *translation, Words *words, const void *items, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t word;
        memcpy(&word, (const char *)items + i * sizeof word, sizeof word);
        LIST_PUSH(translation, *words, word);
    }
}

void words_append_comment(Ir *ir, Words *words, uint32_t fourcc, const void *items, size_t count)
{
    if (count >= BC_MAX_COMMENT_TOKENS)
        IR_FAIL(ir, 3079,
                "the constant table or the code for the CPU is larger than the 128 KiB that a shader can hold");
    words_append(ir->translation, words, (uint32_t[]){BC_COMMENT | (uint32_t)(count + 1) << 16, fourcc}, 2);
    words_append(ir->translation, words, items, count);
}

void uniform_use(Uniform *uniform, D3DXREGISTER_SET set, uint32_t count)
{
    uniform->used[set] = MAX(uniform->used[set], count);
}

/* ---- Registers ---- */

typedef enum Occupancy : uint8_t { FREE, RESERVED, TAKEN } Occupancy;

typedef struct Bank {
    Ir *ir;
    D3DXREGISTER_SET set;
    uint32_t size;
    Occupancy *registers;
} Bank;

typedef struct Claim {
    Uniform *uniform;
    uint64_t rank;
} Claim;

static int by_rank(const void *a, const void *b)
{
    const uint64_t first = ((const Claim *)a)->rank, second = ((const Claim *)b)->rank;
    return (first > second) - (first < second);
}

static const HlslBinding *find_binding(const Ir *ir, const HlslVariable *variable, D3DXREGISTER_SET set)
{
    return ir->target->profile ? uniform_binding(variable, sets[set].letter, ir->target->name) : nullptr;
}

static void take(Bank *bank, Uniform *uniform, uint32_t first)
{
    uniform->first[bank->set] = first;
    memset(bank->registers + first, TAKEN, uniform->used[bank->set]);
}

/* Variables may be bound to one register, as the older compilers allowed. */
static void take_bound(Bank *bank, Uniform *uniform, const HlslBinding *binding)
{
    if (binding->index + uniform->used[bank->set] > bank->size)
        translation_fail(bank->ir->translation, uniform->variable->where, 4507,
                         "'%s' does not fit the %u %s registers of %s at %c%u", uniform->name, (unsigned)bank->size,
                         sets[bank->set].name, bank->ir->target->name, binding->set, (unsigned)binding->index);
    take(bank, uniform, binding->index);
}

static bool take_first_fit(Bank *bank, Uniform *uniform, Occupancy tolerated)
{
    const uint32_t count = uniform->used[bank->set];
    for (uint32_t end = 0, run = 0; end < bank->size; end++) {
        run = bank->registers[end] <= tolerated ? run + 1 : 0;
        if (run == count) {
            take(bank, uniform, end + 1 - count);
            return true;
        }
    }
    return false;
}

/* A program may set a variable that it bound whether or not this shader reads it, so others keep clear if they can. */
static void reserve_bound(Bank *bank, const HlslProgram *program)
{
    for (uint32_t i = 0; i < program->bound_globals.count; i++) {
        const HlslVariable *variable = program->bound_globals.items[i];
        const HlslBinding *binding = find_binding(bank->ir, variable, bank->set);
        if (binding && binding->index < bank->size)
            memset(bank->registers + binding->index, RESERVED,
                   MIN(uniform_size(variable->type), bank->size - binding->index));
    }
}

static void assign_set(Ir *ir, const HlslProgram *program, D3DXREGISTER_SET set)
{
    const BcProfile *profile = ir->target->profile;
    Bank bank = {ir, set,
                 profile                ? profile->registers[sets[set].file]
                 : set == D3DXRS_FLOAT4 ? BC_MAX_FLOAT_CONSTANTS
                                        : 0};
    bank.registers = TRANSLATION_NEW(ir->translation, Occupancy, bank.size);
    reserve_bound(&bank, program);
    Claim *claims = TRANSLATION_NEW(ir->translation, Claim, ir->uniforms.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < ir->uniforms.count; i++) {
        Uniform *uniform = ir->uniforms.items[i];
        const HlslBinding *binding = uniform->used[set] ? find_binding(ir, uniform->variable, set) : nullptr;
        const uint64_t weight = !uniform->name ? 0 : MIN(uniform->used[set] * (uniform->sampler ? 4 : 1), UINT16_MAX);
        if (binding)
            take_bound(&bank, uniform, binding);
        else if (uniform->used[set])
            claims[count++] =
                (Claim){uniform, (UINT16_MAX - weight) << 48 | (uint64_t)MIN(uniform->order, 0xffffffU) << 24 | i};
    }
    qsort(claims, count, sizeof *claims, by_rank);
    for (uint32_t i = 0; i < count; i++)
        if (!take_first_fit(&bank, claims[i].uniform, FREE) && !take_first_fit(&bank, claims[i].uniform, RESERVED))
            IR_MISFIT(ir, 4507, "the shader needs more than the %u %s registers of %s", (unsigned)bank.size,
                      sets[set].name, ir->target->name);
}

void emit_assign_constants(Ir *ir, const HlslProgram *program)
{
    for (D3DXREGISTER_SET set = 0; set < COUNT_OF(sets); set++)
        assign_set(ir, program, set);
}

/* ---- The table ---- */

typedef struct Table {
    Ir *ir;
    HlslProgram *program;
    Words words;
} Table;

/* Each gives the offset of what it added. */
static uint32_t add_bytes(Table *table, const void *bytes, size_t size)
{
    const uint32_t offset = table->words.count * sizeof(uint32_t);
    if (offset + size > BC_MAX_COMMENT_TOKENS * sizeof(uint32_t))
        IR_FAIL(table->ir, 3079, "the constant table is larger than the 128 KiB that a shader can hold");
    for (size_t i = 0; i < size; i += sizeof(uint32_t))
        LIST_PUSH(table->ir->translation, table->words, 0);
    if (bytes)
        memcpy((char *)table->words.items + offset, bytes, size);
    return offset;
}

static uint32_t add_text(Table *table, const char *text)
{
    return add_bytes(table, text, strlen(text) + 1);
}

static uint32_t add_type(Table *table, const HlslType *type, D3DXPARAMETER_TYPE object, WORD object_columns)
{
    const HlslTypeDescription description = hlsl_type_describe(type);
    const HlslVariables fields = description.element->fields;
    D3DXSHADER_STRUCTMEMBERINFO *members =
        TRANSLATION_NEW(table->ir->translation, D3DXSHADER_STRUCTMEMBERINFO, fields.count);
    for (uint32_t i = 0; i < fields.count; i++) {
        members[i].Name = add_text(table, fields.items[i]->name);
        members[i].TypeInfo = add_type(table, fields.items[i]->type, D3DXPT_VOID, 0);
    }
    const D3DXSHADER_TYPEINFO info = {
        .Class = (WORD)description.kind,
        .Type = (WORD)(object == D3DXPT_VOID ? description.type : object),
        .Rows = (WORD)description.rows,
        .Columns = object == D3DXPT_VOID ? (WORD)description.columns : object_columns,
        .Elements = (WORD)CLAMP(description.elements, 1, UINT16_MAX),
        .StructMembers = (WORD)fields.count,
        .StructMemberInfo = fields.count ? add_bytes(table, members, fields.count * sizeof *members) : 0,
    };
    return add_bytes(table, &info, sizeof info);
}

/* A plain `sampler` is reported as what it was used for. */
static uint32_t add_uniform_type(Table *table, const Uniform *uniform)
{
    if (!uniform->texture_types)
        return add_type(table, uniform->type, D3DXPT_VOID, 0);
    D3DXPARAMETER_TYPE object = hlsl_type_element(uniform->type)->object;
    const BcTextureType used = uniform->texture_types[uniform->used[D3DXRS_SAMPLER] - 1];
    if (object == D3DXPT_SAMPLER)
        object = used == BC_TEXTURE_CUBE     ? D3DXPT_SAMPLERCUBE
                 : used == BC_TEXTURE_VOLUME ? D3DXPT_SAMPLER3D
                                             : D3DXPT_SAMPLER2D;
    return add_type(table, uniform->type, object, uniform->sampler ? 4 : 1);
}

/* The initialiser, laid out as the registers are. */
static uint32_t add_default(Table *table, const Uniform *uniform, D3DXREGISTER_SET set)
{
    Translation *translation = table->ir->translation;
    const uint32_t components = uniform->type->components;
    if (set == D3DXRS_SAMPLER || !uniform->variable->initializer || uniform->size > BC_MAX_FLOAT_CONSTANTS / 2)
        return 0;
    double *numbers = TRANSLATION_NEW(translation, double, components);
    const HRESULT result =
        hlsl_evaluate(table->program, uniform->variable->initializer, HLSL_UNIFORMS_DEFAULTS, numbers);
    if (FAILED(result))
        translation_abandon(translation, result);

    const uint32_t count = set == D3DXRS_BOOL ? components : 4 * uniform->size;
    Word *words = TRANSLATION_NEW(translation, Word, count);
    for (uint32_t i = 0; i < count; i++)
        words[i] = register_padding(set, i);
    for (uint32_t i = 0; i < components; i++)
        words[set == D3DXRS_BOOL ? i : uniform->words[i]] = word_from_number(numbers[i], register_type(set));
    return add_bytes(table, words, count * sizeof *words);
}

static int by_name(const void *a, const void *b)
{
    const Uniform *first = *(Uniform *const *)a, *second = *(Uniform *const *)b;
    const int order = strcmp(first->name, second->name);
    return order ? order : (first->order > second->order) - (first->order < second->order);
}

void emit_constant_table(Ir *ir, HlslProgram *program, uint32_t version, DWORD flags, Words *words)
{
    Uniform **named = TRANSLATION_NEW(ir->translation, Uniform *, ir->uniforms.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < ir->uniforms.count; i++)
        if (ir->uniforms.items[i]->name)
            named[count++] = ir->uniforms.items[i];
    qsort(named, count, sizeof *named, by_name);

    Table table = {ir, program};
    D3DXSHADER_CONSTANTTABLE header = {sizeof header, .Version = version, .Flags = flags};
    add_bytes(&table, nullptr, sizeof header);
    LIST(D3DXSHADER_CONSTANTINFO) entries = {};
    for (uint32_t i = 0; i < count; i++) {
        for (D3DXREGISTER_SET set = 0; set < COUNT_OF(sets); set++) {
            const Uniform *uniform = named[i];
            if (!uniform->used[set])
                continue;
            D3DXSHADER_CONSTANTINFO info = {add_text(&table, uniform->name), (WORD)set, (WORD)uniform->first[set],
                                            (WORD)uniform->used[set]};
            info.Reserved = find_binding(ir, uniform->variable, set) ? (WORD)(uniform->first[set] << 2 | 2) : 0;
            info.TypeInfo = add_uniform_type(&table, uniform);
            info.DefaultValue = add_default(&table, uniform, set);
            LIST_PUSH(ir->translation, entries, info);
        }
    }
    header.Constants = entries.count;
    header.ConstantInfo = add_bytes(&table, entries.items, entries.count * sizeof *entries.items);
    header.Target = add_text(&table, ir->target->name);
    header.Creator = add_text(&table, "soft9 HLSL compiler");
    memcpy(table.words.items, &header, sizeof header);
    words_append_comment(ir, words, FOURCC_CTAB, table.words.items, table.words.count);
}
