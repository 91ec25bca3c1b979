// The playground's window and all that it shows.
#ifndef AMB_PLAYGROUND_PLAYGROUND_H
#define AMB_PLAYGROUND_PLAYGROUND_H

#include "actions.h"
#include "gym.h"
#include "palette.h"
#include "props.h"

#include <amble/camera.h>
#include <amble/draw.h>

#include <glob.h>

#define DRAW_PATH (1u << 31) // Beside the AMBLE_DRAW_ bits.
#define DRAW_REACH (1u << 30)
#define DRAW_GRID (1u << 29)
#define PATH_BYTES 1024

// The panels, in points.
#define MARGIN 8
#define TIMELINE_HEIGHT 62
#define INSPECTOR_WIDTH 340
#define WATCH_WIDTH 220

struct playground {
    struct game game;
    struct gym gym;
    struct actions actions;
    amble_camera camera;
    amble_vec3 vertical;        // Which the free camera keeps upright.
    amble_point flat_focus;     // What a flat view looks at.
    float flat_size, flat_zoom; // Their product is half of its height.
    bool flying;                // The camera is free, and takes the player's keys.
    bool camera_placed;
    bool camera_fixed; // It does not swing round behind the player.
    struct picture picture;
    struct renderer *renderer;
    uint32_t drawn_load;    // The game's `loads` when its meshes were uploaded.
    struct legend legend;   // Of that load.
    uint32_t drawn_edition; // The chart's, likewise.
    SDL_FPoint size;        // Of the window, in points.

    uint32_t overlays;
    bool route_shown; // On this frame, in place of the jump.
    bool panels;
    char filter[32];
    char recording_path[PATH_BYTES];
    char scene_path[PATH_BYTES]; // Where a bare level would be saved.
    glob_t bundled;              // The scenes of the menu.
};

struct overlay {
    const char *name;
    uint32_t bit;
};

// Ends with a NULL name.
extern const struct overlay overlays[];

// frame.c
void frame_click(struct playground *playground); // On the scene.
void frame_play(struct playground *playground, float seconds);
void frame_measure(struct playground *playground, bool wait); // With `wait`, no picture depends on the machine's speed.
void frame_draw(struct playground *playground, float seconds, SDL_Point pixels);

// view.c: the player's camera, and the player's intent through it.
void view_steer(struct playground *playground);
void view_reset(struct playground *playground); // For a new scene.
void view_update(struct playground *playground, float seconds);

// overlays.c, panels.c and inspector.c
void show_overlays(const struct playground *playground);
void show_panels(struct playground *playground);
void show_inspector(struct playground *playground, float x, float y, float width, float height);

// flat_overlay.c
void show_grids(const struct playground *playground);
void show_flat_legend(const struct playground *playground); // In a panel.

// reach_overlay.c
void show_reach_overlay(struct playground *playground);
void show_reach_legend(const struct playground *playground);                 // In a panel, for a game that has a chart.
const struct chart_route *reach_overlay_pick(struct playground *playground); // Under the pointer, or NULL.

// menus.c
void find_bundled_scenes(struct playground *playground);
void show_menus(struct playground *playground);

bool open_inputs(struct playground *playground, const char *path); // At its fault, if it is a recording of one.
// Inputs for the scene that is open, or else a scene or a mesh file.
void open_file(struct playground *playground, const char *path);

#endif
