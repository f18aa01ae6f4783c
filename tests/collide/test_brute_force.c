// Contacts and queries against geometry that shares nothing with the engine's: outlines cross, or one holds a
// point of the other.
#include "base/numbers.h"
#include "collide/level.h"
#include "collide/queries.h"

enum {
    FIGURES = 70,
    MOST_POINTS = 12,
};

#define DOUBT 0.02 // metres; nearer than this to touching, either answer is right

typedef struct point {
    double x, y;
} point;

/// In the world. A circle has one point.
typedef struct figure {
    point points[MOST_POINTS];
    int count;
    double radius;
    bool closed;
} figure;

static float between(uint64_t* random, float from, float to)
{
    return pni_random_between(random, from, to);
}

static void scatter(pn_world* world, pn_entity actor, uint64_t* random)
{
    pn_transform* transform = transform_of(world, actor);
    transform->rotation.z = pni_random(random) % 3 ? between(random, -400, 400) : 0;
    transform->scale.x = between(random, 0.5f, 2) * (pni_random(random) % 2 ? -1.0f : 1.0f);
    transform->scale.y =
        collider_of(world, actor)->radius > 0 ? transform->scale.x : between(random, 0.5f, 2);
    pn_transform_teleport(world, actor, (pn_vec3){between(random, -9, 9), between(random, -9, 9), 0});
}

// Stars are concave, and never cross themselves.
static pn_entity add_figure(pn_world* world, uint64_t* random)
{
    float size = pni_random(random) % 12 ? between(random, 0.1f, 1.2f) : 5;
    uint64_t kind = pni_random(random) % 4;
    pn_entity actor =
        kind == 0 ? add_ball(world, 0, 0, size) : add_box(world, 0, 0, size, between(random, 0.05f, 2));
    pn_collider* collider = collider_of(world, actor);
    int count = kind < 2 ? 0 : (int)between(random, kind == 2 ? 4 : 2, kind == 2 ? MOST_POINTS : 5);
    for (int i = 0; i < count; i++) {
        *(pn_vec2*)pn_list_add(&collider->points, &pn_vec2_item) =
            pn_vec2_rotate((pn_vec2){size * between(random, 0.3f, 1), 0}, 360.0f * (float)i / (float)count);
    }
    collider->kind = kind == 3 ? PN_COLLIDER_LINE : PN_COLLIDER_AUTO;
    collider->offset = (pn_vec2){between(random, -1, 1), between(random, -1, 1)};
    collider->layer = (int32_t)(pni_random(random) % 32);
    collider->mask = pni_random(random) % 2 ? PN_ALL_LAYERS : (uint32_t)pni_random(random);
    collider->trigger = pni_random(random) % 2;
    collider->is_static = true;
    scatter(world, actor, random);
    return actor;
}

static figure figure_of(pn_world* world, pn_entity actor)
{
    const pn_collider* collider = collider_of(world, actor);
    const pn_transform* transform = transform_of(world, actor);
    pn_vec2 half = pn_vec2_scale(collider->size, 0.5f);
    const pn_vec2 box[] = {{-half.x, -half.y}, {half.x, -half.y}, half, {-half.x, half.y}};
    const pn_vec2* own = collider->points.count > 0 ? collider->points.items : box;
    figure made = {.count = collider->radius > 0         ? 1
                            : collider->points.count > 0 ? (int)collider->points.count
                                                         : 4,
                   .radius = collider->radius * fabsf(transform->scale.x)};
    made.closed = made.count > 1 && collider->kind != PN_COLLIDER_LINE;
    double angle = transform->rotation.z * acos(-1) / 180;
    for (int i = 0; i < made.count; i++) {
        double x = (own[i].x + collider->offset.x) * transform->scale.x;
        double y = (own[i].y + collider->offset.y) * transform->scale.y;
        made.points[i] = (point){transform->position.x + x * cos(angle) - y * sin(angle),
                                 transform->position.y + x * sin(angle) + y * cos(angle)};
    }
    return made;
}

static int edges_of(const figure* shape)
{
    return shape->closed || shape->count == 1 ? shape->count : shape->count - 1;
}

