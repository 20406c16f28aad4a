/* The shapes, textures and shaders that scenes share. */
#include <stdio.h>
#include <string.h>

#include "raster/base/maths.h"
#include "tests/golden/studio.h"

const D3DFORMAT colour_formats[TEXTURE_FORMATS] = {
    D3DFMT_A8R8G8B8,
    D3DFMT_X8R8G8B8,
    D3DFMT_A8B8G8R8,
    D3DFMT_X8B8G8R8,
    D3DFMT_R5G6B5,
    D3DFMT_X1R5G5B5,
    D3DFMT_A1R5G5B5,
    D3DFMT_A4R4G4B4,
    D3DFMT_X4R4G4B4,
    D3DFMT_A8,
    D3DFMT_A2B10G10R10,
    D3DFMT_A2R10G10B10,
    D3DFMT_G16R16,
    D3DFMT_A16B16G16R16,
    D3DFMT_R16F,
    D3DFMT_G16R16F,
    D3DFMT_A16B16G16R16F,
    D3DFMT_R32F,
    D3DFMT_G32R32F,
    D3DFMT_A32B32G32R32F,
    D3DFMT_L8,
    D3DFMT_R3G3B2,
    D3DFMT_A8R3G3B2,
    D3DFMT_P8,
    D3DFMT_A8P8,
    D3DFMT_A8L8,
    D3DFMT_A4L4,
    D3DFMT_L16,
    D3DFMT_V8U8,
    D3DFMT_Q8W8V8U8,
    D3DFMT_V16U16,
    D3DFMT_Q16W16V16U16,
    D3DFMT_L6V5U5,
    D3DFMT_X8L8V8U8,
    D3DFMT_A2W10V10U10,
    D3DFMT_DXT1,
    D3DFMT_DXT2,
    D3DFMT_DXT3,
    D3DFMT_DXT4,
    D3DFMT_DXT5,
    MAKEFOURCC('A', 'T', 'I', '1'),
    MAKEFOURCC('A', 'T', 'I', '2'),
    D3DFMT_UYVY,
    D3DFMT_YUY2,
    D3DFMT_R8G8_B8G8,
    D3DFMT_G8R8_G8B8,
};

const D3DFORMAT depth_formats[DEPTH_FORMATS] = {
    D3DFMT_D24S8,   D3DFMT_D16,    D3DFMT_D24X8,        D3DFMT_D15S1,
    D3DFMT_D24X4S4, D3DFMT_D24FS8, D3DFMT_D16_LOCKABLE, D3DFMT_D32F_LOCKABLE,
};

static Vertex ring_vertex(int around, int across)
{
    const double step = 2 * MATHS_PI / (RING_SIDE - 1);
    const float cos_a = (float)maths_cos(around * step), sin_a = (float)maths_sin(around * step);
    const float cos_b = (float)maths_cos(across * step), sin_b = (float)maths_sin(across * step);
    const D3DXVECTOR3 normal = {cos_a * cos_b, sin_a * cos_b, sin_b};
    return (Vertex){
        .position = {cos_a + 0.45f * normal.x, sin_a + 0.45f * normal.y, 0.45f * normal.z},
        .normal = normal,
        .diffuse = D3DCOLOR_ARGB(160 + (int)(90 * sin_a), 170 + (int)(80 * cos_a), 170 + (int)(80 * sin_a),
                                 160 + (int)(90 * cos_b)),
        .specular = D3DCOLOR_ARGB(15 * around, 6 * across, 40, 6 * around),
        .u = (float)around / 8,
        .v = (float)across / 16,
        .direction = normal,
    };
}

const Vertex *ring_vertices(void)
{
    static Vertex vertices[RING_VERTICES];
    if (!vertices[0].diffuse)
        for (int i = 0; i < RING_VERTICES; i++)
            vertices[i] = ring_vertex(i / RING_SIDE, i % RING_SIDE);
    return vertices;
}

