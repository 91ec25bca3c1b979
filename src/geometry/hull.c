// Quickhull, in double. The farthest point goes in first, which keeps slivers out of the way.
#include "geometry/hull.h"

#include "base/error.h"
#include "base/memory.h"
#include "math/wide.h"

#include <amble/level.h>

#define HULL_NO_FACE UINT32_MAX

struct hull_face {
    uint32_t corner[3];
    wide3 normal;
    double offset;
    bool alive;
};

struct hull_work {
    const amble_allocator *allocator;
    wide3 *points;   // With one more, the apex that gives a flat cloud an inside.
    uint32_t *above; // For each point, a face that it is outside of.
    uint32_t count;
    double tolerance;
    struct hull_face *faces;
    uint32_t face_count, face_capacity;
    uint32_t *rim; // Pairs of corners.
    uint32_t rim_count, rim_capacity;
};

static double height_over(const struct hull_face *face, wide3 point) {
    return w3_dot(face->normal, point) - face->offset;
}

static bool add_hull_face(struct hull_work *work, uint32_t a, uint32_t b, uint32_t c) {
    struct hull_face *faces =
        amb_grow(work->allocator, work->faces, &work->face_capacity, work->face_count + 1, sizeof *faces);
    if (faces == NULL) {
        return false;
    }
    const wide3 *p = work->points;
    wide3 normal = w3_unit(w3_cross(w3_sub(p[b], p[a]), w3_sub(p[c], p[a])));
    work->faces = faces;
    faces[work->face_count++] = (struct hull_face){{a, b, c}, normal, w3_dot(normal, p[a]), true};
    return true;
}

// The point farthest from `from`, once the parts along two unit or zero axes are left out.
static uint32_t farthest_point(const struct hull_work *work, wide3 from, wide3 first, wide3 second, wide3 *away) {
    uint32_t best = 0;
    *away = (wide3){0.0, 0.0, 0.0};
    for (uint32_t i = 0; i < work->count; i++) {
        wide3 offset = w3_sub(work->points[i], from);
        offset = w3_along(w3_along(offset, first, -w3_dot(offset, first)), second, -w3_dot(offset, second));
        if (w3_dot(offset, offset) > w3_dot(*away, *away)) {
            *away = offset;
            best = i;
        }
    }
    return best;
}

// Hands the points whose face has gone to one of the faces from `first` on.
static void share_out_points(struct hull_work *work, uint32_t first) {
    for (uint32_t i = 0; i < work->count; i++) {
        if (first > 0 && (work->above[i] == HULL_NO_FACE || work->faces[work->above[i]].alive)) {
            continue;
        }
        double highest = work->tolerance;
        work->above[i] = HULL_NO_FACE;
        for (uint32_t k = first; k < work->face_count; k++) {
            double height = height_over(&work->faces[k], work->points[i]);
            work->above[i] = height > highest ? k : work->above[i];
            highest = height > highest ? height : highest;
        }
    }
}

static amble_status start_hull(struct hull_work *work, bool *flat) {
    const wide3 none = {0.0, 0.0, 0.0};
    wide3 along;
    wide3 across;
    wide3 out;
    uint32_t a = farthest_point(work, work->points[0], none, none, &along);
    uint32_t b = farthest_point(work, work->points[a], none, none, &along);
    uint32_t c = farthest_point(work, work->points[a], w3_unit(along), none, &across);
    uint32_t d = farthest_point(work, work->points[a], w3_unit(along), w3_unit(across), &out);
    work->tolerance = 1e-6 * w3_length(along);
    if (w3_length(across) <= work->tolerance) {
        return AMBLE_INVALID;
    }
    *flat = w3_length(out) <= 4.0 * work->tolerance;
    if (*flat) {
        // The pyramid's base is the polygon.
        out = w3_scale(w3_unit(w3_cross(along, across)), w3_length(along));
        d = work->count++;
        work->points[d] = w3_along(out, w3_add(w3_add(work->points[a], work->points[b]), work->points[c]), 1.0 / 3.0);
        work->tolerance *= 8.0;
    }
    if (w3_dot(w3_cross(along, across), out) > 0.0) {
        uint32_t was = b;
        b = c;
        c = was;
    }
    bool added = add_hull_face(work, a, b, c) && add_hull_face(work, b, a, d) && add_hull_face(work, c, b, d) &&
                 add_hull_face(work, a, c, d);
    return added ? AMBLE_OK : AMBLE_NO_MEMORY;
}

// An edge that two removed faces share cancels out, which leaves the rim of the hole.
static bool toggle_rim_edge(struct hull_work *work, uint32_t from, uint32_t to) {
    for (uint32_t i = 0; i < work->rim_count; i += 2) {
        if (work->rim[i] == to && work->rim[i + 1] == from) {
            work->rim_count -= 2;
            work->rim[i] = work->rim[work->rim_count];
            work->rim[i + 1] = work->rim[work->rim_count + 1];
            return true;
        }
    }
    uint32_t *rim = amb_grow(work->allocator, work->rim, &work->rim_capacity, work->rim_count + 2, sizeof *rim);
    if (rim != NULL) {
        work->rim = rim;
        rim[work->rim_count++] = from;
        rim[work->rim_count++] = to;
    }
    return rim != NULL;
}

