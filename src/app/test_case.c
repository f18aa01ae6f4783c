#include "app/test_case.h"

#include "app/game.h"
#include "app/picture_check.h"
#include "app/recording.h"
#include "app/test_peers.h"
#include "base/process.h"
#include "base/system.h"
#include "lua/testing.h"
#include "net/host.h"
#include "scene/stage.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>

enum {
    USUAL_TICK_LIMIT = 100000,
    GRACE_SECONDS = 2, // in which a case that is stuck in Lua can still say where
};

const pni_shelf pni_test_shelf = {"test", "tests", {".lua"}};

// What the case's process tells the one that started it. It is kept up to date, since that may die at any
// time.
typedef struct report {
    char path[1024]; // of the file
    int first;
    pni_case_result result;
    bool has_case;
    bool is_complete;
    bool begins_again;    // with the recording
    char recording[1024]; // that the case plays
    char sandbox[1024];
    pn_error waits_at; // has no file while the case itself runs
} report;

typedef struct runner {
    const pni_test_settings* settings;
    report* report;

    pni_test_host host;
    pn_game_def def;
    pni_peers peers;
    pn_game* game;   // the case's own
    pn_world* world; // NULL until that has opened
    double deadline;
    int64_t ticks_stepped, tick_limit;
    bool plays; // the case has asked for its recording
} runner;

static bool has_failed(const report* self)
{
    return self->result.failure[0] != '\0';
}

// For a failure that has no line of its own.
static void fail_case(const runner* self, const char* message)
{
    pni_case_result* result = &self->report->result;
    if (!has_failed(self->report)) {
        char* place = pni_place(self->report->path, result->line);
        snprintf(result->failure, sizeof result->failure, "%s%s", place, message);
        free(place);
    }
}

static void note_where_case_waits(report* self)
{
    size_t used = strlen(self->result.failure);
    if (self->waits_at.file[0]) {
        snprintf(self->result.failure + used, sizeof self->result.failure - used,
                 "\n\twhile the case was at %s:%d", self->waits_at.file, self->waits_at.line);
    }
}

static void note_failure(const runner* self, const char* text)
{
    const char* placeless = "pinion: ";
    pni_case_result* result = &self->report->result;
    pn_error* waits_at = &self->report->waits_at;
    int peer = self->peers.current;
    if (peer > 0 && self->world) {
        pni_lua_locate_case(self->world, waits_at);
    }
    if (strncmp(text, placeless, strlen(placeless)) == 0) {
        fail_case(self, text + strlen(placeless));
    } else {
        snprintf(result->failure, sizeof result->failure, "%s", text);
    }
    size_t used = strlen(result->failure);
    if (peer > 0) {
        snprintf(result->failure + used, sizeof result->failure - used, "\n\ton peer %d", peer);
    }
    note_where_case_waits(self->report);
}

// NULL while it opens.
static pn_game* current_game(const runner* self)
{
    return self->peers.current < self->peers.count ? self->peers.items[self->peers.current].game : NULL;
}

static void receive_log(void* context, pn_log_level level, const char* text)
{
    const runner* self = context;
    if (level < (self->settings->strict ? PN_LOG_FAULT : PN_LOG_SCRIPT)) {
        fflush(stdout);
        fprintf(stderr, "%s\n", text);
    } else if (!has_failed(self->report)) {
        note_failure(self, text);
        if (self->world) {
            pn_world_stop(self->world, 1);
        }
        if (self->world && current_game(self)) {
            pn_world_stop(current_game(self)->world, 1);
        }
    }
}

static char* stuck_message(const runner* self)
{
    return pni_format("this has run for %g s without a tick; if it is no endless loop, raise --timeout",
                      self->settings->timeout);
}

static void grant_time(runner* self)
{
    self->deadline = pni_now() + self->settings->timeout;
    pni_process_end_in((unsigned)ceil(self->settings->timeout) + GRACE_SECONDS);
}

// The host of the case

static void watch(void* context)
{
    const runner* self = context;
    if (pni_now() > self->deadline) {
        char* message = stuck_message(self);
        pn_log(self->peers.items[self->peers.current].game->world, PN_LOG_ERROR, "%s", message);
        free(message);
    }
}

static bool check_picture(void* context, const char* name, double tolerance, double pixels, pn_error* error)
{
    runner* self = context;
    pn_game* game = self->peers.items[self->peers.current].game;
    pni_process_end_in(0); // starting OpenGL is slow, and no fault of the case's
    pni_image picture = {0};
    pni_picture_check check = {name, tolerance, pixels, self->settings->updates};
    bool matches =
        pni_game_picture(game, &picture, error) && pni_check_picture(game->world, &picture, &check, error);
    free(picture.pixels);
    grant_time(self);
    return matches;
}

