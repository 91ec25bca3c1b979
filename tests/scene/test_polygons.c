// An OBJ face keeps its area, whichever corner it starts at and whichever way it runs.
#include "scene/measures.h"
#include "scene/meshes/polygon.h"

enum {
    MOST_CORNERS = 24,
};

struct outline {
    int count;
    int x[MOST_CORNERS], y[MOST_CORNERS];
};

static int side(const struct outline *o, int a, int b, int c) {
    int area = (o->x[b] - o->x[a]) * (o->y[c] - o->y[a]) - (o->y[b] - o->y[a]) * (o->x[c] - o->x[a]);
    return (area > 0) - (area < 0);
}

static bool lies_on(const struct outline *o, int a, int b, int c) {
    return side(o, a, b, c) == 0 &&
           (o->x[a] - o->x[c]) * (o->x[b] - o->x[c]) + (o->y[a] - o->y[c]) * (o->y[b] - o->y[c]) <= 0;
}

static bool is_simple(const struct outline *o) {
    for (int a = 0; a < o->count; a++) {
        int b = (a + 1) % o->count;
        for (int c = 0; c < o->count; c++) {
            int d = (c + 1) % o->count;
            if ((c != a && c != b && lies_on(o, a, b, c)) ||
                (side(o, a, b, c) * side(o, a, b, d) < 0 && side(o, c, d, a) * side(o, c, d, b) < 0)) {
                return false;
            }
        }
    }
    return true;
}

// Corners are put in at random for as long as it stays simple. On a coarse grid many lie on diagonals, as in levels.
static struct outline random_outline(struct dice *dice, int count, int grid) {
    struct outline outline = {3, {0, grid, 0}, {0, 0, grid}};
    for (int tries = 0; outline.count < count && tries < 2000; tries++) {
        struct outline more = outline;
        int at = (int)(dice_bits(dice) % (uint64_t)more.count++);
        memmove(more.x + at + 1, more.x + at, (size_t)(outline.count - at) * sizeof(int));
        memmove(more.y + at + 1, more.y + at, (size_t)(outline.count - at) * sizeof(int));
        more.x[at] = (int)(dice_bits(dice) % (uint64_t)(grid + 1));
        more.y[at] = (int)(dice_bits(dice) % (uint64_t)(grid + 1));
        outline = is_simple(&more) ? more : outline;
    }
    return outline;
}

// Triangles that strayed or overlapped would add to the sum over all orderings, and none can take from it.
static void assert_area_in_every_ordering(const struct outline *o, wide3 origin, wide3 across, wide3 along,
                                          double tolerance) {
    struct folder folder = folder_create();
    FILE *file = fopen(folder_name(&folder, "faces.obj"), "w");
    assert_non_null(file);
    int twice = 0;
    for (int i = 0; i < o->count; i++) {
        wide3 at = w3_along(w3_along(origin, across, o->x[i]), along, o->y[i]);
        fprintf(file, "v %.6f %.6f %.6f\n", at.x, at.y, at.z);
        twice += o->x[i] * o->y[(i + 1) % o->count] - o->y[i] * o->x[(i + 1) % o->count];
    }
    for (int ordering = 0; ordering < 2 * o->count; ordering++) {
        fputs(ordering < o->count ? "o forward\nf" : "o backward\nf", file);
        for (int i = 0; i < o->count; i++) {
            fprintf(file, " %d", 1 + (ordering + (ordering < o->count ? i : o->count - i)) % o->count);
        }
        fputs("\n", file);
    }
    assert_int_equal(fclose(file), 0);
    wide3 facing = w3_scale(w3_cross(across, along), twice / 2.0 * o->count);
    for (int way = 0; way < 2; way++) {
        struct measures read = measure(&folder, "faces.obj", way == 0 ? "node = 'forward'" : "node = 'backward'", NULL);
        assert_string_equal(read.findings, "");
        assert_int_equal(read.triangles, o->count * (o->count - 2));
        assert_near(read.area, w3_length(facing), tolerance);
        assert_near(w3_length(w3_along(read.facing, facing, way == 0 ? -1 : 1)), 0, tolerance);
    }
    folder_destroy(&folder);
}

