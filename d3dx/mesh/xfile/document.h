/* A .x file in memory: templates, which describe records, and a tree of objects, which are records with children.
 *
 * An object's data is its members back to back, without padding. A string stands in place, with its terminator.
 */
#pragma once

#include "d3dx/common/file.h"
#include "d3dx/common/scope.h"
#include "d3dx/mesh/names.h"
#include "raster/base/reader.h"
#include "raster/base/text.h"

enum { X_HEADER_SIZE = 16, X_MAX_MEMBERS = 256, X_MAX_DIMENSIONS = 4, X_MAX_TEMPLATE_DEPTH = 32, X_MAX_DEPTH = 512 };

typedef enum { X_UCHAR, X_CHAR, X_WORD, X_SWORD, X_DWORD, X_SDWORD, X_FLOAT, X_DOUBLE, X_STRING, X_RECORD } XKind;

static inline size_t x_number_size(XKind kind)
{
    return kind <= X_CHAR ? 1 : kind <= X_SWORD ? 2 : kind == X_DOUBLE ? 8 : 4;
}

typedef struct XTemplate XTemplate;

typedef struct {
    DWORD value; /* The length, or the number of the earlier member that holds it. */
    bool from_member;
} XDimension;

typedef struct {
    const char *name;
    XKind kind;
    const XTemplate *record;
    XDimension dimensions[X_MAX_DIMENSIONS];
    unsigned dimension_count;
} XMember;

struct XTemplate {
    const char *name;
    GUID id;
    const XMember *members;
    unsigned member_count;
    bool open;      /* To children. Which kinds it lists is not enforced, since exporters break those lists. */
    unsigned depth; /* Of records within it. */
    /* A record that is always `run_length` numbers of one kind is read in one step. Otherwise the kind is X_RECORD. */
    XKind run_kind;
    DWORD run_length;
    const XTemplate *earlier; /* In its document. */
};

/* A reference is a copy of the object that it names, apart from `next` and `is_reference`. */
typedef struct XObject {
    const XTemplate *type;
    const char *name; /* Empty if it has none. */
    GUID id;
    const uint8_t *data;
    size_t size, child_count;
    struct XObject *first_child, *last_child, *next;
    bool is_reference;
    bool is_instanced; /* A Frame refers to it, so at the top level it is only a definition. */
} XObject;

#define X_FOR_CHILDREN(child, parent) for (const XObject *child = (parent)->first_child; child; child = child->next)

typedef struct XDocument {
    Arena arena;
    const struct XDocument *known; /* Whose templates serve where this one has none. May be NULL. */
    Names templates, objects, objects_by_id;
    const XTemplate *latest_template;
    XObject root;
} XDocument;

/* The type of objects that were skipped for want of a template. */
extern const XTemplate x_unknown_template;

/* All of these give NULL for what is missing. Templates' names ignore case. */
const XTemplate *x_template_named(const XDocument *document, const char *name);
const XTemplate *x_template_with_id(const XDocument *document, const GUID *id);
/* By name, or by identifier if the name is empty. Of several, the latest. */
XObject *x_find_object(const XDocument *document, const char *name, const GUID *id);
const XObject *x_find_child(const XObject *parent, const char *type);

bool x_add_template(XDocument *document, XTemplate *type);
/* Copies the name, which may be NULL, and the data. NULL when memory is short. */
XObject *x_add_object(XDocument *document, XObject *parent, const XTemplate *type, const char *name, const void *data,
                      size_t size);
/* Lets x_find_object find it. */
bool x_index_object(XDocument *document, XObject *object);

static inline bool x_is(const XObject *object, const char *type)
{
    return text_equal_ignoring_case(object->type->name, type);
}

static inline bool x_has_id(const GUID *id)
{
    return !IsEqualGUID(id, &(GUID){});
}

typedef struct {
    char text[37];
} XGuidText;

XGuidText x_guid_text(const GUID *id);

/* How many items a member has, given the values of the members before it. Saturates. */
uint64_t x_member_length(const XMember *member, const DWORD *earlier_values);
/* A whole number of this kind, without its sign extended. */
DWORD x_load_integer(XKind kind, const uint8_t *bytes);

static inline Reader x_reader(const XObject *object)
{
    return reader_make(object->data, object->size);
}

/* Empty once the reader has failed. */
const char *x_read_string(Reader *reader);

typedef struct {
    const char *method, *label; /* For messages: the call, and what it calls the file. */
    bool skips_unknown;         /* Objects without a template are no error. */
} XParseOptions;

/* Adds a file's templates and objects to the document. */
HRESULT x_parse(XDocument *document, const void *bytes, size_t size, const XParseOptions *options);

/* Both append a whole file. The first writes the objects, and the templates that they use. */
HRESULT x_write(const char *method, const XDocument *document, D3DXF_FILEFORMAT format, Text *file);
HRESULT x_write_templates(const XDocument *document, Text *file);

/* MSZIP, between a file's body and what follows the header of a compressed one. */
HRESULT x_inflate(const XParseOptions *options, const uint8_t *bytes, size_t size, Text *body);
HRESULT x_deflate(const char *body, size_t size, Text *file);
