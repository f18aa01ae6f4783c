// Mistakes in a game's C, each of which gets a message of its own.
#include "base/memory.h"
#include "pinion/pinion.h"
#include "support/fixture.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct odd {
    double wide;
    int32_t type;
    pn_list list;
} odd;

static const pn_type wide_type = {PN_TYPE(odd, "Wide"), PN_FIELDS({PN_FIELD(odd, wide, PN_FLOAT)})};
static const pn_type outer_type = {PN_TYPE(odd, "Outer"),
                                   PN_FIELDS({PN_FIELD(odd, list, PN_LIST), .element = &wide_type})};
static const pn_type typed_type = {PN_TYPE(odd, "Typed"), PN_FIELDS({PN_FIELD(odd, type, PN_INT)})};
static const pn_type choice_type = {PN_TYPE(odd, "Choice"), PN_FIELDS({PN_FIELD(odd, type, PN_ENUM)})};

static void assert_dies(const fixture* test, void (*misuse)(pn_world*, const pn_type*), const pn_type* type,
                        const char* message)
{
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        pn_world_def def = pn_world_defaults();
        if (chdir(test->folder) == 0 && freopen("stderr", "w", stderr)) {
            misuse(pn_world_create(&def), type);
        }
        _exit(0);
    }
    int status;
    assert_true(waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) != 0);
    char* said = fixture_read(test, "stderr");
    assert_contains(said, message);
    free(said);
}

static void a_field_table_that_does_not_fit_is_refused(void** state)
{
    const char* too_wide = "\"wide\" of Wide has 8 bytes, but its kind of field has 4";
    assert_dies(*state, pn_register, &wide_type, too_wide);
    assert_dies(*state, pn_event_register, &outer_type, too_wide);
    assert_dies(*state, pn_event_register, &choice_type, "\"type\" of Choice needs its `choices`");
    assert_dies(*state, pn_register, &typed_type, "a field of Typed is named \"type\"");
}

static void make_actor(pn_world* world, const pn_type* type)
{
    pn_actor_create(world, type->name);
}

static void read_key(pn_world* world, const pn_type* type)
{
    (void)type;
    pn_input_key(world, PN_KEY_A);
}

static void do_nothing(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity, (void)data;
}

static void a_missing_plugin_is_named(void** state)
{
    static const pn_type idle_type = {.name = "Idle", .start = do_nothing};
    fixture* test = *state;
    assert_dies(test, make_actor, &idle_type, "pn_plugin_add(world, &pn_scene_plugin)");
    assert_dies(test, read_key, &idle_type, "pn_plugin_add(world, &pn_input_plugin)");
    pn_world_def def = fixture_world_def(test);
    pn_world* world = pn_world_create(&def);
    pn_add(world, pn_entity_create(world), &idle_type);
    assert_contains(test->log, "Idle is a behaviour, and takes no turns without pn_scene_plugin");
    pn_world_destroy(world);
}

static void the_later_type_of_a_name_wins(void** state)
{
    static const pn_type earlier_type = {.name = "Signals"};
    static const pn_type own_type = {.name = "Signals"};
    const fixture* test = *state;
    pn_register(test->world, &earlier_type);
    assert_string_equal(test->log, ""); // the engine's own yields
    pn_register(test->world, &own_type);
    assert_contains(test->log, "two types are registered as \"Signals\"");
    pn_entity actor = pn_actor_create(test->world, "a");
    assert_true(pn_actor_attach_named(test->world, actor, "Signals"));
    assert_true(pn_has(test->world, actor, &own_type));
}

static void without_an_error_to_fill_in_a_failure_is_logged(void** state)
{
    const fixture* test = *state;
    pn_world* world = test->world;
    odd data = {0};
    pn_plugin_add(world, &pn_input_plugin);
    setenv("XDG_DATA_HOME", test->folder, 1);
    assert_false(pn_save_read(world, "empty", &typed_type, &data, NULL));
    assert_string_equal(test->log, "");
    assert_false(pn_scene_add(world, "absent", 0, NULL));
    assert_false(pn_scene_save(world, "a.lua", NULL));
    assert_false(pn_template_save(world, 0, "a.template", NULL));
    assert_false(pn_save_read(world, "a/", &typed_type, &data, NULL));
    assert_false(pn_save_write(world, "b/", &typed_type, &data, NULL));
    assert_false(pn_save_delete(world, "c/", NULL));
    assert_false(pn_input_play(world, "absent.input", NULL));
    assert_int_equal(count_occurrences(test->log, "warning: "), 7);
}

static void add_types(pn_world* world, const pn_type* model)
{
    static pn_type types[PN_MAX_TYPES + 1];
    pn_entity entity = pn_entity_create(world);
    for (size_t i = 0; i < PNI_COUNT(types); i++) {
        types[i] = *model;
        pn_add(world, entity, &types[i]);
    }
}

static void a_type_too_many_ends_the_process(void** state)
{
    assert_dies(*state, add_types, &(pn_type){.name = "Tag"}, "Tag is one type too many; a world holds 256");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_field_table_that_does_not_fit_is_refused),
        FIXTURE_TEST(a_missing_plugin_is_named),
        FIXTURE_TEST(a_type_too_many_ends_the_process),
        FIXTURE_TEST(the_later_type_of_a_name_wins),
        FIXTURE_TEST(without_an_error_to_fill_in_a_failure_is_logged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
