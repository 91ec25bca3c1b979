// Triggers: the bodies of a level, and tiles. They are the sources of a world of their own, which answers the queries.
#include "base/error.h"
#include "character/whereabouts.h"
#include "level/level.h"
#include "level/tiles.h"
#include "math/pose.h"
#include "query/passage.h"

#include <amble/mover.h>

// Metres by which the swept capsule is thinner, so that a trigger which it has just left is not met again.
#define TRIGGER_GRAZE 1e-3f

struct sensing {
    amble_world *world; // The triggers' own.
    amble_query query;
    amble_capsule capsule; // About the query's origin, where the tick ended.
    const struct box *box; // In its place, or NULL.
    amble_point start;     // Of that origin.
    struct trigger_set inside, passed;
    uint32_t dropped;
};

static bool set_holds(const struct trigger_set *set, uint64_t id) {
    uint32_t i = 0;
    while (i < set->count && set->ids[i] != id) {
        i++;
    }
    return i < set->count;
}

// Returns how many fell off.
static uint32_t add_to_set(struct trigger_set *set, uint64_t id) {
    bool full = set->count == AMBLE_MAX_TRIGGERS_AT_ONCE;
    if (!full || id < set->ids[set->count - 1]) {
        set->count += !full;
        uint32_t place = set->count - 1;
        for (; place > 0 && id < set->ids[place - 1]; place--) {
            set->ids[place] = set->ids[place - 1];
        }
        set->ids[place] = id;
    }
    return full;
}

static bool is_the_trigger(void *user, uint64_t tag, amble_surface surface) {
    (void)user;
    return surface.body == tag;
}

static amble_status find_capsules_passage(const struct sensing *sensing, vec3 back, enum passage *passage,
                                          amble_error *error) {
    amble_plane plane;
    uint32_t count = 0;
    amble_status status =
        amble_collide(sensing->world, &sensing->query, sensing->capsule, 0.0f, 0.0f, &plane, 1, &count, error);
    amble_hit hit = {0};
    if (count == 0 && status == AMBLE_OK && !v3_is_zero(back)) {
        // Backward from the end, which is known to be outside.
        amble_capsule thinner = sensing->capsule;
        thinner.radius = max_f(thinner.radius - TRIGGER_GRAZE, 0.0f);
        status = amble_cast_capsule(sensing->world, &sensing->query, thinner, back, &hit, error);
    }
    *passage = count > 0 ? PASSAGE_INSIDE : hit.surface.body != 0 ? PASSAGE_THROUGH : PASSAGE_NONE;
    return count > 0 ? AMBLE_OK : status;
}

static amble_status sense_trigger(struct sensing *sensing, const amble_character *character,
                                  const struct level_body *trigger, amble_error *error) {
    vec3 back = v3_zero();
    // A seat is moved by shifts, which leave no path.
    if (!set_holds(&character->triggers, trigger->id) && !state_has(&character->state, STATE_ON_SEAT)) {
        amble_point start = amb_pose_to_world(&trigger->desc.pose, amb_pose_to_local(&trigger->from, sensing->start));
        back = v3_limit(point_sub(start, sensing->query.origin), AMBLE_MAX_CAST - 1.0f);
    }
    sensing->query.tag = trigger->id;
    enum passage passage;
    amble_error failure;
    amble_status status = sensing->box != NULL ? amb_find_passage(sensing->world, &sensing->query, *sensing->box, back,
                                                                  &passage, &failure)
                                               : find_capsules_passage(sensing, back, &passage, &failure);
    if (passage != PASSAGE_NONE) {
        sensing->dropped += add_to_set(passage == PASSAGE_INSIDE ? &sensing->inside : &sensing->passed, trigger->id);
    }
    return status == AMBLE_OK
               ? status
               : amb_fail(error, status, "trigger %llu: %s", (unsigned long long)trigger->id, failure.message);
}

static void tell_of_trigger(const amble_character *character, amble_event_type type, uint64_t id) {
    uint32_t material = id >= AMBLE_TILE_TRIGGERS ? (uint32_t)id : 0;
    amb_world_queue_event(character->world, &(amble_event){type,
                                                           0.0f,
                                                           character->state.ticks,
                                                           character->desc.tag,
                                                           character->state.motion.feet,
                                                           {id, AMBLE_SOURCE_TRIGGERS, material}});
}

// In the order in which it is likeliest to have happened.
static void tell_of_triggers(const amble_character *character, const struct sensing *sensing) {
    const struct trigger_set *before = &character->triggers;
    for (uint32_t i = 0; i < before->count; i++) {
        if (!set_holds(&sensing->inside, before->ids[i])) {
            tell_of_trigger(character, AMBLE_EVENT_EXITED, before->ids[i]);
        }
    }
    for (uint32_t i = 0; i < sensing->passed.count; i++) {
        tell_of_trigger(character, AMBLE_EVENT_ENTERED, sensing->passed.ids[i]);
        tell_of_trigger(character, AMBLE_EVENT_EXITED, sensing->passed.ids[i]);
    }
    for (uint32_t i = 0; i < sensing->inside.count; i++) {
        if (!set_holds(before, sensing->inside.ids[i])) {
            tell_of_trigger(character, AMBLE_EVENT_ENTERED, sensing->inside.ids[i]);
        }
    }
}

