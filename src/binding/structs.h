// Written by `tests/release/api.sh record`, from the public headers: every struct of the core, and its members.
// clang-format off
#ifndef AMB_BINDING_STRUCTS_H
#define AMB_BINDING_STRUCTS_H

#define AMB_IN_amble_version(X) \
    X(amble_version, major, "uint32_t") \
    X(amble_version, minor, "uint32_t") \
    X(amble_version, patch, "uint32_t")

#define AMB_IN_amble_vec3(X) \
    X(amble_vec3, x, "float") \
    X(amble_vec3, y, "float") \
    X(amble_vec3, z, "float")

#define AMB_IN_amble_point(X) \
    X(amble_point, x, "double") \
    X(amble_point, y, "double") \
    X(amble_point, z, "double")

#define AMB_IN_amble_quat(X) \
    X(amble_quat, x, "float") \
    X(amble_quat, y, "float") \
    X(amble_quat, z, "float") \
    X(amble_quat, w, "float")

#define AMB_IN_amble_pose(X) \
    X(amble_pose, position, "amble_point") \
    X(amble_pose, rotation, "amble_quat")

#define AMB_IN_amble_bounds(X) \
    X(amble_bounds, min, "amble_point") \
    X(amble_bounds, max, "amble_point")

#define AMB_IN_amble_units(X) \
    X(amble_units, per_metre, "float") \
    X(amble_units, up, "uint32_t")

#define AMB_IN_amble_error(X) \
    X(amble_error, status, "amble_status") \
    X(amble_error, message, "char[252]")

#define AMB_IN_amble_allocator(X) \
    X(amble_allocator, allocate, "void *(*)(void *, size_t)") \
    X(amble_allocator, release, "void (*)(void *, void *)") \
    X(amble_allocator, user, "void *")

#define AMB_IN_amble_surface(X) \
    X(amble_surface, body, "uint64_t") \
    X(amble_surface, source, "uint32_t") \
    X(amble_surface, material, "uint32_t")

#define AMB_IN_amble_layers(X) \
    X(amble_layers, membership, "uint32_t") \
    X(amble_layers, mask, "uint32_t")

#define AMB_IN_amble_body(X) \
    X(amble_body, size, "uint32_t") \
    X(amble_body, kind, "amble_body_kind") \
    X(amble_body, id, "uint64_t") \
    X(amble_body, pose, "amble_pose") \
    X(amble_body, from, "amble_pose") \
    X(amble_body, layers, "amble_layers") \
    X(amble_body, flags, "uint32_t") \
    X(amble_body, material, "uint32_t") \
    X(amble_body, push_limit, "float") \
    X(amble_body, surface_velocity, "amble_vec3") \
    X(amble_body, centre_of_mass, "amble_point") \
    X(amble_body, velocity, "amble_vec3") \
    X(amble_body, spin, "amble_vec3") \
    X(amble_body, inverse_mass, "float") \
    X(amble_body, inverse_inertia, "amble_vec3[3]")

#define AMB_IN_amble_gather(X) \
    X(amble_gather, size, "uint32_t") \
    X(amble_gather, kinds, "uint32_t") \
    X(amble_gather, bounds, "amble_bounds") \
    X(amble_gather, layers, "amble_layers") \
    X(amble_gather, tag, "uint64_t") \
    X(amble_gather, dt, "float")

#define AMB_IN_amble_source(X) \
    X(amble_source, size, "uint32_t") \
    X(amble_source, user, "void *") \
    X(amble_source, gather, "void (*)(void *, const amble_gather *, amble_collector *)") \
    X(amble_source, find_body, "_Bool (*)(void *, uint64_t, float, amble_body *)") \
    X(amble_source, revision, "uint64_t (*)(void *)") \
    X(amble_source, apply_impulse, "void (*)(void *, uint64_t, amble_point, amble_vec3)") \
    X(amble_source, surface_velocity, "amble_vec3 (*)(void *, uint64_t, amble_point, amble_vec3)")

