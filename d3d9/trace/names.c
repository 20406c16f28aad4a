/* Finds names in the generated table, and knows what the headers cannot say: which states take which values. */
#include "d3d9/trace/names.h"

#include <d3d9.h>
#include <math.h>
#include <string.h>

#include "raster/base/decimal.h"

/* The first row that has a word which occurs in the state's name decides. */
static const struct {
    const char *meaning, *words[16];
} state_meanings[] = {
    {"hex", {"MASK", "CLIPPLANE", "COLORWRITE", "D3DRS_WRAP", "TEXCOORDINDEX", "TRANSFORMFLAGS", "ADAPTIVETESS_"}},
    {"D3DZBUFFERTYPE", {"_ZENABLE"}},
    {"BOOL",
     {"ENABLE", "LASTPIXEL", "CLIPPING", "LIGHTING", "COLORVERTEX", "LOCALVIEWER", "NORMALIZE", "ANTIALIAS", "TWOSIDED",
      "SRGBTEXTURE"}},
    {"D3DFILLMODE", {"FILLMODE"}},
    {"D3DSHADEMODE", {"SHADEMODE"}},
    {"D3DCULL", {"CULLMODE"}},
    {"D3DBLEND", {"SRCBLEND", "DESTBLEND"}},
    {"D3DBLENDOP", {"BLENDOP"}},
    {"D3DCMPFUNC", {"FUNC"}},
    {"D3DSTENCILOP", {"FAIL", "STENCILPASS"}},
    {"D3DFOGMODE", {"FOGTABLEMODE", "FOGVERTEXMODE"}},
    {"D3DMATERIALCOLORSOURCE", {"MATERIALSOURCE"}},
    {"D3DVERTEXBLENDFLAGS", {"VERTEXBLEND"}},
    {"D3DTEXTUREOP", {"COLOROP", "ALPHAOP"}},
    {"D3DTA", {"ARG"}},
    {"D3DTEXTUREADDRESS", {"ADDRESS"}},
    {"D3DTEXTUREFILTERTYPE", {"FILTER"}},
    {"D3DCOLOR", {"FOGCOLOR", "BORDERCOLOR", "TEXTUREFACTOR", "BLENDFACTOR", "AMBIENT", "CONSTANT"}},
    {"float", {"FOGSTART", "FOGEND", "FOGDENSITY", "POINTS", "TWEENFACTOR", "BIAS", "BUMPENV", "TESSELLATIONLEVEL"}},
};

/* Sets of flags, and the bits of each that hold numbers instead. */
static const struct {
    const char *group;
    uint32_t fields[2];
} flag_groups[] = {
    {"D3DUSAGE"},
    {"D3DLOCK"},
    {"D3DCLEAR"},
    {"D3DCREATE"},
    {"D3DPRESENT"},
    {"D3DPRESENTFLAG"},
    {"D3DISSUE"},
    {"D3DGETDATA"},
    {"D3DTA", {D3DTA_SELECTMASK}},
    {"D3DFVF", {D3DFVF_POSITION_MASK, D3DFVF_TEXCOUNT_MASK}},
};

const char *names_state_meaning(const char *state)
{
    for (size_t i = 0; state && i < COUNT_OF(state_meanings); i++) {
        for (const char *const *word = state_meanings[i].words; *word; word++) {
            if (strstr(state, *word))
                return state_meanings[i].meaning;
        }
    }
    return "DWORD";
}

const char *names_find(const char *group, uint32_t value)
{
    for (const NamedConstant *constant = named_constants; constant->group; constant++) {
        if (constant->value == value && !strcmp(constant->group, group))
            return constant->name;
    }
    return nullptr;
}

static void append_flags(Text *text, const char *group, const uint32_t fields[2], uint32_t value)
{
    const char *separator = "";
    uint32_t unnamed = 0;
    if (value == 0 && !strcmp(group, "D3DTA")) {
        text_printf(text, "D3DTA_DIFFUSE");
        return;
    }
    while (value) {
        uint32_t part = value & -value;
        for (int i = 0; i < 2; i++)
            part = part & fields[i] ? value & fields[i] : part;
        const char *name = names_find(group, part);
        if (name) {
            text_printf(text, "%s%s", separator, name);
            separator = "|";
        } else {
            unnamed |= part;
        }
        value &= ~part;
    }
    if (unnamed || !*separator)
        text_printf(text, "%s%#x", separator, (unsigned)unnamed);
}

static void append_float(Text *text, uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    if (isfinite(value))
        decimal_append_float(text, value);
    else
        text_printf(text, "%s", isnan(value) ? "NaN" : value > 0 ? "infinity" : "-infinity");
}

static bool is_fourcc(uint32_t value)
{
    for (int shift = 0; shift < 32; shift += 8) {
        const uint8_t character = (uint8_t)(value >> shift);
        if (character < '0' || character > 'Z')
            return false;
    }
    return true;
}

void names_append(Text *text, const char *meaning, uint32_t value)
{
    for (size_t i = 0; i < COUNT_OF(flag_groups); i++) {
        if (!strcmp(meaning, flag_groups[i].group)) {
            append_flags(text, meaning, flag_groups[i].fields, value);
            return;
        }
    }

    const char *name = names_find(meaning, value);
    const uint32_t world = value - D3DTS_WORLD;
    if (name)
        text_printf(text, "%s", name);
    else if (!strcmp(meaning, "D3DTRANSFORMSTATETYPE") && world <= UINT8_MAX)
        text_printf(text, world ? "D3DTS_WORLDMATRIX(%u)" : "D3DTS_WORLD", (unsigned)world);
    else if (!strcmp(meaning, "D3DFORMAT") && is_fourcc(value))
        text_printf(text, "'%.4s'", (const char *)&value);
    else if (!strcmp(meaning, "float"))
        append_float(text, value);
    else if (!strcmp(meaning, "BOOL") && value <= 1)
        text_printf(text, value ? "TRUE" : "FALSE");
    else if (!strcmp(meaning, "INT") || !strcmp(meaning, "int"))
        text_printf(text, "%d", (int)value);
    else if (!strcmp(meaning, "D3DCOLOR") || !strcmp(meaning, "HRESULT") || !strcmp(meaning, "hex"))
        text_printf(text, "0x%08x", (unsigned)value);
    else
        text_printf(text, "%u", (unsigned)value);
}
