/* Filters, address modes and formats: four translucent layers of ground, so that every pixel is sampled four times. */

static void setup_layers(D3DFORMAT format, D3DTEXTUREFILTERTYPE texels, D3DTEXTUREFILTERTYPE levels,
                         D3DTEXTUREADDRESS mode)
{
    make_field(4);
    use_texture(0, new_texture(512, format, 1));
    filter(0, texels, levels);
    address(0, mode);
    SAMPLER(0, BORDERCOLOR, 0xff806040);
    STAGE(0, COLORARG2, D3DTA_TFACTOR);
    STAGE(0, ALPHAARG1, D3DTA_TFACTOR);
    RENDER(ZENABLE, FALSE);
    blend(D3DBLEND_SRCALPHA, D3DBLEND_INVSRCALPHA);
}

static void setup_filter(D3DTEXTUREFILTERTYPE texels, D3DTEXTUREFILTERTYPE levels)
{
    setup_layers(D3DFMT_A8R8G8B8, texels, levels, D3DTADDRESS_WRAP);
}

static void setup_address(D3DTEXTUREADDRESS mode)
{
    setup_layers(D3DFMT_A8R8G8B8, D3DTEXF_LINEAR, D3DTEXF_LINEAR, mode);
}

static void setup_format(D3DFORMAT format)
{
    setup_layers(format, D3DTEXF_LINEAR, D3DTEXF_LINEAR, D3DTADDRESS_WRAP);
}

static void setup_srgb(void)
{
    setup_format(D3DFMT_A8R8G8B8);
    SAMPLER(0, SRGBTEXTURE, TRUE);
    RENDER(SRGBWRITEENABLE, TRUE);
}

static void setup_volume(void)
{
    D3DXMATRIX shrink;
    setup_filter(D3DTEXF_LINEAR, D3DTEXF_NONE);
    use_texture(0, new_volume_map(64));
    STAGE(0, TEXCOORDINDEX, D3DTSS_TCI_CAMERASPACEPOSITION);
    STAGE(0, TEXTURETRANSFORMFLAGS, D3DTTFF_COUNT3);
    DEVICE(SetTransform, D3DTS_TEXTURE0, D3DXMatrixScaling(&shrink, 0.08F, 0.08F, 0.03F));
}

static void draw_layers(int frame)
{
    wipe();
    overlook(frame);
    for (int layer = 0; layer < 4; layer++) {
        RENDER(TEXTUREFACTOR, tint(layer, 160));
        draw_ground(0.3F * (float)layer);
    }
}

static void setup_cube(void)
{
    make_field(16);
    use_texture(0, new_cube_map(256));
    filter(0, D3DTEXF_LINEAR, D3DTEXF_LINEAR);
    STAGE(0, TEXCOORDINDEX, D3DTSS_TCI_CAMERASPACEREFLECTIONVECTOR);
    RENDER(NORMALIZENORMALS, TRUE);
}

/* Ground and large rings, for the scenes that are about what happens in a pixel. */
static void draw_field(int frame)
{
    wipe();
    overlook(frame);
    draw_ground(0);
    draw_rings(40, 2.5F, frame);
}

/* 96 textures of 1024x1024 with their levels: 512 MB, all in view. */
static IDirect3DTexture9 *gallery[96];

static void setup_gallery(void)
{
    IDirect3DTexture9 *original = new_texture(1024, D3DFMT_A8R8G8B8, 2);
    DWORD levels = original->lpVtbl->GetLevelCount(original);
    for (int i = 0; i < LENGTH(gallery); i++) {
        DEVICE(CreateTexture, 1024, 1024, levels, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &gallery[i], NULL);
        for (UINT level = 0; level < levels; level++) {
            D3DLOCKED_RECT from, to;
            CALL(original, LockRect, level, &from, NULL, D3DLOCK_READONLY);
            CALL(gallery[i], LockRect, level, &to, NULL, 0);
            memcpy(to.pBits, from.pBits, (size_t)from.Pitch * (1024U >> level));
            CALL(gallery[i], UnlockRect, level);
            CALL(original, UnlockRect, level);
        }
    }
    filter(0, D3DTEXF_LINEAR, D3DTEXF_LINEAR);
    RENDER(ZENABLE, FALSE);
}

static void draw_gallery(int frame)
{
    wipe();
    DEVICE(SetFVF, CORNER_FVF);
    for (int i = 0; i < 4 * LENGTH(gallery); i++) {
        Corner corners[6];
        fill_rectangle(corners, somewhere(i, 0, frame), somewhere(i, 1, frame), 100, 100, 0.125F, tint(i, 255));
        for (int corner = 0; corner < 6; corner++)
            corners[corner].v += chance(i, 5 + frame);
        use_texture(0, gallery[i % LENGTH(gallery)]);
        DEVICE(DrawPrimitiveUP, D3DPT_TRIANGLELIST, 2, corners, sizeof *corners);
    }
}
