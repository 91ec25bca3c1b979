// What a thing in a map means: as the scene's kinds say, or failing those, as the words in its names do.
#include "scene/maps/map.h"

#include <string.h>

const char *const amb_role_words[] = {"solid", "one_way", "climbable", "trigger", "water", "nothing", NULL};

#define MEANS(word, role)                                                                                              \
    { word, ROLE_##role, {1, 1}, 0, NULL }

// Of several that fit, the first wins. docs/tiles.md lists the same words.
// clang-format off
static const struct meaning words[] = {
    MEANS("background", NOTHING), MEANS("bg", NOTHING), MEANS("decor", NOTHING), MEANS("deco", NOTHING),
    MEANS("decoration", NOTHING), MEANS("parallax", NOTHING), MEANS("shadow", NOTHING), MEANS("shading", NOTHING),
    MEANS("ladder", CLIMBABLE), MEANS("vine", CLIMBABLE), MEANS("rope", CLIMBABLE), MEANS("climbable", CLIMBABLE),
    MEANS("oneway", ONE_WAY), MEANS("jumpthrough", ONE_WAY), MEANS("jumpthru", ONE_WAY), MEANS("semisolid", ONE_WAY),
    MEANS("spike", TRIGGER), MEANS("lava", TRIGGER), MEANS("hazard", TRIGGER), MEANS("trigger", TRIGGER),
    MEANS("exit", TRIGGER), MEANS("goal", TRIGGER), MEANS("checkpoint", TRIGGER), MEANS("coin", TRIGGER),
    MEANS("water", WATER),
    {"ice", ROLE_SOLID, {1, 0.1f}, 0, NULL},
    MEANS("wall", SOLID), MEANS("ground", SOLID), MEANS("platform", SOLID), MEANS("terrain", SOLID),
    MEANS("dirt", SOLID), MEANS("stone", SOLID), MEANS("rock", SOLID), MEANS("collision", SOLID),
    MEANS("collide", SOLID), MEANS("collider", SOLID), MEANS("collidable", SOLID), MEANS("solid", SOLID),
};
// clang-format on

static const struct meaning *const plain_solid = &words[G_N_ELEMENTS(words) - 1];
static const struct meaning nothing = MEANS("nothing", NOTHING);

// The likeliest last.
static const char *const start_words[] = {"character", "spawn", "start", "hero", "player"};

void amb_add_label(struct labels *labels, const char *label) {
    if (label[0] != '\0' && labels->count < MAP_MAX_NAMES) {
        labels->items[labels->count++] = label;
    }
}

static bool is_word_edge(const char *label, const char *at) {
    return at == label || !g_ascii_isalpha(at[-1]) || !g_ascii_isalpha(*at) ||
           (g_ascii_isupper(*at) && (g_ascii_islower(at[-1]) || g_ascii_islower(at[1])));
}

// "OneWayPlatforms", "one-way 2" and "ONEWAY" all have "oneway", and "Background" has no "ground".
static bool has_word(const char *label, const char *word) {
    for (const char *start = label; *start != '\0' && start < label + SCENE_MAX_NAME_BYTES; start++) {
        const char *at = start;
        const char *letter = word;
        for (; *letter != '\0' && *at != '\0'; at++) {
            if (g_ascii_tolower(*at) == *letter) {
                letter++;
            } else if (at == start || strchr(" _-", *at) == NULL) {
                break;
            }
        }
        bool ends = is_word_edge(label, at) || (g_ascii_tolower(*at) == 's' && is_word_edge(label, at + 1));
        if (*letter == '\0' && is_word_edge(label, start) && ends) {
            return true;
        }
    }
    return false;
}

static bool labels_have(const struct labels *labels, const char *word) {
    for (uint32_t i = 0; i < labels->count; i++) {
        if (has_word(labels->items[i], word)) {
            return true;
        }
    }
    return false;
}

static const struct meaning *meaning_of_labels(const struct labels *labels) {
    for (const struct meaning *word = words; word <= plain_solid; word++) {
        if (labels_have(labels, word->name)) {
            return word->role == ROLE_SOLID && labels->not_solid ? &nothing : word;
        }
    }
    return labels->not_solid ? &nothing : NULL;
}

const struct meaning *amb_meaning_of_label(const char *label) {
    return meaning_of_labels(&(struct labels){.items = {label}, .count = 1});
}

static const struct meaning *meaning_of_layer(const struct layer *layer) {
    const struct meaning *meaning = layer->distant ? &nothing : NULL;
    for (; layer != NULL && meaning == NULL; layer = layer->group) {
        meaning = meaning_of_labels(&layer->labels);
    }
    return meaning;
}

static bool labels_match(const struct labels *labels, const char *pattern) {
    for (uint32_t i = 0; i < labels->count; i++) {
        if (g_pattern_match_simple(pattern, labels->items[i])) {
            return true;
        }
    }
    return false;
}

static bool rule_fits(const struct rule *rule, const struct thing *thing) {
    bool in_layer = rule->layer == NULL;
    for (const struct layer *layer = thing->layer; layer != NULL && !in_layer; layer = layer->group) {
        in_layer = labels_match(&layer->labels, rule->layer);
    }
    const struct toml_value *values = rule->values;
    bool has_value = values == NULL || (values->type == TOML_INTEGER && values->integer == thing->value);
    for (uint32_t i = 0; !has_value && values->type == TOML_ARRAY && i < values->count; i++) {
        has_value = values->items[i].integer == thing->value;
    }
    return in_layer && has_value && (rule->name == NULL || labels_match(&thing->labels, rule->name)) &&
           (rule->tileset == NULL || (thing->tileset != NULL && g_pattern_match_simple(rule->tileset, thing->tileset)));
}

// Plain solidity adds nothing to what a layer of ladders or shelves says.
static bool outranks(const struct meaning *own, const struct meaning *shared) {
    return own != NULL && (own->role != ROLE_SOLID || shared == NULL || shared->role == ROLE_SOLID);
}

// Spikes that a kind gives a shape are still spikes, and ice is still slippery.
static const struct meaning *refine(struct map *map, struct rule *rule, const struct meaning *word) {
    if (word == NULL || word->role > (rule->of_ground ? ROLE_CLIMBABLE : ROLE_WATER) ||
        (word->role == ROLE_SOLID && word->material.grip == 1)) {
        return &rule->meaning;
    }
    for (const struct refinement *it = rule->refinements; it != NULL; it = it->next) {
        if (it->word == word) {
            return &it->meaning;
        }
    }
    struct refinement made = {rule->meaning, word, rule->refinements};
    made.meaning.role = word->role;
    made.meaning.name = rule->meaning.name == rule->name ? rule->name : word->name;
    made.meaning.material.grip = rule->has_grip ? rule->meaning.material.grip : word->material.grip;
    struct refinement *kept = amb_arena_copy(map->scratch, &made, 1, sizeof made);
    if (kept == NULL) {
        amb_map_out_of_memory(map);
        return &rule->meaning;
    }
    rule->refinements = kept;
    return &kept->meaning;
}

const struct meaning *amb_meaning_of(struct map *map, const struct thing *thing, bool *guessed) {
    *guessed = false;
    const struct meaning *own = meaning_of_labels(&thing->labels);
    const struct meaning *shared = meaning_of_layer(thing->layer);
    for (uint32_t i = 0; i < map->rule_count; i++) {
        struct rule *rule = &map->rules[i];
        if (rule_fits(rule, thing)) {
            rule->used = true;
            return rule->refines ? refine(map, rule, outranks(own, shared) ? own : shared) : &rule->meaning;
        }
    }
    if (shared != NULL && shared->role == ROLE_NOTHING) {
        return &nothing;
    }
    if (thing->labels.dynamic) {
        amb_map_warn(map, "dynamic bodies in layer \"%.100s\" are left out", thing->layer->name);
        return &nothing;
    }
    if (outranks(own, shared)) {
        return own->role != ROLE_NOTHING ? own : &nothing;
    }
    *guessed = own == NULL;
    if (shared != NULL) {
        // Pictures among the ground are mostly its trimmings.
        return own == NULL && thing->form == THING_PICTURE && shared->role == ROLE_SOLID ? &nothing : shared;
    }
    if (thing->form == THING_CELL && !map->all_solid) {
        map->content.unnamed_layer = thing->layer->name;
        return &nothing;
    }
    return thing->form == THING_OUTLINE || thing->form == THING_CELL ? plain_solid : &nothing;
}

// Its own names count for more than its layer's.
static uint32_t rank_as_start(const struct map *map, const struct thing *thing) {
    const uint32_t count = G_N_ELEMENTS(start_words);
    uint32_t rank = 0;
    for (uint32_t i = 0; map->start != NULL && i < thing->labels.count; i++) {
        rank = rank || amb_matches_any(map->start, thing->labels.items[i]);
    }
    for (uint32_t i = 0; map->start == NULL && i < 2 * count; i++) {
        rank = labels_have(i < count ? &thing->layer->labels : &thing->labels, start_words[i % count]) ? i + 1 : rank;
    }
    return map->start != NULL || rank == 0 || meaning_of_labels(&thing->labels) == NULL ? rank : 0;
}

bool amb_offer_start(struct map *map, const struct thing *thing, struct pixel feet, double height) {
    uint32_t rank = rank_as_start(map, thing);
    if (rank > map->content.start_rank) {
        map->content.start_rank = rank;
        map->content.start = feet;
        map->content.start_height = height;
    }
    return rank > 0;
}
