/* Sequences of device calls. Each call takes its arguments from the input, mostly near the valid range, and each
 * sequence has a new device. The seeds are random bytes, since any are a sequence. */
#include "tests/fuzz/fuzz.h"

#include <math.h>

enum { SLOTS = 4, BUFFER_BYTES = 256, MOST_BYTES = 2048 };

static const uint8_t *input, *input_end;
static IDirect3DTexture9 *textures[SLOTS];
static IDirect3DSurface9 *surfaces[SLOTS];
static IDirect3DVertexBuffer9 *vertices;
static IDirect3DIndexBuffer9 *indices;
static IDirect3DStateBlock9 *block;
static IDirect3DQuery9 *query;

#define CALL(method, ...) fuzz_device->lpVtbl->method(fuzz_device, ##__VA_ARGS__)
#define PICK(...) (((const DWORD[]){__VA_ARGS__})[below(COUNT_OF(((const DWORD[]){__VA_ARGS__})))])
/* Releases what the variable holds, and is its address. */
#define EMPTIED(variable) (d3dx_release(variable), (variable) = NULL, &(variable))

static DWORD below(size_t limit)
{
    return input < input_end ? *input++ % limit : 0;
}

static float any_float(void)
{
    static const float odd[] = {0, 1, -1, 1e-30f, 1e9f, -3e38f, INFINITY, NAN};
    const DWORD byte = below(256);
    return byte < COUNT_OF(odd) ? odd[byte] : (float)byte / 96 - 1.25f;
}

static DWORD any_value(void)
{
    union {
        float real;
        DWORD bits;
    } value = {any_float()};
    return below(4) ? below(below(2) ? 4 : 28) : below(2) ? value.bits : 0xffffffffu >> below(32);
}

static void fill_floats(void *to, size_t bytes)
{
    for (size_t i = 0; i < bytes / sizeof(float); i++)
        ((float *)to)[i] = any_float();
}

static D3DFORMAT any_format(void)
{
    return PICK(D3DFMT_A8R8G8B8, D3DFMT_X8R8G8B8, D3DFMT_R5G6B5, D3DFMT_A16B16G16R16F, D3DFMT_R32F, D3DFMT_DXT1,
                D3DFMT_DXT5, D3DFMT_V8U8, D3DFMT_L8, D3DFMT_P8, D3DFMT_YUY2, D3DFMT_D24S8, D3DFMT_D16, below(120));
}

static const RECT *any_rect(RECT *rect)
{
    rect->left = (LONG)below(20) - 2;
    rect->top = (LONG)below(20) - 2;
    rect->right = rect->left + (LONG)below(20);
    rect->bottom = rect->top + (LONG)below(20);
    return below(2) ? rect : NULL;
}

static void set_state(void)
{
    const DWORD kind = below(12), index = below(4), name = below(256), value = any_value();
    RECT rect;
    union {
        D3DMATRIX matrix;
        D3DLIGHT9 light;
        D3DMATERIAL9 material;
        float floats[16];
    } data;
    if (kind >= 8)
        fill_floats(&data, sizeof data);
    if (kind < 3)
        CALL(SetRenderState, name, value);
    else if (kind < 5)
        CALL(SetTextureStageState, index, name % 34, value);
    else if (kind < 7)
        CALL(SetSamplerState, index, name % 15, value);
    else if (kind == 7)
        name & 1 ? CALL(SetScissorRect, any_rect(&rect))
                 : CALL(SetViewport, &(D3DVIEWPORT9){index, name % 32, value, name, 0, 1});
    else if (kind == 8)
        CALL(SetTransform, PICK(D3DTS_WORLD, D3DTS_VIEW, D3DTS_PROJECTION, D3DTS_TEXTURE0, value), &data.matrix);
    else if (kind == 9)
        data.light.Type = name % 4, CALL(SetLight, index, &data.light), CALL(LightEnable, index, TRUE);
    else if (kind == 10)
        name & 1 ? CALL(SetMaterial, &data.material) : CALL(SetClipPlane, value, data.floats);
    else
        CALL(SetVertexShaderConstantF, value, data.floats, index),
            CALL(SetPixelShaderConstantF, value, data.floats, index);
}

