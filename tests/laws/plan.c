#include "plan.h"

#include "math/trig.h"

#include <string.h>

#define GRAVITY 9.81

static void turn_pair(double *a, double *b, double degrees) {
    struct sin_cos turn = amb_sin_cos_degrees(degrees);
    double turned = *a * turn.cos - *b * turn.sin;
    *b = *a * turn.sin + *b * turn.cos;
    *a = turned;
}

static xyz mirrored_and_scaled(const struct setting *setting, xyz v) {
    return xyz_scale((xyz){v.x, v.y, setting->mirrored ? -v.z : v.z}, setting->scale);
}

static xyz in_world(const struct setting *setting, xyz v) {
    v = mirrored_and_scaled(setting, v);
    turn_pair(&v.y, &v.z, setting->turn.x);
    turn_pair(&v.z, &v.x, setting->turn.y);
    turn_pair(&v.x, &v.y, setting->turn.z);
    return v;
}

xyz setting_undo(const struct setting *setting, xyz point, double seconds) {
    xyz v = xyz_along(point, setting->velocity, -seconds);
    if (xyz_length(setting->turn) > 0) {
        turn_pair(&v.x, &v.y, -setting->turn.z);
        turn_pair(&v.z, &v.x, -setting->turn.y);
        turn_pair(&v.y, &v.z, -setting->turn.x);
    }
    return xyz_scale((xyz){v.x, v.y, setting->mirrored ? -v.z : v.z}, 1 / setting->scale);
}

xyz plan_random_vector(const struct plan *plan, double most, struct dice *dice) {
    xyz v;
    v.x = dice_between(dice, -most, most);
    v.y = dice_between(dice, -most, most);
    v.z = plan_is_2d(plan) ? 0 : dice_between(dice, -most, most);
    return v;
}

void plan_shake(struct plan *plan, double starts, double solids, struct dice *dice) {
    for (struct walker *walker = plan->walkers; walker < plan->walkers + plan->walker_count; walker++) {
        walker->feet = xyz_add(walker->feet, xyz_across(plan_random_vector(plan, starts, dice), (xyz){0, 1, 0}));
    }
    for (struct solid *solid = plan->solids + 1; solid < plan->solids + plan->solid_count; solid++) {
        solid->at = xyz_add(solid->at, plan_random_vector(plan, solids, dice));
    }
}

void scale_character(amble_character_desc *desc, double factor) {
    const amble_field *field;
    for (uint32_t i = 0; (field = amble_character_field(i)) != NULL; i++) {
        bool scales =
            strcmp(field->unit, "m") == 0 || strncmp(field->unit, "m/", 2) == 0 || strcmp(field->unit, "N") == 0;
        float *values = (float *)((char *)desc + field->offset);
        for (int part = 0; scales && part < (field->type == AMBLE_FIELD_PAIR ? 2 : 1); part++) {
            values[part] = values[part] > 0 ? (float)((double)values[part] * factor) : values[part];
        }
    }
}

// Nine digits keep a float's bits, and a place to a hundredth of the smallest shake.
static void write_vector(struct text *text, const char *key, xyz v) {
    amb_text_print(text, "%s = [%.9g, %.9g, %.9g]\n", key, v.x + 0.0, v.y + 0.0, v.z + 0.0);
}

static void write_place(struct text *text, const struct setting *setting, xyz at) {
    amb_text_put(text, xyz_length(setting->turn) > 0 ? "parent = 'turn'\n" : "");
    write_vector(text, "at", mirrored_and_scaled(setting, at));
}

static void write_solid(struct text *text, const struct setting *setting, const struct solid *solid, uint32_t number) {
    amb_text_print(text, "\n[[object]]\nname = 'solid%u'\nmesh = '%s'\n", (unsigned)number, solid->mesh);
    write_place(text, setting, solid->at);
    write_vector(text, "scale", xyz_scale(solid->size, setting->scale));
    xyz rotate = solid->rotate;
    if (xyz_length(rotate) > 0) {
        write_vector(text, "rotate", setting->mirrored ? (xyz){-rotate.x, -rotate.y, rotate.z} : rotate);
    }
    xyz velocity = xyz_add(in_world(setting, solid->velocity), setting->velocity);
    amb_text_print(text, "[object.body]\nkind = '%s'\nshape = '%s'\n", xyz_length(velocity) > 0 ? "kinematic" : "fixed",
                   solid->shape);
    if (solid->flag != NULL) {
        amb_text_print(text, "%s = true\n", solid->flag);
    }
    if (xyz_length(velocity) > 0) {
        write_vector(text, "velocity", velocity);
    }
}

