/* The Windows types, macros and result codes that Direct3D and D3DX are written in, for other systems.
 *
 * LONG, ULONG, DWORD and HRESULT are 32 bits. WCHAR is wchar_t, so that L"..." works. An HWND is an SDL_Window *.
 * Include soft9_base.h or windows.h, not this file.
 *
 * A port that has a Windows shim of its own includes that first. Macros and scalar types may be defined on both
 * sides. For each other type that the shim has, it defines SOFT9_HAVE_ and the name, as in SOFT9_HAVE_RECT.
 */
#pragma once
#pragma GCC system_header

#include <stddef.h>
#include <stdint.h>
#include <string.h>

SOFT9_BEGIN_API

#define WINAPI
#define CALLBACK
#define APIENTRY
#define FAR
#define CONST const
#define VOID void
#ifndef TRUE
#define TRUE 1
#endif
#ifndef FALSE
#define FALSE 0
#endif
#define MAX_PATH 260

typedef char CHAR, *LPSTR;
typedef const char *LPCSTR;
typedef wchar_t WCHAR, *LPWSTR;
typedef const wchar_t *LPCWSTR;
typedef uint8_t BYTE, UCHAR, UINT8, BOOLEAN, *LPBYTE, *PBYTE;
typedef int8_t INT8;
typedef int16_t SHORT, INT16;
typedef uint16_t WORD, USHORT, UINT16, *LPWORD;
typedef int32_t BOOL, INT, INT32, LONG, HRESULT, *LPBOOL, *LPINT, *LPLONG;
typedef uint32_t UINT, UINT32, DWORD, ULONG, COLORREF, *LPDWORD, *PDWORD;
typedef intptr_t INT_PTR, LONG_PTR;
typedef uintptr_t UINT_PTR, ULONG_PTR, DWORD_PTR;
typedef size_t SIZE_T;
typedef float FLOAT;
typedef double DOUBLE;
typedef void *PVOID, *LPVOID;
typedef const void *LPCVOID;
typedef void *HANDLE;

#ifndef SOFT9_HAVE_LONGLONG
typedef int64_t LONGLONG, INT64;
typedef uint64_t ULONGLONG, UINT64, DWORD64;
#endif

#ifndef SOFT9_HAVE_HWND
typedef HANDLE HWND;
#endif

#ifndef SOFT9_HAVE_HDC
typedef HANDLE HDC, HMONITOR, HMODULE, HINSTANCE, HFONT;
#endif

#ifdef UNICODE
typedef WCHAR TCHAR;
#define TEXT(text) L##text
#else
typedef CHAR TCHAR;
#define TEXT(text) text
#endif
typedef TCHAR *LPTSTR;
typedef const TCHAR *LPCTSTR;

#ifndef SOFT9_HAVE_LARGE_INTEGER
typedef union _LARGE_INTEGER {
    struct {
        DWORD LowPart;
        LONG HighPart;
    };
    struct {
        DWORD LowPart;
        LONG HighPart;
    } u;
    LONGLONG QuadPart;
} LARGE_INTEGER;
#endif

#ifndef SOFT9_HAVE_LUID
typedef struct _LUID {
    DWORD LowPart;
    LONG HighPart;
} LUID;
#endif

#ifndef SOFT9_HAVE_RECT
typedef struct tagRECT {
    LONG left, top, right, bottom;
} RECT;
#endif
typedef RECT *PRECT, *LPRECT;
typedef const RECT *LPCRECT;

#ifndef SOFT9_HAVE_POINT
typedef struct tagPOINT {
    LONG x, y;
} POINT;
#endif
typedef POINT *LPPOINT;

#ifndef SOFT9_HAVE_SIZE
typedef struct tagSIZE {
    LONG cx, cy;
} SIZE;
#endif
typedef SIZE *LPSIZE;

#ifndef SOFT9_HAVE_PALETTEENTRY
typedef struct tagPALETTEENTRY {
    BYTE peRed, peGreen, peBlue, peFlags;
} PALETTEENTRY;
#endif
typedef PALETTEENTRY *LPPALETTEENTRY;

#ifndef SOFT9_HAVE_RGNDATA
typedef struct _RGNDATAHEADER {
    DWORD dwSize, iType, nCount, nRgnSize;
    RECT rcBound;
} RGNDATAHEADER;

typedef struct _RGNDATA {
    RGNDATAHEADER rdh;
    char Buffer[1];
} RGNDATA, *LPRGNDATA;
#endif

#define LOBYTE(value) ((BYTE)((DWORD_PTR)(value) & 0xff))
#define HIBYTE(value) LOBYTE((DWORD_PTR)(value) >> 8)
#define MAKEWORD(low, high) ((WORD)(LOBYTE(low) | LOBYTE(high) << 8))
#define MAKELONG(low, high) ((LONG)(LOWORD(low) | (DWORD)LOWORD(high) << 16))
#define LOWORD(value) ((WORD)((DWORD_PTR)(value) & 0xffff))
#define HIWORD(value) ((WORD)(((DWORD_PTR)(value) >> 16) & 0xffff))
#define ZeroMemory(to, size) memset(to, 0, size)
#define CopyMemory(to, from, size) memcpy(to, from, size)
#define MoveMemory(to, from, size) memmove(to, from, size)
#define FillMemory(to, size, value) memset(to, value, size)
#define ARRAYSIZE(array) (sizeof(array) / sizeof((array)[0]))
#define UNREFERENCED_PARAMETER(name) ((void)(name))

#define SUCCEEDED(result) ((HRESULT)(result) >= 0)
#define FAILED(result) ((HRESULT)(result) < 0)
#define MAKE_HRESULT(severity, facility, code) \
    ((HRESULT)(((DWORD)(severity) << 31) | ((DWORD)(facility) << 16) | (DWORD)(code)))
#define HRESULT_FROM_WIN32(error) ((HRESULT)(error) <= 0 ? (HRESULT)(error) : MAKE_HRESULT(1, 7, (error) & 0xffff))

#define HRESULT_CODE(result) ((result) & 0xffff)
#define HRESULT_FACILITY(result) (((result) >> 16) & 0x1fff)

#define S_OK ((HRESULT)0)
#define S_FALSE ((HRESULT)1)
#define E_NOTIMPL ((HRESULT)0x80004001)
#define E_NOINTERFACE ((HRESULT)0x80004002)
#define E_POINTER ((HRESULT)0x80004003)
#define E_ABORT ((HRESULT)0x80004004)
#define E_FAIL ((HRESULT)0x80004005)
#define E_UNEXPECTED ((HRESULT)0x8000ffff)
#define E_ACCESSDENIED ((HRESULT)0x80070005)
#define E_HANDLE ((HRESULT)0x80070006)
#define E_OUTOFMEMORY ((HRESULT)0x8007000e)
#define E_INVALIDARG ((HRESULT)0x80070057)

#define ERROR_FILE_NOT_FOUND 2
#define ERROR_PATH_NOT_FOUND 3
#define ERROR_ACCESS_DENIED 5
#define ERROR_MORE_DATA 234

SOFT9_END_API
