/* Which pixels a triangle, a line and a point cover; culling, clipping and the viewport. */
#include <math.h>

#include "raster/base/macros.h"
#include "tests/support/canvas.h"

enum { ALL = CANVAS_SIDE * CANVAS_SIDE };

#define AT(x, y, colour) ((ScreenVertex){x, y, 0.5f, 1, colour, 0, 0})

static void draw(D3DPRIMITIVETYPE type, UINT count, const ScreenVertex *vertices)
{
    DEVICE(SetFVF, SCREEN_FVF);
    DEVICE(DrawPrimitiveUP, type, count, vertices, sizeof *vertices);
}

/* Draws a white strip of two triangles from clip-space positions. */
static void draw_clip_space(const float positions[4][4])
{
    canvas_vertex_shader("vs_1_1\n dcl_position v0\n def c0, 1, 1, 1, 1\n mov oPos, v0\n mov oD0, c0");
    DEVICE(SetFVF, D3DFVF_XYZW);
    DEVICE(DrawPrimitiveUP, D3DPT_TRIANGLESTRIP, 2, positions, sizeof *positions);
}

static const float whole_view[4][4] = {{-1, 1, 0, 1}, {1, 1, 0, 1}, {-1, -1, 0, 1}, {1, -1, 0, 1}};

static void top_and_left_edges_own_their_pixels(void **state)
{
    const ScreenVertex halves[] = {AT(0, 0, RED),   AT(5, 0, RED),   AT(5, 5, RED),
                                   AT(0, 5, GREEN), AT(0, 0, GREEN), AT(5, 5, GREEN)};
    draw(D3DPT_TRIANGLELIST, 2, halves);
    assert_int_equal(canvas_count(RED), 15);
    assert_int_equal(canvas_count(GREEN), 10);
}

static void vertices_have_eight_bits_below_the_pixel(void **state)
{
    const float past = 2 + 1.0f / 256;
    const ScreenVertex strip[] = {AT(past, 0, RED), AT(past + 4, 0, RED), AT(past, 1, RED), AT(past + 4, 1, RED)};
    draw(D3DPT_TRIANGLESTRIP, 2, strip);
    assert_pixel(2, 0, BLACK);
    assert_pixel(6, 0, RED);
}

static void a_fan_covers_each_pixel_once(void **state)
{
    enum { EACH_SIDE = 50, SPOKES = 4 * EACH_SIDE };
    const D3DCOLOR step = 0x00010101;
    ScreenVertex fan[SPOKES + 2] = {AT(20.3f, 41, step)};
    for (int i = 0; i <= SPOKES; i++) {
        float along = -3 + 70.0f / EACH_SIDE * (float)(i % EACH_SIDE);
        const float rim[4][2] = {{along, -3}, {67, along}, {64 - along, 67}, {-3, 64 - along}};
        fan[i + 1] = AT(rim[i / EACH_SIDE % 4][0], rim[i / EACH_SIDE % 4][1], step);
    }
    SET_RENDER(ALPHABLENDENABLE, TRUE);
    SET_RENDER(DESTBLEND, D3DBLEND_ONE);
    draw(D3DPT_TRIANGLEFAN, SPOKES, fan);
    assert_int_equal(canvas_count(BLACK + step), ALL);
}

static void culling_follows_the_winding_of_each_strip_triangle(void **state)
{
    SET_RENDER(CULLMODE, D3DCULL_CW);
    canvas_fill(0.5f, RED);
    assert_int_equal(canvas_count(RED), 0);
    SET_RENDER(CULLMODE, D3DCULL_CCW);
    canvas_fill(0.5f, RED);
    assert_int_equal(canvas_count(RED), ALL);
}

static void flat_shading_takes_the_first_vertex_but_the_second_of_a_fan(void **state)
{
    SET_RENDER(SHADEMODE, D3DSHADE_FLAT);
    draw(D3DPT_TRIANGLESTRIP, 2, (ScreenVertex[]){AT(0, 0, RED), AT(64, 0, GREEN), AT(0, 64, BLUE), AT(64, 64, WHITE)});
    assert_pixel(9, 9, RED);
    assert_pixel(55, 55, GREEN);
    draw(D3DPT_TRIANGLEFAN, 2, (ScreenVertex[]){AT(0, 0, RED), AT(64, 0, GREEN), AT(64, 64, BLUE), AT(0, 64, WHITE)});
    assert_pixel(55, 9, GREEN);
    assert_pixel(9, 55, BLUE);
}

