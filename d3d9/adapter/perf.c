/* The D3DPERF calls, with which a program names groups of its calls. They appear in the trace and the inspector. */
#include <d3d9.h>
#include <stdatomic.h>

#include "d3d9/inspect/inspect.h"
#include "raster/base/log.h"

enum { NAME_SIZE = 128 };

static atomic_int depth;

/* The trace is one line a call in plain ASCII, so anything else in a name becomes a question mark. */
static void trace(const char *function, const WCHAR *name)
{
    if (!log_enabled(LOG_TRACE))
        return;

    char text[NAME_SIZE] = "";
    for (int i = 0; name && name[i] && i < NAME_SIZE - 1; i++)
        text[i] = (char)(name[i] >= ' ' && name[i] <= '~' ? name[i] : '?');
    log_trace("%s(%s)", function, text);
}

int WINAPI D3DPERF_BeginEvent(D3DCOLOR colour, const WCHAR *name)
{
    trace(__func__, name);
    inspect_marker(INSPECT_BEGIN_GROUP, colour, name);
    return atomic_fetch_add(&depth, 1);
}

/* With no group open the answer is -1, and the depth stays 0. */
int WINAPI D3DPERF_EndEvent(void)
{
    trace(__func__, nullptr);
    inspect_marker(INSPECT_END_GROUP, 0, nullptr);
    int open = atomic_load(&depth);
    while (open > 0 && !atomic_compare_exchange_weak(&depth, &open, open - 1))
        continue;
    return open - 1;
}

void WINAPI D3DPERF_SetMarker(D3DCOLOR colour, const WCHAR *name)
{
    inspect_marker(INSPECT_MARKER, colour, name);
    trace(__func__, name);
}

void WINAPI D3DPERF_SetRegion(D3DCOLOR colour, const WCHAR *name)
{
    inspect_marker(INSPECT_MARKER, colour, name);
    trace(__func__, name);
}

/* The last three concern a profiler that is attached to the program. None is. */

BOOL WINAPI D3DPERF_QueryRepeatFrame(void)
{
    return FALSE;
}

void WINAPI D3DPERF_SetOptions(DWORD options)
{
}

DWORD WINAPI D3DPERF_GetStatus(void)
{
    return 0;
}
