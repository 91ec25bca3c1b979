// The camera: over the shoulder, in first person, flat for a 2D character, or free.
#include "playground.h"

#include "math/pose.h"
#include "math/wide.h"

#define ZOOM_NOTCH 0.88f
#define FLAT_HEIGHTS 6.0f  // Half of a flat picture at first, in heights of the character.
#define FLAT_TILES 11.0f   // Or in tiles, if that is more.
#define FLAT_EASING 0.1    // Seconds in which it goes half of the way after the character.
#define FLAT_FALLING 0.15f // The most that it lags, in halves of the picture.
#define FLAT_ASIDE 0.8 // The farthest from the middle that the edge of a map puts it, as a share of what can be seen.
#define FLY_SPEED 2.0f // A second: times the camera's distance, or half of a flat picture.
#define FLY_HURRY 4.0f

static vec3 side_of_character(const amble_character *character) {
    amble_character_desc desc = amble_default_character();
    amble_character_describe(character, &desc);
    return side_of(&desc);
}

static amble_intent read_intent(const struct playground *playground, const amble_character *character) {
    const struct actions *actions = &playground->actions;
    SDL_FPoint stick = actions_stick(actions);
    vec3 side = side_of_character(character);
    vec3 up = amble_character_view(character).up;
    amble_intent intent = amble_default_intent();
    intent.move = v3_is_zero(side) ? amble_camera_move(&playground->camera, stick.x, stick.y)
                                   : v3_along(v3_scale(v3_cross(up, side), stick.x), up, stick.y);
    intent.move = v3_along(intent.move, up, actions_lift(actions));
    intent.face = playground->camera.first_person ? playground->camera.heading : v3_zero();
    intent.jump = actions_held(actions, ACTION_JUMP);
    intent.run = actions_held(actions, ACTION_RUN);
    intent.sneak = actions_held(actions, ACTION_SNEAK);
    intent.crouch = actions_held(actions, ACTION_CROUCH);
    return intent;
}

void view_steer(struct playground *playground) {
    struct game *game = &playground->game;
    const amble_character *character = game_player(game).character;
    if (character == NULL) {
        return;
    }
    amble_intent intent = playground->flying ? amble_default_intent() : read_intent(playground, character);
    timeline_steer(game, &intent);

    amble_error error;
    if (playground->actions.pressed[ACTION_SIT] && !playground->flying) {
        timeline_take_over(game);
        double sit = amble_character_view(character).mode != AMBLE_MODE_SIT;
        if (amble_entity_command(game->simulation, game->player, "sit", &sit, 1, NULL, &error) != AMBLE_OK) {
            game_complain(game, &error);
        }
    }
}

void view_reset(struct playground *playground) {
    playground->camera = amble_default_camera();
    playground->camera_placed = playground->flying = false;
    playground->flat_zoom = 1;
}

static void fly(struct playground *playground, float seconds) {
    const struct actions *actions = &playground->actions;
    struct lens *lens = &playground->picture.lens;
    SDL_FPoint stick = actions_stick(actions);
    float step = seconds * FLY_SPEED * (actions_held(actions, ACTION_RUN) ? FLY_HURRY : 1);
    vec3 move = v3_scale(lens->right, stick.x);
    if (lens->flat > 0) {
        float dragged = 2 / playground->size.y;
        move = v3_scale(v3_along(move, lens->up, stick.y), step);
        move = v3_along(v3_along(move, lens->right, -dragged * actions->drag.x), lens->up, dragged * actions->drag.y);
        lens->position = point_add(lens->position, v3_scale(move, lens->flat));
        lens->flat = playground->flat_size * playground->flat_zoom;
        return;
    }
    vec3 vertical = playground->vertical;
    move = v3_scale(v3_along(v3_along(move, lens->forward, stick.y), vertical, actions_lift(actions)), step);
    move = v3_along(move, lens->forward, 0.5f * actions->zoom);
    lens->position = point_add(lens->position, v3_scale(move, playground->camera.distance));
    lens_turn(lens, vertical, actions->look.x, actions->look.y);
    playground->picture.focus = point_add(lens->position, v3_scale(lens->forward, 3 * playground->camera.distance));
}

// Moves the middle of a view so that it shows little that is beyond the map, but still shows that place.
static double within_map(double middle, double half, double low, double high) {
    double room = fmax(0.5 * (high - low) - half, 0);
    double centre = 0.5 * (low + high);
    double kept = fmin(fmax(middle, centre - room), centre + room);
    return fmin(fmax(kept, middle - FLAT_ASIDE * half), middle + FLAT_ASIDE * half);
}

