// Heroes are a Collider and a Velocity with gravity, whose speed across is set in each tick.
#include "collide/level.h"

#define STRIDE (1.0f / 60)

/// A box and a ball, both 1 m tall, which never meet each other.
typedef struct heroes {
    pn_world* world;
    pn_entity both[2];
} heroes;

static heroes add_heroes(pn_world* world, float x, float feet)
{
    heroes self = {world, {add_box(world, x, feet - 0.5f, 0.8f, 1), add_ball(world, x, feet - 0.5f, 0.5f)}};
    for (int i = 0; i < 2; i++) {
        collider_of(world, falling(world, self.both[i]))->layer = 1;
        collider_of(world, self.both[i])->mask = 1;
    }
    return self;
}

#define EACH_HERO(heroes) for (const pn_entity* hero = (heroes).both; hero < (heroes).both + 2; hero++)

static void press(const heroes* self, float speed)
{
    EACH_HERO(*self)
    {
        velocity_of(self->world, *hero)->x = speed;
    }
    step(self->world, 1);
}

// They must keep their speed and their ground, and feel no wall, in every tick.
static void walk(const heroes* self, float speed, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        float before[] = {place_of(self->world, self->both[0])->x, place_of(self->world, self->both[1])->x};
        press(self, speed);
        EACH_HERO(*self)
        {
            pn_footing footing = pn_collider_footing(self->world, *hero);
            pn_vec3 at = *place_of(self->world, *hero);
            if (!footing.grounded || footing.wall || footing.on_ceiling ||
                fabsf(at.x - before[hero - self->both] - speed * STRIDE) > NEAR ||
                velocity_of(self->world, *hero)->x != speed) {
                fail_msg("hero %td at (%f, %f) from x = %f in tick %d at %g m/s: grounded %d, wall %d",
                         hero - self->both, at.x, at.y, before[hero - self->both], tick, speed,
                         footing.grounded, footing.wall);
            }
        }
    }
}

static void walk_there_and_back(const heroes* self, float distance)
{
    static const float speeds[] = {0.6f, 3, 6, 7.3f, 30};
    press(self, 0);
    step(self->world, 30);
    for (size_t i = 0; i < PNI_COUNT(speeds); i++) {
        walk(self, speeds[i], (int)(distance / speeds[i] / STRIDE));
        walk(self, -speeds[i], (int)(distance / speeds[i] / STRIDE));
    }
}

static void a_hero_lands_stays_and_jumps(void** state)
{
    pn_world* world = world_of(state);
    pn_entity floor = add_wall(world, 0, 0.5f, 1e6f, 1);
    add_wall(world, 0, -3.5f, 4, 1);
    heroes self = add_heroes(world, 0, -1);
    step(world, 2);
    assert_false(pn_collider_footing(world, self.both[0]).grounded);
    step(world, 30);
    for (int tick = 0; tick < 600; tick++) {
        step(world, 1);
        assert_int_equal(count_contacts(world, PN_CONTACT_STAY), 2);
    }
    EACH_HERO(self)
    {
        assert_near(place_of(world, *hero)->y, -0.5);
        assert_near(velocity_of(world, *hero)->y, 0);
        assert_int_equal(pn_collider_footing(world, *hero).ground, floor);
        velocity_of(world, *hero)->y = -70;
    }
    step(world, 2);
    EACH_HERO(self)
    {
        assert_near(place_of(world, *hero)->y, -2.5);
        assert_near(velocity_of(world, *hero)->y, 0);
        assert_true(pn_collider_footing(world, *hero).on_ceiling);
        assert_false(pn_collider_footing(world, *hero).grounded);
    }
}

static void nothing_catches_on_a_row_of_boxes(void** state)
{
    pn_world* world = world_of(state);
    for (int i = -2; i < 40; i++) {
        add_wall(world, 1000 + 0.3f * (float)i, 0.25f, 0.3f, 0.3f);
    }
    heroes self = add_heroes(world, 1000, 0);
    walk_there_and_back(&self, 10);
}

