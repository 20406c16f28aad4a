/* What an effect's passes do to the device. */
#include "tests/api/effect/effects.h"

#define TINTED                             \
    "float4 tint = {0, 1, 0, 1};"          \
    "float4 ps() : COLOR { return tint; }" \
    "technique T { pass P { ZFunc = Always; PixelShader = compile ps_2_0 ps(); } }"

static void literal_states_reach_the_device(void **state)
{
    ID3DXEffect *effect = effect_from(
        "technique T { pass P { CullMode = CW; alphablendenable = TRUE; DestBlend = InvSrcAlpha; FogEnd = 2.5;"
        " ColorWriteEnable = Red | Blue; TextureFactor = 0x80402010; FogColor = {1, 0, 0, 1};"
        " ColorOp[1] = AddSigned; ColorArg1[1] = Texture | Complement; MinFilter[2] = Linear;"
        " WorldTransform[0] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 7, 8, 9, 1}; MaterialPower = 12;"
        " LightType[1] = Point; LightPosition[1] = float3(1, 2, 3); LightEnable[1] = true;"
        " VertexShaderConstant[3] = {1, 2, 3, 4}; } }");
    begin_first_pass(effect, 0);
    static const DWORD render[][2] = {
        {D3DRS_CULLMODE, D3DCULL_CW}, {D3DRS_ALPHABLENDENABLE, TRUE},    {D3DRS_DESTBLEND, D3DBLEND_INVSRCALPHA},
        {D3DRS_COLORWRITEENABLE, 5},  {D3DRS_TEXTUREFACTOR, 0x80402010}, {D3DRS_FOGCOLOR, RED}};
    for (size_t i = 0; i < COUNT_OF(render); i++)
        assert_int_equal(canvas_render_state(render[i][0]), render[i][1]);
    assert_int_equal(canvas_render_state(D3DRS_FOGEND), float_bits(2.5f));
    assert_int_equal(canvas_stage_state(1, D3DTSS_COLORARG1), D3DTA_TEXTURE | D3DTA_COMPLEMENT);
    assert_int_equal(canvas_sampler_state(2, D3DSAMP_MINFILTER), D3DTEXF_LINEAR);

    D3DMATRIX world;
    D3DMATERIAL9 material;
    D3DLIGHT9 light;
    float constant[4];
    DEVICE(GetTransform, D3DTS_WORLD, &world);
    DEVICE(GetMaterial, &material);
    DEVICE(GetLight, 1, &light);
    DEVICE(GetVertexShaderConstantF, 3, constant, 1);
    assert_floats(world.m[3], 7, 8, 9, 1);
    assert_true(material.Power == 12 && light.Type == D3DLIGHT_POINT);
    assert_floats(&light.Position, 1, 2, 3);
    assert_floats(constant, 1, 2, 3, 4);
    end_passes(effect);
}

static void end_restores_what_begin_saved(void **state)
{
    ID3DXEffect *effect = effect_from(TINTED);
    IDirect3DPixelShader9 *shader;
    for (DWORD before = D3DCMP_LESS; before <= D3DCMP_EQUAL; before++) {
        SET_RENDER(ZFUNC, before);
        assert_int_equal(colour_of(effect), GREEN);
        assert_int_equal(canvas_render_state(D3DRS_ZFUNC), before);
        DEVICE(GetPixelShader, &shader);
        assert_null(shader);
    }
    begin_first_pass(effect, D3DXFX_DONOTSAVESTATE);
    end_passes(effect);
    assert_int_equal(canvas_render_state(D3DRS_ZFUNC), D3DCMP_ALWAYS);
}

static void a_change_inside_a_pass_waits_for_commit(void **state)
{
    ID3DXEffect *effect = effect_from(TINTED);
    begin_first_pass(effect, 0);
    CALL(effect, SetVector, "tint", &(D3DXVECTOR4){1, 0, 0, 1});
    canvas_fill(0.5f, WHITE);
    assert_pixel(8, 8, GREEN);

    SET_RENDER(ZFUNC, D3DCMP_LESSEQUAL);
    CALL(effect, CommitChanges);
    canvas_fill(0.5f, WHITE);
    assert_pixel(8, 8, RED);
    assert_int_equal(canvas_render_state(D3DRS_ZFUNC), D3DCMP_LESSEQUAL);
    end_passes(effect);
}

