/* Lesson 9: effects.
 *
 * An effect file holds shaders together with the states that they need, as techniques made of passes. The program
 * sets parameters by name and draws once for each pass, and the effect puts the device back as it found it. */
#include "common/sample.h"

static ID3DXEffect *effect;
static ID3DXMesh *teapot, *ring, *ball;

static void setup(void)
{
    ID3DXBuffer *messages = nullptr;
    CHECK_COMPILED(D3DXCreateEffectFromFileA(device, source_path("09_effects.fx"), nullptr, nullptr, 0, nullptr,
                                             &effect, &messages),
                   &messages);
    CHECK(ID3DXEffect_SetTechnique(effect, "Cartoon"));
    CHECK(D3DXCreateTeapot(device, &teapot, nullptr));
    CHECK(D3DXCreateTorus(device, 0.26f, 0.55f, 32, 64, &ring, nullptr));
    CHECK(D3DXCreateSphere(device, 0.62f, 48, 48, &ball, nullptr));
    release_at_end(effect);
    release_at_end(teapot);
    release_at_end(ring);
    release_at_end(ball);
}

static void draw_mesh(ID3DXMesh *mesh, D3DXMATRIX world, D3DXVECTOR3 paint)
{
    CHECK(ID3DXEffect_SetMatrix(effect, "world", &world));
    CHECK(ID3DXEffect_SetFloatArray(effect, "paint", &paint.x, 3));
    /* What is set inside a pass reaches the device only now. */
    CHECK(ID3DXEffect_CommitChanges(effect));
    CHECK(ID3DXMesh_DrawSubset(mesh, 0));
}

static void draw(float seconds)
{
    const D3DXMATRIX view_projection = look_at((D3DXVECTOR3){0, 2.2f, -5.8f}, (D3DXVECTOR3){0, 0, 0});
    CHECK(ID3DXEffect_SetMatrix(effect, "view_projection", &view_projection));
    clear(0xfff6ecd4);

    UINT passes;
    CHECK(ID3DXEffect_Begin(effect, &passes, 0));
    for (UINT pass = 0; pass < passes; pass++) {
        CHECK(ID3DXEffect_BeginPass(effect, pass));
        draw_mesh(teapot, place(0, 0.15f, 0, 0.4f + seconds), (D3DXVECTOR3){1, 0.36f, 0.26f});
        draw_mesh(ring, place(-2.4f, -0.2f, -0.4f, -0.9f - seconds), (D3DXVECTOR3){1, 0.78f, 0.2f});
        draw_mesh(ball, place(2.4f, -0.4f, -0.6f, 0), (D3DXVECTOR3){0.25f, 0.7f, 0.85f});
        CHECK(ID3DXEffect_EndPass(effect));
    }
    CHECK(ID3DXEffect_End(effect));
}

const Sample sample = {"09_effects", .setup = setup, .draw = draw};