static void slow_motion_neither_sinks_nor_catches(void** state)
{
    pn_world* world = world_of(state);
    for (int i = -2; i < 12; i++) {
        add_wall(world, (float)i, 0.5f, 1, 1);
    }
    heroes self = add_heroes(world, 0, 0);
    pn_time_set_scale(world, 0.02f);
    for (int tick = 0; tick < 3000; tick++) {
        press(&self, 10);
    }
    EACH_HERO(self)
    {
        assert_true(fabsf(place_of(world, *hero)->x - 10) < 0.05f);
        assert_near(place_of(world, *hero)->y, -0.5);
    }
}

static void a_hero_slides_down_a_wall_of_boxes_as_fast_as_it_falls(void** state)
{
    pn_world* world = world_of(state);
    for (int i = -2; i < 80; i++) {
        add_wall(world, 1, 0.5f * (float)i, 1, 0.5f);
    }
    heroes self = add_heroes(world, 0, 0);
    pn_entity free_fall = falling(world, add_box(world, -5, -0.5f, 1, 1));
    for (int tick = 0; tick < 90; tick++) {
        press(&self, 8);
        EACH_HERO(self)
        {
            assert_near(place_of(world, *hero)->y, place_of(world, free_fall)->y);
            assert_int_equal(pn_collider_footing(world, *hero).wall, 1);
            assert_false(pn_collider_footing(world, *hero).grounded);
        }
    }
}

static void hills_of_one_concave_polygon_or_line_are_walked(void** state)
{
    pn_world* world = world_of(state);
    pn_entity hills = fixed(world, add_polygon(world, {-2, 0}, {2, 0}, {4, -2}, {6, -2}, {9, -1}, {10, -2},
                                               {12, 0}, {13, 0.2f}, {17, 0}, {17, 3}, {8, 1}, {-2, 3}));
    heroes self = add_heroes(world, 0, 0);
    walk_there_and_back(&self, 15);
    collider_of(world, hills)->kind = PN_COLLIDER_LINE;
    walk_there_and_back(&self, 15);
}

static void a_hero_stands_still_on_a_slope_and_slides_off_a_steep_one(void** state)
{
    pn_world* world = world_of(state);
    pn_entity ramp = add_wall(world, 0, 0, 40, 1);
    transform_of(world, ramp)->rotation.z = 37;
    heroes self = add_heroes(world, 0.3f, -2);
    step(world, 1200);
    EACH_HERO(self)
    {
        assert_near(place_of(world, *hero)->x, 0.3);
        assert_near(pn_collider_footing(world, *hero).ground_normal.x, 0.6018);
        collider_of(world, *hero)->max_slope = 30;
    }
    step(world, 30);
    EACH_HERO(self)
    {
        assert_true(place_of(world, *hero)->x > 1.5f);
        assert_false(pn_collider_footing(world, *hero).grounded);
    }
}

static void a_steep_slope_is_a_wall(void** state)
{
    pn_world* world = world_of(state);
    add_wall(world, 0, 0.5f, 40, 1);
    fixed(world, add_polygon(world, {2, 0}, {12, -17}, {12, 0}));
    heroes self = add_heroes(world, 0, 0);
    for (int tick = 0; tick < 60; tick++) {
        press(&self, 6);
    }
    float x = place_of(world, self.both[0])->x;
    step(world, 30);
    assert_near(place_of(world, self.both[0])->x, x);
    EACH_HERO(self)
    {
        assert_near(place_of(world, *hero)->y, -0.5);
        assert_int_equal(pn_collider_footing(world, *hero).wall, 1);
        velocity_of(world, *hero)->y = -10;
    }
    for (int tick = 0; tick < 120; tick++) {
        press(&self, 6);
        assert_true(place_of(world, self.both[0])->y > -0.5f - 100 / (2 * GRAVITY));
    }
    EACH_HERO(self)
    {
        assert_near(place_of(world, *hero)->y, -0.5);
    }
}

static void a_slope_that_ends_at_a_wall_lifts_nobody(void** state)
{
    pn_world* world = world_of(state);
    fixed(world, add_polygon(world, {-3, 3}, {3, -3}, {3, 3}));
    add_wall(world, 3.5f, 0, 1, 20);
    heroes self = add_heroes(world, 0, -1);
    for (int tick = 0; tick < 120; tick++) {
        press(&self, 9);
        assert_true(tick < 30 || pn_collider_footing(world, self.both[0]).grounded);
    }
    assert_near(place_of(world, self.both[0])->x, 2.6);
    assert_near(place_of(world, self.both[0])->y, -3.5);
}

