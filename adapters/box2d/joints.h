// The mover and pogo joints, in a Box2D that has them.
#ifndef AMB_ADAPTERS_BOX2D_JOINTS_H
#define AMB_ADAPTERS_BOX2D_JOINTS_H

#include "../box/box.h"

#ifdef AMBLE_BOX2D_HAS_MOVER_JOINTS
void amb_box2d_join(struct box_adapter *adapter, struct box_note *note, amble_vec3 last_velocity);
void amb_box2d_unjoin(struct box_note *note);
#define BOX2D_JOINTS amb_box2d_join, amb_box2d_unjoin
#else
#define BOX2D_JOINTS NULL, NULL
#endif

#endif
