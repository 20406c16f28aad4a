/* A program from outside the project: it loads a texture from a file, draws it, and checks the frame. */
#include <Windows.h>
#include <d3dx9.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call) (SUCCEEDED(call) ? (void)0 : (puts("failed: " #call), exit(1)))

/* Names that soft9 uses inside. A static link must leave them free. */
int log_message, arena_alloc, stbi_load_from_memory;

int main(void)
{
    static const char picture[] = "P3 2 1 255  255 128 0  0 64 255\n";
    static const float corners[4][6] = {
        {0, 0, 0, 1, 0, 0}, {64, 0, 0, 1, 1, 0}, {0, 64, 0, 1, 0, 1}, {64, 64, 0, 1, 1, 1}};
    FILE *file = fopen("picture.ppm", "wb");
    CHECK(file && fputs(picture, file) >= 0 && !fclose(file) ? S_OK : E_FAIL);

    IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);
    D3DPRESENT_PARAMETERS parameters = {64,
                                        64,
                                        D3DFMT_X8R8G8B8,
                                        .SwapEffect = D3DSWAPEFFECT_DISCARD,
                                        .Windowed = TRUE,
                                        .Flags = D3DPRESENTFLAG_LOCKABLE_BACKBUFFER};
    IDirect3DDevice9 *device;
    IDirect3DTexture9 *texture;
    CHECK(IDirect3D9_CreateDevice(direct3d, 0, D3DDEVTYPE_HAL, NULL, D3DCREATE_HARDWARE_VERTEXPROCESSING, &parameters,
                                  &device));
    CHECK(D3DXCreateTextureFromFileA(device, "Picture.PPM", &texture));

    CHECK(IDirect3DDevice9_BeginScene(device));
    CHECK(IDirect3DDevice9_SetTexture(device, 0, (IDirect3DBaseTexture9 *)texture));
    CHECK(IDirect3DDevice9_SetFVF(device, D3DFVF_XYZRHW | D3DFVF_TEX1));
    CHECK(IDirect3DDevice9_DrawPrimitiveUP(device, D3DPT_TRIANGLESTRIP, 2, corners, sizeof corners[0]));
    CHECK(IDirect3DDevice9_EndScene(device));

    IDirect3DSurface9 *frame;
    D3DLOCKED_RECT lock;
    CHECK(IDirect3DDevice9_GetRenderTarget(device, 0, &frame));
    CHECK(IDirect3DSurface9_LockRect(frame, &lock, NULL, D3DLOCK_READONLY));
    const D3DCOLOR *row = lock.pBits;
    printf("left %06x, right %06x\n", (unsigned)row[16] & 0xffffff, (unsigned)row[48] & 0xffffff);
    return 0;
}
