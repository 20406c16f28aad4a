/* Questions about shader bytecode: its size, comments, samplers and semantics; and a device's best profile. */
#include "d3dx/shader/comments.h"
#include "d3dx/shader/constants.h"
#include "raster/base/log.h"
#include "raster/bytecode/bytecode.h"

Tokens tokens_unbounded(const DWORD *code)
{
    return (Tokens){(const uint32_t *)code, BC_MAX_TOKENS};
}

/* Operands have their top bit set. Only comments and definitions hold tokens that could pass for something else. */
static size_t token_span(uint32_t token)
{
    if (token >> 31)
        return 1;
    switch (token & 0xffff) {
    case BC_COMMENT:
        return 1 + (token >> 16);
    case BC_DEF:
    case BC_DEFI:
        return 6;
    case BC_DEFB:
        return 3;
    default:
        return 1;
    }
}

size_t tokens_measure(Tokens code)
{
    for (size_t at = 1; at < code.count; at += token_span(code.items[at]))
        if (code.items[at] == BC_END)
            return at + 1;
    return 0;
}

Tokens tokens_find_comment(Tokens code, DWORD fourcc)
{
    for (size_t at = 1; at < code.count && code.items[at] != BC_END; at += token_span(code.items[at])) {
        size_t span = token_span(code.items[at]);
        if ((code.items[at] & 0xffff) == BC_COMMENT && span > 1 && span <= code.count - at &&
            code.items[at + 1] == fourcc)
            return (Tokens){code.items + at + 2, span - 2};
    }
    return (Tokens){};
}

UINT WINAPI D3DXGetShaderSize(const DWORD *shader)
{
    return shader ? (UINT)(tokens_measure(tokens_unbounded(shader)) * sizeof(DWORD)) : 0;
}

DWORD WINAPI D3DXGetShaderVersion(const DWORD *shader)
{
    return shader ? shader[0] : 0;
}

static bool version_is_known(DWORD version)
{
    DWORD kind = version >> 16;
    return (kind & 0x7ffe) == 0x7ffe || kind == ('F' << 8 | 'X') || kind == ('T' << 8 | 'X');
}

HRESULT WINAPI D3DXFindShaderComment(const DWORD *shader, DWORD fourcc, const void **data, UINT *size)
{
    Tokens comment =
        shader && version_is_known(shader[0]) ? tokens_find_comment(tokens_unbounded(shader), fourcc) : (Tokens){};
    if (data)
        *data = comment.items;
    if (size)
        *size = (UINT)(comment.count * sizeof(DWORD));
    REJECT_IF(!shader, D3DERR_INVALIDCALL, "the shader is NULL");
    REJECT_IF(!version_is_known(shader[0]), D3DXERR_INVALIDDATA, "the shader does not start with a version token");
    return comment.items ? D3D_OK : S_FALSE;
}

HRESULT WINAPI D3DXGetShaderSamplers(const DWORD *shader, const char **names, UINT *count)
{
    REJECT_IF(!shader, D3DERR_INVALIDCALL, "the shader is NULL");
    Arena arena = {};
    Constants constants = {};
    Tokens table =
        version_is_known(shader[0]) ? tokens_find_comment(tokens_unbounded(shader), FOURCC_CTAB) : (Tokens){};
    HRESULT result = constants_read(&constants, table, &arena);
    UINT found = 0;
    for (uint32_t i = 0; SUCCEEDED(result) && i < constants.count; i++) {
        if (!type_is_sampler(constants.items[i].desc.Type))
            continue;
        if (names)
            names[found] = constants.items[i].desc.Name;
        found++;
    }
    arena_free(&arena);
    if (count)
        *count = found;
    return result == E_OUTOFMEMORY ? result : D3D_OK;
}

/* ---- Semantics. Those that are declared come in the order of their declarations. Those that only a register stands
 * for come in the order of this table. ---- */

typedef struct ImpliedSemantic {
    bool pixel, output;
    BcFile file;
    uint8_t first, count;
    D3DDECLUSAGE usage;
} ImpliedSemantic;

static const ImpliedSemantic implied_semantics[] = {
    {false, true, BC_FILE_OUTPUT, 0, 8, D3DDECLUSAGE_TEXCOORD},
    {false, true, BC_FILE_COLOR_VARYING, 0, 2, D3DDECLUSAGE_COLOR},
    {false, true, BC_FILE_RASTER_OUT, BC_OUT_POSITION, 1, D3DDECLUSAGE_POSITION},
    {false, true, BC_FILE_RASTER_OUT, BC_OUT_FOG, 1, D3DDECLUSAGE_FOG},
    {false, true, BC_FILE_RASTER_OUT, BC_OUT_POINT_SIZE, 1, D3DDECLUSAGE_PSIZE},
    {true, false, BC_FILE_TEXTURE, 0, 8, D3DDECLUSAGE_TEXCOORD},
    {true, false, BC_FILE_INPUT, 0, 2, D3DDECLUSAGE_COLOR},
    {true, true, BC_FILE_COLOR_OUT, 0, 4, D3DDECLUSAGE_COLOR},
    {true, true, BC_FILE_DEPTH_OUT, 0, 1, D3DDECLUSAGE_DEPTH},
};

typedef struct SemanticSearch {
    const BcProfile *profile;
    bool outputs;
    uint8_t used[BC_FILE_COUNT]; /* one bit for each of a file's first registers */
    D3DXSEMANTIC *semantics;
    UINT count;
} SemanticSearch;

static void search_add(SemanticSearch *search, UINT usage, UINT index)
{
    if (search->count == MAXD3DDECLLENGTH)
        return;
    if (search->semantics)
        search->semantics[search->count] = (D3DXSEMANTIC){usage, index};
    search->count++;
}