void bind_ring(void)
{
    static const int corners[] = {0, RING_SIDE, 1, 1, RING_SIDE, RING_SIDE + 1};
    WORD indices[3 * RING_TRIANGLES];
    for (int i = 0; i < 3 * RING_TRIANGLES; i++)
        indices[i] = (WORD)(i / 6 + i / 6 / (RING_SIDE - 1) + corners[i % 6]);
    DEVICE(SetFVF, VERTEX_FVF);
    DEVICE(SetStreamSource, 0, make_vertices(ring_vertices(), RING_VERTICES * sizeof(Vertex)), 0, sizeof(Vertex));
    DEVICE(SetIndices, make_indices(indices, sizeof indices, D3DFMT_INDEX16));
}

void draw_bound_ring(void)
{
    DEVICE(DrawIndexedPrimitive, D3DPT_TRIANGLELIST, 0, 0, RING_VERTICES, 0, RING_TRIANGLES);
}

void draw_ring(void)
{
    bind_ring();
    draw_bound_ring();
}

void draw_floor(void)
{
    Vertex corners[4];
    for (int i = 0; i < 4; i++) {
        const float x = i & 1 ? 40 : -40, z = i & 2 ? -40 : 40;
        corners[i] = (Vertex){{x, -0.8f, z}, {0, 1, 0}, 0xffd0d0d0, 0x80202020, x / 4, z / 4, {x / 4, 0.3f, z / 4}};
    }
    DEVICE(SetFVF, VERTEX_FVF);
    DEVICE(DrawPrimitiveUP, D3DPT_TRIANGLESTRIP, 2, corners, sizeof *corners);
}

void draw_card(float low, float high)
{
    struct {
        float x, y, z, rhw, u, v;
    } corners[4];
    D3DVIEWPORT9 viewport;
    DEVICE(GetViewport, &viewport);
    for (int i = 0; i < 4; i++) {
        corners[i].x = (float)(viewport.X + (i & 1 ? viewport.Width : 0)) - 0.5f;
        corners[i].y = (float)(viewport.Y + (i & 2 ? viewport.Height : 0)) - 0.5f;
        corners[i].z = 0;
        corners[i].rhw = 1;
        corners[i].u = i & 1 ? high : low;
        corners[i].v = i & 2 ? high : low;
    }
    DEVICE(SetFVF, D3DFVF_XYZRHW | D3DFVF_TEX1);
    DEVICE(DrawPrimitiveUP, D3DPT_TRIANGLESTRIP, 2, corners, sizeof *corners);
}

void place(float x, float y, float z, float scale, float turn)
{
    D3DXMATRIX world, factor;
    D3DXMatrixMultiply(&world, D3DXMatrixRotationY(&world, turn), D3DXMatrixScaling(&factor, scale, scale, scale));
    D3DXMatrixMultiply(&world, &world, D3DXMatrixTranslation(&factor, x, y, z));
    DEVICE(SetTransform, D3DTS_WORLD, &world);
    for (DWORD transform = D3DTS_VIEW; transform <= D3DTS_PROJECTION; transform++) {
        DEVICE(GetTransform, transform, &factor);
        D3DXMatrixMultiply(&world, &world, &factor);
    }
    DEVICE(SetVertexShaderConstantF, 0, (const float *)D3DXMatrixTranspose(&world, &world), 4);
}

IDirect3DVertexBuffer9 *make_vertices(const void *data, UINT size)
{
    IDirect3DVertexBuffer9 *buffer = nullptr;
    void *memory = nullptr;
    DEVICE(CreateVertexBuffer, size, 0, 0, D3DPOOL_DEFAULT, &buffer, nullptr);
    CALL(buffer, Lock, 0, 0, &memory, 0);
    memcpy(memory, data, size);
    CALL(buffer, Unlock);
    return studio_keep(buffer);
}

IDirect3DIndexBuffer9 *make_indices(const void *data, UINT size, D3DFORMAT format)
{
    IDirect3DIndexBuffer9 *buffer = nullptr;
    void *memory = nullptr;
    DEVICE(CreateIndexBuffer, size, 0, format, D3DPOOL_DEFAULT, &buffer, nullptr);
    CALL(buffer, Lock, 0, 0, &memory, 0);
    memcpy(memory, data, size);
    CALL(buffer, Unlock);
    return studio_keep(buffer);
}

enum { PATTERN_SIDE = 32, PATTERN_PITCH = PATTERN_SIDE * sizeof(D3DCOLOR) };

