// Each kind is laid out for a character of the usual size, which starts on the first solid and sets off along +X.
// The whole is then scaled to the character that it has.
#include "worlds.h"

#include "math/trig.h"

#define HELD_SECONDS 6
#define WANDER_SECONDS 3

struct maker {
    struct plan *plan;
    struct dice dice;
    double heading, spread; // Degrees from +X toward +Z.
    double climb;           // How far a move goes up for each metre across.
    bool flips;
};

// C leaves the order of arguments and initialisers open, so no statement here may roll twice.
static double roll(struct maker *maker, double low, double high) {
    return dice_between(&maker->dice, low, high);
}

static bool chance(struct maker *maker, double odds) {
    return dice_chance(&maker->dice, odds);
}

static uint32_t pick(struct maker *maker, uint32_t count) {
    return (uint32_t)(dice_bits(&maker->dice) % count);
}

static xyz roll_within(struct maker *maker, xyz low, xyz high) {
    xyz v;
    v.x = roll(maker, low.x, high.x);
    v.y = roll(maker, low.y, high.y);
    v.z = roll(maker, low.z, high.z);
    return v;
}

static xyz way_of(double degrees) {
    struct sin_cos turn = amb_sin_cos_degrees(degrees);
    return (xyz){turn.cos, 0, turn.sin};
}

static struct solid *add(struct maker *maker, const char *mesh, const char *shape) {
    struct solid *solid = &maker->plan->solids[maker->plan->solid_count++];
    *solid = (struct solid){.mesh = mesh, .shape = shape};
    return solid;
}

// As a solid, or as the bare triangles that a level has.
static struct solid *add_block(struct maker *maker) {
    return add(maker, "block", chance(maker, 0.3) ? "mesh" : "box");
}

static struct solid *add_box(struct maker *maker, xyz low, xyz high) {
    struct solid *solid = add_block(maker);
    solid->at = xyz_between(low, high, 0.5);
    solid->size = xyz_sub(high, low);
    return solid;
}

static void add_floor(struct maker *maker) {
    add_box(maker, (xyz){-12, -1, -12}, (xyz){12, 0, 12});
}

// A wall whose face is so far from a point, and is met going along a heading.
static void add_wall(struct maker *maker, xyz point, double heading, double distance) {
    struct solid *wall = add_block(maker);
    wall->at = xyz_along(xyz_add(point, (xyz){0, 2.5, 0}), way_of(heading), distance + 0.5);
    wall->size = (xyz){1, 6, 14};
    wall->rotate.y = -heading;
}

static void add_rubble(struct maker *maker, xyz low, xyz high) {
    struct solid *solid = chance(maker, 0.15) ? add(maker, "wedge", "hull") : add_block(maker);
    solid->size = roll_within(maker, (xyz){0.2, 0.1, 0.2}, (xyz){1.1, 0.7, 1.1});
    solid->at = roll_within(maker, low, high);
    solid->at.y += solid->size.y * roll(maker, 0, 0.5);
    double tilt = chance(maker, 0.3) ? 0 : roll(maker, 5, 60);
    if (chance(maker, 0.85)) {
        solid->rotate = roll_within(maker, (xyz){-tilt, -180, -tilt}, (xyz){tilt, 180, tilt});
    }
}

static void make_corner(struct maker *maker) {
    add_floor(maker);
    double half = chance(maker, 0.5) ? 45 : roll(maker, 20, 65);
    add_wall(maker, (xyz){3, 0, 0}, half, 0);
    add_wall(maker, (xyz){3, 0, 0}, -half, 0);
    for (uint32_t count = 2 + pick(maker, 4); count > 0; count--) {
        add_rubble(maker, (xyz){1.6, 0, -0.7}, (xyz){3, 0, 0.7});
    }
    maker->spread = 20;
}

