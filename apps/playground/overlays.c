// Lines over the scene: the library's debug drawing, and the path.
#include "playground.h"

#include "gui.h"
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
    {NULL, 0},
};

struct canvas {
    const struct playground *playground;
    wide3 lag; // From where the character is to where it is drawn.
};

static vec3 as_seen(const struct lens *lens, amble_point point) {
    vec3 offset = point_sub(point, lens->position);
    return v3(v3_dot(offset, lens->right), v3_dot(offset, lens->up), v3_dot(offset, lens->forward));
}

static SDL_FPoint on_screen(const struct playground *playground, vec3 seen) {
    float scale = 0.5f * playground->size.y * LENS_FOCUS / seen.z;
    return (SDL_FPoint){0.5f * playground->size.x + seen.x * scale, 0.5f * playground->size.y - seen.y * scale};
}

static void put_line(const struct playground *playground, amble_point from, amble_point to, uint32_t colour,
                     float width) {
    const vec3 ends[2] = {as_seen(&playground->picture.lens, from), as_seen(&playground->picture.lens, to)};
    if (ends[0].z < LENS_NEAR && ends[1].z < LENS_NEAR) {
        return;
    }
    SDL_FPoint points[2];
    for (int i = 0; i < 2; i++) {
        vec3 along = v3_sub(ends[1 - i], ends[i]);
        points[i] = on_screen(playground,
                              v3_along(ends[i], along, ends[i].z < LENS_NEAR ? (LENS_NEAR - ends[i].z) / along.z : 0));
    }
    gui_line(points[0], points[1], colour, width);
}

static void draw_line(void *user, uint32_t kind, amble_point from, amble_point to) {
    const struct canvas *canvas = user;
    switch (kind) {
    case AMBLE_DRAW_GATHERED:
        put_line(canvas->playground, from, to, 0xC060FFC0, 1);
        break;
    case AMBLE_DRAW_CONTACTS:
        put_line(canvas->playground, from, to, 0xFF4F7BFF, 2);
        break;
    case AMBLE_DRAW_CAPSULE:
        put_line(canvas->playground, w3_add(from, canvas->lag), w3_add(to, canvas->lag), 0xFFFFFF90, 1);
        break;
    default:
        put_line(canvas->playground, w3_add(from, canvas->lag), w3_add(to, canvas->lag),
                 kind == AMBLE_DRAW_JUMP ? JUMP_COLOUR : 0x3DF5A7FF, 2);
    }
}

static void put_metres(const struct playground *playground, amble_point at, const char *what, float metres) {
    vec3 seen = as_seen(&playground->picture.lens, at);
    char text[48];
    SDL_snprintf(text, sizeof text, "%.2f m %s", (double)metres, what);
    if (seen.z > LENS_NEAR) {
        gui_label(on_screen(playground, seen), JUMP_COLOUR, text);
    }
}

void show_overlays(const struct playground *playground) {
    const struct game *game = &playground->game;
    amble_entity_view player = game_player(game);
    if (player.character == NULL) {
        return;
    }
    amble_point feet = playground->picture.focus;
    for (uint32_t age = 1; (playground->overlays & DRAW_PATH) != 0 && age < PATH_TICKS && age < game->sample_count;
         age++) {
        const struct sample *sample = &game->samples[game->sample_count - age];
        put_line(playground, sample[-1].feet, age == 1 ? feet : sample->feet,
                 PATH_COLOUR | (230 - 230 * age / PATH_TICKS), 2);
    }
    amble_view view = amble_character_view(player.character);
    uint32_t kinds = playground->overlays & ~DRAW_PATH;
    kinds &= playground->camera.first_person ? ~(uint32_t)AMBLE_DRAW_CAPSULE : ~0U;
    kinds &= view.grounded ? ~0U : ~(uint32_t)AMBLE_DRAW_JUMP;
    amble_character_draw(player.character, kinds, draw_line, &(struct canvas){playground, w3_sub(feet, view.feet)});

    amble_jump_arc arc = amble_character_jump_arc(player.character);
    if ((kinds & AMBLE_DRAW_JUMP) != 0 && arc.height > 0) {
        put_metres(playground, point_add(feet, v3_along(v3_scale(view.up, arc.height), view.forward, 0.5f * arc.reach)),
                   "high", arc.height);
        put_metres(playground, point_add(feet, v3_scale(view.forward, arc.reach)), "far", arc.reach);
    }
}
