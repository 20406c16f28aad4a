/* Seeded random scenes: any formats, states, textures and shaders, over geometry that may be tiny, huge, degenerate or
 * not finite. They mean nothing; they only have to come out the same everywhere. */
#include "tests/golden/random.h"

#include <math.h>
#include <string.h>

#include "raster/base/hash.h"

static uint64_t throws;
static bool wild; /* this scene has numbers that no sane program would use */

uint32_t roll(uint32_t count)
{
    return (uint32_t)(hash_u64(++throws) % count);
}

bool wildly(uint32_t rarity)
{
    return wild && one_in(rarity);
}

float between(float low, float high)
{
    static const float specials[] = {0, -0.0f, 1, -1, 1e-40f, 1e-20f, 65536, -3e9f, 1e30f, INFINITY, -INFINITY, NAN};
    if (wildly(40))
        return PICK(specials);
    return low + (high - low) * (float)roll(1 << 16) / (1 << 16);
}

void fill_floats(float *values, size_t count, float low, float high)
{
    for (size_t i = 0; i < count; i++)
        values[i] = between(low, high);
}

RECT any_rect(void)
{
    const LONG left = (LONG)roll(CELL_WIDTH / 2);
    const LONG top = (LONG)roll(CELL_HEIGHT / 2);
    const LONG right = left + (LONG)roll(CELL_WIDTH);
    return (RECT){left, top, right, top + (LONG)roll(CELL_HEIGHT)};
}

/* ---- Textures ---- */

static IDirect3DBaseTexture9 *any_texture(bool flat)
{
    enum { SOLID_FORMATS = TEXTURE_FORMATS - 4 }; /* the last four pair up pixels */
    const uint32_t kind = flat ? 4 : roll(5);
    const D3DFORMAT format = colour_formats[one_in(3) ? 0 : roll(kind < 2 ? SOLID_FORMATS : TEXTURE_FORMATS)];
    const UINT block = format > 0xff ? 4 : 1;
    const UINT width = one_in(2) ? 4u << roll(4) : block * (1 + roll(9));
    const UINT height = one_in(2) ? width : block * (1 + roll(9));
    if (kind < 2)
        return kind ? make_volume(format, MIN(width, 8)) : make_cube(format, width);
    return kind == 2 ? nullptr : make_texture(format, width, height);
}

/* Writes any bits, which in a float format may be NaN or infinite, over the start of the largest level. */
static void scribble(IDirect3DTexture9 *texture)
{
    D3DSURFACE_DESC desc;
    D3DLOCKED_RECT locked;
    CALL(texture, GetLevelDesc, 0, &desc);
    CALL(texture, LockRect, 0, &locked, nullptr, one_in(4) ? D3DLOCK_NO_DIRTY_UPDATE : 0);
    for (size_t at = 0; at < (size_t)locked.Pitch * DIVIDE_UP(desc.Height, 4); at += sizeof(DWORD)) {
        const DWORD word = one_in(2) ? any_word() : bits_of(between(0, 1));
        memcpy((char *)locked.pBits + at, &word, sizeof word);
    }
    CALL(texture, UnlockRect, 0);
}

/* Makes a texture the colour or depth target, and samples it while it is drawn to. */
static void bind_drawn_texture(IDirect3DSurface9 **colour)
{
    const D3DFORMAT depths[] = {D3DFMT_D24S8, D3DFMT_D16, FOURCC("INTZ"), FOURCC("DF16"), FOURCC("DF24")};
    const bool depth = one_in(2);
    IDirect3DTexture9 *texture = depth
                                     ? make_drawn_texture(PICK(depths), D3DUSAGE_DEPTHSTENCIL)
                                     : make_drawn_texture(colour_formats[roll(TARGET_FORMATS)], D3DUSAGE_RENDERTARGET);
    if (depth)
        DEVICE(SetDepthStencilSurface, top_level(texture));
    else
        DEVICE(SetRenderTarget, 0, *colour = top_level(texture));
    DEVICE(Clear, 0, nullptr, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, any_word(), 1, 0);
    DEVICE(SetTexture, roll(2), (IDirect3DBaseTexture9 *)texture);
}

