// The "states" of game.config.
#include "app/config.h"
#include "pinion/states.h"
#include "support/fixture.h"

static void load(fixture* self, const char* text)
{
    fixture_write(self, "resources/game.config", text);
    pni_config_load(self->world, true);
}

static void the_file_says_where_a_group_starts_and_code_adds_values(void** state)
{
    fixture* self = *state;
    load(self, "{\"states\": {\"game\": [\"playing\", \"menu\"]}}");
    pn_state_define(self->world, "game", (const char*[]){"menu", "over", NULL});
    assert_string_equal(pn_state_current(self->world, "game"), "playing");
    assert_true(pn_state_set(self->world, "game", "over"));
    assert_string_equal(self->log, "");
}

static void a_faulty_group_is_reported_and_left_out(void** state)
{
    fixture* self = *state;
    load(self, "{\"states\": {\n\"a\": [],\n\"b\": \"x\",\n\"c\": [\"x\",\n1],\n\"d\": [\"x\"]}}");
    assert_contains(self->log,
                    "game.config:2: warning: state group \"a\" must be a list of at least one value");
    assert_contains(self->log, "game.config:3: warning: state group \"b\" must be a list");
    assert_contains(self->log, "game.config:5: warning: a value of state group \"c\" must be a string");
    assert_null(pn_state_current(self->world, "c"));
    assert_string_equal(pn_state_current(self->world, "d"), "x");
}

static void states_must_be_an_object(void** state)
{
    fixture* self = *state;
    load(self, "{\"states\": [\"menu\"]}");
    assert_contains(self->log, "game.config:1: warning: \"states\" must be an object");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_file_says_where_a_group_starts_and_code_adds_values),
        FIXTURE_TEST(a_faulty_group_is_reported_and_left_out),
        FIXTURE_TEST(states_must_be_an_object),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
