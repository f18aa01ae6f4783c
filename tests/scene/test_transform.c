// Matrices, and an entity's local and world values.
#include "base/numbers.h"
#include "pinion/actor.h"
#include "support/fixture.h"

#include <math.h>

#define V(x, y, z) ((pn_vec3){x, y, z})

#define assert_close(actual, expected, tolerance) check_close(#actual, __LINE__, actual, expected, tolerance)
#define assert_same(actual, expected) check_close(#actual, __LINE__, actual, expected, 0)

static void check_close(const char* what, int line, pn_vec3 got, pn_vec3 wanted, float tolerance)
{
    if (!(pn_vec3_length(pn_vec3_subtract(got, wanted)) <= tolerance)) {
        fail_msg("line %d: %s is (%.9g, %.9g, %.9g), not (%.9g, %.9g, %.9g)", line, what, got.x, got.y, got.z,
                 wanted.x, wanted.y, wanted.z);
    }
}

static void assert_matrices_close(pn_matrix got, pn_matrix wanted, float tolerance)
{
    assert_close(got.x, wanted.x, tolerance);
    assert_close(got.y, wanted.y, tolerance);
    assert_close(got.z, wanted.z, tolerance);
    assert_close(got.origin, wanted.origin, tolerance);
}

static pn_world* world_of(void** state)
{
    return ((fixture*)*state)->world;
}

static pn_transform* transform_of(const pn_world* world, pn_entity entity)
{
    return pn_get(world, entity, &pn_transform_type);
}

static pn_entity place(pn_world* world, pn_entity parent, pn_pose pose)
{
    pn_entity actor = pn_actor_create(world, "node");
    pn_transform_set_world_pose(world, actor, pose);
    assert_true(pn_actor_set_parent(world, actor, parent, false));
    return actor;
}

static pn_pose flat(float x, float y, float turn, float scale)
{
    return (pn_pose){{x, y, 0}, {0, 0, turn}, {scale, scale, 1}};
}

static pn_matrix turned(float x, float y, float z)
{
    return pn_matrix_from_pose((pn_pose){.rotation = {x, y, z}, .scale = {1, 1, 1}});
}

static pn_vec3 any_vector(uint64_t* random, float reach)
{
    float x = pni_random_between(random, -reach, reach);
    float y = pni_random_between(random, -reach, reach);
    return (pn_vec3){x, y, pni_random_between(random, -reach, reach)};
}

// Right angles and zeros are where Euler angles have their special cases.
static float any_angle(uint64_t* random)
{
    static const float special[] = {0, 0, 0, 90, -90, 180, 89.999f};
    uint64_t choice = pni_random(random) % 12;
    return choice < 7 ? special[choice] : pni_random_between(random, -400, 400);
}

static pn_vec3 any_rotation(uint64_t* random)
{
    float x = any_angle(random);
    float y = any_angle(random);
    return (pn_vec3){x, y, any_angle(random)};
}

// The scale is even, so that nothing is sheared, but may be mirrored.
static pn_pose any_pose(uint64_t* random)
{
    float size = pni_random_between(random, 0.5f, 2);
    uint64_t mirrors = pni_random(random);
    pn_pose pose = {
        .scale = {mirrors & 1 ? size : -size, mirrors & 2 ? size : -size, mirrors & 4 ? size : -size}};
    pose.position = any_vector(random, 3);
    pose.rotation = any_rotation(random);
    return pose;
}

static pn_entity any_grandchild(pn_world* world, uint64_t* random)
{
    pn_entity actor = 0;
    for (int depth = 0; depth < 3; depth++) {
        actor = place(world, actor, any_pose(random));
    }
    return actor;
}

static void sines_are_exact_at_right_angles_and_close_everywhere(void** state)
{
    (void)state;
    static const pn_vec3 quarters[] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}};
    for (int i = -100000; i <= 100000; i++) {
        assert_same(turned(0, 0, 90 * (float)i).x, quarters[(i + 100000) % 4]);
        float degrees = (float)i * 0.0137f;
        double radians = degrees * (M_PI / 180);
        assert_close(turned(0, 0, degrees).x, V((float)cos(radians), (float)sin(radians), 0), 1.5e-7f);
    }
    assert_same(turned(0, 0, 1e9f).x, turned(0, 0, 280).x);
    assert_true(isnan(turned(0, 0, INFINITY).x.x));
}

