// A search's findings as an SVG map. The level is drawn in grey, and the places over it from the lowest to the highest.
#include "base/error.h"
#include "files.h"
#include "math/bounds.h"
#include "reach.h"
#include "scene/outline.h"

#include <stdlib.h>

enum {
    PAGE_WIDTH = 900,
    LEAST_WIDTH = 720,
    MOST_HEIGHT = 800,
    MARGIN = 20,
    HEADER = 64,
    MOST_FACES = 60000,
    MOST_SQUARES_ACROSS = 450,
    MOST_LINKS = 400,
    MOST_LABELS = 40,
    LINE = 13, // A label's height, and about the width of a letter.
    LETTER = 8,
    SHADES = 8,
};

// From low to high, and then the other inks.
static const char *const inks[] = {"#4fb584", "#62bd81", "#77c57e", "#8dcc7c", "#a3d37b", "#bada7d",
                                   "#d1e082", "#e8e68b", "#4dabe8", "#b0762c", "#e5383b"};

enum {
    INK_WATER = SHADES,
    INK_CLIMB,
    INK_TRAP,
};

static const char *const mark_inks[] = {"#a4161a", "#f08c00", "#1c4fd6", "#8e44ad", "#7a4d12", "#0b7285"};

struct face {
    float x[3], y[3];
    float depth, tilt;
    bool is_water;
};

struct map {
    const struct reach_result *result;
    FILE *to;
    wide3 right, down, toward;
    bool from_side;
    double left, top, width, height; // What is shown, in metres.
    double lowest, highest;          // Of the places, toward the viewer.
    double scale;
    struct face *faces;
    uint32_t face_count;
    bool in_water;
};

static double page_x(const struct map *map, amble_point at) {
    return MARGIN + map->scale * (w3_dot(at, map->right) - map->left);
}

static double page_y(const struct map *map, amble_point at) {
    return HEADER + map->scale * (w3_dot(at, map->down) - map->top);
}

// The axis that is nearest to a way, with its sign.
static wide3 squared(vec3 way) {
    vec3 size = v3_max(way, v3_neg(way));
    if (size.y >= size.x && size.y >= size.z) {
        return (wide3){0, way.y < 0 ? -1 : 1, 0};
    }
    return size.z >= size.x ? (wide3){0, 0, way.z < 0 ? -1 : 1} : (wide3){way.x < 0 ? -1 : 1, 0, 0};
}

static void choose_view(struct map *map) {
    const amble_scene *scene = map->result->scene;
    const amble_character_desc *character = scene->objects[scene->first_character].character;
    wide3 up =
        squared(v3_is_zero(scene->gravity) ? amble_reach_place(map->result->reach, 0).up : v3_neg(scene->gravity));
    map->from_side = character->kind == AMBLE_KIND_2D;
    map->toward = up;
    map->right = up.x != 0 ? (wide3){0, 0, 1} : (wide3){1, 0, 0};
    if (map->from_side) {
        map->toward = character->plane == AMBLE_PLANE_XY ? (wide3){0, 0, 1} : (wide3){-1, 0, 0};
        up = w3_dot(up, map->toward) == 0 ? up : (wide3){0, 1, 0};
        // A level with Y down is seen from behind, so that X still goes right.
        map->toward = w3_scale(map->toward, up.y < 0 ? -1 : 1);
        map->right = w3_cross(up, map->toward);
    }
    map->down = w3_cross(map->right, map->toward);
}

static amble_bounds seen(const struct map *map, amble_point at) {
    wide3 point = {w3_dot(at, map->right), w3_dot(at, map->down), w3_dot(at, map->toward)};
    return (amble_bounds){point, point};
}

// All that was reached, and as much of the rest as lies within half of that again.
static void frame_map(struct map *map) {
    const amble_reach *reach = map->result->reach;
    const amble_scene *scene = map->result->scene;
    amble_bounds box = seen(map, amble_reach_place(reach, 0).at);
    for (uint32_t i = 0, count = amble_reach_get_view(reach).places; i < count; i++) {
        amble_place place = amble_reach_place(reach, i);
        box = place.kind != AMBLE_PLACE_MOMENT ? bounds_join(box, seen(map, place.at)) : box;
    }
    map->lowest = box.min.z;
    map->highest = box.max.z;
    double size = (double)scene->objects[scene->first_character].character->height;
    amble_bounds most = bounds_grow(box, 0.5 * max_d(box.max.x - box.min.x, box.max.y - box.min.y) + 4 * size);
    for (const struct scene_object *object = scene->objects; object < scene->objects + scene->object_count; object++) {
        amble_bounds own = object->body != NULL ? amb_shape_bounds(object, &object->body->shape) : (amble_bounds){0};
        own = amb_bounds_to_world(&object->pose, own);
        box = bounds_join(box, bounds_join(seen(map, own.min), seen(map, own.max)));
    }
    box = bounds_grow(box, size);
    map->left = max_d(box.min.x, most.min.x);
    map->top = max_d(box.min.y, most.min.y);
    map->width = min_d(box.max.x, most.max.x) - map->left;
    map->height = min_d(box.max.y, most.max.y) - map->top;
    map->scale = min_d((PAGE_WIDTH - 2 * MARGIN) / map->width, MOST_HEIGHT / map->height);
}

