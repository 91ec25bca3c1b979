// Finding the shapes that are under way, at a cost that owes nothing to the fixed ones.
#include "box.h"

#include <math.h>

// Box2D's shapes have no end along Z.
static double distance_between(amble_point a, amble_point b) {
    return fabs(a.x - b.x) + fabs(a.y - b.y) + (isinf(b.z) ? 0 : fabs(a.z - b.z));
}

// No point of the box goes farther than this. An angle is under four times the change in its quaternion.
static double farthest_travel(const amble_body *body, const amble_bounds *box) {
    amble_quat p = body->from.rotation;
    amble_quat q = body->pose.rotation;
    float turn = 4 * (fabsf(p.x - q.x) + fabsf(p.y - q.y) + fabsf(p.z - q.z) + fabsf(p.w - q.w));
    double arm = distance_between(body->from.position, box->min) + distance_between(box->min, box->max);
    return distance_between(body->from.position, body->pose.position) + arm * (double)turn;
}

static float loose_travel(const struct box_adapter *adapter, const amble_body *body) {
    amble_vec3 v = body->velocity;
    return body->kind == AMBLE_BODY_DYNAMIC ? (fabsf(v.x) + fabsf(v.y) + fabsf(v.z)) * adapter->dt : 0;
}

amble_bounds amb_box_swept_bounds(const struct box_adapter *adapter, uint64_t shape, const amble_body *body) {
    amble_bounds box = adapter->engine->bounds(shape);
    return adapter_bounds_grown(box, farthest_travel(body, &box) + (double)loose_travel(adapter, body));
}

struct survey {
    struct box_visit visit;
    bool exhausted;
};

static void note_traveller(struct box_visit *visit, uint64_t shape) {
    struct box_adapter *adapter = visit->adapter;
    amble_body body = amble_default_body();
    if (!adapter->engine->read(adapter, shape, &body) ||
        !(box_is_under_way(&body) || loose_travel(adapter, &body) > ADAPTER_FAST)) {
        return;
    }
    struct box_note *note = amb_box_insert(&adapter->travellers, shape);
    ((struct survey *)visit)->exhausted |= note == NULL;
    if (note != NULL) {
        note->swept = amb_box_swept_bounds(adapter, shape, &body);
    }
}

amble_status amb_box_sync(struct box_adapter *adapter, float dt, amble_error *error) {
    if (!(dt >= 0 && dt <= AMBLE_MAX_DT)) {
        return adapter_fail(error, AMBLE_INVALID, "dt must be from 0 to 1");
    }
    adapter->dt = dt;
    adapter->travellers.count = 0;
    struct survey survey = {{adapter, note_traveller}, false};
    // The engine lists only the bodies that its last step moved. On a tick when one has been made or woken since,
    // each gather looks as far round as that could go.
    bool listed = dt == 0 || adapter->engine->visit_awake(&survey.visit);
    adapter->unlisted_travel = listed ? 0 : (double)(fminf(adapter->engine->top_speed(adapter), AMBLE_MAX_SPEED) * dt);
    for (uint32_t i = adapter->hidden.count; i-- > 0;) {
        if (adapter->engine->body(adapter->hidden.items[i].id) == 0) {
            amb_box_erase(&adapter->hidden, &adapter->hidden.items[i]);
        }
    }
    return survey.exhausted ? adapter_fail(error, AMBLE_NO_MEMORY, "out of memory") : AMBLE_OK;
}