static void euler_angles_turn_about_z_then_x_then_y(void** state)
{
    (void)state;
    assert_same(turned(90, 0, 0).y, V(0, 0, 1));
    assert_same(turned(0, 90, 0).z, V(1, 0, 0));
    pn_matrix steps =
        pn_matrix_multiply(turned(0, 20, 0), pn_matrix_multiply(turned(10, 0, 0), turned(0, 0, 30)));
    assert_matrices_close(turned(10, 20, 30), steps, 1e-6f);
}

static void a_matrix_goes_to_a_pose_and_back_and_has_an_inverse(void** state)
{
    (void)state;
    uint64_t random = 1;
    for (int i = 0; i < 20000; i++) {
        pn_pose pose = any_pose(&random);
        pose.scale.y *= 1.5f;
        pn_matrix matrix = pn_matrix_from_pose(pose);
        assert_matrices_close(pn_matrix_from_pose(pn_matrix_to_pose(matrix)), matrix, 1e-5f);
        pn_matrix inverse;
        assert_true(pn_matrix_invert(matrix, &inverse));
        assert_matrices_close(pn_matrix_multiply(inverse, matrix), PN_IDENTITY, 1e-5f);
    }
}

static void only_a_flat_or_infinite_matrix_lacks_an_inverse(void** state)
{
    (void)state;
    pn_matrix inverse = PN_IDENTITY;
    assert_false(pn_matrix_invert(pn_matrix_from_pose(flat(0, 0, 30, 0)), &inverse));
    assert_false(pn_matrix_invert(pn_matrix_from_pose(flat(NAN, 0, 30, 1)), &inverse));
    assert_false(pn_matrix_invert((pn_matrix){.x = {1, 2, 3}, .y = {2, 4, 6}, .z = {0, 0, 1}}, &inverse));
    assert_matrices_close(inverse, PN_IDENTITY, 0);
    assert_true(pn_matrix_invert(pn_matrix_from_pose(flat(0, 0, 0, 0x1p-80f)), &inverse));
    assert_same(inverse.x, V(0x1p80f, 0, 0));
}

static void world_values_are_current_after_a_direct_write(void** state)
{
    pn_world* world = world_of(state);
    pn_entity parent = place(world, 0, flat(10, 0, 90, 2));
    pn_entity child = place(world, parent, flat(1, 0, 30, 3));
    assert_same(pn_transform_world_position(world, child), V(10, 2, 0));
    assert_same(pn_transform_world_rotation(world, child), V(0, 0, 120));
    assert_same(pn_transform_world_scale(world, child), V(6, 6, 1));
    transform_of(world, parent)->rotation.z = 720;
    assert_same(pn_transform_world_matrix(world, child).origin, V(12, 0, 0));
    assert_same(pn_transform_world_rotation(world, child), V(0, 0, 750));
    assert_same(pn_transform_local_matrix(world, child).origin, V(1, 0, 0));
}

static void a_child_that_is_not_relative_stays_put_but_hides_with_its_parent(void** state)
{
    pn_world* world = world_of(state);
    pn_entity parent = place(world, 0, flat(10, 0, 90, 2));
    pn_entity loose = place(world, parent, flat(1, 0, 0, 1));
    pn_entity below = place(world, loose, flat(1, 0, 0, 1));
    transform_of(world, loose)->relative = false;
    assert_matrices_close(pn_transform_world_matrix(world, below), pn_matrix_from_pose(flat(2, 0, 0, 1)), 0);
    pn_transform_set_world_pose(world, loose, flat(5, 6, 7, 8));
    assert_same(transform_of(world, loose)->position, V(5, 6, 0));
    assert_true(pn_transform_visible(world, below));
    transform_of(world, parent)->visible = false;
    assert_false(pn_transform_visible(world, below));
}

