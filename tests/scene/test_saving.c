#include "base/numbers.h"
#include "family.h"

static void write_templates(const fixture* test)
{
    pn_register(test->world, &cargo_type);
    write_json(test, "actor_templates/Wheel.template",
               "{'id': 'self', 'name': 'wheel', 'components': {'Cargo': {'count': 2}},"
               " 'children': [{'name': 'nut', 'components': {'Cargo': {'owner': {'$actor': 'self'}}}}, "
               "{'name': 'nut'}]}");
    write_json(
        test, "actor_templates/Car.prefab",
        "{'name': 'car', 'tag': 'vehicle', 'components': {'Cargo': {'weight': 0.1, 'owner': {'$actor': "
        "'back/nut'}}},"
        " 'children': [{'id': 'front', 'template': 'Wheel', 'transform': {'position': [1, 0]}},"
        "              {'id': 'back', 'template': 'Wheel', 'overrides': {'nut#2': {'name': 'bolt'}}}]}");
}

// The caller frees it.
static char* saved_text(pn_world* world, const char* path)
{
    pn_error error;
    pni_bytes bytes;
    if (!pn_scene_save(world, path, &error) ||
        !pni_project_read(pni_project_of(world), path, SIZE_MAX / 2, &bytes, &error)) {
        fail_msg("%s", error.message);
    }
    return bytes.data;
}

static void templates_nest_and_are_overridden_field_by_field(void** state)
{
    const fixture* test = *state;
    pn_world* world = test->world;
    write_templates(test);
    stage_actors(test,
                 "{'name': 'driver', 'components': {'Cargo': {'owner': {'$actor': 'mine/back'}}}},"
                 "{'id': 'mine', 'template': 'Car', 'children': [{'name': 'flag'}], 'child_order': ['back'],"
                 " 'components': {'Cargo': {'weight': null}},"
                 " 'overrides': {'front': {'components': {'Cargo': null}, 'overrides': {'nut': null}},"
                 "               'back': {'components': {'Cargo': {'label': 'worn'}}}}}");
    fixture_tick(test, 1);
    assert_string_equal(test->log, "");
    assert_outline(world, "driver car(wheel(nut) flag wheel(nut bolt))");
    pn_entity car = pn_actor_find(world, "car");
    pn_entity back = pn_actor_last_child(world, car);
    assert_true(cargo_of(world, pn_actor_find(world, "driver"))->owner == back);
    assert_true(cargo_of(world, car)->owner == below(world, back, "nut"));
    assert_true(cargo_of(world, below(world, back, "nut"))->owner == back);
    assert_true(cargo_of(world, car)->weight == 0);
    assert_int_equal(cargo_of(world, back)->count, 2);
    assert_string_equal(cargo_of(world, back)->label, "worn");
    assert_null(pn_get(world, pn_actor_first_child(world, car), &cargo_type));
}

static void a_template_that_contains_itself_is_refused_with_the_chain(void** state)
{
    const fixture* test = *state;
    write_json(test, "actor_templates/A.template", "{'children': [{'template': 'B'}]}");
    write_json(test, "actor_templates/B.template", "{'children': [{},\n{'template': 'A'}]}");
    pn_error error;
    assert_true(pn_actor_instantiate(test->world, "A", &error) == 0);
    assert_contains(error.message, "A -> B -> A");
    assert_contains(error.file, "B.template");
    assert_int_equal(error.line, 2);
    assert_int_equal(pn_entity_count(test->world), 0);
}

static void templates_that_double_at_each_step_are_refused(void** state)
{
    const fixture* test = *state;
    for (int i = 0; i < 30; i++) {
        char* path = pni_format("actor_templates/T%d.template", i);
        char* text = pni_format("{'children': [{'template': 'T%d'}, {'template': 'T%d'}]}", i + 1, i + 1);
        write_json(test, path, i < 29 ? text : "{}");
        free(path);
        free(text);
    }
    pn_error error;
    assert_true(pn_actor_instantiate(test->world, "T0", &error) == 0);
    assert_contains(error.message, "more than 1000000 actors");
}

