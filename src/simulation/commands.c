// Every change that a game or an input file makes goes through one command, so that all of them can be recorded.
#include "math/pose.h"
#include "math/wide.h"
#include "scene/settings.h"
#include "simulation/simulation.h"

#define STAND_AT_DEPTH 1000.0

static amble_point point_of(const struct scene_command *command) {
    return (amble_point){command->numbers[0], command->numbers[1], command->numbers[2]};
}

static vec3 vector_of(const struct scene_command *command) {
    return w3_round(point_of(command));
}

static float fourth_of(const struct scene_command *command, double otherwise) {
    return (float)(command->count > 3 ? command->numbers[3] : otherwise);
}

amble_status amb_command_pose(const struct scene_command *command, amble_pose *pose, amble_error *error) {
    const double *n = command->numbers;
    pose->position = command->count >= 3 ? point_of(command) : pose->position;
    pose->rotation =
        command->count == 7 ? (amble_quat){(float)n[3], (float)n[4], (float)n[5], (float)n[6]} : pose->rotation;
    return pose_valid(pose)
               ? AMBLE_OK
               : amb_fail(error, AMBLE_INVALID, "the pose needs a finite position in range and a unit quaternion");
}

static amble_status spawn(amble_simulation *simulation, struct entity *entity, const struct scene_command *command,
                          amble_error *error) {
    amble_pose pose = entity->object->pose;
    amble_status status = amb_command_pose(command, &pose, error);
    bool copy = entity->state.alive;
    amble_error cause;
    if (status == AMBLE_OK && copy && (entity = amb_entity_create(simulation, entity->object, &cause)) == NULL) {
        return amb_fail(error, cause.status, "%s", cause.message);
    }
    if (status == AMBLE_OK && (status = amb_entity_build(simulation, entity, pose, error)) != AMBLE_OK && copy) {
        amb_entity_destroy_last(simulation);
    }
    return status;
}

static amble_status steer(amble_character *character, const struct scene_command *command, amble_error *error) {
    amble_intent intent = amble_default_intent();
    amble_character_read_intent(character, &intent);
    amble_bool *buttons[] = {&intent.jump, &intent.run, &intent.sneak, &intent.crouch};
    if (command->kind >= SCENE_COMMAND_JUMP) {
        *buttons[command->kind - SCENE_COMMAND_JUMP] = command->numbers[0] != 0;
    } else if (command->kind == SCENE_COMMAND_BUTTONS) {
        double bits = command->numbers[0];
        if (!(bits >= 0 && bits <= UINT16_MAX) || bits != (uint32_t)bits) {
            return amb_fail(error, AMBLE_INVALID, "buttons must be a whole number from 0 to %d", UINT16_MAX);
        }
        intent.buttons = (uint32_t)bits;
    } else {
        *(command->kind == SCENE_COMMAND_MOVE ? &intent.move : &intent.face) = vector_of(command);
    }
    return amble_character_steer(character, &intent, error);
}

static amble_status change_condition(amble_character *character, const struct scene_command *command,
                                     amble_error *error) {
    amble_condition condition = amble_character_condition(character);
    float *numbers[] = {&condition.pace, &condition.breath, &condition.max_climb};
    amble_bool *flags[] = {&condition.sneaking, &condition.spent, &condition.limp, &condition.no_eyes};
    if (command->kind == SCENE_COMMAND_STROKE_DRAG) {
        condition.stroke_drag = vector_of(command);
    } else if (command->kind < SCENE_COMMAND_STROKE_DRAG) {
        *numbers[command->kind - SCENE_COMMAND_PACE] = (float)command->numbers[0];
    } else {
        *flags[command->kind - SCENE_COMMAND_SNEAKING] = command->numbers[0] != 0;
    }
    return amble_character_set_condition(character, &condition, error);
}

static amble_status configure(amble_character *character, const struct scene_command *command, amble_error *error) {
    amble_character_desc desc = {.size = sizeof desc};
    amble_character_describe(character, &desc);
    if (command->kind == SCENE_COMMAND_SET) {
        amb_settings_apply(command->settings, &desc);
    } else if (command->numbers[0] < 0 || command->numbers[1] < 0) {
        return amb_fail(error, AMBLE_INVALID, "layers must not be negative");
    } else {
        desc.layers = (amble_layers){(uint32_t)command->numbers[0], (uint32_t)command->numbers[1]};
    }
    return amble_character_configure(character, &desc, error);
}

static amble_status board(amble_simulation *simulation, struct entity *entity, uint32_t other, amble_error *error) {
    const struct entity *carrier = living_entity(simulation, other + (amble_entity)1);
    if (carrier == NULL || carrier == entity) {
        return amb_fail(error, AMBLE_NOT_FOUND, "there is no such other object to board");
    }
    const amble_pose *pose = &carrier->state.pose;
    amble_character_board(entity->actor.character);
    entity->state.carrier = carrier->id;
    entity->state.start =
        (amble_pose){amb_pose_to_local(pose, entity->state.pose.position),
                     amb_quat_unit(quat_mul(quat_inverse(pose->rotation), entity->state.pose.rotation))};
    return AMBLE_OK;
}

static amble_status place_character(amble_character *character, const struct scene_command *command,
                                    amble_error *error) {
    switch (command->kind) {
    case SCENE_COMMAND_RESET:
        return amble_character_reset(character, point_of(command), error);
    case SCENE_COMMAND_TELEPORT_SAFELY:
        return amble_character_teleport_safely(character, point_of(command), error);
    case SCENE_COMMAND_STAND_AT:
        return amble_character_stand_at(character, point_of(command), fourth_of(command, STAND_AT_DEPTH), error);
    case SCENE_COMMAND_SHIFT:
        return amble_character_shift(character, vector_of(command), error);
    case SCENE_COMMAND_STEP_OFF:
        return amble_character_step_off(character, point_of(command), error);
    case SCENE_COMMAND_RESUME_SWIM:
        return amble_character_resume_swim(character, (float)command->numbers[0], (float)command->numbers[1], error);
    default:
        return amble_character_teleport(character, point_of(command), error);
    }
}

