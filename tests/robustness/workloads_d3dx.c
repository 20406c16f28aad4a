/* Workloads for D3DX. Their sources have decimal points and a capital I, which a locale could misread. */
#include "raster/base/macros.h"
#include "tests/robustness/workloads.h"

static void *bytes_of(ID3DXBuffer *buffer)
{
    return buffer->lpVtbl->GetBufferPointer(buffer);
}

static DWORD size_of(ID3DXBuffer *buffer)
{
    return buffer->lpVtbl->GetBufferSize(buffer);
}

static HRESULT assembly(Run *run)
{
    static const char vertex_source[] = "#define TINT c0\n vs_3_0\n def TINT, 0.3, 1.7, 0.1, 1\n DCL_POSITION v0\n"
                                        "dcl_position o0\n dcl_texcoord o1\n mov o0, v0\n mul o1, v0, TINT\n";
    static const char pixel_source[] = "ps_3_0\n def c0, 0.7, 0, 0, 0\n dcl_texcoord v0\n pow r0, v0.x, c0.x\n"
                                       "IF_GT v0.y, c0.y\n SINCOS r0.xy, v0.y\n ENDIF\n mov oC0, r0\n";
    OUTPUT(ID3DXBuffer, vertex_code);
    OUTPUT(ID3DXBuffer, pixel_code);
    OUTPUT(ID3DXBuffer, listing);
    OUTPUT(IDirect3DVertexShader9, vertex_shader);
    OUTPUT(IDirect3DPixelShader9, pixel_shader);
    STEP(D3DXAssembleShader(vertex_source, sizeof vertex_source - 1, NULL, NULL, 0, vertex_code, NULL));
    STEP(D3DXAssembleShader(pixel_source, sizeof pixel_source - 1, NULL, NULL, 0, pixel_code, NULL));
    STEP(D3DXDisassembleShader(bytes_of(*vertex_code), FALSE, NULL, listing));
    run_digest_buffer(run, *listing);
    ON_DEVICE(CreateVertexShader, bytes_of(*vertex_code), vertex_shader);
    ON_DEVICE(CreatePixelShader, bytes_of(*pixel_code), pixel_shader);
    ON_DEVICE(SetVertexShader, *vertex_shader);
    ON_DEVICE(SetPixelShader, *pixel_shader);
    return run_draw_quad(run, 0);
}

static HRESULT meshes(Run *run)
{
    OUTPUT(ID3DXMesh, sphere);
    OUTPUT(ID3DXMesh, textured);
    OUTPUT(ID3DXMesh, clean);
    OUTPUT(ID3DXBuffer, adjacency);
    STEP(D3DXCreateSphere(run->device, 0.7F, 7, 5, sphere, adjacency));
    DWORD *neighbours = bytes_of(*adjacency);
    METHOD(*sphere, CloneMeshFVF, D3DXMESH_MANAGED, D3DFVF_XYZ | D3DFVF_NORMAL | D3DFVF_TEX1, run->device, textured);
    METHOD(*textured, GenerateAdjacency, 0.001F, neighbours);
    STEP(D3DXCleanMesh(D3DXCLEAN_SIMPLIFICATION, *textured, neighbours, clean, neighbours, NULL));
    STEP(D3DXComputeNormals((ID3DXBaseMesh *)*clean, neighbours));
    STEP(D3DXWeldVertices(*clean, D3DXWELDEPSILONS_WELDALL, NULL, neighbours, neighbours, NULL, NULL));
    METHOD(*clean, OptimizeInplace, D3DXMESHOPT_VERTEXCACHE, neighbours, NULL, NULL, NULL);
    METHOD(*clean, DrawSubset, 0);
    return D3D_OK;
}

