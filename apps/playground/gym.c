// The character runs along +X, and is at full speed at X = 0. The floor's edge and a block are put in its way.
#include "gym.h"

#include "math/pose.h"

#include <amble/commands.h>
#include <amble/draw.h>
#include <amble/level.h>

#include <string.h>

#define BLOCK_HALF 2000.0 // Metres: more than is run, jumped or fallen in LONGEST_SECONDS at any sane speed.
#define LONGEST_SECONDS 20
#define FINENESS 0.001f // Of its height.
#define STILL_TICKS 4
#define LEDGE_LEADS 240 // Many, since a round foot gains a few centimetres if a tick ends just at the edge.
#define EDGE_PHASES 4   // Places for the edge within one tick's travel.
#define MOST_WAITS 24

struct track {
    amble_level *level;
    amble_world *world;
    amble_character *character;
    uint64_t floor, block;
    amble_character_desc desc;
    float dt;
    amble_intent run;
    amble_state at_speed;
    double start; // Its X in that state.
    float stride; // Metres in a tick.
    amble_jump_arc arc;
    const atomic_bool *unwanted;
    bool unbounded; // A try went on for too long to be judged.
};

// One way of going at it.
struct attempt {
    bool gap;
    float lead;     // Metres to the ledge's face, or to the gap's near edge.
    uint32_t wait;  // Ticks before the jump.
    float patience; // Seconds between jumps.
};

static bool step(const struct track *track, bool jump) {
    amble_intent intent = track->run;
    intent.jump = jump;
    bool good = amble_character_steer(track->character, &intent, NULL) == AMBLE_OK &&
                amble_character_step(track->character, track->dt, NULL) == AMBLE_OK;
    if (good && track->desc.mover == AMBLE_MOVER_DYNAMIC) {
        // There is no engine, so its body goes where it asks to.
        vec3 velocity = amble_character_body_velocity(track->character);
        amble_point feet = point_add(amble_character_view(track->character).feet, v3_scale(velocity, track->dt));
        good = amble_character_follow_body(track->character, feet, velocity, NULL) == AMBLE_OK;
    }
    return good;
}

static void put_block(const struct track *track, uint64_t block, double middle, double top) {
    amble_level_teleport(track->level, block, (amble_pose){{middle, top - BLOCK_HALF, 0}, quat_identity()}, NULL);
}

static bool clears(struct track *track, const struct attempt *attempt, float size) {
    double near = track->start + (double)attempt->lead;
    double face = attempt->gap ? near + (double)size : near;
    double top = attempt->gap ? 0 : (double)size;
    put_block(track, track->floor, near - BLOCK_HALF, 0);
    put_block(track, track->block, face + BLOCK_HALF, top);
    amble_character_restore(track->character, &track->at_speed, NULL);

    uint32_t period = (uint32_t)max_f(attempt->patience / track->dt + 0.5f, 2);
    uint32_t last_jump = attempt->wait + period * track->desc.air_jumps;
    double lost = (double)(-track->desc.height - track->desc.mantle_height);
    amble_view view = amble_character_view(track->character);
    for (uint32_t tick = 0, still = 0; (float)tick * track->dt < LONGEST_SECONDS && !*track->unwanted; tick++) {
        // Jump is held, but for one tick before each further press.
        bool let_go = tick < attempt->wait || (tick < last_jump && (tick + 1 - attempt->wait) % period == 0);
        amble_point before = view.feet;
        if (!step(track, view.mode == AMBLE_MODE_HANG ? tick % 2 == 0 : !let_go)) {
            return false;
        }
        view = amble_character_view(track->character);
        if (view.grounded && view.feet.x > face + (double)track->desc.radius) {
            return true;
        }
        bool idle = v3_length(point_sub(view.feet, before)) < 1e-5f && view.mode != AMBLE_MODE_MANTLE;
        still = idle && tick > last_jump ? still + 1 : 0;
        if (still > STILL_TICKS || (tick > last_jump && view.feet.y < lost && view.velocity.y < 0)) {
            return false;
        }
    }
    track->unbounded = true;
    return false;
}

// Most attempts cannot better the best so far, and cost one try.
static float better(struct track *track, const struct attempt *attempt, float best) {
    float fineness = FINENESS * track->desc.height;
    float gain = fineness;
    while (!track->unbounded && clears(track, attempt, best + gain)) {
        best += gain;
        gain *= 2;
    }
    while (!track->unbounded && gain > fineness) {
        gain /= 2;
        best += clears(track, attempt, best + gain) ? gain : 0;
    }
    return best;
}

