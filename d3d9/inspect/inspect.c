/* Counts frames, and takes down the calls of the one that is inspected. */
#include "d3d9/inspect/inspect.h"

#include "d3d9/inspect/inspector.h"
#include "raster/base/fork.h"
#include "raster/base/fp_mode.h"
#include "raster/base/unicode.h"

static Mutex lock = MUTEX_INIT;
static Inspector inspector;
static atomic_uint presented;

/* What has been recorded so far concerns the parent's devices. */
IN_CHILD_OF_FORK(forget_parent)
{
    lock = (Mutex)MUTEX_INIT;
    inspector = (Inspector){};
}

bool inspect_is_recording(void)
{
    return inspect_is_on() && presented + 1 == MAX(env_get()->last_frame, 1);
}

/* Takes the lock if the frame is being recorded, and no other thread ends it first. */
static bool enter(void)
{
    if (!inspect_is_recording())
        return false;
    mutex_lock(&lock);
    if (inspect_is_recording())
        return true;
    mutex_unlock(&lock);
    return false;
}

bool inspect_draw(Device *device, const RasterDraw *draw)
{
    if (!enter())
        return raster_draw(device->raster, &device->recorder->raster, draw);
    const bool queued = inspect_and_draw(&inspector, device, draw);
    mutex_unlock(&lock);
    return queued;
}

void inspect_present(Device *device, Surface *back_buffer)
{
    FP_MODE_SCOPE();
    mutex_lock(&lock);
    if (inspect_is_recording()) {
        const Env *env = env_get();
        Text members = {};
        inspector.report.header.width = back_buffer->width;
        inspector.report.header.height = back_buffer->height;
        text_printf(&members, ",\"frame\":%u,\"image\":%u", presented + 1, images_conclude(&inspector, back_buffer));
        if (env->inspect_x >= 0)
            text_printf(&members, ",\"pixel\":[%d,%d]", env->inspect_x, env->inspect_y);
        report_line(&inspector.report, "present", &members);
        images_free(&inspector);
        probes_free(&inspector);
        array_free(&inspector.marks);
        report_finish(&inspector.report, env->inspect);
    }
    presented++;
    mutex_unlock(&lock);
}

static void add_text(const char *type, const char *text)
{
    if (!enter())
        return;
    Text members = {};
    report_string(&members, "text", text);
    report_line(&inspector.report, type, &members);
    mutex_unlock(&lock);
}

void inspect_rejection(const char *reason)
{
    add_text("rejection", reason);
}

static Surface *surface_argument(const TraceValue *arguments, const char *name)
{
    return *(Surface *const *)trace_find_argument(arguments, name)->address;
}

/* The calls besides draws that can change a target. Those that name one make it worth following. */
static void follow_effects(const TraceCall *call, const TraceValue *arguments)
{
    static const struct {
        const char *method, *target;
    } writers[] = {{"Clear"},         {"StretchRect", "target"}, {"ColorFill", "surface"},
                   {"UpdateSurface"}, {"UpdateTexture"},         {"UnlockRect"},
                   {"ReleaseDC"}};
    size_t row = 0;
    while (row < COUNT_OF(writers) && strcmp(writers[row].method, call->method) != 0)
        row++;
    if (row == COUNT_OF(writers))
        return;

    Device *device = call->class->vtable == &device_vtable ? call->object : ((Child *)call->object)->device;
    FP_MODE_SCOPE();
    gate_lock(&device->gate);
    if (enter()) {
        images_catch_up(&inspector, device);
        if (writers[row].target)
            images_follow(&inspector, surface_argument(arguments, writers[row].target));
        for (int i = 0; row == 0 && i <= DEVICE_MAX_TARGETS; i++)
            images_follow(&inspector, i < DEVICE_MAX_TARGETS ? device->targets[i] : device->depth_stencil);
        mutex_unlock(&lock);
    }
    gate_unlock(&device->gate);
}

void inspect_call(const TraceCall *call, const TraceValue *arguments, bool succeeded, const char *line)
{
    if (succeeded)
        follow_effects(call, arguments);
    add_text("call", line);
}

void inspect_marker(InspectMarker kind, D3DCOLOR colour, const WCHAR *name)
{
    static const char *const types[] = {"begin", "end", "marker"};
    if (!enter())
        return;
    char *text = unicode_from_wide(name ? name : L"");
    Text members = {.failed = !text};
    text_printf(&members, ",\"colour\":%u", (unsigned)colour & 0xffffff);
    report_string(&members, "text", text ? text : "");
    report_line(&inspector.report, types[kind], &members);
    free(text);
    mutex_unlock(&lock);
}
