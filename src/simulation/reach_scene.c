// A search of a scene: its objects as goals, its kinematic bodies on a clock, and its routes as recordings.
#include "base/memory.h"
#include "math/pose.h"
#include "reach/reach.h"
#include "scene/outline.h"
#include "simulation/simulation.h"

// Metres from a point at which the feet have reached it. Traces and files round, so it is a little under a half.
#define QUEST_NEAR 0.495

// In the character's heights: how far from every object it has left the map.
#define QUEST_MARGIN 3.0

// Seconds: how long a body that never comes back is followed, and the longest period that is waited through.
#define QUEST_HORIZON 60.0
#define QUEST_LONGEST_PERIOD 600.0

#define QUEST_MOST_CELLS 4.5e6

struct quest {
    amble_allocator allocator;
    const amble_scene *scene;
    amble_scene plain; // The same, without what a search cannot take back.
    amble_character_desc character;
    amble_point from, to;
    bool has_character, has_from;
    uint32_t object; // Whose goal stands in for the quest's own, or SCENE_NONE.

    amble_simulation **simulations; // One for each worker, or one for all if none of them changes it.
    const amble_world **worlds;
    uint32_t simulation_count;
    amble_bounds *goals;
    amble_reach_path *paths;
    amble_simulation *recorder;
};

void amble_quest_init(amble_quest *quest, uint32_t size) {
    amb_write_sized(quest, size, &(amble_quest){0}, sizeof *quest);
}

static void release_quest(void *owner) {
    struct quest *quest = owner;
    amble_allocator allocator = quest->allocator;
    for (uint32_t i = 0; i < quest->simulation_count; i++) {
        amble_simulation_destroy(quest->simulations[i]);
    }
    amble_simulation_destroy(quest->recorder);
    void *blocks[] = {quest->plain.objects, quest->simulations, (void *)quest->worlds,
                      quest->goals,         quest->paths,       quest};
    for (size_t i = 0; i < sizeof blocks / sizeof blocks[0]; i++) {
        amb_release(&allocator, blocks[i]);
    }
}

static bool is_left_out(const amble_scene *scene, uint32_t index) {
    const struct scene_object *object = &scene->objects[index];
    return (object->character != NULL && index != scene->first_character) ||
           (object->body != NULL && object->body->kind == AMBLE_BODY_DYNAMIC);
}

static bool travels(const struct scene_object *object) {
    const struct scene_body *body = object->body;
    return body != NULL && body->kind == AMBLE_BODY_KINEMATIC &&
           (object->path != NULL || !v3_is_zero(body->velocity) || !v3_is_zero(body->spin));
}

// A search and a recording must set out alike, so both come through here.
static amble_simulation *set_out(const struct quest *quest, const amble_scene *scene, bool records,
                                 amble_error *error) {
    amble_world_desc world = amble_default_world();
    world.allocator = quest->allocator;
    amble_simulation_desc desc = amble_default_simulation();
    desc.world = &world;
    desc.record = records;
    amble_simulation *simulation = amble_simulation_create(scene, &desc, error);
    if (simulation == NULL) {
        return NULL;
    }
    amble_simulation_set_inputs(simulation, NULL);
    amble_entity player = scene->first_character + 1;
    amble_status status = AMBLE_OK;
    for (uint32_t i = 0; i < scene->object_count && status == AMBLE_OK; i++) {
        status = is_left_out(quest->scene, i) ? amble_entity_remove(simulation, i + 1, error) : status;
    }
    if (status == AMBLE_OK && quest->has_from) {
        const double from[] = {quest->from.x, quest->from.y, quest->from.z};
        status = amble_entity_command(simulation, player, "teleport", from, 3, NULL, error);
    }
    if (status == AMBLE_OK && quest->has_character) {
        status = amble_entity_configure(simulation, player, &quest->character, error);
    }
    if (status != AMBLE_OK || amb_simulation_refresh(simulation, error) != AMBLE_OK) {
        amble_simulation_destroy(simulation);
        return NULL;
    }
    return simulation;
}

