// What only C can see or do: threads, room, sharing, sketches, and numbers that no script could write.
#include "base/numbers.h"
#include "physics2d/lab.h"
#include "physics3d/physics.h"
#include "physics3d/sketch.h"
#include "pinion/time.h"

static pn_entity add_solid(pn_world* world, pn_vec3 position, pn_vec3 size)
{
    pn_entity actor = pn_actor_create(world, "thing");
    pn_transform_translate_to(world, actor, position, PN_LOCAL);
    ((pn_collider3d*)pn_add(world, actor, &pn_collider3d_type))->size = size;
    return actor;
}

static pn_entity add_body(pn_world* world, pn_vec3 position)
{
    pn_entity actor = add_solid(world, position, (pn_vec3){0});
    pn_add(world, actor, &pn_rigidbody3d_type);
    return actor;
}

static pn_entity add_floor(pn_world* world)
{
    return add_solid(world, (pn_vec3){0, -0.5f, 0}, (pn_vec3){500, 1, 500});
}

/// A resource.
typedef struct tally {
    uint64_t hash; ///< Of every callback, in order.
    int enters, exits;
    void (*react)(pn_world* world);
    pni_entities actors;
    uint64_t random;
} tally;

static void free_tally(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    free(((tally*)data)->actors.items);
}

static const pn_type tally_type = {PN_TYPE(tally, "Tally"), .on_remove = free_tally};

static void hear(pn_world* world, pn_entity entity, const pn_contact* contact, bool began)
{
    tally* self = pn_resource_add(world, &tally_type);
    self->hash = pni_mix_bytes(pni_mix(pni_mix(self->hash, entity), contact->other), &contact->point_3d,
                               3 * sizeof(pn_vec3));
    *(began ? &self->enters : &self->exits) += 1;
    if (self->react) {
        self->react(world);
    }
}

static void hear_enter(pn_world* world, pn_entity entity, void* data, const pn_contact* contact)
{
    (void)data;
    hear(world, entity, contact, true);
}

static void hear_exit(pn_world* world, pn_entity entity, void* data, const pn_contact* contact)
{
    (void)data;
    hear(world, entity, contact, false);
}

static const pn_type ear_type = {
    .name = "Ear",
    .size = 1,
    .collision_enter = hear_enter,
    .collision_exit = hear_exit,
    .trigger_enter = hear_enter,
    .trigger_exit = hear_exit,
};

static void tick(pn_world* world, int count)
{
    while (count-- > 0) {
        assert_true(pn_world_tick(world));
    }
}

static pn_world* make_world(fixture* self, int threads, uint64_t seed)
{
    pn_world_def def = fixture_world_def(self);
    def.threads = threads;
    pn_world* world = pn_world_create(&def);
    pn_plugin_add(world, &pn_physics3d_plugin);
    ((tally*)pn_resource_add(world, &tally_type))->random = seed;
    return world;
}

static float between(tally* self, float from, float to)
{
    return pni_random_between(&self->random, from, to);
}

static unsigned below(tally* self, size_t count)
{
    return (unsigned)(pni_random(&self->random) % count);
}

static pn_vec3 vector_between(tally* self, float from, float to)
{
    float x = between(self, from, to);
    float y = between(self, from, to);
    return (pn_vec3){x, y, between(self, from, to)};
}

static void add_something(pn_world* world, tally* self)
{
    pn_entity actor = add_body(world, pn_vec3_add(vector_between(self, -4, 4), (pn_vec3){0, 4, 0}));
    pn_add(world, actor, &ear_type);
    pn_collider3d* collider = pn_get(world, actor, &pn_collider3d_type);
    collider->shape = below(self, PN_SHAPE3D_CONVEX_HULL);
    collider->trigger = below(self, 20) == 0;
    pn_rigidbody3d_set_velocity(world, actor, vector_between(self, -40, 40));
    pni_push(self->actors, actor);
}

static uint64_t hash_of(pn_world* world)
{
    tally* self = pn_resource(world, &tally_type);
    uint64_t hash = self->hash;
    for (size_t i = 0; i < self->actors.count; i++) {
        pn_pose pose = pn_transform_world_pose(world, self->actors.items[i]);
        hash = pni_mix_bytes(hash, &pose, sizeof pose);
    }
    return hash;
}