static point end_of(const figure* shape, int edge)
{
    return shape->points[(edge + 1) % shape->count];
}

static double side_of(point a, point b, point p)
{
    return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

static double distance_to_outline(const figure* shape, point p)
{
    double least = INFINITY;
    for (int i = 0; i < edges_of(shape); i++) {
        point a = shape->points[i];
        point along = {end_of(shape, i).x - a.x, end_of(shape, i).y - a.y};
        double square = along.x * along.x + along.y * along.y;
        double share =
            square > 0 ? fmin(fmax(((p.x - a.x) * along.x + (p.y - a.y) * along.y) / square, 0), 1) : 0;
        least = fmin(least, hypot(a.x + along.x * share - p.x, a.y + along.y * share - p.y));
    }
    return least;
}

static bool holds(const figure* shape, point p)
{
    bool inside = false;
    for (int i = 0; shape->closed && i < shape->count; i++) {
        point a = shape->points[i];
        point b = end_of(shape, i);
        inside ^= (a.y > p.y) != (b.y > p.y) && p.x < a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return inside;
}

static double distance_to(const figure* shape, point p)
{
    return holds(shape, p) ? -distance_to_outline(shape, p) : distance_to_outline(shape, p) - shape->radius;
}

typedef enum verdict {
    APART,
    OVERLAPPING,
    DOUBTFUL,
} verdict;

static verdict judge(const figure* a, const figure* b)
{
    bool overlaps = holds(a, b->points[0]) || holds(b, a->points[0]);
    double least = INFINITY;
    for (int i = 0; i < a->count; i++) {
        least = fmin(least, distance_to_outline(b, a->points[i]) - a->radius - b->radius);
    }
    for (int i = 0; i < b->count; i++) {
        least = fmin(least, distance_to_outline(a, b->points[i]) - a->radius - b->radius);
    }
    for (int i = 0; i < edges_of(a); i++) {
        for (int j = 0; j < edges_of(b); j++) {
            point p = a->points[i], q = end_of(a, i), r = b->points[j], s = end_of(b, j);
            overlaps |= side_of(p, q, r) * side_of(p, q, s) < 0 && side_of(r, s, p) * side_of(r, s, q) < 0;
        }
    }
    return fabs(least) < DOUBT ? DOUBTFUL : overlaps || least < 0 ? OVERLAPPING : APART;
}

static bool masks_agree(const pn_collider* a, const pn_collider* b)
{
    return (a->mask >> b->layer & 1) && (b->mask >> a->layer & 1);
}

static size_t index_of(const pn_entity* actors, pn_entity actor)
{
    size_t index = 0;
    while (index < FIGURES && actors[index] != actor) {
        index++;
    }
    assert_true(index < FIGURES);
    return index;
}

// Each pair's events must also run enter, stay, exit.
static void follow_events(pn_world* world, const pn_entity* actors, bool touching[FIGURES][FIGURES])
{
    pn_collisions contacts = pn_collider_contacts(world);
    int reported = 0;
    for (size_t i = 0; i < contacts.count; i++) {
        const pn_collision* contact = &contacts.items[i];
        size_t a = index_of(actors, contact->actors[0]);
        size_t b = index_of(actors, contact->actors[1]);
        assert_int_equal(touching[a][b], contact->phase != PN_CONTACT_ENTER);
        assert_near(pn_vec2_length(contact->normal), 1);
        touching[a][b] = touching[b][a] = contact->phase != PN_CONTACT_EXIT;
        reported += 2 * touching[a][b];
    }
    for (int i = 0; i < FIGURES * FIGURES; i++) {
        reported -= touching[i / FIGURES][i % FIGURES];
    }
    assert_int_equal(reported, 0);
}

static void contacts_are_those_of_brute_force(void** state)
{
    pn_world* world = world_of(state);
    uint64_t random = 1;
    pn_entity actors[FIGURES];
    bool touching[FIGURES][FIGURES] = {0};
    int overlaps = 0;
    for (int i = 0; i < FIGURES; i++) {
        actors[i] = add_figure(world, &random);
    }
    for (int tick = 0; tick < 300; tick++) {
        figure figures[FIGURES];
        for (int i = 0; i < FIGURES; i++) {
            uint64_t change = pni_random(&random) % 40;
            if (change < 8) {
                scatter(world, actors[i], &random);
            } else if (change < 11) {
                pn_actor_set_enabled(world, actors[i], change != 8);
            }
            figures[i] = figure_of(world, actors[i]);
        }
        step(world, 1);
        follow_events(world, actors, touching);
        for (int a = 0; a < FIGURES; a++) {
            for (int b = 0; b < a; b++) {
                bool may_meet = pn_actor_active(world, actors[a]) && pn_actor_active(world, actors[b]) &&
                                masks_agree(collider_of(world, actors[a]), collider_of(world, actors[b]));
                verdict truth = may_meet ? judge(&figures[a], &figures[b]) : APART;
                if (truth != DOUBTFUL && touching[a][b] != (truth == OVERLAPPING)) {
                    fail_msg("tick %d: figures %d and %d should give %d", tick, a, b, truth);
                }
                overlaps += truth == OVERLAPPING;
            }
        }
    }
    assert_true(overlaps > 3000);
    assert_string_equal(((fixture*)*state)->log, "");
}

static const pni_collider_hit* hit_on(const pni_collider_hits* hits, pn_entity actor)
{
    for (size_t i = 0; i < hits->count; i++) {
        if (hits->items[i].actor == actor) {
            return &hits->items[i];
        }
    }
    return NULL;
}

static int check_hits(pn_world* world, const pn_entity* actors, const figure* probe, pni_collider_hits* hits,
                      uint32_t mask, bool is_ray)
{
    for (int i = 0; i < FIGURES; i++) {
        figure target = figure_of(world, actors[i]);
        const pni_collider_hit* hit = hit_on(hits, actors[i]);
        bool is_excluded = !(mask >> collider_of(world, actors[i])->layer & 1) ||
                           (is_ray && distance_to(&target, probe->points[0]) < 0);
        verdict truth = judge(probe, &target);
        assert_true(truth == DOUBTFUL || (hit != NULL) == (truth == OVERLAPPING && !is_excluded));
        if (hit && is_ray) {
            assert_near(distance_to(&target, (point){hit->point.x, hit->point.y}), 0);
            figure short_of_it = {
                {probe->points[0],
                 {hit->point.x + hit->normal.x * 1e-4, hit->point.y + hit->normal.y * 1e-4}},
                2};
            assert_true(judge(&short_of_it, &target) == DOUBTFUL && !holds(&target, short_of_it.points[1]));
        }
    }
    int count = (int)hits->count;
    hits->count = 0;
    return count;
}

// No tick runs, so each query must see the edit before it.
static void queries_are_those_of_brute_force(void** state)
{
    pn_world* world = world_of(state);
    uint64_t random = 2;
    pn_entity actors[FIGURES];
    pni_collider_hits hits = {0};
    int found = 0;
    for (int i = 0; i < FIGURES; i++) {
        actors[i] = add_figure(world, &random);
    }
    for (int round = 0; round < 400; round++) {
        pn_entity_destroy(world, actors[round % FIGURES]);
        actors[round % FIGURES] = add_figure(world, &random);
        scatter(world, actors[pni_random(&random) % FIGURES], &random);
        pni_collider_filter filter = {.mask = round % 2 ? PN_ALL_LAYERS : (uint32_t)pni_random(&random)};
        pn_vec2 at = {between(&random, -9, 9), between(&random, -9, 9)};
        float degrees = between(&random, 0, 360);
        pn_vec2 ahead = pn_vec2_rotate((pn_vec2){1, 0}, degrees);

        pni_colliders_at_point(world, at, filter, &hits);
        found += check_hits(world, actors, &(figure){{{at.x, at.y}}, 1}, &hits, filter.mask, false);
        pni_colliders_in_circle(world, at, 1.5f, filter, &hits);
        found += check_hits(world, actors, &(figure){{{at.x, at.y}}, 1, 1.5}, &hits, filter.mask, false);

        figure box = {.count = 4, .closed = true};
        const pn_vec2 corners[] = {{-2, -0.5f}, {2, -0.5f}, {2, 0.5f}, {-2, 0.5f}};
        for (int i = 0; i < 4; i++) {
            pn_vec2 corner = pn_vec2_add(at, pn_vec2_rotate(corners[i], degrees));
            box.points[i] = (point){corner.x, corner.y};
        }
        pni_colliders_in_box(world, at, (pn_vec2){4, 1}, degrees, filter, &hits);
        found += check_hits(world, actors, &box, &hits, filter.mask, false);

        pni_colliders_ray(world, at, ahead, 12, true, filter, &hits);
        pn_entity nearest = hits.count > 0 ? hits.items[0].actor : 0;
        hits.count = 0;
        pni_colliders_ray(world, at, ahead, 12, false, filter, &hits);
        assert_int_equal(nearest, hits.count > 0 ? hits.items[0].actor : 0);
        figure ray = {{{at.x, at.y}, {at.x + 12 * ahead.x, at.y + 12 * ahead.y}}, 2};
        found += check_hits(world, actors, &ray, &hits, filter.mask, true);
    }
    assert_true(found > 1500);
    free(hits.items);
}

// Lines of no width fence in movers of every figure, which are thrown about at up to 600 m/s.
static void nothing_gets_out_of_a_pen_or_into_its_posts(void** state)
{
    pn_world* world = world_of(state);
    uint64_t random = 3;
    pn_entity fence =
        fixed(world, add_polygon(world, {-12, -12}, {12, -11}, {11, 12}, {0, 3}, {-12, 12}, {-12, -12}));
    collider_of(world, fence)->kind = PN_COLLIDER_LINE;
    figure pen = figure_of(world, fence);
    pen.closed = true;
    pn_entity posts[] = {fixed(world, add_ball(world, 5, 3, 1.5f)), add_wall(world, -6, 2, 3, 0.01f),
                         fixed(world, add_polygon(world, {-3, -1}, {3, -1}, {3, 1}, {0, 0}, {-3, 1}))};
    pn_entity movers[12];
    for (size_t i = 0; i < PNI_COUNT(movers); i++) {
        movers[i] = i % 3 == 0   ? add_ball(world, 0, 0, 0.4f)
                    : i % 3 == 1 ? add_box(world, 0, 0, 0.9f, 0.3f)
                                 : add_polygon(world, {-0.5f, -0.5f}, {0, 0}, {0.5f, -0.5f}, {0, 0.5f});
        *place_of(world, movers[i]) = (pn_vec3){1.5f * (float)i - 9, -7, 0};
        transform_of(world, movers[i])->rotation.z = between(&random, 0, 360);
    }
    for (int tick = 0; tick < 3000; tick++) {
        for (size_t i = 0; i < PNI_COUNT(movers); i++) {
            float speed = i % 2 ? 600 : 20;
            if (pni_random(&random) % 10 == 0) {
                *velocity_of(world, movers[i]) =
                    (pn_vec3){between(&random, -speed, speed), between(&random, -speed, speed), 0};
            }
        }
        step(world, 1);
        for (size_t i = 0; i < PNI_COUNT(movers); i++) {
            figure mover = figure_of(world, movers[i]);
            for (int corner = 0; corner < mover.count; corner++) {
                assert_true(distance_to(&pen, mover.points[corner]) + mover.radius < NEAR);
            }
            for (size_t j = 0; j < PNI_COUNT(posts); j++) {
                figure post = figure_of(world, posts[j]);
                if (judge(&mover, &post) == OVERLAPPING) {
                    fail_msg("tick %d: mover %zu at (%f, %f) is in post %zu", tick, i, mover.points->x,
                             mover.points->y, j);
                }
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_TEST(contacts_are_those_of_brute_force),
        LEVEL_TEST(queries_are_those_of_brute_force),
        LEVEL_TEST(nothing_gets_out_of_a_pen_or_into_its_posts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
