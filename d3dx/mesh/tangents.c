/* Normals and tangent frames.
 *
 * Each face has a normal and the derivatives of position by u and v. Corners are gathered into groups that share an
 * average: one grouping for normals, and a finer one for derivatives. An edge joins the groups on its two sides
 * unless the faces differ by more than a threshold. A vertex whose corners end in different groups is split.
 */
#include "d3dx/mesh/tangents.h"

#include "d3dx/mesh/adjacency.h"
#include "d3dx/mesh/mesh.h"
#include "raster/base/fp_mode.h"
#include "raster/base/log.h"
#include "raster/base/maths.h"

static const float never_split = -1.01f, never_singular = -0.01f;

typedef struct {
    Vector u, v;
} Partials;

typedef struct {
    Geometry *geometry;
    const DWORD *adjacency;
    DWORD options;
    float partial_threshold, singular_threshold, normal_threshold;
    const D3DVERTEXELEMENT9 *texture, *u_out, *v_out, *normal;

    Vector *face_normals;
    Partials *face_partials;
    float *weights;                        /* For each corner. */
    DWORD *normal_groups, *partial_groups; /* For each corner, the first corner of its group. */
    Vector *normals;                       /* For each group. */
    Partials *partials;
} Job;

static float wrap_difference(float difference, bool wraps)
{
    return wraps ? difference - floorf(difference + 0.5f) : difference;
}

static Partials partials_of_face(const Job *job, const DWORD *vertices, Vector first_edge, Vector second_edge)
{
    D3DXVECTOR4 origin = element_read(job->texture, geometry_vertex(job->geometry, vertices[0]));
    float du[2], dv[2];
    for (int i = 0; i < 2; i++) {
        D3DXVECTOR4 end = element_read(job->texture, geometry_vertex(job->geometry, vertices[i + 1]));
        du[i] = wrap_difference(end.x - origin.x, job->options & D3DXTANGENT_WRAP_U);
        dv[i] = wrap_difference(end.y - origin.y, job->options & D3DXTANGENT_WRAP_V);
    }
    float scale = 1 / (du[0] * dv[1] - du[1] * dv[0]);
    if (!isfinite(scale))
        return (Partials){{0, 0, 0}, {0, 0, 0}};
    Vector u = vector_scale(vector_subtract(vector_scale(first_edge, dv[1]), vector_scale(second_edge, dv[0])), scale);
    Vector v = vector_scale(vector_subtract(vector_scale(second_edge, du[0]), vector_scale(first_edge, du[1])), scale);
    bool keep_lengths = job->options & D3DXTANGENT_DONT_NORMALIZE_PARTIALS;
    return keep_lengths ? (Partials){u, v} : (Partials){vector_unit(u), vector_unit(v)};
}

static void weigh_corners(const Job *job, const Vector *corners, float twice_area, float *weights)
{
    if (job->options & (D3DXTANGENT_WEIGHT_BY_AREA | D3DXTANGENT_WEIGHT_EQUAL) || !(twice_area > 0)) {
        float weight = job->options & D3DXTANGENT_WEIGHT_BY_AREA ? twice_area : 1;
        weights[0] = weights[1] = weights[2] = twice_area > 0 ? weight : 0;
        return;
    }
    double remaining = MATHS_PI;
    for (int i = 0; i < 2; i++) {
        Vector out = vector_subtract(corners[i + 1], corners[i]),
               in = vector_subtract(corners[(i + 2) % 3], corners[i]);
        double angle = maths_atan2(twice_area, vector_dot(out, in));
        weights[i] = (float)angle;
        remaining -= angle;
    }
    weights[2] = (float)MAX(remaining, 0);
}

