/* Writes a document as text or binary. Templates go in one section and objects in another, and each template is
 * written when it is first needed, so a file carries exactly those that it uses. */
#include "d3dx/mesh/xfile/tokens.h"

#include "raster/base/decimal.h"
#include "raster/base/fp_mode.h"
#include "raster/base/log.h"

typedef struct {
    Text text;
    bool binary;
    unsigned depth;
    XTokenKind list; /* The binary list that the next number may join, and where its count is. */
    size_t list_count_place;
} Section;

typedef struct {
    const char *method;
    Section templates, objects;
    Arena arena;
    Names written;
} Writer;

static void put_bytes(Section *section, const void *bytes, size_t size)
{
    text_append(&section->text, bytes, size);
}

/* Layout, which the binary form does without. */
static void put_layout(Section *section, const char *text)
{
    if (!section->binary)
        put_bytes(section, text, strlen(text));
}

static void put_token(Section *section, unsigned token, const char *text)
{
    section->list = X_TOKEN_PADDING;
    if (section->binary)
        put_bytes(section, &(WORD){(WORD)token}, sizeof(WORD));
    put_layout(section, text);
}

static void put_line(Section *section)
{
    if (!section->binary)
        text_printf(&section->text, "\n%*s", (int)section->depth, "");
}

static void put_counted(Section *section, XTokenKind token, const char *text)
{
    put_token(section, token, "");
    if (section->binary)
        put_bytes(section, &(DWORD){(DWORD)strlen(text)}, sizeof(DWORD));
    put_bytes(section, text, strlen(text));
}

static void put_name(Section *section, const char *name)
{
    if (*name) {
        put_layout(section, " ");
        put_counted(section, X_TOKEN_NAME, name);
    }
}

static void put_id(Section *section, const GUID *id)
{
    put_token(section, X_TOKEN_GUID, " <");
    if (section->binary)
        put_bytes(section, id, sizeof *id);
    else
        text_printf(&section->text, "%s>", x_guid_text(id).text);
}

static void put_open(Section *section)
{
    put_token(section, X_TOKEN_OPEN_BRACE, " {");
    section->depth++;
}

static void put_close(Section *section)
{
    section->depth--;
    put_line(section);
    put_token(section, X_TOKEN_CLOSE_BRACE, "}");
}

static void put_member(Section *section, const XTemplate *type, const XMember *member)
{
    put_line(section);
    if (member->dimension_count)
        put_token(section, X_TOKEN_ARRAY, "array ");
    if (member->record)
        put_counted(section, X_TOKEN_NAME, member->record->name);
    else
        put_token(section, x_keywords[member->kind].token, x_keywords[member->kind].text);
    put_name(section, member->name);
    for (const XDimension *length = member->dimensions; length < member->dimensions + member->dimension_count;
         length++) {
        put_token(section, X_TOKEN_OPEN_BRACKET, "[");
        if (length->from_member) {
            put_counted(section, X_TOKEN_NAME, type->members[length->value].name);
        } else if (section->binary) {
            put_token(section, X_TOKEN_INTEGER, "");
            put_bytes(section, &length->value, sizeof(DWORD));
        } else {
            text_printf(&section->text, "%u", (unsigned)length->value);
        }
        put_token(section, X_TOKEN_CLOSE_BRACKET, "]");
    }
    put_token(section, X_TOKEN_SEMICOLON, ";");
}

static void put_template(Writer *writer, const XTemplate *type)
{
    Section *section = &writer->templates;
    if (section->text.failed || names_look_up(&writer->written, type->name))
        return;
    section->text.failed = !names_set(&writer->written, &writer->arena, type->name, writer);
    for (unsigned i = 0; i < type->member_count; i++)
        if (type->members[i].record)
            put_template(writer, type->members[i].record);
    put_token(section, X_TOKEN_TEMPLATE, "\ntemplate");
    put_name(section, type->name);
    put_open(section);
    put_id(section, &type->id);
    for (unsigned i = 0; i < type->member_count; i++)
        put_member(section, type, &type->members[i]);
    if (type->open) {
        put_line(section);
        put_token(section, X_TOKEN_OPEN_BRACKET, "[");
        for (int dot = 0; dot < 3; dot++)
            put_token(section, X_TOKEN_DOT, ".");
        put_token(section, X_TOKEN_CLOSE_BRACKET, "]");
    }
    put_close(section);
    put_layout(section, "\n");
}

static void put_in_list(Section *section, XTokenKind list, const void *four_bytes)
{
    if (section->list != list) {
        put_token(section, list, "");
        section->list = list;
        section->list_count_place = text_length(&section->text);
        put_bytes(section, &(DWORD){}, sizeof(DWORD));
    }
    put_bytes(section, four_bytes, sizeof(DWORD));
    if (section->text.failed)
        return;
    DWORD count = (DWORD)((text_length(&section->text) - section->list_count_place) / sizeof(DWORD)) - 1;
    memcpy(section->text.characters.items + section->list_count_place, &count, sizeof count);
}

static void put_real(Section *section, XKind kind, double value)
{
    if (section->binary)
        put_in_list(section, X_TOKEN_FLOAT_LIST, &(float){(float)value});
    else if (!isfinite(value))
        put_layout(section, "1.#QNAN0");
    else if (kind == X_FLOAT)
        decimal_append_float(&section->text, (float)value);
    else
        decimal_append_double(&section->text, value);
}

static void put_integer(Section *section, XKind kind, DWORD bits)
{
    int64_t value = kind == X_CHAR     ? (int8_t)bits
                    : kind == X_SWORD  ? (int16_t)bits
                    : kind == X_SDWORD ? (int32_t)bits
                                       : (int64_t)bits;
    if (section->binary)
        put_in_list(section, X_TOKEN_INTEGER_LIST, &(DWORD){(DWORD)value});
    else
        text_printf(&section->text, "%lld", (long long)value);
}