static void add_face(void *user, const amble_point corners[3]) {
    struct map *map = user;
    wide3 normal = w3_unit(w3_cross(w3_sub(corners[1], corners[0]), w3_sub(corners[2], corners[0])));
    struct face face = {.tilt = (float)fabs(w3_dot(normal, map->toward)), .is_water = map->in_water};
    amble_bounds box = seen(map, corners[0]);
    for (int i = 0; i < 3; i++) {
        face.x[i] = (float)page_x(map, corners[i]);
        face.y[i] = (float)page_y(map, corners[i]);
        face.depth += (float)w3_dot(corners[i], map->toward) / 3;
        box = bounds_join(box, seen(map, corners[i]));
    }
    amble_bounds shown = {{map->left, map->top, -HUGE_VAL}, {map->left + map->width, map->top + map->height, HUGE_VAL}};
    bool is_speck = map->scale * max_d(box.max.x - box.min.x, box.max.y - box.min.y) < 1;
    if (map->face_count < MOST_FACES && bounds_meet(&box, &shown) && !is_speck) {
        map->faces[map->face_count++] = face;
    }
}

static int compare_faces(const void *first, const void *second) {
    const struct face *a = first;
    const struct face *b = second;
    const float keys[][2] = {{a->depth, b->depth}, {a->tilt, b->tilt}, {a->x[0], b->x[0]}, {a->y[0], b->y[0]},
                             {a->x[1], b->x[1]},   {a->y[1], b->y[1]}, {a->x[2], b->x[2]}, {a->y[2], b->y[2]}};
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return 0;
}

static void gather_faces(struct map *map) {
    const amble_scene *scene = map->result->scene;
    for (const struct scene_object *object = scene->objects; object < scene->objects + scene->object_count; object++) {
        map->in_water = object->body == NULL;
        if (object->body != NULL ? object->body->kind != AMBLE_BODY_DYNAMIC : object->water != NULL) {
            amb_outline_shape(scene, object, map->in_water ? &object->water->box : &object->body->shape, &object->pose,
                              add_face, map);
        }
    }
    qsort(map->faces, map->face_count, sizeof *map->faces, compare_faces);
}

// What is seen edge on is a wall, and its line goes over the places. All else goes under them.
static void draw_faces(const struct map *map, bool walls) {
    (void)fprintf(map->to, walls ? "<g stroke=\"#495057\" stroke-width=\".7\">\n" : "<g stroke-width=\".5\">\n");
    for (const struct face *face = map->faces; face < map->faces + map->face_count; face++) {
        if ((face->tilt < 0.05f) != walls || (walls && face->is_water)) {
            continue;
        }
        (void)fprintf(map->to, "<path d=\"M%.1f %.1fL%.1f %.1f %.1f %.1fZ\"", (double)face->x[0], (double)face->y[0],
                      (double)face->x[1], (double)face->y[1], (double)face->x[2], (double)face->y[2]);
        int grey = (int)(165 + 50 * face->tilt) * 0x010101;
        if (face->is_water) {
            (void)fputs(" fill=\"#58b7e6\" opacity=\".15\"", map->to);
        } else if (!walls) {
            (void)fprintf(map->to, " fill=\"#%06x\" stroke=\"#%06x\"", grey, grey);
        }
        (void)fputs("/>\n", map->to);
    }
    (void)fputs("</g>\n", map->to);
}

struct square {
    float depth;
    int ink; // From 1.
};

static int ink_of(const struct map *map, const amble_place *place) {
    if (place->trap != AMBLE_REACH_NONE) {
        return INK_TRAP;
    }
    if (place->kind != AMBLE_PLACE_GROUND) {
        return place->kind == AMBLE_PLACE_WATER ? INK_WATER : INK_CLIMB;
    }
    double span = max_d(map->highest - map->lowest, 4);
    return (int)((SHADES - 0.5) * (w3_dot(place->at, map->toward) - map->lowest) / span);
}

