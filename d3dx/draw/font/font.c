/* ID3DXFont: text is laid out in lines, and each glyph becomes a sprite, cut to the rectangle. */
#include "d3dx/common/fp_scope.h"
#include "d3dx/draw/font/layout.h"
#include "d3dx/draw/helper.h"

constexpr LONG TAB_STOP_CHARACTERS = 8;
constexpr UINT LAST_CHARACTER = 0x10ffff;

typedef struct {
    Helper helper;
    D3DXFONT_DESCW desc;
    D3DXFONT_DESCA narrow_desc;
    TEXTMETRICW metrics;
    TEXTMETRICA narrow_metrics;
    Typeface *face;
    Glyphs glyphs;
    ID3DXSprite *own_sprite; /* For callers that give none. */
} Font;

static Font *font_of(ID3DXFont *self)
{
    return (Font *)self;
}

static HRESULT give(const char *method, void *output, const void *value, size_t size)
{
    REJECT_IF_IN(method, !output, D3DERR_INVALIDCALL, "the output is NULL");
    memcpy(output, value, size);
    return D3D_OK;
}

static HRESULT WINAPI font_GetDescA(ID3DXFont *self, D3DXFONT_DESCA *desc)
{
    return give(__func__, desc, &font_of(self)->narrow_desc, sizeof *desc);
}

static HRESULT WINAPI font_GetDescW(ID3DXFont *self, D3DXFONT_DESCW *desc)
{
    return give(__func__, desc, &font_of(self)->desc, sizeof *desc);
}

static BOOL WINAPI font_GetTextMetricsA(ID3DXFont *self, TEXTMETRICA *metrics)
{
    return SUCCEEDED(give(__func__, metrics, &font_of(self)->narrow_metrics, sizeof *metrics));
}

static BOOL WINAPI font_GetTextMetricsW(ID3DXFont *self, TEXTMETRICW *metrics)
{
    return SUCCEEDED(give(__func__, metrics, &font_of(self)->metrics, sizeof *metrics));
}

static HDC WINAPI font_GetDC(ID3DXFont *self)
{
    return typeface_dc(font_of(self)->face);
}

static HRESULT WINAPI font_GetGlyphData(ID3DXFont *self, UINT number, IDirect3DTexture9 **texture, RECT *black_box,
                                        POINT *cell_offset)
{
    Glyph *glyph = glyphs_by_number(&font_of(self)->glyphs, number);
    TRY(glyphs_place(&font_of(self)->glyphs, glyph));
    HAND_OUT(texture, glyph->texture);
    if (black_box)
        *black_box = glyph->box;
    if (cell_offset)
        *cell_offset = glyph->offset;
    return D3D_OK;
}

static HRESULT WINAPI font_PreloadCharacters(ID3DXFont *self, UINT first, UINT last)
{
    Glyphs *glyphs = &font_of(self)->glyphs;
    for (UINT character = first; character <= MIN(last, LAST_CHARACTER); character++)
        TRY(glyphs_place(glyphs, glyphs_by_character(glyphs, character)));
    return D3D_OK;
}

static HRESULT WINAPI font_PreloadGlyphs(ID3DXFont *self, UINT first, UINT last)
{
    for (UINT number = first; number <= MIN(last, LAST_OWN_GLYPH); number++)
        TRY(font_GetGlyphData(self, number, nullptr, nullptr, nullptr));
    return D3D_OK;
}

static HRESULT preload_text(const char *method, Font *font, CallersText text)
{
    SCOPED_ARENA(arena);
    Characters characters = {};
    REJECT_IF_IN(method, !text.characters && text.count, D3DERR_INVALIDCALL, "the text is NULL");
    if (text.count && !characters_decode(text, &arena, &characters))
        return E_OUTOFMEMORY;
    for (size_t i = 0; i < characters.count; i++)
        TRY(glyphs_place(&font->glyphs, glyphs_by_character(&font->glyphs, characters.items[i])));
    return D3D_OK;
}

static HRESULT WINAPI font_PreloadTextA(ID3DXFont *self, const char *text, INT count)
{
    return preload_text(__func__, font_of(self), (CallersText){text, count, false});
}

static HRESULT WINAPI font_PreloadTextW(ID3DXFont *self, const WCHAR *text, INT count)
{
    return preload_text(__func__, font_of(self), (CallersText){text, count, true});
}

