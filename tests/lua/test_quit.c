// Application.Quit stops at once, wherever it is called.
#include "base/memory.h"
#include "pinion/script.h"
#include "support/fixture.h"

// Every way of running on after the quit logs something.
#define PRELUDE                                                          \
    "local Quit = Application.Quit\n"                                    \
    "local function after() Debug.LogError('after') end\n"               \
    "Quitter = setmetatable({}, {__index = function(self, name)\n"       \
    "    if Quitting and name:find('^On') then return after end end})\n" \
    "local function quit() Quitting = true Quit() after() end\n"

static void play(fixture* self, const char* script, int expected_status)
{
    char* text = pni_format(PRELUDE "%s", script);
    fixture_write(self, "resources/component_types/Quitter.lua", text);
    free(text);
    fixture_write(self, "resources/component_types/Early.lua",
                  "Early = {} Quitting = true Application.Quit()");
    fixture_write(self, "resources/component_types/Later.lua",
                  "Later = {} if Quitting then error('after') end");
    fixture_write(self, "resources/actor_templates/Early.template", "{\"components\": {\"Early\": {}}}");
    fixture_write(self, "resources/actor_templates/Both.template",
                  "{\"components\": {\"Quitter\": {}, \"Later\": {}, \"Rigidbody\": {}}}");
    fixture_write(self, "resources/scenes/main.scene",
                  "{\"actors\": [{\"components\": {\"Quitter\": {}}}, {\"template\": \"Both\"}, "
                  "{\"template\": \"Both\"}]}");

    pn_world_def def = fixture_world_def(self);
    pn_world* world = pn_world_create(&def);
    pn_project_set(world, self->folder);
    pn_plugin_add(world, &pn_script_plugin);
    pn_scene_load(world, "main");
    while (pn_world_ticks(world) < 5 && pn_world_tick(world)) {
    }
    bool stopped = pn_world_stopped(world);
    int status = pn_world_status(world);
    pn_world_destroy(world);
    if (!stopped || status != expected_status || self->log[0]) {
        fail_msg("%s\nstopped: %d, status: %d\n%s", script, stopped, status, self->log);
    }
}

static void no_statement_runs_after_it(void** state)
{
    static const char* const statements[] = {
        "quit()",
        "pcall(quit)",
        "while true do pcall(pcall, quit) end",
        "xpcall(quit, after)",
        "xpcall(quit, Debug.LogError)",
        "xpcall(error, quit)",
        "local _ <close> = setmetatable({}, {__close = after}) quit()",
        "coroutine.wrap(quit)()",
        "coroutine.resume(coroutine.create(quit))",
        "coroutine.wrap(function() pcall(coroutine.resume, coroutine.create(quit)) after() end)()",
        "table.sort({1, 2, 3}, quit)",
        "load(quit)",
        "setmetatable({}, {__gc = quit}) collectgarbage()",
        "pcall(Actor.Instantiate, 'Early')",
        "coroutine.wrap(function() Actor.Instantiate('Early') after() end)()",
        "coroutine.wrap(function() self.actor:AddComponent('Early') after() end)()",
        "pcall(require, 'Early')",
        "HotReload.ReloadLuaComponent('Early')",
    };
    for (size_t i = 0; i < PNI_COUNT(statements); i++) {
        char* script = pni_format("function Quitter:OnUpdate() %s after() end", statements[i]);
        play(*state, script, 0);
        free(script);
    }
}

static void no_callback_runs_after_it(void** state)
{
    static const char* const scripts[] = {
        "quit()",
        "Quitter.OnStart = quit",
        "Quitter.OnLateUpdate = quit",
        "Quitter.OnCollisionEnter = quit",
        "Quitter.OnTriggerEnter = quit",
        "Quitter.OnDestroy = quit function Quitter:OnStart() Actor.Destroy(self.actor) end",
        "Quitter.OnDestroy = quit function Quitter:OnStart() Scene.Load('main') end",
        ("function Quitter:OnStart() Event.Subscribe('end', self, quit) Event.Subscribe('end', self, after) "
         "end "
         "function Quitter:OnUpdate() Event.Publish('end') if Quitting then after() end end"),
        "error(setmetatable({}, {__tostring = quit}))",
    };
    for (size_t i = 0; i < PNI_COUNT(scripts); i++) {
        play(*state, scripts[i], 0);
    }
}

static void os_exit_is_the_same_with_a_status(void** state)
{
    play(*state, "function Quitter:OnStart() pcall(os.exit, 3) after() end", 3);
    play(*state, "function Quitter:OnStart() os.exit(false) end", 1);
    play(*state, "function Quitter:OnStart() os.exit(true, true) end", 0);
    play(*state, "os.exit()", 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(no_statement_runs_after_it),
        FIXTURE_TEST(no_callback_runs_after_it),
        FIXTURE_TEST(os_exit_is_the_same_with_a_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
