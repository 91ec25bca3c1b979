#include "scene/scene.h"
#include "support/stage.h"

static struct findings findings_of(const char *text) {
    struct findings findings = {0};
    amble_scene_options options = amble_default_scene_options();
    options.report = note_finding;
    options.report_user = &findings;
    amble_error error = {0};
    amble_scene *scene = amble_scene_parse(text, strlen(text), "a.toml", &options, &error);
    assert_null(scene);
    assert_int_not_equal(error.status, AMBLE_OK);
    assert_contains(findings.text, error.message);
    return findings;
}

static const char *const faults[][3] = {
    {"", "a.toml:1:1:", "empty"},
    {"format = 2", "a.toml:1:10:", "format"},
    {"format = = 1", "a.toml:1:10:", ""},
    {"[physics]\ngravty = [0, 0, 0]", "a.toml:2:1:", "gravity"},
    {"[physics]\nrate = nan", "a.toml:2:8:", "rate"},
    {"[physics]\ngravity = [0, inf, 0]", "a.toml:2:", "gravity"},
    {"include = 'b.toml'", "a.toml:1:1:", "include"},
    {"[layers]\na = ['b']\nb = []", "a.toml:2:1:", "must list it too"},
    {"[mesh.cave]\nfile = 'none.glb'\n[[object]]\nname = 'a'\nmesh = 'cave'", "a.toml:2:8:", "none.glb"},
    {"[[object]]\nname = 'é'\nmesh = 'blok'", "a.toml:3:8:", "block"},
    {"[[object]]\nname = 'a'\nparent = 'a'", "a.toml:", "parent"},
    {"[[object]]\nname = 'a'\n[[object]]\nname = 'a'", "a.toml:", "\"a\""},
    {"[[object]]\nname = 'a'\nat = [1e12, 0, 0]", "a.toml:3:", "at"},
    {"[[object]]\nname = 'a'\ncharacter = {}", "a.toml:3:", "radius"},
    {PERSON("a", "0, 0, 0", "sped = 1"), "a.toml:7:1:", "speed"},
    {PERSON("a", "0, 0, 0", "max_climb = 90"), "a.toml:7:", "max_climb"},
    {PERSON("a", "0, 0, 0", "wall_slide = 1"), "a.toml:7:", "platforming"},
    {PERSON("a", "0, 0, 0", "[object.body]"), "a.toml:", "body"},
    {PERSON("a", "0, 0, 0", "[[input]]\ntick = 0\nset = {kind = '2d'}"), "a.toml:9:", "kind"},
    {PERSON("a", "0, 0, 0", "[[input]]\ntick = -1"), "a.toml:8:8:", "tick"},
    {BLOCK("a", "0, 0, 0", "1, 1, 1", "body = {ladder = true, climbable = true}"), "a.toml:6:", "choose one"},
    {BLOCK("a", "0, 0, 0", "1, 1, 1", "body = {shape = 'mesh'}"), "a.toml:6:", "dynamic"},
};

TABLE(a_fault_is_named_with_its_place, COUNT(faults)) {
    struct findings findings = findings_of(faults[row][0]);
    assert_contains(findings.text, faults[row][1]);
    assert_contains(findings.text, faults[row][2]);
}

TEST(all_findings_come_in_one_run_and_in_order) {
    struct findings findings =
        findings_of("zebra = 1\n" PERSON("a", "0, 0, 0", "sped = 1\nsnap = -1") "[physics]\nrate = 0");
    assert_int_equal(findings.count, 4);
    assert_true(strstr(findings.text, ":1:") < strstr(findings.text, ":8:") &&
                strstr(findings.text, ":9:") < strstr(findings.text, ":11:"));
}

TEST(a_bad_value_hides_no_broken_proportion) {
    assert_int_equal(findings_of(PERSON("a", "0, 0, 0", "speed = -1\nmax_step = 2\nperch = 1")).count, 3);
}

// The parser would overrun its stack on these.
TABLE(deep_nesting_is_refused, 3) {
    static const char *const parts[][3] = {{"a", ".a", " = 1"}, {"[a", ".a", "]"}, {"a = ", "[[", ""}};
    static char text[200100];
    size_t length = (size_t)sprintf(text, "%s", parts[row][0]);
    while (length < 200000) {
        length += (size_t)sprintf(text + length, "%s", parts[row][1]);
    }
    sprintf(text + length, "%s", parts[row][2]);
    assert_contains(findings_of(text).text, "32");
}

TEST(a_scene_may_have_no_objects) {
    struct stage stage = stage_of(parse("format = 1"), NULL);
    stage_play(stage, 3);
    assert_int_equal(amble_simulation_get_view(stage.simulation).tick, 3);
    assert_int_equal(amble_scene_character(stage.scene, "hero",
                                           &(amble_character_desc){.size = sizeof(amble_character_desc)}, NULL, NULL),
                     AMBLE_NOT_FOUND);
    stage_close(stage);
}

