/* D3DX gives the same bytes at every CPU level and thread count, and in any floating-point mode.
 *
 * The settings are read once a process, so each choice gets a process of its own. All must reach one hash.
 */
#include "tests/api/texture/all_formats.h"
#include "tests/api/texture/pixels.h"

#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static uint64_t hash;

static void mix_in(IDirect3DSurface9 *surface, D3DXIMAGE_FILEFORMAT type)
{
    ID3DXBuffer *file;
    assert_ok(D3DXSaveSurfaceToFileInMemory(&file, type, surface, nullptr, nullptr));
    const uint8_t *bytes = TRY_CALL(file, GetBufferPointer);
    DWORD size = TRY_CALL(file, GetBufferSize);
    /* What zlib makes may change with its version, so a PNG counts by what it decodes to. */
    for (DWORD i = 0; i < size && type != D3DXIFF_PNG; i++)
        hash = (hash ^ bytes[i]) * 0x100000001b3;
    if (type != D3DXIFF_DDS)
        assert_ok(D3DXLoadSurfaceFromFileInMemory(surface, nullptr, nullptr, bytes, size, nullptr, D3DX_FILTER_NONE, 0,
                                                  nullptr));
    release(file);
}

static DWORD random_filter(void)
{
    DWORD kind = next_random() % 5 + 1, flags = next_random();
    return kind | (flags & next_random() & 0x7f0000);
}

static void mix_small_transfers(void)
{
    for (size_t round = 0; round < 10 * COUNT_OF(all_formats); round++) {
        UINT sides[4];
        for (int i = 0; i < 4; i++)
            sides[i] = i < 2 || round % 3 ? 4 * (next_random() % 12 + 1) : sides[i - 2];
        IDirect3DSurface9 *source = surface_with(sides[0], sides[1], all_formats[round / 10].format, nullptr);
        IDirect3DSurface9 *target =
            surface_with(sides[2], sides[3], all_formats[next_random() % COUNT_OF(all_formats)].format, nullptr);
        RECT part = {(LONG)round % 4, (LONG)round % 3, (LONG)sides[2], (LONG)sides[3]};
        assert_ok(D3DXLoadSurfaceFromSurface(target, nullptr, round % 2 ? &part : nullptr, source, nullptr, nullptr,
                                             random_filter(), round % 5 ? 0 : BLACK));
        mix_in(target, D3DXIFF_DDS);
        if (round % 10 == 9)
            canvas_open(D3DCREATE_HARDWARE_VERTEXPROCESSING);
    }
}

/* These are large enough to be shared among threads. */
static void mix_large_transfers(void)
{
    IDirect3DSurface9 *source = surface_with(1040, 520, D3DFMT_A8R8G8B8, nullptr);
    mix_in(filtered(source, 520, 260, D3DFMT_A8R8G8B8, D3DX_FILTER_BOX), D3DXIFF_DDS);
    mix_in(filtered(source, 1100, 601, D3DFMT_X8R8G8B8, D3DX_DEFAULT), D3DXIFF_DDS);
    mix_in(filtered(source, 333, 201, D3DFMT_R5G6B5, D3DX_DEFAULT), D3DXIFF_DDS);
    mix_in(filtered(source, 1040, 520, D3DFMT_DXT5, D3DX_DEFAULT), D3DXIFF_DDS);
    mix_in(filtered(source, 301, 150, D3DFMT_A4R4G4B4, D3DX_FILTER_LINEAR | D3DX_FILTER_DITHER_DIFFUSION), D3DXIFF_DDS);

    IDirect3DSurface9 *picture = filtered(source, 131, 77, D3DFMT_A8R8G8B8, D3DX_FILTER_POINT);
    for (D3DXIMAGE_FILEFORMAT type = D3DXIFF_BMP; type <= D3DXIFF_PFM; type++)
        mix_in(picture, type);

    IDirect3DTexture9 *terrain = make_texture(131, 77, 0, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED);
    assert_ok(
        D3DXLoadSurfaceFromSurface(level_of(terrain, 0), nullptr, nullptr, picture, nullptr, nullptr, D3DX_DEFAULT, 0));
    assert_ok(
        D3DXComputeNormalMap(terrain, terrain, nullptr, D3DX_NORMALMAP_COMPUTE_OCCLUSION, D3DX_CHANNEL_LUMINANCE, 5));
    mix_in(level_of(terrain, 1), D3DXIFF_DDS);
}

static void seeded_work_has_one_hash(void **state)
{
    mix_small_transfers();
    fesetround(FE_DOWNWARD);
    mix_large_transfers();
    assert_int_equal(fegetround(), FE_DOWNWARD);
    fesetround(FE_TONEAREST);
    assert_int_equal(hash, 0x5bdee46b24d8fe71);
}

static bool passes_with(const char *cpu, const char *threads)
{
    pid_t child = fork();
    if (!child) {
        const struct CMUnitTest tests[] = {CANVAS_TEST(seeded_work_has_one_hash)};
        printf("SOFT9_CPU=%s SOFT9_THREADS=%s\n", cpu, threads);
        exit(setenv("SOFT9_CPU", cpu, true) || setenv("SOFT9_THREADS", threads, true) ||
             cmocka_run_group_tests(tests, nullptr, nullptr));
    }
    int status;
    return child > 0 && waitpid(child, &status, 0) == child && !status;
}

int main(void)
{
    static const char *const cpus[] = {"baseline", "avx2", "avx512"}, *const threads[] = {"1", "2", "7"};
    bool passed = true;
    for (size_t i = 0; i < COUNT_OF(cpus) * COUNT_OF(threads); i++)
        passed &= passes_with(cpus[i / COUNT_OF(threads)], threads[i % COUNT_OF(threads)]);
    return !passed;
}
