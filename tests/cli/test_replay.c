// --record and --replay, each in a process of its own.
#include "base/file.h"
#include "base/numbers.h"
#include "cli/shell.h"

#include <signal.h>
#include <stdio.h>

// All that it does depends on clocks, addresses and the collector, and goes into what it prints.
#define CARELESS                                                                                          \
    "math.randomseed(os.time())\n"                                                                        \
    "function Main:OnStart() self.set, self.names, self.trace = {}, {}, 0\n"                              \
    "  self.weak = setmetatable({}, {__mode = 'k'})\n"                                                    \
    "  print(os.date(), os.date('*t').hour, os.time({year = 2020, month = 1, day = 1}), arg[2]) end\n"    \
    "function Main:Mix(n) self.trace = (self.trace * 31 + n) % 1000003 end\n"                             \
    "function Main:OnUpdate()\n"                                                                          \
    "  for i = 1, math.random(20) do local t = {n = math.random(3), owner = self}\n"                      \
    "    t.cycle, self.set[t], self.names[tostring(t)], self.weak[{}] = t, i, i, os.clock() end\n"        \
    "  local list = {}\n"                                                                                 \
    "  for t, i in pairs(self.set) do self:Mix(i) list[#list + 1] = t end\n"                              \
    "  for _, i in next, self.names do self:Mix(i) end\n"                                                 \
    "  for _ in pairs(self.weak) do self:Mix(1) end\n"                                                    \
    "  table.sort(list, function(a, b) return a.n < b.n end)\n"                                           \
    "  for i = 300, #list do self.set[list[i]], self.names[tostring(list[i])] = nil, nil end\n"           \
    "  if Input.GetKeyDown('a') then math.randomseed() Actor.Create('x'):AddComponent('Rigidbody') end\n" \
    "  if Input.GetKeyUp('b') then Actor.Destroy(Actor.Find('x')) Save.Write('s', {self.trace}) end\n"    \
    "  if Input.GetMouseButton(1) then self:Mix((Save.Read('s') or {7})[1]) end\n"                        \
    "  if Input.GetKey('b') then local f = io.open('scratch.txt', 'w') f:write('x') f:close() end\n"      \
    "  self:Mix(math.floor(Input.GetMousePosition().x + Input.GetControllerAxis('leftx') * 99))\n"        \
    "  self:Mix(#debug.getinfo(1, 'S').short_src + #arg + math.floor(collectgarbage('count')))\n"         \
    "  print(self.trace, os.clock())\n"                                                                   \
    "end\n"

static void use_data_folder(const shell* self, const char* name)
{
    char* path = pni_format("%s/%s", self->files->folder, name);
    setenv("XDG_DATA_HOME", path, 1);
    free(path);
}

static void write_random_input(const shell* self, uint64_t random)
{
    static const char* const events[] = {"key_down a",         "key_up a",        "key_down b",
                                         "key_up b",           "mouse_down 1",    "mouse_up 1",
                                         "mouse_move 12 7",    "mouse_move 30 1", "pad_axis 1 leftx 0.37",
                                         "pad_axis 1 leftx -1"};
    char text[8192];
    for (int i = 0, used = 0; i < 150; i++) {
        int tick = (int)(pni_random(&random) % 150);
        used += snprintf(text + used, sizeof text - (size_t)used, "%d %s\n", tick,
                         events[pni_random(&random) % PNI_COUNT(events)]);
    }
    fixture_write(self->files, "input.txt", text);
}

static void set_frame_rate(const shell* self, const char* folder, int rate, int frames)
{
    char* text = pni_format("{\"frame_time\": %.6f, \"frame_limit\": %d}", 1.0 / rate, frames);
    shell_write(self, folder, "rendering.config", text);
    free(text);
}

