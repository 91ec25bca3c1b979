#include "chart.h"

#include "base/error.h"
#include "base/memory.h"
#include "chore.h"
#include "math/vec.h"
#include "soak/pool.h"

#include <amble/mover.h>
#include <amble/simulation.h>

#include <stdlib.h>
#include <string.h>

// What is near the start is shown soon, by searches that are allowed more and more places.
#define FIRST_PLACES 1000
#define GROWTH 8
#define MOST_PLACES 512000 // More would be too slow to draw.

#define PICK_SPAN 0.1f    // In halves of the picture's height.
#define PICK_RANGE 500.0f // Metres.

struct search {
    amble_reach *reach;
    struct chart_drawing drawing;
    amble_error error;
};

struct chart {
    struct search shown, coming;
    uint32_t edition;
    bool current;
    struct chart_route route;

    struct chore chore;
    const amble_scene *scene; // With `desc`, what the last search was asked. NULL if it was given up.
    amble_character_desc desc;
    uint32_t max_places;
    _Atomic float area_so_far;
};

struct chart *chart_create(void) {
    return calloc(1, sizeof(struct chart));
}

static bool note_progress(void *user, const amble_reach_view *view) {
    struct chart *chart = user;
    chart->area_so_far = max_f(chart->area_so_far, (float)view->area);
    return !chart->chore.unwanted;
}

static void search(void *user) {
    struct chart *chart = user;
    struct search *coming = &chart->coming;
    amble_reach_desc desc = amble_default_reach();
    // One processor is left to the window.
    desc.workers = pool_processors() > 1 ? pool_processors() - 1 : 1;
    desc.parallel_for = pool_run;
    desc.parallel_for_user = pool_create(desc.workers, &coming->error);
    desc.progress = note_progress;
    desc.progress_user = chart;
    desc.max_places = chart->max_places;
    amble_quest quest = amble_default_quest();
    quest.character = &chart->desc;
    if (desc.parallel_for_user != NULL) {
        coming->reach = amble_reach_scene(chart->scene, &quest, &desc, &coming->error);
        pool_destroy(desc.parallel_for_user);
    }
    if (coming->reach != NULL && !chart->chore.unwanted &&
        !chart_draw(&coming->drawing, coming->reach, chart->scene, &chart->desc)) {
        amb_fail(&coming->error, AMBLE_NO_MEMORY, "out of memory");
    }
}

static void release_search(struct search *search) {
    amble_reach_destroy(search->reach);
    amb_arena_release(search->drawing.arena);
    *search = (struct search){0};
}

static void end_search(struct chart *chart, bool wait) {
    if (!chore_end(&chart->chore, wait)) {
        return;
    }
    if (chart->chore.unwanted) {
        release_search(&chart->coming);
        return;
    }
    release_search(&chart->shown);
    chart->shown = chart->coming;
    chart->coming = (struct search){0};
    chart->route.place = AMBLE_REACH_NONE;
    chart->edition++;
    chart->current = true;
    if (chart->shown.error.status == AMBLE_OK && !chart->shown.drawing.view.finished &&
        chart->max_places < MOST_PLACES) {
        chart->max_places *= GROWTH;
        chore_start(&chart->chore, search, chart);
    }
}

void chart_update(struct chart *chart, const amble_scene *scene, const amble_character_desc *desc, bool wait) {
    do {
        if (chart->scene != scene || memcmp(&chart->desc, desc, sizeof *desc) != 0) {
            chart->chore.unwanted = true;
            chart->current = false;
        }
        end_search(chart, wait);
        if (!chart->chore.busy && !chart->current) {
            chart->scene = scene;
            chart->desc = *desc;
            chart->area_so_far = 0;
            chart->max_places = FIRST_PLACES;
            chore_start(&chart->chore, search, chart);
        }
    } while (wait && chart->chore.busy);
}

void chart_let_go(struct chart *chart) {
    if (chart != NULL) {
        chart->chore.unwanted = true;
        end_search(chart, true);
        amble_reach_destroy(chart->shown.reach);
        chart->shown.reach = NULL;
        chart->scene = NULL;
        chart->current = false;
    }
}

void chart_destroy(struct chart *chart) {
    if (chart != NULL) {
        chart_let_go(chart);
        release_search(&chart->shown);
        free(chart->route.points);
        free(chart);
    }
}

struct chart_view chart_view(const struct chart *chart) {
    return (struct chart_view){&chart->shown.drawing, chart->edition,     chart->current,
                               chart->chore.busy,     chart->area_so_far, chart->shown.error.message};
}

static uint32_t nearest_place(const struct chart *chart, amble_world *world, const struct lens *lens,
                              struct spot spot) {
    const amble_reach_view *view = &chart->shown.drawing.view;
    amble_query query = amble_default_query(lens->position);
    vec3 way = lens_ray(lens, spot, &query.origin);
    amble_hit hit = {.fraction = 1};
    if (lens->flat == 0 && amble_cast_ray(world, &query, v3_scale(way, PICK_RANGE), &hit, NULL) != AMBLE_OK) {
        hit.fraction = 1;
    }
    uint32_t nearest = AMBLE_REACH_NONE;
    float least = INFINITY;
    for (uint32_t i = 0; i < view->places; i++) {
        amble_place place = amble_reach_place(chart->shown.reach, i);
        vec3 offset = point_sub(place.at, query.origin);
        float depth = v3_dot(offset, way);
        float miss = v3_length(v3_along(offset, way, -depth));
        float span = max_f(view->cell, PICK_SPAN * (lens->flat > 0 ? lens->flat : depth / LENS_FOCUS));
        if (place.kind != AMBLE_PLACE_MOMENT && depth > 0 && depth < hit.fraction * PICK_RANGE + 2 * view->cell &&
            miss < span && miss < least) {
            least = miss;
            nearest = i;
        }
    }
    return nearest;
}

static void follow(void *user, const amble_intent *intent, amble_point feet) {
    (void)intent;
    struct chart_route *route = user;
    amble_point *points =
        amb_grow(&(amble_allocator){0}, route->points, &route->capacity, route->count + 1, sizeof feet);
    if (points != NULL) {
        route->points = points;
        points[route->count++] = feet;
    }
}

const struct chart_route *chart_pick(struct chart *chart, amble_world *world, const struct lens *lens,
                                     struct spot spot) {
    uint32_t place = chart->current ? nearest_place(chart, world, lens, spot) : AMBLE_REACH_NONE;
    if (place != chart->route.place && place != AMBLE_REACH_NONE) {
        chart->route.count = 0;
        amble_reach_route(chart->shown.reach, 0, place, follow, &chart->route, NULL);
    }
    chart->route.place = place;
    return place != AMBLE_REACH_NONE ? &chart->route : NULL;
}

const char *chart_recording(struct chart *chart, size_t *length, amble_error *error) {
    if (!chart->current || chart->route.place == AMBLE_REACH_NONE) {
        amb_fail(error, AMBLE_NOT_FOUND, "No way there has been found.");
        return NULL;
    }
    return amble_reach_recording(chart->shown.reach, chart->route.place, length, error);
}
