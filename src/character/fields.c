// The one table of a character's fields. It gives the defaults, the checks, the scene's keys and the reference page.
#include "character/fields.h"

#include "base/error.h"
#include "motion/shape.h"

#include <amble/character_desc.h>

#include <string.h>

#define OFFSET(member) offsetof(amble_character_desc, member)

// A row belongs to the GROUP that stands above it.
#define FIELD(member, kind, in, low, high, value, marks, text)                                                         \
    { #member, in, text, NULL, AMBLE_FIELD_##kind, marks, OFFSET(member), low, high, value, GROUP }
#define NUMBER(member, in, low, high, value, text) FIELD(member, FLOAT, in, low, high, value, 0, text)
#define OPTION(member, in, low, high, text) FIELD(member, FLOAT, in, low, high, AMBLE_NONE, AMBLE_FIELD_OPTIONAL, text)
#define COUNT(member, in, value, text) FIELD(member, COUNT, in, 0, 1000, value, 0, text)
#define SWITCH(member, value, text) FIELD(member, BOOL, "", 0, 1, value, 0, text)
#define WORD(member, list, last, value, marks, text)                                                                   \
    { #member, "", text, list, AMBLE_FIELD_WORD, marks, OFFSET(member), 0, last, value, GROUP }

#define FAST AMBLE_MAX_SPEED
#define HARD 1e9f

static const char *const kind_words[] = {"3d", "2d", NULL};
static const char *const mover_words[] = {"kinematic", "pogo", "dynamic", NULL};
static const char *const shape_words[] = {"box", "sphere", "capsule", NULL};
static const char *const plane_words[] = {"xy", "yz", NULL};

static const amble_field character_fields[] = {
#define GROUP "Body"
    WORD(kind, kind_words, 1, 0, AMBLE_FIELD_FOR_LIFE, "2d keeps it in a plane"),
    WORD(mover, mover_words, 2, 0, AMBLE_FIELD_FOR_LIFE, "how it is moved"),
    WORD(plane, plane_words, 1, 0, AMBLE_FIELD_2D, "the plane that it keeps to, through its position"),

    WORD(shape, shape_words, 2, AMBLE_SHAPE_CAPSULE, 0,
         "a box turns with up and not with yaw; a sphere is a capsule two radii tall"),
    NUMBER(radius, "m", 0.01f, 100, 0.3f, "a capsule's radius, or half of a box's width"),
    NUMBER(height, "m", 0.02f, 200, 1.8f, "with a capsule's caps, and then at least two radii"),
    NUMBER(skin, "m", 0, 10, 0.02f, "the gap kept to what it touches"),
#undef GROUP

#define GROUP "Walking"
    NUMBER(speed, "m/s", 0, FAST, 5, "the speed of a full move"),
    OPTION(run_speed, "m/s", 0, FAST, "the same while running; none is speed"),
    NUMBER(sneak_speed, "m/s", 0, FAST, 1.3f, "the same while sneaking"),
    NUMBER(acceleration, "m/s²", 0, HARD, 60, "toward the wished velocity, on the ground"),
    OPTION(braking, "m/s²", 0, HARD, "with no move, on the ground; none is acceleration"),
    NUMBER(lock_braking, "m/s²", 0, HARD, 0, "on the ground, while a launch has locked its steering"),
    NUMBER(turn_speed, "°/s", 0, HARD, 720, "how fast it turns to face"),
    NUMBER(max_climb, "°", 0, 89.99999f, 45, "the steepest walkable slope"),
    NUMBER(max_step, "m", 0, 200, 0.3f, "the tallest step, less than height; 0 is off"),
    NUMBER(step_width, "m", 0, 200, 0.1f, "the free depth that a step's top needs"),
    NUMBER(snap, "m", 0, 200, 0.2f, "the drop that it follows without leaving the ground; 0 is off"),
    NUMBER(perch, "m", 0, 100, 0, "how far past a ledge its axis may stand, up to radius"),
    SWITCH(even_speed, false, "measures speed along a slope, not across up"),
#undef GROUP

#define GROUP "Jumping"
    NUMBER(jump_speed, "m/s", 0, FAST, 5, "upward speed at take-off; 0 never jumps"),
    NUMBER(air_acceleration, "m/s²", 0, HARD, 20, "toward the wished velocity, in the air"),
    OPTION(air_braking, "m/s²", 0, HARD, "in the air, with no move or above its own speed; none is air_acceleration"),
    OPTION(air_speed, "m/s", 0, FAST, "a move in the air only adds speed along itself, up to this; none is off"),
    NUMBER(gravity_scale, "", -1000, 1000, 1, "its share of gravity"),
    NUMBER(fall_gravity, "", 0, 1000, 1, "a further factor on gravity while it falls"),
    NUMBER(max_fall, "m/s", 0, FAST, 50, "the fastest fall"),
    COUNT(coyote, "ticks", 6, "how long after leaving the ground it can still jump"),
    COUNT(jump_buffer, "ticks", 6, "how long before landing a press still counts"),
    OPTION(tick_length, "s", 0.0001f, 1, "the length of those ticks, where dt varies; none counts calls"),
    COUNT(air_jumps, "", 0, "further jumps before it lands"),
    NUMBER(corner_nudge, "m", 0, 100, 0, "how far it is moved aside so that a graze does not end a jump"),
#undef GROUP

#define GROUP "Platforming"
    SWITCH(platforming, false, "opens variable_jump, wall_slide, wall_jump and wall_reach to a 3D character"),
    FIELD(variable_jump, FLOAT, "", 0, 1, 0, AMBLE_FIELD_PLATFORMING,
          "the share of upward speed lost when jump is let go"),
    FIELD(wall_slide, FLOAT, "m/s", 0, FAST, AMBLE_NONE, AMBLE_FIELD_PLATFORMING | AMBLE_FIELD_OPTIONAL,
          "the fastest fall along a wall that it presses into"),
    FIELD(wall_jump, PAIR, "m/s", 0, FAST, 0, AMBLE_FIELD_PLATFORMING, "speeds away from a wall and up; zeros are off"),
    FIELD(wall_reach, FLOAT, "m", 0, 100, 0, AMBLE_FIELD_PLATFORMING,
          "how near a wall must be to jump off it without touching it or pressing toward it"),
    NUMBER(wall_jump_lock, "s", 0, 1000, 0, "time without steering after a wall jump"),
#undef GROUP

#define GROUP "Other bodies"
    NUMBER(mass, "kg", 0.001f, HARD, 80, "for the impulses that it gives dynamic bodies"),
    SWITCH(push, true, "pushes dynamic bodies"),
    NUMBER(push_force, "N", 0, HARD, 800, "the most that it pushes with"),
    OPTION(push_limit, "m/s", 0, FAST, "makes it soft: how fast it eases other characters out"),
    SWITCH(shove, false, "pushes other characters, by its share of their mass"),
    SWITCH(standable, false, "other characters can stand on it, and ride"),
    SWITCH(ride, true, "follows moving ground"),
    NUMBER(inherit, "", 0, 1, 1, "the share of the ground's velocity kept on leaving it"),
    OPTION(inherit_time, "s", 0, 1000, "the time over which that fades; none keeps it until it lands"),
#undef GROUP

#define GROUP "Water"
    NUMBER(swim_depth, "m", 0, 200, 1.35f, "it swims where the bed is deeper than this"),
    NUMBER(stand_depth, "m", 0, 200, 1.15f, "and stands again where it is shallower than this"),
    NUMBER(swim_speed, "m/s", 0, FAST, 1.6f, "the speed of a full move in water"),
    NUMBER(dive_speed, "m/s", 0, FAST, 1.2f, "its speed down while it dives"),
    NUMBER(rise_speed, "m/s", 0, FAST, 1.6f, "and back up to the surface"),
    NUMBER(dive_depth, "m", 0, 10000, 6, "the deepest dive"),
    NUMBER(breath, "s", 0, HARD, 45, "how long it can stay under"),
#undef GROUP

#define GROUP "More moves"
    OPTION(crouch_height, "m", 0.02f, 200, "its height while crouching; none is off"),
    OPTION(crouch_speed, "m/s", 0, FAST, "its speed while crouching; none is sneak_speed"),
    NUMBER(climb_speed, "m/s", 0, FAST, 2, "its speed on a ladder or in a climbable region; 0 is off"),
    NUMBER(mantle_height, "m", 0, 200, 0, "the highest ledge above its feet that it pulls itself onto; 0 is off"),
    NUMBER(mantle_time, "s", 0.01f, 100, 0.4f, "how long that takes"),
    SWITCH(ledge_hang, false, "hangs from such a ledge first, until jump pulls it up or crouch lets go"),
    SWITCH(floating, false, "has no gravity and no ground: it moves any way, and every surface is a wall"),
    SWITCH(careful, false, "does not walk off a ledge while sneaking"),
#undef GROUP

#define GROUP "Pogo and dynamic movers"
    OPTION(pogo_rest, "m", 0, 200, "the spring's length; none is max_step, or what the height allows"),
    NUMBER(pogo_hertz, "Hz", 0.01f, 1000, 5, "the spring's frequency"),
    NUMBER(pogo_damping, "", 0, 100, 0.8f, "its damping ratio"),
    NUMBER(friction, "1/s", 0, 1000, 8, "pogo mover: the share of speed lost each second on the ground"),
    NUMBER(stop_speed, "m/s", 0, FAST, 3, "pogo mover: below this, friction acts as it does at this speed"),
    OPTION(max_ground_force, "N", 0, HARD, "dynamic mover: its drive on the ground; none is mass times acceleration"),
    OPTION(max_air_force, "N", 0, HARD, "the same in the air; none is mass times air_acceleration"),
    OPTION(pogo_push_force, "N", 0, HARD, "dynamic mover: the most that the spring lifts with; none is 20 weights"),
    OPTION(pogo_pull_force, "N", 0, HARD, "the most that it pulls down with; none is 2 weights"),
#undef GROUP
};

static const uint32_t character_field_count = sizeof character_fields / sizeof character_fields[0];

const amble_field *amble_character_field_within(uint32_t index, uint32_t size) {
    for (const amble_field *field = character_fields; field < character_fields + character_field_count; field++) {
        if (field->offset < size && index-- == 0) {
            return field;
        }
    }
    return NULL;
}

const amble_field *amble_character_field_named_within(const char *name, uint32_t size) {
    for (uint32_t i = 0; name != NULL && i < character_field_count; i++) {
        if (character_fields[i].offset < size && strcmp(character_fields[i].name, name) == 0) {
            return &character_fields[i];
        }
    }
    return NULL;
}

// What programs built against 0.1 call.
const amble_field *(amble_character_field)(uint32_t index) {
    return amble_character_field_within(index, AMB_FIRST_SIZE(amble_character_desc));
}

const amble_field *(amble_character_field_named)(const char *name) {
    return amble_character_field_named_within(name, AMB_FIRST_SIZE(amble_character_desc));
}

static bool holds_floats(const amble_field *field) {
    return field->type == AMBLE_FIELD_FLOAT || field->type == AMBLE_FIELD_PAIR;
}

static uint32_t parts_of(const amble_field *field) {
    return field->type == AMBLE_FIELD_PAIR ? 2 : 1;
}

static float field_value(const amble_character_desc *desc, const amble_field *field, uint32_t part) {
    const char *place = (const char *)desc + field->offset + part * sizeof(float);
    float number;
    uint32_t whole;
    memcpy(&number, place, sizeof number);
    memcpy(&whole, place, sizeof whole);
    if (field->type == AMBLE_FIELD_BOOL) {
        return whole != 0 ? 1.0f : 0.0f;
    }
    return holds_floats(field) ? number : (float)whole;
}

void amble_character_desc_init(amble_character_desc *desc, uint32_t size) {
    amble_character_desc full = {.layers = {0, UINT32_MAX}};
    for (const amble_field *field = character_fields; field < character_fields + character_field_count; field++) {
        uint32_t bits = holds_floats(field) ? bits_f(field->standard) : (uint32_t)field->standard;
        for (uint32_t part = 0; part < parts_of(field); part++) {
            memcpy((char *)&full + field->offset + part * sizeof bits, &bits, sizeof bits);
        }
    }
    amb_write_sized(desc, size, &full, sizeof full);
}

// Its unit is metres, or metres over something.
bool amb_field_has_length(const amble_field *field) {
    return field->unit[0] == 'm' && (field->unit[1] == '\0' || field->unit[1] == '/');
}

void amb_scale_lengths(amble_character_desc *desc, double factor) {
    for (const amble_field *field = character_fields; field < character_fields + character_field_count; field++) {
        for (uint32_t part = 0; amb_field_has_length(field) && part < parts_of(field); part++) {
            float value = field_value(desc, field, part);
            value = value == AMBLE_NONE || !(abs_f(value) < 1e30f) ? value : (float)((double)value * factor);
            memcpy((char *)desc + field->offset + part * sizeof value, &value, sizeof value);
        }
    }
}

static amble_status check_field(const amble_character_desc *desc, const amble_field *field, float value,
                                float per_metre, amble_error *error) {
    float scale = amb_field_has_length(field) ? per_metre : 1.0f;
    if (value == field->standard && (scale == 1.0f || value <= 0.0f)) {
        return AMBLE_OK;
    }
    if (!finite_f(value)) {
        return amb_fail(error, AMBLE_INVALID, "%s is not a finite number", field->name);
    }
    bool left_out = (field->flags & AMBLE_FIELD_OPTIONAL) != 0 && value == AMBLE_NONE;
    if (!left_out && (value < field->min * scale || value > field->max * scale)) {
        bool open_ended = field->offset == offsetof(amble_character_desc, max_climb);
        return amb_fail(error, AMBLE_INVALID, "%s is %g, but must be from %g to %s%g", field->name, (double)value,
                        (double)(field->min * scale), open_ended ? "under " : "", (double)(field->max * scale));
    }
    if (desc->kind == AMBLE_KIND_3D && (field->flags & AMBLE_FIELD_2D) != 0) {
        return amb_fail(error, AMBLE_INVALID, "%s is for a 2D character", field->name);
    }
    if (desc->kind == AMBLE_KIND_3D && (field->flags & AMBLE_FIELD_PLATFORMING) != 0 && !desc->platforming) {
        return amb_fail(error, AMBLE_INVALID, "%s is for a 2D character; set platforming to use it in 3D", field->name);
    }
    return AMBLE_OK;
}

amble_status amb_check_proportion(const amble_character_desc *desc, int rule, amble_error *error) {
    bool is_box = desc->shape == AMBLE_SHAPE_BOX;
    if (rule == 0 && desc->shape == AMBLE_SHAPE_SPHERE && desc->height != 2.0f * desc->radius) {
        return amb_fail(error, AMBLE_INVALID, "shape is a sphere, so height must be two radii (%g), but it is %g",
                        2.0 * (double)desc->radius, (double)desc->height);
    }
    if (rule == 0 && !is_box && desc->height < 2.0f * desc->radius) {
        return amb_fail(error, AMBLE_INVALID, "height is %g, but must be at least two radii (%g)", (double)desc->height,
                        2.0 * (double)desc->radius);
    }
    if (rule == 1 && desc->max_step >= desc->height) {
        return amb_fail(error, AMBLE_INVALID, "max_step is %g, but must be less than height (%g)",
                        (double)desc->max_step, (double)desc->height);
    }
    if (rule == 2 && desc->perch > desc->radius) {
        return amb_fail(error, AMBLE_INVALID, "perch is %g, but must be at most radius (%g)", (double)desc->perch,
                        (double)desc->radius);
    }
    if (rule == 3 && desc->stand_depth > desc->swim_depth) {
        return amb_fail(error, AMBLE_INVALID, "stand_depth is %g, but must be at most swim_depth (%g)",
                        (double)desc->stand_depth, (double)desc->swim_depth);
    }
    if (rule == 4 && is_box && desc->crouch_height > desc->height) {
        return amb_fail(error, AMBLE_INVALID, "crouch_height is %g, but must be at most height (%g)",
                        (double)desc->crouch_height, (double)desc->height);
    }
    if (rule == 4 && !is_box && desc->crouch_height >= 0.0f &&
        (desc->crouch_height < 2.0f * desc->radius || desc->crouch_height > desc->height)) {
        return amb_fail(error, AMBLE_INVALID, "crouch_height is %g, but must be from two radii (%g) to height (%g)",
                        (double)desc->crouch_height, 2.0 * (double)desc->radius, (double)desc->height);
    }
    if (rule == 5 && desc->pogo_rest >= 0.0f && desc->pogo_rest > amb_longest_rest(desc, desc->height) + 1e-6f) {
        return amb_fail(error, AMBLE_INVALID, "pogo_rest is %g, but must be at most height less two radii%s (%g)",
                        (double)desc->pogo_rest, is_box ? ", or three quarters of height" : "",
                        (double)amb_longest_rest(desc, desc->height));
    }
    return AMBLE_OK;
}

static amble_status check_desc(const amble_character_desc *desc, float per_metre, amble_error *error) {
    amble_status status = AMBLE_OK;
    for (const amble_field *field = character_fields; field < character_fields + character_field_count; field++) {
        for (uint32_t part = 0; part < parts_of(field) && status == AMBLE_OK; part++) {
            status = check_field(desc, field, field_value(desc, field, part), per_metre, error);
        }
    }
    for (int rule = 0; rule < PROPORTION_RULES && status == AMBLE_OK; rule++) {
        status = amb_check_proportion(desc, rule, error);
    }
    return status;
}

amble_status amble_character_desc_check(const amble_character_desc *desc, amble_error *error) {
    amble_character_desc full = amble_default_character();
    amble_status status = AMB_READ_SIZED(amble_character_desc, &full, desc, error);
    return status == AMBLE_OK ? check_desc(&full, 1.0f, error) : status;
}

// The metres decide. The game's own numbers are checked only for the words, unless rounding lets those pass.
amble_status amb_desc_to_metres(amble_character_desc *desc, float per_metre, amble_error *error) {
    const amble_character_desc given = *desc;
    amb_scale_lengths(desc, 1.0 / (double)per_metre);
    amble_status status = check_desc(desc, 1.0f, error);
    if (status != AMBLE_OK) {
        check_desc(&given, per_metre, error);
    }
    return status;
}
