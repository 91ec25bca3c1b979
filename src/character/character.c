// A character's life, its description, its intent and its saved state.
#include "character/character.h"

#include "base/error.h"
#include "base/memory.h"
#include "character/codec.h"
#include "character/command.h"
#include "character/whereabouts.h"

// The squared length past which an intent's vector could overflow a sum.
#define CHARACTER_LONGEST_INTENT 1e18f

amble_point amb_point_in_plane(const amble_character *character, amble_point point) {
    return point_in_plane(&character->build, character->state.motion.feet, point);
}

struct character_state amb_fresh_state(const amble_character_desc *desc) {
    bool along_x = desc->kind == AMBLE_KIND_2D && desc->plane == AMBLE_PLANE_XY;
    return (struct character_state){
        .version = STATE_VERSION,
        .motion.axis.y = 1.0f,
        .motion.up.y = 1.0f,
        .motion.forward = along_x ? v3(1.0f, 0.0f, 0.0f) : v3(0.0f, 0.0f, 1.0f),
        .pace = 1.0f,
        .own_breath = AMBLE_NONE,
        .own_climb = AMBLE_NONE,
    };
}

// Where a tag is in the world's list, or would go.
static uint32_t place_of_tag(const amble_world *world, uint64_t tag) {
    uint32_t low = 0;
    uint32_t high = world->character_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (world->characters[middle]->desc.tag < tag) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool tag_is_taken(const amble_world *world, uint64_t tag) {
    uint32_t place = place_of_tag(world, tag);
    return place < world->character_count && world->characters[place]->desc.tag == tag;
}

static amble_status read_character_desc(const amble_character_desc *given, amble_character_desc *desc,
                                        amble_error *error) {
    amble_status status = AMB_READ_SIZED(amble_character_desc, desc, given, error);
    return status == AMBLE_OK ? amble_character_desc_check(desc, error) : status;
}

static amble_character *allocate_character(amble_world *world) {
    const amble_allocator *allocator = &world->desc.allocator;
    uint32_t count = world->character_count + 1;
    void *list = amb_grow(allocator, world->characters, &world->character_capacity, count, sizeof(amble_character *));
    world->characters = list != NULL ? list : world->characters;
    world->take_census = amb_take_census;
    if (list == NULL || !amb_census_reserve(&world->census, allocator, count) ||
        !amb_crowd_reserve(&world->crowd, allocator, world->desc.characters_meet ? count : 0)) {
        return NULL;
    }
    amble_character *character = amb_allocate(allocator, 1, sizeof *character);
    if (character == NULL) {
        return NULL;
    }
    *character = (amble_character){.world = world, .turning.cos = 1.0f};
    if (world->desc.kept_primitives > 0 &&
        (character->kept = amb_kept_create(allocator, world->desc.kept_primitives)) == NULL) {
        amb_release(allocator, character);
        return NULL;
    }
    return character;
}

static void release_character(amble_character *character) {
    const amble_allocator *allocator = &character->world->desc.allocator;
    amb_release(allocator, character->kept);
    amb_release(allocator, character->hull);
    amb_release(allocator, character);
}

amble_character *amble_character_create(amble_world *world, const amble_character_desc *desc, amble_point feet,
                                        amble_error *error) {
    amble_character_desc own = amble_default_character();
    if (read_character_desc(desc, &own, error) != AMBLE_OK) {
        return NULL;
    }
    if (tag_is_taken(world, own.tag)) {
        amb_fail(error, AMBLE_INVALID, "tag %llu is another character's", (unsigned long long)own.tag);
        return NULL;
    }
    uint64_t last_tag = world->last_tag;
    while (own.tag == 0 || tag_is_taken(world, own.tag)) {
        own.tag = ++last_tag;
    }
    amble_character *character = allocate_character(world);
    if (character == NULL) {
        amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the character");
        return NULL;
    }
    character->desc = own;
    character->state = amb_fresh_state(&own);
    character->build = character_build(&own, &character->state);
    if (amble_character_teleport(character, feet, error) != AMBLE_OK) {
        release_character(character);
        return NULL;
    }
    uint32_t place = place_of_tag(world, own.tag);
    memmove(&world->characters[place + 1], &world->characters[place],
            (world->character_count++ - place) * sizeof(amble_character *));
    world->characters[place] = character;
    world->last_tag = last_tag;
    return character;
}

void amble_character_destroy(amble_character *character) {
    if (character != NULL) {
        amble_world *world = character->world;
        uint32_t place = place_of_tag(world, character->desc.tag);
        memmove(&world->characters[place], &world->characters[place + 1],
                (--world->character_count - place) * sizeof(amble_character *));
        world->census.is_taken = false;
        release_character(character);
    }
}

void amble_world_destroy(amble_world *world) {
    while (world != NULL && world->character_count > 0) {
        amble_character_destroy(world->characters[world->character_count - 1]);
    }
    amb_world_release(world != NULL ? world->trigger_world : NULL);
    amb_world_release(world);
}

amble_world *amble_character_world(const amble_character *character) {
    return character->world;
}

void amble_character_describe(const amble_character *character, amble_character_desc *desc) {
    amb_write_sized(desc, desc->size, &character->desc, sizeof character->desc);
}

// A wider foot on a slope sits a little higher. Anything else in the way means that it does not fit.
static bool fits_new_size(struct tick *tick, float grown) {
    struct motion *motion = &tick->motion;
    struct contact contacts[MOST_CONTACTS];
    int count = amb_touch(motion, v3_zero(), -2.0f * SLOP, contacts);
    float lift = 0.0f;
    for (int i = 0; i < count; i++) {
        if (is_walkable(motion, contacts[i].normal)) {
            lift = max_f(lift, overlap_of(motion, &contacts[i]) / along_up(motion, contacts[i].normal));
        }
    }
    vec3 offset = v3_scale(motion->up, min_f(lift, grown * motion->build->climb_tan));
    if (count > 0 && !amb_is_clear(motion, offset)) {
        return false;
    }
    amb_move_by(motion, offset);
    return true;
}

static amble_status take_new_shape(amble_character *character, const amble_character_desc *old, amble_error *error) {
    const amble_character_desc *desc = &character->desc;
    struct command command;
    struct tick *tick = amb_command_begin(&command, character);
    float grown = max_f(desc->radius + desc->skin - old->radius - old->skin, 0.0f);
    bool squared = desc->shape == AMBLE_SHAPE_BOX && old->shape != AMBLE_SHAPE_BOX;
    grown += squared ? character->build.outer : 0.0f;
    bool taller = character_height(desc, tick->state) + desc->skin > character_height(old, tick->state) + old->skin;
    bool loose = tick->state->mode == AMBLE_MODE_CARRIED || state_has(tick->state, STATE_ON_SEAT);
    if ((grown > 0.0f || taller) && !loose && !fits_new_size(tick, grown)) {
        const char *message =
            grown > 0.0f ? "radius: the new size does not fit here" : "height: the new size does not fit here";
        return amb_command_refuse(&command, AMBLE_NO_ROOM, squared ? "shape: a box does not fit here" : message, error);
    }
    if (desc->plane != old->plane) {
        tick->state->motion.velocity = in_plane(&tick->motion, tick->state->motion.velocity);
        tick->state->motion.carried = in_plane(&tick->motion, tick->state->motion.carried);
        tick->state->motion.axis = tick->state->motion.up =
            v3(0.0f, tick->state->motion.up.y < 0.0f ? -1.0f : 1.0f, 0.0f);
        tick->state->motion.forward = amb_fresh_state(desc).motion.forward;
    }
    return amb_command_commit(&command, character, error);
}

amble_status amble_character_configure(amble_character *character, const amble_character_desc *desc,
                                       amble_error *error) {
    amble_character_desc old = character->desc;
    amble_character_desc own = old;
    amble_status status = read_character_desc(desc, &own, error);
    if (status != AMBLE_OK) {
        return status;
    }
    own.tag = own.tag == 0 ? old.tag : own.tag;
    if (own.kind != old.kind || own.mover != old.mover || own.tag != old.tag) {
        const char *field = own.kind != old.kind ? "kind" : "mover";
        return amb_fail(error, AMBLE_INVALID, "%s cannot change while the character lives",
                        own.tag != old.tag ? "tag" : field);
    }
    character->desc = own;
    character->build = character_build(&own, &character->state);
    status = take_new_shape(character, &old, error);
    if (status != AMBLE_OK) {
        character->desc = old;
        character->build = character_build(&old, &character->state);
    }
    return status;
}

amble_status amble_character_steer(amble_character *character, const amble_intent *intent, amble_error *error) {
    amble_intent whole;
    if (RARELY(intent == NULL || intent->size != sizeof *intent)) {
        whole = amble_default_intent();
        amble_status status = AMB_READ_SIZED(amble_intent, &whole, intent, error);
        if (status != AMBLE_OK) {
            return status;
        }
        intent = &whole;
    }
    if (RARELY(!(v3_square(intent->move) <= CHARACTER_LONGEST_INTENT) ||
               !(v3_square(intent->face) <= CHARACTER_LONGEST_INTENT))) {
        return amb_fail(error, AMBLE_INVALID, "%s is not finite, or is too long",
                        v3_square(intent->move) <= CHARACTER_LONGEST_INTENT ? "face" : "move");
    }
    if (RARELY(intent->buttons > STATE_OWN_HELD)) {
        return amb_fail(error, AMBLE_INVALID, "buttons has only sixteen bits");
    }
    struct character_state *state = &character->state;
    uint32_t held = (intent->jump ? STATE_JUMP : 0U) | (intent->run ? STATE_RUN : 0U) |
                    (intent->sneak ? STATE_SNEAK : 0U) | (intent->crouch ? STATE_CROUCH : 0U);
    if (held != (state->flags & STATE_HELD) || intent->buttons != (state->own_buttons & STATE_OWN_HELD) ||
        !v3_equal(state->move, intent->move) || !v3_equal(state->face, intent->face)) {
        uint32_t pressed = (state->own_buttons >> STATE_OWN_PRESSED_SHIFT) | (intent->buttons & ~state->own_buttons);
        state->own_buttons = intent->buttons | pressed << STATE_OWN_PRESSED_SHIFT;
        state->flags |= (held & ~state->flags & STATE_JUMP) != 0 ? STATE_PRESSED : 0U;
        state->flags = (state->flags & ~(uint32_t)STATE_HELD) | held;
        state->move = v3_plain(intent->move);
        state->face = v3_plain(intent->face);
        character->rested_at = 0;
    }
    return AMBLE_OK;
}

void amble_character_save(const amble_character *character, amble_state *state) {
    memcpy(state, &character->state, sizeof *state);
}

amble_status amble_character_restore(amble_character *character, const amble_state *state, amble_error *error) {
    struct character_state own;
    memcpy(&own, state, sizeof own);
    amble_status status = amb_state_check(&own, error);
    if (status == AMBLE_OK) {
        if (own.own_climb != character->state.own_climb) {
            character->build = character_build(&character->desc, &own);
        }
        character->state = own;
        character->outcome.touches.count = 0;
        character->round = 0;
        character->rested_at = 0;
        amb_note_whereabouts(character);
    }
    return status;
}

void amb_take_outcome(amble_world *world, const struct outcome *outcome) {
    for (uint32_t i = 0; i < outcome->event_count; i++) {
        amb_world_queue_event(world, &outcome->events[i]);
    }
    const struct touches *touches = &outcome->touches;
    for (uint32_t i = 0; touches->has_impulses && i < touches->count; i++) {
        const amble_touch *touch = &touches->items[i];
        const amble_source *source =
            v3_is_zero(touches->impulses[i]) ? NULL : &world->sources.items[touch->surface.source];
        if (source != NULL && source->apply_impulse != NULL) {
            source->apply_impulse(source->user, touch->surface.body, point_add(touch->at, v3_neg(touches->carry)),
                                  touches->impulses[i]);
        }
    }
}
