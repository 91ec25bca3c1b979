// glTF by its specification. Documents are written with ' for ", over one buffer.
#include "scene/measures.h"

#include <glib.h>
#include <meshoptimizer.h>

static const struct data {
    float square[4][3]; // Of 2 by 2, facing up.
    uint16_t indices[6];
    uint8_t strip[4];
    int16_t quantised[4][4];
    float shifts[2][3];
    int16_t turns[2][4];
    float lifts[4][3];
    uint8_t joints[4][4], weights[4][4];
    float binds[2][16];
} data = {{{0, 0, 0}, {0, 0, 2}, {2, 0, 2}, {2, 0, 0}},
          {0, 1, 2, 0, 2, 3},
          {1, 2, 0, 3},
          {{-32768, 0, -32767}, {-32767, 0, 32767}, {32767, 0, 32767}, {32767, 0, -32767}},
          {{10, 0, 0}, {20, 0, 0}},
          {{0, 0, 0, 32767}, {0, 32767, 0, 0}},
          {{0, 1, 0}, {0, 1, 0}, {0, 1, 0}, {0, 1, 0}},
          {{0, 1}, {0, 1}, {0, 1}, {0, 1}},
          {{255}, {255}, {51, 204}, {51, 204}},
          {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -2, 0, 0, 1}}};

#define ACCESSOR(offset, component, count, type)                                                                       \
    "{'bufferView':0,'byteOffset':" #offset ",'componentType':" #component ",'count':" #count ",'type':'" #type "'"

// clang-format off
static const char accessors[] =
    "'accessors':["
    ACCESSOR(0, 5126, 4, VEC3) "},"
    ACCESSOR(48.0, 5123, 6, SCALAR) "},"
    ACCESSOR(60, 5121, 4, SCALAR) "},"
    "{'bufferView':1,'componentType':5122,'normalized':true,'count':4,'type':'VEC3'},"
    ACCESSOR(96, 5126, 2, VEC3) "},"
    ACCESSOR(120, 5122, 2, VEC4) ",'normalized':true}," // 5
    ACCESSOR(136, 5126, 4, VEC3) "},"
    ACCESSOR(184, 5121, 4, VEC4) "},"
    ACCESSOR(200, 5121, 4, VEC4) ",'normalized':true},"
    ACCESSOR(216, 5126, 2, MAT4) "},"
    "{'componentType':5126,'count':4,'type':'VEC3','sparse':{'count':2," // 10
    "'indices':{'bufferView':0,'byteOffset':60,'componentType':5121},'values':{'bufferView':0,'byteOffset':12}}},"
    ACCESSOR(300, 5126, 4, VEC3) "},"
    "{'componentType':5126,'count':5000001,'type':'VEC3'},"
    ACCESSOR(0, 5126, 3, VEC3) "},"
    "{'componentType':5126,'count':4,'type':'VEC3'}],"
    "'bufferViews':[{'buffer':0,'byteLength':344},{'buffer':0,'byteOffset':64,'byteLength':32,'byteStride':8}]";
// clang-format on

#define SQUARE "'attributes':{'POSITION':0},'indices':1"
#define SKINNED "'attributes':{'POSITION':0,'JOINTS_0':7,'WEIGHTS_0':8},'indices':1"
#define NODE "{'mesh':0}"
#define INSTANCES(attributes) "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{" attributes "}}}"

struct document {
    const char *nodes, *primitive, *more;
};

static gchar *spell(struct document document, const char *uri) {
    gchar *buffer = uri != NULL ? g_strdup_printf("'uri':'%s',", uri) : g_strdup("");
    gchar *text = g_strdup_printf("{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[%s],"
                                  "'meshes':[{'weights':[0.5],'primitives':[{%s}]}],%s%s,"
                                  "'buffers':[{%s'byteLength':344},{'uri':'lost.png','byteLength':9}]}",
                                  document.nodes, document.primitive, document.more, accessors, buffer);
    g_free(buffer);
    return g_strdelimit(text, "'", '"');
}

static struct folder folder_with(struct document document, const char *uri, const char *name) {
    struct folder folder = folder_create();
    gchar *text = spell(document, uri);
    folder_write(&folder, "a.gltf", text);
    g_free(text);
    write_bytes(&folder, name, &data, sizeof data);
    return folder;
}

