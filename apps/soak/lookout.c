#include "lookout.h"

static const amble_pose *read_poses(const struct lookout *lookout) {
    const struct scenery *scenery = lookout->scenery;
    amble_pose *poses = lookout->poses + amble_simulation_get_view(lookout->simulation).tick % 2 * scenery->part_count;
    poses[0] = scenery->start_poses[0];
    for (uint32_t i = 1; i < scenery->part_count; i++) {
        poses[i] = amble_entity_get_view(lookout->simulation, scenery->parts[i].object + 1).pose;
    }
    return poses;
}

static uint32_t part_under(const struct lookout *lookout, const amble_view *view) {
    const struct scenery *scenery = lookout->scenery;
    amble_entity ground = scenery->part_count > 1 ? amble_simulation_entity_of(lookout->simulation, view->ground) : 0;
    for (uint32_t i = 1; i < scenery->part_count; i++) {
        if (scenery->parts[i].object + 1 == ground) {
            return i;
        }
    }
    return 0;
}

static enum footing footing_of(amble_mode mode, bool floating) {
    if (mode == AMBLE_MODE_GROUND) {
        return FOOTING_GROUND;
    }
    return !floating && (mode == AMBLE_MODE_AIR || mode == AMBLE_MODE_SLIDE) ? FOOTING_NONE : FOOTING_OTHER;
}

// `axis` and `radius` get the room that it takes up.
static struct sighting sight(const struct lookout *lookout, amble_entity entity, struct segment *axis, double *radius) {
    const amble_character *character = amble_entity_get_view(lookout->simulation, entity).character;
    amble_view view = amble_character_view(character);
    amble_intent intent = amble_default_intent();
    amble_character_desc desc;
    desc.size = sizeof desc;
    amble_character_read_intent(character, &intent);
    amble_character_describe(character, &desc);
    xyz gravity = xyz_from(amble_world_gravity_at(amble_character_world(character), view.centre));
    *radius = (double)(view.radius + desc.skin) * (desc.shape == AMBLE_SHAPE_BOX ? 1.5 : 1);
    *axis = (struct segment){xyz_along(view.feet, xyz_from(view.up), *radius),
                             xyz_along(view.feet, xyz_from(view.up), (double)(view.height - view.radius))};
    return (struct sighting){
        .feet = view.feet,
        .up = xyz_from(view.up),
        .lift = (double)(view.clearance - desc.skin),
        .stoop = (double)(desc.height - view.height),
        .velocity = xyz_from(view.velocity),
        .carried = xyz_from(view.carried),
        .footing = footing_of(view.mode, desc.floating),
        .ground = part_under(lookout, &view),
        .wall = xyz_from(view.wall_normal),
        .crushed = view.crushed,
        .swims = view.mode == AMBLE_MODE_SWIM || view.mode == AMBLE_MODE_DIVE,
        .gravity = xyz_across(xyz_scale(gravity, (double)desc.gravity_scale), plane_of(&desc)),
        .move = xyz_from(intent.move),
        .jump = intent.jump,
        .run = intent.run,
        .sneak = intent.sneak,
        .crouch = intent.crouch,
    };
}

static void count_events(struct lookout *lookout) {
    for (amble_event event; amble_simulation_next_event(lookout->simulation, &event);) {
        for (uint32_t i = 0; i < lookout->count; i++) {
            struct sighting *sighting = &lookout->sightings[i];
            if (lookout->characters[i] == event.tag) {
                sighting->jumps += event.type == AMBLE_EVENT_JUMPED || event.type == AMBLE_EVENT_WALL_JUMPED;
                sighting->landings += event.type == AMBLE_EVENT_LANDED;
                sighting->footfalls += event.type == AMBLE_EVENT_FOOTFALL;
            }
        }
    }
}

void lookout_look(struct lookout *lookout) {
    const amble_pose *poses = read_poses(lookout);
    double dt = 1 / amble_simulation_get_view(lookout->simulation).rate;
    struct segment axes[LOOKOUT_MOST_CHARACTERS];
    double reaches[LOOKOUT_MOST_CHARACTERS];
    for (uint32_t i = 0; i < lookout->count; i++) {
        struct sighting *sighting = &lookout->sightings[i];
        *sighting = sight(lookout, lookout->characters[i], &axes[i], &reaches[i]);
        sighting->poses = poses;
        // The checker looks two radii ahead for a clear way.
        reaches[i] = 2 * reaches[i] + xyz_length(sighting->velocity) * dt;
        for (uint32_t other = 0; other < i; other++) {
            if (segment_to_segment(axes[i], axes[other]) < reaches[i] + reaches[other]) {
                sighting->jostled = lookout->sightings[other].jostled = true;
            }
        }
    }
    count_events(lookout);
}
