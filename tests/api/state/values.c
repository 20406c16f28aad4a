/* The defaults of the device's state, what its Set methods refuse, and what its Get methods give back. */
#include <string.h>

#include "raster/base/macros.h"
#include "tests/support/canvas.h"

static void render_states_start_as_documented(void **state)
{
    const DWORD defaults[][2] = {
        {D3DRS_ZENABLE, D3DZB_TRUE},
        {D3DRS_ZFUNC, D3DCMP_LESSEQUAL},
        {D3DRS_ZWRITEENABLE, TRUE},
        {D3DRS_FILLMODE, D3DFILL_SOLID},
        {D3DRS_SHADEMODE, D3DSHADE_GOURAUD},
        {D3DRS_CULLMODE, D3DCULL_CCW},
        {D3DRS_LIGHTING, TRUE},
        {D3DRS_LASTPIXEL, TRUE},
        {D3DRS_SRCBLEND, D3DBLEND_ONE},
        {D3DRS_DESTBLEND, D3DBLEND_ZERO},
        {D3DRS_ALPHAFUNC, D3DCMP_ALWAYS},
        {D3DRS_STENCILMASK, 0xffffffff},
        {D3DRS_TEXTUREFACTOR, WHITE},
        {D3DRS_BLENDFACTOR, WHITE},
        {D3DRS_COLORWRITEENABLE3, 0xf},
        {D3DRS_FOGEND, float_bits(1)},
        {D3DRS_POINTSIZE, float_bits(1)},
        {D3DRS_DIFFUSEMATERIALSOURCE, D3DMCS_COLOR1},
        {D3DRS_SPECULARMATERIALSOURCE, D3DMCS_COLOR2},
        {D3DRS_POSITIONDEGREE, D3DDEGREE_CUBIC},
    };
    for (size_t i = 0; i < COUNT_OF(defaults); i++)
        assert_int_equal(canvas_render_state(defaults[i][0]), defaults[i][1]);

    D3DCAPS9 caps;
    DEVICE(GetDeviceCaps, &caps);
    assert_int_equal(canvas_render_state(D3DRS_POINTSIZE_MAX), float_bits(caps.MaxPointSize));
}

static void only_the_first_stage_starts_enabled(void **state)
{
    for (DWORD stage = 0; stage < 8; stage++) {
        assert_int_equal(canvas_stage_state(stage, D3DTSS_COLOROP), stage ? D3DTOP_DISABLE : D3DTOP_MODULATE);
        assert_int_equal(canvas_stage_state(stage, D3DTSS_ALPHAOP), stage ? D3DTOP_DISABLE : D3DTOP_SELECTARG1);
        assert_int_equal(canvas_stage_state(stage, D3DTSS_TEXCOORDINDEX), stage);
    }
}

static void every_sampler_has_its_own_states(void **state)
{
    const DWORD samplers[] = {0, 15, D3DDMAPSAMPLER, D3DVERTEXTEXTURESAMPLER0, D3DVERTEXTEXTURESAMPLER3};
    for (size_t i = 0; i < COUNT_OF(samplers); i++) {
        assert_int_equal(canvas_sampler_state(samplers[i], D3DSAMP_MAGFILTER), D3DTEXF_POINT);
        assert_int_equal(canvas_sampler_state(samplers[i], D3DSAMP_BORDERCOLOR), 0);
        SET_SAMPLER(samplers[i], BORDERCOLOR, samplers[i] + 1);
    }
    for (size_t i = 0; i < COUNT_OF(samplers); i++)
        assert_int_equal(canvas_sampler_state(samplers[i], D3DSAMP_BORDERCOLOR), samplers[i] + 1);
}

static void states_out_of_range_are_ignored(void **state)
{
    DEVICE(SetRenderState, 9999, 5);
    assert_int_equal(canvas_render_state(9999), 0);
    SET_STAGE(8, COLOROP, D3DTOP_ADD);
    assert_int_equal(canvas_stage_state(8, D3DTSS_COLOROP), 0);
    SET_SAMPLER(16, BORDERCOLOR, RED);
    assert_int_equal(canvas_sampler_state(16, D3DSAMP_BORDERCOLOR), 0);
    assert_int_equal(canvas_sampler_state(D3DVERTEXTEXTURESAMPLER0, D3DSAMP_BORDERCOLOR), 0);
    DEVICE(SetSamplerState, 0, 14, 7);
    assert_int_equal(canvas_sampler_state(0, 14), 0);
}

