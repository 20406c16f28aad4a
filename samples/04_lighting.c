/* Lesson 4: lighting.
 *
 * Fixed function lights each vertex from its normal, the material and the enabled lights, and blends the result over
 * the triangle. So a highlight, or the edge of a spot, is only as sharp as the mesh is fine. */
#include "common/sample.h"

static ID3DXMesh *teapot, *ball;

static void setup(void)
{
    CHECK(D3DXCreateTeapot(device, &teapot, nullptr));
    CHECK(D3DXCreateSphere(device, 1, 200, 200, &ball, nullptr));
    release_at_end(teapot);
    release_at_end(ball);

    const D3DLIGHT9 spot = {
        .Type = D3DLIGHT_SPOT,
        .Diffuse = {0.75f, 0.72f, 0.65f},
        .Specular = {1, 1, 1},
        .Position = {-1, 7, -3},
        .Direction = {1, -7, 3},
        .Range = 30,
        .Attenuation0 = 1,
        .Falloff = 1,
        .Theta = 0.5f, /* the cone of full light, and the cone beyond which there is none */
        .Phi = 0.8f,
    };
    CHECK(IDirect3DDevice9_SetLight(device, 0, &spot));
    IDirect3DDevice9_LightEnable(device, 0, TRUE);
    IDirect3DDevice9_SetRenderState(device, D3DRS_AMBIENT, 0x0c0d14);
    IDirect3DDevice9_SetRenderState(device, D3DRS_SPECULARENABLE, TRUE);
    /* Scaling a mesh scales its normals too, unless they are made of unit length again. */
    IDirect3DDevice9_SetRenderState(device, D3DRS_NORMALIZENORMALS, TRUE);
}

static void draw_ball(D3DVECTOR centre, float radius, float height, const D3DMATERIAL9 *material)
{
    D3DXMATRIX scale;
    place(centre.x, centre.y, centre.z, 0);
    IDirect3DDevice9_MultiplyTransform(device, D3DTS_WORLD, D3DXMatrixScaling(&scale, radius, height, radius));
    IDirect3DDevice9_SetMaterial(device, material);
    CHECK(ID3DXMesh_DrawSubset(ball, 0));
}

static void draw(float seconds)
{
    static const D3DCOLORVALUE colours[3] = {{1, 0.3f, 0.15f}, {0.2f, 0.5f, 1}, {0.2f, 1, 0.45f}};
    clear(0xff0a0b10);
    look_at((D3DXVECTOR3){0, 3.2f, -6.6f}, (D3DXVECTOR3){0, 0.4f, 0});

    for (DWORD i = 0; i < 3; i++) {
        const D3DXVECTOR2 turn = on_circle(seconds - 0.5f + (float)i * 2.05f);
        const D3DLIGHT9 lamp = {D3DLIGHT_POINT,
                                .Diffuse = colours[i],
                                .Specular = colours[i],
                                .Range = 30,
                                .Position = {2.7f * turn.x, 0.7f, 2.7f * turn.y},
                                .Attenuation0 = 0.3f,
                                .Attenuation2 = 0.22f};
        CHECK(IDirect3DDevice9_SetLight(device, 1 + i, &lamp));
        IDirect3DDevice9_LightEnable(device, 1 + i, TRUE);
        /* An emissive colour needs no light. */
        draw_ball(lamp.Position, 0.09f, 0.09f, &(D3DMATERIAL9){.Emissive = colours[i]});
    }

    const D3DMATERIAL9 chalk = {.Diffuse = {0.6f, 0.6f, 0.6f, 1}, .Ambient = {1, 1, 1}};
    draw_ball((D3DVECTOR){0, -0.1f, 0}, 5, 0.1f, &chalk);

    const D3DMATERIAL9 china = {.Diffuse = {1, 1, 1, 1}, .Ambient = {1, 1, 1}, .Specular = {1, 1, 1}, .Power = 30};
    IDirect3DDevice9_SetMaterial(device, &china);
    place(0, 0.8f, 0, 0.3f);
    CHECK(ID3DXMesh_DrawSubset(teapot, 0));
}

const Sample sample = {"04_lighting", .setup = setup, .draw = draw};
