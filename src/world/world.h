// The data of a world. It lists its characters, but knows nothing of what is in them.
#ifndef AMB_WORLD_WORLD_H
#define AMB_WORLD_WORLD_H

#include "geometry/neighbourhood.h"
#include "world/census.h"
#include "world/crowd.h"
#include "world/zones.h"

#include <amble/level.h>
#include <amble/moves.h>

struct worker {
    struct neighbourhood *near;
    uint32_t first_failed; // The index of a character, or UINT32_MAX.
    amble_error failure;
};

struct amble_world {
    struct source_list sources;
    struct neighbourhood *near; // The calling thread's.
    amble_world_desc desc;
    uint64_t epoch; // Changes whenever something that a resting character depends on does.
    struct worker *workers;

    struct amble_character **characters; // In order of tag.
    uint32_t character_count, character_capacity;
    uint64_t last_tag;
    struct crowd crowd;
    struct census census;
    void (*take_census)(amble_world *world); // Given by the characters, which know what is in them.
    uint64_t round; // Of steps. A new one starts when a character is stepped that has been stepped in this.

    amble_filter *filter;
    void *filter_user;
    amble_gravity *gravities, *overrides;
    struct zones gravity_zones, override_zones;
    amble_gravity_field *gravity_field;
    void *gravity_user;
    amble_water *waters;
    struct zones water_zones;
    amble_water_field *water_field;
    void *water_user;
    amble_material *materials;
    uint32_t material_count;
    amble_pogo_cast *pogo_cast;
    void *pogo_user;
    amble_tick_hook *hook;
    void *hook_user;
    amble_mode_desc *own_modes; // AMBLE_MAX_OWN_MODES of them, by number from 1, or NULL.

    // For looking ahead: sets a kinematic body's `from` and `pose` to its last tick's, where its source forgets those.
    void (*last_motion)(const void *user, amble_surface surface, amble_body *body);
    const void *last_motion_user;

    amble_level *triggers; // These four are from src/triggers, or all zero.
    bool tile_triggers;
    amble_world *trigger_world; // Its sources are that level, and then the trigger tiles.
    amble_status (*sense_triggers)(struct amble_character *character, amble_error *error);

    amble_event *events; // A ring.
    uint32_t first_event, event_count;
    uint64_t queued_events; // Ever, less those that a rollback took back.
    uint64_t dropped_events;
};

static inline bool gravity_is_uniform(const amble_world *world) {
    return (world->gravity_zones.count | world->override_zones.count) == 0 && world->gravity_field == NULL;
}

// A character's own, one for each list. They change no answer.
struct clearings {
    struct clearing gravities, overrides, waters;
};

// These two may be false even so. `clearings` may be NULL.
static inline bool gravity_is_plain_at(const amble_world *world, amble_point at, struct clearings *clearings) {
    return clearings != NULL && world->gravity_field == NULL &&
           zones_are_far(&world->gravity_zones, at, world->epoch, &clearings->gravities) &&
           zones_are_far(&world->override_zones, at, world->epoch, &clearings->overrides);
}

static inline bool is_dry_at(const amble_world *world, amble_point at, struct clearings *clearings) {
    return clearings != NULL && world->water_field == NULL &&
           zones_are_far(&world->water_zones, at, world->epoch, &clearings->waters);
}

// Releases all but its characters.
void amb_world_release(amble_world *world);

uint32_t amb_world_free_sources(const amble_world *world);

void amb_world_queue_event(amble_world *world, const amble_event *event);

// Takes back those that are still there, of all that came since `queued_events` had this value.
void amb_world_drop_events_since(amble_world *world, uint64_t queued);

#endif
