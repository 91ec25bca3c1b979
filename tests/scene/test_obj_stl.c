// OBJ and STL as exporters and people write them, and the patterns that choose nodes.
#include "scene/measures.h"

#define REST "v -5 .5 5\nv 5 .5 5\nv 5 .5 -5\n"
#define CORNERS "v -5 .5 -5\n" REST
#define FACET(a, b, c) "facet normal 0 1 0\nouter loop\nvertex " a "\nvertex " b "\nvertex " c "\nendloop\nendfacet\n"
#define LEFT FACET("-5 .5 -5", "-5 .5 5", "5 .5 5")
#define RIGHT FACET("-5 .5 -5", "5 .5 5", "5 .5 -5")

// Each is a floor of 10 by 10 at a height of 0.5, with a warning or with none.
static const char *const floors[][3] = {
    {"a.obj", CORNERS "f 1 2 3 4", ""},
    {"a.obj", "\xEF\xBB\xBF" CORNERS "v 0 9 0\nf 1 2 3\n  \tf 1 3 4\n", ""},
    {"a.obj", "v -5 .5 -5\r\nv -5 .5 5\rv 5 .5 5\r\rV\t5\t.5\t-5 \r\nF 1 2 \\\r\n 3 4 # the floor\r\n", ""},
    {"a.obj", "v -5 .5 -5 1 0 0 1\nv -5 .5 5 1 0 0\nv 5 .5 5 1\nv 5 .5 -5# last\nf -4 -3 -2 -1\n", ""},
    {"a.obj", "v -5,0 0,5 -5,0\nv -5., +5e-1, 5\nv 0.5E+1 .5 5\nv 5 .5 -5\nf 1, 2, 3, 4\n", ""},
    {"a.obj", "mtllib lost.mtl\nf 1/9/9 2//9 3/9 4/\nusemtl lost\ns off\ng\nl 1 2\np 1\nvn x\n" CORNERS, ""},
    {"a.obj", "# C:\\levels\\\n" CORNERS "f 1 2 3 4\n", ""},
    {"a.obj", "v -10 1 -10 2\n" REST "f 1 2 3 4\n", "line 1: a vertex is divided by its fourth number"},
    {"a.obj", CORNERS "f 1 2 3 4\nf 1 2\n", "line 6: a face with fewer than three corners"},
    {"a.obj", CORNERS "f 1 2 3 4\nsurf 0 1 0 1 1 2 3 4\n", "line 6 is left out"},
    {"a.obj",
     CORNERS "f 1 2 3 4\n\xC2\xA0"
             "f 1 2 3\n",
     "line 6 is left out"},
    {"a.obj", "v -5,000 0,500 -5\nv -5 0,5 5\nv 5 0,5 5\nv 5 0,5 -5\nf 1 2 3 4\n", ""},
    {"a.obj", REST "v -5,000 .5 -5\nf 1 2 3 4\n", "line 4: a comma is read as a decimal mark"},
    {"a.stl", "solid\n" LEFT FACET("-5,000 .5 -5", "5 .5 5", "5 .5 -5") "endsolid", "line 11: a comma is read"},
    {"a.stl",
     "solid\n" LEFT "facet normal -nan(ind) 1.#QNAN x\nvertex -5 .5 -5\nvertex 5 .5 5\nvertex 5 .5 -5\nendsolid", ""},
    {"a.stl", "solid\n" LEFT RIGHT "endsolid", ""},
    {"a.STL", "\xEF\xBB\xBF\n SOLID One\r\n" LEFT "ENDSOLID One\r\nsolid vertex two\n" RIGHT "endsolid\n", ""},
};

TABLE(a_floor_is_read_however_it_is_written, COUNT(floors)) {
    struct measures read = measure_text(floors[row][0], floors[row][1], NULL);
    assert_contains(read.findings, floors[row][2]);
    assert_int_equal(read.findings[0] == '\0', floors[row][2][0] == '\0');
    assert_int_equal(read.triangles, 2);
    assert_near(read.facing.y, 100, 1e-5);
    assert_true(read.min.x == -5 && read.min.y == 0.5f && read.min.z == -5);
    assert_true(read.max.x == 5 && read.max.y == 0.5f && read.max.z == 5);
}

