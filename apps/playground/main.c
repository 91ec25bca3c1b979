// amble play: the window and its loop. It is a program of its own, so that the other commands need none of its
// libraries.
#include "playground.h"

#include "cli/commands.h"
#include "cli/files.h"
#include "cli/options.h"
#include "cli/summary.h"
#include "gui.h"
#include "math/scalar.h"
#include "scene/reader.h"

#include <stdlib.h>

#define USUAL_DISTANCE 4.5

struct launch {
    const char *path, *input_path, *screenshot_path, *overlays;
    uint64_t ticks, width, height;
    double yaw, pitch, distance;
    bool offscreen, bare;
    struct level_options level;

    SDL_Window *window;
    SDL_GLContext context;
    bool quitting, warned;
    int deaf_frames;
};

static bool open_window(struct launch *launch, amble_error *error) {
    if (launch->offscreen) {
        SDL_setenv("SDL_VIDEODRIVER", "offscreen", 1);
    }
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        (!launch->offscreen && SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0)) {
        amb_fail(error, AMBLE_UNSUPPORTED, "amble play: there is no display; use amble run, or --offscreen");
        return false;
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    for (int samples = 4; samples >= 0 && launch->context == NULL; samples -= 4) {
        SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples);
        if (launch->window != NULL) {
            SDL_DestroyWindow(launch->window);
        }
        launch->window =
            SDL_CreateWindow("Amble", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, (int)launch->width,
                             (int)launch->height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
        launch->context = launch->window != NULL ? SDL_GL_CreateContext(launch->window) : NULL;
    }
    if (launch->context == NULL) {
        amb_fail(error, AMBLE_UNSUPPORTED, "amble play: there is no window with OpenGL 3.3: %s", SDL_GetError());
        return false;
    }
    SDL_GL_SetSwapInterval(launch->ticks == UINT64_MAX);
    gui_open(launch->window, launch->context);
    return true;
}

static void ask_to_quit(struct launch *launch, struct game *game) {
    launch->quitting = launch->warned || tuning_pending(game) == 0;
    launch->warned = true;
    game_complain(game, &(amble_error){AMBLE_INVALID, "Edits are pending. Keep them, or quit again to lose them."});
}

static void hear(struct launch *launch, struct playground *playground, const SDL_Event *event) {
    bool key = event->type == SDL_KEYDOWN;
    bool typed = key && gui_has_keyboard();
    bool pointed = (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEWHEEL) && gui_has_mouse();
    gui_hear(event);
    if (event->type == SDL_QUIT ||
        (key && event->key.keysym.sym == SDLK_q && (event->key.keysym.mod & KMOD_CTRL) != 0)) {
        ask_to_quit(launch, &playground->game);
    } else if (event->type == SDL_DROPFILE) {
        open_file(playground, event->drop.file);
        SDL_free(event->drop.file);
    } else if (key && event->key.keysym.sym == SDLK_ESCAPE) {
        SDL_SetRelativeMouseMode(SDL_FALSE);
    } else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT && !pointed) {
        frame_click(playground);
    } else if (!typed && !pointed) {
        actions_hear(&playground->actions, event);
    }
}

// The panels see only what stands at a frame's start, and answer a frame later. So that slow frames lose nothing, each
// click or typed key gets a frame of its own, and events wait while the panels are first laid out or answer a click.
static void hear_events(struct launch *launch, struct playground *playground) {
    SDL_PumpEvents();
    if (launch->deaf_frames > 0) {
        launch->deaf_frames--;
        return;
    }
    SDL_Event event;
    for (bool moved = false; SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1;) {
        bool clicked =
            !SDL_GetRelativeMouseMode() && (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP);
        if (clicked && moved) {
            break;
        }
        SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
        hear(launch, playground, &event);
        moved = moved || event.type == SDL_MOUSEMOTION;
        if (clicked || (event.type == SDL_KEYDOWN && gui_has_keyboard())) {
            launch->deaf_frames = clicked || event.key.keysym.sym == SDLK_RETURN;
            break;
        }
    }
}

