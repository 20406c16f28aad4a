/* Texture stages and fog. */
#include <math.h>

#include "tests/api/shader/probe.h"

static void set_stage(DWORD stage, D3DTEXTUREOP operation, DWORD first, DWORD second)
{
    SET_STAGE(stage, COLOROP, operation);
    SET_STAGE(stage, COLORARG1, first);
    SET_STAGE(stage, COLORARG2, second);
    SET_STAGE(stage, ALPHAOP, operation);
    SET_STAGE(stage, ALPHAARG1, first);
    SET_STAGE(stage, ALPHAARG2, second);
}

static void set_inputs(void)
{
    bind_texels(0, 1, 1, &(Float4){0.1F, 0.5F, 0.9F, 0.25F});
    vertex.colors[0] = (Float4){0.8F, 0.6F, 0.2F, 0.5F};
    vertex.colors[1] = (Float4){0, 0.5F, 1, 0.1F};
    SET_RENDER(TEXTUREFACTOR, 0xcc000000);
}

static void every_operation(void **state)
{
    static const Float4 results[] = {
        [D3DTOP_DISABLE] = {0.8F, 0.6F, 0.2F, 0.5F},
        [D3DTOP_SELECTARG1] = {0.1F, 0.5F, 0.9F, 0.25F},
        [D3DTOP_SELECTARG2] = {0.8F, 0.6F, 0.2F, 0.5F},
        [D3DTOP_MODULATE] = {0.08F, 0.3F, 0.18F, 0.125F},
        [D3DTOP_MODULATE2X] = {0.16F, 0.6F, 0.36F, 0.25F},
        [D3DTOP_MODULATE4X] = {0.32F, 1, 0.72F, 0.5F},
        [D3DTOP_ADD] = {0.9F, 1, 1, 0.75F},
        [D3DTOP_ADDSIGNED] = {0.4F, 0.6F, 0.6F, 0.25F},
        [D3DTOP_ADDSIGNED2X] = {0.8F, 1, 1, 0.5F},
        [D3DTOP_SUBTRACT] = {0, 0, 0.7F, 0},
        [D3DTOP_ADDSMOOTH] = {0.82F, 0.8F, 0.92F, 0.625F},
        [D3DTOP_BLENDDIFFUSEALPHA] = {0.45F, 0.55F, 0.55F, 0.375F},
        [D3DTOP_BLENDTEXTUREALPHA] = {0.625F, 0.575F, 0.375F, 0.4375F},
        [D3DTOP_BLENDFACTORALPHA] = {0.24F, 0.52F, 0.76F, 0.3F},
        [D3DTOP_BLENDTEXTUREALPHAPM] = {0.7F, 0.95F, 1, 0.625F},
        [D3DTOP_BLENDCURRENTALPHA] = {0.45F, 0.55F, 0.55F, 0.375F},
        [D3DTOP_PREMODULATE] = {0.1F, 0.5F, 0.9F, 0.25F},
        [D3DTOP_MODULATEALPHA_ADDCOLOR] = {0.3F, 0.65F, 0.95F, 0.375F},
        [D3DTOP_MODULATECOLOR_ADDALPHA] = {0.33F, 0.55F, 0.43F, 0.375F},
        [D3DTOP_MODULATEINVALPHA_ADDCOLOR] = {0.7F, 0.95F, 1, 0.625F},
        [D3DTOP_MODULATEINVCOLOR_ADDALPHA] = {0.97F, 0.55F, 0.27F, 0.625F},
        [D3DTOP_BUMPENVMAP] = {0.8F, 0.6F, 0.2F, 0.5F},
        [D3DTOP_BUMPENVMAPLUMINANCE] = {0.8F, 0.6F, 0.2F, 0.5F},
        [D3DTOP_DOTPRODUCT3] = {0, 0, 0, 0},
        [D3DTOP_MULTIPLYADD] = {0.08F, 0.8F, 1, 0.225F},
        [D3DTOP_LERP] = {0.8F, 0.55F, 0.9F, 0.475F},
    };
    set_inputs();
    SET_STAGE(0, COLORARG0, D3DTA_SPECULAR);
    SET_STAGE(0, ALPHAARG0, D3DTA_SPECULAR);
    for (D3DTEXTUREOP operation = D3DTOP_DISABLE; operation <= D3DTOP_LERP; operation++) {
        set_stage(0, operation, D3DTA_TEXTURE, D3DTA_DIFFUSE);
        draw_quad();
        if (!nearly(pixel_at(8, 8), results[operation]))
            fail_msg("operation %d", operation);
    }
}

static void arguments_and_their_modifiers(void **state)
{
    set_inputs();
    SET_STAGE(0, CONSTANT, 0x33ff0066);
    set_stage(0, D3DTOP_SELECTARG1, D3DTA_CONSTANT | D3DTA_COMPLEMENT, 0);
    assert_draws(0, 1, 0.6F, 0.8F);
    set_stage(0, D3DTOP_SELECTARG1, D3DTA_TEXTURE | D3DTA_ALPHAREPLICATE | D3DTA_COMPLEMENT, 0);
    assert_draws(0.75F, 0.75F, 0.75F, 0.75F);
    set_stage(0, D3DTOP_SELECTARG1, D3DTA_TEMP, 0);
    assert_draws(0, 0, 0, 0);
}

