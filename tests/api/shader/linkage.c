/* How values pass from vertices to pixels, and how programs follow changes of state. */
#include "tests/api/shader/probe.h"

#define VS_2 "vs_2_0\n dcl_position v0\n mov oPos, v0\n"
#define VS_3 "vs_3_0\n dcl_position v0\n dcl_position o0\n mov o0, v0\n"
#define SHOW(name) "ps_2_0\n dcl " name "\n mov oC0, " name

static void unwritten_results_have_defaults(void **state)
{
    use_shaders(VS_2, SHOW("v0"));
    assert_draws(1, 1, 1, 1);
    use_shaders(VS_2, SHOW("v1"));
    assert_draws(0, 0, 0, 0);
    use_shaders(VS_2 "def c0, 0.5, 0, 0, 0\n mov oD0.x, c0", nullptr);
    assert_draws(0.5F, 1, 1, 1);
    use_shaders(VS_2 "def c0, 0.5, 0, 0, 0\n mov oT0.x, c0", SHOW("t0"));
    assert_draws(0.5F, 0, 0, 1);
    use_shaders(VS_3, "ps_3_0\n dcl_normal v0\n mov oC0, v0");
    assert_draws(0, 0, 0, 0);
}

static void missing_attributes_are_white_only_in_fixed_function(void **state)
{
    declare(0, 0);
    assert_draws(1, 1, 1, 1);
    use_shaders(VS_2 "dcl_color v1\n mov oD0, v1", nullptr);
    assert_draws(0, 0, 0, 0);
}

static void short_attributes_are_completed(void **state)
{
    vertex.coordinates[1] = (Float4){2, 3, 4, 5};
    use_shaders(VS_2 "dcl_texcoord1 v1\n mov oT0, v1", SHOW("t0"));
    assert_draws(2, 3, 4, 5);
    declare(HAS_COORDINATES, 1);
    assert_draws(2, 0, 0, 1);
}

static void undeclared_inputs_have_the_meanings_of_direct3d_8(void **state)
{
    vertex.coordinates[1] = (Float4){2, 3, 4, 5};
    use_shaders("vs_1_1\n mov oPos, v0\n mov oT0, v8", SHOW("t0"));
    assert_draws(2, 3, 4, 5);
}

static void colors_are_clamped_before_model_3(void **state)
{
    vertex.colors[0] = (Float4){2, -1, 0.5F, 3};
    assert_draws(1, 0, 0.5F, 1);
    use_shaders(VS_2 "dcl_color v1\n mov oD0, v1", SHOW("v0"));
    assert_draws(1, 0, 0.5F, 1);
    use_shaders(VS_3 "dcl_color v1\n dcl_color o1\n mov o1, v1", "ps_3_0\n dcl_color v0\n mov oC0, v0");
    assert_draws(2, -1, 0.5F, 3);
}

static void model_3_joins_by_meaning(void **state)
{
    use_shaders(VS_3 "def c0, 2, 3, 4, 5\n dcl_tangent3 o7.xy\n dcl_position1 o7.z\n dcl_fog o2.w\n mov o7, c0\n"
                     "mov o2, -c0",
                "ps_3_0\n dcl_fog v4.w\n dcl_tangent3 v4.xy\n dcl_position1 v9.z\n mov oC0, v4\n mov oC0.z, v9");
    assert_draws(2, 3, 4, -5);
}

static void transformed_vertices_skip_the_vertex_shader(void **state)
{
    vertex.normal = (Float4){2, 3, 4};
    vertex.coordinates[0] = (Float4){5, 6, 7, 8};
    declare(HAS_USUAL | TRANSFORMED, 2);
    use_shaders(VS_3, "ps_3_0\n dcl_normal v0\n mov oC0, v0");
    assert_draws(2, 3, 4, 1);
    set_translation(D3DTS_TEXTURE0, 1, 1, 1);
    SET_STAGE(0, TEXTURETRANSFORMFLAGS, D3DTTFF_COUNT4);
    use_shaders(nullptr, SHOW("t0"));
    assert_draws(5, 6, 0, 1);
}

static void draw_ramp(Float4 *value, float left, float right)
{
    ProbeVertex corners[3];
    for (int i = 0; i < 3; i++) {
        vertex.position = (Float4){i == 1 ? 3 : -1, i == 2 ? -3 : 1, 0.5F, 1};
        value->x = i == 1 ? right : left;
        corners[i] = vertex;
    }
    draw_vertices(D3DPT_TRIANGLELIST, 1, corners);
}

