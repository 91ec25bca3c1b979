// The data of a world and of a character.
#ifndef AMB_CHARACTER_WORLD_H
#define AMB_CHARACTER_WORLD_H

#include "base/memory.h"
#include "character/crowd.h"
#include "character/state.h"
#include "mover/space.h"

// Seconds. A shorter tick counts as one of no length.
#define WORLD_LEAST_DT 1e-9f

#define CHARACTER_EVENTS 8
#define CHARACTER_TOUCHES 8

// What follows from the description and the condition.
struct build {
    float reach;                           // Radius and skin: how near the axis comes to anything.
    float rest;                            // The length of a pogo's spring.
    float stride;                          // The longest move that is tested in one piece.
    float climb_cos, climb_sin, climb_tan; // Of the steepest walkable slope, tolerance included.
    float lip;                             // The tallest edge that the foot meets as a walkable slope.
    vec3 plane;                            // The normal of a 2D character's plane, or zero.
};

// What a tick leaves behind besides the state.
struct outcome {
    uint32_t event_count, touch_count;
    bool has_impulses;
    amble_touch touches[CHARACTER_TOUCHES];
    vec3 impulses[CHARACTER_TOUCHES]; // For each touch.
    amble_event events[CHARACTER_EVENTS];
};

struct amble_character {
    amble_world *world;
    struct kept_set *kept;
    uint64_t rested_at;                   // The world's epoch when a tick last changed nothing, or 0.
    float turn_angle, turn_cos, turn_sin; // The last tick's greatest turn.
    struct build build;
    amble_character_desc desc;
    struct character_state state;
    struct outcome outcome;
    struct stillness stillness; // Of its surroundings, when it last rested.
};

struct worker {
    struct neighbourhood *near;
    uint32_t first_failed; // The index of a character, or UINT32_MAX.
    amble_error failure;
};

struct amble_world {
    struct space space;
    amble_world_desc desc;
    uint64_t epoch; // Changes whenever something that a resting character depends on does.
    struct worker *workers;

    amble_character **characters; // In order of tag.
    uint32_t character_count, character_capacity;
    uint64_t last_tag;
    struct crowd crowd;

    amble_filter *filter;
    void *filter_user;
    amble_gravity *gravities;
    uint32_t gravity_count;
    amble_gravity_field *gravity_field;
    void *gravity_user;
    amble_water *waters;
    uint32_t water_count;
    amble_water_field *water_field;
    void *water_user;
    amble_material *materials;
    uint32_t material_count;
    amble_pogo_cast *pogo_cast;
    void *pogo_user;

    amble_event *events; // A ring.
    uint32_t first_event, event_count;
    uint64_t dropped_events;
};

struct build amb_build_of(const amble_character_desc *desc, const struct character_state *state);

struct character_state amb_fresh_state(const amble_character_desc *desc);

// For a 2D character, the nearest point of its plane.
amble_point amb_point_in_plane(const amble_character *character, amble_point point);

// Queues a character's events and gives out its impulses.
void amb_world_take_outcome(amble_world *world, amble_character *character);

// A crowd this large outgrows the caches, so each loop over it fetches ahead.
#define WORLD_LARGE_CROWD 512

static inline void world_prefetch(const amble_world *world, uint32_t index) {
    if (world->character_count >= WORLD_LARGE_CROWD && index < world->character_count) {
        amb_prefetch(world->characters[index], offsetof(amble_character, outcome.touches[1]));
    }
}

static inline float character_speed(const amble_character_desc *desc, bool running) {
    return running && desc->run_speed >= 0.0f ? desc->run_speed : desc->speed;
}

static inline float character_height(const amble_character_desc *desc, const struct character_state *state) {
    return state_has(state, STATE_CROUCHING) && desc->crouch_height > 0.0f ? desc->crouch_height : desc->height;
}

// Between the centres of its caps.
static inline float character_axis_length(const amble_character_desc *desc, const struct build *build, float height) {
    return max_f(height - 2.0f * desc->radius - build->rest, 0.0f);
}

static inline float character_max_breath(const amble_character *character) {
    return character->state.own_breath >= 0.0f ? character->state.own_breath : character->desc.breath;
}

#endif
