#include "support/yard.h"

#include "math/bounds.h"
#include "math/trig.h"

struct yard yard_open(int rate, const amble_world_desc *desc) {
    struct yard yard = {amble_level_create(desc != NULL ? &desc->allocator : NULL, NULL),
                        amble_world_create(desc, NULL),
                        NULL,
                        amble_default_character(),
                        amble_default_intent(),
                        1.0f / (float)rate,
                        AMBLE_OK};
    amble_world_add_source(yard.world, amble_level_source(yard.level), NULL);
    return yard;
}

void yard_close(struct yard *yard) {
    amble_world_destroy(yard->world);
    amble_level_destroy(yard->level);
}

amble_body_desc box_between(double x0, double y0, double z0, double x1, double y1, double z1) {
    amble_body_desc body = amble_default_body_desc();
    body.pose.position = (amble_point){(x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2};
    body.half = w3_round((wide3){(x1 - x0) / 2, (y1 - y0) / 2, (z1 - z0) / 2});
    return body;
}

uint64_t yard_add(struct yard *yard, amble_body_desc body) {
    return amble_level_add(yard->level, &body, NULL);
}

uint64_t yard_box(struct yard *yard, double x0, double y0, double z0, double x1, double y1, double z1) {
    return yard_add(yard, box_between(x0, y0, z0, x1, y1, z1));
}

uint64_t yard_floor(struct yard *yard) {
    return yard_box(yard, -90, -1, -90, 90, 0, 90);
}

uint64_t yard_triangles(struct yard *yard, const amble_vec3 *corners, uint32_t count) {
    amble_body_desc body = amble_default_body_desc();
    body.shape = AMBLE_SHAPE_MESH;
    body.mesh = amble_mesh_create(
        yard->level,
        &(amble_mesh_desc){sizeof(amble_mesh_desc), sizeof *corners, 3 * count, count, corners, NULL, NULL}, NULL);
    return yard_add(yard, body);
}

uint64_t yard_profile(struct yard *yard, const double *pairs, uint32_t count) {
    amble_vec3 corners[6 * 16];
    for (size_t i = 0; i < 6 * (size_t)(count - 1); i++) {
        static const size_t far_end[6] = {0, 0, 1, 0, 1, 1};
        static const double side[6] = {-40, 40, 40, -40, 40, -40};
        const double *pair = &pairs[2 * (i / 6 + far_end[i % 6])];
        corners[i] = w3_round((wide3){pair[0], pair[1], side[i % 6]});
    }
    return yard_triangles(yard, corners, 2 * (count - 1));
}

double tangent(double degrees) {
    struct sin_cos angle = amb_sin_cos_degrees(degrees);
    return angle.sin / angle.cos;
}

uint64_t yard_ramp(struct yard *yard, double x, double degrees) {
    struct sin_cos angle = amb_sin_cos_degrees(degrees);
    return yard_profile(yard, (const double[]){x, 0, x + 40 * angle.cos, 40 * angle.sin}, 2);
}

void yard_enter(struct yard *yard, double x, double y, double z) {
    yard->hero = amble_character_create(yard->world, &yard->desc, (amble_point){x, y, z}, NULL);
}

struct outing yard_play(struct yard *yard, double seconds) {
    struct outing outing = {
        .end = amble_character_view(yard->hero), .slowest = 1e9, .ticks = (int)(seconds / (double)yard->dt + 0.5)};
    outing.top = outing.lowest = outing.end.feet.y;
    amble_character_steer(yard->hero, &yard->intent, NULL);
    for (int tick = 0; tick < outing.ticks; tick++) {
        amble_point before = outing.end.feet;
        amble_level_step(yard->level, yard->dt, NULL);
        amble_status status = amble_world_step(yard->world, yard->dt, NULL);
        yard->failure = yard->failure != AMBLE_OK ? yard->failure : status;
        outing.end = amble_character_view(yard->hero);
        wide3 step = w3_sub(outing.end.feet, before);
        outing.path += w3_length(step);
        outing.slowest = min_d(outing.slowest, w3_length((wide3){step.x, 0, step.z}) / (double)yard->dt);
        outing.top = max_d(outing.top, outing.end.feet.y);
        outing.lowest = min_d(outing.lowest, outing.end.feet.y);
        outing.modes[outing.end.mode]++;
        for (amble_event event; amble_world_next_event(yard->world, &event);) {
            if (event.type < AMBLE_EVENT_OWN) {
                outing.events[event.type] += event.tag == outing.end.tag;
            }
        }
    }
    return outing;
}

struct outing yard_walk(struct yard *yard, double degrees, double stick, double seconds) {
    struct sin_cos heading = amb_sin_cos_degrees(degrees);
    yard->intent.move = w3_round((wide3){stick * heading.cos, 0, stick * heading.sin});
    return yard_play(yard, seconds);
}
