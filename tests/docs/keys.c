// Prints docs/keys.md, from the table of fields.
#include <amble/character_desc.h>

#include <stdio.h>
#include <string.h>

static void print_value(const amble_field *field, const amble_character_desc *desc) {
    const char *at = (const char *)desc + field->offset;
    uint32_t whole = 0;
    float numbers[2] = {0, 0};
    memcpy(&whole, at, sizeof whole);
    memcpy(numbers, at, field->type == AMBLE_FIELD_PAIR ? sizeof numbers : sizeof numbers[0]);
    if (field->type == AMBLE_FIELD_WORD) {
        printf("\"%s\"", field->words[whole]);
    } else if (field->type == AMBLE_FIELD_BOOL) {
        printf("%s", whole != 0 ? "true" : "false");
    } else if (field->type == AMBLE_FIELD_COUNT) {
        printf("%u", (unsigned)whole);
    } else if ((field->flags & AMBLE_FIELD_OPTIONAL) != 0 && numbers[0] == AMBLE_NONE) {
        printf("none");
    } else {
        printf(field->type == AMBLE_FIELD_PAIR ? "[%g, %g]" : "%g", (double)numbers[0], (double)numbers[1]);
    }
}

static void print_field(const amble_field *field, const amble_character_desc *standard) {
    printf("| `%s` | ", field->name);
    print_value(field, standard);
    printf(" | ");
    for (size_t i = 0; field->words != NULL && field->words[i] != NULL; i++) {
        printf("%s%s", i > 0 ? ", " : "", field->words[i]);
    }
    if (field->type <= AMBLE_FIELD_COUNT) {
        printf("%g to %.7g %s", (double)field->min, (double)field->max, field->unit);
    }
    printf(" | %s%s%s%s |\n", field->help, (field->flags & AMBLE_FIELD_FOR_LIFE) != 0 ? " (not live)" : "",
           (field->flags & AMBLE_FIELD_2D) != 0 ? " (2D only)" : "",
           (field->flags & AMBLE_FIELD_PLATFORMING) != 0 ? " (2D, or with `platforming`)" : "");
}

static void print_preset(const char *name, const amble_character_desc *standard) {
    amble_character_desc desc = *standard;
    amble_character_preset(&desc, name, NULL);
    printf("| `%s` |", name);
    const char *gap = " ";
    const amble_field *field;
    for (uint32_t i = 0; (field = amble_character_field(i)) != NULL; i++) {
        if (memcmp((char *)&desc + field->offset, (const char *)standard + field->offset, sizeof(float)) != 0) {
            printf("%s`%s` ", gap, field->name);
            print_value(field, &desc);
            gap = ", ";
        }
    }
    printf(" |\n");
}

int main(void) {
    const amble_character_desc standard = amble_default_character();
    puts("<!-- Written by `make docs`, from src/character/fields.c. -->\n# Keys\n\n"
         "Each is a field of `amble_character_desc` and a key of a scene's `[object.character]`. In C, *none* is\n"
         "`AMBLE_NONE`. A scene also takes `preset`, and `layer`, which is `layers` in C.");
    const amble_field *field;
    for (uint32_t i = 0; (field = amble_character_field(i)) != NULL; i++) {
        if (i == 0 || strcmp(field->group, amble_character_field(i - 1)->group) != 0) {
            printf("\n## %s\n\n| Key | Default | Range | Meaning |\n|---|---|---|---|\n", field->group);
        }
        print_field(field, &standard);
    }
    puts(
        "\n## Presets\n\nA preset is a set of defaults, which other keys override.\n\n| Preset | Changes |\n|---|---|");
    for (uint32_t i = 0; amble_preset_name(i) != NULL; i++) {
        print_preset(amble_preset_name(i), &standard);
    }
    return 0;
}
