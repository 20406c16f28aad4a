/* A message is formatted only if someone will read it, on the stack, so logging works when memory has run out. */
#include "raster/base/log.h"

#include "raster/base/env.h"
#include "raster/base/fork.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>

enum { LINE_SIZE = 1024 };

static struct {
    Mutex lock;
    LogSink *function;
    void *context;
    _Atomic LogLevel level;
} sink = {.lock = MUTEX_INIT};

IN_CHILD_OF_FORK(free_lock)
{
    sink.lock = (Mutex)MUTEX_INIT;
}

static bool own_enabled(LogLevel level)
{
    return level <= sink.level || level <= env_get()->log;
}

static void own_write(LogLevel level, const char *line)
{
    static const char *const names[] = {[LOG_ERROR] = "error", [LOG_WARN] = "warn", [LOG_TRACE] = "trace"};
    mutex_lock(&sink.lock);
    if (level <= env_get()->log)
        fprintf(stderr, "soft9: %s: %s\n", names[level], line);
    if (level <= sink.level)
        sink.function(sink.context, level, line);
    mutex_unlock(&sink.lock);
}

const LogOutput log_own_output = {own_enabled, own_write};
static const LogOutput *_Atomic current_output = &log_own_output;

void log_use_output(const LogOutput *output)
{
    current_output = output;
}

void log_set_sink(LogSink *function, void *context, LogLevel level)
{
    mutex_lock(&sink.lock);
    sink.function = function;
    sink.context = context;
    sink.level = function ? level : LOG_OFF;
    mutex_unlock(&sink.lock);
}

bool log_enabled(LogLevel level)
{
    return atomic_load(&current_output)->enabled(level);
}

void log_message(LogLevel level, const char *format, ...)
{
    if (!log_enabled(level))
        return;
    char line[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    atomic_load(&current_output)->write(level, line);
}

static const char *result_name(uint32_t result)
{
    static const struct {
        uint32_t result;
        const char *name;
    } names[] = {
        {0x80004001, "E_NOTIMPL"},
        {0x80004002, "E_NOINTERFACE"},
        {0x80004003, "E_POINTER"},
        {0x80004005, "E_FAIL"},
        {0x8007000e, "E_OUTOFMEMORY"},
        {0x80070057, "E_INVALIDARG"},
        {0x8876017c, "D3DERR_OUTOFVIDEOMEMORY"},
        {0x8876021c, "D3DERR_WASSTILLDRAWING"},
        {0x88760866, "D3DERR_NOTFOUND"},
        {0x88760867, "D3DERR_MOREDATA"},
        {0x88760868, "D3DERR_DEVICELOST"},
        {0x88760869, "D3DERR_DEVICENOTRESET"},
        {0x8876086a, "D3DERR_NOTAVAILABLE"},
        {0x8876086c, "D3DERR_INVALIDCALL"},
        {0x88760b59, "D3DXERR_INVALIDDATA"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].result == result)
            return names[i].name;
    return nullptr;
}

/* The underscore of a name like `device_CreateTexture`, or NULL. */
static const char *find_method_separator(const char *name)
{
    for (; *name; name++)
        if (name[0] == '_' && name[1] >= 'A' && name[1] <= 'Z')
            return name;
    return nullptr;
}

void log_rejection(const char *method, int32_t result, const char *format, ...)
{
    if (!log_enabled(LOG_WARN))
        return;
    char reason[LINE_SIZE - 128], number[16];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);

    snprintf(number, sizeof number, "0x%08x", (unsigned)result);
    const char *name = result_name((uint32_t)result), *separator = find_method_separator(method);
    if (separator)
        log_warn("%.*s::%s: %s (%s)", (int)(separator - method), method, separator + 1, reason, name ? name : number);
    else
        log_warn("%s: %s (%s)", method, reason, name ? name : number);
}
