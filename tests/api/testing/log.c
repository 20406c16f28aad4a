/* soft9_set_log_callback: which messages reach it, from both libraries. */
#include "tests/support/canvas.h"

#include <d3dx9.h>
#include <soft9.h>
#include <stdio.h>

typedef struct Heard {
    int count;
    Soft9LogLevel level;
    char line[512];
} Heard;

static Heard heard;

static void remember(void *context, Soft9LogLevel level, const char *line)
{
    Heard *last = context;
    last->count++;
    last->level = level;
    snprintf(last->line, sizeof last->line, "%s", line);
}

static void listen_up_to(Soft9LogLevel level)
{
    heard = (Heard){};
    soft9_set_log_callback(remember, &heard, level);
}

static void make_a_bad_call(void)
{
    IDirect3DTexture9 *texture;
    assert_invalid(CreateTexture, 0, 4, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &texture, nullptr);
}

static void a_rejected_call_is_one_warning(void **)
{
    listen_up_to(SOFT9_LOG_WARN);
    DEVICE(BeginScene);
    DEVICE(EndScene);
    assert_int_equal(heard.count, 0);

    make_a_bad_call();
    assert_int_equal(heard.count, 1);
    assert_int_equal(heard.level, SOFT9_LOG_WARN);
    assert_non_null(strstr(heard.line, "CreateTexture"));
}

static void nothing_comes_beyond_the_level_or_after_removal(void **)
{
    listen_up_to(SOFT9_LOG_ERROR);
    make_a_bad_call();
    assert_int_equal(heard.count, 0);

    listen_up_to(SOFT9_LOG_WARN);
    soft9_set_log_callback(nullptr, nullptr, SOFT9_LOG_WARN);
    make_a_bad_call();
    assert_int_equal(heard.count, 0);
}

static void the_trace_can_be_received(void **)
{
    listen_up_to(SOFT9_LOG_TRACE);
    canvas_open(D3DCREATE_HARDWARE_VERTEXPROCESSING);
    SET_RENDER(CULLMODE, D3DCULL_CW);
    assert_int_equal(heard.level, SOFT9_LOG_TRACE);
    assert_non_null(strstr(heard.line, "D3DRS_CULLMODE"));
}

static void d3dx_shares_the_log(void **)
{
    IDirect3DTexture9 *texture;
    listen_up_to(SOFT9_LOG_WARN);
    assert_hr(D3DXCreateTextureFromFileA(canvas, "no such picture.png", &texture), D3DXERR_INVALIDDATA);
    assert_non_null(strstr(heard.line, "no such picture.png"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(a_rejected_call_is_one_warning),
        CANVAS_TEST(nothing_comes_beyond_the_level_or_after_removal),
        CANVAS_TEST(the_trace_can_be_received),
        CANVAS_TEST(d3dx_shares_the_log),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
