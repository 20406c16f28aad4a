/* Splits the body of a .x file, text or binary, into tokens. Nearly all of a file is numbers, which have a path of
 * their own that stores whole runs. */
#include "d3dx/mesh/xfile/tokens.h"

#include "raster/base/decimal.h"

const XKeyword x_keywords[] = {
    {"UCHAR", 45, X_UCHAR},
    {"CHAR", 44, X_CHAR},
    {"WORD", 40, X_WORD},
    {"SWORD", 46, X_SWORD},
    {"DWORD", 41, X_DWORD},
    {"SDWORD", 47, X_SDWORD},
    {"FLOAT", 42, X_FLOAT},
    {"DOUBLE", 43, X_DOUBLE},
    {"STRING", 49, X_STRING},
    {"CSTRING", 51, X_STRING},
    {"UNICODE", 50, X_STRING},
    {"LPSTR", 49, X_STRING},
    {"BYTE", 45, X_UCHAR},
    {"ULONG", 41, X_DWORD},
    {"VOID", 48, X_RECORD},
    {"template", X_TOKEN_TEMPLATE, X_RECORD},
    {"array", X_TOKEN_ARRAY, X_RECORD},
    {nullptr},
};

static bool is_blank(char character)
{
    return (uint8_t)character <= ' ' || character == ',' || character == ';';
}

static bool starts_comment(const char *at, const char *end)
{
    return *at == '#' || (*at == '/' && end - at > 1 && at[1] == '/');
}

static inline const char *skip_blanks(const char *at, const char *end)
{
    for (;;) {
        while (at < end && is_blank(*at))
            at++;
        if (LIKELY(at == end || !starts_comment(at, end)))
            return at;
        while (at < end && *at != '\n' && *at != '\r')
            at++;
    }
}

static bool is_name_character(char character)
{
    return !is_blank(character) && !strchr("{}[]<>\"", character);
}

/* Exporters print what is not finite as Microsoft's C library does: 1.#QNAN0, -1.#IND00, 1.#INF00. Those read 0. */
static inline const char *scan_number(const char *at, const char *end, double *value)
{
    const char *after = decimal_parse(at, end, value);
    if (UNLIKELY(after > at && after < end && *after == '#' && after[-1] == '.')) {
        *value = 0;
        while (after < end && is_name_character(*after))
            after++;
    }
    return after;
}

static XToken scan_guid(XScanner *scanner)
{
    static const char digits[] = "0123456789abcdef";
    uint8_t bytes[16] = {};
    size_t count = 0;
    for (; scanner->at < scanner->end && *scanner->at != '>'; scanner->at++) {
        const char *digit = memchr(digits, text_lower(*scanner->at), 16);
        if (digit && count < 32)
            bytes[count / 2] |= (uint8_t)((digit - digits) << (count % 2 ? 0 : 4));
        else if (*scanner->at != '-' && !is_blank(*scanner->at))
            return (XToken){X_TOKEN_INVALID};
        count += digit != nullptr;
    }
    if (scanner->at == scanner->end || count < 32)
        return (XToken){X_TOKEN_INVALID};
    scanner->at++;
    Reader reader = reader_make(bytes, sizeof bytes);
    XToken token = {X_TOKEN_GUID};
    token.id.Data1 = reader_u32_big(&reader);
    token.id.Data2 = reader_u16_big(&reader);
    token.id.Data3 = reader_u16_big(&reader);
    reader_copy(&reader, token.id.Data4, sizeof token.id.Data4);
    return token;
}

/* Paths are often written without escapes, so \" before a separator is a backslash and the end. */
static XToken scan_string(XScanner *scanner)
{
    const char *text = scanner->at, *at = text, *end = scanner->end;
    for (; at < end && *at != '"'; at++)
        at += *at == '\\' && end - at > 2 && (at[1] == '\\' || (at[1] == '"' && at[2] != ';' && at[2] != ','));
    if (at == end)
        return (XToken){X_TOKEN_INVALID};
    scanner->at = at + 1;
    return (XToken){X_TOKEN_STRING, text, (size_t)(at - text)};
}

static XToken scan_text(XScanner *scanner)
{
    const char *at = scanner->at = skip_blanks(scanner->at, scanner->end);
    if (at == scanner->end)
        return (XToken){X_TOKEN_END};
    XToken token = {X_TOKEN_INTEGER, at};
    scanner->at = scan_number(at, scanner->end, &token.number);
    if (scanner->at > at)
        return token;
    switch (*scanner->at++) {
    case '{':
        return (XToken){X_TOKEN_OPEN_BRACE};
    case '}':
        return (XToken){X_TOKEN_CLOSE_BRACE};
    case '[':
        return (XToken){X_TOKEN_OPEN_BRACKET};
    case ']':
        return (XToken){X_TOKEN_CLOSE_BRACKET};
    case '.':
        return (XToken){X_TOKEN_DOT};
    case '<':
        return scan_guid(scanner);
    case '"':
        return scan_string(scanner);
    default:
        while (scanner->at < scanner->end && is_name_character(*scanner->at) && *scanner->at != '/')
            scanner->at++;
        return (XToken){X_TOKEN_NAME, at, (size_t)(scanner->at - at)};
    }
}

static Reader rest_of(const XScanner *scanner)
{
    return reader_make(scanner->at, (size_t)(scanner->end - scanner->at));
}

