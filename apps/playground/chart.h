// Where the player can get to, kept up in the background as it is tuned.
#ifndef AMB_PLAYGROUND_CHART_H
#define AMB_PLAYGROUND_CHART_H

#include "lens.h"
#include "scene/scene.h"

#include <amble/reach.h>

enum chart_layer {
    CHART_GROUND,
    CHART_WATER,
    CHART_CLIMB,
    CHART_RIDE, // On a body that moves, where that starts.
    CHART_TRAP,
    CHART_EXIT, // Where it last stood on a way off the map.
    CHART_LAYERS,
};

enum chart_sign_kind {
    SIGN_TRAP,
    SIGN_UNREACHED, // A trigger.
    SIGN_KINDS,
};

struct chart_sign {
    enum chart_sign_kind kind;
    amble_point at;
};

// What a search found, ready to draw. It needs neither the search nor the scene.
struct chart_drawing {
    struct arena arena;
    amble_reach_view view; // No places until a search has ended.
    amble_point origin;    // Of the meshes, which have a dot for each place.
    struct scene_mesh layers[CHART_LAYERS];
    struct chart_sign *signs;
    uint32_t sign_count, counts[SIGN_KINDS];
};

// The way to a place, tick by tick.
struct chart_route {
    uint32_t place; // Or AMBLE_REACH_NONE.
    amble_point *points;
    uint32_t count, capacity;
};

struct chart;

struct chart_view {
    const struct chart_drawing *drawing; // Of the last search that ended.
    uint32_t edition;                    // Counts the drawings.
    bool current;                        // That search was for the last description.
    bool searching;                      // A new search, or a wider one, is under way.
    float area_so_far;
    const char *failure; // Why the last search gave nothing, or "".
};

// NULL if memory runs out.
struct chart *chart_create(void);
void chart_destroy(struct chart *chart);

// Call it on each frame. A new description gives up the search under way, and starts another.
void chart_update(struct chart *chart, const amble_scene *scene, const amble_character_desc *desc, bool wait);

// Stops searching, and forgets all but the drawing. Call it before the scene goes. NULL is harmless.
void chart_let_go(struct chart *chart);

struct chart_view chart_view(const struct chart *chart);

// The way to the place that is seen nearest to a spot, if the chart is current and one is near. `world` hides those
// that are behind a wall. It lasts until the next call.
const struct chart_route *chart_pick(struct chart *chart, amble_world *world, const struct lens *lens,
                                     struct spot spot);

// A recording from the scene's start to the place that was picked last.
const char *chart_recording(struct chart *chart, size_t *length, amble_error *error);

// chart_drawing.c. False if memory runs out.
bool chart_draw(struct chart_drawing *drawing, const amble_reach *reach, const amble_scene *scene,
                const amble_character_desc *desc);

#endif
