// A game in C, recorded and replayed through pn_game_def.
#include "app/recording.h"
#include "base/numbers.h"
#include "base/process.h"
#include "base/system.h"
#include "pinion/pinion.h"
#include "support/fixture.h"

#include <math.h>
#include <stdio.h>

typedef struct mote {
    pn_vec2 position;
    float glow;
    void* address; // which differs from run to run
} mote;

static const pn_type mote_type = {
    PN_TYPE(mote, "Mote"),
    PN_FIELDS({PN_FIELD(mote, position, PN_VEC2)},
              {PN_FIELD(mote, glow, PN_FLOAT), .flags = PN_FIELD_COSMETIC}),
};

typedef struct tally {
    float seconds, input;
    int32_t outside, presses;
} tally;

static const pn_type tally_type = {
    PN_TYPE(tally, "Tally"),
    PN_FIELDS({PN_FIELD(tally, seconds, PN_FLOAT)}, {PN_FIELD(tally, input, PN_FLOAT)},
              {PN_FIELD(tally, outside, PN_INT)}, {PN_FIELD(tally, presses, PN_INT)}),
};

static struct plan {
    char path[300];
    int motes;
    int64_t nudge_tick; // in which the last mote is moved, or -1
    bool nudges_all;
} plan;

static void drift(const pn_world* world, const pn_chunk* chunk, pn_later* later, void* context)
{
    (void)later;
    mote* motes = chunk->columns[0];
    for (size_t i = 0; i < chunk->count; i++) {
        bool is_nudged = plan.nudges_all || chunk->first + i + 1 == (size_t)plan.motes;
        motes[i].position.x += sinf(motes[i].position.y + ((const tally*)context)->input);
        motes[i].position.y += is_nudged && pn_world_ticks(world) == plan.nudge_tick ? 1.0f : 0.0f;
        motes[i].glow = (float)pni_now();
    }
}

static void tick(pn_world* world, void* context)
{
    tally* self = context;
    self->input = self->input / 2 + pn_input_pad_axis(world, 1, PN_AXIS_LEFT_X) + pn_input_scroll(world) +
                  pn_input_mouse_position(world).x + (float)strlen(pn_input_text(world));
    self->presses += pn_input_key(world, PN_KEY_A).pressed + pn_input_key(world, PN_KEY_B).pressed;
    if (pn_world_ticks(world) % 60 == 0) {
        self->outside = (int32_t)pn_recorded(world, (int64_t)(pni_fresh_seed() % 1000));
        pn_input_send(world, &(pn_input_event){PN_INPUT_SCROLL, .value = 1}); // the game's own
    }
    pn_each_parallel(world, &(pn_query){.with = {&mote_type}}, drift, self);
}

static void update(pn_world* world, float seconds)
{
    tally* self = pn_resource(world, &tally_type);
    self->seconds += seconds * (pn_input_key(world, PN_KEY_A).held ? 2.0f : 1.0f);
}

static void setup(pn_world* world)
{
    for (int i = 0; i < plan.motes; i++) {
        mote* added = pn_add(world, pn_entity_create(world), &mote_type);
        *added = (mote){{0, pn_random_between(world, 0, 6)}, 0, added};
    }
    pn_system_add(world, &(pn_system){"tick", PN_PHASE_UPDATE, tick, pn_resource_add(world, &tally_type)});
}

static pn_game_def game_of(fixture* self, int motes)
{
    plan = (struct plan){.motes = motes, .nudge_tick = -1};
    snprintf(plan.path, sizeof plan.path, "%s/run.rec", self->folder);
    pn_game_def def = pn_game_defaults();
    def.world = fixture_world_def(self);
    def.folder = self->folder;
    def.headless = true;
    def.setup = setup;
    def.update = update;
    return def;
}

// A hand on a mouse that reports four times a frame, another on a stick, and a key now and then.
static void send_input(pn_world* world, uint64_t* random, double time)
{
    for (int i = 0; i < 4; i++) {
        pn_vec2 at = {(float)round(320 + 300 * sin(time * 1.3)) + (float)(pni_random(random) % 3),
                      (float)round(180 + 170 * sin(time * 0.9))};
        pn_input_send(world, &(pn_input_event){PN_INPUT_MOUSE_MOVE, .position = at});
    }
    for (int axis = 0; axis < 2; axis++) {
        double reading = round(30000 * sin(time * (2 + axis))) + (double)(pni_random(random) % 64);
        pn_input_send(world, &(pn_input_event){PN_INPUT_PAD_AXIS, 1, axis, (float)reading / 32767});
    }
    if (pni_random(random) % 20 == 0 || time == 0) {
        uint64_t bits = pni_random(random) | (time == 0);
        pn_input_send(world, &(pn_input_event){bits & 1 ? PN_INPUT_KEY_DOWN : PN_INPUT_KEY_UP,
                                               .code = bits & 2 ? PN_KEY_A : PN_KEY_B});
        pn_input_send(world, &(pn_input_event){PN_INPUT_TEXT, .text = bits & 4 ? "é" : ""});
    }
}

// Each frame is up to a tenth longer or shorter than the rate says.
static tally record(pn_game_def def, int frame_rate, int64_t ticks, uint64_t random)
{
    def.record = plan.path;
    def.window.frame_time = 1.0f / (float)frame_rate;
    pn_game* game = pn_game_open(&def);
    pn_world* world = pn_game_world(game);
    for (int frame = 0; pn_world_ticks(world) < ticks; frame++) {
        pn_window_settings settings = pn_window_get(world);
        settings.frame_time =
            (float)(round(pni_random_between(&random, 0.9f, 1.1f) * 1e6 / frame_rate) / 1e6);
        pn_window_set(world, &settings);
        send_input(world, &random, (double)frame / frame_rate);
        assert_true(pn_game_step(game));
    }
    tally result = *(tally*)pn_resource(world, &tally_type);
    assert_int_equal(pn_game_close(game), 0);
    return result;
}

