// What multiplayer costs: going back and playing again, and stepping one character of many.
#include "levels.h"
#include "race.h"

#include <amble/network.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define ROLLBACK_TICKS 8
#define ROLLBACK_TIMES 200
#define ROLLBACK_SPACING 3.0 // Metres between characters.
#define LONE_TICKS 20000

struct party {
    amble_world *world;
    amble_character **characters; // From the middle of their square.
    uint32_t count;
};

static bool party_open(struct party *party, amble_level *level, uint32_t count) {
    *party = (struct party){amble_world_create(NULL, NULL), calloc(count, sizeof(amble_character *)), count};
    bool made = party->world != NULL && party->characters != NULL &&
                amble_world_add_source(party->world, amble_level_source(level), NULL) == AMBLE_OK;
    uint32_t side = (uint32_t)ceil(sqrt(count));
    for (uint32_t i = 0; made && i < count; i++) {
        int column = (int)((i + side / 2) % side) - (int)(side / 2);
        int row = (int)((i / side + side / 2) % side) - (int)(side / 2);
        double x = ROLLBACK_SPACING * column;
        double z = ROLLBACK_SPACING * row;
        party->characters[i] =
            amble_character_create(party->world, NULL, (amble_point){x, hills_height(x, z), z}, NULL);
        made = party->characters[i] != NULL;
    }
    return made;
}

static void party_close(struct party *party) {
    amble_world_destroy(party->world);
    free(party->characters);
}

// Round and round its own place.
static void steer_round(amble_character *character, int tick) {
    static const amble_vec3 ways[] = {{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}};
    amble_intent intent = amble_default_intent();
    intent.move = ways[tick / 15 % 4];
    amble_character_steer(character, &intent, NULL);
}

// Saves after each tick if there is a history.
static void play_stretch(const struct party *party, int first, amble_checkpoint *const *history) {
    for (int tick = 0; tick < ROLLBACK_TICKS; tick++) {
        for (uint32_t i = 0; i < party->count; i++) {
            steer_round(party->characters[i], first + tick + (int)i);
        }
        amble_world_step(party->world, BENCH_DT, NULL);
        if (history != NULL) {
            amble_world_save(party->world, history[tick + 1], NULL);
        }
    }
}

// Seconds for each stretch: as it is first played, and when it is gone back over.
static bool time_rollback(amble_level *level, double *plain, double *again) {
    struct party party;
    amble_checkpoint *history[ROLLBACK_TICKS + 1] = {0};
    bool made = party_open(&party, level, 16);
    for (int i = 0; i <= ROLLBACK_TICKS && made; i++) {
        history[i] = amble_checkpoint_create(party.world, NULL);
        made = history[i] != NULL;
    }
    *plain = *again = 0;
    for (int i = 0; i < ROLLBACK_TIMES && made; i++) {
        amble_world_save(party.world, history[0], NULL);
        double start = seconds_now();
        play_stretch(&party, i * ROLLBACK_TICKS, NULL);
        double middle = seconds_now();
        amble_world_restore(party.world, history[0], NULL);
        play_stretch(&party, i * ROLLBACK_TICKS, history);
        *again += (seconds_now() - middle) / ROLLBACK_TIMES;
        *plain += (middle - start) / ROLLBACK_TIMES;
    }
    for (int i = 0; i <= ROLLBACK_TICKS; i++) {
        amble_checkpoint_destroy(history[i]);
    }
    party_close(&party);
    return made;
}

static bool time_lone_step(amble_level *level, uint32_t count, double *seconds) {
    struct party party;
    bool made = party_open(&party, level, count);
    double start = seconds_now();
    for (int tick = 0; tick < LONE_TICKS && made; tick++) {
        steer_round(party.characters[0], tick);
        amble_character_step(party.characters[0], BENCH_DT, NULL);
    }
    *seconds = (seconds_now() - start) / LONE_TICKS;
    party_close(&party);
    return made;
}

// Seconds for a step of 1,000 that walk, or that are remote.
static bool time_party(amble_level *level, bool remote, double *seconds) {
    struct party party;
    bool made = party_open(&party, level, 1000);
    for (uint32_t i = 0; i < party.count && made && remote; i++) {
        amble_posture posture = amble_default_posture();
        posture.feet = amble_character_view(party.characters[i]).feet;
        made = amble_character_pose(party.characters[i], &posture, NULL, 0, NULL) == AMBLE_OK;
    }
    for (int stretch = 0; stretch < 2 && made; stretch++) {
        double start = seconds_now();
        play_stretch(&party, stretch * ROLLBACK_TICKS, NULL);
        *seconds = (seconds_now() - start) / ROLLBACK_TICKS;
    }
    party_close(&party);
    return made;
}

bool run_rollback(uint32_t rounds) {
    static const char *const names[] = {"8 ticks of 16 players",     "going back, and saving each again",
                                        "stepping one among 10",     "stepping one among 10,000",
                                        "a step of 1,000 that walk", "a step of 1,000 that are remote"};
    struct made_level hills = make_hills(320, 1);
    amble_mesh_desc mesh = made_level_mesh(&hills);
    amble_level *level = level_of_mesh(&mesh, NULL);
    double times[6][MOST_ROUNDS];
    bool done = level != NULL;
    for (uint32_t i = 0; i < rounds && done; i++) {
        done = time_rollback(level, &times[0][i], &times[1][i]) && time_lone_step(level, 10, &times[2][i]) &&
               time_lone_step(level, 10000, &times[3][i]) && time_party(level, false, &times[4][i]) &&
               time_party(level, true, &times[5][i]);
    }
    printf("\n%-40s %9s %15s %s\n", "Multiplayer, on hills", "us", "range", "times the row above");
    for (int i = 0; i < 6 && done; i++) {
        struct figure_of_merit time = summarise(times[i], rounds);
        printf("%-40s %9.3f %7.2f-%-7.2f", names[i], 1e6 * time.median, 1e6 * time.least, 1e6 * time.most);
        printf(i % 2 == 1 ? " %.2f\n" : "\n", time.median / summarise(times[i - i % 2], rounds).median);
    }
    amble_level_destroy(level);
    made_level_release(&hills);
    return done;
}