static bool check_recording(const runner* self, const char* path, int64_t ticks, pn_error* error)
{
    pni_recording recording;
    if (!pni_recording_read(path, &recording, error)) {
        return false;
    }
    long long length = recording.ticks;
    if (recording.is_cut_short) {
        pn_log(self->world, PN_LOG_WARNING, "%s was cut short, and holds %lld ticks", path, length);
    }
    pni_recording_free(&recording);
    return length >= PNI_MAX(ticks, 1) ||
           pni_fail_at(error, path, 0, "the recording has only %lld ticks", length);
}

// A recording needs a world that has had its seed, clocks and saves from the very start.
static bool play(void* context, const char* path, int64_t ticks, pn_error* error)
{
    runner* self = context;
    if (self->plays || pn_world_ticks(self->world) > 0) {
        return pni_fail(error, "a case can play one recording, before its first tick");
    }
    self->plays = true;
    if (self->report->recording[0]) {
        return true;
    }
    char* found = pni_path_is_absolute(path) ? NULL : pni_project_resolve(pni_project_of(self->world), path);
    bool is_sound = check_recording(self, found ? found : path, ticks, error);
    if (is_sound) {
        snprintf(self->report->recording, sizeof self->report->recording, "%s", found ? found : path);
        self->report->begins_again = true;
        pn_world_stop(self->world, 0);
    }
    free(found);
    self->plays = is_sound;
    return is_sound;
}

static bool is_playing(void* context)
{
    return pni_replay_is_playing(((const runner*)context)->game->replay);
}

static void take_over(void* context)
{
    const runner* self = context;
    if (self->plays && self->peers.current == 0) {
        pni_replay_hand_over(self->game->replay);
    }
}

static void set_limit(void* context, int64_t ticks)
{
    ((runner*)context)->tick_limit = ticks;
}

static pn_world* enter(void* context, int peer)
{
    return pni_peers_enter(&((runner*)context)->peers, peer)->world;
}

// Its sandbox lies in the case's own, and so goes even if the process dies.
static int add_peer(void* context, bool joins, pn_error* error)
{
    runner* self = context;
    if (self->peers.count > PNI_MOST_TEST_PEERS) {
        return pni_fail(error, "a case can start up to %d peers", PNI_MOST_TEST_PEERS);
    }
    pni_environment_set("TMPDIR", self->report->sandbox);
    pn_world* world = pni_peers_add(&self->peers, self->def)->world;
    bool is_open = !pn_world_stopped(world) && pni_lua_load_tests(world, NULL, &self->host);
    if (is_open && !joins) {
        pni_scene_change_now(world);
    }
    enter(self, 0);
    grant_time(self);
    if (!is_open) {
        pn_log(self->world, PN_LOG_ERROR, "peer %d quit as it opened", self->peers.count - 1);
    }
    return self->peers.count - 1;
}

static void cut_off(void* context, int peer)
{
    ((runner*)context)->peers.items[peer].is_cut_off = true;
}

static bool agree(void* context, pn_error* error)
{
    return pni_peers_agree(&((const runner*)context)->peers, error);
}

// In the case's process

static bool passes_filter(const runner* self, const char* name)
{
    char* title = pni_format("%s: %s", self->report->path, name);
    char* folded = pni_fold(title);
    char* wanted = pni_fold(self->settings->filter ? self->settings->filter : "");
    bool passes = strstr(folded, wanted) != NULL;
    free(wanted);
    free(folded);
    free(title);
    return passes;
}

// A recording brings saves and arguments, with which the file may declare other cases.
static int find_case_again(const runner* self)
{
    pni_case found;
    for (int index = 0; pni_lua_case(self->world, index, &found); index++) {
        if (strncmp(found.name, self->report->result.name, sizeof self->report->result.name - 1) == 0) {
            return index;
        }
    }
    fail_case(self, "in its recording's world, the file does not declare this case");
    return -1;
}

// Returns its index, or -1.
static int choose_case(const runner* self)
{
    pni_case_result* result = &self->report->result;
    pni_case found;
    for (int index = self->report->first; pni_lua_case(self->world, index, &found); index++) {
        if (passes_filter(self, found.name)) {
            result->index = index;
            result->line = found.line;
            snprintf(result->name, sizeof result->name, "%s", found.name);
            self->report->has_case = true;
            return index;
        }
    }
    return -1;
}

static void step(runner* self)
{
    pn_error* place = &self->report->waits_at;
    pni_lua_locate_case(self->world, place);
    self->ticks_stepped += !is_playing(self);
    if (self->ticks_stepped > self->tick_limit) {
        pn_error at = *place;
        place->file[0] = '\0';
        pn_log_at(self->world, PN_LOG_ERROR, at.file, at.line,
                  "the case has not ended after %lld ticks; if it is no endless loop, use Test.SetLimit",
                  (long long)self->tick_limit);
        return;
    }
    pni_peers_step(&self->peers);
    place->file[0] = '\0';
    self->report->result.tick = pn_world_ticks(self->world);
    grant_time(self);
}

