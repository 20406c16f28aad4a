#include "tests/api/mesh/kit.h"

#include <stdio.h>
#include <unistd.h>

void *bytes_of(ID3DXBuffer *buffer)
{
    return ID3DXBuffer_GetBufferPointer(buffer);
}

void *scratch(size_t size)
{
    ID3DXBuffer *buffer;
    assert_ok(D3DXCreateBuffer((DWORD)size, &buffer));
    return bytes_of(canvas_keep(buffer));
}

Contents contents_of(ID3DXMesh *mesh)
{
    Contents copy = {ID3DXMesh_GetNumVertices(mesh), ID3DXMesh_GetNumFaces(mesh), ID3DXMesh_GetNumBytesPerVertex(mesh)};
    size_t faces = copy.face_count, vertex_bytes = (size_t)copy.vertex_count * copy.stride;
    copy.indices = scratch(4 * faces * sizeof(DWORD) + vertex_bytes);
    copy.attributes = copy.indices + 3 * faces;
    copy.vertices = (uint8_t *)(copy.attributes + faces);
    void *data;
    CALL(mesh, LockVertexBuffer, D3DLOCK_READONLY, &data);
    memcpy(copy.vertices, data, vertex_bytes);
    CALL(mesh, UnlockVertexBuffer);
    CALL(mesh, LockIndexBuffer, D3DLOCK_READONLY, &data);
    for (size_t i = 0; i < 3 * faces; i++)
        copy.indices[i] = ID3DXMesh_GetOptions(mesh) & D3DXMESH_32BIT ? ((DWORD *)data)[i] : ((WORD *)data)[i];
    CALL(mesh, UnlockIndexBuffer);
    CALL(mesh, LockAttributeBuffer, D3DLOCK_READONLY, (DWORD **)&data);
    memcpy(copy.attributes, data, faces * sizeof(DWORD));
    CALL(mesh, UnlockAttributeBuffer);
    return copy;
}

D3DXVECTOR3 *vector_at(Contents contents, DWORD vertex, size_t offset)
{
    return (D3DXVECTOR3 *)(contents.vertices + (size_t)vertex * contents.stride + offset);
}

ID3DXMesh *mesh_of(DWORD fvf, Contents contents)
{
    ID3DXMesh *mesh;
    void *data;
    assert_ok(D3DXCreateMeshFVF(contents.face_count, contents.vertex_count, D3DXMESH_MANAGED | D3DXMESH_32BIT, fvf,
                                canvas, &mesh));
    CALL(mesh, LockVertexBuffer, 0, &data);
    memcpy(data, contents.vertices, (size_t)contents.vertex_count * D3DXGetFVFVertexSize(fvf));
    CALL(mesh, UnlockVertexBuffer);
    CALL(mesh, LockIndexBuffer, 0, &data);
    memcpy(data, contents.indices, 3 * sizeof(DWORD) * contents.face_count);
    CALL(mesh, UnlockIndexBuffer);
    CALL(mesh, LockAttributeBuffer, 0, (DWORD **)&data);
    if (contents.attributes)
        memcpy(data, contents.attributes, sizeof(DWORD) * contents.face_count);
    CALL(mesh, UnlockAttributeBuffer);
    return canvas_keep(mesh);
}

ID3DXMesh *clone_as(ID3DXMesh *mesh, DWORD fvf)
{
    ID3DXMesh *clone;
    CALL(mesh, CloneMeshFVF, ID3DXMesh_GetOptions(mesh), fvf, canvas, &clone);
    return canvas_keep(clone);
}

DWORD *adjacency_of(ID3DXMesh *mesh)
{
    DWORD *adjacency = scratch(3 * sizeof(DWORD) * ID3DXMesh_GetNumFaces(mesh));
    CALL(mesh, GenerateAdjacency, 0, adjacency);
    return adjacency;
}

