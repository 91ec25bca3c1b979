// The tick's contacts as one sorted list of pairs, the callbacks that hear of them, and the queue of events.
#include "base/memory.h"
#include "math/vec.h"
#include "simulation/simulation.h"

#include <stdlib.h>

static amble_contact seen_by_other(amble_contact contact) {
    return (amble_contact){contact.other,   contact.entity, contact.at,     v3_plain(v3_neg(contact.normal)),
                           contact.impulse, contact.phase,  contact.trigger};
}

static void append_contact(struct engine_contacts *contacts, amble_contact contact) {
    amble_contact *items =
        amb_grow(contacts->allocator, contacts->items, &contacts->capacity, contacts->count + 1, sizeof contact);
    contacts->exhausted |= items == NULL;
    if (items != NULL) {
        contacts->items = items;
        items[contacts->count++] = contact;
    }
}

void amb_add_contact(struct engine_contacts *contacts, amble_contact contact) {
    if (contact.entity != 0 && contact.other != 0 && contact.entity != contact.other) {
        append_contact(contacts, contact.entity < contact.other ? contact : seen_by_other(contact));
    }
}

void amb_engine_contact(struct engine_contacts *contacts, const struct engine_contact *contact) {
    amb_add_contact(contacts, (amble_contact){contact->a, contact->b, contact->at, contact->normal, contact->impulse,
                                              AMBLE_CONTACT_BEGIN, false});
}

static int compare_pairs(const amble_contact *a, const amble_contact *b) {
    const uint64_t keys[][2] = {{a->entity, b->entity}, {a->other, b->other}, {a->trigger, b->trigger}};
    for (int i = 0; i < 3; i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return 0;
}

// A total order, since qsort is not stable. Within a pair, the hardest press comes first.
static int compare_contacts(const void *first, const void *second) {
    const amble_contact *a = first;
    const amble_contact *b = second;
    int order = compare_pairs(a, b);
    const double keys[][2] = {{a->phase, b->phase},
                              {(double)b->impulse, (double)a->impulse},
                              {a->at.x, b->at.x},
                              {a->at.y, b->at.y},
                              {a->at.z, b->at.z},
                              {(double)a->normal.x, (double)b->normal.x},
                              {(double)a->normal.y, (double)b->normal.y},
                              {(double)a->normal.z, (double)b->normal.z}};
    for (size_t i = 0; order == 0 && i < sizeof keys / sizeof keys[0]; i++) {
        order = (keys[i][0] > keys[i][1]) - (keys[i][0] < keys[i][1]);
    }
    return order;
}

static void sort_contacts(amble_contact *items, uint32_t count) {
    if (count > 1) {
        qsort(items, count, sizeof *items, compare_contacts);
    }
}

static void merge_pairs(struct engine_contacts *contacts) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < contacts->count; i++) {
        if (kept > 0 && compare_pairs(&contacts->items[kept - 1], &contacts->items[i]) == 0) {
            contacts->items[kept - 1].impulse += contacts->items[i].impulse;
        } else {
            contacts->items[kept++] = contacts->items[i];
        }
    }
    contacts->count = kept;
}

static void report_crossing(amble_simulation *simulation, const amble_contact *contact) {
    for (int side = 0; side < 2 && contact->trigger && contact->phase != AMBLE_CONTACT_STAY; side++) {
        struct entity *visitor = living_entity(simulation, side == 0 ? contact->entity : contact->other);
        const struct entity *trigger = entity_by_id(simulation, side == 0 ? contact->other : contact->entity);
        if (visitor != NULL && trigger != NULL && object_moves(visitor->object) && trigger->object->trigger != NULL) {
            amble_event event = {contact->phase == AMBLE_CONTACT_BEGIN ? AMBLE_EVENT_ENTERED : AMBLE_EVENT_EXITED,
                                 0,
                                 simulation->tick,
                                 visitor->id,
                                 contact->at,
                                 {trigger->id, AMBLE_SOURCE_TRIGGERS, 0}};
            amb_queue_event(simulation, &event);
        }
    }
}

