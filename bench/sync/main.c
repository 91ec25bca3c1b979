// What an adapter's sync costs among few fixed shapes and among many.
#include "sync.h"

#include <stdio.h>
#include <time.h>

#define FEW 500
#define MANY 50000
#define TICKS 20
#define SYNCS 500 // Timed together after each tick, since one is shorter than the clock's own cost.

static double seconds_now(void) {
    struct timespec now;
    (void)timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

// Microseconds, on the best of the ticks. Negative if the character did not stand on the boxes.
static double time_sync(const struct sync_engine *engine, int boxes) {
    amble_world *world = amble_world_create(NULL, NULL);
    amble_world_add_source(world, engine->open(boxes), NULL);
    engine->sync();
    amble_character_desc desc = amble_default_character();
    desc.kind = AMBLE_KIND_2D;
    amble_character *hero = amble_character_create(world, &desc, (amble_point){5, 0, 0}, NULL);
    engine->add_character(hero);
    double best = 1;
    for (int tick = 0; tick < TICKS; tick++) {
        double start = seconds_now();
        for (int i = 0; i < SYNCS; i++) {
            engine->sync();
        }
        double each = (seconds_now() - start) / SYNCS;
        best = tick > 0 && each < best ? each : best;
        amble_world_step(world, SYNC_DT, NULL);
        engine->step();
    }
    bool stood = amble_character_view(hero).grounded;
    engine->close();
    amble_world_destroy(world);
    return stood ? 1e6 * best : -1;
}

int main(void) {
    const struct sync_engine *engines[] = {SYNC_ENGINES NULL};
    printf("| A sync, in µs | %d fixed shapes | %d | Ratio |\n|---|---|---|---|\n", FEW, MANY);
    for (const struct sync_engine **engine = engines; *engine != NULL; engine++) {
        double few = time_sync(*engine, FEW);
        double many = time_sync(*engine, MANY);
        if (few < 0 || many < 0) {
            printf("%s: the character fell\n", (*engine)->name);
            return 1;
        }
        printf("| %s | %.2f | %.2f | %.2f |\n", (*engine)->name, few, many, many / few);
    }
    return 0;
}
