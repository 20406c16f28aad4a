/* Lesson 10: a skinned mesh.
 *
 * A tentacle is a cone with a chain of bones. ID3DXSkinInfo says how much each bone pulls each vertex, and an
 * animation controller turns key frames into each bone's matrix. D3DXLoadMeshHierarchyFromX gives both from a .x
 * file; here they are built by hand, to show what is in them. */
#include "common/sample.h"

enum { BONES = 8, SLICES = 24, STACKS = 64, VERTICES = SLICES * (STACKS + 3) + 2, KEYS = 13, TENTACLES = 11 };

#define BONE_LENGTH 0.5f

typedef struct Vertex {
    D3DXVECTOR3 position, normal;
} Vertex;

static ID3DXMesh *mesh;
static Vertex at_rest[VERTICES];
static ID3DXSkinInfo *skin;
static ID3DXAnimationController *controller;
static D3DXMATRIX from_parent[BONES];

/* The cone lies along z. A vertex follows the bones whose middles are near, the nearer the more. */
static void make_skin(void)
{
    Vertex *vertices;
    CHECK(D3DXCreateCylinder(device, 0.3f, 0.02f, BONES * BONE_LENGTH, SLICES, STACKS, &mesh, nullptr));
    CHECK(ID3DXMesh_LockVertexBuffer(mesh, D3DLOCK_READONLY, (void **)&vertices));
    memcpy(at_rest, vertices, sizeof at_rest);
    CHECK(ID3DXMesh_UnlockVertexBuffer(mesh));

    CHECK(D3DXCreateSkinInfoFVF(VERTICES, ID3DXMesh_GetFVF(mesh), BONES, &skin));
    for (DWORD bone = 0; bone < BONES; bone++) {
        DWORD indices[VERTICES], count = 0;
        float weights[VERTICES];
        for (DWORD i = 0; i < VERTICES; i++) {
            const float along = fminf(fmaxf(at_rest[i].position.z / BONE_LENGTH + (BONES - 1) / 2.0f, 0), BONES - 1);
            indices[count] = i;
            weights[count] = 1 - fabsf(along - (float)bone);
            count += weights[count] > 0;
        }
        CHECK(ID3DXSkinInfo_SetBoneInfluence(skin, bone, count, indices, weights));

        /* The offset matrix takes the mesh at rest into the bone's own space. */
        D3DXMATRIX offset;
        D3DXMatrixTranslation(&offset, 0, 0, (BONES / 2.0f - (float)bone) * BONE_LENGTH);
        CHECK(ID3DXSkinInfo_SetBoneOffsetMatrix(skin, bone, &offset));
    }
}

/* A wave that runs from root to tip, once in three seconds. */
static void make_animation(void)
{
    ID3DXKeyframedAnimationSet *wave;
    CHECK(D3DXCreateKeyframedAnimationSet("wave", (KEYS - 1) / 3.0, D3DXPLAY_LOOP, BONES, 0, nullptr, &wave));
    CHECK(D3DXCreateAnimationController(BONES, 1, 1, 1, &controller));
    for (int bone = 0; bone < BONES; bone++) {
        const char name[] = {(char)('A' + bone), '\0'};
        const D3DXKEY_VECTOR3 scale = {0, {1, 1, 1}}, position = {0, {0, 0, bone ? BONE_LENGTH : 0}};
        D3DXKEY_QUATERNION turns[KEYS];
        for (int key = 0; key < KEYS; key++) {
            const D3DXVECTOR2 bend = on_circle((float)key * 2 * D3DX_PI / (KEYS - 1) - 0.6f * (float)bone);
            const float strength = 0.08f + 0.07f * (float)bone;
            turns[key].Time = (float)key;
            D3DXQuaternionRotationYawPitchRoll(&turns[key].Value, strength * bend.x / 2, strength * bend.y, 0);
        }
        CHECK(ID3DXKeyframedAnimationSet_RegisterAnimationSRTKeys(wave, name, 1, KEYS, 1, &scale, turns, &position,
                                                                  nullptr));
        CHECK(ID3DXAnimationController_RegisterAnimationOutput(controller, name, &from_parent[bone], nullptr, nullptr,
                                                               nullptr));
    }
    CHECK(ID3DXAnimationController_RegisterAnimationSet(controller, (ID3DXAnimationSet *)wave));
    CHECK(ID3DXAnimationController_SetTrackAnimationSet(controller, 0, (ID3DXAnimationSet *)wave));
    CHECK(ID3DXAnimationController_SetTrackEnable(controller, 0, TRUE));
    release_at_end(wave);
}

static void setup(void)
{
    make_skin();
    make_animation();
    release_at_end(mesh);
    release_at_end(skin);
    release_at_end(controller);
    set_daylight();
}

static void pose(float seconds, float lean)
{
    CHECK(ID3DXAnimationController_SetTrackPosition(controller, 0, seconds));
    CHECK(ID3DXAnimationController_AdvanceTime(controller, 0, nullptr));

    D3DXMATRIX joint, bones[BONES];
    D3DXMatrixRotationX(&joint, lean - D3DX_PI / 2);
    for (DWORD bone = 0; bone < BONES; bone++) {
        D3DXMatrixMultiply(&joint, &from_parent[bone], &joint);
        D3DXMatrixMultiply(&bones[bone], ID3DXSkinInfo_GetBoneOffsetMatrix(skin, bone), &joint);
    }
    void *vertices;
    CHECK(ID3DXMesh_LockVertexBuffer(mesh, 0, &vertices));
    CHECK(ID3DXSkinInfo_UpdateSkinnedMesh(skin, bones, nullptr, at_rest, vertices));
    CHECK(ID3DXMesh_UnlockVertexBuffer(mesh));
}

static void draw(float seconds)
{
    clear(0xff06222e);
    look_at((D3DXVECTOR3){0, 3, -6.4f}, (D3DXVECTOR3){0, 1.9f, 0});
    for (int i = 0; i < TENTACLES; i++) {
        const float turn = (float)i * 2 * D3DX_PI / TENTACLES;
        const D3DXVECTOR2 out = on_circle(turn);
        pose(seconds + 1.1f * (float)i, 0.45f);
        place(0.8f * out.y, -0.6f, 0.8f * out.x, turn);
        set_material(1, 0.42f + 0.16f * out.x, 0.5f + 0.25f * out.y);
        CHECK(ID3DXMesh_DrawSubset(mesh, 0));
    }
}

const Sample sample = {"10_skinned_mesh", .setup = setup, .draw = draw};
