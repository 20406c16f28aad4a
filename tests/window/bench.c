/* What Present costs at 1920 x 1080, beside one memcpy of the frame. SDL's dummy driver gives a window whose surface
 * goes nowhere, so only soft9's share is measured. Headless, the copy may be spread over threads, so run it with one.
 */
#include <SDL.h>
#include <d3d9.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/stopwatch.h"

enum { WIDTH = 1920, HEIGHT = 1080, FRAME_BYTES = WIDTH * HEIGHT * 4, REPEATS = 10 };

static bool measure(const char *name, SDL_Window *window, D3DSWAPEFFECT effect, D3DFORMAT format)
{
    D3DPRESENT_PARAMETERS parameters = {WIDTH,
                                        HEIGHT,
                                        format,
                                        .SwapEffect = effect,
                                        .Windowed = TRUE,
                                        .PresentationInterval = D3DPRESENT_INTERVAL_IMMEDIATE};
    IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);
    IDirect3DDevice9 *device = nullptr;
    if (!direct3d || FAILED(IDirect3D9_CreateDevice(direct3d, 0, D3DDEVTYPE_HAL, window,
                                                    D3DCREATE_HARDWARE_VERTEXPROCESSING, &parameters, &device)))
        return false;
    for (int buffer = 0; buffer < 2; buffer++) {
        IDirect3DDevice9_Clear(device, 0, nullptr, D3DCLEAR_TARGET, 0xff204060, 1, 0);
        IDirect3DDevice9_Present(device, nullptr, nullptr, nullptr, nullptr);
    }
    STOPWATCH_ROW(name, REPEATS, 1, IDirect3DDevice9_Present(device, nullptr, nullptr, nullptr, nullptr));
    IDirect3DDevice9_Release(device);
    IDirect3D9_Release(direct3d);
    return true;
}

int main(void)
{
    static char source[FRAME_BYTES], target[FRAME_BYTES];
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    memset(source, 1, sizeof source);
    STOPWATCH_ROW("memcpy of the frame", REPEATS, 1, copy(target, source, sizeof source));

    SDL_SetHint(SDL_HINT_VIDEODRIVER, "dummy");
    SDL_Window *window = SDL_Init(SDL_INIT_VIDEO) ? nullptr : SDL_CreateWindow("soft9", 0, 0, WIDTH, HEIGHT, 0);
    return !(window && measure("Present, discard, in a window", window, D3DSWAPEFFECT_DISCARD, D3DFMT_X8R8G8B8) &&
             measure("Present, discard, in a window, with alpha", window, D3DSWAPEFFECT_DISCARD, D3DFMT_A8R8G8B8) &&
             measure("Present, copy, in a window", window, D3DSWAPEFFECT_COPY, D3DFMT_X8R8G8B8) &&
             measure("Present, flip, in a window", window, D3DSWAPEFFECT_FLIP, D3DFMT_X8R8G8B8) &&
             measure("Present, discard, headless", nullptr, D3DSWAPEFFECT_DISCARD, D3DFMT_X8R8G8B8) &&
             measure("Present, flip, headless", nullptr, D3DSWAPEFFECT_FLIP, D3DFMT_X8R8G8B8));
}
