// Saving a game that is running, and loading the save over it.
#include "base/beve.h"
#include "family.h"

static void save(const fixture* test, const char* path)
{
    if (!pn_scene_save(test->world, path, NULL)) {
        fail_msg("%s", test->log);
    }
}

static void load(const fixture* test, const char* name)
{
    pn_scene_load(test->world, name);
    fixture_tick(test, 1);
    assert_string_equal(test->log, "");
}

static void a_resource_gets_back_its_defaults(void** state)
{
    const fixture* test = *state;
    pn_register(test->world, &cargo_type);
    cargo* resource = pn_resource_add(test->world, &cargo_type);
    save(test, "a.scene");
    *resource = (cargo){.count = 50, .sealed = true, .owner = pn_entity_create(test->world), .scratch = 3};
    pn_list_add(&resource->slots, &slot_type);
    load(test, "a.scene");
    assert_true(resource->count == 1 && !resource->sealed && !resource->owner && resource->slots.count == 0);
    assert_int_equal(resource->scratch, 3);
}

static void a_game_that_began_without_a_scene_is_replaced_by_its_save(void** state)
{
    const fixture* test = *state;
    pn_actor_create(test->world, "made in setup");
    fixture_tick(test, 1);
    save(test, "a.scene");
    load(test, "a.scene");
    assert_outline(test->world, "made in setup");
}

static void a_kept_actor_is_replaced_by_its_saved_self(void** state)
{
    const fixture* test = *state;
    pn_world* world = test->world;
    pn_register(world, &cargo_type);
    write_json(test, "scenes/empty.scene", "{}");
    pn_entity hero = pn_actor_create(world, "hero");
    pn_actor_keep(world, hero);
    child_of(world, hero, "hat");
    cargo* bag = pn_add(world, hero, &cargo_type);
    bag->count = 5;
    save(test, "a.scene");
    cargo_of(world, hero)->count = 6;
    pn_actor_keep(world, pn_actor_create(world, "music"));
    load(test, "empty");
    load(test, "a.scene");
    load(test, "empty");
    assert_outline(world, "music hero(hat)");
    assert_int_equal(cargo_of(world, pn_actor_find(world, "hero"))->count, 5);
}

static void edit_car(const fixture* test, const char* text)
{
    write_json(test, "actor_templates/Car.template", text);
    fixture_tick(test, PNI_POLL_TICKS);
}

static void an_edit_of_a_template_is_not_undone_by_saving_older_instances(void** state)
{
    const fixture* test = *state;
    pn_world* world = test->world;
    pn_register(world, &cargo_type);
    edit_car(test, "{'name': 'car', 'components': {'Cargo': {'count': 2}}}");
    pn_entity first = pn_actor_instantiate(world, "Car", NULL);
    cargo_of(world, first)->weight = 9;
    edit_car(test, "{'name': 'van', 'components': {'Cargo': {'count': 3}}}");
    pn_actor_instantiate(world, "Car", NULL);
    pn_actor_clone(world, first, NULL);
    edit_car(test, "{'name': 'bus', 'components': {'Cargo': {'count': 4}}, 'children': [{'name': 'seat'}]}");
    save(test, "a.scene");
    load(test, "a.scene");
    assert_outline(world, "bus(seat) bus(seat) bus(seat)");
    assert_int_equal(cargo_of(world, pn_actor_find(world, "bus"))->count, 4);
    assert_true(cargo_of(world, pn_actor_find(world, "bus"))->weight == 9);
}

static void what_an_instance_gives_its_template_reaches_each_instance_once(void** state)
{
    const fixture* test = *state;
    pn_world* world = test->world;
    edit_car(test, "{'name': 'car'}");
    pn_entity car = pn_actor_instantiate(world, "Car", NULL);
    pn_actor_instantiate(world, "Car", NULL);
    child_of(world, car, "flag");
    assert_true(pn_template_save(world, car, "resources/actor_templates/Car.template", NULL));
    save(test, "a.scene");
    load(test, "a.scene");
    assert_outline(world, "car(flag) car(flag)");
}