static HRESULT x_files(Run *run)
{
    static const char file[] = "xof 0303txt 0032\n"
                               "Frame Root { FrameTransformMatrix { 0.9,0.1,0,0, 0,1,0,0, 0,0,1,0, 0,0,0.3,1;; }\n"
                               "Mesh { 4; -0.7;0.6;0.1;, 0.5;0.7;0.2;, 0.6;-0.5;0.3;, -0.4;-0.7;0.4;; 1; 4;0,1,2,3;;\n"
                               "MeshMaterialList { 1; 1; 0;; Material { 0.2;0.4;0.6;1.0;; 9.5; 0;0;0;; 0;0;0;;\n"
                               "TextureFilename { \"TILE.png\"; } } } } }\n";
    OUTPUT(ID3DXMesh, mesh);
    OUTPUT(ID3DXBuffer, adjacency);
    OUTPUT(ID3DXBuffer, materials);
    OUTPUT(ID3DXBuffer, effects);
    DWORD count = 0;
    STEP(D3DXLoadMeshFromXInMemory(file, sizeof file - 1, D3DXMESH_MANAGED, run->device, adjacency, materials, effects,
                                   &count, mesh));
    run_digest(run, bytes_of(*materials), sizeof(D3DMATERIAL9));
    METHOD(*mesh, DrawSubset, 0);
    return D3D_OK;
}

static HRESULT image_files(Run *run)
{
    static const D3DXIMAGE_FILEFORMAT kinds[] = {D3DXIFF_BMP, D3DXIFF_JPG, D3DXIFF_TGA, D3DXIFF_PNG,
                                                 D3DXIFF_DDS, D3DXIFF_HDR, D3DXIFF_PFM};
    OUTPUT(IDirect3DTexture9, original);
    STEP(D3DXCreateTexture(run->device, 20, 12, 0, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, original));
    STEP(run_paint(run, *original, 0, 3));
    STEP(D3DXFilterTexture((IDirect3DBaseTexture9 *)*original, NULL, 0, D3DX_FILTER_TRIANGLE | D3DX_FILTER_SRGB));
    for (int i = 0; i < (int)COUNT_OF(kinds); i++) {
        OUTPUT(ID3DXBuffer, file);
        OUTPUT(IDirect3DTexture9, loaded);
        STEP(D3DXSaveTextureToFileInMemory(file, kinds[i], (IDirect3DBaseTexture9 *)*original, NULL));
        run_digest_buffer(run, *file);
        STEP(D3DXCreateTextureFromFileInMemoryEx(run->device, bytes_of(*file), size_of(*file), D3DX_DEFAULT,
                                                 D3DX_DEFAULT, 2, 0, i % 3 ? D3DFMT_UNKNOWN : D3DFMT_DXT5,
                                                 i % 2 ? D3DPOOL_MANAGED : D3DPOOL_DEFAULT, D3DX_DEFAULT, D3DX_DEFAULT,
                                                 0xff000000, NULL, NULL, loaded));
        ON_DEVICE(SetTexture, 0, (IDirect3DBaseTexture9 *)*loaded);
        ON_DEVICE(SetRenderState, D3DRS_ZENABLE, FALSE);
        STEP(run_draw_quad(run, 2 * i - 2));
    }
    return D3D_OK;
}

static HRESULT sprites_and_lines(Run *run)
{
    static const D3DXVECTOR2 points[] = {{3.3F, 4.1F}, {80.7F, 20.9F}, {40.2F, 90.6F}};
    OUTPUT(IDirect3DTexture9, texture);
    OUTPUT(ID3DXSprite, sprite);
    OUTPUT(ID3DXLine, line);
    ON_DEVICE(CreateTexture, 16, 16, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, texture, NULL);
    STEP(run_paint(run, *texture, 0, 4));
    STEP(D3DXCreateSprite(run->device, sprite));
    METHOD(*sprite, Begin, D3DXSPRITE_ALPHABLEND | D3DXSPRITE_SORT_TEXTURE);
    METHOD(*sprite, Draw, *texture, NULL, NULL, &(D3DXVECTOR3){10.3F, 20.7F, 0}, 0xffffffff);
    METHOD(*sprite, End);
    STEP(D3DXCreateLine(run->device, line));
    METHOD(*line, SetWidth, 2.3F);
    METHOD(*line, Draw, points, COUNT_OF(points), 0xff80ff40);
    return D3D_OK;
}

const Workload d3dx_workloads[] = {
    {"assembly", assembly},
    {"meshes", meshes},
    {".x files", x_files},
    {"image files", image_files},
    {"sprites and lines", sprites_and_lines},
    {0},
};
