/* The trace: one line of the log for every call of every method, with its arguments and its result.
 *
 * An object that is made while the log is at the trace level gets a second vtable, generated from d3d9.h, whose methods
 * wrap the real ones. Other objects never come near this code, so the trace costs nothing when it is off. */
#pragma once

#include "d3d9/com/object.h"
#include "raster/base/text.h"

/* Whether new objects are traced, for the log or for the inspector. */
bool trace_is_on(void);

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
    void *object; /* gone, after a Release */
} TraceCall;

/* An argument or a result. A NULL type ends a list, or stands for void. */
typedef struct TraceValue {
    const char *type, *name; /* as d3d9.h spells them */
    const void *address;
} TraceValue;

static inline TraceCall trace_begin(void *iface, const char *method)
{
    const Object *object = iface;
    return (TraceCall){object->class, object->number, method, iface};
}

void trace_end(const TraceCall *call, const TraceValue *arguments, TraceValue result);

/* ---- In arguments.c ---- */

/* NULL if there is none of that name. */
const TraceValue *trace_find_argument(const TraceValue *arguments, const char *name);

/* `meaning` is as for names_append. */
void trace_append_words(Text *text, const char *meaning, const void *words, unsigned count);
void trace_append_object(Text *text, const Object *object);
/* False for a type that is not shown. */
bool trace_append_structure(Text *text, const char *type, const void *structure);

/* Appends one of a call's `arguments`, or its result. Outputs and arrays are followed only if the call succeeded. */
void trace_append_value(Text *text, const TraceCall *call, const TraceValue *arguments, const TraceValue *value,
                        bool succeeded);
