/* Reads its input as a sequence of device calls. Any argument may be out of range, but the caller keeps its side of the
 * bargain: its pointers are live, its arrays are as long as it says, and it writes only what it has locked.
 *
 * Sizes and counts are small, so that the time goes to the order of calls and not to pixels. Shaders come from a short
 * list, since bytecode has a target of its own. */
#include "tests/fuzz/fuzz.h"

#include "raster/base/reader.h"

#include <soft9.h>

enum { SLOTS = 4, MAX_CALLS = 200, MAX_PRIMITIVES = 12, MAX_STRIDE = 64 };

typedef enum Kind {
    TEXTURE,
    SURFACE,
    VERTICES,
    INDICES,
    DECLARATION,
    BLOCK,
    QUERY,
    CHAIN,
    VERTEX_SHADER,
    PIXEL_SHADER,
    KINDS
} Kind;

static Reader input;
static IDirect3DDevice9 *device;
static void *objects[KINDS][SLOTS];

#define CALL(object, method, ...) (object)->lpVtbl->method(object, ##__VA_ARGS__)
#define DEVICE(...) CALL(device, __VA_ARGS__)
#define ONE_OF(array) (array)[below(COUNT_OF(array))]

/* ---- Arguments ---- */

/* The next few bytes. A call takes its arguments from these or reads them in statements of their own, since C evaluates
 * arguments in no fixed order. */
static uint8_t n[8];

static unsigned below(size_t limit)
{
    return (unsigned)(reader_u8(&input) % limit);
}

static float any_float(void)
{
    const uint8_t choice = reader_u8(&input);
    return choice == 255 ? reader_f32(&input) : (float)(int8_t)(choice * 37) / (choice & 1 ? 64.0F : 2.0F);
}

static void fill_floats(void *memory, size_t bytes)
{
    for (size_t at = 0; at + sizeof(float) <= bytes; at += sizeof(float))
        memcpy((char *)memory + at, &(float){any_float()}, sizeof(float));
}

/* Mostly small, as enumerators are. */
static DWORD any_word(void)
{
    static const DWORD magic[] = {MAKEFOURCC('A', 'T', 'O', 'C'),
                                  MAKEFOURCC('N', 'V', 'D', 'B'),
                                  MAKEFOURCC('G', 'E', 'T', '4'),
                                  MAKEFOURCC('A', '2', 'M', '1'),
                                  0x7fa05000,
                                  0x3f000000,
                                  0x41000000};
    const uint8_t choice = reader_u8(&input);
    return choice < 208 ? choice % (choice < 128 ? 5 : 27) : choice < 224 ? ONE_OF(magic) : reader_u32(&input);
}

static D3DFORMAT any_format(void)
{
    static const char named[][5] = {"DXT1", "DXT3", "DXT5", "ATI1", "ATI2", "UYVY", "YUY2",
                                    "YV12", "NV12", "RGBG", "INTZ", "DF16", "NULL"};
    const uint8_t choice = reader_u8(&input);
    const char *name = named[choice % COUNT_OF(named)];
    if (choice < 64)
        return D3DFMT_A8R8G8B8;
    return choice < 164 ? (D3DFORMAT)(choice - 44) : (D3DFORMAT)MAKEFOURCC(name[0], name[1], name[2], name[3]);
}

static UINT side(uint8_t choice)
{
    return choice & 1 ? 1U << choice / 2 % 7 : choice / 2U % 80;
}

static RECT *any_rect(RECT *rect)
{
    int8_t values[4];
    if (below(2) == 0)
        return nullptr;
    reader_copy(&input, values, sizeof values);
    *rect = (RECT){values[0] / 4, values[1] / 4, values[0] / 4 + values[2] / 2, values[1] / 4 + values[3] / 2};
    return rect;
}

static void *pick(Kind kind, uint8_t choice)
{
    return objects[kind][choice % SLOTS];
}

/* Releases what a slot holds, and returns the slot as an output. */
static void *vacate(Kind kind, uint8_t choice)
{
    void **slot = &objects[kind][choice % SLOTS];
    if (*slot)
        CALL((IUnknown *)*slot, Release);
    *slot = nullptr;
    return slot;
}

static void release_all(void)
{
    for (int i = 0; i < KINDS * SLOTS; i++)
        vacate(i / SLOTS, i % SLOTS);
}

