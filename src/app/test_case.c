#include "app/test_case.h"

#include "app/game.h"
#include "app/picture_check.h"
#include "app/recording.h"
#include "base/process.h"
#include "base/system.h"
#include "lua/testing.h"
#include "scene/stage.h"

#include <math.h>
#include <stdio.h>

enum {
    SEED = 1,
    GRACE_SECONDS = 2, // in which a case that is stuck in Lua can still say where
};

// What the case's process tells the one that started it. It is kept up to date, since that may die at any
// time.
typedef struct report {
    pni_case_result result;
    bool has_case;
    bool is_complete;
    bool begins_again;    // with the recording
    char recording[1024]; // that the case plays
    char sandbox[1024];
} report;

typedef struct runner {
    const char* path;
    int first;
    const pni_test_settings* settings;
    report* report;

    pn_game* game;
    pn_world* world; // NULL until the game has opened
    double deadline;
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
        char* place = pni_place(self->path, result->line);
        snprintf(result->failure, sizeof result->failure, "%s%s", place, message);
        free(place);
    }
}

static void note_failure(const runner* self, const char* text)
{
    const char* placeless = "pinion: ";
    pni_case_result* result = &self->report->result;
    if (strncmp(text, placeless, strlen(placeless)) == 0) {
        fail_case(self, text + strlen(placeless));
    } else {
        snprintf(result->failure, sizeof result->failure, "%s", text);
    }
    pn_error place;
    size_t used = strlen(result->failure);
    if (self->world && pni_lua_locate_case(self->world, &place)) {
        snprintf(result->failure + used, sizeof result->failure - used, "\n\twhile the case was at %s:%d",
                 place.file, place.line);
    }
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
        pn_log(self->world, PN_LOG_ERROR, "%s", message);
        free(message);
    }
}

static bool check_picture(void* context, const char* name, double tolerance, double pixels, pn_error* error)
{
    runner* self = context;
    if (pn_world_ticks(self->world) == 0) {
        return pni_fail(error, "nothing has been drawn yet; step the game before a screenshot");
    }
    pni_process_end_in(0); // starting OpenGL is slow, and no fault of the case's
    pni_image picture = {0};
    pni_picture_check check = {name, tolerance, pixels, self->settings->updates};
    bool matches = pni_game_picture(self->game, &picture, error) &&
                   pni_check_picture(self->world, &picture, &check, error);
    free(picture.pixels);
    grant_time(self);
    return matches;
}

// A recording needs a world that has had its seed, clocks and saves from the very start.
static bool play(void* context, const char* path, pn_error* error)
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
    pni_recording recording;
    bool is_sound = pni_recording_read(found ? found : path, &recording, error);
    if (is_sound) {
        snprintf(self->report->recording, sizeof self->report->recording, "%s", found ? found : path);
        self->report->begins_again = true;
        pn_world_stop(self->world, 0);
        pni_recording_free(&recording);
    }
    free(found);
    self->plays = is_sound;
    return is_sound;
}

static bool is_playing(void* context)
{
    return pni_replay_is_playing(pni_game_replay(((const runner*)context)->game));
}

static void take_over(void* context)
{
    const runner* self = context;
    if (self->plays) {
        pni_replay_hand_over(pni_game_replay(self->game));
    }
}

// In the case's process

static bool passes_filter(const runner* self, const char* name)
{
    char* title = pni_format("%s: %s", self->path, name);
    char* folded = pni_fold(title);
    char* wanted = pni_fold(self->settings->filter ? self->settings->filter : "");
    bool passes = strstr(folded, wanted) != NULL;
    free(wanted);
    free(folded);
    free(title);
    return passes;
}

static bool choose_case(const runner* self)
{
    pni_case_result* result = &self->report->result;
    pni_case found;
    for (int index = self->first; pni_lua_case(self->world, index, &found); index++) {
        if (passes_filter(self, found.name)) {
            result->index = index;
            result->line = found.line;
            snprintf(result->name, sizeof result->name, "%s", found.name);
            return true;
        }
    }
    return false;
}

static void play_case(runner* self)
{
    pni_case_result* result = &self->report->result;
    pni_scene_change_now(self->world);
    pni_case_state state = PNI_CASE_WAITING;
    while (state == PNI_CASE_WAITING && !has_failed(self->report)) {
        state = pni_lua_run_case(self->world, result->index);
        if (state == PNI_CASE_WAITING) {
            pn_game_step(self->game);
            result->tick = pn_world_ticks(self->world);
            grant_time(self);
        }
    }
    if (pn_world_status(self->world) != 0) {
        char* message = pni_format("the game ended with status %d", pn_world_status(self->world));
        fail_case(self, message);
        free(message);
    } else if (state != PNI_CASE_RETURNED && !self->report->begins_again) {
        fail_case(self,
                  "the case did not reach its end, because it quit the game or used it after it had quit");
    }
}

static void run_in_process(void* context)
{
    runner* self = context;
    grant_time(self);
    setenv("TZ", "UTC0", 1);
    pn_game_def def = {
        .world = pn_world_defaults(),
        .window = pn_window_defaults(),
        .plugins = self->settings->plugins,
        .headless = true,
        .frames = INT64_MAX,
        .replay = self->report->recording[0] ? self->report->recording : NULL,
    };
    def.world.seed = SEED;
    def.world.log = receive_log;
    def.world.log_context = self;
    self->game = pni_game_open_for_test(&def);
    self->world = pn_game_world(self->game);
    const char* sandbox = pni_sandbox_of(self->world)->folder;
    snprintf(self->report->sandbox, sizeof self->report->sandbox, "%s", sandbox ? sandbox : "");

    pni_test_host host = {self, watch, check_picture, play, is_playing, take_over};
    if (pn_world_stopped(self->world) || !pni_lua_load_tests(self->world, self->path, &host)) {
        fail_case(self, "the game quit before any case could run");
    } else if (choose_case(self)) {
        self->report->has_case = true;
        play_case(self);
    }
    self->world = NULL;
    pn_game_close(self->game);
    self->report->is_complete = true;
}

// In the process that starts it

static void judge_ending(const runner* self, pni_ending ending)
{
    char* message = NULL;
    if (ending.was_late) {
        message = stuck_message(self);
    } else if (ending.signal) {
        message = pni_format("the game crashed: %s", strsignal(ending.signal));
    } else if (ending.status != 0 || !self->report->is_complete) {
        message = pni_format("the game ended its process, with status %d", ending.status);
    }
    if (message) {
        fail_case(self, message);
    }
    free(message);
    if (!self->report->is_complete && self->report->sandbox[0]) {
        pni_folder_remove(self->report->sandbox);
    }
}

bool pni_run_case(const char* path, int first, const pni_test_settings* settings, pni_case_result* result)
{
    report* shared = pni_shared_alloc(sizeof *shared);
    runner self = {path, first, settings, shared};
    double start = pni_now();
    do {
        shared->result = (pni_case_result){.index = -1};
        shared->has_case = shared->is_complete = shared->begins_again = false;
        pni_ending ending;
        pn_error error;
        pni_process_fork(run_in_process, &self, &ending, &error) ? judge_ending(&self, ending)
                                                                 : fail_case(&self, error.message);
    } while (shared->begins_again && !has_failed(shared));
    *result = shared->result;
    result->seconds = pni_now() - start;
    bool ran = shared->has_case || has_failed(shared);
    pni_shared_free(shared, sizeof *shared);
    return ran;
}
