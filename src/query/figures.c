#include "query/figures.h"

#include "geometry/convex.h"
#include "geometry/round.h"
#include "math/bounds.h"
#include "math/wide.h"
#include "world/checkpoint.h"

// Newton's steps toward a hit. A graze halves its distance with each.
#define FIGURES_ROUNDS 64

// Metres within which a sphere has met a figure, and the least rate of closing that is not a glance.
#define FIGURES_MET 1e-7
#define FIGURES_GLANCE 1e-5

struct figure_search {
    const amble_query *query;
    amble_capsule capsule;
    void (*meet)(struct figure_search *search, const struct figure *figure);

    const struct figure_cast *cast;
    amble_hit *hit;

    float margin;
    struct contact *contacts;
    int count, capacity;
};

struct figure_gap {
    double distance; // From the capsule's axis to the figure's surface.
    wide3 normal;    // Toward the capsule.
    wide3 point;     // From the query's origin.
};

static struct figure_gap gap_to_figure(const struct figure_search *search, const struct figure *figure, wide3 moved) {
    wide3 from = w3_add(w3_of(search->capsule.a), moved);
    wide3 axis = w3_sub(w3_of(search->capsule.b), w3_of(search->capsule.a));
    wide3 foot = w3_sub(figure->foot, search->query->origin);
    if (figure->width > 0.0f) {
        struct convex rod = convex_rod(from, axis, FIGURES_MET);
        struct convex box = amb_convex_upright(
            foot, (struct upright){figure->spine, figure->axis, figure->radius, figure->width, 0.0f});
        struct convex_gap gap = amb_convex_gap(&rod, &box);
        return (struct figure_gap){gap.distance + FIGURES_MET, gap.normal, amb_convex_meeting(&box, &rod, gap.normal)};
    }
    wide3 spine = w3_of(figure->spine);
    struct segment_shares shares = amb_nearest_shares(from, axis, foot, spine);
    wide3 nearest = w3_along(foot, spine, shares.second);
    wide3 away = w3_sub(w3_along(from, axis, shares.first), nearest);
    double length = w3_length(away);
    // Axes that cross part along any line that is square to the figure's.
    wide3 normal = length > FIGURES_MET        ? w3_scale(away, 1.0 / length)
                   : v3_is_zero(figure->spine) ? (wide3){1.0, 0.0, 0.0}
                                               : w3_unit(w3_perpendicular(w3_unit(spine)));
    return (struct figure_gap){length - (double)figure->radius, normal,
                               w3_along(nearest, normal, (double)figure->radius)};
}

static amble_surface surface_of_figure(const struct figure *figure) {
    return (amble_surface){figure->tag, AMBLE_SOURCE_CHARACTERS, 0};
}

static bool query_sees(const amble_query *query, const struct figure *figure) {
    return figure->tag != query->tag && amble_layers_meet(query->layers, figure->layers) &&
           (query->filter == NULL || query->filter(query->filter_user, query->tag, surface_of_figure(figure)));
}

// Of equal hits a body's stands, and then the lowest tag's.
static void note_figure_hit(struct figure_search *search, const struct figure *figure, const struct figure_gap *gap,
                            float fraction) {
    const amble_surface *held = &search->hit->surface;
    bool wins_tie = held->body == 0 || (held->source == AMBLE_SOURCE_CHARACTERS && figure->tag < held->body);
    if ((fraction < search->hit->fraction || (fraction == search->hit->fraction && wins_tie)) &&
        query_sees(search->query, figure)) {
        vec3 normal = w3_round(gap->normal);
        *search->hit = (amble_hit){surface_of_figure(figure), w3_round(gap->point), normal, normal, fraction};
    }
}

// The distance is convex along the way, so its tangent says how far it is safe to go.
static void cast_at_figure(struct figure_search *search, const struct figure *figure) {
    bool is_mover = search->cast->is_mover;
    double length = w3_length(w3_of(search->cast->translation));
    wide3 way = w3_scale(w3_of(search->cast->translation), 1.0 / length);
    struct figure_gap gap = gap_to_figure(search, figure, (wide3){0});
    double radius = (double)search->capsule.radius;
    if (is_mover ? figure->push_limit >= 0.0f : gap.distance < radius) {
        return;
    }
    radius = is_mover ? min_d(radius, gap.distance - (double)QUERY_GIVE) : radius;
    double gone = 0.0;
    for (int round = 0; round < FIGURES_ROUNDS && gone <= length; round++) {
        double closing = -w3_dot(gap.normal, way);
        if (closing <= FIGURES_GLANCE) {
            return;
        }
        if (gap.distance - radius <= (is_mover ? (double)QUERY_TOUCHING : FIGURES_MET)) {
            note_figure_hit(search, figure, &gap, (float)(gone / length));
            return;
        }
        gone += (gap.distance - radius) / closing;
        gap = gap_to_figure(search, figure, w3_scale(way, gone));
    }
}

