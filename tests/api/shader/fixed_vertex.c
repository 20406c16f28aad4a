/* Fixed-function vertices: lighting, blending, texture coordinates, point size and clip planes. */
#include <math.h>

#include "tests/api/shader/probe.h"

/* A point is drawn, so that its one vertex is seen without interpolation. */
#define assert_point(...) (draw_vertices(D3DPT_POINTLIST, 1, &vertex), assert_at(8, 8, __VA_ARGS__))

static void light_with(D3DLIGHT9 light)
{
    const D3DMATERIAL9 material = {{1, 1, 1, 0.5F}, {1, 1, 1, 1}, {1, 1, 1, 1}, .Power = 2};
    SET_RENDER(LIGHTING, TRUE);
    SET_RENDER(COLORVERTEX, FALSE);
    DEVICE(SetMaterial, &material);
    DEVICE(SetLight, 40, &light);
    DEVICE(LightEnable, 40, TRUE);
    vertex.normal = (Float4){0, 0, -1};
}

static void directional_light(void **state)
{
    light_with((D3DLIGHT9){D3DLIGHT_DIRECTIONAL, {1, 0.5F, 0}, .Ambient = {0, 0, 0.25F}, .Direction = {6, 0, 8}});
    assert_point(0.8F, 0.4F, 0.25F, 0.5F);
    SET_RENDER(AMBIENT, 0x330033);
    assert_point(1, 0.4F, 0.45F, 0.5F);
    vertex.normal.z = 1;
    assert_point(0.2F, 0, 0.45F, 0.5F);
    declare(0, 0);
    assert_point(0.2F, 0, 0.45F, 0.5F);
    DEVICE(LightEnable, 40, FALSE);
    assert_point(0.2F, 0, 0.2F, 0.5F);
}

static void point_light(void **state)
{
    D3DLIGHT9 light = {D3DLIGHT_POINT,       {1},
                       .Ambient = {0, 1},    .Position = {3, 0, -3.5F},
                       .Range = 5.01F,       .Attenuation0 = 0.5F,
                       .Attenuation1 = 0.2F, .Attenuation2 = 0.02F};
    light_with(light);
    assert_point(0.4F, 0.5F, 0, 0.5F);

    /* Lights lie in the world, so moving the camera changes nothing. */
    set_translation(D3DTS_VIEW, 0, 0, 0.25F);
    assert_point(0.4F, 0.5F, 0, 0.5F);
    light.Range = 4.99F;
    light_with(light);
    assert_point(0, 0, 0, 0.5F);
}

static void spot_light(void **state)
{
    D3DLIGHT9 light = {D3DLIGHT_SPOT,
                       {1},
                       .Position = {3, 0, -3.5F},
                       .Direction = {0, 0, 2},
                       .Range = 9,
                       .Falloff = 1,
                       .Attenuation0 = 1,
                       .Theta = 2 * acosf(0.9F),
                       .Phi = 2 * acosf(0.7F)};
    light_with(light);
    assert_point(0.4F, 0, 0, 0.5F);
    light.Falloff = 2;
    light_with(light);
    assert_point(0.2F, 0, 0, 0.5F);
    light.Theta = light.Phi;
    light_with(light);
    assert_point(0.8F, 0, 0, 0.5F);
    light.Theta = light.Phi = 1;
    light.Falloff = 0;
    light_with(light);
    assert_point(0, 0, 0, 0.5F);
}

static void specular_light(void **state)
{
    light_with((D3DLIGHT9){D3DLIGHT_DIRECTIONAL, .Specular = {1, 0.5F}, .Direction = {6, 0, 8}});
    assert_point(0, 0, 0, 0.5F);
    SET_RENDER(SPECULARENABLE, TRUE);
    assert_point(0.9F, 0.45F, 0, 0.5F);

    /* From here the camera sees the light mirrored exactly. */
    set_translation(D3DTS_VIEW, -0.375F, 0, 0);
    set_translation(D3DTS_PROJECTION, 0.375F, 0, 0);
    assert_point(1, 0.5F, 0, 0.5F);
    SET_RENDER(LOCALVIEWER, FALSE);
    assert_point(0.9F, 0.45F, 0, 0.5F);

    light_with((D3DLIGHT9){D3DLIGHT_DIRECTIONAL, .Specular = {1, 0.5F}, .Direction = {6, 0, -1}});
    assert_point(0, 0, 0, 0.5F);
}

static void a_light_right_behind_a_vertex_gives_no_speck(void **state)
{
    SET_RENDER(SPECULARENABLE, TRUE);
    for (int step = 0; step < 50; step++) {
        light_with((D3DLIGHT9){D3DLIGHT_DIRECTIONAL, .Specular = {0.25F}, .Direction = {2e-5F * (float)step, 0, -1}});
        vertex.normal = (Float4){-0.6F, 0, 0.8F};
        draw_vertices(D3DPT_POINTLIST, 1, &vertex);
        assert_true(pixel_at(8, 8).x <= 0.25F);
    }
}

