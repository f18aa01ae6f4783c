#include "model/runner.h"

#include "base/process.h"
#include "base/system.h"
#include "model/log.h"
#include "model/native_types.h"

#include <stdio.h>
#include <string.h>

#define LOOPBACK "127.0.0.1"
#define SCENE_FOLDER "resources/scenes/"
#define LISTENING "pinion: listening on port "

static const double seconds_to_stop = 4;
static const double seconds_to_close = 2;

enum {
    BYTES_AT_ONCE = 16 * 1024, // so that a flood holds up the game, and not the window
    READS_AFTER_END = 64,      // a program that it started may still be writing
};

typedef enum job_kind {
    BUILD,
    EXPORT,
    GAME,
    SERVER,
    CLIENT,
} job_kind;

typedef struct job {
    job_kind kind;
    char source[ED_SOURCE_SIZE];
    pni_child child;
    double deadline; // 0 until it has been asked to end
    char line[ED_LONGEST_LINE + 2];
    size_t line_size;
} job;

struct ed_runner {
    ed_project* project;
    char* program;
    PNI_ARRAY(job*) jobs;

    ed_play_def def;
    char* scene; // its name
    int port;    // 0 until the server listens
    bool awaits_build, awaits_types, awaits_play, awaits_clients;
};

ed_runner* ed_runner_create(ed_project* project, const char* program)
{
    ed_runner* runner = pni_alloc(sizeof *runner);
    *runner = (ed_runner){project, pni_copy_text(program)};
    return runner;
}

static size_t count_jobs(const ed_runner* runner, job_kind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < runner->jobs.count; i++) {
        count += runner->jobs.items[i]->kind == kind;
    }
    return count;
}

bool ed_runner_is_building(const ed_runner* runner)
{
    return runner->awaits_build || runner->awaits_types || count_jobs(runner, BUILD) > 0;
}

bool ed_runner_is_exporting(const ed_runner* runner)
{
    return count_jobs(runner, EXPORT) > 0;
}

static bool is_game(job_kind kind)
{
    return kind != BUILD && kind != EXPORT;
}

bool ed_runner_is_playing(const ed_runner* runner)
{
    return runner->awaits_play || runner->jobs.count > count_jobs(runner, BUILD) + count_jobs(runner, EXPORT);
}

// Starting

typedef struct command {
    const char* words[16];
    size_t count;
} command;

// `value` may be NULL.
static void add_option(command* line, const char* name, const char* value)
{
    line->words[line->count++] = name;
    if (value) {
        line->words[line->count++] = value;
    }
}

static command command_for(const ed_runner* runner, job_kind kind)
{
    command line = {{runner->program, kind == BUILD ? "build" : "run", runner->project->folder}, 3};
    if (kind != BUILD && (runner->def.is_headless || (kind == SERVER && runner->def.is_server_headless))) {
        add_option(&line, "--headless", NULL);
    }
    if (kind != BUILD && runner->scene) {
        add_option(&line, "--scene", runner->scene);
    }
    return line;
}

// A build leads a group, so that its compiler ends with it. A browser that a game has opened stays.
static bool start(ed_runner* runner, job_kind kind, const char* source, const command* line)
{
    job* started = pni_alloc(sizeof *started);
    started->kind = kind;
    snprintf(started->source, sizeof started->source, "%s", source);
    pn_error error;
    if (!pni_child_start(&started->child, line->words, !is_game(kind), &error)) {
        ed_log_error(runner->project, &error);
        free(started);
        return false;
    }
    pni_push(runner->jobs, started);
    return true;
}

static void start_build(ed_runner* runner)
{
    runner->awaits_build = false;
    ed_log(runner->project, PN_LOG_NOTE, "Building\u2026");
    command line = command_for(runner, BUILD);
    runner->awaits_play &= start(runner, BUILD, "", &line);
}

