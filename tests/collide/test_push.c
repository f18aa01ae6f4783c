// Figures, push-out, sweeps and teleports.
#include "collide/level.h"
#include "collide/queries.h"
#include "pinion/shape.h"

// How far right of the actor its collider reaches.
static float reach_of(pn_world* world, pn_entity actor)
{
    pni_collider_hits hits = {0};
    pn_transform_teleport(world, actor, (pn_vec3){0});
    pni_colliders_ray(world, (pn_vec2){20, 0}, (pn_vec2){-1, 0}, INFINITY, true,
                      (pni_collider_filter){PN_ALL_LAYERS}, &hits);
    float reach = hits.count > 0 ? hits.items[0].point.x : -1;
    free(hits.items);
    return reach;
}

static void the_figure_is_its_own_or_the_shapes_or_a_unit_square(void** state)
{
    pn_world* world = world_of(state);
    pn_entity actor = add_box(world, 0, 0, 0, 0);
    assert_near(reach_of(world, actor), 0.5);
    pn_shape* shape = pn_add(world, actor, &pn_shape_type);
    shape->figure = (pn_figure){PN_SHAPE_CIRCLE, {6, 6}, 2, 3, {1, 0}};
    assert_near(reach_of(world, actor), 3);
    collider_of(world, actor)->offset.x = 0.25f;
    assert_near(reach_of(world, actor), 3.25);
    transform_of(world, actor)->scale.x = 2;
    assert_near(reach_of(world, actor), 6.5);
    transform_of(world, actor)->scale.x = -1;
    assert_near(reach_of(world, actor), 0.75);
    transform_of(world, actor)->scale.x = 1;
    collider_of(world, actor)->kind = PN_COLLIDER_RECTANGLE;
    assert_near(reach_of(world, actor), 4.25);
    collider_of(world, actor)->kind = PN_COLLIDER_AUTO;
    collider_of(world, actor)->size = (pn_vec2){3, 1};
    assert_near(reach_of(world, actor), 1.75);
    collider_of(world, actor)->radius = 5;
    assert_near(reach_of(world, actor), 5.25);
    transform_of(world, actor)->scale.y = 0;
    assert_near(reach_of(world, actor), -1);
}

static void a_degenerate_polygon_is_reported_once_and_meets_nothing(void** state)
{
    pn_world* world = world_of(state);
    add_box(world, 0, 0, 4, 4);
    pn_actor_set_name(world, add_polygon(world, {0, 0}, {1, 1}, {2, 2}), "flat");
    pn_actor_set_name(world, add_polygon(world, {0, 0}, {1, 1}, {1, 0}, {0, 1}), "bow");
    step(world, 5);
    assert_int_equal(pn_collider_contacts(world).count, 0);
    assert_int_equal(
        count_occurrences(((fixture*)*state)->log, "the polygon of the Collider of actor \"flat\""), 1);
    assert_int_equal(
        count_occurrences(((fixture*)*state)->log, "the polygon of the Collider of actor \"bow\""), 1);
}

static void members_of_any_value_harm_no_other_collider(void** state)
{
    static const float values[] = {NAN, INFINITY, -INFINITY, 3e38f, -1e14f, 1e-40f, 0, -1, 1};
    pn_world* world = world_of(state);
    add_tiles(state, "##\n");
    pn_entity bystander = trigger(world, add_box(world, 0, -9, 1, 1));
    pn_entity other = trigger(world, add_box(world, 0.5f, -9, 1, 1));
    pn_entity odd = add_box(world, 0, 0, 1, 1);
    add_ball(world, 0.2f, 0, 1);
    velocity_of(world, odd);
    for (size_t member = 0; member < 9; member++) {
        for (size_t i = 0; i < PNI_COUNT(values); i++) {
            pn_collider* collider = collider_of(world, odd);
            pn_transform* transform = transform_of(world, odd);
            float* members[] = {&collider->max_slope,   &collider->size.x,      &collider->offset.y,
                                &collider->radius,      &transform->scale.x,    &transform->rotation.z,
                                &transform->position.x, &transform->position.y, &velocity_of(world, odd)->x};
            *members[member] = values[i];
            collider->layer = (int32_t)i * 40 - 100;
            collider->sweep = (pn_sweep)i;
            transform->position = member == 8 ? (pn_vec3){-3, 0.5f, 0} : transform->position;
            step(world, 2);
            pn_collisions contacts = pn_collider_contacts(world);
            int found = 0;
            for (size_t j = 0; j < contacts.count; j++) {
                found += contacts.items[j].actors[0] == bystander && contacts.items[j].actors[1] == other &&
                         contacts.items[j].phase == PN_CONTACT_STAY;
            }
            assert_int_equal(found, 1);
        }
    }
}