static bool measure_faces(Job *job)
{
    const Geometry *geometry = job->geometry;
    const Vector *positions = geometry_positions(geometry);
    job->face_normals = ARENA_NEW_ARRAY(geometry->arena, Vector, geometry->face_count);
    job->face_partials = ARENA_NEW_ARRAY(geometry->arena, Partials, job->texture ? geometry->face_count : 0);
    job->weights = arena_alloc_array(geometry->arena, geometry->face_count, 3 * sizeof(float));
    if (!positions || !job->face_normals || !job->face_partials || !job->weights)
        return false;
    for (size_t face = 0; face < geometry->face_count; face++) {
        const DWORD *vertices = &geometry->indices[3 * face];
        const Vector corners[3] = {positions[vertices[0]], positions[vertices[1]], positions[vertices[2]]};
        Vector normal = triangle_normal(corners[0], corners[1], corners[2]);
        job->face_normals[face] = vector_scale(vector_unit(normal), job->options & D3DXTANGENT_WIND_CW ? -1 : 1);
        weigh_corners(job, corners, vector_length(normal), &job->weights[3 * face]);
        if (job->texture)
            job->face_partials[face] = partials_of_face(job, vertices, vector_subtract(corners[1], corners[0]),
                                                        vector_subtract(corners[2], corners[0]));
    }
    return true;
}

/* A face without a direction agrees with any other. */
static bool directions_agree(Vector a, Vector b, float threshold)
{
    float lengths = vector_length(a) * vector_length(b);
    return !(lengths > 0) || vector_dot(a, b) >= threshold * lengths;
}

static bool faces_agree(const Job *job, DWORD a, DWORD b, bool in_partials)
{
    if (job->normal_threshold > -1 &&
        !directions_agree(job->face_normals[a], job->face_normals[b], job->normal_threshold))
        return false;
    return !in_partials || job->partial_threshold <= -1 ||
           (directions_agree(job->face_partials[a].u, job->face_partials[b].u, job->partial_threshold) &&
            directions_agree(job->face_partials[a].v, job->face_partials[b].v, job->partial_threshold));
}

static bool may_split(const Job *job, bool for_partials)
{
    bool sharp_edges = job->normal_threshold > -1 || (for_partials && job->partial_threshold > -1);
    return sharp_edges && !(job->options & D3DXTANGENT_GENERATE_IN_PLACE);
}

static DWORD *group_corners(const Job *job, bool for_partials)
{
    const Geometry *geometry = job->geometry;
    DWORD corners = 3 * geometry->face_count;
    DWORD *groups = indices_in_order(geometry->arena, corners);
    DWORD *first_corners = indices_unused(geometry->arena, geometry->vertex_count);
    if (!groups || !first_corners)
        return nullptr;
    for (DWORD corner = 0; !may_split(job, for_partials) && corner < corners; corner++) {
        DWORD *first = &first_corners[geometry->indices[corner]];
        groups[corner] = *first = MIN(*first, corner);
    }
    for (DWORD edge = 0; job->adjacency && edge < corners; edge++) {
        DWORD opposite = adjacency_opposite(geometry, job->adjacency, edge);
        if (opposite != UNUSED32 && faces_agree(job, edge / 3, opposite / 3, for_partials))
            set_join(groups, edge, corner_next(opposite));
    }
    set_flatten(groups, corners);
    return groups;
}

static bool average_normals(Job *job)
{
    DWORD corners = 3 * job->geometry->face_count;
    job->normal_groups = group_corners(job, false);
    job->normals = ARENA_NEW_ARRAY(job->geometry->arena, Vector, corners);
    if (!job->normal_groups || !job->normals)
        return false;
    for (DWORD corner = 0; corner < corners; corner++) {
        Vector *sum = &job->normals[job->normal_groups[corner]];
        *sum = vector_add(*sum, vector_scale(job->face_normals[corner / 3], job->weights[corner]));
    }
    return true;
}

/* Where the derivatives cancel, as at the pole of a sphere, each corner leaves the group and keeps its own. */
static void break_singular_groups(Job *job)
{
    for (DWORD corner = 3 * job->geometry->face_count; corner-- > 0;) {
        Partials average = job->partials[job->partial_groups[corner]];
        if (MIN(vector_length(average.u), vector_length(average.v)) < job->singular_threshold) {
            job->partial_groups[corner] = corner;
            job->partials[corner] = job->face_partials[corner / 3];
        }
    }
}