static void a_careless_game_repeats_on_another_machine(void** state)
{
    shell* self = *state;
    const int rates[] = {144, 25, 60};
    for (int i = 0; i < 3; i++) {
        write_random_input(self, (uint64_t)i);
        use_data_folder(self, "player");
        shell_write_game(self, "game", CARELESS);
        set_frame_rate(self, "game", rates[i], rates[i] * 5 / 2);
        setenv("TZ", "AAA-9", 1);
        pinion(self, 0, "run", "game", "--headless", "--strict", "--input", "input.txt", "--threads", "1",
               "--record", "run.rec", i == 0 ? "--full" : "--stats", "--", "x", "y");
        char* printed = pni_copy_text(self->last.out);
        assert_in_range(count_occurrences(printed, "\n"), 148, 152);

        use_data_folder(self, "a developer with a long name");
        shell_write_game(self, "their copy", CARELESS);
        set_frame_rate(self, "their copy", rates[(i + 1) % 3], 0);
        setenv("TZ", "BBBBB+5", 1);
        setenv("LUA_PATH", "/somewhere/else/?.lua;;", 1);
        pinion(self, 0, "run", "their copy", "--headless", "--replay", "run.rec", "--threads", "4");
        unsetenv("LUA_PATH");
        assert_string_equal(self->last.out, printed);
        assert_contains(self->last.err, "and they match the recording");
        free(printed);
    }
    unsetenv("TZ");
}

// NUDGE in the environment is a tick in which one actor's nested field changes.
static void write_herd(const shell* self, const char* more)
{
    char* script = pni_format(
        "function Main:OnStart() self.state = {path = {{x = 1}}} self.state.path[1].back = self.state end\n"
        "function Main:OnUpdate()\n"
        "  if self.actor:GetName() == 'crab' and Application.GetFrame() == tonumber(os.getenv('NUDGE')) "
        "then\n"
        "    self.state.path[1].x = 2 end %s end",
        more);
    shell_write_game(self, ".", script);
    shell_write(self, ".", "scenes/main.scene",
                "{\"actors\": [{\"name\": \"gull\", \"components\": {\"Main\": {}}},"
                "{\"name\": \"crab\", \"components\": {\"Main\": {}, \"Rigidbody\": {}}}]}");
    setenv("NUDGE", "-1", 1);
    free(script);
}

static void one_changed_field_is_reported_at_its_tick(void** state)
{
    shell* self = *state;
    write_herd(self, "");
    pinion(self, 0, "run", "--headless", "--frames", "300", "--record", "full.rec", "--full");
    pinion(self, 0, "run", "--headless", "--frames", "300", "--record", "short.rec");
    setenv("NUDGE", "130", 1);
    pinion(self, 1, "run", "--headless", "--replay", "full.rec");
    assert_string_equal(
        self->last.err,
        "full.rec: the replay diverges at tick 130, in Main; the one actor that differs is \"crab\" (id 1)\n"
        "full.rec: replayed 131 of 300 ticks, and they do not match the recording\n");
    pinion(self, 1, "run", "--headless", "--replay", "short.rec");
    assert_contains(self->last.err, "diverges at tick 181; the cause may be up to a second earlier");
    pinion(self, 0, "run", "--headless", "--replay", "full.rec", "--frames", "130");
    assert_contains(self->last.err, "replayed 130 of 300 ticks, and they match");
}

static void changed_files_are_listed_and_the_replay_is_still_verified(void** state)
{
    shell* self = *state;
    write_herd(self, "");
    shell_write(self, ".", "notes.txt", "");
    pinion(self, 0, "run", "--headless", "--frames", "100", "--record", "resources/run.rec", "--full");
    write_herd(self, "local unused = {os.clock()} -- an edit\n");
    shell_write(self, ".", "images/new.png", "");
    char* notes = pni_format("%s/resources/notes.txt", self->files->folder);
    remove(notes);
    free(notes);
    pinion(self, 0, "run", "--headless", "--replay", "resources/run.rec");
    assert_contains(self->last.err, "3 of the project's files are not as recorded");
    assert_contains(self->last.err, "\tresources/component_types/Main.lua has changed\n");
    assert_contains(self->last.err, "\tresources/notes.txt is gone\n");
    assert_contains(self->last.err, "\tresources/images/new.png is new\n");

    write_herd(self, "if Application.GetFrame() == 40 then math.random() end");
    pinion(self, 1, "run", "--headless", "--replay", "resources/run.rec");
    assert_contains(self->last.err, "diverges at tick 40, in math.random\n");
    assert_contains(self->last.err, "replayed 100 of 100 ticks");

    write_herd(self, "if Application.GetFrame() == 50 then Application.Quit() end");
    pinion(self, 1, "run", "--headless", "--replay", "resources/run.rec");
    assert_contains(self->last.err, "diverges at tick 50, where the game ends, and the recording goes on");
}