static amble_status command_character(amble_simulation *simulation, struct entity *entity,
                                      const struct scene_command *command, amble_error *error) {
    amble_character *character = entity->actor.character;
    amble_point point = point_of(command);
    switch (command->kind) {
    case SCENE_COMMAND_SET:
    case SCENE_COMMAND_LAYERS:
        return configure(character, command, error);
    case SCENE_COMMAND_MAP_CHANGED:
    case SCENE_COMMAND_HALT:
        if (command->numbers[0] != 0) {
            (command->kind == SCENE_COMMAND_HALT ? amble_character_halt : amble_character_map_changed)(character);
        }
        return AMBLE_OK;
    case SCENE_COMMAND_CANCEL:
        if (command->numbers[0] != 0) {
            amble_character_cancel(character);
        }
        return AMBLE_OK;
    case SCENE_COMMAND_BOARD:
        return board(simulation, entity, command->other, error);
    case SCENE_COMMAND_LAUNCH:
    case SCENE_COMMAND_LAUNCH_SET:
        return amble_character_launch(character, vector_of(command), command->kind == SCENE_COMMAND_LAUNCH_SET,
                                      fourth_of(command, 0), error);
    case SCENE_COMMAND_DASH:
        return amble_character_dash(character, vector_of(command), fourth_of(command, 0), error);
    case SCENE_COMMAND_ADD_MOTION:
        return amble_character_add_motion(character, vector_of(command), error);
    case SCENE_COMMAND_DISPLACE:
        return amble_character_displace(character, vector_of(command), error);
    case SCENE_COMMAND_DRIVE:
        return amble_character_drive(character, vector_of(command), error);
    case SCENE_COMMAND_TURN:
        return amble_character_face(character, vector_of(command), error);
    case SCENE_COMMAND_WATCH:
        return amble_character_watch(character, command->count > 0 ? &point : NULL, error);
    case SCENE_COMMAND_SIT:
        return (command->numbers[0] != 0 ? amble_character_sit : amble_character_stand_up)(character, error);
    case SCENE_COMMAND_SIT_ON:
        return amble_character_sit_on(character, point, fourth_of(command, 0) * AMB_DEGREE, error);
    case SCENE_COMMAND_HOLD:
        return amble_character_hold(character, command->text, error);
    case SCENE_COMMAND_RELEASE:
        amble_character_release(character, command->text);
        return AMBLE_OK;
    default:
        break;
    }
    if (command->kind >= SCENE_COMMAND_PACE) {
        return (command->kind >= SCENE_COMMAND_MOVE ? steer : change_condition)(character, command, error);
    }
    amble_status status = place_character(character, command, error);
    if (status == AMBLE_OK) {
        amb_entity_read_character(entity);
        entity->state.previous = entity->state.pose;
    }
    return status;
}

static amble_status give_character(amble_simulation *simulation, struct entity *entity,
                                   const amble_character_desc *desc, amble_error *error) {
    if (entity->actor.character != NULL || entity->object->body != NULL) {
        return amb_fail(error, AMBLE_INVALID, "\"%s\" already has a body or a character", entity->name);
    }
    amble_status status = amb_entity_activate(simulation, entity, error);
    return status == AMBLE_OK ? amb_entity_add_character(simulation, entity, desc, error) : status;
}

static amble_status dispatch(amble_simulation *simulation, const struct scene_command *command, amble_error *error) {
    struct entity *entity = entity_by_id(simulation, command->object + (amble_entity)1);
    if (entity == NULL || (!entity->state.alive && command->kind != SCENE_COMMAND_SPAWN)) {
        return amb_fail(error, AMBLE_NOT_FOUND, "that entity is not there");
    }
    if (command->kind == SCENE_COMMAND_SPAWN) {
        return spawn(simulation, entity, command, error);
    }
    if (command->kind == SCENE_COMMAND_REMOVE) {
        amble_status status = amb_entity_activate(simulation, entity, error);
        if (status == AMBLE_OK && command->numbers[0] != 0) {
            amb_entity_unbuild(simulation, entity);
        }
        return status;
    }
    if (command->kind == SCENE_COMMAND_CHARACTER) {
        return give_character(simulation, entity, command->character, error);
    }
    if (command->kind >= SCENE_COMMAND_SEND && command->kind <= SCENE_COMMAND_IMPULSE) {
        return amb_drive_body(simulation, entity, command, error);
    }
    if (entity->actor.character != NULL) {
        amble_status status = amb_simulation_refresh(simulation, error);
        status = status == AMBLE_OK ? command_character(simulation, entity, command, error) : status;
        if (command->kind < SCENE_COMMAND_HOLD) {
            amb_entity_read_character(entity);
        }
        return status;
    }
    if (command->kind != SCENE_COMMAND_PLACE) {
        return amb_fail(error, AMBLE_INVALID, "\"%s\" is not a character", entity->name);
    }
    amble_pose pose = entity->state.pose;
    amble_status status = amb_command_pose(command, &pose, error);
    return status == AMBLE_OK ? amb_entity_teleport(simulation, entity, pose, error) : status;
}

amble_status amb_run_command(amble_simulation *simulation, const struct scene_command *command, amble_error *error) {
    amble_status status = dispatch(simulation, command, error);
    if (status == AMBLE_OK) {
        amb_record_command(simulation, command);
    }
    return status;
}