static D3DPRESENT_PARAMETERS any_parameters(void)
{
    static const D3DFORMAT colours[] = {D3DFMT_A8R8G8B8, D3DFMT_X8R8G8B8, D3DFMT_R5G6B5, D3DFMT_A16B16G16R16F};
    static const D3DFORMAT depths[] = {D3DFMT_D24S8, D3DFMT_D16, D3DFMT_D24FS8, D3DFMT_D32F_LOCKABLE};
    uint8_t values[5];
    reader_copy(&input, values, sizeof values);
    if (values[3] >= 192 && values[3] < 248)
        values[3] = 192 + values[3] % 4; /* samples need D3DSWAPEFFECT_DISCARD */
    return (D3DPRESENT_PARAMETERS){1 + values[0] % 80,
                                   1 + values[1] % 80,
                                   colours[values[2] % 4],
                                   values[2] / 4 % 3,
                                   values[3] < 192 ? 0 : 1 << values[3] % 4,
                                   .SwapEffect = 1 + values[3] / 4 % 3,
                                   .Windowed = TRUE,
                                   .EnableAutoDepthStencil = values[4] < 192,
                                   .AutoDepthStencilFormat = depths[values[4] % 4],
                                   .Flags = values[4] / 4 % 2};
}

/* ---- Resources ---- */

static void create_texture(void)
{
    static const DWORD usages[] = {0,
                                   0,
                                   D3DUSAGE_DYNAMIC,
                                   D3DUSAGE_RENDERTARGET,
                                   D3DUSAGE_DEPTHSTENCIL,
                                   D3DUSAGE_AUTOGENMIPMAP,
                                   D3DUSAGE_AUTOGENMIPMAP | D3DUSAGE_RENDERTARGET};
    const D3DFORMAT format = any_format();
    const DWORD usage = ONE_OF(usages);
    void *out = vacate(TEXTURE, n[0]);
    if (n[1] % 4 == 2)
        DEVICE(CreateCubeTexture, side(n[2]), n[4] % 3, usage, format, n[5] % 4, out, nullptr);
    else if (n[1] % 4 == 3)
        DEVICE(CreateVolumeTexture, side(n[2]), side(n[3]), n[6] % 6, n[4] % 3, usage, format, n[5] % 4, out, nullptr);
    else
        DEVICE(CreateTexture, side(n[2]), side(n[3]), n[4] % 3, usage, format, n[5] % 4, out, nullptr);
}

static void create_surface(void)
{
    const D3DFORMAT format = any_format();
    const D3DMULTISAMPLE_TYPE samples = n[4] < 160 ? 0 : 1 << n[4] % 4;
    void *out = vacate(SURFACE, n[0]);
    if (n[1] % 3 == 0)
        DEVICE(CreateRenderTarget, side(n[2]), side(n[3]), format, samples, 0, n[5] % 2, out, nullptr);
    else if (n[1] % 3 == 1)
        DEVICE(CreateDepthStencilSurface, side(n[2]), side(n[3]), format, samples, 0, FALSE, out, nullptr);
    else
        DEVICE(CreateOffscreenPlainSurface, side(n[2]), side(n[3]), format, n[5] % 4, out, nullptr);
}

static void get_surface(void)
{
    IDirect3DBaseTexture9 *texture = pick(TEXTURE, n[1]);
    IDirect3DSwapChain9 *chain = pick(CHAIN, n[1]);
    const D3DRESOURCETYPE type = texture && n[2] % 2 ? CALL(texture, GetType) : 0;
    void *out = vacate(SURFACE, n[0]);
    if (type == D3DRTYPE_TEXTURE)
        CALL((IDirect3DTexture9 *)texture, GetSurfaceLevel, n[3] % 3, out);
    else if (type == D3DRTYPE_CUBETEXTURE)
        CALL((IDirect3DCubeTexture9 *)texture, GetCubeMapSurface, n[4] % 7, n[3] % 3, out);
    else if (chain)
        CALL(chain, GetBackBuffer, n[3] % 2, D3DBACKBUFFER_TYPE_MONO, out);
    else if (n[3] % 3)
        DEVICE(GetRenderTarget, n[3] % 3 - 1, out);
    else
        DEVICE(GetDepthStencilSurface, out);
}