#define AMB_IN_amble_world_desc(X) \
    X(amble_world_desc, size, "uint32_t") \
    X(amble_world_desc, gravity, "amble_vec3") \
    X(amble_world_desc, max_primitives, "uint32_t") \
    X(amble_world_desc, kept_primitives, "uint32_t") \
    X(amble_world_desc, max_events, "uint32_t") \
    X(amble_world_desc, characters_meet, "amble_bool") \
    X(amble_world_desc, scalar, "amble_bool") \
    X(amble_world_desc, workers, "uint32_t") \
    X(amble_world_desc, parallel_for, "amble_parallel_for *") \
    X(amble_world_desc, parallel_for_user, "void *") \
    X(amble_world_desc, allocator, "amble_allocator")

#define AMB_IN_amble_gravity(X) \
    X(amble_gravity, pose, "amble_pose") \
    X(amble_gravity, strength, "float") \
    X(amble_gravity, radius, "float") \
    X(amble_gravity, vector, "amble_vec3") \
    X(amble_gravity, half, "amble_vec3")

#define AMB_IN_amble_water(X) \
    X(amble_water, pose, "amble_pose") \
    X(amble_water, half, "amble_vec3") \
    X(amble_water, current, "amble_vec3")

#define AMB_IN_amble_material(X) \
    X(amble_material, speed, "float") \
    X(amble_material, grip, "float")

#define AMB_IN_amble_foothold(X) \
    X(amble_foothold, at, "amble_point") \
    X(amble_foothold, surface, "amble_surface") \
    X(amble_foothold, normal, "amble_vec3")

#define AMB_IN_amble_event(X) \
    X(amble_event, type, "amble_event_type") \
    X(amble_event, value, "float") \
    X(amble_event, tick, "uint64_t") \
    X(amble_event, tag, "uint64_t") \
    X(amble_event, at, "amble_point") \
    X(amble_event, other, "amble_surface")

#define AMB_IN_amble_query(X) \
    X(amble_query, size, "uint32_t") \
    X(amble_query, skip, "uint32_t") \
    X(amble_query, origin, "amble_point") \
    X(amble_query, layers, "amble_layers") \
    X(amble_query, tag, "uint64_t") \
    X(amble_query, filter, "amble_filter *") \
    X(amble_query, filter_user, "void *") \
    X(amble_query, from, "const amble_checkpoint *") \
    X(amble_query, to, "const amble_checkpoint *") \
    X(amble_query, share, "float") \
    X(amble_query, characters, "amble_bool")

#define AMB_IN_amble_capsule(X) \
    X(amble_capsule, a, "amble_vec3") \
    X(amble_capsule, b, "amble_vec3") \
    X(amble_capsule, radius, "float")

#define AMB_IN_amble_hit(X) \
    X(amble_hit, surface, "amble_surface") \
    X(amble_hit, point, "amble_vec3") \
    X(amble_hit, normal, "amble_vec3") \
    X(amble_hit, face, "amble_vec3") \
    X(amble_hit, fraction, "float")

#define AMB_IN_amble_plane(X) \
    X(amble_plane, surface, "amble_surface") \
    X(amble_plane, point, "amble_vec3") \
    X(amble_plane, normal, "amble_vec3") \
    X(amble_plane, face, "amble_vec3") \
    X(amble_plane, depth, "float") \
    X(amble_plane, push_limit, "float") \
    X(amble_plane, push, "float")

