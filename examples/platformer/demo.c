#include "demo.h"

#include <stdio.h>
#include <string.h>

// Keys to hold until something has happened: Left, Right, Up, jump, dash and grab.
static const struct leg {
    const char *keys;
    enum {
        TICKS,
        RIGHT_OF,
        LEFT_OF,
        ABOVE,
        LANDED,
        DEATHS
    } until;
    float value;
} route[] = {
    {"R", DEATHS, 1},
    // A jump, a jump with a dash, and the ladder.
    {"R", RIGHT_OF, 104},
    {"Rj", LANDED, 0},
    {"R", RIGHT_OF, 166},
    {"Rj", TICKS, 16},
    {"Rjd", LANDED, 0},
    {"R", RIGHT_OF, 293},
    {"U", ABOVE, 120.1f},
    // Over the spikes to the wall, up it, and down by the shelf.
    {"L", LEFT_OF, 240},
    {"Ljg", TICKS, 25},
    {"LUg", ABOVE, 80},
    {"L", LANDED, 0},
    {"L", LEFT_OF, 180},
    {"Lj", LANDED, 0},
    {"L", LEFT_OF, 116},
    {"Lj", LANDED, 0},
    {"L", LEFT_OF, 20},
    // A jump just after the lift has stopped, and one off the wall.
    {"", ABOVE, 88.1f},
    {"", TICKS, 4},
    {"Lj", ABOVE, 44},
    {"L", TICKS, 1},
    {"Rj", LANDED, 0},
    // The roof, with a slanting dash over the widest spikes.
    {"R", RIGHT_OF, 86},
    {"Rj", LANDED, 0},
    {"R", RIGHT_OF, 143},
    {"Rj", TICKS, 19},
    {"RUd", TICKS, 2},
    {"R", LANDED, 0},
    {"R", RIGHT_OF, 236},
    {"Rj", LANDED, 0},
    {"R", RIGHT_OF, 296},
};

enum {
    LEGS = sizeof route / sizeof route[0],
};

static bool is_over(const struct leg *leg, int ticks, const struct game *game) {
    switch (leg->until) {
    case RIGHT_OF:
        return game->view.feet.x > leg->value;
    case LEFT_OF:
        return game->view.feet.x < leg->value;
    case ABOVE:
        return game->view.feet.y < leg->value;
    case LANDED:
        return game->view.grounded;
    case DEATHS:
        return (float)game->deaths >= leg->value;
    default:
        return (float)ticks >= leg->value;
    }
}

struct controls demo_controls(struct demo *demo, const struct game *game) {
    if (demo->leg < LEGS && demo->ticks > 0 && is_over(&route[demo->leg], demo->ticks, game)) {
        demo->leg++;
        demo->ticks = 0;
    }
    demo->ticks++;
    demo->ladder_ticks += game->view.mode == AMBLE_MODE_CLIMB;
    const char *keys = demo->leg < LEGS ? route[demo->leg].keys : "";
    amble_vec2 move = {(float)((strchr(keys, 'R') != NULL) - (strchr(keys, 'L') != NULL)),
                       strchr(keys, 'U') != NULL ? -1.0f : 0.0f};
    return (struct controls){move, strchr(keys, 'j') != NULL, strchr(keys, 'd') != NULL, strchr(keys, 'g') != NULL};
}

void demo_hear(struct demo *demo, const amble_event *event) {
    demo->dashes += event->type == EVENT_DASHED;
    demo->boosts += event->type == EVENT_BOOSTED;
    demo->clings += event->type == EVENT_CLUNG;
    demo->wall_jumps += event->type == AMBLE_EVENT_WALL_JUMPED;
}

bool demo_passed(const struct demo *demo, const struct game *game) {
    printf("%s after %.1f s, on leg %d of %d: %d deaths, %d dashes, %d wall grabs, %d wall jumps, %d lift boosts, %d "
           "ticks on the ladder\n",
           game->won ? "won" : "lost", (double)game->seconds, demo->leg, LEGS, game->deaths, demo->dashes, demo->clings,
           demo->wall_jumps, demo->boosts, demo->ladder_ticks);
    return game->won && game->deaths == 1 && demo->dashes == 2 && demo->clings == 1 && demo->wall_jumps == 1 &&
           demo->boosts == 1 && demo->ladder_ticks > 45;
}
