/* The materials and effect instances of a .x mesh. A material without an effect gets one that restates it. */
#include "d3dx/mesh/model.h"

#include "d3dx/common/buffer.h"

static bool describe_as_effect(D3DXMATERIAL *material, Arena *arena, D3DXEFFECTINSTANCE *effect)
{
    D3DMATERIAL9 *values = &material->MatD3D;
    char *texture = material->pTextureFilename;
    const D3DXEFFECTDEFAULT defaults[] = {
        {"Diffuse", D3DXEDT_FLOATS, sizeof values->Diffuse, &values->Diffuse},
        {"Power", D3DXEDT_FLOATS, sizeof values->Power, &values->Power},
        {"Specular", D3DXEDT_FLOATS, sizeof values->Specular, &values->Specular},
        {"Emissive", D3DXEDT_FLOATS, sizeof values->Emissive, &values->Emissive},
        {"Ambient", D3DXEDT_FLOATS, sizeof values->Ambient, &values->Ambient},
        {"Texture0@Name", D3DXEDT_STRING, texture ? (DWORD)strlen(texture) + 1 : 0, texture},
    };
    *effect =
        (D3DXEFFECTINSTANCE){nullptr, COUNT_OF(defaults) - !texture, arena_copy(arena, defaults, sizeof defaults)};
    return effect->pDefaults;
}

bool materials_create(Materials *materials, Arena *arena, DWORD count)
{
    *materials = (Materials){ARENA_NEW_ARRAY(arena, D3DXMATERIAL, count),
                             ARENA_NEW_ARRAY(arena, D3DXEFFECTINSTANCE, count), count};
    if (!materials->materials || !materials->effects)
        return false;
    for (DWORD i = 0; i < count; i++) {
        materials->materials[i].MatD3D = (D3DMATERIAL9){.Diffuse = {0.5f, 0.5f, 0.5f}, .Specular = {0.5f, 0.5f, 0.5f}};
        if (!describe_as_effect(&materials->materials[i], arena, &materials->effects[i]))
            return false;
    }
    return true;
}

/* EffectParamFloats and its kin start with the parameter's name; the older EffectFloats has it as the object's. */
static HRESULT read_default(const Loader *loader, const XObject *object, Arena *arena, D3DXEFFECTINSTANCE *effect)
{
    static const char *const types[][2] = {
        [D3DXEDT_STRING] = {"EffectParamString", "EffectString"},
        [D3DXEDT_FLOATS] = {"EffectParamFloats", "EffectFloats"},
        [D3DXEDT_DWORD] = {"EffectParamDWord", "EffectDWord"},
    };
    D3DXEFFECTDEFAULTTYPE type = D3DXEDT_STRING;
    while (type <= D3DXEDT_DWORD && !x_is(object, types[type][0]) && !x_is(object, types[type][1]))
        type++;
    if (type > D3DXEDT_DWORD)
        return D3D_OK;
    Reader data = x_reader(object);
    const char *name = x_is(object, types[type][0]) ? x_read_string(&data) : object->name;
    uint64_t size = sizeof(DWORD) * (uint64_t)(type == D3DXEDT_FLOATS ? reader_u32(&data) : 1);
    const void *value = type == D3DXEDT_STRING ? (const void *)x_read_string(&data) : reader_take(&data, size);
    REJECT_OBJECT_IF(loader, object, data.failed, "its template is not the standard one");
    size = type == D3DXEDT_STRING ? strlen(value) + 1 : size;
    void *aligned = arena_copy(arena, value, (size_t)size);
    effect->pDefaults[effect->NumDefaults++] = (D3DXEFFECTDEFAULT){(char *)name, type, (DWORD)size, aligned};
    return aligned ? D3D_OK : E_OUTOFMEMORY;
}

static char *first_string(const XObject *object)
{
    Reader data = x_reader(object);
    return (char *)x_read_string(&data);
}

static D3DCOLORVALUE read_opaque_colour(Reader *data)
{
    D3DCOLORVALUE colour = {.a = 1};
    reader_copy(data, &colour, 3 * sizeof(float));
    return colour;
}