static void flat_shading_holds_only_colors(void **state)
{
    SET_RENDER(SHADEMODE, D3DSHADE_FLAT);
    use_shaders(VS_3 "dcl_color v1\n dcl_color1 o1\n dcl_texcoord o2\n mov o1, v1\n mov o2, v1.x",
                "ps_3_0\n dcl_color1 v0\n dcl_texcoord v1\n mov oC0, v0\n mov oC0.y, v1");
    draw_ramp(&vertex.colors[0], 0.2F, 1);
    assert_at(8, 8, 0.2F, 0.4F);
    SET_RENDER(SHADEMODE, D3DSHADE_GOURAUD);
    draw_ramp(&vertex.colors[0], 0.2F, 1);
    assert_at(8, 8, 0.4F, 0.4F);
}

static void wrapping_follows_the_set_of_coordinates(void **state)
{
    use_shaders(nullptr, "ps_2_0\n dcl t0\n frc r0, t0\n mov oC0, r0");
    SET_STAGE(0, TEXCOORDINDEX, 2);
    SET_RENDER(WRAP0, D3DWRAP_U);
    draw_ramp(&vertex.coordinates[2], 0.9F, 0.1F);
    assert_at(8, 8, 0.7F);
    SET_RENDER(WRAP2, D3DWRAP_U);
    draw_ramp(&vertex.coordinates[2], 0.9F, 0.1F);
    assert_at(8, 8, 0.95F);
}

static void sprites_replace_coordinates_that_no_vertex_has(void **state)
{
    declare(0, 0);
    use_shaders(nullptr, SHOW("t3"));
    SET_RENDER(POINTSPRITEENABLE, TRUE);
    SET_RENDER(POINTSIZE, float_bits(8));
    draw_vertices(D3DPT_POINTLIST, 1, &vertex);
    assert_at(10, 6, 0.75F, 0.25F, 0, 1);
}

static void a_shader_clips_in_clip_space_and_sets_the_point_size(void **state)
{
    set_translation(D3DTS_VIEW, 5, 0, 0);
    DEVICE(SetClipPlane, 3, (const float[]){1, 0, 0, 0.05F});
    SET_RENDER(CLIPPLANEENABLE, 1 << 3);
    use_shaders(VS_2 "def c0, 5, 0, 0, 0\n mov oPts, c0.x", nullptr);
    assert_draws(1, 1, 1, 1);
    assert_at(7, 8, 0);
    SET_RENDER(CLIPPING, FALSE);
    draw_quad();
    assert_at(7, 8, 1, 1, 1, 1);

    draw_vertices(D3DPT_POINTLIST, 1, &vertex);
    assert_at(10, 8, 1, 1, 1, 1);
    assert_at(11, 8, 0);
}

static void targets_that_a_shader_does_not_write_are_kept(void **state)
{
    IDirect3DSurface9 *targets[4];
    for (DWORD i = 0; i < 4; i++) {
        targets[i] = canvas_target(PROBE_SIDE, D3DFMT_A32B32G32R32F, D3DMULTISAMPLE_NONE);
        DEVICE(SetRenderTarget, i, targets[i]);
    }
    use_shaders(nullptr, "ps_2_0\n def c0, 1, 2, 3, 4\n mov oC0, c0.x\n mov oC1, c0.y\n mov oC3, c0.w");
    draw_quad();
    for (DWORD i = 1; i < 4; i++)
        DEVICE(SetRenderTarget, i, nullptr);
    for (int i = 0; i < 4; i++) {
        DEVICE(SetRenderTarget, 0, targets[i]);
        assert_true(pixel_at(3, 3).y == (i == 2 ? 0 : (float)i + 1));
    }
}

static void alpha_that_is_not_stored_still_blends_and_tests(void **state)
{
    static const D3DBLEND by_alpha[] = {D3DBLEND_SRCALPHA, D3DBLEND_BOTHSRCALPHA, D3DBLEND_SRCALPHASAT};
    vertex.colors[0] = (Float4){1, 0.5F, 1, 0.5F};
    SET_RENDER(COLORWRITEENABLE, D3DCOLORWRITEENABLE_RED | D3DCOLORWRITEENABLE_GREEN);
    assert_draws(1, 0.5F, 0, 0);
    SET_RENDER(ALPHABLENDENABLE, TRUE);
    for (size_t i = 0; i < COUNT_OF(by_alpha); i++) {
        SET_RENDER(SRCBLEND, by_alpha[i]);
        assert_draws(0.5F, 0.25F, 0, 0);
    }
    SET_RENDER(ALPHABLENDENABLE, FALSE);
    SET_RENDER(ALPHATESTENABLE, TRUE);
    SET_RENDER(ALPHAFUNC, D3DCMP_GREATER);
    assert_draws(1, 0.5F, 0, 0);
    SET_RENDER(ALPHATESTENABLE, FALSE);
    SET_RENDER(COLORWRITEENABLE, 0xf);
    assert_draws(1, 0.5F, 1, 0.5F);
}

