#include "support/fixture.h"

#include "ecs/events.h"
#include "ecs/world.h"
#include "pinion/states.h"

#include <stdio.h>
#include <string.h>

typedef struct shout {
    int32_t volume;
    char* words;
} shout;

static const pn_type shout_type = {
    PN_TYPE(shout, "Shout"),
    PN_FIELDS({PN_FIELD(shout, volume, PN_INT), .initial = 5}, {PN_FIELD(shout, words, PN_TEXT)}),
};
static const pn_type ping_type = {.name = "Ping"};

enum {
    TRAIL_SIZE = 256
};

static const pn_type trail_type = {.name = "Trail", .size = TRAIL_SIZE};

static char* trail(pn_world* world)
{
    return pn_resource_add(world, &trail_type);
}

static void mark(pn_world* world, const char* text)
{
    size_t length = strlen(trail(world));
    snprintf(trail(world) + length, TRAIL_SIZE - length, "%s ", text);
}

static void mark_context(pn_world* world, const void* event, void* context)
{
    (void)event;
    mark(world, context);
}

static void mark_tap(void* world, const pn_type* type, const void* event)
{
    (void)event;
    mark(world, type->name);
}

static void listeners_hear_their_type_in_order_and_then_the_tap(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    pni_events_tap(world, mark_tap, world);
    pn_event_listen(world, &ping_type, mark_context, "b");
    pn_event_listen(world, &shout_type, mark_context, "other");
    pn_event_listen(world, &ping_type, mark_context, "a");
    pn_event_send(world, &ping_type, NULL);
    assert_string_equal(trail(world), "b a Ping ");
    assert_ptr_equal(pni_event_type_named(world, "Shout"), &shout_type);
    assert_ptr_equal(pni_event_type_named(world, "StateChanged"), &pn_state_changed_type);
    assert_null(pni_event_type_named(world, "Whisper"));
}

static void replace_listeners(pn_world* world, const void* event, void* context)
{
    (void)event;
    const pn_listener* doomed = context;
    pn_event_unlisten(world, doomed[0]);
    pn_event_unlisten(world, doomed[1]);
    for (int i = 0; i < 9; i++) {
        pn_event_listen(world, &ping_type, mark_context, "+");
    }
}

static void a_listener_may_add_and_remove_listeners(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    pn_listener doomed[2];
    doomed[0] = pn_event_listen(world, &ping_type, replace_listeners, doomed);
    pn_event_listen(world, &ping_type, mark_context, "kept");
    doomed[1] = pn_event_listen(world, &ping_type, mark_context, "removed");
    pn_event_send(world, &ping_type, NULL);
    assert_string_equal(trail(world), "kept ");
    pn_event_unlisten(world, doomed[1]);
    pn_event_unlisten(world, 0);
    pn_event_send(world, &ping_type, NULL);
    assert_string_equal(trail(world), "kept kept + + + + + + + + + ");
}

static void echo_twice(pn_world* world, const void* event, void* calls)
{
    ++*(int*)calls;
    pn_event_send(world, &shout_type, event);
    pn_event_send(world, &shout_type, event);
    assert_string_equal(((const shout*)event)->words, "echo");
}

static void endless_sending_is_cut_off_and_the_next_send_works(void** state)
{
    fixture* test = *state;
    int calls = 0;
    pn_event_listen(test->world, &shout_type, echo_twice, &calls);
    pn_event_send(test->world, &shout_type, &(shout){1, "echo"});
    assert_int_equal(calls, PN_MAX_EVENT_DEPTH);
    assert_contains(test->log, "event Shout is dropped: listeners are sending events 32 deep");
    pn_event_send(test->world, &shout_type, &(shout){1, "echo"});
    assert_int_equal(calls, 2 * PN_MAX_EVENT_DEPTH);
}

static void events_can_be_read_for_one_tick(void** state)
{
    fixture* test = *state;
    char words[] = "hello";
    pn_event_send(test->world, &shout_type, &(shout){1, words});
    pn_event_send(test->world, &shout_type, NULL);
    pn_event_send(test->world, &ping_type, NULL);
    words[0] = 'j';
    assert_int_equal(pn_events_read(test->world, &shout_type).count, 0);

    fixture_tick(test, 1);
    pn_events events = pn_events_read(test->world, &shout_type);
    const shout* shouts = events.items;
    assert_int_equal(events.count, 2);
    assert_string_equal(shouts[0].words, "hello");
    assert_int_equal(shouts[1].volume, 5);
    assert_int_equal(pn_events_read(test->world, &ping_type).count, 1);

    fixture_tick(test, 1);
    assert_int_equal(pn_events_read(test->world, &shout_type).count, 0);
}

static void end_scene(pn_world* world, const void* event, void* context)
{
    (void)event, (void)context;
    pni_scene_scope_clear(world);
}

