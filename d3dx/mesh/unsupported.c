/* Progressive and patch meshes are not built. Their entry points exist so that programs link, and say so. */
#include "raster/base/log.h"

#include <d3dx9.h>

static HRESULT refuse(const char *method, const char *feature)
{
    return REJECT_IN(method, E_NOTIMPL, "soft9 has no %s", feature);
}

HRESULT WINAPI D3DXSimplifyMesh(ID3DXMesh *mesh, const DWORD *adjacency, const D3DXATTRIBUTEWEIGHTS *attribute_weights,
                                const FLOAT *vertex_weights, DWORD min_value, DWORD options, ID3DXMesh **simplified)
{
    return refuse(__func__, "progressive meshes or simplification");
}

HRESULT WINAPI D3DXGeneratePMesh(ID3DXMesh *mesh, const DWORD *adjacency, const D3DXATTRIBUTEWEIGHTS *attribute_weights,
                                 const FLOAT *vertex_weights, DWORD min_value, DWORD options, ID3DXPMesh **progressive)
{
    return refuse(__func__, "progressive meshes");
}

HRESULT WINAPI D3DXCreateSPMesh(ID3DXMesh *mesh, const DWORD *adjacency, const D3DXATTRIBUTEWEIGHTS *attribute_weights,
                                const FLOAT *vertex_weights, ID3DXSPMesh **simplifier)
{
    return refuse(__func__, "progressive meshes or simplification");
}

HRESULT WINAPI D3DXTessellateNPatches(ID3DXMesh *mesh, const DWORD *adjacency, FLOAT segments, BOOL quadratic_normals,
                                      ID3DXMesh **tessellated, ID3DXBuffer **new_adjacency)
{
    return refuse(__func__, "patch meshes");
}

HRESULT WINAPI D3DXLoadPatchMeshFromXof(ID3DXFileData *object, DWORD options, IDirect3DDevice9 *device,
                                        ID3DXBuffer **materials, ID3DXBuffer **effects, DWORD *material_count,
                                        ID3DXPatchMesh **mesh)
{
    return refuse(__func__, "patch meshes");
}
