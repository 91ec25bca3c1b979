// Scenes written as pfx writes them.
#include "scene/scene.h"
#include "support/stage.h"

#include <sys/stat.h>

static const char cube[] = "v -0.5 -0.5 -0.5\nv 0.5 -0.5 -0.5\nv 0 0.5 0.5\nf 1 2 3\n"; // A body takes only its bounds.

static const char project[] = "format = 1\n[project]\nname = 'Quarry'\n[tunables.lives]\ntype = 'int'\ndefault = 3\n"
                              "[layers]\nrock = ['miner']\nminer = ['rock', 'ore']\nore = ['miner']\nmist = []\n";

// Every key that is skipped, around a floor, a veil that the miner passes, a wall that stops it, and its lamp's glow.
static const char quarry[] =
    "format = 1\ninclude = []\nmaterials = ['rock.materials.toml']\nfallback = 'slate'\nsound = 'quarry.sound.toml'\n"
    "authoring = {recipe = 'quarry.py'}\nplay = {module = 'quarry.wasm'}\nphysics = {rate = 60, substeps = 2}\n"
    "sun = {}\nsky = {}\nhaze = {}\ncamera = {}\nfinish = {}\nflare = {}\nmotion_blur = {}\ntrace = {}\nshadows = {}\n"
    "live = {}\nplates = {}\ncontent.sign = {}\ntext.sign = {}\nlight = [{}]\nemitter = [{}]\nparticles = [{}]\n"
    "rig = [{name = 'chase', kind = 'follow'}]\nmover = [{name = 'sway', objects = ['bann3r0001']}]\n"
    "[mesh.slab]\nid = 's1ab000001'\nfile = 'slab.obj'\nauthoring = 1\nnodes.Top = {material = 'moss'}\n"
    "[[object]]\nname = 'floor'\nmesh = 's1ab000001'\nat = [0.0, -0.5, 0.0]\nscale = [30.0, 1.0, 4.0]\n"
    "material = 'slate'\nmaterials = {Top = 'moss'}\ntint = '#808080'\nrecolor.slate = {roughness = 1.0}\n"
    "shadow = 'none'\ntwo_sided = true\nclip = []\ncontent = 'sign'\npick = 4\nalpha_cutoff = 0.3\ndynamic = false\n"
    "authoring = 'by hand'\nbody = {kind = 'fixed', layer = 'rock'}\n"
    "[[object]]\nname = 'banner'\nid = 'bann3r0001'\nmesh = 'slab'\nface_camera = true\nanimation = {clip = 'wave'}\n"
    "[[object]]\nname = 'veil'\nmesh = 'slab'\nat = [2.0, 0.5, 0.0]\nbody = {kind = 'fixed', layer = 'mist'}\n"
    "[[object]]\nname = 'wall'\nmesh = 'slab'\nat = [6.5, 0.5, 0.0]\nbody = {kind = 'fixed', layer = 'rock'}\n"
    "[[object]]\nname = 'cart'\nmesh = 'slab'\nat = [6.0, 3.0, 0.0]\nbody = {kind = 'kinematic', layer = 'ore'}\n"
    "[[object]]\nname = 'miner'\nid = 'm1n3r00001'\nmesh = 'slab'\nscale = 0.1\nhidden = true\n"
    "character = {radius = 0.3, height = 1.8, layer = 'miner'}\n"
    "[[object]]\nname = 'glow'\nmesh = 'slab'\nparent = 'm1n3r00001'\nat = [0.0, 30.0, 0.0]\nscale = 10.0\n"
    "trigger = {mask = ['ore']}\n";

// The scene lies a folder below the project.toml and the mesh.
static amble_scene *load(const char *project_text, const char *scene_text, struct findings *findings) {
    struct folder root = folder_create();
    folder_write(&root, "project.toml", project_text);
    folder_write(&root, "slab.obj", cube);
    assert_int_equal(mkdir(folder_name(&root, "levels"), 0700), 0);
    amble_scene_options options = amble_default_scene_options();
    options.report = note_finding;
    options.report_user = findings;
    amble_scene *scene = amble_scene_load(folder_write(&root, "levels/a.scene.toml", scene_text), &options, NULL);
    assert_true(unlink(root.file) == 0 && rmdir(folder_name(&root, "levels")) == 0);
    folder_destroy(&root);
    return scene;
}

TEST(a_scene_plays_with_its_projects_layers_and_files) {
    struct findings findings = {0};
    amble_scene *scene = load(project, quarry, &findings);
    assert_contains(findings.text, "warning: substeps");
    assert_string_equal(strchr(findings.text, '\n'), "\n");
    struct stage stage = stage_of(scene, NULL);
    stage_steer(stage, "miner", (amble_vec3){1, 0, 0}, false);
    stage_play(stage, 120);
    assert_near(stage_where(stage, "miner").x, 6 - REACH, 0.001);
    assert_near(xyz_distance(stage_where(stage, "glow"), (xyz){6 - REACH, 3, 0}), 0, 0.001);
    int entries = 0;
    for (amble_event event; amble_simulation_next_event(stage.simulation, &event);) {
        entries += event.type == AMBLE_EVENT_ENTERED && event.tag == stage_view(stage, "cart").entity;
    }
    assert_int_equal(entries, 1);
    stage_close(stage);
}

#define ON_LAYER(name) BLOCK("a", "0, 0, 0", "1, 1, 1", "body = {layer = '" name "'}")

static const char *const refusals[][3] = {
    {project, ON_LAYER("rocks"), "a.scene.toml:6:17: unknown layer \"rocks\"; the nearest is \"rock\""},
    {"[layers]\na = ['b']\nb = []", ON_LAYER("a"), "project.toml:2:1: layer \"a\" lists \"b\", which must list it too"},
    {"[layers", ON_LAYER("a"), "a.scene.toml:6:17: the project's layers cannot be read"},
    {project, "[[object]]\nprefab = 'lamp.prefab.toml'\nset = {}", "3:1: set changes a prefab"},
    {project, "[[tiles]]\nname = 'ground'", "tiles is not read"},
    {project, "mover = [{objects = ['arm']}]\nobject = [{name = 'arm'}, {parent = 'arm', trigger = {}}]",
     "1:22: mover is not read"},
};

TABLE(what_cannot_be_read_is_refused_by_name, COUNT(refusals)) {
    struct findings findings = {0};
    assert_null(load(refusals[row][0], refusals[row][1], &findings));
    assert_contains(findings.text, refusals[row][2]);
}

TABLE(a_scene_that_needs_no_project_reads_none, 2) {
    struct findings findings = {0};
    amble_scene *scene = load("not TOML", row == 0 ? FLOOR : "[layers]\nown = []\n" ON_LAYER("own"), &findings);
    assert_string_equal(findings.text, "");
    assert_int_equal(scene->layer_count, row);
    amble_scene_destroy(scene);
}

RUN(T(a_scene_plays_with_its_projects_layers_and_files), T(what_cannot_be_read_is_refused_by_name),
    T(a_scene_that_needs_no_project_reads_none))
