/* Typefaces through FreeType, sized and measured by GDI's rules.
 *
 * Face 0 is the font itself. The others are installed fonts that lend the characters it lacks, opened when needed; a
 * font from a named file has none, so that its text looks the same everywhere. The HDC is the Typeface's address. */
#include "d3dx/draw/font/typeface.h"

#include "d3dx/draw/font/files.h"
#include "d3dx/draw/font/installed.h"
#include "raster/base/fork.h"
#include "raster/base/log.h"
#include "raster/base/unicode.h"

enum { DEFAULT_HEIGHT = 16, SYMBOL_PAGE = 0xf000, FREETYPE_PIXEL = 64 };

struct Typeface {
    const FreeType *ft;
    FT_Library library; /* Of its own, so that fonts on different threads share nothing. */
    ID3DXBuffer *file;
    FcFontSet *ranking;
    FT_Face *faces; /* The font, then one for each place in the ranking. */
    int face_count;
    D3DXFONT_DESCW desc;
    FT_Size_RequestRec size;
    TEXTMETRICW metrics;
    Typeface *next;
};

MUTEX_HELD_OVER_FORK(open_lock);
static Typeface *open_faces;

/* The link that leads to `face` among the open ones, or the null one at the end. */
static Typeface **link_to(const void *face)
{
    Typeface **link = &open_faces;
    while (*link && *link != face)
        link = &(*link)->next;
    return link;
}

static LONG scaled(int64_t value, int64_t numerator, int64_t denominator)
{
    return (LONG)((2 * value * numerator + denominator) / (2 * denominator));
}

static bool needs_bolder(const Typeface *self, FT_Face face)
{
    return self->desc.Weight >= FW_SEMIBOLD && !(face->style_flags & FT_STYLE_FLAG_BOLD);
}

/* A positive height is that of a line, and a negative one that of the em. A width is that of an average character. */
static void choose_size(Typeface *self)
{
    FT_Face face = self->faces[0];
    const TT_OS2 *os2 = self->ft->Get_Sfnt_Table(face, FT_SFNT_OS2);
    bool has_os2 = os2 && os2->usWinAscent && os2->xAvgCharWidth > 0;
    LONG em = face->units_per_EM, average = has_os2 ? os2->xAvgCharWidth : MAX(em / 2, 1);
    LONG above = has_os2 ? os2->usWinAscent : MAX(face->ascender, 1);
    LONG below = has_os2 ? os2->usWinDescent : abs(face->descender);
    LONG height = self->desc.Height ? self->desc.Height : DEFAULT_HEIGHT;
    LONG tall = height < 0 ? -height : scaled(height, em, above + below);
    tall = CLAMP(tall - (height > 0 && scaled(above + below, tall, em) > height), 1, MAX_FONT_SIZE);
    LONG wide = self->desc.Width ? CLAMP(scaled(self->desc.Width, em, average), 1, 2 * MAX_FONT_SIZE) : tall;
    self->size = (FT_Size_RequestRec){FT_SIZE_REQUEST_TYPE_NOMINAL, wide * FREETYPE_PIXEL, tall * FREETYPE_PIXEL};

    LONG ascent = height > 0 ? scaled(height, above, above + below) : scaled(above, tall, em);
    height = height > 0 ? height : MAX(ascent + scaled(below, tall, em), 1);
    bool bolder = needs_bolder(self, face);
    FT_UInt glyph;
    self->metrics = (TEXTMETRICW){
        .tmHeight = height,
        .tmAscent = ascent,
        .tmDescent = height - ascent,
        .tmInternalLeading = height - tall,
        .tmExternalLeading = scaled(MAX(face->height - above - below, 0), tall, em),
        .tmAveCharWidth = MAX(scaled(average, wide, em), 1) + bolder,
        .tmMaxCharWidth = scaled(face->bbox.xMax - face->bbox.xMin, wide, em) + bolder,
        .tmWeight = has_os2 && !bolder ? os2->usWeightClass
                    : bolder           ? FW_BOLD
                                       : FW_NORMAL,
        .tmDigitizedAspectX = 96,
        .tmDigitizedAspectY = 96,
        .tmFirstChar = (WCHAR)self->ft->Get_First_Char(face, &glyph),
        .tmLastChar = has_os2 ? os2->usLastCharIndex : 0xff,
        .tmDefaultChar = 0x1f,
        .tmBreakChar = ' ',
        .tmItalic = self->desc.Italic || face->style_flags & FT_STYLE_FLAG_ITALIC ? 0xff : 0,
        /* TMPF_FIXED_PITCH means the opposite of its name. */
        .tmPitchAndFamily = TMPF_VECTOR | TMPF_TRUETYPE | (FT_IS_FIXED_WIDTH(face) ? FF_MODERN : TMPF_FIXED_PITCH),
        .tmCharSet = self->desc.CharSet == DEFAULT_CHARSET ? ANSI_CHARSET : self->desc.CharSet,
    };
}