static bool average_partials(Job *job)
{
    DWORD corners = 3 * job->geometry->face_count;
    float *totals = ARENA_NEW_ARRAY(job->geometry->arena, float, corners);
    job->partial_groups = group_corners(job, true);
    job->partials = ARENA_NEW_ARRAY(job->geometry->arena, Partials, corners);
    if (!totals || !job->partial_groups || !job->partials)
        return false;
    for (DWORD corner = 0; corner < corners; corner++)
        totals[job->partial_groups[corner]] += job->weights[corner];
    for (DWORD corner = 0; corner < corners; corner++) {
        DWORD group = job->partial_groups[corner];
        float share = totals[group] > 0 ? job->weights[corner] / totals[group] : 0;
        Partials *sum = &job->partials[group];
        sum->u = vector_add(sum->u, vector_scale(job->face_partials[corner / 3].u, share));
        sum->v = vector_add(sum->v, vector_scale(job->face_partials[corner / 3].v, share));
    }
    if (!(job->options & D3DXTANGENT_GENERATE_IN_PLACE))
        break_singular_groups(job);
    return true;
}

static Vector direction_in_plane(Vector direction, Vector normal)
{
    return vector_unit(vector_subtract(direction, vector_scale(normal, vector_dot(direction, normal))));
}

/* Unit vectors at right angles to each other and to the normal. A mirrored texture stays mirrored. */
static Partials orthogonalize(Partials partials, Vector normal, DWORD options)
{
    Vector u = direction_in_plane(partials.u, normal), v = direction_in_plane(partials.v, normal);
    float handedness = vector_dot(vector_cross(u, v), normal) < 0 ? -1 : 1;
    Vector u_from_v = vector_scale(vector_cross(v, normal), handedness);
    if (options & D3DXTANGENT_ORTHOGONALIZE_FROM_V)
        u = u_from_v;
    else if (!(options & D3DXTANGENT_ORTHOGONALIZE_FROM_U))
        u = vector_unit(vector_add(u, u_from_v));
    if (vector_length(u) == 0)
        u = direction_in_plane(fabsf(normal.x) < 0.9f ? (Vector){1, 0, 0} : (Vector){0, 1, 0}, normal);
    return (Partials){u, vector_scale(vector_cross(normal, u), handedness)};
}

static void write_vertex(const Job *job, uint8_t *vertex, DWORD corner)
{
    bool calculated = job->options & D3DXTANGENT_CALCULATE_NORMALS;
    Vector normal = vector_unit(calculated || !job->normal ? job->normals[job->normal_groups[corner]]
                                                           : element_read3(job->normal, vertex));
    if (calculated && job->normal)
        element_write3(job->normal, vertex, normal);
    if (!job->texture)
        return;
    Partials average = job->partials[job->partial_groups[corner]];
    Partials frame = {vector_unit(average.u), vector_unit(average.v)};
    if (!(job->options & D3DXTANGENT_DONT_ORTHOGONALIZE) && vector_length(normal) > 0)
        frame = orthogonalize(average, normal, job->options);
    if (job->options & D3DXTANGENT_DONT_NORMALIZE_PARTIALS)
        frame = (Partials){vector_scale(frame.u, vector_length(average.u)),
                           vector_scale(frame.v, vector_length(average.v))};
    if (job->u_out)
        element_write3(job->u_out, vertex, frame.u);
    if (job->v_out)
        element_write3(job->v_out, vertex, frame.v);
}

