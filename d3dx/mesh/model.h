/* One Mesh object of a .x file, between the file's records and an ID3DXMesh. Its memory is the geometry's arena and
 * the file's document. */
#pragma once

#include "d3dx/mesh/mesh.h"
#include "d3dx/mesh/xfile/file.h"
#include "raster/base/log.h"

typedef struct {
    MeshHome home;
    XReader *reader;
} Loader;

/* Rejects a file that is well formed but makes no sense. */
#define REJECT_OBJECT_IF(loader, object, condition, format, ...)                                              \
    REJECT_IF_IN((loader)->home.method, condition, E_FAIL, "%s: %s \"%s\": " format, (loader)->reader->label, \
                 (object)->type->name, (object)->name, ##__VA_ARGS__)

/* Opens the file with the standard templates. The caller releases `loader->reader`. */
HRESULT loader_open(Loader *loader, FileSource source);
HRESULT loader_read_matrix(const Loader *loader, const XObject *object, D3DXMATRIX *matrix);

typedef struct {
    D3DXMATERIAL *materials;
    D3DXEFFECTINSTANCE *effects;
    DWORD count;
} Materials;

/* Allocates `count` grey ones, each with the effect defaults that stand for it. */
bool materials_create(Materials *materials, Arena *arena, DWORD count);
/* From the children of a MeshMaterialList. */
HRESULT materials_read(const Loader *loader, const XObject *list, Arena *arena, Materials *materials);
/* Buffers that hold their own strings and values; NULL when there are no materials. */
HRESULT materials_pack(const Materials *materials, ID3DXBuffer **material_buffer, ID3DXBuffer **effect_buffer);

typedef struct {
    Geometry geometry; /* With no faces if the object has none. */
    Materials materials;
    DWORD *adjacency;
    DWORD *origins; /* For each vertex, the file's. A vertex with several normals becomes several. */
    DWORD file_vertex_count;
} Model;

HRESULT model_read(const Loader *loader, const XObject *object, bool with_adjacency, Arena *arena, Model *model);
/* Whether the loaders use a child of this kind themselves. */
bool model_knows_child(const XObject *child);
HRESULT model_make_mesh(const Loader *loader, const Model *model, ID3DXMesh **mesh);
HRESULT model_make_skin(const Loader *loader, const XObject *object, const Model *model, ID3DXSkinInfo **skin);
