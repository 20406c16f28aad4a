/* ID3DXKeyframedAnimationSet, whose keys can be edited, and ID3DXCompressedAnimationSet, whose keys cannot. */
#include "d3dx/mesh/animation/playback.h"

#include "raster/base/log.h"

static KeySet *set_of(ID3DXKeyframedAnimationSet *self)
{
    return (KeySet *)self;
}

static void free_animation(Animation *animation)
{
    free(animation->name);
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
        array_free(&animation->channels[kind]);
}

static void set_destroy(void *object)
{
    KeySet *set = object;
    for (size_t i = 0; i < set->animations.count; i++)
        free_animation(&set->animations.items[i]);
    array_free(&set->animations);
    array_free(&set->callbacks);
    free(set->name);
    d3dx_release(set->compressed);
}

/* One channel of one animation, as a method was asked for it. */
typedef struct {
    const char *method;
    KeySet *set;
    UINT animation;
    ChannelKind kind;
} Place;

static UINT count_keys(Place place)
{
    const KeySet *set = place.set;
    return place.animation < set->animations.count
               ? (UINT)set->animations.items[place.animation].channels[place.kind].count
               : 0;
}

static HRESULT get_keys(Place place, void *keys)
{
    Animation *animation;
    REJECT_IF_IN(place.method, !keys, D3DERR_INVALIDCALL, "the output is NULL");
    TRY(key_set_find(place.method, place.set, place.animation, &animation));
    for (size_t i = 0; i < animation->channels[place.kind].count; i++)
        memcpy((char *)keys + i * key_size(place.kind), &animation->channels[place.kind].items[i],
               key_size(place.kind));
    return D3D_OK;
}

static HRESULT find_channel_with(Place place, UINT index, Channel **channel)
{
    REJECT_IF_IN(place.method, index >= count_keys(place), D3DERR_INVALIDCALL, "animation %u has no key %u",
                 place.animation, index);
    *channel = &place.set->animations.items[place.animation].channels[place.kind];
    return D3D_OK;
}

static HRESULT copy_key(Place place, UINT index, void *key, bool inwards)
{
    Channel *channel;
    REJECT_IF_IN(place.method, !key, D3DERR_INVALIDCALL, "the key is NULL");
    TRY(find_channel_with(place, index, &channel));
    memcpy(inwards ? &channel->items[index] : key, inwards ? key : &channel->items[index], key_size(place.kind));
    if (inwards && index == channel->count - 1)
        key_set_measure(place.set);
    return D3D_OK;
}

static HRESULT remove_key(Place place, UINT index)
{
    Channel *channel;
    TRY(find_channel_with(place, index, &channel));
    REJECT_IF_IN(place.method, channel->count == 1, D3DXERR_CANNOTREMOVELASTITEM, "it is the only key of its kind");
    memmove(&channel->items[index], &channel->items[index + 1], (--channel->count - index) * sizeof(Key));
    if (index == channel->count)
        key_set_measure(place.set);
    return D3D_OK;
}

/* clang-format off */
#define DEFINE_KEY_METHODS(Name, KeyType, kind) \
    static UINT WINAPI set_GetNum##Name##Keys(ID3DXKeyframedAnimationSet *self, UINT animation) \
        { return count_keys((Place){__func__, set_of(self), animation, kind}); } \
    static HRESULT WINAPI set_Get##Name##Keys(ID3DXKeyframedAnimationSet *self, UINT animation, KeyType *keys) \
        { return get_keys((Place){__func__, set_of(self), animation, kind}, keys); } \
    static HRESULT WINAPI set_Get##Name##Key(ID3DXKeyframedAnimationSet *self, UINT animation, UINT i, KeyType *key) \
        { return copy_key((Place){__func__, set_of(self), animation, kind}, i, key, false); } \
    static HRESULT WINAPI set_Set##Name##Key(ID3DXKeyframedAnimationSet *self, UINT animation, UINT i, KeyType *key) \
        { return copy_key((Place){__func__, set_of(self), animation, kind}, i, key, true); } \
    static HRESULT WINAPI set_Unregister##Name##Key(ID3DXKeyframedAnimationSet *self, UINT animation, UINT i) \
        { return remove_key((Place){__func__, set_of(self), animation, kind}, i); }
/* clang-format on */

