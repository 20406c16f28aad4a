/* Textures of every kind and format, painted with one smooth pattern, and render targets. */

#define FORMAT_ATI2 ((D3DFORMAT)MAKEFOURCC('A', 'T', 'I', '2'))

/* The channels are listed from the lowest bits up, as indices into red, green, blue and alpha. */
typedef struct Packing {
    D3DFORMAT format;
    enum { UNSIGNED, SIGNED, FLOATING } kind;
    uint8_t bits[4], channels[4];
} Packing;

static const Packing packings[] = {
    {D3DFMT_A8R8G8B8, UNSIGNED, {8, 8, 8, 8}, {2, 1, 0, 3}},
    {D3DFMT_X8R8G8B8, UNSIGNED, {8, 8, 8, 8}, {2, 1, 0, 3}},
    {D3DFMT_R5G6B5, UNSIGNED, {5, 6, 5}, {2, 1, 0}},
    {D3DFMT_A4R4G4B4, UNSIGNED, {4, 4, 4, 4}, {2, 1, 0, 3}},
    {D3DFMT_A2B10G10R10, UNSIGNED, {10, 10, 10, 2}, {0, 1, 2, 3}},
    {D3DFMT_L8, UNSIGNED, {8}, {1}},
    {D3DFMT_A8L8, UNSIGNED, {8, 8}, {1, 3}},
    {D3DFMT_V8U8, SIGNED, {8, 8}, {0, 1}},
    {D3DFMT_G16R16, UNSIGNED, {16, 16}, {0, 1}},
    {D3DFMT_A16B16G16R16, UNSIGNED, {16, 16, 16, 16}, {0, 1, 2, 3}},
    {D3DFMT_A16B16G16R16F, FLOATING, {16, 16, 16, 16}, {0, 1, 2, 3}},
    {D3DFMT_R32F, FLOATING, {32}, {0}},
    {D3DFMT_A32B32G32R32F, FLOATING, {32, 32, 32, 32}, {0, 1, 2, 3}},
};

/* Triangle waves, which tile. `contrast` fades them on the levels that are too small to hold them. */
static void pattern(float rgba[4], float u, float v, int seed, float contrast)
{
    for (int i = 0; i < 4; i++) {
        float across = (float)(1 + (seed + i) % 4) * u + (float)(i % 3) * v + 0.37F * (float)seed;
        float down = (float)(2 + (seed + 2 * i) % 3) * v;
        float wave = fabsf(across - floorf(across) - 0.5F) + fabsf(down - floorf(down) - 0.5F) - 0.5F;
        rgba[i] = 0.5F + 0.95F * contrast * wave;
    }
}

static size_t pack(uint8_t *texel, D3DFORMAT format, const float rgba[4])
{
    const Packing *packing = packings;
    while (packing->format != format)
        packing++;
    uint64_t words[2] = {0};
    unsigned used = 0;
    for (int i = 0; i < 4 && packing->bits[i]; used += packing->bits[i++]) {
        float value = rgba[packing->channels[i]];
        uint64_t mask = ((uint64_t)1 << packing->bits[i]) - 1, field = as_state(value);
        if (packing->kind != FLOATING)
            field = (uint64_t)llrintf((packing->kind == SIGNED ? value - 0.5F : value) * (float)mask);
        else if (packing->bits[i] == 16)
            field = (field >> 13) - ((127 - 15) << 10); /* the pattern has no zeros */
        words[used / 64] |= (field & mask) << used % 64;
    }
    memcpy(texel, words, used / 8);
    return used / 8;
}

/* A ramp from the colour at a block's left edge to that at its right. */
static size_t pack_block(uint8_t *block, D3DFORMAT format, const float left[4], const float right[4])
{
    size_t size = 0;
    for (int i = 0; i < (format == FORMAT_ATI2 ? 2 : format == D3DFMT_DXT5); i++, size += 8) {
        int channel = format == FORMAT_ATI2 ? i : 3;
        const uint8_t ramp[8] = {
            (uint8_t)(255 * left[channel]), (uint8_t)(255 * right[channel]), 0x58, 0x83, 0x35, 0x58, 0x83, 0x35};
        memcpy(block + size, ramp, sizeof ramp);
    }
    if (format == FORMAT_ATI2)
        return size;

    uint16_t ends[2];
    pack((uint8_t *)&ends[0], D3DFMT_R5G6B5, left);
    pack((uint8_t *)&ends[1], D3DFMT_R5G6B5, right);
    int larger = ends[1] > ends[0];
    memcpy(block + size, &ends[larger], 2);
    memcpy(block + size + 2, &ends[!larger], 2);
    memset(block + size + 4, ends[0] == ends[1] ? 0 : larger ? 0x2d : 0x78, 4);
    return size + 8;
}

