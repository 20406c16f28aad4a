/* Decodes an argument from its type and name in d3d9.h.
 *
 * Every value that is no pointer has 32 bits, and so has every member of the structures shown. Addresses differ from
 * run to run, so a pointer that is not followed is "...", and two traces of one program can be compared. */
#include <stddef.h>
#include <string.h>

#include "d3d9/trace/names.h"
#include "d3d9/trace/trace.h"

enum { MAX_MEMBERS = 14, MAX_SHOWN = 4, TYPE_SIZE = 48 };

/* `count` values of one meaning, which lie together. */
typedef struct Member {
    const char *name, *meaning;
    unsigned offset, count;
} Member;

// clang-format off
#define MEMBERS(Type, name, meaning, count) {#name, meaning, offsetof(Type, name), count}
#define MEMBER(Type, name, meaning) MEMBERS(Type, name, meaning, 1)
#define PARAMETER(name, meaning) MEMBER(D3DPRESENT_PARAMETERS, name, meaning)
#define ALL(meaning, count) {{nullptr, meaning, 0, count}}

static const struct {
    const char *type;
    Member members[MAX_MEMBERS];
} structures[] = {
    {"RECT", ALL("INT", 4)},
    {"D3DRECT", ALL("INT", 4)},
    {"POINT", ALL("INT", 2)},
    {"D3DBOX", ALL("UINT", 6)},
    {"D3DMATRIX", ALL("float", 16)},
    {"D3DLOCKED_RECT", {MEMBER(D3DLOCKED_RECT, Pitch, "INT")}},
    {"D3DLOCKED_BOX", {MEMBER(D3DLOCKED_BOX, RowPitch, "INT"), MEMBER(D3DLOCKED_BOX, SlicePitch, "INT")}},
    {"D3DVIEWPORT9", {MEMBER(D3DVIEWPORT9, X, "UINT"), MEMBER(D3DVIEWPORT9, Y, "UINT"),
                      MEMBER(D3DVIEWPORT9, Width, "UINT"), MEMBER(D3DVIEWPORT9, Height, "UINT"),
                      MEMBER(D3DVIEWPORT9, MinZ, "float"), MEMBER(D3DVIEWPORT9, MaxZ, "float")}},
    {"D3DMATERIAL9", {MEMBERS(D3DMATERIAL9, Diffuse, "float", 4), MEMBERS(D3DMATERIAL9, Ambient, "float", 4),
                      MEMBERS(D3DMATERIAL9, Specular, "float", 4), MEMBERS(D3DMATERIAL9, Emissive, "float", 4),
                      MEMBER(D3DMATERIAL9, Power, "float")}},
    {"D3DLIGHT9", {MEMBER(D3DLIGHT9, Type, "D3DLIGHTTYPE"), MEMBERS(D3DLIGHT9, Diffuse, "float", 4),
                   MEMBERS(D3DLIGHT9, Specular, "float", 4), MEMBERS(D3DLIGHT9, Ambient, "float", 4),
                   MEMBERS(D3DLIGHT9, Position, "float", 3), MEMBERS(D3DLIGHT9, Direction, "float", 3),
                   MEMBER(D3DLIGHT9, Range, "float"), MEMBER(D3DLIGHT9, Falloff, "float"),
                   MEMBER(D3DLIGHT9, Attenuation0, "float"), MEMBER(D3DLIGHT9, Attenuation1, "float"),
                   MEMBER(D3DLIGHT9, Attenuation2, "float"), MEMBER(D3DLIGHT9, Theta, "float"),
                   MEMBER(D3DLIGHT9, Phi, "float")}},
    {"D3DDISPLAYMODE", {MEMBER(D3DDISPLAYMODE, Width, "UINT"), MEMBER(D3DDISPLAYMODE, Height, "UINT"),
                        MEMBER(D3DDISPLAYMODE, RefreshRate, "UINT"), MEMBER(D3DDISPLAYMODE, Format, "D3DFORMAT")}},
    {"D3DSURFACE_DESC", {MEMBER(D3DSURFACE_DESC, Width, "UINT"), MEMBER(D3DSURFACE_DESC, Height, "UINT"),
                         MEMBER(D3DSURFACE_DESC, Format, "D3DFORMAT"), MEMBER(D3DSURFACE_DESC, Usage, "D3DUSAGE"),
                         MEMBER(D3DSURFACE_DESC, Pool, "D3DPOOL")}},
    {"D3DPRESENT_PARAMETERS", {PARAMETER(BackBufferWidth, "UINT"), PARAMETER(BackBufferHeight, "UINT"),
                               PARAMETER(BackBufferFormat, "D3DFORMAT"), PARAMETER(BackBufferCount, "UINT"),
                               PARAMETER(MultiSampleType, "D3DMULTISAMPLE_TYPE"),
                               PARAMETER(SwapEffect, "D3DSWAPEFFECT"), PARAMETER(Windowed, "BOOL"),
                               PARAMETER(EnableAutoDepthStencil, "BOOL"),
                               PARAMETER(AutoDepthStencilFormat, "D3DFORMAT"), PARAMETER(Flags, "D3DPRESENTFLAG"),
                               PARAMETER(PresentationInterval, "D3DPRESENT_INTERVAL")}},
};
// clang-format on

