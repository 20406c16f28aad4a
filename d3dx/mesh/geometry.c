/* The steps that mesh algorithms are made of: converting, gathering, splitting and joining vertices. */
#include "d3dx/mesh/geometry.h"

#include "raster/base/hash.h"
#include "raster/base/log.h"

DWORD *indices_new(Arena *arena, size_t count)
{
    return count > SIZE_MAX / sizeof(DWORD) ? nullptr : arena_alloc_raw(arena, count * sizeof(DWORD), sizeof(DWORD));
}

DWORD *indices_unused(Arena *arena, size_t count)
{
    DWORD *indices = indices_new(arena, count);
    return indices ? memset(indices, 0xff, count * sizeof *indices) : nullptr;
}

DWORD *indices_in_order(Arena *arena, size_t count)
{
    DWORD *indices = indices_new(arena, count);
    for (size_t i = 0; indices && i < count; i++)
        indices[i] = (DWORD)i;
    return indices;
}

/* A radix sort, which passes over the bytes that are the same in every key. */
DWORD *indices_sort(Arena *arena, DWORD *order, DWORD count, const DWORD *keys)
{
    DWORD *spare = indices_new(arena, count), varying = 0;
    if (!spare)
        return nullptr;
    for (DWORD i = 1; i < count; i++)
        varying |= keys[order[i]] ^ keys[order[0]];
    for (unsigned shift = 0; shift < 32; shift += 8) {
        if (!(varying >> shift & 0xff))
            continue;
        DWORD starts[257] = {}, *sorted = spare;
        for (DWORD i = 0; i < count; i++)
            starts[(keys[order[i]] >> shift & 0xff) + 1]++;
        for (int digit = 1; digit < 256; digit++)
            starts[digit] += starts[digit - 1];
        for (DWORD i = 0; i < count; i++)
            sorted[starts[keys[order[i]] >> shift & 0xff]++] = order[i];
        spare = order;
        order = sorted;
    }
    return order;
}

bool chains_create(Chains *chains, Arena *arena, DWORD count)
{
    DWORD buckets = 16;
    while (buckets < count)
        buckets *= 2;
    *chains = (Chains){indices_unused(arena, buckets), indices_new(arena, count), buckets - 1};
    return chains->heads && chains->next;
}

bool geometry_create(Geometry *geometry, Arena *arena, const VertexFormat *format, DWORD vertex_count, DWORD face_count)
{
    *geometry = (Geometry){
        .arena = arena,
        .format = *format,
        .vertex_count = vertex_count,
        .face_count = face_count,
        .vertices = arena_alloc_array(arena, vertex_count, format->stride),
        .indices = arena_alloc_array(arena, face_count, 3 * sizeof(DWORD)),
        .attributes = ARENA_NEW_ARRAY(arena, DWORD, face_count),
    };
    return geometry->vertices && geometry->indices && geometry->attributes;
}

const D3DVERTEXELEMENT9 *geometry_position_element(const VertexFormat *format)
{
    const D3DVERTEXELEMENT9 *element = vertex_format_find(format, D3DDECLUSAGE_POSITION, 0);
    return element ? element : vertex_format_find(format, D3DDECLUSAGE_POSITIONT, 0);
}

Vector *geometry_positions(const Geometry *geometry)
{
    const D3DVERTEXELEMENT9 *element = geometry_position_element(&geometry->format);
    Vector *positions = ARENA_NEW_ARRAY(geometry->arena, Vector, geometry->vertex_count);
    for (DWORD i = 0; positions && element && i < geometry->vertex_count; i++)
        positions[i] = element_read3(element, geometry_vertex(geometry, i));
    return positions;
}

static void convert_element(const Geometry *from, const D3DVERTEXELEMENT9 *source, const Geometry *to,
                            const D3DVERTEXELEMENT9 *target)
{
    DWORD size = element_size(target->Type);
    for (DWORD i = 0; i < from->vertex_count; i++) {
        if (source->Type == target->Type)
            memcpy(geometry_vertex(to, i) + target->Offset, geometry_vertex(from, i) + source->Offset, size);
        else
            element_write(target, geometry_vertex(to, i), element_read(source, geometry_vertex(from, i)));
    }
}

void geometry_copy_elements(const Geometry *from, Geometry *to)
{
    for (DWORD i = 0; i < to->format.count; i++) {
        const D3DVERTEXELEMENT9 *target = &to->format.elements[i];
        const D3DVERTEXELEMENT9 *source = vertex_format_find(&from->format, target->Usage, target->UsageIndex);
        if (source)
            convert_element(from, source, to, target);
    }
}

