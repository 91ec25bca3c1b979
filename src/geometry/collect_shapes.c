// The half of the collector that deals with shapes. Each is placed in double, rounded once, and dropped if it is
// outside the set's box.
#include "geometry/collector.h"

// Well past any valid position, and small enough that no product in a kernel overflows.
#define COLLECT_MAX_RANGE 1e10f

// A hull's face that is this much longer than wide may have a plane that cuts through the hull.
#define COLLECT_SLIVER 1e-2

// Metres. A thinner hull has no inside.
#define COLLECT_FLAT_HULL 1e-6

static inline wide3 place_vertex(const amble_collector *collector, vec3 v) {
    return frame_place_scaled(&collector->frame, collector->scale, v);
}

// False for NaN too.
static inline bool placed_in_range(wide3 p) {
    return fabs(p.x) + fabs(p.y) + fabs(p.z) <= (double)COLLECT_MAX_RANGE;
}

static inline struct extent placed_extent(const wide3 exact[3]) {
    return triangle_extent(w3_round(exact[0]), w3_round(exact[1]), w3_round(exact[2]));
}

static inline struct primitive *store_primitive(amble_collector *collector, enum primitive_kind kind,
                                                const struct extent *box) {
    bool ready = collector->owner_stored && collector->set->count < collector->set->capacity;
    if (!ready && !amb_collector_reserve(collector, 1)) {
        return NULL;
    }
    struct primitive *primitive = set_append(collector->set, box);
    primitive->owner = collector->set->owner_count - 1;
    primitive->kind = (uint16_t)kind;
    collector->set->is_mixed |= kind != PRIMITIVE_TRIANGLE;
    primitive->one_sided = false;
    return primitive;
}

static void store_remainder(amble_collector *collector, const wide3 exact[3], wide3 normal) {
    struct extent nowhere = {collector->set->box.max, collector->set->box.min};
    struct primitive *primitive = store_primitive(collector, PRIMITIVE_REMAINDER, &nowhere);
    if (primitive != NULL) {
        fill_remainder(primitive, exact, normal);
    }
}

static inline struct primitive *store_triangle(amble_collector *collector, const wide3 exact[3],
                                               const struct extent *box, wide3 normal) {
    bool vast = extent_is_vast(box);
    struct primitive *primitive = store_primitive(collector, vast ? PRIMITIVE_VAST_TRIANGLE : PRIMITIVE_TRIANGLE, box);
    if (primitive != NULL) {
        fill_triangle(primitive, exact, normal);
        if (vast) {
            store_remainder(collector, exact, normal);
        }
    }
    return primitive;
}

// Returns how many it has dealt with.
static size_t append_on_lanes(amble_collector *collector, const vec3 *corners, size_t count) {
    struct primitive_set *set = collector->set;
    if (collector->lanes->append == NULL) {
        return 0;
    }
    uint32_t before = set->count;
    size_t done = collector->lanes->append(set, set->owner_count - collector->owner_stored, &collector->frame,
                                           &collector->scale, corners, count);
    if (set->count > before && !collector->owner_stored) {
        amb_collector_reserve(collector, 0);
    }
    return done;
}

void amble_collect_triangles(amble_collector *collector, const amble_vec3 *corners, uint32_t triangle_count) {
    if (!amb_collector_is_taking(collector)) {
        return;
    }
    if (corners == NULL && triangle_count > 0) {
        amb_collector_refuse(collector, AMBLE_INVALID, "the triangles' corners are NULL");
    }
    for (size_t i = 0; i < triangle_count && collector->stage == COLLECT_TAKING && corners != NULL; i++) {
        i += append_on_lanes(collector, &corners[3 * i], triangle_count - i);
        if (i == triangle_count) {
            return;
        }
        wide3 a = place_vertex(collector, corners[3 * i]);
        wide3 b = place_vertex(collector, corners[3 * i + 1]);
        wide3 c = place_vertex(collector, corners[3 * i + 2]);
        if (!placed_in_range(a) || !placed_in_range(b) || !placed_in_range(c)) {
            amb_collector_refuse(collector, AMBLE_INVALID, "a triangle's corner is not finite, or is out of range");
            return;
        }
        const wide3 exact[3] = {a, b, c};
        struct extent box = placed_extent(exact);
        if (extent_meets(&box, &collector->set->box)) {
            store_triangle(collector, exact, &box, w3_unit(triangle_area(a, b, c)));
        }
    }
}

// Solids keep all their faces, even those out of reach, because the short way out may lead through any.

