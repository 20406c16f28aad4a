/* The whole of a soft9 program's start-up: an SDL window, or none, as the HWND of an ordinary device.
 * Time is counted in frames, so a frame is the same picture in every run. */
#include "sample.h"

#include <SDL.h>
#include <stdio.h>

enum { MOST_OBJECTS = 64, FRAMES_A_SECOND = 60 };

IDirect3DDevice9 *device;
static IUnknown *objects[MOST_OBJECTS];
static int object_count;

void sample_check(HRESULT result, const char *call, ID3DXBuffer **messages)
{
    if (messages && *messages) {
        fputs(ID3DXBuffer_GetBufferPointer(*messages), stderr);
        ID3DXBuffer_Release(*messages);
        *messages = nullptr;
    }
    if (FAILED(result)) {
        fprintf(stderr, "%s failed with 0x%08x. Run again with SOFT9_LOG=warn for the reason.\n", call,
                (unsigned)result);
        exit(EXIT_FAILURE);
    }
}

void release_at_end(void *object)
{
    CHECK(object_count < MOST_OBJECTS ? S_OK : E_OUTOFMEMORY);
    objects[object_count++] = object;
}

static const char *join(const char *folder, const char *name)
{
    static char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

const char *source_path(const char *name)
{
    return join(SAMPLE_SOURCE_FOLDER, name);
}

const char *build_path(const char *name)
{
    return join(SAMPLE_BUILD_FOLDER, name);
}

static void create_device(SDL_Window *window, UINT width, UINT height)
{
    IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);
    CHECK(direct3d ? S_OK : E_OUTOFMEMORY);
    release_at_end(direct3d);
    D3DPRESENT_PARAMETERS parameters = {
        .BackBufferWidth = width,
        .BackBufferHeight = height,
        .BackBufferFormat = D3DFMT_X8R8G8B8,
        .MultiSampleType = D3DMULTISAMPLE_4_SAMPLES,
        .SwapEffect = D3DSWAPEFFECT_DISCARD,
        .Windowed = TRUE,
        .EnableAutoDepthStencil = TRUE,
        .AutoDepthStencilFormat = D3DFMT_D24S8,
    };
    CHECK(IDirect3D9_CreateDevice(direct3d, D3DADAPTER_DEFAULT, D3DDEVTYPE_HAL, window,
                                  D3DCREATE_HARDWARE_VERTEXPROCESSING, &parameters, &device));
    release_at_end(device);
    if (sample.setup)
        sample.setup();
}

static void draw_frame(unsigned frame)
{
    CHECK(IDirect3DDevice9_BeginScene(device));
    sample.draw((float)frame / FRAMES_A_SECOND);
    CHECK(IDirect3DDevice9_EndScene(device));
}

static bool wants_to_quit(void)
{
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
            return true;
    return false;
}

static void save_frame(const char *path)
{
    IDirect3DSurface9 *frame;
    draw_frame(0);
    CHECK(IDirect3DDevice9_GetBackBuffer(device, 0, 0, D3DBACKBUFFER_TYPE_MONO, &frame));
    release_at_end(frame);
    CHECK(D3DXSaveSurfaceToFileA(path, D3DXIFF_PNG, frame, nullptr, nullptr));
    puts(path);
}

/* Without a display SDL falls back on windows that nobody sees, which are of use only to one who asked for them. */
static SDL_Window *open_window(UINT width, UINT height)
{
    if (SDL_Init(SDL_INIT_VIDEO) ||
        (!strcmp(SDL_GetCurrentVideoDriver(), "offscreen") && !SDL_GetHint(SDL_HINT_VIDEODRIVER)))
        return nullptr;
    return SDL_CreateWindow(sample.name, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, (int)width, (int)height,
                            SDL_WINDOW_RESIZABLE);
}

int main(int count, char **arguments)
{
    if (count != 1 && (count != 3 || strcmp(arguments[1], "--out") != 0)) {
        fprintf(stderr, "usage: %s [--out FILE.png]\n", arguments[0]);
        fprintf(stderr, "Runs in a window. With --out, or with no display, saves one frame and prints its path.\n");
        return 2;
    }
    const UINT width = sample.width ? sample.width : 640, height = sample.height ? sample.height : 360;
    SDL_Window *window = count == 1 ? open_window(width, height) : nullptr;
    create_device(window, width, height);

    if (window) {
        for (unsigned frame = 0; !wants_to_quit(); frame++) {
            draw_frame(frame);
            CHECK(IDirect3DDevice9_Present(device, nullptr, nullptr, nullptr, nullptr));
        }
    } else {
        char name[64];
        snprintf(name, sizeof name, "%s.png", sample.name);
        save_frame(count == 3 ? arguments[2] : name);
    }

    while (object_count--)
        IUnknown_Release(objects[object_count]);
    SDL_Quit();
    return EXIT_SUCCESS;
}