static amble_point frame_map(const struct playground *playground, amble_point focus, float half) {
    wide3 low = {(double)INFINITY, (double)INFINITY, 0};
    wide3 high = w3_scale(low, -1);
    const amble_grid *grid;
    for (uint32_t i = 0; (grid = amble_scene_grid(playground->game.scene, i)) != NULL; i++) {
        low.x = fmin(low.x, grid->origin.x);
        low.y = fmin(low.y, grid->origin.y - grid->rows * (double)grid->height);
        high.x = fmax(high.x, grid->origin.x + grid->columns * (double)grid->width);
        high.y = fmax(high.y, grid->origin.y);
    }
    if (low.x > high.x) {
        return focus;
    }
    SDL_FPoint size = playground->size;
    SDL_FPoint clear = playground->panels ? (SDL_FPoint){size.x - INSPECTOR_WIDTH - WATCH_WIDTH - 4 * MARGIN,
                                                         size.y - 2 * (TIMELINE_HEIGHT + 2 * MARGIN)}
                                          : size;
    return (amble_point){within_map(focus.x, (double)(half * max_f(clear.x, 0) / size.y), low.x, high.x),
                         within_map(focus.y, (double)(half * max_f(clear.y, 0) / size.y), low.y, high.y), focus.z};
}

static void look_flat(struct playground *playground, const amble_view *view, vec3 side, float seconds) {
    struct picture *picture = &playground->picture;
    if (!playground->camera_placed) {
        const amble_grid *grid = amble_scene_grid(playground->game.scene, 0);
        playground->flat_size = max_f(FLAT_HEIGHTS * view->height, grid != NULL ? FLAT_TILES * grid->height : 0);
    }
    float half = playground->flat_size * playground->flat_zoom;
    amble_point middle = point_add(picture->focus, v3_scale(view->up, 0.5f * view->height));
    vec3 lag = playground->camera_placed ? point_sub(playground->flat_focus, middle) : v3_zero();
    lag = v3_scale(v3_unit(lag),
                   min_f(v3_length(lag) * (float)exp2(-(double)seconds / FLAT_EASING), FLAT_FALLING * half));
    playground->flat_focus = point_add(middle, lag);
    picture->lens =
        lens_looking_at(frame_map(playground, playground->flat_focus, half), v3_neg(side), view->up, LENS_FLAT_BACK);
    picture->lens.flat = half;
    // It is kept in the middle of what the panels leave.
    float hidden = playground->panels ? (INSPECTOR_WIDTH - WATCH_WIDTH) / playground->size.y : 0;
    picture->lens.position = point_add(picture->lens.position, v3_scale(picture->lens.right, hidden * half));
}

static void follow(struct playground *playground, const amble_character *character, float seconds) {
    struct game *game = &playground->game;
    amble_camera *camera = &playground->camera;
    amble_error error;
    if (playground->actions.pressed[ACTION_VIEW] &&
        amble_camera_use_eyes(camera, character, !camera->first_person, &error) != AMBLE_OK) {
        game_complain(game, &error);
    }
    camera->locked = game->paused || playground->camera_fixed;
    amble_camera_zoom(camera, powf(ZOOM_NOTCH, playground->actions.zoom));
    amble_camera_look(camera, playground->actions.look.x, playground->actions.look.y);
    if (amble_camera_update(camera, character, &playground->picture.focus, seconds, &error) != AMBLE_OK) {
        game_complain(game, &error);
    }
    playground->picture.lens = (struct lens){camera->position, camera->right, camera->up, camera->forward, 0};
    playground->vertical = camera->vertical;
}

void view_update(struct playground *playground, float seconds) {
    struct game *game = &playground->game;
    struct picture *picture = &playground->picture;
    amble_entity_view watched = game_watched(game);
    if (picture->lens.flat > 0) {
        playground->flat_zoom = clamp_f(playground->flat_zoom * powf(ZOOM_NOTCH, playground->actions.zoom), 0.1f, 30);
    }
    playground->flying = playground->flying != playground->actions.pressed[ACTION_FLY];
    if (playground->camera_placed && (playground->flying || watched.character == NULL)) {
        playground->camera.first_person = false;
        fly(playground, seconds);
    } else if (watched.character == NULL) {
        playground->vertical = game->scene->units.up == AMBLE_UP_Z ? v3(0, 0, 1) : v3(0, 1, 0);
        picture->focus = (amble_point){0, 0, 0};
        picture->lens = lens_looking_at(picture->focus, v3(0.4f, -0.6f, -1), playground->vertical, 20);
    } else {
        amble_view view = amble_character_view(watched.character);
        vec3 side = side_of_character(watched.character);
        picture->focus = drawn_pose(game, &watched).position;
        picture->up = view.up;
        if (v3_is_zero(side)) {
            follow(playground, watched.character, seconds);
        } else {
            playground->camera.first_person = false;
            look_flat(playground, &view, side, seconds);
        }
    }
    if (game->player != 0) {
        picture->least_floor = cosf(AMB_DEGREE * tuning_running(game).max_climb);
    }
    playground->camera_placed = true;
}