// Squares on the search's own grid. A trap shows through the floors over it.
static void fill_squares(const struct map *map, struct square *squares, int across, int rows, double size,
                         wide3 corner) {
    const amble_reach *reach = map->result->reach;
    amble_reach_view view = amble_reach_get_view(reach);
    for (uint32_t i = 0; i < view.places; i++) {
        amble_place place = amble_reach_place(reach, i);
        wide3 at = w3_scale(w3_sub(seen(map, place.at).min, corner), 1 / size);
        struct square square = {place.trap != AMBLE_REACH_NONE ? FLT_MAX : (float)at.z, 1 + ink_of(map, &place)};
        // Places in water are twice as far apart, and those on a vehicle or a planet lie on a grid of their own.
        bool is_aslant = place.vehicle.body != 0 || fabs(w3_dot(w3_of(place.up), map->toward)) < 0.999;
        double half = place.kind == AMBLE_PLACE_WATER ? 1.0 : (is_aslant && !map->from_side) * 0.4;
        half *= (double)view.cell / size;
        for (int y = (int)(at.y - half); y <= (int)(at.y + half) && place.kind != AMBLE_PLACE_MOMENT; y++) {
            for (int x = (int)(at.x - half); x <= (int)(at.x + half); x++) {
                struct square *old = x >= 0 && x < across && y >= 0 && y < rows ? &squares[y * across + x] : &square;
                *old = old->ink == 0 || square.depth > old->depth ? square : *old;
            }
        }
    }
}

static bool draw_places(const struct map *map) {
    double cell = (double)amble_reach_get_view(map->result->reach).cell;
    double size = cell * ceil(max_d(map->width, map->height) / cell / (map->from_side ? 4 : 1) / MOST_SQUARES_ACROSS);
    wide3 corner = seen(map, amble_reach_place(map->result->reach, 0).at).min;
    corner.x -= 0.5 * cell + size * ceil((corner.x - map->left) / size);
    corner.y -= 0.5 * cell + size * ceil((corner.y - map->top) / size);
    int across = (int)(map->width / size) + 3;
    int rows = (int)(map->height / size) + 3;
    struct square *squares = calloc((size_t)across * (size_t)rows, sizeof *squares);
    if (squares == NULL) {
        return false;
    }
    fill_squares(map, squares, across, rows, size, corner);
    (void)fprintf(map->to, "<g transform=\"translate(%.2f %.2f) scale(%.4f)\" fill=\"none\" stroke-width=\"%.2f\">\n",
                  MARGIN + map->scale * (corner.x - map->left), HEADER + map->scale * (corner.y + size / 2 - map->top),
                  map->scale * size, map->from_side ? max_d(1, 4 / (map->scale * size)) : 1.05);
    for (int ink = 0; ink <= INK_TRAP; ink++) {
        (void)fprintf(map->to, "<path stroke=\"%s\" d=\"M0 0", inks[ink]);
        for (int i = 0, length = 0; i < across * rows; i++) {
            length = squares[i].ink == ink + 1 ? length + 1 : 0;
            if (length > 0 && (i % across == across - 1 || squares[i + 1].ink != ink + 1)) {
                (void)fprintf(map->to, "M%d %dh%d", i % across + 1 - length, i / across, length);
                length = 0;
            }
        }
        (void)fputs("\"/>\n", map->to);
    }
    (void)fputs("</g>\n", map->to);
    free(squares);
    return true;
}

struct pen {
    const struct map *map;
    double x, y;
};

static void draw_on(void *user, const amble_intent *intent, amble_point feet) {
    (void)intent;
    struct pen *pen = user;
    double x = page_x(pen->map, feet);
    double y = page_y(pen->map, feet);
    if (fabs(x - pen->x) + fabs(y - pen->y) > 3) {
        (void)fprintf(pen->map->to, " %.1f %.1f", x, y);
        *pen = (struct pen){pen->map, x, y};
    }
}

static amble_status draw_route(const struct map *map, uint32_t first, uint32_t last, const char *ink, double width,
                               amble_error *error) {
    amble_point start = amble_reach_place(map->result->reach, first).at;
    struct pen pen = {map, page_x(map, start), page_y(map, start)};
    (void)fprintf(map->to, "<path fill=\"none\" stroke=\"%s\" stroke-width=\"%g\" d=\"M%.1f %.1f", ink, width, pen.x,
                  pen.y);
    amble_status status = amble_reach_route(map->result->reach, first, last, draw_on, &pen, error);
    (void)fputs("\"/>\n", map->to);
    return status;
}