static amble_simulation *simulation_of(const struct quest *quest, uint32_t worker) {
    return quest->simulations[worker < quest->simulation_count ? worker : 0];
}

// The simulation's `tick` is the one that its bodies are ready to take next.
static void wind_scene(void *user, uint32_t worker, uint32_t tick) {
    amble_simulation *simulation = simulation_of(user, worker);
    const struct engine *engine = simulation->engine;
    float dt = (float)(1 / simulation->scene->rate);
    bool follows_on = simulation->tick == tick;
    if (simulation->tick == tick + (uint64_t)1) {
        return;
    }
    for (uint32_t i = 0; i < simulation->active.count; i++) {
        struct entity *entity = simulation->active.items[i];
        if (!travels(entity->object)) {
            continue;
        }
        if (!follows_on) {
            entity->state.pose = entity->state.start;
            if (tick > 0) {
                simulation->tick = tick - 1;
                amb_move_kinematic(simulation, entity);
            }
            engine->teleport_body(simulation->engine_self, &entity->body, entity->state.pose, NULL);
        }
        simulation->tick = tick;
        entity->state.previous = entity->state.pose;
        amb_move_kinematic(simulation, entity);
        engine->move_body(simulation->engine_self, &entity->body, entity->state.pose, dt, NULL);
        simulation->stale_fields |= entity->object->gravity != NULL || entity->object->water != NULL;
    }
    amb_simulation_refresh(simulation, NULL);
    engine->begin_tick(simulation->engine_self, dt, NULL);
    simulation->tick = tick + (uint64_t)1;
}

static bool judge_object(void *user, uint32_t worker, uint32_t goal, const amble_character *character) {
    const struct quest *quest = user;
    const amble_simulation *simulation = simulation_of(quest, worker);
    const struct character_state *state = &character->state;
    if (goal == quest->scene->object_count) {
        return w3_length(w3_sub(state->motion.feet, quest->to)) <= QUEST_NEAR &&
               (quest->object == SCENE_NONE || judge_object(user, worker, quest->object, character));
    }
    struct entity *entity = simulation->entities.items[goal];
    if (!entity->state.alive) {
        return false;
    }
    if (entity->object->trigger != NULL) {
        return amb_trigger_holds(simulation, entity, character);
    }
    if (entity->object->body != NULL) {
        return (state->mode == AMBLE_MODE_GROUND || state->mode == AMBLE_MODE_CLIMB) &&
               amble_simulation_entity_of(simulation, state->motion.ground) == entity->id;
    }
    return w3_length(w3_sub(state->motion.feet, entity->state.pose.position)) <= QUEST_NEAR;
}

static amble_bounds bounds_moved(amble_bounds box, wide3 by) {
    return (amble_bounds){w3_add(box.min, by), w3_add(box.max, by)};
}

// Round all that a box in an object's frame ever touches.
static amble_bounds ever_within(const amble_scene *scene, const struct scene_object *object, amble_bounds local) {
    const struct scene_object *mover = object->carrier != 0 ? &scene->objects[object->carrier - 1] : object;
    amble_bounds box = amb_bounds_to_world(&object->pose, local);
    if (mover->body == NULL || !travels(mover)) {
        return box;
    }
    amble_point pivot = mover->pose.position;
    if (!v3_is_zero(mover->body->spin)) {
        wide3 middle = w3_scale(w3_add(box.min, box.max), 0.5);
        box = bounds_grow((amble_bounds){pivot, pivot},
                          w3_length(w3_sub(middle, pivot)) + w3_length(w3_sub(box.max, middle)));
    }
    box = mover->path != NULL ? bounds_join(box, bounds_moved(box, w3_sub(mover->path->to, pivot))) : box;
    return bounds_join(box, bounds_moved(box, w3_scale(w3_of(mover->body->velocity), QUEST_HORIZON)));
}

static amble_bounds shape_ever_within(const amble_scene *scene, const struct scene_object *object,
                                      const struct scene_shape *shape) {
    return ever_within(scene, object, shape != NULL ? amb_shape_bounds(object, shape) : (amble_bounds){0});
}

