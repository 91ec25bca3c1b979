#include "geometry/solid.h"

static const struct primitive *next_face(const struct primitive *face) {
    return face + (face->kind == PRIMITIVE_VAST_TRIANGLE ? 2 : 1);
}

bool amb_segment_enters(const struct primitive *solid, vec3 from, vec3 segment) {
    float enter = 0.0f;
    float leave = 1.0f;
    for (const struct primitive *face = solid + 1; face <= solid + solid->solid.count; face = next_face(face)) {
        vec3 normal = stored_normal(&face->triangle);
        float start = v3_dot(normal, from) - face->triangle.offset;
        float end = start + v3_dot(normal, segment);
        if (start > 0.0f && end > 0.0f) {
            return false;
        }
        enter = start > 0.0f ? max_f(enter, start / (start - end)) : enter;
        leave = end > 0.0f ? min_f(leave, start / (start - end)) : leave;
    }
    return enter <= leave;
}

// How far the solid reaches past a point along `way`. It stops looking once that is `enough`.
static float solid_reach(const struct primitive *solid, vec3 from, vec3 way, float enough) {
    float reach = 0.0f;
    const struct primitive *last = solid + solid->solid.count;
    for (const struct primitive *face = solid + 1; face <= last && reach < enough; face = next_face(face)) {
        for (int i = 0; i < 3; i++) {
            reach = max_f(reach, v3_dot(way, v3_sub(face->triangle.row[i].corner, from)));
        }
    }
    return reach;
}

// The longest segment that keeps as far from the box's sides, top and bottom as its centre does.
struct lane_query amb_solid_axis(const struct lane_query *query) {
    const struct box *box = query->box;
    float half = max_f(box->half.y - box->half.x, 0.0f);
    return (struct lane_query){v3_along(query->from, box->axes[1], -half), v3_scale(box->axes[1], 2.0f * half), 0.0f,
                               0.0f, .box = box};
}

// How far a box reaches along `way` past the segment within it.
static float bulge_of(const struct lane_query *query, vec3 way) {
    return query->box != NULL ? box_extent(query->box, way) - 0.5f * abs_f(v3_dot(query->along, way)) : 0.0f;
}

// The short way out is along a face's normal, or across the segment and an edge.
bool amb_solid_enter(const struct primitive *solid, const struct lane_query *query, vec3 plane,
                     struct contact *contact) {
    struct lane_query axis;
    if (query->box != NULL) {
        axis = amb_solid_axis(query);
        query = &axis;
    }
    vec3 from = query->from;
    struct extent span = extent_between(from, v3_add(from, query->along));
    if (!extent_meets(&span, &solid->solid.box) || !amb_segment_enters(solid, from, query->along)) {
        return false;
    }
    const struct primitive *last = solid + solid->solid.count;
    float depth = FLT_MAX;
    vec3 way = v3_zero();
    for (const struct primitive *face = solid + 1; face <= last; face = next_face(face)) {
        vec3 normal = stored_normal(&face->triangle);
        float needed = face->triangle.offset - v3_dot(normal, from) - min_f(v3_dot(normal, query->along), 0.0f) +
                       bulge_of(query, normal);
        vec3 within = v3_is_zero(plane) ? normal : v3_across(normal, plane);
        float gain = v3_is_zero(plane) ? 1.0f : v3_length(within);
        if (needed < depth * gain) {
            way = v3_is_zero(plane) ? normal : v3_unit(within);
            depth = needed / gain;
        }
    }
    for (const struct primitive *face = solid + 1; face <= last; face = next_face(face)) {
        for (int i = 0; i < 3; i++) {
            vec3 edge = v3_sub(face->triangle.row[(i + 1) % 3].corner, face->triangle.row[i].corner);
            vec3 across = v3_unit(
                v3_across(v3_cross(query->along, edge), plane)); // The edge's other face tries the opposite way.
            float needed =
                v3_is_zero(across) ? FLT_MAX : solid_reach(solid, from, across, depth) + bulge_of(query, across);
            if (needed < depth - SET_CULL_MARGIN) {
                way = across;
                depth = needed;
            }
        }
    }
    vec3 deepest = v3_dot(way, query->along) < 0.0f ? v3_add(from, query->along) : from;
    contact->point = v3_along(deepest, way, depth - bulge_of(query, way));
    contact->distance = -depth;
    contact->normal = contact->face = v3_plain(way);
    contact->on_edge = false;
    contact->inside = true;
    return true;
}
