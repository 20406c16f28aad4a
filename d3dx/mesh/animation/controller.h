/* The object behind ID3DXAnimationController. */
#pragma once

#include "d3dx/common/scope.h"
#include "d3dx/mesh/names.h"
#include "d3dx/mesh/vector.h"
#include "raster/base/array.h"

/* A weighted sum of poses. */
typedef struct {
    Vector scale, translation;
    D3DXQUATERNION rotation;
    float weight;
} Pose;

typedef struct Output {
    const char *name;
    D3DXMATRIX *matrix;
    D3DXVECTOR3 *scale, *translation;
    D3DXQUATERNION *rotation;
    Pose sums[2]; /* For each priority, during AdvanceTime. */
    struct Output *next;
} Output;

typedef struct {
    D3DXTRACK_DESC desc;
    ID3DXAnimationSet *set;
    bool has_moved; /* Since its position was set. Until then, a callback at that very position is still to come. */
} Track;

typedef struct {
    D3DXEVENT_DESC desc;
    D3DXEVENTHANDLE handle;
    bool is_running;
    float start_value;
} Event;

typedef struct {
    D3dxObject object;
    UINT max_outputs, max_sets, max_tracks, max_events;
    Arena arena; /* Of the outputs and the tracks. */
    Output *outputs;
    Names output_names;
    ARRAY(ID3DXAnimationSet *) sets;
    Track *tracks;
    ARRAY(Event) events; /* By start time. */
    D3DXEVENTHANDLE last_handle;
    double time;
    float priority_blend;
} Controller;

static inline Controller *controller_of(ID3DXAnimationController *self)
{
    return (Controller *)self;
}

HRESULT controller_find_track(const char *method, ID3DXAnimationController *self, UINT number, Track **track);

/* Starts, updates and ends the events that are due at the controller's time. */
void events_apply(Controller *controller);
/* When the next event starts or ends, or `limit` if that is sooner. */
double events_next_change(const Controller *controller, double limit);
/* How far a track moves from the controller's time until `end`, with no event starting or ending between. */
double events_track_travel(const Controller *controller, UINT track, double end);

/* Methods that live with their algorithms. */
HRESULT WINAPI controller_AdvanceTime(ID3DXAnimationController *self, double seconds,
                                      ID3DXAnimationCallbackHandler *handler);
D3DXEVENTHANDLE WINAPI controller_KeyTrackSpeed(ID3DXAnimationController *self, UINT track, FLOAT speed, double start,
                                                double duration, D3DXTRANSITION_TYPE transition);
D3DXEVENTHANDLE WINAPI controller_KeyTrackWeight(ID3DXAnimationController *self, UINT track, FLOAT weight, double start,
                                                 double duration, D3DXTRANSITION_TYPE transition);
D3DXEVENTHANDLE WINAPI controller_KeyTrackPosition(ID3DXAnimationController *self, UINT track, double position,
                                                   double start);
D3DXEVENTHANDLE WINAPI controller_KeyTrackEnable(ID3DXAnimationController *self, UINT track, BOOL enable, double start);
D3DXEVENTHANDLE WINAPI controller_KeyPriorityBlend(ID3DXAnimationController *self, FLOAT blend, double start,
                                                   double duration, D3DXTRANSITION_TYPE transition);
HRESULT WINAPI controller_UnkeyEvent(ID3DXAnimationController *self, D3DXEVENTHANDLE handle);
HRESULT WINAPI controller_UnkeyAllTrackEvents(ID3DXAnimationController *self, UINT track);
HRESULT WINAPI controller_UnkeyAllPriorityBlends(ID3DXAnimationController *self);
D3DXEVENTHANDLE WINAPI controller_GetCurrentTrackEvent(ID3DXAnimationController *self, UINT track, D3DXEVENT_TYPE type);
D3DXEVENTHANDLE WINAPI controller_GetCurrentPriorityBlend(ID3DXAnimationController *self);
D3DXEVENTHANDLE WINAPI controller_GetUpcomingTrackEvent(ID3DXAnimationController *self, UINT track,
                                                        D3DXEVENTHANDLE after);
D3DXEVENTHANDLE WINAPI controller_GetUpcomingPriorityBlend(ID3DXAnimationController *self, D3DXEVENTHANDLE after);
HRESULT WINAPI controller_ValidateEvent(ID3DXAnimationController *self, D3DXEVENTHANDLE handle);
HRESULT WINAPI controller_GetEventDesc(ID3DXAnimationController *self, D3DXEVENTHANDLE handle, D3DXEVENT_DESC *desc);
