// Each of two characters may close half of the gap between them. That needs no order, and leaves nothing to repair.
#include "character/tick.h"

#include "base/memory.h"
#include "geometry/round.h"
#include "math/bounds.h"

// Reaches a second at which rigid characters that were put inside each other come apart.
#define CROWD_PARTING 10.0f

bool amb_crowd_reserve(struct crowd *crowd, const amble_allocator *allocator, uint32_t count) {
    if (count <= crowd->capacity) {
        return true;
    }
    uint32_t capacity = crowd->capacity == 0 ? 8 : 2 * crowd->capacity;
    struct presence *block = amb_allocate(allocator, capacity, 2 * (sizeof *block + sizeof(uint32_t)));
    if (block != NULL) {
        amb_release(allocator, crowd->listed);
        *crowd = (struct crowd){.listed = block, .sorted = block + capacity, .capacity = capacity};
        crowd->bucket_ends = (void *)(block + 2 * (size_t)capacity);
        crowd->bucket_mask = 2 * capacity - 1;
    }
    return block != NULL;
}

static struct presence presence_of(const amble_character *character, float dt) {
    const struct character_state *state = &character->state;
    const amble_character_desc *desc = &character->desc;
    struct presence presence = {
        .foot = point_add(state->feet, v3_scale(state->axis, character->build.reach)),
        .tag = desc->tag,
        .spine = v3_scale(state->axis, character_height(desc, state) - 2.0f * desc->radius),
        .radius = state->mode == AMBLE_MODE_CARRIED ? -1.0f : desc->radius,
        .skin = desc->skin,
        .push_limit = desc->push_limit,
        .layers = desc->layers,
    };
    if (dt > 0.0f) {
        presence.carry = state->ground_body != 0 ? amb_ground_carry(character, dt) : v3_scale(state->carried, dt);
    }
    return presence;
}

static int32_t crowd_cell(const struct crowd *crowd, double coordinate) {
    return (int32_t)floor_d(coordinate / crowd->cell_size);
}

// Cells that are neighbours along X are neighbours in memory too.
static uint32_t crowd_bucket(const struct crowd *crowd, int32_t x, int32_t z) {
    return ((uint32_t)x + ((uint32_t)z * 0x9E3779B1U >> 7)) & crowd->bucket_mask;
}

void amb_crowd_survey(amble_world *world, float dt) {
    struct crowd *crowd = &world->crowd;
    crowd->count = world->desc.characters_meet && world->character_count > 1 ? world->character_count : 0;
    if (crowd->count == 0) {
        return;
    }
    crowd->widest = 0.0f;
    for (uint32_t i = 0; i < crowd->count; i++) {
        world_prefetch(world, i + 4);
        struct presence *presence = &crowd->listed[i];
        *presence = presence_of(world->characters[i], dt);
        float lean = max_f(abs_f(presence->spine.x), abs_f(presence->spine.z));
        crowd->widest = max_f(crowd->widest, lean + presence->radius + presence->skin);
    }
    crowd->cell_size = max_d(5.0 * (double)crowd->widest, 1.0);
    memset(crowd->bucket_ends, 0, ((size_t)crowd->bucket_mask + 1) * sizeof *crowd->bucket_ends);
    for (struct presence *presence = crowd->listed; presence < crowd->listed + crowd->count; presence++) {
        presence->cell[0] = crowd_cell(crowd, presence->foot.x);
        presence->cell[1] = crowd_cell(crowd, presence->foot.z);
        crowd->bucket_ends[crowd_bucket(crowd, presence->cell[0], presence->cell[1])]++;
    }
    uint32_t start = 0;
    for (uint32_t bucket = 0; bucket <= crowd->bucket_mask; bucket++) {
        uint32_t count = crowd->bucket_ends[bucket];
        crowd->bucket_ends[bucket] = start;
        start += count;
    }
    for (const struct presence *presence = crowd->listed; presence < crowd->listed + crowd->count; presence++) {
        crowd->sorted[crowd->bucket_ends[crowd_bucket(crowd, presence->cell[0], presence->cell[1])]++] = *presence;
    }
}