static void the_viewport_places_and_cuts(void **state)
{
    DEVICE(SetViewport, &(D3DVIEWPORT9){10, 20, 30, 5, 0, 1});
    draw_clip_space(whole_view);
    assert_int_equal(canvas_count(WHITE), 150);
    assert_pixel(10, 20, WHITE);
    DEVICE(SetVertexShader, nullptr);
    canvas_fill(0, RED);
    assert_int_equal(canvas_count(RED), 150);
}

static void a_viewport_may_pass_the_target(void **state)
{
    DEVICE(SetViewport, &(D3DVIEWPORT9){60, 0, 4000, 4000, 0, 1});
    draw_clip_space(whole_view);
    assert_int_equal(canvas_count(WHITE), 4 * CANVAS_SIDE);
}

static void the_scissor_cuts_when_it_is_on(void **state)
{
    DEVICE(SetScissorRect, &(RECT){-9, 3, 7, 6});
    canvas_fill(0, RED);
    SET_RENDER(SCISSORTESTENABLE, TRUE);
    canvas_fill(0, GREEN);
    assert_int_equal(canvas_count(GREEN), 21);
    assert_int_equal(canvas_count(RED), ALL - 21);
}

static void the_near_and_far_planes_clip(void **state)
{
    /* Depth runs from 0 to 1 between x = 15.5 and x = 47.5. */
    const float left = -15.5f / 32;
    draw_clip_space((float[4][4]){{-1, 1, left, 1}, {1, 1, left + 2, 1}, {-1, -1, left, 1}, {1, -1, left + 2, 1}});
    assert_int_equal(canvas_count(WHITE), 32 * CANVAS_SIDE);
    assert_pixel(16, 9, WHITE);
}

static void a_floor_may_pass_behind_the_eye(void **state)
{
    draw_clip_space(
        (float[4][4]){{-1e4f, -1, 999, 1000}, {1e4f, -1, 999, 1000}, {-1e4f, -1, -11, -10}, {1e4f, -1, -11, -10}});
    assert_int_equal(canvas_count(WHITE), 31 * CANVAS_SIDE);
    assert_pixel(0, 32, BLACK);
}

static void huge_triangles_fill_the_view(void **state)
{
    draw(D3DPT_TRIANGLELIST, 1, (ScreenVertex[]){AT(-1e6f, -1e6f, RED), AT(4e6f, -1e6f, RED), AT(-1e6f, 4e6f, RED)});
    assert_int_equal(canvas_count(RED), ALL);
}

static void triangles_without_area_or_number_draw_nothing(void **state)
{
    const ScreenVertex triangles[] = {
        AT(1, 1, RED), AT(9, 9, RED), AT(30, 30, RED), AT(0, 0, RED), AT(NAN, 0, RED), AT(0, 60, RED),
    };
    SET_RENDER(CULLMODE, D3DCULL_NONE);
    draw(D3DPT_TRIANGLELIST, 2, triangles);
    assert_int_equal(canvas_count(BLACK), ALL);
}

/* Clipping and lines mix the vertices' values, which turns infinity into NaN. */
static void zero_times_an_infinite_varying_is_zero_after_clipping(void **state)
{
    const float corners[3][5] = {{0, 0, 0.5f, INFINITY}, {0, 1, -1, INFINITY}, {1, 0, -1, INFINITY}};
    canvas_vertex_shader("vs_2_0\n dcl_position v0\n dcl_texcoord v1\n mov oPos, v0\n mov oT0, v1");
    canvas_pixel_shader("ps_2_0\n def c1, 1, 1, 1, 1\n dcl t0.x\n mul r0, t0.x, c0\n add r0, r0, c1\n mov oC0, r0");
    DEVICE(SetFVF, D3DFVF_XYZ | D3DFVF_TEX1);
    for (D3DPRIMITIVETYPE type = D3DPT_LINESTRIP; type <= D3DPT_TRIANGLELIST; type++) {
        DEVICE(Clear, 0, nullptr, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, RED, 1, 0);
        for (int again = 0; again < 3; again++)
            DEVICE(DrawPrimitiveUP, type, 1, corners, sizeof *corners);
        assert_pixel(32, 28, WHITE);
    }
}

static void a_line_has_its_last_pixel_on_request(void **state)
{
    const int ends[][2] = {{40, 30}, {20, 30}, {30, 40}, {30, 20}, {40, 40}, {20, 33}, {27, 20}};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        for (int last = 0; last < 2; last++) {
            canvas_clear();
            SET_RENDER(LASTPIXEL, last);
            draw(D3DPT_LINELIST, 1, (ScreenVertex[]){AT(30, 30, RED), AT(ends[i][0], ends[i][1], RED)});
            assert_int_equal(canvas_count(RED), 10 + last);
            assert_pixel(30, 30, RED);
            assert_pixel(ends[i][0], ends[i][1], last ? RED : BLACK);
        }
    }
}