static void two_movers_share_the_push_and_then_rest(void** state)
{
    pn_world* world = world_of(state);
    pn_entity left = add_box(world, 0, 0, 1, 1);
    pn_entity right = add_box(world, 0.6f, 0.1f, 1, 1);
    pn_entity ball = add_ball(world, 10.3f, 0.4f, 0.5f);
    pn_entity post = fixed(world, add_ball(world, 10, 0, 0.5f));
    step(world, 1);
    assert_near(place_of(world, left)->x, -0.2);
    assert_near(place_of(world, right)->x, 0.8);
    assert_near(place_of(world, ball)->x, 10.6);
    assert_near(place_of(world, ball)->y, 0.8);
    assert_near(place_of(world, post)->x, 10);
    const pn_collision* contacts = pn_collider_contacts(world).items;
    assert_int_equal(count_contacts(world, PN_CONTACT_ENTER), 2);
    assert_near(contacts[0].normal.x, -1);
    assert_near(contacts[0].point.x, 0.3);
    assert_near(contacts[0].point.y, 0.05);
    assert_near(contacts[1].normal.y, 0.8);
    assert_near(contacts[1].point.x, 10.3);
    for (int tick = 0; tick < 50; tick++) {
        place_of(world, right)->y += 0.001f;
        step(world, 1);
        assert_int_equal(count_contacts(world, PN_CONTACT_STAY), 2);
    }
}

static void triggers_and_statics_are_not_pushed_and_flush_ones_do_not_meet(void** state)
{
    pn_world* world = world_of(state);
    pn_entity all[] = {add_wall(world, 0, 0, 1, 1), add_wall(world, 0.5f, 0, 1, 1),
                       add_wall(world, 1.5f, 0, 1, 1), trigger(world, add_box(world, 5, 0, 1, 1)),
                       add_box(world, 5.5f, 0, 1, 1)};
    step(world, 2);
    const float xs[] = {0, 0.5f, 1.5f, 5, 5.5f};
    for (size_t i = 0; i < PNI_COUNT(all); i++) {
        assert_near(place_of(world, all[i])->x, xs[i]);
    }
    pn_collisions contacts = pn_collider_contacts(world);
    assert_int_equal(contacts.count, 2);
    assert_true(!contacts.items[0].trigger && contacts.items[1].trigger);
}

static void what_is_put_inside_comes_out_by_the_outline_and_not_by_a_joint(void** state)
{
    pn_world* world = world_of(state);
    for (int i = -20; i <= 20; i++) {
        add_wall(world, 0.5f * (float)i, 2, 0.5f, 4);
    }
    fixed(world, add_polygon(world, {30, 0}, {40, 0}, {40, -10}, {44, -10}, {44, 4}, {30, 4}));
    pn_entity buried = add_ball(world, 0.25f, 0.9f, 0.1f);
    pn_entity cornered = add_box(world, 39.8f, 0.1f, 1, 1);
    pn_entity on_the_cut = add_box(world, 40.9f, 0.8f, 0.1f, 0.1f);
    collider_of(world, on_the_cut)->layer = 1;
    collider_of(world, cornered)->mask = 1;
    step(world, 1);
    assert_near(place_of(world, buried)->x, 0.25);
    assert_near(place_of(world, buried)->y, -0.1);
    assert_near(place_of(world, cornered)->x, 39.5);
    assert_near(place_of(world, cornered)->y, -0.5);
    pn_vec3 out = *place_of(world, on_the_cut);
    assert_true(out.x > 44.04f || out.y > 4.04f || (out.x < 39.96f && out.y < -0.04f));
    assert_true(hypotf(out.x - 40.9f, out.y - 0.8f) < 3.16f);
}

