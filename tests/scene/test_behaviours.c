#include "family.h"
#include "pinion/signals.h"

static probe* add_probe(pn_world* world, pn_entity entity, const pn_type* type, const char* label)
{
    probe* added = pn_add(world, entity, type);
    pn_text_set(&added->label, label);
    return added;
}

static const char* traced(pn_world* world)
{
    const trace* so_far = pn_resource_add(world, &trace_type);
    return so_far->text ? so_far->text : "";
}

static void adding_a_behaviour_is_all_that_it_takes(void** state)
{
    const fixture* test = *state;
    pn_entity entity = pn_entity_create(test->world);
    add_probe(test->world, entity, &probe_type, "a");
    assert_true(pn_actor_alive(test->world, entity));
    assert_tick(test, "start:a update:a");
    pn_remove(test->world, entity, &probe_type);
    assert_string_equal(traced(test->world), "start:a update:a destroy:a");
    add_probe(test->world, entity, &probe_type, "b");
    assert_tick(test, "start:b update:b");
}

static void check_siblings(pn_world* world, pn_entity entity, void* data)
{
    (void)data;
    assert_non_null(pn_get(world, entity, &cargo_type));
    assert_string_equal(pn_actor_name(world, pn_actor_parent(world, entity)), "top");
}

static void destroying_is_immediate_outside_a_tick_and_takes_the_subtree(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    pn_entity top = pn_actor_create(world, "top");
    pn_entity child = child_of(world, top, "child");
    add_probe(world, top, &probe_type, "top");
    pn_add(world, child, &cargo_type);
    add_probe(world, child, &probe_type, "child")->on_destroy = check_siblings;
    pn_entity_destroy(world, top);
    assert_string_equal(traced(world), "destroy:top destroy:child");
    assert_int_equal(pn_entity_count(world), 0);
}

static void destroy_b(pn_world* world, pn_entity entity, void* data)
{
    (void)entity, (void)data;
    pn_entity_destroy(world, pn_actor_find(world, "b"));
}

static void destroying_in_a_tick_waits_for_the_cleanup(void** state)
{
    const fixture* test = *state;
    stage_actors(test, PROBED("a") "," PROBED("b") "," PROBED("c"));
    fixture_tick(test, 1);
    probe_of(test->world, "a")->on_update = destroy_b;
    assert_tick(test, "update:a update:c destroy:b");
}

static void an_inactive_subtree_takes_no_turns_and_starts_when_it_wakes(void** state)
{
    const fixture* test = *state;
    stage_actors(test, "{'name': 'top', 'enabled': false, 'children': [" PROBED("a") "]}," PROBED("b"));
    assert_tick(test, "start:b update:b");
    pn_entity top = pn_actor_find(test->world, "top");
    for (int i = 0; i < 3; i++) {
        pn_actor_set_enabled(test->world, top, i % 2 == 0);
    }
    assert_tick(test, "start:a update:a update:b");
    pn_actor_set_enabled(test->world, top, false);
    assert_tick(test, "update:b");
    pn_actor_set_parent(test->world, pn_actor_find(test->world, "a"), 0, false);
    assert_tick(test, "update:a update:b");
    pn_behaviour_set_enabled(test->world, pn_actor_find(test->world, "b"), &probe_type, false);
    assert_tick(test, "update:a");
}

static void frame_update(pn_world* world, pn_entity entity, void* data, float seconds)
{
    assert_true(seconds == 0.25f);
    trace_turn(world, "frame", data);
    if (((probe*)data)->number == 0) {
        pn_entity_destroy(world, entity);
    }
}

static void frame_late_update(pn_world* world, pn_entity entity, void* data, float seconds)
{
    (void)entity, (void)seconds;
    trace_turn(world, "late", data);
}

static void frames_have_their_own_updates_and_their_own_cleanup(void** state)
{
    static const pn_type type = {PN_TYPE(probe, "Framed"), .fields = probe_fields, .update = frame_update,
                                 .late_update = frame_late_update, .destroy = probe_destroy};
    const fixture* test = *state;
    add_probe(test->world, pn_entity_create(test->world), &type, "a");
    add_probe(test->world, pn_entity_create(test->world), &type, "b")->number = 0;
    assert_tick(test, "");
    pn_world_frame(test->world, 0.25f);
    assert_string_equal(traced(test->world), "frame:a frame:b late:a destroy:b");
    assert_int_equal(pn_entity_count(test->world), 1);
}

static void touch(pn_world* world, pn_entity entity, void* data, const pn_contact* contact)
{
    (void)entity;
    trace_turn(world, pn_actor_name(world, contact->other), data);
}

static void ring(pn_world* world, pn_entity entity);

static const pn_type bell_type = {PN_TYPE(probe, "Bell"), .fields = probe_fields, .trigger_enter = touch,
                                  .methods = (const pn_method[]){{"Ring", .act = ring}, {0}}};

static void ring(pn_world* world, pn_entity entity)
{
    trace_turn(world, "ring", pn_get(world, entity, &bell_type));
    pn_signal_emit(world, entity, "rang", 0);
}