/* Checks over a gradient, with one white line; the alpha grows downwards. */
static const D3DCOLOR *pattern(int variant)
{
    static D3DCOLOR texels[PATTERN_SIDE][PATTERN_SIDE];
    for (int y = 0; y < PATTERN_SIDE; y++) {
        for (int x = 0; x < PATTERN_SIDE; x++) {
            const int shades[] = {(x / 8 + y / 8) % 2 ? 250 : 40, 8 * x, 255 - 8 * y};
            texels[y][x] = D3DCOLOR_ARGB(x == 5 ? 255 : 60 + 6 * y, x == 5 ? 255 : shades[variant % 3],
                                         x == 5 ? 255 : shades[(variant + 1 + variant / 3 % 2) % 3],
                                         x == 5 ? 255 : shades[(variant + 2 - variant / 3 % 2) % 3]);
        }
    }
    return texels[0];
}

static const PALETTEENTRY *palette(void)
{
    static PALETTEENTRY entries[256];
    for (int i = 0; i < 256; i++)
        entries[i] = (PALETTEENTRY){(i & 3) * 85, (i >> 2 & 7) * 36, (i >> 5) * 36, 255};
    return entries;
}

void use_palette(void)
{
    DEVICE(SetPaletteEntries, 0, palette());
    DEVICE(SetCurrentTexturePalette, 0);
}

static bool is_ati(D3DFORMAT format)
{
    return format == FOURCC("ATI1") || format == FOURCC("ATI2");
}

/* D3DX does not write ATI1 or ATI2. Any bytes are valid blocks, so these are the pattern's. */
static void paint_ati_blocks(uint8_t *blocks, D3DFORMAT format, UINT width, UINT height, UINT depth, int variant)
{
    const uint8_t *bytes = (const uint8_t *)pattern(variant);
    const UINT size = DIVIDE_UP(width, 4) * DIVIDE_UP(height, 4) * depth * (format == FOURCC("ATI1") ? 8 : 16);
    for (UINT i = 0; i < size; i++)
        blocks[i] = bytes[5 * i % (PATTERN_SIDE * PATTERN_PITCH)];
}

void paint_surface(IDirect3DSurface9 *surface, int variant)
{
    D3DSURFACE_DESC desc;
    D3DLOCKED_RECT locked;
    CALL(surface, GetDesc, &desc);
    if (is_ati(desc.Format)) {
        CALL(surface, LockRect, &locked, nullptr, 0);
        paint_ati_blocks(locked.pBits, desc.Format, desc.Width, desc.Height, 1, variant);
        CALL(surface, UnlockRect);
        return;
    }
    CHECK(D3DXLoadSurfaceFromMemory(surface, palette(), nullptr, pattern(variant), D3DFMT_A8R8G8B8, PATTERN_PITCH,
                                    nullptr, &(RECT){0, 0, PATTERN_SIDE, PATTERN_SIDE}, D3DX_FILTER_POINT, 0));
}

/* Each level has its own colours, so that the choice of level shows. */
IDirect3DBaseTexture9 *make_texture(D3DFORMAT format, UINT width, UINT height)
{
    IDirect3DTexture9 *texture = nullptr;
    DEVICE(CreateTexture, width, height, 0, 0, format, D3DPOOL_MANAGED, &texture, nullptr);
    for (DWORD level = 0; level < IDirect3DTexture9_GetLevelCount(texture); level++) {
        IDirect3DSurface9 *surface = nullptr;
        CALL(texture, GetSurfaceLevel, level, &surface);
        paint_surface(studio_keep(surface), (int)level);
    }
    return studio_keep(texture);
}

IDirect3DBaseTexture9 *make_cube(D3DFORMAT format, UINT side)
{
    IDirect3DCubeTexture9 *texture = nullptr;
    DEVICE(CreateCubeTexture, side, 0, 0, format, D3DPOOL_MANAGED, &texture, nullptr);
    for (DWORD i = 0; i < 6 * IDirect3DCubeTexture9_GetLevelCount(texture); i++) {
        IDirect3DSurface9 *surface = nullptr;
        CALL(texture, GetCubeMapSurface, i % 6, i / 6, &surface);
        paint_surface(studio_keep(surface), (int)i);
    }
    return studio_keep(texture);
}

