// The public calls, which differ between the two adapters only in their names. Each includes this once, after defining
// BOX_ADAPTER, BOX_DEFAULT, BOX(name) and ENGINE(name) to spell its own, and `engine`.

BOX_ADAPTER *BOX(create)(const BOX(desc) * desc, amble_error *error) {
    BOX(desc) own = BOX_DEFAULT((ENGINE(WorldId)){0});
    if (!adapter_read_sized(&own, sizeof own, ADAPTER_FIRST_SIZE(BOX(desc), user), desc) ||
        !ENGINE(World_IsValid)(own.world) || own.sub_steps < 1 || own.sub_steps > 1000) {
        adapter_fail(error, AMBLE_INVALID,
                     "start from the default description, with a world and from 1 to 1000 sub_steps");
        return NULL;
    }
    BOX_ADAPTER *adapter = amb_box_create(sizeof *adapter, &engine, own.keep_statics, error);
    if (adapter != NULL) {
        adapter->desc = own;
    }
    return adapter;
}

void BOX(destroy)(BOX_ADAPTER *adapter) {
    amb_box_destroy((struct box_adapter *)adapter);
}

const amble_source *BOX(source)(const BOX_ADAPTER *adapter) {
    return &adapter->common.source;
}

void BOX(statics_changed)(BOX_ADAPTER *adapter) {
    adapter->common.revision += adapter->common.revision != 0;
}

amble_status BOX(sync)(BOX_ADAPTER *adapter, float dt, amble_error *error) {
    return amb_box_sync(&adapter->common, dt, error);
}

amble_status BOX(register_unmasked)(BOX_ADAPTER *adapter, ENGINE(ShapeId) shape, amble_error *error) {
    return amb_box_register_hidden(&adapter->common, ENGINE(StoreShapeId)(shape), error);
}

ENGINE(ShapeId) BOX(add_character)(BOX_ADAPTER *adapter, amble_character *character, amble_error *error) {
    return ENGINE(LoadShapeId)(amb_box_add_character(&adapter->common, character, error));
}

void BOX(remove_character)(BOX_ADAPTER *adapter, amble_character *character) {
    amb_box_remove_character(&adapter->common, character);
}

amble_character *BOX(character)(const BOX_ADAPTER *adapter, ENGINE(ShapeId) shape) {
    return amb_box_character(&adapter->common, ENGINE(StoreShapeId)(shape));
}

void BOX(before_step)(BOX_ADAPTER *adapter) {
    amb_box_before_step(&adapter->common);
}

amble_status BOX(after_step)(BOX_ADAPTER *adapter, amble_error *error) {
    return amb_box_after_step(&adapter->common, error);
}
