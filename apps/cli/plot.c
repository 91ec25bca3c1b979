#include "plot.h"

#include "base/memory.h"
#include "files.h"
#include "math/bounds.h"
#include "scene/outline.h"

#include <stdlib.h>

enum {
    PAGE_WIDTH = 1000,
    MARGIN = 24,
    MOST_HEIGHT = 560, // Of one view.
    MOST_FACES = 40000,
};

static const char *const mode_colours[][2] = {
    {"ground", "#1b7f3b"}, {"air", "#1f6fd6"},     {"slide", "#d9480f"}, {"swim", "#0aa5b8"},   {"dive", "#12357f"},
    {"sit", "#8d6e00"},    {"carried", "#8e44ad"}, {"climb", "#d6336c"}, {"mantle", "#e8a200"}, {"custom", "#333333"}};

// A face as one view sees it.
struct face {
    float x[3], y[3];
    double depth;
    int shade; // 0 to 255, or -1 for water.
};

struct view {
    const char *title;
    wide3 right, down, toward;
    amble_bounds box; // What is drawn.
    double scale, top, left, height;
    struct face *faces;
    uint32_t count, capacity;
    bool water, exhausted, z_up;
};

static const amble_allocator heap = {0};

void plot_add(struct plot *plot, const struct trace_row *row, bool jumps) {
    struct plot_point *points = amb_grow(&heap, plot->points, &plot->capacity, plot->count + 1, sizeof *points);
    plot->exhausted |= points == NULL;
    if (points != NULL) {
        plot->points = points;
        points[plot->count] = (struct plot_point){row->at, row->entity, row->name, row->mode, plot->count, jumps};
        plot->count++;
    }
}

void plot_release(struct plot *plot) {
    free(plot->points);
}

static double view_x(const struct view *view, wide3 point) {
    return view->left + view->scale * w3_dot(w3_sub(point, view->box.min), view->right);
}

static double view_y(const struct view *view, wide3 point) {
    wide3 corner = {view->box.min.x, view->box.max.y, view->box.min.z};
    return view->top + view->scale * w3_dot(w3_sub(point, corner), view->down);
}