static bool would_meet(const amble_world *world, const struct presence *self, const struct presence *other) {
    return other->tag != self->tag && other->radius > 0.0f && amble_layers_meet(self->layers, other->layers) &&
           (world->filter == NULL ||
            world->filter(world->filter_user, self->tag, (amble_surface){other->tag, AMBLE_SOURCE_CHARACTERS, 0}));
}

static struct crowd_plane gap_between(const struct presence *self, const struct presence *other) {
    wide3 offset = w3_sub(other->foot, self->foot);
    struct segment_shares shares = amb_nearest_shares((wide3){0}, w3_of(self->spine), offset, w3_of(other->spine));
    vec3 away = w3_round(
        w3_sub(w3_scale(w3_of(self->spine), shares.first), w3_along(offset, w3_of(other->spine), shares.second)));
    float distance = v3_length(away);
    return (struct crowd_plane){
        .tag = other->tag,
        .normal = distance > 1e-6f ? v3_scale(away, 1.0f / distance) : v3_zero(),
        .gap = distance - (self->radius + other->radius) - max_f(self->skin, other->skin),
        .share = (float)shares.first,
        .soft = other->push_limit >= 0.0f,
    };
}

struct meeting {
    struct tick *tick; // NULL only asks whether any other is in range.
    bool any;
    struct presence self;
    float travel; // The most that it can move on this tick.
    bool alone;   // The others stand still.
};

// The motion along a normal that both of them have.
static float shared_motion(float mine, float theirs) {
    return mine * theirs <= 0.0f ? 0.0f : copysignf(min_f(abs_f(mine), abs_f(theirs)), mine);
}

static void keep_nearest_plane(struct crowd_planes *planes, const struct crowd_plane *plane) {
    int place = planes->count;
    for (; place > 0; place--) {
        const struct crowd_plane *before = &planes->items[place - 1];
        if (before->gap < plane->gap || (before->gap == plane->gap && before->tag < plane->tag)) {
            break;
        }
        if (place < CROWD_PLANES) {
            planes->items[place] = *before;
        }
    }
    if (place < CROWD_PLANES) {
        planes->items[place] = *plane;
        planes->count += planes->count < CROWD_PLANES;
    }
}

static void meet(struct meeting *meeting, const struct presence *other) {
    struct tick *tick = meeting->tick;
    const struct presence *self = &meeting->self;
    vec3 offset = point_sub(other->foot, self->foot);
    float range = self->radius + self->skin + other->radius + other->skin + 2.0f * meeting->travel;
    if (other->tag == self->tag || abs_f(offset.x) > range + abs_f(self->spine.x) + abs_f(other->spine.x) ||
        abs_f(offset.z) > range + abs_f(self->spine.z) + abs_f(other->spine.z)) {
        return;
    }
    if (tick == NULL) {
        meeting->any = true;
        return;
    }
    struct crowd_plane plane = gap_between(self, other);
    if (plane.gap > (plane.soft ? 0.0f : 2.0f * meeting->travel) || !would_meet(tick->world, self, other)) {
        return;
    }
    if (v3_is_zero(plane.normal)) {
        vec3 aside = v3_unit(
            v3_cross(tick->desc->kind == AMBLE_KIND_2D ? tick->build->plane : v3(0.6f, 0.64f, 0.48f), tick->up));
        plane.normal = self->tag < other->tag ? aside : v3_neg(aside);
    }
    float rate = plane.soft ? other->push_limit : CROWD_PARTING * tick->build->reach;
    bool underneath = !plane.soft && tick_height_of(tick, plane.normal) < -TICK_WALL_SIN;
    if (plane.gap < -TICK_TOLERANCE && !underneath) {
        plane.ease = min_f(-plane.gap * (plane.soft ? 1.0f : 0.5f), rate * tick->dt);
    }
    plane.offset = -max_f(plane.gap, 0.0f) * (meeting->alone ? 1.0f : 0.5f);
    // It counts on the other being carried too, until an overlap shows that something holds the other back.
    if (!meeting->alone && plane.gap >= -TICK_TOLERANCE) {
        plane.offset += shared_motion(v3_dot(self->carry, plane.normal), v3_dot(other->carry, plane.normal));
    }
    keep_nearest_plane(&tick->others, &plane);
}

