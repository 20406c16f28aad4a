/* Characters to tokens, and the values of number tokens. */
#include "d3dx/shader/preprocess_private.h"
#include "raster/base/hash.h"

#include <math.h>
#include <string.h>

static const char *const punctuators[] = {
    "<<=", ">>=", "...", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++",
    "--",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^=", "##", "::",
};
/* Each is followed by a NUL, so that a token can point at it. */
static const char single_punctuators[] = "(\0)\0,\0;\0.\0=\0*\0+\0-\0{\0}\0[\0]\0<\0>\0:\0/\0#\0?\0!\0&\0|\0%\0^\0~";

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_name_character(char c)
{
    return (text_lower(c) >= 'a' && text_lower(c) <= 'z') || c == '_' || is_digit(c);
}

static void grow_names(Translation *translation, NameTable *names)
{
    const uint32_t count = MAX(names->bucket_count * 4, 512);
    Name **buckets = TRANSLATION_NEW(translation, Name *, count);
    for (uint32_t i = 0; i < names->bucket_count; i++) {
        for (Name *name = names->buckets[i], *next; name; name = next) {
            Name **bucket = &buckets[hash_bytes(name->text, strlen(name->text), 0) & (count - 1)];
            next = name->next;
            name->next = *bucket;
            *bucket = name;
        }
    }
    names->buckets = buckets;
    names->bucket_count = count;
}

Name *name_intern(Translation *translation, NameTable *names, const char *text, size_t length)
{
    if (names->count >= names->bucket_count)
        grow_names(translation, names);
    Name **bucket = &names->buckets[hash_bytes(text, length, 0) & (names->bucket_count - 1)];
    for (Name *name = *bucket; name; name = name->next)
        if (strncmp(name->text, text, length) == 0 && name->text[length] == '\0')
            return name;

    Name *name = TRANSLATION_NEW(translation, Name, 1);
    name->text = translation_copy(translation, text, length);
    name->next = *bucket;
    *bucket = name;
    names->count++;
    return name;
}

static size_t line_end_length(const char *position, const char *end)
{
    size_t returns = 0;
    /* A file converted twice has CR CR LF. */
    while (returns < 2 && position + returns < end && position[returns] == '\r')
        returns++;
    if (position + returns < end && position[returns] == '\n')
        return returns + 1;
    return MIN(returns, 1);
}

const char *lexer_prepare_text(Translation *translation, const char *file, const char *bytes, size_t size)
{
    enum { DOS_END_OF_FILE = 0x1a };
    if (size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0 ||
                      (size >= 4 && bytes[0] && !bytes[1] && bytes[2] && !bytes[3])))
        translation_fail(translation, (SourceLocation){file, 1, 1}, 1501, "the source is UTF-16; save it as UTF-8");

    char *const text = translation_allocate(translation, size + 1, 1);
    char *out = text;
    const char *const end = bytes + size;
    size_t owed_lines = 0; /* spliced lines are paid back after the joined one, to keep the count right */
    while (bytes < end && *bytes && !(*bytes == DOS_END_OF_FILE && bytes + 1 == end)) {
        const bool splices = *bytes == '\\';
        const size_t length = line_end_length(bytes + splices, end);
        if (length == 0) {
            *out++ = *bytes++;
            continue;
        }
        bytes += length + splices;
        for (owed_lines++; !splices && owed_lines > 0; owed_lines--)
            *out++ = '\n';
    }
    return text;
}

static SourceLocation here(const Lexer *lexer)
{
    return (SourceLocation){lexer->file, lexer->line, (uint32_t)(lexer->position - lexer->line_start) + 1};
}

static void pass_newline(Lexer *lexer)
{
    lexer->line++;
    lexer->line_start = ++lexer->position;
}

static void skip_block_comment(Lexer *lexer)
{
    const SourceLocation start = here(lexer);
    lexer->position += 2;
    while (lexer->position[0] != '*' || lexer->position[1] != '/') {
        if (*lexer->position == '\0')
            translation_fail(lexer->translation, start, 1001, "the comment has no end");
        if (*lexer->position == '\n')
            pass_newline(lexer);
        else
            lexer->position++;
    }
    lexer->position += 2;
}

