// pinion test, with a server and its clients.
#include "cli/shell.h"

static const char* const script =
    "Main = { score = 0, replicated = { 'score' } }\n"
    "function Main:OnStart() Role = Role or Net.GetRole() Starts = (Starts or 0) + 1 end\n"
    "function Main:OnDestroy() Ends = (Ends or 0) + 1 end\n"
    "function Main:OnInput(input) self.actor.transform.x = self.actor.transform.x + input.move_x / 50 end\n"
    "function Main:OnUpdate() if Each then Each() end\n"
    "  if Input.GetKeyDown('j') then Net.Join({ host = 'far.example' }) end\n"
    "  if Blue then Image.DrawUIEx('', 0, 0, 0, 0, Blue, 255, 0) end end";

static shell* with_cases(void** state, const char* cases)
{
    shell* self = *state;
    shell_write_game(self, ".", "");
    shell_write(self, ".", "component_types/Main.lua", script);
    shell_write(self, ".", "input.json", "{\"axes\": {\"move_x\": [{\"pad\": \"leftx\"}]}}");
    shell_write(self, ".", "scenes/main.scene",
                "{\"actors\": [{\"name\": \"hero\", \"transform\": {}, \"components\": {\"Main\": {},"
                " \"Replicated\": {\"authority\": \"client\"}}}]}");
    char* text =
        pni_format("local function hero(...) return Net.GetActor(...):GetComponent('Main') end %s", cases);
    fixture_write(self->files, "tests/a.lua", text);
    free(text);
    return self;
}

static void assert_passes(void** state, const char* body)
{
    char* text = pni_format("Test.Case('it', function() %s end)", body);
    shell* self = with_cases(state, text);
    free(text);
    pinion(self, 0, "test");
    assert_string_equal(self->last.err, "");
}

static void clients_play_on_a_bad_network(void** state)
{
    assert_passes(state,
                  "Test.Host({ dedicated = true })\n"
                  "local a = Test.Join({ latency = 200, jitter = 40, loss = 15, duplicate = 5 })\n"
                  "local b = Test.Join() Test.Step(30)\n"
                  "Test.Equal({ Role, Starts, Ends, Net.GetPlayers() }, { 'server', 2, nil, { 1, 2 } })\n"
                  "Test.Equal({ a:Run('Role, Net.GetPlayer()') }, { 'client', 1 })\n"
                  "a:SetAction('move_x', 1) Test.Step(50) a:SetAction('move_x', 0) hero(2).score = 7\n"
                  "assert(Test.Sync() > 0) Test.Near(Net.GetActor(1).transform.x, 1, 0.1)\n"
                  "Test.Equal(Net.GetActor(2).transform.x, 0)\n"
                  "Test.Equal(a:Run(function(who) return hero(who).score end, 2), 7)\n"
                  "assert(a:Run('Net.GetRoundTrip()') > 0.2 and b:Run('Net.GetRoundTrip()') < 0.1)");
}

static void a_bad_network_follows_from_the_seed(void** state)
{
    shell* self = with_cases(
        state, "Test.Case('it', function() Test.Host() local a = Test.Join({ jitter = 50, loss = 30 })\n"
               "  Test.Step(99) print(a:Run('Net.GetRoundTrip(), Net.GetLoss()')) end)");
    pinion(self, 0, "test", "--seed", "5");
    char* first = pni_copy_text(self->last.out);
    pinion(self, 0, "test", "--seed", "5");
    assert_string_equal(self->last.out, first);
    pinion(self, 0, "test", "--seed", "6");
    assert_string_not_equal(self->last.out, first);
    free(first);
}

static void peers_part_in_every_way(void** state)
{
    assert_passes(
        state, "local left = {} Net.OnLeave(function(player, why) left[player] = why end)\n"
               "Test.Host({ password = '\\u{e9}', timeout = 1, port = 0 }) local peers = {}\n"
               "Test.Equal({ Test.Join():HasQuit() }, { true, 'wrong_password' })\n"
               "Test.Equal({ Test.Join({ port = 1, timeout = 0.1 }):HasQuit() }, { true, 'no_answer' })\n"
               "for player = 2, 6 do peers[player] = Test.Join({ password = 'e\\u{301}' }) end\n"
               "peers[2]:Leave() peers[3]:CutOff() Net.Kick(4) peers[5]:Run(Application.Quit) Test.Step(90)\n"
               "Test.Equal(left, { nil, 'left', 'timed_out', 'kicked', 'left' }) Test.Sync(0)\n"
               "assert(not peers[2]:HasQuit() and peers[4]:HasQuit() and peers[5]:HasQuit())\n"
               "Net.Leave() Test.Step(20) Test.Equal({ peers[6]:HasQuit() }, { true, 'closed' })");
}

static void menus_host_and_join(void** state)
{
    assert_passes(state, "local host, guest = Test.Start(), Test.Start() Test.Step()\n"
                         "Test.Equal(guest:Run('Role'), 'offline') assert(host:Run('Net.Host()'))\n"
                         "guest:Tap('j') Test.Tap('j') Test.Sync() Test.Step(20)\n"
                         "Test.Equal(host:Run('Net.GetPlayers()'), { 1, 2, 3 })\n"
                         "Test.Equal({ Net.GetRole(), guest:Run('Net.GetRole()') }, { 'client', 'client' })");
}

