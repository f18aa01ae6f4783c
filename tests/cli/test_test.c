// pinion test
#include "assets/image.h"
#include "cli/shell.h"

#define GAME                                                                                       \
    "function Main:OnStart() self.ticks = 0 Starts = (Starts or 0) + 1 end\n"                      \
    "function Main:OnUpdate() self.ticks = self.ticks + 1\n"                                       \
    "  if self.each then self:each() end\n"                                                        \
    "  if self.box then Image.DrawUIEx('', self.box, 0, 0, 0, self.blue or 255, 255, 0) end end\n" \
    "function Main:OnDestroy() assert(self.ticks) end"

#define HERO "local function hero() return Actor.Find('hero'):GetComponent('Main') end "

static shell* with_cases(void** state, const char* cases)
{
    shell* self = *state;
    shell_write_game(self, ".", GAME);
    char* text = pni_format(HERO "%s", cases);
    fixture_write(self->files, "tests/a.lua", text);
    free(text);
    return self;
}

static bool exists(const shell* self, const char* name)
{
    char* path = pni_format("%s/%s", self->files->folder, name);
    bool found = pni_file_stamp(path).kind != PNI_FILE_ABSENT;
    free(path);
    return found;
}

static void each_case_starts_afresh(void** state)
{
    shell* self = with_cases(
        state,
        "for i = 1, 2 do Test.Case('case ' .. i, function()\n"
        "  assert(hero().ticks == nil and Starts == nil and #Save.List() == 0 and not io.open('own.txt'))\n"
        "  Test.Step(60) Test.Equal({hero().ticks, Starts, Application.GetFrame()}, {60, 1, 60})\n"
        "  assert(Save.Write('slot', {1})) io.open('own.txt', 'w'):close() Actor.Destroy(hero().actor)\n"
        "  print(math.random(1 << 40), os.date('%F %T'), os.clock())\n"
        "end) end");
    char* data = pni_format("%s/data", self->files->folder);
    setenv("XDG_DATA_HOME", data, 1);
    free(data);
    fixture_write(self->files, "data/pinion/PinionGame/slot.save", "the player's");
    pinion(self, 0, "test");
    assert_string_equal(self->last.out, "1042781277598\t2000-01-01 12:00:01\t1.0\nok    tests/a.lua: case 1\n"
                                        "1042781277598\t2000-01-01 12:00:01\t1.0\nok    tests/a.lua: case 2\n"
                                        "2 passed, 0 failed\n");
    assert_string_equal(self->last.err, "");
    assert_file_holds(self->files, "data/pinion/PinionGame/slot.save", "the player's");
    assert_false(exists(self, "own.txt"));
}

static void all_kinds_of_input_reach_the_game(void** state)
{
    shell* self = with_cases(
        state,
        "Test.Case('keys', function() Test.Press('Space') Test.Type('hé') Test.Step()\n"
        "  assert(Input.GetKeyDown('space') and Input.GetText() == 'hé') Test.Release('space') "
        "Test.Tap('a')\n"
        "  assert(Input.GetKeyUp('space') and Input.GetKeyDown('a') and Input.GetKeyUp('a')) end)\n"
        "Test.Case('mouse', function() Test.Scroll(-2) Test.Click(3, 4, 3)\n"
        "  Test.Equal(Input.GetMousePosition(), Vector2(3, 4)) Test.Equal(Input.GetMouseScrollDelta(), -2)\n"
        "  assert(Input.GetMouseButtonDown(3)) Test.Touch(5, 6) Test.Step() assert(Input.GetMouseButton(1))\n"
        "  Test.Lift() Test.Step() assert(Input.GetMouseButtonUp(1)) end)\n"
        "Test.Case('pad', function() Test.PressButton('a', 2) Test.SetAxis('leftx', -0.5) Test.Step()\n"
        "  assert(Input.GetControllerButton('a', 2) and Input.GetControllerAxis('leftx') == -0.5)\n"
        "  Test.ReleaseButton('a', 2) Test.Step() assert(Input.GetControllerButtonUp('a', 2)) end)\n"
        "Test.Case('until', function()\n"
        "  Test.Equal(Test.StepUntil(function() return hero().ticks == 7 end, 7), 7) end)\n"
        "Test.Case('scenes', function() Test.Load('other') assert(not Actor.Find('hero') and "
        "Actor.Find('x'))\n"
        "  Scene.Load('main') Test.Step(2) Test.Equal(Starts, 1) assert(not Actor.Find('x')) end)\n"
        "Test.Case('quitting', function() hero().each = Application.Quit Test.Step(9)\n"
        "  assert(Test.HasQuit() and hero().ticks == 1 and Save.Write(1, {2}) and Save.Read(1)[1] == 2) "
        "end)");
    shell_write(self, ".", "scenes/other.scene", "{\"actors\": [{\"name\": \"x\"}]}");
    pinion(self, 0, "test");
    assert_contains(self->last.out, "6 passed, 0 failed\n");
}

