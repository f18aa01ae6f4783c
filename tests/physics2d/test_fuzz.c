// Does anything at all to bodies, between ticks and inside callbacks. An assert in Box2D aborts the test.
//
// For a longer hunt, give the number of games as an argument.
#include "base/numbers.h"
#include "physics2d/lab.h"

#include <float.h>
#include <math.h>

enum {
    QUICK_GAMES = 100,
    TICKS = 40,
    SLOTS = 12,
};

typedef struct fuzzer {
    lab* lab;
    uint64_t seed;
    uint64_t random;
    uint64_t wildness; ///< One number in this many is extreme.
    int reactions_left;
    pn_entity bodies[SLOTS];
} fuzzer;

static uint64_t below(fuzzer* self, uint64_t limit)
{
    return pni_random(&self->random) % limit;
}

static float any_number(fuzzer* self)
{
    static const float edges[] = {0,    1e-45f, 1e-20f, 1e-6f, 1e-3f,   1e3f,     1e5f,
                                  1e6f, 1e9f,   1e15f,  1e30f, FLT_MAX, INFINITY, NAN};
    float sign = below(self, 4) ? 1 : -1;
    if (below(self, self->wildness) > 0) {
        return sign * pni_random_between(&self->random, 0, 2);
    }
    if (below(self, 2)) {
        return sign * edges[below(self, PNI_COUNT(edges))];
    }
    return sign * powf(10, pni_random_between(&self->random, -8, 16));
}

static pn_vec2 any_vector(fuzzer* self)
{
    float x = any_number(self);
    return (pn_vec2){x, any_number(self)};
}

static void scramble(fuzzer* self, pn_entity entity)
{
    char* body = (char*)lab_rigidbody(self->lab, entity);
    for (const pn_field* field = pn_rigidbody_type.fields; body && field->name; field++) {
        if (field->kind == PN_FLOAT) {
            *(float*)(body + field->offset) = any_number(self);
        } else if (field->kind == PN_VEC2) {
            *(pn_vec2*)(body + field->offset) = any_vector(self);
        } else if (field->kind == PN_BOOL) {
            *(bool*)(body + field->offset) = below(self, 5) > 0;
        } else if (below(self, 2)) {
            *(int*)(body + field->offset) = (int)below(self, 4);
        }
    }
}

static void call_a_method(fuzzer* self, pn_entity body)
{
    pn_world* world = self->lab->world;
    const pn_method* method = &pn_rigidbody_type.methods[below(self, 15)];
    if (method->set_vec2) {
        method->set_vec2(world, body, any_vector(self));
    } else if (method->set_float) {
        method->set_float(world, body, any_number(self));
    } else if (method->get_vec2) {
        method->get_vec2(world, body);
    } else {
        method->get_float(world, body);
    }
}

static void cast_rays(fuzzer* self)
{
    pn_vec2 origin = any_vector(self);
    pn_vec2 direction = any_vector(self);
    float distance = any_number(self);
    size_t count = 0;
    const pn_ray_hit* hits = pn_raycast_all(self->lab->world, origin, direction, distance, &count);
    for (size_t i = 0; i < count; i++) {
        assert_true(pn_entity_alive(self->lab->world, hits[i].actor));
        assert_true(hits[i].distance >= (i > 0 ? hits[i - 1].distance : 0));
    }
    pn_ray_hit nearest;
    assert_int_equal(pn_raycast(self->lab->world, origin, direction, distance, &nearest), count > 0);
}

static void write_transform(fuzzer* self, pn_entity actor)
{
    pn_transform* transform = lab_transform(self->lab, actor);
    if (transform) {
        float* const axes[] = {&transform->position.x, &transform->position.y, &transform->rotation.z,
                               &transform->rotation.x, &transform->scale.x};
        float* axis = axes[below(self, PNI_COUNT(axes))];
        *axis = any_number(self);
    }
}