// Two slabs that meet in a line through the origin, which is then tipped to rise or fall along X.
static void make_groove(struct maker *maker) {
    double rise = roll(maker, -30, 50);
    double ledge = roll(maker, 0, 1.2);
    add_box(maker, (xyz){-4, ledge - 0.1, -1}, (xyz){0, ledge, 1});
    maker->plan->walkers[0].feet = (xyz){-0.6 - greater(rise, 0) / 22, ledge, 0};
    struct sin_cos tip = amb_sin_cos_degrees(rise);
    double across = chance(maker, 0.7) ? 0 : roll(maker, 0, 0.25);
    for (int side = -1; side <= 1; side += 2) {
        double slope = roll(maker, 35, 80);
        struct sin_cos bank = amb_sin_cos_degrees(slope);
        xyz at = {5, 1.5 * bank.sin - 0.25 * bank.cos, side * (1.5 * bank.cos + 0.25 * bank.sin + across)};
        struct solid *slab = add_block(maker);
        slab->at = (xyz){at.x * tip.cos - at.y * tip.sin, at.x * tip.sin + at.y * tip.cos - 0.6, at.z};
        slab->size = (xyz){10, 0.5, 3};
        slab->rotate = (xyz){-side * slope, 0, rise};
    }
    maker->spread = 12;
}

static void make_boulders(struct maker *maker) {
    static const char *const shapes[][2] = {
        {"ball", "sphere"}, {"ball", "sphere"}, {"cylinder", "cylinder"}, {"capsule", "capsule"}};
    add_floor(maker);
    for (uint32_t count = 1 + pick(maker, 3); count > 0; count--) {
        uint32_t shape = pick(maker, 4);
        struct solid *solid = add(maker, shapes[shape][0], shapes[shape][1]);
        double radius = roll(maker, 0.15, 1.4);
        solid->size = (xyz){2 * radius, shape < 2 ? 2 * radius : 2 * radius + 2, 2 * radius};
        solid->at = roll_within(maker, (xyz){3, 0.1, -0.6}, (xyz){4.5, lesser(0.8, 1.5 * radius), 0.6});
        solid->at.y -= radius;
        solid->rotate = roll_within(maker, (xyz){75, -180, 0}, (xyz){105, 180, 0});
    }
    maker->spread = 6;
}

// A wedge that is thin one way is a blade, and thin two ways a needle. Some lie in the floor and some stand out of it.
static void make_slivers(struct maker *maker) {
    static const double thin[] = {1e-5, 1e-4, 1e-3, 1e-2};
    add_floor(maker);
    add_wall(maker, (xyz){4, 0, 0}, roll(maker, -30, 30), 0);
    for (uint32_t count = 3 + pick(maker, 5); count > 0; count--) {
        struct solid *solid = add(maker, "wedge", "mesh");
        solid->size = roll_within(maker, (xyz){0.3, 0.1, 0.1}, (xyz){2, 0.8, 0.8});
        solid->size.y = thin[pick(maker, 4)];
        solid->size.z = chance(maker, 0.5) ? thin[pick(maker, 4)] : solid->size.z;
        double tilt = chance(maker, 0.4) ? 0 : 90;
        solid->at = roll_within(maker, (xyz){1.8, 0, -0.5}, (xyz){4, tilt / 300, 0.5});
        solid->rotate = roll_within(maker, (xyz){-tilt, -180, -tilt}, (xyz){tilt, 180, tilt});
    }
    maker->spread = 10;
}

