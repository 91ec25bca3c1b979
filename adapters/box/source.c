// An adapter's life, and its source.
#include "box.h"

#include <math.h>
#include <stdlib.h>

struct gathering {
    struct box_visit visit;
    uint32_t kinds;
    amble_collector *collector;
};

static void take_shape(const struct gathering *gathering, uint64_t shape) {
    const struct box_adapter *adapter = gathering->visit.adapter;
    amble_body body = amble_default_body();
    if (adapter->engine->read(adapter, shape, &body) &&
        (gathering->kinds & (body.kind == AMBLE_BODY_FIXED ? AMBLE_GATHER_FIXED : AMBLE_GATHER_MOVING)) != 0 &&
        adapter->engine->describe(adapter, shape, &body) && amble_collect_body(gathering->collector, &body)) {
        adapter->engine->collect(adapter, shape, gathering->collector);
    }
}

static void take_settled_shape(struct box_visit *visit, uint64_t shape) {
    if (amb_box_find(&visit->adapter->travellers, shape) == NULL && amb_box_character(visit->adapter, shape) == NULL) {
        take_shape((const struct gathering *)visit, shape);
    }
}

static void gather(void *user, const amble_gather *gather, amble_collector *collector) {
    struct box_adapter *adapter = user;
    struct gathering gathering = {{adapter, take_settled_shape}, gather->kinds, collector};
    adapter->engine->visit(&gather->bounds, &gathering.visit);
    for (uint32_t i = 0; i < adapter->travellers.count; i++) {
        if (adapter_bounds_meet(&adapter->travellers.items[i].swept, &gather->bounds)) {
            take_shape(&gathering, adapter->travellers.items[i].shape);
        }
    }
}

static bool find_body(void *user, uint64_t id, float dt, amble_body *body) {
    (void)dt;
    const struct box_adapter *adapter = user;
    bool found = adapter->engine->read(adapter, id, body);
    // A body's first shape names it, solid or not.
    if (found) {
        adapter->engine->describe(adapter, id, body);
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
    adapter->source =
        (amble_source){sizeof(amble_source), 0, adapter, gather, find_body, revision, engine->apply_impulse};
    adapter->revision = keep_statics;
    return adapter;
}

void amb_box_destroy(struct box_adapter *adapter) {
    if (adapter == NULL) {
        return;
    }
    for (uint32_t i = 0; i < adapter->characters.count; i++) {
        adapter->engine->destroy_capsule(adapter->characters.items[i].shape);
    }
    free(adapter->travellers.items);
    free(adapter->characters.items);
    free(adapter->registered.items);
    free(adapter);
}

static double distance_between(amble_point a, amble_point b) {
    return fabs(a.x - b.x) + fabs(a.y - b.y) + fabs(a.z - b.z);
}

// No point of the box goes farther than this. An angle is under four times the change in its quaternion.
static double farthest_travel(const amble_body *body, const amble_bounds *box) {
    amble_quat p = body->from.rotation;
    amble_quat q = body->pose.rotation;
    float turn = 4 * (fabsf(p.x - q.x) + fabsf(p.y - q.y) + fabsf(p.z - q.z) + fabsf(p.w - q.w));
    double arm = distance_between(body->from.position, box->min) + distance_between(box->min, box->max);
    return distance_between(body->from.position, body->pose.position) + arm * (double)turn;
}

struct survey {
    struct box_visit visit;
    bool exhausted;
};

static void note_traveller(struct box_visit *visit, uint64_t shape) {
    struct box_adapter *adapter = visit->adapter;
    amble_body body = amble_default_body();
    if (!adapter->engine->read(adapter, shape, &body) || memcmp(&body.from, &body.pose, sizeof body.pose) == 0) {
        return;
    }
    amble_bounds box = adapter->engine->bounds(shape);
    double far = farthest_travel(&body, &box);
    struct box_note *note = amb_box_insert(&adapter->travellers, shape);
    ((struct survey *)visit)->exhausted |= note == NULL;
    if (note != NULL) {
        note->swept = (amble_bounds){{box.min.x - far, box.min.y - far, box.min.z - far},
                                     {box.max.x + far, box.max.y + far, box.max.z + far}};
    }
}

amble_status amb_box_sync(struct box_adapter *adapter, float dt, amble_error *error) {
    if (!(dt >= 0 && dt <= AMBLE_MAX_DT)) {
        return adapter_fail(error, AMBLE_INVALID, "dt must be from 0 to 1");
    }
    adapter->dt = dt;
    adapter->travellers.count = 0;
    struct survey survey = {{adapter, note_traveller}, false};
    // Neither engine lists its kinematic bodies, so they are picked out of all the shapes.
    if (dt > 0 && adapter->engine->count_awake(adapter) > 0) {
        const double far = AMBLE_MAX_COORDINATE;
        adapter->engine->visit(&(amble_bounds){{-far, -far, -far}, {far, far, far}}, &survey.visit);
    }
    return survey.exhausted ? adapter_fail(error, AMBLE_NO_MEMORY, "out of memory") : AMBLE_OK;
}
