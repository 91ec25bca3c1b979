// A search's findings, for people and as JSON. Points are in the scene's units, and areas in square metres.
#include "files.h"
#include "math/vec.h"
#include "reach.h"
#include "scene/output_file.h"
#include "scene/text.h"

#include <amble/units.h>

enum {
    LISTED = 10,
};

static const char *const mark_names[] = {"trap", "exit", "jump", "drop", "climb", "own"};

uint32_t count_marks(const amble_reach *reach, uint32_t kind) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < amble_reach_get_view(reach).marks; i++) {
        count += amble_reach_mark(reach, i).kind == kind;
    }
    return count;
}

const char *goal_kind(const amble_scene *scene, uint32_t object) {
    const struct scene_object *it = &scene->objects[object];
    if (it->character != NULL || (it->body != NULL && it->body->kind == AMBLE_BODY_DYNAMIC)) {
        return NULL;
    }
    if (it->trigger != NULL || it->body != NULL) {
        return it->trigger != NULL ? "trigger" : "body";
    }
    return it->water == NULL && it->gravity == NULL ? "point" : NULL;
}

void mark_path(const char *folder, uint32_t kind, uint32_t number, char *path, size_t size) {
    (void)snprintf(path, size, "%s/%s%u.toml", folder, mark_names[kind], (unsigned)number);
}

static bool is_unreached(const struct reach_result *result, uint32_t object) {
    return goal_kind(result->scene, object) != NULL && amble_reach_goal(result->reach, object) == AMBLE_REACH_NONE;
}

static void print_point(const struct reach_result *result, const char *format, amble_point metres) {
    amble_point at = amble_point_from_metres(result->scene->units, metres);
    // No minus sign on what rounds to zero.
    printf(format, fabs(at.x) < 5e-4 ? 0 : at.x, fabs(at.y) < 5e-4 ? 0 : at.y, fabs(at.z) < 5e-4 ? 0 : at.z);
}

const char *area_unit(const amble_scene *scene) {
    const amble_character_desc *character = scene->objects[scene->first_character].character;
    return character->kind == AMBLE_KIND_2D && !character->floating ? "m" : "m²";
}

static void list_marks(const struct reach_result *result, uint32_t kind) {
    uint32_t number = 0;
    for (uint32_t i = 0; i < amble_reach_get_view(result->reach).marks; i++) {
        amble_mark mark = amble_reach_mark(result->reach, i);
        if (mark.kind != kind || ++number > LISTED) {
            continue;
        }
        print_point(result, kind == AMBLE_MARK_TRAP ? "trap at %.3f %.3f %.3f" : "exit at %.3f %.3f %.3f",
                    kind == AMBLE_MARK_TRAP ? mark.to : mark.from);
        if (kind == AMBLE_MARK_TRAP) {
            uint32_t place = amble_reach_place(result->reach, mark.last).kind;
            printf("%s: %.1f %s of ground, entered from ", place == AMBLE_PLACE_WATER ? ", in water" : "", mark.area,
                   area_unit(result->scene));
            print_point(result, "%.3f %.3f %.3f", mark.from);
        }
        if (result->folder != NULL) {
            char path[OUTPUT_PATH_BYTES];
            mark_path(result->folder, kind, number, path, sizeof path);
            printf("; recording %s", path);
        }
        putchar('\n');
    }
    if (number > LISTED) {
        printf("and %u more %ss; --json lists them all\n", (unsigned)number - LISTED, mark_names[kind]);
    }
}

static void list_unreached(const struct reach_result *result, const char *kind, const char *heading) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < result->scene->object_count; i++) {
        if (is_unreached(result, i) && strcmp(goal_kind(result->scene, i), kind) == 0 && ++count <= LISTED) {
            printf("%s%s", count == 1 ? heading : ", ", result->scene->objects[i].name);
        }
    }
    if (count > LISTED) {
        printf(" and %u more", (unsigned)count - LISTED);
    }
    printf("%s", count > 0 ? "\n" : "");
}

void print_reach_summary(const struct reach_result *result) {
    amble_reach_view view = amble_reach_get_view(result->reach);
    if (result->found != AMBLE_REACH_NONE) {
        printf("found a way to %s, of %u ticks\n", result->to,
               (unsigned)amble_reach_place(result->reach, result->found).ticks);
        return;
    }
    uint32_t traps = count_marks(result->reach, AMBLE_MARK_TRAP);
    uint32_t exits = count_marks(result->reach, AMBLE_MARK_EXIT);
    if (result->to == NULL) {
        list_marks(result, AMBLE_MARK_TRAP);
        list_marks(result, AMBLE_MARK_EXIT);
    }
    if (!view.finished) {
        printf("so far, reached %.1f %s of ground; traps: not known, exits: %u, links: %u\n", view.area,
               area_unit(result->scene), (unsigned)exits, (unsigned)(view.marks - exits));
        return;
    }
    if (result->to == NULL) {
        list_unreached(result, "trigger", "triggers not entered: ");
        list_unreached(result, "body", "bodies not stood on: ");
        list_unreached(result, "point", "other objects not come near: ");
    }
    printf("reached %.1f %s of ground; traps: %u, exits: %u, links: %u\n", view.area, area_unit(result->scene),
           (unsigned)traps, (unsigned)exits, (unsigned)(view.marks - traps - exits));
    if (result->to != NULL) {
        printf("found no way to %s\n", result->to);
    }
    printf("searched with cells of %g m and effort %u, in %llu ticks; a finer search may find more\n",
           (double)view.cell, (unsigned)result->effort, (unsigned long long)view.ticks);
}

