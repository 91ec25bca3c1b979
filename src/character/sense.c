// Where the character is during a tick, what is round it, and what it reports.
#include "character/tick.h"

#include "mover/seams.h"

// Probes are spheres this small, which cannot slip between two triangles as a ray can.
#define SENSE_PROBE_RADIUS 2e-4f

// Ticks of travel that the kept geometry should cover.
#define SENSE_TICKS_AHEAD 16.0f

static bool accepts_solid(const void *user, const amble_surface *surface) {
    const struct tick *tick = user;
    const amble_world *world = tick->world;
    return !same_body(surface, &tick->ignored) && (tick->only.body == 0 || same_body(surface, &tick->only)) &&
           (surface->body != tick->state->passing_body || surface->source != tick->state->passing_source) &&
           (world->filter == NULL || world->filter(world->filter_user, tick->desc->tag, *surface));
}

void amb_tick_narrow(struct tick *tick, amble_surface ignored, amble_surface only) {
    bool asks = ignored.body != 0 || only.body != 0 || tick->state->passing_body != 0 || tick->world->filter != NULL;
    tick->ignored = ignored;
    tick->only = only;
    tick->ground = (struct sieve){.without = TRAIT_SOFT, .accept = asks ? accepts_solid : NULL, .user = tick};
    tick->solid = tick->ground;
    tick->solid.without |= TRAIT_ONE_WAY;
}

void amb_tick_open(struct tick *tick, amble_character *character, struct character_state *state,
                   struct outcome *outcome, struct neighbourhood *near, float dt) {
    const amble_character_desc *desc = &character->desc;
    tick->character = character;
    tick->world = character->world;
    tick->desc = desc;
    tick->build = &character->build;
    tick->state = state;
    tick->outcome = outcome;
    tick->near = near;
    tick->dt = dt;
    tick->up = state->up;
    tick->gravity = tick->give = tick->risen = 0.0f;
    tick->moved = tick->pushed = tick->eased = tick->wish = tick->steered = tick->ladder_normal = v3_zero();
    tick->late_carry = v3_zero();
    tick->carrier = (amble_surface){0};
    tick->traits = UINT32_MAX;
    tick->buttons = 0;
    tick->others.count = tick->landings = 0;
    tick->left_ground = tick->pressing_wall = tick->met_steep = tick->was_crushed = tick->over_ladder = false;
    amb_tick_narrow(tick, (amble_surface){0}, (amble_surface){0});

    float reach = character->build.reach;
    vec3 travel = v3_scale(v3_add(state->velocity, state->carried), dt);
    tick->sight = min_f(v3_length(travel) + 0.05f * reach, reach);
    float margin = 0.5f * reach;
    struct visit visit = {
        .sources = &character->world->space.sources,
        .kept = character->kept,
        .layers = desc->layers,
        .tag = desc->tag,
        .dt = dt,
        .margin = {margin, margin, margin},
        .drift = v3_limit(v3_scale(travel, SENSE_TICKS_AHEAD), 5.0f * reach),
    };
    amb_neighbourhood_begin(near, &visit);
    amb_tick_locate(tick);
}

void amb_tick_locate(struct tick *tick) {
    const struct character_state *state = tick->state;
    const struct build *build = tick->build;
    tick->foot = v3_along(amb_neighbourhood_centre(tick->near, state->feet), state->axis, build->reach + build->rest);
    tick->spine = v3_scale(state->axis, character_axis_length(tick->desc, build, character_height(tick->desc, state)));

    float side = build->reach + tick->sight + 4.0f * TICK_TOLERANCE;
    vec3 under = v3_along(tick->foot, tick->up, -tick->desc->snap - build->rest - tick->sight);
    vec3 head = v3_add(tick->foot, tick->spine);
    amb_neighbourhood_expect(tick->near, v3_sub(v3_min(under, head), v3(side, side, side)),
                             v3_add(v3_max(under, head), v3(side, side, side)));
}

void amb_tick_move(struct tick *tick, vec3 delta) {
    amble_point feet = point_add(tick->state->feet, delta);
    if (!point_in_range(feet)) {
        amb_neighbourhood_fail(tick->near, AMBLE_INVALID, "the character would leave the range of coordinates");
    } else if (!v3_is_zero(delta)) {
        tick->state->feet = feet;
        tick->moved = v3_add(tick->moved, delta);
        amb_tick_locate(tick);
    }
}