static HRESULT draw_glyph(ID3DXSprite *sprite, const Glyph *glyph, int64_t x, int64_t y, const RECT *clip,
                          D3DCOLOR colour)
{
    const RECT *box = &glyph->box;
    int64_t shift_x = x + glyph->offset.x - box->left, shift_y = y + glyph->offset.y - box->top;
    int64_t left = MAX(box->left, clip->left - shift_x), right = MIN(box->right, clip->right - shift_x);
    int64_t top = MAX(box->top, clip->top - shift_y), bottom = MIN(box->bottom, clip->bottom - shift_y);
    if (left >= right || top >= bottom)
        return D3D_OK;
    RECT source = {(LONG)left, (LONG)top, (LONG)right, (LONG)bottom};
    D3DXVECTOR3 place = {(float)(left + shift_x), (float)(top + shift_y), 0};
    return ID3DXSprite_Draw(sprite, glyph->texture, &source, nullptr, &place, colour);
}

static HRESULT draw_lines(const Layout *layout, ID3DXSprite *sprite, D3DCOLOR colour)
{
    RECT clip = layout->format & DT_NOCLIP ? (RECT){INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX} : layout->rect;
    for (const TextLine *line = layout->lines.items; line < layout->lines.items + layout->lines.count; line++) {
        int64_t x = 0;
        for (size_t i = 0; i < line->text.count; i++) {
            Glyph *glyph = glyphs_by_character(layout->glyphs, line->text.items[i]);
            TRY(glyphs_place(layout->glyphs, glyph));
            if (glyph->texture)
                TRY(draw_glyph(sprite, glyph, line->left + x, line->top, &clip, colour));
            x += layout_advance(layout, line->text.items[i], glyph, x);
        }
    }
    return D3D_OK;
}

static HRESULT draw_with_own_sprite(Font *font, const Layout *layout, D3DCOLOR colour)
{
    if (!font->own_sprite)
        TRY(D3DXCreateSprite(font->helper.device, &font->own_sprite));
    DWORD sorting = font->glyphs.pages.count > 1 ? D3DXSPRITE_SORT_TEXTURE : 0;
    TRY(ID3DXSprite_Begin(font->own_sprite, D3DXSPRITE_ALPHABLEND | D3DXSPRITE_DO_NOT_ADDREF_TEXTURE | sorting));
    HRESULT result = draw_lines(layout, font->own_sprite, colour);
    TRY(ID3DXSprite_End(font->own_sprite));
    return result;
}

/* Returns from the top of the rectangle to the bottom of the text; 0 for no text or a failure. */
static INT draw_text(const char *method, Font *font, ID3DXSprite *sprite, CallersText text, RECT *rect, DWORD format,
                     D3DCOLOR colour)
{
    D3DX_FP_SCOPE;
    SCOPED_ARENA(arena);
    REJECT_IF_IN(method, !text.characters, 0, "the text is NULL");
    Layout layout = {
        .glyphs = &font->glyphs,
        .format = rect ? format : (format & (DT_CALCRECT | DT_EXPANDTABS | DT_SINGLELINE | DT_RTLREADING)) | DT_NOCLIP,
        .rect = rect ? *rect : (RECT){},
        .line_height = font->metrics.tmHeight,
        .tab_width = TAB_STOP_CHARACTERS * MAX(font->metrics.tmAveCharWidth, 1),
    };
    Characters characters;
    HRESULT result = characters_decode(text, &arena, &characters) && layout_text(&layout, characters, &arena)
                         ? D3D_OK
                         : REJECT_IN(method, E_OUTOFMEMORY, "there is no memory for the text");
    bool has_text = SUCCEEDED(result) && layout.lines.count;
    if (has_text && !(format & DT_CALCRECT))
        result = sprite ? draw_lines(&layout, sprite, colour) : draw_with_own_sprite(font, &layout, colour);
    else if (SUCCEEDED(result) && rect && format & DT_CALCRECT)
        *rect = has_text ? layout.bounds : (RECT){rect->left, rect->top, rect->left, rect->top};
    array_free(&layout.lines);
    return has_text && SUCCEEDED(result) ? (INT)((int64_t)layout.bounds.bottom - layout.rect.top) : 0;
}

static INT WINAPI font_DrawTextA(ID3DXFont *self, ID3DXSprite *sprite, const char *text, INT count, RECT *rect,
                                 DWORD format, D3DCOLOR color)
{
    return draw_text(__func__, font_of(self), sprite, (CallersText){text, count, false}, rect, format, color);
}

static INT WINAPI font_DrawTextW(ID3DXFont *self, ID3DXSprite *sprite, const WCHAR *text, INT count, RECT *rect,
                                 DWORD format, D3DCOLOR color)
{
    return draw_text(__func__, font_of(self), sprite, (CallersText){text, count, true}, rect, format, color);
}

/* Serves for both OnLostDevice and OnResetDevice. The glyphs' textures outlast a Reset. */
static HRESULT WINAPI font_forget_device(ID3DXFont *self)
{
    DROP(font_of(self)->own_sprite);
    return D3D_OK;
}

