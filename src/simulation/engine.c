// Choosing an engine, and what all of them share.
#include "simulation/engine.h"

#include "base/error.h"

#include <stddef.h>

#ifdef AMBLE_HAS_ODE
#define ODE_ENGINE (&amb_ode_engine)
#else
#define ODE_ENGINE NULL
#endif

#ifdef AMBLE_HAS_JOLT
#define JOLT_ENGINE (&amb_jolt_engine)
#else
#define JOLT_ENGINE NULL
#endif

static const struct {
    const char *name;
    const struct engine *engine;
    const char *remedy;
} engines[] = {
    {"level", &amb_level_engine, ""},
    {"ode", ODE_ENGINE, "install it (Debian: libode-dev) and run make again"},
    {"jolt", JOLT_ENGINE, "run make jolt, and then make"},
};

static const struct scene_object *first_dynamic(const amble_scene *scene) {
    for (const struct scene_object *object = scene->objects; object < scene->objects + scene->object_count; object++) {
        if ((object->body != NULL && object->body->kind == AMBLE_BODY_DYNAMIC) ||
            (object->character != NULL && object->character->mover == AMBLE_MOVER_DYNAMIC)) {
            return object;
        }
    }
    return NULL;
}

const struct engine *amb_engine_choose(const char *name, const amble_scene *scene, amble_error *error) {
    const struct scene_object *dynamic = first_dynamic(scene);
    if (name == NULL) {
        name = engines[dynamic == NULL ? 0 : 1 + (engines[1].engine == NULL && engines[2].engine != NULL)].name;
    }
    for (size_t i = 0; i < sizeof engines / sizeof engines[0]; i++) {
        if (!amb_same_word(name, engines[i].name)) {
            continue;
        }
        if (engines[i].engine == NULL) {
            amb_fail(error, AMBLE_UNSUPPORTED, "this build lacks the engine \"%s\": %s", engines[i].name,
                     engines[i].remedy);
        } else if (dynamic != NULL && engines[i].engine->step == NULL) {
            amb_fail(error, AMBLE_UNSUPPORTED, "%s:%u:%u: \"%s\" is dynamic, which needs the engine ode or jolt",
                     scene->path, (unsigned)dynamic->place.line, (unsigned)dynamic->place.column, dynamic->name);
            return NULL;
        }
        return engines[i].engine;
    }
    amb_fail(error, AMBLE_INVALID, "there is no engine \"%s\"; it must be level, ode or jolt", name);
    return NULL;
}

void amb_engine_warn(const struct engine_setup *setup, struct scene_place place, const char *message) {
    if (setup->report != NULL) {
        setup->report(setup->report_user,
                      &(amble_finding){setup->scene->path, message, place.line, place.column, true});
    }
}

void amb_engine_describe(const struct engine_body *body, amble_body *description) {
    const struct scene_body *own = body->object->body;
    description->flags = own->flags;
    description->material = body->material;
    description->push_limit = own->push_limit;
    description->surface_velocity = own->surface_velocity;
}
