// A mover of your own from the toolkit: a drone that collides, solves, casts and clips.
#include <amble/amble.h>
#include <stdio.h>

struct drone {
    amble_point at;
    amble_vec3 velocity;
};

static amble_status fly(amble_world *world, struct drone *drone, float dt, amble_error *error) {
    const amble_capsule capsule = {{0, 0, 0}, {0, 0.4f, 0}, 0.3f};
    amble_query query = amble_default_query(drone->at);
    amble_vec3 move = {drone->velocity.x * dt, drone->velocity.y * dt, drone->velocity.z * dt};
    amble_plane planes[32];
    uint32_t count = 0;
    amble_hit hit;
    if (amble_collide(world, &query, capsule, 0.1f, dt, planes, 32, &count, error) != AMBLE_OK ||
        amble_solve_planes(move, planes, count, &move, error) != AMBLE_OK ||
        amble_cast_capsule(world, &query, capsule, move, &hit, error) != AMBLE_OK) {
        return error->status;
    }
    drone->at.x += (double)(move.x * hit.fraction);
    drone->at.y += (double)(move.y * hit.fraction);
    drone->at.z += (double)(move.z * hit.fraction);
    drone->velocity = amble_clip_velocity(drone->velocity, planes, count);
    return AMBLE_OK;
}

int main(void) {
    const amble_vec3 wall[] = {{2, -50, -50}, {2, 50, 0}, {2, -50, 50}};
    amble_level *level = amble_level_from_triangles(wall, 1, NULL);
    amble_world *world = amble_world_create(NULL, NULL);
    amble_world_add_source(world, amble_level_source(level), NULL);

    struct drone drone = {{0, 0, 0}, {4, 0, 3}};
    amble_error error = {AMBLE_OK, ""};
    for (int tick = 0; tick < 60 && error.status == AMBLE_OK; tick++) {
        fly(world, &drone, 1.0f / 60, &error);
    }
    printf("it slid along the wall to %.2f %.2f %.2f %s\n", drone.at.x, drone.at.y, drone.at.z, error.message);
    amble_world_destroy(world);
    amble_level_destroy(level);
    return drone.at.x > 1.69 && drone.at.x < 1.71 && drone.at.z > 2.99 ? 0 : 1;
}