static double period_of(const struct scene_object *object) {
    double spin = (double)v3_length(object->body->spin);
    double period = max_d(object->path != NULL ? object->path->period : 0, spin > 0 ? 360 * SCENE_DEGREE / spin : 0);
    return min_d(v3_is_zero(object->body->velocity) ? period : max_d(period, QUEST_HORIZON), QUEST_LONGEST_PERIOD);
}

// Where the feet may be when it reaches an object.
static amble_bounds goal_of(const amble_scene *scene, const struct scene_object *object, double size) {
    const struct scene_shape *shape = object->body != NULL ? &object->body->shape : NULL;
    shape = object->trigger != NULL ? &object->trigger->shape : shape;
    return bounds_grow(shape_ever_within(scene, object, shape), shape != NULL ? size : QUEST_NEAR);
}

static amble_bounds extent_of(const amble_scene *scene, const struct scene_object *object) {
    amble_bounds box = shape_ever_within(scene, object, object->body != NULL ? &object->body->shape : NULL);
    const struct scene_shape *others[] = {object->trigger != NULL ? &object->trigger->shape : NULL,
                                          object->water != NULL ? &object->water->box : NULL,
                                          object->gravity != NULL ? &object->gravity->box : NULL};
    for (size_t i = 0; i < sizeof others / sizeof others[0]; i++) {
        box = others[i] != NULL ? bounds_join(box, shape_ever_within(scene, object, others[i])) : box;
    }
    return box;
}

struct floor_sum {
    wide3 up;
    double area;
};

static void add_floor(void *user, const amble_point corners[3]) {
    struct floor_sum *sum = user;
    sum->area += 0.5 * fabs(w3_dot(w3_cross(w3_sub(corners[1], corners[0]), w3_sub(corners[2], corners[0])), sum->up));
}

// A level too large for the usual cells gets the finest, in steps of a quarter of those, that it has room for.
static float cell_that_fits(const struct quest *quest) {
    const amble_scene *scene = &quest->plain;
    double area = 0;
    for (const struct scene_object *object = scene->objects; object < scene->objects + scene->object_count; object++) {
        struct floor_sum sum = {w3_unit(w3_of(scene->gravity)), 0};
        if (object->body != NULL && quest->character.kind == AMBLE_KIND_3D) {
            amb_outline_shape(scene, object, &object->body->shape, &object->pose, add_floor, &sum);
            area += object->body->shape.kind == SCENE_SHAPE_MESH ? sum.area : sum.area / 2;
        }
    }
    double cell = (double)amb_default_cell(&quest->character);
    return (float)(cell * max_d(1, 0.25 * (double)(floor_d(4 * sqrt_d(area / QUEST_MOST_CELLS) / cell) + 1)));
}

static void describe_scene(struct quest *quest, bool has_to, amble_reach_desc *desc) {
    const amble_scene *scene = &quest->plain;
    double size = (double)max_f(quest->character.height, 2 * quest->character.radius) + (double)quest->character.skin;
    amble_bounds bounds = bounds_join((amble_bounds){quest->from, quest->from}, (amble_bounds){quest->to, quest->to});
    desc->path_count = 0;
    for (uint32_t i = 0; i < scene->object_count; i++) {
        const struct scene_object *object = &scene->objects[i];
        quest->goals[i] = goal_of(scene, object, size);
        bounds = bounds_join(bounds, extent_of(scene, object));
        if (travels(object)) {
            quest->paths[desc->path_count++] = (amble_reach_path){extent_of(scene, object), period_of(object)};
        }
    }
    quest->goals[scene->object_count] = bounds_grow((amble_bounds){quest->to, quest->to}, QUEST_NEAR);
    desc->dt = (float)(1 / scene->rate);
    desc->bounds = bounds_grow(bounds, QUEST_MARGIN * size);
    desc->goals = quest->goals;
    desc->goal_count = scene->object_count + has_to;
    desc->until = has_to ? scene->object_count : quest->object;
    desc->cell = desc->cell == 0 && desc->until == AMBLE_REACH_NONE ? cell_that_fits(quest) : desc->cell;
    desc->judge = judge_object;
    desc->paths = quest->paths;
    desc->clock = desc->path_count > 0 ? wind_scene : NULL;
    desc->worlds = quest->worlds;
    desc->user = quest;
}

