// Tries the laws of motion on seeded random worlds, and exits with 1 if any is breached. docs/soak.md defines them.
//
//   laws                              a few hundred worlds, before every law
//   laws --worlds 100000              the long run, which is also `make laws WORLDS=100000`
//   laws rest height                  only these laws
//   laws aboard --kind stairs --mover pogo --list 50
//                                     only such worlds, and the first 50 breaches of each law
//   laws --show 1234 >world.toml      that seed's scene and inputs, for `amble run` or `amble play`
//   laws --show 1234 --twin           its twin's
//
// Each world is played before the soak's checker, and once more as one twin: aboard, turned, mirrored, scaled or at
// another rate. A twin that parts from its world has only been "tipped" if a slight shake of the world does as much.
// The control is a twin whose start is moved by a micrometre. It shows how often a walk is that near a limit, and its
// "breaches", which fail nothing, show how often the shakes miss that.
#include "trial.h"
#include "worlds.h"

#include "cli/commands.h"
#include "cli/options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ALL_LAWS ((1U << LAWS) - 1)

enum {
    MOVERS = 3,
};

struct request {
    uint64_t first, worlds, listed;
    uint32_t laws;
    const char *kind, *mover; // NULL is any.
    bool box;
};

struct tally {
    uint64_t tried, tipped, breaches;
    uint64_t by_kind[WORLD_KINDS], by_mover[MOVERS];
    struct text list;
};

static const char *mover_name(uint32_t mover) {
    return amble_character_field_named("mover")->words[mover];
}

static void count(struct tally *tally, const struct trial *trial, const struct finding *finding, uint64_t listed) {
    tally->tried += finding->outcome != LIKENESS_UNKNOWN;
    tally->tipped += finding->outcome == LIKENESS_TIPPED;
    if (finding->outcome != LIKENESS_BREACH) {
        return;
    }
    tally->by_kind[world_kind(trial->seed)]++;
    tally->by_mover[trial->mover]++;
    if (tally->breaches++ < listed) {
        amb_text_print(&tally->list, "  seed %-7llu %-9s%-10s%s\n", (unsigned long long)trial->seed,
                       world_kind_name(world_kind(trial->seed)), mover_name(trial->mover), finding->words);
    }
}

static void print_table(const struct tally *tallies, uint32_t laws) {
    printf("\n%-10s%7s%7s%9s |", "law", "tried", "tipped", "breaches");
    for (uint32_t kind = 0; kind < WORLD_KINDS; kind++) {
        printf(" %s", world_kind_name(kind));
    }
    printf(" | %s %s %s\n", mover_name(0), mover_name(1), mover_name(2));
    for (uint32_t law = 0; law < LAWS; law++) {
        const struct tally *tally = &tallies[law];
        if ((laws >> law & 1) == 0) {
            continue;
        }
        printf("%-10s%7llu", law_name(law), (unsigned long long)tally->tried);
        printf(law < TWIN_KINDS ? "%6.1f%%" : "       ",
               100.0 * (double)tally->tipped / greater(1, (double)tally->tried));
        printf("%9llu |", (unsigned long long)tally->breaches);
        for (uint32_t kind = 0; kind < WORLD_KINDS; kind++) {
            printf(" %*llu", (int)strlen(world_kind_name(kind)), (unsigned long long)tally->by_kind[kind]);
        }
        printf(" |");
        for (uint32_t mover = 0; mover < MOVERS; mover++) {
            printf(" %*llu", (int)strlen(mover_name(mover)), (unsigned long long)tally->by_mover[mover]);
        }
        printf("\n");
    }
}

static bool is_asked_for(const char *wanted, const char *name) {
    return wanted == NULL || strcmp(wanted, name) == 0;
}