// Each is a case of one line, and what its failure says after `file:line: `.
static const char* const failing[][2] = {
    {"Test.Step(5) assert(false, 'why')", "why (at tick 5)"},
    {"Test.Equal({a = {1, {x = 3}}}, {a = {1, {x = 4}}}, 'deep')", "deep: expected 4 at .a[2].x, but got 3"},
    {"Test.Equal({1}, {1, 2})", "expected 2 at [2], but got nil"},
    {"Test.Equal('1', 1)", "expected 1, but got \"1\""},
    {"Test.Equal(0.1 + 0.2, 0.3)", "expected 0.29999999999999999, but got 0.30000000000000004"},
    {"local a, b = {n = 1}, {n = 2} a.me, b.me = a, b Test.Equal(a, b)", "expected 2 at .n, but got 1"},
    {"Test.Equal(Actor.Create('a'), Actor.Create('b'))", "expected Actor 2 \"b\", but got Actor 1 \"a\""},
    {"Test.Near(1.2, 1, 0.1)", "expected 1 to within 0.1, but got 1.2"},
    {"Test.Near(0 / 0, 0 / 0, 1)", "expected "},
    {"Test.Near(Vector2(1, 2), Vector2(1, 2.5))", "expected (1.0, 2.5) to within 0.0001, but got (1.0, 2.0)"},
    {"Test.StepUntil(function() end, 20)", "the condition still does not hold after 20 ticks (at tick 20)"},
    {"Test.Press('spcae')", "there is no key \"spcae\"; did you mean \"space\"?"},
    {"Test.Step(-1)", "the number of ticks must be a number from 0 up, not -1"},
    {"assert(not Test.Played('typo'))", "there is no sound \"typo\""},
    {"Test.Load('mian')", "there is no scene \"mian\""},
    {"hero().each = function() error('in the game') end pcall(Test.Step, 3)", "in the game (at tick 0)"},
    {"hero().each = function() os.exit(3) end Test.Step()", "the game ended with status 3"},
    {"hero().each = Application.Quit Test.Step() assert(false, 'late')", "late"},
    {"hero().each = Application.Quit Test.Step() Test.Step()", "the game has quit"},
    {"hero().each = Application.Quit Test.Step(600)", "the game quit during the case"},
    {"Test.SetLimit(9) while true do pcall(coroutine.yield) end", "the case has not ended after 9 ticks"},
    {"_G.assert = print assert(false, 'still')", "still"},
    {"coroutine.resume(coroutine.create(function() Test.Equal(1, 2) end))", "expected 2, but got 1"},
    {"local function of(hp) return setmetatable({}, {__index = {hp = hp}}) end Test.Equal(of(1), of(2))",
     "expected 2 at 's metatable.__index.hp, but got 1"},
    {"Test.Equal(('x'):rep(300) .. 'a', ('x'):rep(300) .. 'b')",
     "expected \"b\" from byte 301, but got \"a\""},
    {"Test.Step() Test.Load('main') Test.Screenshot('x')", "this scene has not been drawn yet"},
    {"os.exit(0)", "the case did not reach its end"},
    {"coroutine.wrap(Test.Step)()", "only a case itself can step"},
    {"Test.SetLimit(50) while true do Test.Step() end", "the case has not ended after 50 ticks"},
    {"Test.Step() Test.Play('x.rec')", "a case can play one recording, before its first tick"},
    {"Test.Play('tests/a.lua')", "tests/a.lua: this is not a Pinion recording"},
    {"os.execute('kill -KILL $PPID')", "the game crashed: Killed"},
};

