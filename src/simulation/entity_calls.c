// The public calls that change entities. Each is run, or else recorded, as a command.
#include "math/pose.h"
#include "scene/settings.h"
#include "simulation/simulation.h"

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

amble_status amble_entity_send(amble_simulation *simulation, amble_entity entity, amble_pose pose, amble_error *error) {
    return run_with_pose(simulation, entity, SCENE_COMMAND_SEND, &pose, error);
}

amble_status amble_entity_set_velocity(amble_simulation *simulation, amble_entity entity, amble_vec3 velocity,
                                       amble_vec3 spin, amble_error *error) {
    wide3 v = w3_of(velocity);
    wide3 degrees = w3_scale(w3_of(spin), 1 / SCENE_DEGREE);
    struct scene_command first = command_for(entity, SCENE_COMMAND_VELOCITY, (const double[]){v.x, v.y, v.z}, 3);
    struct scene_command second =
        command_for(entity, SCENE_COMMAND_SPIN, (const double[]){degrees.x, degrees.y, degrees.z}, 3);
    amble_status status = amb_check_motion(v, degrees, error); // Both, or neither.
    status = status == AMBLE_OK ? amb_run_command(simulation, &first, error) : status;
    return status == AMBLE_OK ? amb_run_command(simulation, &second, error) : status;
}

amble_status amble_entity_apply_impulse(amble_simulation *simulation, amble_entity entity, amble_vec3 impulse,
                                        const amble_point *at, amble_error *error) {
    amble_point p = at != NULL ? *at : (amble_point){0};
    const double numbers[] = {(double)impulse.x, (double)impulse.y, (double)impulse.z, p.x, p.y, p.z};
    return amble_entity_command(simulation, entity, "impulse", numbers, at != NULL ? 6 : 3, NULL, error);
}

amble_status amble_entity_add_character(amble_simulation *simulation, amble_entity entity,
                                        const amble_character_desc *desc, amble_error *error) {
    amble_character_desc own = amble_default_character();
    struct scene_command command = command_for(entity, SCENE_COMMAND_CHARACTER, NULL, 0);
    command.character = &own;
    amble_status status = AMB_READ_SIZED(amble_character_desc, &own, desc, error);
    return status == AMBLE_OK ? amb_run_command(simulation, &command, error) : status;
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
    if (before.buttons != after.buttons) {
        struct scene_command command = command_for(entity, SCENE_COMMAND_BUTTONS, &(double){after.buttons}, 1);
        amb_record_command(simulation, &command);
    }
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
    if (kind == SCENE_COMMAND_KINDS) {
        return amb_fail(error, AMBLE_NOT_FOUND, "there is no command \"%s\"", key);
    }
    if (kind == SCENE_COMMAND_SET || kind == SCENE_COMMAND_CHARACTER) {
        return amb_fail(error, AMBLE_NOT_FOUND, "%s: use amble_entity_%s()", key,
                        kind == SCENE_COMMAND_SET ? "configure" : "add_character");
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
