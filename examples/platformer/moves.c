#include "moves.h"

#include <math.h>

#define DASH_SPEED 240.0f
#define DASH_SECONDS 0.15f
#define DASH_KEPT 0.6f // The share of its speed that outlasts a dash.

#define APEX_SPEED 40.0f // Slower than this, a held jump feels half of gravity.
#define BOOST_SECONDS 0.2f

#define GRAB_REACH 2.0f
#define CLIMB_UP_SPEED 45.0f
#define CLIMB_DOWN_SPEED 80.0f
#define CLIMB_SECONDS 2.5f // Of going up, or four times as many of holding still.
#define CLIMB_JUMP_COST 0.25f
#define HOP_ACROSS 70.0f // Over the top of a wall.
#define HOP_UP 110.0f

enum {
    MODE_CLING = 1,
};

static amble_vec3 facing(const struct hero *hero) {
    return (amble_vec3){hero->faces_left ? -1.0f : 1.0f, 0, 0};
}

// Eight ways, or ahead with no move. The ground and ladders give it back.
static void dash(amble_tick *tick, struct hero *hero) {
    if (hero->dashing && tick->dash_left == 0) {
        hero->dashing = false;
        amble_tick_dash(tick, (amble_vec3){DASH_KEPT * tick->velocity.x, DASH_KEPT * tick->velocity.y, 0}, 0);
    }
    if (!hero->dashing && (tick->grounded || tick->mode == AMBLE_MODE_CLIMB)) {
        hero->dash_spent = false;
    }
    if ((tick->pressed & BUTTON_DASH) != 0 && !hero->dash_spent) {
        amble_vec3 way =
            tick->move.x == 0 && tick->move_up == 0 ? facing(hero) : (amble_vec3){tick->move.x, -tick->move_up, 0};
        float scale = DASH_SPEED / sqrtf(way.x * way.x + way.y * way.y);
        hero->dashing = hero->dash_spent = true;
        amble_tick_dash(tick, (amble_vec3){scale * way.x, scale * way.y, 0}, DASH_SECONDS);
        amble_tick_event(tick, EVENT_DASHED, 0);
    }
}

static void hang_at_apex(amble_tick *tick) {
    if (tick->mode == AMBLE_MODE_AIR && tick->jump && fabsf(tick->velocity.y) < APEX_SPEED) {
        tick->gravity *= 0.5f;
    }
}

// A jump off a moving lift keeps its velocity anyway. This gives that to one just after the lift has stopped.
static void keep_lift_boost(amble_tick *tick, struct hero *hero) {
    bool carried = tick->carried.x != 0 || tick->carried.y != 0;
    hero->boost_left = hero->boost_left > tick->dt ? hero->boost_left - tick->dt : 0;
    if (carried) {
        hero->boost = tick->carried;
        hero->boost_left = tick->grounded || tick->gripping ? BOOST_SECONDS : 0;
    } else if (hero->boost_left > 0 && tick->mode == AMBLE_MODE_AIR && tick->velocity.y < 0 && !hero->dashing) {
        tick->velocity.x += hero->boost.x;
        tick->velocity.y += hero->boost.y < 0 ? hero->boost.y : 0;
        hero->boost_left = 0;
        amble_tick_event(tick, EVENT_BOOSTED, 0);
    }
}

static bool wants_wall(const amble_tick *tick, const struct hero *hero) {
    return (tick->buttons & BUTTON_GRAB) != 0 && hero->tired < 1;
}

// Not while it rises faster than it climbs, or a grab would cut a jump short.
static void grab_wall(amble_tick *tick, struct hero *hero) {
    bool free = (tick->mode == AMBLE_MODE_AIR || tick->mode == AMBLE_MODE_GROUND) && !hero->dashing;
    if (free && wants_wall(tick, hero) && tick->velocity.y > -CLIMB_UP_SPEED &&
        amble_tick_find_wall(tick, facing(hero), GRAB_REACH, NULL)) {
        tick->own_mode = MODE_CLING;
        amble_tick_event(tick, EVENT_CLUNG, 0);
    }
}

static void decide(void *user, amble_tick *tick) {
    (void)user;
    struct hero *hero = tick->data;
    if (tick->move.x != 0 && tick->own_mode != MODE_CLING) {
        hero->faces_left = tick->move.x < 0;
    }
    hero->tired = tick->grounded ? 0 : hero->tired;
    dash(tick, hero);
    hang_at_apex(tick);
    keep_lift_boost(tick, hero);
    grab_wall(tick, hero);
}

static void cling(void *user, amble_tick *tick) {
    (void)user;
    struct hero *hero = tick->data;
    amble_vec3 way = facing(hero);
    amble_foothold wall;
    if (!amble_tick_find_wall(tick, way, GRAB_REACH, &wall)) {
        tick->velocity = tick->velocity.y < 0 ? (amble_vec3){HOP_ACROSS * way.x, -HOP_UP, 0} : tick->velocity;
        tick->own_mode = 0;
    } else if (tick->jump_pressed && tick->move.x * way.x >= 0) {
        tick->velocity = (amble_vec3){0, -tick->desc->wall_jump[1], 0};
        tick->jump_pressed = false;
        hero->tired += CLIMB_JUMP_COST;
        amble_tick_event(tick, AMBLE_EVENT_JUMPED, tick->desc->wall_jump[1]);
        tick->own_mode = 0;
    } else if (tick->jump_pressed || !wants_wall(tick, hero)) {
        tick->own_mode = 0; // The built-in modes take this tick, and make a wall jump of a press.
    } else {
        amble_tick_grab(tick, &wall); // So that a moving wall carries it.
        float speed = -tick->move_up * (tick->move_up > 0 ? CLIMB_UP_SPEED : CLIMB_DOWN_SPEED);
        tick->velocity = (amble_vec3){0, speed, 0};
        amble_tick_move(tick, (amble_vec3){CLIMB_UP_SPEED * way.x * tick->dt, speed * tick->dt, 0});
        hero->tired += (speed < 0 ? 1 : 0.25f) * tick->dt / CLIMB_SECONDS;
    }
}

amble_character *hero_create(amble2_world *world, amble_vec2 feet, amble_error *error) {
    amble_character_desc desc = amble2_default_character(world, NULL);
    desc.shape = AMBLE_SHAPE_BOX;
    desc.radius = 4;
    desc.height = 11;
    desc.skin = 0;
    desc.speed = 90;
    desc.acceleration = 1000;
    desc.air_acceleration = 650;
    desc.max_climb = 50;
    desc.max_step = desc.snap = 2;
    desc.jump_speed = 210;
    desc.variable_jump = 0.55f;
    desc.max_fall = 170;
    desc.corner_nudge = 3;
    desc.wall_slide = 50;
    desc.wall_jump[0] = 120;
    desc.wall_jump[1] = 195;
    desc.wall_jump_lock = 0.15f;
    desc.wall_reach = 3;
    desc.climb_speed = 55;

    amble_mode_desc mode = amble_default_mode(MODE_CLING, cling);
    amble_world_set_hook(amble2_world_3d(world), decide, NULL);
    return amble_world_add_mode(amble2_world_3d(world), &mode, error) == AMBLE_OK
               ? amble2_character_create(world, &desc, feet, error)
               : NULL;
}