// With --ticks, each frame is one tick and the player has no say, so that the outcome is that of amble run.
static bool run_loop(struct launch *launch, struct playground *playground, amble_error *error) {
    struct game *game = &playground->game;
    bool counted = launch->ticks != UINT64_MAX;
    Uint64 clock = SDL_GetPerformanceCounter();
    for (uint64_t frame = 0; !launch->quitting; frame++) {
        Uint64 now = SDL_GetPerformanceCounter();
        double elapsed =
            counted ? 1 / game->scene->rate : (double)(now - clock) / (double)SDL_GetPerformanceFrequency();
        float seconds = (float)fmin(elapsed, 0.25);
        clock = now;
        actions_begin_frame(&playground->actions, seconds);
        hear_events(launch, playground);
        if (!counted) {
            frame_play(playground, seconds);
        } else if (frame > 0 && !timeline_step(game)) {
            return amb_fail(error, AMBLE_INVALID, "%s", game->message) == AMBLE_OK;
        }
        launch->quitting = launch->quitting || frame == launch->ticks;

        SDL_Point points;
        SDL_Point pixels;
        SDL_GetWindowSize(launch->window, &points.x, &points.y);
        SDL_GL_GetDrawableSize(launch->window, &pixels.x, &pixels.y);
        playground->size = (SDL_FPoint){(float)points.x, (float)points.y};
        frame_measure(playground, counted);
        frame_draw(playground, seconds, pixels);
        if (launch->quitting && launch->screenshot_path != NULL) {
            return renderer_save(launch->screenshot_path, pixels.x, pixels.y, error) == AMBLE_OK;
        }
        SDL_GL_SwapWindow(launch->window);
    }
    return true;
}

static bool read_overlays(const char *list, uint32_t *bits) {
    for (const char *word = list; *word != '\0'; word += *word == ',') {
        size_t length = strcspn(word, ",");
        const struct overlay *overlay = overlays;
        while (overlay->name != NULL &&
               (strlen(overlay->name) != length || strncmp(overlay->name, word, length) != 0)) {
            overlay++;
        }
        if (overlay->name == NULL) {
            (void)fprintf(stderr, "amble play: there is no overlay \"%.*s\"; see --help\n", (int)length, word);
            return false;
        }
        *bits |= overlay->bit;
        word += length;
    }
    return true;
}

static int play(struct launch *launch, struct playground *playground) {
    struct game *game = &playground->game;
    if (launch->offscreen && launch->ticks == UINT64_MAX) {
        (void)fputs("amble play: --offscreen needs --ticks\n", stderr);
        return EXIT_BAD_INPUT;
    }
    if (same_file(launch->screenshot_path, launch->path) || same_file(launch->screenshot_path, launch->input_path)) {
        (void)fprintf(stderr, "%s: the screenshot would replace a file that is being played\n",
                      launch->screenshot_path);
        return EXIT_BAD_INPUT;
    }
    if (!read_overlays(launch->overlays, &playground->overlays) ||
        !make_scene_options(&launch->level, &game->options)) {
        return EXIT_BAD_INPUT;
    }
    // Findings are printed here and nowhere else; once the window is open, it shows the first.
    amble_scene *scene = load_scene(launch->path, &launch->level);
    amble_inputs *inputs = scene != NULL && launch->input_path != NULL ? load_inputs(scene, launch->input_path) : NULL;
    bool readable = scene != NULL && (inputs != NULL || launch->input_path == NULL);
    amble_inputs_destroy(inputs);
    if (!readable) {
        amble_scene_destroy(scene);
        return EXIT_BAD_INPUT;
    }
    game->options.report = NULL;
    bool scripted = launch->input_path != NULL || launch->ticks != UINT64_MAX;
    if (!game_take(game, scene) || (scripted && !timeline_play_script(game, launch->input_path)) ||
        (launch->ticks == UINT64_MAX && !timeline_go_to_fault(game))) {
        (void)fprintf(stderr, "%s\n", game->message);
        return EXIT_BAD_INPUT;
    }
    amble_error error;
    if (!open_window(launch, &error) || (playground->renderer = renderer_create(&error)) == NULL) {
        return print_failure(&error);
    }
    find_bundled_scenes(playground);
    game_name_scene(game, playground->scene_path, PATH_BYTES);
    if (!run_loop(launch, playground, &error)) {
        return print_failure(&error);
    }
    print_summary(game->scene->path, game->simulation, 0);
    return EXIT_DONE;
}