static void dot_product_replaces_the_alpha(void **state)
{
    set_inputs();
    set_stage(0, D3DTOP_DOTPRODUCT3, D3DTA_DIFFUSE, D3DTA_DIFFUSE);
    SET_STAGE(0, ALPHAOP, D3DTOP_SELECTARG1);
    assert_draws(0.76F, 0.76F, 0.76F, 0.76F);
}

static void the_cascade(void **state)
{
    set_inputs();
    set_stage(0, D3DTOP_ADD, D3DTA_TEXTURE, D3DTA_DIFFUSE);
    set_stage(1, D3DTOP_SUBTRACT, D3DTA_CURRENT, D3DTA_SPECULAR);
    assert_draws(0.9F, 0.5F, 0, 0.65F);
    SET_STAGE(1, ALPHAOP, D3DTOP_DISABLE);
    assert_draws(0.9F, 0.5F, 0, 0.75F);

    SET_STAGE(0, RESULTARG, D3DTA_TEMP);
    set_stage(1, D3DTOP_SUBTRACT, D3DTA_TEMP, D3DTA_CURRENT);
    assert_draws(0.1F, 0.4F, 0.8F, 0.25F);
    SET_RENDER(SPECULARENABLE, TRUE);
    assert_draws(0.1F, 0.9F, 1, 0.25F);
    use_shaders(nullptr, "ps_1_1\n mov r0, v0");
    assert_draws(0.8F, 0.6F, 0.2F, 0.5F);
}

static void a_missing_texture_ends_the_cascade(void **state)
{
    set_inputs();
    set_stage(0, D3DTOP_SELECTARG1, D3DTA_TEXTURE, 0);
    set_stage(1, D3DTOP_ADD, D3DTA_TEXTURE, D3DTA_CURRENT);
    set_stage(2, D3DTOP_SELECTARG1, D3DTA_SPECULAR, 0);
    assert_draws(0.1F, 0.5F, 0.9F, 0.25F);

    /* Only an argument that is read counts, and a missing alpha passes the current one on. */
    set_stage(1, D3DTOP_SELECTARG2, D3DTA_TEXTURE, D3DTA_DIFFUSE);
    SET_STAGE(1, ALPHAOP, D3DTOP_SELECTARG1);
    SET_STAGE(2, COLOROP, D3DTOP_DISABLE);
    assert_draws(0.8F, 0.6F, 0.2F, 0.25F);
}

static void premodulation(void **state)
{
    set_inputs();
    bind_texels(1, 1, 1, &(Float4){0.5F, 0.5F, 0.5F, 0.5F});
    set_stage(0, D3DTOP_PREMODULATE, D3DTA_DIFFUSE, 0);
    set_stage(1, D3DTOP_SELECTARG1, D3DTA_CURRENT, 0);
    assert_draws(0.4F, 0.3F, 0.1F, 0.25F);
}

static void stages_share_a_set_of_coordinates_but_not_its_matrix(void **state)
{
    vertex.coordinates[2] = (Float4){0.1F, 0.2F};
    declare(HAS_COORDINATES, 2);
    for (DWORD stage = 0; stage < 2; stage++) {
        bind_coordinate_texture(stage);
        SET_STAGE(stage, TEXCOORDINDEX, 2);
        set_stage(stage, stage ? D3DTOP_ADD : D3DTOP_SELECTARG1, D3DTA_TEXTURE, D3DTA_CURRENT);
    }
    assert_draws(3.F / 16, 7.F / 16, 0, 1);
    SET_STAGE(0, TEXTURETRANSFORMFLAGS, D3DTTFF_COUNT2);
    SET_STAGE(1, TEXTURETRANSFORMFLAGS, D3DTTFF_COUNT2);
    set_matrix(D3DTS_TEXTURE1, (const float[4][4]){{3}, {0, 2}});
    assert_draws(6.F / 16, 10.F / 16, 0, 1);
}

static void bump_mapping(void **state)
{
    bind_texels(0, 1, 1, &(Float4){0.2F, -0.1F, 0.5F, 1});
    bind_coordinate_texture(1);
    vertex.coordinates[1] = (Float4){0.5F, 0.5F};
    set_stage(0, D3DTOP_BUMPENVMAP, D3DTA_TEXTURE, D3DTA_CURRENT);
    set_stage(1, D3DTOP_SELECTARG1, D3DTA_TEXTURE, 0);
    SET_STAGE(0, BUMPENVMAT00, float_bits(1));
    SET_STAGE(0, BUMPENVMAT01, float_bits(2));
    SET_STAGE(0, BUMPENVMAT10, float_bits(3));
    assert_draws(6.5F / 16, 14.5F / 16, 0, 1);

    SET_STAGE(0, COLOROP, D3DTOP_BUMPENVMAPLUMINANCE);
    SET_STAGE(0, BUMPENVLSCALE, float_bits(0.6F));
    SET_STAGE(0, BUMPENVLOFFSET, float_bits(0.2F));
    assert_draws(6.5F / 32, 14.5F / 32, 0, 0.5F);
    SET_STAGE(0, BUMPENVLOFFSET, float_bits(9));
    assert_draws(6.5F / 16, 14.5F / 16, 0, 1);
}