static void meaningless_values_read_back(void **state)
{
    SET_RENDER(ZFUNC, 0xdeadbeef);
    assert_int_equal(canvas_render_state(D3DRS_ZFUNC), 0xdeadbeef);
}

static void null_pointers_are_refused(void **state)
{
    assert_invalid(GetRenderState, D3DRS_ZFUNC, nullptr);
    assert_invalid(GetRenderState, 9999, nullptr);
    assert_invalid(GetTexture, 0, nullptr);
    assert_invalid(SetTransform, D3DTS_VIEW, nullptr);
    assert_invalid(MultiplyTransform, D3DTS_VIEW, nullptr);
    assert_invalid(SetViewport, nullptr);
    assert_invalid(SetScissorRect, nullptr);
    assert_invalid(SetMaterial, nullptr);
    assert_invalid(SetLight, 0, nullptr);
    assert_invalid(SetClipPlane, 0, nullptr);
    assert_invalid(SetClipStatus, nullptr);
    assert_invalid(GetClipStatus, nullptr);
    assert_invalid(GetFVF, nullptr);
    assert_invalid(SetVertexShaderConstantF, 0, nullptr, 1);
    assert_invalid(ValidateDevice, nullptr);
}

static void a_binding_keeps_its_object_without_a_reference(void **state)
{
    IDirect3DTexture9 *texture = nullptr;
    IDirect3DBaseTexture9 *bound = nullptr;
    DEVICE(CreateTexture, 8, 8, 0, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &texture, nullptr);
    DEVICE(SetTexture, 3, (IDirect3DBaseTexture9 *)texture);
    assert_int_equal(IDirect3DTexture9_Release(texture), 0);

    DEVICE(GetTexture, 3, &bound);
    assert_ptr_equal(bound, texture);
    assert_int_equal(IDirect3DBaseTexture9_GetLevelCount(bound), 4);
    assert_int_equal(IDirect3DBaseTexture9_Release(bound), 0);
}

static void transforms_multiply_from_the_left(void **state)
{
    const D3DMATRIX move = {._11 = 1, ._22 = 1, ._33 = 1, ._41 = 3, ._44 = 1};
    const D3DMATRIX grow = {._11 = 2, ._22 = 2, ._33 = 2, ._44 = 1};
    D3DMATRIX product;
    DEVICE(SetTransform, D3DTS_WORLDMATRIX(255), &grow);
    DEVICE(MultiplyTransform, D3DTS_WORLDMATRIX(255), &move);
    DEVICE(GetTransform, D3DTS_WORLDMATRIX(255), &product);
    assert_true(product._11 == 2 && product._41 == 6);
    assert_invalid(SetTransform, D3DTS_WORLDMATRIX(256), &grow);
}

static void a_new_target_resets_the_viewport_and_scissor(void **state)
{
    D3DVIEWPORT9 viewport = {1, 2, 3, 4, 0.25f, 0.5f};
    RECT scissor = {1, 2, 3, 4};
    DEVICE(SetViewport, &viewport);
    DEVICE(SetScissorRect, &scissor);
    DEVICE(SetRenderTarget, 0, canvas_target(16, D3DFMT_A8R8G8B8, 0));
    DEVICE(GetViewport, &viewport);
    DEVICE(GetScissorRect, &scissor);
    assert_memory_equal(&viewport, (&(D3DVIEWPORT9){0, 0, 16, 16, 0, 1}), sizeof viewport);
    assert_memory_equal(&scissor, (&(RECT){0, 0, 16, 16}), sizeof scissor);
}

static void lights_exist_once_named(void **state)
{
    D3DLIGHT9 light;
    BOOL enabled = FALSE;
    assert_invalid(GetLight, 0xfffffff0, &light);
    assert_invalid(GetLightEnable, 0xfffffff0, &enabled);
    DEVICE(LightEnable, 0xfffffff0, TRUE);
    DEVICE(GetLight, 0xfffffff0, &light);
    DEVICE(GetLightEnable, 0xfffffff0, &enabled);
    assert_int_equal(enabled, 128);
    assert_true(light.Type == D3DLIGHT_DIRECTIONAL && light.Diffuse.r == 1 && light.Direction.z == 1);

    assert_invalid(SetLight, 1, &(D3DLIGHT9){0});
    assert_invalid(SetLight, 1, &(D3DLIGHT9){.Type = D3DLIGHT_POINT, .Attenuation1 = -1});
    assert_invalid(GetLight, 1, &light);
}

