// Reading values from a tree. In XML every number is text.
#include "scene/maps/map.h"

#include <math.h>
#include <string.h>

const struct node *amb_node_find(const struct node *table, const char *key) {
    for (uint32_t i = 0; table != NULL && table->type >= NODE_TABLE && i < table->count; i++) {
        if (strcmp(table->items[i].key, key) == 0) {
            return table->items[i].type != NODE_NULL ? &table->items[i] : NULL;
        }
    }
    return NULL;
}

const struct node *amb_node_needed(struct map *map, const struct node *table, const char *key) {
    const struct node *node = amb_node_find(table, key);
    if (node == NULL) {
        amb_map_refuse(map, table, "\"%s\" is missing", key);
    }
    return node;
}

const char *amb_node_text(struct map *map, const struct node *table, const char *key) {
    const struct node *node = amb_node_find(table, key);
    if (node != NULL && node->type != NODE_TEXT) {
        amb_map_refuse(map, node, "%s must be text", key);
    }
    return node != NULL && node->type == NODE_TEXT ? node->text : "";
}

double amb_node_value(struct map *map, const struct node *node, double min, double max) {
    double number = node != NULL && node->type == NODE_NUMBER ? node->number : (double)NAN;
    if (node != NULL && node->type == NODE_TEXT) {
        char *end = NULL;
        number = g_ascii_strtod(node->text, &end);
        number = end != node->text && end[strspn(end, " \t\r\n")] == '\0' ? number : (double)NAN;
    }
    if (number >= min && number <= max) {
        return number;
    }
    if (node != NULL) {
        amb_map_refuse(map, node, "%.200s must be a number from %.10g to %.10g", node->key, min, max);
    }
    return fmax(min, 0);
}

uint32_t amb_node_whole(struct map *map, const struct node *node, uint32_t most) {
    double number = amb_node_value(map, node, 0, most);
    if (number != floor(number)) {
        amb_map_refuse(map, node, "%.200s must be a whole number", node->key);
    }
    return (uint32_t)number;
}

double amb_node_number(struct map *map, const struct node *table, const char *key, double standard) {
    const struct node *node = amb_node_find(table, key);
    return node != NULL ? amb_node_value(map, node, -MAP_MAX_PIXELS, MAP_MAX_PIXELS) : standard;
}

struct node_walk amb_node_walk(struct map *map, const struct node *table, const char *key, const char *const *tags) {
    if (table != NULL && table->type == NODE_ELEMENT) {
        return (struct node_walk){table->items, table->items + table->count, tags};
    }
    const struct node *list = amb_node_find(table, key);
    if (list != NULL && list->type == NODE_LIST) {
        return (struct node_walk){list->items, list->items + list->count, NULL};
    }
    if (list != NULL) {
        amb_map_refuse(map, list, "%s must be a list; if the file is old, save it again with a newer editor", key);
    }
    return (struct node_walk){0};
}

const struct node *amb_node_next(const struct map *map, struct node_walk *walk) {
    while (walk->next != walk->end && !map->failed) {
        const struct node *node = walk->next++;
        if (walk->tags == NULL || (node->type == NODE_ELEMENT && g_strv_contains(walk->tags, node->key))) {
            return node;
        }
    }
    return NULL;
}
