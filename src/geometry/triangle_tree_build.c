// Builds a triangle tree from the top, splitting by surface area over bins along the longest axis.
#include "base/error.h"
#include "base/memory.h"
#include "geometry/triangle_tree.h"

#define BUILD_BINS 12

// From here down, runs are halved as they lie, so that no input can make the tree too deep.
#define BUILD_CAREFUL_DEPTH 24

// A node with fewer triangles is not lent.
#define BUILD_LEAST_LENT 128

struct build_item {
    struct extent box;
    uint32_t triangle;
};

struct build_run {
    struct build_item *items;
    uint32_t count;
    struct extent box;
};

struct tree_builder {
    struct triangle_tree *tree;
    const amble_mesh_desc *desc;
    const amble_allocator *allocator;
    uint32_t node_capacity, word_capacity;
    double leaf_area; // Of the bounds of all its leaves so far.
};

static vec3 mesh_vertex(const amble_mesh_desc *desc, uint32_t triangle, uint32_t corner) {
    size_t place = 3 * (size_t)triangle + corner;
    size_t index = desc->indices != NULL ? desc->indices[place] : place;
    vec3 vertex;
    memcpy(&vertex, (const char *)desc->vertices + index * desc->vertex_stride, sizeof vertex);
    return vertex;
}

