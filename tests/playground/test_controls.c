// Gamepads and the lens, without a window.
#include "math/vec.h"
#include "playground/actions.h"
#include "playground/lens.h"
#include "support/check.h"

static void run_frame(struct actions *actions) {
    actions_begin_frame(actions, 0.01f);
    for (SDL_Event event; SDL_PollEvent(&event);) {
        actions_hear(actions, &event);
    }
}

static int plug_in(struct actions *actions) {
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    assert_true(index >= 0);
    run_frame(actions);
    return index;
}

static SDL_Joystick *pad(int index) {
    return SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
}

TEST(every_gamepad_plays_and_one_that_is_unplugged_lets_go) {
    assert_int_equal(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    struct actions actions = {0};
    int first = plug_in(&actions);
    int second = plug_in(&actions);
    SDL_JoystickSetVirtualAxis(pad(first), SDL_CONTROLLER_AXIS_LEFTX, 32767);
    SDL_JoystickSetVirtualButton(pad(second), SDL_CONTROLLER_BUTTON_A, 1);
    run_frame(&actions);
    assert_true(actions.pressed[ACTION_JUMP]);
    run_frame(&actions);
    assert_true(actions_held(&actions, ACTION_JUMP));
    assert_near(actions_stick(&actions).x, 1, 1e-4);

    assert_int_equal(SDL_JoystickDetachVirtual(second), 0);
    run_frame(&actions);
    assert_false(actions_held(&actions, ACTION_JUMP));
    assert_near(actions_stick(&actions).x, 1, 1e-4);
    SDL_Quit();
}

TABLE(what_lies_along_the_ray_through_a_spot_is_seen_there, 2) {
    struct lens lens = lens_looking_at((amble_point){100, 2, 3}, v3(1, -0.5f, -2), v3(0, 1, 0), 5);
    lens.flat = row == 0 ? 0 : 7;
    amble_point start;
    vec3 way = lens_ray(&lens, (struct spot){0.7f, -0.4f}, &start);
    struct spot spot;
    assert_true(lens_see(&lens, point_add(start, v3_scale(way, 20)), &spot));
    assert_near(spot.x, 0.7, 1e-5);
    assert_near(spot.y, -0.4, 1e-5);
    assert_false(lens_see(&lens, point_add(start, v3_scale(way, -1)), &spot));
}

TEST(a_free_lens_turns_and_stays_level) {
    struct lens lens = lens_looking_at((amble_point){0}, v3(0, 1, 0), v3(0, 0, 1), 0);
    lens_turn(&lens, v3(0, 0, 1), AMB_PI / 2, 0);
    assert_near(lens.forward.x, 1, 1e-6);
    lens_turn(&lens, v3(0, 0, 1), 0, -10);
    assert_near(lens.forward.z, -1, 1e-3);
    assert_near(lens.right.y, -1, 1e-5);
}

RUN(T(every_gamepad_plays_and_one_that_is_unplugged_lets_go), T(what_lies_along_the_ray_through_a_spot_is_seen_there),
    T(a_free_lens_turns_and_stays_level))