static void start_game(ed_runner* runner)
{
    runner->awaits_play = false;
    runner->port = 0;
    ed_log(runner->project, PN_LOG_NOTE, "Playing %s", runner->scene ? runner->scene : "the game");
    job_kind kind = runner->def.clients > 0 ? SERVER : GAME;
    command line = command_for(runner, kind);
    if (kind == SERVER) {
        add_option(&line, "--server", NULL);
        add_option(&line, "--bind", LOOPBACK);
        add_option(&line, "--port", "0");
    }
    runner->awaits_clients = start(runner, kind, kind == SERVER ? "server" : "", &line) && kind == SERVER;
}

static void start_clients(ed_runner* runner)
{
    runner->awaits_clients = false;
    char* host = pni_format(LOOPBACK ":%d", runner->port);
    char* lag = pni_format("latency=%d", runner->def.latency);
    command line = command_for(runner, CLIENT);
    add_option(&line, "--client", NULL);
    add_option(&line, "--host", host);
    if (runner->def.latency > 0) {
        add_option(&line, "--net-sim", lag);
    }
    for (int i = 1; i <= PNI_MIN(runner->def.clients, ED_MOST_CLIENTS); i++) {
        char* source = pni_format("client %d", i);
        start(runner, CLIENT, source, &line);
        free(source);
    }
    free(lag);
    free(host);
}

// Stopping

static void ask_to_end(job* running)
{
    if (running->deadline == 0) {
        running->deadline = pni_now() + seconds_to_stop;
        pni_child_end(&running->child, false);
    }
}

static void stop_game(ed_runner* runner)
{
    runner->awaits_clients = false;
    for (size_t i = 0; i < runner->jobs.count; i++) {
        if (is_game(runner->jobs.items[i]->kind)) {
            ask_to_end(runner->jobs.items[i]);
        }
    }
}

void ed_runner_stop(ed_runner* runner)
{
    runner->awaits_build = runner->awaits_play = runner->awaits_clients = false;
    for (size_t i = 0; i < runner->jobs.count; i++) {
        job* running = runner->jobs.items[i];
        if (running->deadline != 0) {
            pni_child_end(&running->child, true);
        }
        ask_to_end(running);
    }
}

// Listening

static void finish_line(ed_runner* runner, job* running)
{
    running->line[running->line_size] = '\0';
    if (running->kind == SERVER && strncmp(running->line, LISTENING, strlen(LISTENING)) == 0) {
        runner->port = (int)strtol(running->line + strlen(LISTENING), NULL, 10);
    }
    ed_log_line(runner->project, ed_level_of(running->line), running->source, running->line,
                running->line_size);
    running->line_size = 0;
}

static bool read_output(ed_runner* runner, job* running)
{
    char bytes[BYTES_AT_ONCE];
    size_t size = pni_child_read(&running->child, bytes, sizeof bytes);
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '\n') {
            finish_line(runner, running);
        } else if (bytes[i] != '\0' && running->line_size + 1 < sizeof running->line) {
            running->line[running->line_size++] = bytes[i];
        }
    }
    return size > 0;
}

static void report_ending(ed_runner* runner, const job* ended)
{
    pni_ending ending = ended->child.ending;
    const char* subject = is_game(ended->kind)   ? "The game"
                          : ended->kind == BUILD ? "The build"
                                                 : "The export";
    bool has_failed = ended->deadline == 0 && (ending.signal || ending.status);
    char* text = ended->deadline != 0 ? pni_format("%s was stopped.", subject)
                 : ending.signal      ? pni_format("%s crashed: %s (signal %d).", subject,
                                                   pni_signal_name(ending.signal), ending.signal)
                 : ending.status
                     ? pni_format("%s failed with status %d.", subject, ending.status)
                     : pni_format("%s %s.", subject, is_game(ended->kind) ? "has ended" : "succeeded");
    ed_log_line(runner->project, has_failed ? PN_LOG_ERROR : PN_LOG_NOTE, ended->source, text, strlen(text));
    free(text);
}