static struct primitive *open_solid(amble_collector *collector, const struct extent *box) {
    struct primitive *solid =
        extent_meets(box, &collector->set->box) ? store_primitive(collector, PRIMITIVE_SOLID, box) : NULL;
    if (solid != NULL) {
        solid->solid = (struct stored_solid){*box, 0, false};
    }
    return solid;
}

// The corners go anticlockwise round the outward normal.
static void store_face(amble_collector *collector, struct primitive *solid, const wide3 corner[3], wide3 normal,
                       double offset) {
    if (collector->stage != COLLECT_TAKING) {
        return;
    }
    struct extent box = placed_extent(corner);
    struct primitive *face = store_triangle(collector, corner, &box, normal);
    if (face != NULL) {
        face->one_sided = true;
        face->triangle.offset = (float)offset;
        solid->solid.count = (uint32_t)(&collector->set->primitives[collector->set->count - 1] - solid);
    }
}

static struct extent extent_with(struct extent box, wide3 point) {
    vec3 rounded = w3_round(point);
    return extent_join(box, (struct extent){rounded, rounded});
}

void amble_collect_box(amble_collector *collector, amble_vec3 centre, amble_vec3 half) {
    // Bit k of a corner's number says that it is on the far side along axis k.
    static const uint8_t quads[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    if (!amb_collector_is_taking(collector)) {
        return;
    }
    const wide3 *axis = collector->frame.axis;
    const wide3 *scale = &collector->scale;
    wide3 reach = {fabs((double)half.x * scale->x), fabs((double)half.y * scale->y), fabs((double)half.z * scale->z)};
    wide3 middle = place_vertex(collector, centre);
    if (!placed_in_range(middle) || !placed_in_range(reach) || half.x < 0.0f || half.y < 0.0f || half.z < 0.0f) {
        amb_collector_refuse(collector, AMBLE_INVALID, "a box needs a centre in range and half sizes of 0 or more");
        return;
    }
    wide3 corners[8];
    struct extent box = extent_empty();
    for (int i = 0; i < 8; i++) {
        wide3 arm = {i & 1 ? reach.x : -reach.x, i & 2 ? reach.y : -reach.y, i & 4 ? reach.z : -reach.z};
        corners[i] = w3_add(middle, frame_turn(&collector->frame, arm));
        box = extent_with(box, corners[i]);
    }
    struct primitive *solid = open_solid(collector, &box);
    if (solid != NULL) {
        solid->solid.is_block = axis[0].x == 1.0 && axis[0].y == 0.0 && axis[0].z == 0.0 && axis[1].z == 0.0;
    }
    for (int i = 0; i < SET_BOX_FACES && solid != NULL; i++) {
        const uint8_t *quad = quads[i / 2];
        wide3 normal = w3_scale(axis[i / 4], i & 2 ? 1.0 : -1.0);
        wide3 face[3] = {corners[quad[0]], corners[quad[1 + i % 2]], corners[quad[2 + i % 2]]};
        store_face(collector, solid, face, normal, w3_dot(normal, face[0]));
    }
}

struct given_hull {
    const amble_vec3 *vertices;
    const uint32_t *indices;
    uint32_t vertex_count;
    size_t index_count;
    struct extent box;
    wide3 middle;
};

static const char *measure_hull(const amble_collector *collector, struct given_hull *hull) {
    if (hull->vertices == NULL || hull->indices == NULL || hull->index_count == 0) {
        return "a hull needs vertices and at least one triangle";
    }
    for (size_t i = 0; i < hull->index_count; i++) {
        if (hull->indices[i] >= hull->vertex_count) {
            return "a hull's index is past its last vertex";
        }
    }
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        wide3 vertex = place_vertex(collector, hull->vertices[i]);
        if (!placed_in_range(vertex)) {
            return "a hull's vertex is not finite, or is out of range";
        }
        hull->box = extent_with(hull->box, vertex);
        hull->middle = w3_along(hull->middle, vertex, 1.0 / (double)hull->vertex_count);
    }
    return NULL;
}

// Places a face, wound outward, and returns twice its area along its normal.
static wide3 place_hull_face(const amble_collector *collector, const struct given_hull *hull, size_t first,
                             wide3 face[3]) {
    for (size_t k = 0; k < 3; k++) {
        face[k] = place_vertex(collector, hull->vertices[hull->indices[first + k]]);
    }
    wide3 area = triangle_area(face[0], face[1], face[2]);
    if (w3_dot(area, w3_sub(face[0], hull->middle)) >= 0.0) {
        return area;
    }
    wide3 second = face[1];
    face[1] = face[2];
    face[2] = second;
    return w3_scale(area, -1.0);
}

