#include "tests/api/shader/probe.h"

#include <math.h>
#include <string.h>

ProbeVertex vertex;
static bool transformed;

#define FIELD(member, components, usage, index)                                                          \
    (D3DVERTEXELEMENT9)                                                                                  \
    {                                                                                                    \
        0, offsetof(ProbeVertex, member), (BYTE)(D3DDECLTYPE_FLOAT1 + (components) - 1), 0, usage, index \
    }

void declare(unsigned parts, unsigned coordinate_components)
{
    D3DVERTEXELEMENT9 elements[16], *next = elements;
    transformed = parts & TRANSFORMED;
    *next++ = FIELD(position, 4, transformed ? D3DDECLUSAGE_POSITIONT : D3DDECLUSAGE_POSITION, 0);
    if (parts & HAS_NORMAL)
        *next++ = FIELD(normal, 3, D3DDECLUSAGE_NORMAL, 0);
    for (BYTE i = 0; i < 2; i++)
        if (parts & HAS_DIFFUSE << i)
            *next++ = FIELD(colors[i], 4, D3DDECLUSAGE_COLOR, i);
    for (BYTE i = 0; i < 4 && parts & HAS_COORDINATES; i++)
        *next++ = FIELD(coordinates[i], coordinate_components, D3DDECLUSAGE_TEXCOORD, i);
    if (parts & HAS_WEIGHTS)
        *next++ = FIELD(weights, 3, D3DDECLUSAGE_BLENDWEIGHT, 0);
    if (parts & HAS_INDICES)
        *next++ = FIELD(indices, 4, D3DDECLUSAGE_BLENDINDICES, 0);
    if (parts & HAS_SECOND_POSITION)
        *next++ = FIELD(second_position, 3, D3DDECLUSAGE_POSITION, 1);
    if (parts & HAS_SIZE)
        *next++ = FIELD(size, 1, D3DDECLUSAGE_PSIZE, 0);
    *next = (D3DVERTEXELEMENT9)D3DDECL_END();
    DEVICE(SetVertexDeclaration, canvas_declaration(elements));
}

void probe_open(DWORD behavior)
{
    canvas_open(behavior);
    DEVICE(SetRenderTarget, 0, canvas_target(PROBE_SIDE, D3DFMT_A32B32G32R32F, D3DMULTISAMPLE_NONE));
    SET_RENDER(LIGHTING, FALSE);
    SET_RENDER(CULLMODE, D3DCULL_NONE);
    SET_RENDER(ZENABLE, FALSE);
    vertex = (ProbeVertex){.position = {0, 0, 0.5F, 1}};
    declare(HAS_USUAL, 4);
}

int probe_setup(void **state)
{
    probe_open(D3DCREATE_HARDWARE_VERTEXPROCESSING);
    return 0;
}

ID3DXBuffer *assemble(const char *source)
{
    ID3DXBuffer *code = nullptr, *messages = nullptr;
    HRESULT result = D3DXAssembleShader(source, (UINT)strlen(source), nullptr, nullptr, 0, &code, &messages);
    if (FAILED(result))
        fail_msg("%s\n%s", source, messages ? (const char *)tokens_of(messages) : "");
    if (messages)
        messages->lpVtbl->Release(messages);
    return code;
}

const DWORD *tokens_of(ID3DXBuffer *buffer)
{
    return buffer->lpVtbl->GetBufferPointer(buffer);
}

void use_shaders(const char *vertex_source, const char *pixel_source)
{
    IDirect3DVertexShader9 *vertex_shader = nullptr;
    IDirect3DPixelShader9 *pixel_shader = nullptr;
    if (vertex_source) {
        ID3DXBuffer *code = assemble(vertex_source);
        DEVICE(CreateVertexShader, tokens_of(code), &vertex_shader);
        code->lpVtbl->Release(code);
    }
    if (pixel_source) {
        ID3DXBuffer *code = assemble(pixel_source);
        DEVICE(CreatePixelShader, tokens_of(code), &pixel_shader);
        code->lpVtbl->Release(code);
    }
    DEVICE(SetVertexShader, vertex_shader);
    DEVICE(SetPixelShader, pixel_shader);
    if (vertex_shader)
        IDirect3DVertexShader9_Release(vertex_shader);
    if (pixel_shader)
        IDirect3DPixelShader9_Release(pixel_shader);
}

