/* The methods that keyframed and compressed sets share. Positions are in seconds, and keys in ticks. */
#pragma once

#include "d3dx/mesh/animation/keys.h"

double key_set_period(const KeySet *set);
double key_set_periodic_position(const KeySet *set, double position);
HRESULT key_set_find(const char *method, const KeySet *set, UINT number, Animation **animation);
HRESULT key_set_name_of(const KeySet *set, UINT number, const char **name);
HRESULT key_set_index_of(const KeySet *set, const char *name, UINT *number);
HRESULT key_set_sample(const KeySet *set, double position, UINT number, D3DXVECTOR3 *scale, D3DXQUATERNION *rotation,
                       D3DXVECTOR3 *translation);
HRESULT key_set_next_callback(const KeySet *set, double position, DWORD flags, double *found_position, void **data);
HRESULT key_set_callbacks(const KeySet *set, D3DXKEY_CALLBACK *keys);

/* Defines the methods for one interface, with names that start with `prefix`. */
/* clang-format off */
#define DEFINE_PLAYBACK_METHODS(prefix, Interface) \
    D3DX_DEFINE_IUNKNOWN(Interface) \
    static const char *WINAPI prefix##_GetName(Interface *self) \
        { return ((KeySet *)self)->name; } \
    static double WINAPI prefix##_GetPeriod(Interface *self) \
        { return key_set_period((KeySet *)self); } \
    static double WINAPI prefix##_GetPeriodicPosition(Interface *self, double position) \
        { return key_set_periodic_position((KeySet *)self, position); } \
    static UINT WINAPI prefix##_GetNumAnimations(Interface *self) \
        { return (UINT)((KeySet *)self)->animations.count; } \
    static HRESULT WINAPI prefix##_GetAnimationNameByIndex(Interface *self, UINT number, const char **name) \
        { return key_set_name_of((KeySet *)self, number, name); } \
    static HRESULT WINAPI prefix##_GetAnimationIndexByName(Interface *self, const char *name, UINT *number) \
        { return key_set_index_of((KeySet *)self, name, number); } \
    static HRESULT WINAPI prefix##_GetSRT(Interface *self, double position, UINT number, D3DXVECTOR3 *scale, \
                                          D3DXQUATERNION *rotation, D3DXVECTOR3 *translation) \
        { return key_set_sample((KeySet *)self, position, number, scale, rotation, translation); } \
    static HRESULT WINAPI prefix##_GetCallback(Interface *self, double from, DWORD flags, double *found, void **data) \
        { return key_set_next_callback((KeySet *)self, from, flags, found, data); } \
    static D3DXPLAYBACK_TYPE WINAPI prefix##_GetPlaybackType(Interface *self) \
        { return ((KeySet *)self)->playback; } \
    static double WINAPI prefix##_GetSourceTicksPerSecond(Interface *self) \
        { return ((KeySet *)self)->ticks_per_second; } \
    static UINT WINAPI prefix##_GetNumCallbackKeys(Interface *self) \
        { return (UINT)((KeySet *)self)->callbacks.count; } \
    static HRESULT WINAPI prefix##_GetCallbackKeys(Interface *self, D3DXKEY_CALLBACK *keys) \
        { return key_set_callbacks((KeySet *)self, keys); }
/* clang-format on */

#define PLAYBACK_ENTRIES(prefix, Interface)                                                                 \
    D3DX_IUNKNOWN_ENTRIES(Interface), .GetName = prefix##_GetName, .GetPeriod = prefix##_GetPeriod,         \
        .GetPeriodicPosition = prefix##_GetPeriodicPosition, .GetNumAnimations = prefix##_GetNumAnimations, \
        .GetAnimationNameByIndex = prefix##_GetAnimationNameByIndex,                                        \
        .GetAnimationIndexByName = prefix##_GetAnimationIndexByName, .GetSRT = prefix##_GetSRT,             \
        .GetCallback = prefix##_GetCallback, .GetPlaybackType = prefix##_GetPlaybackType,                   \
        .GetSourceTicksPerSecond = prefix##_GetSourceTicksPerSecond,                                        \
        .GetNumCallbackKeys = prefix##_GetNumCallbackKeys, .GetCallbackKeys = prefix##_GetCallbackKeys
