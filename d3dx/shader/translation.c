/* Memory, messages and the way out of a translation. The only longjmp in soft9 is here. */
#include "d3dx/shader/translation.h"

#include "d3dx/common/buffer.h"
#include "raster/base/fp_mode.h"
#include "raster/base/log.h"

#include <stdio.h>
#include <string.h>

enum { MAX_WARNINGS = 100, MAX_REASON_LENGTH = 400 };

HRESULT translation_run(Translation *translation, void (*work)(void *context), void *context)
{
    jmp_buf escape;
    jmp_buf *const outer = translation->escape;
    const volatile FpMode callers_mode = fp_mode_enter();

    translation->escape = &escape;
    if (setjmp(escape) == 0) {
        work(context);
        translation->failure = S_OK;
    }
    translation->escape = outer;
    fp_mode_leave(callers_mode);
    return translation->failure;
}

HRESULT translation_run_scratch(Translation *translation, void (*work)(void *context), void *context)
{
    const Arena lasting = translation->memory;
    translation->memory = (Arena){};
    const HRESULT result = translation_run(translation, work, context);
    arena_free(&translation->memory);
    translation->memory = lasting;
    return result;
}

void translation_abandon(Translation *translation, HRESULT failure)
{
    translation->failure = failure;
    longjmp(*translation->escape, 1);
}

void translation_destroy(Translation *translation)
{
    arena_free(&translation->memory);
    text_free(&translation->messages);
    *translation = (Translation){};
}

/* An error ends the work, so the last line is the one that matters. */
static void log_last_message(const char *method, HRESULT result, const Text *messages)
{
    const char *text = text_string(messages);
    size_t end = text_length(messages);
    if (end == 0) {
        log_rejection(method, result, "%s", result == E_OUTOFMEMORY ? "out of memory" : "the source is not valid");
        return;
    }
    size_t start = --end;
    while (start > 0 && text[start - 1] != '\n')
        start--;
    log_rejection(method, result, "%.*s", (int)(end - start), text + start);
}

HRESULT translation_finish(Translation *translation, const char *method, HRESULT result, ID3DXBuffer **messages)
{
    const size_t length = text_length(&translation->messages);
    if (FAILED(result))
        log_last_message(method, result, &translation->messages);
    if (messages) {
        *messages = nullptr;
        /* Losing the messages for want of memory does not change the outcome. */
        if (length > 0)
            (void)d3dx_buffer_copy(text_string(&translation->messages), length + 1, messages);
    }
    translation_destroy(translation);
    return result;
}

PRINTF_LIKE(5, 0)
static void add_message(Translation *translation, SourceLocation where, const char *severity, int code,
                        const char *format, va_list arguments)
{
    char reason[MAX_REASON_LENGTH];
    (void)vsnprintf(reason, sizeof reason, format, arguments);
    if (where.file)
        text_printf(&translation->messages, "%s(%u,%u): ", where.file, (unsigned)MAX(where.line, 1),
                    (unsigned)MAX(where.column, 1));
    text_printf(&translation->messages, "%s X%04d: %s\n", severity, code, reason);
}

void translation_fail(Translation *translation, SourceLocation where, int code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_message(translation, where, "error", code, format, arguments);
    va_end(arguments);
    translation_abandon(translation, E_FAIL);
}

void translation_report(Translation *translation, SourceLocation where, int code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_message(translation, where, "error", code, format, arguments);
    va_end(arguments);
}

void translation_warn(Translation *translation, SourceLocation where, int code, const char *format, ...)
{
    if (translation->warning_count++ >= MAX_WARNINGS)
        return;
    va_list arguments;
    va_start(arguments, format);
    add_message(translation, where, "warning", code, format, arguments);
    va_end(arguments);
}

void translation_truncate_messages(Translation *translation, size_t length)
{
    Text *messages = &translation->messages;
    if (length < text_length(messages)) {
        messages->characters.count = length;
        messages->characters.items[length] = '\0';
    }
}

void *translation_allocate(Translation *translation, size_t count, size_t size)
{
    size_t total;
    if (__builtin_mul_overflow(count, size, &total) || total > TRANSLATION_MAX_MEMORY ||
        translation->memory.reserved > TRANSLATION_MAX_MEMORY)
        translation_fail(translation, (SourceLocation){}, 3079, "the source needs more than %u MiB to translate",
                         (unsigned)(TRANSLATION_MAX_MEMORY >> 20));
    void *memory = arena_alloc(&translation->memory, MAX(total, 1));
    if (!memory)
        translation_abandon(translation, E_OUTOFMEMORY);
    return memory;
}

char *translation_copy(Translation *translation, const char *text, size_t length)
{
    return memcpy(translation_allocate(translation, length + 1, 1), text, length);
}

char *translation_format(Translation *translation, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(nullptr, 0, format, arguments);
    va_end(arguments);

    const size_t size = (size_t)MAX(length, 0) + 1;
    char *text = translation_allocate(translation, size, 1);
    va_start(arguments, format);
    (void)vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void *translation_grow(Translation *translation, void *items, uint32_t count, uint32_t *capacity, size_t size)
{
    const uint32_t larger = MAX(*capacity * 2, 4);
    void *grown = translation_allocate(translation, larger, size);
    if (count > 0)
        memcpy(grown, items, count * size);
    *capacity = larger;
    return grown;
}

void characters_append(Translation *translation, Characters *characters, const void *bytes, size_t length)
{
    while (characters->capacity - characters->count <= length)
        characters->items =
            translation_grow(translation, characters->items, characters->count, &characters->capacity, 1);
    if (length > 0)
        memcpy(characters->items + characters->count, bytes, length);
    characters->count += (uint32_t)length;
    characters->items[characters->count] = '\0';
}