static float half_area(struct extent box) {
    vec3 size = v3_max(v3_sub(box.max, box.min), v3_zero());
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static struct build_run run_of(struct build_item *items, uint32_t count) {
    struct build_run run = {items, count, extent_empty()};
    for (uint32_t i = 0; i < count; i++) {
        run.box = extent_join(run.box, items[i].box);
    }
    return run;
}

struct binning {
    vec3 axis; // Scaled so that twice a centre's part along it, less `start`, is its bin.
    float start;
};

static int bin_of(const struct binning *binning, const struct build_item *item) {
    float place = v3_dot(v3_add(item->box.min, item->box.max), binning->axis) - binning->start;
    return (int)clamp_f(place, 0.0f, BUILD_BINS - 1);
}

static struct binning choose_binning(const struct build_run *run) {
    struct extent centres = extent_empty();
    for (uint32_t i = 0; i < run->count; i++) {
        vec3 centre = v3_add(run->items[i].box.min, run->items[i].box.max);
        centres = extent_join(centres, (struct extent){centre, centre});
    }
    vec3 size = v3_sub(centres.max, centres.min);
    float longest = max_f(size.x, max_f(size.y, size.z));
    vec3 axis = v3(size.x == longest, size.x != longest && size.y == longest, size.x != longest && size.y != longest);
    axis = v3_scale(axis, BUILD_BINS / max_f(longest, 1e-12f));
    return (struct binning){axis, v3_dot(centres.min, axis)};
}

// The first bin of the second half, or 0 if no split parts them.
static int choose_split(const struct build_run *run, const struct binning *binning) {
    struct extent boxes[BUILD_BINS];
    uint32_t counts[BUILD_BINS] = {0};
    for (int i = 0; i < BUILD_BINS; i++) {
        boxes[i] = extent_empty();
    }
    for (uint32_t i = 0; i < run->count; i++) {
        int bin = bin_of(binning, &run->items[i]);
        boxes[bin] = extent_join(boxes[bin], run->items[i].box);
        counts[bin]++;
    }
    float areas_from[BUILD_BINS];
    struct extent box = extent_empty();
    for (int i = BUILD_BINS - 1; i >= 0; i--) {
        box = extent_join(box, boxes[i]);
        areas_from[i] = half_area(box);
    }
    int best = 0;
    float least = FLT_MAX;
    uint32_t before = 0;
    box = extent_empty();
    for (int i = 1; i < BUILD_BINS; i++) {
        box = extent_join(box, boxes[i - 1]);
        before += counts[i - 1];
        // A leaf costs about the same however full it is.
        uint32_t leaves_before = (before + TREE_LEAF_TRIANGLES - 1) / TREE_LEAF_TRIANGLES;
        uint32_t leaves_after = (run->count - before + TREE_LEAF_TRIANGLES - 1) / TREE_LEAF_TRIANGLES;
        float cost = half_area(box) * (float)leaves_before + areas_from[i] * (float)leaves_after;
        if (before > 0 && before < run->count && cost < least) {
            least = cost;
            best = i;
        }
    }
    return best;
}

// Leaves the first half in `run`, and returns the second.
static struct build_run split_run(struct build_run *run, bool careful) {
    struct binning binning = choose_binning(run);
    int split = careful ? choose_split(run, &binning) : 0;
    uint32_t first = split == 0 ? run->count / 2 : 0;
    for (uint32_t i = 0; split != 0 && i < run->count; i++) {
        if (bin_of(&binning, &run->items[i]) < split) {
            struct build_item item = run->items[i];
            run->items[i] = run->items[first];
            run->items[first++] = item;
        }
    }
    struct build_run second = run_of(run->items + first, run->count - first);
    *run = run_of(run->items, first);
    return second;
}

static bool add_words(struct tree_builder *builder, const void *bytes, size_t size) {
    struct triangle_tree *tree = builder->tree;
    uint32_t count = (uint32_t)(size + 3) / 4;
    uint32_t *words =
        amb_grow(builder->allocator, tree->words, &builder->word_capacity, tree->word_count + count + 1, sizeof *words);
    if (words != NULL) {
        tree->words = words;
        memset(words + tree->word_count, 0, count * sizeof *words);
        memcpy(words + tree->word_count, bytes, size);
        tree->word_count += count;
    }
    return words != NULL;
}

static bool add_leaf(struct tree_builder *builder, const struct build_run *run) {
    const amble_mesh_desc *desc = builder->desc;
    builder->leaf_area += (double)half_area(run->box);
    struct leaf_header header = {0, (uint16_t)run->count};
    vec3 vertices[3 * TREE_LEAF_TRIANGLES];
    uint32_t materials[TREE_LEAF_TRIANGLES];
    uint8_t indices[3 * TREE_LEAF_TRIANGLES];
    for (uint32_t i = 0; i < 3 * run->count; i++) {
        uint32_t triangle = run->items[i / 3].triangle;
        vec3 vertex = mesh_vertex(desc, triangle, i % 3);
        uint8_t index = 0;
        while (index < header.vertex_count && memcmp(&vertices[index], &vertex, sizeof vertex) != 0) {
            index++;
        }
        vertices[index] = vertex;
        header.vertex_count = (uint16_t)(header.vertex_count + (index == header.vertex_count));
        indices[i] = index;
        materials[i / 3] = desc->materials != NULL ? desc->materials[triangle] : 0;
    }
    return add_words(builder, &header, sizeof header) &&
           add_words(builder, vertices, header.vertex_count * sizeof *vertices) &&
           add_words(builder, materials, desc->materials != NULL ? run->count * sizeof *materials : 0) &&
           add_words(builder, indices, 3 * (size_t)run->count);
}

static int split_in_four(struct build_run runs[4], int depth) {
    int count = 1;
    for (; count < 4; count++) {
        int largest = 0;
        for (int i = 1; i < count; i++) {
            largest = runs[i].count > runs[largest].count ? i : largest;
        }
        if (runs[largest].count <= TREE_LEAF_TRIANGLES) {
            break;
        }
        runs[count] = split_run(&runs[largest], depth < BUILD_CAREFUL_DEPTH);
    }
    return count;
}

static bool add_node(struct tree_builder *builder, struct build_run run, int depth) {
    struct triangle_tree *tree = builder->tree;
    struct tree_node *nodes =
        amb_grow(builder->allocator, tree->nodes, &builder->node_capacity, tree->node_count + 1, sizeof *nodes);
    if (nodes == NULL) {
        return false;
    }
    tree->nodes = nodes;
    uint32_t number = tree->node_count++;
    struct build_run runs[4] = {run};
    int count = split_in_four(runs, depth);
    double area_before = builder->leaf_area;
    struct tree_node node;
    for (int i = 0; i < 4; i++) {
        struct extent box = i < count ? runs[i].box : extent_empty();
        node.min[0][i] = box.min.x, node.min[1][i] = box.min.y, node.min[2][i] = box.min.z;
        node.max[0][i] = box.max.x, node.max[1][i] = box.max.y, node.max[2][i] = box.max.z;
        bool leaf = runs[i].count <= TREE_LEAF_TRIANGLES;
        node.child[i] = leaf ? TREE_LEAF | tree->word_count : tree->node_count;
        if (i < count && !(leaf ? add_leaf(builder, &runs[i]) : add_node(builder, runs[i], depth + 1))) {
            return false;
        }
    }
    node.grain = run.count < BUILD_LEAST_LENT ? FLT_MAX : (float)((builder->leaf_area - area_before) / run.count);
    tree->nodes[number] = node;
    return true;
}

static amble_status list_items(const amble_mesh_desc *desc, struct build_item *items, amble_error *error) {
    for (uint32_t i = 0; i < desc->triangle_count; i++) {
        items[i] = (struct build_item){extent_empty(), i};
        for (uint32_t corner = 0; corner < 3; corner++) {
            uint32_t index = desc->indices != NULL ? desc->indices[3 * (size_t)i + corner] : 3 * i + corner;
            if (index >= desc->vertex_count) {
                return amb_fail(error, AMBLE_INVALID, "triangle %u uses vertex %u, but there are only %u", (unsigned)i,
                                (unsigned)index, (unsigned)desc->vertex_count);
            }
            vec3 vertex = mesh_vertex(desc, i, corner);
            if (!point_in_range(w3_of(vertex))) {
                return amb_fail(error, AMBLE_INVALID, "vertex %u is not finite, or is out of range", (unsigned)index);
            }
            items[i].box = extent_join(items[i].box, (struct extent){vertex, vertex});
        }
    }
    return AMBLE_OK;
}

// Gives back the room that doubling left over. If it cannot, the larger block does as well.
static void *trimmed(const amble_allocator *allocator, void *block, size_t count, size_t item_size) {
    void *smaller = amb_allocate(allocator, count, item_size);
    if (smaller == NULL) {
        return block;
    }
    memcpy(smaller, block, count * item_size);
    amb_release(allocator, block);
    return smaller;
}

amble_status amb_triangle_tree_build(struct triangle_tree *tree, const amble_mesh_desc *desc,
                                     const amble_allocator *allocator, amble_error *error) {
    *tree = (struct triangle_tree){.has_materials = desc->materials != NULL};
    struct build_item *items = amb_allocate(allocator, desc->triangle_count, sizeof *items);
    if (items == NULL) {
        return amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the mesh");
    }
    amble_status status = list_items(desc, items, error);
    if (status == AMBLE_OK) {
        struct tree_builder builder = {tree, desc, allocator, 0, 0, 0.0};
        struct build_run all = run_of(items, desc->triangle_count);
        tree->box = all.box;
        status = add_node(&builder, all, 0) ? AMBLE_OK : amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the mesh");
    }
    amb_release(allocator, items);
    if (status != AMBLE_OK) {
        amb_triangle_tree_release(tree, allocator);
        return status;
    }
    tree->nodes = trimmed(allocator, tree->nodes, tree->node_count, sizeof *tree->nodes);
    tree->words = trimmed(allocator, tree->words, tree->word_count, sizeof *tree->words);
    return AMBLE_OK;
}

void amb_triangle_tree_release(struct triangle_tree *tree, const amble_allocator *allocator) {
    amb_release(allocator, tree->nodes);
    amb_release(allocator, tree->words);
    *tree = (struct triangle_tree){0};
}
