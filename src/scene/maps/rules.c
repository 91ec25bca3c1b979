// The [[map.kind]] tables.
#include "scene/maps/map.h"

#include <string.h>

bool amb_check_patterns(struct reader *reader, const struct toml_value *patterns) {
    bool list = patterns != NULL && patterns->type == TOML_ARRAY;
    bool good = list || amb_read_text(reader, patterns, &(const char *){NULL});
    for (uint32_t i = 0; list && good && i < patterns->count; i++) {
        good = amb_read_text(reader, &patterns->items[i], &(const char *){NULL});
    }
    return good;
}

bool amb_matches_any(const struct toml_value *patterns, const char *name) {
    bool list = patterns->type == TOML_ARRAY;
    for (uint32_t i = 0; i < (list ? patterns->count : 1); i++) {
        if (g_pattern_match_simple(list ? patterns->items[i].text : patterns->text, name)) {
            return true;
        }
    }
    return false;
}

static void check_rule_values(struct reader *reader, const struct toml_value *values) {
    bool list = values->type == TOML_ARRAY;
    for (uint32_t i = 0; i < (list ? values->count : 1); i++) {
        const struct toml_value *value = list ? &values->items[i] : values;
        if (value->type != TOML_INTEGER || value->integer < 0) {
            amb_note(reader, AMBLE_INVALID, value->start, "value must be a whole number from 0, or a list of them");
        }
    }
}

static const struct tile_kind *read_rule_shape(struct map *map, const struct toml_value *table) {
    static const char *const shapes[] = {"full",
                                         "shelf",
                                         "rises_right",
                                         "rises_left",
                                         "low_rises_right",
                                         "high_rises_right",
                                         "high_rises_left",
                                         "low_rises_left",
                                         "half",
                                         NULL};
    struct reader *reader = map->reader;
    uint32_t faults = reader->fault_count;
    const struct toml_value *shape = amb_toml_find(table, "shape");
    const struct toml_value *flip = amb_toml_find(table, "flip");
    amble_tile_kind given = {0};
    if (amb_read_word(reader, flip, TAGS("x", "y", "xy"), &given.flips)) {
        given.flips = (given.flips + 1) * AMBLE_TILE_FLIP_X;
    }
    if (shape == NULL) {
        if (flip != NULL) {
            amb_note(reader, AMBLE_INVALID, flip->key_place, "flip needs a shape");
        }
        return NULL;
    }
    if (shape->type == TOML_ARRAY) {
        given.corner_count = shape->count;
        for (uint32_t i = 0; i < shape->count && i < AMBLE_MAX_TILE_CORNERS; i++) {
            double corner[2] = {0, 0};
            amb_read_doubles(reader, &shape->items[i], 2, SCENE_MAX_SIZE, corner);
            given.corners[i][0] = (float)corner[0];
            given.corners[i][1] = (float)corner[1];
        }
    } else if (amb_read_word(reader, shape, shapes, &given.shape)) {
        given.shape += AMBLE_TILE_SOLID;
    }
    struct tile_kind made;
    const char *fault = shape->type == TOML_ARRAY && (shape->count < 3 || shape->count > AMBLE_MAX_TILE_CORNERS)
                            ? "corners must be from 3 to 8 in number"
                            : amb_make_tile_kind(&made, AMBLE_TILE_SOLID, &given);
    if (fault != NULL && reader->fault_count == faults) {
        amb_note(reader, AMBLE_INVALID, shape->start, "shape's %s", fault);
    }
    return fault == NULL ? amb_arena_copy(map->scratch, &made, 1, sizeof made) : NULL;
}

static void read_rule(struct map *map, const struct toml_value *table, struct rule *rule) {
    struct reader *reader = map->reader;
    amb_check_keys(reader, table, "layer name tileset value is shape flip pace grip conveyor", NULL);
    *rule = (struct rule){.meaning.material = {1, 1}, .values = amb_toml_find(table, "value"), .place = table->start};
    amb_read_text(reader, amb_toml_find(table, "name"), &rule->name);
    amb_read_text(reader, amb_toml_find(table, "layer"), &rule->layer);
    amb_read_text(reader, amb_toml_find(table, "tileset"), &rule->tileset);
    if (rule->values != NULL) {
        check_rule_values(reader, rule->values);
    }
    struct meaning *meaning = &rule->meaning;
    meaning->shape = read_rule_shape(map, table);
    uint32_t role = meaning->shape != NULL && meaning->shape->flags != 0 ? ROLE_ONE_WAY : ROLE_SOLID;
    bool open = !amb_read_word(reader, amb_toml_find(table, "is"), amb_role_words, &role) && role == ROLE_SOLID;
    meaning->role = (enum role)role;
    bool plain = rule->name != NULL && rule->name[0] != '\0' && strpbrk(rule->name, "*?") == NULL;
    meaning->name = plain ? rule->name : amb_role_words[role];
    bool of_ground = amb_read_float(reader, amb_toml_find(table, "pace"), 0, 1e3, &meaning->material.speed);
    rule->has_grip = amb_read_float(reader, amb_toml_find(table, "grip"), 0, 1e3, &meaning->material.grip);
    of_ground |= rule->has_grip;
    of_ground |= amb_read_float(reader, amb_toml_find(table, "conveyor"), -1e5, 1e5, &meaning->conveyor);
    rule->of_ground = of_ground;
    rule->refines = open && (of_ground || meaning->shape != NULL);
    if (of_ground && role > ROLE_CLIMBABLE) {
        amb_note(reader, AMBLE_INVALID, table->start, "pace, grip and conveyor are for what can be stood on");
    }
}

void amb_read_map_rules(struct map *map, const struct toml_value *list) {
    uint32_t count = amb_read_tables(map->reader, list) ? list->count : 0;
    if (count > SCENE_MAX_PATTERNS) {
        amb_note(map->reader, AMBLE_INVALID, list->start, "a map has at most %u kinds", SCENE_MAX_PATTERNS);
        return;
    }
    map->rules = amb_arena_take(map->scratch, count, sizeof *map->rules);
    for (; map->rules != NULL && map->rule_count < count; map->rule_count++) {
        read_rule(map, &list->items[map->rule_count], &map->rules[map->rule_count]);
    }
}
