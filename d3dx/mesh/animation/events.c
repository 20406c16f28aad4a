/* Events: changes to a track or to the priority blend that are keyed for later.
 *
 * An event runs from its start for its duration, moving one value from where it finds it to its target, and is then
 * gone. It ends any event that is still running on the same value.
 */
#include "d3dx/mesh/animation/controller.h"

#include "raster/base/log.h"

static bool is_on_track(const Event *event, UINT track)
{
    return event->desc.Type != D3DXEVENT_PRIORITYBLEND && event->desc.Track == track;
}

static void remove_event(Controller *controller, Event *event)
{
    memmove(event, event + 1, (size_t)(controller->events.items + --controller->events.count - event) * sizeof *event);
}

static Event *find_event(const Controller *controller, D3DXEVENTHANDLE handle)
{
    for (size_t i = 0; i < controller->events.count; i++)
        if (controller->events.items[i].handle == handle)
            return &controller->events.items[i];
    return nullptr;
}

static Event *find_running(const Controller *controller, UINT track, D3DXEVENT_TYPE type)
{
    for (size_t i = 0; i < controller->events.count; i++) {
        Event *event = &controller->events.items[i];
        if (event->is_running && event->desc.Type == type && event->desc.Track == track)
            return event;
    }
    return nullptr;
}

static double end_of(const Event *event)
{
    return event->desc.StartTime + event->desc.Duration;
}

/* How much of its change an event has made by `time`. */
static double progress(const Event *event, double time)
{
    double share = (time - event->desc.StartTime) / event->desc.Duration;
    return event->desc.Transition == D3DXTRANSITION_EASEINEASEOUT ? share * share * (3 - 2 * share) : share;
}

/* The value that a gradual event changes, or NULL. */
static float *gradual_value(Controller *controller, const D3DXEVENT_DESC *desc)
{
    D3DXTRACK_DESC *track = &controller->tracks[desc->Track].desc;
    if (desc->Type == D3DXEVENT_PRIORITYBLEND)
        return &controller->priority_blend;
    return desc->Type == D3DXEVENT_TRACKSPEED    ? &track->Speed
           : desc->Type == D3DXEVENT_TRACKWEIGHT ? &track->Weight
                                                 : nullptr;
}

/* Returns whether it has ended. */
static bool apply_event(Controller *controller, const Event *event)
{
    Track *track = &controller->tracks[event->desc.Track];
    float *value = gradual_value(controller, &event->desc), target = event->desc.Weight;
    bool ended = end_of(event) <= controller->time;
    if (value) {
        *value = ended ? target
                       : event->start_value + (target - event->start_value) * (float)progress(event, controller->time);
    } else if (event->desc.Type == D3DXEVENT_TRACKENABLE) {
        track->desc.Enable = event->desc.Enable;
    } else {
        track->desc.Position = event->desc.Position;
        track->has_moved = false;
    }
    return ended;
}

void events_apply(Controller *controller)
{
    for (size_t i = 0;
         i < controller->events.count && controller->events.items[i].desc.StartTime <= controller->time;) {
        Event *event = &controller->events.items[i];
        Event *rival = event->is_running ? nullptr : find_running(controller, event->desc.Track, event->desc.Type);
        if (rival) {
            i -= rival < event;
            remove_event(controller, rival);
            continue;
        }
        const float *value = gradual_value(controller, &event->desc);
        if (!event->is_running && value)
            event->start_value = *value;
        event->is_running = true;
        if (apply_event(controller, event))
            remove_event(controller, event);
        else
            i++;
    }
}

double events_next_change(const Controller *controller, double limit)
{
    for (size_t i = 0; i < controller->events.count; i++) {
        const Event *event = &controller->events.items[i];
        double change = event->is_running ? end_of(event) : event->desc.StartTime;
        limit = change > controller->time ? MIN(limit, change) : limit;
    }
    return limit;
}

/* Simpson's rule is exact for both transitions, so the size of the time steps makes no difference. */
double events_track_travel(const Controller *controller, UINT track, double end)
{
    const Event *event = find_running(controller, track, D3DXEVENT_TRACKSPEED);
    double start = controller->time, speed = controller->tracks[track].desc.Speed;
    if (event) {
        double mean = (progress(event, start) + 4 * progress(event, (start + end) / 2) + progress(event, end)) / 6;
        speed = event->start_value + (event->desc.Speed - event->start_value) * mean;
    }
    return speed * (end - start);
}

static HRESULT insert_event(const char *method, ID3DXAnimationController *self, D3DXEVENT_DESC desc)
{
    Controller *controller = controller_of(self);
    Track *track;
    TRY(controller_find_track(method, self, desc.Track, &track));
    REJECT_IF_IN(method, !isfinite(desc.StartTime) || !(desc.Duration >= 0), D3DERR_INVALIDCALL,
                 "the start is not finite, or the duration is negative");
    REJECT_IF_IN(method, controller->events.count >= controller->max_events, D3DERR_INVALIDCALL,
                 "the controller was created for %u events", controller->max_events);
    if (!array_reserve(&controller->events, 1))
        return E_OUTOFMEMORY;
    Event *place = controller->events.items + controller->events.count++;
    for (; place > controller->events.items && place[-1].desc.StartTime > desc.StartTime; place--)
        place[0] = place[-1];
    controller->last_handle = controller->last_handle % UINT32_MAX + 1;
    *place = (Event){desc, controller->last_handle};
    return D3D_OK;
}

