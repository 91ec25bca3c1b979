// A mesh file as a scene: the level, and a default character standing somewhere near the middle of its floors.
#include "scene/reader.h"

#include "math/pose.h"
#include "math/wide.h"

#include <amble/commands.h>
#include <amble/level.h>

#include <stdlib.h>

#define BARE_TRIES 200

struct floor {
    wide3 middle;
    double rank; // The least is tried first.
};

static int compare_floors(const void *first, const void *second) {
    const struct floor *a = first;
    const struct floor *b = second;
    const double keys[][2] = {
        {a->rank, b->rank}, {a->middle.x, b->middle.x}, {a->middle.y, b->middle.y}, {a->middle.z, b->middle.z}};
    for (int i = 0; i < 4; i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return 0;
}

// Floors that face up come before the backs of ceilings, and low, wide ones before tables and roofs.
static uint32_t list_floors(const struct scene_mesh *mesh, struct floor *floors) {
    uint32_t count = 0;
    wide3 sum = {0};
    for (const uint32_t *index = mesh->indices; index < mesh->indices + 3 * (size_t)mesh->triangle_count; index += 3) {
        wide3 a = w3_of(mesh->vertices[index[0]]);
        wide3 b = w3_of(mesh->vertices[index[1]]);
        wide3 c = w3_of(mesh->vertices[index[2]]);
        wide3 area = w3_cross(w3_sub(b, a), w3_sub(c, a));
        if (fabs(area.y) > 0.8 * w3_length(area)) {
            floors[count] = (struct floor){w3_scale(w3_add(w3_add(a, b), c), 1.0 / 3),
                                           (area.y > 0 ? 0 : 1e6) + 1 / (0.05 + fabs(area.y))};
            sum = w3_add(sum, floors[count++].middle);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        wide3 offset = w3_along(floors[i].middle, sum, -1.0 / count);
        floors[i].rank += w3_length(offset) + 2 * offset.y;
    }
    qsort(floors, count, sizeof *floors, compare_floors);
    return count;
}

static amble_status try_floors(const amble_character *character, const struct floor *floors, uint32_t count,
                               amble_point *feet, amble_error *error) {
    amble_status status = amb_fail(error, AMBLE_NO_ROOM, "no floor");
    for (uint64_t i = 0; i < BARE_TRIES && i < count && status == AMBLE_NO_ROOM; i++) {
        uint64_t index = count <= BARE_TRIES
                             ? i
                             : i + i * i * i * (count - BARE_TRIES) / ((uint64_t)BARE_TRIES * BARE_TRIES * BARE_TRIES);
        status = amble_character_find_safe_spot(character, floors[index].middle, 0, feet, error);
    }
    return status;
}

static amble_status find_start(struct reader *reader, const struct scene_mesh *mesh, amble_point *feet,
                               amble_error *error) {
    struct floor *floors = amb_arena_take(&reader->scratch, mesh->triangle_count, sizeof *floors);
    amble_world_desc world_desc = amble_default_world();
    world_desc.allocator = reader->options.allocator;
    if (reader->options.max_primitives != 0) {
        world_desc.max_primitives = reader->options.max_primitives;
    }
    amble_mesh_desc mesh_desc = {sizeof mesh_desc,
                                 sizeof(amble_vec3),
                                 mesh->vertex_count,
                                 mesh->triangle_count,
                                 mesh->vertices,
                                 mesh->indices,
                                 NULL};
    amble_body_desc body = amble_default_body_desc();
    body.shape = AMBLE_SHAPE_MESH;

    amb_fail(error, AMBLE_NO_MEMORY, "out of memory");
    amble_level *level = floors != NULL ? amble_level_create(&world_desc.allocator, error) : NULL;
    body.mesh = level != NULL ? amble_mesh_create(level, &mesh_desc, error) : NULL;
    amble_world *world =
        body.mesh != NULL && amble_level_add(level, &body, error) != 0 ? amble_world_create(&world_desc, error) : NULL;
    amble_character *character = world != NULL ? amble_character_create(world, NULL, *feet, error) : NULL;
    bool ready = character != NULL && amble_world_add_source(world, amble_level_source(level), error) == AMBLE_OK;
    amble_status status = ready ? try_floors(character, floors, list_floors(mesh, floors), feet, error) : error->status;
    amble_world_destroy(world);
    amble_level_destroy(level);
    return status;
}

void amb_read_bare_level(struct reader *reader, amble_scene *scene) {
    struct bare {
        struct scene_mesh mesh;
        struct scene_object objects[2];
        struct name names[2];
        struct scene_body body;
        amble_character_desc character;
    } *bare = amb_arena_take(reader->kept, 1, sizeof *bare);
    const struct scene_place whole_file = {0, 0};
    if (bare == NULL) {
        return;
    }
    bare->mesh.name = "level";
    struct mesh_choice choice = {reader->options.nodes, reader->options.skip, false};
    if (!amb_import_mesh(reader, whole_file, reader->path, choice, &bare->mesh)) {
        return;
    }
    bare->character = amble_default_character();
    bare->body = scene_fixed_body(
        (struct scene_shape){.kind = SCENE_SHAPE_MESH, .half = v3_scale(v3_sub(bare->mesh.max, bare->mesh.min), 0.5f)});
    for (uint32_t i = 0; i < 2; i++) {
        bare->names[i] = (struct name){i == 0 ? "level" : "player", i};
        bare->objects[i] = (struct scene_object){
            .name = bare->names[i].text, .parent = SCENE_NONE, .pose.rotation = quat_identity(), .scale = {1, 1, 1}};
    }
    bare->objects[0].mesh = &bare->mesh;
    bare->objects[0].body = &bare->body;
    bare->objects[1].character = &bare->character;
    scene->bare = true;
    scene->bottom = (double)bare->mesh.min.y;
    scene->meshes = &bare->mesh;
    scene->objects = bare->objects;
    scene->mesh_count = scene->character_count = scene->first_character = 1;
    scene->object_count = 2;
    scene->object_names = (struct names){bare->names, 2};

    amble_error error;
    amble_status status = find_start(reader, &bare->mesh, &bare->objects[1].pose.position, &error);
    if (status == AMBLE_NO_ROOM) {
        vec3 size = v3_scale(bare->body.shape.half, 2);
        amb_note(reader, AMBLE_NO_ROOM, whole_file,
                 "there is no floor that a character 1.8 m tall can stand and walk on; the level measures "
                 "%g by %g by %g m, so check its scale and which way is up",
                 (double)size.x, (double)size.y, (double)size.z);
    } else if (status != AMBLE_OK) {
        amb_note(reader, status, whole_file, "%s%s", error.message,
                 status == AMBLE_OVERFLOW ? " (--max-primitives), or check the level's scale" : "");
    }
}