static bool take_in_point(struct hull_work *work, uint32_t point) {
    uint32_t first = work->face_count;
    bool done = true;
    work->rim_count = 0;
    for (struct hull_face *face = work->faces; face < work->faces + first; face++) {
        if (face->alive && height_over(face, work->points[point]) > 1e-6 * work->tolerance) {
            face->alive = false;
            for (int i = 0; i < 3; i++) {
                done = done && toggle_rim_edge(work, face->corner[i], face->corner[(i + 1) % 3]);
            }
        }
    }
    for (uint32_t i = 0; i < work->rim_count; i += 2) {
        done = done && add_hull_face(work, work->rim[i], work->rim[i + 1], point);
    }
    work->above[point] = HULL_NO_FACE;
    share_out_points(work, first);
    return done;
}

static amble_status grow_hull(struct hull_work *work) {
    share_out_points(work, 0);
    for (uint32_t corners = 4;; corners++) {
        uint32_t next = work->count;
        double highest = 0.0;
        for (uint32_t i = 0; i < work->count; i++) {
            double height =
                work->above[i] == HULL_NO_FACE ? 0.0 : height_over(&work->faces[work->above[i]], work->points[i]);
            next = height > highest ? i : next;
            highest = height > highest ? height : highest;
        }
        if (next == work->count) {
            return AMBLE_OK;
        }
        if (corners == AMBLE_MAX_HULL_CORNERS) {
            return AMBLE_OVERFLOW;
        }
        if (!take_in_point(work, next)) {
            return AMBLE_NO_MEMORY;
        }
    }
}

static amble_status write_hull(struct hull_work *work, const amble_vec3 *points, uint32_t count,
                               struct convex_hull *hull) {
    hull->vertices = amb_allocate(work->allocator, count < AMBLE_MAX_HULL_CORNERS ? count : AMBLE_MAX_HULL_CORNERS,
                                  sizeof *hull->vertices);
    hull->indices = amb_allocate(work->allocator, work->face_count, 3 * sizeof *hull->indices);
    if (hull->vertices == NULL || hull->indices == NULL) {
        return AMBLE_NO_MEMORY;
    }
    uint32_t *number = work->above; // All are HULL_NO_FACE by now.
    for (const struct hull_face *face = work->faces; face < work->faces + work->face_count; face++) {
        if (!face->alive || face->corner[0] == count || face->corner[1] == count || face->corner[2] == count) {
            continue;
        }
        for (uint32_t i = 0; i < 3; i++) {
            if (number[face->corner[i]] == HULL_NO_FACE) {
                hull->vertices[hull->vertex_count] = points[face->corner[i]];
                number[face->corner[i]] = hull->vertex_count++;
            }
            hull->indices[3 * hull->triangle_count + i] = number[face->corner[i]];
        }
        hull->triangle_count++;
    }
    return AMBLE_OK;
}

amble_status amb_convex_hull_build(struct convex_hull *hull, const amble_vec3 *points, uint32_t count,
                                   const amble_allocator *allocator, amble_error *error) {
    *hull = (struct convex_hull){0};
    for (uint32_t i = 0; points != NULL && i < count; i++) {
        if (!point_in_range(w3_of(points[i]))) {
            return amb_fail(error, AMBLE_INVALID, "point %u is not finite, or is out of range", (unsigned)i);
        }
    }
    if (points == NULL || count < 3) {
        return amb_fail(error, AMBLE_INVALID, "a hull needs at least three points");
    }
    struct hull_work work = {.allocator = allocator, .count = count};
    work.points = amb_allocate(allocator, count + (size_t)1, sizeof *work.points);
    work.above = amb_allocate(allocator, count + (size_t)1, sizeof *work.above);
    amble_status status = AMBLE_NO_MEMORY;
    if (work.points != NULL && work.above != NULL) {
        for (uint32_t i = 0; i < count; i++) {
            work.points[i] = w3_of(points[i]);
        }
        status = start_hull(&work, &hull->flat);
        status = status == AMBLE_OK ? grow_hull(&work) : status;
        status = status == AMBLE_OK ? write_hull(&work, points, count, hull) : status;
    }
    amb_release(allocator, work.points);
    amb_release(allocator, work.above);
    amb_release(allocator, work.faces);
    amb_release(allocator, work.rim);
    if (status == AMBLE_OK) {
        return AMBLE_OK;
    }
    amb_convex_hull_release(hull, allocator);
    if (status == AMBLE_OVERFLOW) {
        return amb_fail(error, AMBLE_INVALID, "a hull may have at most %u corners", AMBLE_MAX_HULL_CORNERS);
    }
    return amb_fail(error, status, status == AMBLE_INVALID ? "a hull's points all lie on one line" : "out of memory");
}

void amb_convex_hull_release(struct convex_hull *hull, const amble_allocator *allocator) {
    amb_release(allocator, hull->vertices);
    amb_release(allocator, hull->indices);
    *hull = (struct convex_hull){0};
}
