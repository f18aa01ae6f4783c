#include "app/replay.h"

#include "app/verifier.h"
#include "base/system.h"

struct pni_replay {
    pn_world* world;
    const char* path; // NULL without a recording
    bool is_test;
    pni_recording recording;
    pni_playback playback;
    pni_verifier verifier;
    double next_report; // when progress is next shown; 0 unless there is a terminal to show it on
    bool has_shown_progress;
};

pni_replay* pni_replay_open(pn_game_def* def, bool is_test, pn_error* error)
{
    pni_replay* self = pni_alloc(sizeof *self);
    self->path = def->replay;
    self->is_test = is_test;
    if (!self->path) {
        return self;
    }
    const pni_recording* recording = &self->recording;
    if (!pni_recording_read(self->path, &self->recording, error)) {
        free(self);
        return NULL;
    }
    def->world.seed = recording->seed;
    def->world.tick_rate = recording->tick_rate;
    def->world.strict |= recording->is_strict && !is_test;
    def->scene = recording->scene;
    def->input = NULL;
    def->argument_count = (int)recording->arguments.count;
    def->arguments = recording->arguments.items;
    return self;
}

bool pni_replay_begin(pni_replay* replay, pn_world* world, pn_error* error)
{
    if (!pni_playback_begin(&replay->playback, world, replay->path ? &replay->recording : NULL, error)) {
        return false;
    }
    replay->world = world;
    replay->verifier = (pni_verifier){world, &replay->recording, replay->path};
    if (!replay->is_test) {
        pni_verifier_begin(&replay->verifier);
        replay->next_report = pni_is_terminal(stderr) ? pni_now() + 1 : 0;
    }
    return true;
}

void pni_replay_opened(pni_replay* replay)
{
    if (replay->playback.step.kind == PNI_ENTRY_OPENED) {
        pni_playback_advance(&replay->playback);
    }
}

bool pni_replay_is_playing(const pni_replay* replay)
{
    return replay && replay->playback.is_playing;
}

pni_replay_progress pni_replay_progress_of(const pni_replay* replay)
{
    return (pni_replay_progress){replay->verifier.ticks, replay->recording.ticks, replay->recording.tick_rate,
                                 replay->verifier.has_diverged};
}

bool pni_replay_shows_progress(const pni_replay* replay)
{
    return replay && replay->has_shown_progress;
}

// What erases the line waits in a stream's buffer, and goes out in front of whatever is printed next.
static void show_progress(pni_replay* self)
{
    const double seconds_between = 0.2;
    if (self->next_report == 0 || pni_now() < self->next_report) {
        return;
    }
    self->next_report = pni_now() + seconds_between;
    pni_replay_progress progress = pni_replay_progress_of(self);
    fflush(stdout);
    fprintf(stderr, "Replaying: %lld%% of %lld ticks\r",
            (long long)(100 * progress.tick / PNI_MAX(progress.ticks, 1)), (long long)progress.ticks);
    self->has_shown_progress = pni_is_terminal(stdout);
    if (self->has_shown_progress) {
        fputs("\x1b[K", stdout);
    }
}

void pni_replay_hand_over(pni_replay* replay)
{
    if (pni_replay_is_playing(replay)) {
        pni_playback_stop(&replay->playback, replay->is_test);
    }
}

static void run_step(pni_replay* self)
{
    pni_playback_run(&self->playback);
    pni_verifier_check(&self->verifier, &self->playback);
    pni_playback_advance(&self->playback);
}

static bool has_steps(const pni_replay* self)
{
    int kind = self->playback.step.kind;
    return kind == PNI_ENTRY_TICK || kind == PNI_ENTRY_FRAME;
}

static void run_frames(pni_replay* self)
{
    while (self->playback.step.kind == PNI_ENTRY_FRAME && !pn_world_stopped(self->world)) {
        run_step(self);
    }
}

void pni_replay_tick(pni_replay* replay, pni_audience audience)
{
    // The close button reaches the game a tick before it stops.
    int64_t quit_tick = replay->recording.quit_tick;
    bool is_about_to_quit = quit_tick >= 0 && replay->verifier.ticks >= quit_tick - 1;
    replay->playback.keeps_open = replay->is_test && is_about_to_quit;
    if (audience == PNI_PLAYER && is_about_to_quit && !replay->is_test) {
        pni_replay_hand_over(replay);
        return;
    }
    run_frames(replay);
    if (has_steps(replay) && !pn_world_stopped(replay->world)) {
        run_step(replay);
        run_frames(replay);
    }
    if (replay->playback.step.kind == PNI_ENTRY_END) {
        run_step(replay);
    }
    const pni_verifier* verifier = &replay->verifier;
    if (audience == PNI_NOBODY) {
        show_progress(replay);
    }
    if (!has_steps(replay) && audience == PNI_PLAYER) {
        pni_replay_hand_over(replay);
    } else if (!has_steps(replay) ||
               (verifier->has_diverged && !verifier->expects_change && audience == PNI_NOBODY)) {
        pn_world_stop(replay->world, 0);
    }
}

void pni_replay_end(pni_replay* replay)
{
    if (replay->world && !replay->is_test) {
        pni_verifier_conclude(&replay->verifier);
        pn_world_stop(replay->world, replay->verifier.has_diverged);
    }
    pni_playback_free(&replay->playback);
}

void pni_replay_free(pni_replay* replay)
{
    if (replay) {
        pni_verifier_free(&replay->verifier);
        pni_recording_free(&replay->recording);
        free(replay);
    }
}
