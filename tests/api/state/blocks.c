/* State blocks: what each kind holds, and how recording differs from setting. */
#include "tests/support/canvas.h"

static IDirect3DStateBlock9 *create_block(D3DSTATEBLOCKTYPE type)
{
    IDirect3DStateBlock9 *block = nullptr;
    DEVICE(CreateStateBlock, type, &block);
    return canvas_keep(block);
}

static IDirect3DStateBlock9 *end_block(void)
{
    IDirect3DStateBlock9 *block = nullptr;
    DEVICE(EndStateBlock, &block);
    return canvas_keep(block);
}

static void apply(IDirect3DStateBlock9 *block)
{
    assert_ok(IDirect3DStateBlock9_Apply(block));
}

enum { PIXEL_PART = 1, VERTEX_PART = 2, OTHER_PART = 4 };

/* Changes some state of each part, applies the block, and expects just `parts` to come back. */
static void check_restored(D3DSTATEBLOCKTYPE type, int parts)
{
    const float one[4] = {1};
    float constant[4];
    D3DMATERIAL9 material = {.Power = 1};
    BOOL enabled = FALSE;
    canvas_open(D3DCREATE_HARDWARE_VERTEXPROCESSING);
    DEVICE(LightEnable, 5, FALSE);
    IDirect3DStateBlock9 *block = create_block(type);
    SET_RENDER(ALPHAREF, 1);
    SET_RENDER(AMBIENT, 1);
    SET_SAMPLER(2, BORDERCOLOR, 1);
    SET_STAGE(0, TEXCOORDINDEX, 1);
    DEVICE(SetPixelShaderConstantF, 7, one, 1);
    DEVICE(SetVertexShaderConstantF, 7, one, 1);
    DEVICE(SetMaterial, &material);
    DEVICE(LightEnable, 5, TRUE);
    apply(block);

    assert_int_equal(canvas_render_state(D3DRS_ALPHAREF), !(parts & PIXEL_PART));
    assert_int_equal(canvas_sampler_state(2, D3DSAMP_BORDERCOLOR), !(parts & PIXEL_PART));
    DEVICE(GetPixelShaderConstantF, 7, constant, 1);
    assert_int_equal(constant[0], !(parts & PIXEL_PART));
    assert_int_equal(canvas_render_state(D3DRS_AMBIENT), !(parts & VERTEX_PART));
    DEVICE(GetVertexShaderConstantF, 7, constant, 1);
    assert_int_equal(constant[0], !(parts & VERTEX_PART));
    DEVICE(GetLightEnable, 5, &enabled);
    assert_int_equal(!!enabled, !(parts & VERTEX_PART));
    DEVICE(GetMaterial, &material);
    assert_int_equal(material.Power, !(parts & OTHER_PART));
    assert_int_equal(canvas_stage_state(0, D3DTSS_TEXCOORDINDEX), 0);
}

static void each_type_holds_its_part(void **state)
{
    check_restored(D3DSBT_PIXELSTATE, PIXEL_PART);
    check_restored(D3DSBT_VERTEXSTATE, VERTEX_PART);
    check_restored(D3DSBT_ALL, PIXEL_PART | VERTEX_PART | OTHER_PART);
}

static void recording_leaves_the_device_alone(void **state)
{
    DEVICE(BeginStateBlock);
    SET_RENDER(ALPHAREF, 1);
    SET_RENDER(ALPHAREF, 2);
    SET_RENDER(AMBIENT, 0); /* the value that it has already */
    assert_int_equal(canvas_render_state(D3DRS_ALPHAREF), 0);
    IDirect3DStateBlock9 *block = end_block();

    SET_RENDER(AMBIENT, 3);
    SET_RENDER(FOGCOLOR, 4);
    apply(block);
    assert_int_equal(canvas_render_state(D3DRS_ALPHAREF), 2);
    assert_int_equal(canvas_render_state(D3DRS_AMBIENT), 0);
    assert_int_equal(canvas_render_state(D3DRS_FOGCOLOR), 4);
}

