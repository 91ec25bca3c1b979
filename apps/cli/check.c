// amble check: reads a scene, and prints every finding and what it read.
#include "commands.h"
#include "files.h"
#include "looks.h"
#include "math/pose.h"
#include "options.h"
#include "scene/mesh_file.h"
#include "scene/text.h"

#include <amble/units.h>

#include <inttypes.h>

enum {
    CHECK_LISTED_NODES = 40, // Of each mesh, without --json.
};

struct check {
    const char *path;
    bool json;
    uint32_t finding_count, mesh_count;
    uint64_t triangle_count;
    amble_vec3 min, max;
    struct text meshes, nodes; // What is printed about them. Without --json, all of it is in the first.
    struct text map;
    struct looks looks;
};

static void print_json_finding(void *user, const amble_finding *finding) {
    struct check *check = user;
    printf("%s\n  {\"file\": ", check->finding_count++ > 0 ? "," : "");
    print_json_text(stdout, finding->file);
    printf(", \"line\": %u, \"column\": %u, \"warning\": %s, \"message\": ", (unsigned)finding->line,
           (unsigned)finding->column, finding->warning ? "true" : "false");
    print_json_text(stdout, finding->message);
    printf("}");
}

static void add_bounds(struct text *text, amble_vec3 min, amble_vec3 max) {
    const float numbers[] = {min.x, min.y, min.z, max.x, max.y, max.z};
    static const char *const before[] = {"[[", ", ", ", ", "], [", ", ", ", "};
    for (int i = 0; i < 6; i++) {
        amb_text_put(text, before[i]);
        amb_text_float(text, numbers[i]);
    }
    amb_text_put(text, "]]");
}

static void describe_as_json(struct check *check, const struct scene_mesh *mesh, const struct mesh_node *nodes,
                             uint32_t node_count) {
    amb_text_print(&check->meshes, "%s\n  {\"name\": ", check->meshes.length > 0 ? "," : "");
    amb_text_quote(&check->meshes, mesh->name);
    amb_text_print(&check->meshes, ", \"triangles\": %u, \"bounds\": ", (unsigned)mesh->triangle_count);
    add_bounds(&check->meshes, mesh->min, mesh->max);
    amb_text_put(&check->meshes, "}");
    for (const struct mesh_node *node = nodes; node < nodes + node_count; node++) {
        amb_text_print(&check->nodes, "%s\n  {\"mesh\": ", check->nodes.length > 0 ? "," : "");
        amb_text_quote(&check->nodes, mesh->name);
        amb_text_put(&check->nodes, ", \"name\": ");
        amb_text_quote(&check->nodes, node->name);
        amb_text_print(&check->nodes, ", \"triangles\": %" PRIu64 ", \"solid\": %s}", node->triangle_count,
                       node->solid ? "true" : "false");
    }
}

static void describe_as_text(struct text *text, const struct scene_mesh *mesh, const struct mesh_node *nodes,
                             uint32_t node_count) {
    amb_text_put(text, "mesh ");
    amb_text_quote(text, mesh->name);
    amb_text_print(text, " (triangles: %u, nodes: %u), bounds ", (unsigned)mesh->triangle_count, (unsigned)node_count);
    add_bounds(text, mesh->min, mesh->max);
    for (uint32_t i = 0; i < node_count && i < CHECK_LISTED_NODES; i++) {
        amb_text_print(text, "\n%10" PRIu64 "  ", nodes[i].triangle_count);
        for (uint32_t above = nodes[i].parent; above != SCENE_NONE; above = nodes[above].parent) {
            amb_text_put(text, "  ");
        }
        amb_text_quote(text, nodes[i].name);
        amb_text_put(text, nodes[i].solid || nodes[i].triangle_count == 0 ? "" : " (left out)");
    }
    amb_text_put(text, node_count > CHECK_LISTED_NODES ? "\n            and more, which --json lists\n" : "\n");
}

static void hear_mesh(void *user, const struct scene_mesh *mesh, const struct mesh_node *nodes, uint32_t node_count) {
    struct check *check = user;
    check->min = check->mesh_count == 0 ? mesh->min : v3_min(check->min, mesh->min);
    check->max = check->mesh_count == 0 ? mesh->max : v3_max(check->max, mesh->max);
    check->mesh_count++;
    check->triangle_count += mesh->triangle_count;
    if (check->json) {
        describe_as_json(check, mesh, nodes, node_count);
    } else {
        describe_as_text(&check->meshes, mesh, nodes, node_count);
    }
    // Here and not from the scene, since a bare level with no floor makes none.
    if (amb_is_mesh_file(check->path)) {
        looks_add(&check->looks, mesh, (amble_pose){.rotation = quat_identity()}, v3(1, 1, 1));
    }
}