static void aim_camera(const struct launch *launch, struct playground *playground) {
    double degree = (double)AMB_DEGREE;
    view_reset(playground);
    playground->flat_zoom = (float)(launch->distance / USUAL_DISTANCE);
    playground->camera.pitch = (float)(launch->pitch * degree);
    playground->camera.distance = (float)launch->distance;
    playground->camera_fixed = !isnan(launch->yaw);
    if (playground->camera_fixed) {
        playground->camera.heading =
            (amble_vec3){(float)sin(launch->yaw * degree), 0, (float)cos(launch->yaw * degree)};
    }
}

int main(int argc, char **argv) {
    struct launch launch = {.deaf_frames = 2,
                            .overlays = "ground,jump,path,grid",
                            .ticks = UINT64_MAX,
                            .width = 1280,
                            .height = 720,
                            .yaw = (double)NAN,
                            .pitch = -15,
                            .distance = USUAL_DISTANCE,
                            .level = LEVEL_DEFAULTS};
    struct playground playground = {.game.pace = 1, .recording_path = "recording.toml"};
    const struct argument arguments[] = {
        {"SCENE", NULL, "a scene, a mesh file or a map", .text = &launch.path},
        {"--input", "FILE", "inputs or a recording, which play until you take over", .text = &launch.input_path},
        {"--ticks", "N", "play the inputs at one tick a frame, and quit after so many", .count = &launch.ticks,
         .max = SCENE_MAX_TICKS},
        {"--engine", "E", "level, ode or jolt", .text = &playground.game.engine},
        {"--screenshot", "FILE", "write the last frame as PNG", .text = &launch.screenshot_path},
        {"--offscreen", NULL, "draw with no window", .flag = &launch.offscreen},
        {"--width", "N", "of the window (1280)", .count = &launch.width, .min = 64, .max = 8192},
        {"--height", "N", "of the window (720)", .count = &launch.height, .min = 64, .max = 8192},
        {"--no-panels", NULL, "start with the panels hidden", .flag = &launch.bare},
        {"--overlays", "LIST", "of capsule,contacts,ground,gathered,jump,path,grid,reach (ground,jump,path,grid)",
         .text = &launch.overlays},
        {"--yaw", "DEGREES", "hold the camera looking this way: 0 is +Z, 90 is +X", .number = &launch.yaw},
        {"--pitch", "DEGREES", "the camera's, upward (-15)", .number = &launch.pitch, .min = -75, .max = 60},
        {"--distance", "METRES", "the camera's (4.5)", .number = &launch.distance, .min = 1.2, .max = 12},
        LEVEL_ARGUMENTS(launch.level),
        MOVER_ARGUMENT(launch.level),
        {0},
    };
    int status = EXIT_BAD_INPUT;
    if (!parse_arguments(
            &(struct usage){"amble play", "Opens the playground. Its Controls menu lists the keys.", arguments},
            argc - 1, argv + 1, &status)) {
        return status;
    }
    struct arena solids = {0};
    for (int i = 0; i < SOLIDS; i++) {
        playground.picture.solids[i].name = amb_built_in_meshes[i];
        amb_make_built_in_mesh(&solids, &playground.picture.solids[i]);
    }
    playground.panels = !launch.bare;
    aim_camera(&launch, &playground);
    status = play(&launch, &playground);

    renderer_destroy(playground.renderer);
    if (launch.context != NULL) {
        gui_close();
        SDL_GL_DeleteContext(launch.context);
    }
    SDL_Quit();
    globfree(&playground.bundled);
    free(playground.picture.props);
    gym_close(&playground.gym);
    game_close(&playground.game);
    amb_arena_release(solids);
    return status;
}
