#include "trial.h"

#include "worlds.h"

#include <stdio.h>

const char *law_name(uint32_t law) {
    static const char *const names[LAWS] = {"aboard", "turned", "mirrored",  "scaled", "rate",   "control",
                                            "rest",   "height", "readbacks", "side",   "way_out"};
    return names[law];
}

static uint32_t law_broken_by(enum fault_kind kind) {
    switch (kind) {
    case FAULT_THROUGH:
    case FAULT_SANK:
        return LAW_SIDE;
    case FAULT_FREE_HEIGHT:
        return LAW_HEIGHT;
    case FAULT_MISREPORTS:
    case FAULT_FLOATING:
        return LAW_READBACKS;
    default:
        return fault_is_stuck(kind) ? LAW_WAY_OUT : LAW_REST;
    }
}

// The dynamic mover has no twin: its body starts at rest, and its contacts are its engine's.
void trial_prepare(struct trial *trial, uint64_t seed, amble_shape shape) {
    static const enum twin_kind twins[] = {TWIN_ABOARD,   TWIN_ABOARD, TWIN_ABOARD, TWIN_TURNED, TWIN_TURNED,
                                           TWIN_MIRRORED, TWIN_SCALED, TWIN_RATE,   TWIN_RATE,   TWIN_SHIFTED};
    struct dice dice = dice_seeded(seed, 0);
    enum twin_kind kind = twins[dice_bits(&dice) % (sizeof twins / sizeof *twins)];
    double odds = dice_between(&dice, 0, 1);
    trial->seed = seed;
    trial->mover = odds < 0.7 ? AMBLE_MOVER_KINEMATIC : odds < 0.92 ? AMBLE_MOVER_POGO : AMBLE_MOVER_DYNAMIC;
    make_world(&trial->plan, seed, trial->mover, shape, kind == TWIN_RATE);
    make_twin(&trial->twin, kind, &trial->plan, seed);
    trial->has_twin = trial->mover != AMBLE_MOVER_DYNAMIC && (kind != TWIN_RATE || plan_is_all_fixed(&trial->plan));
}

static void note_offences(struct trial *trial, const struct play *play) {
    for (uint32_t law = TWIN_KINDS; law < LAWS; law++) {
        trial->findings[law].outcome = LIKENESS_SAME;
    }
    for (enum fault_kind kind = FAULT_THROUGH; kind < FAULT_KINDS; kind++) {
        const struct offence *offence = &play->offences[kind];
        struct finding *finding = &trial->findings[law_broken_by(kind)];
        if (offence->tick > 0 && finding->outcome == LIKENESS_SAME) {
            finding->outcome = LIKENESS_BREACH;
            (void)snprintf(finding->words, sizeof finding->words, "walker%u: %s on tick %u%s%s",
                           (unsigned)offence->walker, fault_name(kind), (unsigned)offence->tick,
                           offence->detail != NULL ? ": " : "", offence->detail != NULL ? offence->detail : "");
        }
    }
}

void trial_hold(struct trial *trial, uint32_t laws) {
    static struct play play;
    bool judged = laws >> TWIN_KINDS != 0;
    bool compared = trial->has_twin && (laws >> trial->twin.kind & 1) != 0;
    for (uint32_t law = 0; law < LAWS; law++) {
        trial->findings[law].outcome = LIKENESS_UNKNOWN;
    }
    if (!judged && !compared) {
        return;
    }
    play_plan(&play, &trial->plan, &PLAIN_SETTING, 0, judged);
    trial->ticks = play.ticks;
    if (play.failure.status == AMBLE_UNSUPPORTED) {
        return; // This build has no engine for the dynamic mover.
    }
    if (judged) {
        note_offences(trial, &play);
    }
    if (play.failure.status != AMBLE_OK) {
        struct finding *finding = &trial->findings[judged ? LAW_WAY_OUT : trial->twin.kind];
        finding->outcome = LIKENESS_BREACH;
        (void)snprintf(finding->words, sizeof finding->words, "it failed: %s", play.failure.message);
    } else if (compared) {
        struct comparison comparison = compare_with_twin(&trial->plan, &play, &trial->twin, trial->seed);
        struct finding *finding = &trial->findings[trial->twin.kind];
        finding->outcome = comparison.likeness;
        (void)snprintf(finding->words, sizeof finding->words, "the twin parts on tick %.0f, and ends %.3f m away",
                       comparison.seconds * trial->plan.rate, comparison.metres);
    }
}
