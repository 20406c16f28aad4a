/* A port that has Windows types of its own, written its own way. It is compiled as C and as C++, never run. */
#include <stdint.h>

#define WINAPI
#define TRUE (1)
#define MAX_PATH 4096
#define S_OK 0
#define FAILED(hr) ((hr) < 0)
#define ZeroMemory(p, n) memset((p), 0, (n))
#define DT_CENTER 1

typedef int BOOL;
typedef unsigned int DWORD, UINT;
typedef int32_t LONG, HRESULT;
__extension__ typedef long long LONGLONG, INT64;
__extension__ typedef unsigned long long ULONGLONG, UINT64;
typedef struct SDL_Window *HWND;
typedef struct {
    LONG left, top, right, bottom;
} RECT;
typedef struct GUID {
    DWORD Data1;
    unsigned short Data2, Data3;
    unsigned char Data4[8];
} GUID;
void SetRect(RECT *rect, int left, int top, int right, int bottom);

#define SOFT9_HAVE_LONGLONG
#define SOFT9_HAVE_HWND
#define SOFT9_HAVE_RECT
#define SOFT9_HAVE_GUID
#include <d3dx9.h>

HRESULT present(IDirect3DDevice9 *device, struct SDL_Window *window)
{
    RECT area;
    SetRect(&area, 0, 0, 640, 480);
    return IDirect3DDevice9_Present(device, &area, &area, window, NULL);
}
