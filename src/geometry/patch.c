#include "geometry/patch.h"

// A share of a coordinate: more than what rounding takes from the sifter's place, and from its sums.
#define PATCH_ROUNDING 1e-6f

// A share of a hull's size by which a face's plane may cut into it.
#define PATCH_HULL_TOLERANCE 1e-4f

static float greatest_size(vec3 v) {
    return max_f(abs_f(v.x), max_f(abs_f(v.y), abs_f(v.z)));
}

static void aim_sifter(struct patch_walk *walk) {
    struct sifter *sifter = &walk->sifter;
    sifter->along = v3_scale(walk->way, walk->length);
    float square = v3_square(sifter->along);
    sifter->inverse_square = square > 1e-20f ? 1.0f / square : 0.0f;
    sifter->core = (struct extent){v3_sub(v3_min(sifter->along, v3_zero()), walk->half),
                                   v3_add(v3_max(sifter->along, v3_zero()), walk->half)};
}

static void start_sifter(struct patch_walk *walk, const struct lane_query *query, bool sweeping) {
    const struct patch *patch = walk->patch;
    struct sifter *sifter = &walk->sifter;
    walk->shrinks = 0;
    walk->done = false;
    wide3 from = frame_turn_back(&patch->frame, w3_sub(w3_of(query->from), patch->frame.position));
    sifter->from = w3_round((wide3){from.x / patch->scale.x, from.y / patch->scale.y, from.z / patch->scale.z});
    sifter->scale = w3_round(patch->scale);
    sifter->round = query->box == NULL;
    walk->way = w3_round(frame_turn_back(&patch->frame, w3_of(query->along)));
    sifter->heading = sweeping ? walk->way : v3_zero();
    sifter->deepest = FLT_MAX;
    walk->length = sweeping ? query->length : query->box == NULL ? 1.0f : 0.0f;
    walk->margin = 2.0f * SET_CULL_MARGIN + PATCH_ROUNDING * (greatest_size(w3_round(from)) + patch->size);
    walk->half = v3_zero();
    sifter->radius = walk->margin + (query->box == NULL ? query->radius : 0.0f);
    for (int i = 0; i < 3 && query->box != NULL; i++) {
        const vec3 *half = &query->box->half;
        float reach = (i == 0 ? half->x : i == 1 ? half->y : half->z) + max_f(query->radius, 0.0f);
        walk->half =
            v3_along(walk->half, w3_round(w3_sizes(frame_turn_back(&patch->frame, w3_of(query->box->axes[i])))), reach);
    }
    aim_sifter(walk);
}

void amb_patch_shrink(struct patch_walk *walk, float distance, bool sweeping) {
    distance = max_f(distance, 0.0f) + walk->margin;
    if (sweeping && distance < walk->length) {
        walk->length = distance;
        aim_sifter(walk);
        walk->shrinks++;
    } else if (!sweeping && walk->sifter.round && distance < walk->sifter.radius) {
        walk->sifter.radius = distance;
        walk->shrinks++;
    }
}

static void walk_leaf(struct patch_walk *walk, uint32_t child) {
    struct tree_leaf leaf = tree_leaf_at(walk->patch->tree, child);
    uint32_t bits = walk->lanes->sift(&leaf, &walk->sifter, UINT32_MAX);
    while (bits != 0 && !walk->done) {
        uint8_t triangles[LANE_BATCH];
        int count = 0;
        for (; bits != 0 && count < LANE_BATCH; bits &= bits - 1) {
            triangles[count++] = (uint8_t)lowest_bit(bits);
        }
        uint32_t shrinks = walk->shrinks;
        walk->visit(walk, &leaf, triangles, count);
        bits = bits != 0 && walk->shrinks != shrinks ? walk->lanes->sift(&leaf, &walk->sifter, bits) : bits;
    }
}

static void walk_node(struct patch_walk *walk, const struct tree_node *node) {
    float keys[8];
    uint32_t near = walk->lanes->rank(node, &walk->sifter, keys);
    while (near != 0 && !walk->done) {
        int first = least_of(keys, near);
        uint32_t shrinks = walk->shrinks;
        if ((node->child[first] & TREE_LEAF) != 0) {
            walk_leaf(walk, node->child[first]);
        } else {
            walk_node(walk, &walk->patch->tree->nodes[node->child[first]]);
        }
        near &= ~(1U << first);
        near &= near != 0 && walk->shrinks != shrinks ? walk->lanes->rank(node, &walk->sifter, keys) : UINT32_MAX;
    }
}

