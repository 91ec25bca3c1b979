// Maps from Tiled and LDtk. What was read is checked by asking the simulation's world.
#include "scene/scene.h"
#include "support/stage.h"

#include <amble/mover.h>

#include <glib.h>
#include <zlib.h>
#include <zstd.h>

static struct folder folder;
static struct findings findings;

// Apostrophes become quotes, so that the texts here can be read.
static const char *put(const char *name, const char *text) {
    char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    const char *path = folder_write(&folder, name, quoted);
    g_free(quoted);
    return path;
}

static amble_scene *load(const char *name, const char *text) {
    amble_scene_options options = amble_default_scene_options();
    options.report = note_finding;
    options.report_user = &findings;
    findings = (struct findings){0};
    return amble_scene_load(put(name, text), &options, NULL);
}

static struct stage open_map(const char *name, const char *text) {
    amble_scene *scene = load(name, text);
    if (scene == NULL) {
        print_error("%s", findings.text);
        abort();
    }
    return stage_of(scene, NULL);
}

// In the map's pixels: where a ray that goes down from a point first meets anything, or 999.
static double top_under(struct stage stage, double x, double y) {
    double per_metre = (double)amble_scene_units(stage.scene).per_metre;
    amble_query query = amble_default_query((amble_point){x / per_metre, -y / per_metre, 0});
    amble_hit hit;
    assert_ok(amble_cast_ray(amble_simulation_world(stage.simulation), &query,
                             (amble_vec3){0, (float)((y - 999) / per_metre), 0}, &hit, NULL));
    return y + (999 - y) * (double)hit.fraction;
}

#define assert_top(stage, x, wanted) assert_near(top_under(stage, x, -300), wanted, 0.02)

#define assert_at(stage, name, across, down)                                                                           \
    do {                                                                                                               \
        double per_metre = (double)amble_scene_units((stage).scene).per_metre;                                         \
        assert_near(stage_where(stage, name).x *per_metre, across, 0.01);                                              \
        assert_near(stage_where(stage, name).y * -per_metre, down, 0.01);                                              \
    } while (0)

static const struct scene_object *object_of(struct stage stage, const char *name) {
    uint32_t index = scene_find_object(stage.scene, name);
    assert_int_not_equal(index, SCENE_NONE);
    return &stage.scene->objects[index];
}

#define TMX(more, body) "<map orientation='orthogonal' tilewidth='16' tileheight='16' " more ">\n" body "</map>"
#define TMJ(body) "{'orientation': 'orthogonal', 'tilewidth': 16, 'tileheight': 16,\n" body "}"
#define TILESET(tiles) "<tileset firstgid='1' name='set' tilewidth='16' tileheight='16'>" tiles "</tileset>\n"
#define JSON_TILESET "'tilesets': [{'firstgid': 1, 'tilewidth': 16, 'tileheight': 16}], "
#define LAYER(name, size, cells) "<layer name='" name "' " size "><data encoding='csv'>" cells "</data></layer>\n"
#define SIZE(columns, rows) "width='" #columns "' height='" #rows "'"
#define SHAPED(id, more, shapes) "<tile id='" #id "' " more "><objectgroup>" shapes "</objectgroup></tile>"
#define START "<objectgroup><object name='Start' x='-99' y='-99'/></objectgroup>"
#define PLAIN_TMX TMX("", TILESET("") LAYER("walls", SIZE(2, 2), "0,0,1,1"))

// Its levels' lists of layers are left to fill in.
#define LDTK(top, levels)                                                                                              \
    "{'defaultGridSize': 8, 'defs': {'layers': [{'uid': 7, 'intGridValues': [{'value': 2, 'identifier': 'Ladders'}, "  \
    "{'value': 1, 'identifier': 'dirt'}, {'value': 3, 'identifier': 'goo'}]}]}, " top "'levels': [" levels "]}"
#define LEVEL(name, x, y, layers)                                                                                      \
    "{'identifier': '" name "', 'worldX': " #x ", 'worldY': " #y ", 'pxWid': 24, 'pxHei': 16, " layers "}"
