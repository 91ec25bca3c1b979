// What is told about a map: its first fault, its warnings, and what each layer turned out to be.
#include "scene/maps/map.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define MAP_MESSAGE_BYTES 500

static void refuse_map(struct map *map, const struct node *node, const char *format, va_list arguments)
    AMB_PRINTF(3, 0);

// A place in any file but the reader's own goes into the message.
static void refuse_map(struct map *map, const struct node *node, const char *format, va_list arguments) {
    char message[MAP_MESSAGE_BYTES];
    (void)vsnprintf(message, sizeof message, format, arguments);
    struct node at = node != NULL ? *node : (struct node){0};
    if (map->place.line == 0 && at.file == 0) {
        amb_note(map->reader, map->status, at.place, "%s", message);
    } else if (at.place.line == 0) {
        amb_note(map->reader, map->status, map->place, "%s: %s", map->paths[at.file], message);
    } else {
        amb_note(map->reader, map->status, map->place, "%s:%u:%u: %s", map->paths[at.file], (unsigned)at.place.line,
                 (unsigned)at.place.column, message);
    }
    map->failed = true;
}

bool amb_map_refuse(struct map *map, const struct node *node, const char *format, ...) {
    if (!map->failed) {
        va_list arguments;
        va_start(arguments, format);
        refuse_map(map, node, format, arguments);
        va_end(arguments);
    }
    return false;
}

bool amb_map_unsupported(struct map *map, const struct node *node, const char *format, ...) {
    if (!map->failed) {
        va_list arguments;
        va_start(arguments, format);
        map->status = AMBLE_UNSUPPORTED;
        refuse_map(map, node, format, arguments);
        va_end(arguments);
    }
    return false;
}

bool amb_map_out_of_memory(struct map *map) {
    map->scratch->exhausted = map->scratch->exhausted || !map->failed;
    map->failed = true;
    return false;
}

void amb_map_warn(struct map *map, const char *format, ...) {
    struct map_content *content = &map->content;
    char message[MAP_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    for (uint32_t i = 0; i < content->warning_count; i++) {
        if (strcmp(content->warnings[i], message) == 0) {
            return;
        }
    }
    const char *text =
        content->warning_count + 1 < MAP_MAX_WARNINGS ? message : "there may be more warnings than these";
    text = content->warning_count < MAP_MAX_WARNINGS ? amb_arena_text(map->scratch, text, strlen(text)) : NULL;
    if (text != NULL) {
        content->warnings[content->warning_count++] = text;
    }
}

void amb_map_tally(struct map *map, const struct layer *layer, const struct meaning *meaning, uint64_t count) {
    struct map_content *content = &map->content;
    struct map_tally wanted = {layer->name, meaning->name, amb_role_words[meaning->role], 0};
    struct map_tally *tally = content->tallies;
    while (tally < content->tallies + content->tally_count &&
           (tally->name != wanted.name || tally->role != wanted.role || strcmp(tally->layer, wanted.layer) != 0)) {
        tally++;
    }
    if (tally == content->tallies + content->tally_count && content->tally_count < MAP_MAX_TALLIES) {
        content->tallies[content->tally_count++] = wanted;
    }
    if (tally < content->tallies + content->tally_count) {
        tally->count += count;
    }
}
