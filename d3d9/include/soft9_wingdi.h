/* The part of GDI that D3DX's fonts are described in, for systems other than Windows.
 * Include soft9_base.h or windows.h, not this file. */
#pragma once
#pragma GCC system_header

#include "soft9_windef.h"

#ifndef SOFT9_HAVE_GLYPHMETRICSFLOAT
typedef struct _POINTFLOAT {
    FLOAT x, y;
} POINTFLOAT;

typedef struct _GLYPHMETRICSFLOAT {
    FLOAT gmfBlackBoxX, gmfBlackBoxY;
    POINTFLOAT gmfptGlyphOrigin;
    FLOAT gmfCellIncX, gmfCellIncY;
} GLYPHMETRICSFLOAT, *LPGLYPHMETRICSFLOAT;
#endif

#define LF_FACESIZE 32

#define SOFT9_TEXTMETRIC_MEMBERS(Character)                                                                   \
    LONG tmHeight, tmAscent, tmDescent, tmInternalLeading, tmExternalLeading, tmAveCharWidth, tmMaxCharWidth; \
    LONG tmWeight, tmOverhang, tmDigitizedAspectX, tmDigitizedAspectY;                                        \
    Character tmFirstChar, tmLastChar, tmDefaultChar, tmBreakChar;                                            \
    BYTE tmItalic, tmUnderlined, tmStruckOut, tmPitchAndFamily, tmCharSet;

#ifndef SOFT9_HAVE_TEXTMETRIC
typedef struct tagTEXTMETRICA {
    SOFT9_TEXTMETRIC_MEMBERS(BYTE)
} TEXTMETRICA;

typedef struct tagTEXTMETRICW {
    SOFT9_TEXTMETRIC_MEMBERS(WCHAR)
} TEXTMETRICW;

#ifdef UNICODE
typedef TEXTMETRICW TEXTMETRIC;
#else
typedef TEXTMETRICA TEXTMETRIC;
#endif
#endif

#define RGB(red, green, blue) ((COLORREF)(LOBYTE(red) | LOBYTE(green) << 8 | LOBYTE(blue) << 16))

/* The format of DrawText. */
#define DT_TOP 0x0
#define DT_LEFT 0x0
#define DT_CENTER 0x1
#define DT_RIGHT 0x2
#define DT_VCENTER 0x4
#define DT_BOTTOM 0x8
#define DT_WORDBREAK 0x10
#define DT_SINGLELINE 0x20
#define DT_EXPANDTABS 0x40
#define DT_TABSTOP 0x80
#define DT_NOCLIP 0x100
#define DT_EXTERNALLEADING 0x200
#define DT_CALCRECT 0x400
#define DT_NOPREFIX 0x800
#define DT_RTLREADING 0x20000

/* Weight. */
#define FW_DONTCARE 0
#define FW_THIN 100
#define FW_EXTRALIGHT 200
#define FW_ULTRALIGHT 200
#define FW_LIGHT 300
#define FW_NORMAL 400
#define FW_REGULAR 400
#define FW_MEDIUM 500
#define FW_SEMIBOLD 600
#define FW_DEMIBOLD 600
#define FW_BOLD 700
#define FW_EXTRABOLD 800
#define FW_ULTRABOLD 800
#define FW_HEAVY 900
#define FW_BLACK 900

/* CharSet. */
#define ANSI_CHARSET 0
#define DEFAULT_CHARSET 1
#define SYMBOL_CHARSET 2
#define SHIFTJIS_CHARSET 128
#define HANGUL_CHARSET 129
#define GB2312_CHARSET 134
#define CHINESEBIG5_CHARSET 136
#define GREEK_CHARSET 161
#define TURKISH_CHARSET 162
#define HEBREW_CHARSET 177
#define ARABIC_CHARSET 178
#define BALTIC_CHARSET 186
#define RUSSIAN_CHARSET 204
#define THAI_CHARSET 222
#define EASTEUROPE_CHARSET 238
#define OEM_CHARSET 255

/* OutputPrecision. */
#define OUT_DEFAULT_PRECIS 0
#define OUT_STRING_PRECIS 1
#define OUT_CHARACTER_PRECIS 2
#define OUT_STROKE_PRECIS 3
#define OUT_TT_PRECIS 4
#define OUT_DEVICE_PRECIS 5
#define OUT_RASTER_PRECIS 6
#define OUT_TT_ONLY_PRECIS 7
#define OUT_OUTLINE_PRECIS 8

/* Quality. */
#define DEFAULT_QUALITY 0
#define DRAFT_QUALITY 1
#define PROOF_QUALITY 2
#define NONANTIALIASED_QUALITY 3
#define ANTIALIASED_QUALITY 4
#define CLEARTYPE_QUALITY 5
#define CLEARTYPE_NATURAL_QUALITY 6

/* PitchAndFamily. */
#define DEFAULT_PITCH 0
#define FIXED_PITCH 1
#define VARIABLE_PITCH 2
#define FF_DONTCARE 0x00
#define FF_ROMAN 0x10
#define FF_SWISS 0x20
#define FF_MODERN 0x30
#define FF_SCRIPT 0x40
#define FF_DECORATIVE 0x50

/* tmPitchAndFamily. */
#define TMPF_FIXED_PITCH 0x1
#define TMPF_VECTOR 0x2
#define TMPF_TRUETYPE 0x4