ID3DXMesh *grid_mesh(DWORD cells)
{
    DWORD side = cells + 1;
    float (*vertices)[8] = scratch(sizeof *vertices * side * side);
    DWORD(*quads)[6] = scratch(sizeof *quads * cells * cells);
    for (DWORD i = 0; i < side * side; i++) {
        float x = (float)(i % side) / (float)cells, y = (float)(i / side) / (float)cells;
        memcpy(vertices[i], (float[]){x, y, 0, 0, 0, -1, x, y}, sizeof *vertices);
    }
    for (DWORD i = 0; i < cells * cells; i++) {
        DWORD low = i / cells * side + i % cells, high = low + side;
        memcpy(quads[i], (DWORD[]){low, high, high + 1, low, high + 1, low + 1}, sizeof *quads);
    }
    return mesh_of(GRID_FVF, (Contents){side * side, 2 * cells * cells, 0, (uint8_t *)vertices, *quads});
}

static D3DXVECTOR3 normal_of(Contents contents, DWORD face)
{
    const DWORD *corners = &contents.indices[3 * (size_t)face];
    D3DXVECTOR3 first = {}, second = {};
    D3DXVec3Subtract(&first, vector_at(contents, corners[1], 0), vector_at(contents, corners[0], 0));
    D3DXVec3Subtract(&second, vector_at(contents, corners[2], 0), vector_at(contents, corners[0], 0));
    return *D3DXVec3Cross(&first, &first, &second);
}

double volume_of(ID3DXMesh *mesh)
{
    Contents contents = contents_of(mesh);
    double volume = 0;
    for (DWORD face = 0; face < contents.face_count; face++) {
        D3DXVECTOR3 normal = normal_of(contents, face);
        volume += D3DXVec3Dot(&normal, vector_at(contents, contents.indices[3 * (size_t)face], 0)) / 6.0;
    }
    return volume;
}

void assert_closed(ID3DXMesh *mesh, const DWORD *adjacency)
{
    for (DWORD edge = 0; edge < 3 * ID3DXMesh_GetNumFaces(mesh); edge++)
        assert_int_not_equal(adjacency[edge], UNUSED32);
}

void assert_normals_face_outwards(ID3DXMesh *mesh)
{
    Contents contents = contents_of(mesh);
    for (DWORD corner = 0; corner < 3 * contents.face_count; corner++) {
        D3DXVECTOR3 face = normal_of(contents, corner / 3), *own = vector_at(contents, contents.indices[corner], 12);
        assert_float_equal(D3DXVec3Length(own), 1, 1e-5);
        assert_true(D3DXVec3Dot(&face, own) > -1e-7f);
    }
}

void assert_vector(const D3DXVECTOR3 *vector, float x, float y, float z)
{
    assert_float_equal(vector->x, x, 1e-4);
    assert_float_equal(vector->y, y, 1e-4);
    assert_float_equal(vector->z, z, 1e-4);
}

void assert_same_faces(Contents before, Contents after, const DWORD *face_remap)
{
    assert_int_equal(after.face_count, before.face_count);
    assert_int_equal(after.stride, before.stride);
    for (DWORD corner = 0; corner < 3 * after.face_count; corner++) {
        DWORD face = face_remap ? face_remap[corner / 3] : corner / 3;
        assert_int_equal(after.attributes[corner / 3], before.attributes[face]);
        assert_memory_equal(vector_at(after, after.indices[corner], 0),
                            vector_at(before, before.indices[3 * face + corner % 3], 0), after.stride);
    }
}

const char *scratch_path(void)
{
    static char path[32];
    snprintf(path, sizeof path, "mesh-%d.x", (int)getpid());
    return path;
}

char *take_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    fseek(file, 0, SEEK_END);
    *size = (size_t)ftell(file);
    char *bytes = scratch(*size + 1);
    rewind(file);
    assert_int_equal(fread(bytes, 1, *size, file), *size);
    fclose(file);
    remove(path);
    return bytes;
}

int share_the_log(void **state)
{
    canvas_setup(state);
    grid_mesh(1);
    return canvas_teardown(state);
}
