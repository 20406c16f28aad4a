/* Playing a set of keys: from a track's position to a place in the set, a pose, and the next callback. */
#include "d3dx/mesh/animation/playback.h"

#include "raster/base/fp_mode.h"
#include "raster/base/log.h"

void key_set_measure(KeySet *set)
{
    set->last_tick = 0;
    for (size_t i = 0; i < set->animations.count; i++) {
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
            const Channel *channel = &set->animations.items[i].channels[kind];
            if (channel->count)
                set->last_tick = MAX(channel->items[channel->count - 1].time, set->last_tick);
        }
    }
}

double key_set_period(const KeySet *set)
{
    FP_MODE_SCOPE();
    double period = set->last_tick / set->ticks_per_second;
    FP_MODE_PIN(period);
    return period;
}

double key_set_periodic_position(const KeySet *set, double position)
{
    FP_MODE_SCOPE();
    FP_MODE_PIN(position);
    double period = key_set_period(set), cycle = set->playback == D3DXPLAY_PINGPONG ? 2 * period : period;
    if (set->playback != D3DXPLAY_ONCE && period > 0) {
        position = fmod(position, cycle);
        position += position < 0 ? cycle : 0;
        position = position > period ? cycle - position : position;
    }
    position = CLAMP(position, 0, period);
    FP_MODE_PIN(position);
    return position;
}

HRESULT key_set_find(const char *method, const KeySet *set, UINT number, Animation **animation)
{
    REJECT_IF_IN(method, number >= set->animations.count, D3DERR_INVALIDCALL, "there is no animation %u among %zu",
                 number, set->animations.count);
    *animation = &set->animations.items[number];
    return D3D_OK;
}

HRESULT key_set_name_of(const KeySet *set, UINT number, const char **name)
{
    const char *method = "set_GetAnimationNameByIndex";
    Animation *animation;
    REJECT_IF_IN(method, !name, D3DERR_INVALIDCALL, "the output is NULL");
    TRY(key_set_find(method, set, number, &animation));
    *name = animation->name;
    return D3D_OK;
}

HRESULT key_set_index_of(const KeySet *set, const char *name, UINT *number)
{
    const char *method = "set_GetAnimationIndexByName";
    REJECT_IF_IN(method, !name || !number, D3DERR_INVALIDCALL, "the name or the output is NULL");
    for (UINT i = 0; i < set->animations.count; i++) {
        if (!strcmp(set->animations.items[i].name, name)) {
            *number = i;
            return D3D_OK;
        }
    }
    return REJECT_IN(method, D3DERR_NOTFOUND, "there is no animation \"%s\"", name);
}

HRESULT key_set_sample(const KeySet *set, double position, UINT number, D3DXVECTOR3 *scale, D3DXQUATERNION *rotation,
                       D3DXVECTOR3 *translation)
{
    FP_MODE_SCOPE();
    FP_MODE_PIN(position);
    Animation *animation;
    TRY(key_set_find("set_GetSRT", set, number, &animation));
    void *const outputs[CHANNEL_COUNT] = {scale, rotation, translation};
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
        Key key = channel_sample(&animation->channels[kind], kind, position * set->ticks_per_second);
        if (outputs[kind])
            memcpy(outputs[kind], key.value, key_size(kind) - sizeof key.time);
    }
    return D3D_OK;
}

/* The first of `time`, repeated every `cycle` unless that is 0, that is not before `from`. Infinite if none is. */
static double next_occurrence(double time, double cycle, double from, bool excluding)
{
    double turn = cycle > 0 ? floor((from - time) / cycle) : 0;
    for (int more = 0; more < 3; more++) {
        double occurrence = time + (turn + more) * cycle;
        if (occurrence > from || (occurrence == from && !excluding))
            return occurrence;
    }
    return INFINITY;
}

/* A search backwards is a search forwards in negated time. */
HRESULT key_set_next_callback(const KeySet *set, double position, DWORD flags, double *found_position, void **data)
{
    FP_MODE_SCOPE();
    FP_MODE_PIN(position);
    bool excluding = flags & D3DXCALLBACK_SEARCH_EXCLUDING_INITIAL_POSITION,
         returns = set->playback == D3DXPLAY_PINGPONG;
    double direction = flags & D3DXCALLBACK_SEARCH_BEHIND_INITIAL_POSITION ? -1 : 1, nearest = INFINITY;
    double cycle = set->playback == D3DXPLAY_ONCE ? 0 : key_set_period(set) * (returns ? 2 : 1);
    const D3DXKEY_CALLBACK *found = nullptr;
    for (size_t i = 0; i < set->callbacks.count; i++) {
        const D3DXKEY_CALLBACK *key = &set->callbacks.items[i];
        double time = key->Time / set->ticks_per_second;
        double next = next_occurrence(direction * time, cycle, direction * position, excluding);
        if (returns && key->Time > 0 && key->Time < set->last_tick)
            next = fmin(next, next_occurrence(-direction * time, cycle, direction * position, excluding));
        if (next < nearest) {
            nearest = next;
            found = key;
        }
    }
    if (!found)
        return E_FAIL;
    if (found_position)
        *found_position = direction * nearest;
    if (data)
        *data = found->pCallbackData;
    return D3D_OK;
}

HRESULT key_set_callbacks(const KeySet *set, D3DXKEY_CALLBACK *keys)
{
    REJECT_IF_IN("set_GetCallbackKeys", !keys, D3DERR_INVALIDCALL, "the output is NULL");
    if (set->callbacks.count)
        memcpy(keys, set->callbacks.items, set->callbacks.count * sizeof *keys);
    return D3D_OK;
}
