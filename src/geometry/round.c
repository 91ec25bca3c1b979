#include "geometry/round.h"

// How a point lies to a round shape.
struct round_gap {
    double distance; // Negative inside.
    wide3 normal, face;
    bool on_rim;
};

static double round_share(double above, double below) {
    if (above <= 0.0) {
        return 0.0;
    }
    return above >= below ? 1.0 : above / below;
}

struct segment_shares amb_nearest_shares(wide3 first_from, wide3 first, wide3 second_from, wide3 second) {
    wide3 offset = w3_sub(second_from, first_from);
    wide3 across = w3_cross(first, second);
    double s = round_share(w3_dot(w3_cross(offset, second), across), w3_dot(across, across));
    double t = round_share(w3_dot(w3_sub(w3_scale(first, s), offset), second), w3_dot(second, second));
    return (struct segment_shares){round_share(w3_dot(w3_along(offset, second, t), first), w3_dot(first, first)), t};
}

static struct round_gap capsule_gap(const struct stored_round *round, wide3 point) {
    wide3 axis = w3_sub(round->b, round->a);
    wide3 offset = w3_sub(point, round->a);
    wide3 away = w3_along(offset, axis, -round_share(w3_dot(offset, axis), w3_dot(axis, axis)));
    double length = w3_length(away);
    wide3 normal = length > 1e-9 ? w3_scale(away, 1.0 / length) : w3_perpendicular(axis);
    return (struct round_gap){length - round->radius, normal, normal, false};
}

static struct round_gap cylinder_gap(const struct stored_round *round, wide3 point) {
    wide3 span = w3_sub(round->b, round->a);
    double half = 0.5 * w3_length(span);
    wide3 axis = w3_scale(span, 0.5 / half);
    wide3 offset = w3_sub(point, w3_along(round->a, span, 0.5));
    double height = w3_dot(offset, axis);
    wide3 away = w3_along(offset, axis, -height);
    double width = w3_length(away);
    wide3 side = width > 1e-9 ? w3_scale(away, 1.0 / width) : w3_perpendicular(axis);
    wide3 cap = w3_scale(axis, height < 0.0 ? -1.0 : 1.0);
    double past_cap = fabs(height) - half;
    double past_side = width - round->radius;
    if (past_cap > 0.0 && past_side > 0.0) {
        wide3 from_rim = w3_along(w3_scale(cap, past_cap), side, past_side);
        return (struct round_gap){w3_length(from_rim), w3_unit(from_rim), cap, true};
    }
    return past_cap > past_side ? (struct round_gap){past_cap, cap, cap, false}
                                : (struct round_gap){past_side, side, side, false};
}

static struct round_gap round_gap_at(const struct primitive *round, wide3 point) {
    return round->kind == PRIMITIVE_CAPSULE ? capsule_gap(&round->round, point) : cylinder_gap(&round->round, point);
}

static void fill_round_contact(struct contact *contact, const struct round_gap *gap, wide3 from, double distance) {
    contact->point = w3_round(w3_along(from, gap->normal, -gap->distance));
    contact->distance = (float)distance;
    contact->normal = w3_round(gap->normal);
    contact->face = w3_round(gap->face);
    contact->on_edge = gap->on_rim;
    contact->inside = false;
}

// The distance to a convex shape is convex along a line, so its slope changes sign once.
static double nearest_share_to_cylinder(const struct stored_round *round, wide3 from, wide3 segment) {
    if (w3_dot(cylinder_gap(round, from).normal, segment) >= -1e-12) {
        return 0.0;
    }
    if (w3_dot(cylinder_gap(round, w3_add(from, segment)).normal, segment) < -1e-12) {
        return 1.0;
    }
    double low = 0.0;
    double high = 1.0;
    for (int i = 0; i < 30; i++) {
        double middle = 0.5 * (low + high);
        bool closing = w3_dot(cylinder_gap(round, w3_along(from, segment, middle)).normal, segment) < -1e-12;
        *(closing ? &low : &high) = middle;
    }
    return high;
}

// How far the segment must go along a unit `way` to be clear of the shape's support plane.
static double round_depth_along(const struct primitive *primitive, wide3 from, wide3 segment, wide3 way) {
    const struct stored_round *round = &primitive->round;
    wide3 span = w3_sub(round->b, round->a);
    double bulge = primitive->kind == PRIMITIVE_CAPSULE ? 1.0 : w3_length(w3_cross(w3_unit(span), way));
    double shape = w3_dot(span, way);
    double trailing = w3_dot(segment, way);
    return w3_dot(w3_sub(round->a, from), way) + (shape > 0.0 ? shape : 0.0) + round->radius * bulge -
           (trailing < 0.0 ? trailing : 0.0);
}

static struct round_gap way_out_of_round(const struct primitive *round, wide3 from, wide3 segment, wide3 guess) {
    wide3 axis = w3_unit(w3_sub(round->round.b, round->round.a));
    wide3 offset = w3_sub(from, round->round.a);
    const wide3 ways[] = {guess, axis, w3_unit(w3_cross(axis, segment)),
                          w3_unit(w3_along(offset, axis, -w3_dot(offset, axis))), w3_perpendicular(segment)};
    struct round_gap best = {.distance = -DBL_MAX};
    for (size_t i = 0; i < 2 * (sizeof ways / sizeof ways[0]); i++) {
        wide3 way = w3_scale(ways[i / 2], i % 2 == 0 ? 1.0 : -1.0);
        double distance = -round_depth_along(round, from, segment, way);
        if (w3_dot(way, way) > 0.5 && distance > best.distance) {
            best = (struct round_gap){distance, way, way, false};
        }
    }
    return best;
}

bool amb_round_touch(const struct primitive *round, const struct lane_query *query, struct contact *contact) {
    const struct stored_round *shape = &round->round;
    wide3 from = w3_of(query->from);
    wide3 segment = w3_of(query->along);
    double share = round->kind == PRIMITIVE_CAPSULE
                       ? amb_nearest_shares(from, segment, shape->a, w3_sub(shape->b, shape->a)).first
                       : nearest_share_to_cylinder(shape, from, segment);
    wide3 centre = w3_along(from, segment, share);
    struct round_gap gap = round_gap_at(round, centre);
    bool inside = gap.distance < 0.0;
    if (inside) {
        gap = way_out_of_round(round, from, segment, gap.normal);
    }
    fill_round_contact(contact, &gap, centre, gap.distance);
    contact->inside = inside;
    return contact->distance <= query->radius;
}

// Newton's method, which on a convex distance never overshoots.
bool amb_round_sweep(const struct primitive *round, const struct lane_query *query, struct contact *contact) {
    wide3 way = w3_of(query->along);
    double gone = 0.0;
    for (int i = 0; i < 64 && gone <= (double)query->length; i++) {
        wide3 centre = w3_along(w3_of(query->from), way, gone);
        struct round_gap gap = round_gap_at(round, centre);
        double room = gap.distance - (double)query->radius;
        double closing = -w3_dot(gap.normal, way);
        if (closing <= 1e-9 || (i == 0 && room < 0.0)) {
            return false;
        }
        if (room < 1e-8) {
            fill_round_contact(contact, &gap, centre, gone);
            return true;
        }
        gone += room / closing;
    }
    return false;
}