static void a_failure_gives_its_line_its_cause_and_its_tick(void** state)
{
    pni_buffer cases = {0};
    for (size_t i = 0; i < PNI_COUNT(failing); i++) {
        pni_buffer_print(&cases, "Test.Case('%zu', function() %s end)\n", i, failing[i][0]);
    }
    shell* self = with_cases(state, pni_buffer_finish(&cases).data);
    free(cases.items);
    fixture_write(self->files, "tests/b.lua", "\nx = = 1");
    fixture_write(self->files, "tests/c.LUA", "\xef\xbb\xbfTest.Case('sound', function()\r\nend)");
    pinion(self, 1, "test");
    for (size_t i = 0; i < PNI_COUNT(failing); i++) {
        char* expected = pni_format("tests/a.lua:%zu: %s", i + 1, failing[i][1]);
        assert_contains(self->last.err, expected);
        free(expected);
    }
    assert_contains(self->last.err, "tests/b.lua:2: unexpected symbol");
    char* closing = pni_format("ok    tests/c.LUA: sound\n1 passed, %zu failed\n", PNI_COUNT(failing) + 1);
    assert_contains(self->last.out, closing);
    free(closing);
    pinion(self, 1, "check");
    assert_contains(self->last.err, "tests/b.lua:2: unexpected symbol");
}

static void endless_loops_fail_and_the_rest_still_run(void** state)
{
    shell* self =
        with_cases(state, "Test.Case('guarded', function() Test.Step(3) while true do pcall(function() while "
                          "true do end end) end end)\n"
                          "Test.Case('in the game', function() hero().each = coroutine.wrap(function()\n"
                          "  while true do end end) Test.Step() end)\n"
                          "Test.Case('in C', function() ('a'):rep(99999):find('.-.-.-.-b') end)\n"
                          "Test.Case('sound', function() end)");
    pinion(self, 1, "test", "--timeout", "1.5");
    assert_contains(self->last.err, "a.lua:1: this has run for 1.5 s without a tick");
    assert_contains(self->last.err, "a.lua:3: this has run");
    assert_contains(self->last.err, "a.lua:4: this has run");
    assert_contains(self->last.out, "1 passed, 3 failed\n");
}

static void a_filter_chooses_and_finding_nothing_is_an_error(void** state)
{
    shell* self = *state;
    shell_write_game(self, ".", "Test = Test or {} Test.Step = error");
    pinion(self, 1, "test");
    assert_contains(self->last.err, "no test was found");
    fixture_write(self->files, "tests/helpers/never.lua", "Test.Case('no', error)");
    fixture_write(self->files, "tests/a.lua", "");
    pinion(self, 1, "test");
    assert_contains(self->last.err, "nothing in tests/*.lua calls Test.Case");
    fixture_write(self->files, "tests/a.lua",
                  "Test.Case('Été', function() require('tests.helpers.wait')() end) Test.Case('x', error)");
    fixture_write(self->files, "tests/helpers/wait.lua", "return function() Test.Step() end");
    pinion(self, 0, "test", "--filter", "éTÉ");
    assert_string_equal(self->last.out, "ok    tests/a.lua: Été\n1 passed, 0 failed\n");
    pinion(self, 1, "test", "--filter", "winter");
    assert_contains(self->last.err, "no test was found that has \"winter\"");
}

static void an_interrupt_ends_the_run_in_order(void** state)
{
    shell* self =
        with_cases(state, "Test.Case('first', function() Save.Write('a', {})\n"
                          "  os.execute('kill -INT $(cut -d \" \" -f 4 /proc/$PPID/stat) $PPID') end)\n"
                          "Test.Case('second', function() end)");
    fixture_write(self->files, "temporary/mine", "");
    char* temporary = pni_format("%s/temporary", self->files->folder);
    setenv("TMPDIR", temporary, 1);
    program_run(&self->last, self->files->folder, "test");
    unsetenv("TMPDIR");
    assert_int_equal(self->last.status, 130);
    assert_int_equal(count_occurrences(self->last.out, "second"), 0);
    assert_contains(self->last.out, " passed, ");
    pni_names left = pni_folder_list(temporary);
    assert_int_equal(left.count, 1);
    pni_names_free(&left);
    free(temporary);
}

static void junit_keeps_text_as_text(void** state)
{
    shell* self =
        with_cases(state, "Test.Case('<a> & \"é\" \\1\\255', function() error(']]></failure>\\n2', 0) end)\n"
                          "Test.Case('fine', function() end)");
    pinion(self, 1, "test", "--junit", "out/report.xml");
    char* xml = fixture_read(self->files, "out/report.xml");
    assert_contains(xml, "<testsuite name=\"tests/a.lua\" tests=\"2\" failures=\"1\"");
    assert_contains(xml, "name=\"&lt;a&gt; &amp; &quot;é&quot; \xef\xbf\xbd\xef\xbf\xbd\"");
    assert_contains(xml, "message=\"tests/a.lua:1: ]]&gt;&lt;/failure&gt; (at tick 0)\"");
    assert_int_equal(count_occurrences(xml, "</failure>"), 1);
    free(xml);
}

