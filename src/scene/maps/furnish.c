// From a map's pieces to a scene's objects. Here pixels become metres, and Y turns upward.
#include "scene/maps/map.h"

#include "math/pose.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// Metres, unless a tile is larger. A 2D character never meets the ends.
#define MAP_HALF_DEPTH 1.0

#define MAP_NAME_BYTES 200u

#define MAP_FROM_ABOVE "if the map is seen from above, a scene's [[map.kind]] must say what is solid"

struct furnisher {
    struct map *map;
    amble_scene *scene;
    struct arena *kept;
    double per_metre;
    float half_depth;
    GHashTable *names; // Those that are taken, each with the last number that was put after it.
};

static amble_point in_metres(const struct furnisher *furnisher, struct pixel at) {
    return (amble_point){at.x / furnisher->per_metre, (0 - at.y) / furnisher->per_metre, 0};
}

static const char *keep_text(const struct furnisher *furnisher, const char *text) {
    const char *kept = amb_arena_text(furnisher->kept, text, strlen(text));
    return kept != NULL ? kept : "";
}

// The second "wall" is "wall 2".
static const char *take_name(const struct furnisher *furnisher, const char *wanted) {
    const char *end = NULL;
    g_utf8_validate(wanted, (gssize)strnlen(wanted, MAP_NAME_BYTES), &end);
    int length = (int)(end - wanted);
    char name[SCENE_MAX_NAME_BYTES];
    (void)snprintf(name, sizeof name, "%.*s", length, wanted);
    void *first = NULL;
    void *last = NULL;
    if (g_hash_table_lookup_extended(furnisher->names, name, &first, &last)) {
        unsigned number = GPOINTER_TO_UINT(last);
        do {
            (void)snprintf(name + length, sizeof name - (size_t)length, " %u", ++number);
        } while (g_hash_table_contains(furnisher->names, name));
        g_hash_table_insert(furnisher->names, first, GUINT_TO_POINTER(number));
    }
    const char *kept = keep_text(furnisher, name);
    g_hash_table_insert(furnisher->names, (void *)kept, GUINT_TO_POINTER(1));
    return kept;
}

static struct scene_object *add_object(const struct furnisher *furnisher, const char *name, struct pixel at) {
    amble_scene *scene = furnisher->scene;
    struct scene_object *object = &scene->objects[scene->object_count];
    *object = (struct scene_object){.name = take_name(furnisher, name),
                                    .place = furnisher->map->place,
                                    .parent = SCENE_NONE,
                                    .pose = {in_metres(furnisher, at), quat_identity()},
                                    .scale = {1, 1, 1}};
    scene->object_names.items[scene->object_names.count++] = (struct name){object->name, scene->object_count++};
    return object;
}

// About the middle of its box. A line's is a strip with no inside.
static const struct scene_mesh *make_prism(const struct furnisher *furnisher, const struct outline *outline,
                                           vec3 half) {
    vec3 *vertices = amb_arena_take(furnisher->kept, outline->count, 2 * sizeof *vertices);
    uint32_t *indices = amb_arena_take(furnisher->kept, outline->count, 12 * sizeof *indices);
    if (vertices == NULL || indices == NULL) {
        return NULL;
    }
    for (uint32_t i = 0; i < 2 * outline->count; i++) {
        struct pixel corner = outline->corners[i / 2];
        amble_point at = in_metres(furnisher, (struct pixel){corner.x - 0.5 * (outline->low.x + outline->high.x),
                                                             corner.y - 0.5 * (outline->low.y + outline->high.y)});
        vertices[i] = v3((float)at.x, (float)at.y, i % 2 == 0 ? -half.z : half.z);
    }
    uint32_t triangles = amb_prism_faces(outline->count, indices);
    struct scene_mesh *mesh = &furnisher->scene->meshes[furnisher->scene->mesh_count++];
    *mesh = (struct scene_mesh){
        "outline",    false, vertices, indices, 2 * outline->count, outline->count > 2 ? triangles : 2,
        v3_neg(half), half};
    return mesh;
}

static void give_part(const struct furnisher *furnisher, struct scene_object *object, const struct meaning *meaning,
                      struct scene_shape shape) {
    if (meaning->role == ROLE_WATER) {
        object->water = amb_arena_copy(furnisher->kept, &(struct scene_water){.box = shape}, 1, sizeof *object->water);
    } else if (meaning->role == ROLE_TRIGGER) {
        struct scene_trigger trigger = {shape, {0, UINT32_MAX}, false};
        object->trigger = amb_arena_copy(furnisher->kept, &trigger, 1, sizeof trigger);
    } else {
        static const uint32_t flags[] = {[ROLE_ONE_WAY] = AMBLE_BODY_ONE_WAY, [ROLE_CLIMBABLE] = AMBLE_BODY_CLIMBABLE};
        struct scene_body body = scene_fixed_body(shape);
        body.flags = flags[meaning->role];
        body.material = meaning->material;
        body.surface_velocity.x = (float)((double)meaning->conveyor / furnisher->per_metre);
        object->body = amb_arena_copy(furnisher->kept, &body, 1, sizeof body);
    }
}

