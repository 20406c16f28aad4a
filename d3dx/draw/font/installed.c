/* Asks fontconfig, whose rules know what stands in for Arial and its kin. The configuration is our own, so that the
 * program's use of fontconfig is not disturbed, and it lasts as long as any ranking does. */
#include "d3dx/draw/font/installed.h"

#include "raster/base/fork.h"
#include "raster/base/log.h"

MUTEX_HELD_OVER_FORK(lock);
static FcConfig *config;
static unsigned ranking_count;

static const char *generic_family(BYTE pitch_and_family)
{
    static const char *const families[] = {[FF_ROMAN >> 4] = "serif",
                                           [FF_MODERN >> 4] = "monospace",
                                           [FF_SCRIPT >> 4] = "cursive",
                                           [FF_DECORATIVE >> 4] = "fantasy",
                                           [15] = nullptr};
    return (pitch_and_family & 3) == FIXED_PITCH ? "monospace" : families[pitch_and_family >> 4];
}

static const char *language_of(BYTE charset)
{
    static const struct {
        BYTE charset;
        char language[6];
    } languages[] = {
        {SHIFTJIS_CHARSET, "ja"},       {HANGUL_CHARSET, "ko"},  {GB2312_CHARSET, "zh-cn"},
        {CHINESEBIG5_CHARSET, "zh-tw"}, {GREEK_CHARSET, "el"},   {HEBREW_CHARSET, "he"},
        {ARABIC_CHARSET, "ar"},         {RUSSIAN_CHARSET, "ru"}, {THAI_CHARSET, "th"},
    };
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (languages[i].charset == charset)
            return languages[i].language;
    return "en";
}

static bool describe(const Fontconfig *fc, FcPattern *pattern, const D3DXFONT_DESCW *desc, const char *face_name)
{
    const char *generic = generic_family(desc->PitchAndFamily);
    int weight = fc->WeightFromOpenType(desc->Weight ? (int)MIN(desc->Weight, 1000) : FW_NORMAL);
    return (!*face_name || fc->PatternAddString(pattern, FC_FAMILY, (const FcChar8 *)face_name)) &&
           (!generic || fc->PatternAddString(pattern, FC_FAMILY, (const FcChar8 *)generic)) &&
           fc->PatternAddString(pattern, FC_LANG, (const FcChar8 *)language_of(desc->CharSet)) &&
           fc->PatternAddInteger(pattern, FC_WEIGHT, weight) &&
           fc->PatternAddInteger(pattern, FC_SLANT, desc->Italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN) &&
           fc->PatternAddBool(pattern, FC_OUTLINE, FcTrue) && fc->ConfigSubstitute(config, pattern, FcMatchPattern);
}

static void drop_unused_config(const Fontconfig *fc)
{
    if (config && !ranking_count) {
        fc->ConfigDestroy(config);
        config = nullptr;
    }
}

HRESULT installed_rank(const char *method, const D3DXFONT_DESCW *desc, const char *face_name, FcFontSet **ranking)
{
    const Fontconfig *fc = fontconfig_get();
    REJECT_IF_IN(method, !fc, D3DERR_NOTAVAILABLE,
                 "fontconfig is not installed; install it, or name a font file with soft9_register_font");
    FcPattern *pattern = fc->PatternCreate();
    if (!pattern)
        return E_OUTOFMEMORY;
    mutex_lock(&lock);
    config = config ? config : fc->InitLoadConfigAndFonts();
    *ranking = nullptr;
    if (config && describe(fc, pattern, desc, face_name)) {
        fc->DefaultSubstitute(pattern);
        *ranking = fc->FontSort(config, pattern, FcTrue, nullptr, &(FcResult){});
    }
    ranking_count += *ranking != nullptr;
    drop_unused_config(fc);
    mutex_unlock(&lock);
    fc->PatternDestroy(pattern);
    REJECT_IF_IN(method, !*ranking, D3DERR_NOTAVAILABLE, "fontconfig could not list the installed fonts");
    return D3D_OK;
}

void installed_free(FcFontSet *ranking)
{
    if (!ranking)
        return;
    const Fontconfig *fc = fontconfig_get();
    mutex_lock(&lock);
    fc->FontSetDestroy(ranking);
    ranking_count--;
    drop_unused_config(fc);
    mutex_unlock(&lock);
}

int installed_find(const FcFontSet *ranking, uint32_t character, InstalledFont *font)
{
    const Fontconfig *fc = fontconfig_get();
    for (int place = 0; place < ranking->nfont; place++) {
        const FcPattern *candidate = ranking->fonts[place];
        FcBool has_outlines = FcFalse;
        FcCharSet *characters;
        fc->PatternGetBool(candidate, FC_OUTLINE, 0, &has_outlines);
        if (has_outlines && fc->PatternGetCharSet(candidate, FC_CHARSET, 0, &characters) == FcResultMatch &&
            (!character || fc->CharSetHasChar(characters, character)) &&
            fc->PatternGetString(candidate, FC_FILE, 0, (FcChar8 **)&font->path) == FcResultMatch &&
            fc->PatternGetInteger(candidate, FC_INDEX, 0, &font->index) == FcResultMatch)
            return place;
    }
    return -1;
}
