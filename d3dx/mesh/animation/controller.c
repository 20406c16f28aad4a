/* ID3DXAnimationController: its outputs, sets and tracks. */
#include "d3dx/mesh/animation/controller.h"

#include "raster/base/fp_mode.h"
#include "raster/base/log.h"

static void controller_destroy(void *object)
{
    Controller *controller = object;
    for (UINT i = 0; controller->tracks && i < controller->max_tracks; i++)
        d3dx_release(controller->tracks[i].set);
    for (size_t i = 0; i < controller->sets.count; i++)
        d3dx_release(controller->sets.items[i]);
    array_free(&controller->sets);
    array_free(&controller->events);
    arena_free(&controller->arena);
}

static UINT WINAPI controller_GetMaxNumAnimationOutputs(ID3DXAnimationController *self)
{
    return controller_of(self)->max_outputs;
}

static UINT WINAPI controller_GetMaxNumAnimationSets(ID3DXAnimationController *self)
{
    return controller_of(self)->max_sets;
}

static UINT WINAPI controller_GetMaxNumTracks(ID3DXAnimationController *self)
{
    return controller_of(self)->max_tracks;
}

static UINT WINAPI controller_GetMaxNumEvents(ID3DXAnimationController *self)
{
    return controller_of(self)->max_events;
}

static HRESULT WINAPI controller_RegisterAnimationOutput(ID3DXAnimationController *self, const char *name,
                                                         D3DXMATRIX *matrix, D3DXVECTOR3 *scale,
                                                         D3DXQUATERNION *rotation, D3DXVECTOR3 *translation)
{
    Controller *controller = controller_of(self);
    REJECT_IF(!name, D3DERR_INVALIDCALL, "the name is NULL");
    Output *output = names_look_up(&controller->output_names, name);
    if (!output) {
        REJECT_IF(controller->output_names.count == controller->max_outputs, D3DERR_INVALIDCALL,
                  "the controller was created for %u outputs", controller->max_outputs);
        output = ARENA_NEW(&controller->arena, Output);
        const char *copy = arena_copy_text(&controller->arena, name, strlen(name));
        if (!output || !copy || !names_set(&controller->output_names, &controller->arena, copy, output))
            return E_OUTOFMEMORY;
        *output = (Output){copy, .next = controller->outputs};
        controller->outputs = output;
    }
    *output = (Output){output->name, matrix, scale, translation, rotation, .next = output->next};
    return D3D_OK;
}

static void put_on_track(Track *track, ID3DXAnimationSet *set)
{
    d3dx_retain(set);
    d3dx_release(track->set);
    track->set = set;
}

/* The first set plays on track 0 without more being asked. */
static HRESULT WINAPI controller_RegisterAnimationSet(ID3DXAnimationController *self, ID3DXAnimationSet *set)
{
    Controller *controller = controller_of(self);
    REJECT_IF(!set, D3DERR_INVALIDCALL, "the set is NULL");
    REJECT_IF(controller->sets.count == controller->max_sets, D3DERR_INVALIDCALL,
              "the controller was created for %u sets", controller->max_sets);
    if (!array_push(&controller->sets, set))
        return E_OUTOFMEMORY;
    d3dx_retain(set);
    if (!controller->tracks[0].set)
        put_on_track(&controller->tracks[0], set);
    return D3D_OK;
}

static HRESULT WINAPI controller_UnregisterAnimationSet(ID3DXAnimationController *self, ID3DXAnimationSet *set)
{
    Controller *controller = controller_of(self);
    size_t i = 0;
    while (i < controller->sets.count && controller->sets.items[i] != set)
        i++;
    REJECT_IF(i == controller->sets.count, D3DERR_NOTFOUND, "the set is not registered");
    for (controller->sets.count--; i < controller->sets.count; i++)
        controller->sets.items[i] = controller->sets.items[i + 1];
    for (UINT track = 0; track < controller->max_tracks; track++)
        if (controller->tracks[track].set == set)
            put_on_track(&controller->tracks[track], nullptr);
    d3dx_release(set);
    return D3D_OK;
}

static UINT WINAPI controller_GetNumAnimationSets(ID3DXAnimationController *self)
{
    return (UINT)controller_of(self)->sets.count;
}

static HRESULT WINAPI controller_GetAnimationSet(ID3DXAnimationController *self, UINT index, ID3DXAnimationSet **set)
{
    const Controller *controller = controller_of(self);
    REJECT_IF(!set, D3DERR_INVALIDCALL, "the output is NULL");
    *set = index < controller->sets.count ? d3dx_retain(controller->sets.items[index]) : nullptr;
    REJECT_IF(!*set, D3DERR_INVALIDCALL, "there is no set %u among %zu", index, controller->sets.count);
    return D3D_OK;
}

static HRESULT WINAPI controller_GetAnimationSetByName(ID3DXAnimationController *self, const char *name,
                                                       ID3DXAnimationSet **set)
{
    const Controller *controller = controller_of(self);
    REJECT_IF(!name || !set, D3DERR_INVALIDCALL, "the name or the output is NULL");
    *set = nullptr;
    for (UINT i = 0; i < controller->sets.count; i++) {
        const char *own = ID3DXAnimationSet_GetName(controller->sets.items[i]);
        if (own && !strcmp(own, name))
            return controller_GetAnimationSet(self, i, set);
    }
    return REJECT(D3DERR_NOTFOUND, "there is no set \"%s\"", name);
}

