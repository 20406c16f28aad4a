/* Orders faces so that their vertices are still in a small first-in, first-out cache, in linear time.
 *
 * It emits all the faces around one vertex, then moves to the oldest vertex of that fan which would stay cached
 * through a fan of its own. At a dead end it backs up to the latest vertex that has faces left. As on Windows, the
 * walk starts from the last face.
 */
#include "d3dx/mesh/optimize.h"

enum { CACHE_SIZE = 16 };

typedef struct {
    const DWORD *indices;
    DWORD *first_corner, *next_corner; /* The corners at each vertex, last face first. */
    DWORD *faces_left, *entered;       /* For each vertex: the second is the clock when it last entered the cache. */
    DWORD clock;
    bool *emitted;
    DWORD *trail; /* The vertices of the faces emitted, less those backed up over. */
    DWORD trail_length;
    DWORD *order;
    DWORD order_length;
    DWORD unsearched_corners;
} Walk;

static void emit_fan(Walk *walk, DWORD centre)
{
    for (DWORD corner = walk->first_corner[centre]; corner != UNUSED32; corner = walk->next_corner[corner]) {
        DWORD face = corner / 3;
        if (walk->emitted[face])
            continue;
        walk->emitted[face] = true;
        walk->order[walk->order_length++] = face;
        for (DWORD i = 3 * face; i < 3 * face + 3; i++) {
            DWORD vertex = walk->indices[i];
            walk->trail[walk->trail_length++] = vertex;
            walk->faces_left[vertex]--;
            if (walk->clock - walk->entered[vertex] > CACHE_SIZE)
                walk->entered[vertex] = walk->clock++;
        }
    }
}

static DWORD best_of_fan(const Walk *walk, DWORD fan_start)
{
    DWORD best = UNUSED32, best_age = 0;
    for (DWORD i = fan_start; i < walk->trail_length; i++) {
        DWORD vertex = walk->trail[i], age = walk->clock - walk->entered[vertex];
        if (age + 2 * walk->faces_left[vertex] > CACHE_SIZE)
            age = 0;
        if (walk->faces_left[vertex] && (best == UNUSED32 || age > best_age)) {
            best = vertex;
            best_age = age;
        }
    }
    return best;
}

static DWORD leave_dead_end(Walk *walk)
{
    while (walk->trail_length) {
        DWORD vertex = walk->trail[--walk->trail_length];
        if (walk->faces_left[vertex])
            return vertex;
    }
    while (walk->unsearched_corners) {
        DWORD vertex = walk->indices[--walk->unsearched_corners];
        if (walk->faces_left[vertex])
            return vertex;
    }
    return UNUSED32;
}

DWORD *order_for_cache(const Geometry *geometry)
{
    Arena *arena = geometry->arena;
    DWORD corners = 3 * geometry->face_count;
    Walk walk = {
        .indices = geometry->indices,
        .first_corner = indices_unused(arena, geometry->vertex_count),
        .next_corner = indices_new(arena, corners),
        .faces_left = ARENA_NEW_ARRAY(arena, DWORD, geometry->vertex_count),
        .entered = ARENA_NEW_ARRAY(arena, DWORD, geometry->vertex_count),
        .clock = CACHE_SIZE + 1,
        .emitted = ARENA_NEW_ARRAY(arena, bool, geometry->face_count),
        .trail = indices_new(arena, corners),
        .order = indices_new(arena, geometry->face_count),
        .unsearched_corners = corners,
    };
    if (!walk.first_corner || !walk.next_corner || !walk.faces_left || !walk.entered || !walk.emitted || !walk.trail ||
        !walk.order)
        return nullptr;
    for (DWORD corner = 0; corner < corners; corner++) {
        DWORD vertex = geometry->indices[corner];
        walk.next_corner[corner] = walk.first_corner[vertex];
        walk.first_corner[vertex] = corner;
        walk.faces_left[vertex]++;
    }

    for (DWORD centre = leave_dead_end(&walk); centre != UNUSED32;) {
        DWORD fan_start = walk.trail_length;
        emit_fan(&walk, centre);
        centre = best_of_fan(&walk, fan_start);
        if (centre == UNUSED32)
            centre = leave_dead_end(&walk);
    }
    return walk.order;
}