static void one_way_platforms_hold_from_above_only(void** state)
{
    pn_world* world = world_of(state);
    add_wall(world, 0, 0.5f, 40, 1);
    pn_entity ledge = add_wall(world, 3, -0.7f, 2, 0.2f);
    collider_of(world, ledge)->one_way = true;
    heroes self = add_heroes(world, 0, 0);
    step(world, 1);
    for (int tick = 0; tick < 30; tick++) {
        walk(&self, 6, 1);
        assert_int_equal(pn_collider_contacts(world).count, 2);
    }
    EACH_HERO(self)
    {
        *velocity_of(world, *hero) = (pn_vec3){0, -10, 0};
    }
    for (int tick = 0; tick < 60; tick++) {
        step(world, 1);
        assert_true(tick > 20 || !pn_collider_footing(world, self.both[0]).grounded);
    }
    EACH_HERO(self)
    {
        assert_near(place_of(world, *hero)->y, -1.3);
        assert_int_equal(pn_collider_footing(world, *hero).ground, ledge);
        pn_collider_drop_through(world, *hero);
    }
    step(world, 1);
    assert_int_equal(count_contacts(world, PN_CONTACT_EXIT), 2);
    step(world, 60);
    pn_collider_drop_through(world, self.both[0]);
    step(world, 10);
    EACH_HERO(self)
    {
        assert_near(place_of(world, *hero)->y, -0.5);
    }
}

static void a_platform_carries_its_riders_in_every_direction(void** state)
{
    pn_world* world = world_of(state);
    pn_entity platform = add_wall(world, 0, 0.1f, 3, 0.2f);
    heroes self = add_heroes(world, 0.5f, 0);
    for (int tick = 0; tick < 720; tick++) {
        pn_vec2 velocity = pn_vec2_rotate((pn_vec2){14, 0}, (float)(tick - tick % 40) * 3.5f);
        *velocity_of(world, platform) = (pn_vec3){velocity.x, velocity.y, 0};
        collider_of(world, platform)->one_way = tick > 360;
        transform_of(world, platform)->scale.x = velocity.x < 0 ? -1 : 1;
        if (tick == 500) {
            pn_actor_set_parent(world, self.both[0], platform, true);
        } else if (tick == 519) {
            pn_actor_set_parent(world, self.both[0], 0, true);
        }
        step(world, 1);
        EACH_HERO(self)
        {
            assert_near(pn_transform_world_position(world, *hero).x - place_of(world, platform)->x, 0.5);
            assert_near(pn_transform_world_position(world, *hero).y - place_of(world, platform)->y, -0.6);
            assert_int_equal(pn_collider_footing(world, *hero).ground, platform);
        }
        assert_int_equal(count_contacts(world, PN_CONTACT_EXIT), 0);
    }
}

static void a_seesaw_keeps_its_riders(void** state)
{
    pn_world* world = world_of(state);
    pn_entity plank = add_wall(world, 0, 0.1f, 10, 0.2f);
    heroes self = add_heroes(world, 3, 0);
    for (int tick = 0; tick < 480; tick++) {
        transform_of(world, plank)->rotation.z = 25 * sinf((float)tick * 3.14159265f / 60);
        collider_of(world, plank)->one_way = tick > 240;
        step(world, 1);
        EACH_HERO(self)
        {
            assert_true(pn_collider_footing(world, *hero).grounded);
        }
    }
    assert_true(fabsf(place_of(world, self.both[1])->x - 3) < 0.2f);
}