static void a_template_may_be_binary_and_lie_anywhere(void** state)
{
    const fixture* test = *state;
    pn_world* world = test->world;
    const char* path = "resources/cars/Car.btemplate";
    pn_entity model = pn_actor_create(world, "car");
    assert_true(pn_template_save(world, model, path, NULL));
    pn_entity_destroy(world, model);
    fixture_tick(test, 1);
    char* bytes = fixture_read(test, path);
    assert_true(pni_is_beve(bytes, strlen(bytes)));
    free(bytes);

    pn_entity car = pn_actor_instantiate(world, "cars/car.btemplate", NULL);
    pn_actor_instantiate(world, path, NULL);
    child_of(world, car, "flag");
    assert_true(pn_template_save(world, car, path, NULL));
    save(test, "a.scene");
    load(test, "a.scene");
    assert_outline(world, "car(flag) car(flag)");
}

// The caller frees it.
static char* first_save(fixture* test, uint64_t seed, const char* newcomer)
{
    pn_world_def def = fixture_world_def(test);
    def.seed = seed;
    pn_world* world = pn_world_create(&def);
    pn_project_set(world, test->folder);
    pn_plugin_add(world, &pn_scene_plugin);
    assert_true(pn_scene_add(world, "by_hand", 0, NULL));
    if (newcomer) {
        pn_actor_create(world, newcomer);
    }
    assert_true(pn_scene_save(world, "a.scene", NULL));
    pn_world_destroy(world);
    return fixture_read(test, "a.scene");
}

static void two_people_give_old_actors_the_same_ids_and_new_ones_different_ids(void** state)
{
    fixture* test = *state;
    write_json(test, "scenes/by_hand.scene", "{'actors': [{'name': 'a', 'children': [{}]}, {}, {}]}");
    char* texts[] = {first_save(test, 1, NULL), first_save(test, 2, NULL), first_save(test, 1, "orc"),
                     first_save(test, 2, "orc"), first_save(test, 1, "elf")};
    assert_string_equal(texts[0], texts[1]);
    size_t id_end = (size_t)(strstr(texts[2], "\"name\": \"orc\"") - texts[2]);
    assert_memory_not_equal(texts[2], texts[3], id_end);
    assert_memory_not_equal(texts[2], texts[4], id_end);
    for (size_t i = 0; i < PNI_COUNT(texts); i++) {
        free(texts[i]);
    }
}

static void a_save_goes_only_where_a_load_would_find_it(void** state)
{
    const fixture* test = *state;
    write_json(test, "scenes/main.scene", "{}");
    fixture_write(test, "Player.lua", "Player = {}");
    pn_entity actor = pn_actor_create(test->world, "new");
    pn_error error;
    assert_false(pn_scene_save(test->world, "main", &error));
    assert_contains(error.message, "ends in .scene or .bscene");
    assert_false(pn_template_save(test->world, actor, "Player.lua", &error));
    assert_file_holds(test, "Player.lua", "Player = {}");
    save(test, "resources/scenes/MAIN.scene");
    fixture_tick(test, 1);
    load(test, "main");
    assert_outline(test->world, "new");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_resource_gets_back_its_defaults),
        FIXTURE_TEST(a_template_may_be_binary_and_lie_anywhere),
        FIXTURE_TEST(a_game_that_began_without_a_scene_is_replaced_by_its_save),
        FIXTURE_TEST(a_kept_actor_is_replaced_by_its_saved_self),
        FIXTURE_TEST(an_edit_of_a_template_is_not_undone_by_saving_older_instances),
        FIXTURE_TEST(what_an_instance_gives_its_template_reaches_each_instance_once),
        FIXTURE_TEST(two_people_give_old_actors_the_same_ids_and_new_ones_different_ids),
        FIXTURE_TEST(a_save_goes_only_where_a_load_would_find_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
