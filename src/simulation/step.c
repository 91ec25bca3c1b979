// The simulation's tick, and the loop that feeds it with frame time.
#include "math/pose.h"
#include "math/wide.h"
#include "simulation/simulation.h"
#include "simulation/trace.h"

#include <stdio.h>

// A tick goes on after a failure, and reports the first.
struct first_failure {
    amble_error first, latest;
};

static void note_status(struct first_failure *failure, amble_status status) {
    if (status != AMBLE_OK && failure->first.status == AMBLE_OK) {
        failure->first = failure->latest;
    }
}

static uint32_t first_command_at(const amble_inputs *inputs, uint64_t tick) {
    uint32_t low = 0;
    for (uint32_t high = inputs->command_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        low = inputs->commands[middle].tick < tick ? middle + 1 : low;
        high = inputs->commands[middle].tick < tick ? high : middle;
    }
    return low;
}

static void play_inputs(amble_simulation *simulation, struct first_failure *failure) {
    const amble_inputs *inputs = simulation->inputs;
    for (uint32_t i = inputs != NULL ? first_command_at(inputs, simulation->tick) : 0;
         inputs != NULL && i < inputs->command_count && inputs->commands[i].tick == simulation->tick; i++) {
        const struct scene_command *command = &inputs->commands[i];
        amble_status status = amb_run_command(simulation, command, &failure->latest);
        if (status == AMBLE_NO_MEMORY) {
            note_status(failure, status);
        } else if (status != AMBLE_OK && simulation->desc.report != NULL) {
            char message[400];
            (void)snprintf(message, sizeof message, "%s was refused on tick %u: %s",
                           amb_command_spellings[command->kind].key, (unsigned)command->tick, failure->latest.message);
            simulation->desc.report(
                simulation->desc.report_user,
                &(amble_finding){inputs->path, message, command->place.line, command->place.column, true});
        }
    }
}

static void move_bodies(amble_simulation *simulation, float dt, struct first_failure *failure) {
    const struct engine *engine = simulation->engine;
    for (uint32_t i = 0; i < simulation->active.count; i++) {
        struct entity *entity = simulation->active.items[i];
        struct entity_state *state = &entity->state;
        state->previous = state->pose;
        state->events = 0;
        amble_body_kind kind = entity->body.object != NULL ? entity->object->body->kind : AMBLE_BODY_FIXED;
        if (kind == AMBLE_BODY_KINEMATIC) {
            amb_move_kinematic(simulation, entity);
            note_status(failure,
                        engine->move_body(simulation->engine_self, &entity->body, state->pose, dt, &failure->latest));
        } else if (kind == AMBLE_BODY_DYNAMIC) {
            engine->set_body_gravity(simulation->engine_self, &entity->body,
                                     amble_world_gravity_at(simulation->world, state->pose.position));
        }
        bool has_field = entity->object->gravity != NULL || entity->object->water != NULL;
        simulation->stale_fields |= has_field && entity_moves(entity);
    }
}

static void note_touches(amble_simulation *simulation, const struct entity *entity) {
    uint32_t count = 0;
    const amble_touch *touches = amble_character_touches(entity->actor.character, &count);
    for (const amble_touch *touch = touches; touch < touches + count; touch++) {
        amb_add_contact(&simulation->contacts,
                        (amble_contact){entity->id, amble_simulation_entity_of(simulation, touch->surface), touch->at,
                                        touch->normal, touch->impulse, AMBLE_CONTACT_BEGIN, false});
    }
}

static void read_back(amble_simulation *simulation, float dt, struct first_failure *failure) {
    for (uint32_t i = 0; i < simulation->active.count; i++) {
        struct entity *entity = simulation->active.items[i];
        if (entity->actor.character != NULL) {
            amb_entity_read_character(entity);
            note_touches(simulation, entity);
        } else if (entity->body.object != NULL && entity->object->body->kind == AMBLE_BODY_DYNAMIC) {
            struct engine_motion motion;
            simulation->engine->read_body(simulation->engine_self, &entity->body, dt, &motion);
            if (!pose_valid(&motion.pose) || !v3_finite(motion.velocity) || !v3_finite(motion.spin)) {
                note_status(failure, amb_fail(&failure->latest, AMBLE_INVALID,
                                              "the engine has thrown \"%s\" out of range", entity->name));
                continue;
            }
            entity->state.pose = motion.pose;
            entity->state.velocity = motion.velocity;
            entity->state.spin = motion.spin;
        }
    }
}

