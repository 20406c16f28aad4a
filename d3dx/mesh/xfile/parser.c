/* Reads a .x file into a document. The grammar is the same for text and binary:
 *
 *     template Name { <guid> [array] Type name[length]... ; ... [allowed children] }
 *     Type [name] { [<guid>] values... children... }
 *     { name <guid> }                                  a reference, with either or both
 *
 * No array may be longer than the rest of the file, so memory stays in proportion to the input.
 */
#include "d3dx/mesh/xfile/tokens.h"

#include "raster/base/fp_mode.h"
#include "raster/base/log.h"

#include <stdio.h>

typedef struct {
    XObject *reference, *target;
    const char *place;
    bool is_in_frame;
} Link;

typedef struct {
    XDocument *document;
    const XParseOptions *options;
    XScanner scanner;
    ARRAY(uint8_t) data; /* Of the object being read. */
    ARRAY(Link) links;
    Names skipped_types;
} Parser;

static PRINTF_LIKE(2, 3) HRESULT fail(const Parser *parser, const char *format, ...)
{
    const XScanner *scanner = &parser->scanner;
    char reason[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    size_t line = 1;
    for (const char *at = scanner->start; at < scanner->at; at++)
        line += *at == '\n' || (*at == '\r' && (at + 1 == scanner->end || at[1] != '\n'));
    return REJECT_IN(parser->options->method, D3DXFERR_PARSEERROR, "%s, %s %zu: %s", parser->options->label,
                     scanner->binary ? "byte" : "line",
                     scanner->binary ? (size_t)(scanner->at - scanner->start) + X_HEADER_SIZE : line, reason);
}

/* Takes the next token if it is of this kind. */
static bool take(Parser *parser, XTokenKind kind, XToken *token)
{
    XScanner ahead = parser->scanner;
    XToken next = x_scan(&ahead);
    if (next.kind != kind)
        return false;
    parser->scanner = ahead;
    if (token)
        *token = next;
    return true;
}

static HRESULT keep_text(Parser *parser, XToken token, const char **text)
{
    *text = arena_copy_text(&parser->document->arena, token.text, token.length);
    return *text ? S_OK : E_OUTOFMEMORY;
}

static HRESULT parse_name(Parser *parser, const char *what, const char **name)
{
    XToken token = x_scan(&parser->scanner);
    return token.kind == X_TOKEN_NAME ? keep_text(parser, token, name) : fail(parser, "expected %s", what);
}

/* Leaves the name empty if there is none. */
static HRESULT parse_label(Parser *parser, const char **name)
{
    XScanner ahead = parser->scanner;
    XToken token = x_scan_label(&ahead);
    *name = "";
    if (token.kind != X_TOKEN_NAME && token.kind != X_TOKEN_STRING)
        return S_OK;
    parser->scanner = ahead;
    return keep_text(parser, token, name);
}

static GUID parse_optional_id(Parser *parser)
{
    XToken token = {};
    take(parser, X_TOKEN_GUID, &token);
    return token.id;
}

static HRESULT parse_dimension(Parser *parser, const XMember *members, unsigned count, XDimension *dimension)
{
    XToken token;
    if (take(parser, X_TOKEN_INTEGER, &token)) {
        if (!(token.number >= 0 && token.number <= UINT32_MAX))
            return fail(parser, "an array's length is out of range");
        *dimension = (XDimension){(DWORD)token.number, false};
    } else {
        const char *name;
        TRY(parse_name(parser, "an array's length", &name));
        while (count && !text_equal_ignoring_case(members[count - 1].name, name))
            count--;
        if (!count || members[count - 1].kind > X_SDWORD || members[count - 1].dimension_count)
            return fail(parser, "the length \"%s\" is no earlier whole-number member", name);
        *dimension = (XDimension){count - 1, true};
    }
    return take(parser, X_TOKEN_CLOSE_BRACKET, nullptr) ? S_OK : fail(parser, "expected ]");
}

static XKind primitive_kind(const char *name)
{
    for (const XKeyword *keyword = x_keywords; keyword->text; keyword++)
        if (text_equal_ignoring_case(keyword->text, name))
            return keyword->kind;
    return X_RECORD;
}

/* A member's name may be left out, and then only the separator shows that the next name is a type. */
static bool at_semicolon(const XScanner *scanner)
{
    const char *at = scanner->at;
    while (!scanner->binary && at < scanner->end && (*at == ' ' || *at == '\t'))
        at++;
    return at < scanner->end && *at == (scanner->binary ? X_TOKEN_SEMICOLON : ';');
}

static HRESULT parse_member(Parser *parser, XMember *members, unsigned count)
{
    XMember *member = &members[count];
    const char *type;
    TRY(parse_name(parser, "a member or }", &type));
    bool is_array = text_equal_ignoring_case(type, "array");
    if (is_array)
        TRY(parse_name(parser, "the array's type", &type));
    *member = (XMember){"", primitive_kind(type)};
    if (member->kind == X_RECORD) {
        member->record = x_template_named(parser->document, type);
        if (!member->record)
            return fail(parser, "there is no type \"%s\"", type);
    }
    if (!at_semicolon(&parser->scanner))
        TRY(parse_name(parser, "the member's name", &member->name));
    while (is_array && !at_semicolon(&parser->scanner) && take(parser, X_TOKEN_OPEN_BRACKET, nullptr)) {
        if (member->dimension_count == X_MAX_DIMENSIONS)
            return fail(parser, "an array has over %d dimensions", X_MAX_DIMENSIONS);
        TRY(parse_dimension(parser, members, count, &member->dimensions[member->dimension_count++]));
    }
    return S_OK;
}

static bool has_fixed_length(const XMember *member)
{
    for (unsigned i = 0; i < member->dimension_count; i++)
        if (member->dimensions[i].from_member)
            return false;
    return true;
}

/* Finds the depth, and whether the record is one run. A record with no values at all is a run of length 0. */
static void measure_template(XTemplate *type)
{
    uint64_t total = 0;
    bool is_run = true;
    for (const XMember *member = type->members; member < type->members + type->member_count; member++) {
        const XTemplate *record = member->record;
        XKind kind = record ? record->run_kind : member->kind;
        type->depth = MAX(type->depth, record ? record->depth + 1 : 0);
        uint64_t length = has_fixed_length(member) ? x_member_length(member, nullptr) : UINT32_MAX;
        length *= record && kind != X_RECORD ? record->run_length : 1;
        if (length) {
            is_run = is_run && kind < X_STRING && length <= UINT16_MAX && (!total || kind == type->run_kind);
            type->run_kind = kind;
            total += MIN(length, UINT16_MAX);
        }
    }
    type->run_kind = is_run ? type->run_kind : X_RECORD;
    type->run_length = (DWORD)total;
}

static HRESULT parse_template(Parser *parser)
{
    Arena *arena = &parser->document->arena;
    XMember members[X_MAX_MEMBERS];
    XTemplate *type = ARENA_NEW(arena, XTemplate);
    if (!type)
        return E_OUTOFMEMORY;
    TRY(parse_name(parser, "the template's name", &type->name));
    if (!take(parser, X_TOKEN_OPEN_BRACE, nullptr))
        return fail(parser, "expected { after \"template %s\"", type->name);
    type->id = parse_optional_id(parser);
    while (!take(parser, X_TOKEN_CLOSE_BRACE, nullptr)) {
        if (take(parser, X_TOKEN_OPEN_BRACKET, nullptr)) {
            type->open = true;
            while (!take(parser, X_TOKEN_CLOSE_BRACKET, nullptr))
                if (!take(parser, X_TOKEN_DOT, nullptr) && !take(parser, X_TOKEN_NAME, nullptr) &&
                    !take(parser, X_TOKEN_GUID, nullptr))
                    return fail(parser, "expected ] after the children that %s allows", type->name);
        } else if (type->member_count == X_MAX_MEMBERS) {
            return fail(parser, "template %s has over %d members", type->name, X_MAX_MEMBERS);
        } else {
            TRY(parse_member(parser, members, type->member_count++));
        }
    }
    type->members = arena_copy(arena, members, type->member_count * sizeof *members);
    if (!type->members)
        return E_OUTOFMEMORY;
    measure_template(type);
    if (type->depth > X_MAX_TEMPLATE_DEPTH)
        return fail(parser, "template %s nests over %d deep", type->name, X_MAX_TEMPLATE_DEPTH);
    return x_add_template(parser->document, type) ? S_OK : E_OUTOFMEMORY;
}

static HRESULT parse_string(Parser *parser, const XTemplate *type, const XMember *member)
{
    XToken token = x_scan(&parser->scanner);
    if (token.kind != X_TOKEN_STRING)
        return fail(parser, "expected a string for %s.%s", type->name, member->name);
    if (!array_reserve(&parser->data, token.length + 1))
        return E_OUTOFMEMORY;
    for (const char *at = token.text, *end = at + token.length; at < end && *at; at++) {
        at += !parser->scanner.binary && *at == '\\' && end - at > 1 && (at[1] == '\\' || at[1] == '"');
        parser->data.items[parser->data.count++] = (uint8_t)*at;
    }
    parser->data.items[parser->data.count++] = 0;
    return S_OK;
}

static HRESULT parse_record(Parser *parser, const XTemplate *type)
{
    DWORD values[X_MAX_MEMBERS];
    for (unsigned i = 0; i < type->member_count; i++) {
        const XMember *member = &type->members[i];
        XKind kind = member->record ? member->record->run_kind : member->kind;
        uint64_t count = member->dimension_count ? x_member_length(member, values) : 1;
        count *= member->record && kind != X_RECORD ? member->record->run_length : 1;
        if (count > (size_t)(parser->scanner.end - parser->scanner.at))
            return fail(parser, "the file ends before %s.%s does", type->name, member->name);
        if (kind >= X_STRING) {
            for (; count; count--)
                TRY(kind == X_STRING ? parse_string(parser, type, member) : parse_record(parser, member->record));
        } else if (count) {
            size_t size = x_number_size(kind);
            if (count > SIZE_MAX / sizeof(double) || !array_reserve(&parser->data, count * size))
                return E_OUTOFMEMORY;
            uint8_t *numbers = parser->data.items + parser->data.count;
            if (!x_scan_numbers(&parser->scanner, kind, (size_t)count, numbers))
                return fail(parser, "expected a number for %s.%s", type->name, member->name);
            parser->data.count += (size_t)count * size;
            values[i] = kind <= X_SDWORD ? x_load_integer(kind, numbers) : 0;
        }
    }
    return S_OK;
}

static HRESULT skip_body(Parser *parser, const char *type)
{
    if (!names_look_up(&parser->skipped_types, type))
        log_warn("%s: %s: skipped the objects of the unknown type \"%s\"", parser->options->method,
                 parser->options->label, type);
    if (!names_set(&parser->skipped_types, &parser->document->arena, type, parser))
        return E_OUTOFMEMORY;
    for (size_t depth = 1; depth;) {
        XTokenKind kind = x_scan(&parser->scanner).kind;
        if (kind == X_TOKEN_END || kind == X_TOKEN_INVALID)
            return fail(parser, "expected the } of %s", type);
        depth = depth + (kind == X_TOKEN_OPEN_BRACE) - (kind == X_TOKEN_CLOSE_BRACE);
    }
    return S_OK;
}

/* It names the latest object that has ended, or else one that ends later. */
static HRESULT parse_reference(Parser *parser, XObject *parent)
{
    XObject *reference = x_add_object(parser->document, parent, &x_unknown_template, nullptr, nullptr, 0);
    if (!reference)
        return E_OUTOFMEMORY;
    TRY(parse_label(parser, &reference->name));
    reference->id = parse_optional_id(parser);
    if (!take(parser, X_TOKEN_CLOSE_BRACE, nullptr))
        return fail(parser, "expected the } of the reference to \"%s\"", reference->name);
    Link link = {reference, x_find_object(parser->document, reference->name, &reference->id), parser->scanner.at,
                 x_is(parent, "Frame")};
    return array_push(&parser->links, link) ? S_OK : E_OUTOFMEMORY;
}

static HRESULT parse_children(Parser *parser, XObject *parent, unsigned depth);

static HRESULT parse_object(Parser *parser, XObject *parent, const char *type_name, unsigned depth)
{
    const XTemplate *type = x_template_named(parser->document, type_name);
    const char *name;
    if (!type && !parser->options->skips_unknown)
        return fail(parser, "there is no template \"%s\": the file or RegisterTemplates must give it", type_name);
    if (depth > X_MAX_DEPTH)
        return fail(parser, "objects nest over %d deep", X_MAX_DEPTH);
    TRY(parse_label(parser, &name));
    GUID id = parse_optional_id(parser);
    if (!take(parser, X_TOKEN_OPEN_BRACE, nullptr))
        return fail(parser, "expected { after \"%s %s\"", type_name, name);
    id = x_has_id(&id) ? id : parse_optional_id(parser);

    parser->data.count = 0;
    TRY(type ? parse_record(parser, type) : skip_body(parser, type_name));
    XObject *object = x_add_object(parser->document, parent, type ? type : &x_unknown_template, nullptr,
                                   parser->data.items, parser->data.count);
    if (!object)
        return E_OUTOFMEMORY;
    object->name = name;
    object->id = id;
    if (type)
        TRY(parse_children(parser, object, depth));
    return x_index_object(parser->document, object) ? S_OK : E_OUTOFMEMORY;
}

static HRESULT parse_children(Parser *parser, XObject *parent, unsigned depth)
{
    for (;;) {
        XToken token = x_scan(&parser->scanner);
        const char *word;
        if (token.kind == (depth ? X_TOKEN_CLOSE_BRACE : X_TOKEN_END))
            return S_OK;
        if (token.kind == X_TOKEN_OPEN_BRACE && depth) {
            TRY(parse_reference(parser, parent));
        } else if (token.kind == X_TOKEN_NAME) {
            TRY(keep_text(parser, token, &word));
            TRY(!depth && text_equal_ignoring_case(word, "template") ? parse_template(parser)
                                                                     : parse_object(parser, parent, word, depth + 1));
        } else if (!depth) {
            return fail(parser, "expected a template or an object");
        } else if (token.kind == X_TOKEN_INTEGER || token.kind == X_TOKEN_STRING) {
            return fail(parser, "%s has more values than its template and counts allow", parent->type->name);
        } else {
            return fail(parser, "expected a child or the } of %s", parent->type->name);
        }
    }
}

static HRESULT resolve_links(Parser *parser)
{
    for (size_t i = 0; i < parser->links.count; i++) {
        Link link = parser->links.items[i];
        XObject *target =
            link.target ? link.target : x_find_object(parser->document, link.reference->name, &link.reference->id);
        parser->scanner.at = link.place;
        if (!target)
            return fail(parser, "there is no object \"%s\" to refer to",
                        *link.reference->name ? link.reference->name : x_guid_text(&link.reference->id).text);
        XObject *next = link.reference->next;
        target->is_instanced |= link.is_in_frame;
        *link.reference = *target;
        link.reference->next = next;
        link.reference->is_reference = true;
    }
    return S_OK;
}

static bool field_is(const char *header, int field, const char *text)
{
    return !memcmp(header + 4 * field, text, 4);
}

static HRESULT check_header(const char *header, size_t size, const XParseOptions *options)
{
    const char *method = options->method, *label = options->label;
    REJECT_IF_IN(method, size >= 2 && (!memcmp(header, "\xff\xfe", 2) || !memcmp(header, "\xfe\xff", 2)),
                 D3DXFERR_BADFILETYPE, "%s is UTF-16; save it as ASCII or UTF-8", label);
    REJECT_IF_IN(method, size < X_HEADER_SIZE || !field_is(header, 0, "xof "), D3DXFERR_BADFILETYPE,
                 "%s does not start with a header such as \"xof 0303txt 0032\"", label);
    REJECT_IF_IN(method, !field_is(header, 1, "0302") && !field_is(header, 1, "0303"), D3DXFERR_BADFILEVERSION,
                 "%s has version %.4s, not 0302 or 0303", label, header + 4);
    REJECT_IF_IN(method,
                 !field_is(header, 2, "txt ") && !field_is(header, 2, "bin ") && !field_is(header, 2, "tzip") &&
                     !field_is(header, 2, "bzip"),
                 D3DXFERR_BADFILETYPE, "%s has the form \"%.4s\", not txt, bin, tzip or bzip", label, header + 8);
    REJECT_IF_IN(method, !field_is(header, 3, "0032") && !field_is(header, 3, "0064"), D3DXFERR_BADFILEFLOATSIZE,
                 "%s has floats of %.4s bits, not 0032 or 0064", label, header + 12);
    return S_OK;
}

static HRESULT parse_body(XDocument *document, const char *header, const char *body, size_t size,
                          const XParseOptions *options)
{
    Parser parser = {
        document, options, {body, body, body + size, header[8] == 'b', field_is(header, 3, "0064") ? 8 : 4}};
    HRESULT result = parse_children(&parser, &document->root, 0);
    if (SUCCEEDED(result))
        result = resolve_links(&parser);
    array_free(&parser.data);
    array_free(&parser.links);
    return result;
}

HRESULT x_parse(XDocument *document, const void *bytes, size_t size, const XParseOptions *options)
{
    FP_MODE_SCOPE();
    size_t mark = size >= 3 && !memcmp(bytes, "\xef\xbb\xbf", 3) ? 3 : 0;
    const char *header = (const char *)bytes + mark;
    TRY(check_header(header, size - mark, options));
    size -= mark + X_HEADER_SIZE;
    if (header[9] != 'z')
        return parse_body(document, header, header + X_HEADER_SIZE, size, options);
    Text body = {};
    HRESULT result = x_inflate(options, (const uint8_t *)header + X_HEADER_SIZE, size, &body);
    if (SUCCEEDED(result))
        result = parse_body(document, header, text_string(&body), text_length(&body), options);
    text_free(&body);
    return result;
}
