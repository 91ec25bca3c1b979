#include "reach/scout.h"

#include "base/memory.h"
#include "character/tick.h"
#include "geometry/collector.h"
#include "math/pose.h"

_Static_assert(MOMENT_WORDS % 32 == 0, "each word of a moment has a bit");

uint32_t amb_moment_pack(const struct moment *moment, const struct moment *base, uint32_t packed[PACKED_MOST]) {
    uint32_t words[MOMENT_WORDS];
    uint32_t old[MOMENT_WORDS];
    memcpy(words, moment, sizeof words);
    memcpy(old, base, sizeof old);
    memset(packed, 0, PACKED_HEAD * sizeof *packed);
    uint32_t count = PACKED_HEAD;
    for (uint32_t i = 0; i < MOMENT_WORDS; i++) {
        if (words[i] != old[i]) {
            packed[i / 32] |= 1u << i % 32;
            packed[count++] = words[i];
        }
    }
    return count;
}

void amb_moment_unpack(struct moment *moment, const struct moment *base, const uint32_t *packed) {
    uint32_t words[MOMENT_WORDS];
    memcpy(words, base, sizeof words);
    const uint32_t *next = packed + PACKED_HEAD;
    for (uint32_t i = 0; i < MOMENT_WORDS; i++) {
        if ((packed[i / 32] >> i % 32 & 1) != 0) {
            words[i] = *next++;
        }
    }
    memcpy(moment, words, sizeof words);
}

// No engine is stepped, and without a clock nor is a level. A body would show its last tick's motion for ever.
static void hold_body_still(const void *user, amble_body *body) {
    const struct scout *scout = user;
    if (body->kind == AMBLE_BODY_DYNAMIC || (body->kind == AMBLE_BODY_KINEMATIC && scout->desc->clock == NULL)) {
        body->kind = AMBLE_BODY_KINEMATIC;
        body->from = body->pose;
    }
}

static void gather_for_scout(void *user, const amble_gather *gather, amble_collector *collector) {
    const struct scout_source *source = user;
    uint32_t kinds = gather->kinds;
    collector->gather.kinds &= source->scout->sees_only_moving ? AMBLE_GATHER_MOVING : UINT32_MAX;
    collector->amend = hold_body_still;
    collector->amend_user = source->scout;
    source->real.gather(source->real.user, &collector->gather, collector);
    collector->gather.kinds = kinds;
}

static bool find_body_for_scout(void *user, uint64_t id, float dt, amble_body *body) {
    const struct scout_source *source = user;
    bool found = source->real.find_body != NULL && source->real.find_body(source->real.user, id, dt, body);
    if (found) {
        hold_body_still(source->scout, body);
    }
    return found;
}

// Fixed bodies do not change during a search, whether or not their source can say so.
static uint64_t revision_for_scout(void *user) {
    const struct scout_source *source = user;
    return source->scout->sees_only_moving ? 2 : 1;
}

static vec3 belt_for_scout(void *user, uint64_t id, amble_point at, vec3 normal) {
    const struct scout_source *source = user;
    return source->real.surface_velocity(source->real.user, id, at, normal);
}

bool amb_scout_open(struct scout *scout, const amble_character *character, const amble_reach_desc *desc,
                    uint32_t worker) {
    *scout = (struct scout){.world = desc->worlds != NULL ? *desc->worlds[worker] : *character->world,
                            .character = *character,
                            .desc = desc,
                            .worker = worker,
                            .first_tick = character->state.ticks};
    amble_world *world = &scout->world;
    world->character_count = 0;
    world->census.is_taken = false;
    for (uint32_t i = 0; i < world->sources.count; i++) {
        amble_source *source = &world->sources.items[i];
        scout->sources[i] = (struct scout_source){scout, *source};
        *source = (amble_source){.size = sizeof *source,
                                 .user = &scout->sources[i],
                                 .gather = gather_for_scout,
                                 .find_body = find_body_for_scout,
                                 .revision = revision_for_scout,
                                 .surface_velocity = source->surface_velocity != NULL ? belt_for_scout : NULL};
    }
    world->near = amb_neighbourhood_create(&desc->allocator, world->desc.max_primitives, world->desc.scalar);
    scout->character.world = world;
    scout->character.is_remote = false;
    scout->character.clearings = (struct clearings){0};
    bool keeps = world->desc.kept_primitives > 0;
    scout->character.kept = keeps ? amb_kept_create(&desc->allocator, world->desc.kept_primitives) : NULL;
    return world->near != NULL && (!keeps || scout->character.kept != NULL);
}

void amb_scout_close(struct scout *scout) {
    amb_release(&scout->desc->allocator, scout->world.near);
    amb_release(&scout->desc->allocator, scout->character.kept);
}

enum standing amb_scout_standing(const struct scout *scout) {
    switch (scout->character.state.mode) {
    case AMBLE_MODE_GROUND:
    case AMBLE_MODE_SIT:
        return STANDING_ON_GROUND;
    case AMBLE_MODE_SWIM:
        return STANDING_AFLOAT;
    case AMBLE_MODE_DIVE:
        return STANDING_UNDER_WATER;
    case AMBLE_MODE_CLIMB:
        return STANDING_ON_LADDER;
    case AMBLE_MODE_AIR:
        return scout->character.desc.floating ? STANDING_WEIGHTLESS : STANDING_IN_FLIGHT;
    default:
        return STANDING_IN_FLIGHT;
    }
}