static void a_scenes_listeners_end_with_it(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    pni_scene_scope_set(world, true);
    pn_event_listen(world, &ping_type, mark_context, "early");
    pn_event_listen(world, &ping_type, end_scene, NULL);
    pn_event_listen(world, &ping_type, mark_context, "late");
    pni_scene_scope_set(world, false);
    pn_event_listen(world, &ping_type, mark_context, "game");
    pn_event_send(world, &ping_type, NULL);
    pn_event_send(world, &ping_type, NULL);
    assert_string_equal(trail(world), "early game game ");
}

static void stop(pn_world* world, const void* event, void* context)
{
    (void)event, (void)context;
    pn_world_stop(world, 0);
}

static void no_listener_runs_once_the_world_has_stopped(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    pni_events_tap(world, mark_tap, world);
    pn_event_listen(world, &ping_type, stop, NULL);
    pn_event_listen(world, &ping_type, mark_context, "late");
    pn_event_send(world, &ping_type, NULL);
    assert_string_equal(trail(world), "");
}

static void mark_transition(pn_world* world, const void* event, void* context)
{
    (void)context;
    const pn_state_changed* change = event;
    mark(world, change->group);
    mark(world, change->from);
    mark(world, change->to);
}

static void mark_system(pn_world* world, void* context)
{
    mark(world, context);
}

static void a_state_changes_when_the_next_tick_begins(void** state)
{
    fixture* test = *state;
    pn_world* world = test->world;
    pn_state_define(world, "game", (const char*[]){"menu", "playing", "over", NULL});
    pn_event_listen(world, &pn_state_changed_type, mark_transition, NULL);
    pn_system_add(world,
                  &(pn_system){"a", PN_PHASE_INPUT, mark_system, "steer", .when = {"game", "playing"}});
    fixture_tick(test, 1);
    assert_null(pn_state_next(world, "game"));

    pn_state_set(world, "game", "over");
    assert_true(pn_state_set(world, "game", "playing"));
    assert_string_equal(pn_state_current(world, "game"), "menu");
    assert_string_equal(pn_state_next(world, "game"), "playing");
    fixture_tick(test, 1);
    assert_true(pn_state_is(world, "game", "playing"));

    pn_state_define(world, "game", (const char*[]){"menu", "paused", NULL});
    pn_state_set(world, "game", "paused");
    pn_state_set(world, "game", "playing");
    fixture_tick(test, 1);
    assert_string_equal(trail(world), "game menu playing steer steer ");
    assert_string_equal(test->log, "");
}

static void ask_for_rain(pn_world* world, const void* event, void* context)
{
    (void)event, (void)context;
    mark(world, pn_state_current(world, "sky"));
    pn_state_set(world, "sky", "rain");
}

static void groups_change_together_and_a_listeners_request_waits(void** state)
{
    fixture* test = *state;
    pn_state_define(test->world, "game", (const char*[]){"menu", "playing", NULL});
    pn_state_define(test->world, "sky", (const char*[]){"sun", "fog", "rain", NULL});
    pn_event_listen(test->world, &pn_state_changed_type, ask_for_rain, NULL);
    pn_state_set(test->world, "sky", "fog");
    pn_state_set(test->world, "game", "playing");
    fixture_tick(test, 1);
    assert_string_equal(trail(test->world), "fog fog ");
    fixture_tick(test, 2);
    assert_string_equal(trail(test->world), "fog fog rain ");
}

static void unknown_states_are_named(void** state)
{
    fixture* test = *state;
    pn_state_define(test->world, "game", (const char*[]){"menu", "playing", NULL});
    pn_state_define(test->world, "void", (const char*[]){NULL});
    assert_false(pn_state_set(test->world, "game", "playng"));
    assert_false(pn_state_is(test->world, "gaem", "menu"));
    assert_null(pn_state_current(test->world, "void"));
    assert_contains(test->log, "state group \"void\" needs at least one value");
    assert_contains(test->log, "state group \"game\" has no value \"playng\"; did you mean \"playing\"?");
    assert_contains(test->log, "there is no state group \"gaem\"; did you mean \"game\"?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(listeners_hear_their_type_in_order_and_then_the_tap),
        FIXTURE_TEST(a_listener_may_add_and_remove_listeners),
        FIXTURE_TEST(endless_sending_is_cut_off_and_the_next_send_works),
        FIXTURE_TEST(events_can_be_read_for_one_tick),
        FIXTURE_TEST(a_scenes_listeners_end_with_it),
        FIXTURE_TEST(no_listener_runs_once_the_world_has_stopped),
        FIXTURE_TEST(a_state_changes_when_the_next_tick_begins),
        FIXTURE_TEST(groups_change_together_and_a_listeners_request_waits),
        FIXTURE_TEST(unknown_states_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