static HRESULT open_first_face(const char *method, Typeface *self, const char *name)
{
    const FreeType *ft = self->ft;
    InstalledFont font = {"the registered file"};
    self->file = font_file_for(name);
    if (!self->file) {
        TRY(installed_rank(method, &self->desc, name, &self->ranking));
        REJECT_IF_IN(method, installed_find(self->ranking, 0, &font) < 0, D3DERR_NOTAVAILABLE,
                     "no font is installed; install one, or name a font file with soft9_register_font");
    }
    self->face_count = 1 + (self->ranking ? MIN(self->ranking->nfont, INT16_MAX - 1) : 0);
    self->faces = calloc((size_t)self->face_count, sizeof(FT_Face));
    if (!self->faces || ft->Init_FreeType(&self->library))
        return E_OUTOFMEMORY;
    FT_Error error = self->file ? ft->New_Memory_Face(self->library, ID3DXBuffer_GetBufferPointer(self->file),
                                                      ID3DXBuffer_GetBufferSize(self->file), 0, self->faces)
                                : ft->New_Face(self->library, font.path, font.index, self->faces);
    REJECT_IF_IN(method, error || !FT_IS_SCALABLE(self->faces[0]), D3DXERR_INVALIDDATA,
                 "\"%s\": %s is damaged or has no outlines", name, font.path);
    if (!self->faces[0]->charmap)
        ft->Select_Charmap(self->faces[0], FT_ENCODING_MS_SYMBOL);
    choose_size(self);
    REJECT_IF_IN(method, ft->Request_Size(self->faces[0], &self->size), D3DXERR_INVALIDDATA,
                 "\"%s\": %s cannot be drawn at this size", name, font.path);
    return D3D_OK;
}

HRESULT typeface_open(const char *method, const D3DXFONT_DESCW *desc, Typeface **face)
{
    REJECT_IF_IN(method, !freetype_get(), D3DERR_NOTAVAILABLE, "FreeType is not installed");
    Typeface *self = *face = calloc(1, sizeof *self);
    if (!self)
        return E_OUTOFMEMORY;
    self->ft = freetype_get();
    self->desc = *desc;
    mutex_lock(&open_lock);
    *link_to(nullptr) = self;
    mutex_unlock(&open_lock);
    char *name = unicode_from_wide(desc->FaceName);
    HRESULT result = name ? open_first_face(method, self, name) : E_OUTOFMEMORY;
    free(name);
    return result;
}

void typeface_close(Typeface *self)
{
    if (!self)
        return;
    mutex_lock(&open_lock);
    *link_to(self) = self->next;
    mutex_unlock(&open_lock);
    if (self->library)
        self->ft->Done_FreeType(self->library);
    installed_free(self->ranking);
    d3dx_release(self->file);
    free(self->faces);
    free(self);
}