static void remove_somehow(fuzzer* self, pn_entity body)
{
    pn_world* world = self->lab->world;
    pn_entity actor = pn_actor_of(world, body);
    const pni_actor* record = pn_get(world, actor, &pni_actor_type);
    uint64_t way = below(self, 4);
    if (way == 0) {
        pni_actor_destroy(world, actor);
    } else if (way == 1) {
        pn_remove(world, body, &pn_rigidbody_type);
    } else if (way == 2) {
        pn_entity_destroy(world, body);
    } else if (record && record->parts.count > 0) {
        pni_part_remove(pni_stage_of(world), record->parts.items[below(self, record->parts.count)]);
    }
}

static void rearrange(fuzzer* self, pn_entity actor)
{
    pn_world* world = self->lab->world;
    uint64_t way = below(self, 8);
    if (way < 3) {
        pn_entity parent = pn_actor_of(world, self->bodies[below(self, SLOTS)]);
        pn_actor_set_parent(world, actor, way > 0 ? parent : 0, below(self, 2));
    } else if (way < 6) {
        pn_actor_set_enabled(world, actor, way > 3);
    } else if (way == 6) {
        pn_remove(world, actor, &pn_transform_type);
    } else {
        pn_add(world, actor, &pn_transform_type);
    }
}

static void act(fuzzer* self)
{
    pn_world* world = self->lab->world;
    pn_entity* body = &self->bodies[below(self, SLOTS)];
    uint64_t choice = below(self, 20);
    if (!lab_rigidbody(self->lab, *body)) {
        pn_entity host = pn_actor_of(world, self->bodies[below(self, SLOTS)]);
        *body =
            choice < 4 ? pn_actor_attach(world, host, &pn_rigidbody_type) : lab_body(self->lab, "fuzz", "");
        scramble(self, *body);
    } else if (choice == 0) {
        remove_somehow(self, *body);
    } else if (choice < 3) {
        write_transform(self, pn_actor_of(world, *body));
    } else if (choice < 6) {
        cast_rays(self);
    } else if (choice < 9) {
        rearrange(self, pn_actor_of(world, *body));
    } else {
        call_a_method(self, *body);
    }
}

static void react(lab* laboratory, event happened)
{
    (void)happened;
    fuzzer* self = laboratory->context;
    if (self->reactions_left > 0 && below(self, 2)) {
        self->reactions_left--;
        act(self);
    }
}

// NaN trips no assert at once, but the next continuous collision does.
static void check_finite(const fuzzer* self, pn_entity body)
{
    pn_world* world = self->lab->world;
    const pn_rigidbody* rigidbody = lab_rigidbody(self->lab, body);
    if (!rigidbody || !rigidbody->internal.body) {
        return;
    }
    pn_vec2 position = pn_rigidbody_position(world, body);
    pn_vec2 velocity = pn_rigidbody_velocity(world, body);
    if (!isfinite(position.x + position.y + velocity.x + velocity.y + pn_rigidbody_rotation(world, body) +
                  pn_rigidbody_angular_velocity(world, body))) {
        fail_msg("a body is no longer finite in game %llu", (unsigned long long)self->seed);
    }
}

static size_t play(uint64_t seed)
{
    void* state = NULL;
    lab_set_up(&state);
    fuzzer self = {.lab = state, .seed = seed, .random = seed, .wildness = 1 + seed % 8};
    self.lab->context = &self;
    self.lab->react = react;
    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = 0; i < SLOTS; i++) {
            act(&self);
        }
        self.reactions_left = SLOTS;
        lab_tick(self.lab, 1);
        for (int i = 0; i < SLOTS; i++) {
            check_finite(&self, self.bodies[i]);
        }
    }
    size_t contacts = self.lab->events.count;
    lab_tear_down(&state);
    return contacts;
}

static void nothing_trips_an_assert_or_makes_a_body_infinite(void** state)
{
    uint64_t games = *(const uint64_t*)*state;
    size_t contacts = 0;
    for (uint64_t seed = 0; seed < games; seed++) {
        contacts += play(seed);
    }
    assert_true(contacts > 100 * games);
}

int main(int count, char** arguments)
{
    uint64_t games = count > 1 ? strtoull(arguments[1], NULL, 10) : QUICK_GAMES;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(nothing_trips_an_assert_or_makes_a_body_infinite, &games),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