static void calls_out_of_order_are_refused(void **state)
{
    ID3DXEffect *effect = effect_from(TINTED);
    assert_hr(TRY_CALL(effect, BeginPass, 0), D3DERR_INVALIDCALL);
    CALL(effect, Begin, nullptr, 0);
    assert_hr(TRY_CALL(effect, EndPass), D3DERR_INVALIDCALL);
    assert_hr(TRY_CALL(effect, BeginPass, 1), D3DERR_INVALIDCALL);
    CALL(effect, End);
}

static void expressions_follow_their_parameters(void **state)
{
    ID3DXEffect *effect = effect_from(
        "float reach = 3; int mode = 1; float2x2 turn = {1, 2, 3, 4}; float4x4 view;"
        "technique T { pass P { FogEnd = (sqrt(reach + 1) * mul(float2(0, 1), turn).y); CullMode = (mode + 1);"
        " ViewTransform = (transpose(view)); ProjectionTransform = <view>; } }");
    D3DXMATRIX moved, set;
    CALL(effect, SetMatrix, "view", D3DXMatrixTranslation(&moved, 1, 2, 3));
    begin_first_pass(effect, 0);
    assert_int_equal(canvas_render_state(D3DRS_FOGEND), float_bits(8));
    assert_int_equal(canvas_render_state(D3DRS_CULLMODE), D3DCULL_CW);
    DEVICE(GetTransform, D3DTS_PROJECTION, &set);
    assert_memory_equal(&set, &moved, sizeof set);
    DEVICE(GetTransform, D3DTS_VIEW, &set);
    assert_memory_equal(&set, D3DXMatrixTranspose(&moved, &moved), sizeof set);

    CALL(effect, SetFloat, "reach", 8);
    CALL(effect, CommitChanges);
    assert_int_equal(canvas_render_state(D3DRS_FOGEND), float_bits(12));
    end_passes(effect);
}

static void uniform_arithmetic_in_a_shader_follows_too(void **state)
{
    ID3DXEffect *effect = effect_from(
        "struct Lamp { float gain; float3 colour; }; Lamp lamps[2]; float angle; row_major float2x2 a; float2x2 b;"
        "float4 ps() : COLOR { return float4(lamps[1].colour * lamps[1].gain * cos(angle), a[0][1] + b[1][0]); }"
        "technique T { pass P { PixelShader = compile ps_2_0 ps(); } }");
    CALL(effect, SetValue, "lamps", (float[]){9, 9, 9, 9, 0.5f, 2, 0, 0.4f}, 32);
    CALL(effect, SetValue, "a", (float[]){0, 0.2f, 0, 0}, 16);
    CALL(effect, SetValue, "b", (float[]){0, 0, 0.4f, 0}, 16);
    assert_int_equal(colour_of(effect), 0x99ff0033);
    CALL(effect, SetFloat, "angle", D3DX_PI / 2);
    assert_int_equal(colour_of(effect), 0x99000000);
}

static void an_index_selects_from_an_array_of_shaders(void **state)
{
    ID3DXEffect *effect = effect_from("int pick; float4 ps(uniform float4 colour) : COLOR { return colour; }"
                                      "PixelShader all[] = { compile ps_2_0 ps(float4(1, 0, 0, 1)),"
                                      "  asm { ps_1_1\n def c0, 0, 0, 1, 1\n mov r0, c0 } };"
                                      "technique T { pass P { PixelShader = (all[pick]); } }");
    assert_int_equal(colour_of(effect), RED);
    CALL(effect, SetInt, "pick", 1);
    assert_int_equal(colour_of(effect), BLUE);
    CALL(effect, SetInt, "pick", 2);
    assert_hr(TRY_CALL(effect, ValidateTechnique, "T"), E_FAIL);
}

#define TEXTURED                                                                                \
    "texture map; texture spare; int address = 3;"                                              \
    "sampler bricks : register(s2) = sampler_state { Texture = <map>; AddressU = <address>; };" \
    "float4 ps(float2 uv : TEXCOORD) : COLOR { return tex2D(bricks, uv); }"                     \
    "technique T { pass P { PixelShader = compile ps_2_0 ps(); } }"