bool typeface_narrow_name(const WCHAR *wide, char narrow[LF_FACESIZE])
{
    char *name = unicode_from_wide(wide);
    if (!name)
        return false;
    memcpy(narrow, name, strnlen(name, LF_FACESIZE - 1));
    free(name);
    return true;
}

HDC typeface_dc(Typeface *self)
{
    return (HDC)self;
}

void typeface_metrics(const Typeface *self, TEXTMETRICW *wide, TEXTMETRICA *narrow)
{
    *wide = self->metrics;
    *narrow = (TEXTMETRICA){
        .tmFirstChar = (BYTE)MIN(wide->tmFirstChar, 0xff),
        .tmLastChar = (BYTE)MIN(wide->tmLastChar, 0xff),
        .tmDefaultChar = (BYTE)wide->tmDefaultChar,
        .tmBreakChar = (BYTE)wide->tmBreakChar,
        .tmItalic = wide->tmItalic,
        .tmPitchAndFamily = wide->tmPitchAndFamily,
        .tmCharSet = wide->tmCharSet,
    };
    memcpy(narrow, wide, offsetof(TEXTMETRICA, tmFirstChar));
}

static uint32_t borrow_glyph(Typeface *self, uint32_t character)
{
    InstalledFont font;
    int number = 1 + installed_find(self->ranking, character, &font);
    if (!number || number >= self->face_count)
        return 0;
    FT_Face *face = &self->faces[number];
    if (!*face &&
        (self->ft->New_Face(self->library, font.path, font.index, face) || self->ft->Request_Size(*face, &self->size)))
        return 0;
    return (uint32_t)number << 16 | (self->ft->Get_Char_Index(*face, character) & LAST_OWN_GLYPH);
}

uint32_t typeface_glyph(Typeface *self, uint32_t character)
{
    FT_Face face = self->faces[0];
    bool is_symbol = face->charmap && face->charmap->encoding == FT_ENCODING_MS_SYMBOL && character <= 0xff;
    uint32_t glyph = self->ft->Get_Char_Index(face, is_symbol ? SYMBOL_PAGE + character : character) & LAST_OWN_GLYPH;
    return glyph || !self->ranking ? glyph : borrow_glyph(self, character);
}

/* Slants and thickens the outline where the font has no such style. Null if the glyph cannot be loaded. */
static FT_GlyphSlot load_glyph(Typeface *self, uint32_t glyph, FT_Int32 flags)
{
    FT_Face face = glyph >> 16 < (uint32_t)self->face_count ? self->faces[glyph >> 16] : nullptr;
    if (!face || self->ft->Load_Glyph(face, glyph & LAST_OWN_GLYPH, flags | FT_LOAD_NO_BITMAP) ||
        face->glyph->format != FT_GLYPH_FORMAT_OUTLINE)
        return nullptr;
    FT_GlyphSlot slot = face->glyph;
    if (needs_bolder(self, face) && slot->advance.x) {
        FT_Pos gain = flags & FT_LOAD_NO_SCALE ? face->units_per_EM / 24 : MAX(self->size.width / 24, FREETYPE_PIXEL);
        self->ft->Outline_EmboldenXY(&slot->outline, gain, 0);
        slot->advance.x += gain;
    }
    if (self->desc.Italic && !(face->style_flags & FT_STYLE_FLAG_ITALIC))
        self->ft->Outline_Transform(&slot->outline, &(FT_Matrix){.xx = 0x10000, .xy = 0x4000, .yy = 0x10000});
    return slot;
}

static bool is_smooth(const Typeface *self)
{
    return self->desc.Quality != NONANTIALIASED_QUALITY;
}

static FT_GlyphSlot load_hinted(Typeface *self, uint32_t glyph)
{
    return load_glyph(self, glyph, is_smooth(self) ? FT_LOAD_TARGET_NORMAL : FT_LOAD_TARGET_MONO);
}

