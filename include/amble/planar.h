// Amble in 2D terms: two-component vectors, segments, polygons, circles and tiles, all in the game's own units.
// Up is against gravity, so Y may point down. Underneath is an ordinary world and level in the XY plane, in metres.
// Its errors, hook and modes are in the game's units too. The rest of the API works on the same objects: see units.h.
#ifndef AMBLE_PLANAR_H
#define AMBLE_PLANAR_H

#include <amble/commands.h>
#include <amble/level.h>
#include <amble/tiles.h>
#include <amble/units.h>

typedef struct amble_vec2 {
    float x, y;
} amble_vec2;

typedef struct amble2_world amble2_world;

// `unit` is how many of the game's units make a metre, and gravity is in those. `desc` may be NULL; its gravity is
// unused.
AMBLE_API amble2_world *amble2_world_create(amble_vec2 gravity, float unit, const amble_world_desc *desc,
                                            amble_error *error);

// Destroys its characters, bodies and tiles too.
AMBLE_API void amble2_world_destroy(amble2_world *world);

// Moves the kinematic bodies, and then the characters.
AMBLE_API amble_status amble2_world_step(amble2_world *world, float dt, amble_error *error);

AMBLE_API amble_world *amble2_world_3d(const amble2_world *world);
AMBLE_API amble_level *amble2_world_level(const amble2_world *world);

// Between the game's units and the metres of the rest of the API, as are AMBLE_TO_METRES() and AMBLE_FROM_METRES().
AMBLE_API amble_point amble2_to_point(const amble2_world *world, amble_vec2 position);
AMBLE_API amble_vec3 amble2_to_vector(const amble2_world *world, amble_vec2 vector);
AMBLE_API amble_vec2 amble2_from_point(const amble2_world *world, amble_point point);

// Bodies. Each call returns an id for amble2_move() and amble_level_remove(), or 0.

typedef struct amble2_body_desc {
    uint32_t size;
    amble_body_kind kind; // Fixed or kinematic.
    amble_vec2 position;  // Shapes are about this.
    float angle;          // Radians, from +X toward +Y.
    amble_vec2 velocity;  // Kinematic only,
    float spin;           // as is this.
    amble_vec2 surface_velocity;
    uint32_t flags; // AMBLE_BODY_ONE_WAY, _LADDER, _CLIMBABLE.
    uint32_t material;
    amble_layers layers;
    float push_limit;
    uint32_t padding;
    uint64_t id; // Of the game's choosing, or 0.
} amble2_body_desc;

static inline amble2_body_desc amble2_default_body(amble_vec2 position) {
    amble2_body_desc desc = {sizeof desc, AMBLE_BODY_FIXED, position,   0, {0, 0}, 0, {0, 0}, 0,
                             0,           {0, UINT32_MAX},  AMBLE_NONE, 0, 0};
    return desc;
}

// NULL is a fixed body at the origin. A polygon is the convex solid round its points. Segments join each point to the
// next, and have two sides and no inside.
AMBLE_API uint64_t amble2_add_box(amble2_world *world, const amble2_body_desc *desc, amble_vec2 half,
                                  amble_error *error);
AMBLE_API uint64_t amble2_add_circle(amble2_world *world, const amble2_body_desc *desc, float radius,
                                     amble_error *error);
AMBLE_API uint64_t amble2_add_polygon(amble2_world *world, const amble2_body_desc *desc, const amble_vec2 *points,
                                      uint32_t count, amble_error *error);
AMBLE_API uint64_t amble2_add_segments(amble2_world *world, const amble2_body_desc *desc, const amble_vec2 *points,
                                       uint32_t count, amble_error *error);

// Sends a kinematic body there over the next step.
AMBLE_API amble_status amble2_move(amble2_world *world, uint64_t body, amble_vec2 position, float angle,
                                   amble_error *error);

// Square tiles, row after row from the top, with the top left corner at `origin`. The world owns the map.
// There may be any number of them. Rows follow each other toward +Y, unless the world was made with gravity toward -Y.
AMBLE_API amble_tiles *amble2_add_tiles(amble2_world *world, amble_vec2 origin, float size, uint32_t columns,
                                        uint32_t rows, const amble_tile *tiles, amble_error *error);

// The same from a description, which can have kinds of tile and says itself which way its rows go. Its sizes, origin
// and conveyors are in the game's units. Its trigger tiles are sensed.
AMBLE_API amble_tiles *amble2_add_tile_map(amble2_world *world, const amble_tiles_desc *desc, amble_error *error);

// Destroys the map too.
AMBLE_API amble_status amble2_remove_tiles(amble2_world *world, amble_tiles *tiles, amble_error *error);

// Characters. In these calls a description's lengths, speeds and accelerations are in the game's units, so do not pass
// one between them and their 3D twins.

// `preset` may be NULL.
AMBLE_API amble_status amble2_character_desc_init(const amble2_world *world, amble_character_desc *desc, uint32_t size,
                                                  const char *preset, amble_error *error);

// One that is not a preset's name gives the defaults.
static inline amble_character_desc amble2_default_character(const amble2_world *world, const char *preset) {
    amble_character_desc desc;
    amble2_character_desc_init(world, &desc, sizeof desc, preset, NULL);
    return desc;
}

AMBLE_API amble_character *amble2_character_create(amble2_world *world, const amble_character_desc *desc,
                                                   amble_vec2 feet, amble_error *error);

// Set `desc->size` first.
AMBLE_API void amble2_character_describe(const amble2_world *world, const amble_character *character,
                                         amble_character_desc *desc);
AMBLE_API amble_status amble2_character_configure(const amble2_world *world, amble_character *character,
                                                  const amble_character_desc *desc, amble_error *error);

enum {
    AMBLE2_JUMP = 1 << 0,
    AMBLE2_RUN = 1 << 1,
    AMBLE2_SNEAK = 1 << 2,
    AMBLE2_CROUCH = 1 << 3,
};

// As amble_character_steer(), with the bits of the buttons that are held. `move` is at most 1 long.
// The upper sixteen bits are the intent's `buttons`: the game's own.
AMBLE_API amble_status amble2_character_steer(amble_character *character, amble_vec2 move, uint32_t buttons,
                                              amble_error *error);

typedef struct amble2_view {
    uint32_t size;
    amble_mode mode;
    amble_surface ground;
    amble_vec2 feet, centre;
    amble_vec2 velocity, carried;
    amble_vec2 up, forward;
    amble_vec2 ground_normal, wall_normal, ceiling_normal;
    float radius, height;
    amble_bool grounded, on_wall;
} amble2_view;

AMBLE_API void amble2_character_read(const amble2_world *world, const amble_character *character, amble2_view *view,
                                     uint32_t size);

static inline amble2_view amble2_character_view(const amble2_world *world, const amble_character *character) {
    amble2_view view;
    amble2_character_read(world, character, &view, sizeof view);
    return view;
}

#endif