static amble_status read_quest(struct quest *quest, const amble_quest *given, bool *has_to, amble_error *error) {
    const amble_scene *scene = quest->scene;
    const struct scene_object *player = &scene->objects[scene->first_character];
    quest->character = *player->character;
    quest->has_character = given->character != NULL;
    quest->has_from = given->from != NULL;
    quest->from = quest->has_from ? *given->from : player->pose.position;
    quest->to = given->to != NULL ? *given->to : quest->from;
    quest->object = given->to_object != NULL ? scene_find_object(scene, given->to_object) : SCENE_NONE;
    *has_to = given->to != NULL;
    if (!point_in_range(quest->from) || !point_in_range(quest->to)) {
        return amb_fail(error, AMBLE_INVALID, "from and to must be finite and in range");
    }
    if (*has_to && given->to_object != NULL) {
        return amb_fail(error, AMBLE_INVALID, "to_object cannot go with to");
    }
    if (given->to_object != NULL && quest->object == SCENE_NONE) {
        return amb_fail(error, AMBLE_NOT_FOUND, "%s: there is no object \"%s\"", scene->path, given->to_object);
    }
    if (player->character->mover == AMBLE_MOVER_DYNAMIC) {
        return amb_fail(error, AMBLE_UNSUPPORTED,
                        "%s:%u:%u: the dynamic mover cannot be searched, since its engine cannot go back", scene->path,
                        (unsigned)player->place.line, (unsigned)player->place.column);
    }
    const struct scene_object *object = quest->object != SCENE_NONE ? &scene->objects[quest->object] : NULL;
    // What is left out is looked for where it starts. A trigger's middle is a better end than its brink.
    bool is_absent = object != NULL && is_left_out(scene, quest->object);
    if (is_absent || (object != NULL && object->trigger != NULL && object->carrier == 0 && object->body == NULL)) {
        quest->object = is_absent ? SCENE_NONE : quest->object;
        quest->to = object->pose.position;
        *has_to = true;
    }
    return AMB_READ_SIZED(amble_character_desc, &quest->character, given->character, error);
}

static amble_status furnish_quest(struct quest *quest, uint32_t workers, amble_error *error) {
    const amble_scene *scene = quest->scene;
    quest->plain = *scene;
    quest->plain.objects = amb_allocate(&quest->allocator, scene->object_count, sizeof *scene->objects);
    quest->simulations = amb_allocate(&quest->allocator, workers, sizeof(amble_simulation *));
    quest->worlds = amb_allocate(&quest->allocator, workers, sizeof(amble_world *));
    quest->goals = amb_allocate(&quest->allocator, scene->object_count + (size_t)1, sizeof *quest->goals);
    quest->paths = amb_allocate(&quest->allocator, scene->object_count, sizeof *quest->paths);
    if (quest->plain.objects == NULL || quest->simulations == NULL || quest->worlds == NULL || quest->goals == NULL ||
        quest->paths == NULL) {
        return amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the search");
    }
    bool changes = false;
    for (uint32_t i = 0; i < scene->object_count; i++) {
        struct scene_object *object = &quest->plain.objects[i];
        *object = scene->objects[i];
        if (is_left_out(scene, i)) {
            object->body = NULL;
            object->character = NULL;
        }
        changes = changes || travels(object) || object->trigger != NULL;
    }
    for (uint32_t i = 0; i < workers; i++) {
        if (i == 0 || changes) {
            quest->simulations[i] = set_out(quest, &quest->plain, false, error);
            if (quest->simulations[i] == NULL) {
                return AMBLE_INVALID;
            }
            quest->simulation_count++;
        }
        quest->worlds[i] = simulation_of(quest, i)->world;
    }
    return AMBLE_OK;
}