static void add_piece_object(const struct furnisher *furnisher, const struct piece *piece) {
    const char *name = piece->name != NULL && piece->name[0] != '\0' ? piece->name : NULL;
    name = name == NULL && piece->meaning != NULL ? piece->meaning->name : name;
    struct pixel middle = {0.5 * (piece->low.x + piece->high.x), 0.5 * (piece->low.y + piece->high.y)};
    struct scene_object *object = add_object(furnisher, name != NULL ? name : "start", middle);
    amble_point half = in_metres(furnisher, (struct pixel){middle.x - piece->low.x, piece->low.y - middle.y});
    if (!point_in_range(object->pose.position) || half.x > SCENE_MAX_SIZE || half.y > SCENE_MAX_SIZE) {
        amb_map_refuse(furnisher->map, NULL, "\"%s\" is too large or too far away, with %g pixels to a metre",
                       object->name, furnisher->per_metre);
    }
    if (piece->meaning == NULL) {
        return;
    }
    struct scene_shape shape = {.half = {(float)half.x, (float)half.y, furnisher->half_depth}};
    struct outline *outline = piece->outline;
    if (outline != NULL) {
        outline->mesh = outline->mesh != NULL ? outline->mesh : make_prism(furnisher, outline, shape.half);
        object->mesh = outline->mesh;
        shape.kind = outline->count > 2 ? SCENE_SHAPE_HULL : SCENE_SHAPE_MESH;
    }
    give_part(furnisher, object, piece->meaning, shape);
    furnisher->scene->bottom = fmin(furnisher->scene->bottom, object->pose.position.y - half.y);
}

// The platformer preset, cut down to go through a gap of one tile.
static amble_character_desc default_hero(void) {
    amble_character_desc hero = amble_default_character();
    hero.kind = AMBLE_KIND_2D;
    amble_character_preset(&hero, "platformer", NULL);
    hero.shape = AMBLE_SHAPE_BOX;
    hero.radius = 0.2f;
    hero.height = 0.6f;
    hero.max_step = hero.snap = 0.35f;
    hero.climb_speed = 4;
    hero.swim_depth = 0.45f;
    hero.stand_depth = 0.35f;
    hero.swim_speed = hero.dive_speed = hero.rise_speed = 3;
    return hero;
}

static amble_point find_start(const struct furnisher *furnisher, const amble_character_desc *desc) {
    struct map *map = furnisher->map;
    struct pixel feet = map->content.start;
    struct pixel size = {fmax(2 * (double)(desc->radius + desc->skin) * furnisher->per_metre, map->content.tile.x),
                         (double)(desc->height + 2 * desc->skin) * furnisher->per_metre};
    if (map->content.start_rank == 0 && !amb_find_floor(map, size, &feet)) {
        map->status = AMBLE_NO_ROOM;
        amb_map_refuse(map, NULL,
                       "it has no object called \"player\" or \"start\", and no floor with %g by %g pixels free above "
                       "it; " MAP_FROM_ABOVE,
                       size.x, size.y);
        return (amble_point){0, 0, 0};
    }
    const struct piece *solid = amb_solid_at(map, (struct pixel){feet.x, feet.y - 0.5 * size.y});
    if (solid != NULL) {
        map->status = AMBLE_NO_ROOM;
        amb_map_refuse(map, NULL, "its start, at %g, %g, is inside \"%.200s\"; " MAP_FROM_ABOVE, feet.x, feet.y,
                       solid->meaning->name);
    } else if (!desc->floating && map->content.unnamed_layer != NULL && !amb_has_anything_under(map, feet, size.x)) {
        amb_note(map->reader, AMBLE_OK, map->place,
                 "nothing is under its start, at %g, %g, and layer \"%.100s\" has tiles that mean nothing; if they are "
                 "solid, call it \"collision\", or give a scene a [[map.kind]]",
                 feet.x, feet.y, map->content.unnamed_layer);
    }
    return in_metres(furnisher, feet);
}

