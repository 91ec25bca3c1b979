// Any character in any world, under any commands: a call that fails changes nothing, every state can be saved and
// restored, and the scalar and vector paths keep the same bits.
#include "fuzz.h"

#include <amble/amble.h>

struct tape {
    const uint8_t *at, *end;
};

static uint32_t next_byte(struct tape *tape) {
    return tape->at < tape->end ? *tape->at++ : 0;
}

// Mostly on a grid, so that exact touches and parallels are common.
static float next_number(struct tape *tape, float size) {
    static const float odd[] = {NAN, INFINITY, 1e30f, 1e4f, -1e3f, 1e-4f, -1e-20f, 0.7071f};
    uint32_t byte = next_byte(tape);
    return byte >= 120 && byte < 128 ? odd[byte - 120] : (float)(int8_t)byte * size / 128;
}

static amble_vec3 next_vector(struct tape *tape, float size) {
    amble_vec3 v;
    v.x = next_number(tape, size);
    v.y = next_number(tape, size);
    v.z = next_number(tape, size);
    return v;
}

static amble_point next_point(struct tape *tape) {
    amble_vec3 v = next_vector(tape, 4);
    return (amble_point){(double)v.x, (double)v.y, (double)v.z};
}

static void add_body(struct tape *tape, amble_level *level) {
    uint32_t bits = next_byte(tape);
    amble_body_desc body = amble_default_body_desc();
    body.shape = next_byte(tape) % 5;
    body.kind = bits & 1;
    body.flags = (bits >> 1 & 3) == 3 ? AMBLE_BODY_CLIMBABLE : bits >> 1 & 3;
    body.push_limit = (bits & 24) == 24 ? 1 : AMBLE_NONE;
    body.pose.position = next_point(tape);
    amble_vec3 v = (bits & 32) != 0 ? next_vector(tape, 2) : (amble_vec3){0};
    float length = sqrtf(1 + v.x * v.x + v.y * v.y + v.z * v.z);
    body.pose.rotation = (amble_quat){v.x / length, v.y / length, v.z / length, 1 / length};
    v = next_vector(tape, 3);
    body.half = (amble_vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
    body.radius = body.half.x;
    body.half_height = body.half.y;
    if (body.kind == AMBLE_BODY_KINEMATIC) {
        body.velocity = next_vector(tape, 8);
        body.spin = next_vector(tape, 4);
    }
    amble_vec3 corners[6];
    for (int i = 0; i < 6 && body.shape == AMBLE_SHAPE_MESH; i++) {
        corners[i] = next_vector(tape, 4);
    }
    if (body.shape == AMBLE_SHAPE_MESH) {
        body.mesh = (bits & 64) != 0 ? amble_mesh_create_hull(level, corners, 6, NULL)
                                     : amble_mesh_create(level,
                                                         &(amble_mesh_desc){sizeof(amble_mesh_desc), sizeof *corners, 6,
                                                                            2, corners, NULL, NULL},
                                                         NULL);
    }
    amble_level_add(level, &body, NULL);
}

static amble_status change_field(struct tape *tape, amble_character *character) {
    amble_character_desc desc = amble_default_character();
    amble_character_describe(character, &desc);
    const amble_field *field = amble_character_field(next_byte(tape) % 80);
    float number = fabsf(next_number(tape, field != NULL ? 2 * fmaxf(field->standard, 1) : 1));
    uint32_t whole = next_byte(tape) % 3;
    if (field != NULL) {
        memcpy((char *)&desc + field->offset, field->type <= AMBLE_FIELD_PAIR ? (void *)&number : &whole, sizeof whole);
    }
    return amble_character_configure(character, &desc, NULL);
}

static amble_status command(struct tape *tape, amble_character *character) {
    uint32_t bits = next_byte(tape);
    amble_intent intent = {sizeof intent, next_vector(tape, 1.5f), {0, 0, 0}, bits >> 4 & 1,
                           bits >> 5 & 1, bits >> 6 & 1,           bits >> 7, bits % 16 == 15};
    amble_vec3 swift = {20 * intent.move.x, 20 * intent.move.y, 20 * intent.move.z};
    switch (bits % 16) {
    case 0:
        return amble_character_launch(character, swift, bits >> 4 & 1, 0.1f, NULL);
    case 1:
        return amble_character_teleport(character, next_point(tape), NULL);
    case 2:
        return amble_character_teleport_safely(character, next_point(tape), NULL);
    case 3:
        return amble_character_displace(character, intent.move, NULL);
    case 4:
        return amble_character_drive(character, swift, NULL);
    case 5:
        return intent.jump ? amble_character_sit(character, NULL)
                           : amble_character_sit_on(character, next_point(tape), intent.move.x, NULL);
    case 6:
        return amble_world_set_gravity(amble_character_world(character), swift, NULL);
    case 7:
        return amble_world_set_waters(amble_character_world(character),
                                      &(amble_water){{next_point(tape), {0, 0, 0, 1}}, {4, 3, 4}, intent.move}, 1,
                                      NULL);
    case 8:
    case 9:
        return change_field(tape, character);
    case 10:
        return intent.jump ? amble_character_add_motion(character, intent.move, NULL)
                           : amble_character_dash(character, swift, 0.11f, NULL);
    default:
        return amble_character_steer(character, &intent, NULL);
    }
}

static void decide(void *user, amble_tick *tick) {
    (void)user;
    tick->own_mode = tick->pressed != 0 ? 1 : tick->own_mode;
    if (tick->crouch && tick->jump_pressed) {
        amble_tick_dash(tick, (amble_vec3){9 * tick->move.x, 9 * tick->move_up, 0}, tick->run ? 0.1f : 0);
    }
}

static void scramble(void *user, amble_tick *tick) {
    (void)user;
    amble_foothold hit;
    amble_vec3 way = {4 * tick->move.x, tick->run ? 2.0f : -2.0f, 4 * tick->move.z};
    if (tick->sneak && amble_tick_probe(tick, tick->up, way, &hit)) {
        amble_tick_grab(tick, &hit);
    }
    tick->velocity = way;
    amble_tick_move(tick, (amble_vec3){way.x * tick->dt, way.y * tick->dt, way.z * tick->dt});
    tick->own_mode = !tick->jump_pressed;
}

static void play(struct tape tape, bool scalar, amble_state ends[2]) {
    amble_world_desc desc = amble_default_world();
    desc.scalar = scalar;
    desc.max_primitives = 512;
    amble_world *world = amble_world_create(&desc, NULL);
    amble_mode_desc mode = amble_default_mode(1, scramble);
    amble_world_add_mode(world, &mode, NULL);
    amble_world_set_hook(world, next_byte(&tape) % 2 == 0 ? decide : NULL, NULL);
    amble_level *level = amble_level_create(NULL, NULL);
    amble_world_add_source(world, amble_level_source(level), NULL);
    amble_body_desc floor = amble_default_body_desc();
    floor.half = (amble_vec3){8, 1, 8};
    floor.pose.position.y = -1;
    amble_level_add(level, &floor, NULL);
    for (uint32_t count = next_byte(&tape) % 12; count > 0; count--) {
        add_body(&tape, level);
    }
    amble_character *characters[2];
    for (int i = 0; i < 2; i++) {
        uint32_t bits = next_byte(&tape);
        amble_character_desc build = amble_default_character();
        build.kind = bits & 1;
        amble_character_preset(&build, amble_preset_name(bits >> 1 & 3), NULL);
        build.mover = (bits & 24) == 24 ? AMBLE_MOVER_POGO : AMBLE_MOVER_KINEMATIC;
        build.shape = (bits & 32) != 0 ? AMBLE_SHAPE_BOX : AMBLE_SHAPE_CAPSULE;
        characters[i] = amble_character_create(world, &build, (amble_point){i, 0, 0}, NULL);
        REQUIRE(characters[i] != NULL);
    }
    for (int turn = 0; turn < 40 && tape.at < tape.end; turn++) {
        uint32_t bits = next_byte(&tape);
        amble_state before;
        amble_character_save(characters[bits & 1], &before);
        amble_status status = command(&tape, characters[bits & 1]);
        amble_character_save(characters[bits & 1], &ends[0]);
        REQUIRE(status == AMBLE_OK || memcmp(&before, &ends[0], sizeof before) == 0);
        float dt = (const float[]){1.0f / 60, 1.0f / 240, 0.1f, 1.0f / 30}[bits >> 1 & 3];
        for (uint32_t ticks = bits >> 5; ticks > 0; ticks--) {
            amble_level_step(level, dt, NULL);
            amble_world_step(world, dt, NULL);
        }
        for (int i = 0; i < 2; i++) {
            amble_character_save(characters[i], &ends[i]);
            // Restoring drops what it has kept, on which no bit may depend.
            REQUIRE(!scalar || amble_character_restore(characters[i], &ends[i], NULL) == AMBLE_OK);
        }
    }
    amble_world_destroy(world);
    amble_level_destroy(level);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    amble_state ends[2][2] = {0};
    play((struct tape){data, data + size}, false, ends[0]);
    play((struct tape){data, data + size}, true, ends[1]);
    REQUIRE(memcmp(ends[0], ends[1], sizeof ends[0]) == 0);
    return 0;
}
