/* What every public header of soft9 stands on: the Windows types, COM, and the call macros.
 *
 * On Windows the types are the system's. Elsewhere they are ours.
 */
#pragma once

#ifdef __cplusplus
#define SOFT9_BEGIN_C extern "C" {
#define SOFT9_END_C }
#else
#define SOFT9_BEGIN_C
#define SOFT9_END_C
#endif

/* Direct3D's structures have nameless members, which the older language standards lack. */
#if defined(__clang__)
#define SOFT9_ALLOW_EXTENSIONS \
    _Pragma("GCC diagnostic ignored \"-Wpedantic\"") _Pragma("GCC diagnostic ignored \"-Wtypedef-redefinition\"")
#else
#define SOFT9_ALLOW_EXTENSIONS _Pragma("GCC diagnostic ignored \"-Wpedantic\"")
#endif

/* A header's declarations stand between these two. The libraries export the functions there, and no others. */
#define SOFT9_BEGIN_API \
    _Pragma("GCC visibility push(default)") _Pragma("GCC diagnostic push") SOFT9_ALLOW_EXTENSIONS SOFT9_BEGIN_C
#define SOFT9_END_API SOFT9_END_C _Pragma("GCC diagnostic pop") _Pragma("GCC visibility pop")

#define SOFT9_IUNKNOWN_METHODS                                       \
    STDMETHOD(QueryInterface)(THIS_ REFIID iid, void **object) PURE; \
    STDMETHOD_(ULONG, AddRef)(THIS) PURE;                            \
    STDMETHOD_(ULONG, Release)(THIS) PURE;

/* GUIDs are constants of each source file that uses them, so a program needs no dxguid library. */
#define SOFT9_DEFINE_GUID(name, a, b, c, d0, d1, d2, d3, d4, d5, d6, d7) \
    static const GUID name __attribute__((unused)) = {a, b, c, {d0, d1, d2, d3, d4, d5, d6, d7}}

/* Defines IID_<type> and, in C++, what __uuidof(type) gives. */
#define SOFT9_DEFINE_IID(type, a, b, c, d0, d1, d2, d3, d4, d5, d6, d7) \
    struct type;                                                        \
    __CRT_UUID_DECL(type, a, b, c, d0, d1, d2, d3, d4, d5, d6, d7)      \
    SOFT9_DEFINE_GUID(IID_##type, a, b, c, d0, d1, d2, d3, d4, d5, d6, d7)

#ifdef _WIN32
#include <objbase.h>
#include <windows.h>
#else
#include "soft9_com.h"
#include "soft9_wingdi.h"
#endif

#include "soft9_calls.h"