static void put_string(Section *section, const char *string)
{
    if (section->binary) {
        put_counted(section, X_TOKEN_STRING, string);
        put_token(section, X_TOKEN_SEMICOLON, "");
        return;
    }
    put_layout(section, "\"");
    for (const char *at = string; *at; at++) {
        put_layout(section, *at == '\\' || *at == '"' ? "\\" : "");
        put_bytes(section, at, 1);
    }
    put_layout(section, "\"");
}

/* Returns the value of a whole number. */
static DWORD put_primitive(Section *section, XKind kind, Reader *data)
{
    if (kind == X_STRING) {
        put_string(section, x_read_string(data));
    } else if (kind >= X_FLOAT) {
        put_real(section, kind, kind == X_FLOAT ? reader_f32(data) : reader_f64(data));
    } else {
        const uint8_t *bytes = reader_take(data, x_number_size(kind));
        DWORD value = bytes ? x_load_integer(kind, bytes) : 0;
        put_integer(section, kind, value);
        return value;
    }
    return 0;
}

/* The object's own members, and the items of its arrays, get a line each; what lies deeper stays on one. */
static void put_record(Section *section, const XTemplate *type, Reader *data, bool on_lines)
{
    DWORD values[X_MAX_MEMBERS];
    for (unsigned i = 0; i < type->member_count && !data->failed; i++) {
        const XMember *member = &type->members[i];
        bool is_empty = member->record && !member->record->run_length;
        uint64_t count = is_empty ? 0 : x_member_length(member, values);
        for (uint64_t item = 0; item < count && !data->failed; item++) {
            put_layout(section, item ? "," : "");
            if (on_lines)
                put_line(section);
            if (member->record)
                put_record(section, member->record, data, false);
            else
                values[i] = put_primitive(section, member->kind, data);
        }
        put_layout(section, ";");
    }
}

/* A name that a text file cannot hold bare goes in quotes. */
static void put_label(Section *section, const char *name)
{
    size_t length = strlen(name);
    if (section->binary || !length ||
        (!strpbrk(name, "{}<\r\n#/") && !strchr(" ,;", name[0]) && !strchr(" ,;", name[length - 1])))
        put_name(section, name);
    else
        text_printf(&section->text, " \"%s\"", name);
}

static HRESULT put_object(Writer *writer, const XObject *object)
{
    Section *section = &writer->objects;
    REJECT_IF_IN(writer->method, section->depth >= X_MAX_DEPTH, D3DXFERR_BADOBJECT, "objects nest over %d deep",
                 X_MAX_DEPTH);
    REJECT_IF_IN(writer->method, !section->binary && strchr(object->name, '"'), D3DXFERR_BADVALUE,
                 "the name '%s' holds a quotation mark, which only the binary form allows", object->name);
    put_line(section);
    if (object->is_reference) {
        put_token(section, X_TOKEN_OPEN_BRACE, "{");
        put_label(section, object->name);
        if (x_has_id(&object->id))
            put_id(section, &object->id);
        put_token(section, X_TOKEN_CLOSE_BRACE, " }");
        return S_OK;
    }
    put_template(writer, object->type);
    put_counted(section, X_TOKEN_NAME, object->type->name);
    put_label(section, object->name);
    put_open(section);
    if (x_has_id(&object->id))
        put_id(section, &object->id);
    Reader data = x_reader(object);
    put_record(section, object->type, &data, true);
    REJECT_IF_IN(writer->method, data.failed, D3DXFERR_BADVALUE, "%s \"%s\" has %zu bytes, too few for its template",
                 object->type->name, object->name, object->size);
    X_FOR_CHILDREN (child, object)
        TRY(put_object(writer, child));
    put_close(section);
    return S_OK;
}

static HRESULT finish(Writer *writer, HRESULT result, D3DXF_FILEFORMAT format, Text *file)
{
    static const char *const forms[] = {"bin ", "txt ", "bzip", "tzip"};
    Text *body = &writer->templates.text;
    put_layout(&writer->objects, "\n");
    text_append(body, text_string(&writer->objects.text), text_length(&writer->objects.text));
    text_printf(file, "xof 0303%s0032", forms[format]);
    if (SUCCEEDED(result) && format & D3DXF_FILEFORMAT_COMPRESSED)
        result = x_deflate(text_string(body), text_length(body), file);
    else
        text_append(file, text_string(body), text_length(body));
    if (SUCCEEDED(result) && (file->failed || body->failed || writer->objects.text.failed))
        result = E_OUTOFMEMORY;
    text_free(body);
    text_free(&writer->objects.text);
    arena_free(&writer->arena);
    return result;
}

HRESULT x_write(const char *method, const XDocument *document, D3DXF_FILEFORMAT format, Text *file)
{
    FP_MODE_SCOPE();
    bool binary = !(format & D3DXF_FILEFORMAT_TEXT);
    Writer writer = {method, {.binary = binary}, {.binary = binary}};
    HRESULT result = S_OK;
    for (const XObject *object = document->root.first_child; object && SUCCEEDED(result); object = object->next)
        result = put_object(&writer, object);
    return finish(&writer, result, format, file);
}

HRESULT x_write_templates(const XDocument *document, Text *file)
{
    Writer writer = {.templates.binary = true, .objects.binary = true};
    for (const XTemplate *type = document->latest_template; type; type = type->earlier)
        put_template(&writer, type);
    return finish(&writer, S_OK, D3DXF_FILEFORMAT_BINARY, file);
}