/* White on black fog, so that a pixel shows the factor. */
#define assert_fog(factor) assert_draws(factor, factor, factor, 1)

static void start_fog(void)
{
    vertex.colors[0] = (Float4){1, 1, 1, 1};
    vertex.colors[1].w = 0.3F;
    SET_RENDER(FOGENABLE, TRUE);
    SET_RENDER(FOGSTART, float_bits(0.25F));
    SET_RENDER(FOGEND, float_bits(2.25F));
    SET_RENDER(FOGDENSITY, float_bits(3));
}

static void fog_equations(void **state)
{
    start_fog();
    for (int table = 0; table < 2; table++) {
        D3DRENDERSTATETYPE mode = table ? D3DRS_FOGTABLEMODE : D3DRS_FOGVERTEXMODE;
        DEVICE(SetRenderState, mode, D3DFOG_LINEAR);
        assert_fog(0.875F);
        DEVICE(SetRenderState, mode, D3DFOG_EXP);
        assert_fog(expf(-1.5F));
        DEVICE(SetRenderState, mode, D3DFOG_EXP2);
        assert_fog(expf(-2.25F));
    }
}

static void vertex_fog_distance(void **state)
{
    start_fog();
    SET_RENDER(FOGVERTEXMODE, D3DFOG_LINEAR);
    SET_RENDER(RANGEFOGENABLE, TRUE);
    assert_fog(0.375F);
    SET_RENDER(RANGEFOGENABLE, FALSE);
    set_translation(D3DTS_VIEW, 0, 0, -1.75F);
    set_translation(D3DTS_PROJECTION, 0, 0, 1.75F);
    assert_fog(0.5F);
}

static void table_fog_takes_w_under_perspective(void **state)
{
    start_fog();
    SET_RENDER(FOGTABLEMODE, D3DFOG_LINEAR);
    declare(HAS_USUAL | TRANSFORMED, 2);
    vertex.position.w = 0.8F;
    assert_fog(0.875F);
    set_matrix(D3DTS_PROJECTION, (const float[4][4]){{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 1}, {0, 0, 0, 0}});
    assert_fog(0.5F);
}

static void an_empty_range_is_a_step_only_in_table_fog(void **state)
{
    start_fog();
    SET_RENDER(FOGSTART, float_bits(2.25F));
    SET_RENDER(FOGVERTEXMODE, D3DFOG_LINEAR);
    assert_fog(0);
    SET_RENDER(FOGTABLEMODE, D3DFOG_LINEAR);
    assert_fog(1);
    SET_RENDER(FOGSTART, float_bits(0.25F));
    SET_RENDER(FOGEND, float_bits(0.25F));
    assert_fog(0);
}

static void sources_of_the_fog_factor(void **state)
{
#define VS "vs_2_0\n def c0, 0.6, 0.7, 0, 0\n dcl_position v0\n mov oPos, v0\n"
    start_fog();
    assert_fog(0.3F);
    declare(HAS_DIFFUSE, 0);
    assert_fog(1);
    SET_RENDER(FOGVERTEXMODE, D3DFOG_LINEAR);
    declare(HAS_USUAL | TRANSFORMED, 2);
    assert_fog(0.3F);

    declare(HAS_USUAL, 2);
    use_shaders(VS, nullptr);
    assert_fog(0);
    use_shaders(VS "mov oD1, c0.x", "ps_1_1\n mov r0, v0");
    assert_fog(0.6F);
    use_shaders(VS "mov oD1, c0.x\n mov oFog, c0.y", "ps_2_0\n dcl v0\n mov oC0, v0");
    assert_fog(0.7F);
    SET_RENDER(FOGTABLEMODE, D3DFOG_LINEAR);
    assert_fog(0.875F);
    use_shaders(VS, "ps_3_0\n dcl_color v0\n mov oC0, v0");
    assert_fog(1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROBE_TEST(every_operation),
        PROBE_TEST(arguments_and_their_modifiers),
        PROBE_TEST(dot_product_replaces_the_alpha),
        PROBE_TEST(the_cascade),
        PROBE_TEST(a_missing_texture_ends_the_cascade),
        PROBE_TEST(premodulation),
        PROBE_TEST(stages_share_a_set_of_coordinates_but_not_its_matrix),
        PROBE_TEST(bump_mapping),
        PROBE_TEST(fog_equations),
        PROBE_TEST(vertex_fog_distance),
        PROBE_TEST(table_fog_takes_w_under_perspective),
        PROBE_TEST(an_empty_range_is_a_step_only_in_table_fog),
        PROBE_TEST(sources_of_the_fog_factor),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
