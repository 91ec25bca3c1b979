// The action map: keys, the mouse and every gamepad, as what the player means by them.
#ifndef AMB_PLAYGROUND_ACTIONS_H
#define AMB_PLAYGROUND_ACTIONS_H

#include <SDL.h>

#include <stdbool.h>

enum action {
    ACTION_AHEAD,
    ACTION_BACK,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_UP,
    ACTION_DOWN,
    ACTION_JUMP,
    ACTION_RUN,
    ACTION_SNEAK,
    ACTION_CROUCH,
    ACTION_SIT,
    ACTION_VIEW,
    ACTION_FLY,
    ACTION_REACH,
    ACTION_PAUSE,
    ACTION_STEP,
    ACTION_STEP_BACK,
    ACTION_RESTART,
    ACTION_PANELS,
    ACTIONS,
};

struct binding {
    const char *meaning;
    SDL_Scancode keys[2];
    SDL_GameControllerButton button;
};

extern const struct binding bindings[ACTIONS];

struct actions {
    uint8_t down[ACTIONS]; // A bit for each of its two keys. Gamepads are asked, so nothing outlasts one.
    bool pressed[ACTIONS]; // On this frame, however briefly.
    SDL_FPoint look;       // Radians to the right and up, on this frame.
    SDL_FPoint drag;       // Points that the mouse has been dragged, right and down.
    float zoom;            // Notches of the wheel.
};

void actions_begin_frame(struct actions *actions, float seconds);
void actions_hear(struct actions *actions, const SDL_Event *event);

bool actions_held(const struct actions *actions, enum action action);

// To the right and ahead.
SDL_FPoint actions_stick(const struct actions *actions);

// Up less down, by the keys or the triggers.
float actions_lift(const struct actions *actions);

#endif