static struct measures measure_document(struct document document, const char *keys) {
    struct folder folder = folder_with(document, "a.bin", "a.bin");
    struct measures read = measure(&folder, "a.gltf", keys, NULL);
    folder_destroy(&folder);
    return read;
}

static const struct {
    struct document document;
    uint32_t triangles;
    double area; // All of it faces up.
    amble_vec3 min, max;
} levels[] = {
    {{NODE, SQUARE, ""}, 2, 4, {0, 0, 0}, {2, 0, 2}},
    {{NODE, "'attributes':{'POSITION':0},'indices':2,'mode':5", ""}, 2, 4, {0, 0, 0}, {2, 0, 2}},
    {{NODE, "'attributes':{'POSITION':0},'mode':6},{" SQUARE ",'mode':1", ""}, 2, 4, {0, 0, 0}, {2, 0, 2}},
    {{"{'matrix':[-1,0,0,0, 0,1,0,0, 0,0,1,0, 0,3,0,1],'children':[1]},{'mesh':0,'rotation':[0,1,0,1]}", SQUARE, ""},
     2,
     4,
     {-2, 3, -2},
     {0, 3, 0}},
    {{"{'mesh':0,'scale':[5,5,5]}", "'attributes':{'POSITION':3},'indices':1",
      "'extensionsRequired':['KHR_mesh_quantization'],"},
     2,
     100,
     {-5, 0, -5},
     {5, 0, 5}},
    {{"{'mesh':0,'scale':[2,1,1]," INSTANCES("'TRANSLATION':4,'ROTATION':5") "}", SQUARE, ""},
     4,
     16,
     {20, 0, -2},
     {40, 0, 2}},
    {{NODE, "'attributes':{'POSITION':10},'indices':1", ""}, 2, 2, {0, 0, 0}, {2, 0, 2}},
    {{NODE, SQUARE ",'targets':[{'POSITION':6}]", ""}, 2, 4, {0, 0.5f, 0}, {2, 0.5f, 2}},
    {{"{'mesh':0,'weights':[1,2]}", SQUARE ",'targets':[{'NORMAL':6},{'POSITION':6}]", ""}, 2, 4, {0, 2, 0}, {2, 2, 2}},
    // The skinned node's own place does not count. The far edge follows the second joint by four fifths.
    {{"{'children':[1,2],'translation':[0,1,0]},{'mesh':0,'skin':0,'translation':[9,9,9]},{'translation':[7,0,0]}",
      SKINNED, "'skins':[{'joints':[0,2],'inverseBindMatrices':9}],"},
     2,
     12,
     {0, 1, 0},
     {6, 1, 2}},
    {{"{'children':[1,2]},{'mesh':0,'skin':0},{'translation':[5,0,0]}", SKINNED, "'skins':[{'joints':[0,2]}],"},
     2,
     12,
     {0, 0, 0},
     {6, 0, 2}},
    {{"{'mesh':0,'name':'Caf\xE9','camera':7,'extensions':{'KHR_lights_punctual':{'light':9}}}", SQUARE ",'material':9",
      "'extensionsRequired':['KHR_lights_punctual','KHR_texture_basisu','ACME_paint'],'cameras':[{}],"
      "'materials':[{'extensions':{'ACME_paint':{}}},5],'images':[{'uri':'lost.png'}],'animations':7,"
      "'extensionsUsed':['ACME_optional'],'extensions':{'KHR_lights_punctual':{'lights':[{'name':'a'},{'name':'a'}]}}"
      ","},
     2,
     4,
     {0, 0, 0},
     {2, 0, 2}},
};

TABLE(geometry_is_where_the_specification_puts_it, COUNT(levels)) {
    struct measures read = measure_document(levels[row].document, NULL);
    assert_string_equal(read.findings, "");
    assert_int_equal(read.triangles, levels[row].triangles);
    assert_near(read.area, levels[row].area, 1e-5);
    assert_near(read.facing.y, levels[row].area, 1e-5);
    assert_near(v3_length(v3_sub(read.min, levels[row].min)), 0, 1e-5);
    assert_near(v3_length(v3_sub(read.max, levels[row].max)), 0, 1e-5);
}

