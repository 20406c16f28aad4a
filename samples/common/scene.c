/* The camera, materials and lights that the lessons have in common. 04_lighting explains the last two. */
#include "sample.h"

void clear(D3DCOLOR colour)
{
    CHECK(IDirect3DDevice9_Clear(device, 0, nullptr, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER | D3DCLEAR_STENCIL, colour, 1,
                                 0));
}

D3DXMATRIX look_at(D3DXVECTOR3 eye, D3DXVECTOR3 target)
{
    D3DVIEWPORT9 viewport;
    D3DXMATRIX view, projection, both;
    IDirect3DDevice9_GetViewport(device, &viewport);
    D3DXMatrixLookAtLH(&view, &eye, &target, &(D3DXVECTOR3){0, 1, 0});
    D3DXMatrixPerspectiveFovLH(&projection, D3DXToRadian(38), (float)viewport.Width / (float)viewport.Height, 0.5f,
                               1000);
    IDirect3DDevice9_SetTransform(device, D3DTS_VIEW, &view);
    IDirect3DDevice9_SetTransform(device, D3DTS_PROJECTION, &projection);
    return *D3DXMatrixMultiply(&both, &view, &projection);
}

D3DXMATRIX place(float x, float y, float z, float turn)
{
    D3DXMATRIX world;
    D3DXMatrixRotationY(&world, turn);
    world._41 = x;
    world._42 = y;
    world._43 = z;
    IDirect3DDevice9_SetTransform(device, D3DTS_WORLD, &world);
    return world;
}

void set_material(float red, float green, float blue)
{
    const D3DCOLORVALUE colour = {red, green, blue, 1};
    const D3DMATERIAL9 material = {.Diffuse = colour, .Ambient = colour, .Specular = {0.6f, 0.6f, 0.6f}, .Power = 40};
    IDirect3DDevice9_SetMaterial(device, &material);
}

void set_daylight(void)
{
    const D3DLIGHT9 lights[] = {
        {D3DLIGHT_DIRECTIONAL, .Diffuse = {0.95f, 0.85f, 0.7f}, .Specular = {1, 1, 1}, .Direction = {1, -2, 1.2f}},
        {D3DLIGHT_DIRECTIONAL, .Diffuse = {0.2f, 0.3f, 0.45f}, .Direction = {-1, -0.2f, 0.1f}},
    };
    for (DWORD i = 0; i < ARRAYSIZE(lights); i++) {
        IDirect3DDevice9_SetLight(device, i, &lights[i]);
        IDirect3DDevice9_LightEnable(device, i, TRUE);
    }
    IDirect3DDevice9_SetRenderState(device, D3DRS_AMBIENT, 0x282830);
    IDirect3DDevice9_SetRenderState(device, D3DRS_SPECULARENABLE, TRUE);
    IDirect3DDevice9_SetRenderState(device, D3DRS_NORMALIZENORMALS, TRUE);
}

D3DXVECTOR2 on_circle(float angle)
{
    D3DXMATRIX turn;
    D3DXMatrixRotationZ(&turn, angle);
    return (D3DXVECTOR2){turn._11, turn._12};
}
