/* Adjacency and point representatives, both found through hash tables.
 *
 * Two faces are joined at one edge at most. Where more than two faces meet at an edge, each takes the partner that
 * continues its surface best, so that the two sides of a two-sided sheet stay apart.
 */
#include "d3dx/mesh/adjacency.h"

#include "raster/base/hash.h"
#include "raster/base/log.h"

enum { MAX_PARTNERS_WEIGHED = 8 };

HRESULT adjacency_check(const char *method, const Geometry *geometry, const DWORD *adjacency)
{
    REJECT_IF_IN(method, !adjacency, D3DERR_INVALIDCALL, "the adjacency is NULL");
    for (DWORD edge = 0; edge < 3 * geometry->face_count; edge++)
        REJECT_IF_IN(method, adjacency[edge] != UNUSED32 && adjacency[edge] >= geometry->face_count, D3DERR_INVALIDCALL,
                     "the adjacency of face %u names face %u, but the mesh has %u", (unsigned)edge / 3,
                     (unsigned)adjacency[edge], (unsigned)geometry->face_count);
    return D3D_OK;
}

/* Space is cut into cells a few epsilons wide. Points are an epsilon apart, so a cell holds a bounded number. */
typedef struct {
    const Vector *positions;
    double epsilon;
    Chains points;
} Grid;

static double grid_cell(const Grid *grid, double coordinate)
{
    /* The half keeps round coordinates away from the walls; adding 0 makes one zero of the two. */
    return (grid->epsilon > 0 ? floor(coordinate / (8 * grid->epsilon) + 0.5) : coordinate) + 0.0;
}

static uint64_t cell_hash(double x, double y, double z)
{
    uint64_t bits[3];
    memcpy(bits, (double[]){x, y, z}, sizeof bits);
    return hash_u64(bits[0] ^ hash_u64(bits[1] ^ hash_u64(bits[2])));
}

static DWORD search_cell(const Grid *grid, uint64_t cell, Vector position)
{
    for (DWORD point = *chains_head(&grid->points, cell); point != UNUSED32; point = grid->points.next[point]) {
        Vector other = grid->positions[point];
        double x = (double)other.x - position.x, y = (double)other.y - position.y, z = (double)other.z - position.z;
        double squared = x * x + y * y + z * z;
        if (squared == 0 || squared < grid->epsilon * grid->epsilon)
            return point;
    }
    return UNUSED32;
}

static DWORD search_grid(const Grid *grid, Vector position)
{
    const double centre[3] = {position.x, position.y, position.z};
    double cells[2][3];
    unsigned straddled = 0;
    for (unsigned axis = 0; axis < 3; axis++) {
        cells[0][axis] = grid_cell(grid, centre[axis] - grid->epsilon);
        cells[1][axis] = grid_cell(grid, centre[axis] + grid->epsilon);
        straddled |= (unsigned)(cells[0][axis] != cells[1][axis]) << axis;
    }
    DWORD found = UNUSED32;
    for (unsigned side = 0; side <= straddled && found == UNUSED32; side++)
        if (!(side & ~straddled))
            found = search_cell(grid, cell_hash(cells[side & 1][0], cells[side >> 1 & 1][1], cells[side >> 2][2]),
                                position);
    return found;
}

DWORD *points_by_position(const Geometry *geometry, float epsilon)
{
    Grid grid = {.positions = geometry_positions(geometry), .epsilon = MIN(epsilon, 1e30f)};
    DWORD *points = indices_in_order(geometry->arena, geometry->vertex_count);
    if (!grid.positions || !points || !chains_create(&grid.points, geometry->arena, geometry->vertex_count))
        return nullptr;
    for (DWORD vertex = 0; vertex < geometry->vertex_count; vertex++) {
        Vector at = grid.positions[vertex];
        if (!isfinite(at.x) || !isfinite(at.y) || !isfinite(at.z))
            continue;
        DWORD point = search_grid(&grid, at);
        if (point != UNUSED32)
            points[vertex] = point;
        else
            chains_insert(&grid.points,
                          cell_hash(grid_cell(&grid, at.x), grid_cell(&grid, at.y), grid_cell(&grid, at.z)), vertex);
    }
    return points;
}

static bool same_position(const Geometry *geometry, DWORD corner, DWORD other)
{
    const D3DVERTEXELEMENT9 *position = geometry_position_element(&geometry->format);
    DWORD a = geometry->indices[corner], b = geometry->indices[other];
    return a == b ||
           (position && !element_difference(position, geometry_vertex(geometry, a), geometry_vertex(geometry, b)));
}

DWORD adjacency_opposite(const Geometry *geometry, const DWORD *adjacency, DWORD edge)
{
    DWORD neighbour = adjacency[edge], found = UNUSED32;
    if (neighbour >= geometry->face_count || neighbour == edge / 3)
        return UNUSED32;
    /* Faces that lie back to back meet at several edges, which only their positions tell apart. */
    for (DWORD other = 3 * neighbour; other < 3 * neighbour + 3; other++)
        if (adjacency[other] == edge / 3 && (found == UNUSED32 || same_position(geometry, corner_next(edge), other)))
            found = other;
    return found;
}

