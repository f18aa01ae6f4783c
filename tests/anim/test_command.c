// Tweens, animations and coroutines under `pinion check`, a replay and Application.Quit.
#include "cli/shell.h"

static void check_names_each_track_that_leads_nowhere(void** state)
{
    shell* self = *state;
    shell_write_game(self, "game", "function Main:OnStart() self.glow = 0 end -- shine");
    shell_write(self, "game", "animations/wave.anim",
                "{\"tracks\": [\n"
                "{\"path\": \"amr\", \"field\": \"x\", \"keys\": [[0, 1]]},\n"
                "{\"path\": \"arm\", \"component\": \"Sprit\", \"field\": \"color\", \"keys\": [[0, 1]]},\n"
                "{\"component\": \"Main\", \"field\": \"glwo\", \"keys\": [[0, 1]]},\n"
                "{\"component\": \"Main\", \"field\": \"glow\", \"keys\": [[0, 1]]},\n"
                "{\"path\": \"arm\", \"component\": \"Sprite\", \"field\": \"filter\", \"keys\": [[0, "
                "\"liner\"]]}]}");
    shell_write(self, "game", "animations/unused.anim",
                "{\"tracks\": [{\"field\": \"scael\", \"keys\": [[0, 1]]}]}");
    shell_write(self, "game", "animations/broken.anim", "{\n\"tracks\": 1}");
    shell_write(self, "game", "actor_templates/Doll.template",
                "{\"name\": \"doll\", \"components\": {\"Main\": {}, \"Animation\": {\"clips\": [\"wave\", "
                "\"wvae\"]},"
                "\"Tween\": {\"field\": \"x\", \"to\": 1, \"next\": \"Main\"}},"
                "\"children\": [{\"name\": \"arm\", \"components\": {\"Sprite\": {}}}]}");
    pinion(self, 1, "check", "game", "--strict");
    static const char* const faults[] = {
        "wave.anim:2: warning: actor \"doll\" has no child \"amr\"; did you mean \"arm\"?",
        "wave.anim:3: warning: actor \"arm\" has no component \"Sprit\"; did you mean \"Sprite\"?",
        "wave.anim:4: warning: Main has no field \"glwo\"; did you mean \"glow\"?",
        "wave.anim:6: warning: \"filter\" cannot be \"liner\"; did you mean \"linear\"?",
        "unused.anim:1: warning: transform has no field \"scael\"; did you mean \"scale\"?",
        "broken.anim:2: warning: \"tracks\" must be",
        "Doll.template: warning: in a Tween of actor \"doll\": \"Main\" is no Tween",
        "Doll.template:1: ",
        "0 errors, 8 warnings",
    };
    for (size_t i = 0; i < PNI_COUNT(faults); i++) {
        assert_contains(self->last.err, faults[i]);
    }
}

static void a_game_that_uses_all_of_it_replays(void** state)
{
    shell* self = *state;
    shell_write_game(
        self, "game",
        "function Main:OnStart() self.v, self.n, self.steps = Vector2(0, 0), 0, 0\n"
        "  local clips = self.actor:AddComponent('Animation')\n"
        "  local bob = self.actor:AddComponent('Tween')\n"
        "  bob.field, bob.to, bob.loop, bob.yoyo, bob.easing = 'scale', 2, true, true, 'in_out_sine'\n"
        "  Coroutine.Start(self, function() while true do\n"
        "    clips:Play(math.random(2) == 1 and 'a' or 'b', 0.2)\n"
        "    Wait.Signal(self.actor, 'OnStep')\n"
        "    local mote = Actor.Create('mote')\n"
        "    Tween.By(mote, {rotation = {9, 70, os.clock()}}, 0.3, 'out_elastic'):OnEnd(function() "
        "Actor.Destroy(mote) end)\n"
        "    Wait.For(Tween.To(self, {v = {math.random(), os.time() % 7}}, 0.1, function(t) return t * t "
        "end))\n"
        "    Wait.Seconds(math.random() / 9)\n"
        "    print(self.v, self.n, self.steps, collectgarbage('count'))\n"
        "  end end)\n"
        "end\n"
        "function Main:OnStep() self.steps = self.steps + 1 end");
    for (int i = 0; i < 2; i++) {
        char* text =
            pni_format("{\"loop\": true, \"events\": [{\"time\": 0.1, \"signal\": \"OnStep\"}], \"tracks\": ["
                       "{\"field\": \"rotation\", \"keys\": [[0, [0, 0, 0]], [0.3, [40, %d0, 9]]]},"
                       "{\"component\": \"Main\", \"field\": \"n\", \"keys\": [[0, %d], [0.3, 5]]}]}",
                       i + 1, i);
        shell_write(self, "game", i == 0 ? "animations/a.anim" : "animations/b.anim", text);
        free(text);
    }
    pinion(self, 0, "run", "game", "--headless", "--strict", "--frames", "300", "--record", "run.rec",
           "--full");
    char* printed = pni_copy_text(self->last.out);
    assert_in_range(count_occurrences(printed, "\n"), 8, 30);
    pinion(self, 0, "run", "game", "--headless", "--strict", "--replay", "run.rec");
    assert_contains(self->last.err, "300 of 300 ticks, and they match the recording");
    assert_string_equal(self->last.out, printed);
    free(printed);
}

static void nothing_runs_after_a_quit(void** state)
{
    static const char* const starts[] = {
        "Coroutine.Start(self, quit) after()",
        "Coroutine.Start(self, function() Wait.Ticks() pcall(quit) after() end)",
        "Coroutine.Start(self, function() Wait.Ticks() Coroutine.Start(self, quit) after() end)",
        "Coroutine.Start(self, function() local _ <close> = closing(after) quit() end)",
        "Coroutine.Start(self, function() local _ <close> = closing(quit) Wait.Ticks() end):Stop() after()",
        "Tween.To(self.actor, {x = 1}, 0):Call(quit):Call(after):OnEnd(after)",
        "Tween.To(self.actor, {x = 1}, 1):OnEnd(quit):Finish() after()",
    };
    shell* self = *state;
    for (size_t i = 0; i < PNI_COUNT(starts); i++) {
        char* script = pni_format("local function after() print('after') end\n"
                                  "local function quit() print('quit') Application.Quit() after() end\n"
                                  "local function closing(f) return setmetatable({}, {__close = f}) end\n"
                                  "function Main:OnStart() %s\n"
                                  "  Coroutine.Start(self, function() Wait.Ticks() after() end) end",
                                  starts[i]);
        shell_write_game(self, "game", script);
        free(script);
        pinion(self, 0, "run", "game", "--headless", "--strict", "--frames", "9");
        assert_string_equal(self->last.out, "quit\n");
        assert_string_equal(self->last.err, "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(check_names_each_track_that_leads_nowhere),
        SHELL_TEST(a_game_that_uses_all_of_it_replays),
        SHELL_TEST(nothing_runs_after_a_quit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
