/* Animation sets, and the controller's tracks, events and callbacks. */
#include "tests/api/mesh/kit.h"

static ID3DXAnimationController *controller;
static D3DXVECTOR3 place;
static char heard_callbacks[16];

/* Over 2 seconds, "Body" moves from x = `from` to x = `from` + 20. Callbacks a and b come at 0.5 and 1.5 seconds. */
static ID3DXKeyframedAnimationSet *slide(const char *name, float from, D3DXPLAYBACK_TYPE playback)
{
    const D3DXKEY_CALLBACK callbacks[] = {{5, "a"}, {15, "b"}};
    const D3DXKEY_VECTOR3 keys[] = {{0, {from}}, {10, {from + 10}}, {20, {from + 20}}};
    ID3DXKeyframedAnimationSet *set;
    assert_ok(D3DXCreateKeyframedAnimationSet(name, 10, playback, 2, 2, callbacks, &set));
    CALL(set, RegisterAnimationSRTKeys, "Body", 0, 0, 3, nullptr, nullptr, keys, nullptr);
    return canvas_keep(set);
}

static int setup(void **state)
{
    canvas_setup(state);
    assert_ok(D3DXCreateAnimationController(1, 2, 2, 4, &controller));
    canvas_keep(controller);
    CALL(controller, RegisterAnimationOutput, "Body", nullptr, nullptr, nullptr, &place);
    CALL(controller, RegisterAnimationSet, (ID3DXAnimationSet *)slide("Near", 0, D3DXPLAY_LOOP));
    return 0;
}

static HRESULT WINAPI handle(ID3DXAnimationCallbackHandler *self, UINT track, void *data)
{
    strcat(heard_callbacks, data);
    return D3D_OK;
}

static void assert_step(double seconds, float x, const char *callbacks)
{
    ID3DXAnimationCallbackHandler handler = {&(ID3DXAnimationCallbackHandlerVtbl){handle}};
    *heard_callbacks = 0;
    CALL(controller, AdvanceTime, seconds, callbacks ? &handler : nullptr);
    assert_vector(&place, x, 0, 0);
    assert_string_equal(heard_callbacks, callbacks ? callbacks : "");
}

static void each_playback_type_meets_its_callbacks_once(void **state)
{
    assert_step(0.5, 5, "a");
    assert_step(0.5, 10, "");
    assert_step(1.75, 7.5f, "ba");
    CALL(controller, SetTrackSpeed, 0, -1);
    assert_step(1.5, 12.5f, "ab");
    CALL(controller, SetTrackDesc, 0, &(D3DXTRACK_DESC){.Weight = 1, .Speed = 1, .Enable = TRUE});
    CALL(controller, SetTrackAnimationSet, 0, (ID3DXAnimationSet *)slide("", 0, D3DXPLAY_PINGPONG));
    assert_step(3.75, 2.5f, "abba");
    CALL(controller, SetTrackAnimationSet, 0, (ID3DXAnimationSet *)slide("", 0, D3DXPLAY_ONCE));
    CALL(controller, SetTrackPosition, 0, 1);
    assert_step(9, 20, "b");
    assert_refused(TRY_CALL(controller, AdvanceTime, -1, nullptr), "negative");
}

static void tracks_blend_by_weight_and_priority(void **state)
{
    CALL(controller, SetTrackAnimationSet, 1, (ID3DXAnimationSet *)slide("Far", 100, D3DXPLAY_LOOP));
    assert_step(0, 0, nullptr);
    CALL(controller, SetTrackEnable, 1, TRUE);
    CALL(controller, SetTrackWeight, 0, 0.75f);
    CALL(controller, SetTrackWeight, 1, 0.25f);
    assert_step(1, 35, nullptr);
    CALL(controller, SetTrackPriority, 1, D3DXPRIORITY_HIGH);
    CALL(controller, SetPriorityBlend, 0.9f);
    assert_step(0, 100, nullptr);
    assert_refused(TRY_CALL(controller, SetTrackEnable, 2, TRUE), "no track 2");
}

