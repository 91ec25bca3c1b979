// The characters' capsules in the engine.
#include "box.h"

uint64_t amb_box_add_character(struct box_adapter *adapter, amble_character *character, amble_error *error) {
    struct adapter_capsule capsule = adapter_capsule_of(character);
    uint64_t shape = adapter->engine->make_capsule(adapter, &capsule);
    if (shape == 0) {
        adapter_fail(error, AMBLE_INVALID, "the engine cannot make a shape of the character's hull");
        return 0;
    }
    struct box_note *note = amb_box_insert(&adapter->characters, adapter->engine->body(shape));
    if (note == NULL) {
        adapter->engine->destroy_body(adapter->engine->body(shape));
        adapter_fail(error, AMBLE_NO_MEMORY, "out of memory");
        return 0;
    }
    note->character = character;
    note->shape = shape;
    note->capsule = capsule;
    note->joints = (struct box_joints){0};
    adapter->engine->place_capsule(shape, &capsule, false);
    return shape;
}

void amb_box_remove_character(struct box_adapter *adapter, const amble_character *character) {
    for (uint32_t i = adapter->characters.count; i-- > 0;) {
        if (adapter->characters.items[i].character == character) {
            adapter->engine->destroy_body(adapter->characters.items[i].id);
            amb_box_erase(&adapter->characters, &adapter->characters.items[i]);
        }
    }
}

amble_character *amb_box_character(const struct box_adapter *adapter, uint64_t shape) {
    const struct box_note *note = amb_box_find(&adapter->characters, adapter->engine->body(shape));
    return note != NULL ? note->character : NULL;
}

static void put_back(const struct box_adapter *adapter, struct box_note *note, float dt) {
    bool reshaped = adapter_update_capsule(&note->capsule, note->character);
    adapter_rewind(&note->capsule, dt);
    adapter->engine->place_capsule(note->shape, &note->capsule, reshaped);
}

void amb_box_before_step(struct box_adapter *adapter) {
    for (uint32_t i = 0; i < adapter->characters.count; i++) {
        struct box_note *note = &adapter->characters.items[i];
        amble_vec3 last_velocity = note->capsule.velocity;
        if (note->joints.mover != 0) {
            continue;
        }
        put_back(adapter, note, adapter->dt);
        if (adapter->engine->join != NULL && note->capsule.is_mover && note->capsule.is_solid) {
            adapter->engine->join(adapter, note, last_velocity);
        }
    }
}

amble_status amb_box_after_step(struct box_adapter *adapter, amble_error *error) {
    amble_status status = AMBLE_OK;
    for (uint32_t i = 0; i < adapter->characters.count; i++) {
        struct box_note *note = &adapter->characters.items[i];
        amble_body body = amble_default_body();
        if (adapter->engine->unjoin != NULL) {
            adapter->engine->unjoin(note);
        }
        if (adapter->engine->read(adapter, note->shape, &body)) {
            amble_status followed = adapter_follow(note->character, &note->capsule, body.pose.position, body.velocity,
                                                   status == AMBLE_OK ? error : NULL);
            status = status == AMBLE_OK ? followed : status;
        }
        put_back(adapter, note, 0);
    }
    return status;
}
