// A person of rods and balls, or a box. It is posed from the pose queries alone, as a game's animation would be.
#include "props.h"

#include "math/pose.h"
#include "math/wide.h"

// Lengths are for a figure 1.8 m tall, with +Z ahead.
#define THIGH 0.43f
#define ARM 0.29f
#define SKIN_COLOUR 0xF5D9B8FFu
#define LEG_COLOUR 0x33415CFFu
#define FLAT_LEG_COLOUR 0x8FA6D6FFu // Against a dark ground.

// Radians ahead of hanging straight down, for the left and the right.
struct limbs {
    float thigh[2], shin[2], arm[2], forearm[2];
    float lean;  // Of the trunk, forward.
    float pitch; // Of the whole, about the hips.
};

static struct limbs walking(const amble_gait *gait, float squat) {
    float effort = gait->moving ? min_f(0.3f + 0.09f * gait->speed, 0.95f) : 0;
    struct limbs limbs = {.lean = 0.22f * effort + 0.5f * squat};
    for (int side = 0; side < 2; side++) {
        float phase = AMB_PI * (2 * gait->stride_phase + (float)side);
        limbs.thigh[side] = effort * sinf(phase) + squat;
        limbs.shin[side] = limbs.thigh[side] - 2 * squat - effort * (0.2f + 1.4f * max_f(cosf(phase), 0));
        limbs.arm[side] = -effort * sinf(phase);
        limbs.forearm[side] = limbs.arm[side] + 0.2f + 1.4f * effort;
    }
    return limbs;
}

static struct limbs stroking(float phase, float pitch) {
    struct limbs limbs = {.pitch = pitch};
    for (int side = 0; side < 2; side++) {
        float wave = sinf(AMB_PI * (2 * phase + (float)side));
        limbs.thigh[side] = 0.3f + 0.4f * wave;
        limbs.shin[side] = 0.3f * wave - 0.2f;
        limbs.arm[side] = 2 - 0.7f * wave;
        limbs.forearm[side] = 2.6f - 0.4f * wave;
    }
    return limbs;
}

static struct limbs pose_limbs(const amble_view *view, const amble_gait *gait) {
    float rise = clamp_f(0.12f * gait->vertical_speed, -0.6f, 0.6f);
    float sit = gait->sit_progress;
    float shin = gait->on_seat ? 0 : 1.2f * sit;
    switch (view->mode) {
    case AMBLE_MODE_AIR:
    case AMBLE_MODE_CUSTOM:
        return (struct limbs){{0.7f + rise, -0.3f}, {-0.3f, -1.1f - rise}, {-0.9f, 1.2f}, {0.1f, 2.3f}, 0.15f, 0};
    case AMBLE_MODE_SWIM:
    case AMBLE_MODE_DIVE:
        return stroking(gait->swim_phase, gait->moving ? 1.1f : 0.2f);
    case AMBLE_MODE_CLIMB:
    case AMBLE_MODE_MANTLE:
    case AMBLE_MODE_HANG:
        return stroking((float)fmod(w3_dot(view->feet, w3_of(view->up)), 1), 0);
    case AMBLE_MODE_SIT:
        return (struct limbs){{1.55f * sit, 1.55f * sit}, {shin, shin}, {0.2f, 0.2f}, {sit, sit}, 0, 0};
    default:
        return walking(gait, view->crouching ? 1.1f : min_f(0.06f * gait->landing, 0.6f));
    }
}

static vec3 bone(vec3 from, float angle, float length) {
    return v3_along(from, v3(0, -cosf(angle), sinf(angle)), length);
}

static float leg_height(const struct limbs *limbs, int side) {
    return THIGH * (cosf(limbs->thigh[side]) + cosf(limbs->shin[side]));
}

struct puppet {
    struct picture *picture;
    amble_pose hips;
    float scale;
};

static void add_rod(const struct puppet *puppet, vec3 a, vec3 b, float radius, uint32_t colour) {
    props_add_capsule(puppet->picture, &puppet->hips, v3_scale(a, puppet->scale), v3_scale(b, puppet->scale),
                      radius * puppet->scale, colour);
}

