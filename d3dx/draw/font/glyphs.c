/* A page is white all over, with coverage in its alpha, so that filtering leaves no dark fringe. Pages have the sizes
 * and levels that Windows gives them, but glyphs are packed on shelves and not in a grid. */
#include "d3dx/draw/font/glyphs.h"

#include "d3dx/draw/helper.h"
#include "raster/base/hash.h"

constexpr uint32_t CHARACTER_KEY = 1u << 31;
constexpr D3DCOLOR CLEAR_WHITE = 0x00ffffff;
constexpr UINT USUAL_PAGE_SIZE = 256;
constexpr UINT CELLS_ACROSS = 16;
/* Glyphs stay apart in this many levels; in smaller ones, text is a blur anyway. */
constexpr UINT SEPARATE_LEVELS = 4;

static UINT log2_up(UINT value)
{
    UINT exponent = 0;
    while (1u << exponent < value)
        exponent++;
    return exponent;
}

void glyphs_init(Glyphs *glyphs, IDirect3DDevice9 *device, Typeface *face, const TEXTMETRICW *metrics, UINT levels)
{
    UINT most_levels = log2_up((UINT)metrics->tmHeight) + 1, cell = 1u << (most_levels - 1);
    *glyphs = (Glyphs){
        .device = device,
        .face = face,
        .ascent = metrics->tmAscent,
        .page_size = MAX(cell, MIN(CELLS_ACROSS * cell, USUAL_PAGE_SIZE)),
        .levels = levels ? MIN(levels, most_levels) : most_levels,
        .blank.is_placed = true,
    };
}

void glyphs_free(Glyphs *glyphs)
{
    for (size_t i = 0; i < glyphs->pages.count; i++)
        d3dx_release(glyphs->pages.items[i]);
    array_free(&glyphs->pages);
    arena_free(&glyphs->arena);
}

static GlyphSlot *slot_for(GlyphSlot *slots, size_t count, uint32_t key)
{
    size_t i = (size_t)hash_u64(key);
    while (slots[i & (count - 1)].glyph && slots[i & (count - 1)].key != key)
        i++;
    return &slots[i & (count - 1)];
}

static Glyph *find(const Glyphs *glyphs, uint32_t key)
{
    return glyphs->slots ? slot_for(glyphs->slots, glyphs->slot_count, key)->glyph : nullptr;
}

/* Returns the glyph, or null. The table is at most half full. */
static Glyph *remember(Glyphs *glyphs, uint32_t key, Glyph *glyph)
{
    if (2 * glyphs->used_slots >= glyphs->slot_count) {
        size_t count = MAX(4 * glyphs->slot_count, 512);
        GlyphSlot *slots = ARENA_NEW_ARRAY(&glyphs->arena, GlyphSlot, count);
        if (!slots)
            return nullptr;
        for (size_t i = 0; i < glyphs->slot_count; i++)
            if (glyphs->slots[i].glyph)
                *slot_for(slots, count, glyphs->slots[i].key) = glyphs->slots[i];
        glyphs->slots = slots;
        glyphs->slot_count = count;
    }
    glyphs->used_slots++;
    *slot_for(glyphs->slots, glyphs->slot_count, key) = (GlyphSlot){key, glyph};
    return glyph;
}

Glyph *glyphs_by_number(Glyphs *glyphs, uint32_t number)
{
    Glyph *glyph = number & CHARACTER_KEY ? &glyphs->blank : find(glyphs, number);
    if (glyph)
        return glyph;
    Glyph measured = {number, typeface_advance(glyphs->face, number)};
    return remember(glyphs, number, arena_copy(&glyphs->arena, &measured, sizeof measured));
}

/* Controls, marks of joining and direction, variation selectors and the byte order mark. */
static bool is_invisible(uint32_t character)
{
    return character < ' ' || character == 0x7f || (character >= 0x200b && character <= 0x200f) ||
           (character >= 0x202a && character <= 0x202e) || (character >= 0x2060 && character <= 0x2069) ||
           (character >= 0xfe00 && character <= 0xfe0f) || character == 0xfeff;
}

Glyph *glyphs_look_up(Glyphs *glyphs, uint32_t character)
{
    Glyph *glyph = is_invisible(character) ? &glyphs->blank : find(glyphs, CHARACTER_KEY | character);
    if (!glyph)
        glyph = remember(glyphs, CHARACTER_KEY | character,
                         glyphs_by_number(glyphs, typeface_glyph(glyphs->face, character)));
    if (character < COUNT_OF(glyphs->latin))
        glyphs->latin[character] = glyph;
    return glyph;
}