static void the_colliders_of_an_actor_move_as_one_and_take_its_children(void** state)
{
    pn_world* world = world_of(state);
    add_wall(world, 3, 0, 1, 9);
    add_wall(world, 6, 0, 1, 9);
    pn_entity actor = add_box(world, 0, 0, 1, 1);
    collider_of(world, pn_actor_attach(world, actor, &pn_collider_type))->offset.x = 0.75f;
    pn_entity shield = add_wall(world, 0, 0.2f, 1, 1);
    pn_entity feeler = trigger(world, add_box(world, 4, 0, 0.2f, 0.2f));
    pn_actor_set_parent(world, shield, actor, false);
    pn_actor_set_parent(world, feeler, actor, false);
    for (int tick = 0; tick < 30; tick++) {
        velocity_of(world, actor)->x = 40;
        step(world, 1);
        for (size_t i = 0; i < pn_collider_contacts(world).count; i++) {
            assert_false(pn_collider_contacts(world).items[i].trigger);
        }
    }
    assert_near(place_of(world, actor)->x, 1.25);
    assert_near(place_of(world, actor)->y, 0);
}

static void a_fast_bullet_meets_a_thin_wall_however_it_is_moved(void** state)
{
    pn_world* world = world_of(state);
    pn_entity walls[] = {add_wall(world, 7, 0, 0.01f, 2), fixed(world, add_polygon(world, {7, 9}, {7, 11})),
                         add_box(world, 7, 20, 0.01f, 2), add_tiles(state, "       #\n")};
    place_of(world, walls[3])->y = 29.5f;
    for (int way = 0; way < 16; way++) {
        bool by_hand = way & 4;
        pn_entity bullet = add_ball(world, 0, 10.0f * (float)(way & 3), 0.05f);
        collider_of(world, bullet)->trigger = way & 8;
        velocity_of(world, bullet)->x = by_hand ? 0 : 300;
        step(world, 1);
        int enters = 0;
        for (int tick = 0; tick < 4 && enters == 0; tick++) {
            place_of(world, bullet)->x += by_hand ? 2.5f : 0;
            step(world, 1);
            enters = count_contacts(world, PN_CONTACT_ENTER);
        }
        assert_int_equal(enters, 1);
        pn_collision contact = pn_collider_contacts(world).items[0];
        assert_true(fabsf(contact.point.x - 7) < 0.01f);
        assert_near(contact.normal.x, contact.actors[0] == bullet ? -1 : 1);
        assert_true(way & 8 || place_of(world, bullet)->x < 7);
        pn_entity_destroy(world, bullet);
        step(world, 1);
    }
}

static void a_respawn_a_wrap_and_a_teleport_meet_nothing_on_the_way(void** state)
{
    pn_world* world = world_of(state);
    add_wall(world, 0, 0, 0.1f, 100);
    pn_entity hero = add_box(world, 5, 0, 1, 1);
    step(world, 2);
    const float places[] = {-5, 5, -9};
    for (size_t i = 0; i < PNI_COUNT(places); i++) {
        velocity_of(world, hero)->y = 200 * (float)i;
        *place_of(world, hero) = (pn_vec3){places[i], 0, 0};
        step(world, 1);
        assert_near(place_of(world, hero)->x, places[i]);
        assert_int_equal(pn_collider_contacts(world).count, 0);
    }
    velocity_of(world, hero)->y = 0;
    collider_of(world, hero)->sweep = PN_SWEEP_ALWAYS;
    place_of(world, hero)->x = 9;
    step(world, 1);
    assert_near(place_of(world, hero)->x, -0.55);
    pn_transform_teleport(world, hero, (pn_vec3){0.7f, 0, 0});
    step(world, 1);
    assert_near(place_of(world, hero)->x, 0.7);
    collider_of(world, hero)->sweep = PN_SWEEP_NEVER;
    place_of(world, hero)->x = -0.7f;
    step(world, 1);
    assert_near(place_of(world, hero)->x, -0.7);
}

