// The engine's calls that Box2D and Box3D spell alike. Each adapter includes this once, after defining BOX_ADAPTER,
// BOX(name) and ENGINE(name).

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

static int count_awake(const struct box_adapter *adapter) {
    return ENGINE(World_GetAwakeBodyCount)(desc_of(adapter)->world);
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
        ENGINE(Body_GetShapes)(body_of(shape), &first, 1);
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

static void destroy_capsule(uint64_t shape) {
    if (ENGINE(Shape_IsValid)(ENGINE(LoadShapeId)(shape))) {
        ENGINE(DestroyBody)(body_of(shape));
    }
}