static void events_give_one_result_whatever_the_step(void **state)
{
    for (int steps = 1; steps <= 8; steps *= 8) {
        D3DXTRACK_DESC desc;
        CALL(controller, ResetTime);
        TRY_CALL(controller, KeyTrackPosition, 0, 0.25, 0);
        TRY_CALL(controller, KeyTrackSpeed, 0, 1, 0, 0, D3DXTRANSITION_LINEAR);
        TRY_CALL(controller, KeyTrackSpeed, 0, 0, 0.5, 1, D3DXTRANSITION_EASEINEASEOUT);
        TRY_CALL(controller, KeyTrackEnable, 1, TRUE, 1.75);
        assert_rejected(TRY_CALL(controller, KeyTrackEnable, 0, FALSE, 9), 0, "created for 4 events");
        for (int i = 0; i < steps; i++)
            CALL(controller, AdvanceTime, 2.0 / steps, nullptr);
        assert_vector(&place, 12.5f, 0, 0);
        CALL(controller, GetTrackDesc, 1, &desc);
        assert_true(desc.Enable && TRY_CALL(controller, GetTime) == 2);
    }
}

static void events_can_be_listed_replaced_and_removed(void **state)
{
    D3DXEVENTHANDLE late = TRY_CALL(controller, KeyTrackWeight, 0, 0.5f, 2, 2, D3DXTRANSITION_LINEAR);
    D3DXEVENTHANDLE early = TRY_CALL(controller, KeyTrackWeight, 0, 0, 0, 8, D3DXTRANSITION_LINEAR);
    D3DXEVENTHANDLE blend = TRY_CALL(controller, KeyPriorityBlend, 1, 1, 4, D3DXTRANSITION_LINEAR);
    D3DXEVENT_DESC event;
    D3DXTRACK_DESC track;
    assert_int_equal(TRY_CALL(controller, GetUpcomingTrackEvent, 0, 0), early);
    assert_int_equal(TRY_CALL(controller, GetUpcomingTrackEvent, 0, early), late);
    assert_int_equal(TRY_CALL(controller, GetUpcomingPriorityBlend, 0), blend);
    CALL(controller, AdvanceTime, 3, nullptr);
    CALL(controller, GetTrackDesc, 0, &track);
    assert_true(track.Weight == 0.625f && TRY_CALL(controller, GetPriorityBlend) == 0.5f);
    assert_int_equal(TRY_CALL(controller, GetCurrentTrackEvent, 0, D3DXEVENT_TRACKWEIGHT), late);
    assert_int_equal(TRY_CALL(controller, GetCurrentPriorityBlend), blend);
    assert_refused(TRY_CALL(controller, UnkeyEvent, early), "has ended");
    CALL(controller, UnkeyAllTrackEvents, 0);
    assert_hr(TRY_CALL(controller, ValidateEvent, late), E_FAIL);
    CALL(controller, GetEventDesc, blend, &event);
    assert_true(event.Duration == 4);
    CALL(controller, UnkeyAllPriorityBlends);
    assert_hr(TRY_CALL(controller, ValidateEvent, blend), E_FAIL);
    CALL(controller, UnkeyEvent, TRY_CALL(controller, KeyTrackEnable, 0, FALSE, 3));
    assert_step(0.5, 15, nullptr);
}

static void a_clone_plays_on_by_itself(void **state)
{
    ID3DXAnimationController *original = controller;
    ID3DXAnimationSet *set, *on_track;
    TRY_CALL(original, KeyTrackPosition, 0, 0, 1);
    assert_step(0.5, 5, nullptr);
    CALL(original, CloneAnimationController, 5, 6, 7, 8, &controller);
    canvas_keep(controller);
    assert_true(TRY_CALL(controller, GetMaxNumAnimationOutputs) == 5 && TRY_CALL(controller, GetMaxNumTracks) == 7);
    assert_true(TRY_CALL(controller, GetMaxNumAnimationSets) == 6 && TRY_CALL(controller, GetMaxNumEvents) == 8);
    assert_step(0.75, 2.5f, nullptr);
    assert_true(TRY_CALL(original, GetTime) == 0.5);
    CALL(controller, GetAnimationSetByName, "Near", &set);
    CALL(controller, UnregisterAnimationSet, canvas_keep(set));
    CALL(controller, GetTrackAnimationSet, 0, &on_track);
    assert_true(!on_track && !TRY_CALL(controller, GetNumAnimationSets));
    assert_rejected(TRY_CALL(controller, GetAnimationSetByName, "Near", &set), D3DERR_NOTFOUND, "Near");
}

