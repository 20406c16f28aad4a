/* Interpolating keys, and compressing them by leaving out those that interpolation gives back. */
#include "d3dx/mesh/animation/keys.h"

#include "d3dx/common/buffer.h"
#include "d3dx/mesh/xfile/document.h"
#include "raster/base/fp_mode.h"
#include "raster/base/log.h"

enum { SIGNATURE = MAKEFOURCC('s', '9', 'k', '1'), MAX_KEYS_DROPPED_IN_A_ROW = 64 };

Animation *key_set_add(KeySet *set, const char *name)
{
    Animation animation = {strdup(name)};
    if (animation.name && array_push(&set->animations, animation))
        return &set->animations.items[set->animations.count - 1];
    free(animation.name);
    return nullptr;
}

Key key_between(ChannelKind kind, const Key *from, const Key *to, float time)
{
    float share = to->time > from->time ? (time - from->time) / (to->time - from->time) : 0;
    Key key = {time};
    if (kind == CHANNEL_ROTATION)
        D3DXQuaternionSlerp((D3DXQUATERNION *)key.value, (const D3DXQUATERNION *)from->value,
                            (const D3DXQUATERNION *)to->value, share);
    else
        for (int i = 0; i < 3; i++)
            key.value[i] = from->value[i] + (to->value[i] - from->value[i]) * share;
    return key;
}

Key channel_sample(const Channel *channel, ChannelKind kind, double tick)
{
    static const Key at_rest[CHANNEL_COUNT] = {[CHANNEL_SCALE] = {0, {1, 1, 1}},
                                               [CHANNEL_ROTATION] = {0, {0, 0, 0, 1}}};
    if (!channel->count)
        return at_rest[kind];
    const Key *key = channel->items, *last = key + channel->count - 1;
    for (size_t left = channel->count; left > 1; left -= left / 2)
        key += key[left / 2].time <= tick ? left / 2 : 0;
    return key == last || !(key->time < tick) ? *key : key_between(kind, key, key + 1, (float)tick);
}

/* q and -q are one rotation. */
static float distance(ChannelKind kind, const Key *a, const Key *b)
{
    float apart = 0, opposed = 0;
    for (int i = 0; i < 4; i++) {
        apart = MAX(apart, fabsf(a->value[i] - b->value[i]));
        opposed = MAX(opposed, fabsf(a->value[i] + b->value[i]));
    }
    return kind == CHANNEL_ROTATION ? MIN(apart, opposed) : apart;
}

static bool can_bridge(ChannelKind kind, const Key *from, const Key *to, float tolerance)
{
    for (const Key *key = from + 1; key < to; key++) {
        Key guess = key_between(kind, from, to, key->time);
        if (!(distance(kind, key, &guess) <= tolerance))
            return false;
    }
    return to - from <= MAX_KEYS_DROPPED_IN_A_ROW + 1;
}

/* The greatest lossiness allows an error of a twentieth of how far the channel moves. */
static bool thin_out(const Channel *channel, ChannelKind kind, float lossiness, Channel *kept)
{
    float reach = 0;
    for (size_t i = 0; i < channel->count; i++)
        reach = MAX(reach, distance(kind, channel->items, &channel->items[i]));
    kept->count = 0;
    for (size_t i = 0, anchor = 0; i < channel->count; i++) {
        if (i > 0 && i + 1 < channel->count &&
            can_bridge(kind, &channel->items[anchor], &channel->items[i + 1], lossiness * reach / 20))
            continue;
        anchor = i;
        if (!array_push(kept, channel->items[i]))
            return false;
    }
    return true;
}

/* The signature, then for each animation its name and, for each channel, a count and the keys. */
HRESULT keys_compress(const KeySet *set, float lossiness, ID3DXBuffer **compressed)
{
    FP_MODE_SCOPE();
    Text bytes = {};
    Channel kept = {};
    text_append(&bytes, (const char *)&(DWORD){SIGNATURE}, sizeof(DWORD));
    for (size_t i = 0; i < set->animations.count; i++) {
        const Animation *animation = &set->animations.items[i];
        text_append(&bytes, animation->name, strlen(animation->name) + 1);
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
            bytes.failed |= !thin_out(&animation->channels[kind], kind, lossiness, &kept);
            text_append(&bytes, (const char *)&(DWORD){(DWORD)kept.count}, sizeof(DWORD));
            for (size_t k = 0; k < kept.count; k++)
                text_append(&bytes, (const char *)&kept.items[k], key_size(kind));
        }
    }
    HRESULT result =
        bytes.failed ? E_OUTOFMEMORY : d3dx_buffer_copy(text_string(&bytes), text_length(&bytes), compressed);
    array_free(&kept);
    text_free(&bytes);
    return result;
}

HRESULT keys_expand(const char *method, KeySet *set, ID3DXBuffer *compressed)
{
    Reader reader = reader_make(ID3DXBuffer_GetBufferPointer(compressed), ID3DXBuffer_GetBufferSize(compressed));
    REJECT_IF_IN(method, reader_u32(&reader) != SIGNATURE, D3DXERR_INVALIDDATA,
                 "the data does not come from this library's Compress");
    while (reader_left(&reader)) {
        Animation *animation = key_set_add(set, x_read_string(&reader));
        if (!animation)
            return E_OUTOFMEMORY;
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
            Key key = {};
            for (DWORD left = reader_u32(&reader); left && reader_copy(&reader, &key, key_size(kind)); left--)
                if (!array_push(&animation->channels[kind], key))
                    return E_OUTOFMEMORY;
        }
    }
    REJECT_IF_IN(method, reader.failed, D3DXERR_INVALIDDATA, "the compressed data is cut short");
    key_set_measure(set);
    return D3D_OK;
}