bool geometry_convert(Geometry *geometry, const VertexFormat *format)
{
    if (vertex_format_equal(&geometry->format, format))
        return true;
    Geometry converted = *geometry;
    converted.format = *format;
    converted.vertices = arena_alloc_array(geometry->arena, geometry->vertex_count, format->stride);
    if (!converted.vertices)
        return false;
    geometry_copy_elements(geometry, &converted);
    *geometry = converted;
    return true;
}

bool geometry_gather_vertices(Geometry *geometry, const DWORD *origins, DWORD count)
{
    size_t stride = geometry->format.stride;
    uint8_t *vertices = arena_alloc_array(geometry->arena, count, stride);
    if (!vertices)
        return false;
    for (DWORD i = 0; i < count; i++)
        memcpy(vertices + i * stride, geometry_vertex(geometry, origins[i]), stride);
    geometry->vertices = vertices;
    geometry->vertex_count = count;
    return true;
}

static void transform_element(Geometry *geometry, const D3DVERTEXELEMENT9 *element, const D3DXMATRIX *transform)
{
    for (DWORD i = 0; i < geometry->vertex_count; i++) {
        uint8_t *vertex = geometry_vertex(geometry, i);
        D3DXVECTOR4 value = element_read(element, vertex);
        Vector moved = {value.x, value.y, value.z};
        if (element->Usage == D3DDECLUSAGE_POSITION)
            D3DXVec3TransformCoord(&moved, &moved, transform);
        else
            moved = vector_unit(*D3DXVec3TransformNormal(&moved, &moved, transform));
        element_write(element, vertex, (D3DXVECTOR4){moved.x, moved.y, moved.z, value.w});
    }
}

void geometry_transform(Geometry *geometry, const D3DXMATRIX *transform)
{
    if (D3DXMatrixIsIdentity(transform))
        return;
    D3DXMATRIX for_normals = *transform, inverse;
    if (D3DXMatrixInverse(&inverse, nullptr, transform))
        D3DXMatrixTranspose(&for_normals, &inverse);
    for (DWORD i = 0; i < geometry->format.count; i++) {
        const D3DVERTEXELEMENT9 *element = &geometry->format.elements[i];
        if (element->Usage == D3DDECLUSAGE_NORMAL)
            transform_element(geometry, element, &for_normals);
        else if (element->Usage == D3DDECLUSAGE_POSITION || element->Usage == D3DDECLUSAGE_TANGENT ||
                 element->Usage == D3DDECLUSAGE_BINORMAL)
            transform_element(geometry, element, transform);
    }
}

/* The copy of `vertex` that has this key, made if need be. Copies are numbered in `copies` from `first_copy` on. */
static DWORD find_copy(Split *split, Chains *copies, DWORD first_copy, DWORD vertex, DWORD key)
{
    uint64_t hash = hash_u64((uint64_t)vertex << 32 | key);
    for (DWORD entry = *chains_head(copies, hash); entry != UNUSED32; entry = copies->next[entry])
        if (split->origins[first_copy + entry] == vertex && split->keys[first_copy + entry] == key)
            return first_copy + entry;
    DWORD copy = split->vertex_count++;
    split->origins[copy] = vertex;
    split->keys[copy] = key;
    chains_insert(copies, hash, copy - first_copy);
    return copy;
}

static bool split_by_key(const Geometry *geometry, const DWORD *keys, DWORD corners_a_key, Split *split)
{
    Arena *arena = geometry->arena;
    DWORD corners = 3 * geometry->face_count, vertices = geometry->vertex_count, strays = 0;
    DWORD *first_keys = indices_unused(arena, vertices);
    if (!first_keys)
        return false;
    for (DWORD corner = corners; corner-- > 0;)
        first_keys[geometry->indices[corner]] = keys[corner / corners_a_key];
    for (DWORD corner = 0; corner < corners; corner++)
        strays += first_keys[geometry->indices[corner]] != keys[corner / corners_a_key];

    Chains copies;
    *split = (Split){vertices, indices_new(arena, corners), indices_in_order(arena, (size_t)vertices + strays),
                     indices_new(arena, (size_t)vertices + strays)};
    if (!split->indices || !split->origins || !split->keys || !chains_create(&copies, arena, strays))
        return false;
    memcpy(split->keys, first_keys, vertices * sizeof(DWORD));
    for (DWORD corner = 0; corner < corners; corner++) {
        DWORD vertex = geometry->indices[corner], key = keys[corner / corners_a_key];
        split->indices[corner] = first_keys[vertex] == key ? vertex : find_copy(split, &copies, vertices, vertex, key);
    }
    return true;
}

