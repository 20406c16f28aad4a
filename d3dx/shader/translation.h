/* What the preprocessor, the assembler and the HLSL compiler share while they work on one source: memory that is
 * freed all at once, the list of messages, and a way out.
 *
 * Work runs inside translation_run. There an error or a failed allocation does not return: it ends the run, and
 * nothing leaks because everything lives in the translation's memory. */
#pragma once

#include "raster/base/arena.h"
#include "raster/base/text.h"

#include <d3dx9.h>
#include <setjmp.h>
#include <stdint.h>

#define TRANSLATION_MAX_MEMORY ((size_t)512 << 20)

typedef struct SourceLocation {
    const char *file;
    uint32_t line, column; /* from 1; line 0 is nowhere in particular */
} SourceLocation;

/* A zeroed Translation is ready for use. */
typedef struct Translation {
    Arena memory;
    Text messages;
    unsigned warning_count;
    jmp_buf *escape;
    HRESULT failure;
} Translation;

/* Calls `work` in soft9's floating-point mode. Returns S_OK, E_FAIL after an error, or E_OUTOFMEMORY. Runs nest. */
HRESULT translation_run(Translation *translation, void (*work)(void *context), void *context);

/* The same, but what the work allocates is freed when it ends. */
HRESULT translation_run_scratch(Translation *translation, void (*work)(void *context), void *context);

/* Hands the messages to the application (`messages` may be NULL), logs a failure of `method`, and frees everything.
 * Returns `result`. */
HRESULT translation_finish(Translation *translation, const char *method, HRESULT result, ID3DXBuffer **messages);
void translation_destroy(Translation *translation);

/* "file(line,column): error Xnnnn: reason". The report and the warning may also be made outside a run. */
[[noreturn]] void translation_fail(Translation *translation, SourceLocation where, int code, const char *format, ...)
    PRINTF_LIKE(4, 5);
void translation_report(Translation *translation, SourceLocation where, int code, const char *format, ...)
    PRINTF_LIKE(4, 5);
void translation_warn(Translation *translation, SourceLocation where, int code, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Takes back the messages that follow the first `length` characters. */
void translation_truncate_messages(Translation *translation, size_t length);

/* Ends the current run with this result, adding no message. */
[[noreturn]] void translation_abandon(Translation *translation, HRESULT failure);

/* Zeroed memory, never NULL. Only inside a run. */
void *translation_allocate(Translation *translation, size_t count, size_t size);
char *translation_copy(Translation *translation, const char *text, size_t length);
char *translation_format(Translation *translation, const char *format, ...) PRINTF_LIKE(2, 3);
void *translation_grow(Translation *translation, void *items, uint32_t count, uint32_t *capacity, size_t size);

#define TRANSLATION_NEW(translation, Type, count) ((Type *)translation_allocate(translation, count, sizeof(Type)))

/* A growing array in the translation's memory. Evaluating the item must not push to the same list. */
#define LIST(Type)                \
    struct {                      \
        Type *items;              \
        uint32_t count, capacity; \
    }
#define LIST_PUSH(translation, list, ...)                                                              \
    do {                                                                                               \
        if ((list).count == (list).capacity)                                                           \
            (list).items = translation_grow(translation, (list).items, (list).count, &(list).capacity, \
                                            sizeof(typeof(*(list).items)));                            \
        (list).items[(list).count] = (__VA_ARGS__);                                                    \
        (list).count++;                                                                                \
    } while (0)

/* Bytes in the translation's memory. After an append, even of nothing, a NUL follows them. */
typedef LIST(char) Characters;

void characters_append(Translation *translation, Characters *characters, const void *bytes, size_t length);