static void draw_dot(const struct map *map, amble_point at, double radius, const char *fill, const char *stroke) {
    (void)fprintf(map->to,
                  "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%g\" fill=\"%s\" stroke=\"%s\" stroke-width=\"1.5\"/>\n",
                  page_x(map, at), page_y(map, at), radius, fill, stroke);
}

struct labels {
    amble_bounds boxes[MOST_LABELS];
    int count;
};

// Moves a label's box down until it covers no other.
static amble_bounds find_room(struct labels *labels, amble_bounds box) {
    for (int i = 0; i < labels->count; i++) {
        if (bounds_meet(&box, &labels->boxes[i])) {
            box.min.y += LINE + 1;
            box.max.y += LINE + 1;
            i = -1;
        }
    }
    return labels->boxes[labels->count++] = box;
}

static void draw_label(const struct map *map, struct labels *labels, amble_point at, const char *text) {
    bool on_right = page_x(map, at) > MARGIN + 0.8 * map->scale * map->width;
    double width = LETTER * (double)strlen(text);
    amble_point corner = {page_x(map, at) + (on_right ? -9 - width : 9), page_y(map, at) - 7 - LINE, 0};
    amble_bounds box = find_room(labels, (amble_bounds){corner, w3_add(corner, (wide3){width, LINE, 0})});
    // First as a halo.
    for (int halo = 1; halo >= 0; halo--) {
        (void)fprintf(map->to, "<text x=\"%.1f\" y=\"%.1f\"%s%s>", on_right ? box.max.x : box.min.x, box.max.y,
                      on_right ? " text-anchor=\"end\"" : "", halo ? " stroke=\"#fff\" stroke-width=\"3\"" : "");
        print_svg_text(map->to, text);
        (void)fputs("</text>\n", map->to);
    }
}

// A link that rides is a straight line, since its vehicle is drawn where it starts.
static amble_status draw_link(const struct map *map, const amble_mark *mark, amble_error *error) {
    const amble_reach *reach = map->result->reach;
    draw_dot(map, mark->to, 1.2, mark_inks[mark->kind], mark_inks[mark->kind]);
    if (amble_reach_place(reach, mark->first).vehicle.body == 0 &&
        amble_reach_place(reach, mark->last).vehicle.body == 0) {
        return draw_route(map, mark->first, mark->last, mark_inks[mark->kind], 1, error);
    }
    (void)fprintf(map->to, "<path stroke=\"%s\" stroke-dasharray=\"2 4\" d=\"M%.1f %.1fL%.1f %.1f\"/>\n",
                  mark_inks[mark->kind], page_x(map, mark->from), page_y(map, mark->from), page_x(map, mark->to),
                  page_y(map, mark->to));
    return AMBLE_OK;
}

static amble_status draw_marks(const struct map *map, amble_error *error) {
    const amble_reach *reach = map->result->reach;
    uint32_t count = amble_reach_get_view(reach).marks;
    amble_status status = AMBLE_OK;
    // Where there are too many links to read, an even share of them.
    for (uint32_t i = 0; i < count && status == AMBLE_OK; i += 1 + count / MOST_LINKS) {
        amble_mark mark = amble_reach_mark(reach, i);
        status = mark.kind > AMBLE_MARK_EXIT ? draw_link(map, &mark, error) : status;
    }
    for (uint32_t i = 0; i < count; i++) {
        amble_mark mark = amble_reach_mark(reach, i);
        if (mark.kind == AMBLE_MARK_EXIT) {
            draw_dot(map, mark.from, 3.5, mark_inks[mark.kind], "#fff");
        } else if (mark.kind == AMBLE_MARK_TRAP) {
            draw_dot(map, mark.to, 7, "none", mark_inks[mark.kind]);
        }
    }
    return status;
}

// Triggers and points, hollow if they were not reached.
static void draw_goals(const struct map *map) {
    const amble_scene *scene = map->result->scene;
    amble_point start = amble_reach_place(map->result->reach, 0).at;
    struct labels labels = {0};
    draw_label(map, &labels, start, "start");
    for (uint32_t i = 0; i < scene->object_count; i++) {
        const char *kind = goal_kind(scene, i);
        if (kind != NULL && strcmp(kind, "body") != 0) {
            bool reached = amble_reach_goal(map->result->reach, i) != AMBLE_REACH_NONE;
            draw_dot(map, scene->objects[i].pose.position, 4.5, reached ? "#212529" : "#fff", "#212529");
            if (w3_length(w3_sub(scene->objects[i].pose.position, start)) * map->scale > 12 &&
                labels.count < MOST_LABELS) {
                draw_label(map, &labels, scene->objects[i].pose.position, scene->objects[i].name);
            }
        }
    }
    draw_dot(map, start, 5, "#212529", "#fff");
}

