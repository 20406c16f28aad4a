/* Times D3DX's texture calls beside stb doing the same work.
 *
 *     bench_textures [WORD [LARGEST SIDE]]      only the rows whose name has the word
 *
 * The two take turns, and each keeps its best time. D3DX uses its threads on large images; SOFT9_THREADS=1 stops that.
 */
#include "raster/base/macros.h"
#include "tests/bench/textures/peer.h"
#include "tests/bench/textures/rig.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>

enum { LEAST_ROUNDS = 3 };
static constexpr double LEAST_SECONDS = 0.15;

typedef struct Work {
    Picture picture;  /* the source */
    Picture resized;  /* the peer's target, of the size that D3DX gives the texture */
    uint8_t *scratch; /* as large again */
    IDirect3DTexture9 *texture;
    D3DFORMAT format;
} Work;

typedef void Contender(const Work *work);

static IDirect3DDevice9 *device;
static const char *word = "";

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Leaves the line open for remarks. */
static void race(const char *name, const Work *work, Contender *ours, Contender *theirs, double goal)
{
    double best[2] = {INFINITY, INFINITY}, start = seconds_now();
    for (int turn = 0; turn < 2 * LEAST_ROUNDS || seconds_now() - start < LEAST_SECONDS; turn++) {
        double before = seconds_now();
        (turn % 2 ? theirs : ours)(work);
        best[turn % 2] = fmin(best[turn % 2], seconds_now() - before);
    }
    double ratio = best[1] / best[0];
    printf("\n%-24s %4d x %-4d %10.3f %10.3f %7.2f %6.2f %-6s", name, work->picture.width, work->picture.height,
           best[0] * 1e3, best[1] * 1e3, ratio, goal, ratio < goal ? "missed" : "");
    fflush(stdout);
}

static void load_into(IDirect3DTexture9 *texture, const void *pixels, D3DFORMAT format, UINT pitch, const Picture *size,
                      DWORD filter)
{
    IDirect3DSurface9 *top;
    RECT all = {0, 0, size->width, size->height};
    MUST(IDirect3DTexture9_GetSurfaceLevel(texture, 0, &top));
    MUST(D3DXLoadSurfaceFromMemory(top, nullptr, nullptr, pixels, format, pitch, nullptr, &all, filter, 0));
    IDirect3DSurface9_Release(top);
}

static void use_texture(Work *work, const Picture *size, D3DFORMAT format)
{
    if (work->texture)
        IDirect3DTexture9_Release(work->texture);
    work->format = format;
    MUST(IDirect3DDevice9_CreateTexture(device, size->width, size->height, 0, 0, format, D3DPOOL_MANAGED,
                                        &work->texture, nullptr));
}

/* ---- Contenders ---- */

static void d3dx_load(const Work *work)
{
    IDirect3DTexture9 *texture;
    MUST(D3DXCreateTextureFromFileA(device, RIG_FILE, &texture));
    IDirect3DTexture9_Release(texture);
}

static void stb_load(const Work *work)
{
    Picture top = peer_load(RIG_FILE), levels = picture_allocate(work->resized.width, work->resized.height);
    if (top.width != levels.width || top.height != levels.height) {
        Picture resized = picture_allocate(levels.width, levels.height);
        peer_resize(&resized, &top);
        free(top.pixels);
        top = resized;
    }
    peer_make_levels(levels.pixels, top);
    free(levels.pixels);
    free(top.pixels);
}

static void d3dx_convert(const Work *work)
{
    load_into(work->texture, work->picture.pixels, D3DFMT_A8B8G8R8, 4 * work->picture.width, &work->picture,
              D3DX_DEFAULT);
}

static void stb_resize(const Work *work)
{
    peer_resize(&work->resized, &work->picture);
}

static void d3dx_make_levels(const Work *work)
{
    MUST(D3DXFilterTexture((IDirect3DBaseTexture9 *)work->texture, nullptr, 0, D3DX_FILTER_BOX));
}

static void stb_make_levels(const Work *work)
{
    peer_make_levels(work->scratch, work->picture);
}

static void stb_compress(const Work *work)
{
    peer_compress(work->scratch, &work->picture, work->format == D3DFMT_DXT5);
}

