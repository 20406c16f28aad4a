/* The bounded string copies that Direct3D programs build their paths with, for systems other than Windows. */
#pragma once

#include "soft9_base.h"

#include <errno.h>

#define STRSAFE_E_INSUFFICIENT_BUFFER ((HRESULT)0x8007007a)

/* These two cut a string that does not fit. */

static inline HRESULT StringCchCopyA(char *to, size_t room, const char *from)
{
    const size_t length = strlen(from), kept = length < room ? length : room - 1;
    if (!room)
        return E_INVALIDARG;
    memcpy(to, from, kept);
    to[kept] = 0;
    return kept == length ? S_OK : STRSAFE_E_INSUFFICIENT_BUFFER;
}

static inline HRESULT StringCchCatA(char *to, size_t room, const char *from)
{
    const size_t used = strlen(to);
    return used < room ? StringCchCopyA(to + used, room - used, from) : E_INVALIDARG;
}

/* These two, which Windows has in string.h, leave an empty string instead. */

static inline int strcat_s(char *to, size_t room, const char *from)
{
    if (SUCCEEDED(StringCchCatA(to, room, from)))
        return 0;
    StringCchCopyA(to, room, "");
    return ERANGE;
}

static inline int strcpy_s(char *to, size_t room, const char *from)
{
    return FAILED(StringCchCopyA(to, room, "")) ? EINVAL : strcat_s(to, room, from);
}