static void constants_end_where_the_processing_mode_says(void **state)
{
    const float floats[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    const int integers[4] = {1, 2, 3, 4};
    float read[4];
    DEVICE(SetVertexShaderConstantF, 254, floats, 2);
    assert_invalid(SetVertexShaderConstantF, 255, floats, 2);
    assert_invalid(SetVertexShaderConstantF, 0xffffffff, floats, 2);
    DEVICE(GetVertexShaderConstantF, 255, read, 1);
    assert_memory_equal(read, floats + 4, sizeof read);
    DEVICE(SetPixelShaderConstantF, 223, floats, 1);
    assert_invalid(SetPixelShaderConstantF, 224, floats, 1);
    assert_invalid(SetVertexShaderConstantI, 16, integers, 1);
    assert_invalid(SetPixelShaderConstantB, 15, integers, 2);
    assert_invalid(SetSoftwareVertexProcessing, TRUE);

    canvas_open(D3DCREATE_MIXED_VERTEXPROCESSING);
    assert_false(TRY_DEVICE(GetSoftwareVertexProcessing));
    DEVICE(SetSoftwareVertexProcessing, TRUE);
    assert_true(TRY_DEVICE(GetSoftwareVertexProcessing));
    DEVICE(SetVertexShaderConstantF, 8191, floats, 1);
    assert_invalid(SetVertexShaderConstantF, 8192, floats, 1);
    DEVICE(SetVertexShaderConstantI, 2047, integers, 1);
}

static void unbinding_a_stream_keeps_its_stride(void **state)
{
    const float data[16] = {};
    IDirect3DVertexBuffer9 *bound = nullptr;
    UINT offset = 0, stride = 0;
    DEVICE(SetStreamSource, 15, canvas_vertices(data, sizeof data), 4, 12);
    DEVICE(SetStreamSource, 15, nullptr, 0, 0);
    DEVICE(GetStreamSource, 15, &bound, &offset, &stride);
    assert_true(!bound && offset == 4 && stride == 12);
    assert_invalid(SetStreamSource, 16, nullptr, 0, 0);
}

static void stream_frequencies_are_checked(void **state)
{
    UINT setting = 0;
    assert_invalid(SetStreamSourceFreq, 1, 0);
    assert_invalid(SetStreamSourceFreq, 0, D3DSTREAMSOURCE_INSTANCEDATA | 1);
    assert_invalid(SetStreamSourceFreq, 1, D3DSTREAMSOURCE_INSTANCEDATA | D3DSTREAMSOURCE_INDEXEDDATA | 1);
    DEVICE(GetStreamSourceFreq, 1, &setting);
    assert_int_equal(setting, 1);
}

static void scenes_do_not_nest(void **state)
{
    assert_invalid(EndScene);
    DEVICE(BeginScene);
    assert_invalid(BeginScene);
    DEVICE(EndScene);
}

static void validation_names_the_first_fault(void **state)
{
    DWORD passes = 0;
    DEVICE(ValidateDevice, &passes);
    assert_int_equal(passes, 1);
    DEVICE(SetDepthStencilSurface, canvas_depth(8, D3DFMT_D16, 0));
    assert_hr(TRY_DEVICE(ValidateDevice, &passes), D3DERR_CONFLICTINGRENDERSTATE);
    SET_STAGE(0, ALPHAARG1, 15);
    assert_hr(TRY_DEVICE(ValidateDevice, &passes), D3DERR_UNSUPPORTEDALPHAARG);
    SET_STAGE(0, COLOROP, 99);
    assert_hr(TRY_DEVICE(ValidateDevice, &passes), D3DERR_UNSUPPORTEDCOLOROPERATION);
    SET_SAMPLER(0, MINFILTER, D3DTEXF_NONE);
    assert_hr(TRY_DEVICE(ValidateDevice, &passes), D3DERR_UNSUPPORTEDTEXTUREFILTER);
}

static void patches_are_refused(void **state)
{
    assert_invalid(DrawRectPatch, 1, nullptr, nullptr);
    assert_invalid(DrawTriPatch, 1, nullptr, nullptr);
    assert_invalid(DeletePatch, 1);
    assert_invalid(SetNPatchMode, 4);
    DEVICE(SetNPatchMode, 0);
    assert_true(TRY_DEVICE(GetNPatchMode) == 0);
}

static void a_waiting_light_takes_the_place_that_comes_free(void **state)
{
    static const float corners[] = {-1, -1, 0, -1, 3, 0, 3, -1, 0};
    DEVICE(SetMaterial, &(D3DMATERIAL9){.Ambient = {1, 1, 1, 1}});
    DEVICE(SetLight, 8, &(D3DLIGHT9){D3DLIGHT_DIRECTIONAL, .Ambient = {0, 1, 0}, .Direction = {0, 0, 1}});
    DEVICE(SetFVF, D3DFVF_XYZ);
    for (DWORD index = 0; index <= 8; index++)
        DEVICE(LightEnable, index, TRUE);
    DEVICE(DrawPrimitiveUP, D3DPT_TRIANGLELIST, 1, corners, sizeof(float[3]));
    assert_int_equal(canvas_pixel(9, 9) | BLACK, BLACK);
    DEVICE(LightEnable, 3, FALSE);
    DEVICE(DrawPrimitiveUP, D3DPT_TRIANGLELIST, 1, corners, sizeof(float[3]));
    assert_int_equal(canvas_pixel(9, 9) | BLACK, GREEN);
}

static void the_rarer_values_read_back(void **state)
{
    const int first[4] = {1, -2, 3, 4}, second[4] = {5, 6, 7, -8};
    const float plane[4] = {1, 2, 3, 4};
    int integers[4];
    BOOL truths[2];
    DEVICE(SetVertexShaderConstantI, 15, first, 1);
    DEVICE(SetPixelShaderConstantI, 15, second, 1);
    DEVICE(GetVertexShaderConstantI, 15, integers, 1);
    assert_memory_equal(integers, first, sizeof first);
    DEVICE(GetPixelShaderConstantI, 15, integers, 1);
    assert_memory_equal(integers, second, sizeof second);
    DEVICE(SetVertexShaderConstantB, 2, &(BOOL){TRUE}, 1);
    DEVICE(SetPixelShaderConstantB, 3, &(BOOL){TRUE}, 1);
    DEVICE(GetVertexShaderConstantB, 2, truths, 2);
    assert_true(truths[0] && !truths[1]);
    DEVICE(GetPixelShaderConstantB, 2, truths, 2);
    assert_true(!truths[0] && truths[1]);

    float found_plane[4];
    D3DCLIPSTATUS9 status;
    UINT palette;
    DEVICE(SetClipPlane, 2, plane);
    DEVICE(GetClipPlane, 2, found_plane);
    assert_memory_equal(found_plane, plane, sizeof plane);
    DEVICE(SetClipStatus, &(D3DCLIPSTATUS9){D3DCS_LEFT, D3DCS_TOP});
    DEVICE(GetClipStatus, &status);
    assert_true(status.ClipUnion == D3DCS_LEFT && status.ClipIntersection == D3DCS_TOP);
    DEVICE(SetPaletteEntries, 6, (PALETTEENTRY[256]){});
    DEVICE(SetCurrentTexturePalette, 6);
    DEVICE(GetCurrentTexturePalette, &palette);
    assert_int_equal(palette, 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(render_states_start_as_documented),
        CANVAS_TEST(only_the_first_stage_starts_enabled),
        CANVAS_TEST(every_sampler_has_its_own_states),
        CANVAS_TEST(states_out_of_range_are_ignored),
        CANVAS_TEST(meaningless_values_read_back),
        CANVAS_TEST(null_pointers_are_refused),
        CANVAS_TEST(a_binding_keeps_its_object_without_a_reference),
        CANVAS_TEST(transforms_multiply_from_the_left),
        CANVAS_TEST(a_new_target_resets_the_viewport_and_scissor),
        CANVAS_TEST(lights_exist_once_named),
        CANVAS_TEST(constants_end_where_the_processing_mode_says),
        CANVAS_TEST(unbinding_a_stream_keeps_its_stride),
        CANVAS_TEST(stream_frequencies_are_checked),
        CANVAS_TEST(scenes_do_not_nest),
        CANVAS_TEST(validation_names_the_first_fault),
        CANVAS_TEST(patches_are_refused),
        CANVAS_TEST(a_waiting_light_takes_the_place_that_comes_free),
        CANVAS_TEST(the_rarer_values_read_back),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