static void touch_figure(struct figure_search *search, const struct figure *figure) {
    struct figure_gap gap = gap_to_figure(search, figure, (wide3){0});
    if (gap.distance > (double)(search->capsule.radius + search->margin) || !query_sees(search->query, figure)) {
        return;
    }
    struct contact contact = {.surface = surface_of_figure(figure),
                              .point = w3_round(gap.point),
                              .distance = (float)gap.distance,
                              .normal = w3_round(gap.normal),
                              .push_limit = figure->push_limit,
                              .face = w3_round(gap.normal)};
    int place = search->count;
    search->count += search->count < search->capacity;
    for (; place > 0 && amb_contact_before(&contact, &search->contacts[place - 1]); place--) {
        if (place < search->capacity) {
            search->contacts[place] = search->contacts[place - 1];
        }
    }
    if (place < search->capacity) {
        search->contacts[place] = contact;
    }
}

// Riders have moved on with what they rode, so no grid that was made then would find them.
static void search_checkpoints(const amble_world *world, struct figure_search *search) {
    const amble_checkpoint *from = search->query->from;
    const amble_checkpoint *to = search->query->to != NULL ? search->query->to : from;
    uint32_t k = 0;
    for (const struct likeness *first = from->likenesses; first < from->likenesses + from->count; first++) {
        while (k < to->count && to->likenesses[k].physique.tag < first->physique.tag) {
            k++;
        }
        bool in_both = k < to->count && to->likenesses[k].physique.tag == first->physique.tag;
        const struct likeness *second = in_both ? &to->likenesses[k] : first;
        struct blend blend;
        if (amb_blend_spots(world, &first->spot, &second->spot, search->query->share, &blend)) {
            struct figure figure = figure_at(&(blend.nearer ? second : first)->physique, blend.feet, blend.up);
            search->meet(search, &figure);
        }
    }
}

static void meet_resident(void *user, const struct resident *resident) {
    struct figure_search *search = user;
    search->meet(search, &resident->figure);
}

// A long way is searched a cell's length at a time, and no farther than the first hit.
static void search_figures(amble_world *world, struct figure_search *search, vec3 translation) {
    if (search->query->from != NULL) {
        search_checkpoints(world, search);
        return;
    }
    if (world->character_count == 0) {
        return;
    }
    world->take_census(world);
    const struct census *census = &world->census;
    const amble_capsule *capsule = &search->capsule;
    double length = (double)v3_length(translation);
    double reach = (double)(v3_length(v3_sub(capsule->b, capsule->a)) + capsule->radius + search->margin +
                            census->largest + QUERY_GIVE);
    uint32_t legs = (uint32_t)(length / census->cell_size) + 1;
    legs = legs > census->count || amb_census_is_spanned(census, reach + census->cell_size) ? 1 : legs;
    amble_point start = point_add(search->query->origin, capsule->a);
    for (uint32_t leg = 0; leg < legs && (leg == 0 || (double)leg / legs <= (double)search->hit->fraction); leg++) {
        amb_census_search(census, w3_along(start, w3_of(translation), (leg + 0.5) / legs), reach + 0.5 * length / legs,
                          meet_resident, search);
    }
}

void amb_cast_at_figures(amble_world *world, const amble_query *query, const struct figure_cast *cast, amble_hit *hit) {
    struct figure_search search = {query, cast->capsule, cast_at_figure, .cast = cast, .hit = hit};
    if (!v3_is_zero(cast->translation)) {
        search_figures(world, &search, cast->translation);
    }
}

int amb_touch_figures(amble_world *world, const amble_query *query, amble_capsule capsule, float margin,
                      struct contact *contacts, int count, int capacity) {
    amble_hit none = {.fraction = 1.0f};
    struct figure_search search = {query, capsule, touch_figure, NULL, &none, margin, contacts, count, capacity};
    search_figures(world, &search, v3_zero());
    return search.count;
}
