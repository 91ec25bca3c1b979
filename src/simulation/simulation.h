// A simulation's own data.
#ifndef AMB_SIMULATION_SIMULATION_H
#define AMB_SIMULATION_SIMULATION_H

#include "geometry/box_tree.h"
#include "math/wide.h"
#include "scene/text.h"
#include "simulation/engine.h"

#include <amble/simulation.h>

#define SIMULATION_MAX_ENTITIES 4000000u

// Metres between the shapes in the level of triggers, so that a query of one gathers few others.
#define SIMULATION_TRIGGER_SPACING 4096.0

// What the game has asked of a kinematic body.
struct entity_drive {
    amble_pose target;         // If it is sent: where the coming tick ends.
    amble_vec3 velocity, spin; // If it has its own motion: in place of the scene's, and of its path.
    bool is_sent, has_own_motion;
};

// What a snapshot holds of an entity, besides its character.
struct entity_state {
    amble_pose pose;
    amble_pose previous; // Before the last tick.
    amble_pose start;    // Where a kinematic body's motion began, or where a character is on its carrier.
    uint64_t start_tick;
    amble_entity carrier;
    amble_vec3 velocity, spin;
    uint32_t events; // A bit for each type, from the last tick.
    bool alive;
    struct entity_drive drive;
};

struct entity {
    amble_entity id; // Its index, plus 1.
    const struct scene_object *object;
    const char *name;
    struct entity_state state;
    struct engine_body body;
    struct engine_character actor;
    struct scene_hinge hinge;
    uint64_t trigger; // In the level of triggers.
    amble_contact_callback *callback;
    void *callback_user;
    bool listed; // In `active`.
};

// A list of entities in order of id.
struct entity_list {
    struct entity **items;
    uint32_t count, capacity;
};

struct engine_contacts {
    const amble_allocator *allocator;
    amble_contact *items;
    uint32_t count, capacity;
    bool exhausted;
};

struct recorder {
    struct arena arena; // The commands' texts and settings.
    struct scene_command *commands;
    uint64_t *fingerprints;
    uint32_t command_count, command_capacity, row_capacity;
    uint32_t known_commands, known_rows; // How far the two still hold after going back, until something new happens.
    const char *fault;                   // Why there is no recording to give, or NULL.
    struct text text;
};

struct amble_simulation {
    const amble_scene *scene;
    amble_simulation_desc desc;
    amble_allocator allocator;
    const struct engine *engine;
    void *engine_self;
    amble_world *world;

    struct entity_list entities;
    struct entity_list active;   // Those that can move, or are not as the scene has them.
    struct entity_list triggers; // Living or not, as are these:
    struct entity_list fields;   // sources of gravity and bodies of water.
    bool stale_source, stale_fields;
    amble_gravity *gravities; // Room to list them in, and the waters after them.
    uint32_t field_capacity;
    amble_level *trigger_level;
    amble_world *trigger_world;
    amble_mesh **trigger_meshes;
    struct box_tree visitors; // Places in `active`, for one tick.

    uint64_t tick, fingerprint;
    double remainder; // Of frame time, in ticks.
    bool busy;        // In a callback.
    const amble_inputs *inputs;
    struct engine_contacts contacts, last_contacts;
    struct recorder recorder;

    amble_event *events; // A ring.
    uint32_t event_capacity, first_event, event_count;
    uint64_t dropped_events;
};

static inline struct entity *entity_by_id(const amble_simulation *simulation, amble_entity id) {
    return id >= 1 && id <= simulation->entities.count ? simulation->entities.items[id - 1] : NULL;
}

static inline struct entity *living_entity(const amble_simulation *simulation, amble_entity id) {
    struct entity *entity = entity_by_id(simulation, id);
    return entity != NULL && entity->state.alive ? entity : NULL;
}

// The game may have made a character of an object that the scene leaves still.
static inline bool entity_moves(const struct entity *entity) {
    return entity->actor.character != NULL || object_moves(entity->object);
}

// entities.c
struct entity *amb_entity_create(amble_simulation *simulation, const struct scene_object *object, amble_error *error);
void amb_entity_destroy_last(amble_simulation *simulation);
amble_status amb_entity_build(amble_simulation *simulation, struct entity *entity, amble_pose pose, amble_error *error);
void amb_entity_unbuild(amble_simulation *simulation, struct entity *entity);
amble_status amb_entity_add_character(amble_simulation *simulation, struct entity *entity,
                                      const amble_character_desc *given, amble_error *error);
void amb_entity_remove_character(amble_simulation *simulation, struct entity *entity);
amble_status amb_entity_activate(amble_simulation *simulation, struct entity *entity, amble_error *error);
amble_status amb_entity_teleport(amble_simulation *simulation, struct entity *entity, amble_pose pose,
                                 amble_error *error);
void amb_entity_read_character(struct entity *entity);
amble_status amb_simulation_refresh(amble_simulation *simulation, amble_error *error); // Before the world is used.

// commands.c
amble_status amb_run_command(amble_simulation *simulation, const struct scene_command *command, amble_error *error);
amble_status amb_command_pose(const struct scene_command *command, amble_pose *pose, amble_error *error);

// drive.c
amble_status amb_drive_body(amble_simulation *simulation, struct entity *entity, const struct scene_command *command,
                            amble_error *error);
amble_status amb_check_motion(wide3 velocity, wide3 degrees, amble_error *error);
void amb_move_kinematic(const amble_simulation *simulation, struct entity *entity); // To where the coming tick ends.

// contacts.c and triggers.c
void amb_sense_triggers(amble_simulation *simulation);
bool amb_trigger_holds(const amble_simulation *simulation, struct entity *trigger, const amble_character *character);
void amb_finish_contacts(amble_simulation *simulation);
void amb_call_listeners(amble_simulation *simulation);
void amb_queue_event(amble_simulation *simulation, const amble_event *event);
void amb_add_contact(struct engine_contacts *contacts, amble_contact contact);

// recorder.c
void amb_record_command(amble_simulation *simulation, const struct scene_command *command);
void amb_record_row(amble_simulation *simulation);
void amb_recorder_go_to(amble_simulation *simulation, uint32_t command_count);
void amb_recorder_release(amble_simulation *simulation);

#endif
