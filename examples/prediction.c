// Client prediction. Inputs reach the server late, and some never do; the client rolls back to each state that the
// server sends, and plays its later inputs again.
#include <amble/amble.h>
#include <stdio.h>
#include <string.h>

enum {
    TICKS = 600,
    DELAY = 5, // Ticks, each way.
};

static const float dt = 1.0f / 60;

static amble_intent player_input(int tick) {
    amble_intent intent = amble_default_intent();
    intent.move = (amble_vec3){tick / 23 % 3 == 0 ? -1.0f : 1.0f, 0, tick / 40 % 2 == 0 ? 0.6f : -0.6f};
    intent.jump = tick % 70 > 60;
    return intent;
}

static bool is_dropped(int tick) {
    return tick % 11 < 3 && tick < TICKS - 2 * DELAY;
}

static amble_character *join(amble_world *world, const amble_level *level) {
    amble_world_add_source(world, amble_level_source(level), NULL);
    return amble_character_create(world, NULL, (amble_point){0, 0, 0}, NULL);
}

static void predict(amble_character *hero, int tick) {
    amble_intent intent = player_input(tick);
    amble_character_steer(hero, &intent, NULL);
    amble_character_step(hero, dt, NULL);
}

int main(void) {
    const amble_vec3 ground[] = {{-99, 0, -99}, {0, 0, 99}, {99, 0, -99}, {4, 0, -9}, {4, 0, 9}, {12, 3, 0}};
    amble_level *level = amble_level_from_triangles(ground, 2, NULL);
    amble_world *server = amble_world_create(NULL, NULL);
    amble_world *client = amble_world_create(NULL, NULL);
    amble_character *truth = join(server, level);
    amble_character *guess = join(client, level);

    static uint8_t packets[TICKS][AMBLE_STATE_BYTES]; // From the server: its state after each tick.
    static amble_state predicted[TICKS];
    int corrections = 0;
    for (int now = 0; now < TICKS + 2 * DELAY; now++) {
        int served = now - DELAY;
        amble_state state;
        if (served >= 0 && served < TICKS) {
            // Where an input is lost, the last one holds.
            amble_intent intent = player_input(served);
            if (!is_dropped(served)) {
                amble_character_steer(truth, &intent, NULL);
            }
            amble_world_step(server, dt, NULL);
            amble_character_save(truth, &state);
            amble_state_encode(&state, packets[served]);
        }

        int heard = now - 2 * DELAY;
        if (heard >= 0 && amble_state_decode(&state, packets[heard], AMBLE_STATE_BYTES, NULL) == AMBLE_OK &&
            memcmp(&state, &predicted[heard], sizeof state) != 0) {
            corrections++;
            amble_character_restore(guess, &state, NULL);
            for (int tick = heard + 1; tick < now && tick < TICKS; tick++) {
                predict(guess, tick);
                amble_character_save(guess, &predicted[tick]);
            }
        }
        if (now < TICKS) {
            predict(guess, now);
            amble_character_save(guess, &predicted[now]);
        }
    }

    amble_state ends[2];
    amble_character_save(truth, &ends[0]);
    amble_character_save(guess, &ends[1]);
    bool agree = memcmp(&ends[0], &ends[1], sizeof ends[0]) == 0;
    printf("after %d corrections the client %s its server\n", corrections, agree ? "agrees with" : "differs from");
    amble_world_destroy(server);
    amble_world_destroy(client);
    amble_level_destroy(level);
    return agree && corrections > 0 ? 0 : 1;
}