// Whether the pair was still in touch when its tick ended.
static bool lasted(const struct engine_contacts *last, uint32_t index) {
    const amble_contact *contact = &last->items[index];
    return contact->phase != AMBLE_CONTACT_END &&
           (index + 1 == last->count || compare_pairs(contact, contact + 1) != 0);
}

// A contact arrives as a beginning, or as an end if it passed through a trigger and is out again.
void amb_finish_contacts(amble_simulation *simulation) {
    struct engine_contacts *now = &simulation->contacts;
    const struct engine_contacts *last = &simulation->last_contacts;
    sort_contacts(now->items, now->count);
    merge_pairs(now);
    uint32_t count = now->count;
    for (uint32_t i = 0, k = 0; i < count || k < last->count;) {
        if (k < last->count && !lasted(last, k)) {
            k++;
            continue;
        }
        int order = i == count ? 1 : -1;
        order = i < count && k < last->count ? compare_pairs(&now->items[i], &last->items[k]) : order;
        amble_contact contact = order > 0 ? last->items[k] : now->items[i];
        if (order == 0 && contact.phase != AMBLE_CONTACT_END) {
            now->items[i].phase = AMBLE_CONTACT_STAY;
        } else if (order > 0 || (order < 0 && contact.phase == AMBLE_CONTACT_END)) {
            contact.phase = order > 0 ? AMBLE_CONTACT_END : AMBLE_CONTACT_BEGIN;
            contact.impulse = 0;
            append_contact(now, contact);
        }
        i += order <= 0;
        k += order >= 0;
    }
    sort_contacts(now->items, now->count > count ? now->count : 0);
    for (uint32_t i = 0; i < now->count; i++) {
        report_crossing(simulation, &now->items[i]);
    }
}

// The last tick's list is done with by now, so it holds each listener's own view of this one.
void amb_call_listeners(amble_simulation *simulation) {
    struct engine_contacts *heard = &simulation->last_contacts;
    heard->count = 0;
    for (uint32_t i = 0; i < 2 * simulation->contacts.count; i++) {
        amble_contact contact = simulation->contacts.items[i / 2];
        contact = i % 2 == 0 ? contact : seen_by_other(contact);
        const struct entity *entity = living_entity(simulation, contact.entity);
        if (entity != NULL && entity->callback != NULL) {
            append_contact(heard, contact);
        }
    }
    sort_contacts(heard->items, heard->count);
    for (uint32_t i = 0; i < heard->count; i++) {
        const struct entity *entity = living_entity(simulation, heard->items[i].entity);
        if (entity != NULL && entity->callback != NULL) {
            entity->callback(entity->callback_user, simulation, &heard->items[i]);
        }
    }
}

const amble_contact *amble_simulation_contacts(const amble_simulation *simulation, uint32_t *count) {
    *count = simulation->contacts.count;
    return simulation->contacts.items;
}

amble_status amble_entity_listen(amble_simulation *simulation, amble_entity entity, amble_contact_callback *callback,
                                 void *user, amble_error *error) {
    struct entity *found = living_entity(simulation, entity);
    if (found == NULL) {
        return amb_fail(error, AMBLE_NOT_FOUND, "that entity is not there");
    }
    found->callback = callback;
    found->callback_user = user;
    return AMBLE_OK;
}

void amb_queue_event(amble_simulation *simulation, const amble_event *event) {
    struct entity *entity = entity_by_id(simulation, event->tag);
    if (entity != NULL) {
        entity->state.events |= event->type < AMBLE_EVENT_OWN ? 1U << event->type : 0U;
    }
    if (simulation->event_count < simulation->event_capacity) {
        simulation->events[(simulation->first_event + simulation->event_count++) % simulation->event_capacity] = *event;
    } else {
        simulation->dropped_events++;
    }
}

bool amble_simulation_next_event(amble_simulation *simulation, amble_event *event) {
    if (simulation->event_count == 0) {
        return false;
    }
    *event = simulation->events[simulation->first_event++];
    simulation->first_event %= simulation->event_capacity;
    simulation->event_count--;
    return true;
}

uint64_t amble_simulation_take_dropped_events(amble_simulation *simulation) {
    uint64_t dropped = simulation->dropped_events + amble_world_take_dropped_events(simulation->world);
    simulation->dropped_events = 0;
    return dropped;
}
