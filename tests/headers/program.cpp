/* What a C++ program writes. It is compiled, never run. */
#include <Windows.h>
#include <d3dx9.h>
#include <soft9.h>

struct Includer : ID3DXInclude {
    STDMETHOD(Open)(D3DXINCLUDE_TYPE, LPCSTR, LPCVOID, LPCVOID *, UINT *);
    STDMETHOD(Close)(LPCVOID);
};

HRESULT draw(IDirect3DDevice9 *device, IDirect3DSurface9 *level, ID3DXFont *font)
{
    IDirect3DTexture9 *texture = NULL;
    if (__uuidof(IDirect3DTexture9) != IID_IDirect3DTexture9 || FAILED(level->GetContainer(IID_PPV_ARGS(&texture))))
        return E_FAIL;
    IUnknown *unknown = texture;
    unknown->Release();

    D3DXMATRIXA16 turn, move;
    D3DXVECTOR3 eye = 2.0f * D3DXVECTOR3(0, 1, -5) - D3DXVECTOR3(1, 0, 0);
    D3DXMatrixRotationY(&turn, D3DXToRadian(30));
    D3DXMatrixTranslation(&move, eye.x, eye.y, eye.z);
    D3DXMATRIXA16 world = turn * move;
    device->SetTransform(D3DTS_WORLD, &world);
    font->DrawText(NULL, TEXT("text"), -1, NULL, DT_LEFT, D3DXCOLOR(1, 1, 0, 1));
    return IDirect3DDevice9_Present(device, NULL, NULL, NULL, NULL);
}
