// Ear clipping. However ears are chosen, they tile a simple outline exactly if none is wound backward: that is the
// check.
#include "scene/meshes/polygon.h"

#include "math/wide.h"
#include "scene/file_limits.h"

#include <math.h>

// Rounding makes slivers out of corners that lie in a line: by six decimals in the file, and by floats.
#define POLYGON_DECIMALS_ERROR 2e-6
#define POLYGON_FLOAT_ERROR 2.5e-7

#define POLYGON_FEW_CORNERS 64 // The rough test tries every one of so few.

struct outline {
    struct polygon_corner *corners;
    uint32_t count, listed_count;
    double sliver; // The width of one.
};

static vec3 direction(vec3 from, vec3 to) {
    vec3 offset = v3_sub(to, from);
    float length = sqrtf(offset.x * offset.x + offset.y * offset.y + offset.z * offset.z);
    return length > 0 ? v3_scale(offset, 1 / length) : offset;
}

static float angle_between(vec3 a, vec3 b) {
    return acosf(a.x * b.x + a.y * b.y + a.z * b.z);
}

static wide3 area_of(const amble_vec3 *points, const uint32_t *triangle) {
    wide3 first = w3_of(points[triangle[0]]);
    return w3_cross(w3_sub(w3_of(points[triangle[1]]), first), w3_sub(w3_of(points[triangle[2]]), first));
}

// A quad is often bent, and so is split in space: from its inward corner, or else its first. False if that folds it
// flat.
static bool split_quad(const amble_vec3 *points, uint32_t *triangles) {
    uint32_t from = 0;
    for (; from < 4; from++) {
        vec3 across = direction(points[from], points[(from + 2) % 4]);
        if (angle_between(direction(points[from], points[(from + 3) % 4]), across) +
                angle_between(direction(points[from], points[(from + 1) % 4]), across) >
            3.14159265f) {
            break;
        }
    }
    static const uint32_t fan[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 6; i++) {
        triangles[i] = (from + fan[i]) % 4;
    }
    return w3_dot(w3_unit(area_of(points, triangles)), w3_unit(area_of(points, triangles + 3))) > -0.99;
}

