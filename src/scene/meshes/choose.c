// Patterns that choose and skip a mesh file's nodes.
#include "scene/meshes/import.h"

#include <glib.h>
#include <string.h>

static bool matches_a_word(GPatternSpec *pattern, const char *name) {
    gchar **words = g_strsplit_set(name, " \t", -1);
    bool found = false;
    for (gchar **word = words; *word != NULL && !found; word++) {
        found = g_pattern_spec_match_string(pattern, *word);
    }
    g_strfreev(words);
    return found;
}

// GLib matches only valid UTF-8, and old exporters write names in other encodings.
static bool mark_matches(const struct mesh_import *import, const char *text, bool by_word, bool *marks) {
    gchar *valid = g_utf8_make_valid(text, -1);
    GPatternSpec *pattern = g_pattern_spec_new(valid);
    g_free(valid);
    bool found = false;
    for (uint32_t i = 0; i < import->node_count; i++) {
        gchar *name = g_utf8_make_valid(import->nodes[i].name, -1);
        if (by_word ? matches_a_word(pattern, name) : g_pattern_spec_match_string(pattern, name)) {
            found = marks[i] = true;
        }
        g_free(name);
    }
    g_pattern_spec_free(pattern);
    return found;
}

static void refuse_unmatched(struct mesh_import *import, const char *pattern) {
    struct nearest_name nearest = {.wanted = pattern};
    for (uint32_t i = 0; i < import->node_count; i++) {
        amb_nearest_offer(&nearest, import->nodes[i].name);
    }
    amb_mesh_refuse(import, "no node matches \"%.100s\"; the nearest name is \"%.100s\"", pattern,
                    nearest.best != NULL ? nearest.best : "");
}

// `g Stairs Rail` may be two groups or one name. Beside a `g Stairs` it is taken as one, but not in silence.
static void warn_of_groups(struct mesh_import *import, const char *pattern, const bool *marks, bool *by_word) {
    memset(by_word, 0, import->node_count * sizeof *by_word);
    mark_matches(import, pattern, true, by_word);
    for (uint32_t i = 0; i < import->node_count; i++) {
        if (by_word[i] && !marks[i] && import->nodes[i].group) {
            amb_mesh_warn(import, "\"%.100s\" matches a whole name, so it is not tried on the words of \"%.100s\"",
                          pattern, import->nodes[i].name);
            return;
        }
    }
}

// A mark covers the node's descendants too.
static bool *mark_nodes(struct mesh_import *import, const char *const *patterns, bool by_word, bool needed) {
    bool *marks = amb_mesh_take(import, import->node_count, sizeof *marks);
    bool any = false;
    for (const char *const *pattern = patterns; marks != NULL && pattern != NULL && *pattern != NULL; pattern++) {
        bool found =
            mark_matches(import, *pattern, false, marks) || (by_word && mark_matches(import, *pattern, true, marks));
        any = any || found;
        if (needed && !any && pattern[1] == NULL) {
            refuse_unmatched(import, *pattern);
        } else if (!found) {
            amb_mesh_warn(import, "no node matches \"%.100s\"", *pattern);
        }
    }
    for (uint32_t i = 0; marks != NULL && i < import->node_count; i++) {
        marks[i] = marks[i] || (import->nodes[i].parent != SCENE_NONE && marks[import->nodes[i].parent]);
    }
    bool *room = by_word && patterns != NULL ? amb_mesh_take(import, import->node_count, sizeof *room) : NULL;
    for (size_t i = 0; room != NULL && marks != NULL && patterns[i] != NULL; i++) {
        warn_of_groups(import, patterns[i], marks, room);
    }
    return import->refused ? NULL : marks;
}

bool amb_mesh_choose(struct mesh_import *import, bool by_word) {
    const bool *chosen = mark_nodes(import, import->choice->nodes, by_word, true);
    const bool *skipped = chosen != NULL ? mark_nodes(import, import->choice->skip, by_word, false) : NULL;
    for (uint32_t i = 0; skipped != NULL && i < import->node_count; i++) {
        import->nodes[i].solid = (chosen[i] || !mesh_patterns_given(import->choice->nodes)) && !skipped[i];
    }
    return skipped != NULL;
}
