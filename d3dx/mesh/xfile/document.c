/* Building a document and finding things in it. */
#include "d3dx/mesh/xfile/document.h"

#include <stdio.h>

const XTemplate x_unknown_template = {.name = "", .open = true};

/* Old exporters use this name, in just this case, for IndexedColor. */
static const XMember index_color_members[] = {{"index", X_DWORD}, {"color", X_FLOAT, nullptr, {{4}}, 1}};
static const XTemplate index_color = {
    .name = "indexColor", .members = index_color_members, .member_count = 2, .run_kind = X_RECORD, .run_length = 5};

const XTemplate *x_template_named(const XDocument *document, const char *name)
{
    for (; document; document = document->known) {
        const XTemplate *type = names_look_up(&document->templates, name);
        if (type)
            return type;
    }
    return strcmp(name, index_color.name) ? nullptr : &index_color;
}

const XTemplate *x_template_with_id(const XDocument *document, const GUID *id)
{
    for (; document; document = document->known)
        for (const XTemplate *type = document->latest_template; type; type = type->earlier)
            if (IsEqualGUID(&type->id, id))
                return type;
    return nullptr;
}

bool x_add_template(XDocument *document, XTemplate *type)
{
    document->templates.ignores_case = true;
    if (!names_set(&document->templates, &document->arena, type->name, type))
        return false;
    type->earlier = document->latest_template;
    document->latest_template = type;
    return true;
}

XGuidText x_guid_text(const GUID *id)
{
    XGuidText result;
    const uint8_t *tail = id->Data4;
    snprintf(result.text, sizeof result.text, "%08x-%04x-%04x-%02x%02x-%02x%02x%02x%02x%02x%02x", (unsigned)id->Data1,
             id->Data2, id->Data3, tail[0], tail[1], tail[2], tail[3], tail[4], tail[5], tail[6], tail[7]);
    return result;
}

XObject *x_find_object(const XDocument *document, const char *name, const GUID *id)
{
    return *name ? names_look_up(&document->objects, name)
                 : names_look_up(&document->objects_by_id, x_guid_text(id).text);
}

const XObject *x_find_child(const XObject *parent, const char *type)
{
    X_FOR_CHILDREN (child, parent)
        if (x_is(child, type))
            return child;
    return nullptr;
}

XObject *x_add_object(XDocument *document, XObject *parent, const XTemplate *type, const char *name, const void *data,
                      size_t size)
{
    XObject *object = ARENA_NEW(&document->arena, XObject);
    if (!object)
        return nullptr;
    *object = (XObject){
        .type = type,
        .name = name ? arena_copy_text(&document->arena, name, strlen(name)) : "",
        .data = arena_copy(&document->arena, size ? data : "", size),
        .size = size,
    };
    if (!object->name || !object->data)
        return nullptr;
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = object;
    parent->last_child = object;
    parent->child_count++;
    return object;
}

bool x_index_object(XDocument *document, XObject *object)
{
    if (*object->name && !names_set(&document->objects, &document->arena, object->name, object))
        return false;
    if (!x_has_id(&object->id))
        return true;
    const char *key = arena_copy(&document->arena, x_guid_text(&object->id).text, sizeof(XGuidText));
    return key && names_set(&document->objects_by_id, &document->arena, key, object);
}

uint64_t x_member_length(const XMember *member, const DWORD *earlier_values)
{
    uint64_t length = 1;
    for (unsigned i = 0; i < member->dimension_count; i++) {
        XDimension dimension = member->dimensions[i];
        length *= dimension.from_member ? earlier_values[dimension.value] : dimension.value;
        length = MIN(length, UINT32_MAX);
    }
    return length;
}

DWORD x_load_integer(XKind kind, const uint8_t *bytes)
{
    Reader reader = reader_make(bytes, x_number_size(kind));
    return kind <= X_CHAR ? reader_u8(&reader) : kind <= X_SWORD ? reader_u16(&reader) : reader_u32(&reader);
}

const char *x_read_string(Reader *reader)
{
    size_t left = reader_left(reader);
    const char *string =
        (const char *)reader_take(reader, left ? strnlen((const char *)reader->bytes + reader->position, left) + 1 : 1);
    return string ? string : "";
}