static void a_line_interpolates_along_its_length(void **state)
{
    draw(D3DPT_LINESTRIP, 1, (ScreenVertex[]){AT(0, 5, RED), AT(60, 5, BLUE)});
    assert_pixel_near(20, 5, 0xffaa0055, 1);
}

static void fill_modes_draw_edges_and_corners(void **state)
{
    const ScreenVertex triangle[] = {AT(10, 10, RED), AT(20, 10, RED), AT(10, 20, RED)};
    SET_RENDER(FILLMODE, D3DFILL_POINT);
    draw(D3DPT_TRIANGLELIST, 1, triangle);
    assert_int_equal(canvas_count(RED), 3);
    SET_RENDER(FILLMODE, D3DFILL_WIREFRAME);
    draw(D3DPT_TRIANGLELIST, 1, triangle);
    assert_int_equal(canvas_count(RED), 30);

    canvas_clear();
    SET_RENDER(CULLMODE, D3DCULL_CW);
    draw(D3DPT_TRIANGLELIST, 1, triangle);
    assert_int_equal(canvas_count(RED), 0);
}

static void a_point_is_a_square_of_limited_size(void **state)
{
    SET_RENDER(POINTSIZE, float_bits(15));
    draw(D3DPT_POINTLIST, 1, &AT(30, 30, RED));
    assert_int_equal(canvas_count(RED), 225);
    SET_RENDER(POINTSIZE_MAX, float_bits(4));
    draw(D3DPT_POINTLIST, 1, &AT(30, 30, GREEN));
    assert_int_equal(canvas_count(GREEN), 16);
    assert_pixel(28, 28, GREEN);
}

static void a_sprite_shows_its_whole_texture(void **state)
{
    DEVICE(SetTexture, 0, canvas_texture(2, 2, (D3DCOLOR[]){RED, GREEN, BLUE, WHITE}));
    SET_RENDER(POINTSIZE, float_bits(8));
    draw(D3DPT_POINTLIST, 1, &AT(9.5f, 9.5f, WHITE));
    assert_int_equal(canvas_count(RED), 64);
    SET_RENDER(POINTSPRITEENABLE, TRUE);
    draw(D3DPT_POINTLIST, 1, &AT(9.5f, 9.5f, WHITE));
    assert_int_equal(canvas_count(RED), 16);
    assert_pixel(12, 7, GREEN);
    assert_pixel(7, 12, BLUE);
}

static void colours_are_interpolated_in_perspective(void **state)
{
    const ScreenVertex strip[] = {
        {0, 0, 0, 1, BLACK}, {64, 0, 0, 0.25f, RED}, {0, 64, 0, 1, BLACK}, {64, 64, 0, 0.25f, RED}};
    draw(D3DPT_TRIANGLESTRIP, 2, strip);
    assert_pixel_near(32, 10, 0xff330000, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(top_and_left_edges_own_their_pixels),
        CANVAS_TEST(vertices_have_eight_bits_below_the_pixel),
        CANVAS_TEST(a_fan_covers_each_pixel_once),
        CANVAS_TEST(culling_follows_the_winding_of_each_strip_triangle),
        CANVAS_TEST(flat_shading_takes_the_first_vertex_but_the_second_of_a_fan),
        CANVAS_TEST(the_viewport_places_and_cuts),
        CANVAS_TEST(a_viewport_may_pass_the_target),
        CANVAS_TEST(the_scissor_cuts_when_it_is_on),
        CANVAS_TEST(the_near_and_far_planes_clip),
        CANVAS_TEST(a_floor_may_pass_behind_the_eye),
        CANVAS_TEST(huge_triangles_fill_the_view),
        CANVAS_TEST(triangles_without_area_or_number_draw_nothing),
        CANVAS_TEST(zero_times_an_infinite_varying_is_zero_after_clipping),
        CANVAS_TEST(a_line_has_its_last_pixel_on_request),
        CANVAS_TEST(a_line_interpolates_along_its_length),
        CANVAS_TEST(fill_modes_draw_edges_and_corners),
        CANVAS_TEST(a_point_is_a_square_of_limited_size),
        CANVAS_TEST(a_sprite_shows_its_whole_texture),
        CANVAS_TEST(colours_are_interpolated_in_perspective),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