// A flight that climbs along +X, and is come at from its foot, its side or its top.
static void make_stairs(struct maker *maker) {
    add_floor(maker);
    double rise = roll(maker, 0.08, 0.42);
    double tread = roll(maker, 0.12, 0.5);
    double half = roll(maker, 0.4, 1.5);
    bool open = chance(maker, 0.25);
    uint32_t count = 3 + pick(maker, 5);
    for (uint32_t i = 1; i <= count; i++) {
        double end = i == count ? count * tread + 1.5 : i * tread;
        add_box(maker, (xyz){(i - 1) * tread, open ? i * rise - 0.05 : 0, -half}, (xyz){end, i * rise, half});
    }
    if (chance(maker, 0.4) && half > 0.6) {
        add_wall(maker, (xyz){0, 0, half}, 90, 0);
    }
    struct walker *walker = &maker->plan->walkers[0];
    maker->heading = plan_is_2d(maker->plan) ? 0 : greater(0, roll(maker, -20, 120));
    walker->feet = xyz_along((xyz){0.3 * count * tread, 0, 0}, way_of(maker->heading), -3.5);
    maker->spread = 15;
    if (chance(maker, 0.3)) {
        struct solid floor = maker->plan->solids[0];
        maker->plan->solids[0] = maker->plan->solids[count];
        maker->plan->solids[count] = floor;
        walker->feet = (xyz){count * tread + 0.7, count * rise, 0};
        maker->heading = 180;
        maker->spread = 35;
    }
}

// A face too steep to walk: smooth, or of courses that are each set back by less than a step's top needs.
static void make_cliff(struct maker *maker) {
    add_floor(maker);
    if (chance(maker, 0.5)) {
        struct solid *face = add(maker, "wedge", chance(maker, 0.5) ? "hull" : "mesh");
        double run = roll(maker, 0.5, 5);
        face->size = (xyz){run, 6, 16};
        face->at = (xyz){1.5 + run / 2, 3, 0};
    } else {
        double setback = roll(maker, 0.005, 0.06);
        double course = roll(maker, 0.15, 0.4);
        for (int i = 0; i < 14; i++) {
            add_box(maker, (xyz){1.5 + i * setback, i * course, -8}, (xyz){4, (i + 1) * course, 8});
        }
    }
    maker->spread = 25;
}

static void make_ladder(struct maker *maker) {
    double top = roll(maker, 1, 3.5);
    bool from_top = chance(maker, 0.35);
    for (int i = 0; i < 2; i++) {
        if ((i == 0) == from_top) {
            add_box(maker, (xyz){1.5, 0, -5}, (xyz){7, top, 5});
        } else {
            add_floor(maker);
        }
    }
    double depth = roll(maker, 0.02, 0.15);
    double half = roll(maker, 0.2, 0.6);
    double over = chance(maker, 0.7) ? 0 : roll(maker, -0.2, 0.2);
    bool region = half > 0.44; // The wider ones.
    depth *= region ? 6 : 1;
    add_box(maker, (xyz){1.5 - depth, 0, -half}, (xyz){1.5, top + over, half})->flag = region ? "climbable" : "ladder";
    maker->climb = region ? roll(maker, 0.7, 2) * (from_top ? -1 : 1) : 0;
    maker->plan->walkers[0].desc.climb_speed = (float)roll(maker, 1, 5);
    maker->plan->walkers[0].feet = from_top ? (xyz){3, top, 0} : (xyz){0, 0, 0};
    maker->heading = from_top ? 180 : 0;
    maker->spread = 12;
}

// A corridor, in which gravity is reversed.
static void make_flip(struct maker *maker) {
    add_floor(maker);
    double roof = roll(maker, 2.3, 4);
    add_box(maker, (xyz){-12, roof, -12}, (xyz){12, roof + 1, 12});
    add_wall(maker, (xyz){0, 0, 0}, 0, 5);
    for (int side = -90; side <= 90; side += 180) {
        add_wall(maker, (xyz){0, 0, 0}, side, roll(maker, 0.5, 1.3));
    }
    add_rubble(maker, (xyz){2, 0, -0.5}, (xyz){5, 0, 0.5});
    add_rubble(maker, (xyz){2, roof - 0.3, -0.5}, (xyz){5, roof - 0.3, 0.5});
    maker->flips = true;
    maker->spread = 20;
}

