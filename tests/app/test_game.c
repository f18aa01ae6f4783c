// A game that a C program opens.
#include "lua/host.h"
#include "pinion/pinion.h"
#include "support/fixture.h"

#include <stdlib.h>

static pn_game_def headless_def(fixture* self, int64_t frames)
{
    pn_game_def def = pn_game_defaults();
    def.world = fixture_world_def(self);
    def.folder = self->folder;
    def.headless = true;
    def.frames = frames;
    return def;
}

static void stop_in_the_third_tick(pn_world* world, void* context)
{
    (void)context;
    if (pn_world_ticks(world) == 2) {
        pn_world_stop(world, 7);
    }
}

static void build(pn_world* world)
{
    pn_system_add(world, &(pn_system){"stop", PN_PHASE_UPDATE, stop_in_the_third_tick, NULL});
}

static const pn_plugin plugin = {"stopper", build};

static void a_game_of_plugins_needs_no_files_and_gives_its_status(void** state)
{
    fixture* self = *state;
    pn_game_def def = headless_def(self, -1);
    def.plugins = (const pn_plugin* const[]){&plugin, NULL};
    assert_int_equal(pn_run(&def), 7);
    assert_string_equal(self->log, "");
}

static void check_arguments(pn_world* world)
{
    assert_string_equal(pn_game_argument(world, 0), "--level");
    assert_string_equal(pn_game_argument(world, 1), "é");
    assert_null(pn_game_argument(world, 2));
    pn_world_stop(world, 7);
}

static void c_reads_the_arguments_of_its_game(void** state)
{
    fixture* self = *state;
    assert_null(pn_game_argument(self->world, 0));
    pn_game_def def = headless_def(self, 1);
    def.arguments = (const char*[]){"--level", "é"};
    def.argument_count = 2;
    def.setup = check_arguments;
    assert_int_equal(pn_run(&def), 7);
}

static void check_options(pn_world* world)
{
    assert_int_equal(pn_world_settings(world)->seed, 12);
    assert_int_equal(pn_world_settings(world)->threads, 3);
    assert_true(pn_world_settings(world)->strict);
    check_arguments(world);
}

static void a_command_line_changes_only_what_it_names(void** state)
{
    pn_game_def def = headless_def(*state, 1);
    def.world.threads = 3;
    def.world.strict = true;
    def.setup = check_options;
    assert_int_equal(pn_run_command_line(&def, 5, (char*[]){"game", "--seed=12", "--", "--level", "é", NULL}),
                     7);
    assert_int_equal(pn_run_command_line(&def, 2, (char*[]){"game", "--sead=12", NULL}), 2);
    assert_int_equal(pn_run_command_line(&def, 2, (char*[]){"game", "folder", NULL}), 2);
}

static void a_game_that_cannot_open_says_why_and_takes_no_step(void** state)
{
    fixture* self = *state;
    pn_game_def def = headless_def(self, 5);
    pn_game* game = pn_game_open(&def);
    assert_contains(self->log, "there is no game.config in");
    assert_false(pn_game_step(game));
    assert_int_equal(pn_game_close(game), 1);
}

static void each_step_is_one_tick_and_the_configs_are_read(void** state)
{
    fixture* self = *state;
    fixture_write(self, "resources/game.config", "{\"initial_scene\": \"MAIN\", \"hp_image\": \"heart\"}");
    fixture_write(self, "resources/rendering.config", "{\"x_resolution\": 320, \"zoom_factor\": 0.5}");
    fixture_write(self, "resources/scenes/main.scene", "{}");
    fixture_use_decimal_comma();
    pn_game_def def = headless_def(self, 3);
    pn_game* game = pn_game_open(&def);
    pn_world* world = pn_game_world(game);
    pn_window_settings settings = pn_window_get(world);
    assert_int_equal(settings.width, 320);
    assert_int_equal(settings.height, 360);
    assert_int_equal(settings.background.g, 255);
    assert_float_equal(pn_camera_zoom(world), 0.5, 0);
    for (int tick = 1; tick <= 3; tick++) {
        assert_true(pn_game_step(game));
        assert_int_equal(pn_world_ticks(world), tick);
    }
    assert_false(pn_game_step(game));
    assert_int_equal(pn_game_close(game), 0);
    assert_string_equal(self->log, "");
}

typedef struct usage {
    size_t heap, lua, entities;
} usage;

