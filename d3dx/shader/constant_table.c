/* ID3DXConstantTable. Every setter describes its argument as an Input, a stream of words that the constant's
 * scalars, vectors and matrices take in turn. One that the stream cannot fill is left as it is, and that is no error.
 */
#include "d3dx/shader/constant_table.h"

#include "d3dx/common/fp_scope.h"
#include "d3dx/common/scope.h"
#include "raster/base/log.h"

typedef struct ConstantTable {
    D3dxObject object;
    Arena arena;
    Constants constants;
    ID3DXBuffer *registers; /* in place of a device, or NULL */
} ConstantTable;

D3DX_DEFINE_IUNKNOWN(ID3DXConstantTable)

static const Constants *constants_of(ID3DXConstantTable *self)
{
    return &((ConstantTable *)self)->constants;
}

/* ---- Finding constants ---- */

/* What is no array is its own first element. */
static const Constant *find_element(const Constant *array, UINT index)
{
    if (!array || index >= array->desc.Elements)
        return nullptr;
    return array->desc.Elements > 1 ? &array->children[index] : array;
}

static uint32_t member_count(const Constant *parent)
{
    return parent->desc.Elements > 1 ? 0 : parent->child_count;
}

static const Constant *find_path(const Constant *siblings, uint32_t count, const char *path)
{
    const size_t length = path_name_length(path);
    const Constant *found = nullptr;
    for (uint32_t i = 0; i < count && !found; i++)
        if (path_names(path, length, siblings[i].desc.Name))
            found = &siblings[i];
    for (path += length; found && *path == '[';) {
        uint32_t index;
        path = path_read_index(path, &index);
        found = path ? find_element(found, index) : nullptr;
    }
    if (!found || !*path)
        return found;
    return *path == '.' ? find_path(found->children, member_count(found), path + 1) : nullptr;
}

static const Constant *find(ID3DXConstantTable *self, D3DXHANDLE handle)
{
    const Constant *constant = handle_target(handle, HANDLE_CONSTANT);
    return constant || !handle ? constant : find_path(constants_of(self)->items, constants_of(self)->count, handle);
}

static void *WINAPI table_GetBufferPointer(ID3DXConstantTable *self)
{
    return (void *)constants_of(self)->table.items;
}

static DWORD WINAPI table_GetBufferSize(ID3DXConstantTable *self)
{
    return (DWORD)(constants_of(self)->table.count * sizeof(DWORD));
}

static HRESULT WINAPI table_GetDesc(ID3DXConstantTable *self, D3DXCONSTANTTABLE_DESC *desc)
{
    REJECT_IF(!desc, D3DERR_INVALIDCALL, "desc is NULL");
    *desc = constants_of(self)->desc;
    return D3D_OK;
}

static HRESULT WINAPI table_GetConstantDesc(ID3DXConstantTable *self, D3DXHANDLE handle, D3DXCONSTANT_DESC *descs,
                                            UINT *count)
{
    const Constant *constant = find(self, handle);
    REJECT_IF(!constant, D3DERR_INVALIDCALL, "there is no constant '%s'", handle_label(handle));
    UINT written = 0;
    for (; constant && (written == 0 || !descs || (count && written < *count)); constant = constant->twin, written++)
        if (descs)
            descs[written] = constant->desc;
    if (count)
        *count = written;
    return D3D_OK;
}

static UINT WINAPI table_GetSamplerIndex(ID3DXConstantTable *self, D3DXHANDLE handle)
{
    const Constant *constant = find(self, handle);
    return constant && constant->desc.RegisterSet == D3DXRS_SAMPLER ? constant->desc.RegisterIndex : (UINT)-1;
}

static D3DXHANDLE WINAPI table_GetConstant(ID3DXConstantTable *self, D3DXHANDLE handle, UINT index)
{
    if (!handle)
        return index < constants_of(self)->count ? (D3DXHANDLE)&constants_of(self)->items[index] : nullptr;
    const Constant *parent = find(self, handle);
    return parent && index < member_count(parent) ? (D3DXHANDLE)&parent->children[index] : nullptr;
}

static D3DXHANDLE WINAPI table_GetConstantByName(ID3DXConstantTable *self, D3DXHANDLE handle, const char *name)
{
    if (!handle)
        return (D3DXHANDLE)find(self, name);
    const Constant *parent = find(self, handle);
    return parent && name ? (D3DXHANDLE)find_path(parent->children, member_count(parent), name) : nullptr;
}

