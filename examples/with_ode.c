// A character in an ODE world that the game owns, pushing a crate.
#include <amble/ode.h>
#include <stdio.h>

struct game {
    dWorldID world;
    dJointGroupID contacts;
    amble_ode *adapter;
};

static void collide(void *user, dGeomID a, dGeomID b) {
    const struct game *game = user;
    bool character = amble_ode_character(game->adapter, a) != NULL || amble_ode_character(game->adapter, b) != NULL;
    dContactGeom points[8];
    for (int i = dCollide(a, b, 8, points, sizeof *points); i-- > 0;) {
        dContact contact = {.surface = {.mode = dContactApprox1, .mu = character ? 0 : 0.5}, .geom = points[i]};
        dJointAttach(dJointCreateContact(game->world, game->contacts, &contact), dGeomGetBody(a), dGeomGetBody(b));
    }
}

int main(void) {
    const float dt = 1.0f / 60;
    dInitODE2(0);
    struct game game = {dWorldCreate(), dJointGroupCreate(0), NULL};
    dWorldSetGravity(game.world, 0, -9.81, 0);
    dSpaceID space = dHashSpaceCreate(NULL);
    dCreatePlane(space, 0, 1, 0, 0);
    dBodyID crate = dBodyCreate(game.world);
    dMass mass;
    dMassSetBoxTotal(&mass, 10, 0.8, 0.8, 0.8);
    dBodySetMass(crate, &mass);
    dBodySetPosition(crate, 1.5, 0.4, 0);
    dGeomSetBody(dCreateBox(space, 0.8, 0.8, 0.8), crate);

    amble_ode_desc desc = amble_default_ode(game.world, space);
    game.adapter = amble_ode_create(&desc, NULL);
    amble_ode_sync(game.adapter, 0, NULL);
    amble_world *world = amble_world_create(NULL, NULL);
    amble_world_add_source(world, amble_ode_source(game.adapter), NULL);
    amble_character *hero = amble_character_create(world, NULL, (amble_point){0, 0, 0}, NULL);
    amble_ode_add_character(game.adapter, hero, NULL);
    amble_intent intent = amble_default_intent();
    intent.move.x = 0.4f;
    amble_character_steer(hero, &intent, NULL);

    for (int tick = 0; tick < 120; tick++) {
        amble_ode_sync(game.adapter, dt, NULL);
        amble_world_step(world, dt, NULL);
        amble_ode_before_step(game.adapter);
        dSpaceCollide(space, &game, collide);
        dWorldQuickStep(game.world, (dReal)dt);
        dJointGroupEmpty(game.contacts);
        amble_ode_after_step(game.adapter, NULL);
    }
    double pushed = dBodyGetPosition(crate)[0] - 1.5;
    printf("the crate was pushed %.2f m\n", pushed);

    amble_ode_destroy(game.adapter);
    amble_world_destroy(world);
    dJointGroupDestroy(game.contacts);
    dSpaceDestroy(space);
    dWorldDestroy(game.world);
    dCloseODE();
    return pushed > 2 ? 0 : 1;
}
