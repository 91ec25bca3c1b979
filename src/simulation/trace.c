#include "simulation/trace.h"

#include "base/bytes.h"
#include "math/pose.h"
#include "simulation/simulation.h"

static struct trace_row row_of(const amble_simulation *simulation, const struct entity *entity) {
    const struct entity_state *state = &entity->state;
    struct trace_row row = {entity->id,
                            entity->name,
                            "body",
                            "",
                            state->pose.position,
                            state->velocity,
                            .events = state->events,
                            .units = simulation->scene->units};
    if (entity->actor.character == NULL) {
        row.up = quat_rotate(state->pose.rotation, v3(0, 1, 0));
    } else {
        amble_view view = amble_character_view(entity->actor.character);
        const struct entity *ground = entity_by_id(simulation, amble_simulation_entity_of(simulation, view.ground));
        row.mode = amble_mode_name(view.mode);
        row.ground = ground != NULL ? ground->name : "";
        row.up = view.up;
        row.wall = view.on_wall;
    }
    row.velocity = v3_plain(row.velocity);
    row.up = v3_plain(row.up);
    return row;
}

bool amb_next_trace_row(const amble_simulation *simulation, uint32_t *cursor, struct trace_row *row) {
    while (*cursor < simulation->active.count) {
        const struct entity *entity = simulation->active.items[(*cursor)++];
        if (entity->state.alive && entity_moves(entity)) {
            *row = row_of(simulation, entity);
            return true;
        }
    }
    return false;
}

void amb_fingerprint_rows(amble_simulation *simulation) {
    uint64_t hash = simulation->fingerprint;
    struct trace_row row;
    for (uint32_t cursor = 0; amb_next_trace_row(simulation, &cursor, &row);) {
        // The mode tells of a grab already, and a mantle that 0.1 recorded gave no event.
        uint32_t events = row.events & ~(1U << AMBLE_EVENT_GRABBED);
        struct {
            uint64_t tick;
            amble_point at;
            amble_vec3 velocity, up;
            uint32_t wall, events;
        } numbers = {simulation->tick, row.at, row.velocity, row.up, row.wall, events};
        uint8_t bytes[sizeof numbers];
        bytes_put_words(bytes, &numbers, sizeof numbers.tick + sizeof numbers.at, sizeof numbers);
        hash = bytes_hash(hash, bytes, sizeof bytes);
        const char *const words[] = {row.name, row.mode, row.ground};
        for (int i = 0; i < 3; i++) {
            hash = bytes_hash(hash, words[i], strlen(words[i]) + 1);
        }
    }
    simulation->fingerprint = hash;
}
