#include "scene/names.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    COMPARED_LETTERS = 48,
};

static int compare_names(const void *left, const void *right) {
    const struct name *a = left;
    const struct name *b = right;
    int order = strcmp(a->text, b->text);
    return order != 0 ? order : (a->index > b->index) - (a->index < b->index);
}

void amb_names_sort(struct names *names) {
    if (names->count > 1) {
        qsort(names->items, names->count, sizeof *names->items, compare_names);
    }
}

uint32_t amb_names_find(const struct names *names, const char *text) {
    uint32_t low = 0;
    uint32_t high = names->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (strcmp(names->items[middle].text, text) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < names->count && strcmp(names->items[low].text, text) == 0 ? names->items[low].index : SCENE_NONE;
}

// Not tolower(), which follows the locale.
static int lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool amb_same_word(const char *a, const char *b) {
    while (*a != '\0' && lower_case(*a) == lower_case(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static uint32_t compared_length(const char *text) {
    uint32_t length = 0;
    while (length < COMPARED_LETTERS && text[length] != '\0') {
        length++;
    }
    return length;
}

// The cost of turning one name into the other. Adding or dropping a letter costs 2, as does swapping two. Changing one
// costs 3, so that "rotation" is nearer to "rotate" than to an unrelated word of its own length.
static uint32_t edit_distance(const char *a, const char *b) {
    uint32_t cost[COMPARED_LETTERS + 1][COMPARED_LETTERS + 1];
    uint32_t rows = compared_length(a);
    uint32_t columns = compared_length(b);
    for (uint32_t i = 0; i <= rows; i++) {
        for (uint32_t j = 0; j <= columns; j++) {
            cost[i][j] = 2 * (i + j);
            if (i > 0 && j > 0) {
                uint32_t changed = cost[i - 1][j - 1] + (lower_case(a[i - 1]) == lower_case(b[j - 1]) ? 0 : 3);
                cost[i][j] = least(changed, least(cost[i - 1][j], cost[i][j - 1]) + 2);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 2);
            }
        }
    }
    return cost[rows][columns];
}

void amb_nearest_offer(struct nearest_name *nearest, const char *known) {
    uint32_t distance = edit_distance(nearest->wanted, known);
    if (nearest->best == NULL || distance < nearest->distance) {
        nearest->best = known;
        nearest->distance = distance;
    }
}