static void seen_from_above_a_mover_slides_along_any_wall(void** state)
{
    pn_world* world = world_of(state);
    fixed(world, add_polygon(world, {-10, -10}, {10, 10}));
    pn_entity mover = add_ball(world, 0, -1, 0.5f);
    collider_of(world, mover)->max_slope = 0;
    for (int tick = 0; tick < 60; tick++) {
        *velocity_of(world, mover) = (pn_vec3){0, 4, 0};
        step(world, 1);
    }
    assert_near(place_of(world, mover)->x, (3 + sqrt(0.5)) / 2);
}

static void nothing_is_pushed_or_reported_in_a_pause(void** state)
{
    pn_world* world = world_of(state);
    add_wall(world, 0, 0, 1, 1);
    pn_entity mover = add_box(world, 0.9f, 0, 1, 1);
    step(world, 1);
    pn_time_set_paused(world, true);
    place_of(world, mover)->x = 0.9f;
    step(world, 3);
    assert_near(place_of(world, mover)->x, 0.9);
    assert_int_equal(pn_collider_contacts(world).count, 0);
    pn_time_set_paused(world, false);
    step(world, 1);
    assert_near(place_of(world, mover)->x, 1);
    assert_int_equal(count_contacts(world, PN_CONTACT_STAY), 1);
}

static void plain_entities_collide_and_may_come_and_go(void** state)
{
    pn_world* world = world_of(state);
    pn_entity ring[8] = {0};
    int touching = 0;
    for (int tick = 0; tick < 100; tick++) {
        pn_entity_destroy(world, ring[tick % 8]);
        ring[tick % 8] = pn_entity_create(world);
        pn_add(world, ring[tick % 8], &pn_transform_type);
        ((pn_collider*)pn_add(world, ring[tick % 8], &pn_collider_type))->trigger = true;
        step(world, 1);
        touching += count_contacts(world, PN_CONTACT_ENTER) - count_contacts(world, PN_CONTACT_EXIT);
        assert_true(tick < 8 || (touching == 28 && count_contacts(world, PN_CONTACT_STAY) == 21));
    }
}

static void note_exit(pn_world* world, pn_entity entity, void* data, const pn_contact* contact)
{
    (void)entity;
    *(bool*)data = strcmp(pn_actor_name(world, contact->other), "map") == 0;
}

static void a_map_that_is_destroyed_can_still_be_read_in_the_exit(void** state)
{
    static const pn_type listener = {.name = "Listener", .size = sizeof(bool), .collision_exit = note_exit};
    pn_world* world = world_of(state);
    pn_entity map = add_tiles(state, "###\n");
    pn_entity hero = add_box(world, 1, -0.5f, 1, 1);
    pn_add(world, hero, &listener);
    step(world, 2);
    pn_entity_destroy(world, map);
    step(world, 1);
    assert_true(*(bool*)pn_get(world, hero, &listener));
    assert_int_equal(count_contacts(world, PN_CONTACT_EXIT), 1);
    assert_false(pn_collider_footing(world, hero).grounded);
}

typedef struct counting_pen {
    pni_pen pen;
    int lines, circles, marks;
} counting_pen;

static void count_line(pni_pen* pen, pni_ink ink, pn_vec2 from, pn_vec2 to)
{
    (void)ink, (void)from, (void)to;
    ((counting_pen*)pen)->lines++;
}

static void count_circle(pni_pen* pen, pni_ink ink, pn_vec2 center, float radius)
{
    ((counting_pen*)pen)->circles += ink == PNI_INK_TRIGGER && center.x == 2 && radius == 1;
}

static void count_mark(pni_pen* pen, pni_ink ink, pn_vec2 point, pn_vec2 normal)
{
    (void)point, (void)normal;
    ((counting_pen*)pen)->marks += ink == PNI_INK_CONTACT;
}