static void material_sources(void **state)
{
    light_with((D3DLIGHT9){D3DLIGHT_DIRECTIONAL, {1}, .Ambient = {0, 1}, .Direction = {0, 0, 1}});
    vertex.colors[0] = (Float4){0.1F, 0.2F, 0.3F, 0.4F};
    vertex.colors[1] = (Float4){0.5F, 0.6F, 0.7F, 0.8F};
    assert_point(1, 1, 0, 0.5F);
    SET_RENDER(COLORVERTEX, TRUE);
    assert_point(0.1F, 1, 0, 0.4F);
    SET_RENDER(AMBIENTMATERIALSOURCE, D3DMCS_COLOR2);
    SET_RENDER(EMISSIVEMATERIALSOURCE, D3DMCS_COLOR1);
    assert_point(0.2F, 0.8F, 0.3F, 0.4F);
    declare(HAS_NORMAL | HAS_SPECULAR, 0);
    assert_point(1, 0.6F, 0, 0.5F);
}

static void normals_take_the_inverse_transpose(void **state)
{
    use_shaders(nullptr, "ps_2_0\n dcl t0\n mov oC0, t0");
    SET_STAGE(0, TEXCOORDINDEX, D3DTSS_TCI_CAMERASPACENORMAL);
    vertex.normal = (Float4){6, 3, 0};
    set_matrix(D3DTS_WORLD, (const float[4][4]){{0, 2, 0, 0}, {-0.75F, 0, 0, 0}, {0, 0, 1, 0}, {0, 0, 0.1F, 1}});
    assert_point(-4, 3, 0, 0);
    SET_RENDER(NORMALIZENORMALS, TRUE);
    assert_point(-0.8F, 0.6F, 0, 0);
}

static void generated_coordinates(void **state)
{
    use_shaders(nullptr, "ps_2_0\n dcl t2\n mov oC0, t2");
    vertex.normal = (Float4){0.6F, 0, -0.8F};
    set_translation(D3DTS_VIEW, 0, 0, 0.25F);
    SET_STAGE(2, TEXCOORDINDEX, D3DTSS_TCI_CAMERASPACEPOSITION);
    assert_point(0, 0, 0.75F, 0);
    SET_STAGE(2, TEXCOORDINDEX, D3DTSS_TCI_CAMERASPACEREFLECTIONVECTOR);
    assert_point(0.96F, 0, -0.28F, 0);
    SET_STAGE(2, TEXCOORDINDEX, D3DTSS_TCI_SPHEREMAP);
    assert_point(0.8F, 0.5F, 0, 0);
}

static void texture_matrix(void **state)
{
    use_shaders(nullptr, "ps_2_0\n dcl t0\n mov oC0, t0");
    vertex.coordinates[3] = (Float4){2, 3, 4, 5};
    declare(HAS_COORDINATES, 2);
    SET_STAGE(0, TEXCOORDINDEX, 3);
    set_matrix(D3DTS_TEXTURE0, (const float[4][4]){{1, 0, 0, 0}, {0, 1, 0, 0}, {10, 20, 30, 40}, {100, 200, 300, 400}});
    assert_point(2, 3, 0, 0);
    SET_STAGE(0, TEXTURETRANSFORMFLAGS, D3DTTFF_COUNT1);
    assert_point(2, 3, 0, 0);
    SET_STAGE(0, TEXTURETRANSFORMFLAGS, D3DTTFF_COUNT2);
    assert_point(12, 23, 0, 0);
    SET_STAGE(0, TEXTURETRANSFORMFLAGS, D3DTTFF_COUNT3 | D3DTTFF_PROJECTED);
    assert_point(12, 23, 30, 30);
    SET_STAGE(0, TEXTURETRANSFORMFLAGS, D3DTTFF_COUNT4);
    declare(HAS_COORDINATES, 3);
    assert_point(142, 283, 420, 560);
}

static void projection_of_coordinates(void **state)
{
    vertex.coordinates[0] = (Float4){0.3F, 0.9F, 2, 3};
    declare(HAS_COORDINATES, 4);
    bind_coordinate_texture(0);
    SET_STAGE(0, TEXTURETRANSFORMFLAGS, D3DTTFF_COUNT3 | D3DTTFF_PROJECTED);
    assert_point(2.5F / 16, 7.5F / 16, 0, 1);
    use_shaders(nullptr, "ps_1_1\n tex t0\n mov r0, t0");
    assert_point(2.5F / 16, 7.5F / 16, 0, 1);
    declare(HAS_COORDINATES | TRANSFORMED, 3);
    assert_draws(2.5F / 16, 7.5F / 16, 0, 1);

    declare(HAS_COORDINATES, 4);
    use_shaders("vs_1_1\n dcl_position v0\n dcl_texcoord v1\n mov oPos, v0\n mov oT0, v1", nullptr);
    assert_point(1.5F / 16, 4.5F / 16, 0, 1);
    use_shaders(nullptr, "ps_1_4\n texld r0, t0");
    assert_point(4.5F / 16, 14.5F / 16, 0, 1);
}

static void assert_point_lies_at(int x, int y)
{
    draw_vertices(D3DPT_POINTLIST, 1, &vertex);
    assert_at(x, y, 1, 1, 1, 1);
}

