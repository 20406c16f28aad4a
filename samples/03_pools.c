/* Lesson 3: pools and locking.
 *
 * A texture's pool decides how your pixels get into it. From left to right:
 *
 *   managed   Lock it and write. Direct3D keeps a copy, so it survives Reset.
 *   default   It cannot be locked. Fill a twin in system memory, and send that over with UpdateTexture.
 *   dynamic   In the default pool, but lockable. DISCARD drops the old pixels, so the lock need not wait for draws.
 *
 * Try locking the second with SOFT9_LOG=warn set, and read why it is refused. */
#include "common/sample.h"

enum { WIDTH = 200, HEIGHT = 340, MOST_STEPS = 96 };

static IDirect3DTexture9 *managed, *in_default_pool, *dynamic;

static int julia_steps(float x, float y, D3DXVECTOR2 seed)
{
    int steps = 0;
    for (; steps < MOST_STEPS && x * x + y * y < 16; steps++) {
        const float next_x = x * x - y * y + seed.x;
        y = 2 * x * y + seed.y;
        x = next_x;
    }
    return steps;
}

static void paint(IDirect3DTexture9 *texture, DWORD lock_flags, D3DXVECTOR2 seed, D3DXVECTOR3 tint)
{
    D3DLOCKED_RECT lock;
    CHECK(IDirect3DTexture9_LockRect(texture, 0, &lock, nullptr, lock_flags));
    for (int y = 0; y < HEIGHT; y++) {
        /* Rows are Pitch bytes apart, which may be more than they hold. */
        D3DCOLOR *row = (D3DCOLOR *)((char *)lock.pBits + y * lock.Pitch);
        for (int x = 0; x < WIDTH; x++) {
            const float light = (float)julia_steps((float)(y - 170) / 105, (float)(x - 100) / 105, seed) / MOST_STEPS;
            row[x] =
                D3DCOLOR_COLORVALUE(fminf(light * tint.x, 1), fminf(light * tint.y, 1), fminf(light * tint.z, 1), 1);
        }
    }
    CHECK(IDirect3DTexture9_UnlockRect(texture, 0));
}

static IDirect3DTexture9 *create(DWORD usage, D3DPOOL pool)
{
    IDirect3DTexture9 *texture;
    CHECK(IDirect3DDevice9_CreateTexture(device, WIDTH, HEIGHT, 1, usage, D3DFMT_X8R8G8B8, pool, &texture, nullptr));
    release_at_end(texture);
    return texture;
}

static void setup(void)
{
    managed = create(0, D3DPOOL_MANAGED);
    paint(managed, 0, (D3DXVECTOR2){-0.8f, 0.18f}, (D3DXVECTOR3){4, 1.6f, 0.7f});

    IDirect3DTexture9 *twin = create(0, D3DPOOL_SYSTEMMEM);
    in_default_pool = create(0, D3DPOOL_DEFAULT);
    paint(twin, 0, (D3DXVECTOR2){-0.4f, 0.62f}, (D3DXVECTOR3){0.9f, 3.5f, 2});
    CHECK(IDirect3DDevice9_UpdateTexture(device, (IDirect3DBaseTexture9 *)twin,
                                         (IDirect3DBaseTexture9 *)in_default_pool));

    dynamic = create(D3DUSAGE_DYNAMIC, D3DPOOL_DEFAULT);
}

static void show(IDirect3DTexture9 *texture, float left)
{
    /* Pixel centres lie on whole numbers, so the edges of a pixel lie on halves. */
    const float x = left - 0.5f, y = 10 - 0.5f;
    const float corners[4][6] = {{x, y, 0, 1, 0, 0},
                                 {x + WIDTH, y, 0, 1, 1, 0},
                                 {x, y + HEIGHT, 0, 1, 0, 1},
                                 {x + WIDTH, y + HEIGHT, 0, 1, 1, 1}};
    IDirect3DDevice9_SetFVF(device, D3DFVF_XYZRHW | D3DFVF_TEX1);
    IDirect3DDevice9_SetTexture(device, 0, (IDirect3DBaseTexture9 *)texture);
    CHECK(IDirect3DDevice9_DrawPrimitiveUP(device, D3DPT_TRIANGLESTRIP, 2, corners, sizeof corners[0]));
}

static void draw(float seconds)
{
    const D3DXVECTOR2 turn = on_circle(2.75f + seconds / 5);
    paint(dynamic, D3DLOCK_DISCARD, (D3DXVECTOR2){0.79f * turn.x, 0.79f * turn.y}, (D3DXVECTOR3){2.2f, 1.3f, 6});

    clear(0xff2a2e3c);
    show(managed, 10);
    show(in_default_pool, 220);
    show(dynamic, 430);
}

const Sample sample = {"03_pools", .setup = setup, .draw = draw};