static D3DXHANDLE WINAPI table_GetConstantElement(ID3DXConstantTable *self, D3DXHANDLE array, UINT index)
{
    return (D3DXHANDLE)find_element(find(self, array), index);
}

/* ---- Setting constants ---- */

typedef enum InputShape { INPUT_PACKED, INPUT_VECTORS, INPUT_MATRICES } InputShape;

typedef struct Input {
    const void *data;
    UINT count;              /* of words, vectors or matrices */
    D3DXPARAMETER_TYPE type; /* D3DXPT_VOID for each constant's own */
    InputShape shape;
    bool transposed;
    bool indirect; /* `data` holds pointers to matrices */
} Input;

enum { UPLOAD_WORDS = 1024 };

/* Gathers neighbouring registers into one call. */
typedef struct Upload {
    ConstantTable *table;
    IDirect3DDevice9 *device;
    Input input;
    uint64_t position, size; /* in words of the input */
    D3DXREGISTER_SET set;
    uint32_t first, count; /* of the registers in `words` */
    HRESULT result;
    Word *words;
} Upload;

static HRESULT write_registers(ConstantTable *table, IDirect3DDevice9 *device, D3DXREGISTER_SET set, uint32_t first,
                               const void *words, uint32_t count)
{
    if (!table->registers)
        return SET_SHADER_CONSTANTS(device, version_is_vertex(table->constants.desc.Version), set, first, words, count);
    const uint32_t end = ID3DXBuffer_GetBufferSize(table->registers) / sizeof(D3DXVECTOR4);
    if (set == D3DXRS_FLOAT4 && first < end)
        memcpy((D3DXVECTOR4 *)ID3DXBuffer_GetBufferPointer(table->registers) + first, words,
               MIN(count, end - first) * sizeof(D3DXVECTOR4));
    return D3D_OK;
}

static void upload_flush(Upload *upload)
{
    if (upload->count && SUCCEEDED(upload->result))
        upload->result =
            write_registers(upload->table, upload->device, upload->set, upload->first, upload->words, upload->count);
    upload->count = 0;
}

/* Room for the whole of a scalar, vector or matrix, of which the registers that the shader uses will be sent. */
static Word *upload_reserve(Upload *upload, const Constant *leaf)
{
    const uint32_t width = register_width(upload->set);
    if (leaf->desc.RegisterIndex != upload->first + upload->count || upload->count * width + 16 > UPLOAD_WORDS) {
        upload_flush(upload);
        upload->first = leaf->desc.RegisterIndex;
    }
    Word *words = upload->words + (size_t)upload->count * width;
    upload->count += leaf->registers;
    for (uint32_t i = 0; i < 16; i++)
        words[i] = register_padding(upload->set, i);
    return words;
}

static inline Word upload_read(const Upload *upload, size_t at, bool in_struct)
{
    const Input *input = &upload->input;
    const char *base = input->indirect ? ((const char *const *)input->data)[at / 16]
                                       : (const char *)input->data + at / 16 * sizeof(D3DXMATRIX);
    const size_t row = at / 4 % 4, column = at % 4;
    Word word = {};
    /* Windows takes a struct for a matrix of one row, and transposes or gathers only that. */
    const bool one_row = in_struct && upload->set != D3DXRS_BOOL && (input->transposed || input->indirect);
    const size_t place = input->transposed || one_row ? 4 * column + row : 4 * row + column;
    if (!one_row || column == 0)
        memcpy(&word, base + sizeof word * place, sizeof word);
    return word;
}

static void upload_leaf(Upload *upload, const Constant *leaf, bool in_struct)
{
    const D3DXCONSTANT_DESC *desc = &leaf->desc;
    const bool packed = in_struct || upload->input.shape == INPUT_PACKED || desc->Class == D3DXPC_SCALAR;
    const uint32_t pitch = packed ? desc->Columns : 4;
    /* Windows asks for one vector a register, although it reads one a row. */
    const uint32_t needed = packed || desc->Class != D3DXPC_MATRIX_COLUMNS ? desc->Rows * pitch : desc->Columns * 4;
    if (upload->position + needed > upload->size) {
        upload->position = upload->size;
        return;
    }
    const size_t start = (size_t)upload->position;
    if (upload->input.shape == INPUT_VECTORS)
        upload->size = upload->size + desc->Rows * pitch - needed;
    upload->position +=
        !packed && upload->input.shape == INPUT_MATRICES && desc->Class != D3DXPC_VECTOR ? 16 : desc->Rows * pitch;

    const D3DXPARAMETER_TYPE given = upload->input.type != D3DXPT_VOID ? upload->input.type : desc->Type;
    Word *words = upload_reserve(upload, leaf);
    for (uint32_t row = 0; row < desc->Rows; row++) {
        for (uint32_t column = 0; column < desc->Columns; column++) {
            Word word =
                word_convert(upload_read(upload, start + (size_t)row * pitch + column, in_struct), given, desc->Type);
            words[constant_place(desc, row, column)] = word_convert(word, desc->Type, register_type(upload->set));
        }
    }
}