static void font_destroy(void *object)
{
    Font *font = object;
    font_forget_device(object);
    glyphs_free(&font->glyphs);
    typeface_close(font->face);
    d3dx_release(font->helper.device);
}

DEFINE_HELPER_METHODS(font, ID3DXFont)

static const ID3DXFontVtbl font_vtable = {
    HELPER_ENTRIES(font, ID3DXFont),
    .GetDescA = font_GetDescA,
    .GetDescW = font_GetDescW,
    .GetTextMetricsA = font_GetTextMetricsA,
    .GetTextMetricsW = font_GetTextMetricsW,
    .GetDC = font_GetDC,
    .GetGlyphData = font_GetGlyphData,
    .PreloadCharacters = font_PreloadCharacters,
    .PreloadGlyphs = font_PreloadGlyphs,
    .PreloadTextA = font_PreloadTextA,
    .PreloadTextW = font_PreloadTextW,
    .DrawTextA = font_DrawTextA,
    .DrawTextW = font_DrawTextW,
    .OnLostDevice = font_forget_device,
    .OnResetDevice = font_forget_device,
};

static const D3dxClass font_class = {&font_vtable, sizeof(Font), {&IID_ID3DXFont}, font_destroy};

/* Fills in the face name of both descriptions; as in GDI, a long one is cut. */
static bool set_face_name(Font *font, CallersText name)
{
    SCOPED_ARENA(arena);
    Characters characters;
    if (!characters_decode(name, &arena, &characters))
        return false;
    for (size_t i = 0; i < MIN(characters.count, LF_FACESIZE - 1); i++)
        font->desc.FaceName[i] = (WCHAR)characters.items[i];
    return typeface_narrow_name(font->desc.FaceName, font->narrow_desc.FaceName);
}

/* `desc` is of either kind, and its own face name is not read. */
static HRESULT create_font(const char *method, IDirect3DDevice9 *device, const void *desc, const void *name,
                           bool is_wide, ID3DXFont **out)
{
    static_assert(offsetof(D3DXFONT_DESCA, FaceName) == offsetof(D3DXFONT_DESCW, FaceName));
    SCOPED Font *font = nullptr;
    REJECT_IF_IN(method, !desc, D3DERR_INVALIDCALL, "the description is NULL");
    TRY(helper_create(method, &font_class, device, out, (void **)&font));
    memcpy(&font->desc, desc, offsetof(D3DXFONT_DESCW, FaceName));
    memcpy(&font->narrow_desc, desc, offsetof(D3DXFONT_DESCA, FaceName));
    REJECT_IF_IN(method, llabs(font->desc.Height) > MAX_FONT_SIZE || font->desc.Width > MAX_FONT_SIZE,
                 D3DERR_INVALIDCALL, "the height is %d and the width %u; neither may pass %d", font->desc.Height,
                 font->desc.Width, MAX_FONT_SIZE);
    if (name && !set_face_name(font, (CallersText){name, LF_FACESIZE, is_wide}))
        return E_OUTOFMEMORY;
    TRY(typeface_open(method, &font->desc, &font->face));
    typeface_metrics(font->face, &font->metrics, &font->narrow_metrics);
    glyphs_init(&font->glyphs, device, font->face, &font->metrics, font->desc.MipLevels);
    *out = d3dx_retain(font);
    return D3D_OK;
}

HRESULT WINAPI D3DXCreateFontIndirectA(IDirect3DDevice9 *device, const D3DXFONT_DESCA *desc, ID3DXFont **font)
{
    return create_font(__func__, device, desc, desc ? desc->FaceName : nullptr, false, font);
}

HRESULT WINAPI D3DXCreateFontIndirectW(IDirect3DDevice9 *device, const D3DXFONT_DESCW *desc, ID3DXFont **font)
{
    return create_font(__func__, device, desc, desc ? desc->FaceName : nullptr, true, font);
}

HRESULT WINAPI D3DXCreateFontA(IDirect3DDevice9 *device, INT height, UINT width, UINT weight, UINT mip_levels,
                               BOOL italic, DWORD charset, DWORD precision, DWORD quality, DWORD family,
                               const char *face_name, ID3DXFont **font)
{
    D3DXFONT_DESCA desc = {height, width, weight, mip_levels, italic, charset, precision, quality, family};
    return create_font(__func__, device, &desc, face_name, false, font);
}

HRESULT WINAPI D3DXCreateFontW(IDirect3DDevice9 *device, INT height, UINT width, UINT weight, UINT mip_levels,
                               BOOL italic, DWORD charset, DWORD precision, DWORD quality, DWORD family,
                               const WCHAR *face_name, ID3DXFont **font)
{
    D3DXFONT_DESCW desc = {height, width, weight, mip_levels, italic, charset, precision, quality, family};
    return create_font(__func__, device, &desc, face_name, true, font);
}
