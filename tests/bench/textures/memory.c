/* Measures how far one load raises the peak of resident memory, against its budget: the file, twice the decoded image
 * and the texture, plus a fifth. A peak cannot be reset, so each file is written and loaded in a process of its own. */
#include "raster/base/macros.h"
#include "tests/bench/textures/rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct Case {
    const char *name;
    D3DXIMAGE_FILEFORMAT file_format;
    D3DFORMAT format;
    double pixel_bytes; /* decoded, and in the texture */
    UINT width, height;
    D3DPOOL pool;
} Case;

static void WINAPI paint(D3DXVECTOR4 *colour, const D3DXVECTOR2 *at, const D3DXVECTOR2 *texel, void *user)
{
    float grain = (float)((unsigned)(at->x * at->y * 4e9F) * 0x9e3779b1U >> 28) / 256;
    *colour = (D3DXVECTOR4){at->x, at->y + grain, at->x * at->y, 1 - at->x};
}

static void write_file(const Case *one)
{
    IDirect3DTexture9 *texture;
    MUST(D3DXCreateTexture(rig_device(), one->width, one->height, 1, 0, one->format, D3DPOOL_SCRATCH, &texture));
    MUST(D3DXFillTexture(texture, paint, nullptr));
    MUST(D3DXSaveTextureToFileA(RIG_FILE, one->file_format, (IDirect3DBaseTexture9 *)texture, nullptr));
}

static double peak_bytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss * 1024;
}

static void load_file(const Case *one)
{
    IDirect3DDevice9 *device = rig_device();
    IDirect3DTexture9 *texture;
    double before = peak_bytes();
    MUST(D3DXCreateTextureFromFileExA(device, RIG_FILE, 0, 0, 0, 0, D3DFMT_UNKNOWN, one->pool, D3DX_DEFAULT,
                                      D3DX_DEFAULT, 0, nullptr, nullptr, &texture));
    double used = peak_bytes() - before;

    struct stat file;
    D3DSURFACE_DESC top;
    MUST(IDirect3DTexture9_GetLevelDesc(texture, 0, &top));
    if (stat(RIG_FILE, &file))
        err(1, RIG_FILE);
    double pixels = 2.0 * one->width * one->height + 4.0 / 3 * top.Width * top.Height;
    double budget = 1.2 * ((double)file.st_size + pixels * one->pixel_bytes);
    printf("%-12s %4u x %-4u %-8s %8.1f %10.1f %6.2f %s\n", one->name, one->width, one->height,
           one->pool == D3DPOOL_DEFAULT ? "default" : "managed", used / 0x1p20, budget / 0x1p20, used / budget,
           used > budget ? "missed" : "");
}

static void run_apart(void (*step)(const Case *), const Case *one)
{
    fflush(stdout);
    pid_t child = fork();
    if (!child) {
        step(one);
        exit(0);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0 || status)
        errx(1, "%s failed", one->name);
}

int main(void)
{
    static const Case kinds[] = {
        {"PNG", D3DXIFF_PNG, D3DFMT_A8R8G8B8, 4},       {"16-bit PNG", D3DXIFF_PNG, D3DFMT_A16B16G16R16, 8},
        {"JPEG", D3DXIFF_JPG, D3DFMT_X8R8G8B8, 4},      {"TGA", D3DXIFF_TGA, D3DFMT_A8R8G8B8, 4},
        {"HDR", D3DXIFF_HDR, D3DFMT_A32B32G32R32F, 16}, {"DXT5 DDS", D3DXIFF_DDS, D3DFMT_DXT5, 1},
    };
    static const UINT sizes[][2] = {{2048, 2048}, {1100, 1100}};
    printf("%-12s %-11s %-8s %8s %10s %6s\n", "file", "size", "pool", "peak MiB", "budget MiB", "share");
    for (size_t i = 0; i < COUNT_OF(kinds) * COUNT_OF(sizes); i++) {
        Case one = kinds[i / COUNT_OF(sizes)];
        one.width = sizes[i % COUNT_OF(sizes)][0];
        one.height = sizes[i % COUNT_OF(sizes)][1];
        run_apart(write_file, &one);
        for (one.pool = D3DPOOL_DEFAULT; one.pool <= D3DPOOL_MANAGED; one.pool++)
            run_apart(load_file, &one);
    }
    remove(RIG_FILE);
    return 0;
}
