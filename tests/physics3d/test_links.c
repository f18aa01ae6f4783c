// Characters and joints, as far as only C can tell: frames, rewinding, threads and random trials.
#include "base/numbers.h"
#include "physics2d/lab.h"
#include "physics3d/character.h"
#include "physics3d/sketch.h"
#include "pinion/joints3d.h"

static const float tick = 1.0f / 60;

static pn_world* world_of(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    pn_plugin_add(world, &pn_physics3d_plugin);
    return world;
}

static pn_entity add_actor(pn_world* world, const char* name, const pn_type* type, pn_vec3 position)
{
    pn_entity actor = pn_actor_create(world, name);
    pn_transform_translate_to(world, actor, position, PN_LOCAL);
    pn_add(world, actor, type);
    return actor;
}

static pn_entity add_box(pn_world* world, pn_vec3 position, pn_vec3 size)
{
    pn_entity actor = add_actor(world, "box", &pn_collider3d_type, position);
    ((pn_collider3d*)pn_get(world, actor, &pn_collider3d_type))->size = size;
    return actor;
}

static pn_entity add_hero(pn_world* world, pn_vec3 position)
{
    return add_actor(world, "hero", &pn_character_type, position);
}

static pn_character* character_of(const pn_world* world, pn_entity hero)
{
    return pn_get(world, hero, &pn_character_type);
}

static pn_vec3 random_vector(uint64_t* random, float from, float to)
{
    float x = pni_random_between(random, from, to);
    float y = pni_random_between(random, from, to);
    return (pn_vec3){x, y, pni_random_between(random, from, to)};
}

// Only C can write such a number.
static void a_character_whose_pose_is_not_a_number_waits_and_says_so(void** state)
{
    static const char* const parts[] = {"position", "rotation", "scale"};
    pn_world* world = world_of(state);
    for (size_t i = 0; i < 3 * PNI_COUNT(parts); i++) {
        pn_entity hero = add_hero(world, (pn_vec3){0});
        pn_transform* transform = pn_get(world, hero, &pn_transform_type);
        pn_vec3* part = (pn_vec3*[]){&transform->position, &transform->rotation, &transform->scale}[i / 3];
        *(float*[]){&part->x, &part->y, &part->z}[i % 3] = NAN;
        char* name = pni_format("hero %zu", i);
        pn_actor_set_name(world, hero, name);
        fixture_tick(*state, 2);
        char* warning = pni_format("of \"%s\" is left out until its %s", name, parts[i / 3]);
        assert_contains(((fixture*)*state)->log, warning);
        assert_true(character_of(world, hero)->velocity.y == 0);
        free(warning);
        free(name);
    }
}

// Hills and pits of every steepness, 40 m across, strewn with boxes, balls and logs.
static pn_entity add_wilderness(pn_world* world, uint64_t* random)
{
    pn_entity land = add_actor(world, "land", &pn_terrain_type, (pn_vec3){0});
    pn_terrain* terrain = pn_get(world, land, &pn_terrain_type);
    terrain->size = (pn_vec3){40, 10, 40};
    terrain->columns = terrain->rows = 65;
    for (int i = 0; i < 60; i++) {
        pn_vec3 hill = random_vector(random, 1, 4);
        pn_terrain_raise(world, land, random_vector(random, -15, 15), hill.x, hill.y - 2);
    }
    pn_add(world, land, &pn_collider3d_type);
    for (int i = 0; i < 150; i++) {
        pn_vec3 at = random_vector(random, -15, 15);
        at.y = pn_terrain_height(world, land, at.x, at.z);
        pn_entity rock = add_box(world, at, random_vector(random, 0.2f, 2));
        ((pn_collider3d*)pn_get(world, rock, &pn_collider3d_type))->shape = PN_SHAPE3D_BOX + (unsigned)i % 4;
        pn_transform_rotate_to(world, rock, random_vector(random, -90, 90), PN_LOCAL);
    }
    return land;
}

// Toward the middle, more or less, with a jump now and then.
static void wander(pn_world* world, pn_entity hero, uint64_t seed, int at_tick)
{
    uint64_t random = pni_mix(seed, (uint64_t)at_tick / 40);
    pn_vec3 homeward = pn_vec3_scale(pn_transform_world_position(world, hero), -0.3f);
    pn_character_move(world, hero, pn_vec3_add(homeward, random_vector(&random, -5, 5)));
    if (at_tick % 130 == 129) {
        pn_character_jump(world, hero, 5);
    }
}

static void walk_each_frame(pn_world* world, pn_entity entity, void* data, float seconds)
{
    (void)seconds;
    if (*(bool*)data) {
        pn_character_move(world, entity, (pn_vec3){3, 0, 0});
    }
}