static void change_collider(tally* self, pn_collider3d* collider)
{
    static const char* const meshes[] = {NULL, "torus", "cone", "plane"};
    switch (below(self, 5)) {
    case 0:
        collider->trigger = !collider->trigger;
        break;
    case 1:
        collider->shape = below(self, PN_SHAPE3D_HEIGHTFIELD + 1);
        break;
    case 2:
        pn_text_set(&collider->mesh, meshes[below(self, PNI_COUNT(meshes))]);
        break;
    case 3:
        collider->layer = (int32_t)below(self, 2);
        collider->mask = 1 + below(self, 3);
        break;
    default:
        collider->offset = vector_between(self, -1, 1);
    }
}

static void change_something(pn_world* world)
{
    tally* self = pn_resource(world, &tally_type);
    pn_entity actor = self->actors.items[below(self, self->actors.count)];
    pn_entity other = self->actors.items[below(self, self->actors.count)];
    const pn_type* type = below(self, 2) ? &pn_collider3d_type : &pn_rigidbody3d_type;
    pn_collider3d* collider = pn_get(world, actor, &pn_collider3d_type);
    pn_rigidbody3d* body = pn_get(world, actor, &pn_rigidbody3d_type);
    size_t count;
    switch (below(self, 60)) {
    case 0:
        pn_entity_destroy(world, actor);
        break;
    case 1:
        add_something(world, self);
        break;
    case 2:
        pn_actor_set_enabled(world, actor, below(self, 3));
        break;
    case 3:
        pn_behaviour_set_enabled(world, actor, type, below(self, 3));
        break;
    case 4:
        pn_actor_set_parent(world, actor, below(self, 2) ? other : 0, true);
        break;
    case 5:
        pn_remove(world, actor, type);
        break;
    case 6:
        pn_actor_attach(world, actor, type);
        break;
    case 7:
        pn_set(world, actor, type, NULL);
        pn_rigidbody3d_add_impulse(world, actor, (pn_vec3){0, 1, 0});
        break;
    case 8:
        pn_transform_translate_to(world, actor, vector_between(self, 0, 3), PN_WORLD);
        break;
    case 9:
        pn_transform_scale_to(world, actor, vector_between(self, -2, 2), PN_LOCAL);
        break;
    case 10:
        pn_overlap3d(world, (pn_probe3d){.shape = PN_SHAPE3D_BOX, .size = {9, 9, 9}}, NULL, &count);
        self->hash = pni_mix(self->hash, count);
        break;
    case 11:
        pn_rigidbody3d_add_force_at(world, actor, vector_between(self, -99, 99), (pn_vec3){0});
        break;
    case 12:
        pn_rigidbody3d_sleep(world, actor);
        break;
    case 13:
        pn_time_set_scale(world, (float)below(self, 4));
        break;
    case 14:
    case 15:
        if (body) {
            body->body_type = below(self, 3);
            body->lock_position = below(self, 8);
            body->fixed_rotation = below(self, 2);
        }
        break;
    case 16:
    case 17:
        if (collider) {
            change_collider(self, collider);
        }
        break;
    default:
        break;
    }
}

// Returns a hash of all that happened. In the end everything goes, and must leave nothing behind.
static uint64_t play(fixture* self, int threads, uint64_t seed, int count, bool meddle)
{
    pn_world* world = make_world(self, threads, seed);
    tally* notes = pn_resource(world, &tally_type);
    pn_entity floor = add_floor(world);
    for (int i = 0; i < count; i++) {
        add_something(world, notes);
    }
    notes->react = meddle ? change_something : NULL;
    for (int i = 0; i < 40; i++) {
        for (int j = 0; meddle && j < 30; j++) {
            change_something(world);
        }
        tick(world, 1);
    }
    assert_true(notes->enters > count / 2);
    uint64_t hash = hash_of(world);

    notes->react = NULL;
    pn_entity_destroy(world, floor);
    for (size_t i = 0; i < notes->actors.count; i++) {
        pn_vec3 position = pn_transform_world_position(world, notes->actors.items[i]);
        assert_true(isfinite(position.x + position.y + position.z));
    }
    for (size_t i = 0; i < notes->actors.count; i++) {
        pn_entity_destroy(world, notes->actors.items[i]);
    }
    tick(world, 2);
    const pni_physics3d* physics = pni_physics3d_find(world);
    assert_int_equal(physics->touches.count + physics->shapes.count + physics->nodes.count, 0);
    assert_int_equal(physics->bodies.count + physics->colliders.count + pn_mesh_stats_of(world).live, 0);
    pn_world_destroy(world);
    return hash;
}

