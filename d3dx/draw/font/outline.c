/* Curves become polygons in equal steps, as many as their bend needs. Points stay in the font's units. */
#include "d3dx/draw/font/outline.h"

#include "raster/base/macros.h"

constexpr float MAX_STEPS = 64;

void outline_line(Outline *outline, D3DXVECTOR2 to)
{
    outline->failed = outline->failed || !array_push(&outline->points, to);
    if (!outline->failed)
        outline->contours.items[outline->contours.count - 1].count++;
}

void outline_move(Outline *outline, D3DXVECTOR2 to)
{
    outline->failed |= !array_push(&outline->contours, (Contour){outline->points.count});
    outline_line(outline, to);
}

static D3DXVECTOR2 between(D3DXVECTOR2 a, D3DXVECTOR2 b, float share)
{
    return *D3DXVec2Lerp(&a, &a, &b, share);
}

/* With n steps, a chord strays from a Bézier curve by at most its largest second derivative over 8n². */
static void add_curve(Outline *outline, const D3DXVECTOR2 *controls, int degree)
{
    if (outline->failed)
        return;
    D3DXVECTOR2 all[4] = {outline->points.items[outline->points.count - 1]};
    memcpy(all + 1, controls, (size_t)degree * sizeof *controls);
    float bend = 0, allowed = outline->deviation > 0 ? outline->deviation * outline->units_per_em : 1;
    for (int i = 1; i < degree; i++) {
        D3DXVECTOR2 change = {all[i - 1].x - 2 * all[i].x + all[i + 1].x, all[i - 1].y - 2 * all[i].y + all[i + 1].y};
        bend = MAX(bend, D3DXVec2Length(&change) * (float)(degree * (degree - 1)));
    }
    int steps = (int)MIN(ceilf(sqrtf(bend / (8 * allowed))), MAX_STEPS);
    for (int step = 1; step < steps; step++) {
        D3DXVECTOR2 points[4];
        memcpy(points, all, sizeof points);
        for (int left = degree; left > 0; left--)
            for (int i = 0; i < left; i++)
                points[i] = between(points[i], points[i + 1], (float)step / (float)steps);
        outline_line(outline, points[0]);
    }
    outline_line(outline, all[degree]);
}

void outline_conic(Outline *outline, D3DXVECTOR2 control, D3DXVECTOR2 to)
{
    add_curve(outline, (D3DXVECTOR2[]){control, to}, 2);
}

void outline_cubic(Outline *outline, D3DXVECTOR2 first, D3DXVECTOR2 second, D3DXVECTOR2 to)
{
    add_curve(outline, (D3DXVECTOR2[]){first, second, to}, 3);
}

double outline_area(const Outline *outline, Contour contour)
{
    const D3DXVECTOR2 *points = outline->points.items + contour.first;
    double area = 0;
    for (size_t i = 2; i < contour.count; i++)
        area += outline_turn(points[0], points[i - 1], points[i]);
    return area;
}

/* Copies a contour down to `kept` without the points at which it does not turn. Returns how many remain. */
static size_t keep_turns(const D3DXVECTOR2 *points, size_t count, D3DXVECTOR2 *kept)
{
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        while (length >= 2 && outline_turn(kept[length - 2], kept[length - 1], points[i]) == 0)
            length--;
        kept[length++] = points[i];
    }
    while (length >= 3) {
        if (outline_turn(kept[length - 2], kept[length - 1], kept[0]) == 0)
            length--;
        else if (outline_turn(kept[length - 1], kept[0], kept[1]) == 0)
            kept[0] = kept[--length];
        else
            return length;
    }
    return 0;
}

static void reverse(D3DXVECTOR2 *points, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        D3DXVECTOR2 first = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = first;
    }
}

/* TrueType and PostScript outlines run opposite ways, and in either the ink outweighs the holes. */
void outline_tidy(Outline *outline)
{
    D3DXVECTOR2 *points = outline->points.items;
    size_t given = outline->contours.count;
    double area = 0;
    outline->points.count = outline->contours.count = 0;
    for (size_t i = 0; i < given; i++) {
        Contour from = outline->contours.items[i], to = {outline->points.count};
        to.count = keep_turns(points + from.first, from.count, points + to.first);
        area += outline_area(outline, to);
        outline->points.count += to.count;
        if (to.count)
            outline->contours.items[outline->contours.count++] = to;
    }
    for (size_t i = 0; area < 0 && i < outline->contours.count; i++)
        reverse(points + outline->contours.items[i].first, outline->contours.items[i].count);
}

void outline_free(Outline *outline)
{
    array_free(&outline->points);
    array_free(&outline->contours);
}
