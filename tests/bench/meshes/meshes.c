/* Loading .x files and each mesh operation, on grids of three sizes. In nanoseconds a face, a linear operation shows
 * the same figure at every size, until the mesh outgrows the caches. */
#include "tests/bench/meshes/rows.h"

static ID3DXMesh *mesh, *with_tangents;
static ID3DXSkinInfo *skin;
static Contents contents;
static DWORD *adjacency;
static D3DXF_FILELOADMEMORY files[3];

static void load(D3DXF_FILEFORMAT format)
{
    ID3DXMesh *loaded;
    assert_ok(D3DXLoadMeshFromXInMemory(files[format].lpMemory, (DWORD)files[format].dSize, D3DXMESH_MANAGED, canvas,
                                        nullptr, nullptr, nullptr, nullptr, &loaded));
    release(loaded);
}

static void load_text(void)
{
    load(D3DXF_FILEFORMAT_TEXT);
}

static void load_binary(void)
{
    load(D3DXF_FILEFORMAT_BINARY);
}

static void load_compressed(void)
{
    load(D3DXF_FILEFORMAT_COMPRESSED);
}

static void clone_mesh(void)
{
    ID3DXMesh *copy;
    CALL(mesh, CloneMeshFVF, D3DXMESH_32BIT, GRID_FVF | D3DFVF_DIFFUSE, canvas, &copy);
    release(copy);
}

static void generate_adjacency(void)
{
    CALL(mesh, GenerateAdjacency, 1e-6f, adjacency);
}

static void optimize(void)
{
    ID3DXMesh *copy;
    CALL(mesh, Optimize, D3DXMESHOPT_VERTEXCACHE, adjacency, nullptr, nullptr, nullptr, &copy);
    release(copy);
}

static void weld(void)
{
    assert_ok(D3DXWeldVertices(mesh, 0, nullptr, adjacency, nullptr, nullptr, nullptr));
}

static void clean(void)
{
    ID3DXMesh *copy;
    assert_ok(D3DXCleanMesh(D3DXCLEAN_SIMPLIFICATION, mesh, adjacency, &copy, nullptr, nullptr));
    release(copy);
}

static void compute_normals(void)
{
    assert_ok(D3DXComputeNormals((ID3DXBaseMesh *)mesh, nullptr));
}

static void compute_tangents(void)
{
    assert_ok(D3DXComputeTangent(with_tangents, 0, 0, D3DX_DEFAULT, FALSE, adjacency));
}

static void intersect(void)
{
    BOOL hit;
    assert_ok(D3DXIntersect((ID3DXBaseMesh *)mesh, AT(0.3f, 0.6f, -1), AT(0, 0, 1), &hit, nullptr, nullptr, nullptr,
                            nullptr, nullptr, nullptr));
}

static void update_skin(void)
{
    static const D3DXMATRIX bones[2] = {{._11 = 1, ._22 = 1, ._33 = 1}, {._11 = 1, ._22 = 1, ._33 = 1}};
    CALL(skin, UpdateSkinnedMesh, bones, nullptr, contents.vertices, contents.vertices);
}

static void make_skin(void)
{
    DWORD count = contents.vertex_count, *vertices = scratch(sizeof(DWORD) * count);
    float *weights = scratch(sizeof(float) * count);
    for (DWORD i = 0; i < count; i++) {
        vertices[i] = i;
        weights[i] = 0.5f;
    }
    assert_ok(D3DXCreateSkinInfoFVF(count, GRID_FVF, 2, &skin));
    canvas_keep(skin);
    for (DWORD bone = 0; bone < 2; bone++)
        CALL(skin, SetBoneInfluence, bone, count, vertices, weights);
}

static void set_up(DWORD cells)
{
    const D3DVERTEXELEMENT9 elements[] = {ELEMENT(0, 0, FLOAT3, POSITION, 0), ELEMENT(0, 12, FLOAT3, NORMAL, 0),
                                          ELEMENT(0, 24, FLOAT2, TEXCOORD, 0), ELEMENT(0, 32, FLOAT3, TANGENT, 0),
                                          D3DDECL_END()};
    canvas_open(D3DCREATE_HARDWARE_VERTEXPROCESSING);
    mesh = grid_mesh(cells);
    contents = contents_of(mesh);
    adjacency = adjacency_of(mesh);
    CALL(mesh, CloneMesh, D3DXMESH_32BIT | D3DXMESH_MANAGED, elements, canvas, &with_tangents);
    canvas_keep(with_tangents);
    make_skin();
    for (D3DXF_FILEFORMAT format = 0; format < COUNT_OF(files); format++) {
        assert_ok(D3DXSaveMeshToXA(scratch_path(), mesh, nullptr, nullptr, nullptr, 0, format));
        files[format].lpMemory = take_file(scratch_path(), &files[format].dSize);
    }
}

int main(void)
{
    static const DWORD sizes[] = {16, 160, 500};
    static const struct {
        const char *name;
        void (*run)(void);
    } rows[] = {
        {"load .x, text", load_text},
        {"load .x, binary", load_binary},
        {"load .x, compressed", load_compressed},
        {"CloneMeshFVF", clone_mesh},
        {"GenerateAdjacency", generate_adjacency},
        {"Optimize", optimize},
        {"D3DXWeldVertices", weld},
        {"D3DXCleanMesh", clean},
        {"D3DXComputeNormals", compute_normals},
        {"D3DXComputeTangent", compute_tangents},
        {"D3DXIntersect", intersect},
        {"UpdateSkinnedMesh", update_skin},
    };
    double nanoseconds[COUNT_OF(rows)][COUNT_OF(sizes)];
    printf("%-22s", "ns a face; faces:");
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        set_up(sizes[size]);
        printf("%9u", (unsigned)contents.face_count);
        for (size_t row = 0; row < COUNT_OF(rows); row++)
            nanoseconds[row][size] = best_ms(rows[row].run) * 1e6 / contents.face_count;
    }
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        printf("\n%-22s", rows[row].name);
        for (size_t size = 0; size < COUNT_OF(sizes); size++)
            printf("%9.1f", nanoseconds[row][size]);
    }
    puts("");
}
