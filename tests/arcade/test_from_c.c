#include "base/numbers.h"
#include "pinion/arcade.h"
#include "pinion/collider.h"
#include "pinion/events.h"
#include "pinion/physics2d.h"
#include "pinion/shape.h"
#include "scene/units.h"
#include "support/fixture.h"

#include <math.h>

static pn_world* world_of(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    pn_plugin_add(world, &pn_arcade_plugin);
    return world;
}

// A plain entity, and no actor.
static pn_entity add_body(pn_world* world, float x, pn_layer layer)
{
    pn_entity entity = pn_entity_create(world);
    ((pn_transform*)pn_add(world, entity, &pn_transform_type))->position.x = x;
    pn_collider* collider = pn_add(world, entity, &pn_collider_type);
    collider->layer = (int32_t)layer;
    collider->trigger = true;
    return entity;
}

typedef struct totals {
    int counts[PN_COMBAT_KILL + 1];
    int amounts[PN_COMBAT_KILL + 1];
} totals;

static void add_up(pn_world* world, const void* data, void* context)
{
    (void)world;
    const pn_combat_event* event = data;
    ((totals*)context)->counts[event->kind]++;
    ((totals*)context)->amounts[event->kind] += event->amount;
}

static void plain_entities_fight_and_send_events(void** state)
{
    pn_world* world = world_of(state);
    totals heard = {0};
    pn_event_listen(world, &pn_combat_event_type, add_up, &heard);
    pn_entity ship = add_body(world, 0, PN_LAYER_ALLY);
    pn_add(world, ship, &pn_stats_type);
    pn_weapon* weapon = pn_add(world, ship, &pn_weapon_type);
    weapon->firing = true;
    weapon->damage = 2;
    pn_entity enemy = add_body(world, 2, PN_LAYER_ENEMY);
    pn_set(world, enemy, &pn_health_type, &(pn_health){.max = 5, .reward = 7, .destroy_on_death = true});

    fixture_tick(*state, 60);
    assert_false(pn_entity_alive(world, enemy));
    assert_memory_equal(pn_get(world, ship, &pn_stats_type), (&(pn_stats){7, 5, 1}), sizeof(pn_stats));
    assert_memory_equal(&heard, (&(totals){{5, 3, 3, 0, 1, 1}, {0, 5, 5}}), sizeof heard);
    assert_string_equal(((fixture*)*state)->log, "");
}

static void members_out_of_range_do_no_harm(void** state)
{
    pn_world* world = world_of(state);
    pn_entity ship = add_body(world, 0, PN_LAYER_ALLY);
    pn_set(world, ship, &pn_controllable_type, &(pn_controllable){NAN, INFINITY, {INFINITY, NAN}, 9});
    pn_set(world, ship, &pn_weapon_type,
           &(pn_weapon){true, .fire_rate = INFINITY, .cooldown = -INFINITY, .side = 9, .angle = NAN,
                        .speed = NAN, .lifetime = NAN, .radius = NAN});
    pn_set(world, ship, &pn_health_type, &(pn_health){1, INT32_MAX, NAN, NAN});
    fixture_tick(*state, 6);
    assert_float_equal(pn_transform_world_position(world, ship).x, 0, 0);
    assert_in_range(pn_entity_count(world), 90, 120);
    assert_int_equal(pn_health_damage(world, ship, INT32_MIN, 0), INT32_MAX - 1);
    assert_int_equal(pn_health_damage(world, ship, INT32_MAX, ship), INT32_MAX);
}

enum {
    SHIPS = 40
};

static pn_entity add_ship(pn_world* world, int index, uint64_t* seed)
{
    bool is_ally = index % 2 == 0;
    pn_entity ship =
        add_body(world, pni_random_between(seed, -9, 9), is_ally ? PN_LAYER_ALLY : PN_LAYER_ENEMY);
    pn_add(world, ship, &pn_stats_type);
    pn_set(world, ship, &pn_health_type, &(pn_health){.max = 30, .reward = 10});
    pn_weapon* weapon = pn_add(world, ship, &pn_weapon_type);
    weapon->firing = true;
    weapon->angle = index % 4 < 2 ? 0 : 180;
    weapon->damage = 1 + (int32_t)(pni_random(seed) % 9);
    weapon->speed = pni_random_between(seed, 1, 200);
    return ship;
}

