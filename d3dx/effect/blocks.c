/* Parameter blocks. While one is recorded, setters write to it and leave the parameters as they are. */
#include "d3dx/effect/methods.h"

typedef struct Record {
    const Parameter *parameter;
    uint32_t offset, size;
    void *data;
} Record;

typedef struct ParameterBlock {
    HandleTag tag;
    struct ParameterBlock *next, **link; /* `link` is what points to this block */
    const Effect *effect;
    ARRAY(Record) records;
    Arena values;
} ParameterBlock;

void *block_record(ParameterBlock *block, const Parameter *parameter, uint32_t offset, uint32_t size)
{
    const Record record = {parameter, offset, size, arena_alloc(&block->values, MAX(size, 1))};
    return record.data && array_push(&block->records, record) ? record.data : nullptr;
}

static void block_free(ParameterBlock *block)
{
    *block->link = block->next;
    if (block->next)
        block->next->link = block->link;
    for (size_t i = 0; i < block->records.count; i++)
        value_release(block->records.items[i].parameter, block->records.items[i].data);
    array_free(&block->records);
    arena_free(&block->values);
    free(block);
}

void effect_free_blocks(Effect *effect)
{
    while (effect->blocks)
        block_free(effect->blocks);
}

HRESULT WINAPI effect_BeginParameterBlock(ID3DXEffect *self)
{
    Effect *effect = (Effect *)self;
    REJECT_IF(effect->recording, D3DERR_INVALIDCALL, "a parameter block is being recorded already");
    ParameterBlock *block = malloc(sizeof *block);
    if (!block)
        return E_OUTOFMEMORY;
    *block = (ParameterBlock){HANDLE_TAG(HANDLE_BLOCK), effect->blocks, &effect->blocks, effect};
    if (block->next)
        block->next->link = &block->next;
    effect->blocks = effect->recording = block;
    return D3D_OK;
}

D3DXHANDLE WINAPI effect_EndParameterBlock(ID3DXEffect *self)
{
    Effect *effect = (Effect *)self;
    ParameterBlock *block = effect->recording;
    if (!block)
        log_rejection(__func__, D3DERR_INVALIDCALL, "no parameter block is being recorded");
    effect->recording = nullptr;
    return (D3DXHANDLE)block;
}

HRESULT WINAPI effect_ApplyParameterBlock(ID3DXEffect *self, D3DXHANDLE handle)
{
    Effect *effect = (Effect *)self;
    const ParameterBlock *block = handle_target(handle, HANDLE_BLOCK);
    REJECT_IF(!block || !block->records.count, D3DERR_INVALIDCALL, "the handle is no parameter block, or an empty one");
    for (const Record *record = block->records.items; record < block->records.items + block->records.count; record++) {
        void *target = effect_edit(effect, record->parameter, record->offset, record->size);
        if (!target)
            return E_OUTOFMEMORY;
        if (record->parameter->holds)
            TRY(value_copy(record->parameter, target, record->data, HOLDS_STRING | HOLDS_TEXTURE));
        else
            memcpy(target, record->data, record->size);
    }
    return D3D_OK;
}

HRESULT WINAPI effect_DeleteParameterBlock(ID3DXEffect *self, D3DXHANDLE handle)
{
    ParameterBlock *block = handle_target(handle, HANDLE_BLOCK);
    REJECT_IF(!block || block->effect != (Effect *)self, D3DERR_INVALIDCALL,
              "the handle is no parameter block of this effect");
    block_free(block);
    return D3D_OK;
}