// A queue with gaps in it, which closes up in a corner.
static void make_crowd(struct maker *maker) {
    struct plan *plan = maker->plan;
    add_floor(maker);
    add_wall(maker, (xyz){4, 0, 0}, 45, 0);
    add_wall(maker, (xyz){4, 0, 0}, -45, 0);
    add_rubble(maker, (xyz){2, 0, -1}, (xyz){3.5, 0, 1});
    plan->walker_count = 2 + pick(maker, PLAN_MOST_WALKERS - 1);
    for (uint32_t i = 1; i < plan->walker_count; i++) {
        struct walker *walker = &plan->walkers[i];
        *walker = plan->walkers[i - 1];
        walker->feet.x -= roll(maker, 1.1, 1.6);
        walker->feet.z = chance(maker, 0.5) ? 0 : roll(maker, -0.5, 0.5);
        walker->desc.speed = plan->walkers[0].desc.speed * (float)roll(maker, 0.5, 1.5);
    }
    maker->spread = 15;
}

// Blocks that come at it, sweep it into a wall, or rise under it.
static void make_pistons(struct maker *maker) {
    add_floor(maker);
    add_box(maker, (xyz){3, 0, -6}, (xyz){3.1, 5, 6});
    add_rubble(maker, (xyz){1.6, 0, -0.7}, (xyz){3, 0, 0.7});
    if (chance(maker, 0.5)) {
        add_box(maker, (xyz){-6, 3, -6}, (xyz){6, 3.1, 6});
    }
    for (uint32_t count = 1 + pick(maker, 2); count > 0; count--) {
        xyz way = chance(maker, 0.25) ? (xyz){0, 1, 0} : way_of(plan_is_2d(maker->plan) ? 0 : roll(maker, -100, 100));
        struct solid *piston = add(maker, "block", "box");
        piston->size = roll_within(maker, (xyz){0.5, 0.5, 0.5}, (xyz){2, 2.5, 2});
        piston->velocity = xyz_scale(way, roll(maker, 1, 8));
        piston->at = xyz_along((xyz){2.3, piston->size.y / 2, 0}, way, -5.5);
    }
    maker->spread = 20;
}

static const struct {
    const char *name;
    void (*make)(struct maker *maker);
} kinds[WORLD_KINDS] = {{"corner", make_corner},   {"groove", make_groove}, {"boulders", make_boulders},
                        {"slivers", make_slivers}, {"stairs", make_stairs}, {"cliff", make_cliff},
                        {"ladder", make_ladder},   {"flip", make_flip},     {"crowd", make_crowd},
                        {"pistons", make_pistons}};

const char *world_kind_name(uint32_t kind) {
    return kinds[kind].name;
}

// `max_fall` knows the world's frame, so it is put out of reach.
static amble_character_desc make_character(struct maker *maker, uint32_t mover, amble_shape shape, bool flat) {
    amble_character_desc desc = amble_default_character();
    desc.kind = flat ? AMBLE_KIND_2D : AMBLE_KIND_3D;
    desc.mover = mover;
    if (chance(maker, 0.5)) {
        amble_character_preset(&desc, amble_preset_name(pick(maker, 3)), NULL);
    }
    if (chance(maker, 0.3)) {
        desc.radius = (float)roll(maker, 0.2, 0.45);
        desc.height = (float)roll(maker, 1.4, 2);
        desc.speed = (float)roll(maker, 1.5, 9);
        desc.max_climb = (float)roll(maker, 35, 55);
    }
    desc.shape = shape;
    if (shape == AMBLE_SHAPE_BOX && desc.crouch_height < 0 && chance(maker, 0.3)) {
        desc.height = (float)roll(maker, 0.6, 1.2);
        desc.skin = chance(maker, 0.5) ? 0 : desc.skin;
    }
    desc.max_fall = 1000;
    return desc;
}

static xyz random_move(struct maker *maker, double spread) {
    double heading = maker->heading + roll(maker, -spread, spread);
    xyz move = way_of(heading);
    move = maker->climb != 0 ? xyz_unit(xyz_add(move, (xyz){0, maker->climb, 0})) : move;
    return xyz_scale(move, chance(maker, 0.15) ? roll(maker, 0.2, 1) : 1);
}

