// The queue of events.
#include "world/world.h"

void amb_world_queue_event(amble_world *world, const amble_event *event) {
    uint32_t capacity = world->desc.max_events;
    if (world->event_count < capacity) {
        world->events[(world->first_event + world->event_count++) % capacity] = *event;
        world->queued_events++;
    } else {
        world->dropped_events++;
    }
}

void amb_world_drop_events_since(amble_world *world, uint64_t queued) {
    for (; world->queued_events > queued && world->event_count > 0; world->event_count--) {
        world->queued_events--;
    }
}

bool amble_world_next_event(amble_world *world, amble_event *event) {
    if (world->event_count == 0) {
        return false;
    }
    *event = world->events[world->first_event];
    world->first_event = (world->first_event + 1) % world->desc.max_events;
    world->event_count--;
    return true;
}

uint64_t amble_world_take_dropped_events(amble_world *world) {
    uint64_t dropped = world->dropped_events;
    world->dropped_events = 0;
    return dropped;
}

const char *amble_event_name(amble_event_type type) {
    static const char *const names[] = {"jumped",           "wall_jumped", "landed",     "footfall", "too_steep",
                                        "started_swimming", "left_water",  "out_of_air", "current",  "crushed",
                                        "entered",          "exited",      "grabbed"};
    return type < sizeof names / sizeof names[0] ? names[type] : "";
}