#define KEY_ENTRIES(Name)                                                                 \
    .GetNum##Name##Keys = set_GetNum##Name##Keys, .Get##Name##Keys = set_Get##Name##Keys, \
    .Get##Name##Key = set_Get##Name##Key, .Set##Name##Key = set_Set##Name##Key,           \
    .Unregister##Name##Key = set_Unregister##Name##Key

DEFINE_KEY_METHODS(Scale, D3DXKEY_VECTOR3, CHANNEL_SCALE)
DEFINE_KEY_METHODS(Rotation, D3DXKEY_QUATERNION, CHANNEL_ROTATION)
DEFINE_KEY_METHODS(Translation, D3DXKEY_VECTOR3, CHANNEL_TRANSLATION)

static HRESULT WINAPI set_GetCallbackKey(ID3DXKeyframedAnimationSet *self, UINT index, D3DXKEY_CALLBACK *key)
{
    REJECT_IF(!key || index >= set_of(self)->callbacks.count, D3DERR_INVALIDCALL,
              "the output is NULL, or there is no key %u", index);
    *key = set_of(self)->callbacks.items[index];
    return D3D_OK;
}

static HRESULT WINAPI set_SetCallbackKey(ID3DXKeyframedAnimationSet *self, UINT index, D3DXKEY_CALLBACK *key)
{
    REJECT_IF(!key || index >= set_of(self)->callbacks.count, D3DERR_INVALIDCALL,
              "the key is NULL, or there is no key %u", index);
    set_of(self)->callbacks.items[index] = *key;
    return D3D_OK;
}

static HRESULT WINAPI set_UnregisterAnimation(ID3DXKeyframedAnimationSet *self, UINT number)
{
    KeySet *set = set_of(self);
    Animation *animation;
    TRY(key_set_find(__func__, set, number, &animation));
    free_animation(animation);
    memmove(animation, animation + 1, (--set->animations.count - number) * sizeof *animation);
    key_set_measure(set);
    return D3D_OK;
}

static HRESULT WINAPI set_RegisterAnimationSRTKeys(ID3DXKeyframedAnimationSet *self, const char *name, UINT scale_count,
                                                   UINT rotation_count, UINT translation_count,
                                                   const D3DXKEY_VECTOR3 *scales, const D3DXKEY_QUATERNION *rotations,
                                                   const D3DXKEY_VECTOR3 *translations, DWORD *number)
{
    KeySet *set = set_of(self);
    const UINT counts[CHANNEL_COUNT] = {scale_count, rotation_count, translation_count};
    const void *const keys[CHANNEL_COUNT] = {scales, rotations, translations};
    REJECT_IF(!name || (scale_count && !scales) || (rotation_count && !rotations) ||
                  (translation_count && !translations),
              D3DERR_INVALIDCALL, "the name or an array of keys is NULL");
    REJECT_IF(set->animations.count == set->max_animations, D3DERR_INVALIDCALL, "the set was created for %u animations",
              set->max_animations);
    DWORD added = (DWORD)set->animations.count;
    Animation *animation = key_set_add(set, name);
    if (!animation)
        return E_OUTOFMEMORY;
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
        Channel *channel = &animation->channels[kind];
        if (!counts[kind])
            continue;
        if (!array_append(channel, nullptr, counts[kind])) {
            set_UnregisterAnimation(self, added);
            return E_OUTOFMEMORY;
        }
        for (size_t i = 0; i < counts[kind]; i++)
            memcpy(&channel->items[i], (const char *)keys[kind] + i * key_size(kind), key_size(kind));
        set->last_tick = MAX(channel->items[channel->count - 1].time, set->last_tick);
    }
    if (number)
        *number = added;
    return D3D_OK;
}

static HRESULT WINAPI set_Compress(ID3DXKeyframedAnimationSet *self, DWORD flags, FLOAT lossiness, D3DXFRAME *hierarchy,
                                   ID3DXBuffer **compressed)
{
    REJECT_IF(!compressed || !(lossiness >= 0 && lossiness <= 1), D3DERR_INVALIDCALL,
              "the output is NULL, or the lossiness is not from 0 to 1");
    return keys_compress(set_of(self), lossiness, compressed);
}

static HRESULT WINAPI compressed_GetCompressedData(ID3DXCompressedAnimationSet *self, ID3DXBuffer **data)
{
    REJECT_IF(!data, D3DERR_INVALIDCALL, "the output is NULL");
    *data = d3dx_retain(((KeySet *)self)->compressed);
    return D3D_OK;
}