static void a_contact_reaches_behaviours_and_then_signals(void** state)
{
    const fixture* test = *state;
    pn_register(test->world, &bell_type);
    stage_actors(
        test,
        "{'id': 'd', 'name': 'door', 'components': {'Bell': {'label': 'door'}, 'Signals': {'connections': ["
        "  {'signal': 'onTriggerEnter', 'target': {'$actor': 'h'}, 'method': 'Ring'},"
        "  {'signal': 'OnTriggerExit', 'target': {'$actor': 'd'}, 'method': 'Wring'}]}}},"
        "{'id': 'h', 'name': 'guest', 'components': {'Bell': {'label': 'hall'}}}");
    fixture_tick(test, 1);
    pn_contact contact = {.other = pn_actor_find(test->world, "guest")};
    pn_entity door = pn_actor_find(test->world, "door");
    pni_actor_notify(pni_stage_of(test->world), door, PNI_CALL_TRIGGER_ENTER, &contact);
    assert_string_equal(traced(test->world), "guest:door ring:hall");
    assert_string_equal(test->log, "");
    pni_actor_notify(pni_stage_of(test->world), door, PNI_CALL_TRIGGER_EXIT, &contact);
    assert_contains(test->log, "connected to \"Wring\", which actor \"door\" lacks");
}

static void a_signal_that_leads_to_itself_twice_is_cut_short(void** state)
{
    const fixture* test = *state;
    pn_entity bell = pn_entity_create(test->world);
    pn_entity echo = pn_entity_create(test->world);
    pn_add(test->world, bell, &bell_type);
    pn_add(test->world, echo, &bell_type);
    pn_signal_connect(test->world, bell, "rang", bell, "Ring");
    pn_signal_connect(test->world, bell, "rang", echo, "Ring");
    pn_signal_connect(test->world, echo, "rang", bell, "Ring");
    pn_signal_emit(test->world, bell, "rang", 0);
    assert_int_equal(count_occurrences(traced(test->world), "ring"), 50);
    assert_contains(test->log, "signals are nested 50 deep");

    pn_signal_disconnect(test->world, bell, "rang", echo, "Ring");
    pn_signal_disconnect(test->world, bell, "rang", bell, "Ring");
    pn_signal_connect(test->world, bell, "knock", bell, "Ring");
    pn_signal_connect(test->world, bell, "knock", bell, "Ring");
    pn_signal_emit(test->world, bell, "knock", 0);
    assert_int_equal(count_occurrences(traced(test->world), "ring"), 51);
}

static void trace_system(pn_world* world, void* context)
{
    (void)context;
    trace_turn(world, "system", &(probe){0});
}

static void build_level(pn_world* world)
{
    add_probe(world, pn_actor_create(world, "built"), &probe_type, "built");
    pn_system_add(world, &(pn_system){.name = "trace", .phase = PN_PHASE_LATE, .run = trace_system});
}

static void a_scene_in_c_takes_its_systems_with_it(void** state)
{
    const fixture* test = *state;
    pn_entity early = pn_actor_create(test->world, "early");
    pn_scene_register(test->world, "level", build_level);
    pn_scene_load(test->world, "level");
    assert_tick(test, "start:built update:built system:");
    assert_true(pn_entity_alive(test->world, early));
    pn_scene_load(test->world, "level");
    assert_tick(test, "destroy:built start:built update:built system:");
    stage_actors(test, PROBED("a"));
    assert_tick(test, "destroy:built start:a update:a");
}

static void a_replaced_behaviour_is_destroyed_with_its_own_fields(void** state)
{
    const fixture* test = *state;
    pn_entity actor = pn_actor_create(test->world, "a");
    pn_set(test->world, actor, &probe_type, &(probe){.label = "old"});
    pni_lock(test->world);
    pn_set(test->world, actor, &probe_type, &(probe){.label = "new"});
    pni_unlock(test->world);
    assert_string_equal(traced(test->world), "destroy:old");
    assert_tick(test, "start:new update:new");
}

static void a_connection_that_has_lost_its_target_does_not_call_the_emitter(void** state)
{
    const fixture* test = *state;
    pn_world* world = test->world;
    pn_register(world, &bell_type);
    pn_entity bell = pn_actor_create(world, "bell");
    pn_entity other = pn_actor_create(world, "other");
    pn_add(world, bell, &bell_type);
    pn_signal_connect(world, bell, "knock", other, "Ring");
    assert_true(pn_template_save(world, bell, "resources/actor_templates/Bell.template", NULL));
    pn_entity_destroy(world, other);
    assert_true(pn_scene_save(world, "a.scene", NULL));
    pn_entity_destroy(world, bell);
    assert_true(pn_scene_add(world, "a.scene", 0, NULL));
    pn_signal_emit(world, pn_actor_find(world, "bell"), "knock", 0);
    assert_string_equal(test->log, "");
    pn_signal_emit(world, pn_actor_instantiate(world, "Bell", NULL), "knock", 0);
    assert_contains(test->log, "is connected to no \"target\"");
    assert_int_equal(count_occurrences(traced(world), "ring"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(adding_a_behaviour_is_all_that_it_takes),
        FIXTURE_TEST(destroying_is_immediate_outside_a_tick_and_takes_the_subtree),
        FIXTURE_TEST(destroying_in_a_tick_waits_for_the_cleanup),
        FIXTURE_TEST(an_inactive_subtree_takes_no_turns_and_starts_when_it_wakes),
        FIXTURE_TEST(frames_have_their_own_updates_and_their_own_cleanup),
        FIXTURE_TEST(a_contact_reaches_behaviours_and_then_signals),
        FIXTURE_TEST(a_signal_that_leads_to_itself_twice_is_cut_short),
        FIXTURE_TEST(a_scene_in_c_takes_its_systems_with_it),
        FIXTURE_TEST(a_replaced_behaviour_is_destroyed_with_its_own_fields),
        FIXTURE_TEST(a_connection_that_has_lost_its_target_does_not_call_the_emitter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
