#include "world/future.h"

#include "geometry/collector.h"
#include "math/pose.h"
#include "math/wide.h"

// Metres a second, on top of the asker's own. A source finds bodies by where they are now, so one that comes on faster
// than this is missed.
#define FUTURE_FASTEST_BODY 30.0f

static amble_quat turned_often(amble_quat rotation, amble_quat turn, uint32_t times) {
    for (; times > 0; times /= 2) {
        rotation = times % 2 == 1 ? amb_quat_unit(quat_mul(turn, rotation)) : rotation;
        turn = amb_quat_unit(quat_mul(turn, turn));
    }
    return rotation;
}

// Some sources tell of the tick that has been, and others of the one to come. A tick of no length ends now in both.
static void foresee_body(const void *user, amble_body *body) {
    const struct future_source *source = user;
    const amble_source *real = source->real;
    amble_body now = amble_default_body();
    if (body->kind != AMBLE_BODY_KINEMATIC || real->find_body == NULL ||
        !real->find_body(real->user, body->id, 0.0f, &now)) {
        return;
    }
    const amble_world *world = &source->future->world;
    if (world->last_motion != NULL) {
        world->last_motion(world->last_motion_user,
                           (amble_surface){body->id, (uint32_t)(source - source->future->sources), 0}, body);
    }
    wide3 travel = w3_sub(body->pose.position, body->from.position);
    bool turns = !same_rotation(&body->from, &body->pose);
    amble_quat turn = quat_mul(body->pose.rotation, quat_inverse(body->from.rotation));
    amble_pose *poses[] = {&body->from, &body->pose};
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t ticks = source->future->ticks + i;
        *poses[i] = (amble_pose){w3_along(now.pose.position, travel, ticks),
                                 turned_often(now.pose.rotation, turn, turns ? ticks : 0)};
    }
}

static void gather_future(void *user, const amble_gather *gather, amble_collector *collector) {
    const struct future_source *source = user;
    const amble_gather asked = *gather;
    collector->gather.kinds = asked.kinds & AMBLE_GATHER_FIXED;
    if (collector->gather.kinds != 0) {
        amb_collector_run(collector, source->real);
    }
    collector->gather.kinds = asked.kinds & AMBLE_GATHER_MOVING;
    if (collector->gather.kinds != 0) {
        double far =
            (double)((FUTURE_FASTEST_BODY + source->future->own_speed) * asked.dt) * (source->future->ticks + 1);
        collector->gather.bounds = (amble_bounds){w3_sub(asked.bounds.min, (wide3){far, far, far}),
                                                  w3_add(asked.bounds.max, (wide3){far, far, far})};
        collector->amend = foresee_body;
        collector->amend_user = source;
        source->real->gather(source->real->user, &collector->gather, collector);
    }
    collector->gather = asked;
}

static bool find_future_body(void *user, uint64_t id, float dt, amble_body *body) {
    const struct future_source *source = user;
    bool found = source->real->find_body != NULL && source->real->find_body(source->real->user, id, dt, body);
    if (found) {
        foresee_body(source, body);
    }
    return found;
}

static uint64_t future_revision(void *user) {
    const amble_source *real = ((const struct future_source *)user)->real;
    return real->revision != NULL ? real->revision(real->user) : 0;
}

static vec3 future_surface_velocity(void *user, uint64_t id, amble_point at, vec3 normal) {
    const amble_source *real = ((const struct future_source *)user)->real;
    return real->surface_velocity(real->user, id, at, normal);
}

void amb_future_open(struct future *future, const amble_world *world, float own_speed) {
    future->world = *world;
    future->ticks = 0;
    future->own_speed = own_speed;
    for (uint32_t i = 0; i < world->sources.count; i++) {
        future->sources[i] = (struct future_source){future, &world->sources.items[i]};
        future->world.sources.items[i] = (amble_source){
            .size = sizeof(amble_source),
            .user = &future->sources[i],
            .gather = gather_future,
            .find_body = find_future_body,
            .revision = future_revision,
            .surface_velocity = world->sources.items[i].surface_velocity != NULL ? future_surface_velocity : NULL};
    }
}