int typeface_advance(Typeface *self, uint32_t glyph)
{
    FT_GlyphSlot slot = load_hinted(self, glyph);
    return slot ? scaled(MAX(slot->advance.x, 0), 1, FREETYPE_PIXEL) : 0;
}

bool typeface_render(Typeface *self, uint32_t glyph, Arena *arena, GlyphImage *image)
{
    FT_GlyphSlot slot = load_hinted(self, glyph);
    *image = (GlyphImage){};
    if (!slot || !slot->outline.n_contours)
        return true;
    FT_Error error = self->ft->Render_Glyph(slot, is_smooth(self) ? FT_RENDER_MODE_NORMAL : FT_RENDER_MODE_MONO);
    if (error)
        return error != FT_Err_Out_Of_Memory;
    const FT_Bitmap *bitmap = &slot->bitmap;
    *image = (GlyphImage){slot->bitmap_left, slot->bitmap_top, (int)bitmap->width, (int)bitmap->rows,
                          arena_alloc_array(arena, bitmap->rows, bitmap->width)};
    uint8_t *out = image->coverage;
    for (int y = 0; out && y < image->height; y++) {
        const uint8_t *row = bitmap->buffer + (ptrdiff_t)y * bitmap->pitch;
        for (int x = 0; x < image->width; x++)
            *out++ = is_smooth(self) ? row[x] : row[x / 8] << x % 8 & 0x80 ? 0xff : 0;
    }
    return out;
}

bool typeface_reorder(Typeface *self, uint32_t *characters, size_t count, bool right_to_left, Arena *arena)
{
    LogicalToVisual *reorder = fribidi_get();
    const uint32_t *logical = arena_copy(arena, characters, count * sizeof *characters);
    uint32_t direction = right_to_left ? BIDI_RIGHT_TO_LEFT : BIDI_LEFT_TO_RIGHT;
    return !reorder || (logical && reorder(logical, (int)count, &direction, characters, nullptr, nullptr, nullptr));
}

static D3DXVECTOR2 point_of(const FT_Vector *point)
{
    return (D3DXVECTOR2){(float)point->x, (float)point->y};
}

static int trace_move(const FT_Vector *to, void *outline)
{
    outline_move(outline, point_of(to));
    return 0;
}

static int trace_line(const FT_Vector *to, void *outline)
{
    outline_line(outline, point_of(to));
    return 0;
}

static int trace_conic(const FT_Vector *control, const FT_Vector *to, void *outline)
{
    outline_conic(outline, point_of(control), point_of(to));
    return 0;
}

static int trace_cubic(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to, void *outline)
{
    outline_cubic(outline, point_of(first), point_of(second), point_of(to));
    return 0;
}

HRESULT typeface_trace(const char *method, HDC dc, uint32_t character, Outline *outline, GLYPHMETRICSFLOAT *metrics)
{
    static const FT_Outline_Funcs tracer = {trace_move, trace_line, trace_conic, trace_cubic};
    mutex_lock(&open_lock);
    Typeface *self = *link_to(dc);
    mutex_unlock(&open_lock);
    REJECT_IF_IN(method, !self, D3DERR_INVALIDCALL, "the HDC does not come from ID3DXFont::GetDC of a living font");
    FT_GlyphSlot slot = load_glyph(self, typeface_glyph(self, character), FT_LOAD_NO_SCALE);
    REJECT_IF_IN(method, !slot, D3DXERR_INVALIDDATA, "the font has no outline for U+%04X", (unsigned)character);
    float em = outline->units_per_em = slot->face->units_per_EM;
    FT_BBox box;
    self->ft->Outline_Decompose(&slot->outline, &tracer, outline);
    self->ft->Outline_Get_CBox(&slot->outline, &box);
    *metrics = (GLYPHMETRICSFLOAT){(float)(box.xMax - box.xMin) / em,
                                   (float)(box.yMax - box.yMin) / em,
                                   {(float)box.xMin / em, (float)box.yMax / em},
                                   (float)slot->advance.x / em};
    return D3D_OK;
}
