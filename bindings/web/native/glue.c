// What the package adds to the core: crowds in one call, and the callbacks that lead into JavaScript.
#include <amble/amble.h>

#ifdef __wasm__
#define FROM_JS(name) __attribute__((import_module("js"), import_name(#name)))
#else
#define FROM_JS(name)
#endif

FROM_JS(grew) void js_grew(void);
FROM_JS(enter) void js_enter(void *user, amble_tick *tick);
FROM_JS(step) void js_step(void *user, amble_tick *tick);
FROM_JS(exit) void js_exit(void *user, amble_tick *tick);
FROM_JS(height) float js_height(void *user, double x, double z);

void *__real_sbrk(intptr_t bytes);
void *__wrap_sbrk(intptr_t bytes);
const struct lanes *amb_widest_lanes(void);
const struct lanes *__wrap_amb_scalar_lanes(void);
const struct mover *amb_pogo_mover(void);
const struct mover *__wrap_amb_dynamic_mover(void);
const char *__wrap_strerror(int number);
void glue_set_hook(amble_world *world, void *user);
amble_status glue_add_mode(amble_world *world, uint32_t number, void *user, amble_error *error);
void glue_set_height(amble_terrain_desc *desc, void *user);
uint32_t glue_steer_crowd(amble_character *const *members, uint32_t count, const amble_vec3 *moves,
                          const uint32_t *buttons, amble_error *error);
void glue_read_crowd(amble_character *const *members, uint32_t count, amble_point *feet, amble_quat *rotations,
                     amble_vec3 *velocities, float *stride_phases, uint8_t *modes);

// Growing the memory empties every view of it. Told at once, JavaScript never has to check.
void *__wrap_sbrk(intptr_t bytes) {
    void *end = __real_sbrk(bytes);
    js_grew();
    return end;
}

// The scalar kernels give the same bits, so they are left out of the download.
const struct lanes *__wrap_amb_scalar_lanes(void) {
    return amb_widest_lanes();
}

// So is the dynamic mover, which the package refuses, since it has no engine.
const struct mover *__wrap_amb_dynamic_mover(void) {
    return amb_pogo_mover();
}

// snprintf() would bring in a table of messages, for a format that Amble does not use.
const char *__wrap_strerror(int number) {
    (void)number;
    return "";
}

void glue_set_hook(amble_world *world, void *user) {
    amble_world_set_hook(world, user != NULL ? js_step : NULL, user);
}

amble_status glue_add_mode(amble_world *world, uint32_t number, void *user, amble_error *error) {
    amble_mode_desc desc = amble_default_mode(number, js_step);
    desc.enter = js_enter;
    desc.exit = js_exit;
    desc.user = user;
    return amble_world_add_mode(world, &desc, error);
}

void glue_set_height(amble_terrain_desc *desc, void *user) {
    desc->height = js_height;
    desc->user = user;
}

// Buttons are as amble2_character_steer() has them. Returns the index of the first that is refused, or `count`.
uint32_t glue_steer_crowd(amble_character *const *members, uint32_t count, const amble_vec3 *moves,
                          const uint32_t *buttons, amble_error *error) {
    amble_intent intent = amble_default_intent();
    for (uint32_t i = 0; i < count; i++) {
        intent.move = moves[i];
        intent.jump = (buttons[i] & AMBLE2_JUMP) != 0;
        intent.run = (buttons[i] & AMBLE2_RUN) != 0;
        intent.sneak = (buttons[i] & AMBLE2_SNEAK) != 0;
        intent.crouch = (buttons[i] & AMBLE2_CROUCH) != 0;
        intent.buttons = buttons[i] >> 16;
        if (members[i] != NULL && amble_character_steer(members[i], &intent, error) != AMBLE_OK) {
            return i;
        }
    }
    return count;
}

void glue_read_crowd(amble_character *const *members, uint32_t count, amble_point *feet, amble_quat *rotations,
                     amble_vec3 *velocities, float *stride_phases, uint8_t *modes) {
    for (uint32_t i = 0; i < count; i++) {
        if (members[i] != NULL) {
            amble_view view = amble_character_view(members[i]);
            feet[i] = view.feet;
            rotations[i] = view.rotation;
            velocities[i] = view.velocity;
            stride_phases[i] = amble_character_gait(members[i]).stride_phase;
            modes[i] = (uint8_t)view.mode;
        }
    }
}