static bool run_job(Job *job, Split *split)
{
    Geometry *geometry = job->geometry;
    if (!job->adjacency && may_split(job, job->texture)) {
        job->adjacency = adjacency_from_points(geometry, nullptr);
        if (!job->adjacency)
            return false;
    }
    if (!measure_faces(job) || !average_normals(job) || (job->texture && !average_partials(job)))
        return false;
    if (!split_by_corner(geometry, job->texture ? job->partial_groups : job->normal_groups, split) ||
        !geometry_apply_split(geometry, split))
        return false;
    for (DWORD vertex = 0; vertex < geometry->vertex_count; vertex++)
        if (split->keys[vertex] != UNUSED32)
            write_vertex(job, geometry_vertex(geometry, vertex), split->keys[vertex]);
    return true;
}

bool geometry_compute_normals(Geometry *geometry, const DWORD *adjacency)
{
    Job job = {geometry,
               adjacency,
               D3DXTANGENT_CALCULATE_NORMALS | D3DXTANGENT_GENERATE_IN_PLACE,
               never_split,
               never_singular,
               never_split,
               .normal = vertex_format_find(&geometry->format, D3DDECLUSAGE_NORMAL, 0)};
    Split split;
    return run_job(&job, &split);
}

/* Leaves NULL when the caller does not ask for the vector. */
static HRESULT find_vector(const char *method, const VertexFormat *format, DWORD usage, DWORD index, DWORD components,
                           const D3DVERTEXELEMENT9 **element)
{
    if (usage == D3DX_DEFAULT || index == D3DX_DEFAULT)
        return D3D_OK;
    *element = vertex_format_find(format, usage, index);
    REJECT_IF_IN(method, !*element || element_components((*element)->Type) < components, D3DERR_INVALIDCALL,
                 "the mesh has no element of usage %u and index %u with at least %u components", (unsigned)usage,
                 (unsigned)index, (unsigned)components);
    return D3D_OK;
}

static HRESULT check_job(const char *method, const Job *job, const VertexFormat *format)
{
    const DWORD weights = D3DXTANGENT_WEIGHT_BY_AREA | D3DXTANGENT_WEIGHT_EQUAL;
    DWORD squaring = job->options & (D3DXTANGENT_DONT_ORTHOGONALIZE | D3DXTANGENT_ORTHOGONALIZE_FROM_U |
                                     D3DXTANGENT_ORTHOGONALIZE_FROM_V);
    bool wants_partials = job->u_out || job->v_out;
    REJECT_IF_IN(method, (job->options & weights) == weights || squaring & (squaring - 1), D3DERR_INVALIDCALL,
                 "options %#x choose two weightings or two ways to orthogonalise", (unsigned)job->options);
    REJECT_IF_IN(method, !wants_partials && !(job->normal && job->options & D3DXTANGENT_CALCULATE_NORMALS),
                 D3DERR_INVALIDCALL, "neither a derivative nor a calculated normal is asked for");
    REJECT_IF_IN(method, wants_partials && !job->texture, D3DERR_INVALIDCALL, "derivatives need texture coordinates");
    REJECT_IF_IN(method, !geometry_position_element(format), D3DERR_INVALIDCALL, "the mesh has no positions");
    return D3D_OK;
}

