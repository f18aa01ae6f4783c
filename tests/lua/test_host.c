// Lua as the C program around it sees it.
#include "pinion/pinion.h"
#include "support/fixture.h"

#include <locale.h>
#include <string.h>

static fixture* with_scripts(void** state)
{
    fixture* self = *state;
    pn_plugin_add(self->world, &pn_script_plugin);
    return self;
}

static void run(const fixture* self, const char* text)
{
    if (!pn_script_run(self->world, text)) {
        fail_msg("%s", self->log);
    }
}

static void text_runs_among_the_globals_and_reports_its_errors(void** state)
{
    fixture* self = with_scripts(state);
    run(self, "Answer = 42 assert(#arg == 0)");
    pn_script_arguments(self->world, 2, (const char*[]){"easy", "é"});
    run(self, "assert(Answer == 42 and arg[1] == 'easy' and arg[2] == 'é' and #arg == 2)");
    assert_false(pn_script_run(self->world, "\nx = = 1"));
    assert_string_equal(self->log, "script:2: unexpected symbol near '='\n");
    assert_false(pn_script_run(self->world, "error('ouch')"));
    assert_contains(self->log, "script:1: ouch\n");
}

static void worlds_share_no_globals(void** state)
{
    fixture* self = with_scripts(state);
    pn_world_def def = fixture_world_def(self);
    pn_world* other = pn_world_create(&def);
    pn_plugin_add(other, &pn_script_plugin);
    run(self, "Mine = true");
    assert_false(pn_script_run(other, "assert(not Mine) Application.Quit()"));
    assert_true(pn_world_stopped(other));
    pn_world_destroy(other);
    run(self, "assert(Mine)");
    assert_string_equal(self->log, "");
}

static void repeats_are_counted_when_the_world_ends(void** state)
{
    fixture* self = *state;
    pn_world_def def = fixture_world_def(self);
    pn_world* world = pn_world_create(&def);
    pn_plugin_add(world, &pn_script_plugin);
    for (int i = 0; i < 50; i++) {
        pn_script_run(world, "error({})");
    }
    pn_world_destroy(world);
    assert_int_equal(count_occurrences(self->log, "table value"), 1);
    assert_contains(self->log, "script:1: this error happened 50 times");
}

static void a_decimal_comma_does_not_reach_scripts(void** state)
{
    fixture_use_decimal_comma();
    fixture* self = with_scripts(state);
    run(self, "assert(1.5 .. '' == '1.5' and ('%.1f'):format(0.25 * 2) == '0.5')\n"
              "assert(tonumber('2.5') == 2.5 and tonumber('2,5') == nil)\n"
              "assert(tostring(Vector2('1.5', 2)) == '(1.5, 2.0)')\n"
              "assert('B' < 'a')");
    assert_false(pn_script_run(self->world, "error(0.5)"));
    assert_contains(self->log, "script:1: 0.5");
    assert_string_equal(localeconv()->decimal_point, ",");
}

typedef struct lamp {
    int32_t watts;
    pn_vec2 aim;
    char* label;
} lamp;

static const pn_field lamp_fields[] = {
    {PN_FIELD(lamp, watts, PN_INT), .initial = 40, .max = 100},
    {PN_FIELD(lamp, aim, PN_VEC2)},
    {PN_FIELD(lamp, label, PN_TEXT)},
    {0},
};

static const pn_type lamp_type = {.name = "Lamp", .size = sizeof(lamp), .fields = lamp_fields};

static void a_component_written_in_c_needs_no_binding(void** state)
{
    fixture* self = with_scripts(state);
    pn_register(self->world, &lamp_type);
    pn_entity actor = pn_actor_create(self->world, "desk");
    run(self, "Lamp = Actor.Find('desk'):AddComponent('Lamp')\n"
              "Lamp.watts, Lamp.aim, Lamp.label = Lamp.watts + 20.5, Vector2(1, 2), 'on'");
    const lamp* written = pn_get(self->world, actor, &lamp_type);
    assert_int_equal(written->watts, 60);
    assert_float_equal(written->aim.y, 2, 0);
    assert_string_equal(written->label, "on");
    run(self, "assert(Lamp.aim.x == 1) Lamp.watts = 500 assert(Lamp.watts == 100)");
    assert_contains(self->log, "script:1: warning: \"watts\" of Lamp must be at most 100");
}

static void handles_outlive_what_c_removes_directly(void** state)
{
    fixture* self = with_scripts(state);
    pn_register(self->world, &lamp_type);
    pn_entity actor = pn_actor_create(self->world, "desk");
    run(self,
        "Desk = Actor.Find('desk') Lamp = Desk:AddComponent('Lamp') Place = Desk.transform Place.x = 2");
    fixture_tick(self, 2);
    pn_entity_destroy(self->world, actor);
    for (int i = 0; i < 2; i++, fixture_tick(self, 1)) {
        run(self, "assert(not Desk:IsAlive() and Desk:GetName() == 'desk' and Place.x == 2)\n"
                  "Lamp.watts = 1 assert(Lamp.watts == 40 and Lamp.key == 'r0' and not Lamp.enabled)");
    }
}

static void the_cursor_hides_and_shows(void** state)
{
    fixture* self = with_scripts(state);
    run(self, "Input.HideCursor()");
    assert_false(pn_cursor_visible(self->world));
    run(self, "Input.ShowCursor()");
    assert_true(pn_cursor_visible(self->world));
}

static float level_after(const fixture* self, const char* text)
{
    enum {
        FRAMES = 4096
    };
    float samples[2 * FRAMES];
    run(self, text);
    pn_audio_mix(self->world, samples, FRAMES);
    return samples[2 * FRAMES - 1];
}

static void sound_loops_and_halts_and_is_full_at_128(void** state)
{
    fixture* self = with_scripts(state);
    // 256 samples of 8 bits at 44,100 Hz, all at a quarter of full scale.
    char clip[300] =
        "RIFF\x24\x01\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x44\xac\0\0\x44\xac\0\0\1\0\x08\0data\0\1\0\0";
    memset(clip + 44, 160, 256);
    fixture_write_bytes(self, "resources/audio/hum.wav", clip, sizeof clip);
    pn_audio_open(self->world, PN_AUDIO_MEMORY);

    float full = level_after(self, "Audio.Play('3', 'hum', 0)");
    assert_true(full > 0.1f);
    assert_float_equal(level_after(self, "Audio.SetVolume(3, 64.9)"), full / 2, 0.002);
    assert_float_equal(level_after(self, "Audio.SetVolume(3, 1000)"), full, 0.002);
    assert_float_equal(level_after(self, "Audio.Halt(3)"), 0, 0.002);
    assert_float_equal(level_after(self, "Audio.Play(3, 'hum')"), 0, 0.002);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(text_runs_among_the_globals_and_reports_its_errors),
        FIXTURE_TEST(worlds_share_no_globals),
        FIXTURE_TEST(repeats_are_counted_when_the_world_ends),
        FIXTURE_TEST(a_decimal_comma_does_not_reach_scripts),
        FIXTURE_TEST(a_component_written_in_c_needs_no_binding),
        FIXTURE_TEST(handles_outlive_what_c_removes_directly),
        FIXTURE_TEST(the_cursor_hides_and_shows),
        FIXTURE_TEST(sound_loops_and_halts_and_is_full_at_128),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
