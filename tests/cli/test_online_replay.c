// Recordings of a server and of its clients.
#include "app/recording.h"
#include "base/numbers.h"
#include "cli/match.h"

#define MATCHES "they match the recording"

// Once it has walked, the first client has the server change scene, and there kick it.
static const char* const director =
    "Each = function() local hero = Net.GetActor() if not hero then return end\n"
    "  if hero:GetComponent('Hero').steps < 10 or Scene.GetCurrent() == Asked then return end\n"
    "  Asked = Scene.GetCurrent() print(Net.GetTick(), Net.GetRoundTrip(), math.random(1000))\n"
    "  Net.Send('do', Asked == 'main' and 'Scene.Load(\"other\")' or 'Net.Kick(..., \"bye\")') end";

// Peer 0 is the server, 1 is kicked, 2 has left, and 3 sees the server close.
static void play_match(match* self, const char* server_option)
{
    fixture_write(self->shell->files, "moves", "0 action 1 move_x 1");
    program* server =
        match_serve(self, "--headless", "--record", "run.rec", server_option, "--password", "p");
    setenv("PINION_PASSWORD", "p", 1);
    program_await(match_join(self, 3, "--headless", "--record", "run.rec"), "join 1 as client");
    assert_ends(match_join(self, 2, "--headless", "--record", "run.rec", "--",
                           "Each = function() if Net.GetActor() then Application.Quit() end end"),
                0, "");
    assert_ends(match_join(self, 1, "--headless", "--record", "run.rec", "--full", "--input", "../moves",
                           "--net-sim", "latency=40,jitter=10,loss=10,duplicate=5", "--", director),
                1, "bye");
    unsetenv("PINION_PASSWORD");
    program_await(&self->peers[3], "leave 3 kicked");
    match_terminate(server);
    assert_ends(&self->peers[3], 0, "closed");
}

// It prints what the peer printed, and ends as that did.
static void assert_replays(const match* self, int peer, const char* const* options)
{
    char* path = pni_format("%d/run.rec", peer);
    const char* arguments[16] = {"run", "game", "--replay", path};
    for (size_t i = 0; options[i]; i++) {
        arguments[4 + i] = options[i];
    }
    program* replay = &self->shell->last;
    program_start(replay, self->shell->files->folder, arguments);
    assert_ends(replay, self->peers[peer].status, MATCHES);
    assert_string_equal(replay->out, self->peers[peer].out);
    free(path);
}

#define OPTIONS(...) ((const char* const[]){__VA_ARGS__, NULL})

static void a_match_replays_with_no_socket(void** state)
{
    match* self = *state;
    play_match(self, "--full");
    int taken = match_take_port(self);
    for (int peer = 0; peer < 4; peer++) {
        assert_replays(self, peer, OPTIONS("--headless"));
        assert_replays(self, peer,
                       OPTIONS("--headless", "--client", "--port", self->port, "--net-sim", "loss=50"));
        assert_replays(self, peer,
                       OPTIONS("--headless", "--server", "--bind", "127.0.0.1", "--port", self->port,
                               "--password", "q"));
    }
    assert_true(recv(taken, &(char){0}, 1, MSG_DONTWAIT) < 0);
    close(taken);
    self->shell->screen = display_start();
    assert_replays(self, 0, OPTIONS("--strict"));
    assert_replays(self, 1, OPTIONS("--stats"));
}

static void hosting_from_a_script_replays_as_it_went(void** state)
{
    match* self = *state;
    int taken = match_take_port(self);
    program* host = match_start(self, 0, "../game", "--headless", "--frames", "3", "--record", "run.rec",
                                "--full", "--bind", "127.0.0.1", "--port", self->port, "--",
                                "print(Net.Host()) print(Net.Host({ port = 0 })) print(Net.GetPort())");
    assert_ends(host, 0, "in use");
    close(taken);
    assert_contains(host->out, "\ntrue\n");
    assert_replays(self, 0, OPTIONS("--headless"));
}

// Damage that the checksums would refuse is done to the entries, and then written properly.
static void write_damaged(const pni_recording* recording, const char* path, uint64_t seed)
{
    pni_recording_writer* writer = pni_recording_create(path, &(pn_error){0});
    pni_entry_reader reader = pni_recording_entries(recording);
    pni_entry entry;
    for (uint64_t index = 0; pni_entry_read(&reader, &entry); index++) {
        uint64_t dice = pni_mix(seed, index);
        char* text = memcpy(pni_alloc(entry.size + 1), entry.text ? entry.text : "", entry.size);
        if (entry.kind == PNI_ENTRY_FACT + PNI_FACT_NETWORK && entry.size > 0 && dice % 8 == 0) {
            size_t reach = dice & 8 ? entry.size : PNI_MIN(entry.size, 10); // the head of an arrival
            text[(dice >> 8) % reach] = (char)(dice & 16 ? dice >> 40 : (dice >> 40) % 4);
            entry.text = text;
        } else if (entry.kind == PNI_ENTRY_FACT + PNI_FACT_ROLE && dice % 4 == 0) {
            entry.numbers[0] = (int64_t)(dice >> 8) % 6 - 1;
        }
        pni_recording_add(writer, &entry);
        free(text);
    }
    assert_true(pni_recording_flush(writer, &(pn_error){0}));
    pni_recording_close(writer);
}

static void a_damaged_recording_cannot_crash_its_replay(void** state)
{
    match* self = *state;
    play_match(self, "--stats");
    assert_replays(self, 0, OPTIONS("--headless"));

    // After an edit, a replay that diverges plays on.
    match_configure(self, "game", "PinionGame", "");
    char* damaged = pni_format("%s/damaged.rec", self->shell->files->folder);
    for (int peer = 0; peer < 2; peer++) {
        char* path = pni_format("%s/run.rec", self->peers[peer].folder);
        pni_recording recording;
        assert_true(pni_recording_read(path, &recording, &(pn_error){0}));
        for (uint64_t seed = 0; seed < 20; seed++) {
            write_damaged(&recording, damaged, seed);
            program_run(&self->shell->last, self->shell->files->folder, "run", "game", "--headless",
                        "--replay", damaged);
            assert_in_range(self->shell->last.status, 0, 1);
            assert_null(strstr(self->shell->last.err, "Sanitizer"));
        }
        pni_recording_free(&recording);
        free(path);
    }
    free(damaged);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MATCH_TEST(a_match_replays_with_no_socket),
        MATCH_TEST(hosting_from_a_script_replays_as_it_went),
        MATCH_TEST(a_damaged_recording_cannot_crash_its_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
