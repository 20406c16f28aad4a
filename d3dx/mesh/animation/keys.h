/* Keyframes: the data behind both the keyframed and the compressed animation set. */
#pragma once

#include "d3dx/common/scope.h"
#include "raster/base/array.h"

typedef enum { CHANNEL_SCALE, CHANNEL_ROTATION, CHANNEL_TRANSLATION, CHANNEL_COUNT } ChannelKind;

/* A D3DXKEY_QUATERNION. A D3DXKEY_VECTOR3 is the same without its last float. */
typedef struct {
    float time, value[4];
} Key;

static inline size_t key_size(ChannelKind kind)
{
    return kind == CHANNEL_ROTATION ? sizeof(D3DXKEY_QUATERNION) : sizeof(D3DXKEY_VECTOR3);
}

typedef ARRAY(Key) Channel;

typedef struct {
    char *name;
    Channel channels[CHANNEL_COUNT];
} Animation;

typedef struct {
    D3dxObject object;
    char *name;
    double ticks_per_second;
    D3DXPLAYBACK_TYPE playback;
    UINT max_animations;
    ARRAY(Animation) animations;
    ARRAY(D3DXKEY_CALLBACK) callbacks;
    float last_tick;
    ID3DXBuffer *compressed; /* What a compressed set was made from. */
} KeySet;

/* NULL unless this library made the set. */
KeySet *key_set_of(ID3DXAnimationSet *set);
/* With no keys. NULL when memory is short. Call key_set_measure after changing keys. */
Animation *key_set_add(KeySet *set, const char *name);
void key_set_measure(KeySet *set);

/* Between two keys; the time is the given one. */
Key key_between(ChannelKind kind, const Key *from, const Key *to, float time);
/* Holds the first and the last key. A channel with none changes nothing. */
Key channel_sample(const Channel *channel, ChannelKind kind, double tick);

HRESULT keys_compress(const KeySet *set, float lossiness, ID3DXBuffer **compressed);
HRESULT keys_expand(const char *method, KeySet *set, ID3DXBuffer *compressed);
