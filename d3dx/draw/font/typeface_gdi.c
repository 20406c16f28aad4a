/* Typefaces through GDI. A character that the font lacks is asked for by its code, so that GDI borrows it from a
 * linked font; its glyph number is that code above LAST_OWN_GLYPH. */
#include "d3dx/draw/font/typeface.h"

#include "d3dx/draw/font/files.h"
#include "raster/base/log.h"
#include "raster/base/reader.h"
#include "raster/base/unicode.h"

enum { FIRST_BORROWED_GLYPH = LAST_OWN_GLYPH + 1, FULL_COVERAGE = 64 };

static const MAT2 identity = {.eM11.value = 1, .eM22.value = 1};

struct Typeface {
    HDC dc;
    HFONT font;
    HANDLE private_font;
    bool is_smooth;
};

static bool seek_table(Reader *file, uint32_t wanted)
{
    if (reader_u32(file) == MAKEFOURCC('t', 't', 'c', 'f') && reader_seek(file, 12))
        reader_seek(file, (uint64_t)reader_u32_big(file) + 4);
    unsigned tables = reader_u16_big(file);
    for (reader_skip(file, 6); tables && reader_u32(file) != wanted; tables--)
        reader_skip(file, 12);
    return tables && reader_skip(file, 4) && reader_seek(file, reader_u32_big(file));
}

/* GDI finds a font only by the family name inside its file. */
static bool read_family_name(Reader file, WCHAR name[LF_FACESIZE])
{
    enum { WINDOWS_PLATFORM = 3, FAMILY_NAME = 1 };
    if (!seek_table(&file, MAKEFOURCC('n', 'a', 'm', 'e')))
        return false;
    size_t strings = file.position;
    reader_skip(&file, 2);
    unsigned records = reader_u16_big(&file);
    for (strings += reader_u16_big(&file); records; records--) {
        unsigned platform = reader_u16_big(&file);
        reader_skip(&file, 4);
        unsigned kind = reader_u16_big(&file), length = reader_u16_big(&file) / 2, offset = reader_u16_big(&file);
        if (platform == WINDOWS_PLATFORM && kind == FAMILY_NAME && reader_seek(&file, strings + offset)) {
            for (unsigned i = 0; i < LF_FACESIZE; i++)
                name[i] = i < MIN(length, LF_FACESIZE - 1) ? reader_u16_big(&file) : 0;
            return !file.failed;
        }
    }
    return false;
}

static HRESULT use_registered_file(const char *method, Typeface *self, WCHAR face_name[LF_FACESIZE])
{
    char *name = unicode_from_wide(face_name);
    if (!name)
        return E_OUTOFMEMORY;
    SCOPED ID3DXBuffer *file = font_file_for(name);
    free(name);
    if (!file)
        return D3D_OK;
    void *bytes = ID3DXBuffer_GetBufferPointer(file);
    DWORD size = ID3DXBuffer_GetBufferSize(file), face_count;
    self->private_font = AddFontMemResourceEx(bytes, size, nullptr, &face_count);
    REJECT_IF_IN(method, !self->private_font || !read_family_name(reader_make(bytes, size), face_name),
                 D3DXERR_INVALIDDATA, "the registered font file is damaged");
    return D3D_OK;
}

HRESULT typeface_open(const char *method, const D3DXFONT_DESCW *desc, Typeface **face)
{
    Typeface *self = *face = calloc(1, sizeof *self);
    if (!self)
        return E_OUTOFMEMORY;
    /* Only outline fonts give up their glyphs. */
    LOGFONTW wanted = {.lfHeight = desc->Height,
                       .lfWidth = (LONG)desc->Width,
                       .lfWeight = (LONG)desc->Weight,
                       .lfItalic = desc->Italic != 0,
                       .lfCharSet = desc->CharSet,
                       .lfOutPrecision = OUT_TT_ONLY_PRECIS,
                       .lfQuality = desc->Quality,
                       .lfPitchAndFamily = desc->PitchAndFamily};
    memcpy(wanted.lfFaceName, desc->FaceName, sizeof wanted.lfFaceName);
    TRY(use_registered_file(method, self, wanted.lfFaceName));
    self->is_smooth = desc->Quality != NONANTIALIASED_QUALITY;
    self->dc = CreateCompatibleDC(nullptr);
    self->font = CreateFontIndirectW(&wanted);
    REJECT_IF_IN(method, !self->dc || !self->font || !SelectObject(self->dc, self->font), D3DXERR_INVALIDDATA,
                 "GDI could not make the font");
    return D3D_OK;
}