static void faults_of_ids_are_named_and_the_rest_loads(void** state)
{
    const fixture* test = *state;
    write_templates(test);
    stage_actors(test, "{'id': 'a', 'name': 'a', 'parent': 'b'}, {'id': 'b', 'name': 'b', 'parent': 'a'}, "
                       "{'id': 'a', 'name': 'c'},"
                       "{'template': 'Wheel', 'overrides': {'nutt': {}},"
                       " 'components': {'Cargo': {'owner': {'$actor': 'nobody'}, 'color': '#12345'}}}");
    fixture_tick(test, 1);
    assert_outline(test->world, "b(a) c wheel(nut nut)");
    assert_contains(test->log, "\"parent\" lies below it");
    assert_contains(test->log, "the id \"a\" is used twice");
    assert_contains(test->log, "no actor \"nutt\" to override; did you mean \"nut\"?");
    assert_contains(test->log, "no actor has the id \"nobody\"");
    assert_contains(test->log, "\"color\" of Cargo must be");
}

static void an_instance_stores_only_its_overrides(void** state)
{
    const fixture* test = *state;
    pn_world* world = test->world;
    write_templates(test);
    pn_entity car = pn_actor_instantiate(world, "Car", NULL);
    char* text = saved_text(world, "a.scene");
    assert_int_equal(count_occurrences(text, "\":"), 4); // version, actors, id, template
    free(text);

    cargo_of(world, pn_actor_first_child(world, car))->weight = 0.3f;
    text = saved_text(world, "a.scene");
    assert_contains(text, "\"weight\": 0.3\n");
    assert_int_equal(count_occurrences(text, "count"), 0);
    free(text);

    write_json(test, "actor_templates/Wheel.template",
               "{'name': 'tyre', 'components': {'Cargo': {'count': 8}}, 'children': [{'name': 'nut'}, "
               "{'name': 'nut'}]}");
    fixture_tick(test, PNI_POLL_TICKS);
    pn_entity_destroy(world, car);
    pn_error error;
    assert_true(pn_scene_add(world, "a.scene", 0, &error));
    assert_int_equal(cargo_of(world, pn_actor_find(world, "tyre"))->count, 8);
    assert_true(cargo_of(world, pn_actor_find(world, "tyre"))->weight == 0.3f);
}

static int lines_that_differ(const char* a, const char* b)
{
    int count = 0;
    for (; *a && *b; a = strchr(a, '\n') + 1, b = strchr(b, '\n') + 1) {
        count += strncmp(a, b, strcspn(a, "\n") + 1) != 0;
    }
    return *a || *b ? -1 : count;
}

static void saving_twice_gives_the_same_bytes_and_a_field_is_one_line(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    pn_register(world, &cargo_type);
    pn_entity plain = pn_entity_create(world);
    *(cargo*)pn_add(world, plain, &cargo_type) =
        (cargo){.size = {1, 2}, .owner = pn_actor_create(world, "a"), .scratch = 4};
    char* first = saved_text(world, "a.scene");
    char* second = saved_text(world, "a.scene");
    cargo_of(world, plain)->size.y = 2.5f;
    char* third = saved_text(world, "a.scene");
    assert_string_equal(first, second);
    assert_int_equal(lines_that_differ(first, third), 1);
    assert_int_equal(count_occurrences(first, "scratch"), 0);
    free(first);
    free(second);
    free(third);
}

static void a_scene_is_added_whole_or_not_at_all(void** state)
{
    const fixture* test = *state;
    pn_world* world = test->world;
    pn_register(world, &cargo_type);
    write_json(test, "scenes/room.scene",
               "{'actors': [{'id': 'x', 'name': 'bed'}], 'resources': {'Cargo': {'count': 3}}}");
    write_json(test, "scenes/bad.scene", "{'actors': [{'name': 'bed'}, {'components': {'Carg': {}}}]}");
    pn_error error;
    pn_entity house = pn_actor_create(world, "house");
    assert_true(pn_scene_add(world, "room", house, &error));
    assert_true(pn_scene_add(world, "room", 0, &error));
    assert_false(pn_scene_add(world, "bad", 0, &error));
    assert_contains(error.message, "did you mean \"Cargo\"");
    assert_outline(world, "house(bed) bed");

    char* text = saved_text(world, "a.scene");
    assert_int_equal(count_occurrences(text, "\"id\": \"x\""), 1);
    assert_contains(text, "\"count\": 3");
    free(text);
}