static HRESULT WINAPI controller_ResetTime(ID3DXAnimationController *self)
{
    FP_MODE_SCOPE();
    Controller *controller = controller_of(self);
    for (size_t i = 0; i < controller->events.count; i++)
        controller->events.items[i].desc.StartTime -= controller->time;
    controller->time = 0;
    return D3D_OK;
}

static double WINAPI controller_GetTime(ID3DXAnimationController *self)
{
    return controller_of(self)->time;
}

HRESULT controller_find_track(const char *method, ID3DXAnimationController *self, UINT number, Track **track)
{
    const Controller *controller = controller_of(self);
    REJECT_IF_IN(method, number >= controller->max_tracks, D3DERR_INVALIDCALL, "there is no track %u among %u", number,
                 controller->max_tracks);
    *track = &controller->tracks[number];
    return D3D_OK;
}

/* Declares `track`, or rejects the call. */
#define FIND_TRACK(number) \
    Track *track;          \
    TRY(controller_find_track(__func__, self, number, &track))

static HRESULT WINAPI controller_SetTrackAnimationSet(ID3DXAnimationController *self, UINT number,
                                                      ID3DXAnimationSet *set)
{
    FIND_TRACK(number);
    put_on_track(track, set);
    return D3D_OK;
}

static HRESULT WINAPI controller_GetTrackAnimationSet(ID3DXAnimationController *self, UINT number,
                                                      ID3DXAnimationSet **set)
{
    FIND_TRACK(number);
    REJECT_IF(!set, D3DERR_INVALIDCALL, "the output is NULL");
    *set = d3dx_retain(track->set);
    return D3D_OK;
}

static HRESULT WINAPI controller_SetTrackPriority(ID3DXAnimationController *self, UINT number,
                                                  D3DXPRIORITY_TYPE priority)
{
    FIND_TRACK(number);
    track->desc.Priority = priority;
    return D3D_OK;
}

static HRESULT WINAPI controller_SetTrackSpeed(ID3DXAnimationController *self, UINT number, FLOAT speed)
{
    FIND_TRACK(number);
    track->desc.Speed = speed;
    return D3D_OK;
}

static HRESULT WINAPI controller_SetTrackWeight(ID3DXAnimationController *self, UINT number, FLOAT weight)
{
    FIND_TRACK(number);
    track->desc.Weight = weight;
    return D3D_OK;
}

static HRESULT WINAPI controller_SetTrackPosition(ID3DXAnimationController *self, UINT number, double position)
{
    FIND_TRACK(number);
    track->has_moved &= position == track->desc.Position;
    track->desc.Position = position;
    return D3D_OK;
}

static HRESULT WINAPI controller_SetTrackEnable(ID3DXAnimationController *self, UINT number, BOOL enable)
{
    FIND_TRACK(number);
    track->desc.Enable = enable;
    return D3D_OK;
}

static HRESULT WINAPI controller_SetTrackDesc(ID3DXAnimationController *self, UINT number, D3DXTRACK_DESC *desc)
{
    FIND_TRACK(number);
    REJECT_IF(!desc, D3DERR_INVALIDCALL, "the description is NULL");
    track->has_moved &= desc->Position == track->desc.Position;
    track->desc = *desc;
    return D3D_OK;
}

static HRESULT WINAPI controller_GetTrackDesc(ID3DXAnimationController *self, UINT number, D3DXTRACK_DESC *desc)
{
    FIND_TRACK(number);
    REJECT_IF(!desc, D3DERR_INVALIDCALL, "the output is NULL");
    *desc = track->desc;
    return D3D_OK;
}

static HRESULT WINAPI controller_SetPriorityBlend(ID3DXAnimationController *self, FLOAT blend)
{
    controller_of(self)->priority_blend = blend;
    return D3D_OK;
}

static FLOAT WINAPI controller_GetPriorityBlend(ID3DXAnimationController *self)
{
    return controller_of(self)->priority_blend;
}

