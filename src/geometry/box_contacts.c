#include "geometry/box_contacts.h"

#include "geometry/convex.h"

// A face with no more of a contact's normal in its own is met edge on, and a neighbour speaks for it.
#define BOX_EDGE_ON 1e-5f

// A normal within this of its face's, as a vector, is the face's.
#define BOX_SAME_NORMAL 2e-4f

// Metres within which a point is on a cylinder's rim.
#define BOX_ON_RIM 1e-6

static vec3 lane_vector(const float parts[3][LANE_BATCH], int lane) {
    return v3(parts[0][lane], parts[1][lane], parts[2][lane]);
}

static void set_lane_vector(float parts[3][LANE_BATCH], int lane, vec3 v) {
    parts[0][lane] = v.x;
    parts[1][lane] = v.y;
    parts[2][lane] = v.z;
}

static float facing_of(const struct primitive *triangle, const struct lane_hits *hits, int lane) {
    return triangle->one_sided ? v3_dot(stored_normal(&triangle->triangle), lane_vector(hits->away, lane)) : 1.0f;
}

// Sweeps the way that it came, and describes each overlap in `entered` by where that first met it.
static void find_entries(const struct lanes *lanes, const struct primitive *const *batch, int count,
                         const struct lane_query *query, uint32_t entered, struct lane_hits *hits) {
    vec3 back = v3_scale(query->along, -query->length);
    struct lane_query coming = *query;
    coming.from = v3_add(query->from, back);
    struct lane_hits entries;
    lanes->sweep_box(batch, count, &coming, &entries);
    for (uint32_t bits = entered & entries.hit; bits != 0; bits &= bits - 1) {
        int lane = lowest_bit(bits);
        if (facing_of(batch[lane], &entries, lane) >= -BOX_EDGE_ON) {
            const struct lane_hits *found = &entries;
            vec3 normal = lane_vector(found->away, lane);
            vec3 point = v3_add(lane_vector(found->point, lane), back);
            float gap = (query->length - entries.distance[lane]) * v3_dot(normal, query->along);
            // A face that was met at its very edge is deeper by the graze.
            hits->distance[lane] = min_f(gap, box_gap(query->box, normal, point));
            set_lane_vector(hits->away, lane, normal);
            set_lane_vector(hits->point, lane, point);
            hits->on_face = (hits->on_face & ~(1U << lane)) | (entries.on_face & 1U << lane);
        }
    }
}

void amb_box_test(const struct lanes *lanes, const struct primitive *const *batch, int count,
                  const struct lane_query *query, bool sweeping, struct lane_hits *hits) {
    (sweeping ? lanes->sweep_box : lanes->touch_box)(batch, count, query, hits);
    hits->hit &= (1U << count) - 1;
    uint32_t entered = 0;
    for (uint32_t bits = sweeping ? 0 : hits->hit; bits != 0; bits &= bits - 1) {
        entered |= hits->distance[lowest_bit(bits)] < -BOX_ENTERED ? 1U << lowest_bit(bits) : 0;
    }
    if (entered != 0 && query->length > 0.0f) {
        find_entries(lanes, batch, count, query, entered, hits);
    }
    for (uint32_t bits = hits->hit; bits != 0; bits &= bits - 1) {
        int lane = lowest_bit(bits);
        hits->hit &= facing_of(batch[lane], hits, lane) > BOX_EDGE_ON ? UINT32_MAX : ~(1U << lane);
    }
}

void amb_box_triangle(const struct primitive *triangle, const struct lane_query *query, const struct lane_hits *hits,
                      int lane, struct contact *contact) {
    vec3 normal = v3_plain(lane_vector(hits->away, lane));
    vec3 point = lane_vector(hits->point, lane);
    vec3 face = stored_normal(&triangle->triangle);
    float side = v3_dot(face, normal);
    side = abs_f(side) > BOX_EDGE_ON ? side : -v3_dot(face, point);
    contact->face = side < 0.0f ? v3_plain(v3_neg(face)) : face;
    contact->normal =
        v3_square(v3_sub(normal, contact->face)) > BOX_SAME_NORMAL * BOX_SAME_NORMAL ? normal : contact->face;
    contact->point = v3_add(query->from, point);
    contact->distance = hits->distance[lane];
    contact->on_edge = (hits->on_face >> lane & 1) == 0;
    contact->inside = false;
}

static void fill_box_contact(const struct convex *box, const struct convex *round, wide3 normal, double distance,
                             struct contact *contact) {
    wide3 point = amb_convex_meeting(round, box, normal);
    wide3 offset = w3_sub(point, round->centre);
    wide3 axis = w3_unit(round->arms[0]);
    double height = w3_dot(offset, axis);
    contact->on_edge = round->disc > 0.0 && fabs(height) > w3_length(round->arms[0]) - BOX_ON_RIM &&
                       w3_length(w3_along(offset, axis, -height)) > round->disc - BOX_ON_RIM;
    contact->point = w3_round(point);
    contact->distance = (float)distance;
    contact->normal = w3_round(normal);
    contact->face = contact->on_edge ? w3_round(w3_scale(axis, height < 0.0 ? -1.0 : 1.0)) : contact->normal;
    contact->inside = false;
}

bool amb_box_round(const struct primitive *round, const struct lane_query *query, bool sweeping,
                   struct contact *contact) {
    const struct stored_round *stored = &round->round;
    struct convex shape = convex_rod(stored->a, w3_sub(stored->b, stored->a), stored->radius);
    if (round->kind == PRIMITIVE_CYLINDER) {
        shape.disc = shape.ball;
        shape.ball = 0.0;
    }
    struct convex box = convex_box(w3_of(query->from), query->box);
    wide3 way = w3_of(query->along);
    double length = (double)query->length;
    struct convex_gap met;
    if (sweeping) {
        if (!amb_convex_approach(&box, &shape, way, length, &met)) {
            return false;
        }
        box.centre = w3_along(box.centre, way, met.distance);
        fill_box_contact(&box, &shape, met.normal, met.distance, contact);
        return true;
    }
    struct convex_gap gap = amb_convex_gap(&box, &shape);
    struct convex start = box;
    start.centre = w3_along(box.centre, way, -length);
    if (gap.distance > (double)query->radius) {
        return false;
    }
    if (gap.distance < -(double)BOX_ENTERED && length > 0.0 && amb_convex_approach(&start, &shape, way, length, &met)) {
        gap = (struct convex_gap){(length - met.distance) * w3_dot(met.normal, way), met.normal};
    }
    fill_box_contact(&box, &shape, gap.normal, gap.distance, contact);
    return true;
}