static void draw_header(const struct map *map, double width) {
    const struct {
        const char *name, *ink, *shape;
    } keys[] = {{"reached", inks[2], "h12v12h-12z"},
                {"water", inks[INK_WATER], "h12v12h-12z"},
                {"climb", inks[INK_CLIMB], "h12v12h-12z"},
                {"trap", inks[INK_TRAP], "h12v12h-12z"},
                {"exit", mark_inks[AMBLE_MARK_EXIT], "m2 6a4 4 0 1 0 8 0a4 4 0 1 0-8 0"},
                {"jump", mark_inks[AMBLE_MARK_JUMP], "m0 5h12v2h-12z"},
                {"drop", mark_inks[AMBLE_MARK_DROP], "m0 5h12v2h-12z"},
                {"not reached", "#d7d7d7", "h12v12h-12z"}};
    const char *path = map->result->scene->path;
    const char *slash = strrchr(path, '/');
    (void)fprintf(map->to, "<text x=\"%d\" y=\"24\" font-weight=\"bold\">", MARGIN);
    print_svg_text(map->to, slash != NULL ? slash + 1 : path);
    (void)fprintf(map->to, ", from %s%s</text>\n", map->from_side ? "the side" : "above",
                  amble_reach_get_view(map->result->reach).finished ? "" : ", as far as it searched");
    for (size_t i = 0, x = MARGIN; i < sizeof keys / sizeof keys[0]; x += 36 + LETTER * strlen(keys[i++].name)) {
        (void)fprintf(map->to, "<path fill=\"%s\" d=\"M%zu 38%s\"/><text x=\"%zu\" y=\"49\">%s</text>\n", keys[i].ink,
                      x, keys[i].shape, x + 17, keys[i].name);
    }
    double metres = pow(10, floor(log10(200 / map->scale)));
    (void)fprintf(map->to,
                  "<path d=\"M%.1f 19h%.1f\" stroke=\"#000\" stroke-width=\"2\"/>"
                  "<text x=\"%.1f\" y=\"24\" text-anchor=\"end\">%g m</text>\n",
                  width - MARGIN, -metres * map->scale, width - MARGIN - metres * map->scale - 6, metres);
}

// What lies outside the frame is painted over, which every viewer of SVG can do.
static void draw_frame(const struct map *map, double width, double height) {
    double across = map->scale * map->width;
    double down = map->scale * map->height;
    (void)fprintf(map->to,
                  "<path fill=\"#fff\" fill-rule=\"evenodd\" d=\"M0 0H%.0fV%.0fH0ZM%d %dh%.1fv%.1fh%.1fz\"/>\n"
                  "<path fill=\"none\" stroke=\"#adb5bd\" d=\"M%d %dh%.1fv%.1fh%.1fz\"/>\n",
                  width, height, MARGIN, HEADER, across, down, -across, MARGIN, HEADER, across, down, -across);
}

amble_status write_reach_map(const struct reach_result *result, FILE *to, amble_error *error) {
    struct map map = {result, to, .faces = malloc(MOST_FACES * sizeof *map.faces)};
    if (map.faces == NULL) {
        return amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the map");
    }
    choose_view(&map);
    frame_map(&map);
    gather_faces(&map);
    double width = ceil(max_d(map.scale * map.width + 2 * MARGIN, LEAST_WIDTH));
    double height = ceil(HEADER + map.scale * map.height + MARGIN);
    (void)fprintf(to,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %.0f %.0f\" font-family=\"sans-serif\" "
                  "font-size=\"14\" stroke-linejoin=\"round\">\n<rect width=\"%.0f\" height=\"%.0f\" fill=\"#fff\"/>\n",
                  width, height, width, height);
    draw_faces(&map, false);
    amble_status status = draw_places(&map) ? AMBLE_OK : amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the map");
    draw_faces(&map, true);
    free(map.faces);
    status = status == AMBLE_OK ? draw_marks(&map, error) : status;
    if (status == AMBLE_OK && result->found != AMBLE_REACH_NONE) {
        status = draw_route(&map, 0, result->found, "#212529", 2.5, error);
    }
    draw_goals(&map);
    draw_frame(&map, width, height);
    draw_header(&map, width);
    (void)fputs("</svg>\n", to);
    return status;
}
