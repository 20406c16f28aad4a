/* AdvanceTime moves the tracks from one event to the next, blends their poses into the outputs, and only then calls
 * the handler, which is therefore free to change the controller. */
#include "d3dx/mesh/animation/controller.h"

#include "raster/base/fp_mode.h"
#include "raster/base/log.h"

/* Bounds the work when a short loop is played through a huge step. */
enum { MAX_CALLBACKS_A_STEP = 65536 };

typedef struct {
    double time;
    size_t order;
    UINT track;
    void *data;
} Callback;

typedef ARRAY(Callback) Callbacks;

static bool collect_callbacks(const Controller *controller, UINT number, double travel, double seconds,
                              Callbacks *callbacks)
{
    const Track *track = &controller->tracks[number];
    DWORD flags = travel < 0 ? D3DXCALLBACK_SEARCH_BEHIND_INITIAL_POSITION : 0;
    flags |= track->has_moved ? D3DXCALLBACK_SEARCH_EXCLUDING_INITIAL_POSITION : 0;
    double start = track->desc.Position, end = start + travel, position = start;
    void *data;
    while (callbacks->count < MAX_CALLBACKS_A_STEP &&
           ID3DXAnimationSet_GetCallback(track->set, position, flags, &position, &data) == S_OK &&
           (travel < 0 ? position >= end : position <= end)) {
        Callback callback = {controller->time + (position - start) / travel * seconds, callbacks->count, number, data};
        if (!array_push(callbacks, callback))
            return false;
        flags |= D3DXCALLBACK_SEARCH_EXCLUDING_INITIAL_POSITION;
    }
    return true;
}

static bool move_tracks(Controller *controller, double seconds, Callbacks *callbacks)
{
    bool collected = true;
    events_apply(controller);
    for (double end = controller->time + seconds; controller->time < end; events_apply(controller)) {
        double next = events_next_change(controller, end);
        for (UINT i = 0; i < controller->max_tracks; i++) {
            Track *track = &controller->tracks[i];
            double travel = track->desc.Enable ? events_track_travel(controller, i, next) : 0;
            if (callbacks && track->set && travel != 0)
                collected &= collect_callbacks(controller, i, travel, next - controller->time, callbacks);
            track->desc.Position += travel;
            track->has_moved |= travel != 0;
        }
        controller->time = next;
    }
    return collected;
}

/* Of q and -q, the one nearer the sum joins it. */
static void add_pose(Pose *sum, const Pose *pose, float weight)
{
    const D3DXQUATERNION *from = &pose->rotation;
    D3DXQUATERNION *to = &sum->rotation;
    float turn = D3DXQuaternionDot(to, from) < 0 ? -weight : weight;
    *to = (D3DXQUATERNION){to->x + from->x * turn, to->y + from->y * turn, to->z + from->z * turn,
                           to->w + from->w * turn};
    sum->scale = vector_add(sum->scale, vector_scale(pose->scale, weight));
    sum->translation = vector_add(sum->translation, vector_scale(pose->translation, weight));
    sum->weight += weight;
}

static void add_track(const Controller *controller, const Track *track)
{
    ID3DXAnimationSet *set = track->set;
    double position = ID3DXAnimationSet_GetPeriodicPosition(set, track->desc.Position);
    for (UINT i = 0, count = ID3DXAnimationSet_GetNumAnimations(set); i < count; i++) {
        const char *name = nullptr;
        ID3DXAnimationSet_GetAnimationNameByIndex(set, i, &name);
        Output *output = name ? names_look_up(&controller->output_names, name) : nullptr;
        Pose pose;
        if (output &&
            SUCCEEDED(ID3DXAnimationSet_GetSRT(set, position, i, &pose.scale, &pose.rotation, &pose.translation)))
            add_pose(&output->sums[track->desc.Priority == D3DXPRIORITY_HIGH], &pose, track->desc.Weight);
    }
}

static void write_matrix(D3DXMATRIX *matrix, const Pose *pose)
{
    const float scales[3] = {pose->scale.x, pose->scale.y, pose->scale.z};
    D3DXQUATERNION rotation;
    D3DXMatrixRotationQuaternion(matrix, D3DXQuaternionConjugate(&rotation, &pose->rotation));
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            matrix->m[row][column] *= scales[row];
    memcpy(matrix->m[3], &pose->translation, sizeof pose->translation);
}

/* Weights count relative to the others of their priority. The blend matters only where both priorities animate. */
static void write_output(Output *output, float blend)
{
    const Pose *low = &output->sums[0], *high = &output->sums[1];
    Pose pose = {};
    if (low->weight > 0)
        add_pose(&pose, low, (high->weight > 0 ? 1 - blend : 1) / low->weight);
    if (high->weight > 0)
        add_pose(&pose, high, (low->weight > 0 ? blend : 1) / high->weight);
    if (low->weight > 0 || high->weight > 0) {
        D3DXQuaternionNormalize(&pose.rotation, &pose.rotation);
        if (output->matrix)
            write_matrix(output->matrix, &pose);
        if (output->scale)
            *output->scale = pose.scale;
        if (output->rotation)
            *output->rotation = pose.rotation;
        if (output->translation)
            *output->translation = pose.translation;
    }
    memset(output->sums, 0, sizeof output->sums);
}

static int compare_callbacks(const void *a, const void *b)
{
    const Callback *first = a, *second = b;
    return first->time < second->time ? -1 : first->time > second->time ? 1 : first->order < second->order ? -1 : 1;
}

static HRESULT advance(Controller *controller, double seconds, Callbacks *callbacks)
{
    FP_MODE_SCOPE();
    FP_MODE_PIN(seconds);
    bool collected = move_tracks(controller, seconds, callbacks);
    for (const Track *track = controller->tracks; track < controller->tracks + controller->max_tracks; track++)
        if (track->desc.Enable && track->set && track->desc.Weight > 0)
            add_track(controller, track);
    for (Output *output = controller->outputs; output; output = output->next)
        write_output(output, controller->priority_blend);
    return collected ? D3D_OK : E_OUTOFMEMORY;
}

HRESULT WINAPI controller_AdvanceTime(ID3DXAnimationController *self, double seconds,
                                      ID3DXAnimationCallbackHandler *handler)
{
    REJECT_IF(!(seconds >= 0) || isinf(seconds), D3DERR_INVALIDCALL,
              "the step is negative or not finite; a negative track speed plays backwards");
    Callbacks callbacks = {};
    HRESULT result = advance(controller_of(self), seconds, handler ? &callbacks : nullptr);
    if (callbacks.count)
        qsort(callbacks.items, callbacks.count, sizeof(Callback), compare_callbacks);
    for (size_t i = 0; i < callbacks.count && SUCCEEDED(result); i++)
        result =
            ID3DXAnimationCallbackHandler_HandleCallback(handler, callbacks.items[i].track, callbacks.items[i].data);
    array_free(&callbacks);
    return result;
}
