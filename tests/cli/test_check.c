#include "base/file.h"
#include "cli/shell.h"
#include "pinion/physics3d.h"

static void a_sound_project_is_silent_and_is_not_run(void** state)
{
    shell* self = *state;
    shell_write_game(self, ".", "print('ran') os.exit(3)");
    shell_write(self, ".", "images/Thumbs.db", "stray");
    pinion(self, 0, "check", "--strict");
    assert_string_equal(self->last.out, "");
    assert_string_equal(self->last.err, "");
}

static void the_theme_and_its_classes_are_checked(void** state)
{
    shell* self = *state;
    shell_write_game(self, ".", "");
    shell_write(self, ".", "theme.json",
                "{\"raduis\": 2,\n\"Button\": {\"image\": \"plank\"},\n\"classes\": {\"big\": {}}}");
    shell_write(self, ".", "actor_templates/A.template",
                "{\"components\": {\"Style\": {\"class\": \"bigg\"}}}");
    pinion(self, 1, "check", "--strict");
    assert_contains(self->last.err, "did you mean \"radius\"?");
    assert_contains(self->last.err, "theme.json:2: ");
    assert_contains(self->last.err, "did you mean \"big\"?");
}

static void every_fault_is_listed_at_once(void** state)
{
    shell* self = *state;
    shell_write_game(self, "game", "");
    shell_write(self, "game", "game.config",
                "{\"game_titel\": \"A\",\n\"initial_scene\": \"mane\",\n\"states\": {\"game\": []}}");
    shell_write(self, "game", "rendering.config", "{\"x_resolution\": \"wide\",\n\"clear_colour_r\": 0}");
    shell_write(self, "game", "scenes/broken.scene", "{\n\"actors\": [}");
    shell_write(self, "game", "scenes/main.scene",
                "{\"actors\": [\n"
                "{\"template\": \"Orcs\"},\n"
                "{\"components\": {\"1\": {\"type\": \"Mian\"},\n"
                "\"Rigidbody\": {\"widht\": 1,\n"
                "\"body_type\": \"statik\"},\n"
                "\"ParticleSystem\": {\"image\": \"cutt\"},\n"
                "\"Syntax\": {}, \"Local\": {}}},\n"
                "{\"nmae\": \"a\", \"template\": \"Orc\"}]}");
    shell_write(self, "game", "actor_templates/Orc.template", "{\"components\": {\"Absent\": {}}}");
    shell_write(self, "game", "component_types/Syntax.lua", "Syntax = {\n\nend");
    shell_write(self, "game", "component_types/Local.lua",
                "local Local = {}\nfunction Local:Get() return 1 end");
    shell_write(self, "game", "lib/module.lua", "\nreturn return");
    shell_write(self, "game", "elves/Elf.template", "{\"nmae\": \"elf\"}");
    shell_write(self, "game", "images/cut.png", "\x89PNG\r\n");
    shell_write(self, "game", "audio/cut.wav", "RIFF");
    shell_write(self, "game", "fonts/cut.ttf", "OTTO");
    static const char* const faults[][2] = {
        {"game.config:1: warning: ", "did you mean \"game_title\"?"},
        {"game.config:2: there is no scene", "did you mean \"main\"?"},
        {"game.config:3: warning: ", "state group \"game\""},
        {"rendering.config:1: warning: ", "\"x_resolution\""},
        {"rendering.config:2: warning: ", "did you mean \"clear_color_r\"?"},
        {"scenes/broken.scene:2: ", "value"},
        {"scenes/main.scene:2: there is no template", "did you mean \"Orc\"?"},
        {"scenes/main.scene:3: there is no component type", "did you mean \"Main\"?"},
        {"scenes/main.scene:4: warning: ", "did you mean \"width\"?"},
        {"scenes/main.scene:5: warning: ", "did you mean \"static\"?"},
        {"scenes/main.scene:6: warning: ", "did you mean \"cut\"?"},
        {"scenes/main.scene:8: warning: ", "did you mean \"name\"?"},
        {"actor_templates/Orc.template:1: this component", "\"Absent\""},
        {"elves/Elf.template:1: warning: ", "did you mean \"name\"?"},
        {"component_types/Syntax.lua:3: ", "near 'end'"},
        {"component_types/Local.lua:1: ", "must return a table"},
        {"lib/module.lua:2: ", "near 'return'"},
        {"images/cut.png: warning: ", "image"},
        {"audio/cut.wav: warning: ", "sound"},
        {"fonts/cut.ttf: warning: ", "font"},
    };
    pinion(self, 1, "check", "game");
    for (size_t i = 0; i < PNI_COUNT(faults); i++) {
        assert_contains(self->last.err, faults[i][0]);
        const char* start = strstr(self->last.err, faults[i][0]);
        char* line = pni_copy_span(start, strcspn(start, "\n"));
        assert_contains(line, faults[i][1]);
        free(line);
    }
    assert_contains(self->last.err, "\n8 errors, 12 warnings\n");
    assert_string_equal(self->last.out, "");
}