static usage usage_after(pn_game* game, int loads)
{
    pn_world* world = pn_game_world(game);
    for (int i = 0; i < loads; i++) {
        pn_scene_load(world, "busy");
        assert_true(pn_game_step(game) && pn_game_step(game) && pn_game_step(game));
        pn_scene_load(world, "empty");
        assert_true(pn_game_step(game));
    }
    assert_true(pn_script_run(world, "collectgarbage() collectgarbage()"));
    return (usage){heap_bytes(), pni_lua_memory(world), pn_entity_count(world)};
}

static void write_busy_game(const fixture* self)
{
    fixture_write(self, "resources/game.config", "{\"initial_scene\": \"empty\"}");
    fixture_write(self, "resources/scenes/empty.scene", "{}");
    fixture_write(self, "resources/scenes/busy.scene",
                  "{\"actors\": [{\"components\": {\"Busy\": {\"heirs\": 10}}}]}");
    fixture_write(self, "resources/actor_templates/Heir.template",
                  "{\"name\": \"heir\", \"components\": {\"Busy\": {\"list\": [1, 2]}, \"Rigidbody\": {},"
                  "\"second\": {\"type\": \"Rigidbody\"}, \"ParticleSystem\": {\"burst_quantity\": 20}}}");
    fixture_write(
        self, "resources/component_types/Busy.lua",
        "Busy = {heirs = 0}\n"
        "function Busy:OnStart()\n"
        "    for i = 1, self.heirs do Actor.Instantiate('Heir').transform.x = i / 2 end\n"
        "    self.parts = {self.actor:GetComponents('Rigidbody'), self.actor:AddComponent('Rigidbody')}\n"
        "    Event.Subscribe('from ' .. self.actor:GetID(), self, self.OnUpdate)\n"
        "end\n"
        "function Busy:OnUpdate() Text.Draw(Application.GetFrame(), 0, 0, '', 9, 0, 0, 0, 255) end\n"
        "function Busy:OnCollisionEnter(contact) self.met, Met = contact, true end\n"
        "function Busy:OnDestroy() Event.Unsubscribe('from ' .. self.actor:GetID(), self, self.OnUpdate) "
        "end\n");
}

static void a_thousand_scene_loads_leave_memory_flat(void** state)
{
    enum {
        // Less than one small block for each load.
        LEEWAY = 8 * 1024
    };
    fixture* self = *state;
    write_busy_game(self);
    pn_game_def def = headless_def(self, INT64_MAX);
    pn_game* game = pn_game_open(&def);
    usage before = usage_after(game, 50);
    usage after = usage_after(game, 1000);
    print_message("heap: %zu to %zu bytes, Lua: %zu to %zu\n", before.heap, after.heap, before.lua,
                  after.lua);
    assert_true(pn_script_run(pn_game_world(game), "assert(Met)"));
    assert_int_equal(pn_game_close(game), 0);
    assert_string_equal(self->log, "");
    assert_int_equal(after.entities, before.entities);
    assert_in_range(after.heap, 1, before.heap + LEEWAY);
    assert_in_range(after.lua, 1, before.lua + LEEWAY);
}

static void a_program_keeps_its_saves_under_its_title(void** state)
{
    static const pn_type nothing_type = {.name = "Nothing"};
    fixture* self = *state;
    setenv("XDG_DATA_HOME", self->folder, 1);
    pn_game_def def = headless_def(self, 1);
    def.plugins = (const pn_plugin* const[]){NULL};
    def.window.title = "Tanks";
    pn_game* game = pn_game_open(&def);
    assert_true(pn_save_write(pn_game_world(game), "one", &nothing_type, "", NULL));
    assert_int_equal(pn_game_close(game), 0);
    assert_file_holds(self, "pinion/Tanks/one.save", "{\n  \"version\": 1,\n  \"data\": {}\n}\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_game_of_plugins_needs_no_files_and_gives_its_status),
        FIXTURE_TEST(c_reads_the_arguments_of_its_game),
        FIXTURE_TEST(a_command_line_changes_only_what_it_names),
        FIXTURE_TEST(a_game_that_cannot_open_says_why_and_takes_no_step),
        FIXTURE_TEST(each_step_is_one_tick_and_the_configs_are_read),
        FIXTURE_TEST(a_thousand_scene_loads_leave_memory_flat),
        FIXTURE_TEST(a_program_keeps_its_saves_under_its_title),
    };
    unsetenv("PINION_SCREENSHOT");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