#define INT_GRID(cells)                                                                                                \
    "{'__identifier': 'Grid', '__type': 'IntGrid', '__gridSize': 8, '__cWid': 3, '__cHei': 2, 'layerDefUid': 7, "      \
    "'autoLayerTiles': [{'px': [0, 0]}], 'intGridCsv': [" cells "]}"
#define ENTITIES(list) "{'__identifier': 'Things', '__type': 'Entities', 'entityInstances': [" list "]}"
#define ENTITY(name, x, y)                                                                                             \
    "{'__identifier': '" name "', 'px': [" #x ", " #y "], '__pivot': [0, 0.5], 'width': 4, 'height': 8}"
#define INSTANCES(list) "'layerInstances': [" list "]"

// The cells 0 0 0 over 1 0 1, the last of them flipped.
static char *encoded(const char *compression) {
    static const uint8_t cells[24] = {[12] = 1, [20] = 1, [23] = 0x90};
    uint8_t packed[128];
    z_stream stream = {
        .next_in = (Bytef *)cells, .avail_in = sizeof cells, .next_out = packed, .avail_out = sizeof packed};
    if (compression[0] == '\0') {
        return g_base64_encode(cells, sizeof cells);
    }
    if (strcmp(compression, "zstd") == 0) {
        return g_base64_encode(packed, ZSTD_compress(packed, sizeof packed, cells, sizeof cells, 1));
    }
    assert_int_equal(deflateInit2(&stream, 6, Z_DEFLATED, compression[0] == 'g' ? 31 : 15, 8, 0), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return g_base64_encode(packed, stream.total_out);
}

static void expect_two_blocks(const char *name, const char *text) {
    struct stage stage = open_map(name, text);
    assert_top(stage, 8, 16);
    assert_top(stage, 24, 999);
    assert_top(stage, 40, 16);
    assert_at(stage, "player", 8, 16);
    assert_true(amble_scene_is_2d(stage.scene) && amble_scene_units(stage.scene).per_metre == 24 &&
                findings.count == 0);
    const amble_grid *grid = amble_scene_grid(stage.scene, 0);
    assert_true(grid->columns == 3 && grid->rows == 2 && amble_scene_grid(stage.scene, 1) == NULL);
    assert_near(grid->width, 16.0 / 24, 1e-6);
    stage_close(stage);
}

TEST(every_way_of_storing_cells_gives_one_level) {
    expect_two_blocks("a.tmx", TMX("", TILESET("") LAYER("Ground", SIZE(3, 2), "\r\n0, 0,0,\r\n1,0,2415919105\r\n")));
    expect_two_blocks(
        "a.TMX",
        "\xEF\xBB\xBF" TMX("", TILESET("") "<layer name='Ground' " SIZE(
                                   3, 2) "><data><tile/><tile/>"
                                         "<tile gid='0'/><tile gid='1'/><tile/><tile gid='1'/></data></layer>"));
    expect_two_blocks("a.json", "\xEF\xBB\xBF" TMJ(JSON_TILESET
                                                   "'layers': [{'type': 'tilelayer', 'name': 'Ground', "
                                                   "'width': 3, 'height': 2, 'data': [0, 0, 0, 1, 0, 2415919105]}]"));
    static const char *const compressions[] = {"", "zlib", "gzip", "zstd"};
    for (int i = 0; i < COUNT(compressions); i++) {
        char *data = encoded(compressions[i]);
        char text[512];
        snprintf(text, sizeof text,
                 TMX("", TILESET("") "<layer name='Ground' " SIZE(
                             3, 2) "><data encoding='base64' compression='%s'>\n  %s\n </data></layer>"),
                 compressions[i], data);
        expect_two_blocks("a.tmx", text);
        snprintf(text, sizeof text,
                 TMJ(JSON_TILESET
                     "'infinite': true, 'layers': [{'type': 'tilelayer', 'name': 'Ground', 'encoding': 'base64', "
                     "'compression': '%s', 'chunks': [{'x': 0, 'y': 0, 'width': 3, 'height': 2, 'data': '%s'}]}]"),
                 compressions[i], data);
        expect_two_blocks("a.tmj", text);
        strstr(text, "'width': 3")[9] = '2';
        assert_null(load("a.tmj", text));
        assert_contains(findings.text, "the data of layer \"Ground\"");
        g_free(data);
    }
}

TEST(chunks_are_joined_and_groups_add_their_offsets) {
    struct stage stage =
        open_map("a.tmx", TMX("infinite='1'", TILESET("") START
                              "<group name='Solids' offsetx='3' offsety='1'><group offsety='4'><layer name='a' "
                              "offsety='0.5'><data encoding='csv'>"
                              "<chunk x='0' y='-2' " SIZE(2, 2) ">1,0,1,0</chunk><chunk x='-2' y='-2' " SIZE(
                                  2, 2) ">0,1,0,1</chunk>"
                                        "</data></layer></group></group>"));
    assert_top(stage, -13.5, 999);
    assert_top(stage, -12.5, -26.5);
    assert_top(stage, 18.5, -26.5);
    assert_at(stage, "solid", 3, -10.5);
    assert_int_equal(amble_simulation_find(stage.simulation, "solid 2"), 0);
    const amble_grid *grid = amble_scene_grid(stage.scene, 0);
    assert_true(grid->columns == 4 && fabs(grid->origin.x * 24 + 29) + fabs(grid->origin.y * 24 - 26.5) < 1e-6);
    stage_close(stage);
}

// The shape is at the top left of its picture, 6 wide and 3 tall.
TABLE(a_collision_shape_flips_with_its_tile, 8) {
    static const double tops[8] = {0, 0, 13, 10, 0, 0, 13, 10};
    char text[512];
    snprintf(text, sizeof text,
             TMX("", TILESET(SHAPED(0, "", "<object " SIZE(6, 3) "/>")) START LAYER("Any", SIZE(2, 1), "%u,2")),
             (unsigned)row << 29 | 1);
    struct stage stage = open_map("a.tmx", text);
    assert_top(stage, 1, row < 4 ? tops[row] : 999);
    assert_top(stage, 15, row < 4 ? 999 : tops[row]);
    assert_top(stage, row < 4 ? 5 : 11, row % 2 == 0 ? tops[row] : 999);
    assert_top(stage, 24, 999);
    stage_close(stage);
}

TEST(a_tall_picture_stands_on_its_cell_and_a_tileset_may_be_of_the_other_format) {
    put("set.tsj", "{'tilewidth': 16, 'tileheight': 16, 'tileoffset': {'x': 2, 'y': 1}, 'tiles': [{'id': 4, "
                   "'imagewidth': 16, 'imageheight': 48, 'objectgroup': {'objects': [{'x': 0, 'y': 8, 'polygon': "
                   "[{'x': 0, 'y': 0}, {'x': 16, 'y': 16}, {'x': 0, 'y': 16}]}]}}]}");
    struct stage stage = open_map(
        "a.tmx",
        TMX("", TILESET("") "<tileset firstgid='10' source='.\\set.tsj'/>" START LAYER("Any", SIZE(1, 1), "14")));
    assert_top(stage, 1.5, 999);
    assert_top(stage, 6, -32 + 1 + 8 + 4);
    stage_close(stage);
}

TEST(objects_keep_their_shapes_turns_and_templates) {
    put("set.tsx", "<tileset tilewidth='8' tileheight='8' objectalignment='top'>" SHAPED(
                       0, "", "<object y='4' " SIZE(4, 4) "/>") "</tileset>");
    put("crate.tx",
        "<template><tileset firstgid='1' source='set.tsx'/><object name='crate' gid='1' " SIZE(32, 16) "/></template>");
    struct stage stage = open_map(
        "a.tmx",
        TMX("", TILESET("") START
            "<objectgroup name='Collision' offsety='100'>"
            "<object x='10' " SIZE(
                20, 10) " rotation='90'/>"
                        "<object x='20' " SIZE(
                            40, 10) "><ellipse/></object>"
                                    "<object x='100'><polygon points='0,0 10,20 20,0 20,30 0,30'/></object>"
                                    "<object x='200'><polyline points='0,0 10,10 20,10'/></object>"
                                    "<object x='300' template='crate.tx'/>"
                                    "<object x='400' gid='1' name='bush' " SIZE(
                                        16, 16) "/>"
                                                "<object x='500' gid='1' " SIZE(
                                                    16, 32) "><properties><property name='bodyType' "
                                                            "value='static'/></properties></object>"
                                                            "<object x='600' " SIZE(
                                                                16, 16) "><text>Hello</text></object>"
                                                                        "<object x='700' " SIZE(
                                                                            40,
                                                                            10) "><capsule/></object></objectgroup>"));
    static const double tops[][2] = {{5, 100},   {11, 999},  {40, 100},  {30, 105 - 2.5 * 1.7320508},
                                     {110, 120}, {115, 110}, {205, 105}, {215, 110},
                                     {285, 108}, {301, 999}, {408, 999}, {508, 68},
                                     {608, 999}, {706, 100}};
    for (int i = 0; i < COUNT(tops); i++) {
        assert_top(stage, tops[i][0], tops[i][1]);
    }
    assert_at(stage, "bush", 408, 100);
    assert_at(stage, "crate", 292, 112);
    stage_close(stage);
}

static const struct {
    const char *layer, *tile, *role;
} namings[] = {
    {"Walls2", "", "solid"},
    {"one-way platforms", "", "one_way"},
    {"JumpThru", "collides", "one_way"},
    {"Ground", "Ladder_top", "climbable"},
    {"Tiles", "SPIKES", "trigger"},
    {"deepWater", "", "water"},
    {"Background", "wall", "nothing"},
    {"BGWalls", "", "nothing"},
    {"Wallpaper", "dice", "nothing"},
    {"Walls' parallaxx='0.5", "", "nothing"},
};

TABLE(names_say_what_things_are, 2 * COUNT(namings)) {
    char tile[128];
    char text[1024];
    snprintf(tile, sizeof tile,
             row % 2 == 0 ? "type='%s'>" : "><properties><property name='%s' type='bool' value='true'/></properties>",
             namings[row / 2].tile);
    snprintf(
        text, sizeof text,
        TMX("", TILESET("<tile id='0' %s</tile>") START LAYER("%s", SIZE(1, 1), "1") LAYER("solid", SIZE(2, 1), "0,2")),
        tile, namings[row / 2].layer);
    amble_scene *scene = load("a.tmx", text);
    assert_string_equal(scene->tallies[0].role, namings[row / 2].role);
    amble_scene_destroy(scene);
}

TEST(with_no_name_for_anything_all_is_solid_and_it_says_so) {
    struct stage stage = open_map(
        "a.tmx",
        TMX("", TILESET("<tile id='1'><properties><property name='collides' value='false'/></properties></tile>")
                    LAYER("Tile Layer 1", SIZE(2, 2), "0,0,2,1")));
    assert_contains(findings.text, "warning: nothing in the map is named as solid");
    assert_top(stage, 8, 999);
    assert_at(stage, "player", 24, 16);
    stage_close(stage);
}

TABLE(a_start_over_tiles_that_mean_nothing_is_warned_of, 2) {
    char text[512];
    snprintf(
        text, sizeof text,
        TMX("", TILESET("<tile id='1' type='Ice'/>") "<objectgroup><object name='Start' x='%d'/></objectgroup>" LAYER(
                    "Tile Layer 1", SIZE(3, 2), "0,0,0,1,1,2")),
        8 + 32 * row);
    amble_scene_destroy(load("a.tmx", text));
    assert_int_equal(findings.count, 1 - row);
    assert_contains(findings.text,
                    row == 0 ? "nothing is under its start, at 8, 0, and layer \"Tile Layer 1\" has" : "");
}

TEST(a_kind_that_only_shapes_a_thing_leaves_it_what_its_words_say) {
    put("a.tmx", TMX("", TILESET("<tile id='0' type='Spikes'/><tile id='1' type='Ice'/><tile id='2' type='LavaRock'/>"
                                 "<tile id='3' type='OneWayBelt'/><tile id='4' type='LavaBelt'/>")
                             START LAYER("Ground", SIZE(6, 1), "1,2,3,4,5,6")));
    struct stage stage = open_map("a.toml", "format = 1\n[map]\nfile = 'a.tmx'\nkind = [{name = 'LavaRock'}, "
                                            "{name = '*Belt', conveyor = 24}, {layer = 'Ground', shape = 'half'}]");
    assert_non_null(object_of(stage, "spike")->trigger);
    assert_at(stage, "spike", 8, 12);
    assert_true(object_of(stage, "ice")->body->material.grip == 0.1f);
    assert_top(stage, 24, 8);
    assert_top(stage, 40, 0);
    const struct scene_body *belt = object_of(stage, "oneway")->body;
    assert_true(belt->flags == AMBLE_BODY_ONE_WAY && belt->surface_velocity.x == 1);
    assert_top(stage, 72, 0);
    assert_top(stage, 88, 8);
    stage_close(stage);
}

TEST(a_ladder_goes_on_from_one_level_into_the_next) {
    put("low.ldtkl", LEVEL("Low", 0, 16, INSTANCES(INT_GRID("2, 2, 0, 1, 1, 1"))));
    struct stage stage = open_map(
        "a.ldtk",
        LDTK("'worldLayout': 'Free', ",
             LEVEL("High", 0, 0,
                   INSTANCES(ENTITIES(ENTITY("EnemySpawn", 0, 0) "," ENTITY("PlayerStart", 10, 4)) "," INT_GRID(
                       "0, 0, 0, 1, 2, 1"))) "," LEVEL("Low", 0, 16,
                                                       "'layerInstances': null, 'externalRelPath': 'low.ldtkl'")));
    assert_at(stage, "player", 12, 8);
    assert_at(stage, "EnemySpawn", 2, 4);
    assert_at(stage, "ladder", 12, 16);
    assert_string_equal(amble_scene_grid(stage.scene, 1)->name, "Low");
    stage_steer(stage, "player", (amble_vec3){0, -1, 0}, false);
    stage_play(stage, 40);
    assert_at(stage, "player", 12, 24);
    stage_close(stage);
}

TEST(no_seam_is_felt_between_shelves_or_ladders_of_two_kinds) {
    struct stage stage = open_map(
        "a.tmx",
        TMX("",
            TILESET(
                "<tile id='1' type='oneway'/><tile id='2' type='jumpthru'/><tile id='3' type='ladder'/><tile "
                "id='4' type='vine'/>") "<objectgroup><object name='Start' x='16'/></objectgroup>" LAYER("walls",
                                                                                                         SIZE(2, 5),
                                                                                                         "2,3,0,0,4,4,"
                                                                                                         "5,5,1,1")));
    amble_intent drop = amble_default_intent();
    drop.crouch = drop.jump = true;
    assert_ok(amble_entity_steer(stage.simulation, stage_view(stage, "player").entity, &drop, NULL));
    stage_play(stage, 40);
    assert_at(stage, "player", 16, 32);
    stage_steer(stage, "player", (amble_vec3){0, -1, 0}, false);
    stage_play(stage, 25);
    assert_at(stage, "player", 16, 64);
    stage_close(stage);
}

#define TWO_LEVELS                                                                                                     \
    LEVEL("One", -1, -1, INSTANCES(INT_GRID("0, 0, 0, 1, 1, 1")))                                                      \
    "," LEVEL("Two", -1, -1, INSTANCES(INT_GRID("0, 0, 0, 1, 3, 4") "," ENTITIES(ENTITY("Door", 2, 4))))

TEST(levels_in_a_line_follow_each_other_and_unknown_values_are_told_of) {
    struct stage stage = open_map("a.ldtk", LDTK("'worldLayout': 'LinearHorizontal', ", TWO_LEVELS));
    assert_contains(findings.text, "warning: value 3 (\"goo\") of layer \"Grid\" is taken as nothing");
    assert_at(stage, "dirt", 16, 12);
    assert_top(stage, 36, 999);
    stage_close(stage);
}

TEST(a_scene_says_what_values_mean_and_is_in_pixels) {
    put("a.ldtk", LDTK("'worlds': [{'identifier': 'Moon'}, {'identifier': 'Earth', 'worldLayout': 'LinearVertical', "
                       "'levels': [" TWO_LEVELS "]}], ",
                       ""));
    struct stage stage =
        open_map("a.toml", "format = 1\n[map]\nfile = 'a.ldtk'\nworld = 'Earth'\nlevels = 'Tw*'\nstart = 'Door'\n"
                           "[[map.kind]]\nname = 'dirt'\nconveyor = 3\ngrip = 0.5\n"
                           "[[map.kind]]\nlayer = 'Gr*'\nvalue = [3, 9]\nshape = 'rises_left'\nflip = 'x'\n"
                           "[[map.kind]]\nvalue = 4\nshape = [[0, 1], [0.5, 0.5], [1, 1]]\nis = 'trigger'\n"
                           "[[map.kind]]\nname = 'lava'\n"
                           "[[object]]\nname = 'solid'\nmesh = 'block'\nat = [100, -50, 0]\nscale = 10\nbody = {kind = "
                           "'fixed', shape = 'hull'}\n"
                           "[[object]]\nname = 'hero'\ncharacter = {kind = '2d', radius = 1, height = 4}\n");
    assert_contains(findings.text, "a.toml:20:1: warning: this kind fits nothing");
    assert_int_equal(findings.count, 1);
    assert_top(stage, 10, 14);
    assert_top(stage, 20, 999);
    assert_top(stage, 100, 45);
    assert_at(stage, "solid 2", 12, 12);
    assert_at(stage, "trigger", 20, 14);
    assert_true(object_of(stage, "trigger")->trigger != NULL && object_of(stage, "dirt")->body->material.grip == 0.5f);
    stage_play(stage, 30);
    assert_at(stage, "hero", 4 + 1.5, 8);
    stage_close(stage);
}

#define SCENE(rest) "format = 1\n[map]\nfile = 'plain.tmx'\n" rest
#define OBJECT(rest) TMX("", TILESET("") "<objectgroup name='walls'><object " rest "</object></objectgroup>")

static const struct {
    const char *name, *text, *message;
} faults[] = {
    {"a.tmx", "<map>\n<layer></map>", "a.tmx:2:10: it is not XML: mismatched tag"},
    {"a.tmj", "{\n 'a': ]", "a.tmj:2:7: it is not JSON: syntax error"},
    {"a.tmj", "{'name': 'left-pad'}", "it is neither a Tiled map nor an LDtk project"},
    {"a.tmx", "<map orientation='hexagonal'/>", "the map is hexagonal, and only orthogonal"},
    {"a.world", "", "a Tiled world or project is not read"},
    {"a.ldtkl", "", "open the .ldtk file"},
    {"a.tmx", TMX("", "<tileset firstgid='1' source='gone.tsx'/>"), "gone.tsx: cannot read it"},
    {"a.tmx", TMX("", "<tileset firstgid='1' source='plain.tmx' /><tileset/>"), "a.tmx:2:44: \"firstgid\" is missing"},
    {"a.tmx", TMX("", LAYER("a", SIZE(1, 1), "5")), "tile 5 is in none of the tilesets"},
    {"a.tmx", TMX("", TILESET("") LAYER("a", SIZE(2, 2), "1,1,1")), "has 3 cells, where its size needs 4"},
    {"a.tmx", TMX("", TILESET("") LAYER("a", SIZE(2, 1), "1;1")), "the data of layer \"a\" is damaged"},
    {"a.tmx", TMX("", LAYER("a", SIZE(50000, 50000), "1")), "at most 50000000 cells"},
    {"a.tmx", TMX("", "<layer " SIZE(1, 1) "><data encoding='base64' compression='lz4'/></layer>"),
     "\"lz4\" is not read"},
    {"a.tmx", OBJECT("x='1,5'>"), "x must be a number"},
    {"a.tmx", OBJECT("><polygon points='0,0 9,9 9,0 0,7'/>"), "the polygon crosses itself"},
    {"a.tmx", OBJECT("><polygon points='0,0 9'/>"), "points must be pairs of numbers"},
    {"a.tmx", OBJECT("type='water' rotation='5' " SIZE(9, 9) ">"), "water must be an upright rectangle"},
    {"a.tmx", TMX("", START), "nothing in the map is solid"},
    {"a.tmx", TMX("", TILESET("") LAYER("ground", SIZE(1, 1), "1")), "no floor with 16 by"},
    {"a.tmx", TMX("", TILESET("") START LAYER("ground' offsetx='-105' offsety='-110", SIZE(1, 1), "1")),
     "is inside \"ground\""},
    {"a.ldtk", LDTK("", LEVEL("A", 0, 0, INSTANCES(INT_GRID("1, 1")))), "intGridCsv must list 3 by 2 cells"},
    {"a.ldtk", LDTK("", LEVEL("A", 0, 0, INSTANCES("{'__type': 'Voxels'}"))), "type \"Voxels\" is not read"},
    {"a.toml", "format = 1\n[map]\nfile = 'a.ldtk'\nlevels = 'B'",
     "a.toml:4:10: unknown level \"B\"; the nearest is \"A\""},
    {"a.toml", "format = 1\n[map]\nfile = 'a.ldtk'", "a.ldtk:1:289: a layer"},
    {"a.toml", SCENE("levels = 'A'"), "levels and world are for an LDtk project"},
    {"a.toml", SCENE("start = 'Hero'"), "a.toml:4:9: no object or entity of the map matches start"},
    {"a.toml", SCENE("[physics]\nup = 'z'"), "up must be \"y\""},
    {"a.toml", SCENE("[[map.kind]]\nvalues = 1"), "the nearest is \"value\""},
    {"a.toml", SCENE("[[map.kind]]\nshape = [[0, 0], [16, 0], [0, 16]]"), "shape's corners must be from 0 to 1"},
    {"a.toml", SCENE("[[map.kind]]\nis = 'trigger'\ngrip = 2"), "are for what can be stood on"},
};

TABLE(a_fault_is_refused_with_its_cause_and_place, COUNT(faults)) {
    put("plain.tmx", PLAIN_TMX);
    assert_null(load(faults[row].name, faults[row].text));
    assert_contains(findings.text, faults[row].message);
}

TEST(any_allocation_may_fail) {
    bool loaded = false;
    for (int failing = 1; !loaded; failing++) {
        struct ledger ledger = {.failing = failing};
        amble_scene_options options = amble_default_scene_options();
        options.allocator = ledger_allocator(&ledger);
        amble_error error;
        amble_scene *scene = amble_scene_load("scenes/maps/keep.toml", &options, &error);
        loaded = scene != NULL;
        assert_true(loaded ? ledger.made < failing : error.status == AMBLE_NO_MEMORY);
        amble_scene_destroy(scene);
        assert_int_equal(ledger.live, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {T(every_way_of_storing_cells_gives_one_level),
                                       T(chunks_are_joined_and_groups_add_their_offsets),
                                       T(a_collision_shape_flips_with_its_tile),
                                       T(a_tall_picture_stands_on_its_cell_and_a_tileset_may_be_of_the_other_format),
                                       T(objects_keep_their_shapes_turns_and_templates),
                                       T(names_say_what_things_are),
                                       T(with_no_name_for_anything_all_is_solid_and_it_says_so),
                                       T(a_start_over_tiles_that_mean_nothing_is_warned_of),
                                       T(a_kind_that_only_shapes_a_thing_leaves_it_what_its_words_say),
                                       T(a_ladder_goes_on_from_one_level_into_the_next),
                                       T(no_seam_is_felt_between_shelves_or_ladders_of_two_kinds),
                                       T(levels_in_a_line_follow_each_other_and_unknown_values_are_told_of),
                                       T(a_scene_says_what_values_mean_and_is_in_pixels),
                                       T(a_fault_is_refused_with_its_cause_and_place),
                                       T(any_allocation_may_fail)};
    folder = folder_create();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    folder_destroy(&folder);
    return failures;
}