typedef struct replay {
    tally result;
    int status;
} replay;

static void replay_with_interference(void* data, const void* def)
{
    replay* self = data;
    pn_game* game = pn_game_open(def);
    while (pn_game_step(game)) {
        pn_input_send(pn_game_world(game), &(pn_input_event){PN_INPUT_SCROLL, .value = 3});
    }
    self->result = *(tally*)pn_resource(pn_game_world(game), &tally_type);
    self->status = pn_game_close(game);
}

static void another_process_repeats_it_at_any_frame_rate_and_thread_count(void** state)
{
    const int frame_rates[] = {144, 23, 60};
    for (int i = 0; i < 3; i++) {
        pn_game_def def = game_of(*state, 10000);
        def.world.seed = (uint64_t)i + 10;
        def.world.threads = i + 1;
        def.record_full = i == 1;
        tally recorded = record(def, frame_rates[i], 100, (uint64_t)i);
        assert_true(recorded.presses > 0);

        def = game_of(*state, 10000);
        def.replay = plan.path;
        def.world.threads = 4 - i * i % 3;
        def.window.frame_time = 1.0f / (float)frame_rates[(i + 1) % 3];
        replay played = {.status = -1};
        pni_isolated job = {replay_with_interference, &played, sizeof played, &def};
        pni_ending ending;
        assert_true(pni_process_isolate(&job, &ending, &(pn_error){0}));
        assert_int_equal(ending.status + ending.signal + played.status, 0);
        assert_memory_equal(&played.result, &recorded, sizeof recorded);
    }
}

static long long divergence_after_nudge(fixture* self, pn_game_def def, int64_t tick)
{
    self->log[0] = '\0';
    plan.nudge_tick = tick;
    def.replay = plan.path;
    assert_int_equal(pn_run(&def), 1);
    assert_contains(self->log, "diverges at tick ");
    return strtoll(strstr(self->log, "at tick ") + strlen("at tick "), NULL, 10);
}

static void a_full_recording_names_the_tick_the_type_and_the_entity(void** state)
{
    fixture* self = *state;
    pn_game_def def = game_of(self, 200);
    def.record_full = true;
    record(def, 60, 100, 1);
    assert_int_equal(divergence_after_nudge(self, def, 0), 0);
    assert_int_equal(divergence_after_nudge(self, def, 77), 77);
    assert_contains(self->log, "at tick 77, in Mote; the one entity that differs is 0x1000000c7\n");
    plan.nudges_all = true;
    divergence_after_nudge(self, def, 99);
    assert_contains(self->log, "at tick 99, in Mote\n");
}

static void any_other_shows_it_within_a_second_even_in_its_last(void** state)
{
    pn_game_def def = game_of(*state, 200);
    record(def, 60, 200, 1);
    for (int64_t tick = 0; tick < 200; tick += 11) {
        assert_in_range(divergence_after_nudge(*state, def, tick), tick, tick + 59);
    }
}

static void ten_minutes_at_144_hertz_take_under_a_megabyte(void** state)
{
    record(game_of(*state, 60), 144, INT64_C(10) * 60 * 60, 1);
    print_message("ten minutes: %lld bytes\n", (long long)pni_file_stamp(plan.path).size);
    assert_in_range(pni_file_stamp(plan.path).size, 1, 1000000);
}

static void another_build_replays_the_input_and_checks_no_hash(void** state)
{
    fixture* self = *state;
    pn_game_def def = game_of(self, 10);
    tally recorded = record(def, 60, 100, 1);
    pni_recording recording;
    pn_error error;
    assert_true(pni_recording_read(plan.path, &recording, &error));
    pni_recording_writer* writer = pni_recording_create(plan.path, &error);
    pni_entry_reader reader = pni_recording_entries(&recording);
    for (pni_entry entry; pni_entry_read(&reader, &entry); pni_recording_add(writer, &entry)) {
        entry.size -= entry.kind == PNI_ENTRY_START;
    }
    assert_true(pni_recording_flush(writer, &error));
    pni_recording_close(writer);
    pni_recording_free(&recording);

    plan.nudge_tick = 5;
    def.replay = plan.path;
    replay run;
    replay_with_interference(&run, &def);
    assert_int_equal(run.status, 0);
    assert_memory_equal(&run.result, &recorded, sizeof recorded);
    assert_contains(self->log, "another build of Pinion");
    assert_contains(self->log, "hashes are not checked");
}

static void a_full_disk_ends_the_recording_and_not_the_game(void** state)
{
    fixture* self = *state;
    pn_game_def def = game_of(self, 1);
    def.record = "/dev/full";
    def.frames = 100;
    pn_game* game = pn_game_open(&def);
    while (pn_game_step(game)) {
    }
    assert_int_equal(pn_world_ticks(pn_game_world(game)), 100);
    assert_int_equal(pn_game_close(game), 1);
    assert_contains(self->log, "No space left on device; the rest of the run is not recorded");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(another_process_repeats_it_at_any_frame_rate_and_thread_count),
        FIXTURE_TEST(a_full_recording_names_the_tick_the_type_and_the_entity),
        FIXTURE_TEST(any_other_shows_it_within_a_second_even_in_its_last),
        FIXTURE_TEST(ten_minutes_at_144_hertz_take_under_a_megabyte),
        FIXTURE_TEST(another_build_replays_the_input_and_checks_no_hash),
        FIXTURE_TEST(a_full_disk_ends_the_recording_and_not_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