// UINT64_MAX after the last.
static uint64_t next_tile_trigger(const amble_world *world, const amble_bounds *bounds, uint64_t after) {
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; world->tile_triggers && i < world->sources.count; i++) {
        const amble_tiles *tiles = amb_tiles_of_source(&world->sources.items[i]);
        least = tiles != NULL ? amb_tiles_next_trigger(tiles, bounds, after, least) : least;
    }
    return least;
}

static void gather_tile_triggers(void *user, const amble_gather *gather, amble_collector *collector) {
    const amble_world *world = user;
    for (uint32_t i = 0; world->tile_triggers && i < world->sources.count; i++) {
        const amble_tiles *tiles = amb_tiles_of_source(&world->sources.items[i]);
        if (tiles != NULL) {
            amb_tiles_gather_triggers(tiles, gather, collector);
        }
    }
}

static amble_status sense_triggers(amble_character *character, amble_error *error) {
    const amble_level *level = character->world->triggers;
    struct figure figure = amb_figure_of(character);
    struct box box;
    if (figure.width > 0.0f) {
        box =
            amb_box_along(figure.axis, v3(figure.width, 0.5f * v3_length(figure.spine) + figure.radius, figure.width));
        figure.foot = point_add(figure.foot, v3_scale(figure.spine, 0.5f));
        figure.spine = v3_zero();
        figure.radius = v3_length(box.half);
    }
    struct sensing sensing = {.world = character->world->trigger_world,
                              .query = amble_default_query(figure.foot),
                              .capsule = {v3_zero(), figure.spine, figure.radius},
                              .box = figure.width > 0.0f ? &box : NULL,
                              .start = point_add(figure.foot, v3_neg(character->moved))};
    sensing.query.layers = figure.layers;
    sensing.query.filter = is_the_trigger;
    amble_bounds path =
        bounds_join((amble_bounds){figure.foot, figure.foot}, (amble_bounds){sensing.start, sensing.start});
    path = bounds_grow(path, (double)(v3_length(figure.spine) + figure.radius));
    amble_status status = AMBLE_OK;
    for (uint32_t kind = AMBLE_BODY_FIXED; level != NULL && kind <= AMBLE_BODY_KINEMATIC; kind++) {
        struct box_walk walk;
        box_walk_start(&walk, &level->trees[kind], &path);
        for (uint32_t slot; status == AMBLE_OK && box_walk_next(&walk, &slot);) {
            status = sense_trigger(&sensing, character, &level->bodies[slot], error);
        }
    }
    for (uint64_t id = 0; status == AMBLE_OK && (id = next_tile_trigger(character->world, &path, id)) != UINT64_MAX;) {
        struct level_body tiles = {.id = id, .desc.pose.rotation = quat_identity(), .from.rotation = quat_identity()};
        status = sense_trigger(&sensing, character, &tiles, error);
    }
    if (status == AMBLE_OK) {
        tell_of_triggers(character, &sensing);
        character->triggers = sensing.inside;
        character->dropped_triggers = sensing.dropped;
    }
    return status;
}

// Keeps the level's part of a set, the tiles', both or neither.
static void keep_triggers(struct trigger_set *set, bool of_level, bool of_tiles) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < set->count; i++) {
        set->ids[kept] = set->ids[i];
        kept += set->ids[i] >= AMBLE_TILE_TRIGGERS ? of_tiles : of_level;
    }
    set->count = kept;
}

static amble_status choose_triggers(amble_world *world, amble_level *level, bool tiles, amble_error *error) {
    amble_world *own = NULL;
    if (level != NULL || tiles) {
        amble_world_desc desc = world->desc;
        desc.max_events = 1;
        desc.parallel_for = NULL;
        own = amble_world_create(&desc, error);
        if (own == NULL) {
            return AMBLE_NO_MEMORY;
        }
        if (level != NULL) {
            amble_world_add_source(own, amble_level_source(level), NULL);
        }
        amble_source source = amble_default_source();
        source.user = world;
        source.gather = gather_tile_triggers;
        amble_world_add_source(own, &source, NULL);
    }
    for (uint32_t i = 0; i < world->character_count; i++) {
        keep_triggers(&world->characters[i]->triggers, level == world->triggers, tiles);
        world->characters[i]->dropped_triggers = 0;
    }
    amble_world_destroy(world->trigger_world);
    world->trigger_world = own;
    world->triggers = level;
    world->tile_triggers = tiles;
    world->sense_triggers = own != NULL ? sense_triggers : NULL;
    return AMBLE_OK;
}

amble_status amble_world_set_triggers(amble_world *world, amble_level *triggers, amble_error *error) {
    if (triggers == world->triggers) {
        return AMBLE_OK;
    }
    for (uint32_t i = 0; triggers != NULL && i < world->sources.count; i++) {
        if (amb_level_of_source(&world->sources.items[i]) == triggers) {
            return amb_fail(error, AMBLE_INVALID,
                            "that level is a source, and solid: give triggers a level of their own");
        }
    }
    return choose_triggers(world, triggers, world->tile_triggers, error);
}

amble_status amble_world_set_tile_triggers(amble_world *world, bool sensed, amble_error *error) {
    return sensed != world->tile_triggers ? choose_triggers(world, world->triggers, sensed, error) : AMBLE_OK;
}

const uint64_t *amble_character_triggers(const amble_character *character, uint32_t *count) {
    *count = character->triggers.count;
    return character->triggers.ids;
}
