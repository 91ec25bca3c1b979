// A program that uses nothing later than 0.1, and is built against that release's headers. It passes every
// sized struct each way that it can go, with a fence after it: the library must neither write there nor heed it.
#include <amble/amble.h>
#ifndef CORE_ONLY // Only the core is a shared library.
#include <amble/conformance.h>
#include <amble/ode.h>
#include <amble/simulation.h>
#endif

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FENCE_BYTES = 256,
    FENCE_BYTE = 0xff, // As a float it is not a number, and as a pointer it is wild.
    MOST_FENCED = 64,
};

static amble_error error;
static uint8_t *blocks[MOST_FENCED];
static int block_count;

static void need(bool holds, const char *what) {
    if (!holds) {
        printf("FAILED: %s. %s\n", what, error.message);
        exit(1);
    }
}

#define NEED(condition) need(condition, #condition)
#define NEED_OK(call) need((call) == AMBLE_OK, #call)

static void *fence(const void *value, size_t size) {
    uint8_t *block = block_count < MOST_FENCED ? malloc(size + FENCE_BYTES) : NULL;
    if (block == NULL) {
        exit(2);
    }
    memcpy(block, value, size);
    memset(block + size, FENCE_BYTE, FENCE_BYTES);
    return blocks[block_count++] = block;
}

// NOLINTNEXTLINE(bugprone-macro-parentheses): a type cannot be put in them.
#define FENCED(type, value) ((type *)fence((type[]){value}, sizeof(type)))
#define BLANK(type) FENCED(type, {.size = sizeof(type)})

static void check_fences(void) {
    for (int i = 0; i < block_count; i++) {
        uint32_t size;
        memcpy(&size, blocks[i], sizeof size);
        for (int k = 0; k < FENCE_BYTES; k++) {
            NEED(blocks[i][size + (uint32_t)k] == FENCE_BYTE);
        }
        free(blocks[i]);
    }
}

static void gather_floor(void *body, const amble_gather *gather, amble_collector *collector) {
    NEED(gather->size >= sizeof *gather);
    if (amble_collect_body(collector, body)) {
        amble_collect_box(collector, (amble_vec3){0, -0.5f, 0}, (amble_vec3){50, 0.5f, 50});
    }
}

static amble_world *world_with_own_source(void) {
    amble_world_desc *desc = BLANK(amble_world_desc);
    amble_world_desc_init(desc, sizeof *desc);
    amble_world *world = amble_world_create(desc, &error);
    NEED(world != NULL);
    amble_body *body = BLANK(amble_body);
    amble_body_init(body, sizeof *body);
    body->id = 7;
    amble_source *source = FENCED(amble_source, amble_default_source());
    source->user = body;
    source->gather = gather_floor;
    NEED_OK(amble_world_add_source(world, source, &error));
    return world;
}

// As an inspector does, through the table of fields.
static void edit_every_field(amble_character_desc *desc) {
    const amble_field *field;
    for (uint32_t i = 0; (field = amble_character_field(i)) != NULL; i++) {
        NEED(field->offset + sizeof(float) <= sizeof *desc);
    }
    memcpy((char *)desc + amble_character_field_named("speed")->offset, &(float){2}, sizeof(float));
}

