// The public casts and the collide query.
#include "base/error.h"
#include "base/units.h"
#include "geometry/own_source.h"
#include "math/wide.h"
#include "query/figures.h"
#include "query/passage.h"
#include "query/seams.h"
#include "world/world.h"

#include <amble/mover.h>

#define QUERY_CONTACTS 128
#define QUERY_RAY_RADIUS 1e-4f

// Metres, and a share of a cast's length, by which what is skipped as empty is wider than the shape: more than the
// rounding of where a leg starts.
#define QUERY_BERTH 0.01
#define QUERY_BERTH_SHARE 1e-6

struct asking {
    amble_query query;
    amble_world *world;
    struct figure_cast cast;
    struct neighbourhood *near;
    struct unread_list *reported;
    struct sieve sieve;
};

static bool query_accepts(const void *user, const amble_surface *surface) {
    const amble_query *query = user;
    return query->filter(query->filter_user, query->tag, *surface);
}

static bool length_is_valid(float length) {
    return length >= 0.0f && length <= AMBLE_MAX_CAST;
}

static amble_status start_asking(struct asking *asking, amble_world *world, const amble_query *query,
                                 amble_capsule shape, float length, amble_error *error) {
    amble_query *own = &asking->query;
    *own = amble_default_query((amble_point){0.0, 0.0, 0.0});
    amble_status status = AMB_READ_SIZED(amble_query, own, query, error);
    if (status != AMBLE_OK) {
        return status;
    }
    if (!point_in_range(own->origin)) {
        return amb_fail(error, AMBLE_INVALID, "origin is not finite, or is out of range");
    }
    if (!length_is_valid(v3_length(shape.a)) || !length_is_valid(v3_length(shape.b)) ||
        !length_is_valid(shape.radius) || !length_is_valid(length)) {
        return amb_fail(error, AMBLE_INVALID, "a query's centres, radius, margin and translation must be 0 to %s",
                        say_length(world->sources.units, AMBLE_MAX_CAST).text);
    }
    if (!(own->share >= 0.0f && own->share <= 1.0f) || (own->from == NULL && own->to != NULL)) {
        return amb_fail(error, AMBLE_INVALID, "share must be from 0 to 1, and `to` needs a `from`");
    }

    own->characters = own->characters || own->from != NULL;
    asking->world = world;
    asking->near = world->near;
    asking->reported = &world->sources.unread;
    asking->sieve = (struct sieve){.without = TRAIT_CLIMBABLE | (own->skip & (TRAIT_ONE_WAY | TRAIT_LADDER)),
                                   .accept = own->filter != NULL ? query_accepts : NULL,
                                   .user = own};
    amb_neighbourhood_begin(world->near,
                            &(struct visit){.sources = &world->sources, .layers = own->layers, .tag = own->tag});
    return AMBLE_OK;
}

static amble_status asking_status(const struct asking *asking, amble_error *error) {
    amble_status status = amb_neighbourhood_status(asking->near, error);
    struct unread *unread = amb_neighbourhood_unread(asking->near);
    return status == AMBLE_OK && unread->fresh ? amb_unread_report(asking->reported, unread, error) : status;
}

// How far from `start` a sphere is sure to go without touching anything: as far as it has `gone`, at the least.
static double clear_until(const struct asking *asking, vec3 start, vec3 way, float radius, double gone, float length) {
    const struct source_list *sources = &asking->world->sources;
    double half = (double)radius + QUERY_BERTH + QUERY_BERTH_SHARE * (double)(length + v3_length(start));
    struct path path = path_of(w3_along(point_add(asking->query.origin, start), w3_of(way), gone), w3_of(way),
                               (wide3){half, half, half}, (double)length - gone);
    double whole = path.length;
    for (uint32_t i = 0; i < sources->count && path.length > 0.0; i++) {
        amb_clip_path(&sources->items[i], asking->query.layers, &path);
    }
    return path.length < whole ? gone + path.length : DBL_MAX;
}

// Everything within reach of the capsule's axis when moved by `offset`, with points relative to the query's origin.
static int touch_from(struct asking *asking, amble_capsule capsule, vec3 offset, float reach,
                      struct contact contacts[QUERY_CONTACTS]) {
    vec3 start = v3_add(capsule.a, offset);
    vec3 a = amb_neighbourhood_centre(asking->near, point_add(asking->query.origin, start));
    int count = amb_neighbourhood_touch(asking->near, a, v3_add(a, v3_sub(capsule.b, capsule.a)), reach, &asking->sieve,
                                        contacts, QUERY_CONTACTS);
    for (int i = 0; i < count; i++) {
        contacts[i].point = v3_add(v3_sub(contacts[i].point, a), start);
    }
    return count;
}