/* The pattern's rows are dealt into four slices. */
static void paint_volume(IDirect3DVolume9 *volume, int variant)
{
    D3DVOLUME_DESC desc;
    D3DLOCKED_BOX locked;
    CALL(volume, GetDesc, &desc);
    if (is_ati(desc.Format)) {
        CALL(volume, LockBox, &locked, nullptr, 0);
        paint_ati_blocks(locked.pBits, desc.Format, desc.Width, desc.Height, desc.Depth, variant);
        CALL(volume, UnlockBox);
        return;
    }
    CHECK(D3DXLoadVolumeFromMemory(volume, palette(), nullptr, pattern(variant), D3DFMT_A8R8G8B8, PATTERN_PITCH,
                                   PATTERN_PITCH * PATTERN_SIDE / 4, nullptr,
                                   &(D3DBOX){0, 0, PATTERN_SIDE, PATTERN_SIDE / 4, 0, 4}, D3DX_FILTER_POINT, 0));
}

IDirect3DBaseTexture9 *make_volume(D3DFORMAT format, UINT side)
{
    IDirect3DVolumeTexture9 *texture = nullptr;
    DEVICE(CreateVolumeTexture, side, side, side, 0, 0, format, D3DPOOL_MANAGED, &texture, nullptr);
    for (DWORD level = 0; level < IDirect3DVolumeTexture9_GetLevelCount(texture); level++) {
        IDirect3DVolume9 *volume = nullptr;
        CALL(texture, GetVolumeLevel, level, &volume);
        paint_volume(studio_keep(volume), (int)level);
    }
    return studio_keep(texture);
}

IDirect3DTexture9 *make_drawn_texture(D3DFORMAT format, DWORD usage)
{
    IDirect3DTexture9 *texture = nullptr;
    DEVICE(CreateTexture, CELL_WIDTH, CELL_HEIGHT, 1, usage, format, D3DPOOL_DEFAULT, &texture, nullptr);
    return studio_keep(texture);
}

IDirect3DSurface9 *top_level(IDirect3DTexture9 *texture)
{
    IDirect3DSurface9 *surface = nullptr;
    CALL(texture, GetSurfaceLevel, 0, &surface);
    return studio_keep(surface);
}

void use_pattern(DWORD sampler)
{
    DEVICE(SetTexture, sampler, make_texture(D3DFMT_A8R8G8B8, PATTERN_SIDE, PATTERN_SIDE));
}

void use_declaration(const D3DVERTEXELEMENT9 *elements)
{
    IDirect3DVertexDeclaration9 *declaration = nullptr;
    DEVICE(CreateVertexDeclaration, elements, &declaration);
    DEVICE(SetVertexDeclaration, studio_keep(declaration));
}

void use_shader(const char *assembly)
{
    ID3DXBuffer *code = nullptr, *errors = nullptr;
    HRESULT assembled = D3DXAssembleShader(assembly, (UINT)strlen(assembly), nullptr, nullptr, 0, &code, &errors);
    if (errors)
        fprintf(stderr, "%s\n%s", assembly, (const char *)errors->lpVtbl->GetBufferPointer(studio_keep(errors)));
    CHECK(assembled);

    const DWORD *tokens = code->lpVtbl->GetBufferPointer(studio_keep(code));
    if (assembly[0] == 'v') {
        IDirect3DVertexShader9 *shader = nullptr;
        DEVICE(CreateVertexShader, tokens, &shader);
        DEVICE(SetVertexShader, studio_keep(shader));
    } else {
        IDirect3DPixelShader9 *shader = nullptr;
        DEVICE(CreatePixelShader, tokens, &shader);
        DEVICE(SetPixelShader, studio_keep(shader));
    }
}

void set_bump_matrix(DWORD stage)
{
    STAGE(stage, BUMPENVMAT00, bits_of(0.1f));
    STAGE(stage, BUMPENVMAT01, bits_of(0.04f));
    STAGE(stage, BUMPENVMAT10, bits_of(-0.03f));
    STAGE(stage, BUMPENVMAT11, bits_of(0.08f));
    STAGE(stage, BUMPENVLSCALE, bits_of(0.6f));
    STAGE(stage, BUMPENVLOFFSET, bits_of(0.3f));
}
