// Plays a run natively and prints it as JSON, with its fingerprint and some packets, for the web package to replay.
// Floats are printed as the doubles that they equal, so that JavaScript reads the same bits.
#include <amble/amble.h>

#include <stdio.h>

enum {
    TICKS = 600,
    BASELINE = 290,
    SENT = 300,
    CHARACTERS = 3,
    BLOCKS = 40,
    CELLS = 8
};

static const char *const run_presets[CHARACTERS] = {"platformer", "parkour", "explorer"};
static uint32_t seed = 20;

static float roll(float low, float high) {
    seed = seed * 1664525u + 1013904223u;
    return low + (high - low) * (float)(seed >> 8) / 16777216.0f;
}

static amble_vec3 roll_vector(amble_vec3 low, amble_vec3 high) {
    float x = roll(low.x, high.x);
    float y = roll(low.y, high.y);
    return (amble_vec3){x, y, roll(low.z, high.z)};
}

static void print_vector(const char *name, amble_vec3 vector) {
    printf("\"%s\":{\"x\":%.17g,\"y\":%.17g,\"z\":%.17g}", name, (double)vector.x, (double)vector.y, (double)vector.z);
}

static void print_packet(const char *name, const uint8_t *bytes, size_t count) {
    printf("\"%s\":[", name);
    for (size_t i = 0; i < count; i++) {
        printf("%s%u", i > 0 ? "," : "", bytes[i]);
    }
    printf("],\n");
}

// Rough ground, with blocks on it. Some of them drift and turn.
static amble_level *print_level(void) {
    static amble_vec3 grid[CELLS + 1][CELLS + 1];
    static amble_vec3 corners[CELLS * CELLS * 6];
    for (int row = 0; row <= CELLS; row++) {
        for (int column = 0; column <= CELLS; column++) {
            grid[row][column] = (amble_vec3){10.0f * (float)column - 40, roll(-2, 0), 10.0f * (float)row - 40};
        }
    }
    printf("\"vertices\":[");
    for (int i = 0; i < CELLS * CELLS * 6; i++) {
        const int corner = (const int[]){0, 1, 2, 1, 3, 2}[i % 6];
        corners[i] = grid[i / 6 / CELLS + corner / 2][i / 6 % CELLS + corner % 2];
        printf("%s%.17g,%.17g,%.17g", i > 0 ? "," : "", (double)corners[i].x, (double)corners[i].y,
               (double)corners[i].z);
    }
    amble_level *level = amble_level_from_triangles(corners, CELLS * CELLS * 2, NULL);

    printf("],\n\"bodies\":[");
    for (int i = 0; i < BLOCKS; i++) {
        amble_body_desc body = amble_default_body_desc();
        amble_vec3 at = roll_vector((amble_vec3){-12, -2, -12}, (amble_vec3){12, -1, 12});
        body.pose.position = (amble_point){(double)at.x, (double)at.y, (double)at.z};
        body.half = roll_vector((amble_vec3){0.5f, 0.2f, 0.5f}, (amble_vec3){2, 1.5f, 2});
        printf("%s{", i > 0 ? ",\n" : "");
        if (i % 4 == 0) {
            body.kind = AMBLE_BODY_KINEMATIC;
            body.velocity = roll_vector((amble_vec3){-1, 0, -1}, (amble_vec3){1, 0.2f, 1});
            body.spin.y = roll(-1, 1);
            printf("\"kind\":\"kinematic\",");
        }
        print_vector("position", at), printf(",");
        print_vector("half", body.half), printf(",");
        print_vector("velocity", body.velocity), printf(",");
        print_vector("spin", body.spin), printf("}");
        amble_level_add(level, &body, NULL);
    }
    printf("],\n");
    return level;
}

static amble_intent intents[TICKS / 20][CHARACTERS];

static void print_intents(void) {
    printf("\"intents\":[");
    for (int turn = 0; turn < TICKS / 20; turn++) {
        for (int i = 0; i < CHARACTERS; i++) {
            amble_intent *intent = &intents[turn][i];
            *intent = amble_default_intent();
            intent->move = roll_vector((amble_vec3){-1, 0, -1}, (amble_vec3){1, 0, 1});
            intent->jump = roll(0, 1) < 0.3f;
            printf("%s{\"jump\":%s,", turn + i > 0 ? ",\n" : "", intent->jump ? "true" : "false");
            print_vector("move", intent->move), printf("}");
        }
    }
    printf("],\n");
}

static void print_packets(const amble_world *world, const amble_checkpoint *baseline, const amble_character *hero) {
    uint8_t bytes[AMBLE_DELTA_BYTES];
    amble_checkpoint *now = amble_checkpoint_create(world, NULL);
    print_packet("state", bytes, amble_character_encode(hero, bytes));
    print_packet("posture", bytes, amble_posture_encode(hero, bytes));
    print_packet("delta", bytes, amble_delta_encode(now, baseline, amble_character_view(hero).tag, bytes));
    amble_point feet = amble_character_feet(hero);
    printf("\"feet\":{\"x\":%.17g,\"y\":%.17g,\"z\":%.17g},\n", feet.x, feet.y, feet.z);
    amble_checkpoint_destroy(now);
}

int main(void) {
    printf("{\"ticks\":%d,\"baseline\":%d,\"sent\":%d,\n", TICKS, BASELINE, SENT);
    amble_level *level = print_level();
    print_intents();
    amble_world *world = amble_world_create(NULL, NULL);
    amble_world_add_source(world, amble_level_source(level), NULL);
    amble_character *characters[CHARACTERS];
    printf("\"characters\":[");
    for (int i = 0; i < CHARACTERS; i++) {
        amble_character_desc desc = amble_default_character();
        amble_character_preset(&desc, run_presets[i], NULL);
        desc.shape = i == 1 ? AMBLE_SHAPE_BOX : AMBLE_SHAPE_CAPSULE;
        characters[i] = amble_character_create(world, &desc, (amble_point){i, 2, 0}, NULL);
        printf("%s{\"preset\":\"%s\",\"shape\":\"%s\",\"feet\":{\"x\":%d,\"y\":2,\"z\":0}}", i > 0 ? "," : "",
               run_presets[i], desc.shape == AMBLE_SHAPE_BOX ? "box" : "capsule", i);
    }
    printf("],\n");

    // FNV-1a, of every character's state after every tick.
    uint32_t fingerprint = 2166136261u;
    amble_checkpoint *baseline = amble_checkpoint_create(world, NULL);
    amble_status status = AMBLE_OK;
    for (int tick = 1; tick <= TICKS && status == AMBLE_OK; tick++) {
        for (int i = 0; i < CHARACTERS; i++) {
            amble_character_steer(characters[i], &intents[(tick - 1) / 20][i], NULL);
        }
        amble_level_step(level, 1.0f / 60, NULL);
        status = amble_world_step(world, 1.0f / 60, NULL);
        for (int i = 0; i < CHARACTERS; i++) {
            uint8_t bytes[AMBLE_CHARACTER_BYTES];
            size_t count = amble_character_encode(characters[i], bytes);
            for (size_t k = 0; k < count; k++) {
                fingerprint = (fingerprint ^ bytes[k]) * 16777619u;
            }
        }
        if (tick == BASELINE) {
            amble_world_save(world, baseline, NULL);
        } else if (tick == SENT) {
            print_packets(world, baseline, characters[0]);
        }
    }
    printf("\"fingerprint\":%lu}\n", (unsigned long)fingerprint);
    amble_checkpoint_destroy(baseline);
    amble_world_destroy(world);
    amble_level_destroy(level);
    return status == AMBLE_OK ? 0 : 1;
}