static void read_file(const Work *work)
{
    FILE *file = fopen(RIG_FILE, "rb");
    struct stat status;
    if (!file || fstat(fileno(file), &status))
        err(1, RIG_FILE);
    /* malloc would hand back the same warm pages at every turn. */
    void *contents = mmap(nullptr, status.st_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (contents == MAP_FAILED || !fread(contents, status.st_size, 1, file))
        err(1, RIG_FILE);
    munmap(contents, status.st_size);
    fclose(file);
}

/* ---- Rows ---- */

static bool is_wanted(const char *name)
{
    return strstr(name, word);
}

static void time_loads(const Work *work, bool resizes)
{
    static const char *const names[FILE_KIND_COUNT][2] = {
        {"PNG, mips", "PNG, resize, mips"}, {"JPEG, mips", "JPEG, resize, mips"}, {"TGA, mips", "TGA, resize, mips"}};
    for (int kind = 0; kind < FILE_KIND_COUNT; kind++) {
        if (!is_wanted(names[kind][resizes]))
            continue;
        peer_save(RIG_FILE, kind, &work->picture);
        race(names[kind][resizes], work, d3dx_load, stb_load, resizes ? 2 : 1.5);
    }
}

static void time_resize(const char *name, Work *work, int width, int height)
{
    if (!is_wanted(name))
        return;
    Picture room = work->resized;
    work->resized = (Picture){room.pixels, width, height};
    use_texture(work, &work->resized, D3DFMT_A8R8G8B8);
    race(name, work, d3dx_convert, stb_resize, 5);
    work->resized = room;
}

/* Both sets of blocks are decoded by D3DX. */
static double signal_to_noise(const Picture *picture, const void *blocks, D3DFORMAT format)
{
    Work decoded = {};
    use_texture(&decoded, picture, D3DFMT_A8B8G8R8);
    load_into(decoded.texture, blocks, format, picture->width * (format == D3DFMT_DXT1 ? 2 : 4), picture,
              D3DX_FILTER_NONE);
    D3DLOCKED_RECT lock;
    MUST(IDirect3DTexture9_LockRect(decoded.texture, 0, &lock, nullptr, D3DLOCK_READONLY));
    size_t count = (size_t)picture->width * picture->height * 4;
    uint64_t squares = 0;
    for (size_t i = 0; i < count; i++) {
        int error = ((const uint8_t *)lock.pBits)[i] - picture->pixels[i];
        squares += (uint64_t)(error * error);
    }
    IDirect3DTexture9_UnlockRect(decoded.texture, 0);
    IDirect3DTexture9_Release(decoded.texture);
    return 10 * log10(255.0 * 255.0 * (double)count * (format == D3DFMT_DXT1 ? 0.75 : 1) / (double)squares);
}

static void time_compression(const char *name, Work work, D3DFORMAT format)
{
    if (!is_wanted(name))
        return;
    work.picture =
        picture_paint(ALIGN_UP(work.picture.width, 4), ALIGN_UP(work.picture.height, 4), format == D3DFMT_DXT5);
    work.texture = nullptr;
    use_texture(&work, &work.picture, format);
    race(name, &work, d3dx_convert, stb_compress, 3);
    D3DLOCKED_RECT lock;
    MUST(IDirect3DTexture9_LockRect(work.texture, 0, &lock, nullptr, D3DLOCK_READONLY));
    printf(" PSNR %.2f dB, stb %.2f", signal_to_noise(&work.picture, lock.pBits, format),
           signal_to_noise(&work.picture, work.scratch, format));
    IDirect3DTexture9_UnlockRect(work.texture, 0);
    IDirect3DTexture9_Release(work.texture);
    free(work.picture.pixels);
}

static void time_dds(const char *name, Work *work, D3DFORMAT format)
{
    if (!is_wanted(name))
        return;
    use_texture(work, &work->picture, format);
    d3dx_convert(work);
    MUST(D3DXSaveTextureToFileA(RIG_FILE, D3DXIFF_DDS, (IDirect3DBaseTexture9 *)work->texture, nullptr));
    race(name, work, d3dx_load, read_file, 1 / 1.5);
}

static int power_of_two_above(int side)
{
    return 2 << (31 - __builtin_clz(side - 1));
}

static void time_size(int width, int height)
{
    Work work = {picture_paint(width, height, false),
                 picture_allocate(power_of_two_above(width), power_of_two_above(height))};
    work.scratch = picture_allocate(work.resized.width, work.resized.height).pixels;
    bool odd = work.resized.width != width;
    time_loads(&work, odd);
    if (odd)
        time_resize("enlarge alone", &work, work.resized.width, work.resized.height);
    time_resize("shrink to 3/4 alone", &work, width * 3 / 4, height * 3 / 4);
    time_resize("shrink to 1/2 alone", &work, width / 2, height / 2);
    time_resize("shrink to 1/5 alone", &work, width / 5, height / 5);
    use_texture(&work, &work.picture, D3DFMT_A8R8G8B8);
    d3dx_convert(&work);
    if (is_wanted("mips alone"))
        race("mips alone", &work, d3dx_make_levels, stb_make_levels, 5);
    time_compression("DXT1", work, D3DFMT_DXT1);
    time_compression("DXT5", work, D3DFMT_DXT5);
    if (!odd && width >= 2048) {
        time_dds("DDS of A8R8G8B8 : read", &work, D3DFMT_A8R8G8B8);
        time_dds("DDS of DXT1 : read", &work, D3DFMT_DXT1);
    }
    IDirect3DTexture9_Release(work.texture);
    free(work.picture.pixels);
    free(work.resized.pixels);
    free(work.scratch);
}

int main(int count, char **arguments)
{
    static const int sizes[][2] = {{32, 32},    {45, 33},     {256, 256},   {333, 251},
                                   {1001, 751}, {2048, 2048}, {3001, 2003}, {4096, 4096}};
    word = count > 1 ? arguments[1] : "";
    long largest = count > 2 ? strtol(arguments[2], nullptr, 10) : 4096;
    device = rig_device();
    printf("%-24s %-11s %10s %10s %7s %6s", "work", "size", "D3DX ms", "stb ms", "ratio", "goal");
    for (size_t i = 0; i < COUNT_OF(sizes) && sizes[i][0] <= largest; i++)
        time_size(sizes[i][0], sizes[i][1]);
    putchar('\n');
    IDirect3DDevice9_Release(device);
    remove(RIG_FILE);
    return 0;
}