static void make_resource(void)
{
    const DWORD slot = below(SLOTS), width = 4 * below(9) + below(4) / 3, height = 4 * below(9), levels = below(3);
    const DWORD usage = PICK(0, D3DUSAGE_RENDERTARGET, D3DUSAGE_DEPTHSTENCIL, D3DUSAGE_DYNAMIC, D3DUSAGE_AUTOGENMIPMAP);
    const D3DFORMAT format = any_format();
    const D3DPOOL pool = usage ? D3DPOOL_DEFAULT : below(4);
    switch (below(5)) {
    case 0:
        CALL(CreateRenderTarget, width, height, format, 1 << levels & 6, 0, !levels, EMPTIED(surfaces[slot]), NULL);
        break;
    case 1:
        CALL(CreateDepthStencilSurface, width, height, D3DFMT_D24S8, 1 << levels & 6, 0, 0, EMPTIED(surfaces[slot]),
             NULL);
        break;
    case 2:
        CALL(CreateOffscreenPlainSurface, width, height, format, pool, EMPTIED(surfaces[slot]), NULL);
        break;
    default:
        if (SUCCEEDED(CALL(CreateTexture, width, height, levels, usage, format, pool, EMPTIED(textures[slot]), NULL)))
            IDirect3DTexture9_GetSurfaceLevel(textures[slot], 0, EMPTIED(surfaces[slot]));
    }
}

static void use_resource(void)
{
    const DWORD first = below(SLOTS), second = below(SLOTS), number = below(3);
    IDirect3DSurface9 *from = surfaces[first], *to = surfaces[second];
    RECT areas[2];
    const RECT *source = any_rect(&areas[0]), *target = any_rect(&areas[1]);
    D3DLOCKED_RECT lock;
    switch (below(10)) {
    case 0:
        CALL(SetRenderTarget, number, to);
        break;
    case 1:
        CALL(SetDepthStencilSurface, to);
        break;
    case 2:
        CALL(StretchRect, from, source, to, target, number);
        break;
    case 3:
        CALL(UpdateSurface, from, source, to, (const POINT *)target);
        CALL(GetRenderTargetData, from, to);
        break;
    case 4:
        CALL(UpdateTexture, (IDirect3DBaseTexture9 *)textures[first], (IDirect3DBaseTexture9 *)textures[second]);
        CALL(ColorFill, to, target, any_value());
        break;
    case 5:
        if (to && SUCCEEDED(IDirect3DSurface9_LockRect(to, &lock, NULL, number ? 0 : D3DLOCK_DISCARD)))
            *(uint8_t *)lock.pBits = (uint8_t)below(256);
        if (to && below(8))
            IDirect3DSurface9_UnlockRect(to);
        break;
    default:
        CALL(SetTexture, number, (IDirect3DBaseTexture9 *)textures[first]);
    }
}

static void set_geometry(void)
{
    const DWORD kind = below(5), stream = below(2), number = below(256);
    void *data;
    if (kind == 0 && SUCCEEDED(IDirect3DVertexBuffer9_Lock(vertices, 0, 0, &data, stream ? D3DLOCK_DISCARD : 0))) {
        fill_floats(data, BUFFER_BYTES);
        IDirect3DVertexBuffer9_Unlock(vertices);
    } else if (kind == 1 && SUCCEEDED(IDirect3DIndexBuffer9_Lock(indices, 0, 0, &data, 0))) {
        for (int i = 0; i < 16; i++)
            ((WORD *)data)[i] = (WORD)any_value();
        IDirect3DIndexBuffer9_Unlock(indices);
    } else if (kind == 2) {
        CALL(SetStreamSource, stream, vertices, number & 0x1c, 4 * below(12));
        CALL(SetStreamSourceFreq, stream,
             PICK(1, 1, D3DSTREAMSOURCE_INDEXEDDATA | 3, D3DSTREAMSOURCE_INSTANCEDATA | 2));
    } else if (kind == 3) {
        CALL(SetFVF, number | below(256) << 8 | (DWORD)stream << 16);
    } else {
        SCOPED IDirect3DVertexDeclaration9 *declaration = NULL;
        const D3DVERTEXELEMENT9 elements[] = {{0, 0, number % 18, 0, number & 64 ? D3DDECLUSAGE_POSITIONT : 0},
                                              {stream, number & 0x3c, below(18), 0, number % 14},
                                              D3DDECL_END()};
        if (SUCCEEDED(CALL(CreateVertexDeclaration, elements, &declaration)))
            CALL(SetVertexDeclaration, declaration);
    }
}