static void a_template_can_be_saved_over_the_one_that_it_came_from(void** state)
{
    const fixture* test = *state;
    pn_world* world = test->world;
    write_templates(test);
    pn_entity wheel = pn_actor_instantiate(world, "Wheel", NULL);
    cargo_of(world, wheel)->owner = pn_actor_create(world, "outside");
    child_of(world, wheel, "cap");
    pn_error error;
    assert_true(pn_template_save(world, wheel, "resources/actor_templates/Wheel.template", &error));
    pn_entity_destroy(world, wheel);
    wheel = pn_actor_instantiate(world, "Wheel", NULL);
    assert_outline(world, "outside wheel(nut nut cap)");
    assert_true(cargo_of(world, wheel)->owner == 0);
    assert_true(cargo_of(world, below(world, wheel, "nut"))->owner == wheel);
    assert_true(pn_template_save(world, wheel, "resources/actor_templates/Spare.template", &error));
    assert_non_null(pn_actor_instantiate(world, "Spare", NULL));
    pn_actor_instantiate(world, "Car", NULL);
    assert_non_null(pn_actor_find(world, "bolt"));
    assert_string_equal(test->log, "");
}

static bool gather(pn_world* world, pn_entity actor, void* actors)
{
    (void)world;
    pni_push(*(pni_entities*)actors, actor);
    return true;
}

static pni_entities all_actors(pn_world* world)
{
    pni_entities actors = {0};
    pn_actor_walk(world, 0, NULL, gather, &actors);
    return actors;
}

static void fill_cargo(cargo* load, pn_entity other, uint64_t* random)
{
    static const char* const labels[] = {"", "tea", "é\"\\\n", "$actor"};
    load->count = (int32_t)pni_random(random);
    load->weight = pni_random_between(random, -1, 1) * (pni_random(random) % 2 ? 1e30f : 1e-30f);
    load->sealed = pni_random(random) % 2;
    load->color.g = (uint8_t)pni_random(random);
    load->owner = pni_random(random) % 3 ? other : 0;
    pn_text_set(&load->label, labels[pni_random(random) % PNI_COUNT(labels)]);
    ((slot*)pn_list_add(&load->slots, &slot_type))->holder = other;
}

static void change_at_random(pn_world* world, uint64_t* random)
{
    pni_entities actors = all_actors(world);
    uint64_t action = actors.count > 0 ? pni_random(random) % 13 : 0;
    pn_entity actor = actors.count > 0 ? actors.items[pni_random(random) % actors.count] : 0;
    pn_entity other = actors.count > 0 ? actors.items[pni_random(random) % actors.count] : 0;
    pn_transform* transform = pn_get(world, actor, &pn_transform_type);
    free(actors.items);
    if (action == 0) {
        pn_actor_instantiate(world, pni_random(random) % 2 ? "Car" : "Wheel", NULL);
    } else if (action == 1) {
        pn_actor_create(world, "own");
    } else if (action == 2) {
        pn_entity_destroy(world, actor);
    } else if (action == 3) {
        pn_actor_clone(world, actor, NULL);
    } else if (action == 4) {
        pn_actor_set_index(world, actor, pni_random(random) % 3);
    } else if (action == 5) {
        pn_remove(world, actor, pni_random(random) % 3 ? &cargo_type : &pn_transform_type);
    } else if (action == 6) {
        pn_actor_set_enabled(world, actor, !pn_actor_enabled(world, actor));
        pn_actor_set_tag(world, other, pni_random(random) % 2 ? "" : "tagged");
    } else if (action == 7 && transform) {
        transform->position.x = pni_random_between(random, -9, 9);
        transform->visible = pni_random(random) % 2;
    } else if (action < 10) {
        pn_actor_set_parent(world, actor, other, false);
    } else {
        fill_cargo(pn_add(world, actor, &cargo_type), other, random);
    }
}

// The entity's place in the list, which is the length for null and for a dead one.
static size_t place_of(const pni_entities* actors, pn_entity entity)
{
    size_t place = 0;
    while (place < actors->count && actors->items[place] != entity) {
        place++;
    }
    return place;
}