static void a_sampler_brings_its_texture_and_states(void **state)
{
    ID3DXEffect *effect = effect_from(TEXTURED);
    assert_true(TRY_CALL(effect, IsParameterUsed, "map", "T"));
    assert_false(TRY_CALL(effect, IsParameterUsed, "spare", "T"));
    begin_first_pass(effect, 0);
    assert_int_equal(canvas_sampler_state(2, D3DSAMP_ADDRESSU), D3DTADDRESS_CLAMP);
    CALL(effect, SetTexture, "map", canvas_texture(1, 1, &(D3DCOLOR){BLUE}));
    CALL(effect, CommitChanges);
    canvas_fill(0.5f, WHITE);
    assert_pixel(8, 8, BLUE);
    end_passes(effect);
    assert_int_equal(canvas_sampler_state(2, D3DSAMP_ADDRESSU), D3DTADDRESS_WRAP);
}

static void an_effect_survives_a_reset(void **state)
{
    ID3DXEffect *effect = effect_from(TEXTURED);
    IDirect3DTexture9 *target;
    DEVICE(CreateTexture, 4, 4, 1, D3DUSAGE_RENDERTARGET, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT, &target, nullptr);
    CALL(effect, SetTexture, "map", (IDirect3DBaseTexture9 *)target);
    IDirect3DTexture9_Release(target);
    begin_first_pass(effect, 0);
    end_passes(effect);

    D3DPRESENT_PARAMETERS parameters = {CANVAS_SIDE, CANVAS_SIDE, D3DFMT_A8R8G8B8, .SwapEffect = D3DSWAPEFFECT_COPY,
                                        .Windowed = TRUE};
    assert_invalid(Reset, &parameters);
    CALL(effect, OnLostDevice);
    DEVICE(Reset, &parameters);
    CALL(effect, OnResetDevice);
    CALL(effect, SetTexture, "map", canvas_texture(1, 1, &(D3DCOLOR){RED}));
    assert_int_equal(colour_of(effect), RED);
}

/* ---- A state manager that only counts ---- */

static unsigned render_states, registers_set;

static ULONG WINAPI keep_alive(ID3DXEffectStateManager *self)
{
    return 1;
}

static HRESULT WINAPI count_render_state(ID3DXEffectStateManager *self, D3DRENDERSTATETYPE state, DWORD value)
{
    render_states++;
    return D3D_OK;
}

static HRESULT WINAPI ignore_shader(ID3DXEffectStateManager *self, IDirect3DPixelShader9 *shader)
{
    return D3D_OK;
}

static HRESULT WINAPI count_registers(ID3DXEffectStateManager *self, UINT first, const float *values, UINT count)
{
    registers_set += count;
    return D3D_OK;
}

static void a_state_manager_takes_the_devices_place(void **state)
{
    static ID3DXEffectStateManagerVtbl methods = {.AddRef = keep_alive,
                                                  .Release = keep_alive,
                                                  .SetRenderState = count_render_state,
                                                  .SetPixelShader = ignore_shader,
                                                  .SetPixelShaderConstantF = count_registers};
    static ID3DXEffectStateManager manager = {&methods};
    ID3DXEffect *effect = effect_from(TINTED);
    CALL(effect, SetStateManager, &manager);
    begin_first_pass(effect, 0);
    CALL(effect, CommitChanges);
    assert_true(render_states == 1 && registers_set == 1);
    assert_int_equal(canvas_render_state(D3DRS_ZFUNC), D3DCMP_LESSEQUAL);
    CALL(effect, SetVector, "tint", &(D3DXVECTOR4){});
    CALL(effect, CommitChanges);
    assert_true(render_states == 1 && registers_set == 2);
    end_passes(effect);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(literal_states_reach_the_device),
        CANVAS_TEST(end_restores_what_begin_saved),
        CANVAS_TEST(a_change_inside_a_pass_waits_for_commit),
        CANVAS_TEST(calls_out_of_order_are_refused),
        CANVAS_TEST(expressions_follow_their_parameters),
        CANVAS_TEST(uniform_arithmetic_in_a_shader_follows_too),
        CANVAS_TEST(an_index_selects_from_an_array_of_shaders),
        CANVAS_TEST(a_sampler_brings_its_texture_and_states),
        CANVAS_TEST(an_effect_survives_a_reset),
        CANVAS_TEST(a_state_manager_takes_the_devices_place),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
