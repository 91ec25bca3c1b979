// The chart over the scene: its dots, its signs, the way to the place under the pointer, and its legend.
#include "canvas.h"

#define ROUTE_COLOUR 0xFFFFFFFFu
#define STALE 0xA0 // Taken from a dot's alpha while a new search is under way.
#define MOST_LABELS 64

static const struct {
    const char *name;
    uint32_t colour;
} layers[CHART_LAYERS] = {
    [CHART_GROUND] = {"reached", 0x2490FFFF},   [CHART_WATER] = {"swum", 0xB8F4FFFF},
    [CHART_CLIMB] = {"climbed", 0xFFE14DFF},    [CHART_RIDE] = {"ridden", 0xB070FFFF},
    [CHART_TRAP] = {"no way back", 0xF5413DFF}, [CHART_EXIT] = {"a way off the map", 0xFF8A1FFF},
};

static bool is_shown(const struct playground *playground) {
    return (playground->overlays & DRAW_REACH) != 0 && playground->game.chart != NULL;
}

static void draw_signs(const struct playground *playground, const struct chart_drawing *drawing) {
    for (uint32_t i = 0; i < drawing->sign_count && i < MOST_LABELS; i++) {
        bool trap = drawing->signs[i].kind == SIGN_TRAP;
        canvas_label(playground, drawing->signs[i].at, 0, trap ? GUI_BAD : GUI_NOTICE, trap ? "trap" : "not reached");
    }
}

static void draw_route(const struct playground *playground, const struct chart_route *route) {
    for (uint32_t i = 1; i < route->count; i++) {
        canvas_line(playground, route->points[i - 1], route->points[i], ROUTE_COLOUR, 2.5f);
    }
    if (route->count > 0) {
        char text[48];
        SDL_snprintf(text, sizeof text, "%.1f s: click to watch", route->count / playground->game.scene->rate);
        canvas_dot(playground, route->points[route->count - 1], ROUTE_COLOUR, 5);
        canvas_label(playground, route->points[route->count - 1], 6, ROUTE_COLOUR, text);
    }
}

const struct chart_route *reach_overlay_pick(struct playground *playground) {
    const struct game *game = &playground->game;
    SDL_FPoint pointer;
    if (!is_shown(playground) || !gui_points_at_scene(&pointer)) {
        return NULL;
    }
    return chart_pick(game->chart, amble_simulation_world(game->simulation), &playground->picture.lens,
                      canvas_spot(playground, pointer));
}

void show_reach_overlay(struct playground *playground) {
    const struct chart_route *route = reach_overlay_pick(playground);
    playground->route_shown = route != NULL;
    if (!is_shown(playground)) {
        return;
    }
    struct chart_view view = chart_view(playground->game.chart);
    const struct chart_drawing *drawing = view.drawing;
    if (playground->drawn_edition != view.edition) {
        renderer_forget_meshes(playground->renderer);
        playground->drawn_edition = view.edition;
    }
    playground->picture.ink_lift = drawing->view.cell;
    for (int i = 0; i < CHART_LAYERS && drawing->view.places > 0; i++) {
        props_add(&playground->picture, (struct prop){&drawing->layers[i],
                                                      {drawing->origin, {0, 0, 0, 1}},
                                                      {1, 1, 1},
                                                      layers[i].colour - (view.current ? 0 : STALE),
                                                      FINISH_INK});
    }
    if (view.current) {
        draw_signs(playground, drawing);
    }
    if (route != NULL) {
        draw_route(playground, route);
    }
}

// A 2D character that walks has a length of ground, and not an area.
static void show_area(const struct game *game, const char *before, double area) {
    const amble_character_desc *desc = &game->tuned[game->player - 1];
    bool length = desc->kind == AMBLE_KIND_2D && !desc->floating;
    double per_metre = (double)game->scene->units.per_metre;
    char line[64];
    SDL_snprintf(line, sizeof line, "%s %.0f %s%s", before, area * per_metre * (length ? 1 : per_metre),
                 game_unit(game), length ? "" : "²");
    gui_text(GUI_PLAIN, line);
}

void show_reach_legend(const struct playground *playground) {
    const struct game *game = &playground->game;
    struct chart_view view = chart_view(game->chart);
    const struct chart_drawing *drawing = view.drawing;
    if (view.searching || !view.current) {
        show_area(game, "searching:", (double)view.area_so_far);
        return;
    }
    if (view.failure[0] != '\0') {
        gui_paragraph(GUI_BAD, view.failure);
        return;
    }
    show_area(game, "reaches", drawing->view.area);
    for (int i = 0; i < CHART_LAYERS; i++) {
        if (drawing->layers[i].triangle_count > 0) {
            gui_swatch(layers[i].colour, layers[i].name);
        }
    }
    char cell[32];
    char line[128];
    game_spell_length(game, drawing->view.cell, cell, sizeof cell);
    SDL_snprintf(line, sizeof line, "%sTried every %s: there may be more.",
                 drawing->view.finished ? "" : "Too large to finish, so no traps are shown. ", cell);
    gui_paragraph(drawing->view.finished ? GUI_FAINT : GUI_NOTICE, line);
}