static void what_a_run_tolerates_is_a_warning(void** state)
{
    shell* self = *state;
    shell_write_game(self, ".", "");
    shell_write(self, ".", "actor_templates/Unused.template",
                "{\"components\": {\"1\": {\"type\": \"Gone\"}}}");
    pinion(self, 0, "check");
    assert_contains(self->last.err, "Unused.template:1: warning: there is no component type \"Gone\"");
    assert_contains(self->last.err, "0 errors, 1 warning\n");
    pinion(self, 1, "check", "--strict");
}

static void names_in_scripts_are_looked_up(void** state)
{
    shell* self = *state;
    shell_write_game(self, ".",
                     "Image.Draw('one', 0, 0)\r\n"
                     "Text.Draw(f('x', 'y'), 0, {1, 2}, \"two\", 9)\r\n"
                     "--[[ Image.Draw('no')\n]] Audio.Play(0, 'three')\n"
                     "Actor.Instantiate 'four'\n"
                     "Scene.Load('five') Scene.Load('MAIN')\n"
                     "self.actor:AddComponent('six') a:AddComponent('Rigidbody')\n"
                     "require('seven') require('string') require('component_types.Main')\n"
                     "Image.Draw('no' .. n) Image.Draw('') my.Image.Draw('no') s = [=[Scene.Load('no')]=] -- "
                     "require 'no'");
    pinion(self, 0, "check");
    assert_contains(self->last.err, "Main.lua:1: warning: there is no image \"one\"");
    assert_contains(self->last.err, "Main.lua:2: warning: there is no font \"two\"");
    assert_contains(self->last.err, "Main.lua:4: warning: there is no sound \"three\"");
    assert_contains(self->last.err, "Main.lua:5: warning: there is no template \"four\"");
    assert_contains(self->last.err, "Main.lua:6: warning: there is no scene \"five\"");
    assert_contains(self->last.err, "Main.lua:7: warning: there is no component type \"six\"");
    assert_contains(self->last.err, "Main.lua:8: warning: there is no module \"seven\"");
    assert_contains(self->last.err, "0 errors, 7 warnings\n");
}

static void check_and_run_agree_on_what_defines_a_type(void** state)
{
    shell* self = *state;
    static const struct {
        int status;
        const char* script;
    } cases[] = {
        {0, "local M = {} if M then end return M"},
        {0, "local Main = {} _G.Main = Main"},
        {0, "do local Main end Main = {}"},
        {1, "local Main = {} function Main:Get() return self end"},
        {1, "-- Main = {}\nmain = {}"},
        {1, ""},
    };
    shell_write_game(self, ".", "");
    for (size_t i = 0; i < PNI_COUNT(cases); i++) {
        shell_write(self, ".", "component_types/Main.lua", cases[i].script);
        pinion(self, cases[i].status, "check");
        pinion(self, cases[i].status, "run", "--headless", "--frames", "1");
    }
}

static void a_folder_without_a_game_is_an_error(void** state)
{
    shell* self = *state;
    pinion(self, 1, "check");
    assert_contains(self->last.err, "there is no game.config");
    pinion(self, 1, "check", "nowhere");
    assert_contains(self->last.err, "nowhere: cannot be opened as a folder");
}

static void sprites_and_shaders_are_checked_too(void** state)
{
    shell* self = *state;
    shell_write_game(self, ".", "");
    shell_write(self, ".", "shaders/glow.frag", "vec4 effect(vec2 uv, vec4 color)\n{ return colour; }");
    shell_write(self, ".", "images/cut.json", "{\"frames\": [");
    shell_write(self, ".", "scenes/main.scene",
                "{\"actors\": [{\"components\": {\"Sprite\": {\"sheet\": \"cut\"}}}, {\"components\": {"
                "\"Sprite\": {\"frame\": 2}, \"SpriteAnimation\": {\"clip\": \"run\"}}}]}");
    pinion(self, 0, "check");
    assert_contains(self->last.err, "shaders/glow.frag:2: warning: the shader does not compile");
    assert_contains(self->last.err, "images/cut.json:1: warning: ");
    assert_contains(self->last.err, "asks for frame 2");
    assert_contains(self->last.err, "has no clip \"run\"");
}