// The goal after the last object's is met by whatever stands in for it.
static void settle_quest(const struct quest *quest, amble_reach *reach) {
    uint32_t last = quest->scene->object_count;
    uint32_t own = reach->desc.goal_count > last ? reach->goal_places[last] : NO_PLACE;
    reach->goal_places[last] = own == NO_PLACE && quest->object != SCENE_NONE ? reach->goal_places[quest->object] : own;
    reach->desc.goal_count = last + 1;
}

amble_reach *amble_reach_scene(const amble_scene *scene, const amble_quest *quest, const amble_reach_desc *desc,
                               amble_error *error) {
    amble_quest given = amble_default_quest();
    amble_reach_desc own = amble_default_reach();
    if (AMB_READ_SIZED(amble_quest, &given, quest, error) != AMBLE_OK ||
        AMB_READ_SIZED(amble_reach_desc, &own, desc, error) != AMBLE_OK ||
        amb_allocator_check(&own.allocator, error) != AMBLE_OK) {
        return NULL;
    }
    if (scene->character_count == 0) {
        amb_fail(error, AMBLE_NOT_FOUND, "%s: the scene has no character", scene->path);
        return NULL;
    }
    struct quest *kept = amb_allocate(&own.allocator, 1, sizeof *kept);
    if (kept == NULL) {
        amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the search");
        return NULL;
    }
    *kept = (struct quest){.allocator = own.allocator, .scene = scene};
    // A count that is out of range is refused further on.
    uint32_t workers =
        own.parallel_for != NULL && own.workers >= 1 && own.workers <= REACH_MOST_WORKERS ? own.workers : 1;
    bool has_to = false;
    amble_reach *reach = NULL;
    if (read_quest(kept, &given, &has_to, error) == AMBLE_OK && furnish_quest(kept, workers, error) == AMBLE_OK) {
        describe_scene(kept, has_to, &own);
        reach = amble_reach_create(amble_entity_get_view(kept->simulations[0], scene->first_character + 1).character,
                                   &own, error);
    }
    if (reach == NULL) {
        release_quest(kept);
        return NULL;
    }
    settle_quest(kept, reach);
    reach->owner = kept;
    reach->release_owner = release_quest;
    return reach;
}

struct replay {
    amble_simulation *simulation;
    amble_entity player;
    amble_point expected;
    amble_error failure;
};

static void play_intent(void *user, const amble_intent *intent, amble_point feet) {
    struct replay *replay = user;
    replay->expected = feet;
    if (replay->failure.status == AMBLE_OK &&
        amble_entity_steer(replay->simulation, replay->player, intent, &replay->failure) == AMBLE_OK) {
        amble_simulation_step(replay->simulation, &replay->failure);
    }
}

const char *amble_reach_recording(amble_reach *reach, uint32_t place, size_t *length, amble_error *error) {
    struct quest *quest = reach->owner;
    if (quest == NULL) {
        amb_fail(error, AMBLE_INVALID, "only a search of a scene has recordings");
        return NULL;
    }
    amble_simulation_destroy(quest->recorder);
    quest->recorder = set_out(quest, quest->scene, true, error);
    struct replay replay = {quest->recorder, quest->scene->first_character + 1, .expected = reach->start_at};
    if (quest->recorder == NULL || amble_reach_route(reach, 0, place, play_intent, &replay, error) != AMBLE_OK) {
        return NULL;
    }
    if (replay.failure.status != AMBLE_OK) {
        amb_fail(error, replay.failure.status, "%s", replay.failure.message);
        return NULL;
    }
    // On the built-in level it is the same to the bit. An engine rounds a shape's pose its own way.
    double miss =
        w3_length(w3_sub(amble_entity_get_view(quest->recorder, replay.player).pose.position, replay.expected));
    if (miss > 0.5 - QUEST_NEAR) {
        amb_fail(error, AMBLE_UNSUPPORTED, "on the engine %s the route ends %.3f m from where the search had it",
                 quest->recorder->engine->name, miss);
        return NULL;
    }
    return amble_simulation_recording(quest->recorder, length, error);
}
