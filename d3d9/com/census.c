/* The report of objects still alive. It names each as the trace does, so that its calls can be found there. */
#include "d3d9/com/census.h"

#include <soft9.h>

#include "d3d9/resource/buffer.h"
#include "d3d9/resource/texture.h"
#include "raster/base/fork.h"
#include "raster/base/log.h"
#include "raster/base/text.h"

static Mutex mutex = MUTEX_INIT;
static CensusEntry *entries;

/* A child of fork can use none of its parent's devices. */
IN_CHILD_OF_FORK(forget_parent)
{
    mutex = (Mutex)MUTEX_INIT;
    entries = nullptr;
}

void census_add(CensusEntry *entry, Object *object, Child *const *children)
{
    mutex_lock(&mutex);
    *entry = (CensusEntry){entries, object, children};
    entries = entry;
    mutex_unlock(&mutex);
}

void census_remove(CensusEntry *entry)
{
    mutex_lock(&mutex);
    CensusEntry **link = &entries;
    while (*link && *link != entry)
        link = &(*link)->next;
    if (*link)
        *link = entry->next;
    mutex_unlock(&mutex);
}

static void describe_resource(Text *text, const Resource *resource)
{
    if (resource->type == D3DRTYPE_VERTEXBUFFER || resource->type == D3DRTYPE_INDEXBUFFER) {
        text_printf(text, ": %u bytes", ((const Buffer *)resource)->size);
    } else {
        const Surface *top = ((const Texture *)resource)->surfaces;
        text_printf(text, ": %u x %u", top->width, top->height);
        if (resource->type == D3DRTYPE_VOLUMETEXTURE)
            text_printf(text, " x %u", top->depth);
        text_printf(text, " %s", top->format->name);
    }
    text_printf(text, " in %s", resource_pool_name(resource->pool));
}

/* Returns 1 if the application has the object, and 0 if only the device holds it. */
static unsigned report(const Object *object, const Resource *resource)
{
    const unsigned references = atomic_load(&object->references);
    if (references == 0)
        return 0;

    Text details = {};
    if (resource)
        describe_resource(&details, resource);
    if (resource && resource->type == D3DRTYPE_SURFACE)
        object = &((const Texture *)resource)->surfaces->resource.child.object;
    log_error("%s#%u is still alive with %u reference%s%s", object->class->name, object->number, references,
              references == 1 ? "" : "s", text_string(&details));
    text_free(&details);
    return 1;
}

unsigned soft9_report_live_objects(void)
{
    unsigned count = 0;
    mutex_lock(&mutex);
    for (const CensusEntry *entry = entries; entry; entry = entry->next) {
        for (Child *child = entry->children ? *entry->children : nullptr; child; child = child->next)
            count += report(&child->object, resource_from_child(child));
        count += report(entry->object, nullptr);
    }
    mutex_unlock(&mutex);
    return count;
}