static void clips_uniforms_and_disabled_sprites_are_checked(void** state)
{
    shell* self = *state;
    shell_write_game(self, ".", "");
    shell_write(self, ".", "shaders/glow.frag",
                "uniform float power; vec4 effect(vec2 uv, vec4 color) { return color; }");
    shell_write(self, ".", "images/one.json",
                "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}}]}");
    shell_write(
        self, ".", "scenes/main.scene",
        "{\"actors\": [{\"name\": \"lone\", \"components\": {\"SpriteAnimation\": {}}},"
        "{\"name\": \"hero\", \"enabled\": false, \"components\": {"
        "\"Sprite\": {\"sheet\": \"one\", \"frame\": 2, \"shader\": \"glow\", \"uniforms\": [{\"name\": "
        "\"powr\"}]},"
        "\"SpriteAnimation\": {\"clips\": [{\"name\": \"idle\"}, {\"name\": \"die\", \"to\": 5}]}}}]}");
    pinion(self, 0, "check");
    assert_contains(self->last.err, "actor \"lone\" needs a Sprite");
    assert_contains(self->last.err, "asks for frame 2");
    assert_contains(self->last.err, "there is no uniform \"powr\"; did you mean \"power\"?");
    assert_contains(self->last.err,
                    "the clip \"die\" of actor \"hero\" shows frame 1, but its Sprite has 0 to 0");
}

static void a_missing_mesh_of_particles_is_found(void** state)
{
    shell* self = *state;
    shell_write_game(self, "game", "");
    fixture_write(self->files, "game/resources/actor_templates/Debris.template",
                  "{\"components\": {\"Particles3D\": {\"mesh\": \"boxx\", \"emitting\": false}}}");
    pinion(self, 1, "check", "game", "--strict");
    assert_contains(self->last.err, "Debris.template: warning: the mesh \"boxx\" is unknown");
}

static void a_flat_hull_is_found_but_not_in_a_mesh_of_a_script(void** state)
{
    if (!pn_physics3d_available(NULL)) {
        skip();
    }
    shell* self = *state;
    shell_write_game(self, "game", "");
    fixture_write(self->files, "game/resources/rock.lua", "Mesh.Create('rock', lists)");
    fixture_write(self->files, "game/resources/actor_templates/Rock.template",
                  "{\"components\": {\"Collider3D\": {\"mesh\": \"rock\"}, \"Rigidbody3D\": {}}}");
    pinion(self, 0, "check", "game", "--strict");
    fixture_write(
        self->files, "game/resources/actor_templates/Leaf.template",
        "{\"name\": \"leaf\", \"components\": {\"Collider3D\": {\"points\": [[0, 0, 0], [1, 0, 0]]}}}");
    pinion(self, 1, "check", "game", "--strict");
    assert_contains(self->last.err,
                    "Leaf.template: warning: the Collider3D of \"leaf\" is left out: its convex");
}

static void the_habits_of_other_engines_are_found_in_scripts(void** state)
{
    static const char* const slips[][2] = {
        {"Input.IsKeyDown('a')", "Input has no \"IsKeyDown\"; did you mean \"GetKeyDown\"?"},
        {"x = Time.deltaTime == 1", "Time has no \"deltaTime\"; it has GetDelta, "},
        {"Actor:Find('a')", "write Actor.Find with a point"},
        {"Input.GetKey('Space')", "there is no key \"Space\"; did you mean \"space\"?"},
        {"Input.GetKeyDown('esc')", "there is no key \"esc\"; did you mean \"escape\"?"},
        {"Input.GetControllerAxis('left_x')", "there is no pad axis \"left_x\""},
        {"a:GetComponent('sprite')", "there is no component type \"sprite\""},
        {"Audio.PlayAt('bang', a)", "there is no sound \"bang\""},
        {"a.actor.transform.position.x = 1", "this changes only a copy of the position"},
        {"function Main:update() end", "nothing calls \"update\"; the engine's callback is OnUpdate"},
        {"function Main:_ready() end", "nothing calls \"_ready\"; the engine's callback is OnStart"},
        {"function Main:onTriggerEnter() end", "nothing calls \"onTriggerEnter\""},
        {"function Main:OnLateUpdate(dt) end", "OnLateUpdate gets no argument, so \"dt\" is nil"},
    };
    shell* self = *state;
    pni_buffer script = {0};
    for (size_t i = 0; i < PNI_COUNT(slips); i++) {
        pni_buffer_print(&script, "%s\n", slips[i][0]);
    }
    char* text = pni_buffer_finish(&script).data;
    shell_write_game(self, ".", text);
    free(text);
    pinion(self, 0, "check");
    for (size_t i = 0; i < PNI_COUNT(slips); i++) {
        char* line = pni_format("Main.lua:%zu: warning: %s", i + 1, slips[i][1]);
        assert_contains(self->last.err, line);
        free(line);
    }
    assert_int_equal(count_occurrences(self->last.err, "warning: "), PNI_COUNT(slips));
}

