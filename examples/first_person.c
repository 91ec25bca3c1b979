// A first-person walk. WASD moves, the mouse looks, space jumps, shift runs and control crouches.
#include "window.h"

int main(int argc, char **argv) {
    struct window window;
    if (!window_open(&window, "Amble: first person", argc, argv)) {
        return 1;
    }
    SDL_SetRelativeMouseMode(SDL_TRUE);
    amble_level *level = amble_level_create(NULL, NULL);
    add_box(level, AMBLE_BODY_FIXED, (amble_point){0, -0.5, 0}, (amble_vec3){15, 0.5f, 15});
    for (int i = 0; i < 8; i++) {
        add_box(level, AMBLE_BODY_FIXED, (amble_point){0, 0.125 + 0.25 * i, 6 + 0.25 * i},
                (amble_vec3){2, 0.125f, 4 - 0.25f * (float)i});
    }
    add_box(level, AMBLE_BODY_FIXED, (amble_point){0, 2.5, 10.25}, (amble_vec3){2, 2.5f, 0.25f});
    add_box(level, AMBLE_BODY_FIXED, (amble_point){-6, 1.5, 2},
            (amble_vec3){1.5f, 0.25f, 3}); // A roof to crouch under.

    amble_world *world = amble_world_create(NULL, NULL);
    amble_world_add_source(world, amble_level_source(level), NULL);
    amble_character_desc desc = amble_default_character();
    amble_character_preset(&desc, "shooter", NULL);
    const amble_point start = {0, 0, -4};
    amble_character *hero = amble_character_create(world, &desc, start, NULL);
    amble_camera camera = amble_default_camera();
    amble_camera_use_eyes(&camera, hero, true, NULL);

    amble_point before = start;
    while (window_next_frame(&window)) {
        int mouse[2];
        SDL_GetRelativeMouseState(&mouse[0], &mouse[1]);
        amble_camera_look(&camera, 0.003f * (float)mouse[0], -0.003f * (float)mouse[1]);
        amble_intent intent = amble_default_intent();
        intent.move = amble_camera_move(&camera, axis(SDL_SCANCODE_A, SDL_SCANCODE_D),
                                        window.demo ? 1 : axis(SDL_SCANCODE_S, SDL_SCANCODE_W));
        intent.face = camera.heading;
        intent.jump = held(SDL_SCANCODE_SPACE);
        intent.run = held(SDL_SCANCODE_LSHIFT);
        intent.crouch = held(SDL_SCANCODE_LCTRL);
        amble_character_steer(hero, &intent, NULL);
        while (window_next_tick(&window)) {
            if (amble_character_view(hero).feet.y < -20) {
                amble_character_teleport(hero, start, NULL);
            }
            before = amble_character_view(hero).feet;
            amble_world_step(world, TICK, NULL);
        }
        amble_point feet = window_between(&window, before, amble_character_view(hero).feet);
        amble_camera_update(&camera, hero, &feet, window.seconds, NULL);
        draw_level(&window, &camera, level);
    }
    amble_world_destroy(world);
    amble_level_destroy(level);
    window_close(&window);
    return !window.demo || SDL_fabs(camera.position.y - 3.62) < 0.01 ? 0 : 1;
}