#define AMB_IN_amble_character_desc(X) \
    X(amble_character_desc, size, "uint32_t") \
    X(amble_character_desc, kind, "uint32_t") \
    X(amble_character_desc, tag, "uint64_t") \
    X(amble_character_desc, layers, "amble_layers") \
    X(amble_character_desc, mover, "uint32_t") \
    X(amble_character_desc, plane, "uint32_t") \
    X(amble_character_desc, radius, "float") \
    X(amble_character_desc, height, "float") \
    X(amble_character_desc, skin, "float") \
    X(amble_character_desc, speed, "float") \
    X(amble_character_desc, run_speed, "float") \
    X(amble_character_desc, sneak_speed, "float") \
    X(amble_character_desc, acceleration, "float") \
    X(amble_character_desc, braking, "float") \
    X(amble_character_desc, turn_speed, "float") \
    X(amble_character_desc, max_climb, "float") \
    X(amble_character_desc, max_step, "float") \
    X(amble_character_desc, step_width, "float") \
    X(amble_character_desc, snap, "float") \
    X(amble_character_desc, perch, "float") \
    X(amble_character_desc, even_speed, "amble_bool") \
    X(amble_character_desc, jump_speed, "float") \
    X(amble_character_desc, air_acceleration, "float") \
    X(amble_character_desc, gravity_scale, "float") \
    X(amble_character_desc, fall_gravity, "float") \
    X(amble_character_desc, max_fall, "float") \
    X(amble_character_desc, coyote, "uint32_t") \
    X(amble_character_desc, jump_buffer, "uint32_t") \
    X(amble_character_desc, tick_length, "float") \
    X(amble_character_desc, air_jumps, "uint32_t") \
    X(amble_character_desc, corner_nudge, "float") \
    X(amble_character_desc, platforming, "amble_bool") \
    X(amble_character_desc, variable_jump, "float") \
    X(amble_character_desc, wall_slide, "float") \
    X(amble_character_desc, wall_jump, "float[2]") \
    X(amble_character_desc, wall_jump_lock, "float") \
    X(amble_character_desc, mass, "float") \
    X(amble_character_desc, push, "amble_bool") \
    X(amble_character_desc, push_force, "float") \
    X(amble_character_desc, push_limit, "float") \
    X(amble_character_desc, ride, "amble_bool") \
    X(amble_character_desc, inherit, "float") \
    X(amble_character_desc, inherit_time, "float") \
    X(amble_character_desc, swim_depth, "float") \
    X(amble_character_desc, stand_depth, "float") \
    X(amble_character_desc, swim_speed, "float") \
    X(amble_character_desc, dive_depth, "float") \
    X(amble_character_desc, breath, "float") \
    X(amble_character_desc, crouch_height, "float") \
    X(amble_character_desc, crouch_speed, "float") \
    X(amble_character_desc, climb_speed, "float") \
    X(amble_character_desc, mantle_height, "float") \
    X(amble_character_desc, mantle_time, "float") \
    X(amble_character_desc, careful, "amble_bool") \
    X(amble_character_desc, pogo_rest, "float") \
    X(amble_character_desc, pogo_hertz, "float") \
    X(amble_character_desc, pogo_damping, "float") \
    X(amble_character_desc, friction, "float") \
    X(amble_character_desc, stop_speed, "float") \
    X(amble_character_desc, max_ground_force, "float") \
    X(amble_character_desc, max_air_force, "float") \
    X(amble_character_desc, pogo_push_force, "float") \
    X(amble_character_desc, pogo_pull_force, "float") \
    X(amble_character_desc, air_braking, "float") \
    X(amble_character_desc, air_speed, "float") \
    X(amble_character_desc, lock_braking, "float") \
    X(amble_character_desc, dive_speed, "float") \
    X(amble_character_desc, rise_speed, "float") \
    X(amble_character_desc, floating, "amble_bool") \
    X(amble_character_desc, ledge_hang, "amble_bool") \
    X(amble_character_desc, standable, "amble_bool") \
    X(amble_character_desc, shove, "amble_bool") \
    X(amble_character_desc, shape, "amble_shape") \
    X(amble_character_desc, wall_reach, "float")

#define AMB_IN_amble_field(X) \
    X(amble_field, name, "const char *") \
    X(amble_field, unit, "const char *") \
    X(amble_field, help, "const char *") \
    X(amble_field, words, "const char *const *") \
    X(amble_field, type, "amble_field_type") \
    X(amble_field, flags, "uint32_t") \
    X(amble_field, offset, "uint32_t") \
    X(amble_field, min, "float") \
    X(amble_field, max, "float") \
    X(amble_field, standard, "float") \
    X(amble_field, group, "const char *")

#define AMB_IN_amble_intent(X) \
    X(amble_intent, size, "uint32_t") \
    X(amble_intent, move, "amble_vec3") \
    X(amble_intent, face, "amble_vec3") \
    X(amble_intent, jump, "amble_bool") \
    X(amble_intent, run, "amble_bool") \
    X(amble_intent, sneak, "amble_bool") \
    X(amble_intent, crouch, "amble_bool") \
    X(amble_intent, buttons, "uint32_t")

