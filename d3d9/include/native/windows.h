/* The part of windows.h that Direct3D programs use, for systems other than Windows.
 * No other header of soft9 includes this one, so a port may have a windows.h of its own instead.
 * It is installed as Windows.h too, which `#pragma once` would take for another file. */
#ifndef SOFT9_WINDOWS_H
#define SOFT9_WINDOWS_H

#include "soft9_base.h"

typedef UINT_PTR WPARAM;
typedef LONG_PTR LPARAM, LRESULT;

#ifndef __stdcall
#define __stdcall
#endif
#ifndef __cdecl
#define __cdecl
#endif
#ifndef FORCEINLINE
#define FORCEINLINE inline __attribute__((always_inline))
#endif
#ifndef _T
#define _T TEXT
#endif

static inline int lstrlenA(const char *text)
{
    return text ? (int)strlen(text) : 0;
}

static inline BOOL SetRect(RECT *rect, int left, int top, int right, int bottom)
{
    const RECT value = {left, top, right, bottom};
    *rect = value;
    return TRUE;
}

static inline BOOL SetRectEmpty(RECT *rect)
{
    return SetRect(rect, 0, 0, 0, 0);
}

static inline BOOL OffsetRect(RECT *rect, int x, int y)
{
    return SetRect(rect, rect->left + x, rect->top + y, rect->right + x, rect->bottom + y);
}

static inline BOOL InflateRect(RECT *rect, int x, int y)
{
    return SetRect(rect, rect->left - x, rect->top - y, rect->right + x, rect->bottom + y);
}

static inline BOOL IsRectEmpty(const RECT *rect)
{
    return rect->left >= rect->right || rect->top >= rect->bottom;
}

static inline BOOL PtInRect(const RECT *rect, POINT point)
{
    return point.x >= rect->left && point.x < rect->right && point.y >= rect->top && point.y < rect->bottom;
}

#endif