bool lexer_line_ends(Lexer *lexer)
{
    for (;;) {
        const char *at = lexer->position;
        if (*at == ' ' || (*at > '\0' && *at < ' ' && *at != '\n')) {
            lexer->position++;
        } else if (at[0] == '/' && at[1] == '*') {
            skip_block_comment(lexer);
        } else if ((at[0] == '/' && at[1] == '/') || (*at == ';' && lexer->assembly)) {
            lexer->position += strcspn(at, "\n");
        } else if (*at == '\\' && at[1 + strspn(at + 1, " \t")] == '\n') {
            lexer->position += strcspn(at, "\n");
            pass_newline(lexer);
        } else if (*at == '\xef' && strncmp(at, "\xef\xbb\xbf", 3) == 0) {
            /* A byte-order mark, also where two files were joined. It takes no column. */
            lexer->position += 3;
            lexer->line_start += 3;
        } else if (*at == '\xc2' && at[1] == '\xa0') {
            lexer->position += 2; /* the no-break space of code pasted from a web page */
        } else {
            return *at == '\n' || *at == '\0';
        }
    }
}

static const char *skip_digits(const char *at)
{
    while (is_digit(*at))
        at++;
    return at;
}

static const char *skip_name(const char *at)
{
    while (is_name_character(*at))
        at++;
    return at;
}

static const char *skip_number(const char *at)
{
    at = skip_digits(at);
    /* In 1.xxx the dot starts a swizzle. */
    if (at[0] == '.' && !(at[1] && strchr("xyzwrgba", at[1])))
        at = strncmp(at, ".#INF", 5) == 0 ? at + 5 : skip_digits(at + 1);
    if (text_lower(at[0]) == 'e' && (at[1] == '+' || at[1] == '-') && is_digit(at[2]))
        at += 2;
    return skip_name(at);
}

/* NULL if the line ends first. */
static const char *skip_quoted(const char *at)
{
    const char quote = *at++;
    for (; *at != quote; at++) {
        if (*at == '\\' && at[1] && at[1] != '\n')
            at++;
        else if (*at == '\0' || *at == '\n')
            return nullptr;
    }
    return at + 1;
}

static const char *match_punctuator(const char *at)
{
    const char *single = memchr(single_punctuators, *at, sizeof single_punctuators);
    if (single && at[1] && strchr("<>=.&|+-#:", at[1]))
        for (size_t i = 0; i < COUNT_OF(punctuators); i++)
            if (punctuators[i][0] == *at && strncmp(at, punctuators[i], strlen(punctuators[i])) == 0)
                return punctuators[i];
    return single;
}

Token lexer_next(Lexer *lexer)
{
    const char *const before = lexer->position;
    while (lexer_line_ends(lexer) && *lexer->position) {
        pass_newline(lexer);
        lexer->at_line_start = true;
    }
    const char *const start = lexer->position;
    Token token = {.where = here(lexer), .starts_line = lexer->at_line_start, .follows_space = start != before};
    lexer->at_line_start = false;

    const char *end = start;
    if (*start == '\0') {
        token.kind = TOKEN_END;
        token.text = "";
    } else if (is_digit(*start) || (*start == '.' && is_digit(start[1]))) {
        token.kind = TOKEN_NUMBER;
        end = skip_number(start);
    } else if (is_name_character(*start)) {
        token.kind = TOKEN_NAME;
        end = skip_name(start);
        token.name = name_intern(lexer->translation, lexer->names, start, (size_t)(end - start));
        token.text = token.name->text;
    } else if ((*start == '"' || *start == '\'') && (end = skip_quoted(start)) != nullptr) {
        token.kind = *start == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
    } else {
        token.text = match_punctuator(start);
        token.kind = token.text ? TOKEN_PUNCTUATOR : TOKEN_OTHER;
        end = start + (token.text ? strlen(token.text) : 1);
    }
    if (!token.text)
        token.text = translation_copy(lexer->translation, start, (size_t)(end - start));
    lexer->position = end;
    return token;
}

