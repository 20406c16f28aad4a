/* A mesh as plain arrays in an arena: the form that every algorithm works on.
 *
 * Corner c is vertex c % 3 of face c / 3, and also names the edge that leaves it. Every index is below vertex_count.
 * Functions that return bool fail only for lack of memory. New arrays come from the geometry's arena, so a copy of
 * the struct keeps seeing the old ones.
 */
#pragma once

#include "d3dx/common/scope.h"
#include "d3dx/mesh/vector.h"
#include "d3dx/mesh/vertex_format.h"

enum { GEOMETRY_MAX_COUNT = 1 << 28 }; /* Of faces and of vertices, so that corners fit in a DWORD. */

typedef struct {
    Arena *arena;
    VertexFormat format;
    DWORD vertex_count, face_count;
    uint8_t *vertices;
    DWORD *indices, *attributes;
    bool *unused_faces; /* Faces that the application marked unused; their indices read 0. May be NULL. */
} Geometry;

static inline DWORD corner_next(DWORD corner)
{
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static inline DWORD corner_previous(DWORD corner)
{
    return corner % 3 == 0 ? corner + 2 : corner - 1;
}

static inline uint8_t *geometry_vertex(const Geometry *geometry, DWORD vertex)
{
    return geometry->vertices + (size_t)vertex * geometry->format.stride;
}

static inline bool geometry_face_is_unused(const Geometry *geometry, DWORD face)
{
    return geometry->unused_faces && geometry->unused_faces[face];
}

/* Arrays of DWORDs: not initialised; all UNUSED32; and 0, 1, 2... */
DWORD *indices_new(Arena *arena, size_t count);
DWORD *indices_unused(Arena *arena, size_t count);
DWORD *indices_in_order(Arena *arena, size_t count);
/* The entries of `order` by ascending keys[entry], in linear time. It is stable, and may overwrite `order`. */
DWORD *indices_sort(Arena *arena, DWORD *order, DWORD count, const DWORD *keys);

/* Everything is zero. */
bool geometry_create(Geometry *geometry, Arena *arena, const VertexFormat *format, DWORD vertex_count,
                     DWORD face_count);

/* NULL when memory is short; zeros when the format has no position. */
Vector *geometry_positions(const Geometry *geometry);
const D3DVERTEXELEMENT9 *geometry_position_element(const VertexFormat *format);

/* Copies the elements that both formats have, matched by usage and usage index, for each vertex of `from`. */
void geometry_copy_elements(const Geometry *from, Geometry *to);
/* New elements are zero. */
bool geometry_convert(Geometry *geometry, const VertexFormat *format);
/* New vertex i is old vertex origins[i]. The indices are not touched. */
bool geometry_gather_vertices(Geometry *geometry, const DWORD *origins, DWORD count);
/* Moves positions and turns normals, tangents and binormals with them. */
void geometry_transform(Geometry *geometry, const D3DXMATRIX *transform);

/* Gives corners that share a vertex but not a key a vertex each. The first key met keeps the vertex, and the others
 * get new ones at the end. */
typedef struct {
    DWORD vertex_count;
    DWORD *indices; /* For each corner. */
    DWORD *origins; /* For each vertex, the one it was before. */
    DWORD *keys;    /* For each vertex; UNUSED32 where no corner uses it. */
} Split;

bool split_by_corner(const Geometry *geometry, const DWORD *corner_keys, Split *split);
bool split_by_face(const Geometry *geometry, const DWORD *face_keys, Split *split);
bool geometry_apply_split(Geometry *geometry, const Split *split);

/* One range for each run of faces with the same attribute. */
D3DXATTRIBUTERANGE *geometry_ranges(const Geometry *geometry, DWORD *count);

/* A format with every element of the parts, or false if there are too many. */
bool geometry_common_format(const Geometry *parts, size_t count, VertexFormat *format);
/* Joins parts of one format. Attributes are taken as they are. */
HRESULT geometry_join(const char *method, const Geometry *parts, size_t count, Geometry *joined);

/* Disjoint sets over an array that starts as indices_in_order. The smallest member names its set. */
static inline DWORD set_find(DWORD *parents, DWORD member)
{
    while (parents[member] != member) {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    return member;
}

static inline void set_join(DWORD *parents, DWORD a, DWORD b)
{
    a = set_find(parents, a);
    b = set_find(parents, b);
    parents[a > b ? a : b] = a > b ? b : a;
}

/* Leaves the name of its set in every entry. */
static inline void set_flatten(DWORD *parents, DWORD count)
{
    for (DWORD i = 0; i < count; i++)
        parents[i] = parents[parents[i]];
}

/* A hash table whose entries are numbers below a known count, chained through `next` and ended by UNUSED32. */
typedef struct {
    DWORD *heads, *next;
    DWORD mask;
} Chains;

bool chains_create(Chains *chains, Arena *arena, DWORD count);

static inline DWORD *chains_head(const Chains *chains, uint64_t hash)
{
    return &chains->heads[hash & chains->mask];
}

static inline void chains_insert(Chains *chains, uint64_t hash, DWORD entry)
{
    DWORD *head = chains_head(chains, hash);
    chains->next[entry] = *head;
    *head = entry;
}