static void each_peer_has_its_own_and_values_are_copied(void** state)
{
    assert_passes(
        state,
        "local a, b = Test.Start(), Test.Start() Save.Write(1, { 0 }) a:Run('Save.Write(1, { 1 })')\n"
        "Test.Equal({ Save.Read(1), a:Run('Save.Read(1)'), b:Run('Save.List()') }, { { 0 }, { 1 }, {} })\n"
        "assert(a:Run('math.random(1 << 40)') ~= b:Run('math.random(1 << 40)'))\n"
        "local sent = { 1, 0.5, false, 'a\\0b', v = Vector2(1, 2), [false] = Vector3(1, 2, 3) }\n"
        "sent.me = sent local abs, Net = math.abs, Net\n"
        "local function twice(n) return n > 0 and 2 + twice(n - 1) or 0 end\n"
        "local got = table.pack(a:Run(function(...) Test.Step(3) Mark = Net.GetRole()\n"
        "  return sent, abs(-twice(2)), ... end, nil, true))\n"
        "Test.Equal(got, { sent, 4, nil, true, n = 4 }) assert(got[1].me == got[1] and got[1] ~= sent)\n"
        "Test.Equal({ Mark, Application.GetFrame(), a:Run('Mark') }, { nil, 3, 'offline' })");
}

static void each_peer_has_its_own_picture(void** state)
{
    const char* cases =
        "Test.Case('it', function() local a, b = Test.Start(), Test.Start() a:Run('Blue = 255')\n"
        "  for _ = 1, 2 do Test.Step()\n"
        "    Test.Screenshot('red') a:Screenshot('blue') b:Screenshot(arg[1]) end end)";
    shell* self = with_cases(state, cases);
    pinion(self, 0, "test", "--update", "--", "red");
    pinion(self, 0, "test", "--", "red");
    pinion(self, 1, "test", "--", "blue");
    assert_contains(self->last.err, "on peer 2");
}

// Each is the end of a case that has the clients `a` and `b`, and two things that its failure says.
static const char* const failing[][3] = {
    {"b:Run('Each = function() error(\"boom\") end') Test.Step()", "boom",
     "on peer 2\n\twhile the case was at"},
    {"a:Run(function() assert(false, 'no') end)", "tests/a.lua:1: no", "on peer 1"},
    {"a:Press('nokey')", "nokey", "on peer 1\n\twhile the case was at tests/a.lua:1"},
    {"a:Run('1 +')", "tests/a.lua:1", "on peer 1"},
    {"a:Run('while true do end')", "without a tick", "on peer 1"},
    {"a:Run(Net.GetActor)", "the result holds an actor", "on peer 1"},
    {"local me = hero() a:Run(function() return me end)", "the variable \"me\" holds an actor",
     "tests/a.lua:1"},
    {"a:Run(function() return b end)", "the variable \"b\" holds a peer", "tests/a.lua:1"},
    {"a.Press('a')", "take a colon", "tests/a.lua:1"},
    {"a:Join()", "only in the case's own game", "on peer 1"},
    {"Test.Join({ latnecy = 1 })", "no network option \"latnecy\"", "on peer 3"},
    {"Net.Kick(3) Test.Step(20)", "peer 2 quit during the case, disconnected as kicked", "peer:HasQuit()"},
    {"a:Run(Application.Quit)", "peer 1 quit during the case;", "tests/a.lua:1"},
    {"Test.Sync() hero().score = 3 Test.Sync(0)", "on peer 1, Main.score of the actor \"hero\" is 0, not 3",
     "tests/a.lua:1"},
    {"Test.Sync() Actor.Destroy(hero().actor) Test.Sync(1)", "an actor \"hero\" that the server lacks",
     "tests/a.lua:1"},
    {"Test.Sync() hero().actor:AddComponent('Shape') Test.Sync(0)", "\"hero\" has a Shape too few",
     "tests/a.lua:1"},
    {"Test.SetAction('move_x', 1) Test.Step(9) Test.Sync(9, 'why')", "why: after 9 ticks",
     "transform.position"},
    {"a:Leave() b:CutOff() Test.Step() Test.Sync(0)", "there is no client", "tests/a.lua:1"},
    {"Test.Host()", "online already", "tests/a.lua:1"},
};

static void a_failure_names_its_peer(void** state)
{
    for (size_t i = 0; i < PNI_COUNT(failing); i++) {
        char* text =
            pni_format("Test.Case('it', function() Test.Host() local a, b = Test.Join(), Test.Join() %s end)",
                       failing[i][0]);
        shell* self = with_cases(state, text);
        free(text);
        pinion(self, 1, "test", "--timeout", strstr(failing[i][0], "while") ? "0.5" : "10");
        assert_contains(self->last.err, failing[i][1]);
        assert_contains(self->last.err, failing[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(clients_play_on_a_bad_network),
        SHELL_TEST(peers_part_in_every_way),
        SHELL_TEST(a_bad_network_follows_from_the_seed),
        SHELL_TEST(menus_host_and_join),
        SHELL_TEST(each_peer_has_its_own_and_values_are_copied),
        SHELL_TEST(each_peer_has_its_own_picture),
        SHELL_TEST(a_failure_names_its_peer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