static DWORD lock_flags(uint8_t choice)
{
    static const DWORD flags[] = {0, 0, D3DLOCK_DISCARD, D3DLOCK_NO_DIRTY_UPDATE};
    return flags[choice % COUNT_OF(flags)];
}

/* Whatever the format, a level has one whole row. */
static void lock_surface(void)
{
    IDirect3DSurface9 *surface = pick(SURFACE, n[0]);
    D3DLOCKED_RECT locked;
    RECT storage;
    const RECT *rect = any_rect(&storage);
    if (!surface || FAILED(CALL(surface, LockRect, &locked, rect, lock_flags(n[1]))))
        return;
    if (!rect)
        reader_copy(&input, locked.pBits, MIN((size_t)locked.Pitch, 32));
    if (n[2] < 224)
        CALL(surface, UnlockRect);
}

static void change_texture(void)
{
    IDirect3DBaseTexture9 *texture = pick(TEXTURE, n[0]);
    D3DLOCKED_BOX locked;
    RECT rect;
    if (!texture)
        return;
    if (n[1] % 4 == 0) {
        CALL(texture, SetLOD, n[2] % 8);
    } else if (n[1] % 4 == 1) {
        CALL(texture, SetAutoGenFilterType, n[2] % 4);
        CALL(texture, GenerateMipSubLevels);
    } else if (CALL(texture, GetType) == D3DRTYPE_TEXTURE) {
        CALL((IDirect3DTexture9 *)texture, AddDirtyRect, any_rect(&rect));
    } else if (CALL(texture, GetType) == D3DRTYPE_VOLUMETEXTURE) {
        IDirect3DVolumeTexture9 *volume = (IDirect3DVolumeTexture9 *)texture;
        const D3DBOX box = {n[2] % 8, n[3] % 8, n[4] % 16, n[5] % 16, n[6] % 2, n[6] / 2 % 5};
        if (SUCCEEDED(CALL(volume, LockBox, n[7] % 2, &locked, n[1] & 4 ? &box : nullptr, 0)))
            *(uint8_t *)locked.pBits = n[7];
        CALL(volume, UnlockBox, n[7] % 2);
    }
}

static void create_buffer(void)
{
    const DWORD usage = n[2] % 2 ? D3DUSAGE_DYNAMIC : 0;
    if (n[1] % 2)
        DEVICE(CreateIndexBuffer, n[3], usage, D3DFMT_INDEX16 + n[4] % 2, n[5] % 3, vacate(INDICES, n[0]), nullptr);
    else
        DEVICE(CreateVertexBuffer, n[3] * 3, usage, n[4] * 2, n[5] % 3, vacate(VERTICES, n[0]), nullptr);
}

static void fill_buffer(void)
{
    IDirect3DVertexBuffer9 *vertices = pick(VERTICES, n[0]);
    IDirect3DIndexBuffer9 *indices = pick(INDICES, n[0]);
    D3DVERTEXBUFFER_DESC vertex_desc;
    D3DINDEXBUFFER_DESC index_desc;
    void *memory;
    if (n[1] % 2 && indices && SUCCEEDED(CALL(indices, Lock, 0, 0, &memory, lock_flags(n[2])))) {
        CALL(indices, GetDesc, &index_desc);
        for (UINT i = 0; i < MIN(index_desc.Size / 2, 24); i++)
            ((uint16_t *)memory)[i] = (uint16_t)any_word();
        CALL(indices, Unlock);
    } else if (vertices && SUCCEEDED(CALL(vertices, Lock, 0, 0, &memory, lock_flags(n[2])))) {
        CALL(vertices, GetDesc, &vertex_desc);
        fill_floats(memory, MIN(vertex_desc.Size, 160));
        CALL(vertices, Unlock);
    }
}

static void copy(void)
{
    RECT storage[2];
    const RECT *from = any_rect(&storage[0]);
    const RECT *to = any_rect(&storage[1]);
    IDirect3DSurface9 *source = pick(SURFACE, n[1]), *target = pick(SURFACE, n[2]);
    switch (n[0] % 6) {
    case 0:
        DEVICE(StretchRect, source, from, target, to, n[3] % 4);
        break;
    case 1:
        DEVICE(UpdateSurface, source, from, target, (const POINT *)to);
        break;
    case 2:
        DEVICE(UpdateTexture, pick(TEXTURE, n[1]), pick(TEXTURE, n[2]));
        break;
    case 3:
        DEVICE(GetRenderTargetData, source, target);
        break;
    case 4:
        DEVICE(GetFrontBufferData, 0, target);
        break;
    default:
        DEVICE(ColorFill, target, to, n[3] * 0x01030507U);
    }
}

