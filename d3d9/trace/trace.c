/* Writes a call's line. It comes when the call returns, so after the reason for a rejection. */
#include "d3d9/trace/trace.h"

#include <string.h>

#include "raster/base/fp_mode.h"
#include "raster/base/log.h"

/* IDirect3DDevice9 finds IDirect3DDevice9Ex, whose vtable begins with its own. */
const void *trace_vtable(const ObjectClass *class)
{
    const TraceInterface *entry = trace_interfaces;
    while (entry->name && strncmp(entry->name, class->name, strlen(class->name)) != 0)
        entry++;
    return entry->name ? entry->vtable : class->vtable;
}

static void describe_call(Text *line, const TraceCall *call, const TraceValue *arguments, TraceValue result)
{
    FP_MODE_SCOPE();
    const bool has_failed = result.type && !strcmp(result.type, "HRESULT") && FAILED(*(const HRESULT *)result.address);
    text_printf(line, "%s#%u::%s(", call->class->name, call->number, call->method);
    for (const TraceValue *argument = arguments; argument->type; argument++) {
        text_printf(line, "%s%s=", argument == arguments ? "" : ", ", argument->name);
        trace_append_value(line, call, arguments, argument, !has_failed);
    }
    text_printf(line, result.type ? ") = " : ")");
    if (result.type)
        trace_append_value(line, call, arguments, &result, true);
}

void trace_end(const TraceCall *call, const TraceValue *arguments, TraceValue result)
{
    if (!log_enabled(LOG_TRACE))
        return;
    Text line = {0};
    describe_call(&line, call, arguments, result);
    log_trace("%s", text_string(&line));
    text_free(&line);
}