void amb_patch_walk(struct patch_walk *walk, const struct lane_query *query, bool sweeping) {
    start_sifter(walk, query, sweeping);
    walk_node(walk, &walk->patch->tree->nodes[walk->patch->node]);
}

void amb_patch_walk_above(struct patch_walk *walk, const struct lane_query *query, vec3 up, float depth) {
    start_sifter(walk, query, false);
    walk->sifter.heading = w3_round(frame_turn_back(&walk->patch->frame, w3_of(v3_neg(up))));
    walk->sifter.deepest = depth + walk->margin;
    walk_node(walk, &walk->patch->tree->nodes[walk->patch->node]);
}

bool amb_patch_place(const struct patch_walk *walk, const struct tree_leaf *leaf, uint32_t triangle,
                     struct primitive placed[2]) {
    const uint8_t *index = leaf->indices + 3 * (size_t)triangle;
    const struct patch *patch = walk->patch;
    if (walk->lanes->place != NULL && !patch->is_hull &&
        walk->lanes->place(&patch->frame, &patch->scale, leaf->vertices, index, placed)) {
        return true;
    }
    wide3 exact[3];
    for (int i = 0; i < 3; i++) {
        exact[i] = frame_place_scaled(&patch->frame, patch->scale, leaf->vertices[index[i]]);
    }
    wide3 area = triangle_area(exact[0], exact[1], exact[2]);
    if (patch->inside_out) {
        wide3 second = exact[1];
        exact[1] = exact[2];
        exact[2] = second;
        area = w3_scale(area, -1.0);
    }
    wide3 normal = w3_unit(area);
    fill_triangle(&placed[0], exact, normal);
    placed[0].kind = PRIMITIVE_TRIANGLE;
    placed[0].one_sided = patch->is_hull;
    struct extent box =
        triangle_extent(placed->triangle.row[0].corner, placed->triangle.row[1].corner, placed->triangle.row[2].corner);
    if (extent_is_vast(&box)) {
        placed[0].kind = PRIMITIVE_VAST_TRIANGLE;
        fill_remainder(&placed[1], exact, normal);
    }
    return !patch->is_hull || w3_dot(normal, normal) > 0.0;
}

struct hull_question {
    const struct lane_query *segment;
    float tolerance;
    bool starts_outside, is_parted, is_crossed;
};

static void look_for_parting_face(struct patch_walk *walk, const struct tree_leaf *leaf, const uint8_t *triangles,
                                  int count) {
    struct hull_question *question = walk->user;
    for (int i = 0; i < count && !walk->done; i++) {
        struct primitive face[2];
        amb_patch_place(walk, leaf, triangles[i], face);
        vec3 normal = stored_normal(&face->triangle);
        float height = v3_dot(normal, v3_sub(question->segment->from, face->triangle.row[0].corner));
        if (height > question->tolerance) {
            question->starts_outside = true;
            question->is_parted = walk->done = height + v3_dot(normal, question->segment->along) > question->tolerance;
        }
    }
}

static void look_for_crossing(struct patch_walk *walk, const struct tree_leaf *leaf, const uint8_t *triangles,
                              int count) {
    struct hull_question *question = walk->user;
    for (int i = 0; i < count && !walk->done; i++) {
        struct primitive face[2];
        amb_patch_place(walk, leaf, triangles[i], face);
        const struct lanes *lanes = face->kind == PRIMITIVE_TRIANGLE ? amb_scalar_lanes() : amb_vast_lanes();
        struct lane_contacts found;
        question->is_crossed = walk->done =
            lanes->touch(&(const struct primitive *){face}, 1, question->segment, &found) != 0;
    }
}

// The line from a point outside to the hull's middle goes through a face that the point is in front of. Most often the
// whole segment is; if not, it is outside so long as it comes near no face.
bool amb_patch_may_hold(const struct patch *patch, const struct lanes *lanes, const struct lane_query *segment) {
    float tolerance = SET_CULL_MARGIN + PATCH_HULL_TOLERANCE * patch->size;
    struct lane_query thick = {segment->from, segment->along, tolerance, 0.0f, .box = NULL};
    struct hull_question question = {.segment = &thick, .tolerance = tolerance};
    struct patch_walk walk = patch_walk_of(patch, lanes, look_for_parting_face, &question);
    amb_patch_walk(&walk, &(struct lane_query){thick.from, v3_sub(patch->middle, thick.from), 0.0f, 0.0f, .box = NULL},
                   false);
    if (question.starts_outside && !question.is_parted) {
        walk.visit = look_for_crossing;
        amb_patch_walk(&walk, &thick, false);
    }
    return !question.starts_outside || question.is_crossed;
}