/* ---- The scene ---- */

typedef struct Set {
    IDirect3DSurface9 *targets[2];
    IDirect3DTexture9 *texture; /* the first sampler's, which is always 2D */
} Set;

static Set build_set(void)
{
    enum { LOCKABLE_DEPTH_FORMATS = 2 }; /* the last ones, which take no samples */
    const DWORD samples = one_in(4) ? 2u << roll(3) : 0;
    const D3DFORMAT depth_format =
        depth_formats[one_in(2) ? 0 : roll(DEPTH_FORMATS - (samples ? LOCKABLE_DEPTH_FORMATS : 0))];
    Set set = {.texture = (IDirect3DTexture9 *)any_texture(true)};
    if (one_in(6))
        set.targets[1] = studio_offscreen(colour_formats[roll(TARGET_FORMATS)], depth_format, samples);
    set.targets[0] = studio_offscreen(colour_formats[one_in(2) ? 0 : roll(TARGET_FORMATS)], depth_format, samples);
    DEVICE(SetRenderTarget, 1, set.targets[1]);

    DEVICE(SetTexture, 0, (IDirect3DBaseTexture9 *)set.texture);
    DEVICE(SetTexture, D3DVERTEXTEXTURESAMPLER0, (IDirect3DBaseTexture9 *)set.texture);
    for (DWORD sampler = 1; sampler < RANDOM_TEXTURES; sampler++)
        DEVICE(SetTexture, sampler, any_texture(false));
    if (!samples && one_in(6))
        bind_drawn_texture(&set.targets[0]);
    RENDER(CULLMODE, D3DCULL_NONE);

    /* A draw that covers its target, first in a pass, spares reading it. */
    if (one_in(8)) {
        studio_note_surface(set.targets[0]);
        RENDER(ZWRITEENABLE, FALSE);
        draw_card(0, 1);
        RENDER(ZWRITEENABLE, TRUE);
    }
    return set;
}

static RECT any_part(void)
{
    const RECT rect = any_rect();
    return (RECT){rect.left, rect.top, MIN(rect.right + 1, CELL_WIDTH), MIN(rect.bottom + 1, CELL_HEIGHT)};
}

/* Commands that must keep their place among the draws. */
static void interrupt(const Set *set)
{
    const RECT rect = any_part();
    const uint32_t kind = roll(6);
    if (kind == 0) {
        DEVICE(ColorFill, set->targets[0], &rect, any_word());
    } else if (kind == 1 && set->targets[1]) {
        const RECT from = any_part();
        DEVICE(StretchRect, set->targets[1], &from, set->targets[0], &rect, roll(3));
    } else if (kind == 2) {
        studio_note_surface(set->targets[0]);
    } else if (kind == 3) {
        scribble(set->texture);
    } else {
        const DWORD flags = 1 + roll(D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER);
        const float depth = between(0.5f, 1);
        DEVICE(Clear, 1, (const D3DRECT *)&rect, flags, any_word(), depth, 0);
    }
}

void random_scene(int seed)
{
    throws = (uint64_t)seed << 32;
    wild = one_in(3);
    if (seed % 8 == 7) {
        draw_thicket();
        return;
    }
    const Set set = build_set();

    IDirect3DQuery9 *query = nullptr;
    DWORD count = 0;
    DEVICE(CreateQuery, D3DQUERYTYPE_OCCLUSION, &query);
    studio_keep(query);
    for (uint32_t draws = 3 + roll(8); draws > 0; draws--) {
        const RECT rect = any_rect();
        DEVICE(SetScissorRect, &rect);
        if (one_in(12))
            CALL(query, Issue, D3DISSUE_BEGIN);
        if (one_in(5))
            interrupt(&set);
        if (one_in(2))
            change_states();
        if (one_in(2))
            change_shaders();
        change_values();
        draw_something();
    }
    CALL(query, Issue, D3DISSUE_END);
    CALL(query, GetData, &count, sizeof count, D3DGETDATA_FLUSH);
    studio_note(&count, sizeof count);
    if (set.targets[1])
        studio_note_surface(set.targets[1]);
    studio_show(set.targets[0]);
}
