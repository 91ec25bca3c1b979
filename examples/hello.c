#include <amble/amble.h>
#include <stdio.h>

int main(void) {
    const amble_vec3 floor[] = {{-50, 0, -50}, {0, 0, 50}, {50, 0, -50}};
    amble_level *level = amble_level_from_triangles(floor, 1, NULL);
    amble_world *world = amble_world_create(NULL, NULL);
    amble_world_add_source(world, amble_level_source(level), NULL);
    amble_character *hero = amble_character_create(world, NULL, (amble_point){0, 0, 0}, NULL);
    amble_character_steer(hero, &(amble_intent){sizeof(amble_intent), .move = {1, 0, 0}}, NULL);
    for (int tick = 0; tick < 60; tick++) {
        amble_world_step(world, 1.0f / 60, NULL);
    }
    printf("x = %.2f\n", amble_character_view(hero).feet.x);
    amble_world_destroy(world);
    amble_level_destroy(level);
}
