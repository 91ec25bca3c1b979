// The law of no free height: a character rises only by a walkable slope, a step, a jump, a climb or a lift.
#ifndef AMB_SOAK_HEIGHT_H
#define AMB_SOAK_HEIGHT_H

#include "frame.h"

// Zeroed, it has seen nothing. Heights are in the frame.
struct height_watch {
    double apex;     // The highest that its last take-off can bring it.
    double peak;     // The highest that it has been since,
    double take_off; // and where that was.
    bool let_go;     // It left a ladder or the like, without a jump.
    double flight;   // Seconds.

    double base;      // Where it last stood on something sound, or first stood on a steep face.
    bool on_face;     // The latter.
    double face_time; // Seconds since.
    bool reported;    // For this flight or face.
};

struct verdict judge_height(struct height_watch *watch, const struct tick_seen *tick);

#endif