static HRESULT read_material(const Loader *loader, const XObject *object, Arena *arena, D3DXMATERIAL *material,
                             D3DXEFFECTINSTANCE *effect)
{
    Reader data = x_reader(object);
    D3DMATERIAL9 *values = &material->MatD3D;
    reader_copy(&data, &values->Diffuse, sizeof values->Diffuse);
    values->Power = reader_f32(&data);
    values->Specular = read_opaque_colour(&data);
    values->Emissive = read_opaque_colour(&data);
    values->Ambient = (D3DCOLORVALUE){.a = 1};
    REJECT_OBJECT_IF(loader, object, data.failed, "its template is not the standard one");
    const XObject *texture = x_find_child(object, "TextureFilename"),
                  *instance = x_find_child(object, "EffectInstance");
    material->pTextureFilename = texture ? first_string(texture) : nullptr;
    if (!instance)
        return describe_as_effect(material, arena, effect) ? D3D_OK : E_OUTOFMEMORY;
    *effect = (D3DXEFFECTINSTANCE){first_string(instance), 0,
                                   ARENA_NEW_ARRAY(arena, D3DXEFFECTDEFAULT, instance->child_count)};
    if (!effect->pDefaults)
        return E_OUTOFMEMORY;
    X_FOR_CHILDREN (child, instance)
        TRY(read_default(loader, child, arena, effect));
    return D3D_OK;
}

HRESULT materials_read(const Loader *loader, const XObject *list, Arena *arena, Materials *materials)
{
    DWORD count = 0;
    X_FOR_CHILDREN (child, list)
        count += x_is(child, "Material");
    if (!materials_create(materials, arena, count))
        return E_OUTOFMEMORY;
    DWORD i = 0;
    X_FOR_CHILDREN (child, list) {
        if (x_is(child, "Material")) {
            TRY(read_material(loader, child, arena, &materials->materials[i], &materials->effects[i]));
            i++;
        }
    }
    return D3D_OK;
}

/* Lays pieces out in one block. Without a block it only measures, and gives NULL. */
typedef struct {
    uint8_t *block;
    size_t size;
} Packer;

static void *pack(Packer *packer, const void *bytes, size_t size)
{
    void *copy = packer->block ? memcpy(packer->block + packer->size, bytes, size) : nullptr;
    packer->size += ALIGN_UP(size, sizeof(void *));
    return copy;
}

static char *pack_string(Packer *packer, const char *string)
{
    return string ? pack(packer, string, strlen(string) + 1) : nullptr;
}

static void pack_materials(Packer *packer, const Materials *from)
{
    D3DXMATERIAL *copies = pack(packer, from->materials, from->count * sizeof *copies);
    for (DWORD i = 0; i < from->count; i++) {
        char *texture = pack_string(packer, from->materials[i].pTextureFilename);
        if (copies)
            copies[i].pTextureFilename = texture;
    }
}

static void pack_effects(Packer *packer, const Materials *from)
{
    D3DXEFFECTINSTANCE *copies = pack(packer, from->effects, from->count * sizeof *copies);
    for (DWORD i = 0; i < from->count; i++) {
        D3DXEFFECTINSTANCE effect = from->effects[i];
        D3DXEFFECTDEFAULT *defaults = pack(packer, effect.pDefaults, effect.NumDefaults * sizeof *defaults);
        for (DWORD k = 0; k < effect.NumDefaults; k++) {
            D3DXEFFECTDEFAULT value = effect.pDefaults[k];
            value.pParamName = pack_string(packer, value.pParamName);
            value.pValue = pack(packer, value.pValue, value.NumBytes);
            if (defaults)
                defaults[k] = value;
        }
        char *path = pack_string(packer, effect.pEffectFilename);
        if (copies)
            copies[i] = (D3DXEFFECTINSTANCE){path, effect.NumDefaults, defaults};
    }
}

static HRESULT pack_buffer(void (*lay_out)(Packer *, const Materials *), const Materials *materials,
                           ID3DXBuffer **buffer)
{
    Packer packer = {};
    lay_out(&packer, materials);
    packer = (Packer){calloc(1, packer.size)};
    if (!packer.block)
        return E_OUTOFMEMORY;
    lay_out(&packer, materials);
    return d3dx_buffer_adopt(packer.block, packer.size, buffer);
}

HRESULT materials_pack(const Materials *materials, ID3DXBuffer **material_buffer, ID3DXBuffer **effect_buffer)
{
    *material_buffer = *effect_buffer = nullptr;
    if (!materials->count)
        return D3D_OK;
    TRY(pack_buffer(pack_materials, materials, material_buffer));
    return pack_buffer(pack_effects, materials, effect_buffer);
}
