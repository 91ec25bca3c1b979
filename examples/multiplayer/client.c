#include "client.h"

#include <string.h>

static void pose_others(struct client *client, struct glance glance) {
    for (int other = 0; other < PLAYERS && glance.from > 0; other++) {
        if (other != client->player) {
            amble_error error;
            require(amble_character_pose(
                        client->game.players[other], &client->sightings[glance.from % HISTORY].postures[other],
                        &client->sightings[glance.to % HISTORY].postures[other], glance.share, &error) == AMBLE_OK,
                    &error);
        }
    }
}

static void predict(struct client *client, int tick) {
    amble_character *hero = client->game.players[client->player];
    bool touched = game_touches_another(hero);
    game_obey(hero, &client->inputs[tick % HISTORY]);
    game_tick(&client->game, tick);
    client->touched[tick % HISTORY] = touched || game_touches_another(hero);
}

static void count_update(struct client *client, const struct update_head *head, bool differed) {
    bool disturbed = head->disturbed > client->acknowledged;
    for (int tick = client->acknowledged + 1; tick <= head->tick; tick++) {
        disturbed = disturbed || client->touched[tick % HISTORY];
    }
    struct tally *tally = disturbed ? &client->disturbed : &client->clean;
    tally->updates++;
    tally->mispredicted += differed;
}

static bool read_postures(struct sighting *sighting, const uint8_t *at, const uint8_t *end) {
    for (; at < end; at += 1 + *at) {
        amble_posture posture = amble_default_posture();
        if (*at >= end - at || amble_posture_decode(&posture, at + 1, *at, NULL) != AMBLE_OK ||
            posture.tag - 1 >= PLAYERS) {
            return false;
        }
        sighting->postures[posture.tag - 1] = posture;
    }
    return true;
}

void client_hear(struct client *client, const uint8_t *bytes, size_t count) {
    struct game *game = &client->game;
    struct update_head head;
    if (count < sizeof head + 2) {
        return;
    }
    memcpy(&head, bytes, sizeof head);
    const uint8_t *delta = bytes + sizeof head + 2;
    size_t length = delta[-2] | (size_t)delta[-1] << 8;
    struct sighting sighting = {.tick = head.tick};
    if (head.tick <= client->acknowledged || head.tick > client->tick || head.tick <= client->tick - HISTORY ||
        length > count - sizeof head - 2 || !read_postures(&sighting, delta + length, bytes + count)) {
        return;
    }
    // The checkpoint of that tick becomes the truth, and so a baseline for later deltas.
    amble_checkpoint *then = game->history[head.tick % HISTORY];
    amble_bool differed;
    if (amble_delta_apply(then, head.baseline > 0 ? game->history[head.baseline % HISTORY] : NULL, delta, length,
                          &differed, NULL) != AMBLE_OK) {
        return;
    }
    count_update(client, &head, differed);
    client->acknowledged = head.tick;
    client->sightings[head.tick % HISTORY] = sighting;
    if (differed) {
        amble_world_restore(game->world, then, NULL);
        for (int tick = head.tick + 1; tick <= client->tick; tick++) {
            pose_others(client, client->inputs[tick % HISTORY].glance);
            predict(client, tick);
        }
    }
}

// The updates on either side of that time. Past the last, the others wait there.
struct glance client_show(struct client *client, double shown) {
    struct glance glance = {client->acknowledged, client->acknowledged, 0};
    for (int tick = client->acknowledged; tick > 0 && tick > client->acknowledged - HISTORY && glance.from > shown;
         tick--) {
        if (client->sightings[tick % HISTORY].tick == tick) {
            glance.to = glance.from;
            glance.from = tick;
        }
    }
    if (glance.from < shown && shown < glance.to) {
        glance.share = (float)((shown - glance.from) / (glance.to - glance.from));
    } else if (shown >= glance.to) {
        glance.from = glance.to;
    }
    pose_others(client, glance);
    return glance;
}

struct report client_tick(struct client *client, struct input input) {
    input.tick = ++client->tick;
    client->inputs[input.tick % HISTORY] = input;
    predict(client, input.tick);
    struct report report = {.acknowledged = client->acknowledged};
    for (int i = 0; i < RESENT && i < input.tick; i++) {
        report.inputs[i] = client->inputs[(input.tick - i) % HISTORY];
    }
    return report;
}
