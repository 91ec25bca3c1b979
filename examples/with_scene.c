// A scene file played at its own rate from frames of any length, with a callback for the player's contacts.
#include <amble/simulation.h>
#include <stdio.h>

static void touched(void *user, amble_simulation *simulation, const amble_contact *contact) {
    if (contact->phase == AMBLE_CONTACT_BEGIN) {
        printf("touched %s\n", amble_entity_get_view(simulation, contact->other).name);
        ++*(int *)user;
    }
}

int main(int argc, char **argv) {
    amble_error error;
    amble_scene *scene = amble_scene_load(argc > 1 ? argv[1] : "scenes/room.toml", NULL, &error);
    amble_simulation *simulation = scene != NULL ? amble_simulation_create(scene, NULL, &error) : NULL;
    if (simulation == NULL) {
        fprintf(stderr, "%s\n", error.message);
        amble_scene_destroy(scene);
        return 2;
    }
    amble_simulation_set_inputs(simulation, NULL); // In place of the scene's own, the game steers.
    amble_entity player = amble_simulation_find(simulation, "player");
    int touches = 0;
    amble_entity_listen(simulation, player, touched, &touches, NULL);

    for (int frame = 0; frame < 600; frame++) {
        amble_intent intent = amble_default_intent();
        intent.move.x = 1;
        amble_entity_steer(simulation, player, &intent, NULL);
        amble_simulation_advance(simulation, 1.0 / 144, NULL);
    }
    printf("draw the player at x = %.2f\n", amble_entity_get_view(simulation, player).draw_pose.position.x);

    amble_simulation_destroy(simulation);
    amble_scene_destroy(scene);
    return touches > 1 ? 0 : 1;
}