static void w_of_the_position_is_ignored(void **state)
{
    declare(0, 0);
    vertex.position = (Float4){0.25F, 0, 0.5F, 4};
    set_translation(D3DTS_WORLD, 0.25F, 0, 0);
    assert_point_lies_at(12, 8);
}

static void blending_and_tweening(void **state)
{
    declare(HAS_WEIGHTS | HAS_INDICES | HAS_SECOND_POSITION, 0);
    vertex.weights = (Float4){0.25F, 0.5F, 0.125F};
    set_translation(D3DTS_WORLDMATRIX(0), 0.5F, 0, 0);
    set_translation(D3DTS_WORLDMATRIX(1), 0, 0.5F, 0);
    set_translation(D3DTS_WORLDMATRIX(2), -1, 0, 0);
    set_translation(D3DTS_WORLDMATRIX(3), 0, 1, 0);
    assert_point_lies_at(12, 8);
    SET_RENDER(VERTEXBLEND, D3DVBF_1WEIGHTS);
    assert_point_lies_at(9, 5);
    SET_RENDER(VERTEXBLEND, D3DVBF_2WEIGHTS);
    assert_point_lies_at(7, 6);
    SET_RENDER(VERTEXBLEND, D3DVBF_3WEIGHTS);
    assert_point_lies_at(8, 5);

    SET_RENDER(VERTEXBLEND, D3DVBF_1WEIGHTS);
    SET_RENDER(INDEXEDVERTEXBLENDENABLE, TRUE);
    vertex.indices = (Float4){2, 200};
    assert_point_lies_at(6, 8);
    set_translation(D3DTS_WORLDMATRIX(200), 0, -0.5F, 0);
    assert_point_lies_at(6, 11);
    SET_RENDER(VERTEXBLEND, D3DVBF_0WEIGHTS);
    assert_point_lies_at(0, 8);

    SET_RENDER(VERTEXBLEND, D3DVBF_TWEENING);
    SET_RENDER(TWEENFACTOR, float_bits(0.25F));
    vertex.second_position = (Float4){-1, 1, 0.5F};
    assert_point_lies_at(10, 6);
}

static void indices_in_a_color_are_bytes(void **state)
{
    const struct {
        float x, y, z;
        DWORD indices;
    } point = {0, 0, 0.5F, 0x00050003};
    set_translation(D3DTS_WORLDMATRIX(3), 0.5F, 0, 0);
    SET_RENDER(VERTEXBLEND, D3DVBF_0WEIGHTS);
    SET_RENDER(INDEXEDVERTEXBLENDENABLE, TRUE);
    DEVICE(SetFVF, D3DFVF_XYZB1 | D3DFVF_LASTBETA_D3DCOLOR);
    DEVICE(DrawPrimitiveUP, D3DPT_POINTLIST, 1, &point, sizeof point);
    assert_at(12, 8, 1, 1, 1, 1);
}

static void assert_point_size(int size)
{
    assert_point_lies_at(8 + size / 2, 8);
    assert_at(9 + size / 2, 8, 0);
}

static void point_size(void **state)
{
    declare(HAS_SIZE, 0);
    vertex.size.x = 3;
    assert_point_size(3);
    SET_RENDER(POINTSCALEENABLE, TRUE);
    SET_RENDER(POINTSCALE_A, float_bits(16));
    SET_RENDER(POINTSCALE_B, float_bits(24));
    SET_RENDER(POINTSCALE_C, float_bits(1.8F));
    assert_point_size(9);
    declare(0, 0);
    assert_point_size(3);
}

static void clip_planes_lie_in_the_world(void **state)
{
    declare(0, 0);
    set_translation(D3DTS_WORLD, 0.5F, 0, 0);
    set_translation(D3DTS_VIEW, -0.5F, 0, 0);
    DEVICE(SetClipPlane, 5, (const float[]){1, 0, 0, 0.05F});
    SET_RENDER(CLIPPLANEENABLE, 1 << 5);
    draw_quad();
    assert_at(4, 8, 1, 1, 1, 1);
    assert_at(3, 8, 0);

    declare(TRANSFORMED, 0);
    DEVICE(SetClipPlane, 5, (const float[]){0, 0, 0, -1});
    assert_draws(1, 1, 1, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROBE_TEST(directional_light),
        PROBE_TEST(point_light),
        PROBE_TEST(spot_light),
        PROBE_TEST(specular_light),
        PROBE_TEST(a_light_right_behind_a_vertex_gives_no_speck),
        PROBE_TEST(material_sources),
        PROBE_TEST(normals_take_the_inverse_transpose),
        PROBE_TEST(generated_coordinates),
        PROBE_TEST(texture_matrix),
        PROBE_TEST(projection_of_coordinates),
        PROBE_TEST(w_of_the_position_is_ignored),
        PROBE_TEST(blending_and_tweening),
        PROBE_TEST(indices_in_a_color_are_bytes),
        PROBE_TEST(point_size),
        PROBE_TEST(clip_planes_lie_in_the_world),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
