/* What a C program writes. It is compiled, never run. */
#include <Windows.h>
#include <d3dx9.h>
#include <soft9.h>
#include <windows.h>

typedef char long_is_32_bits[sizeof(LONG) == 4 && sizeof(HRESULT) == 4 && sizeof(DWORD) == 4 ? 1 : -1];

HRESULT draw(LPDIRECT3DDEVICE9 device, LPD3DXFONT font, LPDIRECT3DTEXTURE9 *texture)
{
    RECT area;
    D3DXMATRIXA16 world;
    SetRect(&area, 0, 0, 640, 480);
    D3DXMatrixIdentity(&world);
    if (FAILED(D3DXCreateTextureFromFile(device, TEXT("wall.png"), texture)))
        return E_FAIL;
    IDirect3DDevice9_SetTransform(device, D3DTS_WORLD, &world);
    IDirect3DDevice9_Clear(device, 0, NULL, D3DCLEAR_TARGET, D3DCOLOR_XRGB(0, 0, 64), 1.0f, 0);
    ID3DXFont_DrawTextW(font, NULL, L"wide", -1, &area, DT_CENTER | DT_NOCLIP, 0xffffffff);
    return device->lpVtbl->Present(device, NULL, NULL, NULL, NULL);
}
