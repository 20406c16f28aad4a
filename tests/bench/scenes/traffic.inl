/* What a game asks of the API around its draws: 2D work, data that changes each frame, queries and copies. */

static void setup_flat(void)
{
    use_texture(0, new_texture(64, D3DFMT_A8R8G8B8, 6));
    RENDER(ZENABLE, FALSE);
}

/* Texels land on pixels: a background of opaque tiles, then translucent ones. */
static void draw_blits(int frame)
{
    blend(D3DBLEND_ONE, D3DBLEND_ZERO);
    for (int y = -frame; y < height; y += 64)
        for (int x = -frame; x < width; x += 64)
            draw_rectangle(x, y, 64, 64, 0xffffffff);
    blend(D3DBLEND_SRCALPHA, D3DBLEND_INVSRCALPHA);
    for (int i = 0; i < 600; i++)
        draw_rectangle(somewhere(i, 0, frame), somewhere(i, 1, frame), 64, 64, 0xffffffff);
}

enum { STREAM_RECTANGLES = 4096, BATCH_RECTANGLES = 64 };

static IDirect3DVertexBuffer9 *stream;

static void setup_streaming(void)
{
    setup_flat();
    blend(D3DBLEND_SRCALPHA, D3DBLEND_INVSRCALPHA);
    stream = new_vertices(STREAM_RECTANGLES * sizeof(Corner[6]), D3DUSAGE_DYNAMIC);
    DEVICE(SetStreamSource, 0, stream, 0, sizeof(Corner));
    DEVICE(SetFVF, CORNER_FVF);
}

/* Glyphs in batches, through a buffer that is discarded after every `capacity` of them. */
static void stream_glyphs(int frame, int capacity)
{
    wipe();
    for (int first = 0; first < 300 * BATCH_RECTANGLES; first += BATCH_RECTANGLES) {
        Corner(*glyphs)[6];
        UINT place = (UINT)(first % capacity);
        CALL(stream, Lock, place * sizeof *glyphs, BATCH_RECTANGLES * sizeof *glyphs, (void **)&glyphs,
             place ? D3DLOCK_NOOVERWRITE : D3DLOCK_DISCARD);
        int x = somewhere(first, 0, frame) / 2, y = somewhere(first, 1, frame);
        D3DCOLOR color = tint(first, 255);
        for (int i = 0; i < BATCH_RECTANGLES; i++)
            fill_rectangle(glyphs[i], x + 9 * i, y, 8, 8, 0.125F, color);
        CALL(stream, Unlock);
        DEVICE(DrawPrimitive, D3DPT_TRIANGLELIST, 6 * place, 2 * BATCH_RECTANGLES);
    }
}

static void draw_discarding(int frame)
{
    stream_glyphs(frame, BATCH_RECTANGLES);
}

static void draw_appending(int frame)
{
    stream_glyphs(frame, STREAM_RECTANGLES);
}

/* ---- Textures that change ---- */

enum { VIDEO_SIDE = 512 };

static IDirect3DTexture9 *videos[2];
static DWORD video_lock;
static D3DCOLOR video_frames[VIDEO_SIDE][VIDEO_SIDE];

static void setup_video(D3DPOOL pool)
{
    video_lock = pool == D3DPOOL_DEFAULT ? D3DLOCK_DISCARD : 0;
    for (int i = 0; i < LENGTH(videos); i++)
        DEVICE(CreateTexture, VIDEO_SIDE, VIDEO_SIDE, 1, video_lock ? D3DUSAGE_DYNAMIC : 0, D3DFMT_X8R8G8B8, pool,
               &videos[i], NULL);
    paint(video_frames, sizeof *video_frames, VIDEO_SIDE, D3DFMT_X8R8G8B8, 7);
    filter(0, D3DTEXF_LINEAR, D3DTEXF_NONE);
    RENDER(ZENABLE, FALSE);
}

/* Each texture is rewritten three times a frame, with a draw between. */
static void draw_video(int frame)
{
    for (int i = 0; i < 6; i++) {
        IDirect3DTexture9 *video = videos[i % LENGTH(videos)];
        D3DLOCKED_RECT locked;
        CALL(video, LockRect, 0, &locked, NULL, video_lock);
        for (int y = 0; y < VIDEO_SIDE; y++)
            memcpy((char *)locked.pBits + (size_t)y * locked.Pitch, video_frames[(y + 8 * i + frame) % VIDEO_SIDE],
                   sizeof *video_frames);
        CALL(video, UnlockRect, 0);
        use_texture(0, video);
        draw_rectangle(i % 3 * width / 3, i / 3 * height / 2, width / 3 + 1, height / 2, 0xffffffff);
    }
}

static void setup_automatic_mips(void)
{
    setup_rings(12);
    glow = new_texture(256, D3DFMT_A8R8G8B8, 8);
    targets[0] = new_target(1024, 1024, D3DFMT_A8R8G8B8, D3DUSAGE_RENDERTARGET | D3DUSAGE_AUTOGENMIPMAP);
}

static void draw_automatic_mips(int frame)
{
    use_texture(0, glow);
    RENDER(ZENABLE, FALSE);
    DEVICE(SetRenderTarget, 0, targets[0].surface);
    draw_rectangle(0, 0, 1024, 1024, tint(frame, 255));
    DEVICE(SetRenderTarget, 0, screen());
    RENDER(ZENABLE, TRUE);
    use_texture(0, targets[0].texture);
    draw_field(frame);
}