static void upload_constant(Upload *upload, const Constant *constant, bool in_struct)
{
    const bool is_struct = constant->desc.Class == D3DXPC_STRUCT, is_array = constant->desc.Elements > 1;
    if (constant->desc.Class == D3DXPC_OBJECT ||
        (is_struct && !is_array && upload->position + constant->desc.Columns > upload->size))
        return;
    if (!is_struct && !is_array)
        upload_leaf(upload, constant, in_struct);
    /* Windows writes every element of an array of structs over the first. */
    for (uint32_t i = 0; i < constant->child_count && upload->position < upload->size; i++)
        upload_constant(upload, &constant->children[is_struct && is_array ? 0 : i], in_struct || is_struct);
}

static HRESULT set_constant(const char *method, ID3DXConstantTable *self, IDirect3DDevice9 *device, D3DXHANDLE handle,
                            Input input)
{
    static const uint8_t words_in[] = {[INPUT_PACKED] = 1, [INPUT_VECTORS] = 4, [INPUT_MATRICES] = 16};
    ConstantTable *table = (ConstantTable *)self;
    const Constant *constant = find(self, handle);
    REJECT_IF_IN(method, !constant, D3DERR_INVALIDCALL, "there is no constant '%s'", handle_label(handle));
    REJECT_IF_IN(method, !device && !table->registers, D3DERR_INVALIDCALL, "the device is NULL");
    REJECT_IF_IN(method, !input.data && input.count, D3DERR_INVALIDCALL, "the values for '%s' are NULL",
                 constant->desc.Name);
    REJECT_IF_IN(method, constant->desc.Class == D3DXPC_OBJECT, D3DERR_INVALIDCALL, "'%s' does not hold numbers",
                 constant->desc.Name);
    D3DX_FP_SCOPE;
    Word words[UPLOAD_WORDS];
    Upload upload = {table, device, input, .size = (uint64_t)input.count * words_in[input.shape], .words = words};
    for (; constant; constant = constant->twin) {
        upload.position = 0;
        upload.set = constant->desc.RegisterSet;
        upload_constant(&upload, constant, false);
        upload_flush(&upload);
    }
    return upload.result;
}

static HRESULT WINAPI table_SetDefaults(ID3DXConstantTable *self, IDirect3DDevice9 *device)
{
    ConstantTable *table = (ConstantTable *)self;
    REJECT_IF(!device && !table->registers, D3DERR_INVALIDCALL, "the device is NULL");
    const char *end = (const char *)(table->constants.table.items + table->constants.table.count);
    for (uint32_t i = 0; i < table->constants.count; i++) {
        const D3DXCONSTANT_DESC *desc = &table->constants.items[i].desc;
        if (!desc->DefaultValue || desc->RegisterSet == D3DXRS_SAMPLER)
            continue;
        size_t stored =
            (size_t)(end - (const char *)desc->DefaultValue) / sizeof(Word) / register_width(desc->RegisterSet);
        TRY(write_registers(table, device, desc->RegisterSet, desc->RegisterIndex, desc->DefaultValue,
                            (uint32_t)MIN(desc->RegisterCount, stored)));
    }
    return D3D_OK;
}

static HRESULT WINAPI table_SetValue(ID3DXConstantTable *self, IDirect3DDevice9 *device, D3DXHANDLE handle,
                                     const void *data, UINT size)
{
    const Input input = {data, size / sizeof(Word), D3DXPT_VOID};
    return set_constant(__func__, self, device, handle, input);
}