/* What a DWORD means, by the argument's name and the start of the method's. */
static const struct {
    const char *name, *method, *meaning;
} word_meanings[] = {
    {"usage", "", "D3DUSAGE"},
    {"fvf", "", "D3DFVF"},
    {"flags", "Lock", "D3DLOCK"},
    {"flags", "Clear", "D3DCLEAR"},
    {"flags", "Issue", "D3DISSUE"},
    {"flags", "CreateDevice", "D3DCREATE"},
    {"flags", "Present", "D3DPRESENT"},
    {"flags", "GetData", "D3DGETDATA"},
    {"setting", "", "hex"},
    {"bytecode", "", "hex"},
};

static bool starts_with(const char *text, const char *start)
{
    return !strncmp(text, start, strlen(start));
}

static uint32_t word_at(const void *address, size_t index)
{
    uint32_t word;
    memcpy(&word, (const char *)address + index * sizeof word, sizeof word);
    return word;
}

const TraceValue *trace_find_argument(const TraceValue *arguments, const char *name)
{
    while (arguments->type && strcmp(arguments->name, name) != 0)
        arguments++;
    return arguments->type ? arguments : nullptr;
}

static const char *meaning_of(const TraceCall *call, const TraceValue *arguments, const char *name, const char *type)
{
    const TraceValue *state = trace_find_argument(arguments, "state");
    if (state && !strcmp(name, "value"))
        return names_state_meaning(names_find(state->type, word_at(state->address, 0)));
    for (size_t i = 0; i < COUNT_OF(word_meanings); i++) {
        if (!strcmp(name, word_meanings[i].name) && starts_with(call->method, word_meanings[i].method))
            return word_meanings[i].meaning;
    }
    return type;
}

void trace_append_words(Text *text, const char *meaning, const void *words, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        text_printf(text, "%s", i ? ", " : count > 1 ? "{" : "");
        names_append(text, meaning, word_at(words, i));
    }
    text_printf(text, "%s", count > 1 ? "}" : "");
}

bool trace_append_structure(Text *text, const char *type, const void *structure)
{
    size_t index = 0;
    while (index < COUNT_OF(structures) && strcmp(type, structures[index].type) != 0)
        index++;
    if (index == COUNT_OF(structures))
        return false;

    const Member *members = structures[index].members;
    for (const Member *member = members; member->meaning; member++) {
        if (member->name)
            text_printf(text, "%s%s=", member == members ? "{" : ", ", member->name);
        trace_append_words(text, member->meaning, (const char *)structure + member->offset, member->count);
    }
    text_printf(text, "%s", members->name ? "}" : "");
    return true;
}