static void finish_job(ed_runner* runner, job* ended)
{
    int reads = 0;
    while (reads < READS_AFTER_END && read_output(runner, ended)) {
        reads++;
    }
    if (ended->line_size > 0) {
        finish_line(runner, ended);
    }
    report_ending(runner, ended);
    if (ended->kind == BUILD) {
        bool is_built = !ended->child.ending.signal && !ended->child.ending.status;
        runner->awaits_types |= is_built;
        runner->awaits_play &= is_built || runner->awaits_build;
    } else if (ended->kind == SERVER) {
        runner->awaits_clients = false;
    } else if (ended->kind == CLIENT && runner->def.is_server_headless && count_jobs(runner, CLIENT) == 0) {
        stop_game(runner); // nothing of it can be seen any more
    }
    pni_child_close(&ended->child);
    free(ended);
}

static bool watch_jobs(ed_runner* runner)
{
    bool has_news = false;
    for (size_t i = runner->jobs.count; i-- > 0;) {
        job* running = runner->jobs.items[i];
        has_news |= read_output(runner, running);
        if (pni_child_has_ended(&running->child)) {
            runner->jobs.items[i] = runner->jobs.items[--runner->jobs.count];
            finish_job(runner, running);
            has_news = true;
        } else if (running->deadline != 0 && pni_now() > running->deadline) {
            pni_child_end(&running->child, true);
        }
    }
    return has_news;
}

bool ed_runner_update(ed_runner* runner)
{
    size_t lines = ed_log_total(runner->project);
    bool has_news = watch_jobs(runner);
    // A drag holds on to the world that it began in.
    if (runner->awaits_types && runner->project->history.depth == 0) {
        runner->awaits_types = false;
        ed_native_types_load(runner->project);
        has_news = true;
    }
    if (runner->awaits_build && count_jobs(runner, BUILD) == 0) {
        start_build(runner);
    }
    if (runner->awaits_play && runner->jobs.count == 0) {
        start_game(runner);
    }
    if (runner->awaits_clients && runner->port > 0) {
        start_clients(runner);
    }
    return has_news || ed_log_total(runner->project) != lines;
}

void ed_runner_build(ed_runner* runner)
{
    runner->awaits_build = true;
}

void ed_runner_export(ed_runner* runner, const char* folder, bool is_for_server)
{
    ed_log(runner->project, PN_LOG_NOTE, "Exporting\u2026");
    command line = {{runner->program, "export", runner->project->folder, "-o", folder}, 5};
    if (is_for_server) {
        add_option(&line, "--server", NULL);
    }
    start(runner, EXPORT, "", &line);
}

void ed_runner_play(ed_runner* runner, ed_play_def def)
{
    stop_game(runner);
    bool is_on_shelf = def.scene && strncmp(def.scene, SCENE_FOLDER, strlen(SCENE_FOLDER)) == 0;
    pn_text_set(&runner->scene, is_on_shelf ? def.scene + strlen(SCENE_FOLDER) : def.scene);
    runner->def = def;
    runner->def.scene = NULL;
    runner->awaits_play = true;
    runner->awaits_build |= pni_project_stamp(&runner->project->files, "system").kind == PNI_FILE_FOLDER;
}

void ed_runner_destroy(ed_runner* runner)
{
    ed_runner_stop(runner);
    double deadline = pni_now() + seconds_to_close;
    while (runner->jobs.count > 0 && pni_now() < deadline) {
        if (!watch_jobs(runner)) {
            pni_sleep(0.005);
        }
    }
    for (size_t i = 0; i < runner->jobs.count; i++) {
        pni_child_close(&runner->jobs.items[i]->child);
        free(runner->jobs.items[i]);
    }
    free(runner->jobs.items);
    free(runner->scene);
    free(runner->program);
    free(runner);
}