static HRESULT WINAPI table_SetBool(ID3DXConstantTable *self, IDirect3DDevice9 *device, D3DXHANDLE handle, BOOL value)
{
    const Input input = {&value, 1, D3DXPT_BOOL};
    return set_constant(__func__, self, device, handle, input);
}

static HRESULT WINAPI table_SetBoolArray(ID3DXConstantTable *self, IDirect3DDevice9 *device, D3DXHANDLE handle,
                                         const BOOL *values, UINT count)
{
    const Input input = {values, count, D3DXPT_BOOL};
    return set_constant(__func__, self, device, handle, input);
}

static HRESULT WINAPI table_SetInt(ID3DXConstantTable *self, IDirect3DDevice9 *device, D3DXHANDLE handle, INT value)
{
    const Input input = {&value, 1, D3DXPT_INT};
    return set_constant(__func__, self, device, handle, input);
}

static HRESULT WINAPI table_SetIntArray(ID3DXConstantTable *self, IDirect3DDevice9 *device, D3DXHANDLE handle,
                                        const INT *values, UINT count)
{
    const Input input = {values, count, D3DXPT_INT};
    return set_constant(__func__, self, device, handle, input);
}

static HRESULT WINAPI table_SetFloat(ID3DXConstantTable *self, IDirect3DDevice9 *device, D3DXHANDLE handle, FLOAT value)
{
    const Input input = {&value, 1, D3DXPT_FLOAT};
    return set_constant(__func__, self, device, handle, input);
}

static HRESULT WINAPI table_SetFloatArray(ID3DXConstantTable *self, IDirect3DDevice9 *device, D3DXHANDLE handle,
                                          const FLOAT *values, UINT count)
{
    const Input input = {values, count, D3DXPT_FLOAT};
    return set_constant(__func__, self, device, handle, input);
}

static HRESULT WINAPI table_SetVector(ID3DXConstantTable *self, IDirect3DDevice9 *device, D3DXHANDLE handle,
                                      const D3DXVECTOR4 *vector)
{
    const Input input = {vector, 1, D3DXPT_FLOAT, INPUT_VECTORS};
    return set_constant(__func__, self, device, handle, input);
}

static HRESULT WINAPI table_SetVectorArray(ID3DXConstantTable *self, IDirect3DDevice9 *device, D3DXHANDLE handle,
                                           const D3DXVECTOR4 *vectors, UINT count)
{
    const Input input = {vectors, count, D3DXPT_FLOAT, INPUT_VECTORS};
    return set_constant(__func__, self, device, handle, input);
}

static HRESULT WINAPI table_SetMatrix(ID3DXConstantTable *self, IDirect3DDevice9 *device, D3DXHANDLE handle,
                                      const D3DXMATRIX *matrix)
{
    const Input input = {matrix, 1, D3DXPT_FLOAT, INPUT_MATRICES};
    return set_constant(__func__, self, device, handle, input);
}

static HRESULT WINAPI table_SetMatrixArray(ID3DXConstantTable *self, IDirect3DDevice9 *device, D3DXHANDLE handle,
                                           const D3DXMATRIX *matrices, UINT count)
{
    const Input input = {matrices, count, D3DXPT_FLOAT, INPUT_MATRICES};
    return set_constant(__func__, self, device, handle, input);
}

static HRESULT WINAPI table_SetMatrixPointerArray(ID3DXConstantTable *self, IDirect3DDevice9 *device, D3DXHANDLE handle,
                                                  const D3DXMATRIX **matrices, UINT count)
{
    const Input input = {matrices, count, D3DXPT_FLOAT, INPUT_MATRICES, .indirect = true};
    return set_constant(__func__, self, device, handle, input);
}

static HRESULT WINAPI table_SetMatrixTranspose(ID3DXConstantTable *self, IDirect3DDevice9 *device, D3DXHANDLE handle,
                                               const D3DXMATRIX *matrix)
{
    const Input input = {matrix, 1, D3DXPT_FLOAT, INPUT_MATRICES, .transposed = true};
    return set_constant(__func__, self, device, handle, input);
}

static HRESULT WINAPI table_SetMatrixTransposeArray(ID3DXConstantTable *self, IDirect3DDevice9 *device,
                                                    D3DXHANDLE handle, const D3DXMATRIX *matrices, UINT count)
{
    const Input input = {matrices, count, D3DXPT_FLOAT, INPUT_MATRICES, .transposed = true};
    return set_constant(__func__, self, device, handle, input);
}

