// Plays one random game in Pinion and in plain Box2D, and demands the same bits from both.
#include "base/numbers.h"
#include "physics2d/lab.h"
#include "physics2d/plain.h"

enum {
    TICKS = 900,
    WALLS = 3,
    MOST_BODIES = 160,
};

typedef struct twins {
    lab* ours;
    plain_world* plain;
    uint64_t random;

    int count;
    pn_entity actors[MOST_BODIES];
    bool gone[MOST_BODIES];
    PNI_ARRAY(event) expected;
    size_t events_compared;
    size_t hits_compared;
} twins;

#define assert_same_bits(a, b) assert_memory_equal(&(a), &(b), sizeof(a))

static float between(twins* self, float from, float to)
{
    return pni_random_between(&self->random, from, to);
}

static int below(twins* self, int limit)
{
    return (int)(pni_random(&self->random) % (uint64_t)limit);
}

static pn_vec2 any_vector(twins* self)
{
    float x = between(self, -8, 8);
    return (pn_vec2){x, between(self, -8, 8)};
}

// Both games kick a body that is hit hard, from inside the step.
static bool earns_a_kick(event happened)
{
    return happened.callback == PNI_CALL_COLLISION_ENTER && happened.contact.relative_velocity.y > 6;
}

static const pn_vec2 kick = {1, -3};

static void react_in_pinion(lab* ours, event happened)
{
    if (earns_a_kick(happened)) {
        pn_rigidbody_set_velocity(ours->world, happened.actor, kick);
    }
}

static void react_in_plain(twins* self, int body, int other, plain_contact contact)
{
    const pni_callback callbacks[2][2] = {{PNI_CALL_COLLISION_EXIT, PNI_CALL_COLLISION_ENTER},
                                          {PNI_CALL_TRIGGER_EXIT, PNI_CALL_TRIGGER_ENTER}};
    event happened = {self->actors[body],
                      callbacks[contact.trigger][contact.began],
                      {self->actors[other], contact.point, contact.normal, contact.relative_velocity}};
    if (!self->gone[body]) {
        pni_push(self->expected, happened);
    }
    if (earns_a_kick(happened)) {
        plain_call(self->plain, body, "SetVelocity", kick);
    }
}

static void on_plain_contact(void* context, plain_contact contact)
{
    react_in_plain(context, contact.a, contact.b, contact);
    react_in_plain(context, contact.b, contact.a, contact);
}

static void vary(twins* self, pn_rigidbody* body)
{
    const pn_body_type types[] = {PN_BODY_STATIC, PN_BODY_KINEMATIC, PN_BODY_DYNAMIC};
    int type = below(self, 12);
    body->body_type = types[PNI_MIN(type, 2)];
    body->precise = below(self, 2);
    body->has_collider = below(self, 5) > 0;
    body->has_trigger = below(self, 3) > 0;
    body->collider_type = below(self, 2) ? PN_BODY_BOX : PN_BODY_CIRCLE;
    body->trigger_type = below(self, 2) ? PN_BODY_BOX : PN_BODY_CIRCLE;
    body->x = between(self, -8, 8);
    body->y = between(self, -8, 8);
    body->rotation = between(self, -360, 360);
    float* const small[] = {&body->gravity_scale,  &body->density,       &body->angular_friction,
                            &body->width,          &body->height,        &body->radius,
                            &body->friction,       &body->bounciness,    &body->trigger_width,
                            &body->trigger_height, &body->trigger_radius};
    for (size_t i = 0; i < PNI_COUNT(small); i++) {
        *small[i] *= between(self, 0.3f, 2);
    }
}

static void add(twins* self, const char* members)
{
    pn_entity actor = lab_body(self->ours, "twin", members ? members : "");
    if (!members) {
        vary(self, lab_rigidbody(self->ours, actor));
    }
    self->actors[self->count++] = actor;
    plain_add(self->plain, lab_rigidbody(self->ours, actor));
}

