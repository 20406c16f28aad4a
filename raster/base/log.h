/* The log: one line a message, on stderr or to a sink.
 *
 * A rejected call is a warning that names the method, the argument and the rule:
 *
 *     REJECT_IF(!width, D3DERR_INVALIDCALL, "Width is 0; it must be at least 1");
 *
 * The method is the enclosing function, so a COM method is named like `device_CreateTexture`, which the log prints
 * as device::CreateTexture. A helper that checks on a method's behalf is passed its __func__ and uses REJECT_IF_IN.
 */
#pragma once

#include "raster/base/macros.h"

#include <stdint.h>

typedef enum { LOG_OFF, LOG_ERROR, LOG_WARN, LOG_TRACE } LogLevel;

/* Called on the thread that logs, one call at a time. It must not call into soft9. */
typedef void LogSink(void *context, unsigned level, const char *line);

/* The sink receives the messages up to `level`, whatever SOFT9_LOG lets through to stderr. NULL removes it. */
void log_set_sink(LogSink *sink, void *context, LogLevel level);

bool log_enabled(LogLevel level);
void log_message(LogLevel level, const char *format, ...) PRINTF_LIKE(2, 3);

#define log_error(...) log_message(LOG_ERROR, __VA_ARGS__)
#define log_warn(...) log_message(LOG_WARN, __VA_ARGS__)
#define log_trace(...) (UNLIKELY(log_enabled(LOG_TRACE)) ? log_message(LOG_TRACE, __VA_ARGS__) : (void)0)

void log_rejection(const char *method, int32_t result, const char *format, ...) PRINTF_LIKE(3, 4) __attribute__((cold));

/* Logs the reason and has the value `result`, which is evaluated twice. */
#define REJECT_IN(method, result, ...) (log_rejection(method, result, __VA_ARGS__), (result))
#define REJECT(result, ...) REJECT_IN(__func__, result, __VA_ARGS__)

#define REJECT_IF_IN(method, condition, result, ...)       \
    do {                                                   \
        if (UNLIKELY(condition))                           \
            return REJECT_IN(method, result, __VA_ARGS__); \
    } while (0)
#define REJECT_IF(condition, result, ...) REJECT_IF_IN(__func__, condition, result, __VA_ARGS__)

/* Where messages go. Each library has its own, and D3DX switches to that of a soft9 device when it meets one. */
typedef struct {
    bool (*enabled)(LogLevel level);
    void (*write)(LogLevel level, const char *line);
} LogOutput;

extern const LogOutput log_own_output;
void log_use_output(const LogOutput *output);