static shell* with_picture(void** state, const char* change, const char* margins)
{
    char* text = pni_format("Test.Case('picture', function() hero().box = 0 %s Test.Step() "
                            "Test.Screenshot('box'%s) end)",
                            change, margins);
    shell* self = with_cases(state, text);
    free(text);
    return self;
}

static void screenshots_are_stored_and_compared(void** state)
{
    shell* self = with_picture(state, "", "");
    pinion(self, 1, "test");
    assert_contains(self->last.err, "there is no tests/screenshots/box.png yet");
    pinion(self, 0, "test", "--update");
    pinion(with_picture(state, "hero().blue = 251", ""), 0, "test");
    pinion(with_picture(state, "hero().blue = 250", ""), 1, "test");
    pinion(with_picture(state, "hero().box = 1", ", 0, 15"), 1, "test");
    assert_contains(self->last.err, "differs from tests/screenshots/box.png in 16 pixels, by up to 255");
    pni_image* difference = pni_asset_decode(self->files->world, &pni_image_reader,
                                             "tests/screenshots/box.diff.png", &(pn_error){0});
    for (int x = 0; x < 40; x++) {
        assert_int_equal(difference->pixels[x].g == 0, x == 0 || x == 8);
    }
    pni_image_reader.release(difference);
    pinion(with_picture(state, "hero().box = 1", ", 0, 16"), 0, "test");
    assert_false(exists(self, "tests/screenshots/box.diff.png") ||
                 exists(self, "tests/screenshots/box.actual.png"));
}

static void a_case_plays_a_recording_in_its_own_world(void** state)
{
    shell* self = *state;
    const char* game =
        "math.randomseed(os.time() + math.random(999)) Luck = math.random(1 << 40) Presses = 0\n"
        "function Main:OnUpdate() Presses = Presses + (Input.GetKeyDown('a') and 1 or 0) %s end\n"
        "function Main:OnStart() io.open('luck', 'w'):write(Luck):close() end";
    char* text = pni_format(game, "");
    shell_write_game(self, ".", text);
    free(text);
    fixture_write(self->files, "input.txt", "5 key_down a\n6 key_up a\n50 key_down a");
    pinion(self, 0, "run", "--headless", "--frames", "100", "--input", "input.txt", "--record",
           "tests/run.rec");
    text = pni_format(game, "self.new_field = os.clock()");
    shell_write_game(self, ".", text);
    free(text);
    fixture_write(self->files, "tests/a.lua",
                  "local luck = io.open('luck'):read('n')\n"
                  "Test.Case('whole', function() Test.Play('tests/run.rec')\n"
                  "  Test.Equal({Luck, Presses, Application.GetFrame()}, {luck, 2, 100})\n"
                  "  Test.Step() Test.Tap('a') Test.Equal(Presses, 3) end)\n"
                  "Test.Case('in steps', function() Test.Play('tests/run.rec', 10) Test.Equal(Presses, 1)\n"
                  "  Test.Step(41) Test.Equal(Presses, 2) end)\n"
                  "Test.Case('taken over', function() Test.Play('tests/run.rec', 10) Test.Tap('b')\n"
                  "  Test.Step(99) Test.Equal(Presses, 1) end)");
    pinion(self, 0, "test");
    assert_contains(self->last.out, "3 passed, 0 failed\n");

    fixture_write(self->files, "tests/a.lua",
                  "Test.Case('long', function() Test.Play('tests/run.rec', 101) end)\n"
                  "if arg[1] then Test.Case('lost', function() Test.Play('tests/run.rec') end) end");
    pinion(self, 1, "test", "--", "x");
    assert_contains(self->last.err, "a.lua:1: tests/run.rec: the recording has only 100 ticks");
    assert_contains(self->last.err, "a.lua:2: in its recording's world, the file does not declare this case");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(each_case_starts_afresh),
        SHELL_TEST(all_kinds_of_input_reach_the_game),
        SHELL_TEST(a_failure_gives_its_line_its_cause_and_its_tick),
        SHELL_TEST(endless_loops_fail_and_the_rest_still_run),
        SHELL_TEST(a_filter_chooses_and_finding_nothing_is_an_error),
        SHELL_TEST(an_interrupt_ends_the_run_in_order),
        SHELL_TEST(junit_keeps_text_as_text),
        SHELL_TEST(screenshots_are_stored_and_compared),
        SHELL_TEST(a_case_plays_a_recording_in_its_own_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