static void paint(void *bits, int pitch, int side, D3DFORMAT format, int seed)
{
    int step = format == D3DFMT_DXT1 || format == D3DFMT_DXT5 || format == FORMAT_ATI2 ? 4 : 1;
    float texel = 1 / (float)side, contrast = fminf((float)side / 32, 1), color[4], next[4];
    for (int y = 0; y < side; y += step) {
        /* ATI2 gives the pitch of one row of pixels. */
        uint8_t *out = (uint8_t *)bits + (size_t)(format == FORMAT_ATI2 ? y : y / step) * pitch;
        for (int x = 0; x < side; x += step) {
            pattern(color, (float)x * texel, (float)y * texel, seed, contrast);
            if (step > 1)
                pattern(next, (float)(x + 3) * texel, (float)y * texel, seed, contrast);
            out += step > 1 ? pack_block(out, format, color, next) : pack(out, format, color);
        }
    }
}

static void use_texture(DWORD sampler, void *texture)
{
    DEVICE(SetTexture, sampler, texture);
}

static void filter(DWORD sampler, D3DTEXTUREFILTERTYPE texels, D3DTEXTUREFILTERTYPE levels)
{
    SAMPLER(sampler, MINFILTER, texels);
    SAMPLER(sampler, MAGFILTER, texels == D3DTEXF_POINT ? texels : D3DTEXF_LINEAR);
    SAMPLER(sampler, MIPFILTER, levels);
    SAMPLER(sampler, MAXANISOTROPY, texels == D3DTEXF_ANISOTROPIC ? 16 : 1);
}

static void address(DWORD sampler, D3DTEXTUREADDRESS mode)
{
    SAMPLER(sampler, ADDRESSU, mode);
    SAMPLER(sampler, ADDRESSV, mode);
}

/* Managed, with its levels down to 4x4. */
static IDirect3DTexture9 *new_texture(int side, D3DFORMAT format, int seed)
{
    IDirect3DTexture9 *texture;
    UINT levels = (UINT)__builtin_ctz((unsigned)side) - 1;
    DEVICE(CreateTexture, side, side, levels, 0, format, D3DPOOL_MANAGED, &texture, NULL);
    for (UINT level = 0; level < levels; level++) {
        D3DLOCKED_RECT locked;
        CALL(texture, LockRect, level, &locked, NULL, 0);
        paint(locked.pBits, locked.Pitch, side >> level, format, seed);
        CALL(texture, UnlockRect, level);
    }
    return texture;
}

static void use_trilinear(DWORD sampler, int side, D3DFORMAT format)
{
    use_texture(sampler, new_texture(side, format, (int)sampler));
    filter(sampler, D3DTEXF_LINEAR, D3DTEXF_LINEAR);
}

static IDirect3DCubeTexture9 *new_cube_map(int side)
{
    IDirect3DCubeTexture9 *cube;
    DEVICE(CreateCubeTexture, side, 0, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &cube, NULL);
    for (int face = 0; face < 6; face++) {
        for (UINT level = 0; side >> level; level++) {
            D3DLOCKED_RECT locked;
            CALL(cube, LockRect, (D3DCUBEMAP_FACES)face, level, &locked, NULL, 0);
            paint(locked.pBits, locked.Pitch, side >> level, D3DFMT_A8R8G8B8, face);
            CALL(cube, UnlockRect, (D3DCUBEMAP_FACES)face, level);
        }
    }
    return cube;
}

static IDirect3DVolumeTexture9 *new_volume_map(int side)
{
    IDirect3DVolumeTexture9 *volume;
    D3DLOCKED_BOX locked;
    DEVICE(CreateVolumeTexture, side, side, side, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &volume, NULL);
    CALL(volume, LockBox, 0, &locked, NULL, 0);
    for (int z = 0; z < side; z++)
        paint((uint8_t *)locked.pBits + (size_t)z * locked.SlicePitch, locked.RowPitch, side, D3DFMT_A8R8G8B8, z / 8);
    CALL(volume, UnlockBox, 0);
    return volume;
}

/* ---- Targets ---- */

typedef struct Target {
    IDirect3DTexture9 *texture;
    IDirect3DSurface9 *surface;
} Target;

static Target new_target(int across, int down, D3DFORMAT format, DWORD usage)
{
    Target target;
    DEVICE(CreateTexture, across, down, 1, usage, format, D3DPOOL_DEFAULT, &target.texture, NULL);
    CALL(target.texture, GetSurfaceLevel, 0, &target.surface);
    return target;
}

/* Not a reference: the device keeps it. */
static IDirect3DSurface9 *screen(void)
{
    IDirect3DSurface9 *surface;
    DEVICE(GetBackBuffer, 0, 0, D3DBACKBUFFER_TYPE_MONO, &surface);
    surface->lpVtbl->Release(surface);
    return surface;
}

/* Fills the screen with the textures that are bound, through the pixel shader that is set. */
static void composite(void)
{
    DEVICE(SetRenderTarget, 0, screen());
    RENDER(ZENABLE, FALSE);
    blend(D3DBLEND_ONE, D3DBLEND_ZERO);
    draw_rectangle(0, 0, width, height, 0xffffffff);
    RENDER(ZENABLE, TRUE);
}
