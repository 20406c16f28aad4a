/* D3DXDisassembleShader: a listing in the layout of Microsoft's, which D3DXAssembleShader turns back into the same
 * instructions. */
#include "d3dx/common/buffer.h"
#include "d3dx/shader/assembly_syntax.h"
#include "raster/base/log.h"
#include "raster/bytecode/validator.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MAX_INDENT = 32 };

typedef struct Listing {
    Text text;
    const BcProfile *profile;
    bool html;
    int depth;
} Listing;

/* Anything that the shader or the caller wrote goes through here. A line end stays inside the comment, and a
 * backslash before one gets a blank, or it would pull the next line in. */
static void print_quoted(Listing *listing, const char *text)
{
    for (; *text; text++) {
        if (*text == '\n' || *text == '\r')
            text_printf(&listing->text, "%s", *text == '\r' && text[1] == '\n' ? "" : "\n// ");
        else if (*text == '\\' && strchr("\r\n", text[1]))
            text_printf(&listing->text, "\\ ");
        else if (listing->html && strchr("<>&", *text))
            text_printf(&listing->text, "&#%d;", *text);
        else
            text_append(&listing->text, text, 1);
    }
}

static void begin_color(Listing *listing, const char *color)
{
    if (listing->html)
        text_printf(&listing->text, "<font color=\"#%s\">", color);
}

static void end_color(Listing *listing)
{
    if (listing->html)
        text_printf(&listing->text, "</font>");
}

/* ---- The constant table ---- */

enum { NARROWEST_NAMES = 12, WIDEST_NAMES = 64 };

static D3DXCONSTANT_DESC describe(ID3DXConstantTable *table, D3DXHANDLE handle)
{
    D3DXCONSTANT_DESC constant = {.Name = ""};
    UINT count = 1;
    table->lpVtbl->GetConstantDesc(table, handle, &constant, &count);
    return constant;
}

static void print_type(Text *text, const D3DXCONSTANT_DESC *constant)
{
    static const char *const types[] = {
        "void",      "bool",        "int",     "float",     "string",    "texture",   "texture1D",   "texture2D",
        "texture3D", "textureCUBE", "sampler", "sampler1D", "sampler2D", "sampler3D", "samplerCUBE",
    };
    text_printf(text, "%s%s", constant->Class == D3DXPC_MATRIX_ROWS ? "row_major " : "",
                types[(unsigned)constant->Type < COUNT_OF(types) ? constant->Type : D3DXPT_VOID]);
    if (constant->Class == D3DXPC_MATRIX_ROWS || constant->Class == D3DXPC_MATRIX_COLUMNS)
        text_printf(text, "%ux%u", constant->Rows, constant->Columns);
    else if (constant->Class == D3DXPC_VECTOR)
        text_printf(text, "%u", constant->Columns);
}

/* As HLSL declares it. */
static void print_parameter(Listing *listing, ID3DXConstantTable *table, D3DXHANDLE handle, int indent)
{
    Text *text = &listing->text;
    D3DXCONSTANT_DESC constant = describe(table, handle);
    text_printf(text, "//%*s", indent, "");
    if (constant.Class == D3DXPC_STRUCT) {
        D3DXHANDLE one = constant.Elements > 1 ? table->lpVtbl->GetConstantElement(table, handle, 0) : handle;
        text_printf(text, "struct\n//%*s{\n", indent, "");
        for (UINT i = 0; one && i < constant.StructMembers; i++)
            print_parameter(listing, table, table->lpVtbl->GetConstant(table, one, i), indent + 4);
        text_printf(text, "//\n//%*s}", indent, "");
    } else {
        print_type(text, &constant);
    }
    text_printf(text, " ");
    print_quoted(listing, constant.Name);
    text_printf(text, constant.Elements > 1 ? "[%u];\n" : ";\n", constant.Elements);
}

static void print_registers(Listing *listing, ID3DXConstantTable *table, UINT count)
{
    static const char sets[] = {
        [D3DXRS_BOOL] = 'b', [D3DXRS_INT4] = 'i', [D3DXRS_FLOAT4] = 'c', [D3DXRS_SAMPLER] = 's'};
    Text *text = &listing->text;
    int width = NARROWEST_NAMES;
    for (UINT i = 0; i < count; i++) {
        int length = (int)strnlen(describe(table, table->lpVtbl->GetConstant(table, nullptr, i)).Name, WIDEST_NAMES);
        width = MAX(width, length);
    }
    text_printf(text, "//\n// Registers:\n//\n//   %-*s Reg   Size\n//   ", width, "Name");
    for (int i = 0; i < width; i++)
        text_printf(text, "-");
    text_printf(text, " ----- ----\n");
    for (UINT i = 0; i < count; i++) {
        D3DXCONSTANT_DESC constant = describe(table, table->lpVtbl->GetConstant(table, nullptr, i));
        text_printf(text, "//   ");
        print_quoted(listing, constant.Name);
        text_printf(text, "%*s %c%-4u %4u\n", width - (int)strnlen(constant.Name, WIDEST_NAMES), "",
                    (unsigned)constant.RegisterSet < sizeof sets ? sets[constant.RegisterSet] : '?',
                    constant.RegisterIndex, constant.RegisterCount);
    }
    text_printf(text, "//\n\n");
}