#define AMB_IN_amble_view(X) \
    X(amble_view, size, "uint32_t") \
    X(amble_view, mode, "amble_mode") \
    X(amble_view, tag, "uint64_t") \
    X(amble_view, ticks, "uint64_t") \
    X(amble_view, feet, "amble_point") \
    X(amble_view, centre, "amble_point") \
    X(amble_view, ground, "amble_surface") \
    X(amble_view, velocity, "amble_vec3") \
    X(amble_view, carried, "amble_vec3") \
    X(amble_view, up, "amble_vec3") \
    X(amble_view, forward, "amble_vec3") \
    X(amble_view, ground_normal, "amble_vec3") \
    X(amble_view, wall_normal, "amble_vec3") \
    X(amble_view, ceiling_normal, "amble_vec3") \
    X(amble_view, yaw, "float") \
    X(amble_view, grounded, "amble_bool") \
    X(amble_view, sliding, "amble_bool") \
    X(amble_view, on_wall, "amble_bool") \
    X(amble_view, crushed, "amble_bool") \
    X(amble_view, crouching, "amble_bool") \
    X(amble_view, radius, "float") \
    X(amble_view, height, "float") \
    X(amble_view, clearance, "float") \
    X(amble_view, rotation, "amble_quat") \
    X(amble_view, dropped_touches, "uint32_t") \
    X(amble_view, own_mode, "uint32_t") \
    X(amble_view, dash_left, "float")

#define AMB_IN_amble_gait(X) \
    X(amble_gait, size, "uint32_t") \
    X(amble_gait, speed, "float") \
    X(amble_gait, vertical_speed, "float") \
    X(amble_gait, stride_phase, "float") \
    X(amble_gait, landing, "float") \
    X(amble_gait, step_offset, "float") \
    X(amble_gait, water_depth, "float") \
    X(amble_gait, swim_phase, "float") \
    X(amble_gait, breath, "float") \
    X(amble_gait, max_breath, "float") \
    X(amble_gait, sit_progress, "float") \
    X(amble_gait, moving, "amble_bool") \
    X(amble_gait, running, "amble_bool") \
    X(amble_gait, can_run, "amble_bool") \
    X(amble_gait, sneaking, "amble_bool") \
    X(amble_gait, floating, "amble_bool") \
    X(amble_gait, on_seat, "amble_bool") \
    X(amble_gait, held, "amble_bool") \
    X(amble_gait, too_steep, "amble_bool") \
    X(amble_gait, ground_drop, "float")

#define AMB_IN_amble_touch(X) \
    X(amble_touch, at, "amble_point") \
    X(amble_touch, surface, "amble_surface") \
    X(amble_touch, normal, "amble_vec3") \
    X(amble_touch, impulse, "float")

#define AMB_IN_amble_state(X) \
    X(amble_state, opaque, "uint64_t[64]")

#define AMB_IN_amble_tick(X) \
    X(amble_tick, size, "uint32_t") \
    X(amble_tick, dt, "float") \
    X(amble_tick, tag, "uint64_t") \
    X(amble_tick, feet, "amble_point") \
    X(amble_tick, grip, "amble_point") \
    X(amble_tick, desc, "const amble_character_desc *") \
    X(amble_tick, data, "void *") \
    X(amble_tick, mode, "amble_mode") \
    X(amble_tick, up, "amble_vec3") \
    X(amble_tick, forward, "amble_vec3") \
    X(amble_tick, ground_normal, "amble_vec3") \
    X(amble_tick, water_depth, "float") \
    X(amble_tick, grounded, "amble_bool") \
    X(amble_tick, gripping, "amble_bool") \
    X(amble_tick, jump, "amble_bool") \
    X(amble_tick, run, "amble_bool") \
    X(amble_tick, sneak, "amble_bool") \
    X(amble_tick, buttons, "uint32_t") \
    X(amble_tick, pressed, "uint32_t") \
    X(amble_tick, own_mode, "uint32_t") \
    X(amble_tick, velocity, "amble_vec3") \
    X(amble_tick, move, "amble_vec3") \
    X(amble_tick, speed, "float") \
    X(amble_tick, gravity, "float") \
    X(amble_tick, jump_pressed, "amble_bool") \
    X(amble_tick, crouch, "amble_bool") \
    X(amble_tick, move_up, "float") \
    X(amble_tick, carried, "amble_vec3") \
    X(amble_tick, dash_left, "float")

