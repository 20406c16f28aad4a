/* AnimationSet objects to and from keys. A file puts w first in a rotation, and may hold whole matrices instead. */
#include "d3dx/mesh/animation/files.h"

#include "d3dx/mesh/animation/keys.h"
#include "raster/base/fp_mode.h"

enum { DEFAULT_TICKS_PER_SECOND = 4800, DEFAULT_TRACKS = 2, DEFAULT_EVENTS = 30 };

/* The keyType of an AnimationKey. Exporters write matrices as either of the last two. */
enum { FILE_ROTATION, FILE_SCALE, FILE_TRANSLATION, FILE_MATRIX, FILE_OTHER_MATRIX };

static const DWORD file_types[CHANNEL_COUNT] = {FILE_SCALE, FILE_ROTATION, FILE_TRANSLATION};

bool animation_knows_object(const XObject *object)
{
    return x_is(object, "AnimationSet") || x_is(object, "AnimTicksPerSecond");
}

/* A mirroring matrix gets a negative scale in x. */
static bool add_matrix_key(Animation *animation, float time, const float *values)
{
    Vector rows[4];
    for (size_t i = 0; i < 4; i++)
        memcpy(&rows[i], &values[4 * i], sizeof(Vector));
    float handedness = vector_dot(vector_cross(rows[0], rows[1]), rows[2]) < 0 ? -1 : 1;
    Key scale = {time}, rotation = {time}, translation = {time, {rows[3].x, rows[3].y, rows[3].z}};
    D3DXMATRIX turn = {};
    for (int i = 0; i < 3; i++) {
        float sign = i == 0 ? handedness : 1;
        Vector axis = vector_scale(vector_unit(rows[i]), sign);
        scale.value[i] = sign * vector_length(rows[i]);
        memcpy(turn.m[i], &axis, sizeof axis);
    }
    D3DXQUATERNION quaternion;
    D3DXQuaternionNormalize(&quaternion, D3DXQuaternionRotationMatrix(&quaternion, &turn));
    D3DXQuaternionConjugate((D3DXQUATERNION *)rotation.value, &quaternion);
    return array_push(&animation->channels[CHANNEL_SCALE], scale) &&
           array_push(&animation->channels[CHANNEL_ROTATION], rotation) &&
           array_push(&animation->channels[CHANNEL_TRANSLATION], translation);
}

static bool add_key(Animation *animation, DWORD type, float time, const float *values)
{
    if (type >= FILE_MATRIX)
        return add_matrix_key(animation, time, values);
    if (type == FILE_ROTATION)
        return array_push(&animation->channels[CHANNEL_ROTATION],
                          (Key){time, {values[1], values[2], values[3], values[0]}});
    Channel *channel = &animation->channels[type == FILE_SCALE ? CHANNEL_SCALE : CHANNEL_TRANSLATION];
    return array_push(channel, (Key){time, {values[0], values[1], values[2]}});
}

static HRESULT read_keys(const Loader *loader, const XObject *object, Animation *animation)
{
    Reader data = x_reader(object);
    DWORD type = reader_u32(&data), count = reader_u32(&data);
    REJECT_OBJECT_IF(loader, object, type > FILE_OTHER_MATRIX, "the key type %u of \"%s\" is not from 0 to 4",
                     (unsigned)type, animation->name);
    DWORD needed = type >= FILE_MATRIX ? 16 : type == FILE_ROTATION ? 4 : 3;
    for (DWORD i = 0; i < count; i++) {
        float time = (float)reader_i32(&data), values[16];
        DWORD given = reader_u32(&data);
        REJECT_OBJECT_IF(loader, object, given != needed || !reader_copy(&data, values, needed * sizeof(float)),
                         "key %u of \"%s\" has %u values, not %u", (unsigned)i, animation->name, (unsigned)given,
                         (unsigned)needed);
        if (!add_key(animation, type, time, values))
            return E_OUTOFMEMORY;
    }
    return D3D_OK;
}

/* Several Animation objects for one frame become one animation. */
static HRESULT read_animations(const Loader *loader, const XObject *object, KeySet *set)
{
    SCOPED_ARENA(arena);
    Names animations = {};
    if (!array_reserve(&set->animations, object->child_count))
        return E_OUTOFMEMORY;
    X_FOR_CHILDREN (child, object) {
        const XObject *target = child->first_child;
        while (target && !target->is_reference && !x_is(target, "Frame"))
            target = target->next;
        if (!x_is(child, "Animation") || !target)
            continue;
        Animation *animation = names_look_up(&animations, target->name);
        animation = animation ? animation : key_set_add(set, target->name);
        if (!animation || !names_set(&animations, &arena, target->name, animation))
            return E_OUTOFMEMORY;
        X_FOR_CHILDREN (keys, child)
            if (x_is(keys, "AnimationKey"))
                TRY(read_keys(loader, keys, animation));
    }
    key_set_measure(set);
    return D3D_OK;
}

typedef struct {
    const XObject *object;
    DWORD ticks_per_second;
} FileSet;

static HRESULT load_set(const Loader *loader, FileSet from, ID3DXAnimationController *controller)
{
    SCOPED ID3DXKeyframedAnimationSet *set = nullptr;
    TRY(D3DXCreateKeyframedAnimationSet(from.object->name, from.ticks_per_second, D3DXPLAY_LOOP,
                                        (UINT)MAX(from.object->child_count, 1), 0, nullptr, &set));
    TRY(read_animations(loader, from.object, (KeySet *)set));
    return ID3DXAnimationController_RegisterAnimationSet(controller, (ID3DXAnimationSet *)set);
}

