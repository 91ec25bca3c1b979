#include "character/whereabouts.h"

#include "math/pose.h"
#include "math/wide.h"

// Metres, and metres a second, by which a neighbour may outdo its last tick: its ground starts off, or it shoves.
#define NEIGHBOUR_SLACK 0.5f
#define NEIGHBOUR_SURGE 60.0f

static struct physique physique_of(const amble_character *character) {
    const amble_character_desc *desc = &character->desc;
    return (struct physique){
        desc->tag,        character->build.reach, character->build.radius, character_height(desc, &character->state),
        desc->push_limit, desc->layers,           character->build.width};
}

// The farthest that it reaches from its foot.
static float size_of(const amble_character *character) {
    const struct build *build = &character->build;
    return character_height(&character->desc, &character->state) - 2.0f * build->radius + build->outer;
}

static float sum_of_parts(vec3 v) {
    return abs_f(v.x) + abs_f(v.y) + abs_f(v.z);
}

// No less than its speed.
static float haste_of(const amble_character *character) {
    const struct motion_state *own = &character->state.motion;
    return sum_of_parts(own->velocity) + sum_of_parts(own->carried) + sum_of_parts(own->shoved);
}

struct figure amb_figure_of(const amble_character *character) {
    struct physique physique = physique_of(character);
    return figure_at(&physique, character->state.motion.feet, character->state.motion.axis);
}

void amb_take_census(amble_world *world) {
    if (world->census.is_taken || world->character_count == 0) {
        return;
    }
    float size = FLT_MAX;
    for (uint32_t i = 0; i < world->character_count && i <= CENSUS_MOST_GIANTS; i++) {
        size = min_f(size, size_of(world->characters[i]));
    }
    amb_census_begin(&world->census, world->characters[0]->state.motion.axis, size);
    for (uint32_t i = 0; i < world->character_count; i++) {
        amble_character *character = world->characters[i];
        character->resident = (struct resident){.figure = amb_figure_of(character), .character = character};
        amb_census_add(&world->census, &character->resident, size_of(character), haste_of(character));
    }
}

void amb_note_whereabouts(amble_character *character) {
    struct census *census = &character->world->census;
    // A copy that looks ahead is no resident.
    if (census->is_taken && character->resident.character == character) {
        character->resident.figure = amb_figure_of(character);
        amb_census_move(census, &character->resident, size_of(character), haste_of(character));
    }
}

struct neighbour_search {
    struct figure self;
    float range, farthest, seconds;
    neighbour_visitor *visit;
    void *user;
};

static vec3 sizes_of_parts(vec3 v) {
    return v3_max(v, v3_neg(v));
}

static float greatest_part(vec3 v) {
    return max_f(v.x, max_f(v.y, v.z));
}

// The first test spares a look into the character, and turns down none that the second would take.
static void visit_if_near(void *user, const struct resident *resident) {
    const struct neighbour_search *search = user;
    const amble_character *other = resident->character;
    vec3 spines = v3_add(sizes_of_parts(search->self.spine), sizes_of_parts(resident->figure.spine));
    float apart = greatest_part(v3_sub(sizes_of_parts(point_sub(resident->figure.foot, search->self.foot)), spines));
    if (apart <= search->farthest + resident->giant_size &&
        apart <= search->range + other->build.outer + haste_of(other) * search->seconds) {
        search->visit(search->user, other);
    }
}

void amb_visit_neighbours(const amble_character *character, float range, float seconds, float dt,
                          neighbour_visitor *visit, void *user) {
    const struct census *census = &character->world->census;
    range += character->build.outer + NEIGHBOUR_SLACK + NEIGHBOUR_SURGE * dt;
    float farthest = range + census->largest + census->fastest * seconds + NEIGHBOUR_SLACK;
    struct neighbour_search search = {amb_figure_of(character), range, farthest, seconds, visit, user};
    amb_census_search(census, search.self.foot, (double)(farthest + size_of(character)), visit_if_near, &search);
}

static wide3 in_spot_steps(wide3 v) {
    return (wide3){(double)floor_d(v.x * SPOT_STEPS + 0.5) / SPOT_STEPS,
                   (double)floor_d(v.y * SPOT_STEPS + 0.5) / SPOT_STEPS,
                   (double)floor_d(v.z * SPOT_STEPS + 0.5) / SPOT_STEPS};
}

struct likeness amb_likeness_of(const amble_character *character, amble_quat *turn) {
    const struct motion_state *own = &character->state.motion;
    struct spot spot = {.feet = own->feet, .up = own->axis};
    amble_surface vehicle = vehicle_of(character);
    amble_pose pose;
    *turn = quat_identity();
    if (vehicle.body != 0 && amb_frame_pose(character->world, vehicle, &pose)) {
        *turn = pose.rotation;
        spot = (struct spot){vehicle, amb_pose_to_local(&pose, own->feet), quat_rotate(quat_inverse(*turn), own->axis)};
    }
    spot.feet = in_spot_steps(spot.feet);
    spot.up = w3_round(in_spot_steps(w3_of(spot.up)));
    return (struct likeness){spot, physique_of(character)};
}