#define AMB_IN_amble_mode_desc(X) \
    X(amble_mode_desc, size, "uint32_t") \
    X(amble_mode_desc, number, "uint32_t") \
    X(amble_mode_desc, enter, "amble_tick_hook *") \
    X(amble_mode_desc, step, "amble_tick_hook *") \
    X(amble_mode_desc, exit, "amble_tick_hook *") \
    X(amble_mode_desc, user, "void *")

#define AMB_IN_amble_condition(X) \
    X(amble_condition, size, "uint32_t") \
    X(amble_condition, pace, "float") \
    X(amble_condition, breath, "float") \
    X(amble_condition, max_climb, "float") \
    X(amble_condition, stroke_drag, "amble_vec3") \
    X(amble_condition, sneaking, "amble_bool") \
    X(amble_condition, spent, "amble_bool") \
    X(amble_condition, limp, "amble_bool") \
    X(amble_condition, no_eyes, "amble_bool")

#define AMB_IN_amble_mesh_desc(X) \
    X(amble_mesh_desc, size, "uint32_t") \
    X(amble_mesh_desc, vertex_stride, "uint32_t") \
    X(amble_mesh_desc, vertex_count, "uint32_t") \
    X(amble_mesh_desc, triangle_count, "uint32_t") \
    X(amble_mesh_desc, vertices, "const void *") \
    X(amble_mesh_desc, indices, "const uint32_t *") \
    X(amble_mesh_desc, materials, "const uint32_t *")

#define AMB_IN_amble_body_desc(X) \
    X(amble_body_desc, size, "uint32_t") \
    X(amble_body_desc, kind, "amble_body_kind") \
    X(amble_body_desc, pose, "amble_pose") \
    X(amble_body_desc, shape, "amble_shape") \
    X(amble_body_desc, offset, "amble_vec3") \
    X(amble_body_desc, half, "amble_vec3") \
    X(amble_body_desc, radius, "float") \
    X(amble_body_desc, half_height, "float") \
    X(amble_body_desc, axis, "amble_vec3") \
    X(amble_body_desc, scale, "amble_vec3") \
    X(amble_body_desc, flags, "uint32_t") \
    X(amble_body_desc, layers, "amble_layers") \
    X(amble_body_desc, material, "uint32_t") \
    X(amble_body_desc, push_limit, "float") \
    X(amble_body_desc, surface_velocity, "amble_vec3") \
    X(amble_body_desc, velocity, "amble_vec3") \
    X(amble_body_desc, spin, "amble_vec3") \
    X(amble_body_desc, mesh, "amble_mesh *") \
    X(amble_body_desc, user, "void *") \
    X(amble_body_desc, id, "uint64_t")

#define AMB_IN_amble_motion(X) \
    X(amble_motion, pose, "amble_pose") \
    X(amble_motion, from, "amble_pose") \
    X(amble_motion, target, "amble_pose") \
    X(amble_motion, velocity, "amble_vec3") \
    X(amble_motion, spin, "amble_vec3") \
    X(amble_motion, has_target, "amble_bool")

#define AMB_IN_amble_tile_kind(X) \
    X(amble_tile_kind, shape, "uint32_t") \
    X(amble_tile_kind, flips, "uint32_t") \
    X(amble_tile_kind, flags, "uint32_t") \
    X(amble_tile_kind, trigger, "amble_bool") \
    X(amble_tile_kind, material, "uint32_t") \
    X(amble_tile_kind, conveyor, "float") \
    X(amble_tile_kind, corner_count, "uint32_t") \
    X(amble_tile_kind, corners, "float[8][2]")