static void any_number_of_threads_gives_the_same_game(void** state)
{
    uint64_t alone = play(*state, 1, 7, 300, false);
    assert_true(play(*state, 2, 7, 300, false) == alone);
    assert_true(play(*state, 8, 7, 300, false) == alone);
    assert_true(play(*state, 1, 8, 300, false) != alone);
}

static void callbacks_may_change_anything(void** state)
{
    const char* asked = getenv("PINION_FUZZ_SEEDS");
    for (uint64_t seed = 0; seed < (asked ? strtoull(asked, NULL, 10) : 6); seed++) {
        if (play(*state, 1, seed, 100, true) != play(*state, 4, seed, 100, true)) {
            fail_msg("seed %d depends on the threads", (int)seed);
        }
    }
}

static void growing_keeps_motion_sleep_and_contacts(void** state)
{
    pn_world* world = make_world(*state, 1, 0);
    pn_add(world, add_floor(world), &ear_type);
    pn_entity sleeper = add_body(world, (pn_vec3){0, 0.5f, 0});
    pn_entity faller = add_body(world, (pn_vec3){0, 99, 0});
    tick(world, 60);
    for (int i = 0; i < 5000; i++) {
        add_solid(world, (pn_vec3){(float)i * 2, -9, 0}, (pn_vec3){0});
    }
    tick(world, 60);
    const tally* notes = pn_resource(world, &tally_type);
    assert_near(pn_rigidbody3d_velocity(world, faller).y, -2 * 9.81f, 1e-3f);
    assert_false(pn_rigidbody3d_awake(world, sleeper));
    assert_int_equal(notes->enters, 1);
    assert_int_equal(notes->exits, 0);
    pn_transform_translate_to(world, sleeper, (pn_vec3){0, 5, 0}, PN_WORLD);
    tick(world, 1);
    assert_int_equal(notes->exits, 1);
    assert_string_equal(((fixture*)*state)->log, "");
    pn_world_destroy(world);
}

static void a_flood_of_contacts_is_reported_and_then_fits(void** state)
{
    enum {
        COUNT = 420
    };
    pn_world* world = make_world(*state, 1, 0);
    for (int i = 0; i < COUNT; i++) {
        pn_entity actor = add_body(world, (pn_vec3){(float)i / 1000, 0, 0});
        pn_set(world, actor, &pn_collider3d_type,
               &(pn_collider3d){.shape = PN_SHAPE3D_SPHERE, .trigger = true, .mask = PN_ALL_LAYERS});
    }
    tick(world, 3);
    assert_contains(((fixture*)*state)->log, "3D physics missed some contacts");
    assert_int_equal(pni_physics3d_find(world)->touches.count, COUNT * (COUNT - 1) / 2);
    pn_world_destroy(world);
}

static void equal_colliders_share_a_shape_until_the_last_goes(void** state)
{
    pn_world* world = make_world(*state, 1, 0);
    const pni_map* shapes = &pni_physics3d_find(world)->shapes;
    pn_entity actors[3];
    for (size_t i = 0; i < PNI_COUNT(actors); i++) {
        actors[i] = add_solid(world, (pn_vec3){0}, (pn_vec3){0});
        pn_mesh_renderer_add(world, actors[i], "torus", PN_WHITE);
    }
    tick(world, 1);
    assert_int_equal(shapes->count, 1);
    pn_transform_scale_to(world, actors[2], (pn_vec3){2, 2, 2}, PN_LOCAL);
    pn_entity_destroy(world, actors[0]);
    pn_entity_destroy(world, actors[1]);
    tick(world, 1);
    assert_int_equal(shapes->count, 2); // the triangles, and their scale
    pn_entity_destroy(world, actors[2]);
    assert_int_equal(shapes->count, 0);
    pn_world_destroy(world);
}

static void a_mesh_that_is_made_again_is_collided_with(void** state)
{
    pn_world* world = make_world(*state, 1, 0);
    pn_entity actor = add_solid(world, (pn_vec3){0}, (pn_vec3){0});
    pn_text_set(&((pn_collider3d*)pn_get(world, actor, &pn_collider3d_type))->mesh, "ramp");
    for (int level = 1; level <= 2; level++) {
        float y = (float)level;
        const pn_vec3 corners[] = {{-1, y, -1}, {0, y, 1}, {1, y, -1}};
        assert_true(pn_mesh_create(world, "ramp", &(pn_mesh_def){corners, .vertex_count = 3}, NULL));
        tick(world, 1);
        pn_hit3d hit;
        assert_true(pn_raycast3d(world, (pn_vec3){0, 9, 0}, (pn_vec3){0, -1, 0}, INFINITY, NULL, &hit));
        assert_near(hit.distance, 9 - y, 1e-4f);
    }
    assert_string_equal(((fixture*)*state)->log, "");
    pn_world_destroy(world);
}

