#include "app/run_options.h"

#include "base/jobs.h"
#include "base/memory.h"
#include "transport/transport.h"

#include <stdio.h>
#include <string.h>

enum {
    HEADLESS,
    FRAMES,
    SCREENSHOT,
    SCENE,
    SEED,
    THREADS,
    INPUT,
    RECORD,
    FULL,
    REPLAY,
    TAKE_OVER,
    STRICT,
    STATS,
    DEBUG_DRAW,
    SERVER,
    CLIENT,
    HOST,
    PORT,
    BIND,
    PASSWORD,
    NET_SIM,
    OPTION_COUNT,
};

const pni_option pni_run_options[OPTION_COUNT + 1] = {
    [HEADLESS] = {"--headless", NULL, "No window and no sound."},
    [FRAMES] = {"--frames", "N", "Stop after N ticks. Offline, never wait for the clock."},
    [SCREENSHOT] = {"--screenshot", "F.png", "Save the last completed frame."},
    [SCENE] = {"--scene", "NAME", "Start in this scene."},
    [SEED] = {"--seed", "N", "The seed of math.random and of particles."},
    [THREADS] = {"--threads", "N", "Threads for parallel queries. By default, or with 0, one for each core."},
    [INPUT] = {"--input", "F", "Play scripted input, with lines such as `10 key_down space`."},
    [RECORD] = {"--record", "F", "Record the run, so that it can be replayed."},
    [FULL] = {"--full", NULL, "Record a hash of all state in every tick, to find where a replay diverges."},
    [REPLAY] = {"--replay", "F", "Play a recording back, and verify it."},
    [TAKE_OVER] = {"--take-over", NULL, "Play on yourself when the replay ends."},
    [STRICT] = {"--strict", NULL, "A script error or a bad field or asset ends the run with status 1."},
    [STATS] = {"--stats", NULL, "Show times and counts, and print them as JSON on stderr at the end."},
    [DEBUG_DRAW] = {"--debug-draw", NULL, "Sketch colliders, bodies, joints and contacts over the world."},
    [SERVER] = {"--server", NULL, "Let others join. With --headless, it has no player of its own."},
    [CLIENT] = {"--client", NULL, "Join a server."},
    [HOST] = {"--host", "H", "The server's name or address, perhaps with :PORT; 127.0.0.1 by default."},
    [PORT] = {"--port", "N", "The server's UDP port; 7777 by default. With 0, it takes any that is free."},
    [BIND] = {"--bind", "ADDR", "The address that the server listens on; all by default."},
    [PASSWORD] = {"--password", "P", "What the server asks of clients. PINION_PASSWORD hides it from `ps`."},
    [NET_SIM] = {"--net-sim", "SPEC",
                 "A worse network, such as latency=100,jitter=20,loss=5 (ms and percent)."},
};

static void take(const char** setting, const char* value)
{
    *setting = value ? value : *setting;
}

// Returns a status.
static int check_combination(const pni_invocation* invocation, const pn_game_def* def)
{
    const pni_command* command = invocation->command;
    if (def->record && def->replay) {
        return pni_usage_error(command, "--record and --replay cannot be given together");
    }
    const char* recording = def->record ? def->record : def->replay;
    if (recording && def->screenshot && strcmp(recording, def->screenshot) == 0) {
        return pni_usage_error(command, "the screenshot would replace the recording");
    }
    if (def->record_full && !def->record && !def->replay) {
        return pni_usage_error(command, "--full goes with --record");
    }
    if (def->take_over && (!def->replay || def->headless)) {
        return pni_usage_error(command, "--take-over goes with --replay, in a window");
    }
    return 0;
}

// Returns a status.
static int read_network(const pni_invocation* invocation, pn_game_def* def, pn_net_sim* sim)
{
    const char* const* values = invocation->values;
    int64_t port = def->port;
    pn_error error;
    if (values[SERVER] && values[CLIENT]) {
        return pni_usage_error(invocation->command, "--server and --client cannot be given together");
    }
    if (values[SERVER] && values[HOST]) {
        return pni_usage_error(invocation->command,
                               "--host goes with --client; a server's address is --bind");
    }
    if (values[PORT] &&
        (!pni_parse_integer(values[PORT], &port) || port < (values[CLIENT] != NULL) || port > UINT16_MAX)) {
        return pni_usage_error(invocation->command, "--port takes a whole number from %d to %d, not \"%s\"",
                               values[CLIENT] != NULL, UINT16_MAX, values[PORT]);
    }
    if (values[NET_SIM] && !pni_net_sim_parse(values[NET_SIM], sim, &error)) {
        return pni_usage_error(invocation->command, "--net-sim: %s", error.message);
    }
    def->role = values[SERVER] ? PN_NET_SERVER : def->role;
    def->role = values[CLIENT] ? PN_NET_CLIENT : def->role;
    def->port = (int)port;
    def->net_sim = values[NET_SIM] ? sim : def->net_sim;
    take(&def->host, values[HOST]);
    take(&def->bind, values[BIND]);
    take(&def->password, values[PASSWORD]);
    return 0;
}