static void a_new_target_gets_the_alpha_that_the_last_had_no_room_for(void **state)
{
    vertex.colors[0] = (Float4){1, 0, 0, 0.5F};
    DEVICE(SetRenderTarget, 0, canvas_target(PROBE_SIDE, D3DFMT_X8R8G8B8, D3DMULTISAMPLE_NONE));
    draw_quad();
    DEVICE(SetRenderTarget, 0, canvas_target(PROBE_SIDE, D3DFMT_A32B32G32R32F, D3DMULTISAMPLE_NONE));
    assert_draws(1, 0, 0, 0.5F);
}

static void constants_take_effect_between_draws(void **state)
{
    use_shaders(
        VS_2 "def c1, 1, 0, 0, 0\n mova a0.x, c0.x\n mov r0, c[a0.x]\n if b2\n add r0, r0, r0\n endif\n mov oT0, r0",
        "ps_3_0\n defb b0, true\n dcl_texcoord v0\n mov r0, v0\n rep i5\n if b0\n add r0, r0, c1\n endif\n endrep\n"
        "mov oC0, r0");
    DEVICE(SetVertexShaderConstantF, 0, (const float[]){1, 0, 0, 0, 9, 9, 9, 9}, 2);
    assert_draws(1, 0, 0, 0);
    DEVICE(SetVertexShaderConstantF, 0, (const float[]){100, 0, 0, 0}, 1);
    assert_draws(0, 0, 0, 0);
    DEVICE(SetVertexShaderConstantF, 100, (const float[]){1, 2, 3, 4}, 1);
    assert_draws(1, 2, 3, 4);
    DEVICE(SetVertexShaderConstantB, 2, (const BOOL[]){TRUE}, 1);
    assert_draws(2, 4, 6, 8);
    DEVICE(SetPixelShaderConstantI, 5, (const int[]){3, 0, 0, 0}, 1);
    DEVICE(SetPixelShaderConstantF, 1, (const float[]){1, 0, 0, 0}, 1);
    assert_draws(5, 4, 6, 8);

    /* A definition belongs to its shader. */
    use_shaders(VS_2 "mova a0.x, c0.y\n mov oT0, c1[a0.x]", SHOW("t0"));
    assert_draws(9, 9, 9, 9);
}

static void programs_outlive_the_cache(void **state)
{
    enum { PROGRAMS = 12000 };

    /* Each value of i0 makes another program. */
    use_shaders(nullptr, "ps_2_x\n def c0, 1, 0, 0, 0\n mov r0, c0.y\n if b0\n mov r0, c0.x\n endif\n rep i0\n endrep\n"
                         "mov oC0, r0");
    SET_RENDER(ALPHABLENDENABLE, TRUE);
    SET_RENDER(DESTBLEND, D3DBLEND_ONE);
    draw_quad();
    for (int i = 0; i < PROGRAMS; i++) {
        DEVICE(SetPixelShaderConstantI, 0, (const int[]){i % 200, i / 200, 0, 0}, 1);
        DEVICE(SetPixelShaderConstantB, 0, (const BOOL[]){i % 3 == 0}, 1);
        DEVICE(DrawPrimitiveUP, D3DPT_POINTLIST, 1, &vertex, sizeof vertex);
    }
    assert_true(pixel_at(8, 8).x == (float)PROGRAMS / 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROBE_TEST(unwritten_results_have_defaults),
        PROBE_TEST(missing_attributes_are_white_only_in_fixed_function),
        PROBE_TEST(short_attributes_are_completed),
        PROBE_TEST(undeclared_inputs_have_the_meanings_of_direct3d_8),
        PROBE_TEST(colors_are_clamped_before_model_3),
        PROBE_TEST(model_3_joins_by_meaning),
        PROBE_TEST(transformed_vertices_skip_the_vertex_shader),
        PROBE_TEST(flat_shading_holds_only_colors),
        PROBE_TEST(wrapping_follows_the_set_of_coordinates),
        PROBE_TEST(sprites_replace_coordinates_that_no_vertex_has),
        PROBE_TEST(a_shader_clips_in_clip_space_and_sets_the_point_size),
        PROBE_TEST(targets_that_a_shader_does_not_write_are_kept),
        PROBE_TEST(alpha_that_is_not_stored_still_blends_and_tests),
        PROBE_TEST(a_new_target_gets_the_alpha_that_the_last_had_no_room_for),
        PROBE_TEST(constants_take_effect_between_draws),
        PROBE_TEST(programs_outlive_the_cache),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