DWORD *points_by_adjacency(const Geometry *geometry, const DWORD *adjacency)
{
    DWORD *points = indices_in_order(geometry->arena, geometry->vertex_count);
    if (!points)
        return nullptr;
    for (DWORD edge = 0; edge < 3 * geometry->face_count; edge++) {
        DWORD opposite = adjacency_opposite(geometry, adjacency, edge);
        if (opposite != UNUSED32)
            set_join(points, geometry->indices[edge], geometry->indices[corner_next(opposite)]);
    }
    set_flatten(points, geometry->vertex_count);
    return points;
}

typedef struct {
    const Geometry *geometry;
    const DWORD *points; /* For each corner. */
    DWORD *adjacency;
    Chains edges;
} Linker;

/* Mostly the start point itself, so that a walk over a mesh stays near in the table, but spread for busy points. */
static uint64_t edge_hash(DWORD from, DWORD to)
{
    return 3 * (uint64_t)from + 5 * (uint64_t)to + (hash_u64((uint64_t)(from >> 6) << 32 | to >> 6) & ~(uint64_t)15);
}

static Vector face_direction(const Geometry *geometry, DWORD face)
{
    const D3DVERTEXELEMENT9 *position = geometry_position_element(&geometry->format);
    Vector corners[3] = {};
    for (DWORD i = 0; position && i < 3; i++)
        corners[i] = element_read3(position, geometry_vertex(geometry, geometry->indices[3 * face + i]));
    return vector_unit(triangle_normal(corners[0], corners[1], corners[2]));
}

static bool continues_better(const Geometry *geometry, DWORD face, DWORD candidate, DWORD rival)
{
    Vector own = face_direction(geometry, face);
    return vector_dot(own, face_direction(geometry, candidate)) > vector_dot(own, face_direction(geometry, rival));
}

static DWORD find_partner(Linker *linker, DWORD edge)
{
    DWORD from = linker->points[corner_next(edge)], to = linker->points[edge], face = edge / 3;
    const DWORD *neighbours = &linker->adjacency[3 * (size_t)face];
    DWORD best = UNUSED32, weighed = 0;
    DWORD *link = chains_head(&linker->edges, edge_hash(from, to));
    while (*link != UNUSED32 && weighed < MAX_PARTNERS_WEIGHED) {
        DWORD other = *link;
        if (linker->adjacency[other] != UNUSED32) {
            *link = linker->edges.next[other];
            continue;
        }
        link = &linker->edges.next[other];
        if (linker->points[other] != from || linker->points[corner_next(other)] != to)
            continue;
        weighed++;
        bool joined = neighbours[0] == other / 3 || neighbours[1] == other / 3 || neighbours[2] == other / 3;
        if (!joined && (best == UNUSED32 || continues_better(linker->geometry, face, other / 3, best / 3)))
            best = other;
    }
    return best;
}

static bool is_collapsed(const DWORD *points, DWORD corner)
{
    const DWORD *face = &points[corner - corner % 3];
    return face[0] == face[1] || face[1] == face[2] || face[2] == face[0];
}

DWORD *adjacency_from_points(const Geometry *geometry, const DWORD *points)
{
    DWORD corners = 3 * geometry->face_count;
    DWORD *corner_points = points ? indices_new(geometry->arena, corners) : geometry->indices;
    Linker linker = {geometry, corner_points, indices_unused(geometry->arena, corners)};
    if (!corner_points || !linker.adjacency || !chains_create(&linker.edges, geometry->arena, corners))
        return nullptr;
    for (DWORD corner = 0; points && corner < corners; corner++)
        corner_points[corner] = points[geometry->indices[corner]];
    for (DWORD edge = corners; edge-- > 0;)
        if (!is_collapsed(corner_points, edge))
            chains_insert(&linker.edges, edge_hash(corner_points[edge], corner_points[corner_next(edge)]), edge);

    for (DWORD edge = 0; edge < corners; edge++) {
        if (linker.adjacency[edge] != UNUSED32 || is_collapsed(corner_points, edge))
            continue;
        DWORD partner = find_partner(&linker, edge);
        if (partner != UNUSED32) {
            linker.adjacency[edge] = partner / 3;
            linker.adjacency[partner] = edge / 3;
        }
    }
    return linker.adjacency;
}

DWORD *adjacency_generate(const Geometry *geometry, float epsilon)
{
    if (!(epsilon >= 0) || !geometry_position_element(&geometry->format))
        return adjacency_from_points(geometry, nullptr);
    const DWORD *points = points_by_position(geometry, epsilon);
    return points ? adjacency_from_points(geometry, points) : nullptr;
}

DWORD *adjacency_gather(const Geometry *geometry, const DWORD *adjacency, const DWORD *faces, DWORD count)
{
    DWORD *places = indices_unused(geometry->arena, geometry->face_count);
    DWORD *gathered = indices_new(geometry->arena, 3 * (size_t)count);
    if (!places || !gathered)
        return nullptr;
    for (DWORD i = 0; i < count; i++)
        places[faces[i]] = i;
    for (DWORD edge = 0; edge < 3 * count; edge++) {
        DWORD neighbour = adjacency[3 * faces[edge / 3] + edge % 3];
        gathered[edge] = neighbour == UNUSED32 ? UNUSED32 : places[neighbour];
    }
    return gathered;
}
