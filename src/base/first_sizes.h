// Where each sized struct that the library reads ended when it was first released. A program built then still passes
// that size, so a line here never changes. Fields are named, and not bytes, since pointers differ in width.
// A field that takes the place of a released `padding` gets 0 from such a program, so 0 must be its default.
#ifndef AMB_BASE_FIRST_SIZES_H
#define AMB_BASE_FIRST_SIZES_H

#include <stddef.h>

#define AMB_FIRST_END_amble2_body_desc push_limit
#define AMB_FIRST_END_amble_body inverse_inertia
#define AMB_FIRST_END_amble_body_desc user
#define AMB_FIRST_END_amble_camera position
#define AMB_FIRST_END_amble_character_desc pogo_pull_force
#define AMB_FIRST_END_amble_condition no_eyes
#define AMB_FIRST_END_amble_intent crouch
#define AMB_FIRST_END_amble_mesh_desc materials
#define AMB_FIRST_END_amble_mode_desc user
#define AMB_FIRST_END_amble_posture on_seat
#define AMB_FIRST_END_amble_query filter_user
#define AMB_FIRST_END_amble_quest to_object
#define AMB_FIRST_END_amble_reach_desc user
#define AMB_FIRST_END_amble_scene_options allocator
#define AMB_FIRST_END_amble_simulation_desc after_tick_user
#define AMB_FIRST_END_amble_source apply_impulse
#define AMB_FIRST_END_amble_terrain_desc allocator
#define AMB_FIRST_END_amble_tiles_desc allocator
#define AMB_FIRST_END_amble_world_desc allocator

#define AMB_FIRST_SIZE(type) (offsetof(type, AMB_FIRST_END_##type) + sizeof(((type *)NULL)->AMB_FIRST_END_##type))

#endif