static void keys_can_be_read_and_edited(void **state)
{
    ID3DXKeyframedAnimationSet *set = slide("Slide", 0, D3DXPLAY_ONCE);
    const D3DXKEY_QUATERNION turns[] = {{0, {0, 0, 0, 1}}, {40, {0, 0, 1, 0}}};
    D3DXKEY_VECTOR3 keys[3];
    D3DXKEY_CALLBACK callbacks[2];
    D3DXQUATERNION rotation;
    DWORD number;
    CALL(set, RegisterAnimationSRTKeys, "Head", 1, 2, 0, &(D3DXKEY_VECTOR3){0, {2, 2, 2}}, turns, nullptr, &number);
    assert_true(TRY_CALL(set, GetPeriod) == 4 && TRY_CALL(set, GetNumRotationKeys, number) == 2);
    CALL(set, GetSRT, 2, number, &place, &rotation, nullptr);
    assert_vector((D3DXVECTOR3 *)&rotation, 0, 0, sqrtf(0.5f));
    assert_vector(&place, 2, 2, 2);
    assert_rejected(TRY_CALL(set, UnregisterScaleKey, number, 0), D3DXERR_CANNOTREMOVELASTITEM, "only key");
    CALL(set, GetAnimationIndexByName, "Head", &number);
    CALL(set, UnregisterAnimation, number);
    CALL(set, UnregisterTranslationKey, 0, 1);
    CALL(set, SetTranslationKey, 0, 1, &(D3DXKEY_VECTOR3){30, {6}});
    CALL(set, GetTranslationKeys, 0, keys);
    CALL(set, GetTranslationKey, 0, 1, &keys[2]);
    assert_true(keys[1].Time == 30 && keys[2].Value.x == 6 && TRY_CALL(set, GetPeriod) == 3);
    CALL(set, GetCallbackKey, 0, callbacks);
    CALL(set, SetCallbackKey, 1, callbacks);
    CALL(set, GetCallbackKeys, callbacks);
    assert_true(callbacks[1].Time == 5 && TRY_CALL(set, GetNumCallbackKeys) == 2);
    assert_true(TRY_CALL(set, GetPlaybackType) == D3DXPLAY_ONCE && TRY_CALL(set, GetSourceTicksPerSecond) == 10);
}

static void a_compressed_set_is_smaller_and_plays_nearly_the_same(void **state)
{
    ID3DXKeyframedAnimationSet *set;
    ID3DXCompressedAnimationSet *compressed;
    ID3DXBuffer *data, *again;
    D3DXKEY_VECTOR3 keys[101];
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        keys[i] = (D3DXKEY_VECTOR3){(float)i, {(float)(i * i) / 100}};
    assert_ok(D3DXCreateKeyframedAnimationSet("Fall", 1, D3DXPLAY_ONCE, 1, 0, nullptr, &set));
    CALL(set, RegisterAnimationSRTKeys, "Body", 0, 0, COUNT_OF(keys), nullptr, nullptr, keys, nullptr);
    CALL(set, Compress, 0, 0.1f, nullptr, &data);
    canvas_keep(set);
    canvas_keep(data);
    assert_in_range(ID3DXBuffer_GetBufferSize(data), 1, sizeof keys / 5);
    assert_ok(D3DXCreateCompressedAnimationSet("Fall", 1, D3DXPLAY_ONCE, data, 0, nullptr, &compressed));
    CALL(controller, SetTrackAnimationSet, 0, canvas_keep(compressed));
    for (size_t i = 1; i < COUNT_OF(keys); i++) {
        CALL(controller, AdvanceTime, 1, nullptr);
        assert_float_equal(place.x, keys[i].Value.x, 0.5);
    }
    CALL(compressed, GetCompressedData, &again);
    assert_ptr_equal(canvas_keep(again), data);
    *(char *)bytes_of(data) = 0;
    assert_rejected(D3DXCreateCompressedAnimationSet("", 1, 0, data, 0, nullptr, &compressed), D3DXERR_INVALIDDATA,
                    "does not come from");
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, setup, canvas_teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_playback_type_meets_its_callbacks_once),
        TEST(tracks_blend_by_weight_and_priority),
        TEST(events_give_one_result_whatever_the_step),
        TEST(events_can_be_listed_replaced_and_removed),
        TEST(a_clone_plays_on_by_itself),
        TEST(keys_can_be_read_and_edited),
        TEST(a_compressed_set_is_smaller_and_plays_nearly_the_same),
    };
    return cmocka_run_group_tests(tests, share_the_log, nullptr);
}
