/* Fills an outline by cutting off ears. Each hole is first joined to the contour around it by a bridge that runs
 * there and back, which leaves one ring of points. The work is quadratic in the points of one glyph. */
#include "d3dx/draw/font/outline.h"

#include "raster/base/macros.h"

typedef struct Node {
    D3DXVECTOR2 at;
    DWORD point;
    struct Node *previous, *next;
} Node;

typedef struct {
    const Outline *outline;
    Node *nodes; /* One for each point, then two for each bridge. */
    size_t node_count;
    double *areas; /* For each contour. */
    DWORD *indices;
    size_t index_count;
} Filler;

static bool same_place(const Node *a, const Node *b)
{
    return a->at.x == b->at.x && a->at.y == b->at.y;
}

static double turn(const Node *a, const Node *b, const Node *c)
{
    return outline_turn(a->at, b->at, c->at);
}

static void link_nodes(Node *first, Node *second)
{
    first->next = second;
    second->previous = first;
}

static bool encloses(const Outline *outline, Contour contour, D3DXVECTOR2 at)
{
    const D3DXVECTOR2 *points = outline->points.items + contour.first;
    bool inside = false;
    for (size_t i = 0; i < contour.count; i++) {
        D3DXVECTOR2 a = points[i], b = points[(i + 1) % contour.count];
        inside ^= (a.y > at.y) != (b.y > at.y) && (outline_turn(a, b, at) > 0) == (a.y > b.y);
    }
    return inside;
}

/* The smallest clockwise contour around a hole, or the hole itself if there is none. */
static size_t owner_of(const Filler *filler, size_t hole)
{
    const Outline *outline = filler->outline;
    const Contour *contours = outline->contours.items;
    size_t owner = hole;
    for (size_t i = 0; i < outline->contours.count; i++)
        if (filler->areas[i] > -filler->areas[hole] && (owner == hole || filler->areas[i] < filler->areas[owner]) &&
            encloses(outline, contours[i], outline->points.items[contours[hole].first]))
            owner = i;
    return owner;
}

/* Whether `other` lies on the inked side of the corner at `node`. */
static bool faces(const Node *node, const Node *other)
{
    bool after_edge_in = turn(node->previous, node, other) > 0, before_edge_out = turn(node, node->next, other) > 0;
    return turn(node->previous, node, node->next) > 0 ? after_edge_in && before_edge_out
                                                      : after_edge_in || before_edge_out;
}

static bool crosses_any_edge(const Filler *filler, const Node *from, const Node *to)
{
    for (const Node *a = filler->nodes; a < filler->nodes + filler->node_count; a++) {
        const Node *b = a->next;
        if (!same_place(a, from) && !same_place(a, to) && !same_place(b, from) && !same_place(b, to) &&
            turn(from, to, a) * turn(from, to, b) <= 0 && turn(a, b, from) * turn(a, b, to) < 0)
            return true;
    }
    return false;
}

/* The nearest node of the ring that `from` can see, or null. */
static Node *find_bridge(const Filler *filler, Node *ring, const Node *from)
{
    Node *best = nullptr, *node = ring;
    double nearest = INFINITY;
    do {
        double x = (double)node->at.x - from->at.x, y = (double)node->at.y - from->at.y, squared = x * x + y * y;
        if (squared < nearest && faces(node, from) && faces(from, node) && !crosses_any_edge(filler, from, node)) {
            nearest = squared;
            best = node;
        }
    } while ((node = node->next) != ring);
    return best;
}

static bool join_hole(Filler *filler, Node *ring, Contour hole)
{
    for (Node *from = filler->nodes + hole.first; from < filler->nodes + hole.first + hole.count; from++) {
        Node *to = find_bridge(filler, ring, from);
        if (!to)
            continue;
        Node *from_again = &filler->nodes[filler->node_count++], *to_again = &filler->nodes[filler->node_count++];
        *from_again = *from;
        *to_again = *to;
        link_nodes(from->previous, from_again);
        link_nodes(from_again, to_again);
        link_nodes(to_again, to->next);
        link_nodes(to, from);
        return true;
    }
    return false;
}

static bool is_ear(const Node *tip)
{
    const Node *a = tip->previous, *c = tip->next;
    if (turn(a, tip, c) <= 0)
        return false;
    for (const Node *node = c->next; node != a; node = node->next)
        if (turn(c, a, node) >= 0 && turn(a, tip, node) >= 0 && turn(tip, c, node) >= 0 && !same_place(node, a) &&
            !same_place(node, tip) && !same_place(node, c))
            return false;
    return true;
}

/* A ring that crosses itself may have no ear. After a whole round without one, the next corner goes regardless. */
static void cut_ears(Filler *filler, Node *node)
{
    for (Node *round_start = node; node->next != node->previous; node = node->next) {
        if (!is_ear(node) && node->next != round_start)
            continue;
        if (turn(node->previous, node, node->next) > 0) {
            filler->indices[filler->index_count++] = node->previous->point;
            filler->indices[filler->index_count++] = node->point;
            filler->indices[filler->index_count++] = node->next->point;
        }
        link_nodes(node->previous, node->next);
        round_start = node->next->next;
        node = node->next;
    }
}

/* A hole that other holes hide from its contour can be joined once they are. */
static void join_holes(Filler *filler, size_t *owners)
{
    const Contour *contours = filler->outline->contours.items;
    for (bool joined_any = true; joined_any;) {
        joined_any = false;
        for (size_t i = 0; i < filler->outline->contours.count; i++) {
            if (owners[i] != i && join_hole(filler, &filler->nodes[contours[owners[i]].first], contours[i])) {
                owners[i] = i;
                joined_any = true;
            }
        }
    }
}

DWORD *outline_fill(const Outline *outline, Arena *arena, size_t *triangle_count)
{
    const Contour *contours = outline->contours.items;
    size_t count = outline->contours.count, most_nodes = outline->points.count + 2 * count;
    size_t *owners = ARENA_NEW_ARRAY(arena, size_t, count);
    Filler filler = {outline, ARENA_NEW_ARRAY(arena, Node, most_nodes), outline->points.count,
                     ARENA_NEW_ARRAY(arena, double, count), ARENA_NEW_ARRAY(arena, DWORD, 3 * most_nodes)};
    if (!owners || !filler.nodes || !filler.areas || !filler.indices)
        return nullptr;
    for (size_t i = 0; i < count; i++) {
        Node *ring = filler.nodes + contours[i].first;
        filler.areas[i] = outline_area(outline, contours[i]);
        for (size_t k = 0; k < contours[i].count; k++) {
            ring[k].point = (DWORD)(contours[i].first + k);
            ring[k].at = outline->points.items[ring[k].point];
            link_nodes(&ring[k], &ring[(k + 1) % contours[i].count]);
        }
    }
    for (size_t i = 0; i < count; i++)
        owners[i] = filler.areas[i] < 0 ? owner_of(&filler, i) : i;
    join_holes(&filler, owners);
    for (size_t i = 0; i < count; i++)
        if (filler.areas[i] > 0)
            cut_ears(&filler, &filler.nodes[contours[i].first]);
    *triangle_count = filler.index_count / 3;
    return filler.indices;
}
