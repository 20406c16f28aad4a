/* Lesson 8: shaders.
 *
 * A vertex shader replaces the transforms and lights, and a pixel shader the texture stages. D3DX compiles both from
 * HLSL, and gives a constant table through which their variables are set by name. To see the assembly:
 *
 *     soft9 compile --profile ps_3_0 --entry oil samples/08_shaders.hlsl */
#include "common/sample.h"

static ID3DXConstantTable *vertex_constants, *pixel_constants;
static ID3DXMesh *ball;

static const DWORD *compile(const char *function, const char *profile, ID3DXConstantTable **constants)
{
    ID3DXBuffer *code, *messages = nullptr;
    CHECK_COMPILED(D3DXCompileShaderFromFileA(source_path("08_shaders.hlsl"), nullptr, nullptr, function, profile, 0,
                                              &code, &messages, constants),
                   &messages);
    release_at_end(code);
    release_at_end(*constants);
    return ID3DXBuffer_GetBufferPointer(code);
}

static void setup(void)
{
    IDirect3DVertexShader9 *vertex_shader;
    IDirect3DPixelShader9 *pixel_shader;
    CHECK(IDirect3DDevice9_CreateVertexShader(device, compile("ripple", "vs_3_0", &vertex_constants), &vertex_shader));
    CHECK(IDirect3DDevice9_CreatePixelShader(device, compile("oil", "ps_3_0", &pixel_constants), &pixel_shader));
    CHECK(D3DXCreateSphere(device, 1, 160, 120, &ball, nullptr));
    release_at_end(vertex_shader);
    release_at_end(pixel_shader);
    release_at_end(ball);

    IDirect3DDevice9_SetVertexShader(device, vertex_shader);
    IDirect3DDevice9_SetPixelShader(device, pixel_shader);
}

static void draw(float seconds)
{
    const D3DXVECTOR3 eye = {1.2f, 1, -3.3f};
    const D3DXMATRIX view_projection = look_at(eye, (D3DXVECTOR3){0, 0, 0});
    CHECK(ID3DXConstantTable_SetMatrix(vertex_constants, device, "view_projection", &view_projection));
    CHECK(ID3DXConstantTable_SetFloat(vertex_constants, device, "seconds", seconds));
    CHECK(ID3DXConstantTable_SetFloatArray(pixel_constants, device, "eye", &eye.x, 3));

    clear(0xff14161e);
    CHECK(ID3DXMesh_DrawSubset(ball, 0));
}

const Sample sample = {"08_shaders", .setup = setup, .draw = draw};
