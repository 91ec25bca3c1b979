// The camera: over the shoulder, in first person, or side-on for a 2D character.
#include "playground.h"

#include "math/pose.h"
#include "math/wide.h"

#define SIDE_DISTANCE 3 // Times the camera's own.

// Toward the viewer, for a 2D character; or zero.
static vec3 side_of(const amble_character *character) {
    amble_character_desc desc = amble_default_character();
    amble_character_describe(character, &desc);
    if (desc.kind != AMBLE_KIND_2D) {
        return v3_zero();
    }
    return desc.plane == AMBLE_PLANE_XY ? v3(0, 0, 1) : v3(-1, 0, 0);
}

void view_steer(struct playground *playground) {
    struct game *game = &playground->game;
    const struct actions *actions = &playground->actions;
    const amble_character *character = game_player(game).character;
    if (character == NULL) {
        return;
    }
    amble_view view = amble_character_view(character);
    SDL_FPoint stick = actions_stick(actions);
    vec3 side = side_of(character);
    amble_intent intent = amble_default_intent();
    intent.move = v3_is_zero(side) ? amble_camera_move(&playground->camera, stick.x, stick.y)
                                   : v3_scale(v3_cross(view.up, side), stick.x);
    intent.face = playground->camera.first_person ? playground->camera.heading : v3_zero();
    intent.jump = actions_held(actions, ACTION_JUMP);
    intent.run = actions_held(actions, ACTION_RUN);
    intent.sneak = actions_held(actions, ACTION_SNEAK);
    intent.crouch = actions_held(actions, ACTION_CROUCH);
    timeline_steer(game, &intent);

    amble_error error;
    if (actions->pressed[ACTION_SIT]) {
        timeline_take_over(game);
        if (amble_entity_command(game->simulation, game->player, "sit", &(double){view.mode != AMBLE_MODE_SIT}, 1, NULL,
                                 &error) != AMBLE_OK) {
            game_complain(game, &error);
        }
    }
}

static struct lens look_at(amble_point focus, vec3 way, vec3 up, float distance) {
    vec3 forward = v3_unit(way);
    vec3 right = v3_unit(v3_cross(forward, up));
    return (struct lens){point_add(focus, v3_scale(forward, -distance)), right, v3_cross(right, forward), forward};
}

static void look_from_side(struct playground *playground, const amble_view *view, amble_point feet, vec3 side,
                           float seconds) {
    amble_point middle = point_add(feet, v3_scale(view->up, 0.5f * view->height));
    double share = playground->camera_placed ? 1 - exp2(-(double)seconds / 0.1) : 1;
    playground->side_focus = w3_along(playground->side_focus, w3_sub(middle, playground->side_focus), share);
    playground->picture.lens = look_at(playground->side_focus, v3_along(v3_neg(side), view->up, -0.18f), view->up,
                                       SIDE_DISTANCE * playground->camera.distance);
}

void view_update(struct playground *playground, float seconds) {
    struct game *game = &playground->game;
    struct picture *picture = &playground->picture;
    amble_camera *camera = &playground->camera;
    amble_entity_view player = game_player(game);
    amble_camera_zoom(camera, powf(0.88f, playground->actions.zoom));
    if (player.character == NULL) {
        picture->focus = (amble_point){0, 0, 0};
        picture->lens = look_at(picture->focus, v3(0.4f, -0.5f, -1), v3(0, 1, 0), 5 * camera->distance);
        return;
    }
    amble_view view = amble_character_view(player.character);
    picture->focus = drawn_pose(game, &player).position;
    picture->up = view.up;
    picture->least_floor = cosf(AMB_DEGREE * tuning_shown(game).max_climb);

    amble_error error;
    if (!v3_is_zero(side_of(player.character))) {
        camera->first_person = false;
        look_from_side(playground, &view, picture->focus, side_of(player.character), seconds);
    } else {
        if (playground->actions.pressed[ACTION_VIEW] &&
            amble_camera_use_eyes(camera, player.character, !camera->first_person, &error) != AMBLE_OK) {
            game_complain(game, &error);
        }
        camera->locked = game->paused || playground->camera_fixed;
        amble_camera_look(camera, playground->actions.look.x, playground->actions.look.y);
        if (amble_camera_update(camera, player.character, &picture->focus, seconds, &error) != AMBLE_OK) {
            game_complain(game, &error);
        }
        picture->lens = (struct lens){camera->position, camera->right, camera->up, camera->forward};
    }
    playground->camera_placed = true;
}