// Every game is to be running still, unless the case has asked.
static void judge_game(const runner* self, int peer)
{
    const pn_world* world = self->peers.items[peer].game->world;
    const char* reason = pni_net_parting(world);
    char* name = peer ? pni_format("peer %d", peer) : pni_copy_text("the game");
    char* message = NULL;
    if (pn_world_status(world) != 0) {
        message = pni_format("%s ended with status %d", name, pn_world_status(world));
    } else if (pni_lua_missed_quit(world)) {
        message =
            pni_format("%s quit during the case%s%s; if it is meant to, assert(%sHasQuit())", name,
                       reason ? ", disconnected as " : "", reason ? reason : "", peer ? "peer:" : "Test.");
    }
    if (message) {
        fail_case(self, message);
    }
    free(message);
    free(name);
}

static void play_case(runner* self, int index)
{
    pni_scene_change_now(self->world);
    pni_case_state state = PNI_CASE_WAITING;
    while (state == PNI_CASE_WAITING && pn_world_status(self->world) == 0) {
        state = pni_lua_run_case(self->world, index);
        if (state == PNI_CASE_WAITING) {
            step(self);
        }
    }
    if (pn_world_status(self->world) == 0 && state != PNI_CASE_RETURNED && !self->report->begins_again) {
        fail_case(self, "the case did not reach its end, because the game was told to quit from inside it");
    }
    judge_game(self, 0);
    for (int peer = 1; peer < self->peers.count && !has_failed(self->report); peer++) {
        pni_lua_note_quit(self->peers.items[peer].game->world);
        judge_game(self, peer);
    }
}

static void run_in_process(void* shared, const void* settings)
{
    runner* self = &(runner){settings, shared, .tick_limit = USUAL_TICK_LIMIT};
    grant_time(self);
    pni_environment_set("TZ", "UTC0");
    pn_game_def def = {
        .world = pn_world_defaults(),
        .window = pn_window_defaults(),
        .plugins = self->settings->plugins,
        .headless = true,
        .argument_count = self->settings->argument_count,
        .arguments = self->settings->arguments,
        .frames = INT64_MAX,
        .port = -1,
        .replay = self->report->recording[0] ? self->report->recording : NULL,
    };
    def.world.seed = self->settings->seed;
    def.world.log = receive_log;
    def.world.log_context = self;
    self->game = pni_peers_add(&self->peers, def);
    self->def = def;
    self->def.replay = NULL;
    self->world = pn_game_world(self->game);
    const char* sandbox = pni_sandbox_of(self->world)->folder;
    snprintf(self->report->sandbox, sizeof self->report->sandbox, "%s", sandbox ? sandbox : "");

    self->host = (pni_test_host){self,      watch,    check_picture, play,    is_playing, take_over,
                                 set_limit, add_peer, enter,         cut_off, agree};
    if (pn_world_stopped(self->world) || !pni_lua_load_tests(self->world, self->report->path, &self->host)) {
        fail_case(self, "the game quit before any case could run");
    } else {
        int index = self->report->has_case ? find_case_again(self) : choose_case(self);
        if (index >= 0) {
            play_case(self, index);
        }
    }
    self->world = NULL;
    pni_peers_close(&self->peers);
    self->report->is_complete = true;
}

// In the process that starts it

static void judge_ending(const runner* self, pni_ending ending)
{
    char* message = NULL;
    if (ending.was_late) {
        message = stuck_message(self);
    } else if (ending.signal == SIGINT || ending.signal == SIGTERM) {
        message = pni_copy_text("the case was interrupted");
    } else if (ending.signal) {
        message = pni_format("the game crashed: %s", pni_signal_name(ending.signal));
    } else if (ending.status != 0 || !self->report->is_complete) {
        message = pni_format("the game ended its process, with status %d", ending.status);
    }
    if (message && !has_failed(self->report)) {
        fail_case(self, message);
        note_where_case_waits(self->report);
    }
    free(message);
    if (!self->report->is_complete && self->report->sandbox[0]) {
        pni_folder_remove(self->report->sandbox);
    }
}

bool pni_run_case(const char* path, int first, const pni_test_settings* settings, pni_case_result* result)
{
    report shared = {.first = first, .result.index = -1};
    snprintf(shared.path, sizeof shared.path, "%s", path);
    const runner self = {settings, &shared};
    const pni_isolated job = {run_in_process, &shared, sizeof shared, settings};
    double start = pni_now();
    do {
        shared.is_complete = shared.begins_again = false;
        pni_ending ending;
        pn_error error;
        pni_process_isolate(&job, &ending, &error) ? judge_ending(&self, ending)
                                                   : fail_case(&self, error.message);
    } while (shared.begins_again && !has_failed(&shared));
    *result = shared.result;
    result->seconds = pni_now() - start;
    return shared.has_case || has_failed(&shared);
}
