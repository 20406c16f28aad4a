/* The life of an ID3DXEffect: creation from a compiled file, cloning, a lost device, and release. */
#include "d3dx/effect/methods.h"

static void release_saved_states(Effect *effect)
{
    for (uint32_t i = 0; i < effect->techniques.count; i++) {
        d3dx_release(effect->techniques.items[i].saved);
        effect->techniques.items[i].saved = nullptr;
    }
}

void effect_destroy(void *object)
{
    Effect *effect = object;
    release_saved_states(effect);
    effect_free_blocks(effect);
    if (effect->options.pool)
        pool_leave(effect);
    for (size_t i = 0; i < effect->roots.count; i++)
        parameter_release_store(effect->roots.items[i]);
    array_free(&effect->roots);
    array_free(&effect->states);
    arena_free(&effect->arena);
    d3dx_release(effect->manager);
    d3dx_release(effect->options.pool);
    d3dx_release(effect->options.device);
}

static HRESULT hand_out(const char *method, void *out, void *object)
{
    REJECT_IF_IN(method, !out, D3DERR_INVALIDCALL, "the output is NULL");
    pointer_store(out, d3dx_retain(object));
    return D3D_OK;
}

HRESULT WINAPI effect_GetPool(ID3DXEffect *self, ID3DXEffectPool **pool)
{
    return hand_out(__func__, pool, ((Effect *)self)->options.pool);
}

HRESULT WINAPI effect_GetDevice(ID3DXEffect *self, IDirect3DDevice9 **device)
{
    return hand_out(__func__, device, ((Effect *)self)->options.device);
}

HRESULT WINAPI effect_GetStateManager(ID3DXEffect *self, ID3DXEffectStateManager **manager)
{
    return hand_out(__func__, manager, ((Effect *)self)->manager);
}

HRESULT WINAPI effect_SetStateManager(ID3DXEffect *self, ID3DXEffectStateManager *manager)
{
    Effect *effect = (Effect *)self;
    d3dx_retain(manager);
    d3dx_release(effect->manager);
    effect->manager = manager;
    return D3D_OK;
}

static bool is_in_default_pool(IDirect3DBaseTexture9 *texture)
{
    D3DSURFACE_DESC level;
    D3DVOLUME_DESC volume;
    switch (IDirect3DBaseTexture9_GetType(texture)) {
    case D3DRTYPE_TEXTURE:
        return SUCCEEDED(IDirect3DTexture9_GetLevelDesc((IDirect3DTexture9 *)texture, 0, &level)) &&
               level.Pool == D3DPOOL_DEFAULT;
    case D3DRTYPE_CUBETEXTURE:
        return SUCCEEDED(IDirect3DCubeTexture9_GetLevelDesc((IDirect3DCubeTexture9 *)texture, 0, &level)) &&
               level.Pool == D3DPOOL_DEFAULT;
    default:
        return SUCCEEDED(IDirect3DVolumeTexture9_GetLevelDesc((IDirect3DVolumeTexture9 *)texture, 0, &volume)) &&
               volume.Pool == D3DPOOL_DEFAULT;
    }
}

/* Lets go of what would keep Reset from succeeding. */
HRESULT WINAPI effect_OnLostDevice(ID3DXEffect *self)
{
    Effect *effect = (Effect *)self;
    release_saved_states(effect);
    for (size_t i = 0; i < effect->roots.count; i++) {
        FOR_EACH_LEAF (leaf, effect->roots.items[i]) {
            IDirect3DBaseTexture9 *texture = leaf->holds == HOLDS_TEXTURE ? parameter_object(leaf) : nullptr;
            if (texture && is_in_default_pool(texture)) {
                pointer_store(parameter_data(leaf), nullptr);
                parameter_touch(leaf);
                d3dx_release(texture);
            }
        }
    }
    return D3D_OK;
}

/* Begin makes its state blocks again when it needs them, so there is nothing to restore. */
HRESULT WINAPI effect_OnResetDevice(ID3DXEffect *self)
{
    return D3D_OK;
}

HRESULT WINAPI effect_CloneEffect(ID3DXEffect *self, IDirect3DDevice9 *device, ID3DXEffect **clone)
{
    const Effect *effect = (Effect *)self;
    REJECT_IF(!clone, D3DERR_INVALIDCALL, "the output is NULL");
    REJECT_IF(effect->options.flags & D3DXFX_NOT_CLONEABLE, E_FAIL, "the effect was created with D3DXFX_NOT_CLONEABLE");
    REJECT_IF(!device, D3DERR_INVALIDCALL, "the device is NULL");
    EffectOptions options = effect->options;
    options.device = device;
    return effect_create(__func__, effect->file, effect->file_size, options, effect, clone);
}

D3DX_DEFINE_IUNKNOWN(ID3DXBaseEffect)

#define INTERFACE ID3DXEffect
static const struct {
    ID3DXBaseEffectVtbl base;
    SOFT9_ID3DXEFFECT_METHODS
} effect_vtable = {BASE_VTABLE, EACH_EFFECT_METHOD(METHOD_ENTRY)};
#undef INTERFACE
static_assert(sizeof effect_vtable == sizeof(ID3DXEffectVtbl), "an effect's methods follow the shared ones");

static const D3dxClass effect_class = {&effect_vtable, sizeof(Effect), {&IID_ID3DXEffect}, effect_destroy};

Effect *effect_from_interface(ID3DXEffect *effect)
{
    return d3dx_object_cast(effect, &effect_class);
}

/* Both effects were read from the same bytes, so their roots pair up. Textures and shaders belong to one device. */
static HRESULT copy_values(Effect *clone, const Effect *original)
{
    const bool same_device = clone->options.device == original->options.device;
    for (size_t i = 0; i < clone->roots.count; i++) {
        const Parameter *root = clone->roots.items[i];
        TRY(value_copy(root, parameter_data(root), parameter_data(original->roots.items[i]),
                       same_device ? HOLDS_STRING | HOLDS_TEXTURE | HOLDS_SHADER : HOLDS_STRING));
    }
    return D3D_OK;
}

HRESULT effect_create(const char *call, const void *file, size_t size, EffectOptions options, const Effect *original,
                      ID3DXEffect **out)
{
    SCOPED Effect *effect = d3dx_object_create(&effect_class);
    if (!effect)
        return E_OUTOFMEMORY;
    effect->options = (EffectOptions){d3dx_retain(options.device), d3dx_retain(options.pool), nullptr, options.flags};
    if (options.skip_constants && !(effect->options.skip_constants = arena_copy_text(
                                        &effect->arena, options.skip_constants, strlen(options.skip_constants))))
        return E_OUTOFMEMORY;
    TRY(effect_load(effect, call, file, size));
    if (original)
        TRY(copy_values(effect, original));
    if (options.pool)
        TRY(pool_join(effect));
    TRY(effect_link(effect, call));

    effect->current = effect->techniques.count ? effect->techniques.items : nullptr;
    for (size_t i = 0; i < EFFECT_MAX_LIGHTS; i++)
        effect->lights[i] = (D3DLIGHT9){.Type = D3DLIGHT_DIRECTIONAL, .Direction.z = 1};
    HAND_OUT(out, effect);
    return D3D_OK;
}
