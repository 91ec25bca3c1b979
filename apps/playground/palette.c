#include "palette.h"

#include "math/vec.h"

#include <SDL.h>

#define HARM_COLOUR 0xFF5A52FFu

static struct paint named(const char *name, uint32_t colour) {
    struct paint paint = {.colour = colour};
    SDL_utf8strlcpy(paint.name, name, sizeof paint.name);
    return paint;
}

static struct paint paint_of_body(const struct scene_body *body) {
    const struct {
        bool is;
        const char *name;
        uint32_t colour;
    } kinds[] = {
        {body->kind == AMBLE_BODY_DYNAMIC, "dynamic", 0xD9A05BFF},
        {(body->flags & AMBLE_BODY_CLIMBABLE) != 0, "climbable", 0xD9944FFF},
        {(body->flags & AMBLE_BODY_LADDER) != 0, "ladder", 0xA9713FFF},
        {!v3_is_zero(body->surface_velocity), "conveyor", 0x7D8596FF},
        {(body->flags & AMBLE_BODY_ONE_WAY) != 0, "one-way", 0xF0D264FF},
        {body->kind == AMBLE_BODY_KINEMATIC, "moving", 0x5FA8D3FF},
        {body->push_limit != AMBLE_NONE, "soft", 0x4F9A5EFF},
        {body->material.grip < 1, "slippery", 0xB4EEFFFF},
        {body->material.speed < 1, "slow", 0x9A7B6CFF},
        {body->material.speed > 1, "fast", 0xE39BD0FF},
        {true, "solid", SOLID_COLOUR},
    };
    size_t i = 0;
    while (!kinds[i].is) {
        i++;
    }
    return named(kinds[i].name, kinds[i].colour);
}

static struct paint paint_of_trigger(const char *name) {
    static const char *const harms[] = {"spike", "hazard", "lava", "kill", "death"};
    static const uint32_t colours[] = {0xFFC857FF, 0x6FE3A0FF, 0xC792FFFF, 0xFF9BD2FF, 0x5FE0E6FF, 0xC6E85AFF};
    struct paint paint = named(name, 0);
    size_t length = SDL_strlen(paint.name);
    while (length > 1 && SDL_strchr(" 0123456789", paint.name[length - 1]) != NULL) {
        paint.name[--length] = '\0';
    }
    paint.colour = colours[SDL_crc32(0, name, length) % SDL_arraysize(colours)];
    for (size_t i = 0; i < SDL_arraysize(harms); i++) {
        paint.colour = SDL_strncasecmp(name, harms[i], SDL_strlen(harms[i])) == 0 ? HARM_COLOUR : paint.colour;
    }
    return paint;
}

struct paint paint_of(const struct scene_object *object) {
    if (object->water != NULL) {
        return named("water", 0x2F8FB5FF);
    }
    if (object->body != NULL) {
        return paint_of_body(object->body);
    }
    if (object->trigger != NULL) {
        return paint_of_trigger(object->name);
    }
    return object->gravity != NULL ? named("gravity", 0xB48CF0FF) : named("", 0xC8B8D8FF);
}

struct legend legend_of(const amble_scene *scene) {
    struct legend legend = {0};
    for (uint32_t i = 0; i < scene->object_count && legend.count < LEGEND_ROWS; i++) {
        struct paint paint = paint_of(&scene->objects[i]);
        bool is_new = paint.name[0] != '\0' && !scene->objects[i].hidden;
        for (const struct paint *row = legend.rows; row < legend.rows + legend.count && is_new; row++) {
            is_new = SDL_strcmp(row->name, paint.name) != 0;
        }
        if (is_new) {
            legend.rows[legend.count++] = paint;
        }
    }
    return legend;
}
