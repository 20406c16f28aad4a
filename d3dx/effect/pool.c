/* ID3DXEffectPool: a list of the shared parameters of its living effects. A newcomer takes the store of one that has
 * its name and type, so a value lasts as long as some effect has the parameter. */
#include "d3dx/effect/effect.h"
#include "raster/base/platform.h"

typedef struct Member {
    const Effect *effect;
    const Parameter *parameter;
} Member;

typedef struct EffectPool {
    D3dxObject object;
    Mutex lock; /* effects are often loaded on another thread */
    ARRAY(Member) members;
} EffectPool;

D3DX_DEFINE_IUNKNOWN(ID3DXEffectPool)

static void pool_destroy(void *object)
{
    array_free(&((EffectPool *)object)->members);
}

static const ID3DXEffectPoolVtbl pool_vtable = {D3DX_IUNKNOWN_ENTRIES(ID3DXEffectPool)};
static const D3dxClass pool_class = {&pool_vtable, sizeof(EffectPool), {&IID_ID3DXEffectPool}, pool_destroy};

HRESULT WINAPI D3DXCreateEffectPool(ID3DXEffectPool **pool)
{
    REJECT_IF(!pool, D3DERR_INVALIDCALL, "pool is NULL");
    EffectPool *created = d3dx_object_create(&pool_class);
    *pool = (ID3DXEffectPool *)created;
    if (!created)
        return E_OUTOFMEMORY;
    created->lock = (Mutex)MUTEX_INIT;
    return D3D_OK;
}

bool pool_is_ours(ID3DXEffectPool *pool)
{
    return d3dx_object_cast(pool, &pool_class);
}

static bool same_declaration(const Parameter *a, const Parameter *b)
{
    const D3DXPARAMETER_DESC *x = &a->desc, *y = &b->desc;
    if (!x->Name || !y->Name || strcmp(x->Name, y->Name) != 0 || x->Class != y->Class || x->Type != y->Type ||
        x->Rows != y->Rows || x->Columns != y->Columns || x->Elements != y->Elements ||
        a->children.count != b->children.count)
        return false;
    for (uint32_t i = 0; i < (x->Elements ? 1 : a->children.count); i++)
        if (!same_declaration(&a->children.items[i], &b->children.items[i]))
            return false;
    return true;
}

static void share(EffectPool *pool, const Effect *effect, Parameter *parameter)
{
    for (size_t i = 0; i < pool->members.count; i++) {
        const Member *member = &pool->members.items[i];
        const bool usable = member->effect->options.device == effect->options.device ||
                            !(parameter->holds & (HOLDS_TEXTURE | HOLDS_SHADER));
        if (usable && same_declaration(member->parameter, parameter)) {
            parameter_release_store(parameter);
            parameter->store = member->parameter->store;
            parameter->store->users++;
            return;
        }
    }
}

HRESULT pool_join(Effect *effect)
{
    EffectPool *pool = (EffectPool *)effect->options.pool;
    HRESULT result = D3D_OK;
    mutex_lock(&pool->lock);
    for (uint32_t i = 0; i < effect->parameters.count && SUCCEEDED(result); i++) {
        Parameter *parameter = &effect->parameters.items[i];
        if (!(parameter->desc.Flags & D3DX_PARAMETER_SHARED))
            continue;
        share(pool, effect, parameter);
        if (!array_push(&pool->members, (Member){effect, parameter}))
            result = E_OUTOFMEMORY;
    }
    mutex_unlock(&pool->lock);
    return result;
}

void pool_leave(Effect *effect)
{
    EffectPool *pool = (EffectPool *)effect->options.pool;
    size_t kept = 0;
    mutex_lock(&pool->lock);
    for (size_t i = 0; i < pool->members.count; i++)
        if (pool->members.items[i].effect != effect)
            pool->members.items[kept++] = pool->members.items[i];
    pool->members.count = kept;
    mutex_unlock(&pool->lock);
}