// Twice the area, which is positive for a turn to the left.
static double turn(const struct polygon_corner *a, const struct polygon_corner *b, const struct polygon_corner *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

// Drops the axis that the face most nearly faces along, so that the outline runs anticlockwise.
static void flatten(struct outline *outline, const amble_vec3 *points) {
    wide3 area = {0};
    wide3 largest = {0};
    for (uint32_t i = 1; i + 1 < outline->count; i++) {
        wide3 part = area_of(points, (uint32_t[]){0, i, i + 1});
        area = w3_add(area, part);
        largest = w3_dot(part, part) > w3_dot(largest, largest) ? part : largest;
    }
    area = w3_length(area) > POLYGON_FLOAT_ERROR * w3_length(largest) ? area : largest; // A figure of eight has none.
    const double along[] = {area.x, area.y, area.z};
    int axis = fabs(area.x) > fabs(area.y) ? 0 : 1;
    axis = fabs(along[axis]) > fabs(area.z) ? axis : 2;
    for (uint32_t i = 0; i < outline->count; i++) {
        wide3 point = w3_of(points[i]);
        const double parts[] = {point.x, point.y, point.z};
        outline->corners[i].x = parts[(axis + 1) % 3];
        outline->corners[i].y = along[axis] < 0 ? -parts[(axis + 2) % 3] : parts[(axis + 2) % 3];
        outline->sliver = fmax(outline->sliver, POLYGON_DECIMALS_ERROR + POLYGON_FLOAT_ERROR * w3_length(point));
    }
}

// If any corner lies in an ear then one that does not turn outward does, so only those need be listed.
static void link_corners(struct outline *outline, bool list_all) {
    struct polygon_corner *corners = outline->corners;
    outline->listed_count = 0;
    for (uint32_t i = 0; i < outline->count; i++) {
        corners[i].before = (i + outline->count - 1) % outline->count;
        corners[i].after = (i + 1) % outline->count;
        corners[i].blocker = i;
        corners[i].clipped = false;
        if (list_all || turn(&corners[corners[i].before], &corners[i], &corners[corners[i].after]) <= 0) {
            corners[outline->listed_count++].listed = i;
        }
    }
}

static bool same_place(const struct polygon_corner *a, const struct polygon_corner *b) {
    return a->x == b->x && a->y == b->y;
}

static float dot_from(const struct polygon_corner *from, const struct polygon_corner *a,
                      const struct polygon_corner *b) {
    return (float)(a->x - from->x) * (float)(b->x - from->x) + (float)(a->y - from->y) * (float)(b->y - from->y);
}

// By barycentric coordinates from floats, so a point on an edge may go either way.
static bool roughly_inside(const struct polygon_corner *point, const struct polygon_corner *const ear[3]) {
    double aa = (double)dot_from(ear[0], ear[1], ear[1]), ab = (double)dot_from(ear[0], ear[1], ear[2]);
    double bb = (double)dot_from(ear[0], ear[2], ear[2]);
    double ap = (double)dot_from(ear[0], ear[1], point), bp = (double)dot_from(ear[0], ear[2], point);
    double whole = aa * bb - ab * ab;
    double scale = whole != 0 ? 1 / whole : 0;
    double u = (bb * ap - ab * bp) * scale, v = (aa * bp - ab * ap) * scale;
    return u > 0 && v > 0 && u + v < 1;
}

// An outline that goes in to a hole and out again passes some places twice.
static bool blocks(const struct polygon_corner *point, const struct polygon_corner *const ear[3], bool strict) {
    bool inside = strict ? !point->clipped && turn(ear[2], ear[0], point) >= 0 && turn(ear[0], ear[1], point) >= 0 &&
                               turn(ear[1], ear[2], point) >= 0
                         : roughly_inside(point, ear);
    return inside && !same_place(point, ear[0]) && !same_place(point, ear[1]) && !same_place(point, ear[2]);
}

static bool is_backward(const struct outline *outline, const struct polygon_corner *tip) {
    const struct polygon_corner *a = &outline->corners[tip->before];
    const struct polygon_corner *b = &outline->corners[tip->after];
    double longest = fmax(fabs(a->x - tip->x) + fabs(a->y - tip->y), fabs(b->x - tip->x) + fabs(b->y - tip->y));
    return turn(a, tip, b) < -outline->sliver * longest;
}

static bool is_ear(const struct outline *outline, struct polygon_corner *tip, bool strict) {
    const struct polygon_corner *corners = outline->corners;
    const struct polygon_corner *const ear[] = {&corners[tip->before], tip, &corners[tip->after]};
    double area = turn(ear[0], ear[1], ear[2]);
    if (area <= 0 || blocks(&corners[tip->blocker], ear, strict)) {
        return area == 0;
    }
    for (uint32_t i = 0; i < outline->listed_count; i++) {
        if (blocks(&corners[corners[i].listed], ear, strict)) {
            tip->blocker = corners[i].listed;
            return false;
        }
    }
    return true;
}

// After a whole round with no ear, the rest is fanned. False if a triangle is wound backward.
static bool clip_ears(struct outline *outline, bool strict, uint32_t *triangles) {
    struct polygon_corner *corners = outline->corners;
    link_corners(outline, !strict && outline->count <= POLYGON_FEW_CORNERS);
    bool backward = false;
    uint32_t tip = 0;
    bool stuck = false;
    for (uint32_t left = outline->count; left >= 3; left--, triangles += 3) {
        for (uint32_t tried = 0; left > 3 && !stuck && !is_ear(outline, &corners[tip], strict);) {
            tip = corners[tip].after;
            stuck = ++tried == left;
        }
        // The last triangle starts at its lowest corner.
        while (left == 3 && !(corners[tip].before < tip && tip < corners[tip].after)) {
            tip = corners[tip].after;
        }
        struct polygon_corner *ear = &corners[tip];
        // No two in a row start at one corner, as in earlier recordings: a normal's last bits depend on it.
        uint32_t shift = left < outline->count && triangles[-3] == ear->before ? 1 : 0;
        triangles[shift] = ear->before;
        triangles[shift + 1] = tip;
        triangles[(shift + 2) % 3] = ear->after;
        backward = backward || is_backward(outline, ear);
        ear->clipped = true;
        corners[ear->before].after = tip = ear->after;
        corners[ear->after].before = ear->before;
    }
    return !backward;
}

enum polygon_result amb_polygon_split(const amble_vec3 *points, uint32_t count, struct polygon_corner *corners,
                                      uint32_t *triangles) {
    if (count == 3) {
        triangles[0] = 0, triangles[1] = 1, triangles[2] = 2;
        return POLYGON_SPLIT;
    }
    if (count == 4 && split_quad(points, triangles)) {
        return POLYGON_SPLIT;
    }
    struct outline outline = {.corners = corners, .count = count};
    flatten(&outline, points);
    link_corners(&outline, false);
    if (outline.listed_count > 0 && count > SCENE_MAX_CONCAVE_CORNERS) {
        return POLYGON_TOO_INTRICATE;
    }
    // The rough test gives the diagonals of earlier recordings, and mostly comes out right.
    return clip_ears(&outline, false, triangles) || clip_ears(&outline, true, triangles) ? POLYGON_SPLIT
                                                                                         : POLYGON_CROSSES_ITSELF;
}