static const struct {
    struct document document;
    const char *finding;
} refusals[] = {
    {{NODE, SQUARE, "'extensionsRequired':['EXT_future'],"}, "requires the extension EXT_future"},
    {{NODE, SQUARE ",'extensions':{'A_b':{}}", "'extensionsRequired':['A_b'],'images':[{'extensions':{'A_b':{}}}],"},
     "requires the extension A_b"},
    {{"{'mesh':1}", SQUARE, ""}, "nodes[0].mesh refers to something that is not there"},
    {{"{'mesh':'0'}", SQUARE, ""}, "nodes[0].mesh must be a whole number"},
    {{"{'mesh':0,'scale':[2,2]}", SQUARE, ""}, "nodes[0].scale has too few"},
    {{"{'mesh':0,'scale':[1e30,1,1]}", SQUARE, ""}, "out of range"},
    {{"{'mesh':0,'children':[0]}", SQUARE, ""}, "inside itself"},
    {{NODE, "'indices':1", ""}, "meshes[0].primitives[0].attributes is missing"},
    {{NODE, "'attributes':{'POSITION':11},'indices':1", ""}, "accessors[11] does not fit"},
    {{NODE, "'attributes':{'POSITION':13},'indices':1", ""}, "a face uses vertex 3 of accessors[13]"},
    {{NODE, "'attributes':{'POSITION':7},'indices':1", ""}, "accessors[7] must have 4 items of 3 numbers"},
    {{"{'mesh':0," INSTANCES("'TRANSLATION':4,'SCALE':6") "}", SQUARE, ""}, "accessors[4] must have 4 items"},
    {{"{'mesh':0," INSTANCES("'TRANSLATION':12") "}", SQUARE, ""}, "more than 10,000,000 triangles"},
    {{"{'children':[1]},{'mesh':0,'skin':0,'scale':[2,2,2]}", SKINNED, "'skins':[{'joints':[0]}],"}, "follows a joint"},
    {{"{'matrix':[1,0,0,7, 0,1,0,0, 0,0,1,0, 0,0,0,1],'children':[1]}," NODE, SQUARE, ""},
     "nodes[0].matrix is not affine"},
    {{NODE ",", SQUARE, ""}, "in its JSON: parse error at line 1"},
};

TABLE(what_would_be_misread_is_refused, COUNT(refusals)) {
    struct measures read = measure_document(refusals[row].document, NULL);
    assert_contains(read.findings, refusals[row].finding);
    assert_int_equal(read.triangles, 0);
}

TEST(a_primitive_that_leaves_a_hole_is_warned_of) {
    struct measures read = measure_document((struct document){NODE, "'attributes':{'POSITION':0}", ""}, NULL);
    assert_contains(read.findings, "accessors[0] has 4 corners");
    assert_near(read.area, 2, 0);
    read = measure_document((struct document){NODE, SQUARE "},{'attributes':{'POSITION':14},'indices':1", ""}, NULL);
    assert_contains(read.findings, "accessors[14] has no data");
    assert_near(read.area, 4, 0);
}

TEST(a_pattern_covers_a_nodes_children) {
    struct document tree = {"{'name':'Hall','mesh':0,'children':[1]},{'name':'Bush-noimp','children':[2]},"
                            "{'mesh':0,'scale':[2,2,2]}",
                            SQUARE, ""};
    assert_near(measure_document(tree, "skip = '*-noimp'").area, 4, 0);
    assert_near(measure_document(tree, "node = 'Bush*'").area, 16, 0);
    assert_near(measure_document(tree, "node = 'nodes[2]'").area, 16, 0);
}

TABLE(a_buffer_is_found_by_its_uri, 5) {
    static const char *const names[][2] = {{"my%20caf%C3%A9.bin", "my caf\xC3\xA9.bin"},
                                           {"a+b c.bin", "a+b c.bin"},
                                           {"100%.bin", "100%.bin"},
                                           {"a%20b.bin", "a%20b.bin"},
                                           {".\\\\a.bin", "a.bin"}};
    struct folder folder = folder_with(levels[0].document, names[row][0], names[row][1]);
    assert_near(measure(&folder, "a.gltf", NULL, NULL).area, 4, 0);
    write_bytes(&folder, names[row][1], &data, sizeof data - 1);
    assert_contains(measure(&folder, "a.gltf", NULL, NULL).findings, "cut off: it has 343 of the 344 bytes");
    folder_destroy(&folder);
}