/* ---- State ---- */

static void set_states(void)
{
    for (int i = 0; i < 4; i++) {
        const DWORD value = any_word();
        if (n[i] % 4 < 2)
            DEVICE(SetRenderState, n[4 + i], value);
        else if (n[i] % 4 == 2)
            DEVICE(SetTextureStageState, n[i] / 4 % 3, n[4 + i] % 34, value);
        else
            DEVICE(SetSamplerState, n[i] < 224 ? n[i] / 4 % 2 : D3DVERTEXTEXTURESAMPLER0, n[4 + i] % 15, value);
    }
}

static void set_values(void)
{
    union {
        float floats[28];
        D3DMATRIX matrix;
        D3DLIGHT9 light;
        D3DMATERIAL9 material;
    } values = {{0}};
    static const PALETTEENTRY palette[256] = {{1, 2, 3, 4}};
    fill_floats(&values, sizeof values);
    if (n[0] & 1)
        DEVICE(SetTransform, n[1] % 2 ? D3DTS_WORLDMATRIX(n[2] % 3) : n[2] % 20, &values.matrix);
    if (n[0] & 2)
        DEVICE(SetMaterial, &values.material);
    if (n[0] & 4)
        DEVICE(SetClipPlane, n[3] % 8, values.floats);
    if (n[0] & 8)
        DEVICE(SetVertexShaderConstantF, n[4] % 2 * n[4], values.floats, n[5] % 8);
    if (n[0] & 16)
        DEVICE(SetPixelShaderConstantF, n[4] % 2 * n[4], values.floats, n[5] % 8);
    if (n[0] & 32 && SUCCEEDED(DEVICE(SetPaletteEntries, n[6] % 2, palette)))
        DEVICE(SetCurrentTexturePalette, n[6] / 2 % 2);
    values.light.Type = n[6] % 5;
    if (n[0] & 64 && SUCCEEDED(DEVICE(SetLight, n[7] % 12, &values.light)))
        DEVICE(LightEnable, n[7] % 12, n[7] < 192);
}

static void set_bounds(void)
{
    RECT rect;
    if (!any_rect(&rect))
        return;
    D3DVIEWPORT9 viewport = {(DWORD)rect.left, (DWORD)rect.top, (DWORD)rect.right, (DWORD)rect.bottom, 0, 1};
    if (n[1] % 2)
        fill_floats(&viewport.MinZ, 2 * sizeof(float));
    if (n[0] % 2)
        DEVICE(SetViewport, &viewport);
    else
        DEVICE(SetScissorRect, &rect);
}

static void bind(void)
{
    switch (n[0] % 8) {
    case 0:
        DEVICE(SetRenderTarget, n[2] % 5, pick(SURFACE, n[1]));
        break;
    case 1:
        DEVICE(SetDepthStencilSurface, pick(SURFACE, n[1]));
        break;
    case 2:
        DEVICE(SetStreamSource, n[2] % 2, pick(VERTICES, n[1]), n[3] % 2 * n[3], n[4] % MAX_STRIDE);
        break;
    case 3:
        DEVICE(SetIndices, pick(INDICES, n[1]));
        break;
    case 4:
        DEVICE(SetFVF, (DWORD)(n[1] | n[2] % 4 << 8 | n[3] << 16 | n[4] / 64 << 12));
        break;
    case 5:
        DEVICE(SetStreamSourceFreq, n[2] % 2, (UINT)(n[3] % 3) << 30 | n[4] % 4);
        break;
    default:
        DEVICE(SetTexture, n[2] < 224 ? n[2] % 2 : D3DVERTEXTEXTURESAMPLER0, pick(TEXTURE, n[1]));
    }
}

