/* The trace: each call as one line, with its arguments as a programmer would have written them. */
#include <math.h>

#include "tests/support/objects.h"

static void start_tracing(void)
{
    listen_to_log(SOFT9_LOG_TRACE);
    canvas_open(D3DCREATE_HARDWARE_VERTEXPROCESSING | D3DCREATE_MULTITHREADED);
}

static void objects_made_before_tracing_are_not_traced(void **state)
{
    listen_to_log(SOFT9_LOG_WARN);
    canvas_open(D3DCREATE_HARDWARE_VERTEXPROCESSING);
    listen_to_log(SOFT9_LOG_TRACE);
    DEVICE(BeginScene);
    assert_string_equal(heard(), "");
}

static void structures_flags_and_results_have_names(void **state)
{
    start_tracing();
    assert_heard("::CreateDevice(adapter=0, device_type=D3DDEVTYPE_HAL, focus_window=NULL, "
                 "flags=D3DCREATE_MULTITHREADED|D3DCREATE_HARDWARE_VERTEXPROCESSING, parameters={BackBufferWidth=64, ");
    assert_heard("SwapEffect=D3DSWAPEFFECT_COPY, Windowed=TRUE, ");
    assert_heard("PresentationInterval=D3DPRESENT_INTERVAL_DEFAULT}, device=IDirect3DDevice9#");
    assert_heard("::Clear(rect_count=0, rects=NULL, flags=D3DCLEAR_TARGET|D3DCLEAR_ZBUFFER|D3DCLEAR_STENCIL, "
                 "colour=0xff000000, depth=1.0, stencil=0) = D3D_OK\n");

    IDirect3DTexture9 *texture =
        make_texture(8, 4, 1, D3DUSAGE_DYNAMIC, MAKEFOURCC('A', 'T', 'I', '1'), D3DPOOL_DEFAULT);
    D3DLOCKED_RECT locked;
    CALL(texture, LockRect, 0, &locked, &(RECT){4, 0, 8, 4}, D3DLOCK_DISCARD | 1);
    assert_heard("(width=8, height=4, levels=1, usage=D3DUSAGE_DYNAMIC, format='ATI1', pool=D3DPOOL_DEFAULT, "
                 "texture=IDirect3DTexture9#");
    assert_heard("::LockRect(level=0, locked={Pitch=8}, rect={4, 0, 8, 4}, flags=D3DLOCK_DISCARD|0x1) = D3D_OK\n");
}

static void the_value_of_a_state_is_read_as_that_state_means_it(void **state)
{
    start_tracing();
    SET_RENDER(CULLMODE, D3DCULL_CW);
    SET_RENDER(FOGSTART, float_bits(0.5F));
    SET_RENDER(FOGEND, float_bits(-INFINITY));
    SET_RENDER(STENCILMASK, 15);
    SET_STAGE(1, COLORARG1, D3DTA_TFACTOR | D3DTA_COMPLEMENT);
    SET_SAMPLER(0, MINFILTER, D3DTEXF_LINEAR);
    canvas_render_state(D3DRS_LIGHTING);
    assert_heard("(state=D3DRS_CULLMODE, value=D3DCULL_CW)");
    assert_heard("(state=D3DRS_FOGSTART, value=0.5)");
    assert_heard("(state=D3DRS_FOGEND, value=-infinity)");
    assert_heard("(state=D3DRS_STENCILMASK, value=0x0000000f)");
    assert_heard("(stage=1, state=D3DTSS_COLORARG1, value=D3DTA_TFACTOR|D3DTA_COMPLEMENT)");
    assert_heard("(sampler=0, state=D3DSAMP_MINFILTER, value=D3DTEXF_LINEAR)");
    assert_heard("::GetRenderState(state=D3DRS_LIGHTING, value=TRUE)");
}

static void arrays_show_their_first_rows(void **state)
{
    static const float constants[8][4] = {{1, 2, 3, 4}};
    static const D3DVERTEXELEMENT9 elements[] = {ELEMENT(0, 0, FLOAT3, POSITION, 0), D3DDECL_END()};
    start_tracing();
    DEVICE(SetVertexShaderConstantF, 5, constants[0], 8);
    DEVICE(SetPixelShaderConstantB, 0, (BOOL[]){TRUE, FALSE}, 2);
    DEVICE(SetClipPlane, 1, constants[0]);
    DEVICE(SetTransform, D3DTS_WORLDMATRIX(2), (const D3DMATRIX *)constants);
    DEVICE(SetFVF, D3DFVF_XYZB1 | D3DFVF_NORMAL | D3DFVF_TEX3);
    canvas_declaration(elements);
    assert_heard("(first=5, values={{1.0, 2.0, 3.0, 4.0}, {0.0, ");
    assert_heard("0.0}, ...}, count=8)");
    assert_heard("(first=0, values={TRUE, FALSE}, count=2)");
    assert_heard("(index=1, plane={1.0, 2.0, 3.0, 4.0})");
    assert_heard("(state=D3DTS_WORLDMATRIX(2), matrix={1.0, 2.0, ");
    assert_heard("(fvf=D3DFVF_XYZB1|D3DFVF_NORMAL|D3DFVF_TEX3)");
    assert_heard("(elements={{0, 0, D3DDECLTYPE_FLOAT3, D3DDECLUSAGE_POSITION, 0}}, declaration=");
}

static void a_failed_call_follows_its_reason_and_its_outputs_are_not_read(void **state)
{
    float one;
    start_tracing();
    assert_invalid(GetVertexShaderConstantF, 0, &one, 100000);
    assert_heard("(D3DERR_INVALIDCALL)\nIDirect3DDevice9#");
    assert_heard("::GetVertexShaderConstantF(first=0, values=..., count=100000) = D3DERR_INVALIDCALL\n");
}

static void the_last_release_and_perf_groups_are_traced(void **state)
{
    start_tracing();
    D3DPERF_BeginEvent(RED, L"sky");
    D3DPERF_SetMarker(RED, L"sun");
    D3DPERF_EndEvent();
    assert_int_equal(canvas_teardown(nullptr), 0);
    assert_heard("D3DPERF_BeginEvent(sky)\nD3DPERF_SetMarker(sun)\n");
    assert_heard("::Release() = 0\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(objects_made_before_tracing_are_not_traced),
        CANVAS_TEST(structures_flags_and_results_have_names),
        CANVAS_TEST(the_value_of_a_state_is_read_as_that_state_means_it),
        CANVAS_TEST(arrays_show_their_first_rows),
        CANVAS_TEST(a_failed_call_follows_its_reason_and_its_outputs_are_not_read),
        CANVAS_TEST(the_last_release_and_perf_groups_are_traced),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