static void search_declaration(SemanticSearch *search, const BcInstruction *instruction)
{
    const BcRegister *reg = &instruction->destination.reg;
    bool input = reg->file == BC_FILE_INPUT || reg->file == BC_FILE_TEXTURE;
    if (search->outputs ? reg->file != BC_FILE_OUTPUT : !input)
        return;
    if (search->profile->pixel && search->profile->major < 3)
        search_add(search, reg->file == BC_FILE_INPUT ? D3DDECLUSAGE_COLOR : D3DDECLUSAGE_TEXCOORD, reg->index);
    else
        search_add(search, instruction->declaration.usage, instruction->declaration.usage_index);
}

static void search_use(SemanticSearch *search, const BcRegister *reg)
{
    if (reg->file < BC_FILE_COUNT && reg->index < 8)
        search->used[reg->file] |= 1u << reg->index;
}

static void search_instruction(SemanticSearch *search, const BcInstruction *instruction)
{
    if (instruction->opcode == BC_DCL) {
        search_declaration(search, instruction);
        return;
    }
    /* Arithmetic of ps_1_x uses t# as a temporary. */
    bool texturing = instruction->info->kind == BC_CLASS_TEXTURE;
    if (instruction->info->destination && (texturing || instruction->destination.reg.file != BC_FILE_TEXTURE))
        search_use(search, &instruction->destination.reg);
    for (size_t i = 0; instruction->info->sources[i]; i++)
        if (texturing || instruction->sources[i].reg.file != BC_FILE_TEXTURE)
            search_use(search, &instruction->sources[i].reg);
}

static void search_implied(SemanticSearch *search)
{
    const BcProfile *profile = search->profile;
    bool declared = profile->pixel ? !search->outputs && profile->major >= 2 : profile->major >= 3;
    if (profile->pixel && profile->major == 1)
        search->used[BC_FILE_COLOR_OUT] = 1;
    for (size_t i = 0; !declared && i < COUNT_OF(implied_semantics); i++) {
        const ImpliedSemantic *implied = &implied_semantics[i];
        for (UINT index = 0; index < implied->count; index++)
            if (implied->pixel == profile->pixel && implied->output == search->outputs &&
                search->used[implied->file] >> (implied->first + index) & 1)
                search_add(search, implied->usage, index);
    }
}

static HRESULT find_semantics(const char *call, const DWORD *shader, SemanticSearch search, UINT *count)
{
    REJECT_IF_IN(call, !shader, D3DERR_INVALIDCALL, "the shader is NULL");
    REJECT_IF_IN(call, !version_is_vertex(shader[0]) && !version_is_pixel(shader[0]), D3DXERR_INVALIDDATA,
                 "the shader does not start with a version token");
    BcReader reader;
    if (bc_reader_begin(&reader, (const uint32_t *)shader, BC_MAX_TOKENS)) {
        search.profile = reader.profile;
        for (BcInstruction instruction; bc_read(&reader, &instruction);)
            if (instruction.info)
                search_instruction(&search, &instruction);
        REJECT_IF_IN(call, reader.error, D3DXERR_INVALIDDATA, "the shader is malformed: %s", reader.error);
        search_implied(&search);
    }
    if (count)
        *count = search.count;
    return D3D_OK;
}

HRESULT WINAPI D3DXGetShaderInputSemantics(const DWORD *shader, D3DXSEMANTIC *semantics, UINT *count)
{
    return find_semantics(__func__, shader, (SemanticSearch){.semantics = semantics}, count);
}

HRESULT WINAPI D3DXGetShaderOutputSemantics(const DWORD *shader, D3DXSEMANTIC *semantics, UINT *count)
{
    return find_semantics(__func__, shader, (SemanticSearch){.semantics = semantics, .outputs = true}, count);
}

/* ---- Profiles ---- */

const char *WINAPI D3DXGetVertexShaderProfile(IDirect3DDevice9 *device)
{
    D3DCAPS9 caps;
    if (!device || FAILED(IDirect3DDevice9_GetDeviceCaps(device, &caps)))
        return nullptr;
    if (caps.VertexShaderVersion == D3DVS_VERSION(2, 0) && caps.VS20Caps.NumTemps >= 13 &&
        caps.VS20Caps.DynamicFlowControlDepth == 24 && caps.VS20Caps.Caps & D3DVS20CAPS_PREDICATION)
        return "vs_2_a";
    const BcProfile *profile = bc_profile_from_version(caps.VertexShaderVersion);
    return profile ? profile->name : nullptr;
}

const char *WINAPI D3DXGetPixelShaderProfile(IDirect3DDevice9 *device)
{
    const DWORD needs_2_a = D3DPS20CAPS_ARBITRARYSWIZZLE | D3DPS20CAPS_GRADIENTINSTRUCTIONS | D3DPS20CAPS_PREDICATION |
                            D3DPS20CAPS_NODEPENDENTREADLIMIT | D3DPS20CAPS_NOTEXINSTRUCTIONLIMIT;
    D3DCAPS9 caps;
    if (!device || FAILED(IDirect3DDevice9_GetDeviceCaps(device, &caps)))
        return nullptr;
    if (caps.PixelShaderVersion == D3DPS_VERSION(2, 0)) {
        if (caps.PS20Caps.NumTemps >= 22 && (caps.PS20Caps.Caps & needs_2_a) == needs_2_a)
            return "ps_2_a";
        if (caps.PS20Caps.NumTemps >= 32 && caps.PS20Caps.Caps & D3DPS20CAPS_NOTEXINSTRUCTIONLIMIT)
            return "ps_2_b";
    }
    const BcProfile *profile = bc_profile_from_version(caps.PixelShaderVersion);
    return profile ? profile->name : nullptr;
}
