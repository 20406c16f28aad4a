/* A frame of the demo is five passes: the sun's shadow map, the scene mirrored in the lake, the scene itself in
 * multisampled half floats, its glow, and the two together on the screen. scene.fx holds the shaders. */
#include "demo.h"

enum { WIDTH = 1280, HEIGHT = 720, SHADOW_SIDE = 2048 };

typedef struct Target {
    IDirect3DTexture9 *texture; /* if it can be sampled */
    IDirect3DSurface9 *colour, *depth;
} Target;

static const struct Part {
    const char *technique;
    Art art;
    BOOL casts_shadow;
} parts[SHAPE_COUNT] = {
    [SHAPE_STEPS] = {"Solid", ART_BLOCKS, TRUE},
    [SHAPE_COLONNADE] = {"Solid", ART_MARBLE, TRUE},
    [SHAPE_DOME] = {"Solid", ART_COPPER, TRUE},
    [SHAPE_KNOT] = {"Gold", ART_MARBLE, TRUE},
    [SHAPE_ISLAND] = {"Island", ART_ROCK, TRUE},
    [SHAPE_TREES] = {"Solid", ART_LEAVES, TRUE},
    [SHAPE_LANTERNS] = {"Lantern"},
    [SHAPE_MOUNTAINS] = {"Mountain", ART_ROCK},
    [SHAPE_SKY] = {"Sky"},
    [SHAPE_LAKE] = {"Water", ART_RIPPLES},
};

static ID3DXEffect *effect;
static ID3DXMesh *meshes[SHAPE_COUNT];
static Surface surfaces[ART_COUNT];
static Target shadow, reflection, scene, resolved, glow, screen;

static IDirect3DSurface9 *create_texture(Target *target, UINT width, UINT height, DWORD usage, D3DFORMAT format)
{
    IDirect3DSurface9 *top;
    CHECK(IDirect3DDevice9_CreateTexture(device, width, height, 1, usage, format, D3DPOOL_DEFAULT, &target->texture,
                                         nullptr));
    CHECK(IDirect3DTexture9_GetSurfaceLevel(target->texture, 0, &top));
    release_at_end(target->texture);
    release_at_end(top);
    return top;
}

static void create_targets(void)
{
    const D3DFORMAT half = D3DFMT_A16B16G16R16F, none = MAKEFOURCC('N', 'U', 'L', 'L');
    shadow.depth = create_texture(&shadow, SHADOW_SIDE, SHADOW_SIDE, D3DUSAGE_DEPTHSTENCIL, D3DFMT_D24X8);
    reflection.colour = create_texture(&reflection, WIDTH, HEIGHT, D3DUSAGE_RENDERTARGET, half);
    resolved.colour = create_texture(&resolved, WIDTH, HEIGHT, D3DUSAGE_RENDERTARGET | D3DUSAGE_AUTOGENMIPMAP, half);
    glow.colour = create_texture(&glow, WIDTH / 4, HEIGHT / 4, D3DUSAGE_RENDERTARGET, half);

    CHECK(IDirect3DDevice9_CreateRenderTarget(device, SHADOW_SIDE, SHADOW_SIDE, none, D3DMULTISAMPLE_NONE, 0, FALSE,
                                              &shadow.colour, nullptr));
    CHECK(IDirect3DDevice9_CreateDepthStencilSurface(device, WIDTH, HEIGHT, D3DFMT_D24S8, D3DMULTISAMPLE_NONE, 0, TRUE,
                                                     &reflection.depth, nullptr));
    CHECK(IDirect3DDevice9_CreateRenderTarget(device, WIDTH, HEIGHT, half, D3DMULTISAMPLE_4_SAMPLES, 0, FALSE,
                                              &scene.colour, nullptr));
    CHECK(IDirect3DDevice9_GetDepthStencilSurface(device, &scene.depth));
    CHECK(IDirect3DDevice9_GetRenderTarget(device, 0, &screen.colour));
    void *const surfaces_made[] = {shadow.colour, reflection.depth, scene.colour, scene.depth, screen.colour};
    for (size_t i = 0; i < ARRAYSIZE(surfaces_made); i++)
        release_at_end(surfaces_made[i]);
}

static void set_texture(const char *name, IDirect3DTexture9 *texture)
{
    CHECK(ID3DXEffect_SetTexture(effect, name, (IDirect3DBaseTexture9 *)texture));
}

static void setup(void)
{
    ID3DXBuffer *messages = nullptr;
    CHECK_COMPILED(D3DXCreateEffectFromFileA(device, source_path("demo/scene.fx"), nullptr, nullptr, 0, nullptr,
                                             &effect, &messages),
                   &messages);
    release_at_end(effect);
    for (Art art = 0; art < ART_COUNT; art++)
        surfaces[art] = load_art(art);
    for (Shape shape = 0; shape < SHAPE_COUNT; shape++)
        meshes[shape] = build_shape(shape);
    create_targets();

    set_texture("sky_texture", surfaces[ART_SKY].colours);
    set_texture("shadow_texture", shadow.texture);
    set_texture("reflection_texture", reflection.texture);
    set_texture("scene_texture", resolved.texture);
    set_texture("glow_texture", glow.texture);
    CHECK(ID3DXEffect_SetValue(effect, "sun", &SUN_DIRECTION, sizeof SUN_DIRECTION));
}