HRESULT WINAPI D3DXComputeTangentFrameEx(ID3DXMesh *mesh, DWORD texture_usage, DWORD texture_index, DWORD u_usage,
                                         DWORD u_index, DWORD v_usage, DWORD v_index, DWORD normal_usage,
                                         DWORD normal_index, DWORD options, const DWORD *adjacency,
                                         FLOAT partial_edge_threshold, FLOAT singular_point_threshold,
                                         FLOAT normal_edge_threshold, ID3DXMesh **new_mesh, ID3DXBuffer **vertex_remap)
{
    FP_MODE_SCOPE();
    SCOPED_ARENA(arena);
    Mesh *source;
    Geometry geometry;
    Job job = {&geometry, adjacency, options, partial_edge_threshold, singular_point_threshold, normal_edge_threshold};
    bool in_place = options & D3DXTANGENT_GENERATE_IN_PLACE;
    TRY(mesh_from_interface(__func__, mesh, &source));
    REJECT_IF(!in_place && !new_mesh, D3DERR_INVALIDCALL, "the output is NULL without D3DXTANGENT_GENERATE_IN_PLACE");
    TRY(find_vector(__func__, &source->format, u_usage, u_index, 3, &job.u_out));
    TRY(find_vector(__func__, &source->format, v_usage, v_index, 3, &job.v_out));
    TRY(find_vector(__func__, &source->format, normal_usage, normal_index, 3, &job.normal));
    if (job.u_out || job.v_out)
        TRY(find_vector(__func__, &source->format, texture_usage, texture_index, 2, &job.texture));
    TRY(check_job(__func__, &job, &source->format));
    if (!job.normal && !(options & D3DXTANGENT_CALCULATE_NORMALS))
        job.normal = vertex_format_find(&source->format, D3DDECLUSAGE_NORMAL, 0);
    TRY(mesh_read(__func__, source, &arena, &geometry));
    if (adjacency)
        TRY(adjacency_check(__func__, &geometry, adjacency));

    Split split;
    if (!run_job(&job, &split))
        return E_OUTOFMEMORY;
    SCOPED ID3DXMesh *made = nullptr;
    MeshHome home = {__func__, source->device, mesh_options_for(&geometry, source->options)};
    TRY(in_place ? mesh_store(__func__, source, &geometry, STORE_VERTICES)
                 : mesh_from_geometry(&home, &geometry, source->range_count, &made));
    TRY(indices_give_buffer(vertex_remap, split.origins, split.vertex_count));
    if (!in_place)
        *new_mesh = d3dx_retain(made);
    return D3D_OK;
}

HRESULT WINAPI D3DXComputeNormals(ID3DXBaseMesh *mesh, const DWORD *adjacency)
{
    return D3DXComputeTangentFrameEx((ID3DXMesh *)mesh, D3DX_DEFAULT, 0, D3DX_DEFAULT, 0, D3DX_DEFAULT, 0,
                                     D3DDECLUSAGE_NORMAL, 0,
                                     D3DXTANGENT_GENERATE_IN_PLACE | D3DXTANGENT_CALCULATE_NORMALS, adjacency,
                                     never_split, never_singular, never_split, nullptr, nullptr);
}

HRESULT WINAPI D3DXComputeTangent(ID3DXMesh *mesh, DWORD texture_index, DWORD tangent_index, DWORD binormal_index,
                                  DWORD wrap, const DWORD *adjacency)
{
    /* Programs ask for binormal 0 of meshes that hold only a tangent. */
    const Mesh *source = d3dx_object_cast(mesh, &mesh_class);
    if (source && tangent_index != D3DX_DEFAULT &&
        !vertex_format_find(&source->format, D3DDECLUSAGE_BINORMAL, binormal_index))
        binormal_index = D3DX_DEFAULT;
    DWORD options = D3DXTANGENT_GENERATE_IN_PLACE | D3DXTANGENT_ORTHOGONALIZE_FROM_U | (wrap ? D3DXTANGENT_WRAP_UV : 0);
    return D3DXComputeTangentFrameEx(mesh, D3DDECLUSAGE_TEXCOORD, texture_index, D3DDECLUSAGE_TANGENT, tangent_index,
                                     D3DDECLUSAGE_BINORMAL, binormal_index, D3DX_DEFAULT, 0, options, adjacency,
                                     never_split, never_singular, never_split, nullptr, nullptr);
}

HRESULT WINAPI D3DXComputeTangentFrame(ID3DXMesh *mesh, DWORD options)
{
    return D3DXComputeTangentFrameEx(mesh, D3DDECLUSAGE_TEXCOORD, 0, D3DDECLUSAGE_TANGENT, 0, D3DDECLUSAGE_BINORMAL, 0,
                                     D3DDECLUSAGE_NORMAL, 0, options | D3DXTANGENT_GENERATE_IN_PLACE, nullptr,
                                     never_split, never_singular, never_split, nullptr, nullptr);
}