static unsigned digit_value(char c)
{
    if (is_digit(c))
        return (unsigned)(c - '0');
    return text_lower(c) >= 'a' && text_lower(c) <= 'f' ? (unsigned)(text_lower(c) - 'a') + 10 : 16;
}

char character_unescape(const char **position)
{
    static const char letters[] = "abfnrtv", meanings[] = "\a\b\f\n\r\t\v";
    const char *at = *position;
    unsigned value = (unsigned char)*at++;
    if (value == '\\' && *at) {
        const bool hexadecimal = *at == 'x' && digit_value(at[1]) < 16;
        const unsigned radix = hexadecimal ? 16 : 8;
        at += hexadecimal;
        if (digit_value(*at) < radix) {
            value = 0;
            for (int digits = hexadecimal ? 2 : 3; digits > 0 && digit_value(*at) < radix; digits--)
                value = value * radix + digit_value(*at++);
        } else {
            const char *letter = strchr(letters, *at);
            value = (unsigned char)(letter ? meanings[letter - letters] : *at);
            at++;
        }
    }
    *position = at;
    return (char)value;
}

/* Exact up to 15 digits and 22 places, where one correctly rounded operation gives the result. */
static double scale_by_ten(double value, long exponent)
{
    enum { EXACT_PLACES = 22, ENOUGH_PLACES = 400 };
    exponent = CLAMP(exponent, -ENOUGH_PLACES, ENOUGH_PLACES);
    while (exponent != 0) {
        const long places = MIN(labs(exponent), EXACT_PLACES);
        double power = 1;
        for (long i = 0; i < places; i++)
            power *= 10;
        value = exponent > 0 ? value * power : value / power;
        exponent += exponent > 0 ? -places : places;
    }
    return value;
}

static const char *parse_float(const char *at, double *value)
{
    uint64_t digits = 0;
    long exponent = 0;
    for (bool fraction = false; is_digit(*at) || (*at == '.' && !fraction); at++) {
        if (*at == '.') {
            fraction = true;
        } else if (digits < UINT64_MAX / 10 - 1) {
            digits = digits * 10 + digit_value(*at);
            exponent -= fraction;
        } else {
            exponent += !fraction;
        }
    }
    if (strncmp(at, "#INF", 4) == 0) {
        *value = INFINITY;
        return skip_digits(at + 4);
    }
    if (text_lower(*at) == 'e' && is_digit(at[1 + (at[1] == '+' || at[1] == '-')])) {
        const bool negative = *++at == '-';
        long written = 0;
        for (at += !is_digit(*at); is_digit(*at); at++)
            written = MIN(written * 10 + (long)digit_value(*at), 100000);
        exponent += negative ? -written : written;
    }
    *value = scale_by_ten((double)digits, exponent);
    return at;
}

bool number_parse(const char *text, Number *number)
{
    *number = (Number){};
    if (*text == '\'') {
        for (text++; *text && text[1];)
            number->whole = number->whole << 8 | (unsigned char)character_unescape(&text);
        number->value = (double)number->whole;
        return true;
    }

    const bool hexadecimal = text[0] == '0' && text_lower(text[1]) == 'x' && digit_value(text[2]) < 16;
    const char after_digits = text_lower(*skip_digits(text));
    number->is_float = !hexadecimal && after_digits && strchr(".efh", after_digits);
    if (number->is_float) {
        text = parse_float(text, &number->value);
    } else {
        const unsigned radix = hexadecimal ? 16 : text[0] == '0' && !strpbrk(text, "89") ? 8 : 10;
        for (text += hexadecimal ? 2 : 0; digit_value(*text) < radix; text++) {
            number->whole = number->whole * radix + digit_value(*text);
            number->value = number->value * radix + digit_value(*text);
        }
    }
    number->suffix = text_lower(*text);
    const size_t suffix_length = strspn(text, number->is_float ? "fFhHlL" : "uUlL");
    return text[suffix_length] == '\0' && suffix_length <= (number->is_float ? 1U : 3U);
}
