/* Writes a call's line. It comes when the call returns, so after the reason for a rejection. */
#include "d3d9/trace/trace.h"

#include <string.h>

#include "d3d9/inspect/inspect.h"
#include "raster/base/fp_mode.h"
#include "raster/base/log.h"

bool trace_is_on(void)
{
    return log_enabled(LOG_TRACE) || inspect_is_on();
}

/* IDirect3DDevice9 finds IDirect3DDevice9Ex, whose vtable begins with its own. */
const void *trace_vtable(const ObjectClass *class)
{
    const TraceInterface *entry = trace_interfaces;
    while (entry->name && strncmp(entry->name, class->name, strlen(class->name)) != 0)
        entry++;
    return entry->name ? entry->vtable : class->vtable;
}

static bool has_failed(TraceValue result)
{
    return result.type && !strcmp(result.type, "HRESULT") && FAILED(*(const HRESULT *)result.address);
}

static void describe_call(Text *line, const TraceCall *call, const TraceValue *arguments, TraceValue result)
{
    FP_MODE_SCOPE();
    text_printf(line, "%s#%u::%s(", call->class->name, call->number, call->method);
    for (const TraceValue *argument = arguments; argument->type; argument++) {
        text_printf(line, "%s%s=", argument == arguments ? "" : ", ", argument->name);
        trace_append_value(line, call, arguments, argument, !has_failed(result));
    }
    text_printf(line, result.type ? ") = " : ")");
    if (result.type)
        trace_append_value(line, call, arguments, &result, true);
}

void trace_end(const TraceCall *call, const TraceValue *arguments, TraceValue result)
{
    if (!log_enabled(LOG_TRACE) && !inspect_is_recording())
        return;
    Text line = {};
    describe_call(&line, call, arguments, result);
    log_trace("%s", text_string(&line));
    if (inspect_is_recording())
        inspect_call(call, arguments, !has_failed(result), text_string(&line));
    text_free(&line);
}