static void a_moving_wall_pushes_and_a_crusher_pushes_through_nothing(void** state)
{
    pn_world* world = world_of(state);
    fixed(world, add_polygon(world, {-20, 0}, {20, 0}));
    pn_entity wall = add_wall(world, -2, -1, 1, 2);
    pn_entity crusher = add_wall(world, 3, -7, 12, 8);
    heroes self = add_heroes(world, 0, 0);
    velocity_of(world, wall)->x = 4;
    step(world, 60);
    assert_near(place_of(world, self.both[0])->x, 2.9);
    assert_near(place_of(world, self.both[1])->x, 3);
    pn_entity_destroy(world, wall);
    velocity_of(world, crusher)->y = 2.8f;
    step(world, 60);
    EACH_HERO(self)
    {
        assert_near(place_of(world, *hero)->y, -0.5);
        assert_true(pn_collider_footing(world, *hero).grounded &&
                    pn_collider_footing(world, *hero).on_ceiling);
    }
}

static void crates_pile_up_bear_a_hero_and_are_pushed(void** state)
{
    pn_world* world = world_of(state);
    add_wall(world, 0, 0.5f, 80, 1);
    pn_entity top = 0;
    for (int i = 0; i < 12; i++) {
        falling(world, add_box(world, (float)i, -0.5f, 1, 1));
        top = falling(world, add_box(world, -10, -0.5f - 1.1f * (float)i, 1, 1));
    }
    heroes self = add_heroes(world, 0, -1);
    step(world, 120);
    walk(&self, 5, 120);
    assert_true(fabsf(place_of(world, top)->y + 11.5f) < 0.01f);
    assert_near(place_of(world, top)->x, -10);

    pn_entity crate = falling(world, add_box(world, 22, -0.5f, 1, 1));
    add_wall(world, 25, -1, 1, 2);
    EACH_HERO(self)
    {
        pn_transform_teleport(world, *hero, (pn_vec3){20, -0.5f, 0});
    }
    for (int tick = 0; tick < 120; tick++) {
        press(&self, 5);
    }
    assert_near(place_of(world, crate)->x, 24);
    assert_near(place_of(world, self.both[0])->x, 23.1);
}

static void nothing_catches_between_tiles_chunks_or_layers(void** state)
{
    pn_entity map = add_tiles(state,
                              "               /##\\                       \n"
                              "              /####\\    /\\                \n"
                              "#### # ###===####################====#####\n",
                              "                                          \n"
                              "                #                         \n"
                              "   ##_##                                  \n",
                              "                                          \n"
                              "                                          \n"
                              "     #                                    \n");
    heroes self = add_heroes(world_of(state), 1, 2);
    walk_there_and_back(&self, 39);
    assert_int_equal(pn_collider_contacts(self.world).count, 2);
    assert_int_equal(pn_collider_footing(self.world, self.both[0]).ground, map);
    assert_string_equal(((fixture*)*state)->log, "");
}

static void half_tiles_are_walked_on_a_map_that_is_moved_scaled_and_mirrored(void** state)
{
    pn_world* world = world_of(state);
    pn_entity map = add_tiles(state, "________________________________________\n");
    *place_of(world, map) = (pn_vec3){2000.3f, -0.35f, 0};
    transform_of(world, map)->scale = (pn_vec3){-0.7f, 0.7f, 1};
    heroes self = add_heroes(world, 1974, 0);
    walk_there_and_back(&self, 24);
    assert_near(place_of(world, self.both[0])->y, -0.5);
}

static void a_tile_that_is_set_or_cleared_counts_at_once(void** state)
{
    pn_world* world = world_of(state);
    pn_entity map = add_tiles(state, "   \n"
                                     "###\n"
                                     "###\n"
                                     "###\n");
    pn_entity hero = falling(world, add_box(world, 1.5f, 0.5f, 1, 1));
    step(world, 10);
    assert_true(pn_tilemap_set_tile(world, map, "0", (pn_cell){1, 1}, (pn_tile){0}));
    step(world, 60);
    assert_near(place_of(world, hero)->y, 1.5);
    pn_transform_teleport(world, hero, (pn_vec3){1.5f, 1.4f, 0});
    assert_true(pn_tilemap_set_tile(world, map, "0", (pn_cell){1, 1}, (pn_tile){1}));
    step(world, 1);
    assert_near(place_of(world, hero)->x, 1.5);
    assert_near(place_of(world, hero)->y, 0.5);
}

