#include "support/fixture.h"

#include "ecs/world.h"

#include <stdio.h>

static void a_message_starts_with_its_place(void** state)
{
    fixture* test = *state;
    pn_log_at(test->world, PN_LOG_WARNING, "a.scene", 3, "line %d", 3);
    pn_log_at(test->world, PN_LOG_FAULT, "a.png", 0, "file");
    pn_log(test->world, PN_LOG_NOTE, "nowhere");
    pn_log(test->world, PN_LOG_HINT, "hidden");
    assert_string_equal(test->log, "a.scene:3: warning: line 3\na.png: warning: file\npinion: nowhere\n");
}

static bool locate_script(void* context, pn_error* place)
{
    snprintf(place->file, sizeof place->file, "%s", (const char*)context);
    place->line = 7;
    return true;
}

static void a_message_without_a_file_belongs_to_the_running_script(void** state)
{
    fixture* test = *state;
    pni_world_log(test->world)->locate = locate_script;
    pni_world_log(test->world)->locate_context = "Player.lua";
    pni_report_error(test->world, PN_LOG_SCRIPT, &(pn_error){.message = "here"});
    pni_report_error(test->world, PN_LOG_SCRIPT, &(pn_error){"a.template", 2, "there"});
    assert_string_equal(test->log, "Player.lua:7: here\na.template:2: there\n");
}

static void repeats_are_counted_and_not_shown(void** state)
{
    fixture* test = *state;
    pn_world_def def = fixture_world_def(test);
    pn_world* world = pn_world_create(&def);
    for (int i = 0; i < 3; i++) {
        pni_report(world, PN_LOG_SCRIPT, "a.lua", 1, "boom", i ? "later detail" : "detail");
    }
    pn_world_destroy(world);
    assert_string_equal(test->log, "a.lua:1: boom\ndetail\na.lua:1: this error happened 3 times\n");
}

static void one_line_cannot_flood_the_log_or_hide_an_error(void** state)
{
    fixture* test = *state;
    for (int i = 0; i < 1000; i++) {
        pn_log_at(test->world, PN_LOG_SCRIPT, "a.lua", 1, "frame %d", i);
    }
    pn_log_at(test->world, PN_LOG_ERROR, "a.lua", 1, "fatal");
    assert_int_equal(count_occurrences(test->log, "frame"), 20);
    assert_int_equal(count_occurrences(test->log, "further messages from here are not shown"), 1);
    assert_contains(test->log, "a.lua:1: fatal");
}

static void control_codes_do_not_reach_the_terminal(void** state)
{
    fixture* test = *state;
    pn_log(test->world, PN_LOG_NOTE, "\x1b[2J\r\x7f é\tkept");
    assert_string_equal(test->log, "pinion: ?[2J?? é\tkept\n");
}

static int status_after(fixture* test, bool strict, pn_log_level level)
{
    pn_world_def def = fixture_world_def(test);
    def.strict = strict;
    pn_world* world = pn_world_create(&def);
    pn_log(world, level, "message");
    int status = pn_world_status(world);
    assert_int_equal(pn_world_stopped(world), status != 0);
    pn_world_destroy(world);
    return status;
}

static void strictness_decides_which_levels_stop_the_world(void** state)
{
    assert_int_equal(status_after(*state, false, PN_LOG_FAULT), 0);
    assert_int_equal(status_after(*state, false, PN_LOG_SCRIPT), 0);
    assert_int_equal(status_after(*state, false, PN_LOG_ERROR), 1);
    assert_int_equal(status_after(*state, true, PN_LOG_WARNING), 0);
    assert_int_equal(status_after(*state, true, PN_LOG_FAULT), 1);
    assert_int_equal(status_after(*state, true, PN_LOG_SCRIPT), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_message_starts_with_its_place),
        FIXTURE_TEST(a_message_without_a_file_belongs_to_the_running_script),
        FIXTURE_TEST(repeats_are_counted_and_not_shown),
        FIXTURE_TEST(one_line_cannot_flood_the_log_or_hide_an_error),
        FIXTURE_TEST(control_codes_do_not_reach_the_terminal),
        FIXTURE_TEST(strictness_decides_which_levels_stop_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