/* Shader constants and the rectangles of Clear: the first few of `count` rows. */
static void append_rows(Text *text, const char *type, const uint32_t *words, uint32_t count)
{
    const unsigned width = strcmp(type, "BOOL") ? 4 : 1;
    text_printf(text, "{");
    for (size_t i = 0; i < MIN(count, MAX_SHOWN); i++) {
        text_printf(text, "%s", i ? ", " : "");
        trace_append_words(text, strcmp(type, "D3DRECT") ? type : "INT", words + i * width, width);
    }
    text_printf(text, count > MAX_SHOWN ? ", ...}" : "}");
}

static void append_declaration(Text *text, const D3DVERTEXELEMENT9 *elements)
{
    text_printf(text, "{");
    for (const D3DVERTEXELEMENT9 *element = elements; element->Stream != 0xff; element++) {
        text_printf(text, "%s{%u, %u, ", element == elements ? "" : ", ", element->Stream, element->Offset);
        names_append(text, "D3DDECLTYPE", element->Type);
        text_printf(text, ", ");
        names_append(text, "D3DDECLUSAGE", element->Usage);
        text_printf(text, ", %u}", element->UsageIndex);
    }
    text_printf(text, "}");
}

void trace_append_object(Text *text, const Object *object)
{
    if (object)
        text_printf(text, "%s#%u", object->class->name, object->number);
    else
        text_printf(text, "NULL");
}

/* Appends what a pointer leads to, or returns false. `type` is bare: it has no const and no star. */
static bool append_target(Text *text, const TraceCall *call, const TraceValue *arguments, const TraceValue *value,
                          const char *type)
{
    const void *target = *(const void *const *)value->address;
    const bool is_rects = !strcmp(value->name, "rects");
    const bool is_word =
        !strcmp(type, "UINT") || !strcmp(type, "DWORD") || !strcmp(type, "BOOL") || !strcmp(type, "INT");
    if (is_rects || !strcmp(value->name, "values"))
        append_rows(text, type, target,
                    word_at(trace_find_argument(arguments, is_rects ? "rect_count" : "count")->address, 0));
    else if (starts_with(type, "IDirect3D") && strcmp(value->name, "resources") != 0)
        trace_append_object(text, *(const Object *const *)target);
    else if (!strcmp(value->name, "plane"))
        trace_append_words(text, "float", target, 4);
    else if (!strcmp(type, "D3DVERTEXELEMENT9"))
        append_declaration(text, target);
    else if (is_word)
        trace_append_words(text, meaning_of(call, arguments, value->name, type), target, 1);
    else
        return trace_append_structure(text, type, target);
    return true;
}

void trace_append_value(Text *text, const TraceCall *call, const TraceValue *arguments, const TraceValue *value,
                        bool succeeded)
{
    const bool is_input = starts_with(value->type, "const ");
    const char *spelling = value->type + (is_input ? strlen("const ") : 0);
    char type[TYPE_SIZE] = "";
    memcpy(type, spelling, MIN(strcspn(spelling, " "), sizeof type - 1));

    const bool is_handle = starts_with(type, "REF") || (type[0] == 'H' && strcmp(type, "HRESULT") != 0);
    if (!is_handle && !strchr(spelling, '*')) {
        trace_append_words(text, meaning_of(call, arguments, value->name, type), value->address, 1);
        return;
    }

    const void *pointer = *(const void *const *)value->address;
    if (!pointer || (starts_with(type, "IDirect3D") && !strstr(spelling, "**"))) {
        trace_append_object(text, pointer);
        return;
    }

    /* One structure that the caller filled in is always there to read, and most useful when the call failed. */
    const bool is_given = (is_input && strcmp(type, "D3DRECT") != 0) || !strcmp(type, "D3DPRESENT_PARAMETERS");
    if (succeeded ? !append_target(text, call, arguments, value, type)
                  : !(is_given && trace_append_structure(text, type, pointer)))
        text_printf(text, "...");
}