static void walk(void) {
    amble_world *world = world_with_own_source();
    amble_character_desc *desc = BLANK(amble_character_desc);
    amble_character_desc_init(desc, sizeof *desc);
    NEED_OK(amble_character_preset(desc, "shooter", &error));
    NEED_OK(amble_character_desc_check(desc, &error));
    amble_character *character = amble_character_create(world, desc, (amble_point){0, 0, 0}, &error);
    NEED(character != NULL);
    amble_character_describe(character, desc);
    edit_every_field(desc);
    NEED_OK(amble_character_configure(character, desc, &error));

    amble_condition *condition = BLANK(amble_condition);
    amble_character_read_condition(character, condition, sizeof *condition);
    condition->pace = 0.5f;
    NEED_OK(amble_character_set_condition(character, condition, &error));
    amble_intent *intent = BLANK(amble_intent);
    amble_character_read_intent(character, intent);
    intent->move.x = 1;
    NEED_OK(amble_character_steer(character, intent, &error));
    amble_camera *camera = BLANK(amble_camera);
    amble_camera_init(camera, sizeof *camera);
    for (int tick = 0; tick < 60; tick++) {
        NEED_OK(amble_world_step(world, 1.0f / 60, &error));
        NEED_OK(amble_camera_update(camera, character, NULL, 1.0f / 60, &error));
    }

    amble_view *view = BLANK(amble_view);
    amble_character_read(character, view, sizeof *view);
    NEED(view->ground.body == 7 && fabs(view->feet.x - 1) < 0.05 && camera->position.y > 1);
    amble_gait *gait = BLANK(amble_gait);
    amble_character_read_gait(character, gait, sizeof *gait);
    NEED(fabsf(gait->speed - 1) < 0.01f);
    amble_world_destroy(world);
}

static void expect_floor_at(const amble_source *source, float height) {
    amble_world *world = amble_world_create(NULL, &error);
    NEED_OK(amble_world_add_source(world, source, &error));
    amble_query *query = FENCED(amble_query, amble_default_query((amble_point){0.25, 10, 0.25}));
    amble_hit hit;
    NEED_OK(amble_cast_ray(world, query, (amble_vec3){0, -20, 0}, &hit, &error));
    NEED(fabsf(10 + hit.point.y - height) < 0.001f);
    amble_world_destroy(world);
}

static void build_a_level(void) {
    amble_level *level = amble_level_create(NULL, &error);
    amble_mesh_desc *mesh = FENCED(amble_mesh_desc, amble_default_mesh());
    mesh->vertices = (const amble_vec3[]){{0, 1, 0}, {1, 1, 0}, {0, 1, 1}};
    mesh->vertex_count = 3;
    mesh->triangle_count = 1;
    amble_body_desc *desc = BLANK(amble_body_desc);
    amble_body_desc_init(desc, sizeof *desc);
    desc->shape = AMBLE_SHAPE_MESH;
    desc->mesh = amble_mesh_create(level, mesh, &error);
    uint64_t body = amble_level_add(level, desc, &error);
    NEED_OK(amble_level_describe(level, body, desc, &error));
    desc->pose.position.y = 2;
    NEED_OK(amble_level_configure(level, body, desc, &error));
    expect_floor_at(FENCED(amble_source, *amble_level_source(level)), 3);
    amble_level_destroy(level);
}

static void build_a_terrain_and_tiles(void) {
    amble_terrain_desc *heights = BLANK(amble_terrain_desc);
    amble_terrain_desc_init(heights, sizeof *heights);
    heights->samples = (const float[]){4, 4, 4, 4};
    heights->columns = heights->rows = 2;
    heights->cell = 1;
    amble_terrain *terrain = amble_terrain_create(heights, &error);
    NEED(terrain != NULL);
    expect_floor_at(amble_terrain_source(terrain), 4);
    amble_terrain_destroy(terrain);

    amble_tiles_desc *map = BLANK(amble_tiles_desc);
    amble_tiles_desc_init(map, sizeof *map);
    map->tiles = (const amble_tile[]){AMBLE_TILE_SOLID};
    map->columns = map->rows = 1;
    map->origin.y = 5;
    amble_tiles *tiles = amble_tiles_create(map, &error);
    NEED(tiles != NULL);
    expect_floor_at(amble_tiles_source(tiles), 5);
    amble_tiles_destroy(tiles);
}