static void declare(void)
{
    D3DVERTEXELEMENT9 elements[] = {{0, 0, D3DDECLTYPE_FLOAT4, 0, n[1] % 2 * D3DDECLUSAGE_POSITIONT, 0},
                                    {n[2] % 2, n[2] / 2 % 8 * 4, n[3] % 18, 0, n[4] % 14, n[4] / 128},
                                    {n[5] % 2, n[5] / 2 % 12 * 4, n[6] % 18, 0, n[7] % 14, n[7] / 128},
                                    D3DDECL_END()};
    DEVICE(CreateVertexDeclaration, elements, vacate(DECLARATION, n[0]));
    DEVICE(SetVertexDeclaration, pick(DECLARATION, n[0]));
}

static void use_shader(void)
{
    const char *source = ONE_OF(fuzz_assembly_sources);
    const Kind kind = source[0] == 'v' ? VERTEX_SHADER : PIXEL_SHADER;
    SCOPED ID3DXBuffer *code = nullptr;
    void *out = vacate(kind, n[0]);
    MUST(D3DXAssembleShader(source, (UINT)strlen(source), nullptr, nullptr, 0, &code, nullptr));
    if (kind == VERTEX_SHADER) {
        DEVICE(CreateVertexShader, CALL(code, GetBufferPointer), out);
        DEVICE(SetVertexShader, pick(kind, n[0] + n[2] / 192));
    } else {
        DEVICE(CreatePixelShader, CALL(code, GetBufferPointer), out);
        DEVICE(SetPixelShader, pick(kind, n[0] + n[2] / 192));
    }
}

static void use_block(void)
{
    IDirect3DStateBlock9 *block = pick(BLOCK, n[1]);
    if (n[0] % 5 == 0)
        DEVICE(CreateStateBlock, n[2] % 4, vacate(BLOCK, n[1]));
    else if (n[0] % 5 == 1)
        DEVICE(BeginStateBlock);
    else if (n[0] % 5 == 2 || !block)
        DEVICE(EndStateBlock, vacate(BLOCK, n[1]));
    else if (n[0] % 5 == 3)
        CALL(block, Capture);
    else
        CALL(block, Apply);
}

static void use_query(void)
{
    IDirect3DQuery9 *query = pick(QUERY, n[1]);
    uint64_t data[2];
    if (!query || n[0] % 4 == 0)
        DEVICE(CreateQuery, D3DQUERYTYPE_EVENT + n[2] % 5, vacate(QUERY, n[1]));
    else if (n[0] % 4 == 1)
        CALL(query, GetData, data, n[2] % sizeof data, n[3] % 2);
    else
        CALL(query, Issue, n[2] % 4);
}

/* ---- Drawing ---- */

static void clear(void)
{
    RECT rect;
    const float depth = any_float();
    DEVICE(Clear, n[0] % 2, (const D3DRECT *)any_rect(&rect), n[1] % 8, n[2] * 0x07050301U, depth, n[3]);
}

static void draw_from_buffers(void)
{
    const DWORD start = any_word();
    const INT base = (INT)any_word() - 2;
    if (n[0] % 8 == 0)
        DEVICE(ProcessVertices, start, n[2] % 4, n[3] % 8, pick(VERTICES, n[4]), pick(DECLARATION, n[5]), n[6] % 2);
    else if (n[0] % 2)
        DEVICE(DrawPrimitive, n[1] % 8, start, n[2] % MAX_PRIMITIVES);
    else
        DEVICE(DrawIndexedPrimitive, n[1] % 8, base, n[3] % 4, n[4], start, n[2] % MAX_PRIMITIVES);
}

static void draw_from_memory(void)
{
    /* The longest vertex may reach past a short stride. */
    enum { COUNT = 3 * MAX_PRIMITIVES, LONGEST = 256 };
    float vertices[(COUNT * MAX_STRIDE + LONGEST) / sizeof(float)] = {};
    uint16_t indices[COUNT];
    const UINT stride = n[3] % MAX_STRIDE;
    fill_floats(vertices, (size_t)stride * 4);
    for (int i = 0; i < COUNT; i++)
        indices[i] = (uint16_t)(i * n[4] % 7);
    if (n[0] % 2)
        DEVICE(DrawPrimitiveUP, n[1] % 8, n[2] % MAX_PRIMITIVES, vertices, stride);
    else
        DEVICE(DrawIndexedPrimitiveUP, n[1] % 8, n[5] % 2, n[6] % 8, n[2] % MAX_PRIMITIVES, indices, D3DFMT_INDEX16,
               vertices, stride);
}