static const pn_type walker_type = {.name = "Walker", .size = sizeof(bool), .update = walk_each_frame};

static void a_move_from_a_frame_gives_the_same_speed_at_any_frame_rate(void** state)
{
    pn_world* world = world_of(state);
    add_box(world, (pn_vec3){0, -0.5f, 0}, (pn_vec3){200, 1, 10});
    pn_entity hero = add_hero(world, (pn_vec3){0});
    pn_add(world, hero, &walker_type);
    const int rates[] = {7, 30, 60, 75, 144, 1000};
    for (size_t i = 0; i < PNI_COUNT(rates); i++) {
        *(bool*)pn_get(world, hero, &walker_type) = true;
        pn_world_update(world, tick);
        pn_world_update(world, 0);
        int64_t first = pn_world_ticks(world);
        float start = pn_transform_world_position(world, hero).x;
        for (int frame = 0; frame < rates[i]; frame++) {
            pn_world_update(world, 1.0f / (float)rates[i]);
        }
        assert_in_range(pn_world_ticks(world) - first, 59, 61);
        assert_near(pn_transform_world_position(world, hero).x - start,
                    3 * tick * (float)(pn_world_ticks(world) - first), 1e-3f);

        *(bool*)pn_get(world, hero, &walker_type) = false;
        pn_world_update(world, 2 * tick);
        pn_world_update(world, 2 * tick);
        assert_exactly(character_of(world, hero)->velocity.x, 0);
    }
}

static void a_ray_hits_a_character_from_the_start_and_where_it_has_gone(void** state)
{
    pn_world* world = world_of(state);
    pn_entity hero = add_hero(world, (pn_vec3){0});
    character_of(world, hero)->gravity_scale = 0;
    for (int i = 0; i < 3; i++) {
        pn_hit3d hit;
        assert_true(pn_raycast3d(world, (pn_vec3){5, 1, 0}, (pn_vec3){-1, 0, 0}, 9, NULL, &hit));
        assert_int_equal(hit.actor, hero);
        assert_near(hit.point.x, 0.3f + (float)i, 1e-4f);
        pn_character_move(world, hero, (pn_vec3){60, 0, 0});
        pn_world_tick(world);
    }
}

static void restored_fields_and_the_same_moves_give_the_same_path(void** state)
{
    enum {
        TICKS = 45
    };
    pn_world* world = world_of(state);
    uint64_t random = 1;
    add_wilderness(world, &random);
    pn_entity hero = add_hero(world, (pn_vec3){0, 6, 0});
    for (int first = 0; first < 30 * TICKS; first += TICKS) {
        pn_character fields = *character_of(world, hero);
        pn_transform transform = *(pn_transform*)pn_get(world, hero, &pn_transform_type);
        pn_vec3 path[TICKS];
        for (int i = 0; i < TICKS; i++) {
            character_of(world, hero)->height = (first + i) % 100 < 20 ? 1 : 1.8f;
            wander(world, hero, 0, first + i);
            pn_world_tick(world);
            path[i] = pn_transform_world_position(world, hero);
        }
        memcpy(character_of(world, hero), &fields, offsetof(pn_character, internal));
        pn_set(world, hero, &pn_transform_type, &transform);
        for (int i = 0; i < TICKS; i++) {
            character_of(world, hero)->height = (first + i) % 100 < 20 ? 1 : 1.8f;
            wander(world, hero, 0, first + i);
            pni_character_step(character_of(world, hero)->internal.character, tick, false);
            assert_true(pni_vec3_same(pn_transform_world_position(world, hero), path[i]));
        }
    }
}

static float overlap_of(const pn_world* world, pn_entity hero)
{
    const pn_character* fields = character_of(world, hero);
    pni_jolt_probe probe = pni_character_probe(fields->internal.character, fields);
    pni_jolt_surface deepest = {0};
    pni_physics3d_find(world)->jolt->probe->overlap(&probe, 0, &deepest, 1);
    return -deepest.distance;
}

static float level_speed(pn_vec3 velocity)
{
    return pn_vec2_length((pn_vec2){velocity.x, velocity.z});
}