static amble_status finish_cast(const struct asking *asking, const struct contact *contact, float fraction,
                                amble_hit *hit, amble_error *error) {
    amble_status status = asking_status(asking, error);
    if (status == AMBLE_OK) {
        *hit = contact != NULL ? (amble_hit){contact->surface, contact->point, contact->normal, contact->face, fraction}
                               : (amble_hit){.fraction = 1.0f};
    }
    if (status == AMBLE_OK && asking->query.characters) {
        amb_cast_at_figures(asking->world, &asking->query, &asking->cast, hit);
    }
    return status;
}

// The distance to each primitive is convex along the way, so its tangent says how far it is safe to go.
amble_status amble_cast_capsule(amble_world *world, const amble_query *query, amble_capsule capsule,
                                amble_vec3 translation, amble_hit *hit, amble_error *error) {
    struct asking asking;
    float length = v3_length(translation);
    amble_status status = start_asking(&asking, world, query, capsule, length, error);
    if (status != AMBLE_OK) {
        return status;
    }
    asking.cast = (struct figure_cast){capsule, translation, true};
    asking.sieve.without |= TRAIT_SOFT;
    vec3 way = v3_unit(translation);
    float radius = max_f(capsule.radius, 2.0f * QUERY_GIVE);
    float sight = max_f(radius, 0.25f);
    struct contact contacts[QUERY_CONTACTS];
    double gone = 0.0;
    for (bool first = true; gone < (double)length; first = false) {
        int count = touch_from(&asking, capsule, v3_scale(way, (float)gone), radius + sight, contacts);
        if (first && count > 0 && contacts[0].distance < radius + QUERY_GIVE) {
            radius = clamp_f(contacts[0].distance - QUERY_GIVE, QUERY_GIVE, radius);
        }
        float advance = count == QUERY_CONTACTS ? max_f(contacts[count - 1].distance - radius, QUERY_GIVE) : sight;
        for (const struct contact *contact = contacts; contact < contacts + count; contact++) {
            float closing = -v3_dot(contact->normal, way);
            float gap = contact->distance - radius;
            if (closing > 1e-5f && gap <= QUERY_TOUCHING) {
                return finish_cast(&asking, contact, (float)gone / length, hit, error);
            }
            advance = closing > 1e-5f ? min_f(advance, gap / closing) : advance;
        }
        gone += (double)advance;
        if (count == 0 && gone + (double)sight < (double)length) {
            // The strides that would find nothing are still counted out, so that the rest fall where they would.
            vec3 half = v3_scale(v3_sub(capsule.b, capsule.a), 0.5f);
            double clear =
                clear_until(&asking, v3_add(capsule.a, half), way, v3_length(half) + radius + sight, gone, length);
            while (gone < clear && clear < (double)length) {
                gone += (double)sight;
            }
            gone = max_d(gone, clear);
        }
    }
    return finish_cast(&asking, NULL, 1.0f, hit, error);
}

amble_status amble_cast_sphere(amble_world *world, const amble_query *query, float radius, amble_vec3 translation,
                               amble_hit *hit, amble_error *error) {
    struct asking asking;
    float length = v3_length(translation);
    amble_status status = start_asking(&asking, world, query, (amble_capsule){.radius = radius}, length, error);
    if (status != AMBLE_OK) {
        return status;
    }
    struct sphere_sweep sweep = {.radius = max_f(radius, QUERY_RAY_RADIUS), .direction = v3_unit(translation)};
    asking.cast = (struct figure_cast){{.radius = sweep.radius}, translation, false};
    float leg = max_f(2.0f, radius);
    for (uint32_t i = 0; (float)i * leg < length; i++) {
        if ((float)(i + 1) * leg < length) {
            double clear =
                clear_until(&asking, v3_zero(), sweep.direction, sweep.radius, (double)((float)i * leg), length);
            if (clear >= (double)length) {
                break;
            }
            uint32_t first = (uint32_t)max_d((clear - (double)QUERY_GIVE) / (double)leg, 0.0);
            i = first > i ? first : i;
        }
        // Legs overlap, so that a hit at the very end of one is not lost to rounding.
        float gone = (float)i * leg;
        vec3 start = v3_scale(sweep.direction, gone);
        sweep.from =
            amb_neighbourhood_centre(asking.near, w3_along(asking.query.origin, w3_of(sweep.direction), (double)gone));
        sweep.length = min_f(leg + QUERY_GIVE, length - gone);
        struct contact contact;
        if (amb_neighbourhood_sweep(asking.near, &sweep, &asking.sieve, &contact, 1) > 0) {
            contact.point = v3_add(v3_sub(contact.point, sweep.from), start);
            contact.normal = radius < QUERY_GIVE && !v3_is_zero(contact.face) ? contact.face : contact.normal;
            return finish_cast(&asking, &contact, (gone + contact.distance) / length, hit, error);
        }
    }
    return finish_cast(&asking, NULL, 1.0f, hit, error);
}

