// The engine's calls that Box2D and Box3D spell alike. Each adapter includes this once, after defining BOX_ADAPTER,
// BOX(name), ENGINE(name) and unit(), which is the engine's lengths in a metre.

#include <stdlib.h>

// How many of a body's shapes are listed without allocating, and are tried for its name.
#define FEW_SHAPES 32

struct BOX_ADAPTER {
    struct box_adapter common;
    BOX(desc) desc;
};

static const BOX(desc) * desc_of(const struct box_adapter *adapter) {
    return &((const BOX_ADAPTER *)adapter)->desc;
}

static ENGINE(BodyId) body_of(uint64_t shape) {
    return ENGINE(Shape_GetBody)(ENGINE(LoadShapeId)(shape));
}

static uint64_t stored_body(uint64_t shape) {
    return ENGINE(Shape_IsValid)(ENGINE(LoadShapeId)(shape)) ? ENGINE(StoreBodyId)(body_of(shape)) : 0;
}

static struct box_filter filter_of(ENGINE(Filter) filter) {
    return (struct box_filter){filter.categoryBits, filter.maskBits, filter.groupIndex};
}

// A query knows nothing of groups, so it lets all through to this.
static bool visit_shape(ENGINE(ShapeId) shape, void *context) {
    struct box_visit *visit = context;
    if (!ENGINE(Shape_IsSensor)(shape) &&
        box_filters_meet(filter_of(desc_of(visit->adapter)->filter), filter_of(ENGINE(Shape_GetFilter)(shape)))) {
        visit->shape(visit, ENGINE(StoreShapeId)(shape));
    }
    return true;
}

// One whose mask has come to hold a bit is found by the query.
static void visit_hidden(uint64_t shape, struct box_visit *visit) {
    if (stored_body(shape) != 0 && ENGINE(Shape_GetFilter)(ENGINE(LoadShapeId)(shape)).maskBits == 0) {
        visit_shape(ENGINE(LoadShapeId)(shape), visit);
    }
}

static bool visit_shapes_of(ENGINE(BodyId) body, struct box_visit *visit) {
    ENGINE(ShapeId) few[FEW_SHAPES];
    int count = ENGINE(Body_GetShapeCount)(body);
    ENGINE(ShapeId) *shapes = count <= FEW_SHAPES ? few : malloc((size_t)count * sizeof *shapes);
    if (shapes == NULL) {
        return false;
    }
    count = ENGINE(Body_GetShapes)(body, shapes, count);
    for (int i = 0; i < count; i++) {
        visit_shape(shapes[i], visit);
    }
    if (shapes != few) {
        free(shapes);
    }
    return true;
}

static bool visit_awake(struct box_visit *visit) {
    ENGINE(WorldId) world = desc_of(visit->adapter)->world;
    ENGINE(BodyEvents) events = ENGINE(World_GetBodyEvents)(world);
    int seen = 0;
    for (int i = 0; i < events.moveCount; i++) {
        ENGINE(BodyId) body = events.moveEvents[i].bodyId;
        if (ENGINE(Body_IsValid)(body) && ENGINE(Body_IsAwake)(body)) {
            seen += ENGINE(Body_GetType)(body) != ENGINE(_kinematicBody) || visit_shapes_of(body, visit);
        }
    }
    return seen == ENGINE(World_GetAwakeBodyCount)(world);
}

static float top_speed(const struct box_adapter *adapter) {
    return ENGINE(World_GetMaximumLinearSpeed)(desc_of(adapter)->world) / unit();
}

// A new shape goes to the front of its body's list, and a sensor must not rename the body.
static ENGINE(ShapeId) first_solid_shape(ENGINE(BodyId) body) {
    ENGINE(ShapeId) shapes[FEW_SHAPES];
    ENGINE(Body_GetShapes)(body, shapes, 1);
    int count = ENGINE(Shape_IsSensor)(shapes[0]) ? ENGINE(Body_GetShapes)(body, shapes, FEW_SHAPES) : 1;
    int first = 0;
    while (first + 1 < count && ENGINE(Shape_IsSensor)(shapes[first])) {
        first++;
    }
    return shapes[first];
}

// Fills in the kind and the id, or returns false if the shape is gone.
static bool identify(uint64_t shape, amble_body *body) {
    ENGINE(ShapeId) first = ENGINE(LoadShapeId)(shape);
    if (!ENGINE(Shape_IsValid)(first) || !ENGINE(Body_IsEnabled)(body_of(shape))) {
        return false;
    }
    ENGINE(BodyType) type = ENGINE(Body_GetType)(body_of(shape));
    if (type != ENGINE(_staticBody)) {
        body->kind = type == ENGINE(_kinematicBody) ? AMBLE_BODY_KINEMATIC : AMBLE_BODY_DYNAMIC;
        first = first_solid_shape(body_of(shape));
    }
    body->id = ENGINE(StoreShapeId)(first);
    return true;
}

static bool describe(const struct box_adapter *adapter, uint64_t shape, amble_body *body) {
    const BOX(desc) *desc = desc_of(adapter);
    return desc->describe == NULL || desc->describe(desc->user, ENGINE(LoadShapeId)(shape), body);
}

static ENGINE(BodyDef) capsule_body(void) {
    ENGINE(BodyDef) body = ENGINE(DefaultBodyDef)();
    body.type = ENGINE(_dynamicBody);
    body.gravityScale = 0;
    body.enableSleep = false;
    return body;
}

static ENGINE(ShapeDef) capsule_shape(const struct box_adapter *adapter) {
    ENGINE(ShapeDef) shape = ENGINE(DefaultShapeDef)();
    shape.filter = desc_of(adapter)->filter;
    shape.enableSensorEvents = shape.enableContactEvents = true;
    return shape;
}

static void enable_capsule(ENGINE(BodyId) body, bool solid) {
    if (solid != ENGINE(Body_IsEnabled)(body)) {
        (solid ? ENGINE(Body_Enable) : ENGINE(Body_Disable))(body);
    }
}

// The engine works the mass out afresh when the game adds a shape, such as a sensor. With no inertia it does not turn.
static void keep_mass(ENGINE(BodyId) body, float mass) {
    const ENGINE(MassData) wanted = {.mass = mass};
    ENGINE(MassData) present = ENGINE(Body_GetMassData)(body);
    if (memcmp(&present, &wanted, sizeof wanted) != 0) {
        ENGINE(Body_SetMassData)(body, wanted);
    }
}

static void destroy_body(uint64_t body) {
    if (ENGINE(Body_IsValid)(ENGINE(LoadBodyId)(body))) {
        ENGINE(DestroyBody)(ENGINE(LoadBodyId)(body));
    }
}