HRESULT animation_load(const Loader *loader, D3DXFRAME *root, ID3DXAnimationController **out)
{
    FP_MODE_SCOPE();
    SCOPED_ARENA(arena);
    const XObject *top = &loader->reader->document.root;
    FileSet *sets = ARENA_NEW_ARRAY(&arena, FileSet, top->child_count);
    if (!sets)
        return E_OUTOFMEMORY;
    DWORD count = 0, ticks = 0;
    X_FOR_CHILDREN (object, top) {
        Reader data = x_reader(object);
        if (x_is(object, "AnimTicksPerSecond"))
            ticks = reader_u32(&data);
        else if (x_is(object, "AnimationSet"))
            sets[count++] = (FileSet){object, ticks ? ticks : DEFAULT_TICKS_PER_SECOND};
        else if (x_is(object, "CompressedAnimationSet"))
            log_warn("%s: %s: skipped \"%s\": soft9 cannot read Windows' compressed animation", loader->home.method,
                     loader->reader->label, object->name);
    }
    if (!count)
        return D3D_OK;
    SCOPED ID3DXAnimationController *controller = nullptr;
    UINT outputs = D3DXFrameNumNamedMatrices(root);
    TRY(D3DXCreateAnimationController(MAX(outputs, 1), count, DEFAULT_TRACKS, DEFAULT_EVENTS, &controller));
    TRY(D3DXFrameRegisterNamedMatrices(root, controller));
    /* Programs that pick sets by number rely on Windows' order, which is the reverse of the file's. */
    while (count)
        TRY(load_set(loader, sets[--count], controller));
    *out = d3dx_retain(controller);
    return D3D_OK;
}

static HRESULT save_animation(XRecorder *recorder, XObject *parent, const Animation *animation, double time_scale)
{
    XObject *object;
    TRY(x_record_add(recorder, parent, "Animation", nullptr, &object));
    TRY(x_saver_add_reference(recorder->saver, object, animation->name, nullptr));
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
        const Channel *channel = &animation->channels[kind];
        if (!channel->count)
            continue;
        x_record_dword(recorder, file_types[kind]);
        x_record_dword(recorder, (DWORD)channel->count);
        for (const Key *key = channel->items; key < channel->items + channel->count; key++) {
            double tick = floor(key->time * time_scale + 0.5);
            x_record_dword(recorder, (DWORD)(int32_t)CLAMP(tick, INT32_MIN, INT32_MAX));
            x_record_dword(recorder, kind == CHANNEL_ROTATION ? 4 : 3);
            if (kind == CHANNEL_ROTATION)
                x_record_bytes(recorder, &key->value[3], sizeof(float));
            x_record_bytes(recorder, key->value, 3 * sizeof(float));
        }
        TRY(x_record_add(recorder, object, "AnimationKey", nullptr, nullptr));
    }
    return D3D_OK;
}

static bool has_whole_ticks(const KeySet *set)
{
    for (size_t i = 0; i < set->animations.count; i++)
        for (const Channel *channel = set->animations.items[i].channels;
             channel < set->animations.items[i].channels + CHANNEL_COUNT; channel++)
            for (size_t k = 0; k < channel->count; k++)
                if (channel->items[k].time != floorf(channel->items[k].time))
                    return false;
    return set->ticks_per_second == floor(set->ticks_per_second) && set->ticks_per_second <= INT32_MAX;
}

/* A file has only whole ticks, so a set with fractions is saved at a finer rate. Animations of frames that the file
 * lacks are left out, since their references could not be read. */
static HRESULT save_set(XRecorder *recorder, const KeySet *set)
{
    FP_MODE_SCOPE();
    XDocument *document = &recorder->saver->document;
    DWORD ticks = has_whole_ticks(set) ? (DWORD)set->ticks_per_second : DEFAULT_TICKS_PER_SECOND;
    XObject *object;
    x_record_dword(recorder, ticks);
    TRY(x_record_add(recorder, &document->root, "AnimTicksPerSecond", nullptr, nullptr));
    TRY(x_record_add(recorder, &document->root, "AnimationSet", set->name, &object));
    for (size_t i = 0; i < set->animations.count; i++) {
        const Animation *animation = &set->animations.items[i];
        if (names_look_up(&document->objects, animation->name))
            TRY(save_animation(recorder, object, animation, ticks / set->ticks_per_second));
        else
            log_warn("%s: left out the animation of \"%s\", which is no frame", recorder->method, animation->name);
    }
    return D3D_OK;
}

HRESULT animation_save(XRecorder *recorder, ID3DXAnimationController *controller)
{
    for (UINT i = ID3DXAnimationController_GetNumAnimationSets(controller); i-- > 0;) {
        SCOPED ID3DXAnimationSet *set = nullptr;
        TRY(ID3DXAnimationController_GetAnimationSet(controller, i, &set));
        REJECT_IF_IN(recorder->method, !key_set_of(set), D3DERR_INVALIDCALL,
                     "animation set %u is the application's own, and has no keys to save", i);
        TRY(save_set(recorder, key_set_of(set)));
    }
    return D3D_OK;
}