static void in_a_brawl_every_point_and_every_death_is_credited_once(void** state)
{
    pn_world* world = world_of(state);
    uint64_t seed = 3;
    pn_entity ships[SHIPS];
    for (int i = 0; i < SHIPS; i++) {
        ships[i] = add_ship(world, i, &seed);
    }
    fixture_tick(*state, 50);

    pn_stats credited = {0};
    pn_stats suffered = {0};
    for (int i = 0; i < SHIPS; i++) {
        const pn_stats* stats = pn_get(world, ships[i], &pn_stats_type);
        const pn_health* health = pn_get(world, ships[i], &pn_health_type);
        credited = (pn_stats){credited.score + stats->score, credited.damage + stats->damage,
                              credited.kills + stats->kills};
        suffered = (pn_stats){suffered.score + health->dead * health->reward,
                              suffered.damage + health->max - health->hp, suffered.kills + (health->hp == 0)};
    }
    assert_in_range(suffered.kills, 5, SHIPS - 1);
    assert_memory_equal(&credited, &suffered, sizeof credited);
}

static void health_that_is_added_blank_takes_what_it_is_then_given(void** state)
{
    pn_world* world = world_of(state);
    const int32_t cases[][4] = {{0, 10, 10, 10}, {10, 0, 10, 10}, {1, 10, 1, 10}, {0, 0, 1, 1}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        pn_entity entity = pn_entity_create(world);
        pn_health* health = pn_add(world, entity, &pn_health_type);
        health->hp = cases[i][0];
        health->max = cases[i][1];
        fixture_tick(*state, 1);
        health = pn_require(world, entity, &pn_health_type);
        assert_int_equal(health->hp, cases[i][2]);
        assert_int_equal(health->max, cases[i][3]);
    }
    pn_entity entity = pn_entity_create(world);
    ((pn_health*)pn_add(world, entity, &pn_health_type))->max = 5;
    assert_int_equal(pn_health_damage(world, entity, 3, 0), 3);
}

static void a_controllable_steers_a_rigidbody_without_a_velocity(void** state)
{
    pn_world* world = world_of(state);
    pn_entity actor = pn_actor_create(world, "ball");
    pn_add(world, actor, &pn_rigidbody_type);
    pn_set(world, actor, &pn_controllable_type,
           &(pn_controllable){.speed = 2, .direction = {1, 1}, .axes = PN_STEER_X});
    fixture_tick(*state, 30);
    assert_false(pn_has(world, actor, &pn_velocity_type));
    assert_float_equal(pn_transform_world_position(world, actor).x, 1, 1e-3);
    assert_float_equal(pn_rigidbody_velocity(world, actor).y, 4.9, 1e-3);
}

static void a_plain_projectile_shows_in_a_game_in_pixels(void** state)
{
    static const float pixels_per_meter = 1;
    pn_world* world = world_of(state);
    pni_units_follow(world, &pixels_per_meter);
    pn_entity ship = add_body(world, 0, PN_LAYER_ALLY);
    pn_add(world, ship, &pn_weapon_type);
    const pn_shape* shape = pn_require(world, pn_weapon_fire(world, ship), &pn_shape_type);
    assert_float_equal(shape->figure.radius, 5, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(plain_entities_fight_and_send_events),
        FIXTURE_TEST(members_out_of_range_do_no_harm),
        FIXTURE_TEST(health_that_is_added_blank_takes_what_it_is_then_given),
        FIXTURE_TEST(a_controllable_steers_a_rigidbody_without_a_velocity),
        FIXTURE_TEST(a_plain_projectile_shows_in_a_game_in_pixels),
        FIXTURE_TEST(in_a_brawl_every_point_and_every_death_is_credited_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