static void write_field(struct text *text, const amble_character_desc *desc, const amble_field *field) {
    float numbers[2] = {0};
    uint32_t whole = 0;
    bool floats = field->type == AMBLE_FIELD_FLOAT || field->type == AMBLE_FIELD_PAIR;
    memcpy(floats ? (void *)numbers : &whole, (const char *)desc + field->offset,
           field->type == AMBLE_FIELD_PAIR ? sizeof numbers : sizeof whole);
    bool is_size = strcmp(field->name, "radius") == 0 || strcmp(field->name, "height") == 0;
    if ((floats ? numbers[0] : (float)whole) == field->standard && !is_size) {
        return;
    }
    switch (field->type) {
    case AMBLE_FIELD_FLOAT:
        amb_text_print(text, "%s = %.9g\n", field->name, (double)numbers[0]);
        break;
    case AMBLE_FIELD_PAIR:
        amb_text_print(text, "%s = [%.9g, %.9g]\n", field->name, (double)numbers[0], (double)numbers[1]);
        break;
    case AMBLE_FIELD_WORD:
        amb_text_print(text, "%s = '%s'\n", field->name, field->words[whole]);
        break;
    case AMBLE_FIELD_BOOL:
        amb_text_print(text, "%s = %s\n", field->name, whole != 0 ? "true" : "false");
        break;
    default:
        amb_text_print(text, "%s = %u\n", field->name, (unsigned)whole);
    }
}

static void write_walker(struct text *text, const struct setting *setting, struct walker walker, uint32_t number) {
    amb_text_print(text, "\n[[object]]\nname = 'walker%u'\n", (unsigned)number);
    write_place(text, setting, walker.feet);
    amb_text_put(text, "[object.character]\n");
    scale_character(&walker.desc, setting->scale);
    const amble_field *field;
    for (uint32_t i = 0; (field = amble_character_field(i)) != NULL; i++) {
        write_field(text, &walker.desc, field);
    }
}

static void write_switch(struct text *text, const char *key, bool now, bool before) {
    if (now != before) {
        amb_text_print(text, "%s = %s\n", key, now ? "true" : "false");
    }
}

static void write_cue(struct text *text, const struct plan *plan, const struct setting *setting, const struct cue *cue,
                      const struct cue *before) {
    amb_text_print(text, "\n[[input]]\ntick = %u\nobject = 'walker%u'\n", (unsigned)(cue->beat * plan->rate / BEATS),
                   (unsigned)cue->walker);
    if (xyz_distance(cue->move, before->move) > 0) {
        write_vector(text, "move", xyz_scale(in_world(setting, cue->move), 1 / setting->scale));
    }
    write_switch(text, "jump", cue->jump, before->jump);
    write_switch(text, "run", cue->run, before->run);
    write_switch(text, "crouch", cue->crouch, before->crouch);
    if (cue->upside_down != before->upside_down) {
        double scale = (double)plan->walkers[cue->walker].desc.gravity_scale;
        amb_text_print(text, "set = { gravity_scale = %.9g }\n", cue->upside_down ? -scale : scale);
    }
}

void plan_write(const struct plan *plan, const struct setting *setting, struct text *text) {
    amb_text_print(text, "format = 1\n\n[physics]\nrate = %u\n", (unsigned)plan->rate);
    write_vector(text, "gravity", in_world(setting, (xyz){0, -GRAVITY, 0}));
    if (xyz_length(setting->turn) > 0) {
        amb_text_put(text, "\n[[object]]\nname = 'turn'\n");
        write_vector(text, "rotate", setting->turn);
    }
    for (uint32_t i = 0; i < plan->solid_count; i++) {
        write_solid(text, setting, &plan->solids[i], i);
    }
    for (uint32_t i = 0; i < plan->walker_count; i++) {
        write_walker(text, setting, plan->walkers[i], i);
    }
    struct cue before[PLAN_MOST_WALKERS] = {0};
    for (const struct cue *cue = plan->cues; cue < plan->cues + plan->cue_count; cue++) {
        write_cue(text, plan, setting, cue, &before[cue->walker]);
        before[cue->walker] = *cue;
    }
}
