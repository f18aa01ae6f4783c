// A world with physics, and a stand-in for scripts that records their contact callbacks.
#pragma once

#include "pinion/physics2d.h"
#include "scene/stage.h"
#include "support/fixture.h"

typedef struct lab lab;

typedef struct event {
    pn_entity actor;
    pni_callback callback;
    pn_contact contact; ///< Zero for a destroy callback.
} event;

struct lab {
    fixture* fixture;
    pn_world* world;
    PNI_ARRAY(event) events; ///< Contact callbacks only.

    /// Runs inside each contact and destroy callback, unless it is NULL.
    void (*react)(lab* self, event happened);
    void* context;
};

int lab_set_up(void** state);
int lab_tear_down(void** state);

#define LAB_TEST(function) cmocka_unit_test_setup_teardown(function, lab_set_up, lab_tear_down)

/// An actor from the JSON of a scene entry, with a script after its other components.
pn_entity lab_actor(lab* self, const char* entry);

/// Likewise, with one Rigidbody that has these JSON members.
pn_entity lab_body(lab* self, const char* name, const char* members);

pn_rigidbody* lab_rigidbody(const lab* self, pn_entity entity);
pn_transform* lab_transform(const lab* self, pn_entity actor);

/// The actor's component under a key.
pni_part* lab_part(const lab* self, pn_entity actor, const char* key);

void lab_tick(const lab* self, int ticks);

/// How many such callbacks the actor has had.
int lab_count(const lab* self, pn_entity actor, pni_callback callback);

/// Ticks until there is a further event of this kind, and returns the first.
event lab_tick_until(lab* self, pni_callback callback);

/// Exact, and unlike cmocka's own comparison of floats it fails on NaN.
#define assert_exactly(actual, expected) assert_near(actual, expected, 0)

#define assert_near(actual, expected, tolerance)                                    \
    do {                                                                            \
        float got = (actual);                                                       \
        float wanted = (expected);                                                  \
        if (!(got - wanted <= (tolerance) && wanted - got <= (tolerance))) {        \
            fail_msg("%s is %.9g, not %.9g", #actual, (double)got, (double)wanted); \
        }                                                                           \
    } while (0)

#define assert_vector(actual, expected_x, expected_y) \
    do {                                              \
        assert_exactly((actual).x, expected_x);       \
        assert_exactly((actual).y, expected_y);       \
    } while (0)
