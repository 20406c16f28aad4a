/* What a draw costs the thread that records it. Each draw is one culled triangle, so little else is measured. */
#include <stdio.h>
#include <time.h>

#include "raster/base/macros.h"
#include "tests/support/canvas.h"

enum { DRAWS = 500, ROUNDS = 400 };

static IDirect3DBaseTexture9 *textures[2];

static void change_nothing(int draw)
{
}

static void change_matrix(int draw)
{
    TRY_DEVICE(SetTransform, D3DTS_WORLD, &(D3DMATRIX){._11 = 1, ._22 = 1, ._33 = 1, ._41 = (float)draw, ._44 = 1});
}

static void change_matrix_and_texture(int draw)
{
    change_matrix(draw);
    TRY_DEVICE(SetTexture, 0, textures[draw % 2]);
}

static void change_blending(int draw)
{
    TRY_DEVICE(SetRenderState, D3DRS_ALPHABLENDENABLE, draw % 2);
}

static void change_program(int draw)
{
    TRY_DEVICE(SetTextureStageState, 0, D3DTSS_COLOROP, draw % 2 ? D3DTOP_ADD : D3DTOP_MODULATE);
}

static double now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* The best round, with the queue emptied between rounds. */
static void measure(const char *name, void (*change)(int draw))
{
    double best = 1e30;
    for (int round = 0; round < ROUNDS; round++) {
        double start = now_ns();
        for (int draw = 0; draw < DRAWS; draw++) {
            change(draw);
            TRY_DEVICE(DrawPrimitive, D3DPT_TRIANGLELIST, 0, 1);
        }
        double elapsed = now_ns() - start;
        best = MIN(best, elapsed);
        canvas_pixel(0, 0);
    }
    printf("%-20s %6.1f ns a draw\n", name, best / DRAWS);
}

int main(void)
{
    const float vertices[3][5] = {{0}};
    canvas_open(D3DCREATE_HARDWARE_VERTEXPROCESSING);
    textures[0] = canvas_texture(1, 1, &(D3DCOLOR){RED});
    textures[1] = canvas_texture(1, 1, &(D3DCOLOR){BLUE});
    SET_RENDER(LIGHTING, FALSE);
    DEVICE(SetFVF, D3DFVF_XYZ | D3DFVF_TEX1);
    DEVICE(SetStreamSource, 0, canvas_vertices(vertices, sizeof vertices), 0, sizeof *vertices);
    DEVICE(SetTexture, 0, textures[0]);

    measure("no change", change_nothing);
    measure("matrix", change_matrix);
    measure("matrix and texture", change_matrix_and_texture);
    measure("blending", change_blending);
    measure("program", change_program);
    return canvas_teardown(nullptr);
}