static void add_cue(struct maker *maker, struct cue cue) {
    maker->plan->cues[maker->plan->cue_count++] = cue;
}

static void hold_one_move(struct maker *maker, struct cue cue, bool jumping) {
    // One that is wedged part-way through its turn shows as stuck only if it does not slide along.
    cue.move = maker->flips && chance(maker, 0.4) ? (xyz){0, 0, 0} : cue.move;
    add_cue(maker, cue);
    if (maker->flips) {
        cue.beat = 5 + pick(maker, BEATS);
        cue.upside_down = true;
        add_cue(maker, cue);
    }
    uint32_t period = 10 + pick(maker, 8);
    while (jumping && cue.beat + period < maker->plan->beats) {
        cue.beat += cue.jump ? period - 1 : 1;
        cue.jump = !cue.jump;
        add_cue(maker, cue);
    }
}

static void wander(struct maker *maker, struct cue cue) {
    while (cue.beat < maker->plan->beats) {
        add_cue(maker, cue);
        cue.beat += 6 + pick(maker, 18);
        cue.move = chance(maker, 0.1) ? (xyz){0, 0, 0} : random_move(maker, chance(maker, 0.3) ? 180 : 45);
        cue.jump = !cue.jump && chance(maker, 0.4);
        cue.crouch = chance(maker, 0.1);
        cue.upside_down = cue.upside_down != (maker->flips && chance(maker, 0.4));
    }
}

static void write_script(struct maker *maker, bool one_move) {
    struct plan *plan = maker->plan;
    bool wanders = !one_move && chance(maker, 0.35);
    bool jumping = !one_move && !wanders && chance(maker, 0.3);
    plan->beats = BEATS * (wanders || jumping || plan->walker_count > 1 ? WANDER_SECONDS : HELD_SECONDS);
    for (uint32_t i = 0; i < plan->walker_count; i++) {
        struct cue cue = {.walker = i, .move = random_move(maker, maker->spread)};
        cue.run = chance(maker, 0.25);
        if (wanders) {
            wander(maker, cue);
        } else {
            hold_one_move(maker, cue, jumping);
        }
    }
}

static void resize(struct plan *plan, double factor) {
    for (struct solid *solid = plan->solids; solid < plan->solids + plan->solid_count; solid++) {
        solid->at = xyz_scale(solid->at, factor);
        solid->size = xyz_scale(solid->size, factor);
    }
    for (struct walker *walker = plan->walkers; walker < plan->walkers + plan->walker_count; walker++) {
        walker->feet = xyz_scale(walker->feet, factor);
        walker->feet.z = plan_is_2d(plan) ? 0 : walker->feet.z;
        scale_character(&walker->desc, factor);
    }
}

void make_world(struct plan *plan, uint64_t seed, uint32_t mover, amble_shape shape, bool one_move) {
    static const uint32_t rates[] = {30, 30, 30, 30, 30, 30, 30, 60, 60, 60, 60, 60, 60, 60, 120, 240};
    struct maker maker = {plan, .dice = dice_seeded(seed, 1)};
    plan->solid_count = plan->cue_count = 0;
    plan->walker_count = 1;
    plan->rate = rates[pick(&maker, sizeof rates / sizeof *rates)];
    // In 2D it cannot slide round what stops it, which gives more stops to compare between rates.
    bool flat = chance(&maker, one_move ? 0.4 : 0.1) && kinds[world_kind(seed)].make != make_groove;
    plan->walkers[0] = (struct walker){.desc = make_character(&maker, mover, shape, flat)};
    kinds[world_kind(seed)].make(&maker);
    write_script(&maker, one_move);
    resize(plan, chance(&maker, 0.6) ? 1 : roll(&maker, 0.5, 2));
}