static void the_sketch_has_what_is_in_view(void** state)
{
    pn_world* world = world_of(state);
    add_tiles(state, "###\n"
                     "###\n");
    trigger(world, add_ball(world, 2, 0, 1));
    add_wall(world, -3, 0, 1, 1);
    add_wall(world, 50, 0, 1, 1);
    step(world, 1);
    counting_pen self = {{{{-5, -5}, {5, 5}}, count_line, count_circle, count_mark}};
    pni_colliders_sketch(world, &self.pen);
    assert_int_equal(self.lines, 8);
    assert_int_equal(self.circles, 1);
    assert_int_equal(self.marks, 1);
}

static void a_bouncy_ball_keeps_its_speed_among_corners_and_slopes(void** state)
{
    pn_world* world = world_of(state);
    for (int side = -1; side <= 1; side += 2) {
        add_wall(world, 4.0f * (float)side, 0, 1, 10);
        add_wall(world, 0, 4.0f * (float)side, 10, 1);
        add_wall(world, 1.5f * (float)side, 1, 1, 0.4f);
        transform_of(world, add_wall(world, 2.0f * (float)side, -2, 2, 0.1f))->rotation.z = 25;
    }
    pn_entity ball = add_ball(world, 0, 0, 0.1f);
    collider_of(world, ball)->bounciness = 1;
    for (int speed = 5; speed <= 500; speed *= 10) {
        *velocity_of(world, ball) = (pn_vec3){0.6f * (float)speed, -0.8f * (float)speed, 0};
        int bounces = 0;
        for (int tick = 0; tick < 1000; tick++) {
            step(world, 1);
            bounces += count_contacts(world, PN_CONTACT_ENTER);
            assert_near(hypotf(velocity_of(world, ball)->x, velocity_of(world, ball)->y) / (float)speed, 1);
            assert_true(fabsf(place_of(world, ball)->x) < 3.5f && fabsf(place_of(world, ball)->y) < 3.5f);
        }
        assert_true(bounces > 10);
    }
}

static void a_ball_that_loses_speed_in_each_bounce_comes_to_rest(void** state)
{
    pn_world* world = world_of(state);
    add_wall(world, 0, 0.5f, 4, 1);
    pn_entity ball = falling(world, add_ball(world, 0, -0.5f, 0.5f));
    collider_of(world, ball)->bounciness = 0.5f;
    velocity_of(world, ball)->y = 9.5f;
    step(world, 1);
    assert_near(velocity_of(world, ball)->y, -5);
    step(world, 120);
    for (int tick = 0; tick < 10; tick++) {
        step(world, 1);
        assert_near(place_of(world, ball)->y, -0.5);
        assert_true(pn_collider_footing(world, ball).grounded);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_TEST(the_figure_is_its_own_or_the_shapes_or_a_unit_square),
        LEVEL_TEST(a_degenerate_polygon_is_reported_once_and_meets_nothing),
        LEVEL_TEST(members_of_any_value_harm_no_other_collider),
        LEVEL_TEST(two_movers_share_the_push_and_then_rest),
        LEVEL_TEST(triggers_and_statics_are_not_pushed_and_flush_ones_do_not_meet),
        LEVEL_TEST(what_is_put_inside_comes_out_by_the_outline_and_not_by_a_joint),
        LEVEL_TEST(the_colliders_of_an_actor_move_as_one_and_take_its_children),
        LEVEL_TEST(a_fast_bullet_meets_a_thin_wall_however_it_is_moved),
        LEVEL_TEST(a_respawn_a_wrap_and_a_teleport_meet_nothing_on_the_way),
        LEVEL_TEST(seen_from_above_a_mover_slides_along_any_wall),
        LEVEL_TEST(a_bouncy_ball_keeps_its_speed_among_corners_and_slopes),
        LEVEL_TEST(a_ball_that_loses_speed_in_each_bounce_comes_to_rest),
        LEVEL_TEST(nothing_is_pushed_or_reported_in_a_pause),
        LEVEL_TEST(plain_entities_collide_and_may_come_and_go),
        LEVEL_TEST(a_map_that_is_destroyed_can_still_be_read_in_the_exit),
        LEVEL_TEST(the_sketch_has_what_is_in_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
