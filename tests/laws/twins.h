// The laws that compare two plays: a world, and a twin of it that should behave alike.
#ifndef AMB_TESTS_LAWS_TWINS_H
#define AMB_TESTS_LAWS_TWINS_H

#include "play.h"

enum twin_kind {
    TWIN_ABOARD,
    TWIN_TURNED,
    TWIN_MIRRORED,
    TWIN_SCALED,
    TWIN_RATE,
    TWIN_SHIFTED, // No law, but the control: only its start is moved, by a micrometre.
    TWIN_KINDS
};

struct twin {
    enum twin_kind kind;
    struct plan plan;
    struct setting setting;
};

void make_twin(struct twin *twin, enum twin_kind kind, const struct plan *plan, uint64_t seed);

enum likeness {
    LIKENESS_UNKNOWN, // The two cannot be compared.
    LIKENESS_SAME,
    LIKENESS_TIPPED, // They part, but so does the world from itself when it is shaken by as little as the law allows.
    LIKENESS_BREACH,
};

struct comparison {
    enum likeness likeness;
    double seconds; // When they parted,
    double metres;  // and by how much in the end.
};

// `play` is the world's own.
struct comparison compare_with_twin(const struct plan *plan, const struct play *play, const struct twin *twin,
                                    uint64_t seed);

#endif
