// A game as a list of things to draw.
#ifndef AMB_PLAYGROUND_PROPS_H
#define AMB_PLAYGROUND_PROPS_H

#include "game.h"
#include "renderer.h"

// Between ticks while it plays, and on the tick while it is paused.
static inline amble_pose drawn_pose(const struct game *game, const amble_entity_view *view) {
    return game->paused ? view->pose : view->draw_pose;
}

// One that is out of sight, or that memory cannot be found for, is left out.
void props_add(struct picture *picture, struct prop prop);

// A rod with round ends, between two points of a frame.
void props_add_capsule(struct picture *picture, const amble_pose *frame, amble_vec3 a, amble_vec3 b, float radius,
                       uint32_t colour);

// Every entity but `unseen`.
void props_list(struct picture *picture, const struct game *game, amble_entity unseen);

// figure.c: a person, posed from a character's gait.
void props_add_figure(struct picture *picture, const amble_character *character, amble_pose pose, uint32_t colour);

#endif