static void wind_clock(const struct scout *scout, uint32_t tick) {
    if (scout->desc->clock != NULL) {
        scout->desc->clock(scout->desc->user, scout->worker, tick);
    }
}

bool amb_scout_step(struct scout *scout, const amble_intent *intent) {
    if (scout->failure.status != AMBLE_OK) {
        return false;
    }
    struct turn turn;
    struct stepping stepping = {.near = scout->world.near, .dt = scout->desc->dt, .index = CROWD_NOBODY};
    wind_clock(scout, scout_tick(scout));
    scout->character.rested_at = 0;
    scout->ticks_run++;
    return amble_character_steer(&scout->character, intent, &scout->failure) == AMBLE_OK &&
           amb_run_tick(&scout->character, &stepping, &turn, &scout->failure) == AMBLE_OK;
}

// The clock knows only ticks that are to come, so for tick 0 the bodies are where that one ends.
void amb_scout_set_time(const struct scout *scout, uint32_t tick) {
    wind_clock(scout, tick > 0 ? tick - 1 : 0);
}

static bool find_vehicle(const struct scout *scout, amble_surface surface, amble_body *body) {
    const char *fault = NULL;
    return scout->desc->clock != NULL && surface.body != 0 &&
           amb_find_body(&scout->world.sources, surface, scout->desc->dt, body, &fault) &&
           body->kind == AMBLE_BODY_KINEMATIC;
}

struct bearing amb_scout_bearing(const struct scout *scout) {
    const struct motion_state *own = &scout->character.state.motion;
    struct bearing bearing = {.feet = own->feet,
                              .at = own->feet,
                              .turn = quat_identity(),
                              .up = own->up,
                              .normal = own->ground_normal,
                              .standing = amb_scout_standing(scout),
                              .tick = scout_tick(scout)};
    amble_body body;
    bool held = bearing.standing == STANDING_ON_GROUND || bearing.standing == STANDING_ON_LADDER;
    if (held && find_vehicle(scout, own->ground, &body)) {
        const amble_pose *pose = bearing.tick > 0 ? &body.pose : &body.from;
        bearing.vehicle = (amble_surface){own->ground.body, own->ground.source, 0};
        bearing.turn = pose->rotation;
        bearing.at = amb_pose_to_local(pose, own->feet);
        bearing.up = quat_rotate(quat_inverse(pose->rotation), own->up);
        bearing.normal = quat_rotate(quat_inverse(pose->rotation), own->ground_normal);
    }
    return bearing;
}

amble_pose amb_scout_first_pose(const struct scout *scout, amble_surface body) {
    amble_body found;
    wind_clock(scout, 0);
    return find_vehicle(scout, body, &found) ? found.from : (amble_pose){.rotation = quat_identity()};
}

// Returns the point, relative to the neighbourhood.
static vec3 begin_looking(struct scout *scout, amble_point at) {
    const amble_character_desc *desc = &scout->character.desc;
    amb_neighbourhood_begin(scout->world.near, &(struct visit){.sources = &scout->world.sources,
                                                               .layers = desc->layers,
                                                               .tag = desc->tag,
                                                               .dt = scout->desc->dt});
    return amb_neighbourhood_centre(scout->world.near, at);
}

bool amb_scout_sweep(struct scout *scout, amble_point from, float radius, vec3 way, uint32_t without,
                     struct contact *contact) {
    struct sphere_sweep sweep = {begin_looking(scout, from), radius, v3_unit(way), v3_length(way), 0.0f};
    if (amb_neighbourhood_sweep(scout->world.near, &sweep, &(struct sieve){.without = without}, contact, 1) == 0) {
        return false;
    }
    contact->point = v3_sub(contact->point, sweep.from);
    return true;
}

uint32_t amb_scout_probe(struct scout *scout, amble_point from, float radius, vec3 way, uint32_t without) {
    struct contact contact;
    if (amb_scout_sweep(scout, from, radius, way, without, &contact)) {
        return contact.traits;
    }
    // With too much in the way to tell, it might be anything.
    return amb_neighbourhood_status(scout->world.near, NULL) == AMBLE_OK ? 0 : UINT32_MAX;
}

static bool is_another_body(const void *user, const amble_surface *surface) {
    return !same_body(user, surface);
}

vec3 amb_scout_find_mover(struct scout *scout, float range) {
    const struct motion_state *own = &scout->character.state.motion;
    scout->sees_only_moving = true;
    vec3 feet = begin_looking(scout, own->feet);
    struct sieve sieve = {.accept = is_another_body, .user = &own->ground};
    struct contact nearest;
    int count = amb_neighbourhood_touch(scout->world.near, feet, feet, range, &sieve, &nearest, 1);
    scout->sees_only_moving = false;
    return count > 0 ? v3_sub(nearest.point, feet) : v3_zero();
}
