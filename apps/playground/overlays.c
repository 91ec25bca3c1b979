// Lines over the scene: the library's debug drawing, the path so far, and the jump ahead.
#include "canvas.h"

#include "math/wide.h"

#define PATH_TICKS 600
#define PATH_COLOUR 0xFFFFFF00u
#define JUMP_COLOUR 0xFFD23FFFu

const struct overlay overlays[] = {
    {"capsule", AMBLE_DRAW_CAPSULE},
    {"contacts", AMBLE_DRAW_CONTACTS},
    {"ground", AMBLE_DRAW_GROUND},
    {"gathered", AMBLE_DRAW_GATHERED},
    {"jump", AMBLE_DRAW_JUMP},
    {"path", DRAW_PATH},
    {"grid", DRAW_GRID},
    {"reach", DRAW_REACH},
    {NULL, 0},
};

struct pen {
    const struct playground *playground;
    wide3 lag; // From where the character is to where it is drawn.
};

static void draw_line(void *user, uint32_t kind, amble_point from, amble_point to) {
    const struct pen *pen = user;
    switch (kind) {
    case AMBLE_DRAW_GATHERED:
        canvas_line(pen->playground, from, to, 0xC060FFC0, 1);
        break;
    case AMBLE_DRAW_CONTACTS:
        canvas_line(pen->playground, from, to, 0xFF4F7BFF, 2);
        break;
    case AMBLE_DRAW_CAPSULE:
        canvas_line(pen->playground, w3_add(from, pen->lag), w3_add(to, pen->lag), 0xFFFFFF90, 1);
        break;
    default:
        canvas_line(pen->playground, w3_add(from, pen->lag), w3_add(to, pen->lag), GUI_GOOD, 2);
    }
}

static void draw_path(const struct playground *playground, amble_point feet) {
    const struct game *game = &playground->game;
    for (uint32_t age = 1; age < PATH_TICKS && age < game->sample_count; age++) {
        const struct sample *sample = &game->samples[game->sample_count - age];
        canvas_line(playground, sample[-1].feet, age == 1 ? feet : sample->feet,
                    PATH_COLOUR | (230 - 230 * age / PATH_TICKS), 2);
    }
}

static void put_length(const struct playground *playground, amble_point at, float rise, float metres,
                       const char *what) {
    char text[64];
    game_spell_length(&playground->game, metres, text, sizeof text);
    SDL_strlcat(text, what, sizeof text);
    canvas_label(playground, at, rise, JUMP_COLOUR, text);
}

static void draw_flight(const struct pen *pen, const amble_character *character) {
    const struct playground *playground = pen->playground;
    struct flight flight;
    flight_foresee(&flight, character, (float)(1 / playground->game.scene->rate));
    amble_view view = amble_character_view(character);
    amble_point last = w3_add(view.feet, pen->lag);
    for (uint32_t i = 0; i < flight.count; i++) {
        // One that does not land fades out.
        uint32_t fade = flight.lands ? 0 : 255 * i / flight.count;
        canvas_line(playground, last, flight.path[i].position, JUMP_COLOUR - fade, 2);
        last = flight.path[i].position;
    }
    if (flight.lands) {
        canvas_dot(playground, last, JUMP_COLOUR, 4);
    }
    if (flight.count > 0 && view.grounded) {
        amble_point apex = flight.path[flight.apex].position;
        put_length(playground, apex, 0, v3_dot(point_sub(apex, view.feet), view.up), " high");
    }
    if (flight.lands && view.grounded) {
        put_length(playground, last, -32, v3_length(v3_across(point_sub(last, view.feet), view.up)), " far");
    }
}

void show_overlays(const struct playground *playground) {
    const struct game *game = &playground->game;
    amble_entity_view watched = game_watched(game);
    if (watched.character == NULL) {
        return;
    }
    amble_point feet = drawn_pose(game, &watched).position;
    amble_view view = amble_character_view(watched.character);
    struct pen pen = {playground, w3_sub(feet, view.feet)};
    if ((playground->overlays & DRAW_PATH) != 0) {
        draw_path(playground, feet);
    }
    uint32_t kinds = playground->overlays & ~(DRAW_PATH | DRAW_GRID | DRAW_REACH | AMBLE_DRAW_JUMP);
    kinds &= playground->camera.first_person ? ~(uint32_t)AMBLE_DRAW_CAPSULE : ~0U;
    amble_character_draw(watched.character, kinds, draw_line, &pen);
    if (game_is_at_fault(game)) {
        canvas_label(playground, point_add(feet, v3_scale(view.up, view.height)), 8, GUI_BAD, game->fault.what);
    } else if ((playground->overlays & AMBLE_DRAW_JUMP) != 0 && !playground->route_shown) {
        draw_flight(&pen, watched.character);
    }
}