static void draw_into(Target target)
{
    CHECK(IDirect3DDevice9_SetRenderTarget(device, 0, target.colour));
    CHECK(IDirect3DDevice9_SetDepthStencilSurface(device, target.depth));
    if (target.depth)
        CHECK(IDirect3DDevice9_Clear(device, 0, nullptr, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, 0, 1, 0));
}

/* Draws the mesh, or with none, the whole target. */
static void draw_with(const char *technique, ID3DXMesh *mesh)
{
    static const float cover[3][3] = {{-2, 2, 0}, {5, 2, 0}, {-2, -5, 0}};
    UINT passes;
    CHECK(ID3DXEffect_SetTechnique(effect, technique));
    CHECK(ID3DXEffect_Begin(effect, &passes, 0));
    CHECK(ID3DXEffect_BeginPass(effect, 0));
    IDirect3DDevice9_SetFVF(device, D3DFVF_XYZ);
    CHECK(mesh ? ID3DXMesh_DrawSubset(mesh, 0)
               : IDirect3DDevice9_DrawPrimitiveUP(device, D3DPT_TRIANGLELIST, 1, cover, sizeof cover[0]));
    CHECK(ID3DXEffect_EndPass(effect));
    CHECK(ID3DXEffect_End(effect));
}

static void draw_part(Shape shape, const char *technique, float seconds)
{
    const D3DXMATRIX world = shape == SHAPE_KNOT ? place(0, 3.25f, 0, 0.2f + seconds / 2) : place(0, 0, 0, 0);
    CHECK(ID3DXEffect_SetMatrix(effect, "world", &world));
    set_texture("colour_texture", surfaces[parts[shape].art].colours);
    set_texture("normal_texture", surfaces[parts[shape].art].normals);
    draw_with(technique, meshes[shape]);
}

static void draw_shadows(float seconds)
{
    D3DXVECTOR3 eye;
    D3DXMATRIX view, projection;
    D3DXMatrixLookAtLH(&view, D3DXVec3Scale(&eye, &SUN_DIRECTION, 50), &(D3DXVECTOR3){0, 0, 0},
                       &(D3DXVECTOR3){0, 1, 0});
    D3DXMatrixMultiply(&view, &view, D3DXMatrixOrthoOffCenterLH(&projection, -20, 20, -4, 13, 1, 100));
    CHECK(ID3DXEffect_SetMatrix(effect, "sun_view", &view));
    draw_into(shadow);
    for (Shape shape = 0; shape < SHAPE_COUNT; shape++)
        if (parts[shape].casts_shadow)
            draw_part(shape, "Shadow", seconds);
}

/* A camera below the lake sees, upside down, what the water reflects. */
static void draw_view(Target target, BOOL mirrored, float seconds)
{
    const D3DXVECTOR2 turn = on_circle(0.1f - seconds / 25);
    D3DXVECTOR3 eye = {-25 * turn.y, 1.9f, -25 * turn.x};
    D3DXMATRIX mirror;
    draw_into(target);
    D3DXMATRIX view = look_at(eye, (D3DXVECTOR3){-2.2f * turn.x, 3.1f, 2.2f * turn.y});
    if (mirrored) {
        D3DXMatrixMultiply(&view, D3DXMatrixScaling(&mirror, 1, -1, 1), &view);
        eye.y = -eye.y;
    }
    CHECK(ID3DXEffect_SetMatrix(effect, "view", &view));
    CHECK(ID3DXEffect_SetValue(effect, "eye", &eye, sizeof eye));

    /* With a vertex shader, a clip plane is given in clip space. */
    D3DXPLANE above_water;
    D3DXMatrixTranspose(&view, D3DXMatrixInverse(&view, nullptr, &view));
    IDirect3DDevice9_SetClipPlane(device, 0, &D3DXPlaneTransform(&above_water, &(D3DXPLANE){0, 1, 0, 0.05f}, &view)->a);
    IDirect3DDevice9_SetRenderState(device, D3DRS_CULLMODE, mirrored ? D3DCULL_CW : D3DCULL_CCW);
    for (Shape shape = 0; shape < (mirrored ? SHAPE_LAKE : SHAPE_COUNT); shape++) {
        /* The mountains keep their feet, or the sky would show under them at the far shore. */
        IDirect3DDevice9_SetRenderState(device, D3DRS_CLIPPLANEENABLE, mirrored && shape != SHAPE_MOUNTAINS);
        draw_part(shape, parts[shape].technique, seconds);
    }
}

static void draw(float seconds)
{
    CHECK(ID3DXEffect_SetFloat(effect, "seconds", seconds));
    draw_shadows(seconds);
    draw_view(reflection, TRUE, seconds);
    draw_view(scene, FALSE, seconds);
    CHECK(IDirect3DDevice9_StretchRect(device, scene.colour, nullptr, resolved.colour, nullptr, D3DTEXF_NONE));
    draw_into(glow);
    draw_with("Glow", nullptr);
    draw_into(screen);
    draw_with("Develop", nullptr);
}

const Sample sample = {"demo", WIDTH, HEIGHT, setup, draw};