#define AMB_IN_amble_tiles_desc(X) \
    X(amble_tiles_desc, size, "uint32_t") \
    X(amble_tiles_desc, columns, "uint32_t") \
    X(amble_tiles_desc, rows, "uint32_t") \
    X(amble_tiles_desc, y_down, "amble_bool") \
    X(amble_tiles_desc, width, "float") \
    X(amble_tiles_desc, height, "float") \
    X(amble_tiles_desc, origin, "amble_point") \
    X(amble_tiles_desc, tiles, "const amble_tile *") \
    X(amble_tiles_desc, layers, "amble_layers") \
    X(amble_tiles_desc, allocator, "amble_allocator") \
    X(amble_tiles_desc, kinds, "const amble_tile_kind *") \
    X(amble_tiles_desc, kind_count, "uint32_t") \
    X(amble_tiles_desc, kind_size, "uint32_t")

#define AMB_IN_amble_camera(X) \
    X(amble_camera, size, "uint32_t") \
    X(amble_camera, pivot_height, "float") \
    X(amble_camera, eye_height, "float") \
    X(amble_camera, side_share, "float") \
    X(amble_camera, min_side, "float") \
    X(amble_camera, max_side, "float") \
    X(amble_camera, min_distance, "float") \
    X(amble_camera, max_distance, "float") \
    X(amble_camera, min_pitch, "float") \
    X(amble_camera, max_pitch, "float") \
    X(amble_camera, clearance, "float") \
    X(amble_camera, ease_time, "float") \
    X(amble_camera, settle_time, "float") \
    X(amble_camera, settle_delay, "float") \
    X(amble_camera, locked, "amble_bool") \
    X(amble_camera, pitch, "float") \
    X(amble_camera, distance, "float") \
    X(amble_camera, first_person, "amble_bool") \
    X(amble_camera, heading, "amble_vec3") \
    X(amble_camera, vertical, "amble_vec3") \
    X(amble_camera, reach, "float") \
    X(amble_camera, idle, "float") \
    X(amble_camera, lowered, "float") \
    X(amble_camera, forward, "amble_vec3") \
    X(amble_camera, up, "amble_vec3") \
    X(amble_camera, right, "amble_vec3") \
    X(amble_camera, position, "amble_point")

#define AMB_IN_amble_posture(X) \
    X(amble_posture, size, "uint32_t") \
    X(amble_posture, mode, "amble_mode") \
    X(amble_posture, tag, "uint64_t") \
    X(amble_posture, frame, "amble_surface") \
    X(amble_posture, feet, "amble_point") \
    X(amble_posture, up, "amble_vec3") \
    X(amble_posture, forward, "amble_vec3") \
    X(amble_posture, velocity, "amble_vec3") \
    X(amble_posture, vertical_speed, "float") \
    X(amble_posture, stride_phase, "float") \
    X(amble_posture, swim_phase, "float") \
    X(amble_posture, sit_progress, "float") \
    X(amble_posture, landing, "float") \
    X(amble_posture, step_offset, "float") \
    X(amble_posture, water_depth, "float") \
    X(amble_posture, dash_left, "float") \
    X(amble_posture, own_mode, "uint32_t") \
    X(amble_posture, grounded, "amble_bool") \
    X(amble_posture, crouching, "amble_bool") \
    X(amble_posture, running, "amble_bool") \
    X(amble_posture, sneaking, "amble_bool") \
    X(amble_posture, on_seat, "amble_bool")

#define AMB_IN_amble_reach_view(X) \
    X(amble_reach_view, size, "uint32_t") \
    X(amble_reach_view, places, "uint32_t") \
    X(amble_reach_view, marks, "uint32_t") \
    X(amble_reach_view, waiting, "uint32_t") \
    X(amble_reach_view, ticks, "uint64_t") \
    X(amble_reach_view, area, "double") \
    X(amble_reach_view, cell, "float") \
    X(amble_reach_view, finished, "amble_bool")

#define AMB_IN_amble_reach_move(X) \
    X(amble_reach_move, intents, "const amble_intent *") \
    X(amble_reach_move, count, "uint32_t")

#define AMB_IN_amble_reach_path(X) \
    X(amble_reach_path, bounds, "amble_bounds") \
    X(amble_reach_path, period, "double")

