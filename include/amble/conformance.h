// A suite that any adapter can run, your own too. Link amble::conformance; docs/engines.md is the guide.
// It asks your code to make bodies in the engine, and then checks what the source says of them and how a character
// fares.
#ifndef AMBLE_CONFORMANCE_H
#define AMBLE_CONFORMANCE_H

#include <amble/character.h>
#include <amble/level.h>

// A body to make. Capsules and cylinders stand along Y.
typedef struct amble_specimen {
    amble_body_kind kind;
    amble_shape shape; // AMBLE_SHAPE_MESH is the triangles of `corners`, or their hull.
    amble_pose pose;
    amble_vec3 half;
    float radius, half_height;
    amble_bool hull;
    const amble_vec3 *corners; // Three for each triangle, anticlockwise from outside. They outlive the body.
    uint32_t triangle_count;
    float mass;
    amble_vec3 velocity, spin;
} amble_specimen;

// One more box for the body that was added last, or for the character's.
typedef struct amble_test_part {
    uint32_t size;
    amble_vec3 offset, half; // In the body's frame.
    float belt; // A conveyor's speed: along the body's +X on its top, in the engine's own way if it has one.
    amble_bool sensor;
    amble_bool filtered; // Hidden from characters by the least usual of the engine's filters, such as a group.
} amble_test_part;

// The engine under test. Its gravity is 9.81 toward -Y, and its friction about 0.5.
typedef struct amble_test_engine {
    uint32_t size;
    amble_bool flat; // It is 2D, in the XY plane.
    void *user;
    const amble_source *(*open)(void *user); // Makes an empty world and its adapter.
    void (*close)(void *user);
    bool (*add)(void *user, const amble_specimen *specimen); // False if the engine has no such thing.
    void (*remove_last)(void *user);
    void (*before)(void *user, float dt); // What the game does before characters step. dt may be 0.
    void (*after)(void *user, float dt);  // And after: the engine's own step.

    // Each may be NULL, and the checks that need it are then left out. `after` must look after the character's body.
    bool (*add_part)(void *user, const amble_test_part *part); // False if the engine has no such thing.
    void (*add_character)(void *user, amble_character *character);
} amble_test_engine;

typedef uint32_t amble_check_result;
enum {
    AMBLE_CHECK_PASSED = 0,
    AMBLE_CHECK_FAILED = 1,
    AMBLE_CHECK_SKIPPED = 2, // The engine lacks a shape or a kind of body.
};

typedef void amble_check_report(void *user, const char *check, amble_check_result result, const char *why);

// Returns how many checks failed. `report` may be NULL.
AMBLE_API uint32_t amble_check_conformance(const amble_test_engine *engine, amble_check_report *report, void *user);

#endif
