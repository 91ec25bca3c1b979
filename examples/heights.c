// A game with nothing but height(x, z): a body that walks over a deck and swims in a lake, and a camera.
#include <amble/amble.h>
#include <stdio.h>

static float height(void *user, double x, double z) {
    (void)user, (void)z;
    if (x > 2 && x < 5) {
        return 0.45f;
    }
    return x < 8 ? 0 : (float)(0.4 * (8 - x));
}

static float water(void *user, amble_point at, amble_vec3 *current) {
    (void)user;
    current->z = 0.2f;
    return (float)(-0.1 - at.y);
}

int main(void) {
    amble_terrain_desc land = amble_default_terrain();
    land.height = height;
    amble_terrain *terrain = amble_terrain_create(&land, NULL);
    amble_world *world = amble_world_create(NULL, NULL);
    amble_world_add_source(world, amble_terrain_source(terrain), NULL);
    amble_world_set_water_field(world, water, NULL);

    amble_character_desc desc = amble_default_character();
    amble_character_preset(&desc, "explorer", NULL);
    amble_character *hero = amble_character_create(world, &desc, (amble_point){0, 0, 0}, NULL);
    amble_character_face(hero, (amble_vec3){1, 0, 0}, NULL);
    amble_camera camera = amble_default_camera();

    for (int tick = 0; tick < 480; tick++) {
        amble_intent intent = amble_default_intent();
        intent.move = amble_camera_move(&camera, 0, 1);
        amble_character_steer(hero, &intent, NULL);
        amble_world_step(world, 1.0f / 60, NULL);
        amble_camera_update(&camera, hero, NULL, 1.0f / 60, NULL);
        for (amble_event event; amble_world_next_event(world, &event);) {
            if (event.type != AMBLE_EVENT_FOOTFALL) {
                printf("tick %d: %s at x = %.1f\n", tick, amble_event_name(event.type), event.at.x);
            }
        }
    }
    amble_view view = amble_character_view(hero);
    printf("%s at x = %.1f, seen from x = %.1f\n", amble_mode_name(view.mode), view.feet.x, camera.position.x);
    amble_world_destroy(world);
    amble_terrain_destroy(terrain);
    return view.mode == AMBLE_MODE_SWIM && camera.position.x < view.feet.x ? 0 : 1;
}
