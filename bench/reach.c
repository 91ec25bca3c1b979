// amble-bench-reach: what a search costs, and whether it finds the ground that bots do. docs/reach.md has the method.
#include "cli/files.h"
#include "levels.h"
#include "race.h"
#include "soak/bot.h"

#include <amble/simulation.h>

#include <stdlib.h>
#include <string.h>

enum {
    BOTS = 64,
    BOT_TICKS = 3600,
};

// Counts the bytes that a search holds.
struct meter {
    size_t now, most;
};

static void *meter_allocate(void *user, size_t bytes) {
    struct meter *meter = user;
    max_align_t *block = malloc(sizeof *block + bytes);
    if (block == NULL) {
        return NULL;
    }
    *(size_t *)block = bytes;
    meter->now += bytes;
    meter->most = meter->now > meter->most ? meter->now : meter->most;
    return block + 1;
}

static void meter_release(void *user, void *block) {
    max_align_t *head = (max_align_t *)block - 1;
    ((struct meter *)user)->now -= *(size_t *)head;
    free(head);
}

static void print_cost(const char *name, const amble_reach *reach, double seconds, const struct meter *meter) {
    amble_reach_view view = amble_reach_get_view(reach);
    printf("%-16s %6.3f %10.0f %9u %8.2f %8.1f %8.1f %8.1f", name, (double)view.cell, view.area, (unsigned)view.places,
           1e-6 * (double)view.ticks, seconds, 1e6 * seconds / view.area, (double)meter->most / (1 << 20));
}

static bool search_hills(uint32_t side) {
    struct made_level hills = make_hills(side, 1);
    amble_level *level = amble_level_create(NULL, NULL);
    amble_mesh_desc mesh = made_level_mesh(&hills);
    amble_body_desc body = amble_default_body_desc();
    body.shape = AMBLE_SHAPE_MESH;
    body.mesh = level != NULL && !hills.exhausted ? amble_mesh_create(level, &mesh, NULL) : NULL;
    made_level_release(&hills);
    amble_world *world =
        body.mesh != NULL && amble_level_add(level, &body, NULL) != 0 ? amble_world_create(NULL, NULL) : NULL;
    bool ready = world != NULL && amble_world_add_source(world, amble_level_source(level), NULL) == AMBLE_OK;
    amble_character *hero = ready ? amble_character_create(world, NULL, (amble_point){0, 0.1, 0}, NULL) : NULL;

    struct meter meter = {0};
    amble_reach_desc desc = amble_default_reach();
    desc.allocator = (amble_allocator){meter_allocate, meter_release, &meter};
    desc.bounds = (amble_bounds){{-(double)side, -7, -(double)side}, {side, 7, side}};
    double start = seconds_now();
    amble_reach *reach = hero != NULL ? amble_reach_create(hero, &desc, NULL) : NULL;
    if (reach != NULL) {
        char name[32];
        (void)snprintf(name, sizeof name, "hills of %u m", (unsigned)side);
        print_cost(name, reach, seconds_now() - start, &meter);
        printf("\n");
    }
    amble_reach_destroy(reach);
    amble_world_destroy(world);
    amble_level_destroy(level);
    return reach != NULL && fflush(stdout) == 0;
}

static int compare_x(const void *first, const void *second) {
    const amble_point *a = first;
    const amble_point *b = second;
    return (a->x > b->x) - (a->x < b->x);
}

static bool is_near_any(const amble_point *points, uint32_t count, amble_point at) {
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        *(points[middle].x < at.x - 1 ? &low : &high) = middle + (points[middle].x < at.x - 1);
    }
    for (; low < count && points[low].x <= at.x + 1; low++) {
        if (xyz_distance(points[low], at) <= 1) {
            return true;
        }
    }
    return false;
}