#define AMB_IN_amble_reach_desc(X) \
    X(amble_reach_desc, size, "uint32_t") \
    X(amble_reach_desc, cell, "float") \
    X(amble_reach_desc, effort, "uint32_t") \
    X(amble_reach_desc, max_places, "uint32_t") \
    X(amble_reach_desc, workers, "uint32_t") \
    X(amble_reach_desc, move_count, "uint32_t") \
    X(amble_reach_desc, parallel_for, "amble_parallel_for *") \
    X(amble_reach_desc, parallel_for_user, "void *") \
    X(amble_reach_desc, progress, "amble_reach_progress *") \
    X(amble_reach_desc, progress_user, "void *") \
    X(amble_reach_desc, moves, "const amble_reach_move *") \
    X(amble_reach_desc, allocator, "amble_allocator") \
    X(amble_reach_desc, dt, "float") \
    X(amble_reach_desc, until, "uint32_t") \
    X(amble_reach_desc, bounds, "amble_bounds") \
    X(amble_reach_desc, goal_count, "uint32_t") \
    X(amble_reach_desc, path_count, "uint32_t") \
    X(amble_reach_desc, goals, "const amble_bounds *") \
    X(amble_reach_desc, judge, "amble_reach_judge *") \
    X(amble_reach_desc, paths, "const amble_reach_path *") \
    X(amble_reach_desc, clock, "amble_reach_clock *") \
    X(amble_reach_desc, worlds, "const amble_world *const *") \
    X(amble_reach_desc, user, "void *")

#define AMB_IN_amble_place(X) \
    X(amble_place, size, "uint32_t") \
    X(amble_place, kind, "uint32_t") \
    X(amble_place, at, "amble_point") \
    X(amble_place, vehicle, "amble_surface") \
    X(amble_place, up, "amble_vec3") \
    X(amble_place, ticks, "uint32_t") \
    X(amble_place, trap, "uint32_t")

#define AMB_IN_amble_mark(X) \
    X(amble_mark, size, "uint32_t") \
    X(amble_mark, kind, "uint32_t") \
    X(amble_mark, from, "amble_point") \
    X(amble_mark, to, "amble_point") \
    X(amble_mark, first, "uint32_t") \
    X(amble_mark, last, "uint32_t") \
    X(amble_mark, area, "double")

#define AMB_IN_amble_obstacle(X) \
    X(amble_obstacle, x, "double") \
    X(amble_obstacle, z, "double") \
    X(amble_obstacle, radius, "float") \
    X(amble_obstacle, height, "float")

#define AMB_IN_amble_terrain_desc(X) \
    X(amble_terrain_desc, size, "uint32_t") \
    X(amble_terrain_desc, cell, "float") \
    X(amble_terrain_desc, height, "amble_height_function *") \
    X(amble_terrain_desc, material, "amble_material_function *") \
    X(amble_terrain_desc, user, "void *") \
    X(amble_terrain_desc, samples, "const float *") \
    X(amble_terrain_desc, columns, "uint32_t") \
    X(amble_terrain_desc, rows, "uint32_t") \
    X(amble_terrain_desc, origin, "amble_point") \
    X(amble_terrain_desc, obstacles, "const amble_obstacle *") \
    X(amble_terrain_desc, obstacle_count, "uint32_t") \
    X(amble_terrain_desc, layers, "amble_layers") \
    X(amble_terrain_desc, allocator, "amble_allocator") \
    X(amble_terrain_desc, units, "amble_units") \
    X(amble_terrain_desc, bed, "amble_height_function *") \
    X(amble_terrain_desc, surface, "amble_height_function *")

#define AMB_IN_amble_vec2(X) \
    X(amble_vec2, x, "float") \
    X(amble_vec2, y, "float")

#define AMB_IN_amble2_body_desc(X) \
    X(amble2_body_desc, size, "uint32_t") \
    X(amble2_body_desc, kind, "amble_body_kind") \
    X(amble2_body_desc, position, "amble_vec2") \
    X(amble2_body_desc, angle, "float") \
    X(amble2_body_desc, velocity, "amble_vec2") \
    X(amble2_body_desc, spin, "float") \
    X(amble2_body_desc, surface_velocity, "amble_vec2") \
    X(amble2_body_desc, flags, "uint32_t") \
    X(amble2_body_desc, material, "uint32_t") \
    X(amble2_body_desc, layers, "amble_layers") \
    X(amble2_body_desc, push_limit, "float") \
    X(amble2_body_desc, id, "uint64_t")