/* In the layout of Microsoft's listings, which tools read. */
static void print_constant_table(Listing *listing, const DWORD *shader)
{
    ID3DXConstantTable *table = nullptr;
    D3DXCONSTANTTABLE_DESC description;
    if (D3DXFindShaderComment(shader, MAKEFOURCC('C', 'T', 'A', 'B'), nullptr, nullptr) != S_OK)
        return;
    listing->text.failed |= D3DXGetShaderConstantTable(shader, &table) == E_OUTOFMEMORY;
    if (!table)
        return;

    table->lpVtbl->GetDesc(table, &description);
    text_printf(&listing->text, "//\n// Generated by ");
    print_quoted(listing, description.Creator ? description.Creator : "");
    text_printf(&listing->text, "\n");
    if (description.Constants) {
        text_printf(&listing->text, "//\n// Parameters:\n//\n");
        for (UINT i = 0; i < description.Constants; i++)
            print_parameter(listing, table, table->lpVtbl->GetConstant(table, nullptr, i), 3);
        text_printf(&listing->text, "//\n");
        print_registers(listing, table, description.Constants);
    }
    table->lpVtbl->Release(table);
}

/* ---- Operands ---- */

/* Nine digits tell any two floats apart. */
static void print_float(Text *text, float value)
{
    if (!isfinite(value)) {
        text_printf(text, "%s1.#%s", signbit(value) ? "-" : "", isnan(value) ? "QNAN" : "INF");
        return;
    }
    char digits[48];
    (void)snprintf(digits, sizeof digits, "%.9g", value);
    size_t whole = strspn(digits, "+-0123456789e");
    text_append(text, digits, whole);
    if (digits[whole]) /* whatever the locale's decimal point is */
        text_printf(text, ".%s", digits + whole + strcspn(digits + whole, "0123456789"));
}

/* Letters at the end that repeat the one before are left out. */
static void print_swizzle(Text *text, unsigned swizzle)
{
    unsigned count = 4;
    while (count > 1 && bc_swizzle_component(swizzle, count - 1) == bc_swizzle_component(swizzle, count - 2))
        count--;
    for (unsigned i = 0; i < count && swizzle != BC_SWIZZLE_NONE; i++)
        text_printf(text, "%s%c", i ? "" : ".", "xyzw"[bc_swizzle_component(swizzle, i)]);
}

static void print_register(Listing *listing, const BcRegister *reg, const char *suffix)
{
    text_printf(&listing->text, "%s%s", bc_register_name(listing->profile, reg->file, reg->index).text, suffix);
    if (!reg->relative)
        return;
    text_printf(&listing->text, "[%s", bc_register_name(listing->profile, reg->address_file, 0).text);
    if (reg->address_file == BC_FILE_ADDRESS)
        print_swizzle(&listing->text, reg->address_swizzle);
    text_printf(&listing->text, "]");
}

static void print_source(Listing *listing, const BcSource *source)
{
    const ModifierSpelling *modifier = &assembly_modifiers[source->modifier];
    text_printf(&listing->text, "%s", modifier->prefix);
    print_register(listing, &source->reg, modifier->suffix);
    print_swizzle(&listing->text, source->swizzle);
}

static void print_destination(Listing *listing, const BcDestination *destination)
{
    print_register(listing, &destination->reg, "");
    for (unsigned i = 0, printed = 0; i < 4 && destination->mask != BC_MASK_ALL; i++)
        if (destination->mask >> i & 1)
            text_printf(&listing->text, "%s%c", printed++ ? "" : ".", "xyzw"[i]);
}

static void print_values(Text *text, const BcInstruction *instruction)
{
    if (instruction->opcode == BC_DEFB)
        text_printf(text, ", %s", instruction->bits[0] ? "true" : "false");
    for (int i = 0; i < 4 && instruction->opcode == BC_DEFI; i++)
        text_printf(text, ", %d", (int)instruction->ints[i]);
    for (int i = 0; i < 4 && instruction->opcode == BC_DEF; i++) {
        text_printf(text, ", ");
        print_float(text, instruction->floats[i]);
    }
}

/* ---- Instructions ---- */