static void to_sets_the_stored_or_the_world_value(void** state)
{
    pn_world* world = world_of(state);
    pn_entity child = place(world, place(world, 0, flat(10, 0, 90, 2)), flat(0, 0, 0, 1));
    for (pn_space space = PN_LOCAL; space <= PN_WORLD; space++) {
        pn_transform_translate_to(world, child, V(4, 8, 1), space);
        pn_transform_rotate_to(world, child, V(0, 0, 400), space);
        pn_transform_scale_to(world, child, V(4, 6, 1), space);
        assert_same(transform_of(world, child)->position, space == PN_LOCAL ? V(4, 8, 1) : V(4, 3, 1));
        assert_same(transform_of(world, child)->rotation, V(0, 0, space == PN_LOCAL ? 400 : 310));
        assert_same(transform_of(world, child)->scale, space == PN_LOCAL ? V(4, 6, 1) : V(2, 3, 1));
    }
}

static void by_works_along_the_own_or_the_world_axes(void** state)
{
    pn_world* world = world_of(state);
    pn_entity child = place(world, place(world, 0, flat(10, 0, 90, 2)), flat(0, 0, 90, 5));
    pn_transform_translate_by(world, child, V(1, 0, 0), PN_LOCAL);
    assert_same(pn_transform_world_position(world, child), V(9, 0, 0));
    pn_transform_translate_by(world, child, V(3, 0, 0), PN_WORLD);
    assert_same(pn_transform_world_position(world, child), V(12, 0, 0));
    pn_transform_scale_by(world, child, V(2, 3, 4));
    assert_same(pn_transform_world_scale(world, child), V(20, 30, 4));
    pn_transform_rotate_by(world, child, V(90, 0, 0), PN_LOCAL);
    assert_same(pn_transform_forward(world, child), V(0, -1, 0));
    pn_transform_rotate_by(world, child, V(0, 0, 90), PN_WORLD);
    assert_same(pn_transform_forward(world, child), V(1, 0, 0));
}

static void turns_about_z_are_never_wrapped(void** state)
{
    pn_world* world = world_of(state);
    pn_entity child = place(world, place(world, 0, flat(1, 2, 45, 2)), flat(0, 0, 0, 1));
    for (int i = 0; i < 100; i++) {
        pn_transform_rotate_by(world, child, V(0, 0, 25), i % 2 ? PN_LOCAL : PN_WORLD);
    }
    assert_same(transform_of(world, child)->rotation, V(0, 0, 2500));
    pn_transform_set_world_matrix(world, child, pn_matrix_from_pose(flat(0, 0, 45, 1)));
    assert_same(transform_of(world, child)->rotation, V(0, 0, 2520));
}

static void a_mirrored_parent_reverses_turns(void** state)
{
    pn_world* world = world_of(state);
    pn_entity parent = place(world, 0, (pn_pose){.scale = {-1, 1, 1}});
    pn_entity child = place(world, parent, flat(2, 0, 30, 1));
    assert_same(pn_transform_world_rotation(world, child), V(0, 0, -30));
    assert_same(pn_transform_world_scale(world, child), V(-1, 1, 1));
    pn_actor_set_parent(world, child, 0, true);
    assert_close(transform_of(world, child)->rotation, V(0, 0, -30), 1e-5f);
    assert_same(transform_of(world, child)->scale, V(-1, 1, 1));
}

static void world_poses_and_matrices_agree_and_can_be_set(void** state)
{
    pn_world* world = world_of(state);
    uint64_t random = 2;
    for (int i = 0; i < 5000; i++) {
        pn_entity actor = any_grandchild(world, &random);
        assert_matrices_close(pn_matrix_from_pose(pn_transform_world_pose(world, actor)),
                              pn_transform_world_matrix(world, actor), 1e-4f);
        pn_pose pose = any_pose(&random);
        pn_transform_set_world_pose(world, actor, pose);
        assert_matrices_close(pn_transform_world_matrix(world, actor), pn_matrix_from_pose(pose), 1e-4f);
        pn_matrix matrix = pn_matrix_from_pose(any_pose(&random));
        pn_transform_set_world_matrix(world, actor, matrix);
        assert_matrices_close(pn_transform_world_matrix(world, actor), matrix, 1e-4f);
    }
}