static void carry_passengers(amble_simulation *simulation) {
    for (uint32_t i = 0; i < simulation->active.count; i++) {
        struct entity *entity = simulation->active.items[i];
        const struct entity *carrier = entity->state.alive ? living_entity(simulation, entity->state.carrier) : NULL;
        if (carrier != NULL && entity->actor.character != NULL) {
            const amble_pose *seat = &entity->state.start;
            amble_pose pose = {amb_pose_to_world(&carrier->state.pose, seat->position),
                               quat_mul(carrier->state.pose.rotation, seat->rotation)};
            amble_character_carry(entity->actor.character, pose, NULL);
            amb_entity_read_character(entity);
        }
    }
}

static void call_back(amble_simulation *simulation) {
    simulation->busy = true;
    amb_call_listeners(simulation);
    if (simulation->desc.after_tick != NULL) {
        simulation->desc.after_tick(simulation->desc.after_tick_user, simulation);
    }
    simulation->busy = false;
}

amble_status amble_simulation_step(amble_simulation *simulation, amble_error *error) {
    if (simulation->busy) {
        return amb_fail(error, AMBLE_INVALID, "a callback cannot step its own simulation");
    }
    const struct engine *engine = simulation->engine;
    float dt = (float)(1 / simulation->scene->rate);
    struct first_failure failure = {0};
    struct engine_contacts spare = simulation->last_contacts;
    simulation->last_contacts = simulation->contacts;
    simulation->contacts = (struct engine_contacts){spare.allocator, spare.items, 0, spare.capacity, false};

    play_inputs(simulation, &failure);
    note_status(&failure, amb_simulation_refresh(simulation, &failure.latest));
    move_bodies(simulation, dt, &failure);
    note_status(&failure, amb_simulation_refresh(simulation, &failure.latest));
    note_status(&failure, engine->begin_tick(simulation->engine_self, dt, &failure.latest));
    note_status(&failure, amble_world_step(simulation->world, dt, &failure.latest));
    if (engine->step != NULL) {
        note_status(&failure, engine->step(simulation->engine_self, dt, &simulation->contacts, &failure.latest));
        simulation->stale_source = true;
    }
    simulation->tick++;
    read_back(simulation, dt, &failure);
    carry_passengers(simulation);
    for (amble_event event; amble_world_next_event(simulation->world, &event);) {
        amb_queue_event(simulation, &event);
    }
    amb_sense_triggers(simulation);
    amb_finish_contacts(simulation);
    amb_fingerprint_rows(simulation);
    amb_record_row(simulation);
    note_status(&failure, amb_simulation_refresh(simulation, &failure.latest));
    call_back(simulation);

    if (simulation->contacts.exhausted || simulation->last_contacts.exhausted) {
        note_status(&failure, amb_fail(&failure.latest, AMBLE_NO_MEMORY, "out of memory for the contacts"));
    }
    if (failure.first.status != AMBLE_OK) {
        return amb_fail(error, failure.first.status, "tick %llu: %s", (unsigned long long)simulation->tick,
                        failure.first.message);
    }
    return AMBLE_OK;
}

amble_status amble_simulation_advance(amble_simulation *simulation, double seconds, amble_error *error) {
    if (!(seconds >= 0 && seconds <= 1e9) || simulation->busy) {
        return amb_fail(error, AMBLE_INVALID,
                        simulation->busy ? "a callback cannot advance its own simulation"
                                         : "seconds must be finite and not negative");
    }
    // Sixty frames of a sixtieth must be sixty ticks, however their sum rounds.
    double ticks = simulation->remainder + seconds * simulation->scene->rate;
    int64_t due = floor_d(ticks + 1e-9);
    simulation->remainder = ticks > (double)due ? ticks - (double)due : 0;
    amble_status status = AMBLE_OK;
    for (int64_t i = 0; i < due && i < simulation->desc.max_catch_up && status == AMBLE_OK; i++) {
        status = amble_simulation_step(simulation, error);
    }
    return status;
}
