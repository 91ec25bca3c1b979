// The built-in level: a source that needs no physics engine. It holds fixed and kinematic bodies.
// Any number of worlds and threads may read a level at once, while nothing changes it.
#ifndef AMBLE_LEVEL_H
#define AMBLE_LEVEL_H

#include <amble/source.h>

typedef struct amble_level amble_level;

// An empty level. NULL takes malloc and free.
AMBLE_API amble_level *amble_level_create(const amble_allocator *allocator, amble_error *error);

// A level with one fixed body, made of triangles of three corners each.
AMBLE_API amble_level *amble_level_from_triangles(const amble_vec3 *corners, uint32_t triangle_count,
                                                  amble_error *error);

// Destroys its bodies and meshes too.
AMBLE_API void amble_level_destroy(amble_level *level);

// For amble_world_add_source(). It lasts as long as the level.
AMBLE_API const amble_source *amble_level_source(const amble_level *level);

// Meshes

// A surface or a convex solid, which any number of one level's bodies may share. One that is made with a NULL level
// uses malloc and touches no level, so a loader thread can build it; then any levels may share it, and adding its body
// takes no longer than a box's. Adding and removing its bodies count as calls on the mesh.
typedef struct amble_mesh amble_mesh;

#define AMBLE_MAX_MESH_TRIANGLES 50000000u
#define AMBLE_MAX_HULL_CORNERS 4096u

typedef struct amble_mesh_desc {
    uint32_t size;
    uint32_t vertex_stride; // Bytes from one vertex to the next. 12.
    uint32_t vertex_count;
    uint32_t triangle_count;
    const void *vertices;      // Each starts with three floats.
    const uint32_t *indices;   // Three for each triangle. NULL takes the vertices three at a time.
    const uint32_t *materials; // One for each triangle. NULL takes the body's.
} amble_mesh_desc;

static inline amble_mesh_desc amble_default_mesh(void) {
    amble_mesh_desc desc = {sizeof desc, sizeof(amble_vec3), 0, 0, NULL, NULL, NULL};
    return desc;
}

// Copies the triangles, to the bit. They have two sides and no inside, and need not be welded or closed.
AMBLE_API amble_mesh *amble_mesh_create(amble_level *level, const amble_mesh_desc *desc, amble_error *error);

// The convex solid round some points, which may repeat or lie inside it. Points in one plane give a flat polygon.
AMBLE_API amble_mesh *amble_mesh_create_hull(amble_level *level, const amble_vec3 *points, uint32_t count,
                                             amble_error *error);

// Gives the mesh up. Bodies that use it keep it until the last of them is removed.
AMBLE_API void amble_mesh_destroy(amble_mesh *mesh);

// For a source of your own: hands over those of a mesh's triangles that are in reach, or its hull, in the collector's
// present frame.
AMBLE_API void amble_collect_mesh(amble_collector *collector, const amble_mesh *mesh);

// Bodies

typedef struct amble_body_desc {
    uint32_t size;
    amble_body_kind kind; // Fixed or kinematic.
    amble_pose pose;

    amble_shape shape;
    amble_vec3 offset; // Of the shape, in the body's frame. Not scaled.
    amble_vec3 half;   // {0.5, 0.5, 0.5}.
    float radius;      // 0.5.
    float half_height; // 0.5: from the middle to the centre of a cap or an end.
    amble_vec3 axis;   // {0, 1, 0}.
    amble_vec3 scale;  // {1, 1, 1}. May be negative, but not 0.

    uint32_t flags; // AMBLE_BODY_ONE_WAY, _LADDER, _CLIMBABLE.
    amble_layers layers;
    uint32_t material;
    float push_limit;            // Metres a second at which it eases a character out. AMBLE_NONE is rigid.
    amble_vec3 surface_velocity; // A conveyor's, in the world's axes.

    // Kinematic only: amble_level_step() keeps these up.
    amble_vec3 velocity;
    amble_vec3 spin; // Radians a second, about the body's origin, in the world's axes.
    uint32_t padding;

    amble_mesh *mesh;
    void *user;  // The game's own.
    uint64_t id; // One of the game's choosing, so that the order of loading cannot matter. 0 lets the level choose.
} amble_body_desc;

AMBLE_API void amble_body_desc_init(amble_body_desc *desc, uint32_t size);

// A fixed cube of one metre at the origin that meets everything.
static inline amble_body_desc amble_default_body_desc(void) {
    amble_body_desc desc;
    amble_body_desc_init(&desc, sizeof desc);
    return desc;
}

// Returns the body's id, or 0. The level's own count from 1 until a body is removed, and it gives none twice.
// The id of a removed body is AMBLE_NOT_FOUND to every call, until the game chooses it again.
AMBLE_API uint64_t amble_level_add(amble_level *level, const amble_body_desc *desc, amble_error *error);
AMBLE_API amble_status amble_level_remove(amble_level *level, uint64_t body, amble_error *error);

// Reads and changes any field but `kind` and `id`. A new pose is a teleport. `desc->size` must be set for both.
AMBLE_API amble_status amble_level_describe(const amble_level *level, uint64_t body, amble_body_desc *desc,
                                            amble_error *error);
AMBLE_API amble_status amble_level_configure(amble_level *level, uint64_t body, const amble_body_desc *desc,
                                             amble_error *error);

// Motion. None of these allocates.

// Sends a kinematic body to `pose` over the next amble_level_step(), in place of its velocity and spin.
AMBLE_API amble_status amble_level_move(amble_level *level, uint64_t body, amble_pose pose, amble_error *error);

// Puts any body at `pose` now. It takes no rider along and hits no one on the way.
AMBLE_API amble_status amble_level_teleport(amble_level *level, uint64_t body, amble_pose pose, amble_error *error);

// Gives the kinematic bodies their motion for the coming tick; call it once before each amble_world_step().
// A body that has not been sent anywhere since the last call, and has no velocity or spin, comes to rest.
AMBLE_API amble_status amble_level_step(amble_level *level, float dt, amble_error *error);

// All that changes as a body moves. Read it to draw the body or to save it; put it back to roll back.
typedef struct amble_motion {
    amble_pose pose; // Where the last step ended.
    amble_pose from; // Where it began.
    amble_pose target;
    amble_vec3 velocity;
    amble_vec3 spin;
    amble_bool has_target; // amble_level_move() was called since the last step.
    uint32_t padding;
} amble_motion;

AMBLE_API amble_status amble_level_get_motion(const amble_level *level, uint64_t body, amble_motion *motion,
                                              amble_error *error);

// Kinematic bodies only.
AMBLE_API amble_status amble_level_set_motion(amble_level *level, uint64_t body, const amble_motion *motion,
                                              amble_error *error);

#endif
