/* Reads a CTAB comment. Every offset is checked, since the bytes may come from a file. */
#include "d3dx/shader/constants.h"

#include "d3dx/common/scope.h"
#include "raster/base/macros.h"

typedef struct TableReader {
    const char *bytes;
    size_t size;
    Arena *arena;
    uint32_t nodes;
    /* Of the constant that is being read. */
    D3DXREGISTER_SET set;
    uint32_t next_register, end_register;
    size_t next_default; /* an offset, or 0 */
} TableReader;

static HRESULT read_record(const TableReader *reader, uint64_t offset, void *record, size_t size)
{
    if (offset > reader->size || size > reader->size - offset)
        return D3DXERR_INVALIDDATA;
    memcpy(record, reader->bytes + offset, size);
    return D3D_OK;
}

static const char *read_string(const TableReader *reader, uint32_t offset)
{
    return offset < reader->size && memchr(reader->bytes + offset, 0, reader->size - offset) ? reader->bytes + offset
                                                                                             : nullptr;
}

static HRESULT allocate_nodes(TableReader *reader, Constant **nodes, uint32_t count)
{
    if (count > CONSTANTS_MAX_NODES - reader->nodes)
        return D3DXERR_INVALIDDATA;
    reader->nodes += count;
    *nodes = ARENA_NEW_ARRAY(reader->arena, Constant, MAX(count, 1));
    return *nodes ? D3D_OK : E_OUTOFMEMORY;
}

static HRESULT place_leaf(TableReader *reader, D3DXCONSTANT_DESC *desc)
{
    uint32_t span = 1;
    if (desc->Class < D3DXPC_OBJECT) {
        if (!type_is_numeric(desc->Type) || desc->Rows - 1 > 3 || desc->Columns - 1 > 3 ||
            reader->set == D3DXRS_SAMPLER)
            return D3DXERR_INVALIDDATA;
        span = constant_place(desc, desc->Rows - 1, desc->Columns - 1) / register_width(reader->set) + 1;
    }
    reader->next_register += span;
    if (reader->next_default)
        reader->next_default += sizeof(Word) * span * register_width(reader->set);
    return D3D_OK;
}

static HRESULT read_constant(TableReader *reader, Constant *constant, D3DXSHADER_STRUCTMEMBERINFO info, bool as_element,
                             int depth)
{
    D3DXSHADER_TYPEINFO type;
    TRY(read_record(reader, info.TypeInfo, &type, sizeof type));
    const uint32_t elements = as_element ? 1 : MAX(type.Elements, 1),
                   first = MIN(reader->next_register, reader->end_register);
    constant->tag = HANDLE_TAG(HANDLE_CONSTANT);
    constant->desc = (D3DXCONSTANT_DESC){
        .Name = read_string(reader, info.Name),
        .RegisterSet = reader->set,
        .RegisterIndex = first,
        .Class = (D3DXPARAMETER_CLASS)type.Class,
        .Type = (D3DXPARAMETER_TYPE)type.Type,
        .Rows = type.Rows,
        .Columns = type.Columns,
        .Elements = elements,
        .StructMembers = type.StructMembers,
        .Bytes = (UINT)sizeof(Word) * type.Rows * type.Columns * elements,
        .DefaultValue = reader->next_default && reader->next_default < reader->size
                            ? reader->bytes + reader->next_default
                            : nullptr,
    };
    if (!constant->desc.Name || type.Class > D3DXPC_STRUCT || depth > CONSTANTS_MAX_DEPTH)
        return D3DXERR_INVALIDDATA;

    constant->child_count = elements > 1 ? elements : type.Class == D3DXPC_STRUCT ? type.StructMembers : 0;
    if (constant->child_count)
        TRY(allocate_nodes(reader, &constant->children, constant->child_count));
    else if (type.Class != D3DXPC_STRUCT)
        TRY(place_leaf(reader, &constant->desc));
    for (uint32_t i = 0; i < constant->child_count; i++) {
        if (elements == 1)
            TRY(read_record(reader, type.StructMemberInfo + (uint64_t)i * sizeof info, &info, sizeof info));
        TRY(read_constant(reader, &constant->children[i], info, elements > 1, depth + 1));
    }
    constant->registers = constant->desc.RegisterCount = MIN(reader->next_register, reader->end_register) - first;
    return D3D_OK;
}

static void link_twins(Constant *first, Constant *second)
{
    first->twin = second;
    for (uint32_t i = 0; i < first->child_count && i < second->child_count; i++)
        link_twins(&first->children[i], &second->children[i]);
}

HRESULT constants_read(Constants *constants, Tokens table, Arena *arena)
{
    TableReader reader = {(const char *)table.items, table.count * sizeof(DWORD), arena};
    D3DXSHADER_CONSTANTTABLE header;
    TRY(read_record(&reader, 0, &header, sizeof header));
    if (header.Size != sizeof header || header.Constants > reader.size / sizeof(D3DXSHADER_CONSTANTINFO))
        return D3DXERR_INVALIDDATA;
    *constants = (Constants){
        table, {header.Creator ? read_string(&reader, header.Creator) : nullptr, header.Version, header.Constants}};
    TRY(allocate_nodes(&reader, &constants->items, header.Constants));

    for (uint32_t i = 0; i < header.Constants; i++) {
        D3DXSHADER_CONSTANTINFO info;
        TRY(read_record(&reader, header.ConstantInfo + (uint64_t)i * sizeof info, &info, sizeof info));
        if (info.RegisterSet > D3DXRS_SAMPLER)
            return D3DXERR_INVALIDDATA;
        reader.set = (D3DXREGISTER_SET)info.RegisterSet;
        reader.next_register = info.RegisterIndex;
        reader.end_register = info.RegisterIndex + info.RegisterCount;
        reader.next_default = info.DefaultValue < reader.size ? info.DefaultValue : 0;
        Constant *constant = &constants->items[constants->count++];
        TRY(read_constant(&reader, constant, (D3DXSHADER_STRUCTMEMBERINFO){info.Name, info.TypeInfo}, false, 0));
        constant->desc.RegisterCount = info.RegisterCount;
        constant->bound = info.Reserved != 0;
        for (uint32_t other = i; other-- > 0;) {
            if (strcmp(constants->items[other].desc.Name, constant->desc.Name) == 0) {
                link_twins(&constants->items[other], constant);
                break;
            }
        }
    }
    return D3D_OK;
}

uint32_t constants_end(const Constants *constants, D3DXREGISTER_SET set)
{
    uint32_t end = 0;
    for (uint32_t i = 0; i < constants->count; i++)
        if (constants->items[i].desc.RegisterSet == set)
            end = MAX(end, constants->items[i].desc.RegisterIndex + constants->items[i].registers);
    return end;
}