static void any_turn_agrees_with_the_product_of_matrices(void** state)
{
    pn_world* world = world_of(state);
    uint64_t random = 3;
    for (int i = 0; i < 5000; i++) {
        pn_entity actor = any_grandchild(world, &random);
        pn_vec3 turn = any_rotation(&random);
        pn_matrix wanted =
            pn_matrix_multiply(turned(turn.x, turn.y, turn.z), pn_transform_world_matrix(world, actor));
        wanted.origin = pn_transform_world_position(world, actor);
        pn_transform_rotate_by(world, actor, turn, PN_WORLD);
        assert_matrices_close(pn_transform_world_matrix(world, actor), wanted, 1e-4f);
    }
}

static void world_scale_can_be_set_below_an_uneven_parent(void** state)
{
    pn_world* world = world_of(state);
    pn_entity child = place(world, place(world, 0, (pn_pose){.scale = {2, 5, 1}}), flat(0, 0, 90, 1));
    assert_same(pn_transform_world_scale(world, child), V(5, 2, 1));
    transform_of(world, child)->rotation.z = 30;
    pn_transform_scale_to(world, child, V(3, 4, 1), PN_WORLD);
    pn_matrix matrix = pn_transform_world_matrix(world, child);
    assert_close(V(pn_vec3_length(matrix.x), pn_vec3_length(matrix.y), 1), V(3, 4, 1), 1e-5f);
}

static void a_scale_of_zero_spoils_nothing(void** state)
{
    pn_world* world = world_of(state);
    pn_entity parent = place(world, 0, (pn_pose){{1, 1, 0}, {0, 0, 90}, {2, 2, 0}});
    pn_entity child = place(world, parent, flat(0, 0, 30, 1));
    pn_transform_set_world_pose(world, child, flat(1, 5, 120, 4));
    assert_same(transform_of(world, child)->position, V(2, 0, 0));
    assert_same(transform_of(world, child)->scale, V(2, 2, 1));

    transform_of(world, parent)->scale = V(0, 0, 0);
    pn_transform_set_world_matrix(world, child, pn_transform_world_matrix(world, child));
    assert_same(transform_of(world, child)->position, V(0, 0, 0));
    assert_same(transform_of(world, child)->rotation, V(0, 0, 30));
}

static void looking_at_a_point_aims_forward_and_keeps_the_horizon_level(void** state)
{
    pn_world* world = world_of(state);
    uint64_t random = 4;
    for (int i = 0; i < 2000; i++) {
        pn_entity actor = any_grandchild(world, &random);
        pn_vec3 toward = pn_vec3_normalize(any_vector(&random, 1));
        pn_vec3 target = pn_vec3_add(pn_transform_world_position(world, actor), pn_vec3_scale(toward, 10));
        pn_transform_look_at(world, actor, target, V(0, 0, 0));
        assert_close(pn_transform_forward(world, actor), toward, 1e-4f);
        assert_true(fabsf(pn_transform_right(world, actor).y) < 1e-4f);
        assert_true(pn_transform_up(world, actor).y > 0);
    }
}

static void looking_straight_down_at_itself_or_with_another_up(void** state)
{
    pn_world* world = world_of(state);
    pn_entity actor = place(world, 0, flat(0, 0, 0, 1));
    pn_transform_look_at(world, actor, V(0, -5, 0), V(0, 1, 0));
    assert_same(transform_of(world, actor)->rotation, V(-90, 0, 0));
    pn_transform_look_at(world, actor, V(0, 0, 0), V(0, 1, 0));
    assert_same(transform_of(world, actor)->rotation, V(-90, 0, 0));
    pn_transform_look_at(world, actor, V(0, 0, -1), V(-3, 0, 0));
    assert_same(transform_of(world, actor)->rotation, V(0, 0, 90));
}

