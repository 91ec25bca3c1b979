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

static amble_status pose_of(const struct scene_command *command, amble_pose *pose, amble_error *error) {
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
    amble_status status = pose_of(command, &pose, error);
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
    case SCENE_COMMAND_BOARD:
        return board(simulation, entity, command->other, error);
    case SCENE_COMMAND_LAUNCH:
    case SCENE_COMMAND_LAUNCH_SET:
        return amble_character_launch(character, vector_of(command), command->kind == SCENE_COMMAND_LAUNCH_SET,
                                      fourth_of(command, 0), error);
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
    amble_status status = pose_of(command, &pose, error);
    return status == AMBLE_OK ? amb_entity_teleport(simulation, entity, pose, error) : status;
}

amble_status amb_run_command(amble_simulation *simulation, const struct scene_command *command, amble_error *error) {
    amble_status status = dispatch(simulation, command, error);
    if (status == AMBLE_OK) {
        amb_record_command(simulation, command);
    }
    return status;
}

static struct scene_command command_for(amble_entity entity, enum scene_command_kind kind, const double *numbers,
                                        uint32_t count) {
    struct scene_command command = {
        .object = entity <= UINT32_MAX ? (uint32_t)entity - 1 : UINT32_MAX, .kind = kind, .count = count};
    for (uint32_t i = 0; i < count; i++) {
        command.numbers[i] = numbers[i];
    }
    return command;
}

static amble_status run_with_pose(amble_simulation *simulation, amble_entity entity, enum scene_command_kind kind,
                                  const amble_pose *pose, amble_error *error) {
    amble_pose p = pose != NULL ? *pose : (amble_pose){0};
    const double numbers[] = {p.position.x,         p.position.y,         p.position.z,        (double)p.rotation.x,
                              (double)p.rotation.y, (double)p.rotation.z, (double)p.rotation.w};
    if (pose != NULL && !pose_valid(pose)) {
        return amb_fail(error, AMBLE_INVALID, "the pose needs a finite position in range and a unit quaternion");
    }
    struct scene_command command = command_for(entity, kind, numbers, pose != NULL ? 7 : 0);
    return amb_run_command(simulation, &command, error);
}

amble_entity amble_simulation_spawn(amble_simulation *simulation, const char *object, const amble_pose *pose,
                                    amble_error *error) {
    uint32_t index = scene_find_object(simulation->scene, object);
    if (index == SCENE_NONE) {
        amb_fail(error, AMBLE_NOT_FOUND, "the scene has no object \"%s\"", object);
        return 0;
    }
    bool copy = simulation->entities.items[index]->state.alive;
    if (run_with_pose(simulation, index + (amble_entity)1, SCENE_COMMAND_SPAWN, pose, error) != AMBLE_OK) {
        return 0;
    }
    return copy ? simulation->entities.count : index + (amble_entity)1;
}

amble_status amble_entity_remove(amble_simulation *simulation, amble_entity entity, amble_error *error) {
    return amble_entity_command(simulation, entity, "remove", &(double){1}, 1, NULL, error);
}

amble_status amble_entity_place(amble_simulation *simulation, amble_entity entity, amble_pose pose,
                                amble_error *error) {
    return run_with_pose(simulation, entity, SCENE_COMMAND_PLACE, &pose, error);
}

static amble_character *find_character(const amble_simulation *simulation, amble_entity id, amble_error *error) {
    const struct entity *entity = living_entity(simulation, id);
    if (entity == NULL || entity->actor.character == NULL) {
        amb_fail(error, AMBLE_NOT_FOUND, "that entity is not there, or is not a character");
        return NULL;
    }
    return entity->actor.character;
}

static void record_vector(amble_simulation *simulation, amble_entity entity, enum scene_command_kind kind, vec3 before,
                          vec3 after) {
    if (!v3_equal(before, after)) {
        struct scene_command command =
            command_for(entity, kind, (const double[]){(double)after.x, (double)after.y, (double)after.z}, 3);
        amb_record_command(simulation, &command);
    }
}