// The part of a polygon whose offset along `way` is at most `limit`.
static int clip_polygon(wide3 *points, int count, wide3 way, double limit) {
    wide3 kept[12];
    int kept_count = 0;
    for (int i = 0; i < count && kept_count < 10; i++) {
        double here = w3_dot(points[i], way) - limit;
        double next = w3_dot(points[(i + 1) % count], way) - limit;
        if (here <= 0) {
            kept[kept_count++] = points[i];
        }
        if ((here <= 0) != (next <= 0)) {
            kept[kept_count++] = w3_along(points[i], w3_sub(points[(i + 1) % count], points[i]), here / (here - next));
        }
    }
    memcpy(points, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

// The views are laid out for Y up.
static wide3 upright(bool z_up, wide3 point) {
    return z_up ? (wide3){point.x, point.z, -point.y} : point;
}

static void add_face(void *user, const amble_point corners[3]) {
    struct view *view = user;
    wide3 points[12] = {upright(view->z_up, corners[0]), upright(view->z_up, corners[1]),
                        upright(view->z_up, corners[2])};
    wide3 normal = w3_unit(w3_cross(w3_sub(points[1], points[0]), w3_sub(points[2], points[0])));
    int count = 3;
    for (int axis = 0; axis < 3; axis++) {
        wide3 way = {axis == 0, axis == 1, axis == 2};
        count = clip_polygon(points, count, way, w3_dot(view->box.max, way));
        count = clip_polygon(points, count, w3_scale(way, -1), -w3_dot(view->box.min, way));
    }
    for (int i = 1; i + 1 < count && view->count < MOST_FACES; i++) {
        struct face *faces = amb_grow(&heap, view->faces, &view->capacity, view->count + 1, sizeof *faces);
        view->exhausted |= faces == NULL;
        if (faces == NULL) {
            return;
        }
        view->faces = faces;
        struct face *face = &faces[view->count++];
        const wide3 three[3] = {points[0], points[i], points[i + 1]};
        face->depth = 0;
        for (int k = 0; k < 3; k++) {
            face->x[k] = (float)view_x(view, three[k]);
            face->y[k] = (float)view_y(view, three[k]);
            face->depth += w3_dot(three[k], view->toward) / 3;
        }
        double size = w3_dot(w3_sub(view->box.max, view->box.min), view->toward);
        double nearness = (face->depth - w3_dot(view->box.min, view->toward)) / size;
        face->shade = view->water ? -1
                                  : (int)(150 + 45 * fabs(w3_dot(normal, view->toward)) +
                                          50 * (view->toward.y > 0 ? 1 - nearness : nearness));
    }
}

static int compare_faces(const void *first, const void *second) {
    const struct face *a = first;
    const struct face *b = second;
    return a->depth != b->depth ? (a->depth > b->depth) - (a->depth < b->depth) : memcmp(a->x, b->x, sizeof a->x);
}

static void write_level(struct view *view, const amble_scene *scene, FILE *to) {
    for (const struct scene_object *object = scene->objects; object < scene->objects + scene->object_count; object++) {
        view->water = object->body == NULL;
        if (object->body != NULL || object->water != NULL) {
            amb_outline_shape(scene, object, view->water ? &object->water->box : &object->body->shape, &object->pose,
                              add_face, view);
        }
    }
    if (view->count > 0) {
        qsort(view->faces, view->count, sizeof *view->faces, compare_faces);
    }
    for (const struct face *face = view->faces; face < view->faces + view->count; face++) {
        (void)fprintf(to, "<path d=\"M%.1f %.1fL%.1f %.1f %.1f %.1fZ\" ", (double)face->x[0], (double)face->y[0],
                      (double)face->x[1], (double)face->y[1], (double)face->x[2], (double)face->y[2]);
        // A face that is seen edge on is a line, and darker so that it shows.
        float area = (face->x[1] - face->x[0]) * (face->y[2] - face->y[0]) -
                     (face->x[2] - face->x[0]) * (face->y[1] - face->y[0]);
        int grey = face->shade * 0x010101;
        if (face->shade < 0) {
            (void)fputs("fill=\"#58b7e6\" opacity=\".25\"/>\n", to);
        } else {
            (void)fprintf(to, "fill=\"#%06x\" stroke=\"#%06x\"/>\n", grey, abs_f(area) < 0.01f ? 0x707070 : grey);
        }
    }
    free(view->faces);
}

static const char *colour_of(const char *mode) {
    size_t i = 0;
    while (i + 1 < sizeof mode_colours / sizeof mode_colours[0] && strcmp(mode_colours[i][0], mode) != 0) {
        i++;
    }
    return mode_colours[i][1];
}

static void write_paths(const struct view *view, const struct plot *plot, FILE *to) {
    for (uint32_t i = 0; i < plot->count;) {
        const struct plot_point *start = &plot->points[i];
        bool begins = i == 0 || start[-1].entity != start->entity;
        wide3 from = begins || start->jumps ? start->at : start[-1].at;
        (void)fprintf(to,
                      "<path fill=\"none\" stroke-width=\"2.5\" stroke-linecap=\"round\" stroke=\"%s\" d=\"M%.1f %.1f",
                      colour_of(start->mode), view_x(view, from), view_y(view, from));
        do {
            (void)fprintf(to, " %.1f %.1f", view_x(view, plot->points[i].at), view_y(view, plot->points[i].at));
            i++;
        } while (i < plot->count && plot->points[i].entity == start->entity && plot->points[i].mode == start->mode &&
                 !plot->points[i].jumps);
        (void)fputs("\"/>\n", to);
        if (begins) {
            (void)fprintf(to, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"4\"/><text x=\"%.1f\" y=\"%.1f\">",
                          view_x(view, from), view_y(view, from), view_x(view, from) + 6, view_y(view, from) - 8);
            print_svg_text(to, start->name);
            (void)fputs("</text>\n", to);
        }
    }
}

static void write_view(struct view *view, const struct plot *plot, const amble_scene *scene, FILE *to) {
    double width = view->scale * w3_dot(w3_sub(view->box.max, view->box.min), view->right);
    double metres = pow(10, floor(log10(200 / view->scale)));
    (void)fprintf(to, "<text x=\"%.1f\" y=\"%.1f\">%s</text>\n", view->left, view->top - 8, view->title);
    (void)fprintf(
        to, "<path d=\"M%.1f %.1fh%.1f\" stroke=\"#000\" stroke-width=\"2\"/><text x=\"%.1f\" y=\"%.1f\">%g m</text>\n",
        view->left + 260, view->top - 12, metres * view->scale, view->left + 266 + metres * view->scale, view->top - 8,
        metres);
    write_level(view, scene, to);
    (void)fprintf(to, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"none\" stroke=\"#888\"/>\n",
                  view->left, view->top, width, view->height);
    write_paths(view, plot, to);
}

static int compare_points(const void *first, const void *second) {
    const struct plot_point *a = first;
    const struct plot_point *b = second;
    return a->entity != b->entity ? (a->entity > b->entity) - (a->entity < b->entity)
                                  : (a->order > b->order) - (a->order < b->order);
}

static void write_legend(const struct plot *plot, FILE *to) {
    int x = MARGIN;
    for (size_t i = 0; i < sizeof mode_colours / sizeof mode_colours[0]; i++) {
        uint32_t k = 0;
        while (k < plot->count && strcmp(plot->points[k].mode, mode_colours[i][0]) != 0) {
            k++;
        }
        if (k < plot->count) {
            (void)fprintf(to,
                          "<path d=\"M%d 42h22\" stroke=\"%s\" stroke-width=\"4\"/><text x=\"%d\" y=\"46\">%s</text>\n",
                          x, mode_colours[i][1], x + 28, mode_colours[i][0]);
            x += 96;
        }
    }
}

bool plot_write(struct plot *plot, const amble_scene *scene, FILE *to) {
    bool z_up = scene->units.up == AMBLE_UP_Z;
    amble_bounds path = {0};
    for (uint32_t i = 0; i < plot->count; i++) {
        plot->points[i].at = upright(z_up, plot->points[i].at);
        amble_bounds here = {plot->points[i].at, plot->points[i].at};
        path = i == 0 ? here : bounds_join(path, here);
    }
    if (plot->count > 0) {
        qsort(plot->points, plot->count, sizeof *plot->points, compare_points);
    }
    // Each view leaves out what would hide the path: all that is over its head, or in front of it.
    amble_bounds box = bounds_grow(path, 3);
    wide3 size = w3_sub(box.max, box.min);
    double scale = min_d((PAGE_WIDTH - 2 * MARGIN) / size.x, MOST_HEIGHT / max_d(size.y, size.z));
    struct view above = {z_up ? "From above: X right, Y up" : "From above: X right, Z down",
                         {1, 0, 0},
                         {0, 0, 1},
                         {0, 1, 0},
                         box,
                         scale,
                         84,
                         MARGIN,
                         scale * size.z,
                         .z_up = z_up};
    struct view side = {z_up ? "From the side: X right, Z up" : "From the side: X right, Y up",
                        {1, 0, 0},
                        {0, -1, 0},
                        {0, 0, 1},
                        box,
                        scale,
                        124 + above.height,
                        MARGIN,
                        scale * size.y,
                        .z_up = z_up};
    above.box.max.y = path.max.y + 1;
    side.box.min.z = path.min.z - 0.3;
    side.box.max.z = path.max.z + 0.3;
    double width = max_d(scale * size.x + 2 * MARGIN, 600);
    (void)fprintf(to,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %.0f %.0f\" font-family=\"sans-serif\" "
                  "font-size=\"14\" stroke-linejoin=\"round\">\n"
                  "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/><text x=\"%d\" y=\"22\" font-weight=\"bold\">",
                  width, side.top + side.height + MARGIN, MARGIN);
    const char *slash = strrchr(scene->path, '/');
    print_svg_text(to, slash != NULL ? slash + 1 : scene->path);
    (void)fputs("</text>\n", to);
    write_legend(plot, to);
    write_view(&above, plot, scene, to);
    write_view(&side, plot, scene, to);
    (void)fputs("</svg>\n", to);
    return !plot->exhausted && !above.exhausted && !side.exhausted;
}