IDirect3DTexture9 *bind_texels(DWORD sampler, UINT width, UINT height, const Float4 *texels)
{
    IDirect3DTexture9 *texture;
    D3DLOCKED_RECT locked;
    DEVICE(CreateTexture, width, height, 1, 0, D3DFMT_A32B32G32R32F, D3DPOOL_MANAGED, &texture, nullptr);
    assert_ok(IDirect3DTexture9_LockRect(texture, 0, &locked, nullptr, 0));
    memcpy(locked.pBits, texels, sizeof *texels * width * height);
    assert_ok(IDirect3DTexture9_UnlockRect(texture, 0));
    DEVICE(SetTexture, sampler, canvas_keep(texture));
    SET_SAMPLER(sampler, ADDRESSU, D3DTADDRESS_CLAMP);
    SET_SAMPLER(sampler, ADDRESSV, D3DTADDRESS_CLAMP);
    return texture;
}

void bind_coordinate_texture(DWORD sampler)
{
    Float4 texels[16][16];
    for (int y = 0; y < 16; y++)
        for (int x = 0; x < 16; x++)
            texels[y][x] = (Float4){((float)x + 0.5F) / 16, ((float)y + 0.5F) / 16, 0, 1};
    bind_texels(sampler, 16, 16, texels[0]);
}

void bind_face_texture(DWORD sampler)
{
    IDirect3DCubeTexture9 *cube;
    DEVICE(CreateCubeTexture, 1, 1, 0, D3DFMT_A32B32G32R32F, D3DPOOL_MANAGED, &cube, nullptr);
    for (int face = 0; face < 6; face++) {
        D3DLOCKED_RECT locked;
        assert_ok(IDirect3DCubeTexture9_LockRect(cube, (D3DCUBEMAP_FACES)face, 0, &locked, nullptr, 0));
        *(Float4 *)locked.pBits = (Float4){(float)face, 0, 0, 1};
        assert_ok(IDirect3DCubeTexture9_UnlockRect(cube, (D3DCUBEMAP_FACES)face, 0));
    }
    DEVICE(SetTexture, sampler, canvas_keep(cube));
}

void set_matrix(D3DTRANSFORMSTATETYPE type, const float rows[4][4])
{
    DEVICE(SetTransform, type, (const D3DMATRIX *)rows);
}

void set_translation(D3DTRANSFORMSTATETYPE type, float x, float y, float z)
{
    set_matrix(type, (const float[4][4]){{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {x, y, z, 1}});
}

void draw_vertices(D3DPRIMITIVETYPE type, UINT primitives, const ProbeVertex *vertices)
{
    DEVICE(Clear, 0, nullptr, D3DCLEAR_TARGET, 0, 1, 0);
    DEVICE(DrawPrimitiveUP, type, primitives, vertices, sizeof *vertices);
}

void draw_quad(void)
{
    ProbeVertex corners[4] = {vertex, vertex, vertex, vertex};
    for (int i = 0; i < 4; i++) {
        float x = i & 1 ? 1 : -1, y = i & 2 ? -1 : 1;
        corners[i].position.x = transformed ? (1 + x) * PROBE_SIDE / 2 : x;
        corners[i].position.y = transformed ? (1 - y) * PROBE_SIDE / 2 : y;
    }
    draw_vertices(D3DPT_TRIANGLESTRIP, 2, corners);
}

void read_target(Float4 pixels[PROBE_SIDE][PROBE_SIDE])
{
    IDirect3DSurface9 *target, *copy;
    D3DLOCKED_RECT locked;
    DEVICE(GetRenderTarget, 0, &target);
    DEVICE(CreateOffscreenPlainSurface, PROBE_SIDE, PROBE_SIDE, D3DFMT_A32B32G32R32F, D3DPOOL_SYSTEMMEM, &copy,
           nullptr);
    DEVICE(GetRenderTargetData, target, copy);
    assert_ok(IDirect3DSurface9_LockRect(copy, &locked, nullptr, D3DLOCK_READONLY));
    memcpy(pixels, locked.pBits, PROBE_SIDE * sizeof *pixels);
    assert_ok(IDirect3DSurface9_UnlockRect(copy));
    IDirect3DSurface9_Release(copy);
    IDirect3DSurface9_Release(target);
}

Float4 pixel_at(int x, int y)
{
    Float4 pixels[PROBE_SIDE][PROBE_SIDE];
    read_target(pixels);
    return pixels[y][x];
}

static bool is_near(float actual, float expected)
{
    return isfinite(expected) ? fabsf(actual - expected) <= 1e-4F * fmaxf(1, fabsf(expected)) : actual == expected;
}

bool nearly(Float4 actual, Float4 expected)
{
    if (is_near(actual.x, expected.x) && is_near(actual.y, expected.y) && is_near(actual.z, expected.z) &&
        is_near(actual.w, expected.w))
        return true;
    print_error("(%g, %g, %g, %g) is not (%g, %g, %g, %g)\n", actual.x, actual.y, actual.z, actual.w, expected.x,
                expected.y, expected.z, expected.w);
    return false;
}