amble_status amble_entity_steer(amble_simulation *simulation, amble_entity entity, const amble_intent *intent,
                                amble_error *error) {
    amble_character *character = find_character(simulation, entity, error);
    if (character == NULL) {
        return AMBLE_NOT_FOUND;
    }
    amble_intent before = amble_default_intent();
    amble_intent after = before;
    amble_character_read_intent(character, &before);
    amble_status status = amble_character_steer(character, intent, error);
    amble_character_read_intent(character, &after);
    record_vector(simulation, entity, SCENE_COMMAND_MOVE, before.move, after.move);
    record_vector(simulation, entity, SCENE_COMMAND_FACE, before.face, after.face);
    const amble_bool buttons[4][2] = {
        {before.jump, after.jump}, {before.run, after.run}, {before.sneak, after.sneak}, {before.crouch, after.crouch}};
    for (int i = 0; i < 4; i++) {
        if (buttons[i][0] != buttons[i][1]) {
            struct scene_command command =
                command_for(entity, (enum scene_command_kind)(SCENE_COMMAND_JUMP + i), &(double){buttons[i][1]}, 1);
            amb_record_command(simulation, &command);
        }
    }
    return status;
}

amble_status amble_entity_configure(amble_simulation *simulation, amble_entity entity, const amble_character_desc *desc,
                                    amble_error *error) {
    amble_character *character = find_character(simulation, entity, error);
    if (character == NULL) {
        return AMBLE_NOT_FOUND;
    }
    amble_character_desc before = {.size = sizeof before};
    amble_character_desc after = before;
    amble_character_describe(character, &before);
    amble_status status = amb_simulation_refresh(simulation, error);
    status = status == AMBLE_OK ? amble_character_configure(character, desc, error) : status;
    amble_character_describe(character, &after);
    amb_entity_read_character(entity_by_id(simulation, entity));

    // A replay must try the new size against the layers that it was tried against here.
    if (memcmp(&before.layers, &after.layers, sizeof after.layers) != 0) {
        struct scene_command command =
            command_for(entity, SCENE_COMMAND_LAYERS, (const double[]){after.layers.membership, after.layers.mask}, 2);
        amb_record_command(simulation, &command);
    }
    struct scene_setting changes[sizeof after / sizeof(float)];
    struct scene_command command = command_for(entity, SCENE_COMMAND_SET, NULL, 0);
    command.settings = (struct scene_settings){changes, 0};
    for (uint32_t i = 0; amble_character_field(i) != NULL; i++) {
        changes[command.settings.count] = amb_setting_of(&after, amble_character_field(i));
        command.settings.count +=
            !settings_equal(changes[command.settings.count], amb_setting_of(&before, amble_character_field(i)));
    }
    if (command.settings.count > 0) {
        amb_record_command(simulation, &command);
    }
    return status;
}

amble_status amble_entity_command(amble_simulation *simulation, amble_entity entity, const char *key,
                                  const double *numbers, uint32_t count, const char *text, amble_error *error) {
    int kind = 0;
    while (kind < SCENE_COMMAND_KINDS && strcmp(amb_command_spellings[kind].key, key) != 0) {
        kind++;
    }
    if (kind == SCENE_COMMAND_KINDS || kind == SCENE_COMMAND_SET) {
        return amb_fail(error, AMBLE_NOT_FOUND,
                        kind == SCENE_COMMAND_SET ? "%s: use amble_entity_configure()" : "there is no command \"%s\"",
                        key);
    }
    const struct scene_command_spelling *spelling = &amb_command_spellings[kind];
    bool takes_text = spelling->argument == SCENE_ARGUMENT_TEXT || spelling->argument == SCENE_ARGUMENT_OBJECT;
    bool sound = command_takes(spelling, count) && takes_text == (text != NULL);
    for (uint32_t i = 0; sound && i < count; i++) {
        sound = fabs(numbers[i]) <= (kind == SCENE_COMMAND_LAYERS ? UINT32_MAX : AMBLE_MAX_COORDINATE);
    }
    if (!sound) {
        return amb_fail(error, AMBLE_INVALID, "%s takes %u to %u finite numbers in range, and %s text", key,
                        (unsigned)spelling->least, (unsigned)spelling->most, takes_text ? "a" : "no");
    }
    struct scene_command command = command_for(entity, (enum scene_command_kind)kind, numbers, count);
    if (spelling->argument == SCENE_ARGUMENT_TEXT) {
        command.text = text;
    } else if (spelling->argument == SCENE_ARGUMENT_OBJECT) {
        command.other = (uint32_t)amble_simulation_find(simulation, text) - 1;
    }
    return amb_run_command(simulation, &command, error);
}