static void on_wild_ground_it_never_sinks_leaps_or_hangs(void** state)
{
    pn_world* world = world_of(state);
    uint64_t random = 2;
    pn_entity land = add_wilderness(world, &random);
    for (uint64_t seed = 0; seed < 8; seed++) {
        pn_vec3 start = random_vector(&random, -10, 10);
        pn_entity hero = add_hero(world, (pn_vec3){start.x, 8, start.z});
        character_of(world, hero)->radius = 0.2f + 0.1f * (float)(seed % 4);
        int hanging = 0;
        for (int i = 0; i < 1000; i++) {
            const pn_character* fields = character_of(world, hero);
            wander(world, hero, seed, i);
            float most = fields->grounded ? level_speed(fields->move) + 5 : INFINITY;
            pn_world_tick(world);
            pn_vec3 at = pn_transform_world_position(world, hero);
            hanging = fields->grounded || fabsf(fields->velocity.y) > 0.3f ? 0 : hanging + 1;
            assert_true(overlap_of(world, hero) < 0.012f);
            assert_true(at.y > pn_terrain_height(world, land, at.x, at.z) - 0.02f);
            assert_true(level_speed(fields->velocity) < most);
            assert_true(hanging < 15);
        }
        pn_entity_destroy(world, hero);
    }
}

static pn_entity add_link(pn_world* world, pn_vec3 position, pn_entity other, pn_joint3d_kind kind)
{
    pn_entity link = add_box(world, position, (pn_vec3){0.4f, 0.2f, 1});
    pn_add(world, link, &pn_rigidbody3d_type);
    pn_joint3d* joint = pn_add(world, link, &pn_joint3d_type);
    joint->kind = kind;
    joint->other = other;
    joint->anchor.x = -0.25f;
    return link;
}

static uint64_t play_crowd(fixture* self, int threads)
{
    pn_world_def def = fixture_world_def(self);
    def.threads = threads;
    pn_world* world = pn_world_create(&def);
    pn_plugin_add(world, &pn_physics3d_plugin);
    add_box(world, (pn_vec3){0, -0.5f, 0}, (pn_vec3){100, 1, 100});
    pn_entity actors[120];
    for (int i = 0; i < 108; i++) {
        int row = i / 9;
        pn_vec3 at = {(float)(i % 9) / 2 - 2, 1, (float)row * 1.1f - 6};
        actors[i] = add_link(world, at, i % 9 ? actors[i - 1] : 0, (unsigned)(i + row) % 9);
    }
    for (int i = 108; i < 120; i++) {
        actors[i] = add_hero(world, (pn_vec3){0, 2, (float)i - 114});
    }
    uint64_t hash = 0;
    for (int step = 0; step < 150; step++) {
        for (size_t i = 0; i < PNI_COUNT(actors); i++) {
            pn_vec3 at = pn_transform_world_position(world, actors[i]);
            hash = pni_mix_bytes(hash, &at, sizeof at);
            wander(world, actors[i], i, step);
        }
        pn_world_tick(world);
    }
    pn_world_destroy(world);
    return hash;
}

static void a_crowd_among_chains_is_the_same_on_any_number_of_threads(void** state)
{
    uint64_t alone = play_crowd(*state, 1);
    assert_int_equal(play_crowd(*state, 2), alone);
    assert_int_equal(play_crowd(*state, 5), alone);
}

static void what_is_written_out_of_range_is_mended_in_its_actors_name(void** state)
{
    pn_world* world = world_of(state);
    pn_entity link = add_link(world, (pn_vec3){0}, 0, PN_JOINT3D_HINGE);
    pn_entity hero = add_hero(world, (pn_vec3){5, 0, 0});
    ((pn_joint3d*)pn_get(world, link, &pn_joint3d_type))->anchor.y = NAN;
    character_of(world, hero)->radius = -1;
    pn_character_move(world, hero, (pn_vec3){NAN, 0, 0});
    pn_world_tick(world);
    pn_transform_translate_to(world, hero, (pn_vec3){INFINITY, 0, 0}, PN_LOCAL);
    pn_world_tick(world);
    const char* log = ((fixture*)*state)->log;
    assert_contains(log, "the Joint3D of \"box\" has \"anchor\" out of range");
    assert_contains(log, "the CharacterController of \"hero\" has \"radius\" out of range");
    assert_contains(log, "the velocity of a move for \"hero\" must be finite");
    assert_contains(log, "the CharacterController of \"hero\" is left out until its position is finite");
    assert_true(pn_joint3d_read(world, link).connected);
}

typedef struct ruler {
    pni_pen3d pen;
    float length;
} ruler;

static void measure_joints(pni_pen3d* pen, pni_ink ink, pn_vec3 from, pn_vec3 to)
{
    ((ruler*)pen)->length += ink == PNI_INK_JOINT ? pn_vec3_length(pn_vec3_subtract(to, from)) : 0;
}

