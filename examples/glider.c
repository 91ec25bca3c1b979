// Driving it from outside: while it falls, a glider sets the velocity, and Amble does the collisions.
#include <amble/amble.h>
#include <stdio.h>

static void glide(amble_character *hero) {
    amble_view view = amble_character_view(hero);
    if (!view.grounded && view.velocity.y < 0) {
        amble_character_drive(hero, (amble_vec3){8 * view.forward.x, -1.5f, 8 * view.forward.z}, NULL);
    }
}

int main(void) {
    amble_level *level = amble_level_create(NULL, NULL);
    amble_body_desc box = amble_default_body_desc();
    box.half = (amble_vec3){100, 0.5f, 100};
    box.pose.position.y = -0.5;
    amble_level_add(level, &box, NULL);
    box.half = (amble_vec3){2, 6, 2};
    box.pose.position.y = 0;
    amble_level_add(level, &box, NULL);

    amble_world *world = amble_world_create(NULL, NULL);
    amble_world_add_source(world, amble_level_source(level), NULL);
    amble_character *hero = amble_character_create(world, NULL, (amble_point){0, 6, 0}, NULL);
    amble_intent intent = amble_default_intent();
    intent.move.x = 1;
    amble_character_steer(hero, &intent, NULL);

    for (int tick = 0; tick < 600 && amble_character_view(hero).feet.y > 0.001; tick++) {
        glide(hero);
        amble_world_step(world, 1.0f / 60, NULL);
    }
    amble_view view = amble_character_view(hero);
    printf("it came down %.1f m from a tower 6 m high\n", view.feet.x);
    amble_world_destroy(world);
    amble_level_destroy(level);
    return view.grounded && view.feet.x > 30 ? 0 : 1;
}
