/* FreeType, fontconfig and FriBidi. Each is loaded when it is first needed, so a program without text needs none. */
#pragma once

#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>
#include <freetype/ftoutln.h>
#include <freetype/tttables.h>
#include <stdint.h>

/* clang-format off */
#define FREETYPE_FUNCTIONS(X) \
    X(Done_FreeType) X(Get_Char_Index) X(Get_First_Char) X(Get_Sfnt_Table) X(Init_FreeType) X(Load_Glyph) X(New_Face) \
    X(New_Memory_Face) X(Outline_Decompose) X(Outline_EmboldenXY) X(Outline_Get_CBox) X(Outline_Transform) \
    X(Render_Glyph) X(Request_Size) X(Select_Charmap)

#define FONTCONFIG_FUNCTIONS(X) \
    X(CharSetHasChar) X(ConfigDestroy) X(ConfigSubstitute) X(DefaultSubstitute) X(FontSetDestroy) X(FontSort) \
    X(InitLoadConfigAndFonts) X(PatternAddBool) X(PatternAddInteger) X(PatternAddString) X(PatternCreate) \
    X(PatternDestroy) X(PatternGetBool) X(PatternGetCharSet) X(PatternGetInteger) X(PatternGetString) \
    X(WeightFromOpenType)
/* clang-format on */

#define DECLARE_FREETYPE_FUNCTION(name) typeof(FT_##name) *name;
#define DECLARE_FONTCONFIG_FUNCTION(name) typeof(Fc##name) *name;

typedef struct {
    FREETYPE_FUNCTIONS(DECLARE_FREETYPE_FUNCTION)
} FreeType;

typedef struct {
    FONTCONFIG_FUNCTIONS(DECLARE_FONTCONFIG_FUNCTION)
} Fontconfig;

/* fribidi_log2vis, and the two directions that it is given. It returns 0 when memory is short. */
typedef signed char LogicalToVisual(const uint32_t *logical, int count, uint32_t *direction, uint32_t *visual,
                                    int *logical_places, int *visual_places, signed char *levels);
enum { BIDI_LEFT_TO_RIGHT = 0x110, BIDI_RIGHT_TO_LEFT = 0x111 };

/* Null when the library is not installed. */
const FreeType *freetype_get(void);
const Fontconfig *fontconfig_get(void);
LogicalToVisual *fribidi_get(void);
