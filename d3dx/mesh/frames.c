/* Walks over the application's trees of frames. They loop over siblings and recurse only into children. */
#include "d3dx/mesh/mesh.h"
#include "raster/base/array.h"
#include "raster/base/fp_mode.h"
#include "raster/base/log.h"

/* As on Windows, siblings come before children, and a later sibling's children before an earlier one's. */
D3DXFRAME *WINAPI D3DXFrameFind(const D3DXFRAME *root, const char *name)
{
    for (const D3DXFRAME *frame = root; frame; frame = frame->pFrameSibling)
        if (name && frame->Name ? !strcmp(name, frame->Name) : name == frame->Name)
            return (D3DXFRAME *)frame;
    D3DXFRAME *found = nullptr;
    for (const D3DXFRAME *frame = root; frame; frame = frame->pFrameSibling) {
        D3DXFRAME *below = D3DXFrameFind(frame->pFrameFirstChild, name);
        found = below ? below : found;
    }
    return found;
}

static bool has_name(const D3DXFRAME *frame)
{
    return frame->Name && *frame->Name;
}

UINT WINAPI D3DXFrameNumNamedMatrices(const D3DXFRAME *root)
{
    UINT count = 0;
    for (const D3DXFRAME *frame = root; frame; frame = frame->pFrameSibling)
        count += has_name(frame) + D3DXFrameNumNamedMatrices(frame->pFrameFirstChild);
    return count;
}

HRESULT WINAPI D3DXFrameRegisterNamedMatrices(D3DXFRAME *root, ID3DXAnimationController *controller)
{
    REJECT_IF(!root || !controller, D3DERR_INVALIDCALL, "the root or the controller is NULL");
    for (D3DXFRAME *frame = root; frame; frame = frame->pFrameSibling) {
        if (has_name(frame))
            TRY(ID3DXAnimationController_RegisterAnimationOutput(controller, frame->Name, &frame->TransformationMatrix,
                                                                 nullptr, nullptr, nullptr));
        if (frame->pFrameFirstChild)
            TRY(D3DXFrameRegisterNamedMatrices(frame->pFrameFirstChild, controller));
    }
    return D3D_OK;
}

HRESULT WINAPI D3DXFrameAppendChild(D3DXFRAME *parent, const D3DXFRAME *child)
{
    REJECT_IF(!parent || !child, D3DERR_INVALIDCALL, "the parent or the child is NULL");
    D3DXFRAME **link = &parent->pFrameFirstChild;
    while (*link)
        link = &(*link)->pFrameSibling;
    *link = (D3DXFRAME *)child;
    return D3D_OK;
}

static HRESULT first_failure(HRESULT earlier, HRESULT later)
{
    return FAILED(earlier) ? earlier : later;
}

/* It goes on after a failure, so that as little as possible leaks. */
HRESULT WINAPI D3DXFrameDestroy(D3DXFRAME *root, ID3DXAllocateHierarchy *allocator)
{
    REJECT_IF(!root || !allocator, D3DERR_INVALIDCALL, "the root or the allocator is NULL");
    HRESULT result = D3D_OK;
    while (root) {
        D3DXFRAME *frame = root;
        root = frame->pFrameSibling;
        if (frame->pFrameFirstChild)
            result = first_failure(result, D3DXFrameDestroy(frame->pFrameFirstChild, allocator));
        while (frame->pMeshContainer) {
            D3DXMESHCONTAINER *container = frame->pMeshContainer;
            frame->pMeshContainer = container->pNextMeshContainer;
            container->pNextMeshContainer = nullptr;
            result = first_failure(result, ID3DXAllocateHierarchy_DestroyMeshContainer(allocator, container));
        }
        frame->pFrameSibling = frame->pFrameFirstChild = nullptr;
        result = first_failure(result, ID3DXAllocateHierarchy_DestroyFrame(allocator, frame));
    }
    return result;
}

typedef ARRAY(Vector) Points;

static HRESULT add_mesh_points(const char *method, ID3DXMesh *given, const D3DXMATRIX *transform, Points *points)
{
    SCOPED_ARENA(arena);
    Mesh *mesh;
    Geometry geometry;
    TRY(mesh_from_interface(method, given, &mesh));
    TRY(mesh_read_unchecked(mesh, &arena, &geometry));
    const Vector *positions = geometry_positions(&geometry);
    if (!positions || !array_reserve(points, geometry.vertex_count))
        return E_OUTOFMEMORY;
    D3DXVec3TransformCoordArray(points->items + points->count, sizeof(Vector), positions, sizeof(Vector), transform,
                                geometry.vertex_count);
    points->count += geometry.vertex_count;
    return D3D_OK;
}

static HRESULT add_frame_points(const char *method, const D3DXFRAME *frame, const D3DXMATRIX *parent, Points *points)
{
    for (; frame; frame = frame->pFrameSibling) {
        D3DXMATRIX transform;
        D3DXMatrixMultiply(&transform, &frame->TransformationMatrix, parent);
        for (const D3DXMESHCONTAINER *container = frame->pMeshContainer; container;
             container = container->pNextMeshContainer)
            if (container->MeshData.pMesh)
                TRY(add_mesh_points(method, container->MeshData.pMesh, &transform, points));
        TRY(add_frame_points(method, frame->pFrameFirstChild, &transform, points));
    }
    return D3D_OK;
}

HRESULT WINAPI D3DXFrameCalculateBoundingSphere(const D3DXFRAME *root, D3DXVECTOR3 *center, FLOAT *radius)
{
    FP_MODE_SCOPE();
    REJECT_IF(!root || !center || !radius, D3DERR_INVALIDCALL, "the root or an output is NULL");
    Points points = {};
    D3DXMATRIX identity;
    HRESULT result = add_frame_points(__func__, root, D3DXMatrixIdentity(&identity), &points);
    if (SUCCEEDED(result))
        result = D3DXComputeBoundingSphere(points.count ? points.items : center, (DWORD)points.count, sizeof(Vector),
                                           center, radius);
    array_free(&points);
    return result;
}