static void print_declared_meaning(Listing *listing, const BcInstruction *instruction)
{
    BcFile file = instruction->destination.reg.file;
    const char *type = bc_texture_type_names[instruction->declaration.texture_type];
    if (file == BC_FILE_SAMPLER) {
        if (type)
            text_printf(&listing->text, "_%s", type);
    } else if (!listing->profile->pixel || (listing->profile->major == 3 && file == BC_FILE_INPUT)) {
        text_printf(&listing->text, "_%s", bc_usage_names[instruction->declaration.usage]);
        if (instruction->declaration.usage_index)
            text_printf(&listing->text, "%u", (unsigned)instruction->declaration.usage_index);
    }
}

static void print_name(Listing *listing, const BcInstruction *instruction)
{
    const BcDestination *destination = &instruction->destination;
    begin_color(listing, "ffff40");
    text_printf(&listing->text, "%s", instruction->info->name);
    if (instruction->info->compares && instruction->control >= BC_GT && instruction->control <= BC_LE)
        text_printf(&listing->text, "_%s", bc_comparison_names[instruction->control]);
    if (instruction->opcode == BC_DCL)
        print_declared_meaning(listing, instruction);
    for (size_t i = 0; i < ASSEMBLY_RESULT_SPELLINGS; i++) {
        const ResultSpelling *spelling = &assembly_results[i];
        if (spelling->shift ? spelling->shift == destination->shift : spelling->modifier & destination->modifiers)
            text_printf(&listing->text, "_%s", spelling->word);
    }
    end_color(listing);
}

static void print_instruction(Listing *listing, const BcInstruction *instruction)
{
    Text *text = &listing->text;
    BcOpcode opcode = instruction->opcode;
    listing->depth -= opcode == BC_ELSE || opcode == BC_ENDIF || opcode == BC_ENDLOOP || opcode == BC_ENDREP;
    text_printf(text, "%*s", 4 + 2 * CLAMP(listing->depth, 0, MAX_INDENT), instruction->coissue ? "+ " : "");
    listing->depth += opcode == BC_ELSE || opcode == BC_IF || opcode == BC_IFC || opcode == BC_LOOP || opcode == BC_REP;

    if (instruction->predicated) {
        text_printf(text, "(");
        print_source(listing, &instruction->predicate);
        text_printf(text, ") ");
    }
    print_name(listing, instruction);
    if (instruction->info->destination) {
        text_printf(text, " ");
        print_destination(listing, &instruction->destination);
    }
    for (size_t i = 0; instruction->info->sources[i]; i++) {
        text_printf(text, i || instruction->info->destination ? ", " : " ");
        print_source(listing, &instruction->sources[i]);
    }
    print_values(text, instruction);
    text_printf(text, "\n");
}

static void print_code(Listing *listing, BcReader *reader)
{
    Text *text = &listing->text;
    BcInstruction instruction;
    BcShaderSize size = {};
    text_printf(text, "    %s\n", listing->profile->name);
    while (bc_read(reader, &instruction)) {
        bc_count_slots(&size, &instruction);
        if (instruction.info)
            print_instruction(listing, &instruction);
    }

    begin_color(listing, "a0a0a0");
    text_printf(text, "\n// approximately %u instruction slot%s used", (unsigned)size.slots,
                size.slots == 1 ? "" : "s");
    if (size.texture_slots)
        text_printf(text, " (%u texture, %u arithmetic)", (unsigned)size.texture_slots,
                    (unsigned)(size.slots - size.texture_slots));
    text_printf(text, "\n");
    end_color(listing);
}

HRESULT WINAPI D3DXDisassembleShader(const DWORD *shader, BOOL html, const char *comments, ID3DXBuffer **text)
{
    REJECT_IF(!text, D3DERR_INVALIDCALL, "ppDisassembly is NULL");
    *text = nullptr;
    REJECT_IF(!shader, D3DERR_INVALIDCALL, "pShader is NULL");
    BcReader reader;
    BcInstruction instruction;
    for (bool more = bc_reader_begin(&reader, (const uint32_t *)shader, BC_MAX_TOKENS); more;)
        more = bc_read(&reader, &instruction);
    REJECT_IF(reader.error, D3DXERR_INVALIDDATA, "pShader: %s", reader.error);

    bc_reader_begin(&reader, (const uint32_t *)shader, BC_MAX_TOKENS);
    Listing listing = {.profile = reader.profile, .html = html};
    if (html)
        text_printf(&listing.text, "<html><body bgcolor=\"#000000\" text=\"#e0e0e0\"><pre>\n");
    begin_color(&listing, "a0a0a0");
    if (comments) {
        text_printf(&listing.text, "// ");
        print_quoted(&listing, comments);
        text_printf(&listing.text, "\n");
    }
    print_constant_table(&listing, shader);
    end_color(&listing);
    print_code(&listing, &reader);
    if (html)
        text_printf(&listing.text, "</pre></body></html>\n");

    HRESULT result = listing.text.failed
                         ? REJECT(E_OUTOFMEMORY, "there is no memory for the listing")
                         : d3dx_buffer_copy(text_string(&listing.text), text_length(&listing.text) + 1, text);
    text_free(&listing.text);
    return result;
}
