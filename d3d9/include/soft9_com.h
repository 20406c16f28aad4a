/* GUIDs, IUnknown and the macros that describe a COM interface, for systems other than Windows.
 *
 * One description gives a C structure with its table of methods and a C++ class with the same layout.
 * Include soft9_base.h or windows.h, not this file.
 */
#pragma once
#pragma GCC system_header

#include "soft9_windef.h"

SOFT9_BEGIN_API

#if !defined(SOFT9_HAVE_GUID) && !defined(GUID_DEFINED)
#define GUID_DEFINED
typedef struct _GUID {
    uint32_t Data1;
    uint16_t Data2, Data3;
    uint8_t Data4[8];
} GUID;
#endif
typedef GUID IID, CLSID, *LPGUID;
typedef const GUID *LPCGUID;

#define DEFINE_GUID SOFT9_DEFINE_GUID

#ifdef __cplusplus
#define REFGUID const GUID &
#define IsEqualGUID(a, b) (!memcmp(&(a), &(b), sizeof(GUID)))

extern "C++" {
#ifndef SOFT9_HAVE_GUID_OPERATORS
inline bool operator==(REFGUID a, REFGUID b)
{
    return IsEqualGUID(a, b);
}

inline bool operator!=(REFGUID a, REFGUID b)
{
    return !IsEqualGUID(a, b);
}
#endif

template <typename Interface> struct soft9_uuid;
template <typename Interface> struct soft9_uuid<Interface *> : soft9_uuid<Interface> {
};
template <typename Interface> struct soft9_uuid<const Interface> : soft9_uuid<Interface> {
};
}

#define IID_PPV_ARGS(out) __uuidof(**(out)), reinterpret_cast<void **>(out)
#define __uuidof(type_or_value) soft9_uuid<__typeof__(type_or_value)>::get()
#define __CRT_UUID_DECL(type, a, b, c, d0, d1, d2, d3, d4, d5, d6, d7)        \
    extern "C++" {                                                            \
    template <> struct soft9_uuid<type> {                                     \
        static REFGUID get()                                                  \
        {                                                                     \
            SOFT9_DEFINE_GUID(guid, a, b, c, d0, d1, d2, d3, d4, d5, d6, d7); \
            return guid;                                                      \
        }                                                                     \
    };                                                                        \
    }
#else
#define REFGUID const GUID *
#define IsEqualGUID(a, b) (!memcmp(a, b, sizeof(GUID)))
#define __CRT_UUID_DECL(type, a, b, c, d0, d1, d2, d3, d4, d5, d6, d7)
#endif
#define REFIID REFGUID
#define REFCLSID REFGUID
#define IsEqualIID IsEqualGUID

#define STDMETHODCALLTYPE
#define STDMETHODIMP HRESULT
#define STDMETHODIMP_(result) result
#if defined(__cplusplus) && !defined(CINTERFACE)
#define DECLARE_INTERFACE(type) struct type
#define DECLARE_INTERFACE_(type, base) struct type : public base
#define STDMETHOD_(result, method) virtual result method
#define THIS void
#define THIS_
#define PURE = 0
#else
#define DECLARE_INTERFACE(type)           \
    typedef struct type##Vtbl type##Vtbl; \
    __extension__ typedef struct type {   \
        const type##Vtbl *lpVtbl;         \
    } type;                               \
    struct type##Vtbl
#define DECLARE_INTERFACE_(type, base) DECLARE_INTERFACE(type)
#define STDMETHOD_(result, method) result(*method)
#define THIS INTERFACE *This
#define THIS_ INTERFACE *This,
#define PURE
#endif
#define STDMETHOD(method) STDMETHOD_(HRESULT, method)

#ifndef SOFT9_HAVE_IUNKNOWN
SOFT9_DEFINE_IID(IUnknown, 0x00000000, 0x0000, 0x0000, 0xc0, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x46);
SOFT9_DEFINE_GUID(GUID_NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

/* clang-format off */
#define INTERFACE IUnknown
DECLARE_INTERFACE(IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
};
#undef INTERFACE
/* clang-format on */
#endif

typedef IUnknown *LPUNKNOWN;
typedef struct IStream IStream;

SOFT9_END_API