static void place_characters(const struct furnisher *furnisher, const struct toml_value *list) {
    amble_scene *scene = furnisher->scene;
    for (uint32_t i = 0; i < scene->object_count; i++) {
        struct scene_object *object = &scene->objects[i];
        if (object->character != NULL && object->parent == SCENE_NONE && amb_toml_find(&list->items[i], "at") == NULL) {
            object->pose.position = find_start(furnisher, object->character);
        }
        if (object->character != NULL && (object->character->kind != AMBLE_KIND_2D || object->character->plane != 0)) {
            amb_note(furnisher->map->reader, AMBLE_OK, object->place,
                     "\"%s\" can walk out of the map's plane; give it kind = \"2d\", in the plane \"xy\"",
                     object->name);
        }
    }
    if (scene->character_count == 0) {
        amble_character_desc hero = default_hero();
        struct scene_object *object = add_object(furnisher, "player", (struct pixel){0, 0});
        object->pose.position = find_start(furnisher, &hero);
        object->character = amb_arena_copy(furnisher->kept, &hero, 1, sizeof hero);
        scene->character_count = 1;
    }
}

static void *with_room(struct arena *arena, const void *items, size_t count, size_t more, size_t item_size) {
    void *longer = amb_arena_take(arena, count + more, item_size);
    return longer != NULL && count > 0 ? memcpy(longer, items, count * item_size) : longer;
}

static bool make_room(const struct furnisher *furnisher) {
    amble_scene *scene = furnisher->scene;
    const struct map_content *content = &furnisher->map->content;
    size_t more = content->piece_count + (size_t)1;
    if (scene->object_count + more > SCENE_MAX_OBJECTS) {
        return amb_map_refuse(furnisher->map, NULL, "its tiles and shapes make %zu objects, and a scene has at most %u",
                              more, SCENE_MAX_OBJECTS);
    }
    size_t outlines = 0;
    for (uint32_t i = 0; i < content->piece_count; i++) {
        outlines += content->pieces[i].outline != NULL;
    }
    struct arena *kept = furnisher->kept;
    struct scene_mesh *meshes = with_room(kept, scene->meshes, scene->mesh_count, outlines, sizeof *meshes);
    struct scene_object *objects = with_room(kept, scene->objects, scene->object_count, more, sizeof *objects);
    struct name *names = with_room(kept, scene->object_names.items, scene->object_count, more, sizeof *names);
    if (kept->exhausted) {
        return false;
    }
    for (struct scene_object *object = objects; object < objects + scene->object_count; object++) {
        object->mesh = object->mesh != NULL ? meshes + (object->mesh - scene->meshes) : NULL;
        g_hash_table_insert(furnisher->names, (void *)object->name, GUINT_TO_POINTER(1));
    }
    scene->meshes = meshes;
    scene->objects = objects;
    scene->object_names.items = names;
    return true;
}

static void keep_summary(const struct furnisher *furnisher) {
    const struct map_content *content = &furnisher->map->content;
    amble_scene *scene = furnisher->scene;
    amble_grid *grids = amb_arena_take(furnisher->kept, content->grid_count, sizeof *grids);
    for (; grids != NULL && scene->grid_count < content->grid_count; scene->grid_count++) {
        const struct map_grid *grid = &content->grids[scene->grid_count];
        grids[scene->grid_count] = (amble_grid){keep_text(furnisher, grid->name),
                                                in_metres(furnisher, grid->origin),
                                                (float)(grid->tile.x / furnisher->per_metre),
                                                (float)(grid->tile.y / furnisher->per_metre),
                                                grid->columns,
                                                grid->rows};
    }
    struct map_tally *tallies = amb_arena_take(furnisher->kept, content->tally_count, sizeof *tallies);
    for (; tallies != NULL && scene->tally_count < content->tally_count; scene->tally_count++) {
        const struct map_tally *tally = &content->tallies[scene->tally_count];
        tallies[scene->tally_count] = (struct map_tally){keep_text(furnisher, tally->layer),
                                                         keep_text(furnisher, tally->name), tally->role, tally->count};
    }
    scene->grids = grids;
    scene->tallies = tallies;
}

void amb_furnish_from_map(struct map *map, amble_scene *scene, const struct toml_value *list) {
    struct reader *reader = map->reader;
    if (reader->units.up != AMBLE_UP_Y || (scene->bare && reader->options.up != AMBLE_UP_Y)) {
        amb_map_unsupported(map, NULL, "a map lies in the XY plane, so up must be \"y\"");
    }
    double per_metre = (double)reader->units.per_metre;
    float half_depth = (float)fmin(fmax(MAP_HALF_DEPTH, map->content.tile.y / per_metre), SCENE_MAX_SIZE);
    struct furnisher furnisher = {map,       scene,      reader->kept,
                                  per_metre, half_depth, g_hash_table_new(g_str_hash, g_str_equal)};
    if (reader->fault_count == 0 && make_room(&furnisher)) {
        place_characters(&furnisher, list);
        scene->bottom = (double)INFINITY;
        for (uint32_t i = 0; i < map->content.piece_count && !map->failed; i++) {
            add_piece_object(&furnisher, &map->content.pieces[i]);
        }
        amb_names_sort(&scene->object_names);
        keep_summary(&furnisher);
    }
    g_hash_table_destroy(furnisher.names);
}
