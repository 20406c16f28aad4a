/* The trace: one line of the log for every call of every method, with its arguments and its result.
 *
 * An object that is made while the log is at the trace level gets a second vtable, generated from d3d9.h, whose methods
 * wrap the real ones. Other objects never come near this code, so the trace costs nothing when it is off. */
#pragma once

#include "d3d9/com/object.h"
#include "raster/base/text.h"

/* The tracing vtable for objects of a class. */
const void *trace_vtable(const ObjectClass *class);

/* ---- For the generated code ---- */

typedef struct TraceInterface {
    const char *name;
    const void *vtable;
} TraceInterface;

/* Ends with a NULL name. An interface that another extends has no entry of its own. */
extern const TraceInterface trace_interfaces[];

/* Taken before the call, which may destroy the object. */
typedef struct TraceCall {
    const ObjectClass *class;
    unsigned number;
    const char *method;
} TraceCall;

/* An argument or a result. A NULL type ends a list, or stands for void. */
typedef struct TraceValue {
    const char *type, *name; /* as d3d9.h spells them */
    const void *address;
} TraceValue;

static inline TraceCall trace_begin(const void *iface, const char *method)
{
    const Object *object = iface;
    return (TraceCall){object->class, object->number, method};
}

void trace_end(const TraceCall *call, const TraceValue *arguments, TraceValue result);

/* ---- In arguments.c ---- */

/* Appends one of a call's `arguments`, or its result. Outputs and arrays are followed only if the call succeeded. */
void trace_append_value(Text *text, const TraceCall *call, const TraceValue *arguments, const TraceValue *value,
                        bool succeeded);