static void compare_cargo(const cargo* a, const cargo* b, const pni_entities actors[2])
{
    assert_true(a->count == b->count && a->weight == b->weight && a->sealed == b->sealed &&
                a->color.g == b->color.g);
    assert_string_equal(a->label ? a->label : "", b->label ? b->label : "");
    assert_int_equal(place_of(&actors[0], a->owner), place_of(&actors[1], b->owner));
    assert_int_equal(a->slots.count, b->slots.count);
    for (size_t i = 0; i < a->slots.count; i++) {
        assert_int_equal(place_of(&actors[0], ((slot*)a->slots.items)[i].holder),
                         place_of(&actors[1], ((slot*)b->slots.items)[i].holder));
    }
}

static void compare_worlds(pn_world* first, pn_world* second)
{
    pni_entities actors[2] = {all_actors(first), all_actors(second)};
    assert_int_equal(actors[0].count, actors[1].count);
    for (size_t i = 0; i < actors[0].count; i++) {
        pn_entity a = actors[0].items[i];
        pn_entity b = actors[1].items[i];
        assert_string_equal(pn_actor_name(first, a), pn_actor_name(second, b));
        assert_string_equal(pn_actor_tag(first, a), pn_actor_tag(second, b));
        assert_int_equal(pn_actor_enabled(first, a), pn_actor_enabled(second, b));
        assert_int_equal(place_of(&actors[0], pn_actor_parent(first, a)),
                         place_of(&actors[1], pn_actor_parent(second, b)));
        const pn_transform* poses[] = {pn_get(first, a, &pn_transform_type),
                                       pn_get(second, b, &pn_transform_type)};
        assert_int_equal(!poses[0], !poses[1]);
        assert_true(!poses[0] ||
                    (poses[0]->position.x == poses[1]->position.x && poses[0]->visible == poses[1]->visible));
        assert_int_equal(!pn_get(first, a, &cargo_type), !pn_get(second, b, &cargo_type));
        if (pn_get(first, a, &cargo_type)) {
            compare_cargo(cargo_of(first, a), cargo_of(second, b), actors);
        }
    }
    free(actors[0].items);
    free(actors[1].items);
}

static pn_world* new_world(fixture* test)
{
    pn_world_def def = fixture_world_def(test);
    pn_world* world = pn_world_create(&def);
    pn_project_set(world, test->folder);
    pn_plugin_add(world, &pn_scene_plugin);
    pn_register(world, &cargo_type);
    return world;
}

static void random_worlds_survive_both_formats(void** state)
{
    fixture* test = *state;
    write_templates(test);
    for (uint64_t seed = 0; seed < 60; seed++) {
        uint64_t random = seed;
        pn_world* original = new_world(test);
        for (int step = 0; step < 60; step++) {
            change_at_random(original, &random);
        }
        char* text = saved_text(original, "a.scene");
        free(saved_text(original, "a.bscene"));
        for (int binary = 0; binary < 2; binary++) {
            pn_world* loaded = new_world(test);
            pn_error error;
            assert_true(pn_scene_add(loaded, binary ? "a.bscene" : "a.scene", 0, &error));
            compare_worlds(original, loaded);
            char* again = saved_text(loaded, "b.scene");
            assert_string_equal(again, text);
            free(again);
            pn_world_destroy(loaded);
        }
        free(text);
        pn_world_destroy(original);
        assert_string_equal(test->log, "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(templates_nest_and_are_overridden_field_by_field),
        FIXTURE_TEST(a_template_that_contains_itself_is_refused_with_the_chain),
        FIXTURE_TEST(templates_that_double_at_each_step_are_refused),
        FIXTURE_TEST(faults_of_ids_are_named_and_the_rest_loads),
        FIXTURE_TEST(an_instance_stores_only_its_overrides),
        FIXTURE_TEST(saving_twice_gives_the_same_bytes_and_a_field_is_one_line),
        FIXTURE_TEST(a_scene_is_added_whole_or_not_at_all),
        FIXTURE_TEST(a_template_can_be_saved_over_the_one_that_it_came_from),
        FIXTURE_TEST(random_worlds_survive_both_formats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