void pni_run_options_warn(const pni_invocation* invocation)
{
    static const int recorded[] = {SEED, SCENE, INPUT, FULL, SERVER, CLIENT};
    for (size_t i = 0; i < PNI_COUNT(recorded); i++) {
        if (invocation->values[recorded[i]]) {
            fprintf(stderr, "pinion: warning: a replay goes by its recording, so %s is ignored\n",
                    pni_run_options[recorded[i]].name);
        }
    }
    if (invocation->rest_count > 0) {
        fputs("pinion: warning: a replay goes by its recording, so the game's arguments are ignored\n",
              stderr);
    }
}

// Returns a status.
static int read_numbers(const pni_invocation* invocation, pn_game_def* def)
{
    const char* const* values = invocation->values;
    if (values[FRAMES] && (!pni_parse_integer(values[FRAMES], &def->frames) || def->frames < 0)) {
        return pni_usage_error(invocation->command, "--frames takes a whole number from 0 up, not \"%s\"",
                               values[FRAMES]);
    }
    if (!pni_read_seed(invocation->command, values[SEED], &def->world.seed)) {
        return PNI_EXIT_USAGE;
    }
    int64_t threads = def->world.threads;
    if (values[THREADS] &&
        (!pni_parse_integer(values[THREADS], &threads) || threads < 0 || threads > PNI_MAX_THREADS)) {
        return pni_usage_error(invocation->command, "--threads takes a whole number from 0 to %d, not \"%s\"",
                               PNI_MAX_THREADS, values[THREADS]);
    }
    def->world.threads = (int)threads;
    return 0;
}

int pni_run_options_read(const pni_invocation* invocation, pn_game_def* def, pn_net_sim* sim)
{
    const char* const* values = invocation->values;
    def->world.strict |= values[STRICT] != NULL;
    def->headless |= values[HEADLESS] != NULL;
    def->stats |= values[STATS] != NULL;
    def->debug_draw |= values[DEBUG_DRAW] != NULL;
    def->record_full |= values[FULL] != NULL;
    def->take_over |= values[TAKE_OVER] != NULL;
    take(&def->screenshot, values[SCREENSHOT]);
    take(&def->scene, values[SCENE]);
    take(&def->input, values[INPUT]);
    take(&def->record, values[RECORD]);
    take(&def->replay, values[REPLAY]);
    if (invocation->rest_count > 0) {
        def->argument_count = invocation->rest_count;
        def->arguments = invocation->rest;
    }
    int status = read_numbers(invocation, def);
    status = status ? status : check_combination(invocation, def);
    return status ? status : read_network(invocation, def, sim);
}

// A game's own program

pni_command pni_program_command(const char* name, int (*run)(const pni_invocation* invocation))
{
    return (pni_command){
        .name = name ? name : "game",
        .usage = "[options] [-- game arguments]",
        .doc = "Plays the game. It was made with Pinion " PN_VERSION ".",
        .options = pni_run_options,
        .takes_rest = true,
        .is_program = true,
        .run = run,
    };
}

typedef struct program {
    pni_command command;
    const pn_game_def* def;
} program;

static int run_program(const pni_invocation* invocation)
{
    pn_game_def def = *((const program*)invocation->command)->def;
    pn_net_sim sim = {0};
    int status = pni_run_options_read(invocation, &def, &sim);
    if (status == 0 && def.replay) {
        pni_run_options_warn(invocation);
    }
    return status ? status : pn_run(&def);
}

int pn_run_command_line(const pn_game_def* def, int count, char** arguments)
{
    program self = {pni_program_command(arguments[0], run_program), def};
    return pni_command_invoke(&self.command, PNI_MAX(count - 1, 0), (const char* const*)arguments + 1);
}