TEST(files_as_people_write_them_are_read) {
    amble_scene *scene = parse("\xEF\xBB\xBF"
                               "format = 1\r\nsky = {colour = 1}\r\n[[object]]\r\nname = 'base'\r\nat = [10, 0, "
                               "0]\r\nrotate = [0, 90, 0]\r\nscale = 2\r\n"
                               "[[object]]\r\nname = 'hero'\r\nparent = 'base'\r\nat = [0, 0, 1]\r\nmesh = "
                               "'block'\r\nscale = [0.25, 1, 0.4]\r\ncharacter = {kind = '2D', speed = 7}\r\n");
    amble_character_desc desc = amble_default_character();
    amble_point feet;
    assert_ok(amble_scene_character(scene, "hero", &desc, &feet, NULL));
    assert_int_equal(desc.kind, AMBLE_KIND_2D);
    assert_near(desc.speed, 7, 0);
    assert_near(desc.radius, 0.4, 1e-6);
    assert_near(desc.height, 2, 1e-6);
    assert_near(feet.x, 12, 1e-6);
    assert_near(feet.z, 0, 1e-6);
    assert_int_equal(amble_scene_character(scene, "base", &desc, NULL, NULL), AMBLE_NOT_FOUND);
    amble_scene_destroy(scene);
}

static const struct {
    const char *name, *text;
    float scale;
    uint32_t up;
    double floor;
} meshes[] = {
    {"quad.obj", "v -9 1 -9\nv -9 1 9\nv 9 1 9\nv 9 1 -9\nf 1 2 3 4\n", 1, AMBLE_UP_Y, 1},
    {"flipped and doubled.obj", "v -9 1 -9\nv -9 1 9\nv 9 1 9\nv 9 1 -9\nf 4 3 2 1\nf 4 3 2 1\nl 1 3\n", 1, AMBLE_UP_Y,
     1},
    {"hexagon.OBJ", "v 9 2 0\nv 5 2 -8\nv -5 2 -8\nv -9 2 0\nv -5 2 8\nv 5 2 8\nf 1 2 3 4 5 6\n", 1, AMBLE_UP_Y, 2},
    {"centimetres.obj", "v -900 -900 300\nv 900 -900 300\nv 900 900 300\nv -900 900 300\nf 1 2 3 4\n", 0.01f,
     AMBLE_UP_Z, 3},
    {"one.stl",
     "solid a\nfacet normal 0 1 0\nouter loop\nvertex -20 4 -20\nvertex 0 4 20\nvertex 20 4 "
     "-20\nendloop\nendfacet\nendsolid a\n",
     1, AMBLE_UP_Y, 4},
    // A triangle of 1 m at y = 0, mirrored and enlarged by its node, which its parent lifts.
    {"nested.gltf",
     "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
     "\"nodes\":[{\"translation\":[0,5,0],\"children\":[1]},{\"mesh\":0,\"scale\":[-40,1,40]}],"
     "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
     "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\",\"min\":[0,0,0],\"max\":[1,"
     "0,1]}],"
     "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{\"byteLength\":36,\"uri\":"
     "\"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAAAAAAAAAAAIA/AACAPwAAAAAAAAAA\"}]}",
     1, AMBLE_UP_Y, 5},
};

TABLE(a_character_stands_on_a_bare_mesh_file, COUNT(meshes)) {
    struct folder folder = folder_create();
    amble_scene_options options = amble_default_scene_options();
    options.scale = meshes[row].scale;
    options.up = meshes[row].up;
    struct stage stage =
        stage_of(amble_scene_load(folder_write(&folder, meshes[row].name, meshes[row].text), &options, NULL), NULL);
    stage_play(stage, 60);
    assert_true(amble_character_view(stage_view(stage, "player").character).grounded);
    assert_near(stage_where(stage, "player").y, meshes[row].floor, 1e-4);
    stage_close(stage);
    folder_destroy(&folder);
}

TABLE(a_bad_mesh_is_refused_by_name, 4) {
    static const char *const files[][2] = {{"nan.obj", "v 0 0 0\nv 1 0 nan\nv 0 0 1\nf 1 2 3\n"},
                                           {"empty.obj", ""},
                                           {"lines.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n"},
                                           {"cut.glb", "glTF\2"}};
    struct folder folder = folder_create();
    amble_error error;
    assert_null(amble_scene_load(folder_write(&folder, files[row][0], files[row][1]), NULL, &error));
    assert_contains(error.message, files[row][0]);
    folder_destroy(&folder);
}

TEST(any_allocation_may_fail) {
    int failing = 1;
    for (amble_scene *scene = NULL; scene == NULL; failing++) {
        struct ledger ledger = {.failing = failing};
        amble_scene_options options = amble_default_scene_options();
        options.allocator = ledger_allocator(&ledger);
        amble_error error;
        scene = amble_scene_load("scenes/island.toml", &options, &error);
        assert_true(scene != NULL ? ledger.made < failing : error.status == AMBLE_NO_MEMORY);
        amble_scene_destroy(scene);
        assert_int_equal(ledger.live, 0);
    }
    assert_true(failing > 3);
}

RUN(T(a_fault_is_named_with_its_place), T(all_findings_come_in_one_run_and_in_order),
    T(a_bad_value_hides_no_broken_proportion), T(deep_nesting_is_refused), T(a_scene_may_have_no_objects),
    T(files_as_people_write_them_are_read), T(a_character_stands_on_a_bare_mesh_file), T(a_bad_mesh_is_refused_by_name),
    T(any_allocation_may_fail))
