// What each command is called, and what it is for.
#include "scene/scene.h"

#define SPELLING(constant, key, argument, least, most) {key, SCENE_ARGUMENT_##argument, least, most},
const struct scene_command_spelling amb_command_spellings[SCENE_COMMAND_KINDS] = {SCENE_COMMANDS(SPELLING)};

const char *amb_command_misfit(enum scene_command_kind kind, const struct scene_object *object, bool is_character) {
    amble_body_kind body = object->body != NULL ? object->body->kind : AMBLE_BODY_FIXED;
    switch (kind) {
    case SCENE_COMMAND_SEND:
        return body != AMBLE_BODY_KINEMATIC ? "a kinematic body" : NULL;
    case SCENE_COMMAND_VELOCITY:
    case SCENE_COMMAND_SPIN:
        return body == AMBLE_BODY_FIXED ? "a kinematic or dynamic body" : NULL;
    case SCENE_COMMAND_IMPULSE:
        return body != AMBLE_BODY_DYNAMIC ? "a dynamic body" : NULL;
    case SCENE_COMMAND_CHARACTER:
        return object->body != NULL || object->character != NULL ? "an object with no body or character" : NULL;
    default:
        return kind > SCENE_COMMAND_REMOVE && !is_character ? "a character" : NULL;
    }
}