#define AMB_IN_amble2_view(X) \
    X(amble2_view, size, "uint32_t") \
    X(amble2_view, mode, "amble_mode") \
    X(amble2_view, ground, "amble_surface") \
    X(amble2_view, feet, "amble_vec2") \
    X(amble2_view, centre, "amble_vec2") \
    X(amble2_view, velocity, "amble_vec2") \
    X(amble2_view, carried, "amble_vec2") \
    X(amble2_view, up, "amble_vec2") \
    X(amble2_view, forward, "amble_vec2") \
    X(amble2_view, ground_normal, "amble_vec2") \
    X(amble2_view, wall_normal, "amble_vec2") \
    X(amble2_view, ceiling_normal, "amble_vec2") \
    X(amble2_view, radius, "float") \
    X(amble2_view, height, "float") \
    X(amble2_view, grounded, "amble_bool") \
    X(amble2_view, on_wall, "amble_bool")

#define AMB_IN_amble_member(X) \
    X(amble_member, name, "const char *") \
    X(amble_member, type, "const char *") \
    X(amble_member, offset, "uint32_t") \
    X(amble_member, bytes, "uint32_t")

#define AMB_IN_amble_layout(X) \
    X(amble_layout, name, "const char *") \
    X(amble_layout, members, "const amble_member *") \
    X(amble_layout, member_count, "uint32_t") \
    X(amble_layout, bytes, "uint32_t") \
    X(amble_layout, alignment, "uint32_t")

#define AMB_IN_amble_jump_arc(X) \
    X(amble_jump_arc, height, "float") \
    X(amble_jump_arc, reach, "float") \
    X(amble_jump_arc, seconds, "float")

#define AMB_IN_amble_drive(X) \
    X(amble_drive, size, "uint32_t") \
    X(amble_drive, force, "float") \
    X(amble_drive, foothold, "amble_foothold") \
    X(amble_drive, push, "float") \
    X(amble_drive, pull, "float") \
    X(amble_drive, weight, "float") \
    X(amble_drive, given, "float") \
    X(amble_drive, rotation, "amble_quat") \
    X(amble_drive, corner_count, "uint32_t") \
    X(amble_drive, triangle_count, "uint32_t") \
    X(amble_drive, corners, "const amble_vec3 *") \
    X(amble_drive, indices, "const uint32_t *")

#define AMB_STRUCTS(X) \
    X(amble_version) \
    X(amble_vec3) \
    X(amble_point) \
    X(amble_quat) \
    X(amble_pose) \
    X(amble_bounds) \
    X(amble_units) \
    X(amble_error) \
    X(amble_allocator) \
    X(amble_surface) \
    X(amble_layers) \
    X(amble_body) \
    X(amble_gather) \
    X(amble_source) \
    X(amble_world_desc) \
    X(amble_gravity) \
    X(amble_water) \
    X(amble_material) \
    X(amble_foothold) \
    X(amble_event) \
    X(amble_query) \
    X(amble_capsule) \
    X(amble_hit) \
    X(amble_plane) \
    X(amble_character_desc) \
    X(amble_field) \
    X(amble_intent) \
    X(amble_view) \
    X(amble_gait) \
    X(amble_touch) \
    X(amble_state) \
    X(amble_tick) \
    X(amble_mode_desc) \
    X(amble_condition) \
    X(amble_mesh_desc) \
    X(amble_body_desc) \
    X(amble_motion) \
    X(amble_tile_kind) \
    X(amble_tiles_desc) \
    X(amble_camera) \
    X(amble_posture) \
    X(amble_reach_view) \
    X(amble_reach_move) \
    X(amble_reach_path) \
    X(amble_reach_desc) \
    X(amble_place) \
    X(amble_mark) \
    X(amble_obstacle) \
    X(amble_terrain_desc) \
    X(amble_vec2) \
    X(amble2_body_desc) \
    X(amble2_view) \
    X(amble_member) \
    X(amble_layout) \
    X(amble_jump_arc) \
    X(amble_drive)

#endif
