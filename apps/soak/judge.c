#include "judge.h"

const char *fault_name(enum fault_kind kind) {
    static const char *const names[FAULT_KINDS] = {"none",     "through",  "sank",        "hanging",
                                                   "floating", "blocked",  "pinned",      "cycles",
                                                   "trembles", "flickers", "free_height", "misreports"};
    return names[kind];
}

void judge_begin(struct judge *judge, const struct scenery *scenery, const struct figure *figure,
                 const struct sighting *first) {
    *judge = (struct judge){.scenery = scenery, .figure = *figure, .last = *first};
}

struct verdict judge_tick(struct judge *judge, const struct sighting *now, double dt) {
    const struct tick_seen tick = {judge->scenery, &judge->figure, &judge->last, now, &judge->frame, dt};
    frame_follow(&judge->frame, &tick);
    const struct verdict verdicts[] = {
        judge_side(&judge->side, &tick),     judge_stuck(&judge->stuck, &tick),
        judge_rest(&judge->rest, &tick),     judge_flicker(&judge->rest, &tick),
        judge_height(&judge->height, &tick), judge_readbacks(&judge->readbacks, &tick),
    };
    judge->last = *now;
    for (size_t i = 0; i < sizeof verdicts / sizeof *verdicts; i++) {
        if (verdicts[i].kind != FAULT_NONE) {
            return verdicts[i];
        }
    }
    return (struct verdict){FAULT_NONE, .object = SCENE_NONE};
}
