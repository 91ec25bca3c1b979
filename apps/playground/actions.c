#include "actions.h"

#define DEAD_ZONE 0.2f
#define MOUSE_TURN 0.003f // Radians for each point.
#define STICK_TURN 3.0f   // Radians a second.

const struct binding bindings[ACTIONS] = {
    [ACTION_AHEAD] = {"Ahead", {SDL_SCANCODE_W, SDL_SCANCODE_UP}, SDL_CONTROLLER_BUTTON_DPAD_UP},
    [ACTION_BACK] = {"Back", {SDL_SCANCODE_S, SDL_SCANCODE_DOWN}, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    [ACTION_LEFT] = {"Left", {SDL_SCANCODE_A, SDL_SCANCODE_LEFT}, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    [ACTION_RIGHT] = {"Right", {SDL_SCANCODE_D, SDL_SCANCODE_RIGHT}, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    [ACTION_UP] = {"Climb up", {SDL_SCANCODE_E}, SDL_CONTROLLER_BUTTON_INVALID},
    [ACTION_DOWN] = {"Climb down", {SDL_SCANCODE_Q}, SDL_CONTROLLER_BUTTON_INVALID},
    [ACTION_JUMP] = {"Jump, dive", {SDL_SCANCODE_SPACE}, SDL_CONTROLLER_BUTTON_A},
    [ACTION_RUN] = {"Run", {SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT}, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
    [ACTION_SNEAK] = {"Sneak", {SDL_SCANCODE_Z}, SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
    [ACTION_CROUCH] = {"Crouch", {SDL_SCANCODE_C}, SDL_CONTROLLER_BUTTON_B},
    [ACTION_SIT] = {"Sit, stand up", {SDL_SCANCODE_X}, SDL_CONTROLLER_BUTTON_X},
    [ACTION_VIEW] = {"First person", {SDL_SCANCODE_V}, SDL_CONTROLLER_BUTTON_Y},
    [ACTION_FLY] = {"Free camera", {SDL_SCANCODE_F}, SDL_CONTROLLER_BUTTON_RIGHTSTICK},
    [ACTION_REACH] = {"Show its reach", {SDL_SCANCODE_M}, SDL_CONTROLLER_BUTTON_LEFTSTICK},
    [ACTION_PAUSE] = {"Pause", {SDL_SCANCODE_P}, SDL_CONTROLLER_BUTTON_START},
    [ACTION_STEP] = {"One tick on", {SDL_SCANCODE_PERIOD}, SDL_CONTROLLER_BUTTON_INVALID},
    [ACTION_STEP_BACK] = {"One tick back", {SDL_SCANCODE_COMMA}, SDL_CONTROLLER_BUTTON_INVALID},
    [ACTION_RESTART] = {"Restart", {SDL_SCANCODE_R}, SDL_CONTROLLER_BUTTON_BACK},
    [ACTION_PANELS] = {"Hide the panels", {SDL_SCANCODE_F1}, SDL_CONTROLLER_BUTTON_INVALID},
};

// NULL for a device that is no gamepad.
static SDL_GameController *pad_at(int index) {
    return SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
}

// The dead zone is round, so that a slight tilt keeps its direction.
static SDL_FPoint read_one_stick(SDL_GameController *pad, SDL_GameControllerAxis across, SDL_GameControllerAxis down) {
    if (pad == NULL) {
        return (SDL_FPoint){0, 0};
    }
    SDL_FPoint tilt = {(float)SDL_GameControllerGetAxis(pad, across) / 32767,
                       (float)SDL_GameControllerGetAxis(pad, down) / -32767};
    float length = SDL_sqrtf(tilt.x * tilt.x + tilt.y * tilt.y);
    float scale = length > DEAD_ZONE ? (length - DEAD_ZONE) / (1 - DEAD_ZONE) / length : 0;
    return (SDL_FPoint){tilt.x * scale, tilt.y * scale};
}

static SDL_FPoint read_stick(SDL_GameControllerAxis across, SDL_GameControllerAxis down) {
    SDL_FPoint sum = {0, 0};
    for (int i = 0; i < SDL_NumJoysticks(); i++) {
        SDL_FPoint tilt = read_one_stick(pad_at(i), across, down);
        sum = (SDL_FPoint){sum.x + tilt.x, sum.y + tilt.y};
    }
    return sum;
}

bool actions_held(const struct actions *actions, enum action action) {
    bool held = actions->down[action] != 0 || actions->pressed[action];
    for (int i = 0; i < SDL_NumJoysticks() && bindings[action].button != SDL_CONTROLLER_BUTTON_INVALID; i++) {
        held = held || (pad_at(i) != NULL && SDL_GameControllerGetButton(pad_at(i), bindings[action].button) != 0);
    }
    return held;
}

void actions_begin_frame(struct actions *actions, float seconds) {
    SDL_memset(actions->pressed, 0, sizeof actions->pressed);
    SDL_FPoint tilt = read_stick(SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY);
    actions->look = (SDL_FPoint){tilt.x * STICK_TURN * seconds, tilt.y * STICK_TURN * seconds};
    actions->drag = (SDL_FPoint){0, 0};
    actions->zoom = 0;
}

static void set_down(struct actions *actions, int action, int source, bool down) {
    actions->down[action] =
        (uint8_t)(down ? actions->down[action] | 1 << source : actions->down[action] & ~(1 << source));
    actions->pressed[action] = actions->pressed[action] || down;
}

static void hear_buttons(struct actions *actions, const SDL_Event *event) {
    bool key =
        (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) && event->key.keysym.scancode != SDL_SCANCODE_UNKNOWN;
    for (int action = 0; action < ACTIONS; action++) {
        bool repeats = action == ACTION_STEP || action == ACTION_STEP_BACK;
        for (int i = 0; key && i < 2; i++) {
            if (bindings[action].keys[i] == event->key.keysym.scancode && (event->key.repeat == 0 || repeats)) {
                set_down(actions, action, i, event->type == SDL_KEYDOWN);
            }
        }
        if (event->type == SDL_CONTROLLERBUTTONDOWN && (int)bindings[action].button == event->cbutton.button) {
            actions->pressed[action] = true;
        }
    }
}

void actions_hear(struct actions *actions, const SDL_Event *event) {
    if (event->type == SDL_MOUSEMOTION &&
        (SDL_GetRelativeMouseMode() || (event->motion.state & SDL_BUTTON_RMASK) != 0)) {
        actions->look.x += MOUSE_TURN * (float)event->motion.xrel;
        actions->look.y -= MOUSE_TURN * (float)event->motion.yrel;
        actions->drag.x += (float)event->motion.xrel;
        actions->drag.y += (float)event->motion.yrel;
    } else if (event->type == SDL_MOUSEWHEEL) {
        actions->zoom += (float)event->wheel.y;
    } else if (event->type == SDL_CONTROLLERDEVICEADDED) {
        SDL_GameControllerOpen(event->cdevice.which);
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
    } else {
        hear_buttons(actions, event);
    }
}

SDL_FPoint actions_stick(const struct actions *actions) {
    SDL_FPoint tilt = read_stick(SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY);
    return (SDL_FPoint){tilt.x + (float)(actions_held(actions, ACTION_RIGHT) - actions_held(actions, ACTION_LEFT)),
                        tilt.y + (float)(actions_held(actions, ACTION_AHEAD) - actions_held(actions, ACTION_BACK))};
}

float actions_lift(const struct actions *actions) {
    SDL_FPoint triggers = read_stick(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_CONTROLLER_AXIS_TRIGGERLEFT);
    return triggers.x + triggers.y + (float)(actions_held(actions, ACTION_UP) - actions_held(actions, ACTION_DOWN));
}