static void meet_neighbours(struct meeting *meeting, const struct crowd *crowd) {
    const struct presence *self = &meeting->self;
    double range = (double)(2.0f * (crowd->widest + meeting->travel));
    double side = 2.0 * range / crowd->cell_size + 1.0;
    if (side * side > crowd->count) {
        for (uint32_t i = 0; i < crowd->count; i++) {
            meet(meeting, &crowd->sorted[i]);
        }
        return;
    }
    int32_t first_x = crowd_cell(crowd, self->foot.x - range);
    int32_t last_x = crowd_cell(crowd, self->foot.x + range);
    int32_t last_z = crowd_cell(crowd, self->foot.z + range);
    for (int32_t z = crowd_cell(crowd, self->foot.z - range); z <= last_z; z++) {
        for (int32_t x = first_x; x <= last_x; x++) {
            uint32_t bucket = crowd_bucket(crowd, x, z);
            for (uint32_t i = bucket > 0 ? crowd->bucket_ends[bucket - 1] : 0; i < crowd->bucket_ends[bucket]; i++) {
                if (crowd->sorted[i].cell[0] == x && crowd->sorted[i].cell[1] == z) {
                    meet(meeting, &crowd->sorted[i]);
                }
            }
        }
    }
}

static float most_travel(const amble_character *character, vec3 carry, float dt) {
    const amble_character_desc *desc = &character->desc;
    const struct character_state *state = &character->state;
    float speed = v3_length(state->velocity) + 20.0f * dt;
    if (!v3_is_zero(state->move)) {
        speed += min_f(max_f(desc->acceleration, desc->air_acceleration) * dt,
                       state->pace * max_f(desc->speed, max_f(desc->run_speed, desc->sneak_speed)));
    }
    if (state_has(state, STATE_PRESSED) || state->press_ticks < STATE_LONG_AGO) {
        speed += desc->jump_speed + desc->wall_jump[0] + desc->wall_jump[1];
    }
    float ordered = state_has(state, STATE_DISPLACED | STATE_DRIVEN) ? v3_length(state->order) : 0.0f;
    return speed * dt + v3_length(carry) + ordered * (state_has(state, STATE_DRIVEN) ? dt : 1.0f);
}

static bool meet_all(const amble_character *character, struct tick *tick, bool alone, float dt) {
    const amble_world *world = character->world;
    if (!world->desc.characters_meet || world->character_count < 2) {
        return false;
    }
    struct meeting meeting = {tick, false, presence_of(character, dt), 0.0f, alone};
    meeting.travel = most_travel(character, meeting.self.carry, dt);
    for (uint32_t i = 0; alone && i < world->character_count; i++) {
        struct presence other = presence_of(world->characters[i], 0.0f);
        meet(&meeting, &other);
    }
    if (!alone) {
        meet_neighbours(&meeting, &world->crowd);
    }
    return meeting.any;
}

bool amb_crowd_presses(const amble_character *character, bool alone, float dt) {
    return meet_all(character, NULL, alone, dt);
}

void amb_meet_others(struct tick *tick, bool alone) {
    meet_all(tick->character, tick, alone, tick->dt);
    struct crowd_planes *planes = &tick->others;
    int rigid = 0;
    for (int i = 0; i < planes->count; i++) {
        tick->eased = v3_along(tick->eased, tick_in_plane(tick, planes->items[i].normal), planes->items[i].ease);
        planes->items[rigid] = planes->items[i];
        rigid += !planes->items[i].soft;
    }
    planes->count = rigid;
}

bool amb_crowd_is_taken(const amble_character *character, amble_point feet) {
    const amble_world *world = character->world;
    struct presence self = presence_of(character, 0.0f);
    self.foot = point_add(feet, v3_scale(character->state.axis, character->build.reach));
    self.radius = character->desc.radius;
    for (uint32_t i = 0; world->desc.characters_meet && i < world->character_count; i++) {
        struct presence other = presence_of(world->characters[i], 0.0f);
        if (gap_between(&self, &other).gap < -TICK_TOLERANCE && would_meet(world, &self, &other)) {
            return true;
        }
    }
    return false;
}