static void what_scripts_define_or_call_themselves_is_no_slip(void** state)
{
    shell* self = *state;
    shell_write(self, ".", "lib.lua",
                "Camera = {} function Time.Now() end Scene.count = 0 function Text:Shout() end\n"
                "local M = {} function M:update() end");
    shell_write_game(
        self, ".",
        "Camera:Shake() Time.Now() Text:Shout() print(Scene.count, Main.Input.held)\n"
        "function Main:Destroy() end Main:Destroy() -- Input.Nothing\n"
        "function Main.OnUpdate(self) return self.actor.transform.position.x == 1 end\n"
        "function Main:onCreate(actor) end function Main:Start() end function Main:OnStart() end");
    shell_write(self, ".", "strings/en.json", "{\"version\": 1, \"a\": \"b\"}");
    pinion(self, 0, "check", "--strict");
}

static void a_module_outside_resources_is_checked_like_any_other(void** state)
{
    shell* self = *state;
    fixture_write(self->files, "lib/pad.lua", "require('lib.keys') Image.Draw('nothing', 0, 0)");
    fixture_write(self->files, "lib/keys.lua", "require('lib.pad') function Input.Any() end");
    fixture_write(self->files, "lib/unused.lua", "not Lua");
    shell_write_game(self, ".", "require('lib.pad') function Main:OnStart() Input.Any() end");
    pinion(self, 0, "check");
    assert_contains(self->last.err, "lib/pad.lua:1: warning: there is no image \"nothing\"");
    assert_contains(self->last.err, "0 errors, 1 warning\n");
    fixture_write(self->files, "lib/keys.lua", "\nfunction");
    pinion(self, 1, "check");
    assert_contains(self->last.err, "lib/keys.lua:2: ");
}

static void a_connection_needs_its_method(void** state)
{
    shell* self = *state;
    shell_write_game(self, ".", "function Main:Quit() end function Main:Start() end");
    shell_write(self, ".", "scenes/main.scene",
                "{\"actors\": [{\"id\": \"a\", \"name\": \"menu\", \"components\": {\"Main\": {},"
                " \"Signals\": {\"connections\": ["
                "{\"signal\": \"OnClick\", \"target\": {\"$actor\": \"a\"}, \"method\": \"Quitt\"},"
                "{\"signal\": \"OnClick\", \"target\": {\"$actor\": \"a\"}, \"method\": \"Start\"},"
                "{\"signal\": \"OnClick\", \"target\": {\"$actor\": \"a\"}, \"method\": \"Burst\"}]}}}]}");
    pinion(self, 0, "check");
    assert_string_equal(
        self->last.err,
        "resources/scenes/main.scene: warning: the signal \"OnClick\" of actor \"menu\" is connected "
        "to \"Quitt\", which no component has; did you mean \"Quit\"?\n0 errors, 1 warning\n");
}

static void a_key_that_is_like_no_field_gets_them_all(void** state)
{
    shell* self = *state;
    shell_write_game(self, ".", "");
    shell_write(self, ".", "actor_templates/A.template",
                "{\"position\": [1, 2], \"components\": {\"Container\": {\"direction\": 1}}}");
    pinion(self, 0, "check");
    assert_contains(self->last.err, "Container has no \"direction\"; it has type, enabled, kind, spacing, ");
    assert_contains(self->last.err, "an actor has no \"position\"; it has id, name, ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_sound_project_is_silent_and_is_not_run),
        SHELL_TEST(every_fault_is_listed_at_once),
        SHELL_TEST(the_theme_and_its_classes_are_checked),
        SHELL_TEST(sprites_and_shaders_are_checked_too),
        SHELL_TEST(clips_uniforms_and_disabled_sprites_are_checked),
        SHELL_TEST(what_a_run_tolerates_is_a_warning),
        SHELL_TEST(names_in_scripts_are_looked_up),
        SHELL_TEST(check_and_run_agree_on_what_defines_a_type),
        SHELL_TEST(the_habits_of_other_engines_are_found_in_scripts),
        SHELL_TEST(what_scripts_define_or_call_themselves_is_no_slip),
        SHELL_TEST(a_module_outside_resources_is_checked_like_any_other),
        SHELL_TEST(a_connection_needs_its_method),
        SHELL_TEST(a_key_that_is_like_no_field_gets_them_all),
        SHELL_TEST(a_folder_without_a_game_is_an_error),
        SHELL_TEST(a_missing_mesh_of_particles_is_found),
        SHELL_TEST(a_flat_hull_is_found_but_not_in_a_mesh_of_a_script),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