static void call_a_setter(twins* self, int body)
{
    const pn_method* method = &pn_rigidbody_type.methods[below(self, 15)];
    pn_vec2 value = any_vector(self);
    if (method->set_vec2) {
        method->set_vec2(self->ours->world, self->actors[body], value);
    } else if (method->set_float) {
        method->set_float(self->ours->world, self->actors[body], value.x);
    }
    plain_call(self->plain, body, method->name, value);
}

static void compare_a_ray(twins* self)
{
    pn_vec2 origin = any_vector(self);
    pn_vec2 direction = any_vector(self);
    float distance = between(self, 1, 20);
    pn_ray_hit expected[2 * MOST_BODIES];
    size_t count = 0;
    const pn_ray_hit* hits =
        pn_raycast_all(self->ours->world, origin, direction, distance, PN_ALL_LAYERS, &count);
    assert_int_equal(count, plain_raycast(self->plain, origin, direction, distance, expected));
    for (size_t i = 0; i < count; i++) {
        assert_true(hits[i].actor == self->actors[expected[i].actor]);
        assert_int_equal(hits[i].is_trigger, expected[i].is_trigger);
        assert_same_bits(hits[i].point, expected[i].point);
        assert_same_bits(hits[i].normal, expected[i].normal);
    }
    self->hits_compared += count;
}

static void compare_state(const twins* self, int body)
{
    pn_world* world = self->ours->world;
    pn_entity actor = self->actors[body];
    plain_state expected = plain_read(self->plain, body);
    plain_state state = {
        pn_rigidbody_position(world, actor),     pn_rigidbody_velocity(world, actor),
        pn_rigidbody_up_direction(world, actor), pn_rigidbody_right_direction(world, actor),
        pn_rigidbody_rotation(world, actor),     pn_rigidbody_angular_velocity(world, actor),
    };
    assert_same_bits(state, expected);
}

static void compare_events(twins* self)
{
    assert_int_equal(self->ours->events.count, self->expected.count);
    for (size_t i = 0; i < self->expected.count; i++) {
        const event* happened = &self->ours->events.items[i];
        assert_true(happened->actor == self->expected.items[i].actor);
        assert_int_equal(happened->callback, self->expected.items[i].callback);
        assert_memory_equal(&happened->contact, &self->expected.items[i].contact,
                            offsetof(pn_contact, is_3d));
        assert_false(happened->contact.is_3d);
    }
    self->events_compared += self->expected.count;
    self->ours->events.count = 0;
    self->expected.count = 0;
}

// In the order of a tick: setters on the bodies that have started, then starts, the cleanup, and the step.
static void play_a_tick(twins* self)
{
    int chosen = below(self, self->count);
    bool is_loose = chosen >= WALLS && !self->gone[chosen];
    if (is_loose) {
        call_a_setter(self, chosen);
    }
    compare_a_ray(self);
    if (self->count < MOST_BODIES && below(self, 5) == 0) {
        add(self, NULL);
    }
    if (is_loose && below(self, 12) == 0) {
        self->gone[chosen] = true;
        pni_actor_destroy(self->ours->world, self->actors[chosen]);
        plain_remove(self->plain, chosen);
    }
    plain_step(self->plain);
    lab_tick(self->ours, 1);
}

static void a_random_game_matches_plain_box2d_bit_for_bit(void** state)
{
    twins self = {.ours = *state, .random = 1};
    self.plain = plain_create(on_plain_contact, &self);
    self.ours->react = react_in_pinion;
    add(&self, "\"body_type\": \"static\", \"y\": 10, \"width\": 22");
    add(&self, "\"body_type\": \"static\", \"x\": -10, \"height\": 40");
    add(&self, "\"body_type\": \"static\", \"x\": 10, \"height\": 40");
    plain_step(self.plain);
    lab_tick(self.ours, 1);

    for (int tick = 0; tick < TICKS; tick++) {
        play_a_tick(&self);
        compare_events(&self);
        for (int body = 0; body < self.count; body++) {
            if (!self.gone[body]) {
                compare_state(&self, body);
            }
        }
    }
    assert_true(self.events_compared > 5000 && self.hits_compared > 500);
    assert_string_equal(self.ours->fixture->log, "");
    plain_destroy(self.plain);
    free(self.expected.items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {LAB_TEST(a_random_game_matches_plain_box2d_bit_for_bit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