/* ---- Queries, copies and changes of state ---- */

static IDirect3DQuery9 *queries[500];

static void setup_queries(void)
{
    setup_rings(6);
    for (int i = 0; i < LENGTH(queries); i++)
        DEVICE(CreateQuery, D3DQUERYTYPE_OCCLUSION, &queries[i]);
}

static void draw_queries(int frame)
{
    wipe();
    overlook(frame);
    for (int i = 0; i < LENGTH(queries); i++) {
        scatter(i, 1, frame);
        CALL(queries[i], Issue, D3DISSUE_BEGIN);
        draw_shape(&ring);
        CALL(queries[i], Issue, D3DISSUE_END);
    }
    for (int i = 0; i < LENGTH(queries); i++) {
        DWORD samples;
        HRESULT result = S_FALSE;
        while (result == S_FALSE)
            result = queries[i]->lpVtbl->GetData(queries[i], &samples, sizeof samples, D3DGETDATA_FLUSH);
        require(result, "GetData");
    }
}

static void setup_stretching(void)
{
    setup_flat();
    for (int i = 0; i < LENGTH(targets); i++)
        targets[i] = new_target(width >> i, height >> i, D3DFMT_X8R8G8B8, D3DUSAGE_RENDERTARGET);
    filter(0, D3DTEXF_LINEAR, D3DTEXF_NONE);
}

/* A copy, two halvings and an enlargement, twice over. */
static void draw_stretching(int frame)
{
    draw_rectangle(0, 0, width, height, tint(frame, 255));
    for (int round = 0; round < 2; round++) {
        DEVICE(StretchRect, screen(), NULL, targets[0].surface, NULL, D3DTEXF_NONE);
        DEVICE(StretchRect, targets[0].surface, NULL, targets[1].surface, NULL, D3DTEXF_LINEAR);
        DEVICE(StretchRect, targets[1].surface, NULL, targets[2].surface, NULL, D3DTEXF_LINEAR);
        DEVICE(StretchRect, targets[2].surface, NULL, screen(), NULL, D3DTEXF_LINEAR);
    }
}

static void setup_impostors(void)
{
    setup_rings(8);
    glow = new_texture(256, D3DFMT_DXT1, 9);
    targets[0] = new_target(64, 64, D3DFMT_A8R8G8B8, D3DUSAGE_RENDERTARGET);
    RENDER(ZENABLE, FALSE);
}

/* Each object is drawn into a small target, which is then shown. */
static void draw_impostors(int frame)
{
    wipe();
    look(0, 2, -2, 1);
    for (int i = 0; i < 200; i++) {
        use_texture(0, glow);
        DEVICE(SetRenderTarget, 0, targets[0].surface);
        DEVICE(Clear, 0, NULL, D3DCLEAR_TARGET, tint(i, 255), 1, 0);
        put(0, 0, 0, 1, (float)(i + frame));
        draw_shape(&ring);
        DEVICE(SetRenderTarget, 0, screen());
        use_texture(0, targets[0].texture);
        draw_rectangle(somewhere(i, 0, frame), somewhere(i, 1, frame), 64, 64, 0xffffffff);
    }
}

static IDirect3DTexture9 *materials[16];

static void setup_materials(void)
{
    setup_rings(3);
    for (int i = 0; i < LENGTH(materials); i++)
        materials[i] = new_texture(64, D3DFMT_DXT1, i);
}

/* Small objects in no order, each with a texture, a stage operation and a blend of its own. */
static void draw_materials(int frame)
{
    static const D3DTEXTUREOP operations[] = {D3DTOP_MODULATE, D3DTOP_MODULATE2X, D3DTOP_ADD, D3DTOP_SELECTARG1};
    wipe();
    overlook(frame);
    for (int i = 0; i < 3000 * scene_load; i++) {
        use_texture(0, materials[i % LENGTH(materials)]);
        STAGE(0, COLOROP, operations[i / 3 % LENGTH(operations)]);
        RENDER(SPECULARENABLE, i % 7 == 0);
        blend(D3DBLEND_ONE, i % 5 ? D3DBLEND_ZERO : D3DBLEND_ONE);
        scatter(i, 0.3F / sqrtf((float)scene_load), frame);
        draw_shape(&ring);
    }
}

/* ---- A little of everything ---- */

static void setup_game(void)
{
    setup_rings(12);
    materials[0] = new_texture(512, D3DFMT_DXT1, 0);
    materials[1] = new_texture(64, D3DFMT_A8R8G8B8, 1);
    RENDER(FOGCOLOR, 0x8090a0);
    RENDER(FOGVERTEXMODE, D3DFOG_LINEAR);
    RENDER(FOGEND, as_state(150));
}

static void draw_game(int frame)
{
    use_texture(0, materials[0]);
    blend(D3DBLEND_ONE, D3DBLEND_ZERO);
    RENDER(FOGENABLE, TRUE);
    draw_field(frame);

    use_texture(0, materials[1]);
    blend(D3DBLEND_SRCALPHA, D3DBLEND_INVSRCALPHA);
    RENDER(FOGENABLE, FALSE);
    for (int i = 0; i < 60; i++)
        draw_rectangle(somewhere(i, 0, frame), somewhere(i, 1, frame), width / 12, height / 8, tint(i, 255));
}