static void capture_reads_only_what_was_recorded(void **state)
{
    DEVICE(BeginStateBlock);
    SET_RENDER(ALPHAREF, 1);
    IDirect3DStateBlock9 *block = end_block();
    SET_RENDER(ALPHAREF, 2);
    SET_RENDER(AMBIENT, 2);
    assert_ok(IDirect3DStateBlock9_Capture(block));
    SET_RENDER(ALPHAREF, 3);
    SET_RENDER(AMBIENT, 3);
    apply(block);
    assert_int_equal(canvas_render_state(D3DRS_ALPHAREF), 2);
    assert_int_equal(canvas_render_state(D3DRS_AMBIENT), 3);
}

static void blocks_are_idle_while_one_is_recorded(void **state)
{
    IDirect3DStateBlock9 *block = create_block(D3DSBT_ALL);
    IDirect3DStateBlock9 *other = nullptr;
    assert_invalid(EndStateBlock, &other);
    assert_invalid(CreateStateBlock, 0, &other);
    DEVICE(BeginStateBlock);
    assert_invalid(BeginStateBlock);
    assert_invalid(CreateStateBlock, D3DSBT_ALL, &other);
    assert_hr(IDirect3DStateBlock9_Apply(block), D3DERR_INVALIDCALL);
    assert_hr(IDirect3DStateBlock9_Capture(block), D3DERR_INVALIDCALL);
    assert_null(other);
}

static void a_block_keeps_a_released_texture(void **state)
{
    IDirect3DTexture9 *texture = nullptr;
    DEVICE(CreateTexture, 1, 1, 1, 0, D3DFMT_X8R8G8B8, D3DPOOL_MANAGED, &texture, nullptr);
    DEVICE(BeginStateBlock);
    DEVICE(SetTexture, 0, (IDirect3DBaseTexture9 *)texture);
    IDirect3DStateBlock9 *block = end_block();
    assert_int_equal(IDirect3DTexture9_Release(texture), 0);

    canvas_fill(0, WHITE);
    assert_pixel(9, 9, WHITE);
    apply(block);
    canvas_fill(0, WHITE);
    assert_pixel(9, 9, BLACK);
}

static void a_saved_null_declaration_is_not_applied(void **state)
{
    IDirect3DStateBlock9 *block = create_block(D3DSBT_ALL);
    DWORD fvf = 0;
    DEVICE(SetFVF, D3DFVF_XYZ);
    apply(block);
    DEVICE(GetFVF, &fvf);
    assert_int_equal(fvf, D3DFVF_XYZ);
}

static void a_created_block_keeps_its_first_stream_offset(void **state)
{
    const float data[16] = {};
    IDirect3DVertexBuffer9 *buffer = canvas_vertices(data, sizeof data);
    UINT offset = 0, stride = 0;
    DEVICE(SetStreamSource, 0, buffer, 4, 12);
    IDirect3DStateBlock9 *block = create_block(D3DSBT_ALL);
    DEVICE(SetStreamSource, 0, buffer, 8, 16);
    assert_ok(IDirect3DStateBlock9_Capture(block));
    apply(block);
    DEVICE(GetStreamSource, 0, &buffer, &offset, &stride);
    canvas_keep(buffer);
    assert_true(offset == 4 && stride == 16);
}

static void a_recorded_light_is_defined_by_apply(void **state)
{
    D3DLIGHT9 light = {.Type = D3DLIGHT_POINT, .Range = 5};
    DEVICE(BeginStateBlock);
    DEVICE(SetLight, 40, &light);
    IDirect3DStateBlock9 *block = end_block();
    apply(block);
    light.Range = 0;
    DEVICE(GetLight, 40, &light);
    assert_true(light.Range == 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(each_type_holds_its_part),
        CANVAS_TEST(recording_leaves_the_device_alone),
        CANVAS_TEST(capture_reads_only_what_was_recorded),
        CANVAS_TEST(blocks_are_idle_while_one_is_recorded),
        CANVAS_TEST(a_block_keeps_a_released_texture),
        CANVAS_TEST(a_saved_null_declaration_is_not_applied),
        CANVAS_TEST(a_created_block_keeps_its_first_stream_offset),
        CANVAS_TEST(a_recorded_light_is_defined_by_apply),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