static void a_low_step_is_walked_up_and_down(void** state)
{
    pn_world* world = world_of(state);
    add_wall(world, 0, 0.5f, 40, 1);
    add_wall(world, 2, 0, 1, 0.02f);
    add_wall(world, 5, 0, 1, 0.2f);
    pn_entity hero = falling(world, add_box(world, 0, -0.5f, 0.8f, 1));
    float highest = 0;
    for (int tick = 0; tick < 160; tick++) {
        float before = place_of(world, hero)->x;
        velocity_of(world, hero)->x = 3;
        step(world, 1);
        pn_footing footing = pn_collider_footing(world, hero);
        assert_true(footing.grounded && velocity_of(world, hero)->x == 3);
        assert_near(place_of(world, hero)->x, before + 3 * STRIDE);
        highest = fminf(highest, place_of(world, hero)->y);
    }
    assert_near(highest, -0.6);
    assert_near(place_of(world, hero)->y, -0.5);
}

static void a_step_that_is_too_high_or_has_no_headroom_is_a_wall(void** state)
{
    pn_world* world = world_of(state);
    add_wall(world, 0, 0.5f, 40, 1);
    add_wall(world, 2, 0, 1, 0.22f);
    add_wall(world, -2, 0, 1, 0.1f);
    add_wall(world, -2, -1.52f, 3, 1);
    pn_entity hero = falling(world, add_box(world, 0, -0.5f, 0.8f, 1));
    const struct {
        float max_step, speed, end;
    } tries[] = {{0.1f, 3, 1.1f}, {0.1f, -3, -1.1f}, {NAN, 3, 1.1f}, {0.2f, 1, 2.1f}};
    for (size_t i = 0; i < PNI_COUNT(tries); i++) {
        collider_of(world, hero)->max_step = tries[i].max_step;
        for (int tick = 0; tick < 60; tick++) {
            velocity_of(world, hero)->x = tries[i].speed;
            step(world, 1);
        }
        assert_near(place_of(world, hero)->x, tries[i].end);
    }
}

static void a_one_way_platform_a_little_above_the_ledge_is_walked_onto(void** state)
{
    pn_world* world = world_of(state);
    add_wall(world, 0, 0.5f, 2, 1);
    collider_of(world, add_wall(world, 3, 0.45f, 4, 1))->one_way = true;
    pn_entity hero = falling(world, add_box(world, 0, -0.5f, 0.8f, 1));
    velocity_of(world, hero)->x = 3;
    step(world, 60);
    assert_near(place_of(world, hero)->y, -0.55);
    assert_true(pn_collider_footing(world, hero).grounded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_TEST(a_hero_lands_stays_and_jumps),
        LEVEL_TEST(nothing_catches_on_a_row_of_boxes),
        LEVEL_TEST(slow_motion_neither_sinks_nor_catches),
        LEVEL_TEST(a_hero_slides_down_a_wall_of_boxes_as_fast_as_it_falls),
        LEVEL_TEST(hills_of_one_concave_polygon_or_line_are_walked),
        LEVEL_TEST(a_hero_stands_still_on_a_slope_and_slides_off_a_steep_one),
        LEVEL_TEST(a_steep_slope_is_a_wall),
        LEVEL_TEST(a_low_step_is_walked_up_and_down),
        LEVEL_TEST(a_step_that_is_too_high_or_has_no_headroom_is_a_wall),
        LEVEL_TEST(a_one_way_platform_a_little_above_the_ledge_is_walked_onto),
        LEVEL_TEST(a_slope_that_ends_at_a_wall_lifts_nobody),
        LEVEL_TEST(one_way_platforms_hold_from_above_only),
        LEVEL_TEST(a_platform_carries_its_riders_in_every_direction),
        LEVEL_TEST(a_seesaw_keeps_its_riders),
        LEVEL_TEST(a_moving_wall_pushes_and_a_crusher_pushes_through_nothing),
        LEVEL_TEST(crates_pile_up_bear_a_hero_and_are_pushed),
        LEVEL_TEST(nothing_catches_between_tiles_chunks_or_layers),
        LEVEL_TEST(half_tiles_are_walked_on_a_map_that_is_moved_scaled_and_mirrored),
        LEVEL_TEST(a_tile_that_is_set_or_cleared_counts_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