static void looking_in_2d_turns_the_shorter_way(void** state)
{
    pn_world* world = world_of(state);
    pn_entity actor = place(world, place(world, 0, flat(1, 1, 90, 1)), flat(0, 0, 80, 1));
    pn_transform_look_at_2d(world, actor, (pn_vec2){0, 0});
    assert_same(pn_transform_world_rotation(world, actor), V(0, 0, 225));
    pn_transform_look_at_2d(world, actor, (pn_vec2){1, 1});
    assert_same(pn_transform_world_rotation(world, actor), V(0, 0, 225));
}

static void an_entity_without_a_transform_reads_as_the_identity(void** state)
{
    pn_world* world = world_of(state);
    pn_entity entity = pn_entity_create(world);
    pn_transform_set_world_pose(world, entity, flat(1, 2, 3, 4));
    pn_transform_translate_by(world, entity, V(1, 1, 1), PN_LOCAL);
    pn_transform_rotate_by(world, entity, V(1, 1, 1), PN_WORLD);
    pn_transform_look_at(world, entity, V(1, 1, 1), V(0, 1, 0));
    assert_null(transform_of(world, entity));
    assert_matrices_close(pn_transform_world_matrix(world, entity), PN_IDENTITY, 0);
    assert_matrices_close(pn_matrix_from_pose(pn_transform_world_pose(world, entity)), PN_IDENTITY, 0);
    assert_true(pn_transform_visible(world, entity));
}

static void a_chain_may_be_very_deep(void** state)
{
    pn_world* world = world_of(state);
    pn_entity tip = 0;
    for (int i = 0; i < 100000; i++) {
        tip = place(world, tip, flat(1, 0, 0, 1));
    }
    assert_same(pn_transform_world_pose(world, tip).position, V(100000, 0, 0));
    assert_true(pn_transform_visible(world, tip));
    pn_transform_set_world_pose(world, tip, flat(0, 0, 0, 1));
    assert_same(transform_of(world, tip)->position, V(-99999, 0, 0));
    pn_add(world, tip, &pn_world_transform_type);
    fixture_tick(*state, 1);
    const pn_world_transform* kept = pn_get(world, tip, &pn_world_transform_type);
    assert_matrices_close(kept->matrix, PN_IDENTITY, 0);
}

static const pn_world_transform* kept_for(const pn_world* world, pn_entity entity)
{
    return pn_get(world, entity, &pn_world_transform_type);
}

static void the_pass_reaches_ancestors_and_inactive_actors_and_no_others(void** state)
{
    pn_world* world = world_of(state);
    pn_entity parent = place(world, 0, flat(10, 0, 90, 2));
    pn_entity child = place(world, parent, flat(1, 0, 0, 1));
    pn_entity sibling = place(world, parent, flat(1, 0, 0, 1));
    pn_entity bare = pn_entity_create(world);
    pn_add(world, child, &pn_world_transform_type);
    pn_add(world, bare, &pn_world_transform_type);
    pn_actor_set_enabled(world, parent, false);
    transform_of(world, parent)->visible = false;
    assert_false(kept_for(world, child)->ready);
    fixture_tick(*state, 1);
    assert_true(kept_for(world, child)->ready && kept_for(world, parent)->ready);
    assert_same(kept_for(world, child)->matrix.origin, V(10, 2, 0));
    assert_false(kept_for(world, child)->visible);
    assert_null(kept_for(world, sibling));
    assert_matrices_close(kept_for(world, bare)->matrix, PN_IDENTITY, 0);
}

static void moved_holds_for_one_tick_whoever_did_the_moving(void** state)
{
    pn_world* world = world_of(state);
    pn_entity parent = place(world, 0, flat(0, 0, 0, 1));
    pn_entity child = place(world, parent, flat(1, 0, 0, 1));
    pn_entity loose = place(world, parent, flat(1, 0, 0, 1));
    transform_of(world, loose)->relative = false;
    pn_add(world, child, &pn_world_transform_type);
    pn_add(world, loose, &pn_world_transform_type);
    fixture_tick(*state, 1);
    assert_true(kept_for(world, child)->moved && kept_for(world, loose)->moved);
    transform_of(world, parent)->rotation.z = 1;
    fixture_tick(*state, 1);
    assert_true(kept_for(world, child)->moved);
    assert_false(kept_for(world, loose)->moved);
    fixture_tick(*state, 1);
    assert_false(kept_for(world, child)->moved);
}