static bool hull_has_inside(const amble_collector *collector, const struct given_hull *hull) {
    for (size_t i = 0; i < hull->index_count; i += 3) {
        wide3 face[3];
        wide3 area = place_hull_face(collector, hull, i, face);
        wide3 arm = w3_sub(face[0], hull->middle);
        double size = w3_length(area);
        if (size > 1e-6 * w3_dot(arm, arm) && w3_dot(area, arm) > COLLECT_FLAT_HULL * size) {
            return true;
        }
    }
    return false;
}

static double hull_face_offset(const amble_collector *collector, const struct given_hull *hull, const wide3 face[3],
                               wide3 area, wide3 normal) {
    double offset = w3_dot(normal, face[0]);
    wide3 first = w3_sub(face[1], face[0]);
    wide3 second = w3_sub(face[2], face[0]);
    if (w3_dot(area, normal) < COLLECT_SLIVER * (w3_dot(first, first) + w3_dot(second, second))) {
        for (uint32_t i = 0; i < hull->vertex_count; i++) {
            double along = w3_dot(normal, place_vertex(collector, hull->vertices[i]));
            offset = along > offset ? along : offset;
        }
    }
    return offset;
}

static void store_flat_hull(amble_collector *collector, const struct given_hull *hull) {
    for (size_t i = 0; i < hull->index_count; i += 3) {
        const uint32_t *index = &hull->indices[i];
        vec3 corners[3] = {hull->vertices[index[0]], hull->vertices[index[1]], hull->vertices[index[2]]};
        amble_collect_triangles(collector, corners, 1);
    }
}

void amble_collect_hull(amble_collector *collector, const amble_vec3 *vertices, uint32_t vertex_count,
                        const uint32_t *indices, uint32_t triangle_count) {
    if (!amb_collector_is_taking(collector)) {
        return;
    }
    struct given_hull hull = {vertices, indices, vertex_count, (size_t)triangle_count * 3, .box = extent_empty()};
    const char *fault = measure_hull(collector, &hull);
    if (fault != NULL) {
        amb_collector_refuse(collector, AMBLE_INVALID, fault);
        return;
    }
    if (!hull_has_inside(collector, &hull)) {
        store_flat_hull(collector, &hull);
        return;
    }
    struct primitive *solid = open_solid(collector, &hull.box);
    for (size_t i = 0; i < hull.index_count && solid != NULL; i += 3) {
        wide3 face[3];
        wide3 area = place_hull_face(collector, &hull, i, face);
        wide3 normal = w3_unit(area);
        if (w3_dot(normal, normal) > 0.0) {
            store_face(collector, solid, face, normal, hull_face_offset(collector, &hull, face, area, normal));
        }
    }
}

static void collect_round(amble_collector *collector, enum primitive_kind kind, vec3 a, vec3 b, float radius) {
    if (!amb_collector_is_taking(collector)) {
        return;
    }
    struct stored_round round = {frame_place(&collector->frame, w3_of(a)), frame_place(&collector->frame, w3_of(b)),
                                 (double)radius};
    if (!placed_in_range(round.a) || !placed_in_range(round.b) || !(radius >= 0.0f && radius <= COLLECT_MAX_RANGE)) {
        amb_collector_refuse(collector, AMBLE_INVALID,
                             "a sphere, capsule or cylinder needs centres in range and a finite radius of 0 or more");
        return;
    }
    if (kind == PRIMITIVE_CYLINDER && w3_length(w3_sub(round.b, round.a)) < 1e-9) {
        amb_collector_refuse(collector, AMBLE_INVALID, "a cylinder's ends must differ");
        return;
    }
    wide3 reach = {round.radius, round.radius, round.radius};
    struct extent box = extent_between(point_sub(round.a, reach), w3_round(w3_add(round.a, reach)));
    box = extent_with(extent_with(box, w3_sub(round.b, reach)), w3_add(round.b, reach));
    struct primitive *primitive =
        extent_meets(&box, &collector->set->box) ? store_primitive(collector, kind, &box) : NULL;
    if (primitive != NULL) {
        primitive->round = round;
    }
}

void amble_collect_sphere(amble_collector *collector, amble_vec3 centre, float radius) {
    collect_round(collector, PRIMITIVE_CAPSULE, centre, centre, radius);
}

void amble_collect_capsule(amble_collector *collector, amble_vec3 a, amble_vec3 b, float radius) {
    collect_round(collector, PRIMITIVE_CAPSULE, a, b, radius);
}

void amble_collect_cylinder(amble_collector *collector, amble_vec3 a, amble_vec3 b, float radius) {
    collect_round(collector, PRIMITIVE_CYLINDER, a, b, radius);
}