// A long one takes another way than a short one.
TABLE(a_buffer_may_be_a_data_uri, 4) {
    unsigned char bytes[2000] = {0};
    memcpy(bytes, &data, sizeof data);
    gchar *digits = g_base64_encode(bytes, row % 2 == 0 ? sizeof data : sizeof bytes);
    digits[strcspn(digits, row < 2 ? "" : "=")] = '\0';
    gchar *uri = g_strconcat(row < 2 ? "data:application/gltf-buffer;base64," : "data:;base64,", digits, NULL);
    struct folder folder = folder_with(levels[0].document, uri, "unused.bin");
    assert_near(measure(&folder, "a.gltf", NULL, NULL).area, 4, 0);
    folder_destroy(&folder);
    g_free(uri);
    g_free(digits);
}

TABLE(a_file_is_refused_wherever_it_is_cut_off, 2) {
    gchar *text = spell(levels[0].document, row == 0 ? "a.bin" : NULL);
    GString *file = g_string_new(text);
    g_free(text);
    if (row == 1) {
        g_string_append_len(file, "   ", (gssize)(-file->len % 4));
        uint32_t length = (uint32_t)file->len;
        g_string_prepend_len(file, (const char *)(uint32_t[]){0x46546C67, 2, 28 + length + 344, length, 0x4E4F534A},
                             20);
        g_string_append_len(file, (const char *)(uint32_t[]){344, 0x4E4942}, 8);
        g_string_append_len(file, (const char *)&data, sizeof data);
    }
    const char *name = row == 0 ? "cut.gltf" : "cut.glb";
    struct folder folder = folder_with(levels[0].document, "a.bin", "a.bin");
    for (size_t cut = 0; cut + 4 < file->len; cut += 1 + cut / 16) {
        write_bytes(&folder, name, file->str, file->len - cut);
        struct measures read = measure(&folder, name, NULL, NULL);
        assert_near(read.area, cut == 0 ? 4 : 0, 0);
        assert_contains(read.findings, cut == 0 ? "" : "cut off");
    }
    folder_destroy(&folder);
    g_string_free(file, true);
}

// The square, from packed bytes; which are then damaged.
static void assert_unpacks(const char *extension, const char *views, const char *accessor_views[2],
                           const char *primitive, unsigned char *bytes, size_t length) {
    gchar *text = g_strdup_printf(
        "{'asset':{'version':'2.0'},'extensionsRequired':['%s'],'scenes':[{'nodes':[0]}],'nodes':[" NODE "],"
        "'meshes':[{'primitives':[{" SQUARE "%s}]}],'accessors':[{%s'componentType':5126,'count':4,'type':'VEC3'},"
        "{%s'componentType':5123,'count':6,'type':'SCALAR'}],'bufferViews':[%s],"
        "'buffers':[{'uri':'a.bin','byteLength':%zu},{'byteLength':60}]}",
        extension, primitive, accessor_views[0], accessor_views[1], views, length);
    struct folder folder = folder_create();
    folder_write(&folder, "a.gltf", g_strdelimit(text, "'", '"'));
    g_free(text);
    write_bytes(&folder, "a.bin", bytes, length);
    struct measures read = measure(&folder, "a.gltf", NULL, NULL);
    assert_string_equal(read.findings, "");
    assert_near(read.facing.y, 4, 1e-6);
    assert_near(read.max.x + read.max.z, 4, 1e-6);
    assert_any_allocation_may_fail(&folder, "a.gltf");
    bytes[0] ^= 0x55;
    write_bytes(&folder, "a.bin", bytes, length);
    assert_contains(measure(&folder, "a.gltf", NULL, NULL).findings, "damaged");
    folder_destroy(&folder);
}

TABLE(meshopt_is_unpacked, 2) {
    const char *extension = row == 0 ? "EXT_meshopt_compression" : "KHR_meshopt_compression";
    float filtered[4][3];
    meshopt_encodeFilterExp(filtered, 4, 12, 15, &data.square[0][0]);
    unsigned char bytes[600];
    size_t first = meshopt_encodeVertexBuffer(bytes, 400, row == 0 ? (const void *)data.square : filtered, 4, 12);
    size_t second = (row == 0 ? meshopt_encodeIndexBuffer : meshopt_encodeIndexSequence)(
        bytes + first, 200, (const unsigned[]){0, 1, 2, 0, 2, 3}, 6);
    gchar *views = g_strdup_printf(
        "{'buffer':1,'byteLength':48,'extensions':{'%s':{'buffer':0,'byteLength':%zu,'byteStride':12,'count':4,"
        "'mode':'ATTRIBUTES'%s}}},{'buffer':1,'byteOffset':48,'byteLength':12,'extensions':{'%s':{'buffer':0,"
        "'byteOffset':%zu,'byteLength':%zu,'byteStride':2,'count':6,'mode':'%s'}}}",
        extension, first, row == 0 ? "" : ",'filter':'EXPONENTIAL'", extension, first, second,
        row == 0 ? "TRIANGLES" : "INDICES");
    assert_unpacks(extension, views, (const char *[]){"'bufferView':0,", "'bufferView':1,"}, "", bytes, first + second);
    g_free(views);
}