// A route's intents, each with the number of ticks that it is held for.
struct intent_printer {
    amble_intent held;
    uint32_t ticks, printed;
};

static void print_held(struct intent_printer *printer) {
    const amble_intent *held = &printer->held;
    if (printer->ticks == 0) {
        return;
    }
    vec3 move = v3_plain(held->move);
    printf("%s{\"ticks\": %u, \"move\": [%.9g, %.9g, %.9g]%s%s%s}", printer->printed++ > 0 ? ", " : "",
           (unsigned)printer->ticks, (double)move.x, (double)move.y, (double)move.z,
           held->jump ? ", \"jump\": true" : "", held->run ? ", \"run\": true" : "",
           held->crouch ? ", \"crouch\": true" : "");
    printer->ticks = 0;
}

static void hear_intent(void *user, const amble_intent *intent, amble_point feet) {
    (void)feet;
    struct intent_printer *printer = user;
    if (memcmp(intent, &printer->held, sizeof *intent) != 0) {
        print_held(printer);
        printer->held = *intent;
    }
    printer->ticks++;
}

static amble_status print_link(const struct reach_result *result, const amble_mark *mark, amble_error *error) {
    printf("{\"kind\": \"%s\", ", mark_names[mark->kind]);
    print_point(result, "\"from\": [%.6f, %.6f, %.6f], ", mark->from);
    print_point(result, "\"to\": [%.6f, %.6f, %.6f], ", mark->to);
    amble_place first = amble_reach_place(result->reach, mark->first);
    bool rides = first.vehicle.body != 0 || amble_reach_place(result->reach, mark->last).vehicle.body != 0;
    printf("\"tick\": %u, \"rides\": %s, \"inputs\": [", (unsigned)first.ticks, rides ? "true" : "false");
    struct intent_printer printer = {0};
    amble_status status = amble_reach_route(result->reach, mark->first, mark->last, hear_intent, &printer, error);
    print_held(&printer);
    printf("]}");
    return status;
}

static void print_trap_or_exit(const struct reach_result *result, const amble_mark *mark, uint32_t number) {
    print_point(result, "{\"at\": [%.6f, %.6f, %.6f]", mark->kind == AMBLE_MARK_TRAP ? mark->to : mark->from);
    if (mark->kind == AMBLE_MARK_TRAP) {
        print_point(result, ", \"from\": [%.6f, %.6f, %.6f]", mark->from);
        printf(", \"area\": %.2f", mark->area);
    }
    if (result->folder != NULL) {
        char path[OUTPUT_PATH_BYTES];
        mark_path(result->folder, mark->kind, number, path, sizeof path);
        printf(", \"recording\": ");
        print_json_text(stdout, path);
    }
    putchar('}');
}

static amble_status print_marks(const struct reach_result *result, const char *name, uint32_t first_kind,
                                uint32_t last_kind, amble_error *error) {
    amble_status status = AMBLE_OK;
    uint32_t number = 0;
    printf(",\n\"%s\": [", name);
    for (uint32_t i = 0; i < amble_reach_get_view(result->reach).marks && status == AMBLE_OK; i++) {
        amble_mark mark = amble_reach_mark(result->reach, i);
        if (mark.kind < first_kind || mark.kind > last_kind) {
            continue;
        }
        printf(number++ > 0 ? ",\n  " : "\n  ");
        if (mark.kind <= AMBLE_MARK_EXIT) {
            print_trap_or_exit(result, &mark, number);
        } else {
            status = print_link(result, &mark, error);
        }
    }
    putchar(']');
    return status;
}

amble_status print_reach_json(const struct reach_result *result, amble_error *error) {
    amble_reach_view view = amble_reach_get_view(result->reach);
    printf("{\"area\": %.2f, \"cell\": %g, \"effort\": %u, \"places\": %u, \"ticks\": %llu, \"finished\": %s",
           view.area, (double)view.cell, (unsigned)result->effort, (unsigned)view.places,
           (unsigned long long)view.ticks, view.finished ? "true" : "false");
    if (result->to != NULL) {
        printf(", \"found\": %s", result->found != AMBLE_REACH_NONE ? "true" : "false");
    }
    printf(",\n\"unreached\": [");
    for (uint32_t i = 0, count = 0; i < result->scene->object_count && view.finished; i++) {
        if (is_unreached(result, i)) {
            printf("%s{\"kind\": \"%s\", \"name\": ", count++ > 0 ? ",\n  " : "\n  ", goal_kind(result->scene, i));
            print_json_text(stdout, result->scene->objects[i].name);
            print_point(result, ", \"at\": [%.6f, %.6f, %.6f]}", result->scene->objects[i].pose.position);
        }
    }
    putchar(']');
    print_marks(result, "traps", AMBLE_MARK_TRAP, AMBLE_MARK_TRAP, error);
    print_marks(result, "exits", AMBLE_MARK_EXIT, AMBLE_MARK_EXIT, error);
    amble_status status = print_marks(result, "links", AMBLE_MARK_JUMP, AMBLE_MARK_OWN, error);
    printf("}\n");
    return status;
}