static HRESULT WINAPI table_SetMatrixTransposePointerArray(ID3DXConstantTable *self, IDirect3DDevice9 *device,
                                                           D3DXHANDLE handle, const D3DXMATRIX **matrices, UINT count)
{
    const Input input = {matrices, count, D3DXPT_FLOAT, INPUT_MATRICES, .transposed = true, .indirect = true};
    return set_constant(__func__, self, device, handle, input);
}

static const ID3DXConstantTableVtbl table_vtable = {
    D3DX_IUNKNOWN_ENTRIES(ID3DXConstantTable),
    .GetBufferPointer = table_GetBufferPointer,
    .GetBufferSize = table_GetBufferSize,
    .GetSamplerIndex = table_GetSamplerIndex,
    .GetDesc = table_GetDesc,
    .GetConstantDesc = table_GetConstantDesc,
    .GetConstant = table_GetConstant,
    .GetConstantByName = table_GetConstantByName,
    .GetConstantElement = table_GetConstantElement,
    .SetDefaults = table_SetDefaults,
    .SetValue = table_SetValue,
    .SetBool = table_SetBool,
    .SetBoolArray = table_SetBoolArray,
    .SetInt = table_SetInt,
    .SetIntArray = table_SetIntArray,
    .SetFloat = table_SetFloat,
    .SetFloatArray = table_SetFloatArray,
    .SetVector = table_SetVector,
    .SetVectorArray = table_SetVectorArray,
    .SetMatrix = table_SetMatrix,
    .SetMatrixArray = table_SetMatrixArray,
    .SetMatrixPointerArray = table_SetMatrixPointerArray,
    .SetMatrixTranspose = table_SetMatrixTranspose,
    .SetMatrixTransposeArray = table_SetMatrixTransposeArray,
    .SetMatrixTransposePointerArray = table_SetMatrixTransposePointerArray,
};

/* ---- Creation ---- */

static void table_destroy(void *object)
{
    ConstantTable *table = object;
    arena_free(&table->arena);
    d3dx_release(table->registers);
}

static const D3dxClass table_class = {
    &table_vtable, sizeof(ConstantTable), {&IID_ID3DXConstantTable, &IID_ID3DXBuffer}, table_destroy};

static HRESULT table_create(const char *call, Tokens comment, ID3DXConstantTable **out)
{
    REJECT_IF_IN(call, !comment.count, D3DXERR_INVALIDDATA, "the shader has no constant table");
    SCOPED ConstantTable *table = d3dx_object_create(&table_class);
    if (!table || !(comment.items = arena_copy(&table->arena, comment.items, comment.count * sizeof(DWORD))))
        return E_OUTOFMEMORY;
    HRESULT result = constants_read(&table->constants, comment, &table->arena);
    REJECT_IF_IN(call, result == D3DXERR_INVALIDDATA, result,
                 "the shader's constant table is malformed, or has more than " CONSTANTS_LIMITS);
    if (SUCCEEDED(result))
        *out = d3dx_retain(table);
    return result;
}

HRESULT constant_table_create_buffered(Tokens comment, ID3DXConstantTable **out, ID3DXBuffer **registers)
{
    TRY(table_create("D3DXCreateTextureShader", comment, out));
    ConstantTable *table = (ConstantTable *)*out;
    TRY(D3DXCreateBuffer(constants_end(&table->constants, D3DXRS_FLOAT4) * sizeof(D3DXVECTOR4), &table->registers));
    *registers = d3dx_retain(table->registers);
    return table_SetDefaults(*out, nullptr);
}

/* Handles are told from names by what they point to, so D3DXCONSTTABLE_LARGEADDRESSAWARE changes nothing. */
HRESULT WINAPI D3DXGetShaderConstantTableEx(const DWORD *shader, DWORD flags, ID3DXConstantTable **constants)
{
    if (constants)
        *constants = nullptr;
    REJECT_IF(!shader || !constants, D3DERR_INVALIDCALL, "the shader or the output is NULL");
    if (!version_is_vertex(shader[0]) && !version_is_pixel(shader[0]))
        return D3D_OK;
    return table_create(__func__, tokens_find_comment(tokens_unbounded(shader), FOURCC_CTAB), constants);
}

HRESULT WINAPI D3DXGetShaderConstantTable(const DWORD *shader, ID3DXConstantTable **constants)
{
    return D3DXGetShaderConstantTableEx(shader, 0, constants);
}