// The square, as Draco's encoder packs it.
TEST(draco_is_unpacked) {
    gsize length;
    guchar *bytes = g_base64_decode(
        "RFJBQ08CAgEBAAAABAIAAgAAAR//AREB/wAAAQAJAwAAAgEBAQADAwEwARADACiCKAgAAAAA/z8AAAAAAAAAAAAAAAAAAAAAAEAO",
        &length);
    assert_unpacks("KHR_draco_mesh_compression", "{'buffer':0,'byteLength':75}", (const char *[]){"", ""},
                   ",'extensions':{'KHR_draco_mesh_compression':{'bufferView':0,'attributes':{'POSITION':0}}}", bytes,
                   length);
    g_free(bytes);
}

TEST(version_1_is_read) {
    gchar text[] = "{'asset':{'version':'1.0'},'scene':'s','scenes':{'s':{'nodes':['n']}},"
                   "'nodes':{'n':{'meshes':['m'],'scale':[3,1,1]}},"
                   "'meshes':{'m':{'primitives':[{'attributes':{'POSITION':'p'},'indices':'i','mode':4}]}},"
                   "'accessors':{'p':{'bufferView':'v','byteOffset':0,'componentType':5126,'count':4,'type':'VEC3'},"
                   "'i':{'bufferView':'v','byteOffset':48,'componentType':5123,'count':6,'type':'SCALAR'}},"
                   "'bufferViews':{'v':{'buffer':'b','byteOffset':0,'byteLength':60}},"
                   "'buffers':{'b':{'uri':'a.bin','byteLength':344}}}";
    struct folder folder = folder_with(levels[0].document, "a.bin", "a.bin");
    folder_write(&folder, "a.gltf", g_strdelimit(text, "'", '"'));
    assert_near(measure(&folder, "a.gltf", NULL, NULL).facing.y, 12, 0);
    folder_write(&folder, "a.gltf",
                 "{\"asset\":{\"version\":\"1.0\"},\"extensionsUsed\":[\"WEB3D_quantized_attributes\"]}");
    assert_contains(measure(&folder, "a.gltf", NULL, NULL).findings, "glTF 1.0 with WEB3D_quantized_attributes");
    folder_destroy(&folder);
}

TABLE(any_allocation_may_fail, COUNT(levels)) {
    struct folder folder = folder_with(levels[row].document, "a.bin", "a.bin");
    assert_any_allocation_may_fail(&folder, "a.gltf");
    folder_destroy(&folder);
}

TABLE(a_scene_named_as_pfxs_drops_a_nodes_own_placement, 2) {
    const char nodes[] =
        "{'translation':[100,0,0],'children':[1]},{'name':'kit','translation':[10,0,0],'children':[2]},"
        "{'mesh':0,'translation':[1,0,0]}";
    struct folder folder = folder_with((struct document){nodes, SQUARE, ""}, "a.bin", "a.bin");
    const char *path =
        folder_write(&folder, row == 0 ? "a.scene.toml" : "a.toml", "mesh.m = {file = 'a.gltf', node = 'kit'}");
    amble_scene *scene = amble_scene_load(path, NULL, NULL);
    assert_near(scene->meshes[0].min.x, row == 0 ? 1 : 111, 0);
    amble_scene_destroy(scene);
    folder_destroy(&folder);
}

RUN(T(a_scene_named_as_pfxs_drops_a_nodes_own_placement), T(geometry_is_where_the_specification_puts_it),
    T(what_would_be_misread_is_refused), T(a_primitive_that_leaves_a_hole_is_warned_of),
    T(a_pattern_covers_a_nodes_children), T(a_buffer_is_found_by_its_uri), T(a_buffer_may_be_a_data_uri),
    T(a_file_is_refused_wherever_it_is_cut_off), T(meshopt_is_unpacked), T(draco_is_unpacked), T(version_1_is_read),
    T(any_allocation_may_fail))
