// An XML or JSON file as one kind of tree. An element is a table of its attributes and then its children, keyed by
// their names, and its text has the key "".
#ifndef AMB_SCENE_MAPS_DOCUMENT_H
#define AMB_SCENE_MAPS_DOCUMENT_H

#include "scene/place.h"

#include <stddef.h>

struct map;

enum node_type {
    NODE_NULL,
    NODE_BOOL,
    NODE_NUMBER,
    NODE_TEXT,
    NODE_LIST,
    NODE_TABLE,
    NODE_ELEMENT,
};

struct node {
    const char *key; // For an item of a list, the list's.
    union {
        const struct node *items;
        const char *text;
        double number;
    };
    uint32_t count;
    struct scene_place place;
    uint16_t file; // Among the map's.
    uint16_t type;
};

// A file's root, or NULL after a fault. Each is read once. `from` is the node that names it, beside whose file it is
// looked for; or NULL for the map's own path.
const struct node *amb_map_document(struct map *map, const struct node *from, const char *name);

// Each of these takes a NULL `table`, and gives its default for a key that is missing or null. One that has a wrong
// type or is out of range is a fault.
const struct node *amb_node_find(const struct node *table, const char *key);
const char *amb_node_text(struct map *map, const struct node *table, const char *key);
double amb_node_number(struct map *map, const struct node *table, const char *key, double standard);

// Of a node itself.
double amb_node_value(struct map *map, const struct node *node, double min, double max);
uint32_t amb_node_whole(struct map *map, const struct node *node, uint32_t most);

// For a key that must be there.
const struct node *amb_node_needed(struct map *map, const struct node *table, const char *key);

// Goes through JSON's list with the key, or through those of an element's children that have one of the tags.
struct node_walk {
    const struct node *next, *end;
    const char *const *tags;
};

#define TAGS(...) ((const char *const[]){__VA_ARGS__, NULL})

struct node_walk amb_node_walk(struct map *map, const struct node *table, const char *key, const char *const *tags);

// NULL at the end, or after a fault.
const struct node *amb_node_next(const struct map *map, struct node_walk *walk);

// What a parser calls as it goes. Each returns false after a fault. A key of NULL is the list's.
struct tree_builder;
bool amb_tree_add(struct tree_builder *builder, const char *key, struct node node); // Tables and lists stay open.
bool amb_tree_close(struct tree_builder *builder);
bool amb_tree_refuse(struct tree_builder *builder, struct scene_place place, const char *message);

void amb_parse_json(struct tree_builder *builder, const char *text, size_t length);
void amb_parse_xml(struct tree_builder *builder, const char *text, size_t length);

#endif