// The box itself, which does not turn. Its eyes show the way that it faces.
static void add_box(struct picture *picture, const amble_view *view, amble_point feet, float skin, uint32_t colour) {
    float height = view->height + skin - view->clearance;
    amble_pose middle = {point_add(feet, v3_scale(view->up, view->clearance + 0.5f * height)),
                         amb_quat_between(v3(0, 1, 0), view->up)};
    props_add(picture, (struct prop){&picture->solids[SOLID_BLOCK], middle,
                                     v3(2 * view->radius, height, 2 * view->radius), colour, FINISH_PLAIN});
    bool flat = picture->lens.flat > 0;
    vec3 ahead = flat ? v3_along(v3_scale(view->forward, 0.35f), picture->lens.forward, -1) : view->forward;
    ahead = quat_rotate(quat_inverse(middle.rotation), ahead);
    float size = min_f(view->radius, 0.5f * height);
    for (int side = -1; side <= 1; side += 2) {
        vec3 eye = v3_along(ahead, v3(ahead.z, 0, -ahead.x), 0.33f * (float)side);
        eye = v3_scale(eye, view->radius / max_f(max_f(abs_f(eye.x), abs_f(eye.z)), 0.1f));
        eye.y = 0.5f * height - 0.6f * size;
        props_add_capsule(picture, &middle, eye, v3_along(eye, v3(0, -1, 0), 0.2f * size), 0.19f * size, LEG_COLOUR);
    }
}

void props_add_figure(struct picture *picture, const amble_character *character, amble_pose pose, uint32_t colour) {
    amble_view view = amble_character_view(character);
    amble_gait gait = amble_character_gait(character);
    amble_character_desc desc = amble_default_character();
    amble_character_describe(character, &desc);
    if (desc.shape == AMBLE_SHAPE_BOX) {
        add_box(picture, &view, pose.position, desc.skin, colour);
        return;
    }
    struct limbs limbs = pose_limbs(&view, &gait);
    float scale = desc.height / 1.8f;

    // On the ground the longer leg reaches it; a seat holds the hips.
    float hips = view.grounded || view.mode == AMBLE_MODE_SIT
                     ? 0.08f + max_f(leg_height(&limbs, 0), leg_height(&limbs, 1))
                     : 0.94f;
    hips = gait.on_seat ? 0.1f : hips + 0.3f * limbs.pitch;
    struct puppet puppet = {picture,
                            {amb_pose_to_world(&pose, w3_of(v3(0, hips * scale + gait.step_offset, 0))),
                             quat_mul(pose.rotation, amb_quat_from_spin(v3(limbs.pitch, 0, 0), 1))},
                            scale};

    vec3 neck = bone(v3_zero(), -limbs.lean, -0.44f);
    vec3 head = bone(neck, -0.5f * limbs.lean, -0.28f);
    add_rod(&puppet, bone(v3_zero(), -limbs.lean, -0.1f), v3_scale(neck, 0.88f), 0.165f, colour);
    add_rod(&puppet, head, head, 0.14f, SKIN_COLOUR);
    add_rod(&puppet, v3_add(head, v3(-0.05f, 0.02f, 0.1f)), v3_add(head, v3(0.05f, 0.02f, 0.1f)), 0.045f, LEG_COLOUR);
    uint32_t legs = picture->lens.flat > 0 ? FLAT_LEG_COLOUR : LEG_COLOUR;
    for (int side = 0; side < 2; side++) {
        float out = side == 0 ? 1 : -1;
        vec3 hip = v3(0.09f * out, 0, 0);
        vec3 knee = bone(hip, limbs.thigh[side], THIGH);
        add_rod(&puppet, hip, knee, 0.082f, legs);
        add_rod(&puppet, knee, bone(knee, limbs.shin[side], THIGH), 0.07f, legs);
        vec3 shoulder = v3_add(neck, v3(0.21f * out, -0.02f, 0));
        vec3 elbow = bone(v3_add(shoulder, v3(0.03f * out, 0, 0)), limbs.arm[side], ARM);
        add_rod(&puppet, shoulder, elbow, 0.058f, colour);
        add_rod(&puppet, elbow, bone(elbow, limbs.forearm[side], ARM), 0.048f, SKIN_COLOUR);
    }
}