static void run_up(struct track *track, bool running) {
    track->run = amble_default_intent();
    track->run.move.x = 1;
    track->run.run = running;
    put_block(track, track->floor, 0, 0);
    put_block(track, track->block, 0, -BLOCK_HALF);
    amble_character_reset(track->character, (amble_point){0, 0, 0}, NULL);
    float speed = -1;
    amble_view view = amble_character_view(track->character);
    for (float seconds = 0; seconds < LONGEST_SECONDS && (seconds < 0.5f || view.velocity.x > speed);) {
        speed = view.velocity.x;
        seconds += step(track, false) ? track->dt : LONGEST_SECONDS;
        view = amble_character_view(track->character);
    }
    amble_character_save(track->character, &track->at_speed);
    track->start = view.feet.x;
    track->stride = view.velocity.x * track->dt;
    track->arc = amble_character_jump_arc(track->character);
    track->unbounded = !view.grounded;
}

static float tallest_ledge(struct track *track, float rise_seconds) {
    float flight = track->arc.reach * (float)(1 + track->desc.air_jumps);
    float best = 0;
    for (int i = 0; i <= LEDGE_LEADS; i++) {
        float lead = track->desc.radius + 2 * track->desc.skin + 0.75f * flight * (float)i / LEDGE_LEADS;
        best = better(track, &(struct attempt){false, lead, 0, rise_seconds}, best);
    }
    return track->unbounded ? AMBLE_NONE : best;
}

// The latest jumps come first, since those are mostly the best.
static float widest_gap(struct track *track) {
    static const float patiences[] = {1, 0.9f, 1.1f};
    float grace = track->desc.tick_length > 0 ? track->desc.tick_length / track->dt : 1;
    float waits = 3 + (float)track->desc.coyote * grace + track->desc.radius / max_f(track->stride, 0.01f);
    float best = 0;
    for (int i = 0; i < (track->desc.air_jumps > 0 ? 3 : 1); i++) {
        for (int wait = (int)waits; wait >= 0; wait -= 1 + (int)waits / MOST_WAITS) {
            for (int phase = 0; phase < EDGE_PHASES; phase++) {
                float lead = track->stride * ((float)phase + 0.1f) / EDGE_PHASES;
                struct attempt attempt = {true, lead, (uint32_t)wait, patiences[i] * track->arc.seconds};
                best = better(track, &attempt, best);
            }
        }
    }
    return track->unbounded ? AMBLE_NONE : best;
}

static bool build(struct track *track, float gravity) {
    amble_world_desc world = amble_default_world();
    world.gravity = v3(0, -gravity, 0);
    amble_body_desc block = amble_default_body_desc();
    block.half = v3((float)BLOCK_HALF, (float)BLOCK_HALF, 4 * track->desc.radius);
    block.pose.position.y = -BLOCK_HALF;
    track->level = amble_level_create(NULL, NULL);
    track->world = amble_world_create(&world, NULL);
    return track->level != NULL && track->world != NULL &&
           (track->floor = amble_level_add(track->level, &block, NULL)) != 0 &&
           (track->block = amble_level_add(track->level, &block, NULL)) != 0 &&
           amble_world_add_source(track->world, amble_level_source(track->level), NULL) == AMBLE_OK &&
           (track->character = amble_character_create(track->world, &track->desc, (amble_point){0}, NULL)) != NULL;
}

static void measure(void *user) {
    struct gym *gym = user;
    const struct entrant *entrant = &gym->entrant;
    struct track track = {.desc = entrant->desc, .dt = entrant->dt, .unwanted = &gym->chore.unwanted};
    amble_character_desc *desc = &track.desc;
    desc->layers = amble_default_character().layers;
    desc->plane = AMBLE_PLANE_XY;
    desc->gravity_scale = abs_f(desc->gravity_scale);
    desc->wall_jump[0] = desc->wall_jump[1] = 0;
    desc->wall_slide = AMBLE_NONE;
    float gravity = entrant->gravity * desc->gravity_scale;

    struct feats feats = {AMBLE_NONE, AMBLE_NONE, AMBLE_NONE};
    if (!desc->floating && gravity > 0 && build(&track, entrant->gravity)) {
        run_up(&track, false);
        feats.gap = feats.walking_gap = widest_gap(&track);
        if (desc->run_speed > desc->speed) {
            run_up(&track, true);
            feats.gap = widest_gap(&track);
        }
        track.unbounded = false;
        feats.ledge = tallest_ledge(&track, desc->jump_speed / gravity);
    }
    amble_world_destroy(track.world);
    amble_level_destroy(track.level);
    gym->coming = feats;
}

void gym_update(struct gym *gym, const struct entrant *entrant, bool wait) {
    do {
        if (memcmp(&gym->entrant, entrant, sizeof *entrant) != 0) {
            gym->chore.unwanted = true;
            gym->current = false;
        }
        if (chore_end(&gym->chore, wait) && !gym->chore.unwanted) {
            gym->feats = gym->coming;
            gym->current = true;
        }
        if (!gym->current && !gym->chore.busy) {
            gym->entrant = *entrant;
            chore_start(&gym->chore, measure, gym);
        }
    } while (wait && !gym->current);
}

void gym_close(struct gym *gym) {
    gym->chore.unwanted = true;
    chore_end(&gym->chore, true);
}
