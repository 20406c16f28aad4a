/* D3DX math: single calls, and the array forms for each element of a small and a large array. */
#include <d3dx9.h>

#include "tests/support/stopwatch.h"

enum { CALLS = 20000, LARGE = 100000 };

typedef struct Vertex {
    D3DXVECTOR3 position, normal;
    D3DXVECTOR2 uv;
} Vertex;

static D3DXVECTOR4 in[2 * LARGE], out[2 * LARGE];
static D3DXMATRIX world;

static void time_calls(void)
{
    D3DXMATRIX matrix;
    D3DXQUATERNION from = {0, 0, 0, 1}, to = {0.6f, 0, 0, 0.8f}, between;
    float harmonics[36];
    STOPWATCH_ROW("D3DXMatrixMultiply", CALLS, 1, D3DXMatrixMultiply(&matrix, &world, &world));
    STOPWATCH_ROW("D3DXMatrixInverse", CALLS, 1, D3DXMatrixInverse(&matrix, nullptr, &world));
    STOPWATCH_ROW("D3DXMatrixRotationY", CALLS, 1, D3DXMatrixRotationY(&matrix, (float)repeat * 1e-4f));
    STOPWATCH_ROW("D3DXQuaternionSlerp", CALLS, 1, D3DXQuaternionSlerp(&between, &from, &to, 0.3f));
    STOPWATCH_ROW("D3DXVec3Normalize", CALLS, 1, D3DXVec3Normalize((D3DXVECTOR3 *)out, (D3DXVECTOR3 *)&in[1]));
    STOPWATCH_ROW("D3DXVec3TransformCoord", CALLS, 1,
                  D3DXVec3TransformCoord((D3DXVECTOR3 *)out, (D3DXVECTOR3 *)in, &world));
    STOPWATCH_ROW("D3DXSHRotate, order 6", 500, 1, D3DXSHRotate(harmonics, 6, &world, &in->x));
    STOPWATCH_ROW("D3DXSHMultiply4", 500, 1, D3DXSHMultiply4(harmonics, &in->x, &in[9].x));
}

static void time_arrays(UINT count)
{
    const int repeats = 2 * LARGE / (int)count;
    const D3DVIEWPORT9 viewport = {0, 0, 1280, 720, 0, 1};
    D3DXVECTOR3 *results = (D3DXVECTOR3 *)out, *points = (D3DXVECTOR3 *)in;
    printf("\nFor each of %u elements\n", count);
    STOPWATCH_ROW("D3DXVec3TransformCoordArray", repeats, count,
                  D3DXVec3TransformCoordArray(results, sizeof *results, points, sizeof *points, &world, count));
    STOPWATCH_ROW("D3DXVec3TransformNormalArray, within vertices", repeats, count,
                  D3DXVec3TransformNormalArray(results + 1, sizeof(Vertex), points + 1, sizeof(Vertex), &world, count));
    STOPWATCH_ROW("D3DXVec4TransformArray", repeats, count,
                  D3DXVec4TransformArray(out, sizeof *out, in, sizeof *in, &world, count));
    STOPWATCH_ROW("D3DXVec3ProjectArray", repeats, count,
                  D3DXVec3ProjectArray(results, sizeof *results, points, sizeof *points, &viewport, &world, &world,
                                       &world, count));
    STOPWATCH_ROW("D3DXFloat32To16Array", repeats, count, D3DXFloat32To16Array((D3DXFLOAT16 *)out, &in->x, count));
    STOPWATCH_ROW("D3DXFloat16To32Array", repeats, count, D3DXFloat16To32Array(&out->x, (D3DXFLOAT16 *)in, count));
}

int main(void)
{
    D3DXMatrixRotationYawPitchRoll(&world, 0.3f, 0.5f, 0.7f);
    for (int i = 0; i < 2 * LARGE; i++)
        in[i] = (D3DXVECTOR4){(float)(i % 97), (float)(i % 13), 0.5f, 1};
    time_calls();
    time_arrays(16);
    time_arrays(LARGE);
    return 0;
}