static const char *const refusals[][3] = {
    {"a.obj", "v 0 nan 0\n" REST "f 1 2 3\n", "line 1: a vertex needs three finite numbers"},
    {"a.obj", REST "v 1 2\nf 1 2 3\n", "line 4: a vertex needs"},
    {"a.obj", REST "v 1,2,3\nf 1 2 3\n", "line 4: a vertex needs"},
    {"a.obj", REST "v 1 2 3m\nf 1 2 3\n", "line 4: a vertex needs"},
    {"a.obj", REST "v 1 2 1,234.5\nf 1 2 3\n", "line 4: a vertex needs"},
    {"a.obj", REST "v 1 2 -1.#IND00\nf 1 2 3\n", "line 4: a vertex needs"},
    {"a.obj", REST "v1 2 3\nf 1 2 3\n", "line 4: a plain space must follow the v"},
    {"a.obj", REST "f 0 1 2\n", "line 4: there is no vertex 0"},
    {"a.obj", REST "f -1 -2 -4\n", "line 4: there is no vertex -4"},
    {"a.obj", REST "f 1 2 \\\n4\n", "line 5: a face uses vertex 4, and there are only 3"},
    {"a.obj", REST "f 1 2 4294967299\n", "\"4294967299\" is not the number of a vertex"},
    {"a.obj", REST "f 1,2,3\n", "\"1,2,3\" is not the number of a vertex"},
    {"a.obj", CORNERS "f 1 2 3\nf 1 3", "cut off in line 6"},
    {"a.obj", "version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"},
    {"a.stl", "solid\n" FACET("0 0 0", "1,234.5 0 0", "0 0 1") "endsolid\n", "line 5: a vertex needs"},
    {"a.stl", "solid\r\n" FACET("0 0 0", "1 0 0", "0 0 2.0D+01") "endsolid\n", "line 6: a vertex needs"},
    {"a.stl", "solid\n" FACET("0 0 0", "1 0 0", "0 0 1.#INF") "endsolid\n", "line 6: a vertex needs"},
    {"a.stl", "solid\n" FACET("0 0", "1 0 0", "0 0 1") "endsolid\n", "line 4: a vertex needs"},
    {"a.stl", "solid\n" FACET("0 0 0", "1 200 0 0", "0 0 1") "endsolid\n", "line 5: a vertex has more than three"},
    {"level", "", "a name with no ending is not a format"},
    {"a.stl", "solid\n" LEFT, "cut off"},
    {"a.stl", "solid\n\v" LEFT "\v", "cut off"},
    {"a.stl", "solid\n" FACET("0 0 0", "0 0 1", "1 0 1\nvertex 1 0 0") "endsolid\n", "line 8: a facet has 4 vertices"},
    {"a.stl", "solid\n" LEFT "endsolid\n; more\nsolid\n" RIGHT "endsolid\n", "text between its solids"},
    {"a.FBX", "Kaydara FBX Binary", ".FBX is not a format that is read; export it as glTF (.gltf or .glb), OBJ or STL"},
};

TABLE(what_would_be_misread_is_refused, COUNT(refusals)) {
    struct measures read = measure_text(refusals[row][0], refusals[row][1], NULL);
    assert_contains(read.findings, refusals[row][2]);
    assert_int_equal(read.triangles, 0);
}

// Correct rounding gives the float below this one, and a recording of 0.1 on such a level would no longer replay.
TEST(the_last_bit_of_a_coordinate_is_as_it_was_released) {
    struct measures read = measure_text("a.obj", "v 0 1.32 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n", NULL);
    assert_true(read.max.y == 1 + 0.32f && read.max.y != 1.32f);
}

TEST(a_binary_stl_is_read_whole_or_not_at_all) {
    unsigned char bytes[84 + 50] = "solid, as some headers start";
    bytes[80] = 1;
    memcpy(bytes + 96, (const float[]){0, 0, 0, 0, 0, 2, 3, 0, 0}, 9 * sizeof(float));
    struct folder folder = folder_create();
    for (size_t length = 0; length <= sizeof bytes; length++) {
        write_bytes(&folder, "a.stl", bytes, length);
        assert_near(measure(&folder, "a.stl", NULL, NULL).facing.y, length == sizeof bytes ? 3 : 0, 0);
    }
    folder_destroy(&folder);
}

// Each part's area is a power of two, so that the sum says which were taken.
static const char parts[] = "v 0 0 0\nv 0 0 2\nv 1 0 0\nv 2 0 0\nv 4 0 0\nv 8 0 0\nv 16 0 0\nv 32 0 0\n"
                            "o My Floor \nf 1 2 3\ng Trim-noimp\nf 1 2 4\no UCX_Stairs_00 # by hand\nf 1 2 5\n"
                            "o Ramp [old]-colonly\nf 1 2 6\no Caf\xE9 #2\nf 1 2 7\ng Mesh1 Roof\nf 1 2 8\n";