/* Writes coverage, or none if that is null, into a rectangle of one level. */
static HRESULT write_texels(IDirect3DTexture9 *page, UINT level, RECT area, const uint8_t *coverage)
{
    D3DLOCKED_RECT locked;
    TRY(IDirect3DTexture9_LockRect(page, level, &locked, &area, 0));
    for (LONG y = 0; y < area.bottom - area.top; y++) {
        D3DCOLOR *row = (D3DCOLOR *)((char *)locked.pBits + (ptrdiff_t)y * locked.Pitch);
        for (LONG x = 0; x < area.right - area.left; x++)
            row[x] = CLEAR_WHITE | (coverage ? (D3DCOLOR)*coverage++ << 24 : 0);
    }
    return IDirect3DTexture9_UnlockRect(page, level);
}

static HRESULT add_page(Glyphs *glyphs, UINT size, IDirect3DTexture9 **page)
{
    SCOPED IDirect3DTexture9 *texture = nullptr;
    if (!array_reserve(&glyphs->pages, 1))
        return E_OUTOFMEMORY;
    TRY(helper_create_texture(glyphs->device, size, size, glyphs->levels, &texture));
    for (UINT level = 0; level < glyphs->levels; level++)
        TRY(write_texels(texture, level, (RECT){0, 0, (LONG)(size >> level), (LONG)(size >> level)}, nullptr));
    *page = glyphs->pages.items[glyphs->pages.count++] = d3dx_retain(texture);
    return D3D_OK;
}

/* A glyph that is larger than a page gets one of its own. */
static HRESULT find_room(Glyphs *glyphs, LONG width, LONG height, IDirect3DTexture9 **page, POINT *corner)
{
    LONG size = (LONG)glyphs->page_size, step = 1 << (MIN(glyphs->levels, SEPARATE_LEVELS) - 1);
    *corner = (POINT){};
    if (MAX(width, height) > size)
        return add_page(glyphs, 1u << log2_up((UINT)MAX(width, height)), page);
    if (glyphs->pen.x + width > size)
        glyphs->pen = (POINT){0, glyphs->shelf_bottom};
    if (!glyphs->open_page || glyphs->pen.y + height > size) {
        TRY(add_page(glyphs, glyphs->page_size, &glyphs->open_page));
        glyphs->pen = (POINT){};
        glyphs->shelf_bottom = 0;
    }
    *page = glyphs->open_page;
    *corner = glyphs->pen;
    glyphs->pen.x += ALIGN_UP(width, step);
    glyphs->shelf_bottom = MAX(glyphs->shelf_bottom, corner->y + ALIGN_UP(height, step));
    return D3D_OK;
}

static RECT halved(RECT area)
{
    return (RECT){area.left / 2, area.top / 2, (area.right + 1) / 2, (area.bottom + 1) / 2};
}

/* Averages what is in the level above, the neighbours' coverage included. */
static HRESULT shrink_into(IDirect3DTexture9 *page, UINT level, RECT area, uint8_t *scratch)
{
    D3DLOCKED_RECT locked;
    RECT above = {2 * area.left, 2 * area.top, 2 * area.right, 2 * area.bottom};
    TRY(IDirect3DTexture9_LockRect(page, level - 1, &locked, &above, D3DLOCK_READONLY));
    uint8_t *out = scratch;
    for (ptrdiff_t y = 0; y < area.bottom - area.top; y++) {
        const uint8_t *alpha = (const uint8_t *)locked.pBits + 2 * y * locked.Pitch + 3;
        for (LONG x = area.left; x < area.right; x++, alpha += 2 * sizeof(D3DCOLOR))
            *out++ = (uint8_t)((alpha[0] + alpha[4] + alpha[locked.Pitch] + alpha[locked.Pitch + 4] + 2) / 4);
    }
    TRY(IDirect3DTexture9_UnlockRect(page, level - 1));
    return write_texels(page, level, area, scratch);
}

static HRESULT store_image(Glyphs *glyphs, const GlyphImage *image, Glyph *glyph)
{
    IDirect3DTexture9 *page;
    POINT corner;
    TRY(find_room(glyphs, image->width + 2, image->height + 2, &page, &corner));
    RECT area = {corner.x + 1, corner.y + 1, corner.x + 1 + image->width, corner.y + 1 + image->height};
    glyph->box = (RECT){corner.x, corner.y, area.right + 1, area.bottom + 1};
    glyph->offset = (POINT){image->left - 1, glyphs->ascent - image->top - 1};
    TRY(write_texels(page, 0, area, image->coverage));
    for (UINT level = 1; level < glyphs->levels; level++)
        TRY(shrink_into(page, level, area = halved(area), image->coverage));
    glyph->texture = page;
    return D3D_OK;
}

HRESULT glyphs_place(Glyphs *glyphs, Glyph *glyph)
{
    if (glyph && glyph->is_placed)
        return D3D_OK;
    SCOPED_ARENA(arena);
    GlyphImage image;
    if (!glyph || !typeface_render(glyphs->face, glyph->number, &arena, &image))
        return E_OUTOFMEMORY;
    if (image.width && image.height)
        TRY(store_image(glyphs, &image, glyph));
    glyph->is_placed = true;
    return D3D_OK;
}