DEFINE_PLAYBACK_METHODS(set, ID3DXKeyframedAnimationSet)
DEFINE_PLAYBACK_METHODS(compressed, ID3DXCompressedAnimationSet)

static const ID3DXKeyframedAnimationSetVtbl keyframed_vtable = {
    PLAYBACK_ENTRIES(set, ID3DXKeyframedAnimationSet),
    KEY_ENTRIES(Scale),
    KEY_ENTRIES(Rotation),
    KEY_ENTRIES(Translation),
    .GetCallbackKey = set_GetCallbackKey,
    .SetCallbackKey = set_SetCallbackKey,
    .RegisterAnimationSRTKeys = set_RegisterAnimationSRTKeys,
    .Compress = set_Compress,
    .UnregisterAnimation = set_UnregisterAnimation,
};

static const ID3DXCompressedAnimationSetVtbl compressed_vtable = {
    PLAYBACK_ENTRIES(compressed, ID3DXCompressedAnimationSet),
    .GetCompressedData = compressed_GetCompressedData,
};

static const D3dxClass keyframed_class = {
    &keyframed_vtable, sizeof(KeySet), {&IID_ID3DXKeyframedAnimationSet, &IID_ID3DXAnimationSet}, set_destroy};
static const D3dxClass compressed_class = {
    &compressed_vtable, sizeof(KeySet), {&IID_ID3DXCompressedAnimationSet, &IID_ID3DXAnimationSet}, set_destroy};

KeySet *key_set_of(ID3DXAnimationSet *set)
{
    KeySet *keyframed = d3dx_object_cast(set, &keyframed_class);
    return keyframed ? keyframed : d3dx_object_cast(set, &compressed_class);
}

static HRESULT set_up(const char *method, KeySet *set, const char *name, double ticks_per_second,
                      D3DXPLAYBACK_TYPE playback, UINT callback_count, const D3DXKEY_CALLBACK *callbacks)
{
    REJECT_IF_IN(method, !(ticks_per_second > 0), D3DERR_INVALIDCALL, "the ticks per second must be above 0");
    REJECT_IF_IN(method, (UINT)playback > D3DXPLAY_PINGPONG, D3DERR_INVALIDCALL, "%u is no D3DXPLAYBACK_TYPE",
                 (UINT)playback);
    REJECT_IF_IN(method, callback_count && !callbacks, D3DERR_INVALIDCALL, "the callback keys are NULL");
    if (!set)
        return E_OUTOFMEMORY;
    set->name = strdup(name ? name : "");
    set->ticks_per_second = ticks_per_second;
    set->playback = playback;
    return set->name && array_append(&set->callbacks, callbacks, callback_count) ? D3D_OK : E_OUTOFMEMORY;
}

HRESULT WINAPI D3DXCreateKeyframedAnimationSet(const char *name, double ticks_per_second, D3DXPLAYBACK_TYPE playback,
                                               UINT max_animations, UINT callback_count,
                                               const D3DXKEY_CALLBACK *callbacks, ID3DXKeyframedAnimationSet **out)
{
    REJECT_IF(!max_animations || !out, D3DERR_INVALIDCALL, "the number of animations is 0, or the output is NULL");
    SCOPED KeySet *set = d3dx_object_create(&keyframed_class);
    TRY(set_up(__func__, set, name, ticks_per_second, playback, callback_count, callbacks));
    set->max_animations = max_animations;
    *out = d3dx_retain(set);
    return D3D_OK;
}

HRESULT WINAPI D3DXCreateCompressedAnimationSet(const char *name, double ticks_per_second, D3DXPLAYBACK_TYPE playback,
                                                ID3DXBuffer *compressed, UINT callback_count,
                                                const D3DXKEY_CALLBACK *callbacks, ID3DXCompressedAnimationSet **out)
{
    REJECT_IF(!compressed || !out, D3DERR_INVALIDCALL, "the data or the output is NULL");
    SCOPED KeySet *set = d3dx_object_create(&compressed_class);
    TRY(set_up(__func__, set, name, ticks_per_second, playback, callback_count, callbacks));
    TRY(keys_expand(__func__, set, compressed));
    set->compressed = d3dx_retain(compressed);
    *out = d3dx_retain(set);
    return D3D_OK;
}