static void change_at_random(pn_world* world, uint64_t* random, pn_entity* actor, pn_entity other)
{
    uint64_t way = pni_random(random) % 16;
    if (!pn_actor_alive(world, *actor)) {
        *actor = place(world, 0, any_pose(random));
    } else if (way < 5) {
        pn_actor_set_parent(world, *actor, way > 0 ? other : 0, false);
    } else if (way < 10) {
        pn_add(world, *actor, way % 2 ? &pn_world_transform_type : &pn_transform_type);
    } else if (way < 12) {
        pn_remove(world, *actor, way % 2 ? &pn_world_transform_type : &pn_transform_type);
    } else if (way == 12) {
        pn_entity_destroy(world, *actor);
    } else if (way == 13) {
        pn_actor_set_enabled(world, *actor, !pn_actor_enabled(world, *actor));
    } else if (transform_of(world, *actor)) {
        transform_of(world, *actor)->visible ^= way == 14;
        transform_of(world, *actor)->relative ^= way == 15;
    }
}

static void the_pass_agrees_with_the_walk_while_the_hierarchy_changes(void** state)
{
    enum {
        ACTORS = 150
    };
    pn_world* world = world_of(state);
    pn_entity actors[ACTORS] = {0};
    uint64_t random = 5;
    for (int tick = 0; tick < 3000; tick++) {
        pn_entity other = actors[pni_random(&random) % ACTORS];
        change_at_random(world, &random, &actors[pni_random(&random) % ACTORS], other);
        fixture_tick(*state, 1);
        for (int i = 0; i < ACTORS; i++) {
            const pn_world_transform* kept = kept_for(world, actors[i]);
            if (kept) {
                assert_matrices_close(kept->matrix, pn_transform_world_matrix(world, actors[i]), 1e-4f);
                assert_int_equal(kept->visible, pn_transform_visible(world, actors[i]));
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(sines_are_exact_at_right_angles_and_close_everywhere),
        FIXTURE_TEST(euler_angles_turn_about_z_then_x_then_y),
        FIXTURE_TEST(a_matrix_goes_to_a_pose_and_back_and_has_an_inverse),
        FIXTURE_TEST(only_a_flat_or_infinite_matrix_lacks_an_inverse),
        FIXTURE_TEST(world_values_are_current_after_a_direct_write),
        FIXTURE_TEST(a_child_that_is_not_relative_stays_put_but_hides_with_its_parent),
        FIXTURE_TEST(to_sets_the_stored_or_the_world_value),
        FIXTURE_TEST(by_works_along_the_own_or_the_world_axes),
        FIXTURE_TEST(turns_about_z_are_never_wrapped),
        FIXTURE_TEST(a_mirrored_parent_reverses_turns),
        FIXTURE_TEST(world_poses_and_matrices_agree_and_can_be_set),
        FIXTURE_TEST(any_turn_agrees_with_the_product_of_matrices),
        FIXTURE_TEST(world_scale_can_be_set_below_an_uneven_parent),
        FIXTURE_TEST(a_scale_of_zero_spoils_nothing),
        FIXTURE_TEST(looking_at_a_point_aims_forward_and_keeps_the_horizon_level),
        FIXTURE_TEST(looking_straight_down_at_itself_or_with_another_up),
        FIXTURE_TEST(looking_in_2d_turns_the_shorter_way),
        FIXTURE_TEST(an_entity_without_a_transform_reads_as_the_identity),
        FIXTURE_TEST(a_chain_may_be_very_deep),
        FIXTURE_TEST(the_pass_reaches_ancestors_and_inactive_actors_and_no_others),
        FIXTURE_TEST(moved_holds_for_one_tick_whoever_did_the_moving),
        FIXTURE_TEST(the_pass_agrees_with_the_walk_while_the_hierarchy_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