static D3DXEVENTHANDLE key_event(const char *method, ID3DXAnimationController *self, D3DXEVENT_DESC desc)
{
    return SUCCEEDED(insert_event(method, self, desc)) ? controller_of(self)->last_handle : 0;
}

D3DXEVENTHANDLE WINAPI controller_KeyTrackSpeed(ID3DXAnimationController *self, UINT track, FLOAT speed, double start,
                                                double duration, D3DXTRANSITION_TYPE transition)
{
    return key_event(__func__, self,
                     (D3DXEVENT_DESC){D3DXEVENT_TRACKSPEED, track, start, duration, transition, .Speed = speed});
}

D3DXEVENTHANDLE WINAPI controller_KeyTrackWeight(ID3DXAnimationController *self, UINT track, FLOAT weight, double start,
                                                 double duration, D3DXTRANSITION_TYPE transition)
{
    return key_event(__func__, self,
                     (D3DXEVENT_DESC){D3DXEVENT_TRACKWEIGHT, track, start, duration, transition, .Weight = weight});
}

D3DXEVENTHANDLE WINAPI controller_KeyTrackPosition(ID3DXAnimationController *self, UINT track, double position,
                                                   double start)
{
    return key_event(__func__, self, (D3DXEVENT_DESC){D3DXEVENT_TRACKPOSITION, track, start, .Position = position});
}

D3DXEVENTHANDLE WINAPI controller_KeyTrackEnable(ID3DXAnimationController *self, UINT track, BOOL enable, double start)
{
    return key_event(__func__, self, (D3DXEVENT_DESC){D3DXEVENT_TRACKENABLE, track, start, .Enable = enable});
}

D3DXEVENTHANDLE WINAPI controller_KeyPriorityBlend(ID3DXAnimationController *self, FLOAT blend, double start,
                                                   double duration, D3DXTRANSITION_TYPE transition)
{
    return key_event(__func__, self,
                     (D3DXEVENT_DESC){D3DXEVENT_PRIORITYBLEND, 0, start, duration, transition, .Weight = blend});
}

HRESULT WINAPI controller_UnkeyEvent(ID3DXAnimationController *self, D3DXEVENTHANDLE handle)
{
    Event *event = find_event(controller_of(self), handle);
    REJECT_IF(!event, D3DERR_INVALIDCALL, "event %u has ended or never was", (unsigned)handle);
    remove_event(controller_of(self), event);
    return D3D_OK;
}

HRESULT WINAPI controller_UnkeyAllTrackEvents(ID3DXAnimationController *self, UINT number)
{
    Controller *controller = controller_of(self);
    Track *track;
    TRY(controller_find_track(__func__, self, number, &track));
    for (size_t i = controller->events.count; i-- > 0;)
        if (is_on_track(&controller->events.items[i], number))
            remove_event(controller, &controller->events.items[i]);
    return D3D_OK;
}

HRESULT WINAPI controller_UnkeyAllPriorityBlends(ID3DXAnimationController *self)
{
    Controller *controller = controller_of(self);
    for (size_t i = controller->events.count; i-- > 0;)
        if (controller->events.items[i].desc.Type == D3DXEVENT_PRIORITYBLEND)
            remove_event(controller, &controller->events.items[i]);
    return D3D_OK;
}

D3DXEVENTHANDLE WINAPI controller_GetCurrentTrackEvent(ID3DXAnimationController *self, UINT track, D3DXEVENT_TYPE type)
{
    const Event *event = find_running(controller_of(self), track, type);
    return event ? event->handle : 0;
}

D3DXEVENTHANDLE WINAPI controller_GetCurrentPriorityBlend(ID3DXAnimationController *self)
{
    return controller_GetCurrentTrackEvent(self, 0, D3DXEVENT_PRIORITYBLEND);
}

/* On `*track`, or among the priority blends if that is NULL. */
static D3DXEVENTHANDLE find_upcoming(const Controller *controller, const UINT *track, D3DXEVENTHANDLE after)
{
    bool reached = !after;
    for (size_t i = 0; i < controller->events.count; i++) {
        const Event *event = &controller->events.items[i];
        if (reached && !event->is_running &&
            (track ? is_on_track(event, *track) : event->desc.Type == D3DXEVENT_PRIORITYBLEND))
            return event->handle;
        reached = reached || event->handle == after;
    }
    return 0;
}

D3DXEVENTHANDLE WINAPI controller_GetUpcomingTrackEvent(ID3DXAnimationController *self, UINT track,
                                                        D3DXEVENTHANDLE after)
{
    return find_upcoming(controller_of(self), &track, after);
}

D3DXEVENTHANDLE WINAPI controller_GetUpcomingPriorityBlend(ID3DXAnimationController *self, D3DXEVENTHANDLE after)
{
    return find_upcoming(controller_of(self), nullptr, after);
}

HRESULT WINAPI controller_ValidateEvent(ID3DXAnimationController *self, D3DXEVENTHANDLE handle)
{
    return find_event(controller_of(self), handle) ? S_OK : E_FAIL;
}

HRESULT WINAPI controller_GetEventDesc(ID3DXAnimationController *self, D3DXEVENTHANDLE handle, D3DXEVENT_DESC *desc)
{
    const Event *event = find_event(controller_of(self), handle);
    REJECT_IF(!event || !desc, D3DERR_INVALIDCALL, "the output is NULL, or event %u has ended or never was",
              (unsigned)handle);
    *desc = event->desc;
    return D3D_OK;
}
