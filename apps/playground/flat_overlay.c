// What a flat view adds: a map's grids and markers, the tile under the pointer, and a legend.
#include "canvas.h"

#include "math/wide.h"

#define GRID_COLOUR 0x66738C50u
#define BORDER_COLOUR 0x8794ADA0u
#define FINEST_GRID 6 // Points between lines.
#define MOST_MARKERS 32

// In tiles, from the grid's top left corner.
static amble_point tile_at(const amble_grid *grid, amble_point at) {
    return (amble_point){(at.x - grid->origin.x) / (double)grid->width, (grid->origin.y - at.y) / (double)grid->height,
                         0};
}

static amble_point grid_point(const amble_grid *grid, double column, double row) {
    return w3_add(grid->origin, (wide3){column * (double)grid->width, -row * (double)grid->height, 0});
}

static void draw_grid(const struct playground *playground, const amble_grid *grid) {
    const struct lens *lens = &playground->picture.lens;
    amble_point middle = tile_at(grid, lens->position);
    double sight = (double)(lens->flat * hypotf(playground->size.x / playground->size.y, 1));
    const double counts[2] = {grid->columns, grid->rows};
    const double sizes[2] = {(double)grid->width, (double)grid->height};
    const double middles[2] = {middle.x, middle.y};
    double low[2];
    double high[2];
    for (int axis = 0; axis < 2; axis++) {
        low[axis] = fmax(floor(middles[axis] - sight / sizes[axis]), 0);
        high[axis] = fmin(ceil(middles[axis] + sight / sizes[axis]), counts[axis]);
        if (low[axis] >= high[axis]) {
            return;
        }
    }
    for (int axis = 0; axis < 2; axis++) {
        bool fine = sizes[axis] * (double)(0.5f * playground->size.y / lens->flat) >= FINEST_GRID;
        int64_t stride = fine ? 1 : (int64_t)(high[axis] - low[axis]);
        for (int64_t line = (int64_t)low[axis]; line <= (int64_t)high[axis]; line += stride) {
            double at = (double)line;
            canvas_line(playground, axis == 0 ? grid_point(grid, at, low[1]) : grid_point(grid, low[0], at),
                        axis == 0 ? grid_point(grid, at, high[1]) : grid_point(grid, high[0], at),
                        line == 0 || at == counts[axis] ? BORDER_COLOUR : GRID_COLOUR, 1);
        }
    }
}

// Objects that are only a name and a place, as a map's entities are.
static void draw_markers(const struct playground *playground) {
    const amble_scene *scene = playground->game.scene;
    const struct lens *lens = &playground->picture.lens;
    uint32_t drawn = 0;
    for (const struct scene_object *it = scene->objects; it < scene->objects + scene->object_count; it++) {
        if (it->character == NULL && it->mesh == NULL && !it->hidden && paint_of(it).name[0] == '\0' &&
            lens_may_see(lens, it->pose.position, 0, playground->picture.aspect) && drawn++ < MOST_MARKERS) {
            canvas_dot(playground, it->pose.position, GUI_FAINT, 2.5f);
            canvas_label(playground, it->pose.position, -30, GUI_FAINT, it->name);
        }
    }
}

void show_grids(const struct playground *playground) {
    if (playground->picture.lens.flat == 0 || (playground->overlays & DRAW_GRID) == 0) {
        return;
    }
    const amble_grid *grid;
    for (uint32_t i = 0; (grid = amble_scene_grid(playground->game.scene, i)) != NULL; i++) {
        draw_grid(playground, grid);
    }
    draw_markers(playground);
}

static void show_pointed_tile(const struct playground *playground) {
    SDL_FPoint pointer;
    bool pointing = gui_points_at_scene(&pointer);
    amble_point at;
    lens_ray(&playground->picture.lens, canvas_spot(playground, pointer), &at);
    const amble_grid *grid;
    for (uint32_t i = 0; pointing && (grid = amble_scene_grid(playground->game.scene, i)) != NULL; i++) {
        amble_point tile = tile_at(grid, at);
        if (tile.x >= 0 && tile.y >= 0 && tile.x < grid->columns && tile.y < grid->rows) {
            char line[128];
            bool several = amble_scene_grid(playground->game.scene, 1) != NULL;
            SDL_snprintf(line, sizeof line, "tile %u, %u%s%s", (unsigned)tile.x, (unsigned)tile.y,
                         several ? " of " : "", several ? grid->name : "");
            gui_paragraph(GUI_PLAIN, line);
            return;
        }
    }
}

void show_flat_legend(const struct playground *playground) {
    const struct legend *legend = &playground->legend;
    for (uint32_t i = 0; i < legend->count; i++) {
        if (i % 2 == 1) {
            gui_same_line(WATCH_WIDTH / 2.0f);
        }
        gui_swatch(legend->rows[i].colour, legend->rows[i].name);
    }
    show_pointed_tile(playground);
}