static void a_rope_is_sketched_from_its_body_to_its_hook(void** state)
{
    pn_world* world = world_of(state);
    pn_entity link = add_link(world, (pn_vec3){0.25f, -3, 0}, 0, PN_JOINT3D_ROPE);
    pn_world_tick(world);
    ruler drawn = {{{{-9, -9, -9}, {9, 9, 9}}, measure_joints}};
    pni_physics3d_sketch(world, &drawn.pen);
    const float axes = 2 * 0.3f;
    assert_near(drawn.length, 3 + 0.25f + axes, 1e-3f);
    pn_remove(world, link, &pn_rigidbody3d_type);
    drawn.length = 0;
    pni_physics3d_sketch(world, &drawn.pen);
    assert_exactly(drawn.length, 0);
}

static float odd_number(uint64_t* random)
{
    const float numbers[] = {0, 1, -1, 0.3f, 2, 45, -180, 1e-20f, 1e-4f, 1e4f, -1e5f, 1e30f, NAN, INFINITY};
    return numbers[pni_random(random) % PNI_COUNT(numbers)];
}

static void scribble(pn_world* world, pn_entity actor, const pn_type* type, pn_entity other, uint64_t* random)
{
    size_t count = 0;
    while (type->fields[count].name) {
        count++;
    }
    const pn_field* field = &type->fields[pni_random(random) % count];
    char* data = pn_get(world, actor, type);
    if (!data) {
        pn_add(world, actor, type);
    } else if (field->kind == PN_BOOL) {
        data[field->offset] ^= 1;
    } else if (field->kind == PN_ENTITY) {
        *(pn_entity*)(data + field->offset) = other;
    } else if (field->kind == PN_ENUM || field->kind == PN_INT) {
        *(int32_t*)(data + field->offset) = (int32_t)(pni_random(random) % 11) - 1;
    } else {
        ((float*)(data + field->offset))[pni_random(random) % (field->size / sizeof(float))] =
            odd_number(random);
    }
}

static void meddle(pn_world* world, pn_entity* actors, size_t count, uint64_t* random)
{
    size_t index = pni_random(random) % count;
    pn_entity actor = actors[index];
    pn_entity other = actors[pni_random(random) % count];
    const pn_type* type = index < 2 ? &pn_character_type : &pn_joint3d_type;
    switch (pni_random(random) % 40) {
    case 0:
        pn_entity_destroy(world, actor);
        actors[index] =
            index < 2 ? add_hero(world, (pn_vec3){0}) : add_link(world, (pn_vec3){0, 2, 0}, other, 0);
        break;
    case 1:
        pn_actor_set_enabled(world, actor, pni_random(random) % 4);
        break;
    case 2:
        pn_remove(world, actor, type);
        break;
    default:
        scribble(world, actor, type, other, random);
    }
}

static void no_values_in_their_fields_take_a_body_to_infinity(void** state)
{
    pn_world* world = world_of(state);
    add_box(world, (pn_vec3){0, -0.5f, 0}, (pn_vec3){100, 1, 100});
    for (uint64_t seed = 0; seed < 8; seed++) {
        uint64_t random = seed;
        pn_entity actors[8] = {add_hero(world, (pn_vec3){0}), add_hero(world, (pn_vec3){1, 0, 0})};
        for (size_t i = 2; i < PNI_COUNT(actors); i++) {
            actors[i] =
                add_link(world, (pn_vec3){(float)i / 2, 2, 0}, i > 2 ? actors[i - 1] : 0, (i + seed) % 9);
        }
        for (int step = 0; step < 400; step++) {
            meddle(world, actors, PNI_COUNT(actors), &random);
            meddle(world, actors, PNI_COUNT(actors), &random);
            pn_world_tick(world);
            for (size_t i = 0; i < PNI_COUNT(actors); i++) {
                if (!pni_within3d(pn_transform_world_position(world, actors[i]), 1e9f)) {
                    fail_msg("seed %d has thrown actor %zu away in tick %d", (int)seed, i, step);
                }
            }
        }
        for (size_t i = 0; i < PNI_COUNT(actors); i++) {
            pn_entity_destroy(world, actors[i]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_move_from_a_frame_gives_the_same_speed_at_any_frame_rate),
        FIXTURE_TEST(a_ray_hits_a_character_from_the_start_and_where_it_has_gone),
        FIXTURE_TEST(restored_fields_and_the_same_moves_give_the_same_path),
        FIXTURE_TEST(on_wild_ground_it_never_sinks_leaps_or_hangs),
        FIXTURE_TEST(a_character_whose_pose_is_not_a_number_waits_and_says_so),
        FIXTURE_TEST(a_crowd_among_chains_is_the_same_on_any_number_of_threads),
        FIXTURE_TEST(what_is_written_out_of_range_is_mended_in_its_actors_name),
        FIXTURE_TEST(a_rope_is_sketched_from_its_body_to_its_hook),
        FIXTURE_TEST(no_values_in_their_fields_take_a_body_to_infinity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