// Each float of the three structs in turn, while the body lies on another.
static void no_number_that_c_writes_does_harm(void** state)
{
    static const float numbers[] = {NAN, INFINITY, -1e38f, 1e9f, 1e5f, 1e-30f, 0};
    const pn_type* types[] = {&pn_transform_type, &pn_collider3d_type, &pn_rigidbody3d_type};
    fixture* self = *state;
    pn_world* world = make_world(self, 1, 0);
    add_floor(world);
    for (size_t i = 0; i < PNI_COUNT(types) * PNI_COUNT(numbers); i++) {
        const pn_type* type = types[i / PNI_COUNT(numbers)];
        for (const pn_field* field = type->fields; field->name; field++) {
            if (field->kind != PN_FLOAT && field->kind != PN_VEC3 && field->kind != PN_ROTATION) {
                continue;
            }
            pn_entity witness = add_body(world, (pn_vec3){0, 0.5f, 0});
            pn_entity actor = add_body(world, (pn_vec3){0.1f, 1.5f, 0});
            tick(world, 1);
            *(float*)((char*)pn_get(world, actor, type) + field->offset) = numbers[i % PNI_COUNT(numbers)];
            pn_rigidbody3d_add_impulse_at(world, actor, (pn_vec3){1e9f, -1e9f, 0}, (pn_vec3){1e9f, 0, 1e9f});
            tick(world, 3);
            if (!pni_within3d(pn_transform_world_position(world, witness), 1e6f)) {
                fail_msg("%g in \"%s\" spreads", numbers[i % PNI_COUNT(numbers)], field->name);
            }
            pn_entity_destroy(world, actor);
            pn_entity_destroy(world, witness);
        }
    }
    assert_contains(self->log, "the Rigidbody3D of \"thing\" has \"mass\" out of range");
    assert_contains(self->log, "the Rigidbody3D of \"thing\" is left out until its rotation is finite");
    pn_world_destroy(world);
}

typedef struct tracing {
    pni_pen3d pen;
    int lines[PNI_INK_CONTACT + 1];
    float highest;
} tracing;

static void trace(pni_pen3d* pen, pni_ink ink, pn_vec3 from, pn_vec3 to)
{
    tracing* self = (tracing*)pen;
    self->lines[ink]++;
    self->highest = fmaxf(self->highest, fmaxf(from.y, to.y));
}

static void the_sketch_outlines_what_is_seen(void** state)
{
    pn_world* world = make_world(*state, 1, 0);
    add_floor(world);
    add_solid(world, (pn_vec3){0, 50, 0}, (pn_vec3){0});
    add_body(world, (pn_vec3){5, 0.5f, 0});
    pn_collider3d* zone =
        pn_get(world, add_solid(world, (pn_vec3){0, 3, 0}, (pn_vec3){0}), &pn_collider3d_type);
    zone->shape = PN_SHAPE3D_CAPSULE;
    zone->trigger = true;
    tick(world, 60);
    tracing seen = {{{{-9, -9, -9}, {9, 9, 9}}, trace}};
    pni_physics3d_sketch(world, &seen.pen);
    assert_int_equal(seen.lines[PNI_INK_STATIC], 12);
    assert_int_equal(seen.lines[PNI_INK_ASLEEP], 12);
    assert_int_equal(seen.lines[PNI_INK_SOLID], 0);
    assert_true(seen.lines[PNI_INK_TRIGGER] > 12);
    assert_near(seen.highest, 4, 1e-5f);
    pn_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(any_number_of_threads_gives_the_same_game),
        FIXTURE_TEST(callbacks_may_change_anything),
        FIXTURE_TEST(growing_keeps_motion_sleep_and_contacts),
        FIXTURE_TEST(a_flood_of_contacts_is_reported_and_then_fits),
        FIXTURE_TEST(equal_colliders_share_a_shape_until_the_last_goes),
        FIXTURE_TEST(a_mesh_that_is_made_again_is_collided_with),
        FIXTURE_TEST(no_number_that_c_writes_does_harm),
        FIXTURE_TEST(the_sketch_outlines_what_is_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