// A scene's meshes are judged together, as its objects place them. One seen from the side is rightly flat in Z.
static void look_at_scene(struct looks *looks, const amble_scene *scene) {
    bool from_file = false;
    bool side_on = false;
    for (const struct scene_object *object = scene->objects; object < scene->objects + scene->object_count; object++) {
        side_on = side_on || (object->character != NULL && object->character->kind == AMBLE_KIND_2D);
        if (object->mesh != NULL && object->body != NULL && object->body->kind != AMBLE_BODY_DYNAMIC &&
            looks->triangles < LOOKS_ENOUGH_TRIANGLES) {
            looks_add(looks, object->mesh, object->pose, object->scale);
            from_file = from_file || !object->mesh->built_in;
        }
    }
    looks->triangles = from_file ? looks->triangles : 0;
    looks->facing_z = side_on || scene->gravity.z != 0 ? 0 : looks->facing_z;
}

static void describe_map(struct text *text, const amble_scene *scene, bool json) {
    amble_point start = amble_point_from_metres(scene->units, scene->objects[scene->first_character].pose.position);
    amb_text_print(text,
                   json ? "{\"per_metre\": %g, \"start\": [%.9g, %.9g], \"grids\": %u, \"contents\": ["
                        : "map: %g pixels to a metre, start at %.9g, %.9g, grids: %u\n",
                   (double)scene->units.per_metre, start.x, start.y, (unsigned)scene->grid_count);
    for (const struct map_tally *tally = scene->tallies; tally < scene->tallies + scene->tally_count; tally++) {
        amb_text_put(text, json && tally > scene->tallies ? "," : "");
        amb_text_print(text,
                       json ? "\n  {\"count\": %" PRIu64 ", \"is\": \"%s\", \"layer\": " : "%10" PRIu64 "  %-9s  in ",
                       tally->count, tally->role);
        amb_text_quote(text, tally->layer);
        if (json || strcmp(tally->name, tally->role) != 0) {
            amb_text_put(text, json ? ", \"name\": " : ", as ");
            amb_text_quote(text, tally->name);
        }
        amb_text_put(text, json ? "}" : "\n");
    }
    amb_text_put(text, json ? "\n]}" : "");
}

static const char *text_of(const struct text *text) {
    return text->length > 0 ? text->bytes : "";
}

static void print_json(const struct check *check, bool ok, const char *bounds) {
    printf("%s], \"ok\": %s, \"triangles\": %" PRIu64 ", \"bounds\": %s", check->finding_count > 0 ? "\n" : "",
           ok ? "true" : "false", check->triangle_count, check->mesh_count > 0 ? bounds : "null");
    const char *end = check->mesh_count > 0 ? "\n" : "";
    printf(", \"map\": %s", check->map.length > 0 ? check->map.bytes : "null");
    printf(", \"meshes\": [%s%s], \"nodes\": [%s%s]}\n", text_of(&check->meshes), end, text_of(&check->nodes), end);
}

static int run_check(struct check *check, amble_scene_options options) {
    if (check->json) {
        options.report = print_json_finding;
        options.report_user = check;
        printf("{\"findings\": [");
    }
    amble_scene *scene = amb_scene_load(check->path, &options, (struct mesh_listener){hear_mesh, check}, NULL);
    if (scene != NULL && !scene->bare && check->mesh_count > 0) {
        look_at_scene(&check->looks, scene);
    }
    if (check->looks.triangles > 0) {
        looks_warn(&check->looks, check->path, amb_is_mesh_file(check->path), &options);
    }
    if (scene != NULL && scene->tallies != NULL) {
        describe_map(&check->map, scene, check->json);
    }
    struct text bounds = {0};
    add_bounds(&bounds, check->min, check->max);
    bool exhausted = bounds.exhausted || check->meshes.exhausted || check->nodes.exhausted || check->map.exhausted;
    if (exhausted) {
        (void)fputs("amble: out of memory\n", stderr);
    } else if (check->json) {
        print_json(check, scene != NULL, bounds.bytes);
    } else {
        if (scene != NULL) {
            printf("%s: no faults (objects: %u, characters: %u)\n", check->path, (unsigned)scene->object_count,
                   (unsigned)scene->character_count);
        }
        printf("%s%s", text_of(&check->map), text_of(&check->meshes));
    }
    int status = scene != NULL && !exhausted ? EXIT_DONE : EXIT_BAD_INPUT;
    amb_text_release(&bounds);
    amb_text_release(&check->map);
    amb_text_release(&check->meshes);
    amb_text_release(&check->nodes);
    amble_scene_destroy(scene);
    return status;
}

int check_command(int argc, char **argv) {
    struct check check = {0};
    struct level_options level = LEVEL_DEFAULTS;
    const struct argument arguments[] = {
        {"SCENE", NULL, "a scene, a mesh file or a map", .text = &check.path},
        {"--json", NULL, "print it all as JSON", .flag = &check.json},
        LEVEL_ARGUMENTS(level),
        {0},
    };
    const struct usage usage = {
        "amble check",
        "Prints every finding in a scene, and what it read from mesh files and maps, without playing it.", arguments};
    int status = EXIT_BAD_INPUT;
    amble_scene_options options;
    if (!parse_arguments(&usage, argc, argv, &status)) {
        return status;
    }
    return make_scene_options(&level, &options) ? run_check(&check, options) : EXIT_BAD_INPUT;
}