// The soak's bots, each from the scene's start, and from there again if it falls off the map.
static double share_of_bots_near(const amble_scene *scene, const amble_point *ground, uint32_t count) {
    amble_simulation *simulation = amble_simulation_create(scene, NULL, NULL);
    if (simulation == NULL) {
        return 0;
    }
    const struct scene_object *player = &scene->objects[scene->first_character];
    amble_character *character = amble_entity_get_view(simulation, scene->first_character + 1).character;
    struct figure figure = figure_of(player->character);
    uint32_t stood = 0;
    uint32_t near = 0;
    for (uint32_t i = 0; i < BOTS; i++) {
        struct bot bot = bot_create(dice_seeded(1, i));
        for (int tick = 0; tick < BOT_TICKS; tick++) {
            amble_view view = amble_character_view(character);
            if (tick == 0 || view.feet.y < (double)scene->meshes->min.y - 1) {
                amble_character_reset(character, player->pose.position, NULL);
            } else if (view.grounded) {
                stood++;
                near += is_near_any(ground, count, view.feet);
            }
            bot_think(&bot, &figure, xyz_from(view.up), 1 / scene->rate);
            amble_character_steer(character, &bot.intent, NULL);
            amble_simulation_step(simulation, NULL);
        }
    }
    amble_simulation_destroy(simulation);
    return (double)near / stood;
}

static double share_covered(const amble_scene *scene, const amble_reach *reach) {
    uint32_t places = amble_reach_get_view(reach).places;
    amble_point *ground = malloc(places * sizeof *ground);
    if (ground == NULL) {
        return 0;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < places; i++) {
        amble_place place = amble_reach_place(reach, i);
        ground[count] = place.at;
        count += place.kind == AMBLE_PLACE_GROUND;
    }
    qsort(ground, count, sizeof *ground, compare_x);
    double share = share_of_bots_near(scene, ground, count);
    free(ground);
    return share;
}

static bool search_level(const char *path) {
    amble_scene *scene = load_scene(path, &(struct level_options)LEVEL_DEFAULTS);
    if (scene == NULL || !scene->bare) {
        amble_scene_destroy(scene);
        return false;
    }
    const struct scene_mesh *mesh = scene->meshes;
    struct result walk = {.side = &amble_side};
    bool raced = run_race(&(struct race){32, 600, 5},
                          &(amble_mesh_desc){sizeof(amble_mesh_desc), sizeof(amble_vec3), mesh->vertex_count,
                                             mesh->triangle_count, mesh->vertices, mesh->indices, NULL},
                          &walk, 1);
    struct meter meter = {0};
    amble_reach_desc desc = amble_default_reach();
    desc.allocator = (amble_allocator){meter_allocate, meter_release, &meter};
    double start = seconds_now();
    amble_reach *reach = raced ? amble_reach_scene(scene, NULL, &desc, NULL) : NULL;
    double seconds = seconds_now() - start;
    if (reach != NULL) {
        const char *slash = strrchr(path, '/');
        print_cost(slash != NULL ? slash + 1 : path, reach, seconds, &meter);
        printf(" %12.2f %9.2f%%\n", seconds / walk.microseconds.median, 100 * share_covered(scene, reach));
    }
    amble_reach_destroy(reach);
    amble_scene_destroy(scene);
    return reach != NULL && fflush(stdout) == 0;
}

int main(int argc, char **argv) {
    uint64_t side = 250;
    struct operands paths = {calloc((size_t)argc, sizeof(char *)), 0};
    const struct argument arguments[] = {
        {"LEVEL", NULL, "mesh files; without any, hills of three sizes", .rest = &paths},
        {"--side", "METRES", "of the largest hills (250)", .count = &side, .min = 64, .max = 1200},
        {0},
    };
    int status = 2;
    if (paths.items != NULL &&
        parse_arguments(
            &(struct usage){"amble-bench-reach", "Times a search of where a character can get to.", arguments},
            argc - 1, argv + 1, &status)) {
        printf("%-16s %6s %10s %9s %8s %8s %8s %8s %12s %10s\n", "level", "cell", "m2", "places", "M ticks", "seconds",
               "us/m2", "MiB", "M bench ticks", "bots near");
        bool done = true;
        for (uint32_t i = 0; i < (paths.count > 0 ? paths.count : 3) && done; i++) {
            done = paths.count > 0 ? search_level(paths.items[i]) : search_hills((uint32_t)side >> (4 - 2 * i));
        }
        (void)fputs(done ? "" : "That is no mesh file, or the search failed.\n", stderr);
        status = done ? 0 : 2;
    }
    free(paths.items);
    return status;
}