// A 2D character cannot get away from what lies straight across its plane, so that is no obstacle.
static int drop_sidelong(const struct tick *tick, struct contact *contacts, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (abs_f(v3_dot(contacts[i].normal, tick->build->plane)) < 0.999f) {
            contacts[kept++] = contacts[i];
        }
    }
    return kept;
}

int amb_tick_touch(struct tick *tick, vec3 offset, float margin, struct contact contacts[TICK_CONTACTS]) {
    vec3 foot = v3_add(tick->foot, offset);
    int count = amb_neighbourhood_touch(tick->near, foot, v3_add(foot, tick->spine), tick->build->reach + margin,
                                        &tick->solid, contacts, TICK_CONTACTS);
    count = tick->desc->kind == AMBLE_KIND_2D ? drop_sidelong(tick, contacts, count) : count;
    return count > 1 ? amb_drop_buried(contacts, count) : count;
}

bool amb_tick_is_clear(struct tick *tick, vec3 offset) {
    struct contact contacts[TICK_CONTACTS];
    return amb_tick_touch(tick, offset, -tick->give - 2.0f * TICK_SLOP, contacts) == 0;
}

bool amb_tick_probe(struct tick *tick, vec3 from, vec3 way, float length, const struct sieve *sieve,
                    struct contact *hit) {
    struct sphere_sweep sweep = {from, SENSE_PROBE_RADIUS, way, length, 0.0f};
    return length > 0.0f && amb_neighbourhood_sweep(tick->near, &sweep, sieve, hit, 1) > 0;
}

bool amb_tick_find_body(struct tick *tick, amble_surface surface, amble_body *body) {
    const char *fault = NULL;
    bool found = amb_find_body(&tick->world->space.sources, surface, tick->dt, body, &fault);
    if (fault != NULL) {
        amb_neighbourhood_fail(tick->near, AMBLE_INVALID, fault);
    }
    return found;
}

void amb_tick_event(struct tick *tick, amble_event_type type, float value, amble_surface other) {
    struct outcome *outcome = tick->outcome;
    // A tick reports each kind once, so there is always room.
    for (uint32_t i = 0; i < outcome->event_count; i++) {
        if (outcome->events[i].type == type) {
            return;
        }
    }
    if (outcome->event_count < CHARACTER_EVENTS) {
        outcome->events[outcome->event_count++] =
            (amble_event){type, value, tick->state->ticks, tick->desc->tag, tick->state->feet, other};
    }
}

void amb_tick_note_touch(struct tick *tick, const struct contact *contact) {
    struct outcome *outcome = tick->outcome;
    for (const amble_touch *touch = outcome->touches; touch < outcome->touches + outcome->touch_count; touch++) {
        if (same_body(&touch->surface, &contact->surface) && v3_dot(touch->normal, contact->normal) > 0.9f) {
            return;
        }
    }
    if (outcome->touch_count < CHARACTER_TOUCHES) {
        outcome->impulses[outcome->touch_count] = v3_zero();
        outcome->touches[outcome->touch_count++] =
            (amble_touch){tick_world_point(tick, contact->point), contact->surface, contact->normal, 0.0f};
    }
}

void amb_tick_note_obstacle(struct tick *tick, const struct contact *contact) {
    struct character_state *state = tick->state;
    amb_tick_note_touch(tick, contact);
    if (contact->surface.source == AMBLE_SOURCE_CHARACTERS) {
        return;
    }
    bool by_face = tick_is_wall(tick, contact->face) && v3_dot(contact->face, contact->normal) > 0.7f;
    if (by_face || tick_is_wall(tick, contact->normal)) {
        state->wall_normal = by_face ? contact->face : contact->normal;
        tick->ladder_normal = (contact->traits & TRAIT_LADDER) != 0 ? state->wall_normal : tick->ladder_normal;
    } else if (tick_height_of(tick, contact->normal) < 0.0f) {
        state->ceiling_normal = contact->face;
    } else if (!tick_is_walkable(tick, contact->face) && !tick_is_wall(tick, contact->face)) {
        bool climbable = (contact->traits & TRAIT_LADDER) != 0 && tick->desc->climb_speed > 0.0f;
        tick->ladder_normal = climbable ? contact->face : tick->ladder_normal;
        tick->met_steep = tick->met_steep || !climbable;
    }
}