bool split_by_corner(const Geometry *geometry, const DWORD *corner_keys, Split *split)
{
    return split_by_key(geometry, corner_keys, 1, split);
}

bool split_by_face(const Geometry *geometry, const DWORD *face_keys, Split *split)
{
    return split_by_key(geometry, face_keys, 3, split);
}

bool geometry_apply_split(Geometry *geometry, const Split *split)
{
    geometry->indices = split->indices;
    return split->vertex_count == geometry->vertex_count ||
           geometry_gather_vertices(geometry, split->origins, split->vertex_count);
}

static D3DXATTRIBUTERANGE range_from(const Geometry *geometry, DWORD first)
{
    DWORD attribute = geometry->attributes[first], low = UNUSED32, high = 0, face = first;
    for (; face < geometry->face_count && geometry->attributes[face] == attribute; face++) {
        for (DWORD corner = 3 * face; corner < 3 * face + 3; corner++) {
            low = MIN(low, geometry->indices[corner]);
            high = MAX(high, geometry->indices[corner]);
        }
    }
    return (D3DXATTRIBUTERANGE){attribute, first, face - first, low, high - low + 1};
}

D3DXATTRIBUTERANGE *geometry_ranges(const Geometry *geometry, DWORD *count)
{
    *count = 0;
    for (DWORD face = 0; face < geometry->face_count; face++)
        *count += face == 0 || geometry->attributes[face] != geometry->attributes[face - 1];
    D3DXATTRIBUTERANGE *ranges = ARENA_NEW_ARRAY(geometry->arena, D3DXATTRIBUTERANGE, *count);
    for (DWORD i = 0, face = 0; ranges && i < *count; face += ranges[i++].FaceCount)
        ranges[i] = range_from(geometry, face);
    return ranges;
}

bool geometry_common_format(const Geometry *parts, size_t count, VertexFormat *format)
{
    bool all_alike = true;
    *format = vertex_format_empty();
    for (const Geometry *part = parts; part < parts + count; part++) {
        all_alike = all_alike && vertex_format_equal(&part->format, &parts->format);
        for (const D3DVERTEXELEMENT9 *own = part->format.elements; own < part->format.elements + part->format.count;
             own++) {
            if (!vertex_format_add(format, own->Type, own->Usage, own->UsageIndex))
                return false;
            ptrdiff_t place = vertex_format_find(format, own->Usage, own->UsageIndex) - format->elements;
            if (element_size(own->Type) > element_size(format->elements[place].Type))
                format->elements[place].Type = own->Type;
        }
    }
    vertex_format_arrange(format);
    if (all_alike && count)
        *format = parts->format;
    return true;
}

HRESULT geometry_join(const char *method, const Geometry *parts, size_t count, Geometry *joined)
{
    if (count == 1) {
        *joined = *parts;
        return D3D_OK;
    }
    uint64_t vertex_count = 0, face_count = 0;
    for (size_t i = 0; i < count; i++) {
        vertex_count += parts[i].vertex_count;
        face_count += parts[i].face_count;
    }
    REJECT_IF_IN(method, MAX(vertex_count, face_count) > GEOMETRY_MAX_COUNT, D3DERR_INVALIDCALL,
                 "together the meshes have over %d faces or vertices", GEOMETRY_MAX_COUNT);
    if (!geometry_create(joined, parts->arena, &parts->format, (DWORD)vertex_count, (DWORD)face_count))
        return E_OUTOFMEMORY;
    DWORD vertex = 0, face = 0;
    for (const Geometry *part = parts; part < parts + count; part++) {
        memcpy(geometry_vertex(joined, vertex), part->vertices, (size_t)part->vertex_count * part->format.stride);
        memcpy(joined->attributes + face, part->attributes, part->face_count * sizeof(DWORD));
        for (DWORD corner = 0; corner < 3 * part->face_count; corner++)
            joined->indices[3 * face + corner] = vertex + part->indices[corner];
        vertex += part->vertex_count;
        face += part->face_count;
    }
    return D3D_OK;
}