static const struct {
    const char *keys;
    double area;
    const char *finding;
} choices[] = {
    {"", 63, ""},
    {"node = 'My Floor'", 3, ""},
    {"node = 'My'", 3, ""},
    {"node = 'My Floor'\nskip = '*-noimp'", 1, ""},
    {"node = ['UCX_*', '*-colonly']", 12, ""},
    {"node = ['UCX_Stairs_0?', 'Ramp [old]*', 'UBX_*']", 12, "no node matches \"UBX_*\""},
    {"skip = ['Roof', 'Trim*']", 29, ""},
    {"node = 'Caf? #2'", 48, ""},
    {"node = 'Trim*'\nskip = 'My*'", 0, "no triangles in the nodes that the patterns leave"},
    {"node = 'My floor'", 0, "no node matches \"My floor\"; the nearest name is \"My Floor\""},
    {"node = []", 0, "node is an empty list"},
    {"nodes = ['UCX_*']", 0, "the key that chooses nodes is \"node\""},
    {"skip = [1]", 0, "skip must be text"},
};

TABLE(patterns_choose_and_skip_nodes, COUNT(choices)) {
    struct measures read = measure_text("a.obj", parts, choices[row].keys);
    assert_contains(read.findings, choices[row].finding);
    assert_int_equal(read.findings[0] == '\0', choices[row].finding[0] == '\0');
    assert_near(read.area, choices[row].area, 0);
}

// Layers as groups with objects in them; then an object whose own group is empty.
static const char layers[] = "v 0 0 0\nv 0 0 2\nv 1 0 0\nv 2 0 0\nv 4 0 0\nv 8 0 0\nv 16 0 0\n"
                             "g Walls\no North\nf 1 2 3\no South\nf 1 2 4\ng Trim\no Rail\nf 1 2 5\n"
                             "g Old Trim\nf 1 2 6\no Curve\ng Wire\no Floor\nf 1 2 7\n";

TABLE(a_group_may_hold_objects, 4) {
    static const char *const keys[] = {"node = 'Walls'", "skip = 'South'", "skip = 'Wire'",
                                       "node = ['Trim', '* Trim']"};
    struct measures read = measure_text("a.obj", layers, keys[row]);
    assert_string_equal(read.findings, "");
    assert_near(read.area, ((const double[]){3, 29, 31, 12})[row], 0);
}

TEST(a_group_that_a_pattern_may_have_meant_is_warned_of) {
    const char *text = CORNERS "g Roof\nf 1 2 3\ng Mesh1 Roof\nf 1 3 4\n";
    struct measures read = measure_text("a.obj", text, "skip = 'Roof'");
    assert_contains(read.findings, "not tried on the words of \"Mesh1 Roof\"");
    assert_int_equal(read.triangles, 1);
}

TEST(a_level_in_a_maps_coordinates_is_warned_of) {
    const char *surveyed = "v 0 0 -5400000.1\nv 0 0 -5400090.2\nv 90 0 -5400000.1\nf 1 2 3\n";
    assert_contains(measure_text("a.obj", surveyed, NULL).findings, "rounded to steps of 0.5");
    assert_string_equal(measure_text("a.obj", "v 0 0 0\nv 0 0 500000\nv 500000 0 0\nf 1 2 3\n", NULL).findings, "");
}

TEST(an_stl_solid_has_its_whole_name) {
    const char *text = "solid My Floor\n" LEFT "endsolid\nsolid My Wall\n" RIGHT LEFT "endsolid\n";
    assert_int_equal(measure_text("a.stl", text, "node = 'My Wall'").triangles, 2);
}

TABLE(any_allocation_may_fail, 2) {
    const char *name = row == 0 ? "a.obj" : "a.stl";
    struct folder folder = folder_create();
    folder_write(&folder, name, row == 0 ? parts : "solid\n" LEFT "endsolid\n");
    assert_any_allocation_may_fail(&folder, name);
    folder_destroy(&folder);
}

RUN(T(a_floor_is_read_however_it_is_written), T(what_would_be_misread_is_refused),
    T(the_last_bit_of_a_coordinate_is_as_it_was_released), T(a_binary_stl_is_read_whole_or_not_at_all),
    T(patterns_choose_and_skip_nodes), T(a_group_may_hold_objects),
    T(a_group_that_a_pattern_may_have_meant_is_warned_of), T(a_level_in_a_maps_coordinates_is_warned_of),
    T(an_stl_solid_has_its_whole_name), T(any_allocation_may_fail))
