// The characters' capsules in the engine.
#include "box.h"

uint64_t amb_box_add_character(struct box_adapter *adapter, amble_character *character, amble_error *error) {
    struct adapter_capsule capsule = adapter_capsule_of(character);
    uint64_t shape = adapter->engine->make_capsule(adapter, &capsule);
    struct box_note *note = amb_box_insert(&adapter->characters, shape);
    if (note == NULL) {
        adapter->engine->destroy_capsule(shape);
        adapter_fail(error, AMBLE_NO_MEMORY, "out of memory");
        return 0;
    }
    note->character = character;
    note->capsule = capsule;
    adapter->engine->place_capsule(shape, &capsule, true);
    return shape;
}

void amb_box_remove_character(struct box_adapter *adapter, const amble_character *character) {
    for (uint32_t i = adapter->characters.count; i-- > 0;) {
        if (adapter->characters.items[i].character == character) {
            adapter->engine->destroy_capsule(adapter->characters.items[i].shape);
            amb_box_erase(&adapter->characters, &adapter->characters.items[i]);
        }
    }
}

amble_character *amb_box_character(const struct box_adapter *adapter, uint64_t shape) {
    const struct box_note *note = amb_box_find(&adapter->characters, shape);
    return note != NULL ? note->character : NULL;
}

void amb_box_before_step(struct box_adapter *adapter) {
    for (uint32_t i = 0; i < adapter->characters.count; i++) {
        struct box_note *note = &adapter->characters.items[i];
        struct adapter_capsule before = note->capsule;
        note->capsule = adapter_capsule_of(note->character);
        adapter->engine->place_capsule(note->shape, &note->capsule,
                                       note->capsule.radius != before.radius ||
                                           note->capsule.half_height != before.half_height ||
                                           note->capsule.mass != before.mass);
    }
}

amble_status amb_box_after_step(struct box_adapter *adapter, amble_error *error) {
    amble_status status = AMBLE_OK;
    for (uint32_t i = 0; i < adapter->characters.count; i++) {
        const struct box_note *note = &adapter->characters.items[i];
        amble_body body = amble_default_body();
        if (adapter->engine->read(adapter, note->shape, &body)) {
            amble_status followed = adapter_follow(note->character, &note->capsule, body.pose.position, body.velocity,
                                                   status == AMBLE_OK ? error : NULL);
            status = status == AMBLE_OK ? followed : status;
        }
    }
    amb_box_before_step(adapter);
    return status;
}