/* The clone shares the sets and writes to the same outputs. It takes the tracks and events that it has room for. */
static HRESULT WINAPI controller_CloneAnimationController(ID3DXAnimationController *self, UINT max_outputs,
                                                          UINT max_sets, UINT max_tracks, UINT max_events,
                                                          ID3DXAnimationController **out)
{
    const Controller *from = controller_of(self);
    SCOPED ID3DXAnimationController *clone = nullptr;
    REJECT_IF(!out || !max_outputs || !max_sets || !max_tracks, D3DERR_INVALIDCALL,
              "the output is NULL, or there is no room for an output, a set or a track");
    TRY(D3DXCreateAnimationController(max_outputs, max_sets, max_tracks, MAX(max_events, 1), &clone));
    Controller *to = controller_of(clone);
    to->max_events = max_events;
    for (const Output *output = from->outputs; output; output = output->next)
        TRY(controller_RegisterAnimationOutput(clone, output->name, output->matrix, output->scale, output->rotation,
                                               output->translation));
    for (size_t i = 0; i < from->sets.count; i++)
        TRY(controller_RegisterAnimationSet(clone, from->sets.items[i]));
    for (UINT i = 0; i < MIN(max_tracks, from->max_tracks); i++) {
        put_on_track(&to->tracks[i], from->tracks[i].set);
        to->tracks[i] = from->tracks[i];
    }
    for (size_t i = 0; i < from->events.count && to->events.count < max_events; i++)
        if (from->events.items[i].desc.Track < max_tracks && !array_push(&to->events, from->events.items[i]))
            return E_OUTOFMEMORY;
    to->last_handle = from->last_handle;
    to->time = from->time;
    to->priority_blend = from->priority_blend;
    *out = d3dx_retain(clone);
    return D3D_OK;
}

D3DX_DEFINE_IUNKNOWN(ID3DXAnimationController)

static const ID3DXAnimationControllerVtbl controller_vtable = {
    D3DX_IUNKNOWN_ENTRIES(ID3DXAnimationController),
    .GetMaxNumAnimationOutputs = controller_GetMaxNumAnimationOutputs,
    .GetMaxNumAnimationSets = controller_GetMaxNumAnimationSets,
    .GetMaxNumTracks = controller_GetMaxNumTracks,
    .GetMaxNumEvents = controller_GetMaxNumEvents,
    .RegisterAnimationOutput = controller_RegisterAnimationOutput,
    .RegisterAnimationSet = controller_RegisterAnimationSet,
    .UnregisterAnimationSet = controller_UnregisterAnimationSet,
    .GetNumAnimationSets = controller_GetNumAnimationSets,
    .GetAnimationSet = controller_GetAnimationSet,
    .GetAnimationSetByName = controller_GetAnimationSetByName,
    .AdvanceTime = controller_AdvanceTime,
    .ResetTime = controller_ResetTime,
    .GetTime = controller_GetTime,
    .SetTrackAnimationSet = controller_SetTrackAnimationSet,
    .GetTrackAnimationSet = controller_GetTrackAnimationSet,
    .SetTrackPriority = controller_SetTrackPriority,
    .SetTrackSpeed = controller_SetTrackSpeed,
    .SetTrackWeight = controller_SetTrackWeight,
    .SetTrackPosition = controller_SetTrackPosition,
    .SetTrackEnable = controller_SetTrackEnable,
    .SetTrackDesc = controller_SetTrackDesc,
    .GetTrackDesc = controller_GetTrackDesc,
    .SetPriorityBlend = controller_SetPriorityBlend,
    .GetPriorityBlend = controller_GetPriorityBlend,
    .KeyTrackSpeed = controller_KeyTrackSpeed,
    .KeyTrackWeight = controller_KeyTrackWeight,
    .KeyTrackPosition = controller_KeyTrackPosition,
    .KeyTrackEnable = controller_KeyTrackEnable,
    .KeyPriorityBlend = controller_KeyPriorityBlend,
    .UnkeyEvent = controller_UnkeyEvent,
    .UnkeyAllTrackEvents = controller_UnkeyAllTrackEvents,
    .UnkeyAllPriorityBlends = controller_UnkeyAllPriorityBlends,
    .GetCurrentTrackEvent = controller_GetCurrentTrackEvent,
    .GetCurrentPriorityBlend = controller_GetCurrentPriorityBlend,
    .GetUpcomingTrackEvent = controller_GetUpcomingTrackEvent,
    .GetUpcomingPriorityBlend = controller_GetUpcomingPriorityBlend,
    .ValidateEvent = controller_ValidateEvent,
    .GetEventDesc = controller_GetEventDesc,
    .CloneAnimationController = controller_CloneAnimationController,
};

static const D3dxClass controller_class = {
    &controller_vtable, sizeof(Controller), {&IID_ID3DXAnimationController}, controller_destroy};

HRESULT WINAPI D3DXCreateAnimationController(UINT max_outputs, UINT max_sets, UINT max_tracks, UINT max_events,
                                             ID3DXAnimationController **out)
{
    /* Windows reports success here too. */
    REJECT_IF(!max_outputs || !max_sets || !max_tracks || !max_events || !out, D3D_OK,
              "a limit is 0 or the output is NULL, so no controller is made");
    SCOPED Controller *controller = d3dx_object_create(&controller_class);
    if (!controller)
        return E_OUTOFMEMORY;
    controller->max_outputs = max_outputs;
    controller->max_sets = max_sets;
    controller->max_tracks = max_tracks;
    controller->max_events = max_events;
    controller->tracks = ARENA_NEW_ARRAY(&controller->arena, Track, max_tracks);
    if (!controller->tracks)
        return E_OUTOFMEMORY;
    for (UINT i = 0; i < max_tracks; i++)
        controller->tracks[i].desc = (D3DXTRACK_DESC){.Weight = 1, .Speed = 1, .Enable = i == 0};
    *out = d3dx_retain(controller);
    return D3D_OK;
}