amble_status amble_cast_ray(amble_world *world, const amble_query *query, amble_vec3 translation, amble_hit *hit,
                            amble_error *error) {
    return amble_cast_sphere(world, query, 0.0f, translation, hit, error);
}

amble_status amble_collide(amble_world *world, const amble_query *query, amble_capsule capsule, float margin, float dt,
                           amble_plane *planes, uint32_t capacity, uint32_t *count, amble_error *error) {
    struct asking asking;
    *count = 0;
    if (amb_check_dt(dt, error) != AMBLE_OK) {
        return AMBLE_INVALID;
    }
    amble_status status = start_asking(&asking, world, query, capsule, margin, error);
    if (status != AMBLE_OK) {
        return status;
    }
    struct contact contacts[QUERY_CONTACTS];
    vec3 a = amb_neighbourhood_centre(asking.near, point_add(asking.query.origin, capsule.a));
    struct segment_touch touch = {a, v3_add(a, v3_sub(capsule.b, capsule.a)), capsule.radius + margin, true};
    uint32_t found = (uint32_t)amb_touch_surfaces(asking.near, &touch, &asking.sieve, contacts, QUERY_CONTACTS);
    for (struct contact *contact = contacts; contact < contacts + found; contact++) {
        contact->point = v3_add(v3_sub(contact->point, a), capsule.a);
    }
    if (asking.query.characters) {
        found =
            (uint32_t)amb_touch_figures(world, &asking.query, capsule, margin, contacts, (int)found, QUERY_CONTACTS);
    }
    for (const struct contact *contact = contacts; *count < found && *count < capacity; contact++) {
        planes[(*count)++] = (amble_plane){
            .surface = contact->surface,
            .point = contact->point,
            .normal = contact->normal,
            .face = contact->face,
            .depth = capsule.radius - contact->distance,
            .push_limit = contact->push_limit < 0.0f ? AMBLE_NONE : contact->push_limit * dt,
        };
    }
    if (found == QUERY_CONTACTS) {
        return amb_fail(error, AMBLE_OVERFLOW, "there are %d planes or more", QUERY_CONTACTS);
    }
    if (found > capacity) {
        return amb_fail(error, AMBLE_OVERFLOW, "there are %u planes, and room for %u", (unsigned)found,
                        (unsigned)capacity);
    }
    return asking_status(&asking, error);
}

amble_status amb_find_passage(amble_world *world, const amble_query *query, struct box box, vec3 back,
                              enum passage *passage, amble_error *error) {
    struct asking asking;
    float length = v3_length(back);
    amble_status status = start_asking(&asking, world, query, (amble_capsule){0}, length, error);
    *passage = PASSAGE_NONE;
    if (status != AMBLE_OK) {
        return status;
    }
    box.half = v3_sub(box.half, v3(QUERY_GIVE, QUERY_GIVE, QUERY_GIVE));
    struct box_query asked = {box, amb_neighbourhood_centre(asking.near, query->origin), v3_unit(back), 0.0f};
    struct contact contact;
    *passage = amb_neighbourhood_touch_box(asking.near, &asked, 0.0f, &asking.sieve, &contact, 1) > 0 ? PASSAGE_INSIDE
                                                                                                      : PASSAGE_NONE;
    float leg = max_f(2.0f, v3_length(box.half));
    for (int i = 0; *passage == PASSAGE_NONE && (float)i * leg < length; i++) {
        asked.centre =
            amb_neighbourhood_centre(asking.near, point_add(query->origin, v3_scale(asked.direction, (float)i * leg)));
        asked.length = min_f(leg, length - (float)i * leg);
        *passage = amb_neighbourhood_sweep_box(asking.near, &asked, 0.0f, &asking.sieve, &contact, 1) > 0
                       ? PASSAGE_THROUGH
                       : PASSAGE_NONE;
    }
    return asking_status(&asking, error);
}
