// A search's places as meshes of dots, and its marks as signs.
#include "chart.h"

#include "game.h"
#include "math/wide.h"

#define DOT_CORNERS 6
#define DOT_RADIUS 0.26f  // Of a cell.
#define LINE_RADIUS 0.62f // Along a 2D character's ground they run together.
#define EXIT_RADIUS 0.65f

// CHART_LAYERS for one that is not drawn.
static enum chart_layer layer_of(const amble_place *place) {
    if (place->kind == AMBLE_PLACE_MOMENT) {
        return CHART_LAYERS;
    }
    if (place->trap != AMBLE_REACH_NONE) {
        return CHART_TRAP;
    }
    if (place->vehicle.body != 0) {
        return CHART_RIDE;
    }
    if (place->kind == AMBLE_PLACE_GROUND) {
        return CHART_GROUND;
    }
    return place->kind == AMBLE_PLACE_WATER ? CHART_WATER : CHART_CLIMB;
}

static void add_dot(struct scene_mesh *mesh, vec3 middle, vec3 normal, float radius) {
    vec3 *vertices = (vec3 *)mesh->vertices + mesh->vertex_count;
    uint32_t *indices = (uint32_t *)mesh->indices + 3 * (size_t)mesh->triangle_count;
    vec3 arm = v3_scale(w3_round(w3_perpendicular(w3_of(normal))), radius);
    for (uint32_t i = 0; i < DOT_CORNERS; i++) {
        vertices[i] = v3_add(middle, arm);
        mesh->min = v3_min(mesh->min, vertices[i]);
        mesh->max = v3_max(mesh->max, vertices[i]);
        arm = v3_along(v3_scale(arm, 0.5f), v3_cross(normal, arm), 0.8660254f); // A sixth of a turn.
    }
    for (uint32_t i = 2; i < DOT_CORNERS; i++) {
        *indices++ = mesh->vertex_count;
        *indices++ = mesh->vertex_count + i - 1;
        *indices++ = mesh->vertex_count + i;
    }
    mesh->vertex_count += DOT_CORNERS;
    mesh->triangle_count += DOT_CORNERS - 2;
}

static void draw_exits(struct chart_drawing *drawing, const amble_reach *reach, amble_reach_view view,
                       const amble_character_desc *desc) {
    vec3 side = side_of(desc);
    for (uint32_t i = 0; i < view.marks && !drawing->arena.exhausted; i++) {
        amble_mark mark = amble_reach_mark(reach, i);
        if (mark.kind == AMBLE_MARK_EXIT) {
            add_dot(&drawing->layers[CHART_EXIT], point_sub(mark.from, drawing->origin),
                    v3_is_zero(side) ? amble_reach_place(reach, mark.first).up : side,
                    (v3_is_zero(side) ? 1 : 2) * EXIT_RADIUS * view.cell);
        }
    }
}

static void draw_places(struct chart_drawing *drawing, const amble_reach *reach, amble_reach_view view,
                        const amble_character_desc *desc) {
    vec3 side = side_of(desc);
    size_t counts[CHART_LAYERS + 1] = {[CHART_EXIT] = view.marks};
    for (uint32_t i = 0; i < view.places; i++) {
        amble_place place = amble_reach_place(reach, i);
        counts[layer_of(&place)]++;
    }
    for (int i = 0; i < CHART_LAYERS; i++) {
        drawing->layers[i].vertices = amb_arena_take(&drawing->arena, counts[i], DOT_CORNERS * sizeof(vec3));
        drawing->layers[i].indices = amb_arena_take(&drawing->arena, counts[i], sizeof(uint32_t[DOT_CORNERS - 2][3]));
    }
    drawing->origin = amble_reach_place(reach, 0).at;
    for (uint32_t i = 0; i < view.places && !drawing->arena.exhausted; i++) {
        amble_place place = amble_reach_place(reach, i);
        bool in_line = !v3_is_zero(side) && !desc->floating && place.kind == AMBLE_PLACE_GROUND;
        if (layer_of(&place) != CHART_LAYERS) {
            add_dot(&drawing->layers[layer_of(&place)], point_sub(place.at, drawing->origin),
                    v3_is_zero(side) ? place.up : side, (in_line ? LINE_RADIUS : DOT_RADIUS) * view.cell);
        }
    }
}

static void add_sign(struct chart_drawing *drawing, enum chart_sign_kind kind, amble_point at) {
    drawing->signs[drawing->sign_count++] = (struct chart_sign){kind, at};
    drawing->counts[kind]++;
}

bool chart_draw(struct chart_drawing *drawing, const amble_reach *reach, const amble_scene *scene,
                const amble_character_desc *desc) {
    amble_reach_view view = amble_reach_get_view(reach);
    drawing->signs = amb_arena_take(&drawing->arena, (size_t)view.marks + scene->object_count, sizeof *drawing->signs);
    draw_places(drawing, reach, view, desc);
    draw_exits(drawing, reach, view, desc);
    if (drawing->arena.exhausted) {
        return false;
    }
    for (uint32_t i = 0; i < view.marks; i++) {
        amble_mark mark = amble_reach_mark(reach, i);
        if (mark.kind == AMBLE_MARK_TRAP) {
            add_sign(drawing, SIGN_TRAP, mark.to);
        }
    }
    for (uint32_t i = 0; i < scene->object_count && view.finished; i++) {
        if (scene->objects[i].trigger != NULL && amble_reach_goal(reach, i) == AMBLE_REACH_NONE) {
            add_sign(drawing, SIGN_UNREACHED, scene->objects[i].pose.position);
        }
    }
    drawing->view = view;
    return true;
}