static size_t list_item_size(const XScanner *scanner)
{
    return scanner->list_is_float ? scanner->float_size : sizeof(DWORD);
}

/* Moves over separators and the heads of lists. True if a number comes next. */
static bool enter_list(XScanner *scanner)
{
    while (!scanner->list_left) {
        Reader reader = rest_of(scanner);
        unsigned token = reader_u16(&reader);
        DWORD count = token == X_TOKEN_INTEGER;
        if (token == X_TOKEN_INTEGER_LIST || token == X_TOKEN_FLOAT_LIST)
            count = reader_u32(&reader);
        else if (!count && token != X_TOKEN_COMMA && token != X_TOKEN_SEMICOLON && token != X_TOKEN_PADDING)
            return false;
        scanner->list_is_float = token == X_TOKEN_FLOAT_LIST;
        if (reader.failed || (uint64_t)count * list_item_size(scanner) > reader_left(&reader))
            return false;
        scanner->at += reader.position;
        scanner->list_left = count;
    }
    return true;
}

static double take_from_list(XScanner *scanner)
{
    Reader reader = rest_of(scanner);
    scanner->at += list_item_size(scanner);
    scanner->list_left--;
    if (!scanner->list_is_float)
        return reader_u32(&reader);
    return scanner->float_size == sizeof(double) ? reader_f64(&reader) : reader_f32(&reader);
}

static XToken scan_binary(XScanner *scanner)
{
    if (enter_list(scanner))
        return (XToken){X_TOKEN_INTEGER, .number = take_from_list(scanner)};
    Reader reader = rest_of(scanner);
    if (reader.size < sizeof(WORD))
        return (XToken){X_TOKEN_END};
    XToken token = {reader_u16(&reader)};
    if (token.kind == X_TOKEN_NAME || token.kind == X_TOKEN_STRING) {
        token.length = reader_u32(&reader);
        token.text = (const char *)reader_take(&reader, token.length);
    } else if (token.kind == X_TOKEN_GUID) {
        reader_copy(&reader, &token.id, sizeof token.id);
    }
    for (const XKeyword *keyword = x_keywords; token.kind >= X_TOKEN_TEMPLATE && keyword->text; keyword++)
        if (keyword->token == token.kind)
            token = (XToken){X_TOKEN_NAME, keyword->text, strlen(keyword->text)};
    scanner->at += reader.position;
    bool is_cut_short = reader.failed || token.kind == X_TOKEN_INTEGER || token.kind == X_TOKEN_INTEGER_LIST ||
                        token.kind == X_TOKEN_FLOAT_LIST;
    return is_cut_short ? (XToken){X_TOKEN_INVALID} : token;
}

XToken x_scan(XScanner *scanner)
{
    return scanner->binary ? scan_binary(scanner) : scan_text(scanner);
}

XToken x_scan_label(XScanner *scanner)
{
    if (scanner->binary)
        return scan_binary(scanner);
    const char *text = skip_blanks(scanner->at, scanner->end), *last = text;
    for (const char *at = text; at < scanner->end && !strchr("{}<\"\r\n", *at); at++) {
        if (starts_comment(at, scanner->end) && (*at == '/' || is_blank(at[-1])))
            break;
        last = is_blank(*at) ? last : at + 1;
    }
    if (last == text)
        return scan_text(scanner);
    scanner->at = last;
    return (XToken){X_TOKEN_NAME, text, (size_t)(last - text)};
}

/* Whole numbers wrap around, so that -1 is a DWORD too. */
static inline void store_number(XKind kind, double value, uint8_t *out)
{
    if (kind == X_FLOAT) {
        memcpy(out, &(float){(float)value}, sizeof(float));
    } else if (kind == X_DOUBLE) {
        memcpy(out, &value, sizeof value);
    } else {
        DWORD whole = fabs(value) < 0x1p62 ? (DWORD)(int64_t)value : UINT32_MAX;
        if (kind >= X_DWORD)
            memcpy(out, &whole, sizeof whole);
        else
            memcpy(out, &whole, x_number_size(kind));
    }
}

static bool scan_binary_numbers(XScanner *scanner, XKind kind, size_t count, uint8_t *out)
{
    size_t size = x_number_size(kind);
    while (count && enter_list(scanner)) {
        size_t taken = 1;
        if (scanner->list_is_float == (kind >= X_FLOAT) && list_item_size(scanner) == size) {
            taken = MIN(count, scanner->list_left);
            memcpy(out, scanner->at, taken * size);
            scanner->at += taken * size;
            scanner->list_left -= (DWORD)taken;
        } else {
            store_number(kind, take_from_list(scanner), out);
        }
        out += taken * size;
        count -= taken;
    }
    return !count;
}

bool x_scan_numbers(XScanner *scanner, XKind kind, size_t count, uint8_t *out)
{
    if (scanner->binary)
        return scan_binary_numbers(scanner, kind, count, out);
    const char *at = scanner->at;
    for (size_t size = x_number_size(kind); count; count--, out += size) {
        double value;
        const char *start = skip_blanks(at, scanner->end);
        at = scan_number(start, scanner->end, &value);
        if (at == start)
            break;
        store_number(kind, value, out);
    }
    scanner->at = at;
    return !count;
}