static void stand_in_2d(void) {
    amble2_world *world =
        amble2_world_create((amble_vec2){0, 320}, 32, FENCED(amble_world_desc, amble_default_world()), &error);
    NEED(world != NULL);
    amble2_body_desc *floor = FENCED(amble2_body_desc, amble2_default_body((amble_vec2){0, 110}));
    NEED(amble2_add_box(world, floor, (amble_vec2){100, 10}, &error) != 0);
    amble_character_desc *desc = BLANK(amble_character_desc);
    NEED_OK(amble2_character_desc_init(world, desc, sizeof *desc, "platformer", &error));
    amble_character *character = amble2_character_create(world, desc, (amble_vec2){0, 100}, &error);
    NEED(character != NULL);
    amble2_character_describe(world, character, desc);
    NEED_OK(amble2_character_configure(world, character, desc, &error));
    amble2_view *view = BLANK(amble2_view);
    amble2_character_read(world, character, view, sizeof *view);
    NEED(view->grounded && fabsf(view->feet.y - 100) < 0.1f);
    amble2_world_destroy(world);
}

#ifndef CORE_ONLY
static void play_a_scene(void) {
    amble_scene *scene = amble_scene_load("tests/release/0.1/scene.toml",
                                          FENCED(amble_scene_options, amble_default_scene_options()), &error);
    NEED(scene != NULL);
    amble_character_desc *player = BLANK(amble_character_desc);
    NEED_OK(amble_scene_character(scene, "player", player, NULL, &error));
    amble_simulation_desc *desc = FENCED(amble_simulation_desc, amble_default_simulation());
    desc->world = FENCED(amble_world_desc, amble_default_world());
    amble_simulation *simulation = amble_simulation_create(scene, desc, &error);
    NEED(simulation != NULL);
    amble_entity entity = amble_simulation_find(simulation, "player");
    amble_intent *intent = FENCED(amble_intent, amble_default_intent());
    intent->move.x = -1;
    NEED_OK(amble_entity_configure(simulation, entity, player, &error));
    NEED_OK(amble_entity_steer(simulation, entity, intent, &error));
    NEED_OK(amble_simulation_step(simulation, &error));
    amble_simulation_view *view = BLANK(amble_simulation_view);
    amble_simulation_read(simulation, view, sizeof *view);
    amble_entity_view *seen = BLANK(amble_entity_view);
    amble_entity_read(simulation, entity, seen, sizeof *seen);
    NEED(view->tick == 1 && seen->velocity.x < 0 && strcmp(seen->name, "player") == 0);
    amble_simulation_destroy(simulation);
    amble_scene_destroy(scene);
}

// An engine that has no kind of body, so that the suite skips each check once it has opened it.
static const amble_source *open_nothing(void *adapter) {
    return amble_ode_source(adapter);
}

static void close_nothing(void *adapter) {
    (void)adapter;
}

static bool add_nothing(void *adapter, const amble_specimen *specimen) {
    (void)adapter, (void)specimen;
    return false;
}

static void step_nothing(void *adapter, float dt) {
    (void)adapter, (void)dt;
}

static void use_an_adapter(void) {
    dInitODE2(0);
    dWorldID world = dWorldCreate();
    dSpaceID space = dSimpleSpaceCreate(NULL);
    amble_ode *ode = amble_ode_create(FENCED(amble_ode_desc, amble_default_ode(world, space)), &error);
    NEED(ode != NULL);
    amble_test_engine engine = {sizeof engine, false,         ode,          open_nothing, close_nothing,
                                add_nothing,   close_nothing, step_nothing, step_nothing};
    NEED(amble_check_conformance(FENCED(amble_test_engine, engine), NULL, NULL) == 0);
    dCreateSphere(space, 6);
    NEED_OK(amble_ode_sync(ode, 0, &error));
    expect_floor_at(amble_ode_source(ode), sqrtf(36 - 0.125f));
    amble_ode_destroy(ode);
    dSpaceDestroy(space);
    dWorldDestroy(world);
    dCloseODE();
}
#endif

int main(void) {
    walk();
    build_a_level();
    build_a_terrain_and_tiles();
    stand_in_2d();
#ifndef CORE_ONLY
    play_a_scene();
    use_an_adapter();
#endif
    check_fences();
    return 0;
}
