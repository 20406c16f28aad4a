/* D3DXCreateText. As on Windows, each glyph is its walls, then its back at z = 0, then its front at -extrusion. */
#include "d3dx/common/fp_scope.h"
#include "d3dx/draw/font/layout.h"
#include "d3dx/mesh/shape.h"
#include "raster/base/log.h"

/* A wall is shaded smoothly across a turn whose cosine is above this: 45 degrees. */
constexpr float SMOOTH_COSINE = 0.7072f;

typedef struct {
    Shape shape;
    float pen, extrusion;
} Extruder;

static Vector place(const Extruder *extruder, const Outline *outline, size_t point, float z)
{
    D3DXVECTOR2 at = outline->points.items[point];
    return (Vector){extruder->pen + at.x / outline->units_per_em, at.y / outline->units_per_em, z};
}

/* Of the wall from point `i` of the contour to the next. */
static Vector wall_normal(const Outline *outline, Contour contour, size_t i)
{
    const D3DXVECTOR2 *points = outline->points.items + contour.first;
    D3DXVECTOR2 from = points[i % contour.count], to = points[(i + 1) % contour.count];
    return vector_unit((Vector){from.y - to.y, to.x - from.x, 0});
}

/* A vertex at the back, and after it one at the front. */
static DWORD add_post(Extruder *extruder, const Outline *outline, size_t point, Vector normal)
{
    DWORD back = shape_vertex(&extruder->shape, place(extruder, outline, point, 0), normal);
    shape_vertex(&extruder->shape, place(extruder, outline, point, -extruder->extrusion), normal);
    return back;
}

static void add_wall(Extruder *extruder, DWORD from, DWORD to)
{
    shape_face(&extruder->shape, from, to + 1, from + 1);
    shape_face(&extruder->shape, from, to, to + 1);
}

static void add_walls(Extruder *extruder, const Outline *outline, Contour contour)
{
    DWORD first_arrival = 0, departure = 0;
    for (size_t i = 0; i < contour.count; i++) {
        Vector before = wall_normal(outline, contour, i + contour.count - 1), after = wall_normal(outline, contour, i);
        bool smooth = vector_dot(before, after) > SMOOTH_COSINE;
        DWORD arrival =
            add_post(extruder, outline, contour.first + i, smooth ? vector_unit(vector_add(before, after)) : before);
        if (i > 0)
            add_wall(extruder, departure, arrival);
        else
            first_arrival = arrival;
        departure = smooth ? arrival : add_post(extruder, outline, contour.first + i, after);
    }
    add_wall(extruder, departure, first_arrival);
}

static void add_cap(Extruder *extruder, const Outline *outline, const DWORD *triangles, size_t count, bool is_front)
{
    DWORD first = (DWORD)extruder->shape.vertices.count;
    for (size_t point = 0; point < outline->points.count; point++)
        shape_vertex(&extruder->shape, place(extruder, outline, point, is_front ? -extruder->extrusion : 0),
                     (Vector){0, 0, is_front ? -1 : 1});
    for (const DWORD *corners = triangles; corners < triangles + 3 * count; corners += 3)
        shape_face(&extruder->shape, first + corners[0], first + corners[2 - is_front], first + corners[1 + is_front]);
}

static HRESULT add_glyph(const char *method, Extruder *extruder, HDC dc, uint32_t character, float deviation,
                         GLYPHMETRICSFLOAT *metrics)
{
    SCOPED_ARENA(arena);
    [[gnu::cleanup(outline_free)]] Outline outline = {deviation};
    TRY(typeface_trace(method, dc, character, &outline, metrics));
    if (outline.failed)
        return E_OUTOFMEMORY;
    outline_tidy(&outline);
    size_t count;
    const DWORD *triangles = outline_fill(&outline, &arena, &count);
    if (!triangles)
        return E_OUTOFMEMORY;
    for (size_t i = 0; i < outline.contours.count; i++)
        add_walls(extruder, &outline, outline.contours.items[i]);
    add_cap(extruder, &outline, triangles, count, false);
    add_cap(extruder, &outline, triangles, count, true);
    extruder->pen += metrics->gmfCellIncX;
    return D3D_OK;
}

static void extruder_free(Extruder *extruder)
{
    shape_free(&extruder->shape);
}

static HRESULT create_text(const char *method, IDirect3DDevice9 *device, HDC dc, CallersText text, float deviation,
                           float extrusion, ID3DXMesh **mesh, ID3DXBuffer **adjacency, GLYPHMETRICSFLOAT *metrics)
{
    D3DX_FP_SCOPE;
    SCOPED_ARENA(arena);
    [[gnu::cleanup(extruder_free)]] Extruder extruder = {.extrusion = extrusion};
    Characters characters;
    REJECT_IF_IN(method, !dc || !text.characters, D3DERR_INVALIDCALL, "the HDC or the text is NULL");
    REJECT_IF_IN(method, !(deviation >= 0 && extrusion >= 0), D3DERR_INVALIDCALL,
                 "neither the deviation nor the extrusion may be negative");
    if (!characters_decode(text, &arena, &characters))
        return E_OUTOFMEMORY;
    for (size_t i = 0; i < characters.count; i++) {
        GLYPHMETRICSFLOAT unwanted;
        TRY(add_glyph(method, &extruder, dc, characters.items[i], deviation, metrics ? &metrics[i] : &unwanted));
        TRY(shape_check(method, device, mesh, extruder.shape.vertices.count));
    }
    REJECT_IF_IN(method, !extruder.shape.indices.count && !extruder.shape.failed, D3DERR_INVALIDCALL,
                 "the text has nothing to show");
    return shape_finish(method, &extruder.shape, device, mesh, adjacency);
}

HRESULT WINAPI D3DXCreateTextA(IDirect3DDevice9 *device, HDC dc, const char *text, FLOAT deviation, FLOAT extrusion,
                               ID3DXMesh **mesh, ID3DXBuffer **adjacency, GLYPHMETRICSFLOAT *metrics)
{
    return create_text(__func__, device, dc, (CallersText){text, -1, false}, deviation, extrusion, mesh, adjacency,
                       metrics);
}

HRESULT WINAPI D3DXCreateTextW(IDirect3DDevice9 *device, HDC dc, const WCHAR *text, FLOAT deviation, FLOAT extrusion,
                               ID3DXMesh **mesh, ID3DXBuffer **adjacency, GLYPHMETRICSFLOAT *metrics)
{
    return create_text(__func__, device, dc, (CallersText){text, -1, true}, deviation, extrusion, mesh, adjacency,
                       metrics);
}
