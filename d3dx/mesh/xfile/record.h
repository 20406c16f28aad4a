/* Putting an object of a standard template together, value by value. Running out of memory shows at x_record_add. */
#pragma once

#include "d3dx/mesh/xfile/file.h"

typedef struct {
    const char *method;
    XSaver *saver;
    Text data;
} XRecorder;

static inline void x_record_bytes(XRecorder *recorder, const void *bytes, size_t size)
{
    text_append(&recorder->data, bytes, size);
}

static inline void x_record_dword(XRecorder *recorder, DWORD value)
{
    x_record_bytes(recorder, &value, sizeof value);
}

/* NULL is the empty string. */
static inline void x_record_string(XRecorder *recorder, const char *string)
{
    x_record_bytes(recorder, string ? string : "", string ? strlen(string) + 1 : 1);
}

/* Makes an object of the values recorded since the last one. `object` may be NULL. */
static inline HRESULT x_record_add(XRecorder *recorder, XObject *parent, const char *type, const char *name,
                                   XObject **object)
{
    XDocument *document = &recorder->saver->document;
    XObject *added = recorder->data.failed ? nullptr
                                           : x_add_object(document, parent, x_template_named(document, type), name,
                                                          text_string(&recorder->data), text_length(&recorder->data));
    text_free(&recorder->data);
    if (object)
        *object = added;
    return added ? S_OK : E_OUTOFMEMORY;
}
