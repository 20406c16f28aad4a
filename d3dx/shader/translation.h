/* What the preprocessor, the assembler and the HLSL compiler share while they work on one source: memory that is
 * freed all at once, the list of messages, and a way out.
 *
 * Work runs inside translation_run. There an error or a failed allocation does not return: it ends the run, and
 * nothing leaks because everything lives in the translation's memory. */
#pragma once

#include <d3dx9.h>
#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TRANSLATION_MAX_MEMORY ((size_t)512 << 20)

typedef struct SourceLocation {
    const char *file;
    uint32_t line, column; /* from 1; line 0 is nowhere in particular */
} SourceLocation;

/* A zeroed Translation is ready for use. */
typedef struct Translation {
    struct MemoryChunk *chunks; /* newest first */
    size_t memory_size;
    char *messages; /* NUL-terminated, or NULL */
    size_t messages_length;
    unsigned warning_count;
    jmp_buf *escape;
    HRESULT failure;
} Translation;

/* A moment to which memory or messages can be wound back. */
typedef struct TranslationMark {
    struct MemoryChunk *chunk;
    size_t used, messages_length;
} TranslationMark;

/* A growing, NUL-terminated string; zeroed, it is empty and `data` is NULL. */
typedef struct Text {
    char *data;
    uint32_t length, capacity;
} Text;

#define TRANSLATION_PRINTF(position) __attribute__((format(printf, position, (position) + 1)))

/* Calls `work` in the default floating-point mode. Returns S_OK, E_FAIL after an error, or E_OUTOFMEMORY. Runs nest. */
HRESULT translation_run(Translation *translation, void (*work)(void *context), void *context);

/* Hands the messages to the application (`messages` may be NULL), logs a failure of `method`, and frees everything.
 * Returns `result`. */
HRESULT translation_finish(Translation *translation, const char *method, HRESULT result, ID3DXBuffer **messages);
void translation_destroy(Translation *translation);

/* "file(line,column): error Xnnnn: reason". The report and the warning may also be made outside a run. */
_Noreturn void translation_fail(Translation *translation, SourceLocation where, int code, const char *format, ...)
    TRANSLATION_PRINTF(4);
void translation_report(Translation *translation, SourceLocation where, int code, const char *format, ...)
    TRANSLATION_PRINTF(4);
void translation_warn(Translation *translation, SourceLocation where, int code, const char *format, ...)
    TRANSLATION_PRINTF(4);

/* Ends the current run with the failure of an inner one, adding no message. */
_Noreturn void translation_abandon(Translation *translation, HRESULT failure);

/* Zeroed memory, never NULL. Only inside a run. */
void *translation_allocate(Translation *translation, size_t count, size_t size);
char *translation_copy(Translation *translation, const char *text, size_t length);
char *translation_format(Translation *translation, const char *format, ...) TRANSLATION_PRINTF(2);
void *translation_grow(Translation *translation, void *items, uint32_t count, uint32_t *capacity, size_t size);

TranslationMark translation_mark(const Translation *translation);
void translation_free_since(Translation *translation, TranslationMark mark);
void translation_forget_messages_since(Translation *translation, TranslationMark mark);

void text_append(Translation *translation, Text *text, const char *data, size_t length);

#define TRANSLATION_NEW(translation, Type, count) ((Type *)translation_allocate(translation, count, sizeof(Type)))

/* A growing array. The item must be evaluated without pushing to the same list. */
#define LIST(Type)                \
    struct {                      \
        Type *items;              \
        uint32_t count, capacity; \
    }
#define LIST_PUSH(translation, list, ...)                                                              \
    do {                                                                                               \
        if ((list).count == (list).capacity)                                                           \
            (list).items = translation_grow(translation, (list).items, (list).count, &(list).capacity, \
                                            sizeof(__typeof__(*(list).items)));                        \
        (list).items[(list).count] = (__VA_ARGS__);                                                    \
        (list).count++;                                                                                \
    } while (0)