TABLE(random_simple_polygons_keep_their_area, 900) {
    struct dice dice = dice_seeded(14, (uint64_t)row);
    int plane = (int)PICK(0, 1, 2);
    int grid = (int)PICK(4, 8, 30);
    struct outline outline = random_outline(&dice, 4 + row % (MOST_CORNERS - 3), grid);
    if (plane < 2) {
        assert_area_in_every_ordering(&outline, (wide3){5000, 2, -7}, (wide3){1, 0, 0}, (wide3){0, plane, 1 - plane},
                                      1e-9);
        return;
    }
    // Tilted, so that rounding moves the corners off their lines. The least error would be half a cell.
    wide3 across = w3_unit(w3_of(random_vector(&dice, 1)));
    assert_area_in_every_ordering(&outline, w3_of(random_vector(&dice, 20)), across, w3_perpendicular(across), 0.02);
}

// Recordings of 0.1 were made on these triangles.
TEST(a_concave_face_is_split_as_it_was_released) {
    static const uint32_t released[] = {0, 1, 2, 3, 0, 2, 0, 3, 4, 5, 0, 4};
    const amble_vec3 points[] = {{0, 0, 0}, {0, 0, 8}, {3, 0, 8}, {3, 0, 4}, {9, 0, 4}, {9, 0, 0}};
    struct polygon_corner room[COUNT(points)];
    uint32_t triangles[COUNT(released)];
    assert_int_equal(amb_polygon_split(points, COUNT(points), room, triangles), POLYGON_SPLIT);
    assert_memory_equal(triangles, released, sizeof released);
}

TEST(a_face_may_go_round_a_hole) {
    struct outline frame = {10, {0, 6, 6, 0, 0, 2, 2, 4, 4, 2}, {0, 0, 6, 6, 0, 2, 4, 4, 2, 2}};
    assert_area_in_every_ordering(&frame, (wide3){0}, (wide3){1, 0, 0}, (wide3){0, 0, 1}, 1e-9);
}

TABLE(a_face_that_crosses_itself_is_warned_of, 2) {
    struct measures read = measure_text("crossed.obj",
                                        row == 0 ? "v 0 0 0\nv 4 0 4\nv 4 0 0\nv 0 0 4\nv 9 9 9\nf 1 2 3 4\n"
                                                 : "v 0 0 0\nv 4 0 4\nv 4 0 0\nv 0 0 4\nv -3 0 2\nf 1 2 3 4 5\n",
                                        NULL);
    assert_int_equal(read.triangles, 2 + row);
    assert_contains(read.findings, "line 6: a face crosses itself");
}

TABLE(a_comb_is_read_up_to_the_limit_on_corners, 2) {
    struct folder folder = folder_create();
    FILE *file = fopen(folder_name(&folder, "comb.obj"), "w");
    assert_non_null(file);
    int count = row == 0 ? 2001 : 16385;
    for (int i = 0; i < count - 2; i++) {
        fprintf(file, "v %d 0 %d\n", i, 1 + i % 2);
    }
    fprintf(file, "v %d 0 0\nv 0 0 0\nf", count - 3);
    for (int i = 1; i <= count; i++) {
        fprintf(file, " %d", i);
    }
    fputs("\n", file);
    assert_int_equal(fclose(file), 0);
    struct measures read = measure(&folder, "comb.obj", NULL, NULL);
    assert_near(read.area, row == 0 ? 1.5 * (count - 3) : 0, 1e-9);
    assert_contains(read.findings, row == 0 ? "" : "at most 16384 corners");
    folder_destroy(&folder);
}

RUN(T(random_simple_polygons_keep_their_area), T(a_concave_face_is_split_as_it_was_released),
    T(a_face_may_go_round_a_hole), T(a_face_that_crosses_itself_is_warned_of),
    T(a_comb_is_read_up_to_the_limit_on_corners))