void typeface_close(Typeface *self)
{
    if (!self)
        return;
    DeleteDC(self->dc);
    DeleteObject(self->font);
    if (self->private_font)
        RemoveFontMemResourceEx(self->private_font);
    free(self);
}

bool typeface_narrow_name(const WCHAR *wide, char narrow[LF_FACESIZE])
{
    WideCharToMultiByte(CP_ACP, 0, wide, -1, narrow, LF_FACESIZE - 1, nullptr, nullptr);
    return true;
}

HDC typeface_dc(Typeface *self)
{
    return self->dc;
}

void typeface_metrics(const Typeface *self, TEXTMETRICW *wide, TEXTMETRICA *narrow)
{
    GetTextMetricsW(self->dc, wide);
    GetTextMetricsA(self->dc, narrow);
}

uint32_t typeface_glyph(Typeface *self, uint32_t character)
{
    WORD glyph;
    if (character > 0xffff ||
        GetGlyphIndicesW(self->dc, &(WCHAR){(WCHAR)character}, 1, &glyph, GGI_MARK_NONEXISTING_GLYPHS) == GDI_ERROR)
        return 0;
    return glyph == 0xffff ? FIRST_BORROWED_GLYPH + character : glyph;
}

static DWORD get_glyph(const Typeface *self, uint32_t glyph, UINT format, GLYPHMETRICS *metrics, DWORD size, void *bits)
{
    return GetGlyphOutlineW(self->dc, glyph & LAST_OWN_GLYPH, format | (glyph <= LAST_OWN_GLYPH ? GGO_GLYPH_INDEX : 0),
                            metrics, size, bits, &identity);
}

int typeface_advance(Typeface *self, uint32_t glyph)
{
    GLYPHMETRICS metrics;
    return get_glyph(self, glyph, GGO_METRICS, &metrics, 0, nullptr) == GDI_ERROR ? 0 : MAX(metrics.gmCellIncX, 0);
}

bool typeface_render(Typeface *self, uint32_t glyph, Arena *arena, GlyphImage *image)
{
    GLYPHMETRICS metrics;
    UINT format = self->is_smooth ? GGO_GRAY8_BITMAP : GGO_BITMAP;
    DWORD size = get_glyph(self, glyph, format, &metrics, 0, nullptr);
    *image = (GlyphImage){};
    if (!size || size == GDI_ERROR)
        return true;
    size_t pitch = ALIGN_UP(self->is_smooth ? metrics.gmBlackBoxX : DIVIDE_UP(metrics.gmBlackBoxX, 8), 4);
    uint8_t *bits = arena_alloc(arena, MAX(size, pitch * metrics.gmBlackBoxY));
    *image = (GlyphImage){metrics.gmptGlyphOrigin.x, metrics.gmptGlyphOrigin.y, (int)metrics.gmBlackBoxX,
                          (int)metrics.gmBlackBoxY, arena_alloc_array(arena, metrics.gmBlackBoxY, metrics.gmBlackBoxX)};
    uint8_t *out = image->coverage;
    if (!bits || !out)
        return false;
    get_glyph(self, glyph, format, &metrics, size, bits);
    for (int y = 0; y < image->height; y++, bits += pitch)
        for (int x = 0; x < image->width; x++)
            *out++ = self->is_smooth               ? (uint8_t)((bits[x] * 0xff + FULL_COVERAGE / 2) / FULL_COVERAGE)
                     : bits[x / 8] << x % 8 & 0x80 ? 0xff
                                                   : 0;
    return true;
}

bool typeface_reorder(Typeface *self, uint32_t *characters, size_t count, bool right_to_left, Arena *arena)
{
    WCHAR *logical = ARENA_NEW_ARRAY(arena, WCHAR, count), *visual = ARENA_NEW_ARRAY(arena, WCHAR, count + 1);
    if (!logical || !visual)
        return false;
    for (size_t i = 0; i < count; i++)
        logical[i] = characters[i] > 0xffff ? 0xfffd : (WCHAR)characters[i];
    GCP_RESULTSW results = {.lStructSize = sizeof results, .lpOutString = visual, .nGlyphs = (UINT)count};
    UINT alignment = SetTextAlign(self->dc, right_to_left ? TA_RTLREADING : 0);
    if (GetCharacterPlacementW(self->dc, logical, (int)count, 0, &results, GCP_REORDER))
        for (size_t i = 0; i < count; i++)
            characters[i] = visual[i];
    SetTextAlign(self->dc, alignment);
    return true;
}

