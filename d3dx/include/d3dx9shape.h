/*
 * Ready-made meshes. Each has positions and normals, 16-bit indices and one subset, and lives in the managed pool.
 * `adjacency` may be NULL.
 */
#pragma once

#include <d3dx9mesh.h>

SOFT9_BEGIN_API

HRESULT WINAPI D3DXCreatePolygon(IDirect3DDevice9 *device, FLOAT side_length, UINT sides, ID3DXMesh **mesh,
                                 ID3DXBuffer **adjacency);
HRESULT WINAPI D3DXCreateBox(IDirect3DDevice9 *device, FLOAT width, FLOAT height, FLOAT depth, ID3DXMesh **mesh,
                             ID3DXBuffer **adjacency);
HRESULT WINAPI D3DXCreateCylinder(IDirect3DDevice9 *device, FLOAT near_radius, FLOAT far_radius, FLOAT length,
                                  UINT slices, UINT stacks, ID3DXMesh **mesh, ID3DXBuffer **adjacency);
HRESULT WINAPI D3DXCreateSphere(IDirect3DDevice9 *device, FLOAT radius, UINT slices, UINT stacks, ID3DXMesh **mesh,
                                ID3DXBuffer **adjacency);
HRESULT WINAPI D3DXCreateTorus(IDirect3DDevice9 *device, FLOAT tube_radius, FLOAT ring_radius, UINT sides, UINT rings,
                               ID3DXMesh **mesh, ID3DXBuffer **adjacency);
HRESULT WINAPI D3DXCreateTeapot(IDirect3DDevice9 *device, ID3DXMesh **mesh, ID3DXBuffer **adjacency);

/*
 * Extrudes text in the font of `dc`, one unit to the em. Outside Windows, `dc` comes from ID3DXFont::GetDC.
 * `metrics` is NULL or has room for one entry a character.
 */
HRESULT WINAPI D3DXCreateTextA(IDirect3DDevice9 *device, HDC dc, const char *text, FLOAT deviation, FLOAT extrusion,
                               ID3DXMesh **mesh, ID3DXBuffer **adjacency, GLYPHMETRICSFLOAT *metrics);
HRESULT WINAPI D3DXCreateTextW(IDirect3DDevice9 *device, HDC dc, const WCHAR *text, FLOAT deviation, FLOAT extrusion,
                               ID3DXMesh **mesh, ID3DXBuffer **adjacency, GLYPHMETRICSFLOAT *metrics);

SOFT9_END_API

#ifdef UNICODE
#define D3DXCreateText D3DXCreateTextW
#else
#define D3DXCreateText D3DXCreateTextA
#endif
