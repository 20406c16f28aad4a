/* Events, occlusion counts and timestamps. */
#include "tests/support/canvas.h"

static IDirect3DQuery9 *create_query(D3DQUERYTYPE type)
{
    IDirect3DQuery9 *query = nullptr;
    DEVICE(CreateQuery, type, &query);
    assert_int_equal(IDirect3DQuery9_GetType(query), type);
    return canvas_keep(query);
}

static IDirect3DQuery9 *begin_counting(void)
{
    IDirect3DQuery9 *query = create_query(D3DQUERYTYPE_OCCLUSION);
    assert_ok(IDirect3DQuery9_Issue(query, D3DISSUE_BEGIN));
    return query;
}

static UINT64 end_query(IDirect3DQuery9 *query)
{
    UINT64 data = 0;
    assert_ok(IDirect3DQuery9_Issue(query, D3DISSUE_END));
    assert_ok(IDirect3DQuery9_GetData(query, &data, IDirect3DQuery9_GetDataSize(query), D3DGETDATA_FLUSH));
    return data;
}

static void support_can_be_asked_for(void **state)
{
    IDirect3DQuery9 *query = nullptr;
    DEVICE(CreateQuery, D3DQUERYTYPE_OCCLUSION, nullptr);
    assert_hr(TRY_DEVICE(CreateQuery, D3DQUERYTYPE_VCACHE, nullptr), D3DERR_NOTAVAILABLE);
    assert_hr(TRY_DEVICE(CreateQuery, 1000, &query), D3DERR_NOTAVAILABLE);
}

static void an_event_is_signalled_after_the_draws(void **state)
{
    canvas_fill(0, RED);
    assert_int_equal(end_query(create_query(D3DQUERYTYPE_EVENT)), TRUE);
}

static void occlusion_counts_the_pixels_that_pass(void **state)
{
    canvas_rect(0, 0, 10, 64, 0.25f, RED);
    IDirect3DQuery9 *query = begin_counting();
    SET_RENDER(COLORWRITEENABLE, 0);
    canvas_rect(0, 0, 30, 7, 0.5f, GREEN);
    assert_int_equal(end_query(query), 20 * 7);
}

static void pixels_that_are_covered_later_still_count(void **state)
{
    IDirect3DQuery9 *query = begin_counting();
    for (int layer = 0; layer < 5; layer++)
        canvas_fill(0.9f - 0.1f * (float)layer, RED);
    assert_int_equal(end_query(query), 5 * CANVAS_SIDE * CANVAS_SIDE);
}

static void pixels_that_fail_the_alpha_test_do_not_count(void **state)
{
    SET_RENDER(ALPHATESTENABLE, TRUE);
    SET_RENDER(ALPHAFUNC, D3DCMP_GREATER);
    IDirect3DQuery9 *query = begin_counting();
    canvas_fill(0.5f, 0x00ffffff);
    canvas_rect(0, 0, 3, 3, 0.5f, WHITE);
    assert_int_equal(end_query(query), 9);
}

static void occlusion_counts_samples(void **state)
{
    canvas_use_samples(D3DMULTISAMPLE_4_SAMPLES);
    IDirect3DQuery9 *query = begin_counting();
    canvas_rect(3, 3, 8, 8, 0.5f, RED);
    assert_int_equal(end_query(query), 25 * 4);
}

static void counts_may_overlap_and_span_targets(void **state)
{
    IDirect3DQuery9 *outer = begin_counting();
    canvas_rect(0, 0, 2, 2, 0.5f, RED);
    IDirect3DQuery9 *inner = begin_counting();
    DEVICE(SetRenderTarget, 0, canvas_target(16, D3DFMT_R5G6B5, 0));
    canvas_rect(0, 0, 3, 3, 0.5f, RED);
    assert_int_equal(end_query(outer), 4 + 9);
    canvas_rect(0, 0, 4, 4, 0.5f, RED);
    assert_int_equal(end_query(inner), 9 + 16);
}

static void a_second_begin_starts_again(void **state)
{
    IDirect3DQuery9 *query = begin_counting();
    canvas_fill(0.5f, RED);
    assert_hr(IDirect3DQuery9_GetData(query, nullptr, 0, 0), S_FALSE);
    assert_ok(IDirect3DQuery9_Issue(query, D3DISSUE_BEGIN));
    canvas_rect(0, 0, 2, 2, 0.5f, RED);
    assert_int_equal(end_query(query), 4);
    assert_int_equal(end_query(query), 0);
}

static void a_running_count_may_be_released(void **state)
{
    IDirect3DQuery9 *query = nullptr;
    DEVICE(CreateQuery, D3DQUERYTYPE_OCCLUSION, &query);
    assert_ok(IDirect3DQuery9_Issue(query, D3DISSUE_BEGIN));
    canvas_fill(0.5f, RED);
    assert_int_equal(IDirect3DQuery9_Release(query), 0);
    assert_pixel(5, 5, RED);
}

static void timestamps_never_run_backwards(void **state)
{
    IDirect3DQuery9 *disjoint = create_query(D3DQUERYTYPE_TIMESTAMPDISJOINT);
    assert_ok(IDirect3DQuery9_Issue(disjoint, D3DISSUE_BEGIN));
    UINT64 before = end_query(create_query(D3DQUERYTYPE_TIMESTAMP));
    canvas_fill(0.5f, RED);
    assert_true(end_query(create_query(D3DQUERYTYPE_TIMESTAMP)) >= before);
    assert_int_equal(end_query(create_query(D3DQUERYTYPE_TIMESTAMPFREQ)), 1000000000);
    assert_int_equal(end_query(disjoint), FALSE);
}

static void bad_arguments_are_refused(void **state)
{
    IDirect3DQuery9 *query = create_query(D3DQUERYTYPE_EVENT);
    assert_hr(IDirect3DQuery9_Issue(query, 4), D3DERR_INVALIDCALL);
    assert_hr(IDirect3DQuery9_GetData(query, nullptr, 4, 0), D3DERR_INVALIDCALL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(support_can_be_asked_for),
        CANVAS_TEST(an_event_is_signalled_after_the_draws),
        CANVAS_TEST(occlusion_counts_the_pixels_that_pass),
        CANVAS_TEST(pixels_that_are_covered_later_still_count),
        CANVAS_TEST(pixels_that_fail_the_alpha_test_do_not_count),
        CANVAS_TEST(occlusion_counts_samples),
        CANVAS_TEST(counts_may_overlap_and_span_targets),
        CANVAS_TEST(a_second_begin_starts_again),
        CANVAS_TEST(a_running_count_may_be_released),
        CANVAS_TEST(timestamps_never_run_backwards),
        CANVAS_TEST(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