// A run that tried nothing has shown nothing, and fails.
static int try_worlds(const struct request *request, struct trial *trial) {
    struct tally tallies[LAWS] = {0};
    for (uint64_t seed = request->first; seed < request->first + request->worlds; seed++) {
        trial_prepare(trial, seed, request->box ? AMBLE_SHAPE_BOX : AMBLE_SHAPE_CAPSULE);
        if (is_asked_for(request->kind, world_kind_name(world_kind(seed))) &&
            is_asked_for(request->mover, mover_name(trial->mover))) {
            trial_hold(trial, request->laws);
            for (uint32_t law = 0; law < LAWS; law++) {
                count(&tallies[law], trial, &trial->findings[law], request->listed);
            }
        }
    }
    uint64_t tried = 0;
    uint64_t breaches = 0;
    for (uint32_t law = 0; law < LAWS; law++) {
        bool asked = (request->laws >> law & 1) != 0;
        tried += asked ? tallies[law].tried : 0;
        breaches += asked && law != TWIN_SHIFTED ? tallies[law].breaches : 0;
        if (asked && tallies[law].list.length > 0) {
            printf("%s\n%s", law_name(law), tallies[law].list.bytes);
        }
        amb_text_release(&tallies[law].list);
    }
    print_table(tallies, request->laws);
    if (tried == 0) {
        (void)fputs("laws: no world is of that kind and mover, and before those laws\n", stderr);
        return EXIT_BAD_INPUT;
    }
    return breaches > 0 ? EXIT_FAULTS : EXIT_DONE;
}

static int show(const struct request *request, struct trial *trial, uint64_t seed, bool twin) {
    trial_prepare(trial, seed, request->box ? AMBLE_SHAPE_BOX : AMBLE_SHAPE_CAPSULE);
    trial_hold(trial, ALL_LAWS);
    const struct plan *plan = twin ? &trial->twin.plan : &trial->plan;
    printf("# Seed %llu: %s, with the %s mover; this is the %s. Its twin is \"%s\".\n# amble run FILE --ticks %u\n",
           (unsigned long long)seed, world_kind_name(world_kind(seed)), mover_name(trial->mover),
           twin ? "twin" : "world", law_name(trial->twin.kind),
           (unsigned)(trial->ticks * plan->rate / trial->plan.rate));
    for (uint32_t law = 0; law < LAWS; law++) {
        const struct finding *finding = &trial->findings[law];
        if (finding->outcome >= LIKENESS_TIPPED) {
            printf("# %s%s: %s\n", law_name(law), finding->outcome == LIKENESS_TIPPED ? " (tipped)" : "",
                   finding->words);
        }
    }
    struct text text = {0};
    plan_write(plan, twin ? &trial->twin.setting : &PLAIN_SETTING, &text);
    bool written = !text.exhausted && fputs(text.bytes, stdout) >= 0;
    amb_text_release(&text);
    return written ? EXIT_DONE : EXIT_BAD_INPUT;
}

static bool read_laws(const struct operands *names, uint32_t *laws) {
    *laws = names->count == 0 ? ALL_LAWS : 0;
    for (uint32_t i = 0; i < names->count; i++) {
        uint32_t law = 0;
        while (law < LAWS && strcmp(names->items[i], law_name(law)) != 0) {
            law++;
        }
        if (law == LAWS) {
            (void)fprintf(stderr, "laws: there is no law \"%s\"; see laws --help\n", names->items[i]);
            return false;
        }
        *laws |= 1U << law;
    }
    return true;
}

int main(int argc, char **argv) {
    static struct trial trial;
    struct request request = {.worlds = 500, .listed = 5};
    struct operands names = {calloc((size_t)argc, sizeof *names.items), 0};
    uint64_t shown = UINT64_MAX;
    bool twin = false;
    const struct argument arguments[] = {
        {"LAW", NULL, "aboard, turned, mirrored, scaled, rate, control, rest, height, readbacks, side or way_out (all)",
         .rest = &names},
        {"--worlds", "N", "how many seeds (500)", .count = &request.worlds, .min = 1, .max = 1e12},
        {"--first", "SEED", "where they start (0)", .count = &request.first, .max = 1e15},
        {"--kind", "K", "only one kind of world, as the table names it", .text = &request.kind},
        {"--mover", "M", "only kinematic, pogo or dynamic", .text = &request.mover},
        {"--box", NULL, "the characters are boxes", .flag = &request.box},
        {"--list", "N", "how many breaches of each law to list (5)", .count = &request.listed},
        {"--show", "SEED", "print that world as a scene, with what was found in it", .count = &shown, .max = 1e15},
        {"--twin", NULL, "with --show: its twin", .flag = &twin},
        {0},
    };
    int status = EXIT_BAD_INPUT;
    if (names.items != NULL &&
        parse_arguments(&(struct usage){"laws", "Tries the laws of motion on seeded random worlds.", arguments},
                        argc - 1, argv + 1, &status) &&
        read_laws(&names, &request.laws)) {
        status = shown != UINT64_MAX ? show(&request, &trial, shown, twin) : try_worlds(&request, &trial);
    }
    free(names.items);
    return status;
}
