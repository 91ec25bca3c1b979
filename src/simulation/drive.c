// Bodies that the game drives, and where a kinematic one goes next.
#include "math/pose.h"
#include "math/trig.h"
#include "math/wide.h"
#include "simulation/simulation.h"

// As for a scene's own keys. A body must leave its riders some of the speed limit.
#define DRIVE_MAX_SPEED (0.5 * (double)AMBLE_MAX_SPEED)
#define DRIVE_MAX_SPIN 1e5 // Degrees a second.

static struct entity_drive drive_of(const struct entity *entity) {
    struct entity_drive drive = entity->state.drive;
    if (!drive.has_own_motion) {
        drive.velocity = entity->object->body->velocity;
        drive.spin = entity->object->body->spin;
    }
    return drive;
}

// From the tick's number alone, so that nothing drifts.
static amble_pose coasting_pose(const amble_simulation *simulation, const struct entity *entity) {
    const struct scene_object *object = entity->object;
    struct entity_drive drive = drive_of(entity);
    double seconds = (double)(simulation->tick + 1 - entity->state.start_tick) / simulation->scene->rate;
    amble_pose pose = entity->state.start;
    pose.position = w3_along(pose.position, w3_of(drive.velocity), seconds);
    if (object->path != NULL && !drive.has_own_motion) {
        double turns = seconds / object->path->period;
        double phase = turns - (double)floor_d(turns);
        pose.position = w3_along(pose.position, w3_sub(object->path->to, object->pose.position),
                                 phase < 0.5 ? 2 * phase : 2 - 2 * phase);
    }
    if (!v3_is_zero(drive.spin)) {
        pose.rotation = amb_quat_unit(quat_mul(amb_quat_from_spin(drive.spin, seconds), pose.rotation));
    }
    return pose_valid(&pose) ? pose : entity->state.pose;
}

static vec3 spin_between(amble_quat from, amble_quat to, double rate) {
    amble_quat turn = quat_mul(to, quat_inverse(from));
    vec3 axis = v3_scale(v3(turn.x, turn.y, turn.z), turn.w < 0 ? -1.0f : 1.0f);
    return v3_scale(v3_unit(axis), (float)(2 * amb_atan2((double)v3_length(axis), (double)abs_f(turn.w)) * rate));
}

void amb_move_kinematic(const amble_simulation *simulation, struct entity *entity) {
    struct entity_state *state = &entity->state;
    double rate = simulation->scene->rate;
    if (state->drive.is_sent) {
        state->pose = state->start = state->drive.target;
        state->start_tick = simulation->tick + 1;
        state->spin = spin_between(state->previous.rotation, state->pose.rotation, rate);
        state->drive.is_sent = false;
    } else {
        state->pose = coasting_pose(simulation, entity);
        state->spin = drive_of(entity).spin;
    }
    state->velocity = w3_round(w3_scale(w3_sub(state->pose.position, state->previous.position), rate));
}

static amble_status send_body(const amble_simulation *simulation, struct entity *entity,
                              const struct scene_command *command, amble_error *error) {
    amble_pose target = entity->state.pose;
    amble_status status = amb_command_pose(command, &target, error);
    if (status != AMBLE_OK) {
        return status;
    }
    if (w3_length(w3_sub(target.position, entity->state.pose.position)) * simulation->scene->rate > DRIVE_MAX_SPEED) {
        return amb_fail(error, AMBLE_INVALID, "that is farther than %g m/s goes in a tick; place teleports",
                        DRIVE_MAX_SPEED);
    }
    target.rotation = command->count > 3 ? amb_quat_unit(target.rotation) : target.rotation;
    entity->state.drive.target = target;
    entity->state.drive.is_sent = true;
    return AMBLE_OK;
}

static void read_motion(const amble_simulation *simulation, struct entity *entity) {
    struct engine_motion motion;
    simulation->engine->read_body(simulation->engine_self, &entity->body, 0, &motion);
    entity->state.velocity = motion.velocity;
    entity->state.spin = motion.spin;
}

// One of the two is NULL, and stays as it is.
static void set_motion(amble_simulation *simulation, struct entity *entity, const vec3 *velocity, const vec3 *spin) {
    struct entity_state *state = &entity->state;
    if (entity->object->body->kind == AMBLE_BODY_DYNAMIC) {
        simulation->engine->set_body_motion(simulation->engine_self, &entity->body, velocity, spin);
        simulation->stale_source = true;
        read_motion(simulation, entity);
        return;
    }
    state->drive = drive_of(entity);
    state->drive.has_own_motion = true;
    state->velocity = state->drive.velocity = velocity != NULL ? *velocity : state->drive.velocity;
    state->spin = state->drive.spin = spin != NULL ? *spin : state->drive.spin;
    state->start = state->pose;
    state->start_tick = simulation->tick;
}

// Through the source, as a character pushes.
static amble_status push_body(amble_simulation *simulation, struct entity *entity, const struct scene_command *command,
                              amble_error *error) {
    const double *n = command->numbers;
    wide3 impulse = {n[0], n[1], n[2]};
    if (w3_length(impulse) > DRIVE_MAX_SPEED * (double)entity->object->body->mass) {
        return amb_fail(error, AMBLE_INVALID, "that would give it more than %g m/s", DRIVE_MAX_SPEED);
    }
    amble_status status = amb_simulation_refresh(simulation, error);
    const amble_source *source = simulation->engine->source(simulation->engine_self);
    uint64_t id = simulation->engine->id_of(simulation->engine_self, &entity->body);
    amble_body body = amble_default_body();
    if (status == AMBLE_OK && source->find_body(source->user, id, 0, &body)) {
        amble_point at = command->count > 3 ? (amble_point){n[3], n[4], n[5]} : body.centre_of_mass;
        source->apply_impulse(source->user, id, at, w3_round(impulse));
        simulation->stale_source = true;
        read_motion(simulation, entity);
    }
    return status;
}

amble_status amb_check_motion(wide3 velocity, wide3 degrees, amble_error *error) {
    if (!(w3_length(velocity) <= DRIVE_MAX_SPEED && w3_length(degrees) <= DRIVE_MAX_SPIN)) {
        return amb_fail(error, AMBLE_INVALID, "a body's velocity is at most %g m/s, and its spin %g degrees a second",
                        DRIVE_MAX_SPEED, DRIVE_MAX_SPIN);
    }
    return AMBLE_OK;
}

amble_status amb_drive_body(amble_simulation *simulation, struct entity *entity, const struct scene_command *command,
                            amble_error *error) {
    const char *wanted = amb_command_misfit(command->kind, entity->object, false);
    if (wanted != NULL) {
        return amb_fail(error, AMBLE_INVALID, "%s is for %s, and \"%s\" is not one",
                        amb_command_spellings[command->kind].key, wanted, entity->name);
    }
    if (command->kind == SCENE_COMMAND_SEND || command->kind == SCENE_COMMAND_IMPULSE) {
        return command->kind == SCENE_COMMAND_SEND ? send_body(simulation, entity, command, error)
                                                   : push_body(simulation, entity, command, error);
    }
    bool spins = command->kind == SCENE_COMMAND_SPIN;
    wide3 given = {command->numbers[0], command->numbers[1], command->numbers[2]};
    amble_status status = amb_check_motion(spins ? (wide3){0} : given, spins ? given : (wide3){0}, error);
    if (status == AMBLE_OK) {
        vec3 vector = w3_round(w3_scale(given, spins ? SCENE_DEGREE : 1));
        set_motion(simulation, entity, spins ? NULL : &vector, spins ? &vector : NULL);
    }
    return status;
}