static D3DXVECTOR2 point_of(POINTFX point)
{
    return (D3DXVECTOR2){point.x.value + point.x.fract / 65536.0f, point.y.value + point.y.fract / 65536.0f};
}

/* A run of conics lists only its last end; the others lie midway between the control points. */
static void trace_curve(const TTPOLYCURVE *curve, Outline *outline)
{
    const POINTFX *points = curve->apfx;
    for (unsigned i = 0; curve->wType == TT_PRIM_LINE && i < curve->cpfx; i++)
        outline_line(outline, point_of(points[i]));
    for (unsigned i = 0; curve->wType == TT_PRIM_CSPLINE && i + 2 < curve->cpfx; i += 3)
        outline_cubic(outline, point_of(points[i]), point_of(points[i + 1]), point_of(points[i + 2]));
    for (unsigned i = 0; curve->wType == TT_PRIM_QSPLINE && i + 1 < curve->cpfx; i++) {
        D3DXVECTOR2 control = point_of(points[i]), end = point_of(points[i + 1]);
        if (i + 2 < curve->cpfx)
            D3DXVec2Lerp(&end, &control, &end, 0.5f);
        outline_conic(outline, control, end);
    }
}

static HRESULT trace_glyph(const char *method, HDC dc, uint32_t character, Outline *outline, GLYPHMETRICS *metrics)
{
    SCOPED_ARENA(arena);
    DWORD size = GetGlyphOutlineW(dc, character, GGO_NATIVE, metrics, 0, nullptr, &identity);
    REJECT_IF_IN(method, size == GDI_ERROR, D3DXERR_INVALIDDATA, "the font has no outline for U+%04X",
                 (unsigned)character);
    uint8_t *at = arena_alloc(&arena, size);
    if (!at)
        return E_OUTOFMEMORY;
    if (size && GetGlyphOutlineW(dc, character, GGO_NATIVE, metrics, size, at, &identity) == GDI_ERROR)
        return E_OUTOFMEMORY;
    for (const uint8_t *end = at + size; at < end;) {
        const TTPOLYGONHEADER *polygon = (const TTPOLYGONHEADER *)at;
        outline_move(outline, point_of(polygon->pfxStart));
        for (at += sizeof *polygon; at < (const uint8_t *)polygon + polygon->cb;) {
            const TTPOLYCURVE *curve = (const TTPOLYCURVE *)at;
            trace_curve(curve, outline);
            at += offsetof(TTPOLYCURVE, apfx) + curve->cpfx * sizeof(POINTFX);
        }
    }
    return D3D_OK;
}

/* The font is made again at the size it was designed in, where hinting moves nothing. */
HRESULT typeface_trace(const char *method, HDC dc, uint32_t character, Outline *outline, GLYPHMETRICSFLOAT *metrics)
{
    OUTLINETEXTMETRICW design;
    LOGFONTW large;
    REJECT_IF_IN(method,
                 !GetObjectW(GetCurrentObject(dc, OBJ_FONT), sizeof large, &large) ||
                     !GetOutlineTextMetricsW(dc, sizeof design, &design),
                 D3DERR_INVALIDCALL, "the HDC has no outline font selected");
    large.lfHeight = -(LONG)design.otmEMSquare;
    large.lfWidth = 0;
    HFONT font = CreateFontIndirectW(&large);
    if (!font)
        return E_OUTOFMEMORY;
    HGDIOBJ callers = SelectObject(dc, font);
    GLYPHMETRICS box = {};
    float em = outline->units_per_em = (float)design.otmEMSquare;
    HRESULT result = trace_glyph(method, dc, character, outline, &box);
    SelectObject(dc, callers);
    DeleteObject(font);
    *metrics = (GLYPHMETRICSFLOAT){(float)box.gmBlackBoxX / em,
                                   (float)box.gmBlackBoxY / em,
                                   {(float)box.gmptGlyphOrigin.x / em, (float)box.gmptGlyphOrigin.y / em},
                                   box.gmCellIncX / em};
    return result;
}