static void present(void)
{
    IDirect3DSwapChain9 *chain = pick(CHAIN, n[0]);
    D3DPRESENT_PARAMETERS parameters = any_parameters();
    if (n[1] % 4 == 0)
        DEVICE(CreateAdditionalSwapChain, &parameters, vacate(CHAIN, n[0]));
    else if (chain)
        CALL(chain, Present, nullptr, nullptr, nullptr, nullptr, 0);
    else
        DEVICE(Present, nullptr, nullptr, nullptr, nullptr);
}

static void disturb(void)
{
    D3DPRESENT_PARAMETERS parameters = any_parameters();
    if (n[0] & 1)
        vacate(n[1] % KINDS, n[2]);
    if (n[0] & 2)
        DEVICE(EvictManagedResources);
    if (n[0] & 4)
        DEVICE(SetSoftwareVertexProcessing, n[3] % 2);
    if (n[0] & 8 && FAILED(DEVICE(BeginScene)))
        DEVICE(EndScene);
    if (n[4] == 255)
        soft9_lose_device(device, n[5] % 2);
    if (n[6] >= 240)
        release_all();
    if (n[6] >= 224)
        DEVICE(Reset, &parameters);
}

/* A copy needs two resources that match, which chance seldom makes. So each device starts with some. */
static void furnish(void)
{
    const D3DFORMAT format = any_format();
    const UINT width = 4 + 4 * below(8), height = 4 + 4 * below(8);
    for (uint8_t i = 0; i < 2; i++) {
        const D3DPOOL pool = i ? D3DPOOL_DEFAULT : D3DPOOL_SYSTEMMEM;
        DEVICE(CreateTexture, width, height, 0, 0, format, pool, vacate(TEXTURE, i), nullptr);
        DEVICE(CreateOffscreenPlainSurface, width, height, format, pool, vacate(SURFACE, i), nullptr);
    }
    DEVICE(CreateTexture, width, height, 0, 0, format, D3DPOOL_MANAGED, vacate(TEXTURE, 2), nullptr);
    DEVICE(GetRenderTarget, 0, vacate(SURFACE, 2));
    DEVICE(SetFVF, D3DFVF_XYZ | D3DFVF_DIFFUSE | D3DFVF_TEX1);
}

/* Any bytes are a sequence, so the seeds are random. */
void fuzz_make_seeds(void)
{
    uint32_t state = 1;
    for (int seed = 0; seed < 200; seed++) {
        uint8_t bytes[4000];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (uint8_t)((state = state * 1664525 + 1013904223) >> 24);
        fuzz_add_seed(bytes, sizeof bytes);
    }
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    /* Those named more than once are the likelier. */
    static void (*const calls[])(void) = {
        create_texture,
        create_surface,
        get_surface,
        lock_surface,
        change_texture,
        create_buffer,
        fill_buffer,
        copy,
        set_states,
        set_states,
        set_values,
        set_bounds,
        bind,
        bind,
        bind,
        declare,
        use_shader,
        use_block,
        use_query,
        clear,
        draw_from_buffers,
        draw_from_memory,
        draw_from_memory,
        present,
        disturb,
    };
    input = reader_make(data, size);
    const uint8_t kind = reader_u8(&input);
    D3DPRESENT_PARAMETERS parameters = any_parameters();
    IDirect3D9 *direct3d = nullptr;
    if (kind % 4 == 3)
        Direct3DCreate9Ex(D3D_SDK_VERSION, (IDirect3D9Ex **)&direct3d);
    else
        direct3d = Direct3DCreate9(D3D_SDK_VERSION);

    const DWORD processing = (DWORD)D3DCREATE_SOFTWARE_VERTEXPROCESSING << kind / 4 % 3;
    if (SUCCEEDED(CALL(direct3d, CreateDevice, 0, D3DDEVTYPE_HAL, nullptr, processing, &parameters, &device))) {
        furnish();
        for (int i = 0; i < MAX_CALLS && reader_left(&input) > sizeof n; i++) {
            reader_copy(&input, n, sizeof n);
            ONE_OF(calls)();
        }
        release_all();
        CALL(device, Release);
    }
    fuzz_require(CALL(direct3d, Release) == 0, "nothing holds the Direct3D object");
    return true;
}