static void a_replay_has_the_recorded_saves_and_leaves_the_players_alone(void** state)
{
    shell* self = *state;
    shell_write_game(
        self, ".",
        "function Main:OnStart()\n"
        "  if Scene.GetCurrent() ~= 'main' then return end\n"
        "  local runs = (Save.Read('runs') or {0})[1] + 1\n"
        "  print(runs, table.concat(Save.List(), ' '), Save.Read('broken'))\n"
        "  Save.Write('runs', {runs}) Save.Write('run' .. runs, {}) Save.Delete('run' .. runs - 1)\n"
        "  local keeper = Actor.Create('keeper')\n"
        "  print(Save.Read('runs')[1], pcall(Scene.Add, 'saves/quick.scene', keeper), "
        "#keeper:GetChildren())\n"
        "  Actor.Destroy(keeper) Actor.Destroy(self.actor)\n"
        "  for _ = 1, runs do Actor.Create('x') end Scene.Save('saves/quick.scene')\n"
        "  local file = io.open('log.txt', 'a') file:write(runs) file:close()\n"
        "  io.open('draft.txt', 'w'):close() os.rename('draft.txt', 'final.txt')\n"
        "  print(io.open('final.txt') ~= nil, os.remove('final.txt'), io.open('none/x', 'w'))\n"
        "end");
    use_data_folder(self, "data");
    fixture_write(self->files, "data/pinion/PinionGame/broken.save", "{");
    const char* names[] = {"1.rec", "2.rec", "3.rec"};
    char* printed[3];
    for (int i = 0; i < 3; i++) {
        pinion(self, 0, "run", "--headless", "--frames", "2", "--record", names[i]);
        printed[i] = pni_copy_text(self->last.out);
    }
    assert_contains(printed[2], "3\tbroken run2 runs\tnil\t");
    assert_contains(printed[2], "3\ttrue\t2\n");
    char* slot = fixture_read(self->files, "data/pinion/PinionGame/runs.save");
    char* scene = fixture_read(self->files, "saves/quick.scene");
    fixture_write(self->files, "final.txt", "mine");
    for (int i = 0; i < 3; i++) {
        pinion(self, 0, "run", "--headless", "--replay", names[i]);
        assert_string_equal(self->last.out, printed[i]);
        free(printed[i]);
    }
    assert_file_holds(self->files, "data/pinion/PinionGame/runs.save", slot);
    assert_file_holds(self->files, "saves/quick.scene", scene);
    assert_file_holds(self->files, "log.txt", "123");
    assert_file_holds(self->files, "final.txt", "mine");
    free(slot);
    free(scene);
}

static void where_a_replay_keeps_its_files_never_shows(void** state)
{
    shell* self = *state;
    const char* script =
        "function Main:OnStart()\n"
        "  local function write(name, text) local file = assert(io.open(name, 'w')) file:write(text) "
        "file:close() end\n"
        "  print(io.open('absent', 'r+')) print(os.remove('absent')) print(os.rename('absent', 'other'))\n"
        "  print(io.open('resources', 'w')) write('made.lua', 'error(\"here\")') print(pcall(dofile, "
        "'Made.lua'))\n"
        "  os.remove('old.txt') print(pcall(io.lines, 'old.txt')) print(loadfile('old.txt'))\n"
        "  write('resources/../twice.txt', 'new') print(io.lines('./twice.txt')())\n"
        "  Scene.Save('saves/new/a.scene') write('saves/new/b.txt', '')\n"
        "  Scene.SaveTemplate(Actor.Create('t'), 'resources/actor_templates/t.template') "
        "Actor.Instantiate('t')\n"
        "  print(collectgarbage('count'), {}, coroutine.running())\n"
        "end";
    const char* const folders[] = {"played", "clean"};
    for (int i = 0; i < 2; i++) {
        shell_write_game(self, folders[i], script);
        shell_write(self, folders[i], "../old.txt", "old");
        shell_write(self, folders[i], "../twice.txt", "old");
    }
    pinion(self, 0, "run", "played", "--headless", "--strict", "--frames", "2", "--record", "run.rec");
    assert_contains(self->last.out, "false\tMade.lua:1: here\n");
    char* printed = pni_copy_text(self->last.out);
    pinion(self, 0, "run", "clean", "--headless", "--replay", "run.rec");
    assert_string_equal(self->last.out, printed);
    assert_file_holds(self->files, "clean/old.txt", "old");
    assert_file_holds(self->files, "clean/twice.txt", "old");
    free(printed);
}

