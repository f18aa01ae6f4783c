// Does anything at all to bodies and joints, between ticks and inside callbacks. An assert in Box2D aborts
// the test.
//
// For a longer hunt, give the number of games as an argument.
#include "base/numbers.h"
#include "ecs/field.h"
#include "physics2d/lab.h"
#include "pinion/matrix.h"
#include "pinion/time.h"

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
    pn_entity joints[SLOTS];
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

static void scramble_points(fuzzer* self, pn_list* points)
{
    pn_list_clear(points, &pn_vec2_item);
    for (uint64_t count = below(self, 7); count > 0; count--) {
        *(pn_vec2*)pn_list_add(points, &pn_vec2_item) = any_vector(self);
    }
}

static void scramble_field(fuzzer* self, const pn_field* field, void* data)
{
    void* member = (char*)data + field->offset;
    if (field->kind == PN_FLOAT) {
        *(float*)member = any_number(self);
    } else if (field->kind == PN_VEC2) {
        *(pn_vec2*)member = any_vector(self);
    } else if (field->kind == PN_BOOL) {
        *(bool*)member = (below(self, 5) > 0) == (field->initial != 0);
    } else if (field->kind == PN_LIST) {
        scramble_points(self, member);
    } else if (field->kind == PN_ENTITY) {
        *(pn_entity*)member = below(self, 4) ? self->bodies[below(self, SLOTS)] : 0;
    } else if (below(self, 2)) {
        *(int*)member = (int)below(self, 10) - 1;
    }
}

// About one field in `rarity`.
static void scramble(fuzzer* self, pn_entity entity, const pn_type* type, uint64_t rarity)
{
    void* data = pn_get(self->lab->world, entity, type);
    for (const pn_field* field = type->fields; data && field->name; field++) {
        if (below(self, rarity) == 0) {
            scramble_field(self, field, data);
        }
    }
}

static void call_a_method(fuzzer* self, pn_entity entity, const pn_type* type)
{
    pn_world* world = self->lab->world;
    uint64_t count = 0;
    while (type->methods[count].name) {
        count++;
    }
    const pn_method* method = &type->methods[below(self, count)];
    if (method->set_vec2) {
        method->set_vec2(world, entity, any_vector(self));
    } else if (method->set_float) {
        method->set_float(world, entity, any_number(self));
    } else if (method->get_vec2) {
        method->get_vec2(world, entity);
    } else if (method->get_float) {
        method->get_float(world, entity);
    } else if (method->act) {
        method->act(world, entity);
    } else if (method->call) {
        void* arguments = pni_struct_create(method->arguments);
        for (const pn_field* field = method->arguments->fields; field->name; field++) {
            scramble_field(self, field, arguments);
        }
        method->call(world, entity, arguments, NULL);
        pni_struct_destroy(method->arguments, arguments);
    }
}

static void meddle_with_a_joint(fuzzer* self, pn_entity actor)
{
    pn_world* world = self->lab->world;
    pn_entity* holder = &self->joints[below(self, SLOTS)];
    uint64_t way = below(self, 8);
    if (!pn_get(world, *holder, &pn_joint2d_type)) {
        *holder = pn_actor_attach(world, actor, &pn_joint2d_type);
        scramble(self, *holder, &pn_joint2d_type, 2);
        pn_joint2d* joint = pn_get(world, *holder, &pn_joint2d_type);
        if (joint) {
            joint->kind = (pn_joint2d_kind)below(self, PN_JOINT2D_MOTOR + 1);
            joint->break_force = joint->break_torque = 0;
        }
    } else if (way == 0) {
        pn_remove(world, *holder, &pn_joint2d_type);
    } else if (way < 4) {
        scramble(self, *holder, &pn_joint2d_type, 8);
    } else {
        call_a_method(self, *holder, &pn_joint2d_type);
    }
}

static void change_the_world(fuzzer* self)
{
    if (below(self, 2)) {
        pn_physics2d_set_gravity(self->lab->world, pn_vec2_scale(any_vector(self), 10));
    } else {
        pn_time_set_scale(self->lab->world, fminf(any_number(self), 3));
    }
}

static void search_an_area(fuzzer* self)
{
    pn_vec2 center = any_vector(self);
    pn_vec2 size = any_vector(self);
    float number = any_number(self);
    size_t count = 0;
    const pn_entity* actors =
        below(self, 2) ? pn_overlap_circle(self->lab->world, center, number, PN_ALL_LAYERS, &count)
                       : pn_overlap_box(self->lab->world, center, size, number, PN_ALL_LAYERS, &count);
    for (size_t i = 1; i < count; i++) {
        assert_true(pn_actor_id(self->lab->world, actors[i - 1]) < pn_actor_id(self->lab->world, actors[i]));
    }
}

static void cast_rays(fuzzer* self)
{
    pn_vec2 origin = any_vector(self);
    pn_vec2 direction = any_vector(self);
    float distance = any_number(self);
    size_t count = 0;
    const pn_ray_hit* hits =
        pn_raycast_all(self->lab->world, origin, direction, distance, PN_ALL_LAYERS, &count);
    for (size_t i = 0; i < count; i++) {
        assert_true(pn_entity_alive(self->lab->world, hits[i].actor));
        assert_true(hits[i].distance >= (i > 0 ? hits[i - 1].distance : 0));
    }
    pn_ray_hit nearest;
    assert_int_equal(pn_raycast(self->lab->world, origin, direction, distance, PN_ALL_LAYERS, &nearest),
                     count > 0);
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
    uint64_t choice = below(self, 30);
    if (!lab_rigidbody(self->lab, *body)) {
        pn_entity host = pn_actor_of(world, self->bodies[below(self, SLOTS)]);
        *body =
            choice < 4 ? pn_actor_attach(world, host, &pn_rigidbody_type) : lab_body(self->lab, "fuzz", "");
        scramble(self, *body, &pn_rigidbody_type, 1 + self->seed / 8 % 3);
    } else if (choice == 0) {
        remove_somehow(self, *body);
    } else if (choice < 3) {
        write_transform(self, pn_actor_of(world, *body));
    } else if (choice < 6) {
        cast_rays(self);
    } else if (choice < 9) {
        rearrange(self, pn_actor_of(world, *body));
    } else if (choice < 16) {
        meddle_with_a_joint(self, pn_actor_of(world, *body));
    } else if (choice == 16) {
        scramble(self, *body, &pn_rigidbody_type, 8);
    } else if (choice == 17) {
        change_the_world(self);
    } else if (choice == 18) {
        search_an_area(self);
    } else {
        call_a_method(self, *body, &pn_rigidbody_type);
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

typedef struct tally {
    size_t contacts;
    size_t holds; ///< One for each joint in each tick.
} tally;

static void play(uint64_t seed, tally* sum)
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
            sum->holds += pn_joint2d_read(self.lab->world, self.joints[i]).connected;
        }
    }
    sum->contacts += self.lab->events.count;
    lab_tear_down(&state);
}

static void nothing_trips_an_assert_or_makes_a_body_infinite(void** state)
{
    uint64_t games = *(const uint64_t*)*state;
    tally sum = {0};
    for (uint64_t seed = 0; seed < games; seed++) {
        play(seed, &sum);
    }
    assert_in_range(sum.contacts, 100 * games, SIZE_MAX);
    assert_in_range(sum.holds, 50 * games, SIZE_MAX);
}

int main(int count, char** arguments)
{
    uint64_t games = count > 1 ? strtoull(arguments[1], NULL, 10) : QUICK_GAMES;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(nothing_trips_an_assert_or_makes_a_body_infinite, &games),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
