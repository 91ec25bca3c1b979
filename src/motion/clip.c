#include "motion/clip.h"

// Metres a second. A surface that closes more slowly is rounding.
#define CLIP_LEAST_CLOSING 1e-3f

// A velocity that would take it this many metres in a tick is too great to be lost in rounding.
#define CLIP_REAL_MOVE (4.0f * SLOP)

struct clipping {
    const struct motion *motion;
    const struct contact *met;
    int count;
    vec3 drifts[MOST_MET];
};

// For a velocity as seen from `frame`, where any surface may be followed as fast as it draws away. First across up, so
// that pressing on a steep face buys no height; then along the faces themselves.
static vec3 clip_within(const struct clipping *clipping, vec3 frame, vec3 velocity) {
    const struct motion *motion = clipping->motion;
    struct half_space upright[MOST_MET];
    struct half_space faces[MOST_MET];
    float rise = along_up(motion, velocity);
    for (int i = 0; i < clipping->count; i++) {
        vec3 normal = clipping->met[i].normal;
        vec3 drift = v3_sub(clipping->drifts[i], frame);
        faces[i].normal = v3_unit(in_plane(motion, normal));
        faces[i].offset = min_f(v3_dot(drift, faces[i].normal), 0.0f);
        if (along_up(motion, normal) < -WALL_SIN && v3_dot(velocity, faces[i].normal) < faces[i].offset) {
            rise = min_f(rise, max_f(along_up(motion, drift), 0.0f));
        }
    }
    for (int i = 0; i < clipping->count; i++) {
        vec3 outward = across_up(motion, faces[i].normal);
        float lean = v3_length(outward);
        float room = max_f(rise * along_up(motion, faces[i].normal), 0.0f) - faces[i].offset;
        upright[i] = (struct half_space){v3_unit(outward), lean > FACES_UP ? -room / lean : -FLT_MAX};
    }
    vec3 clipped = v3_along(amb_solve(upright, clipping->count, across_up(motion, velocity)).point, motion->up, rise);
    struct solution solution = amb_solve(faces, clipping->count, clipped);
    float gained = along_up(motion, solution.point) - max_f(rise, 0.0f);
    return solution.feasible ? v3_along(solution.point, motion->up, -max_f(gained, 0.0f)) : v3_zero();
}

void amb_clip_airborne(struct motion *motion, const struct contact *met, int count) {
    struct motion_state *state = motion->state;
    struct clipping clipping;
    clipping.motion = motion;
    clipping.met = met;
    clipping.count = count;
    for (int i = 0; i < count; i++) {
        clipping.drifts[i] = amb_drift_of(motion, &met[i]);
    }
    state->velocity = clip_within(&clipping, v3_zero(), state->velocity);
    if (motion->stance == STANCE_AFLOAT) {
        return;
    }
    const vec3 *fastest = NULL;
    float most = CLIP_LEAST_CLOSING;
    for (int i = 0; i < count; i++) {
        float closing = v3_dot(v3_sub(clipping.drifts[i], state->velocity), met[i].normal);
        fastest = closing > most ? &clipping.drifts[i] : fastest;
        most = max_f(most, closing);
    }
    if (fastest != NULL) {
        vec3 relative = v3_sub(state->velocity, *fastest);
        state->carried = v3_add(state->carried, v3_sub(clip_within(&clipping, *fastest, relative), relative));
    }
}

void amb_clip_level(struct motion *motion, const struct blockers *blockers) {
    struct motion_state *state = motion->state;
    struct half_space planes[3];
    int count = 0;
    for (int i = 0; i < blockers->solution.active_count; i++) {
        int index = blockers->solution.active[i];
        vec3 outward = across_up(motion, blockers->planes[index].normal);
        if (v3_length(outward) > FACES_UP && !is_walkable(motion, blockers->planes[index].normal)) {
            vec3 normal = v3_unit(outward);
            planes[count++] = (struct half_space){
                normal, min_f(v3_dot(amb_drift_of(motion, &blockers->contacts[index]), normal), 0.0f)};
        }
    }
    if (count > 0) {
        state->velocity = v3_along(amb_solve(planes, count, across_up(motion, state->velocity)).point, motion->up,
                                   along_up(motion, state->velocity));
    }
}

void amb_stop_dead(struct motion *motion) {
    struct motion_state *state = motion->state;
    if (v3_length(across_up(motion, state->velocity)) * motion->dt > CLIP_REAL_MOVE) {
        state->velocity = v3_scale(motion->up, along_up(motion, state->velocity));
    }
}