static void a_killed_run_replays_to_its_last_whole_second(void** state)
{
    shell* self = *state;
    shell_write_game(self, ".",
                     "function Main:OnUpdate() if Application.GetFrame() == 150 then\n"
                     "  print('stuck') io.stdout:flush() while true do end end end");
    program_start(&self->last, self->files->folder,
                  (const char* const[]){"run", "--headless", "--frames", "999", "--record", "run.rec", NULL});
    program_await(&self->last, "stuck");
    kill(self->last.process, SIGKILL);
    program_finish(&self->last);
    pinion(self, 0, "run", "--headless", "--replay", "run.rec");
    assert_contains(self->last.err, "cut short");
    assert_contains(self->last.err, "their last second is only partly checked");
    assert_in_range(strtol(strstr(self->last.err, "replayed ") + strlen("replayed "), NULL, 10), 120, 150);
}

static void a_hot_reload_is_reported(void** state)
{
    shell* self = *state;
    shell_write_game(self, ".", "function Main:OnStart() print('running') end");
    program_start(&self->last, self->files->folder,
                  (const char* const[]){"run", "--headless", "--record", "run.rec", NULL});
    program_await(&self->last, "running");
    shell_write_game(self, ".",
                     "function Main:OnUpdate() if not self.n then self.n = 1 print('new') end end");
    program_await(&self->last, "new");
    kill(self->last.process, SIGINT);
    assert_int_equal(program_finish(&self->last), 128 + SIGINT);
    pinion(self, 1, "run", "--headless", "--replay", "run.rec");
    assert_contains(self->last.err, "resources/component_types/Main.lua was hot reloaded in tick ");
    assert_int_equal(count_occurrences(self->last.err, "cut short"), 0);
}

static void a_recorded_failure_fails_again_and_nothing_waits(void** state)
{
    shell* self = *state;
    shell_write_game(self, ".",
                     "function Main:OnUpdate() if os.getenv('NAP') then Application.Sleep(10000) end\n"
                     "  if Application.GetFrame() == 99 then error('the bug') end end");
    pinion(self, 1, "run", "--headless", "--frames", "200", "--strict", "--record", "run.rec");
    setenv("NAP", "1", 1);
    pinion(self, 1, "run", "--replay", "run.rec");
    unsetenv("NAP");
    assert_contains(self->last.err, "Main.lua:2: the bug");
    assert_contains(self->last.err, "replayed 100 of 100 ticks, and they match");
}

static void wrong_files_and_options_are_refused(void** state)
{
    shell* self = *state;
    shell_write_game(self, ".", "print('ran')");
    pinion(self, 1, "run", "--headless", "--replay", "resources/game.config");
    assert_contains(self->last.err, "resources/game.config: this is not a Pinion recording");
    pinion(self, 1, "run", "--headless", "--replay", "absent.rec");
    assert_contains(self->last.err, "absent.rec: cannot be read");
    pinion(self, 1, "run", "--headless", "--record", "resources/game.config");
    assert_contains(self->last.err, "left alone");
    assert_string_equal(self->last.out, "");
    pinion(self, 2, "run", "--record", "a", "--replay", "b");
    pinion(self, 2, "run", "--full");
    pinion(self, 2, "run", "--replay", "a", "--headless", "--take-over");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_careless_game_repeats_on_another_machine),
        SHELL_TEST(one_changed_field_is_reported_at_its_tick),
        SHELL_TEST(changed_files_are_listed_and_the_replay_is_still_verified),
        SHELL_TEST(a_replay_has_the_recorded_saves_and_leaves_the_players_alone),
        SHELL_TEST(where_a_replay_keeps_its_files_never_shows),
        SHELL_TEST(a_killed_run_replays_to_its_last_whole_second),
        SHELL_TEST(a_hot_reload_is_reported),
        SHELL_TEST(a_recorded_failure_fails_again_and_nothing_waits),
        SHELL_TEST(wrong_files_and_options_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