static void draw(void)
{
    const DWORD kind = below(8), type = below(7), count = below(24), start = any_value();
    RECT area;
    if (kind < 3)
        CALL(DrawPrimitive, type, start, count);
    else if (kind < 6)
        CALL(DrawIndexedPrimitive, type, (INT)any_value(), 0, count, start, count);
    else if (kind == 6)
        CALL(Clear, start & 1, (const D3DRECT *)any_rect(&area), type + 1, start, (float)count / 16, count);
    else
        fuzz_draw();
}

static void use_object(void)
{
    DWORD result;
    const char *source = fuzz_assembly_sources[below(COUNT_OF(fuzz_assembly_sources))];
    SCOPED ID3DXBuffer *code = NULL;
    switch (below(8)) {
    case 0:
        CALL(CreateStateBlock, below(4), EMPTIED(block));
        break;
    case 1:
        if (FAILED(CALL(BeginStateBlock)))
            CALL(EndStateBlock, EMPTIED(block));
        break;
    case 2:
        if (block)
            below(2) ? IDirect3DStateBlock9_Apply(block) : IDirect3DStateBlock9_Capture(block);
        break;
    case 3:
        IDirect3DQuery9_Issue(query, below(2) ? D3DISSUE_BEGIN : D3DISSUE_END);
        IDirect3DQuery9_GetData(query, &result, sizeof result, below(2));
        break;
    case 4:
        CALL(Present, NULL, NULL, NULL, NULL);
        break;
    case 5:
        MUST(D3DXAssembleShader(source, (UINT)strlen(source), NULL, NULL, 0, &code, NULL));
        fuzz_draw_with(ID3DXBuffer_GetBufferPointer(code));
        break;
    default:
        CALL(SetVertexShader, NULL);
        CALL(SetPixelShader, NULL);
    }
}

void fuzz_make_seeds(void)
{
    uint32_t state = 1;
    for (int seed = 0; seed < 200; seed++) {
        uint8_t bytes[600];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (uint8_t)((state = state * 1664525 + 1013904223) >> 24);
        fuzz_add_seed(bytes, sizeof bytes);
    }
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    static void (*const steps[])(void) = {set_state,    set_state,    set_state, make_resource, use_resource,
                                          set_geometry, use_resource, draw,      draw,          use_object};
    input = data;
    input_end = data + MIN(size, MOST_BYTES);
    MUST(CALL(CreateVertexBuffer, BUFFER_BYTES, D3DUSAGE_DYNAMIC, 0, D3DPOOL_DEFAULT, &vertices, NULL));
    MUST(CALL(CreateIndexBuffer, 32, 0, below(2) ? D3DFMT_INDEX16 : D3DFMT_INDEX32, D3DPOOL_MANAGED, &indices, NULL));
    MUST(CALL(CreateQuery, D3DQUERYTYPE_OCCLUSION, &query));
    MUST(CALL(SetIndices, indices));
    MUST(CALL(SetStreamSource, 0, vertices, 0, 16));
    while (input < input_end)
        steps[below(COUNT_OF(steps))]();

    for (int slot = 0; slot < SLOTS; slot++) {
        (void)EMPTIED(surfaces[slot]);
        (void)EMPTIED(textures[slot]);
    }
    (void)EMPTIED(vertices);
    (void)EMPTIED(indices);
    (void)EMPTIED(block);
    (void)EMPTIED(query);
    fuzz_require(IDirect3DDevice9_Release(fuzz_device) == 0, "the device has no reference left");
    fuzz_open_device();
    return true;
}
