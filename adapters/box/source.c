// An adapter's life, and its source.
#include "box.h"

#include <float.h>
#include <stdlib.h>

static void visit_near(const amble_bounds *bounds, struct box_visit *visit) {
    const struct box_adapter *adapter = visit->adapter;
    adapter->engine->visit(bounds, visit);
    for (uint32_t i = 0; i < adapter->hidden.count; i++) {
        uint64_t shape = adapter->hidden.items[i].id;
        amble_bounds box = adapter->engine->body(shape) != 0 ? adapter->engine->bounds(shape) : *bounds;
        if (adapter_bounds_meet(&box, bounds)) {
            adapter->engine->visit_hidden(shape, visit);
        }
    }
}

struct gathering {
    struct box_visit visit;
    const amble_gather *gather;
    amble_collector *collector;
    bool widened; // The search reaches past the gather's bounds.
};

static void take_shape(const struct gathering *gathering, uint64_t shape) {
    const struct box_adapter *adapter = gathering->visit.adapter;
    amble_body body = amble_default_body();
    if (!adapter->engine->read(adapter, shape, &body) ||
        (gathering->gather->kinds & (body.kind == AMBLE_BODY_FIXED ? AMBLE_GATHER_FIXED : AMBLE_GATHER_MOVING)) == 0 ||
        (body.kind == AMBLE_BODY_DYNAMIC && amb_box_character(adapter, shape) != NULL)) {
        return;
    }
    amble_bounds swept = gathering->widened ? amb_box_swept_bounds(adapter, shape, &body) : gathering->gather->bounds;
    if (adapter_bounds_meet(&swept, &gathering->gather->bounds) && adapter->engine->describe(adapter, shape, &body) &&
        amble_collect_body(gathering->collector, &body)) {
        adapter->engine->collect(adapter, shape, gathering->collector);
    }
}

static void take_unlisted_shape(struct box_visit *visit, uint64_t shape) {
    if (amb_box_find(&visit->adapter->travellers, shape) == NULL) {
        take_shape((const struct gathering *)visit, shape);
    }
}

static void gather(void *user, const amble_gather *gather, amble_collector *collector) {
    struct box_adapter *adapter = user;
    double farther = (gather->kinds & AMBLE_GATHER_MOVING) != 0 ? adapter->unlisted_travel : 0;
    struct gathering gathering = {{adapter, take_unlisted_shape}, gather, collector, farther > 0};
    amble_bounds searched = adapter_bounds_grown(gather->bounds, farther);
    visit_near(&searched, &gathering.visit);
    for (uint32_t i = 0; i < adapter->travellers.count; i++) {
        if (adapter_bounds_meet(&adapter->travellers.items[i].swept, &gather->bounds)) {
            take_shape(&gathering, adapter->travellers.items[i].id);
        }
    }
}

struct belt_search {
    struct box_visit visit;
    uint64_t id;
    amble_point at;
    amble_vec3 normal;
    uint64_t nearest; // The shape so far, and its distance and velocity.
    float distance;
    amble_vec3 velocity;
};

static void try_belt(struct box_visit *visit, uint64_t shape) {
    struct belt_search *search = (struct belt_search *)visit;
    const struct box_adapter *adapter = visit->adapter;
    amble_body body = amble_default_body();
    if (adapter->engine->body(shape) != adapter->engine->body(search->id) ||
        !adapter->engine->read(adapter, shape, &body) || (body.kind == AMBLE_BODY_FIXED && shape != search->id)) {
        return;
    }
    float distance = adapter->engine->belt(shape, search->at, search->normal, &body.surface_velocity);
    bool nearer = distance < search->distance || (distance == search->distance && shape < search->nearest);
    if (nearer && adapter->engine->describe(adapter, shape, &body)) {
        search->nearest = shape;
        search->distance = distance;
        search->velocity = body.surface_velocity;
    }
}

// The shapes of a body that can move share one id, so the one that is stood on has to be found again.
static amble_vec3 surface_velocity(void *user, uint64_t id, amble_point at, amble_vec3 normal) {
    struct belt_search search = {{user, try_belt}, id, at, normal, .distance = FLT_MAX};
    amble_bounds round = adapter_bounds_grown((amble_bounds){at, at}, BELT_REACH);
    visit_near(&round, &search.visit);
    return search.velocity;
}

static bool find_body(void *user, uint64_t id, float dt, amble_body *body) {
    const struct box_adapter *adapter = user;
    bool found = adapter->engine->read(adapter, id, body);
    // A body's first shape names it, whether or not the game has it solid.
    if (found) {
        adapter->engine->describe(adapter, id, body);
        body->pose = dt == 0 && body->kind == AMBLE_BODY_KINEMATIC ? body->from : body->pose;
    }
    return found;
}

static uint64_t revision(void *user) {
    return ((const struct box_adapter *)user)->revision;
}

void *amb_box_create(size_t size, const struct box_engine *engine, bool keep_statics, amble_error *error) {
    struct box_adapter *adapter = calloc(1, size);
    if (adapter == NULL) {
        adapter_fail(error, AMBLE_NO_MEMORY, "out of memory");
        return NULL;
    }
    adapter->engine = engine;
    adapter->source = (amble_source){
        sizeof(amble_source), 0, adapter, gather, find_body, revision, engine->apply_impulse, surface_velocity};
    adapter->revision = keep_statics;
    return adapter;
}

void amb_box_destroy(struct box_adapter *adapter) {
    if (adapter == NULL) {
        return;
    }
    for (uint32_t i = 0; i < adapter->characters.count; i++) {
        adapter->engine->destroy_body(adapter->characters.items[i].id);
    }
    adapter->engine->destroy_body(adapter->anchor);
    free(adapter->travellers.items);
    free(adapter->characters.items);
    free(adapter->hidden.items);
    free(adapter->registered.items);
    free(adapter);
}

amble_status amb_box_register_hidden(struct box_adapter *adapter, uint64_t shape, amble_error *error) {
    if (adapter->engine->body(shape) == 0) {
        return adapter_fail(error, AMBLE_NOT_FOUND, "there is no such shape");
    }
    adapter->revision += adapter->revision != 0;
    return amb_box_insert(&adapter->hidden, shape) != NULL ? AMBLE_OK
                                                           : adapter_fail(error, AMBLE_NO_MEMORY, "out of memory");
}
